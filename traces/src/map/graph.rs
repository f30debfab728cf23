//! Maps of named landmarks and listed connections.

use std::sync::OnceLock;

use super::names::NameIndex;
use super::{Landmark, LandmarkId, Neighbour, Position};
use crate::cost::{MAX_TICKS, Ticks, Unit};
use crate::words::words;
use crate::{Error, Result};

words! {
    /// What positions mean.
    #[derive(Default)]
    Coordinates {
        /// Points of a plane.
        #[default]
        Plane = "plane",
        /// Longitude and latitude.
        Degrees = "degrees",
    }
}

impl Coordinates {
    /// The straight line between two positions; in degrees, the great circle in metres.
    pub fn distance(self, a: Position, b: Position) -> f64 {
        const EARTH_RADIUS: f64 = 6_371_009.0;
        let (dx, dy) = (a.x - b.x, a.y - b.y);
        match self {
            Self::Plane => (dx * dx + dy * dy).sqrt(),
            Self::Degrees => {
                let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
                let squeeze = a.y.to_radians().cos() * b.y.to_radians().cos();
                let central = haversine(dy) + squeeze * haversine(dx);
                2.0 * EARTH_RADIUS * central.clamp(0.0, 1.0).sqrt().asin()
            }
        }
    }
}

words! {
    /// Where a graph's costs come from.
    #[derive(Default)]
    Costs {
        /// From its file.
        #[default]
        Given = "given",
        /// Each is the straight line between its ends.
        Length = "length",
        /// Each is 1.
        One = "one",
    }
}

/// A way between two landmarks.
#[derive(Debug, Clone, PartialEq)]
pub struct Connection {
    /// One end.
    pub from: LandmarkId,
    /// The other end.
    pub to: LandmarkId,
    /// The cost, before it is rounded to the map's unit.
    pub cost: f64,
    /// Whether it leads only from `from` to `to`.
    pub one_way: bool,
    /// The points that a street passes between its ends. They affect only the drawing.
    pub bends: Box<[Position]>,
}

impl Connection {
    /// A straight connection that leads both ways.
    pub fn new(from: LandmarkId, to: LandmarkId, cost: f64) -> Self {
        Self { from, to, cost, one_way: false, bends: Box::default() }
    }

    fn has_way_back(&self) -> bool {
        !self.one_way && self.from != self.to
    }
}

/// What a [`Graph`] is made from.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct GraphParts {
    /// The landmarks.
    pub landmarks: Vec<Landmark>,
    /// The connections, in the order that gives each landmark's neighbours theirs.
    pub connections: Vec<Connection>,
    /// What positions mean.
    pub coordinates: Coordinates,
    /// Where the connections' costs came from. Lengths are rounded up, others to the nearest tick.
    pub costs: Costs,
}

impl GraphParts {
    /// Checks the connections, and finds the unit in which their costs are exact.
    fn unit(&self) -> Result<Unit> {
        let (mut least, mut total) = (f64::INFINITY, 0.0);
        for it in &self.connections {
            if it.from.max(it.to).index() >= self.landmarks.len() {
                return Err(Error::new("a connection ends at a landmark that the map lacks"));
            }
            if !(it.cost >= 0.0 && it.cost.is_finite()) {
                let hint = "costs must be finite, and 0 or more";
                return Err(Error::new(self.describe(it)).with_hint(hint));
            }
            if it.cost > 0.0 && it.cost < least {
                least = it.cost;
            }
            total += it.cost;
        }
        let unit = Unit::fitting(if total > 0.0 { least } else { 1.0 }, total);
        let dearest = || {
            let dearest = self.connections.iter().max_by(|a, b| a.cost.total_cmp(&b.cost));
            dearest.map(|it| self.describe(it)).unwrap_or_default()
        };
        let hint = "remove connections that stand for \"no way through\", or rescale the costs";
        if total > MAX_TICKS as f64 {
            let message = format!("{}; all costs together may reach 1e15", dearest());
            return Err(Error::new(message).with_hint(hint));
        }
        // Rounding takes less than a hundredth from a cost of 100 ticks or more.
        let may_blur = self.costs == Costs::Given && least < unit.value(100);
        let is_blurred =
            |it: &&Connection| (unit.value(unit.ticks(it.cost)) - it.cost).abs() > it.cost * 1e-2;
        if may_blur && let Some(small) = self.connections.iter().find(is_blurred) {
            let (small, dearest) = (self.describe(small), dearest());
            let message = format!("{small}, too little to add up exactly when {dearest}");
            return Err(Error::new(message).with_hint(hint));
        }
        Ok(unit)
    }

