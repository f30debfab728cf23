//! The z of a child whose program logged none.

use crate::event::Side;
use crate::map::{LandmarkId, Neighbour};
use crate::run::{Node, Run};

/// The connections of the latest parent, sorted, so that a hub's children are not quadratic.
#[derive(Default)]
pub struct Costs {
    of: Option<(LandmarkId, Side)>,
    neighbours: Vec<Neighbour>,
}

impl Costs {
    /// The parent's z plus the cheapest connection to `at`, if the map has one.
    pub fn by_map(&mut self, run: &Run, parent: Node<'_>, at: LandmarkId) -> Option<f64> {
        let map = run.map().filter(|map| map.contains(parent.at()))?;
        if self.of.replace((parent.at(), parent.side())) != self.of {
            map.ways(parent.at(), parent.side(), &mut self.neighbours);
            self.neighbours.sort_unstable_by_key(|it| (it.at, it.ticks));
        }
        let next = self.neighbours.get(self.neighbours.partition_point(|it| it.at < at))?;
        (next.at == at).then(|| map.unit().add(parent.z(), map.unit().value(next.ticks)))
    }

    /// Where the map is silent, a move costs 1.
    pub fn z_of_child(&mut self, run: &Run, parent: Node<'_>, at: LandmarkId) -> f64 {
        self.by_map(run, parent, at).unwrap_or(parent.z() + 1.0)
    }
}
