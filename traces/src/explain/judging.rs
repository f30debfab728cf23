//! The verdict on a node, and its grounds. The wording follows the numbers, so it stays true of a
//! faulty search.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::column::Quantity;
use super::number::{count, counted};
use super::precision::Figure;
use super::prose::{clipped, joined};
use super::queueing::skips;
use super::sentence::Sentence;
use super::title::hop;
use super::voice::Voice;
use crate::{Algorithm, Best, Event, Measure, Node, Prune, Side, Step, Until, Verdict};

/// The most characters of another program's reason.
pub(super) const REASON_LENGTH: usize = 60;

/// A node's value set against another value.
struct Weighed {
    /// `z + h = 43 + 83 = 126`.
    own: String,
    order: Ordering,
    other: String,
}

/// The reason that a program gave for a step's verdict.
pub(crate) fn own_reason(step: Step<'_>) -> Option<&str> {
    step.extras().find_map(|event| match event {
        Event::Verdict(ruling) => ruling.reason.as_deref().filter(|it| !it.is_empty()),
        _ => None,
    })
}

impl<'a> Voice<'a> {
    /// The second part of a step: the verdict and its grounds.
    pub fn judging(&self, step: u32) -> Sentence {
        let step = self.run.step(step);
        let Some(node) = step.node() else { return self.opening() };
        let grounds = self.grounds(step, node).unwrap_or_else(|| self.clearance(node));
        Sentence::led(self.lead(step, node), &grounds)
    }

    /// `Extend C`.
    pub(super) fn lead(&self, step: Step<'_>, node: Node<'_>) -> String {
        let name = self.name(node.at());
        match step.verdict() {
            Some(Verdict::Goal) if node.side() == Side::Backward => format!("Back at {name}"),
            Some(Verdict::Goal) => format!("Goal {name}"),
            Some(Verdict::NonOptimal) => format!("Cut {name} as non-optimal"),
            Some(Verdict::Detour) if self.is_tie(step) => format!("Cut {name} as a tie"),
            Some(Verdict::Detour) => format!("Cut {name} as a detour"),
            Some(Verdict::OverBound) => format!("Cut {name} at the bound"),
            Some(Verdict::Pruned) => format!("Cut {name}"),
            Some(Verdict::DeadEnd) => format!("Dead end at {name}"),
            _ if node.side() == Side::Backward => format!("Extend {name} backward"),
            _ => format!("Extend {name}"),
        }
    }

    /// Whether a step cut its node as a detour although it is as good as its rival.
    pub(crate) fn is_tie(&self, step: Step<'_>) -> bool {
        let order = |(node, rival)| self.precision.order(self.worth(node), self.worth(rival));
        step.verdict() == Some(Verdict::Detour)
            && step.node().zip(step.rival()).map(order) == Some(Equal)
    }

    /// The rest of the sentence; none for a node that was extended with no bound to pass.
    pub(crate) fn grounds(&self, step: Step<'_>, node: Node<'_>) -> Option<String> {
        let best = self.run.best(step.number() - 1);
        let grounds = match step.verdict()? {
            Verdict::Extended => {
                return best.and_then(|it| self.hope(node, it)).or_else(|| self.within(node));
            }
            Verdict::DeadEnd => Some(self.dead_end(step)),
            Verdict::Goal => Some(self.goal(step, node, best)),
            Verdict::NonOptimal => best.map(|best| self.hopeless(node, best)),
            Verdict::Detour => step.rival().map(|rival| self.detour(step, node, rival)),
            Verdict::OverBound => self.over_bound(node),
            Verdict::Pruned => None,
        };
        let reason =
            own_reason(step).map(|it| format!("The trace says “{}”.", clipped(it, REASON_LENGTH)));
        let grounds = grounds.unwrap_or_else(|| format!("{}.", self.values(node)));
        Some(joined(&[&grounds, &reason.unwrap_or_default()]))
    }

    /// What paths are compared by.
    pub(super) fn measure(&self) -> Quantity {
        if self.rules().measure() == Measure::Depth { Quantity::Depth } else { Quantity::Z }
    }

    fn worth(&self, node: Node<'_>) -> f64 {
        self.rules().measure().of(node)
    }

    pub(super) fn worth_of(&self, best: &Best) -> f64 {
        self.rules().measure().of_best(best)
    }

    /// A value that a node lacks gives way to its z.
    fn weigh(&self, quantity: Quantity, node: Node<'_>, against: f64) -> Weighed {
        let figure = self.figure(quantity, node).map(|figure| (quantity, figure));
        let (quantity, figure) = figure.unwrap_or((Quantity::Z, Figure::plain(node.z())));
        let (own, order, other) = self.precision.compare(figure, Figure::plain(against));
        Weighed { own: self.equation(quantity, &own.working), order, other: other.total }
    }

    /// The least that a path through a node can come to, as the algorithm reckons.
    fn prospect(&self) -> Quantity {
        match self.rules().algorithm {
            Some(algorithm)
                if !algorithm.uses_h() && self.rules().bidirectional && self.is_ours() =>
            {
                Quantity::BothHalves
            }
            Some(algorithm) if !algorithm.uses_h() => self.measure(),
            Some(_) if self.ranking() == Some(Quantity::Priority) => Quantity::Priority,
            _ => Quantity::Sum,
        }
    }

