//! One node of a run.

use super::{NONE, Run};
use crate::cost::weighted;
use crate::event::{NodeId, Push, Side, Verdict};
use crate::map::LandmarkId;

/// A node of a [`Run`]: one path from a root.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    run: &'a Run,
    id: NodeId,
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "node {} at {}", self.id, self.name())
    }
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn new(run: &'a Run, id: NodeId) -> Self {
        Self { run, id }
    }

    /// Its number.
    #[inline]
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The node it extends; none for a root.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        let parent = self.run.nodes.parent[self.id.index()];
        (parent != NONE).then(|| self.run.node(NodeId(parent)))
    }

    /// The landmark at the end of its path.
    #[inline]
    pub fn at(self) -> LandmarkId {
        self.run.nodes.at[self.id.index()]
    }

    /// The name of that landmark.
    pub fn name(self) -> std::borrow::Cow<'a, str> {
        self.run.name(self.at())
    }

    /// The tree it belongs to.
    #[inline]
    pub fn side(self) -> Side {
        self.run.nodes.side(self.id.index())
    }

    /// The distance traversed.
    #[inline]
    pub fn z(self) -> f64 {
        self.run.nodes.z[self.id.index()]
    }

    /// The estimate of what remains.
    #[inline]
    pub fn h(self) -> Option<f64> {
        let own = self.run.nodes.h.get(self.id.index());
        own.or_else(|| self.run.header.h(self.at(), self.side()))
    }

    /// z + h.
    #[inline]
    pub fn sum(self) -> Option<f64> {
        Some(self.run.add(self.z(), self.h()?))
    }

    /// z + h, with h multiplied by the weight if the rules have one.
    pub(crate) fn weighted_sum(self) -> Option<f64> {
        let Some(weight) = self.run.header.rules.weight else { return self.sum() };
        let (z, h) = (self.z(), self.h()?);
        Some(self.run.header.unit.map_or(z + weight * h, |unit| {
            unit.value(unit.ticks(z).saturating_add(weighted(unit.ticks(h), weight)))
        }))
    }

    /// The priority that another program logged.
    #[inline]
    pub fn f(self) -> Option<f64> {
        self.run.nodes.f.get(self.id.index())
    }

    /// The number of connections on its path.
    #[inline]
    pub fn depth(self) -> u32 {
        self.run.nodes.depth[self.id.index()]
    }

    /// The step that queued it. This is a binary search: to go through many nodes, go by step.
    pub fn queued(self) -> u32 {
        self.run.steps.first_push.partition_point(|&first| first <= self.id.0) as u32 - 1
    }

    /// The step in which it left the queue: taken out, dropped, replaced or lost to a restart.
    #[inline]
    pub fn left(self) -> Option<u32> {
        Some(self.run.nodes.left[self.id.index()]).filter(|&step| step != NONE)
    }

    /// The step in which it was active.
    #[inline]
    pub fn taken(self) -> Option<u32> {
        self.left().filter(|&step| self.run.steps.node[step as usize] == self.id.0)
    }

    /// The verdict of that step.
    #[inline]
    pub fn verdict(self) -> Option<Verdict> {
        self.run.step(self.taken()?).verdict()
    }

    /// The node that it pushed out of the queue.
    #[inline]
    pub fn replaces(self) -> Option<NodeId> {
        self.run.nodes.replaces.get(self.id.index()).map(NodeId)
    }

    /// This node, its parent, and so on up to its root.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The landmarks from its root to it.
    pub fn path(self) -> Vec<LandmarkId> {
        let mut path: Vec<_> = self.lineage().map(Self::at).collect();
        path.reverse();
        path
    }

    /// The event that queued it.
    pub fn push(self) -> Push {
        Push {
            parent: self.parent().map(Self::id),
            at: self.at(),
            side: self.side(),
            z: self.z(),
            h: self.run.nodes.h.get(self.id.index()),
            f: self.f(),
            replaces: self.replaces(),
        }
    }
}
