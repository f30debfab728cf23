//! True distances, by a shortest-path search that owes nothing to the recorder's.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::case::Case;
use super::ground::{AHEAD, Ground};
use crate::map::{Neighbour, Terrain};
use crate::{LandmarkId, Side, Ticks};

/// The distance from each landmark to the nearest target of one side's search.
pub struct Distances<'a> {
    ground: &'a Ground<'a>,
    side: Side,
    by_depth: bool,
    targets: FxHashSet<LandmarkId>,
    /// One more than each distance, so that pages never reached stay zero.
    ticks: Vec<Ticks>,
}

impl<'a> Distances<'a> {
    /// Spreads out from the targets until `enough` accepts the radius within which all is settled.
    /// Beyond it, a distance is missing or too great.
    pub fn new(
        ground: &'a Ground<'a>,
        side: Side,
        targets: &[LandmarkId],
        by_depth: bool,
        enough: impl Fn(&Self, Ticks) -> bool,
    ) -> Self {
        let ticks = vec![0; ground.map.landmark_count()];
        let mut this =
            Self { ground, side, by_depth, targets: targets.iter().copied().collect(), ticks };
        let against = side.opposite();
        // Landmarks less than the cheapest move apart cannot improve each other, so a bucket that
        // narrow needs no order.
        let shift = if by_depth { 0 } else { cheapest_move(ground).max(1).ilog2() };
        let targets: Vec<_> =
            targets.iter().copied().filter(|&at| ground.map.contains(at)).collect();
        targets.iter().for_each(|at| this.ticks[at.index()] = 1);
        let mut buckets = BTreeMap::from([(0, targets)]);
        // Most moves lead into one of the next few buckets, which are filled with no look-up.
        let mut near: [Vec<LandmarkId>; 4] = Default::default();
        while let Some((key, bucket)) = buckets.pop_first() {
            if enough(&this, key << shift) {
                break;
            }
            for some in bucket.chunks(AHEAD) {
                ground.fetch(&this.ticks, some.iter().copied());
                for &at in some {
                    let here = this.ticks[at.index()] - 1;
                    if here >> shift != key {
                        continue;
                    }
                    ground.each_way(at, against, |way| {
                        let there = here + if by_depth { 1 } else { way.ticks };
                        let known = &mut this.ticks[way.at.index()];
                        if there < known.wrapping_sub(1) {
                            *known = there + 1;
                            match (there >> shift) - key {
                                ahead if ahead < near.len() as u64 => {
                                    near[ahead as usize].push(way.at)
                                }
                                ahead => buckets.entry(key + ahead).or_default().push(way.at),
                            }
                        }
                    });
                }
            }
            for (key, bucket) in (key..).zip(&mut near).filter(|(_, it)| !it.is_empty()) {
                buckets.entry(key).or_default().append(bucket);
            }
        }
        this
    }

    #[inline]
    fn ticks(&self, at: LandmarkId) -> Option<Ticks> {
        self.ticks.get(at.index())?.checked_sub(1)
    }

    #[inline]
    fn value(&self, ticks: Ticks) -> f64 {
        if self.by_depth { ticks as f64 } else { self.ground.value(ticks) }
    }

    /// The cost, or the number of connections, from a landmark to the nearest target.
    #[inline]
    pub fn from(&self, at: LandmarkId) -> Option<f64> {
        self.ticks(at).map(|ticks| self.value(ticks))
    }

    /// A best path from a landmark to a target; empty if there is none.
    pub fn path(&self, from: LandmarkId) -> Vec<LandmarkId> {
        // Connections that cost nothing can lead in circles, so this is a search and not a descent.
        let mut parents = FxHashMap::from_iter([(from, None)]);
        let mut stack = vec![from];
        while let Some((at, here)) = stack.pop().and_then(|at| Some((at, self.ticks(at)?))) {
            if self.targets.contains(&at) {
                let mut path: Vec<_> = std::iter::successors(Some(at), |at| parents[at]).collect();
                path.reverse();
                return path;
            }
            self.ground.each_way(at, self.side, |Neighbour { at: next, ticks }| {
                let rest = here.checked_sub(if self.by_depth { 1 } else { ticks });
                if rest.is_some() && rest == self.ticks(next) && !parents.contains_key(&next) {
                    parents.insert(next, Some(at));
                    stack.push(next);
                }
            });
        }
        Vec::new()
    }
}

fn cheapest_move(ground: &Ground<'_>) -> Ticks {
    match &ground.map.terrain {
        Terrain::Grid(grid) => grid.move_ticks().0.min(grid.move_ticks().1),
        Terrain::Graph(graph) => {
            graph.connections().iter().map(|it| graph.ticks(it)).min().unwrap_or(0)
        }
    }
}

/// The distances that a run is judged by.
pub struct Truth<'a> {
    pub forward: Distances<'a>,
    /// From the start, if a backward search uses h.
    pub backward: Option<Distances<'a>>,
}

impl<'a> Truth<'a> {
    /// Goes only as far as the start, and as the greatest h could overestimate.
    pub fn of(case: &'a Case<'a>) -> Option<Self> {
        let (ground, start) = (case.ground.as_ref()?, case.start?);
        case.goals.first()?;
        let most_h = match case.uses_h() {
            true => case.run.nodes().filter_map(|node| case.h(node)).fold(0.0, f64::max),
            false => 0.0,
        };
        let forward =
            Distances::new(ground, Side::Forward, &case.goals, case.by_depth(), |it, radius| {
                it.value(radius) > most_h && it.ticks(start).is_some_and(|ticks| ticks < radius)
            });
        let backward = (case.two_sided && case.uses_h()).then(|| {
            Distances::new(ground, Side::Backward, &[start], false, |it, radius| {
                it.value(radius) > most_h
            })
        });
        Some(Self { forward, backward })
    }
}
