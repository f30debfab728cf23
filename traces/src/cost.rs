//! Exact arithmetic on costs.
//!
//! Comparing within an epsilon is not transitive and corrupts a heap. Instead each cost is rounded
//! once to a decimal [`Unit`], in which sums are exact and comparisons plain.

/// A whole number of [`Unit`]s.
pub type Ticks = u64;

/// The most ticks that a path may cost. Below twice this, ticks survive the trip through `f64`.
pub const MAX_TICKS: Ticks = 1_000_000_000_000_000;

/// A power of ten in which costs are counted.
///
/// ```
/// use searchreel_traces::Unit;
/// let unit = Unit::fitting(0.1, 100.0);
/// assert_eq!(unit.add(0.1, 0.2), 0.3);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Unit {
    decimals: u8,
    scale: f64,
}

impl Unit {
    /// The finest unit: larger powers of ten are not exact in `f64`.
    pub(crate) const MAX_DECIMALS: u8 = 22;

    /// The unit 10<sup>−decimals</sup>, or the finest one if that is finer.
    pub fn new(decimals: u8) -> Self {
        let decimals = decimals.min(Self::MAX_DECIMALS);
        Self { decimals, scale: (0..decimals).fold(1.0, |scale, _| scale * 10.0) }
    }

    /// The coarsest unit that gives `least` ten digits, or the finest in which `total` fits.
    pub fn fitting(least: f64, total: f64) -> Self {
        let mut unit = Self::new(0);
        while unit.decimals < Self::MAX_DECIMALS
            && least * unit.scale < 1e9
            && total * unit.scale * 10.0 <= MAX_TICKS as f64
        {
            unit = Self::new(unit.decimals + 1);
        }
        unit
    }

    /// The number of decimal places.
    pub fn decimals(self) -> u8 {
        self.decimals
    }

    /// A given value, not negative, to the nearest tick.
    #[inline]
    pub fn ticks(self, value: f64) -> Ticks {
        (value * self.scale + 0.5) as i64 as Ticks
    }

    /// A computed length, rounded up so that a straight line never overestimates it.
    pub(crate) fn ticks_up(self, value: f64) -> Ticks {
        let nearest = self.ticks(value);
        nearest + Ticks::from(self.value(nearest) < value)
    }

    /// A computed estimate, rounded down.
    pub fn ticks_down(self, value: f64) -> Ticks {
        let nearest = self.ticks(value);
        nearest.saturating_sub(Ticks::from(self.value(nearest) > value))
    }

    /// The `f64` nearest to `ticks`, which prints as the decimal it stands for.
    #[inline]
    pub fn value(self, ticks: Ticks) -> f64 {
        ticks as i64 as f64 / self.scale
    }

    /// The exact sum of two values.
    #[inline]
    pub fn add(self, a: f64, b: f64) -> f64 {
        self.value(self.ticks(a).saturating_add(self.ticks(b)))
    }
}

/// An estimate times the weight of a weighted A*, to the nearest tick.
#[inline]
pub fn weighted(h: Ticks, weight: f64) -> Ticks {
    (h as i64 as f64 * weight + 0.5) as i64 as Ticks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_cost_keeps_ten_digits_where_the_total_allows() {
        assert_eq!(Unit::fitting(1.0, 1e3).decimals(), 9);
        assert_eq!(Unit::fitting(1e-5, 1.0).decimals(), 14);
        assert_eq!(Unit::fitting(1.0, 1e8).decimals(), 7);
    }

    #[test]
    fn lengths_round_up_and_estimates_down_unless_they_are_exact() {
        let unit = Unit::new(3);
        assert_eq!((unit.ticks_down(2f64.sqrt()), unit.ticks_up(2f64.sqrt())), (1414, 1415));
        assert_eq!((unit.ticks_down(1.1), unit.ticks_up(1.1)), (1100, 1100));
    }
}
