//! A set of landmarks, a bit for each.

use crate::LandmarkId;

/// Some of a run's landmarks.
#[derive(Debug, Clone)]
pub struct LandmarkSet(Vec<u64>);

impl LandmarkSet {
    /// The set of `members`, whose numbers are all below `count`.
    pub(super) fn of(count: usize, members: impl Iterator<Item = LandmarkId>) -> Self {
        let mut set = Self(vec![0; count.div_ceil(64)]);
        members.for_each(|at| set.0[at.index() / 64] |= 1 << (at.0 % 64));
        set
    }

    /// Its members, in order of number.
    pub fn iter(&self) -> impl Iterator<Item = LandmarkId> {
        (0..self.0.len() as u32 * 64).map(LandmarkId).filter(|&at| self.contains(at))
    }

    /// The number of its members.
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn contains(&self, at: LandmarkId) -> bool {
        self.0[at.index() / 64] >> (at.0 % 64) & 1 == 1
    }

    /// The members that it shares with a set of the same landmarks.
    pub(super) fn intersection(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    /// Its members that are not in `subset`, in the order in which `all` first gives them.
    pub(super) fn beyond(
        mut self,
        subset: &Self,
        all: impl Iterator<Item = LandmarkId>,
    ) -> Vec<LandmarkId> {
        self.0.iter_mut().zip(&subset.0).for_each(|(own, other)| *own &= !other);
        let count = self.count();
        let is_new = |&at: &LandmarkId| {
            let is_member = self.contains(at);
            self.0[at.index() / 64] &= !(1 << (at.0 % 64));
            is_member
        };
        all.filter(is_new).take(count).collect()
    }
}
