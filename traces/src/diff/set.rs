//! A set of landmarks, a bit for each.

use fixedbitset::FixedBitSet;

use crate::LandmarkId;

/// Some of a run's landmarks.
#[derive(Debug, Clone)]
pub struct LandmarkSet(FixedBitSet);

impl LandmarkSet {
    /// The set of `members`, whose numbers are all below `count`.
    pub(super) fn of(count: usize, members: impl Iterator<Item = LandmarkId>) -> Self {
        let mut set = FixedBitSet::with_capacity(count);
        members.for_each(|at| set.insert(at.index()));
        Self(set)
    }

    /// Its members, in order of number.
    pub fn iter(&self) -> impl Iterator<Item = LandmarkId> {
        self.0.ones().map(|at| LandmarkId(at as u32))
    }

    /// The number of its members.
    pub fn count(&self) -> usize {
        self.0.count_ones(..)
    }

    /// The members that it shares with a set of the same landmarks.
    pub(super) fn intersection(&self, other: &Self) -> Self {
        Self(&self.0 & &other.0)
    }

    /// Its members that are not in `subset`, in the order in which `all` first gives them.
    pub(super) fn beyond(
        mut self,
        subset: &Self,
        all: impl Iterator<Item = LandmarkId>,
    ) -> Vec<LandmarkId> {
        self.0.difference_with(&subset.0);
        let count = self.count();
        let is_new = |at: &LandmarkId| {
            let is_member = self.0.contains(at.index());
            self.0.remove(at.index());
            is_member
        };
        all.filter(is_new).take(count).collect()
    }
}
