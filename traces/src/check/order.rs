//! Did each step take a node that ranks first in the queue?
//!
//! The steps are walked backward, which needs no heap: a waiting node matters only while no older
//! one ranks as well, and in a correct run each node put back is the newest of those.

use std::collections::VecDeque;

use super::audit::Audit;
use super::case::{Case, when};
use super::pruning::{Loss, describe_cut};
use super::report::{Finding, Kind};
use crate::explain::{apart, number};
use crate::{Algorithm, Node, NodeId, Order};

/// What a node is sorted by: first its level, exactly, then its value, within rounding.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Rank {
    level: i64,
    value: f64,
}

#[inline(always)]
fn rank(case: &Case<'_>, order: Order, node: Node<'_>) -> Option<Rank> {
    let depth = || i64::from(node.depth());
    let (level, value) = match order {
        Order::Deepest => (-depth(), 0.0),
        Order::Shallowest => (depth(), 0.0),
        Order::LeastZ => (0, node.z()),
        Order::LeastH => (0, case.h(node)?),
        Order::LeastSum => (0, node.z() + case.weight * case.h(node)?),
        Order::DeepestThenH => (-depth(), case.h(node)?),
        Order::ShallowestThenH => (depth(), case.h(node)?),
    };
    Some(Rank { level, value })
}

/// The waiting nodes that rank before every older one: oldest first, so the best is last.
#[derive(Default)]
struct Leaders(VecDeque<(NodeId, Rank)>);

impl Leaders {
    #[inline(always)]
    fn add(&mut self, node: NodeId, rank: Rank) {
        while self.0.back().is_some_and(|&(last, its)| last > node && its >= rank) {
            self.0.pop_back();
        }
        match self.0.back() {
            Some(&(last, _)) if last > node => self.insert(node, rank),
            Some(&(_, its)) if its <= rank => {}
            _ => self.0.push_back((node, rank)),
        }
    }

    #[inline(never)]
    fn insert(&mut self, node: NodeId, rank: Rank) {
        let place = self.0.partition_point(|&(other, _)| other < node);
        if place == 0 || self.0[place - 1].1 > rank {
            let beaten = self.0.range(place..).take_while(|&&(_, its)| its >= rank).count();
            self.0.drain(place..place + beaten);
            self.0.insert(place, (node, rank));
        }
    }

    /// The best of the first `count` nodes. Later ones are forgotten.
    #[inline]
    fn best_among(&mut self, count: u32) -> Option<(NodeId, Rank)> {
        while self.0.back().is_some_and(|&(last, _)| last.0 >= count) {
            self.0.pop_back();
        }
        self.0.back().copied()
    }
}

