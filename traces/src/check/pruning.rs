//! Was every node that was cut beaten by something?

use super::audit::Audit;
use super::case::{Case, when};
use super::ledger::Ledger;
use super::report::{Finding, Kind};
use crate::explain::{apart, number, own_reason};
use crate::{Algorithm, Event, LandmarkId, Node, Prune, Side, Step, Verdict};

pub const VISITED_IN_A_ROUND: &str = "A visited set is unsafe in a depth-first round: test only the \
    current path, or visit again when the new way is shorter.";

/// What it means that a search ignored a better way to a landmark it had reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    /// The rules allow it.
    Allowed,
    /// A closed set kept it out, which is right with a consistent h and may do no harm without.
    NotReopened,
    Fault,
}

impl<'a> Audit<'a> {
    /// What ignoring a better way to this landmark would mean.
    pub fn loss_kind(&self, closed: bool) -> Loss {
        let case = self.case;
        match case.rules.prune {
            Some(Prune::Visited) => Loss::Allowed,
            Some(Prune::Extended) if closed => Loss::Allowed,
            None if !case.seeks_best() || closed && case.weight > 1.0 => Loss::Allowed,
            _ if closed && case.uses_h() && case.seeks_best() => Loss::NotReopened,
            _ => Loss::Fault,
        }
    }

    /// Judges a step that ignored a better way to a landmark.
    pub fn loss(&mut self, step: u32, at: LandmarkId, side: Side) -> Loss {
        let loss = self.loss_kind(self.extended(at, side).is_some());
        if loss == Loss::Allowed {
            self.allowed_loss.get_or_insert(step);
        }
        loss
    }

    pub fn ledger_for(&mut self, loss: Loss) -> &mut Ledger {
        if loss == Loss::NotReopened { &mut self.not_reopened } else { &mut self.ledger }
    }

    /// In a trace that logs no verdicts, an extension with nothing to queue looks like a detour.
    #[inline]
    pub fn true_verdict(&self, step: Step<'a>, node: Node<'a>, verdict: Verdict) -> Verdict {
        let case = self.case;
        let is_holder =
            || self.holder(node.at(), node.side()).is_some_and(|it| it.id() == node.id());
        let offers_nothing = || self.ways.iter().all(|&way| self.better_offer(node, way).is_none());
        let extended = verdict == Verdict::Detour
            && (case.is(Algorithm::Exhaustive)
                || is_holder() && case.ground.is_some() && offers_nothing())
            && own_reason(step).is_none();
        if extended { Verdict::Extended } else { verdict }
    }

    #[inline]
    pub fn check_verdict(&mut self, step: Step<'a>, node: Node<'a>, verdict: Verdict) {
        if self.case.deepens() && self.check_bound(step.number(), node, verdict) {
            return;
        }
        if verdict.prunes() {
            self.check_cut(step.number(), node, || match own_reason(step) {
                Some(reason) => format!("is cut as {reason:?}"),
                None if verdict == Verdict::Detour => "is cut as a detour".into(),
                None if verdict == Verdict::Pruned => "is cut".into(),
                None => format!("is cut as {verdict}"),
            });
        }
    }

    pub fn check_drops(&mut self, step: Step<'a>) {
        for event in step.extras().filter(|_| !self.case.is(Algorithm::Beam)) {
            if let Event::Drop(node) = event {
                let fate = || "is dropped from the queue".into();
                self.check_cut(step.number(), self.case.run.node(*node), fate);
            }
        }
    }

