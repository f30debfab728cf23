//! Holds an estimate against the connections of a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use searchreel_traces::map::Neighbour;
use searchreel_traces::{LandmarkId, Map, Side, Ticks};

/// Lowers as few `values` as it must, until none exceeds the cost of a connection plus the value at
/// its far end, going the way that `side` searches.
pub(super) fn make_consistent(map: &Map, side: Side, values: &mut [Ticks]) {
    // The usual case, which needs no index of the ways into each landmark.
    if is_consistent(map, side, values) {
        return;
    }
    let mut lowered = BinaryHeap::new();
    let mut ways: Vec<Neighbour> = Vec::new();
    let mut spread = |at: LandmarkId, values: &mut [Ticks], lowered: &mut BinaryHeap<_>| {
        map.ways(at, side.opposite(), &mut ways);
        for way in &ways {
            let through = values[at.index()].saturating_add(way.ticks);
            if through < values[way.at.index()] {
                values[way.at.index()] = through;
                lowered.push(Reverse((through, way.at)));
            }
        }
    };
    for at in (0..values.len() as u32).map(LandmarkId) {
        spread(at, values, &mut lowered);
    }
    while let Some(Reverse((value, at))) = lowered.pop() {
        if value == values[at.index()] {
            spread(at, values, &mut lowered);
        }
    }
}

/// Whether no value exceeds the cost of a connection plus the value at its far end.
pub(super) fn is_consistent(map: &Map, side: Side, values: &[Ticks]) -> bool {
    let mut ways = Vec::new();
    (0..).map(LandmarkId).zip(values).all(|(at, &here)| {
        map.neighbours(at, &mut ways);
        ways.iter().all(|way| {
            let there = values[way.at.index()];
            let (near, far) = if side == Side::Forward { (here, there) } else { (there, here) };
            near <= far.saturating_add(way.ticks)
        })
    })
}

/// The cost of the best path between each landmark and the nearest target; `Ticks::MAX` for none.
pub(super) fn to_nearest(map: &Map, side: Side, targets: &[LandmarkId]) -> Vec<Ticks> {
    let mut distances = vec![Ticks::MAX; map.landmark_count()];
    targets.iter().for_each(|at| distances[at.index()] = 0);
    make_consistent(map, side, &mut distances);
    distances
}
