//! Turns what programs log into strict events: finds the nodes they mean, and fills in what they
//! leave out.

mod costs;
mod queue;
mod verdicts;

use self::costs::Costs;
use self::queue::Queue;
use super::names::Names;
use crate::event::{Details, Event, NodeId, Pop, Push, Reason, Side, Sink, Skip};
use crate::header::Header;
use crate::map::shortened;
use crate::map::{Landmark, LandmarkId};
use crate::rules::Algorithm;
use crate::run::{Node, Run, RunBuilder};
use crate::{Error, Result};

/// The numbers that a program logged with a node.
#[derive(Debug, Clone, Copy, Default)]
pub struct Values {
    pub z: Option<f64>,
    pub h: Option<f64>,
    pub f: Option<f64>,
}

/// A push, as far as it was logged.
#[derive(Debug, Clone, Copy, Default)]
pub struct Child {
    /// None if it was not logged; `Some(None)` for a root.
    pub parent: Option<Option<NodeId>>,
    pub side: Option<Side>,
    pub values: Values,
    pub replaces: Option<NodeId>,
}

/// What the current step has logged.
#[derive(Debug, Default)]
struct Logged {
    /// None before the first pop and after a restart.
    active: Option<NodeId>,
    pushes: bool,
    skips_on_path: bool,
    other_skips: bool,
    /// Whether the step still lacks its verdict.
    open: bool,
}

/// Builds a run from logged events.
pub struct Resolver {
    builder: RunBuilder,
    names: Names,
    /// Whether the trace spells everything out, so that nothing is inferred or indexed.
    full: bool,
    queue: Queue,
    costs: Costs,
    step: Logged,
    /// For each landmark and side: one more than its holder, and than its last extended node.
    history: Vec<[u32; 2]>,
    /// A goal that the program recognised without taking it out of the queue.
    claimed: Option<NodeId>,
    z_inferred: bool,
}

const HOLDER: usize = 0;
const EXTENDED: usize = 1;

impl Resolver {
    /// For a trace that may leave things out.
    pub fn loose(header: Header) -> Result<Self> {
        let mut resolver = Self::full(header)?;
        resolver.full = false;
        resolver.history = vec![[0; 2]; resolver.run().landmark_count() * 2];
        Ok(resolver)
    }

    /// For a trace that spells everything out.
    pub fn full(header: Header) -> Result<Self> {
        Ok(Self {
            names: Names::of(&header),
            queue: Queue::new(header.rules.algorithm.map(Algorithm::order)),
            builder: RunBuilder::new(header)?,
            full: true,
            costs: Costs::default(),
            step: Logged::default(),
            history: Vec::new(),
            claimed: None,
            z_inferred: false,
        })
    }

    pub fn is_full(&self) -> bool {
        self.full
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
        self.builder.run()
    }

    /// The run just as its events have built it.
    pub fn into_run(self) -> Run {
        self.builder.finish()
    }

