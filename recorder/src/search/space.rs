//! What the loop searches, and the two kinds of map as such spaces.

use std::cmp::Ordering;

use searchreel_traces::map::{Graph, Grid, Landmark, Neighbour};
use searchreel_traces::{Estimate, Header, LandmarkId, Map, Metric, Result, Side, Ticks};

use super::tree::Entry;

/// Successors, estimates and a goal test.
pub(super) trait Space {
    /// Whether the header gives every h, so that pushes need not.
    const H_IN_HEADER: bool;

    /// The number of landmarks known before the search starts.
    fn landmark_count(&self) -> usize;

    /// The grid whose cells the landmarks are, if they are.
    #[inline]
    fn grid(&self) -> Option<&Grid> {
        None
    }

    /// The ways on from a node, whose parent is at `from`.
    fn neighbours(
        &mut self,
        node: &Entry,
        from: LandmarkId,
    ) -> Result<impl Iterator<Item = Neighbour> + use<Self>>;

    /// Describes a landmark that the trace does not know yet, once.
    #[inline]
    fn introduce(&mut self, _at: LandmarkId) -> Option<Landmark> {
        None
    }

    /// The estimate of what remains.
    fn h(&self, at: LandmarkId, side: Side) -> Ticks;

    /// Whether a side's search ends here.
    fn is_goal(&self, at: LandmarkId, side: Side) -> bool;

    fn name(&self, at: LandmarkId) -> String;

    fn compare_names(&self, a: LandmarkId, b: LandmarkId) -> Ordering;
}

/// A map's source of neighbours.
pub(super) trait Ways: Copy {
    fn neighbours(
        self,
        node: &Entry,
        from: LandmarkId,
        goals: &Targets,
    ) -> impl Iterator<Item = Neighbour> + use<Self>;
}

impl<'a> Ways for &'a Graph {
    #[inline(always)]
    fn neighbours(
        self,
        node: &Entry,
        _: LandmarkId,
        _: &Targets,
    ) -> impl Iterator<Item = Neighbour> + use<'a> {
        Graph::neighbours(self, node.at).iter().copied()
    }
}

impl<'a> Ways for &'a Grid {
    #[inline(always)]
    fn neighbours(
        self,
        node: &Entry,
        _: LandmarkId,
        _: &Targets,
    ) -> impl Iterator<Item = Neighbour> + use<'a> {
        Grid::neighbours(self, node.at)
    }
}

/// Either kind of map, in either direction.
impl<'a> Ways for &'a Map {
    fn neighbours(
        self,
        node: &Entry,
        _: LandmarkId,
        _: &Targets,
    ) -> impl Iterator<Item = Neighbour> + use<'a> {
        let (at, side) = (node.at, node.place.side());
        (0..).map_while(move |place| self.way(at, side, place))
    }
}

/// The landmarks that one side is heading for.
pub(super) struct Targets(Vec<LandmarkId>);

impl Targets {
    #[inline]
    pub fn contains(&self, at: LandmarkId) -> bool {
        match self.0.as_slice() {
            [only] => *only == at,
            sorted => sorted.binary_search(&at).is_ok(),
        }
    }
}

/// An [`Estimate`], ready for the loop.
#[repr(u8)]
enum Guide<'a> {
    Zero,
    Table(&'a [Ticks]),
    Cells(&'a Grid, Metric, Vec<(u32, u32)>),
}

/// A map with a problem on it.
pub(super) struct MapSpace<'a, W> {
    map: &'a Map,
    ways: W,
    /// Forward, then backward.
    targets: [Targets; 2],
    guides: [Guide<'a>; 2],
}

impl<'a, W> MapSpace<'a, W> {
    pub fn new(map: &'a Map, header: &'a Header, ways: W) -> Self {
        let ends = [header.goals.as_slice(), header.start.as_slice()];
        let guide =
            |estimate: Option<&'a Estimate>, ends: &[LandmarkId]| match (estimate, map.grid()) {
                (Some(Estimate::Table(table)), _) => Guide::Table(table),
                (Some(Estimate::Cells(metric)), Some(grid)) => {
                    Guide::Cells(grid, *metric, ends.iter().map(|&at| grid.xy(at)).collect())
                }
                _ => Guide::Zero,
            };
        let heuristic = header.heuristic.as_ref();
        let guides = [
            guide(heuristic.map(|it| &it.forward), ends[0]),
            guide(heuristic.and_then(|it| it.backward.as_ref()), ends[1]),
        ];
        let targets = ends.map(|ends| {
            let mut sorted = ends.to_vec();
            sorted.sort_unstable();
            Targets(sorted)
        });
        Self { map, ways, targets, guides }
    }
}

impl<'a, W: Ways> Space for MapSpace<'a, W> {
    const H_IN_HEADER: bool = true;

    fn landmark_count(&self) -> usize {
        self.map.landmark_count()
    }

    #[inline(always)]
    fn grid(&self) -> Option<&Grid> {
        self.map.grid()
    }

    #[inline(always)]
    fn neighbours(
        &mut self,
        node: &Entry,
        from: LandmarkId,
    ) -> Result<impl Iterator<Item = Neighbour> + use<'a, W>> {
        Ok(self.ways.neighbours(node, from, &self.targets[0]))
    }

    #[inline(always)]
    fn h(&self, at: LandmarkId, side: Side) -> Ticks {
        match &self.guides[side as usize] {
            Guide::Zero => 0,
            Guide::Table(table) => table[at.index()],
            Guide::Cells(grid, metric, targets) => {
                let (x, y) = grid.xy(at);
                let across = |to: &(u32, u32)| metric.across(x.abs_diff(to.0), y.abs_diff(to.1));
                match targets.as_slice() {
                    [only] => across(only),
                    all => all.iter().map(across).min().unwrap_or(0),
                }
            }
        }
    }

    #[inline(always)]
    fn is_goal(&self, at: LandmarkId, side: Side) -> bool {
        self.targets[side as usize].contains(at)
    }

    fn name(&self, at: LandmarkId) -> String {
        self.map.name(at).into_owned()
    }

    fn compare_names(&self, a: LandmarkId, b: LandmarkId) -> Ordering {
        self.map.compare_names(a, b)
    }
}