    /// Why nothing stands against extending a node.
    fn clearance(&self, node: Node<'_>) -> String {
        if !self.is_ours() {
            return format!("{}.", self.values(node));
        }
        let end = if node.side() == Side::Forward { "a goal" } else { "the start" };
        let value = self.stated(self.measure(), node).unwrap_or_default();
        match self.rules().prune {
            Some(Prune::Detours | Prune::Early) => {
                format!("it is not {end}, and no known path to it beats {value}.")
            }
            Some(Prune::Extended) => format!("it is not {end}, and has not been extended before."),
            _ => format!("it is not {end}."),
        }
    }

    fn hope(&self, node: Node<'_>, best: &Best) -> Option<String> {
        let Weighed { own, order, other } = self.weigh(self.prospect(), node, self.worth_of(best));
        match (order, self.measure()) {
            _ if self.rules().algorithm.is_none() || self.is(Algorithm::Exhaustive) => None,
            (Less, Quantity::Depth) => Some(format!("{own} is less than the best path's {other}.")),
            (Less, _) => Some(format!("{own} could still beat {other}.")),
            (Equal, Quantity::Z) => Some(format!("{own} is no more than the best, {other}.")),
            _ => None,
        }
    }

    fn hopeless(&self, node: Node<'_>, best: &Best) -> String {
        let mut weighed = self.weigh(self.prospect(), node, self.worth_of(best));
        if weighed.order != Greater && self.rules().weight.is_some() {
            weighed = self.weigh(Quantity::WeightedSum, node, self.worth_of(best));
        }
        let Weighed { own, order, other } = weighed;
        match (order, self.measure()) {
            (Less, _) => format!("{own}, although that is less than the best, {other}."),
            _ if self.prospect() == Quantity::BothHalves => {
                format!("both sides have come this far, and {own} cannot beat the best, {other}.")
            }
            (_, Quantity::Depth) => {
                format!(
                    "at {own}, it cannot lead to a path shorter than the best, of depth {other}."
                )
            }
            (Equal, _) => format!("{own} can at most tie with the best, {other}."),
            (Greater, _) => format!("{own} is already more than the best, {other}."),
        }
    }

    fn against_bound(&self, node: Node<'_>) -> Option<Weighed> {
        let by_sum = self.measure() == Quantity::Z;
        let quantity = if by_sum { Quantity::WeightedSum } else { Quantity::Depth };
        Some(self.weigh(quantity, node, self.run.round_of(node.id())?.bound?))
    }

    fn within(&self, node: Node<'_>) -> Option<String> {
        let Weighed { own, order, other } = self.against_bound(node)?;
        (order != Greater).then(|| format!("{own} is within the bound of {other}."))
    }

    fn over_bound(&self, node: Node<'_>) -> Option<String> {
        let Weighed { own, order, other } = self.against_bound(node)?;
        Some(match order {
            Greater => format!("{own} is over the bound of {other}."),
            Equal => format!("{own} has reached the bound of {other}."),
            Less => format!("{own}, although the bound is {other}."),
        })
    }

    fn dead_end(&self, step: Step<'_>) -> String {
        match skips(self.run, step).len() {
            _ if self.is(Algorithm::Jps) => "no scan from it finds a new jump point.".into(),
            0 => "no connection leads on from it.".into(),
            1 => "its only neighbour is already on this path.".into(),
            2 => "both of its neighbours are already on this path.".into(),
            all => format!("all {} of its neighbours are already on this path.", count(all)),
        }
    }

    fn goal(&self, step: Step<'_>, node: Node<'_>, best: Option<&Best>) -> String {
        let Some(best) = best.filter(|best| best.node != node.id()) else {
            let (cost, length) = (self.number(node.z()), counted(node.depth(), hop(self.rules())));
            let last = step.number() == self.run.step_count();
            let next = match self.rules().until {
                Some(Until::First) if last => "The search stops at its first goal.",
                _ if last => "",
                _ if self.is(Algorithm::Exhaustive) => "The search goes on through every path.",
                Some(Until::Optimal) => "The search goes on, in case the queue holds a better one.",
                _ => "",
            };
            return joined(&[&format!("a path of cost {cost}, with {length}."), next]);
        };
        let Weighed { own, order, other } = self.weigh(self.measure(), node, self.worth_of(best));
        match order {
            Less => format!("{own} beats {other}, so this is the best path so far."),
            Equal => format!("{own} only ties with the best, {other}, so the earlier path stays."),
            Greater => format!("{own} is more than the best, {other}, so the earlier path stays."),
        }
    }

    fn detour(&self, step: Step<'_>, node: Node<'_>, rival: Node<'_>) -> String {
        let Weighed { own, order, other } = self.weigh(self.measure(), node, self.worth(rival));
        let extended = rival.verdict().is_some_and(Verdict::extends);
        let closed = rival.taken().filter(|&taken| extended && taken < step.number());
        let other = self.equation(self.measure(), &other);
        let via = match rival.parent() {
            Some(parent) => format!("via {}", self.name(parent.at())),
            None => "at the root".into(),
        };
        match (
            closed.filter(|_| self.rules().prune == Some(Prune::Extended) || order == Less),
            order,
        ) {
            (Some(taken), _) => {
                let before = format!("it was extended at step {} with {other}", count(taken));
                match order {
                    Less => format!("{before}, so even this better path, with {own}, is lost."),
                    Equal => format!("{before}, and this path only ties with that."),
                    Greater => format!("{before}, and this path has {own}."),
                }
            }
            (None, Greater) => format!("{own}, but it is already reached {via} with {other}."),
            (None, Equal) => format!("{own} only ties with the path {via}, which is kept."),
            (None, Less) => format!("{own}, although the path {via} has {other}."),
        }
    }
}
