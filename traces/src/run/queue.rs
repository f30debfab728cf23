//! The queue at any step, rebuilt from when each node joined and left it.

mod index;

use std::cmp::Ordering;

pub(super) use index::QueueIndex;

use super::ranking::{Crowd, Ranking};
use super::{BLOCK, NONE, Node, Run};
use crate::event::{NodeId, Side};
use crate::rules::{Algorithm, Order, TieBreak};

/// A node with its [`rank`](Run::rank).
type Ranked = ([f64; 2], NodeId);

impl Run {
    /// The length of the queue after a step.
    pub fn queue_len(&self, step: u32) -> u32 {
        let dropped = self.drops.partition_point(|&at| at <= step) as u32;
        self.step(step).node_count() - step - dropped
    }

    /// The length of one side's queue after a step.
    pub fn side_len(&self, step: u32, side: Side) -> u32 {
        let backward = match self.index() {
            Some(index) => index.backward_len(self, step),
            None => self.queued(step).filter(|it| it.side() == Side::Backward).count() as u32,
        };
        if side == Side::Backward { backward } else { self.queue_len(step) - backward }
    }

    /// The greatest length of the queue after any step.
    pub fn longest_queue(&self) -> u32 {
        (0..=self.step_count()).map(|step| self.queue_len(step)).max().unwrap_or(0)
    }

