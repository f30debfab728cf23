//! What the pruning rules remember about each landmark.

use searchreel_traces::{LandmarkId, NodeId, Side};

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
    holders: Vec<[u32; 3]>,
    /// One more than the node.
    extenders: Vec<u32>,
    /// Where the backward side's rows begin.
    backward: usize,
}

impl Holders {
    pub fn new(landmarks: usize, bidirectional: bool) -> Self {
        let rows = landmarks << usize::from(bidirectional);
        Self { holders: vec![[0; 3]; rows], extenders: vec![0; rows], backward: landmarks }
    }

    /// Makes room for one more landmark, in a one-sided search.
    pub fn add_landmark(&mut self) {
        self.holders.push([0; 3]);
        self.extenders.push(0);
    }

    #[inline]
    pub fn slot(&self, at: LandmarkId, side: Side) -> Slot {
        Slot(at.index() + if side == Side::Backward { self.backward } else { 0 })
    }

    #[inline]
    pub fn holder(&self, slot: Slot) -> Holder {
        let [low, high, node] = self.holders[slot.0];
        Holder { measure: !(u64::from(high) << 32 | u64::from(low)), node: NodeId(node) }
    }

    #[inline]
    pub fn hold(&mut self, slot: Slot, holder: Holder) {
        let inverted = !holder.measure;
        self.holders[slot.0] = [inverted as u32, (inverted >> 32) as u32, holder.node.0];
    }

    /// Notes that a node extends a landmark, unless another did: then returns that one.
    pub fn close(&mut self, slot: Slot, node: NodeId) -> Option<NodeId> {
        let earlier = self.extenders[slot.0].checked_sub(1).map(NodeId);
        self.extenders[slot.0] = earlier.unwrap_or(node).0 + 1;
        earlier
    }

    /// Forgets a landmark, for a new round.
    pub fn clear(&mut self, slot: Slot) {
        self.holders[slot.0] = [0; 3];
        self.extenders[slot.0] = 0;
    }
}