pub fn check(audit: &mut Audit<'_>) {
    let (case, run) = (audit.case, audit.case.run);
    let Some(order) = case.order() else { return };
    let mut sides = [Leaders::default(), Leaders::default()];
    let mut dropped = Vec::new();
    for node in run.nodes().filter(|node| node.taken().is_none()) {
        match (node.left(), rank(case, order, node)) {
            (_, None) => {}
            _ if audit.is_suspect(node) => {}
            (Some(step), Some(rank)) => dropped.push((step, node, rank)),
            (None, _) if case.is(Algorithm::Beam) || is_stale(audit, node) => {}
            (None, Some(rank)) => sides[node.side() as usize].add(node.id(), rank),
        }
    }
    dropped.sort_by_key(|&(step, ..)| step);
    // The earliest of each, with a count: steps out of order, and better ways thrown away unlogged.
    let mut faults: [Option<(u32, Node<'_>, u32)>; 2] = [None; 2];
    let mut unranked = false;
    for step in run.steps().rev() {
        while let Some((_, node, rank)) = dropped.pop_if(|(left, ..)| *left >= step.number()) {
            sides[node.side() as usize].add(node.id(), rank);
        }
        let Some(node) = step.node().filter(|&node| !audit.is_suspect(node)) else { continue };
        let Some(taken) = rank(case, order, node) else {
            unranked |= node.parent().is_some();
            continue;
        };
        let leaders = &mut sides[node.side() as usize];
        if let Some((first, best)) = leaders.best_among(run.step(step.number() - 1).node_count())
            && best < taken
            && (best.level < taken.level || case.tolerance.exceeds(taken.value, best.value))
        {
            let first = run.node(first);
            let vanished =
                first.left().is_none() && closed_by(audit, first, step.number()).is_some();
            let fault = &mut faults[usize::from(vanished)];
            *fault = Some((step.number(), first, fault.map_or(1, |(.., count)| count + 1)));
        }
        leaders.add(node.id(), taken);
    }
    if unranked {
        audit.ledger.unchecked("Queue order and h: some pushes log neither \"h\" nor \"f\".");
    }
    if let Some((step, first, count)) = faults[0] {
        audit.ledger.add(Finding { count, ..describe(case, order, step, first) });
    }
    if let Some((step, first, _)) = faults[1] {
        let earlier = closed_by(audit, first, step);
        let finding =
            describe_cut(case, step, first, "is queued again but never taken out", earlier);
        audit.ledger_for(audit.loss_kind(true)).add(finding);
    }
}

/// Whether a node that never left the queue may have been discarded without a word, as programs do
/// with the entries that a better one has overtaken.
fn is_stale<'a>(audit: &mut Audit<'a>, node: Node<'a>) -> bool {
    let (case, at, side) = (audit.case, node.at(), node.side());
    if audit.holder(at, side).is_none_or(|holder| holder.id() != node.id()) {
        return true;
    }
    audit.extended(at, side).is_some_and(|earlier| {
        !case.worse(case.measure(earlier), case.measure(node))
            || audit.loss_kind(true) == Loss::Allowed
                && audit.loss(node.queued(), at, side) == Loss::Allowed
    })
}

/// The older node that was extended at this one's landmark before a step.
fn closed_by<'a>(audit: &Audit<'a>, node: Node<'_>, step: u32) -> Option<Node<'a>> {
    let older = audit.extended(node.at(), node.side()).filter(|it| it.id() < node.id());
    older.filter(|it| it.taken().is_some_and(|taken| taken < step))
}

fn describe(case: &Case<'_>, order: Order, step: u32, first: Node<'_>) -> Finding {
    let taken = case.run.step(step).node().unwrap_or(first);
    let value = |node| rank(case, order, node).map_or(0.0, |rank| rank.value);
    let by_depth = matches!(order, Order::Deepest | Order::Shallowest)
        || matches!(order, Order::DeepestThenH | Order::ShallowestThenH)
            && first.depth() != taken.depth();
    let (key, (late, early)) = match order {
        _ if by_depth => ("depth".into(), apart(taken.depth().into(), first.depth().into())),
        Order::LeastZ => ("z".into(), apart(value(taken), value(first))),
        Order::LeastSum => (case.sum_name(), apart(value(taken), value(first))),
        _ => ("h".into(), apart(value(taken), value(first))),
    };
    // Some programs log a decrease-key as a push, and its old entry then never comes out.
    let earlier = case.run.nodes_at(first.at()).iter().rfind(|&&it| it < first.id());
    let unlogged = earlier
        .map(|&it| case.run.node(it))
        .filter(|&it| it.left().is_none() && value(it) > value(first));
    let lowered = first.replaces().map(|old| case.run.node(old)).or(unlogged);
    let history = match lowered {
        Some(old) => format!("lowered from {} {}", number(value(old)), when(first.queued())),
        None => format!("queued {}", when(first.queued())),
    };
    let most = if by_depth && first.depth() > taken.depth() { "greatest" } else { "least" };
    let message = format!(
        "{} is taken out with {key} {late}, but {} is waiting with {key} {early} ({history}), and \
         {} takes the {most}.",
        taken.name(),
        first.name(),
        case.algorithm(),
    );
    let hint = match lowered {
        _ if case.run.header().z_inferred && matches!(order, Order::LeastZ | Order::LeastSum) => {
            "These z are worked out from the map, since some pushes have no number as their \"g\". \
             If it is null there, look for a NaN, which JavaScript prints as null and no queue can \
             sort. Otherwise log it, and check again."
        }
        Some(old) if !by_depth && value(old) >= value(taken) => {
            "The queue still has it in its old place. After lowering a key, sift the entry up or \
             push it again: a heap does not notice a change to an entry."
        }
        _ => habit(case, step).unwrap_or(
            "Look at the queue's comparison, and at anything that changes or removes entries \
             without restoring the heap.",
        ),
    };
    Finding::new(step, Kind::QueueOrder, message).hint(hint).about(taken).marking([first.at()])
}

/// Another order that the first steps of the run follow, and the faulty one too.
fn habit(case: &Case<'_>, faulty: u32) -> Option<&'static str> {
    /// Enough steps to tell orders apart, and few enough to scan each queue.
    const STEPS: usize = 200;
    type Key = fn(&Case<'_>, Node<'_>) -> Option<f64>;
    const HABITS: [(Key, &str); 8] = [
        (
            |_, it| Some(it.id().0.into()),
            "Nodes leave in the order they came, as from a plain list or FIFO queue.",
        ),
        (
            |_, it| Some(-f64::from(it.id().0)),
            "The newest node always leaves first, as from a stack: look at which end is popped.",
        ),
        (|_, it| Some(it.z()), "Nodes leave by least z alone: look at what the queue compares."),
        (|case, it| case.h(it), "Nodes leave by least h alone: look at what the queue compares."),
        (
            |case, it| Some(it.z() + case.h(it)?),
            "Nodes leave by least z + h: look at what the queue compares.",
        ),
        (
            |case, it| Some(-it.z() - case.h(it).unwrap_or(0.0)),
            "The greatest value always leaves first: this is a max-heap, so reverse the comparison.",
        ),
        (
            |case, it| Some((it.z() + case.h(it).unwrap_or(0.0)).floor()),
            "The order is right but for fractions: the comparison may round to an integer.",
        ),
        (
            |_, it| Some(it.z() - it.parent()?.z()),
            "Nodes leave by the cost of their last move: the priority must be the whole z.",
        ),
    ];
    let run = case.run;
    let follows = |key: Key| {
        let mut choices = 0;
        let all = run.steps().take(STEPS).chain([run.step(faulty)]).all(|step| {
            let taken = step.node().and_then(|node| key(case, node));
            let others = || run.queued(step.number() - 1).filter_map(|node| key(case, node));
            // A key that all the waiting nodes share explains no choice.
            let loses = |other| taken.is_some_and(|taken| case.tolerance.exceeds(other, taken));
            choices += u32::from(others().any(loses));
            others().all(|other| taken.is_some_and(|taken| !case.tolerance.exceeds(taken, other)))
        });
        all && choices > 3
    };
    HABITS.iter().find(|(key, _)| follows(*key)).map(|(_, hint)| *hint)
}
