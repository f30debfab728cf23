//! The state of one run at one moment, in the terms that panels draw.

use std::ops::Range;

use searchreel_traces::{Best, LandmarkId, Node, NodeId, Round, Run, Side, Tally, Verdict};

use crate::marks::{Line, Look, Ring};
use crate::timeline::{Moment, Phase};

/// The most new children that get a line of their own.
const MOST_FRESH: usize = 200;

/// A node or landmark that stands out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pin<T> {
    pub at: T,
    pub look: Look,
    pub ring: Option<Ring>,
}

/// The paths and pins that lie over a drawing. Pins come most important first.
#[derive(Debug, Clone)]
pub(crate) struct Overlay<T> {
    pub routes: Vec<(Line, Vec<T>)>,
    pub pins: Vec<Pin<T>>,
}

impl<T> Default for Overlay<T> {
    fn default() -> Self {
        Self { routes: Vec::new(), pins: Vec::new() }
    }
}

impl<T: Copy> Overlay<T> {
    /// The same in other terms, less whatever has no counterpart.
    pub fn convert<U>(&self, convert: impl Fn(T) -> Option<U>) -> Overlay<U> {
        let route = |stops: &[T]| stops.iter().filter_map(|&stop| convert(stop)).collect();
        let pin = |pin: &Pin<T>| Some(Pin { at: convert(pin.at)?, look: pin.look, ring: pin.ring });
        Overlay {
            routes: self.routes.iter().map(|(line, stops)| (*line, route(stops))).collect(),
            pins: self.pins.iter().filter_map(pin).collect(),
        }
    }
}

/// A node's path, from its root.
pub(crate) fn route(node: Node<'_>) -> Vec<Node<'_>> {
    let mut nodes: Vec<_> = node.lineage().collect();
    nodes.reverse();
    nodes
}

/// The two halves of a best path, each from its root.
pub(crate) fn best_routes<'a>(run: &'a Run, best: &Best) -> impl Iterator<Item = Vec<Node<'a>>> {
    [best.node].into_iter().chain(best.backward).map(|id| route(run.node(id)))
}

/// Gives the step that queued a node, for nodes asked about in order; quicker than a search for each.
pub(crate) fn arrivals(run: &Run) -> impl FnMut(NodeId) -> u32 {
    let mut step = 0;
    move |node| {
        while run.step(step).node_count() <= node.0 {
            step += 1;
        }
        step
    }
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub run: &'a Run,
    pub moment: Moment,
}

impl<'a> View<'a> {
    /// A run that ends before the moment shows its result.
    pub fn new(run: &'a Run, moment: Moment) -> Self {
        let closing = Moment { step: run.step_count(), phase: Phase::Closing };
        let over = moment.step > closing.step || moment.phase == Phase::Closing;
        Self { run, moment: if over { closing } else { moment } }
    }

    /// The same run's result.
    pub fn at_end(self) -> Self {
        Self::new(self.run, Moment { step: self.run.step_count(), phase: Phase::Closing })
    }

    pub fn is_closing(self) -> bool {
        self.moment.phase == Phase::Closing
    }

    /// The last step that has reached `phase`.
    fn last_in(self, phase: Phase) -> u32 {
        self.moment.step - u32::from(self.moment.phase < phase)
    }

    /// The last step whose children are queued.
    pub fn settled(self) -> u32 {
        self.last_in(Phase::Queued)
    }

