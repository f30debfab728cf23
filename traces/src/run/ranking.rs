//! An index that gives the head of a long queue at any step without going through all of it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Node, Run};
use crate::event::NodeId;

/// The entries of one level that an entry of the next sums up.
const FAN: usize = 16;

/// A queue this short is quicker to go through.
const SHORT: u32 = 256;

/// Making the index costs about as much as going through every node this many times.
const PRICE: u64 = 16;

/// Makes the index once going without it has cost as much, so that a few frames never pay for it.
#[derive(Debug, Default)]
pub(super) struct LazyRanking {
    spent: AtomicU64,
    ranking: OnceLock<Ranking>,
}

impl Clone for LazyRanking {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LazyRanking {
    /// The index, if it is worth having for the queue after this step.
    pub fn get(&self, run: &Run, step: u32) -> Option<&Ranking> {
        let (length, is_finished) = (run.queue_len(step), !run.last_to_leave.is_empty());
        let is_due =
            || self.spent.fetch_add(length.into(), Relaxed) > PRICE * u64::from(run.node_count());
        (length > SHORT && is_finished && is_due())
            .then(|| self.ranking.get_or_init(|| Ranking::of(run)))
    }
}

/// Of some nodes, the one queued first, and the last step in which one left.
#[derive(Debug, Clone, Copy)]
struct Stay {
    first: u32,
    left: u32,
}

/// Every node of a run in the queue's order, and above them ever coarser summaries.
#[derive(Debug)]
pub(super) struct Ranking(Vec<Vec<Stay>>);

impl Ranking {
    fn of(run: &Run) -> Self {
        let mut ranked: Vec<_> = run.nodes().map(|node| (run.rank(node), node.id())).collect();
        ranked.sort_unstable_by(|a, b| run.order(a, b));
        let stay = |&(_, id): &(_, NodeId)| Stay { first: id.0, left: run.nodes.left[id.index()] };
        let both =
            |a: Stay, b: &Stay| Stay { first: a.first.min(b.first), left: a.left.max(b.left) };
        let coarser = |level: &Vec<Stay>| {
            let sums = level.chunks(FAN).map(|stays| stays.iter().fold(stays[0], both));
            (level.len() > 1).then(|| sums.collect())
        };
        Self(std::iter::successors(Some(ranked.iter().map(stay).collect()), coarser).collect())
    }

    /// The queue after a step, next out first.
    pub fn queue<'a>(&self, run: &'a Run, step: u32) -> impl Iterator<Item = Node<'a>> {
        let count = run.step(step).node_count();
        let mut pending = vec![(self.0.len() - 1, 0..1)];
        std::iter::from_fn(move || {
            loop {
                let (level, places) = pending.last_mut()?;
                let (level, stays) = (*level, &self.0[*level]);
                match places.find(|&it| stays[it].first < count && stays[it].left > step) {
                    None => drop(pending.pop()),
                    Some(place) if level == 0 => return Some(run.node(NodeId(stays[place].first))),
                    Some(place) => {
                        let end = self.0[level - 1].len().min((place + 1) * FAN);
                        pending.push((level - 1, place * FAN..end));
                    }
                }
            }
        })
    }
}
