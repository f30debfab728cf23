//! Which landmark of one run is which of the other.

use rustc_hash::FxHashMap;

use crate::map::{Grid, Terrain};
use crate::{LandmarkId, Map, Run};

/// The landmarks of two runs, matched by name.
#[derive(Debug, Clone)]
pub struct Landmarks<'a> {
    /// Landmarks below this number have it in both runs, as all do on one map.
    alike: u32,
    grids: Option<[&'a Grid; 2]>,
    /// From A to B and from B to A, for the rest, but for the cells of two grids.
    named: [FxHashMap<LandmarkId, LandmarkId>; 2],
    a_count: u32,
}

/// The landmarks that have a name of their own, as a cell has not.
pub(super) fn named(run: &Run) -> impl Iterator<Item = LandmarkId> {
    let cells = run.map().and_then(Map::grid).map_or(0, |grid| grid.cells().len());
    (cells as u32..run.landmark_count() as u32).map(LandmarkId)
}

/// How many landmarks, from the first on, have the same names in two maps.
fn numbered_alike(a: &Map, b: &Map) -> usize {
    match (&a.terrain, &b.terrain) {
        (Terrain::Grid(a), Terrain::Grid(b)) if a.width() == b.width() => {
            a.cells().len().min(b.cells().len())
        }
        (Terrain::Graph(a), Terrain::Graph(b)) => {
            a.landmarks().iter().zip(b.landmarks()).take_while(|(a, b)| a.name == b.name).count()
        }
        _ => 0,
    }
}

impl<'a> Landmarks<'a> {
    /// Matches the landmarks of A with those of B.
    pub fn new(a: &'a Run, b: &'a Run) -> Self {
        let grid = |run: &'a Run| run.map().and_then(Map::grid);
        let alike = a.map().zip(b.map()).map_or(0, |(a, b)| numbered_alike(a, b)) as u32;
        let mut found: [FxHashMap<_, _>; 2] = Default::default();
        for (side, from, to) in [(0, a, b), (1, b, a)] {
            let own = named(to).filter(|&at| to.own_landmark(at).is_some());
            let own: FxHashMap<_, _> = own.map(|at| (to.name(at), at)).collect();
            for at in named(from).filter(|at| at.0 >= alike) {
                if found[side].contains_key(&at) {
                    continue;
                }
                let name = from.name(at);
                let twin = own.get(&name).copied().or_else(|| to.map()?.lookup(&name));
                if let Some(twin) =
                    twin.filter(|twin| twin.0 >= alike && !found[1 - side].contains_key(twin))
                {
                    found[side].insert(at, twin);
                    found[1 - side].insert(twin, at);
                }
            }
        }
        let grids = grid(a).zip(grid(b)).map(Into::into);
        Self { alike, grids, named: found, a_count: a.landmark_count() as u32 }
    }

    /// B's number for a landmark of A.
    #[inline]
    pub(super) fn in_b(&self, at: LandmarkId) -> Option<LandmarkId> {
        self.across(0, at)
    }

    /// A's number for a landmark of B.
    #[inline]
    pub fn in_a(&self, at: LandmarkId) -> Option<LandmarkId> {
        self.across(1, at)
    }

    #[inline]
    fn across(&self, from: usize, at: LandmarkId) -> Option<LandmarkId> {
        if at.0 < self.alike { Some(at) } else { self.renumbered(from, at) }
    }

    fn renumbered(&self, from: usize, at: LandmarkId) -> Option<LandmarkId> {
        let cell = self.grids.filter(|grids| at.index() < grids[from].cells().len());
        let cell = cell.and_then(|grids| {
            let (x, y) = grids[from].xy(at);
            grids[1 - from].at(x.into(), y.into())
        });
        cell.or_else(|| self.named[from].get(&at).copied())
    }

    /// One numbering for both runs: A's, and after it the landmarks that only B has.
    #[inline]
    pub(super) fn joint(&self, run: usize, at: LandmarkId) -> LandmarkId {
        if run == 0 { at } else { self.in_a(at).unwrap_or(LandmarkId(self.a_count + at.0)) }
    }

    /// The way back from a joint number to one run's own.
    pub(super) fn own(&self, run: usize, joint: LandmarkId) -> Option<LandmarkId> {
        match (run, joint.0.checked_sub(self.a_count)) {
            (0, past) => past.is_none().then_some(joint),
            (_, past) => past.map(LandmarkId).or_else(|| self.in_b(joint)),
        }
    }
}
