//! How much rounding a run's values may carry, going by the digits that they show.

use rustc_hash::FxHashSet;

use super::ground::{Ground, first_moves};
use crate::explain::counted;
use crate::{Algorithm, Node, Run, Step};

/// Below this, float32 holds every whole number.
const WHOLE_IN_FLOAT32: f64 = (1 << 24) as f64;

/// Below this, six printed digits hold every whole number.
const WHOLE_IN_SIX_DIGITS: f64 = 1e6;

const MOST_DECIMALS: i32 = 9;

/// How far apart two values may be and still count as equal.
#[derive(Clone, Copy)]
pub struct Tolerance {
    relative: f64,
    pub absolute: f64,
}

impl Tolerance {
    /// For other programs: float32, or six printed digits.
    pub const LOGGED: Self = Self { relative: 1e-5, absolute: 0.0 };

    /// For values that are whole ticks of this size.
    pub fn exact(tick: f64) -> Self {
        Self { relative: 1e-14, absolute: 1.5 * tick }
    }

    /// The tolerance for a run whose h has this weight, with a note if it is wider than usual.
    pub fn of(run: &Run, ground: Option<&Ground<'_>>, weight: f64) -> (Self, Option<String>) {
        let ground = match (run.header().unit, ground) {
            (Some(unit), _) => return (Self::exact(unit.value(1)), None),
            (None, None) => return (Self::LOGGED, None),
            (None, Some(ground)) => ground,
        };
        if is_whole(run, ground, weight) {
            return (Self::exact(1e-6), None);
        }
        let Some(rounding) = Rounding::of(run).filter(|it| !ground.costs_fit(it.decimals)) else {
            return (Self::LOGGED, None);
        };
        // Two sums of z and h are compared, and each of their terms may be half a digit out.
        let has_h = run.nodes().any(|node| node.h().or(node.f()).is_some());
        let absolute = rounding.digit() * if has_h { 1.0 + weight.max(1.0) } else { 1.0 };
        let note = format!(
            "The logged values have at most {}, and the map's costs need more, so differences \
             of up to {absolute:.*} count as rounding. Log every digit for a closer check.",
            counted(rounding.decimals as usize, "decimal"),
            rounding.decimals as usize,
        );
        (Self { absolute, ..Self::LOGGED }, Some(note))
    }

    /// Whether `a` is greater than `b` by more than rounding.
    #[inline]
    pub fn exceeds(self, a: f64, b: f64) -> bool {
        a > b && a - b > self.absolute + self.relative * a.abs().max(b.abs())
    }

    #[inline]
    pub fn same(self, a: f64, b: f64) -> bool {
        !self.exceeds(a, b) && !self.exceeds(b, a)
    }
}

/// The decimals to which a program may have rounded what it logs.
#[derive(Clone, Copy)]
pub struct Rounding {
    decimals: i32,
}

impl Rounding {
    /// None if the last digit is too fine to matter, or so coarse that it would hide a wrong sum.
    /// Whole numbers are never taken as rounded: keeping z in an integer is a common fault.
    pub fn of(run: &Run) -> Option<Self> {
        let (mut decimals, mut scale, has_z) = (0, 1.0, !run.header().z_inferred);
        for node in run.nodes() {
            for value in [has_z.then(|| node.z()), node.h(), node.f()].into_iter().flatten() {
                while nearest(value * scale) / scale != value {
                    (decimals, scale) = (decimals + 1, scale * 10.0);
                    if decimals > MOST_DECIMALS {
                        return None;
                    }
                }
            }
        }
        let costs: Vec<f64> = first_moves(run).map(|(.., cost)| cost).collect();
        let share = costs.len() as f64 / costs.iter().sum::<f64>() / scale;
        (decimals > 0 && (1.5e-5..0.02).contains(&share)).then_some(Self { decimals })
    }

    /// What one in the last place is worth.
    pub fn digit(self) -> f64 {
        0.1f64.powi(self.decimals)
    }

    /// Whether the difference of two logged values can be this far out.
    pub fn explains(self, error: f64) -> bool {
        error.abs() <= self.digit() * 1.001
    }
}

/// Quicker than `round`, which is a library call on most processors.
#[inline]
fn nearest(value: f64) -> f64 {
    (value + 0.5f64.copysign(value)) as i64 as f64
}

/// Whether all is in whole numbers, which neither float32 nor printing has rounded.
fn is_whole(run: &Run, ground: &Ground<'_>, weight: f64) -> bool {
    let whole = |value: f64| nearest(value) == value && value.abs() < WHOLE_IN_FLOAT32;
    let exact = |node: Node<'_>| {
        let sum = node.h().map(|h| node.z() + weight * h);
        [Some(node.z()), node.h(), node.f(), sum].into_iter().flatten().all(whole)
    };
    whole(weight) && run.nodes().all(exact) && ground.costs_fit(0) && !is_cut_short(run, ground)
}

/// Whether whole values seem to have been printed with six digits, and to have lost some.
fn is_cut_short(run: &Run, ground: &Ground<'_>) -> bool {
    let six_digits = |value: f64| match value.abs() {
        ..WHOLE_IN_SIX_DIGITS => value,
        ..1e7 => (value / 10.0).round_ties_even() * 10.0,
        _ => (value / 100.0).round_ties_even() * 100.0,
    };
    let is_long = |value: f64| value.abs() >= WHOLE_IN_SIX_DIGITS;
    let estimates = || run.nodes().flat_map(|node| [node.h(), node.f()]).flatten();
    let mut long = run.nodes().map(Node::z).chain(estimates()).filter(|&it| is_long(it)).peekable();
    if long.peek().is_none() || long.any(|value| six_digits(value) != value) {
        return false;
    }
    // The first z of a path to lose digits has an exact parent, so it can be told from a fault.
    let loses_digits = |step: Step<'_>| {
        let Some(parent) = step.node() else { return false };
        let mut cut = FxHashSet::default();
        ground.each_way(parent.at(), parent.side(), |way| {
            let z = nearest(parent.z() + ground.value(way.ticks));
            let near = [z - 0.5, z + 0.5].map(six_digits).into_iter().filter(|&it| it != z);
            cut.extend(near.filter(|_| is_long(z)).map(|it| (way.at, it.to_bits())));
        });
        step.pushed().any(|child| cut.contains(&(child.at(), child.z().to_bits())))
    };
    estimates().any(is_long)
        || run.header().rules.algorithm == Some(Algorithm::Jps)
        || run.steps().any(loses_digits)
}
