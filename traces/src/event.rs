//! What a search does, one event at a time.
//!
//! A run opens with the events that queue its roots. Each step is then a [`Pop`] and the events up
//! to the next one, exactly one of which is a [`Ruling`]. Events can describe a faulty search, but
//! not an impossible one: [`RunBuilder`](crate::RunBuilder) refuses those.

use std::fmt;

use crate::Result;
use crate::map::{Landmark, LandmarkId};
use crate::words::words;

/// A node of the search tree: one path from a root. Numbered from 0 as they are queued.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct NodeId(pub u32);

impl NodeId {
    /// Its place in a table of nodes.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

words! {
    /// The end of the problem that a node's tree grows from.
    #[derive(Default)]
    Side {
        /// From the start.
        #[default]
        Forward = "forward",
        /// From a goal, against the direction of the connections.
        Backward = "backward",
    }
}

impl Side {
    /// The other side.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

words! {
    /// What a step decided about its active node.
    Verdict {
        /// Its landmark is a goal.
        Goal = "goal",
        /// It cannot beat the best path found.
        NonOptimal = "non-optimal",
        /// Another node reached its landmark as well or better.
        Detour = "detour",
        /// Every neighbour is on its own path.
        DeadEnd = "dead-end",
        /// Its neighbours were queued or skipped.
        Extended = "extended",
        /// It lies past the bound of this round of iterative deepening.
        OverBound = "over-bound",
        /// Another program cut it for a reason of its own.
        Pruned = "pruned",
    }
}

impl Verdict {
    /// Whether the node's neighbours were looked at: `Extended` or `DeadEnd`.
    pub const fn extends(self) -> bool {
        matches!(self, Self::Extended | Self::DeadEnd)
    }

    /// Whether the node was cut.
    pub const fn prunes(self) -> bool {
        !self.extends() && !matches!(self, Self::Goal)
    }
}

words! {
    /// How a run ended.
    Outcome {
        /// With a path.
        Found = "found",
        /// With no path.
        Unreachable = "unreachable",
        /// At its step limit.
        Stopped = "stopped",
        /// The trace ends early.
        Incomplete = "incomplete",
    }
}

/// A node joins the queue.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Push {
    /// Usually the active node; none for a root.
    pub parent: Option<NodeId>,
    /// Where its path ends. This need not be a neighbour of the parent's landmark.
    pub at: LandmarkId,
    /// The tree it belongs to.
    pub side: Side,
    /// Distance traversed.
    pub z: f64,
    /// Its estimate. None stands for the header's estimate, if the header has one.
    pub h: Option<f64>,
    /// The priority that another program really used.
    pub f: Option<f64>,
    /// A queued node that leaves the queue in its favour: a decrease-key.
    pub replaces: Option<NodeId>,
}

impl Push {
    /// A forward node with no values but z.
    pub fn new(parent: Option<NodeId>, at: LandmarkId, z: f64) -> Self {
        Self { parent, at, side: Side::Forward, z, h: None, f: None, replaces: None }
    }
}

/// A node leaves the queue and becomes active.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pop {
    /// The node.
    pub node: NodeId,
    /// The z that another program logged now, where it is not the one it queued.
    pub z: Option<f64>,
    /// Likewise its priority.
    pub f: Option<f64>,
}

impl Pop {
    /// A node taken out with the values it was queued with.
    pub fn new(node: NodeId) -> Self {
        Self { node, z: None, f: None }
    }
}

/// Why a neighbour was not queued.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reason {
    /// It is on the active node's own path.
    OnPath,
    /// The child would be no better than its landmark's holder.
    Detour,
    /// Its landmark has been queued before.
    Visited,
    /// Another program's own words, which may be empty.
    Other(Box<str>),
}

impl Reason {
    /// The reason that a word stands for.
    pub fn from_word(word: &str) -> Self {
        let known = [Self::OnPath, Self::Detour, Self::Visited];
        known.into_iter().find(|it| it.word() == word).unwrap_or_else(|| Self::Other(word.into()))
    }

