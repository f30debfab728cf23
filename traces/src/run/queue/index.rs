//! What is worked out about a run's queue once enough has been asked of it.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::event::{NodeId, Side};
use crate::run::ranking::Ranking;
use crate::run::{BLOCK, Run};

/// The fewest steps of a stretch.
const LEAST_STEPS: u32 = 1024;

/// Ranking some nodes costs about as much as going through them this many times.
const PRICE: u64 = 6;

/// The queue's indexes. A copy starts afresh.
#[derive(Debug, Default)]
pub(in crate::run) struct QueueIndex {
    stretches: OnceLock<Vec<Stretch>>,
    /// The backward nodes that wait after each step; empty if there never is one.
    backward: OnceLock<Vec<u32>>,
}

impl Clone for QueueIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// As many steps as the queue was long before them, so that few nodes are ranked more than twice
/// and a part of a huge run is shown without ranking the rest.
#[derive(Debug)]
struct Stretch {
    steps: RangeInclusive<u32>,
    /// The nodes gone through for lack of the rankings.
    spent: AtomicU64,
    /// For each side, the nodes that wait after any of the steps.
    rankings: OnceLock<[Ranking; 2]>,
}

impl QueueIndex {
    /// Each side's ranking for a step. They are made only once going without has cost as much, so
    /// that a few frames never pay for them.
    pub fn rankings(&self, run: &Run, step: u32) -> Option<&[Ranking; 2]> {
        let stretches = self.stretches.get_or_init(|| stretches(run));
        let stretch = &stretches[stretches.partition_point(|it| *it.steps.end() < step)];
        stretch.rankings.get().or_else(|| {
            let first = *stretch.steps.start();
            let later = run.step(first).node_count()..run.step(*stretch.steps.end()).node_count();
            let price = PRICE * (u64::from(run.queue_len(first)) + later.len() as u64);
            let scan = run.queue_len(step) + run.step(step).node_count() / BLOCK as u32 / 16;
            let rank = |side| {
                let nodes = run.queued(first).chain(later.clone().map(|id| run.node(NodeId(id))));
                Ranking::of(run, nodes.filter(|node| node.side() == side))
            };
            (stretch.spent.fetch_add(scan.into(), Relaxed) > price)
                .then(|| stretch.rankings.get_or_init(|| [Side::Forward, Side::Backward].map(rank)))
        })
    }

    /// The backward nodes that wait after a step.
    pub fn backward_len(&self, run: &Run, step: u32) -> u32 {
        let lengths = self.backward.get_or_init(|| backward_lengths(run));
        lengths.get(step as usize).copied().unwrap_or(0)
    }
}

fn stretches(run: &Run) -> Vec<Stretch> {
    let from = |first: u32| {
        let last = first.saturating_add(run.queue_len(first).max(LEAST_STEPS));
        let (spent, rankings) = Default::default();
        Stretch { steps: first..=last.min(run.step_count()), spent, rankings }
    };
    let next =
        |it: &Stretch| (*it.steps.end() < run.step_count()).then(|| from(it.steps.end() + 1));
    std::iter::successors(Some(from(0)), next).collect()
}

fn backward_lengths(run: &Run) -> Vec<u32> {
    if run.nodes().all(|node| node.side() == Side::Forward) {
        return Vec::new();
    }
    // Each entry counts the nodes that leave in its step, until that step is reached.
    let (mut lengths, mut length) = (vec![0; run.step_count() as usize + 1], 0);
    for step in 0..=run.step_count() {
        for node in run.step(step).pushed().filter(|node| node.side() == Side::Backward) {
            length += 1;
            node.left().into_iter().for_each(|left| lengths[left as usize] += 1);
        }
        length -= lengths[step as usize];
        lengths[step as usize] = length;
    }
    lengths
}