    pub fn active(&self) -> Option<Node<'_>> {
        self.step.active.map(|node| self.run().node(node))
    }

    pub fn find(&self, name: &str) -> Option<LandmarkId> {
        self.names.find(name)
    }

    /// The landmark with a name, which is added if there is none.
    #[inline]
    pub fn landmark(&mut self, name: &str) -> Result<LandmarkId> {
        self.find(name).map_or_else(|| self.add(self.names.new_landmark(name)), Ok)
    }

    /// Adds a landmark that the map lacks.
    pub fn add(&mut self, landmark: Landmark) -> Result<LandmarkId> {
        let at = self.names.add(&landmark);
        if !self.full {
            self.history.extend([[0; 2]; 2]);
        }
        self.builder.event(Event::Landmark(Box::new(landmark)))?;
        Ok(at)
    }

    /// Passes on an event that needs no resolving.
    pub fn pass(&mut self, event: Event) -> Result<()> {
        self.builder.event(event)
    }

    /// Keeps the other keys of the last event.
    #[inline]
    pub fn details(&mut self, details: Details) -> Result<()> {
        if details.is_empty() { Ok(()) } else { self.pass(Event::Details(Box::new(details))) }
    }

    fn first_of_round(&self) -> u32 {
        self.run().rounds().last().map_or(0, |round| round.first_node.0)
    }

    fn recall(&self, at: LandmarkId, side: Side, what: usize) -> Option<NodeId> {
        let node = self.history.get(at.index() * 2 + side as usize)?[what].checked_sub(1)?;
        (node >= self.first_of_round()).then_some(NodeId(node))
    }

    fn remember(&mut self, node: NodeId, what: usize) {
        let it = self.run().node(node);
        let row = it.at().index() * 2 + it.side() as usize;
        self.history[row][what] = node.0 + 1;
    }

    /// The first node with the least z of those queued at a landmark in this round.
    pub fn holder(&self, at: LandmarkId, side: Side) -> Option<NodeId> {
        self.recall(at, side, HOLDER)
    }

    /// The node that a landmark stands for as a parent.
    pub fn parent_at(&self, at: LandmarkId, side: Side) -> Option<NodeId> {
        let active = self.active().filter(|node| node.at() == at).map(Node::id);
        active.or_else(|| self.recall(at, side, EXTENDED)).or_else(|| self.holder(at, side))
    }

    /// The side that an event belongs to unless it says otherwise.
    pub fn side(&self) -> Side {
        self.active().map_or(Side::Forward, Node::side)
    }

    /// The queued node that a landmark stands for.
    pub fn queued(&self, at: LandmarkId, side: Option<Side>, z: Option<f64>) -> Option<NodeId> {
        self.queue.find(at, side, z)
    }

    pub fn push(&mut self, at: LandmarkId, child: Child) -> Result<NodeId> {
        let active = self.active().filter(|node| child.side.is_none_or(|it| it == node.side()));
        let parent = child.parent.unwrap_or(active.map(Node::id));
        let run = self.builder.run();
        let parent = parent.map(|node| run.node(node));
        let inherited = parent.filter(|_| !self.full).map(Node::side);
        let side = child.side.or(inherited).unwrap_or_default();
        let Values { z, h, f } = child.values;
        self.z_inferred |= z.is_none() && parent.is_some();
        let z = z.or_else(|| Some(self.costs.z_of_child(run, parent?, at))).unwrap_or(0.0);
        let (node, parent) = (NodeId(run.node_count()), parent.map(Node::id));
        self.builder.event(Event::Push(Push {
            parent,
            at,
            side,
            z,
            h,
            f,
            replaces: child.replaces,
        }))?;
        if !self.full {
            child.replaces.into_iter().for_each(|old| self.unqueue(old));
            self.queue.insert(self.builder.run().node(node));
            if self.holder(at, side).is_none_or(|holder| z < self.run().node(holder).z()) {
                self.remember(node, HOLDER);
            }
            self.step.pushes |= parent.is_some();
        }
        Ok(node)
    }

    fn unqueue(&mut self, node: NodeId) {
        if !self.full {
            self.queue.remove(self.builder.run().node(node));
        }
    }

    /// The node that a pop at a landmark takes. A root that was never logged is queued now.
    pub fn next_at(
        &mut self,
        at: LandmarkId,
        side: Option<Side>,
        values: Values,
    ) -> Result<NodeId> {
        if let Some(node) = self.queued(at, side, values.z) {
            return Ok(node);
        }
        let (header, own_side) = (self.run().header(), side.unwrap_or_default());
        let is_end = match own_side {
            Side::Forward => header.start == Some(at),
            Side::Backward => header.goals.contains(&at),
        };
        let known = self.holder(at, own_side).is_some();
        if self.run().node_count() == self.first_of_round() || is_end && !known {
            return self.push(at, Child { parent: Some(None), side, values, replaces: None });
        }
        let name = self.run().name(at);
        let name = shortened(&name);
        Err(match known {
            true => Error::new(format!("{name} is taken out more often than it was queued"))
                .with_hint(
                    "print \"update\" only if the old entry leaves your queue, else \"push\"",
                ),
            false => Error::new(format!("{name} is taken out, but was never queued")).with_hint(
                "print a \"push\" for each entry of your queue, named as in its \"pop\"",
            ),
        })
    }

    /// Begins a step. Values that differ from the queued ones are kept, for `check` and `diff`.
    pub fn pop(&mut self, node: NodeId, values: Values) -> Result<()> {
        self.close_step()?;
        let queued = self.run().node(node);
        let z = values.z.filter(|&z| self.full || z != queued.z());
        let f = values.f.filter(|&f| self.full || Some(f) != queued.f());
        let h = values.h.filter(|&h| Some(h) != queued.h());
        self.builder.event(Event::Pop(Pop { node, z, f }))?;
        self.unqueue(node);
        self.step = Logged { active: Some(node), open: true, ..Logged::default() };
        self.details(h.map(|h| ("h".to_owned(), h.into())).into_iter().collect())
    }

    pub fn skip(&mut self, mut skip: Skip) -> Result<()> {
        self.step.skips_on_path |= skip.reason == Reason::OnPath;
        self.step.other_skips |= skip.reason != Reason::OnPath;
        if !self.full && skip.rival.is_none() {
            skip.rival = match skip.reason {
                Reason::Detour | Reason::Visited => self.holder(skip.at, self.side()),
                Reason::OnPath | Reason::Other(_) => None,
            };
        }
        self.builder.event(Event::Skip(skip))
    }

    pub fn drop_node(&mut self, node: NodeId) -> Result<()> {
        self.builder.event(Event::Drop(node))?;
        self.unqueue(node);
        Ok(())
    }

    pub fn restart(&mut self, bound: Option<f64>) -> Result<()> {
        self.close_step()?;
        self.queue.clear();
        self.step.active = None;
        self.builder.event(Event::Restart(bound))
    }
}