    /// The word for it.
    pub fn word(&self) -> &str {
        match self {
            Self::OnPath => "on-path",
            Self::Detour => "detour",
            Self::Visited => "visited",
            Self::Other(text) => text,
        }
    }
}

/// A neighbour of the active node is not queued.
#[derive(Debug, Clone, PartialEq)]
pub struct Skip {
    /// The neighbour.
    pub at: LandmarkId,
    /// Why not.
    pub reason: Reason,
    /// The node that beat it.
    pub rival: Option<NodeId>,
}

/// The verdict on the active node, with its evidence.
#[derive(Debug, Clone, PartialEq)]
pub struct Ruling {
    /// The verdict.
    pub verdict: Verdict,
    /// The node that beat it: a detour's holder, or the best goal so far.
    pub rival: Option<NodeId>,
    /// Another program's own words for it.
    pub reason: Option<Box<str>>,
}

impl Ruling {
    /// A verdict with its rival.
    pub fn new(verdict: Verdict, rival: Option<NodeId>) -> Self {
        Self { verdict, rival, reason: None }
    }
}

/// The two sides of a search have reached one landmark, which makes a whole path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Meet {
    /// The path from the start.
    pub forward: NodeId,
    /// The path from a goal.
    pub backward: NodeId,
}

/// The search is over.
#[derive(Debug, Clone, PartialEq)]
pub struct End {
    /// How it ended.
    pub outcome: Outcome,
    /// The answer that another program states. Without one, the best path of the run is the answer.
    pub path: Option<Box<[LandmarkId]>>,
    /// The cost that another program states.
    pub cost: Option<f64>,
    /// Whether the rules and the estimate guarantee that no path is better.
    pub optimal: bool,
}

impl End {
    /// An end that states no answer of its own.
    pub fn new(outcome: Outcome, optimal: bool) -> Self {
        Self { outcome, path: None, cost: None, optimal }
    }
}

/// Keys that searchreel keeps and shows but does not interpret.
pub type Details = serde_json::Map<String, serde_json::Value>;

/// One thing that a search did.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A landmark that the map lacks gets the next free [`LandmarkId`].
    Landmark(Box<Landmark>),
    /// A node joins the queue and gets the next free [`NodeId`].
    Push(Push),
    /// A step begins.
    Pop(Pop),
    /// A neighbour is not queued.
    Skip(Skip),
    /// The active node is judged.
    Verdict(Ruling),
    /// A node leaves the queue unexamined.
    Drop(NodeId),
    /// The two sides meet.
    Meet(Meet),
    /// The queue is emptied for a round with this bound. Before step 1 it gives the first bound.
    Restart(Option<f64>),
    /// A remark.
    Note(Box<str>),
    /// More keys of the event before this one.
    Details(Box<Details>),
    /// The search is over.
    End(End),
}

/// What became of a neighbour, in the cases that a map and one byte can describe.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// Queued as a child, with its parent's z plus the connection's cost, and the header's h.
    Queued,
    /// Skipped as `on-path`.
    OnPath,
    /// Skipped as a `detour`; the rival is the node last queued at that landmark.
    Detour,
    /// Skipped as `visited`; the rival is the node last queued at that landmark.
    Visited,
}

impl Fate {
    /// Why it was skipped; none if it was queued.
    pub(crate) fn reason(self) -> Option<Reason> {
        match self {
            Self::Queued => None,
            Self::OnPath => Some(Reason::OnPath),
            Self::Detour => Some(Reason::Detour),
            Self::Visited => Some(Reason::Visited),
        }
    }
}

/// Where events go.
pub trait Sink {
    /// Takes the next event.
    fn event(&mut self, event: Event) -> Result<()>;

    /// Takes the shorthand for a push or skip of the next neighbour, in the map's order, of a
    /// forward active node. Only earlier shorthands of the same step move on to the next neighbour.
    fn neighbour(&mut self, fate: Fate) -> Result<()>;
}
