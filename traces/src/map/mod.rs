//! What is searched: landmarks and the connections between them.

#[doc(hidden)]
pub mod cells;
#[doc(hidden)]
pub mod draft;
mod graph;
mod grid;
pub mod json;
mod names;
mod text;

use std::borrow::Cow;
use std::cmp::Ordering;

pub use graph::{Connection, Coordinates, Costs, Graph, GraphParts};
pub use grid::{Cell, Corners, DIRECTIONS, Grid, Moves};
pub use names::list_names;
pub(crate) use text::shortened;
pub use text::{decode_text, excerpt, line_at};

use crate::Side;
use crate::cost::{Ticks, Unit};

/// A landmark of a map: its place in the file's order, or `y × width + x` on a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LandmarkId(pub u32);

impl LandmarkId {
    /// Its place in a table of landmarks.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A place on a map. Off grids, y grows upward; in degrees, x is the longitude.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Position {
    /// Rightward.
    pub x: f64,
    /// Upward.
    pub y: f64,
}

/// A named place.
#[derive(Debug, Clone, PartialEq)]
pub struct Landmark {
    /// The name that is shown. No two landmarks of a map share one.
    pub name: String,
    /// A second name that it answers to, where its file has both an id and a label.
    pub alias: Option<String>,
    /// Where it is.
    pub position: Option<Position>,
}

impl Landmark {
    /// A landmark with nothing but a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), alias: None, position: None }
    }
}

/// The far end of a connection, and what it costs to get there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Neighbour {
    /// The landmark.
    pub at: LandmarkId,
    /// The cost, in the map's [unit](Map::unit).
    pub ticks: Ticks,
}

/// The two kinds of map.
#[derive(Debug, Clone, PartialEq)]
pub enum Terrain {
    /// Named landmarks and a list of connections.
    Graph(Graph),
    /// Cells.
    Grid(Grid),
}

/// A map, with the problem that its file suggests.
#[derive(Debug, Clone, PartialEq)]
pub struct Map {
    /// The landmarks and connections.
    pub terrain: Terrain,
    /// The default start.
    pub start: Option<LandmarkId>,
    /// The default goals.
    pub goals: Vec<LandmarkId>,
    /// The map's own h for every landmark.
    pub table: Option<Vec<f64>>,
}

impl Map {
    /// A map that suggests no problem.
    pub fn new(terrain: Terrain) -> Self {
        Self { terrain, start: None, goals: Vec::new(), table: None }
    }

    /// The graph, unless this is a grid.
    #[inline]
    pub fn graph(&self) -> Option<&Graph> {
        match &self.terrain {
            Terrain::Graph(graph) => Some(graph),
            Terrain::Grid(_) => None,
        }
    }

    /// The grid, if this is one.
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        match &self.terrain {
            Terrain::Graph(_) => None,
            Terrain::Grid(grid) => Some(grid),
        }
    }

    /// The number of landmarks, walls included.
    #[inline]
    pub fn landmark_count(&self) -> usize {
        match &self.terrain {
            Terrain::Graph(graph) => graph.landmarks().len(),
            Terrain::Grid(grid) => grid.cells().len(),
        }
    }

    /// Whether a landmark is one of this map's own.
    #[inline]
    pub fn contains(&self, at: LandmarkId) -> bool {
        at.index() < self.landmark_count()
    }

    /// The unit in which its costs are exact.
    #[inline]
    pub fn unit(&self) -> Unit {
        match &self.terrain {
            Terrain::Graph(graph) => graph.unit(),
            Terrain::Grid(grid) => grid.unit(),
        }
    }

    /// A landmark's name: `x,y` for a cell.
    pub fn name(&self, at: LandmarkId) -> Cow<'_, str> {
        match &self.terrain {
            Terrain::Graph(graph) => Cow::Borrowed(&graph.landmarks()[at.index()].name),
            Terrain::Grid(grid) => {
                let (x, y) = grid.xy(at);
                Cow::Owned(
                    [itoa::Buffer::new().format(x), ",", itoa::Buffer::new().format(y)].concat(),
                )
            }
        }
    }

    /// Alphabetical order, by code point; cells go by x, then y.
    pub fn compare_names(&self, a: LandmarkId, b: LandmarkId) -> Ordering {
        match &self.terrain {
            Terrain::Graph(_) => self.name(a).cmp(&self.name(b)),
            Terrain::Grid(grid) => grid.xy(a).cmp(&grid.xy(b)),
        }
    }

    /// One of the [`ways`](Self::ways), by its place among them; none past the last, or off the map.
    #[inline(always)]
    pub fn way(&self, at: LandmarkId, side: Side, place: usize) -> Option<Neighbour> {
        match (&self.terrain, side) {
            _ if !self.contains(at) => None,
            (Terrain::Graph(graph), Side::Forward) => graph.neighbours(at).get(place).copied(),
            (Terrain::Graph(graph), Side::Backward) => graph.predecessors(at).get(place).copied(),
            (Terrain::Grid(grid), Side::Forward) => grid.neighbour(at, place),
            (Terrain::Grid(grid), Side::Backward) => grid.predecessors(at).nth(place),
        }
    }

    /// Replaces the contents of `out` with the ways out of a landmark, in the map's order.
    #[inline]
    pub fn neighbours(&self, at: LandmarkId, out: &mut Vec<Neighbour>) {
        out.clear();
        match &self.terrain {
            Terrain::Graph(graph) => out.extend_from_slice(graph.neighbours(at)),
            Terrain::Grid(grid) => grid.neighbours(at).for_each(|next| out.push(next)),
        }
    }

    /// Replaces the contents of `out` with the ways that one side of a search can go on from a
    /// landmark: those out of it, or for the backward side those into it.
    pub fn ways(&self, at: LandmarkId, side: Side, out: &mut Vec<Neighbour>) {
        out.clear();
        out.extend((0..).map_while(|place| self.way(at, side, place)));
    }
}