    pub fn active(self) -> Option<Node<'a>> {
        let shown = !matches!(self.moment.phase, Phase::Question | Phase::Layer | Phase::Closing);
        self.run.step(self.moment.step).node().filter(|_| shown)
    }

    pub fn tally(self) -> Tally {
        self.run.tally(self.last_in(Phase::Judged))
    }

    pub fn best(self) -> Option<&'a Best> {
        self.run.best(self.settled())
    }

    /// The round on show. A step that ends in a restart still shows the round that it ends.
    pub fn round(self) -> Option<&'a Round> {
        let node = self.run.step(self.moment.step).node().map_or(NodeId(0), Node::id);
        self.run.round_of(node)
    }

    /// The nodes of the round on show that have been queued.
    pub fn nodes(self) -> Range<u32> {
        let first = self.round().map_or(0, |round| round.first_node.0);
        let rounds = self.run.rounds();
        let next = rounds.get(rounds.partition_point(|round| round.first_node.0 <= first));
        let queued = self.run.step(self.settled()).node_count();
        first..next.map_or(queued, |next| queued.min(next.first_node.0))
    }

    /// Whether a node was queued in the step on show.
    pub fn is_fresh(self, node: Node<'_>) -> bool {
        let step = self.moment.step;
        self.active().is_some() && node.id().0 >= self.run.step(step - 1).node_count()
    }

    /// The look of one of [`nodes`](Self::nodes).
    pub fn look(self, node: Node<'_>) -> Look {
        let is_active = self.active().is_some_and(|active| active.id() == node.id());
        let verdict = node.verdict().filter(|_| node.left() <= Some(self.last_in(Phase::Judged)));
        let won = |best: &Best| best.node == node.id() && best.backward.is_none();
        match verdict {
            Some(Verdict::Goal) => Look::Goal,
            Some(Verdict::Detour) => Look::Detour,
            Some(Verdict::NonOptimal) => Look::NonOptimal,
            Some(Verdict::OverBound | Verdict::Pruned) => Look::Cut,
            _ if is_active => Look::Active,
            Some(Verdict::Extended | Verdict::DeadEnd) => extended(node.side()),
            None if self.best().is_some_and(won) => Look::Goal,
            None if node.left().is_some_and(|left| left <= self.settled()) => Look::Dropped,
            None if self.is_fresh(node) => Look::Fresh,
            None => queued(node.side()),
        }
    }

    /// The look of every landmark of a small map.
    pub fn landmark_looks(self, landmarks: impl Iterator<Item = LandmarkId>) -> Vec<Look> {
        let (run, nodes) = (self.run, self.nodes());
        let queue = run.queued(self.settled()).filter(|it| nodes.contains(&it.id().0));
        let waiting: rustc_hash::FxHashMap<LandmarkId, Look> =
            queue.map(|it| (it.at(), queued(it.side()))).collect();
        let look = |at: LandmarkId| {
            let all = run.nodes_at(at);
            let place = |id: u32| all.partition_point(|node| node.0 < id);
            let mut looks =
                all[place(nodes.start)..place(nodes.end)].iter().map(|&id| self.look(run.node(id)));
            let first = looks.clone().next();
            let extended = || looks.find(|look| matches!(look, Look::Extended | Look::Backward));
            waiting.get(&at).copied().or_else(extended).or(first).unwrap_or(Look::Unreached)
        };
        landmarks.map(look).collect()
    }

    /// As much of a node's path as has been queued.
    pub fn highlight(self, node: NodeId) -> (Line, Vec<Node<'a>>) {
        let (mut nodes, queued) = (route(self.run.node(node)), self.nodes().end);
        nodes.retain(|node| node.id().0 < queued);
        (Line::Highlight, nodes)
    }

    /// The best path, the active one, and the nodes that the step concerns.
    pub fn overlay(self) -> Overlay<Node<'a>> {
        let mut overlay = Overlay::default();
        let pin = |at: Node<'a>, ring: Option<Ring>| Pin { at, look: self.look(at), ring };
        let halves = self.best().into_iter().flat_map(|best| best_routes(self.run, best));
        overlay.routes.extend(halves.map(|half| (Line::Best, half)));
        if let Some(active) = self.active() {
            let step = self.run.step(self.moment.step);
            overlay.routes.push((Line::Active, route(active)));
            overlay.pins.push(pin(active, Some(Ring::Active)));
            let rival = step.rival().filter(|_| self.moment.phase >= Phase::Judged);
            overlay.pins.extend(rival.map(|rival| pin(rival, Some(Ring::Rival))));
            let nodes = self.nodes();
            let fresh = step.pushed().filter(|child| nodes.contains(&child.id().0));
            let lines = fresh.filter_map(|child| Some((Line::Fresh, vec![child.parent()?, child])));
            overlay.routes.extend(lines.take(MOST_FRESH));
        }
        let meeting = self.best().and_then(|best| Some([best.node, best.backward?]));
        for node in meeting.into_iter().flatten().map(|id| self.run.node(id)) {
            overlay.pins.retain(|pin| pin.at.id() != node.id() || pin.ring == Some(Ring::Active));
            overlay.pins.push(pin(node, Some(Ring::Meeting)));
        }
        overlay
    }
}

fn queued(side: Side) -> Look {
    match side {
        Side::Forward => Look::Queued,
        Side::Backward => Look::QueuedBackward,
    }
}

fn extended(side: Side) -> Look {
    match side {
        Side::Forward => Look::Extended,
        Side::Backward => Look::Backward,
    }
}