    /// Any good reason will do, whichever one the program gave.
    #[inline]
    pub fn check_cut(&mut self, step: u32, node: Node<'a>, fate: impl FnOnce() -> String) {
        let case = self.case;
        let exhaustive = case.is(Algorithm::Exhaustive);
        let beaten = self.holder(node.at(), node.side()).is_some_and(|it| it.id() != node.id());
        if !exhaustive && (beaten || self.is_hopeless(step, node) || self.has_equal(node))
            || self.has_suspect(node.at())
        {
            return;
        }
        let earlier = self.extended(node.at(), node.side()).filter(|_| !exhaustive);
        let loss = earlier.map_or(Loss::Fault, |_| self.loss(step, node.at(), node.side()));
        if loss != Loss::Allowed {
            self.ledger_for(loss)
                .fault(step, Kind::WrongPrune, || describe_cut(case, step, node, &fate(), earlier));
        }
    }

    /// Whether a node cannot beat the best path found.
    fn is_hopeless(&mut self, step: u32, node: Node<'_>) -> bool {
        let case = self.case;
        let Some(best) = case.best(step) else { return false };
        if !case.worse(best, least_total(case, node)) {
            return true;
        }
        // A path that is yet to be found must also cross what the other side has searched.
        case.two_sided
            && self.next_across(step, node.side()).is_none_or(|other| {
                let between = if case.by_depth() { 1.0 } else { 0.0 };
                !case.worse(best, case.measure(node) + between + case.measure(other))
            })
    }

    /// The next node that the side opposite to this one takes out.
    fn next_across(&mut self, step: u32, side: Side) -> Option<Node<'a>> {
        let (run, next) = (self.case.run, &mut self.next_step_across[side as usize]);
        let across = |step: &u32| run.step(*step).node().is_some_and(|it| it.side() != side);
        *next = (step.max(*next)..=run.step_count()).find(across).unwrap_or(u32::MAX);
        (*next != u32::MAX).then(|| run.step(*next).node())?
    }

    /// Whether a node that is as good, but for rounding, is extended in this one's place.
    fn has_equal(&self, node: Node<'a>) -> bool {
        let case = self.case;
        match self.extended(node.at(), node.side()) {
            Some(earlier) => !case.worse(case.measure(earlier), case.measure(node)),
            None => self.equals(node).any(|it| it.verdict().is_some_and(|it| !it.prunes())),
        }
    }

    /// Other nodes at a node's landmark that are as good, but for rounding.
    pub fn equals(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        /// Equals are queued close together; looking no further keeps a faulty run quick.
        const NEAR: usize = 8;
        let (case, others) = (self.case, self.case.run.nodes_at(node.at()));
        let first = others.partition_point(|&it| it < node.id()).saturating_sub(NEAR);
        let near = others[first..].iter().take(2 * NEAR);
        let near = near.filter(move |&&it| it != node.id() && it.0 >= self.round_start);
        near.map(|&it| case.run.node(it)).filter(move |&it| {
            it.side() == node.side() && !case.worse(case.measure(it), case.measure(node))
        })
    }

    /// Checks an update of a landmark's best node.
    #[inline(never)]
    pub fn check_replacement(&mut self, step: u32, old: Node<'a>, new: Node<'a>) {
        let case = self.case;
        let (before, after) = (case.measure(old), case.measure(new));
        if case.worse(after, before) && case.seeks_best() && !self.has_suspect(new.at()) {
            self.ledger.fault(step, Kind::WrongPrune, || {
                let ((before, after), measure) = (apart(before, after), case.measure_name());
                let message = format!(
                    "{} is updated to {measure} {after}, which throws away the better node queued \
                     {} with {measure} {before}.",
                    new.name(),
                    when(old.queued()),
                );
                Finding::new(step, Kind::WrongPrune, message).about_move(new).hint(
                    "Look at the comparison before the update: it is missing or the wrong way round.",
                )
            });
        }
    }
}

/// The least measure that the algorithm expects of a whole path through a node.
fn least_total(case: &Case<'_>, node: Node<'_>) -> f64 {
    let rest = if case.uses_h() { case.h(node).unwrap_or(0.0) } else { 0.0 };
    case.measure(node) + case.weight.max(1.0) * rest
}

