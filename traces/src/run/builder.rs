//! Turns events into a [`Run`], and refuses the impossible ones.

use std::sync::OnceLock;

use super::marks::Mark;
use super::step::spell_out;
use super::{BLOCK, Best, NONE, Node, Round, Run, Tally};
use crate::cost::Ticks;
use crate::event::{Event, Fate, Meet, NodeId, Pop, Push, Reason, Ruling, Side, Sink, Verdict};
use crate::header::Header;
use crate::map::{LandmarkId, Neighbour};
use crate::rules::{GoalTest, Measure};
use crate::{Error, Result};

/// A [`Sink`] that builds a [`Run`].
///
/// A refused event leaves the builder fit only for [`finish`](Self::finish).
#[derive(Debug)]
pub struct RunBuilder {
    pub(super) run: Run,
    /// One more than the node last queued at each landmark, so that untouched pages stay zero.
    /// Only skips that are spelled out need it, so it is made when it is first asked for.
    last_queued: OnceLock<Vec<u32>>,
    /// Where shorthands lead from, and how many of its neighbours they have covered.
    origin: Option<(LandmarkId, Side)>,
    covered: usize,
    active_ticks: Ticks,
    pub(super) judged: bool,
    pub(super) tally: Tally,
}

impl RunBuilder {
    /// The most events in a run. Half of what 32 bits can number leaves room for the step that passes it.
    const MOST_EVENTS: usize = 1 << 31;

    /// Starts a run.
    pub fn new(header: Header) -> Result<Self> {
        let mut run = Run { landmarks: header.landmarks.clone(), header, ..Run::default() };
        run.tallies.push(Tally::default());
        let mut builder = Self {
            run,
            last_queued: OnceLock::new(),
            origin: None,
            covered: 0,
            active_ticks: 0,
            judged: true,
            tally: Tally::default(),
        };
        let header = &builder.run.header;
        header.start.iter().chain(&header.goals).try_for_each(|&at| builder.landmark(at))?;
        builder.begin_step(NONE);
        Ok(builder)
    }

    pub(crate) fn check_events(events: usize) -> Result<()> {
        match events <= Self::MOST_EVENTS {
            true => Ok(()),
            false => Err(Error::new("the trace has more than two thousand million events")
                .with_hint("record fewer steps, with --max-steps")),
        }
    }

    /// Makes room for all that is to come, so that no column has to move as it grows.
    pub(crate) fn reserve(&mut self, steps: usize, nodes: usize) -> Result<()> {
        let Run { nodes: by_node, steps: by_step, marks, .. } = &mut self.run;
        let reserved = [
            by_node.parent.try_reserve_exact(nodes),
            by_node.at.try_reserve_exact(nodes),
            by_node.z.try_reserve_exact(nodes),
            by_node.depth.try_reserve_exact(nodes),
            by_node.left.try_reserve_exact(nodes),
            by_step.node.try_reserve_exact(steps),
            by_step.verdict.try_reserve_exact(steps),
            by_step.rival.try_reserve_exact(steps),
            by_step.first_push.try_reserve_exact(steps),
            marks.reserve(steps),
        ];
        match reserved.iter().all(Result::is_ok) {
            true => Ok(()),
            false => Err(Error::new(format!("there is too little memory for its {steps} steps"))
                .with_hint(
                    "a step with one child takes about 40 bytes; record fewer, with --max-steps",
                )),
        }
    }

    /// The run so far. Until [`finish`](Self::finish), do not ask it for `nodes_at`, `find_path`,
    /// `answer`, or a step's `events` or `skipped`: their index is made once.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The node last queued at a landmark.
    pub(crate) fn last_queued(&self, at: LandmarkId) -> Option<NodeId> {
        let table = self.last_queued.get_or_init(|| {
            let mut table = vec![0; self.run.landmark_count()];
            (1..).zip(&self.run.nodes.at).for_each(|(next, at)| table[at.index()] = next);
            table
        });
        table.get(at.index())?.checked_sub(1).map(NodeId)
    }

    /// Brings [`last_queued`](Self::last_queued) up to date with the nodes from `first` on.
    #[inline]
    pub(super) fn note_queued(&mut self, first: u32) {
        if let Some(table) = self.last_queued.get_mut() {
            let new = (first + 1..).zip(&self.run.nodes.at[first as usize..]);
            new.for_each(|(next, at)| table[at.index()] = next);
        }
    }

    /// The finished run. Without an end event it is incomplete; a last step with no verdict yet
    /// counts as extended.
    pub fn finish(mut self) -> Run {
        if !self.judged {
            self.run.marks.push(Mark::Verdict);
        }
        let latest = |block: &[u32]| block.iter().copied().max().unwrap_or(NONE);
        self.run.last_to_leave = self.run.nodes.left.chunks(BLOCK).map(latest).collect();
        self.run.by_landmark.take();
        self.run
    }

    /// The event that a shorthand would stand for if it came next.
    pub fn spell_out(&self, fate: Fate) -> Result<Event> {
        let next = self.next_neighbour()?;
        Ok(spell_out(fate, next.at, || self.child(next), || self.last_queued(next.at)))
    }

