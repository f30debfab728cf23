//! The best nodes that a search has queued and extended at each landmark.

use crate::{LandmarkId, NodeId};

/// Marks a holder that is also the best node extended. No run has enough nodes to need this bit.
const EXTENDED: u32 = 1 << 31;

/// What one side has reached. An entry is one more than a node's number, and zero is none, so that
/// the pages a search never reaches are never touched.
pub struct Reached {
    holders: Vec<u32>,
    /// The best node extended, where that is not the holder. Empty in most runs.
    others: Vec<u32>,
}

impl Reached {
    pub fn new(landmarks: usize) -> Self {
        Self { holders: vec![0; landmarks], others: Vec::new() }
    }

    #[inline]
    pub fn holder(&self, at: LandmarkId) -> Option<NodeId> {
        (self.holders[at.index()] & !EXTENDED).checked_sub(1).map(NodeId)
    }

    #[inline]
    pub fn extended(&self, at: LandmarkId) -> Option<NodeId> {
        match self.holders[at.index()] & EXTENDED {
            0 => self.others.get(at.index())?.checked_sub(1).map(NodeId),
            _ => self.holder(at),
        }
    }

    #[inline]
    pub fn hold(&mut self, at: LandmarkId, node: NodeId) {
        let old = std::mem::replace(&mut self.holders[at.index()], node.0 + 1);
        if old & EXTENDED != 0 {
            self.extend(at, NodeId((old & !EXTENDED) - 1));
        }
    }

    #[inline]
    pub fn extend(&mut self, at: LandmarkId, node: NodeId) {
        if self.holder(at) == Some(node) {
            self.holders[at.index()] |= EXTENDED;
            return;
        }
        if self.others.is_empty() {
            self.others = vec![0; self.holders.len()];
        }
        self.holders[at.index()] &= !EXTENDED;
        self.others[at.index()] = node.0 + 1;
    }

    /// See [`Ground::fetch`](super::ground::Ground::fetch).
    pub fn table(&self) -> &[u32] {
        &self.holders
    }
}
