//! How many decimals a run's values get, so that sums add up and comparisons hold as printed.

use std::cmp::Ordering;

use super::number::{decimals_for, fixed};
use crate::{Node, Run};

/// The digits that an `f64` holds for sure.
const SURE_DIGITS: i32 = 15;

/// Values from other programs that differ by less than this share differ only by binary rounding.
const NOISE: f64 = 1e-12;

/// Values that other programs log agree if they are within this share: six printed digits.
const TOLERANCE: f64 = 1e-5;

/// Whether two logged values could stand for the same one. Whole numbers carry no rounding.
pub(crate) fn agree(a: f64, b: f64) -> bool {
    let whole = || a.fract() == 0.0 && b.fract() == 0.0;
    a == b || ((a - b).abs() <= TOLERANCE * a.abs().max(b.abs()) && !whole())
}

/// Whether two values of one run are equal, allowing for the rounding of other programs.
pub(crate) fn alike(run: &Run, a: f64, b: f64) -> bool {
    a == b || (run.header().unit.is_none() && agree(a, b))
}

/// Whether a run's algorithm ranks two of its nodes [`alike`].
pub(crate) fn tied(run: &Run, a: Node<'_>, b: Node<'_>) -> bool {
    run.rank(a).into_iter().zip(run.rank(b)).all(|(a, b)| alike(run, a, b))
}

/// The least and the greatest rank that can be [`tied`] with a node's, or a little more.
pub(super) fn near_ranks(run: &Run, node: Node<'_>) -> [[f64; 2]; 2] {
    let slack = if run.header().unit.is_some() { 0.0 } else { 2.0 * TOLERANCE };
    [-slack, slack].map(|slack| {
        let moved = |value: f64| value * (1.0 + slack * value.signum());
        match run.rank(node) {
            [value, 0.0] => [moved(value), 0.0],
            [depth, value] => [depth, moved(value)],
        }
    })
}

/// A value, with the working that gives it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Figure {
    pub value: f64,
    /// `a + weight × b`; with no `b`, it is whatever is left of the value.
    terms: Option<(f64, f64, Option<f64>)>,
}

impl Figure {
    pub fn plain(value: f64) -> Self {
        Self { value, terms: None }
    }

    /// `a + weight × b`, which comes to `value` in the run's own arithmetic.
    pub fn sum(a: f64, weight: f64, b: f64, value: f64) -> Self {
        Self { value, terms: Some((a, weight, Some(b))) }
    }

    /// `a + b`, where `b` takes up the rounding, so that sums that are equal print alike.
    pub fn balanced(a: f64, value: f64) -> Self {
        Self { value, terms: Some((a, 1.0, None)) }
    }

    /// What is left of `total` after `first`, as both are printed.
    fn remainder(total: f64, first: f64, decimals: usize) -> String {
        fixed(read(&fixed(total, decimals)) - read(&fixed(first, decimals)), decimals)
    }

    /// A sum is that of its printed terms.
    fn print(self, decimals: usize) -> Printed {
        let Some((a, weight, b)) = self.terms else {
            return Printed::plain(fixed(self.value, decimals));
        };
        let b = b.map_or_else(|| Self::remainder(self.value, a, decimals), |b| fixed(b, decimals));
        let a = fixed(a, decimals);
        let factor = if weight == 1.0 { String::new() } else { weight.to_string() };
        let more = factor.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let sum = read(&a) + weight * read(&b);
        let total = fixed(sum, (decimals + more).min(decimals_for(sum, SURE_DIGITS)));
        let times = if weight == 1.0 { "" } else { " × " };
        Printed { working: [&a, " + ", &factor, times, &b, " = ", &total].concat(), total }
    }
}

fn read(printed: &str) -> f64 {
    printed.parse().unwrap_or(f64::NAN)
}

/// A [`Figure`] as text.
#[derive(Debug, Clone)]
pub(crate) struct Printed {
    /// `43 + 83 = 126`, or just the value.
    pub working: String,
    /// `126`.
    pub total: String,
}

impl Printed {
    fn plain(total: String) -> Self {
        Self { working: total.clone(), total }
    }
}

/// The decimals of one run.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Precision {
    decimals: usize,
    exact: bool,
}

impl Precision {
    /// Enough to show costs as they were typed, or else three digits of a short connection.
    pub fn of(sample: &[Node<'_>], exact: bool) -> Self {
        let moves = sample.iter().filter_map(|node| Some((node.z() - node.parent()?.z()).abs()));
        let mut scales: Vec<f64> = moves.filter(|cost| cost.is_normal()).collect();
        let zs: Vec<f64> = sample.iter().map(|node| node.z()).collect();
        let estimates: Vec<f64> =
            sample.iter().flat_map(|node| [node.h(), node.f()]).flatten().collect();
        if scales.is_empty() {
            scales.extend(estimates.iter().map(|h| h.abs()).filter(|h| h.is_normal()));
        }
        scales.sort_by(f64::total_cmp);
        // Nudged, because a difference of two z can fall just short of a power of ten.
        let digits_of = |cost: Option<&f64>| cost.map_or(2, |cost| decimals_for(cost * 1.001, 3));
        let (usual, most) = (digits_of(scales.get(scales.len() / 10)), digits_of(scales.first()));
        let needed = |values: &[f64]| {
            let fits = |decimals: &usize| {
                let scale = 10f64.powi(*decimals as i32);
                values.iter().all(|value| same(value * scale, (value * scale).round()))
            };
            (0..=most + 2).find(fits).unwrap_or(usual)
        };
        let largest = zs.iter().chain(&estimates).fold(0.0, |most: f64, it| most.max(it.abs()));
        let decimals = needed(&zs).max(needed(&estimates));
        let room = if largest.is_normal() { decimals_for(largest, SURE_DIGITS - 1) } else { 0 };
        Self { decimals: decimals.min(room), exact }
    }

    pub fn print(self, figure: Figure) -> Printed {
        figure.print(self.decimals)
    }

    /// The second term of a [balanced](Figure::balanced) sum.
    pub fn remainder(self, total: f64, first: f64) -> String {
        Figure::remainder(total, first, self.decimals)
    }

    pub fn order(self, a: f64, b: f64) -> Ordering {
        if a == b || (!self.exact && same(a, b)) { Ordering::Equal } else { a.total_cmp(&b) }
    }

    /// Two figures with the fewest decimals at which they compare as their true values do.
    pub fn compare(self, a: Figure, b: Figure) -> (Printed, Ordering, Printed) {
        let order = self.order(a.value, b.value);
        let holds = |(a, b): &(Printed, Printed)| {
            read(&a.total).partial_cmp(&read(&b.total)) == Some(order)
        };
        let (finest, bare): (_, &dyn Fn() -> _) = match order {
            Ordering::Equal => {
                (self.decimals + 3, &|| [b, b].map(|it| fixed(it.value, self.decimals)))
            }
            _ => (decimals_for(a.value.abs().max(b.value.abs()), SURE_DIGITS), &|| {
                [a, b].map(|it| it.value.to_string())
            }),
        };
        let mut tries =
            (self.decimals..=finest.max(self.decimals)).map(|it| (a.print(it), b.print(it)));
        let (a, b) = tries.find(holds).unwrap_or_else(|| bare().map(Printed::plain).into());
        (a, order, b)
    }
}

fn same(a: f64, b: f64) -> bool {
    (a - b).abs() <= NOISE * a.abs().max(b.abs())
}
