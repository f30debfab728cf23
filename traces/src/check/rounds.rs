//! Iterative deepening: is each bound kept to, and raised no further than it may be?

use super::audit::Audit;
use super::report::{Finding, Kind};
use crate::explain::apart;
use crate::{Event, Node, NodeId, Step, Verdict};

impl<'a> Audit<'a> {
    /// What a bound limits: depth, or z + h.
    fn bounded_value(&self, node: Node<'_>) -> Option<f64> {
        let case = self.case;
        Some(case.measure(node) + if case.by_depth() { 0.0 } else { case.weight * case.h(node)? })
    }

    fn bounded_name(&self) -> String {
        if self.case.by_depth() { "depth".into() } else { self.case.sum_name() }
    }

    /// Holds a verdict to the bound, and returns whether that settles it.
    pub fn check_bound(&mut self, step: u32, node: Node<'a>, verdict: Verdict) -> bool {
        let case = self.case;
        let (Some(bound), Some(value)) = (self.bound, self.bounded_value(node)) else {
            self.ledger
                .unchecked("The bounds: the trace logs no \"restart\" with a bound, or no h.");
            return true;
        };
        let over = case.worse(value, bound);
        // A node at the depth limit has no child within it, so it may be cut or extended.
        let may_cut = over || case.by_depth() && value >= bound;
        // Where verdicts are not logged, a cut shows only in that nothing comes of the node.
        let is_child = |it: Node<'_>| it.parent().is_some_and(|parent| parent.id() == node.id());
        let went_on = match verdict {
            Verdict::Goal => step == case.run.step_count() || !over,
            _ => case.run.step(step).pushed().any(is_child),
        };
        if may_cut && !went_on {
            let next = if over { value } else { value + 1.0 };
            let is_best =
                self.holder(node.at(), node.side()).is_some_and(|it| it.id() == node.id());
            if is_best && self.least_cut.is_none_or(|(least, _)| next < least) {
                self.least_cut = Some((next, node.id()));
            }
            return true;
        }
        let (fate, relation) = match verdict {
            Verdict::OverBound => ("is cut as over the bound", "within"),
            _ if over => ("is not cut", "past"),
            _ => return false,
        };
        if !self.is_suspect(node) {
            let ((value, bound), name) = (apart(value, bound), self.bounded_name());
            let message = format!(
                "{} {fate}, but its {name} of {value} is {relation} this round's bound of {bound}.",
                node.name()
            );
            self.ledger.add(Finding::new(step, Kind::WrongPrune, message).about(node).hint(
                "Look at the comparison with the bound: cut exactly what exceeds it, and do so \
                 before the goal test.",
            ));
        }
        true
    }

    /// Whether a child that was never queued may have been left out for being past the bound.
    pub fn may_be_over_bound(&self, parent: Node<'_>, offer: f64) -> bool {
        let case = self.case;
        // A child's h is not logged, but can exceed its parent's by the cost of the move.
        let most_h = || Some(case.weight * (case.h(parent)? + offer - parent.z()));
        let most = if case.by_depth() { Some(offer) } else { most_h().map(|h| offer + h) };
        case.deepens() && self.bound.zip(most).is_none_or(|(bound, most)| case.worse(most, bound))
    }

    pub fn check_restart(&mut self, step: Step<'a>) {
        let (case, number) = (self.case, step.number());
        for event in step.extras() {
            let Event::Restart(bound) = *event else { continue };
            let rounds = case.run.rounds();
            let next = rounds[rounds.partition_point(|it| it.step < number)].first_node;
            for node in (self.round_start..next.0).map(|id| case.run.node(NodeId(id))) {
                if node.left() == Some(number) && node.taken().is_none() && case.deepens() {
                    let within = self.bounded_value(node).zip(self.bound);
                    if within.is_some_and(|(value, bound)| !case.worse(value, bound)) {
                        self.check_cut(number, node, || "is lost to a restart".into());
                    }
                }
            }
            if let (Some(bound), Some((least, node))) = (bound, self.least_cut.take())
                && case.worse(bound, least)
            {
                let (node, (bound, least)) = (case.run.node(node), apart(bound, least));
                let message = format!(
                    "The bound is raised to {bound}, but the search through {} needs only {least}, \
                     so a worse goal could be found first.",
                    node.name()
                );
                let hint =
                    format!("The next bound is the least {} that was cut.", self.bounded_name());
                self.ledger
                    .add(Finding::new(number, Kind::WrongPriority, message).hint(hint).about(node));
            }
            (self.round_start, self.bound) = (next.0, bound);
        }
    }

    /// A new root begins a round even where the program logs no restart.
    pub fn open_round(&mut self, root: Node<'_>) {
        if self.case.deepens() {
            self.round_start = root.id().0;
        }
    }
}
