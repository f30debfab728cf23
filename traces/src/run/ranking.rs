//! Nodes in the queue's order, with an index that passes over those not waiting at a given step.

use std::ops::Range;

use super::{NONE, Node, Run, Step};
use crate::event::NodeId;

/// A block of the index sums up 2 to this power of the blocks or nodes below it.
const FAN_BITS: usize = 4;

/// When a node waits: from when its number is reached, until the step in which it leaves.
#[derive(Debug, Clone, Copy)]
struct Stay {
    node: u32,
    left: u32,
}

impl Stay {
    #[inline]
    fn covers(self, now: Self) -> bool {
        self.node < now.node && self.left > now.left
    }
}

/// The stays of some nodes that are next to each other in order.
#[derive(Debug, Clone, Copy)]
struct Block {
    /// None of them waits outside this.
    any: Stay,
    /// All of them wait throughout this.
    all: Stay,
}

impl Block {
    fn join(self, other: Self) -> Self {
        let ([a, b], [c, d]) = ([self.any, other.any], [self.all, other.all]);
        Self {
            any: Stay { node: a.node.min(b.node), left: a.left.max(b.left) },
            all: Stay { node: c.node.max(d.node), left: c.left.min(d.left) },
        }
    }
}

/// Waiting nodes that need not be told apart.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Crowd {
    /// The one that was queued first.
    pub oldest: NodeId,
    pub count: u32,
}

/// Some nodes in the queue's order, and above them ever coarser blocks.
#[derive(Debug)]
pub(super) struct Ranking {
    stays: Vec<Stay>,
    levels: Vec<Vec<Block>>,
}

impl Ranking {
    pub fn of<'a>(run: &Run, nodes: impl Iterator<Item = Node<'a>>) -> Self {
        let mut ranked: Vec<_> = nodes.map(|node| (run.rank(node), node.id())).collect();
        ranked.sort_by(|a, b| run.order(a, b));
        let stay =
            |&(_, id): &(_, NodeId)| Stay { node: id.0, left: run.node(id).left().unwrap_or(NONE) };
        let stays: Vec<_> = ranked.iter().map(stay).collect();
        let lowest = stays.chunks(1 << FAN_BITS).filter_map(|stays| {
            stays.iter().map(|&it| Block { any: it, all: it }).reduce(Block::join)
        });
        let coarser = |level: &Vec<Block>| {
            let chunks = level.chunks(1 << FAN_BITS);
            let blocks = chunks.filter_map(|it| it.iter().copied().reduce(Block::join));
            (level.len() > 1).then(|| blocks.collect())
        };
        Self { levels: std::iter::successors(Some(lowest.collect()), coarser).collect(), stays }
    }

    /// The nodes that wait after a step, next out first.
    pub fn queue(&self, step: Step<'_>) -> impl Iterator<Item = NodeId> {
        let (now, mut places) = (moment(step), 0..self.stays.len());
        std::iter::from_fn(move || Some(self.next(&mut places, now, false)?.oldest))
    }

    /// See [`Run::crowds`].
    pub fn crowds(&self, run: &Run, step: Step<'_>, ranks: [[f64; 2]; 2], all: &mut Vec<Crowd>) {
        let (now, rank) = (moment(step), |stay: &Stay| run.rank(run.node(NodeId(stay.node))));
        let end = self.stays.partition_point(|it| rank(it) <= ranks[1]);
        let mut rest = self.stays[..end].partition_point(|it| rank(it) < ranks[0])..end;
        self.gather(0..rest.start, now, all);
        while self.next(&mut rest, now, false).is_some() {
            let first = rest.start - 1;
            let level = rank(&self.stays[first]);
            rest.start += self.stays[rest.clone()].partition_point(|it| rank(it) == level);
            self.gather(first..rest.start, now, all);
        }
    }

    /// Adds the waiting nodes in these places: the first three alone, and the rest together.
    fn gather(&self, mut places: Range<usize>, now: Stay, all: &mut Vec<Crowd>) {
        all.extend((0..3).map_while(|_| self.next(&mut places, now, false)));
        let rest = std::iter::from_fn(|| self.next(&mut places, now, true));
        all.extend(
            rest.reduce(|a, b| Crowd { oldest: a.oldest.min(b.oldest), count: a.count + b.count }),
        );
    }

    /// Moves past the next waiting node, or if `by_blocks` past a whole block of them.
    #[inline]
    fn next(&self, places: &mut Range<usize>, now: Stay, by_blocks: bool) -> Option<Crowd> {
        'places: while places.start < places.end {
            let place = places.start;
            let begun_here = (place.trailing_zeros() as usize / FAN_BITS).min(self.levels.len());
            for level in (0..begun_here).rev() {
                let bits = FAN_BITS * (level + 1);
                let (block, end) = (self.levels[level][place >> bits], place + (1 << bits));
                if !block.any.covers(now) {
                    places.start = end;
                    continue 'places;
                }
                if by_blocks && end <= places.end && block.all.covers(now) {
                    places.start = end;
                    return Some(Crowd { oldest: NodeId(block.any.node), count: 1 << bits });
                }
            }
            places.start += 1;
            if self.stays[place].covers(now) {
                return Some(Crowd { oldest: NodeId(self.stays[place].node), count: 1 });
            }
        }
        None
    }
}

/// The end of a step, in the terms of a stay.
fn moment(step: Step<'_>) -> Stay {
    Stay { node: step.node_count(), left: step.number() }
}