pub fn describe_cut(
    case: &Case<'_>,
    step: u32,
    node: Node<'_>,
    fate: &str,
    earlier: Option<Node<'_>>,
) -> Finding {
    let (name, measure) = (node.name(), case.measure(node));
    let value = format!("{} {}", case.measure_name(), number(measure));
    let (message, hint) = match (earlier, case.best(step)) {
        _ if case.is(Algorithm::Exhaustive) => (
            format!("{name} {fate}, but an exhaustive search cuts nothing."),
            "Remove the pruning, or declare the algorithm that has it.",
        ),
        (Some(earlier), _) => {
            let parent = node.parent().unwrap_or(node);
            let (comparison, cause) = shortfall(case, step, measure, earlier, parent, node.at());
            (
                format!("{name} {fate}, although {comparison}.{cause}"),
                loss_hint(case, step, earlier),
            )
        }
        (None, Some(best)) => {
            let (total, best) = apart(least_total(case, node), best);
            let total = match case.uses_h() {
                true => format!("{} {total}", case.sum_name()),
                false => value,
            };
            (
                format!(
                    "{name} {fate}, but it is the best node there, and with {total} it could still beat the best path, {best}."
                ),
                "Look at the comparison with the best path found.",
            )
        }
        (None, None) => (
            format!(
                "{name} {fate}, but with {value} it is the best node there, and no goal has been found."
            ),
            "Look at the test for stale or closed nodes. It may use >= for >, or read a mark that is \
             set on queueing or left over from an earlier search.",
        ),
    };
    Finding::new(step, Kind::WrongPrune, message).hint(hint).about(node)
}

fn was_extended(node: Node<'_>, by: u32) -> Option<u32> {
    node.taken().filter(|&step| step <= by && node.verdict().is_some_and(Verdict::extends))
}

/// Words for a way through `parent` to `at` that beats `known`: the comparison, and a sentence on
/// the inconsistent h that let the worse way be extended first, if there is one.
pub fn shortfall(
    case: &Case<'_>,
    step: u32,
    offer: f64,
    known: Node<'_>,
    parent: Node<'_>,
    at: LandmarkId,
) -> (String, String) {
    let (new, old) = apart(offer, case.measure(known));
    let closed = was_extended(known, step);
    let history = match closed {
        Some(step) => format!("extended with {}", when(step)),
        None => format!("queued with {}", when(known.queued())),
    };
    let comparison = format!(
        "this way gives it {} {new}, less than the {old} that it was {history}",
        case.measure_name()
    );
    let last = (parent, at, offer - parent.z(), case.h(known));
    let earlier = parent.lineage().filter_map(|node| {
        let parent = node.parent()?;
        Some((parent, node.at(), node.z() - parent.z(), case.h(node)))
    });
    let cause = [last].into_iter().chain(earlier).find_map(|(from, to, cost, next_h)| {
        let (h, next_h) = (case.h(from)?, next_h?);
        case.tolerance.exceeds(from.z() + h, from.z() + cost + next_h).then(|| {
            let fall = super::estimates::fall(&from.name(), &case.name(to), h, next_h, cost);
            format!(" It was extended too soon because h is inconsistent: {fall}.")
        })
    });
    (comparison, cause.filter(|_| closed.is_some() && case.uses_h()).unwrap_or_default())
}

/// Where to look when a better way than `known` is ignored.
pub fn loss_hint(case: &Case<'_>, step: u32, known: Node<'_>) -> &'static str {
    match was_extended(known, step) {
        _ if case.deepens() => VISITED_IN_A_ROUND,
        Some(_) => {
            "Look at the closed-set test: reopen a closed landmark when a cheaper way reaches it, \
             or use a consistent h. If the loss is accepted, declare \"prune\": \"extended\"."
        }
        None => {
            "Look at the test for neighbours that are already queued: compare the new z with the \
             old one, and queue or update when it is less. If the loss is accepted, declare \
             \"prune\": \"visited\"."
        }
    }
}