    fn describe(&self, it: &Connection) -> String {
        let name = |at: LandmarkId| &self.landmarks[at.index()].name;
        format!("the connection from {} to {} costs {:?}", name(it.from), name(it.to), it.cost)
    }
}

/// Landmarks and connections, checked and indexed.
#[derive(Debug, Clone)]
pub struct Graph {
    parts: GraphParts,
    unit: Unit,
    outward: Adjacency,
    inward: OnceLock<Adjacency>,
    names: OnceLock<NameIndex>,
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

#[derive(Debug, Clone, Default)]
struct Adjacency {
    starts: Vec<u32>,
    neighbours: Vec<Neighbour>,
}

impl Adjacency {
    #[inline]
    fn of(&self, at: LandmarkId) -> &[Neighbour] {
        &self.neighbours[self.starts[at.index()] as usize..self.starts[at.index() + 1] as usize]
    }
}

impl Graph {
    /// Indexes the parts. Fails on a cost that is negative, not finite, or too small to count
    /// beside the others, naming its connection.
    pub fn new(parts: GraphParts) -> Result<Self> {
        let unit = parts.unit()?;
        let (inward, names) = (OnceLock::new(), OnceLock::new());
        let mut graph = Self { parts, unit, outward: Adjacency::default(), inward, names };
        graph.outward = graph.index(|it| (it.from, it.to));
        Ok(graph)
    }

    fn index(&self, ends: impl Fn(&Connection) -> (LandmarkId, LandmarkId)) -> Adjacency {
        let mut starts = vec![0u32; self.parts.landmarks.len() + 2];
        for connection in self.connections() {
            let (near, far) = ends(connection);
            starts[near.index() + 2] += 1;
            starts[far.index() + 2] += u32::from(connection.has_way_back());
        }
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let blank = Neighbour { at: LandmarkId(0), ticks: 0 };
        let mut neighbours = vec![blank; starts.pop().unwrap_or(0) as usize];
        for connection in self.connections() {
            let ((near, far), ticks) = (ends(connection), self.ticks(connection));
            let mut add = |from: LandmarkId, at| {
                let next = &mut starts[from.index() + 1];
                neighbours[*next as usize] = Neighbour { at, ticks };
                *next += 1;
            };
            add(near, far);
            if connection.has_way_back() {
                add(far, near);
            }
        }
        Adjacency { starts, neighbours }
    }

    /// What it was made from.
    pub fn parts(&self) -> &GraphParts {
        &self.parts
    }

    /// Takes it apart, for editing.
    pub fn into_parts(self) -> GraphParts {
        self.parts
    }

    /// The landmarks.
    #[inline]
    pub fn landmarks(&self) -> &[Landmark] {
        &self.parts.landmarks
    }

    /// The landmark with this name, or else with this alias.
    pub fn lookup(&self, name: &str) -> Option<LandmarkId> {
        self.names.get_or_init(|| NameIndex::of(self.landmarks())).get(name, self.landmarks())
    }

    /// The connections.
    pub fn connections(&self) -> &[Connection] {
        &self.parts.connections
    }

    /// Whether several connections lead from some landmark to the same neighbour.
    pub fn has_parallel_connections(&self) -> bool {
        let mut reached_from = vec![u32::MAX; self.landmarks().len()];
        (0..reached_from.len() as u32).any(|from| {
            let mut neighbours = self.neighbours(LandmarkId(from)).iter();
            neighbours.any(|it| std::mem::replace(&mut reached_from[it.at.index()], from) == from)
        })
    }

    /// The unit in which its costs are exact.
    #[inline]
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// A connection's cost as a search counts it.
    pub fn ticks(&self, connection: &Connection) -> Ticks {
        match self.parts.costs {
            Costs::Length => self.unit.ticks_up(connection.cost),
            Costs::Given | Costs::One => self.unit.ticks(connection.cost),
        }
    }

    /// The ways out of a landmark. A loop appears once.
    #[inline]
    pub fn neighbours(&self, at: LandmarkId) -> &[Neighbour] {
        self.outward.of(at)
    }

    /// The ways into a landmark.
    pub fn predecessors(&self, at: LandmarkId) -> &[Neighbour] {
        self.inward.get_or_init(|| self.index(|it| (it.to, it.from))).of(at)
    }
}
