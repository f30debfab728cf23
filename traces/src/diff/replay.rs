//! A search under A's rules that leaves every tie for someone else to break.
//!
//! It must foretell the one verdict that the rules give, where `check` accepts any that is sound.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use crate::explain::precision::{alike, tied};
use crate::{
    Algorithm, Event, Header, LandmarkId, Measure, Meet, Node, NodeId, Pop, Prune, Push, Result,
    Ruling, Run, RunBuilder, Side, Sink, Verdict,
};

/// A rank as whole numbers in the same order.
type Rank = [i64; 2];

/// A node in the queue, sorted so that those at one landmark lie together, first in rank first.
type Waiting = (LandmarkId, Side, Rank, Option<NodeId>, NodeId);

/// What the pruning rules remember about a landmark.
#[derive(Clone, Copy)]
struct Memory {
    holder: NodeId,
    extended: bool,
}

/// A connection to follow.
#[derive(Debug, Clone, Copy)]
pub(super) struct Way {
    pub at: LandmarkId,
    pub cost: f64,
    /// None stands for the header's.
    pub h: Option<f64>,
}

pub(super) struct Replay {
    builder: RunBuilder,
    roots: Vec<Push>,
    /// Holds nodes that have left, until they come to the top.
    by_rank: BinaryHeap<Reverse<(Rank, NodeId)>>,
    by_landmark: BTreeSet<Waiting>,
    memory: FxHashMap<(LandmarkId, Side), Memory>,
    /// A beam's layer, and how many of its nodes have been taken.
    layer: (u32, u32),
    /// The least value that went over this round's bound.
    next_bound: Option<f64>,
}

impl Replay {
    pub fn new(header: Header, roots: Vec<Push>, bound: Option<f64>) -> Result<Self> {
        let (by_rank, by_landmark, memory) = Default::default();
        let builder = RunBuilder::new(header)?;
        let mut replay =
            Self { builder, roots, by_rank, by_landmark, memory, layer: (0, 0), next_bound: None };
        replay.begin(bound)?;
        Ok(replay)
    }

    pub fn run(&self) -> &Run {
        self.builder.run()
    }

    fn begin(&mut self, bound: Option<f64>) -> Result<()> {
        self.memory.clear();
        self.builder.event(Event::Restart(bound))?;
        self.roots.clone().into_iter().try_for_each(|root| self.queue(root))
    }

    /// A node of the least rank. An empty queue starts the next round, if one is due.
    pub fn head(&mut self) -> Result<Option<NodeId>> {
        loop {
            match self.by_rank.peek() {
                Some(&Reverse((_, node))) if self.run().node(node).left().is_none() => {
                    return Ok(Some(node));
                }
                Some(_) => drop(self.by_rank.pop()),
                None => match self.next_bound.take().filter(|_| self.run().bests().is_empty()) {
                    Some(bound) => self.begin(Some(bound))?,
                    None => return Ok(None),
                },
            }
        }
    }

    fn waiting(&self, node: Node<'_>) -> Waiting {
        let ordered = |value: f64| {
            let bits = (value + 0.0).to_bits() as i64;
            if bits < 0 { bits ^ i64::MAX } else { bits }
        };
        (
            node.at(),
            node.side(),
            self.run().rank(node).map(ordered),
            node.parent().map(Node::id),
            node.id(),
        )
    }

