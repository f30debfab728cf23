//! What the pruning rules remember about each landmark.

use searchreel_traces::{LandmarkId, NodeId, Side};

use super::table::Table;

/// Of the nodes queued at a landmark, the first with the least measure.
#[derive(Debug, Clone, Copy)]
pub(super) struct Holder {
    /// `u64::MAX` while the landmark has no holder.
    pub measure: u64,
    pub node: NodeId,
}

impl Holder {
    #[inline]
    pub fn exists(self) -> bool {
        self.measure != u64::MAX
    }
}

/// A landmark as one side of the search knows it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot(usize);

/// The holder of every landmark, and the node that extended it.
///
/// All zeros stand for "none", so the part of a map that is never reached takes no memory.
pub(super) struct Holders {
    /// The measure, inverted and in two halves, and the node.
    holders: Table<3>,
    /// One more than the node.
    extenders: Table<1>,
    /// Where the backward side's rows begin.
    backward: usize,
}

impl Holders {
    pub fn new(landmarks: usize, bidirectional: bool) -> Self {
        let rows = landmarks << usize::from(bidirectional);
        Self { holders: Table::new(rows), extenders: Table::new(rows), backward: landmarks }
    }

    /// Makes room for a new landmark, in a one-sided search.
    pub fn add_landmark(&mut self, at: LandmarkId) {
        self.holders.reach(at.index());
        self.extenders.reach(at.index());
    }

    #[inline]
    pub fn slot(&self, at: LandmarkId, side: Side) -> Slot {
        Slot(at.index() + if side == Side::Backward { self.backward } else { 0 })
    }

    #[inline]
    pub fn holder(&self, slot: Slot) -> Holder {
        let [low, high, node] = self.holders.get(slot.0);
        Holder { measure: !(u64::from(high) << 32 | u64::from(low)), node: NodeId(node) }
    }

    #[inline]
    pub fn hold(&mut self, slot: Slot, holder: Holder) {
        let inverted = !holder.measure;
        self.holders.set(slot.0, [inverted as u32, (inverted >> 32) as u32, holder.node.0]);
    }

    /// Notes that a node extends a landmark, unless another did: then returns that one.
    pub fn close(&mut self, slot: Slot, node: NodeId) -> Option<NodeId> {
        let earlier = self.extenders.get(slot.0)[0].checked_sub(1).map(NodeId);
        self.extenders.set(slot.0, [earlier.unwrap_or(node).0 + 1]);
        earlier
    }

    /// Forgets a landmark, for a new round.
    pub fn clear(&mut self, slot: Slot) {
        self.holders.set(slot.0, [0; 3]);
        self.extenders.set(slot.0, [0]);
    }
}
