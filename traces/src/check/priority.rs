//! Is each logged f what the algorithm sorts by?

use super::audit::Audit;
use super::case::Case;
use super::report::{Finding, Kind};
use crate::explain::{apart, number};
use crate::{Algorithm, Node};

impl<'a> Audit<'a> {
    /// Not for roots: many programs queue the start with priority 0, which does no harm.
    #[inline]
    pub fn check_priority(&mut self, step: u32, node: Node<'a>) {
        if let Some(f) = node.f().filter(|_| !self.is_suspect(node)) {
            self.check_logged_priority(step, node, f);
        }
    }

    fn check_logged_priority(&mut self, step: u32, node: Node<'a>, f: f64) {
        let case = self.case;
        // With no h logged, the h that this landmark had before still has to fit.
        let earlier = self.holder(node.at(), node.side());
        let earlier = earlier.filter(|&it| it.parent().is_some() && !self.is_suspect(it));
        let (z, h) = (node.z(), node.h().or_else(|| case.h(earlier?)));
        let right = match case.rules.algorithm {
            Some(Algorithm::Ucs) => z,
            Some(Algorithm::Greedy) => h.unwrap_or(f),
            Some(Algorithm::Astar | Algorithm::Jps | Algorithm::Idastar) => {
                h.map_or(f.max(z), |h| z + case.weight * h)
            }
            _ => return,
        };
        // An h that comes from an earlier f carries the rounding of that f and its z.
        let blur =
            3.0 * earlier.filter(|_| node.h().is_none()).and_then(Node::f).unwrap_or(0.0).abs();
        if case.tolerance.same(f + blur, right + blur) {
            return;
        }
        self.suspect(node);
        self.ledger.fault(step, Kind::WrongPriority, || {
            let (logged, right) = apart(f, right);
            let rule = match (case.rules.algorithm, h) {
                (Some(Algorithm::Ucs), _) => format!("z, which is {right}"),
                (Some(Algorithm::Greedy), _) => format!("h, which is {right}"),
                (_, None) => format!("{}, and its z alone is {right}", case.sum_name()),
                (_, Some(h)) => {
                    format!(
                        "{}, which is {right} for z {} and h {}",
                        case.sum_name(),
                        number(z),
                        number(h)
                    )
                }
            };
            let message = format!(
                "{} is queued with f {logged}, but {} orders by {rule}.",
                node.name(),
                case.algorithm()
            );
            Finding::new(step, Kind::WrongPriority, message)
                .hint(hint(case, node, f, h))
                .about(node)
        });
    }
}

/// Whether the first step that has a choice of f takes the least.
fn takes_least_f(case: &Case<'_>) -> bool {
    /// Few enough to scan each queue.
    const STEPS: usize = 200;
    let choice = case.run.steps().take(STEPS).find_map(|step| {
        let taken = step.node()?.f()?;
        let others = case.run.queued(step.number() - 1).filter_map(Node::f);
        let unlike = others.filter(|&other| !case.tolerance.same(other, taken));
        Some(taken < unlike.reduce(f64::min)?)
    });
    choice.unwrap_or(false)
}

/// Names the slip that would give exactly this f.
fn hint(case: &Case<'_>, node: Node<'_>, f: f64, h: Option<f64>) -> String {
    let (z, parent) = (node.z(), node.parent());
    let old = node.replaces().and_then(|old| case.run.node(old).f());
    let with_h = |value: Option<f64>| Some(value? + h?);
    let slips = [
        (old, "That is its old f: when z falls, work out the priority again."),
        (Some(z), "That is z alone, as in uniform-cost search."),
        (h, "That is h alone, as in greedy search."),
        (with_h(Some(z)), "That is z + h, as in plain A*."),
        (
            with_h(parent.map(Node::z)),
            "That uses the parent's z: work out f after adding the move's cost.",
        ),
        (
            parent.and_then(Node::h).map(|h| z + h),
            "That uses the parent's h: estimate from the neighbour.",
        ),
        (
            with_h(parent.map(|it| z - it.z())),
            "That uses the last move's cost in place of the whole z.",
        ),
        (
            with_h(parent.and_then(|it| Some(it.f()? + z - it.z()))),
            "That builds on the parent's f, so every h on the path is summed: build on its z.",
        ),
        (
            Some(-z - h.unwrap_or(0.0)),
            match takes_least_f(case) {
                true => {
                    "That is negated, but the queue takes the least f, so the worst node leaves \
                     first: queue it without the sign."
                }
                false => "That is negated, as for a max-heap: log it without the sign.",
            },
        ),
        (
            with_h(Some(z)).map(f64::floor),
            "That is rounded down: the priority may be kept in an integer.",
        ),
    ];
    let fits =
        |(value, _): &&(Option<f64>, &str)| value.is_some_and(|it| case.tolerance.same(it, f));
    let general = "Look at the line that works out the priority.";
    match (
        slips.iter().find(fits),
        h.filter(|&h| h > 0.0 && f > z + h && case.is(Algorithm::Astar)),
    ) {
        (Some((_, hint)), _) => (*hint).into(),
        (None, Some(h)) => format!(
            "{general} If it is meant to weight h, declare \"weight\": {} in the trace's first line.",
            number((f - z) / h)
        ),
        (None, None) => general.into(),
    }
}