    /// The nodes in the queue after a step, in order of arrival.
    pub fn queued(&self, step: u32) -> impl Iterator<Item = Node<'_>> {
        let left = &self.nodes.left[..self.step(step).node_count() as usize];
        left.chunks(BLOCK)
            .enumerate()
            .filter(move |(block, _)| {
                self.last_to_leave.get(*block).is_none_or(|&last| last > step)
            })
            .flat_map(|(block, left)| ((block * BLOCK) as u32..).zip(left))
            .filter(move |(_, left)| **left > step)
            .map(|(id, _)| self.node(NodeId(id)))
    }

    /// The whole queue after a step, next out first. A two-sided search's queues come mixed:
    /// each side's nodes are in order among themselves.
    pub fn queue(&self, step: u32) -> Vec<Node<'_>> {
        self.queue_head(step, usize::MAX, |_| true)
    }

    /// The first `count` nodes of the queue after a step, of those that `keep` accepts.
    pub fn queue_head(
        &self,
        step: u32,
        count: usize,
        keep: impl Fn(Node<'_>) -> bool,
    ) -> Vec<Node<'_>> {
        let Some(rankings) = self.rankings(step) else { return self.select(step, count, keep) };
        let [mut forward, mut backward] =
            rankings.each_ref().map(|it| it.queue(self.step(step)).peekable());
        let ranked = |&id: &NodeId| (self.rank(self.node(id)), id);
        let mixed = std::iter::from_fn(|| match (forward.peek(), backward.peek()) {
            (Some(a), Some(b)) if self.order(&ranked(b), &ranked(a)).is_lt() => backward.next(),
            _ => forward.next().or_else(|| backward.next()),
        });
        mixed.map(|id| self.node(id)).filter(|&node| keep(node)).take(count).collect()
    }

    /// The first `count` nodes of one side's queue after a step.
    pub fn side_head(&self, step: u32, side: Side, count: usize) -> Vec<Node<'_>> {
        let Some(rankings) = self.rankings(step) else {
            return self.select(step, count, |node| node.side() == side);
        };
        rankings[side as usize].queue(self.step(step)).take(count).map(|id| self.node(id)).collect()
    }

    /// The nodes of these sides that wait after a step with a rank of at most `ranks[1]`. Those
    /// below `ranks[0]` may be counted together, and so may those of one rank, but for three.
    pub(crate) fn crowds(&self, step: u32, sides: &[Side], ranks: [[f64; 2]; 2]) -> Vec<Crowd> {
        let Some(rankings) = self.rankings(step) else {
            let nodes = self.queued(step).filter(|it| sides.contains(&it.side()));
            let nodes = nodes.filter(|&it| self.rank(it) <= ranks[1]);
            return nodes.map(|it| Crowd { oldest: it.id(), count: 1 }).collect();
        };
        let mut crowds = Vec::new();
        for &side in sides {
            rankings[side as usize].crowds(self, self.step(step), ranks, &mut crowds);
        }
        crowds
    }

    /// None while the run is being built, which would leave an index behind.
    fn index(&self) -> Option<&QueueIndex> {
        (!self.last_to_leave.is_empty()).then_some(&self.queue_index)
    }

    fn rankings(&self, step: u32) -> Option<&[Ranking; 2]> {
        self.index()?.rankings(self, step)
    }

    /// The head of the queue, found by going through all of it.
    fn select(&self, step: u32, count: usize, keep: impl Fn(Node<'_>) -> bool) -> Vec<Node<'_>> {
        let kept = self.queued(step).filter(|&node| keep(node));
        let mut ranked: Vec<_> = kept.map(|node| (self.rank(node), node.id())).collect();
        let order = |a: &Ranked, b: &Ranked| self.order(a, b);
        if count < ranked.len() {
            ranked.select_nth_unstable_by(count, order);
            ranked.truncate(count);
        }
        ranked.sort_unstable_by(order);
        ranked.into_iter().map(|(_, id)| self.node(id)).collect()
    }

    /// The order of the queue.
    #[inline]
    pub(super) fn order(&self, (a_rank, a): &Ranked, (b_rank, b): &Ranked) -> Ordering {
        let ranks = a_rank.partial_cmp(b_rank).unwrap_or(Ordering::Equal);
        ranks.then_with(|| self.break_tie(self.node(*a), self.node(*b)))
    }

    /// What the declared algorithm sorts the queue by, least first. All nodes tie if none is declared.
    pub fn rank(&self, node: Node<'_>) -> [f64; 2] {
        let depth = f64::from(node.depth());
        let h = || node.h().or(node.f()).unwrap_or(0.0);
        match self.header.rules.algorithm.map(Algorithm::order) {
            None => [0.0, 0.0],
            Some(Order::Deepest) => [-depth, 0.0],
            Some(Order::Shallowest) => [depth, 0.0],
            Some(Order::LeastZ) => [node.z(), 0.0],
            Some(Order::LeastH) => [h(), 0.0],
            Some(Order::LeastSum) => [node.weighted_sum().or(node.f()).unwrap_or(node.z()), 0.0],
            Some(Order::DeepestThenH) => [-depth, h()],
            Some(Order::ShallowestThenH) => [depth, h()],
        }
    }

    /// Orders nodes of equal rank by the declared tie-break, else by order of leaving.
    fn break_tie(&self, a: Node<'_>, b: Node<'_>) -> Ordering {
        let order = match self.header.rules.tie_break {
            None => a.taken().unwrap_or(NONE).cmp(&b.taken().unwrap_or(NONE)),
            Some(TieBreak::Oldest) => Ordering::Equal,
            Some(TieBreak::Newest) => b.id().cmp(&a.id()),
            Some(TieBreak::Farthest) => b.z().total_cmp(&a.z()),
            Some(TieBreak::Landmark) => self.compare_names(a.at(), b.at()),
            Some(TieBreak::Name) => self.compare_paths(a, b),
        };
        order.then(a.id().cmp(&b.id()))
    }

    /// Compares two paths name by name. Walking up to their fork, the last difference seen decides.
    fn compare_paths(&self, a: Node<'_>, b: Node<'_>) -> Ordering {
        let shared = a.depth().min(b.depth());
        let level = |node: Node<'_>| (node.depth() - shared) as usize;
        let pairs = a.lineage().skip(level(a)).zip(b.lineage().skip(level(b)));
        let apart = pairs.take_while(|(a, b)| a.id() != b.id());
        let first = apart.map(|(a, b)| (a.at(), b.at())).filter(|(a, b)| a != b).last();
        first.map_or(a.depth().cmp(&b.depth()), |(a, b)| self.compare_names(a, b))
    }
}