    /// The shorthand for an event, if it would have one coming next.
    pub(crate) fn shorthand(&self, event: &Event) -> Option<Fate> {
        let next = self.upcoming()?;
        match event {
            Event::Push(push) if push.at == next.at => {
                let plain = Push { h: self.own_h(push), ..*push };
                (plain == self.child(next)).then_some(Fate::Queued)
            }
            Event::Skip(skip) if skip.at == next.at => {
                let (fate, rival) = match skip.reason {
                    Reason::OnPath => (Fate::OnPath, None),
                    Reason::Detour => (Fate::Detour, self.last_queued(skip.at)),
                    Reason::Visited => (Fate::Visited, self.last_queued(skip.at)),
                    Reason::Other(_) => return None,
                };
                (skip.rival == rival).then_some(fate)
            }
            _ => None,
        }
    }

    #[inline]
    fn upcoming(&self) -> Option<Neighbour> {
        let (at, side) = self.origin?;
        self.run.map()?.way(at, side, self.covered)
    }

    #[inline]
    fn next_neighbour(&self) -> Result<Neighbour> {
        self.upcoming().ok_or_else(|| Error::new("the active node has no further neighbour"))
    }

    #[inline]
    fn active(&self) -> Option<Node<'_>> {
        self.run.step(self.run.step_count()).node()
    }

    #[inline]
    fn child(&self, next: Neighbour) -> Push {
        let ticks = self.active_ticks.saturating_add(next.ticks);
        let z = self.run.map().map_or(0.0, |map| map.unit().value(ticks));
        let side = self.origin.map_or(Side::Forward, |(_, side)| side);
        Push { side, ..Push::new(self.active().map(Node::id), next.at, z) }
    }

    /// A push's h, unless the header gives the same.
    pub(super) fn own_h(&self, push: &Push) -> Option<f64> {
        push.h.filter(|&h| Some(h) != self.run.header.h(push.at, push.side))
    }

    fn landmark(&self, at: LandmarkId) -> Result<()> {
        match at.index() < self.run.landmark_count() {
            true => Ok(()),
            false => Err(Error::new(format!("there is no landmark number {}", at.0))),
        }
    }

    #[inline]
    fn known(&self, node: NodeId) -> Result<()> {
        match node.0 < self.run.node_count() {
            true => Ok(()),
            false => Err(Error::new(format!("node {node} has not been queued"))),
        }
    }

    #[inline]
    fn leave(&mut self, node: NodeId, step: u32) -> Result<()> {
        self.known(node)?;
        let left = &mut self.run.nodes.left[node.index()];
        if *left != NONE {
            return Err(Error::new(format!("node {node} already left the queue at step {left}")));
        }
        *left = step;
        Ok(())
    }

    fn drop_node(&mut self, node: NodeId) -> Result<()> {
        let step = self.run.step_count();
        self.leave(node, step)?;
        self.run.drops.push(step);
        Ok(())
    }

    #[inline]
    fn begin_step(&mut self, node: u32) {
        let steps = &mut self.run.steps;
        steps.node.push(node);
        steps.verdict.push(Verdict::Extended);
        steps.rival.push(NONE);
        steps.first_push.push(self.run.nodes.at.len() as u32);
        self.run.marks.begin_step();
    }

    #[inline]
    fn pop(&mut self, node: NodeId) -> Result<()> {
        let step = self.run.step_count() + 1;
        if !self.judged {
            return Err(Error::new(format!("step {} has no verdict", step - 1)));
        }
        Self::check_events(self.run.marks.len())?;
        self.leave(node, step)?;
        if (step as usize).is_multiple_of(BLOCK) {
            self.run.tallies.push(self.tally);
        }
        self.begin_step(node.0);
        self.judged = false;
        self.activate(node, 0);
        Ok(())
    }

    /// Lets shorthands go on from a node, past the neighbours that are `covered` already.
    #[inline]
    pub(super) fn activate(&mut self, node: NodeId, covered: usize) {
        let active = self.run.node(node);
        self.origin = Some((active.at(), active.side()));
        self.active_ticks = self.run.map().map_or(0, |map| map.unit().ticks(active.z()));
        self.covered = covered;
    }

    #[inline]
    fn add_node(&mut self, push: &Push) {
        let nodes = &mut self.run.nodes;
        let id = NodeId(nodes.at.len() as u32);
        let depth = push.parent.map_or(0, |parent| nodes.depth[parent.index()] + 1);
        nodes.push(push.parent.map_or(NONE, |parent| parent.0), push.at, push.side, push.z, depth);
        self.note_queued(id.0);
        let header = &self.run.header;
        if header.rules.goal_test == GoalTest::Queued && header.goals.contains(&push.at) {
            self.offer(id, None);
        }
    }

    fn push(&mut self, push: &Push) -> Result<()> {
        self.landmark(push.at)?;
        push.parent.map_or(Ok(()), |parent| self.known(parent))?;
        finite([Some(push.z), push.h, push.f])?;
        push.replaces.map_or(Ok(()), |node| self.drop_node(node))?;
        let (row, h) = (self.run.nodes.at.len(), self.own_h(push));
        let nodes = &mut self.run.nodes;
        nodes.h.set(row, h);
        nodes.f.set(row, push.f);
        nodes.replaces.set(row, push.replaces.map(|node| node.0));
        self.add_node(push);
        self.run.marks.push(Mark::Push);
        Ok(())
    }

    #[inline]
    fn judge(&mut self, verdict: Verdict, rival: Option<NodeId>) -> Result<()> {
        let step = self.run.step_count() as usize;
        let Some(active) = self.active().filter(|_| !self.judged) else {
            return Err(Error::new("a verdict needs an active node that has none yet"));
        };
        let (node, side) = (active.id(), active.side());
        rival.map_or(Ok(()), |rival| self.known(rival))?;
        self.run.steps.verdict[step] = verdict;
        self.run.steps.rival[step] = rival.map_or(NONE, |rival| rival.0);
        self.judged = true;
        self.tally.add(verdict);
        if verdict == Verdict::Goal && side == Side::Forward {
            self.offer(node, None);
        }
        Ok(())
    }

    /// Keeps a whole path if it is the best so far.
    #[cold]
    fn offer(&mut self, node: NodeId, backward: Option<NodeId>) {
        let run = &mut self.run;
        let (half, other) = (run.node(node), backward.map(|it| run.node(it)));
        let cost = other.map_or(half.z(), |other| run.add(half.z(), other.z()));
        let depth = half.depth() + other.map_or(0, Node::depth);
        let better = run.bests.last().is_none_or(|best| match run.header.rules.measure() {
            Measure::Depth => depth < best.depth,
            Measure::Z => cost < best.cost,
        });
        if better {
            run.bests.push(Best { step: run.step_count(), node, backward, cost, depth });
        }
    }

    fn restart(&mut self, bound: Option<f64>) -> Result<()> {
        finite([bound])?;
        let first = self.run.rounds.last().map_or(0, |round| round.first_node.0);
        let first_node = NodeId(self.run.node_count());
        for node in (first..first_node.0).map(NodeId) {
            if self.run.node(node).left().is_none() {
                self.drop_node(node)?;
            }
        }
        self.run.rounds.push(Round { step: self.run.step_count(), first_node, bound });
        Ok(())
    }

    /// Every event but a plain pop or verdict.
    fn unusual(&mut self, event: Event) -> Result<()> {
        if let Some(fate) = self.shorthand(&event) {
            return self.neighbour(fate);
        }
        match &event {
            Event::Push(push) => return self.push(push),
            Event::End(end) => {
                end.path.iter().flatten().try_for_each(|&at| self.landmark(at))?;
                finite([end.cost])?;
                self.origin = None;
                self.run.end = Some(end.clone());
                return Ok(());
            }
            Event::Landmark(landmark) => {
                self.run.landmarks.push((**landmark).clone());
                self.last_queued.get_mut().into_iter().for_each(|table| table.push(0));
            }
            Event::Pop(pop) => finite([pop.z, pop.f]).and_then(|()| self.pop(pop.node))?,
            Event::Skip(skip) => {
                self.landmark(skip.at)?;
                skip.rival.map_or(Ok(()), |rival| self.known(rival))?;
            }
            Event::Verdict(ruling) => self.judge(ruling.verdict, ruling.rival)?,
            Event::Drop(node) => self.drop_node(*node)?,
            Event::Meet(Meet { forward, backward }) => {
                self.known(*forward).and(self.known(*backward))?;
                self.offer(*forward, Some(*backward));
            }
            Event::Restart(bound) => self.restart(*bound)?,
            Event::Note(_) | Event::Details(_) => {}
        }
        self.run.marks.push(Mark::Whole);
        self.run.whole.push((self.run.step_count(), event));
        Ok(())
    }
}

fn finite<const N: usize>(values: [Option<f64>; N]) -> Result<()> {
    match values.into_iter().flatten().find(|value| !value.is_finite()) {
        Some(value) => Err(Error::new(format!("a value is {value}; values must be finite"))),
        None => Ok(()),
    }
}

impl Sink for RunBuilder {
    #[inline(always)]
    fn event(&mut self, event: Event) -> Result<()> {
        if self.run.end.is_some() {
            return Err(Error::new("an event follows the end of the search"));
        }
        match event {
            Event::Pop(Pop { node, z: None, f: None }) => self.pop(node),
            Event::Verdict(Ruling { verdict, rival, reason: None }) => {
                self.judge(verdict, rival)?;
                self.run.marks.push(Mark::Verdict);
                Ok(())
            }
            event => self.unusual(event),
        }
    }

    #[inline(always)]
    fn neighbour(&mut self, fate: Fate) -> Result<()> {
        let next = self.next_neighbour()?;
        self.covered += 1;
        if fate == Fate::Queued {
            self.add_node(&self.child(next));
        }
        self.run.marks.push(Mark::Neighbour(fate));
        Ok(())
    }
}