    /// The queued nodes at a landmark, first in rank first.
    pub fn at(&self, at: LandmarkId, side: Side) -> impl Iterator<Item = Node<'_>> {
        let from = self.by_landmark.range((at, side, [i64::MIN; 2], None, NodeId(0))..);
        from.take_while(move |it| (it.0, it.1) == (at, side)).map(|it| self.run().node(it.4))
    }

    /// Those of them that tie with `head` and would get this verdict; children of `parent` first.
    pub fn eligible(
        &self,
        (at, side): (LandmarkId, Side),
        parent: Option<NodeId>,
        head: NodeId,
        verdict: Verdict,
    ) -> impl Iterator<Item = NodeId> {
        let first = self.at(at, side).next().filter(|_| parent.is_some());
        let children = first.into_iter().flat_map(move |first| {
            let from = (at, side, self.waiting(first).2, parent, NodeId(0));
            let rest = self.by_landmark.range(from..);
            let own = rest.take_while(move |it| (it.0, it.1, it.3) == (at, side, parent));
            own.map(|it| self.run().node(it.4))
        });
        let ties = move |node: &Node<'_>| tied(self.run(), *node, self.run().node(head));
        let level = children.take_while(ties).chain(self.at(at, side).take_while(ties));
        level.filter(move |&node| self.verdict(node) == verdict).map(Node::id)
    }

    /// In a beam, a node that ties with `head` and would be cut: it can take the last place in
    /// the layer, so that `head` is dropped.
    pub fn filler(&self, head: NodeId) -> Option<NodeId> {
        let run = self.run();
        run.header().rules.width?;
        let nodes = self.by_rank.iter().map(|&Reverse((_, node))| run.node(node));
        let mut level = nodes.filter(|&it| it.left().is_none() && tied(run, it, run.node(head)));
        level.find(|&node| self.verdict(node).prunes()).map(Node::id)
    }

    fn measure(&self, node: Node<'_>) -> f64 {
        self.run().header().rules.measure().of(node)
    }

    /// The least that a path through a node can measure.
    fn reach(&self, node: Node<'_>) -> f64 {
        node.sum().filter(|_| self.run().header().rules.uses_h()).unwrap_or(self.measure(node))
    }

    fn exceeds(&self, a: f64, b: f64) -> bool {
        a > b && !alike(self.run(), a, b)
    }

    /// What the rules would say of a node now. One that falls outside a beam is `Pruned`.
    pub fn verdict(&self, node: Node<'_>) -> Verdict {
        let (run, header) = (self.run(), self.run().header());
        let ends =
            if node.side() == Side::Forward { &header.goals } else { header.start.as_slice() };
        let bound = run.rounds().last().and_then(|round| round.bound);
        if header.rules.width.is_some_and(|width| self.layer == (node.depth(), width)) {
            Verdict::Pruned
        } else if bound.is_some_and(|bound| self.exceeds(self.reach(node), bound)) {
            Verdict::OverBound
        } else if ends.contains(&node.at()) {
            Verdict::Goal
        } else if self.cannot_win(node) {
            Verdict::NonOptimal
        } else if self.is_detour(node) {
            Verdict::Detour
        } else {
            Verdict::Extended
        }
    }

    fn cannot_win(&self, node: Node<'_>) -> bool {
        let rules = &self.run().header().rules;
        let Some(best) = self.run().bests().last() else { return false };
        let halves = rules.bidirectional && !rules.uses_h();
        let reach = self.reach(node) * if halves { 2.0 } else { 1.0 };
        match rules.measure() {
            _ if rules.algorithm == Some(Algorithm::Exhaustive) => false,
            Measure::Depth => reach >= best.depth.into(),
            Measure::Z => self.exceeds(reach, best.cost),
        }
    }

    fn is_detour(&self, node: Node<'_>) -> bool {
        let (rules, memory) = (&self.run().header().rules, self.memory[&(node.at(), node.side())]);
        let holder = self.run().node(memory.holder);
        match rules.prune.unwrap_or(Prune::Detours) {
            Prune::Detours | Prune::Early if rules.keep_ties => {
                self.exceeds(self.measure(node), self.measure(holder))
            }
            Prune::Detours | Prune::Early => holder.id() != node.id(),
            Prune::Extended => memory.extended,
            Prune::Visited | Prune::None => false,
        }
    }

    /// Takes a node out, gives it its verdict, and if that is to extend it follows `ways`.
    pub fn take(&mut self, id: NodeId, ways: &[Way]) -> Result<()> {
        let node = self.run().node(id);
        let (verdict, waiting, depth, reach) =
            (self.verdict(node), self.waiting(node), node.depth(), self.reach(node));
        let (at, side, z) = (node.at(), node.side(), node.z());
        self.by_landmark.remove(&waiting);
        self.builder.event(Event::Pop(Pop::new(id)))?;
        self.builder.event(Event::Verdict(Ruling::new(verdict, None)))?;
        if verdict != Verdict::Pruned {
            self.layer = (depth, if self.layer.0 == depth { self.layer.1 + 1 } else { 1 });
        }
        if verdict == Verdict::OverBound {
            self.next_bound = Some(self.next_bound.map_or(reach, |bound| bound.min(reach)));
        }
        if verdict != Verdict::Extended {
            return Ok(());
        }
        self.memory.entry((at, side)).and_modify(|memory| memory.extended = true);
        for way in ways {
            let push =
                Push { side, h: way.h, ..Push::new(Some(id), way.at, self.run().add(z, way.cost)) };
            if !self.skips(id, &push) {
                self.queue(push)?;
            }
        }
        Ok(())
    }

    /// Whether a child is skipped, or is so sure to be cut that queueing it would change nothing.
    fn skips(&self, parent: NodeId, child: &Push) -> bool {
        let (header, parent) = (self.run().header(), self.run().node(parent));
        let Some(memory) = self.memory.get(&(child.at, child.side)) else { return false };
        let rules = &header.rules;
        let measure =
            if rules.measure() == Measure::Z { child.z } else { f64::from(parent.depth() + 1) };
        let held = self.measure(self.run().node(memory.holder));
        let no_better = if rules.keep_ties {
            self.exceeds(measure, held)
        } else {
            !self.exceeds(held, measure)
        };
        // A doomed node still fills a beam, sets the next bound, or is a goal before it is a detour.
        let counts = rules.width.is_some()
            || self.run().rounds().last().is_some_and(|it| it.bound.is_some())
            || header.goals.contains(&child.at);
        let skipped = match rules.prune.unwrap_or(Prune::Detours) {
            Prune::Visited => true,
            Prune::Early => no_better,
            Prune::Detours => no_better && !counts,
            Prune::Extended => memory.extended && !counts && (no_better || !rules.bidirectional),
            Prune::None => false,
        };
        let may_loop =
            memory.extended && (no_better || rules.keep_ties || rules.prune == Some(Prune::None));
        skipped || (may_loop && parent.lineage().any(|it| it.at() == child.at))
    }

    fn queue(&mut self, push: Push) -> Result<()> {
        let id = NodeId(self.run().node_count());
        self.builder.event(Event::Push(push))?;
        let (node, key) = (self.run().node(id), (push.at, push.side));
        let waiting = self.waiting(node);
        let memory = match self.memory.get(&key) {
            Some(&old)
                if !self.exceeds(self.measure(self.run().node(old.holder)), self.measure(node)) =>
            {
                old
            }
            old => Memory { holder: id, extended: old.is_some_and(|old| old.extended) },
        };
        self.memory.insert(key, memory);
        self.by_rank.push(Reverse((waiting.2, id)));
        self.by_landmark.insert(waiting);
        if !self.run().header().rules.bidirectional {
            return Ok(());
        }
        let holder = |side| {
            if side == push.side {
                Some(id)
            } else {
                self.memory.get(&(push.at, side)).map(|it| it.holder)
            }
        };
        match holder(Side::Forward).zip(holder(Side::Backward)) {
            Some((forward, backward)) => {
                self.builder.event(Event::Meet(Meet { forward, backward }))
            }
            None => Ok(()),
        }
    }
}
