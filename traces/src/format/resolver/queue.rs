//! The queued nodes, indexed so that a pop can name one by its landmark.

use std::collections::BTreeSet;

use crate::event::{NodeId, Side};
use crate::map::LandmarkId;
use crate::rules::Order;
use crate::run::Node;

/// A logged z this close to a queued one, as a share of it, is that z rounded.
const ROUNDING: f64 = 0.01;

/// A landmark, a side, a z and a turn among equals.
type Key = (LandmarkId, Side, i64, u32);

pub struct Queue {
    by_z: BTreeSet<Key>,
    /// The same with every z 0, for algorithms whose order owes nothing to z.
    by_turn: Option<BTreeSet<Key>>,
    /// Turns a node's number into its turn, and back.
    flip: u32,
}

/// Maps the bits of floats to integers in the same order, and back.
fn ordered(bits: i64) -> i64 {
    bits ^ (bits >> 63 & i64::MAX)
}

fn rank(z: f64) -> i64 {
    ordered(z.to_bits() as i64)
}

impl Queue {
    pub fn new(order: Option<Order>) -> Self {
        let is_stack = matches!(order, Some(Order::Deepest | Order::DeepestThenH));
        let by_turn = (is_stack || order == Some(Order::Shallowest)).then(BTreeSet::new);
        Self { by_z: BTreeSet::new(), by_turn, flip: if is_stack { u32::MAX } else { 0 } }
    }

    fn key(&self, node: Node<'_>) -> Key {
        (node.at(), node.side(), rank(node.z()), node.id().0 ^ self.flip)
    }

    pub fn insert(&mut self, node: Node<'_>) {
        let key @ (at, side, _, turn) = self.key(node);
        self.by_z.insert(key);
        self.by_turn.as_mut().map(|set| set.insert((at, side, 0, turn)));
    }

    pub fn remove(&mut self, node: Node<'_>) {
        let key @ (at, side, _, turn) = self.key(node);
        self.by_z.remove(&key);
        self.by_turn.as_mut().map(|set| set.remove(&(at, side, 0, turn)));
    }

    pub fn clear(&mut self) {
        self.by_z.clear();
        self.by_turn.iter_mut().for_each(BTreeSet::clear);
    }

    /// The node at a landmark with this z, or nearly; else the one that should leave first.
    pub fn find(&self, at: LandmarkId, side: Option<Side>, z: Option<f64>) -> Option<NodeId> {
        let sides = || side.as_ref().map_or(Side::ALL, std::slice::from_ref).iter().copied();
        let first = |set: &BTreeSet<Key>, side, from| {
            set.range((at, side, from, 0)..).next().copied().filter(|it| (it.0, it.1) == (at, side))
        };
        let nearest = |z: f64| {
            let gap = |key: &Key| (f64::from_bits(ordered(key.2) as u64) - z).abs();
            let above = || sides().filter_map(|side| first(&self.by_z, side, rank(z)));
            let below = sides().filter_map(|side| {
                let below = self.by_z.range((at, side, i64::MIN, 0)..(at, side, rank(z), 0));
                first(&self.by_z, side, below.last()?.2)
            });
            above().find(|key| gap(key) == 0.0).or_else(|| {
                let near = above().chain(below).filter(|key| gap(key) <= z.abs() * ROUNDING);
                near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
            })
        };
        let set = self.by_turn.as_ref().unwrap_or(&self.by_z);
        let key = z.and_then(nearest).or_else(|| sides().find_map(|it| first(set, it, i64::MIN)));
        key.map(|key| NodeId(key.3 ^ self.flip))
    }
}
