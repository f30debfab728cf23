//! What a trace says before its first event: the map, the problem and the rules.

use std::sync::Arc;

use crate::cost::{Ticks, Unit};
use crate::event::{Details, Side};
use crate::map::{Grid, Landmark, LandmarkId, Map};
use crate::rules::Rules;

/// The map, the problem and the rules of a run.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Header {
    /// What was searched. Without a map a run has only its tree and queue.
    pub map: Option<Arc<Map>>,
    /// Landmarks that the map lacks, numbered on from the map's own.
    pub landmarks: Vec<Landmark>,
    /// Where the search starts.
    pub start: Option<LandmarkId>,
    /// The landmarks that count as goals.
    pub goals: Vec<LandmarkId>,
    /// The declared rules.
    pub rules: Rules,
    /// The h of every landmark of the map, where the run uses one and it is known in advance.
    pub heuristic: Option<Heuristic>,
    /// The unit in which the values are exact; none for values from other programs.
    pub unit: Option<Unit>,
    /// Whether some z were not logged, but worked out when the trace was first read.
    pub z_inferred: bool,
    /// The remaining keys.
    pub details: Details,
}

/// The estimates of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Heuristic {
    /// What to call it: `table`, `euclidean`, `octile`, `zero` and so on.
    pub name: String,
    /// To the nearest goal.
    pub forward: Estimate,
    /// To the start, for the backward side of a two-sided search.
    pub backward: Option<Estimate>,
}

/// An h for each landmark, in ticks of the map's unit.
#[derive(Debug, Clone, PartialEq)]
pub enum Estimate {
    /// One value for each landmark of the map.
    Table(Vec<Ticks>),
    /// A distance between cells, to the nearest target.
    Cells(Metric),
}

/// A distance between two cells that lie `dx` and `dy` apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    /// `major × max(dx, dy) + minor × min(dx, dy)`: Manhattan, octile, Chebyshev or zero.
    Moves {
        /// Ticks for each cell along the longer axis.
        major: Ticks,
        /// Ticks for each cell along the shorter axis.
        minor: Ticks,
    },
    /// The straight line times this many ticks, rounded down.
    Straight(Ticks),
}

impl Metric {
    /// The distance from a cell to the nearest of `targets`, or 0 if there is none.
    #[inline]
    pub fn to_nearest(self, grid: &Grid, at: LandmarkId, targets: &[LandmarkId]) -> Ticks {
        let (x, y) = grid.xy(at);
        let distances = targets.iter().map(|&target| {
            let (tx, ty) = grid.xy(target);
            self.across(x.abs_diff(tx), y.abs_diff(ty))
        });
        distances.min().unwrap_or(0)
    }

    /// The distance between cells that lie `dx` and `dy` apart.
    #[inline]
    pub fn across(self, dx: u32, dy: u32) -> Ticks {
        let (long, short) = (Ticks::from(dx.max(dy)), Ticks::from(dx.min(dy)));
        match self {
            Self::Moves { major, minor } => {
                major.saturating_mul(long).saturating_add(minor.saturating_mul(short))
            }
            Self::Straight(ticks) => {
                let (dx, dy) = (f64::from(dx), f64::from(dy));
                ((dx * dx + dy * dy).sqrt() * ticks as f64) as Ticks
            }
        }
    }
}

impl Header {
    /// The estimate at a landmark of the map.
    #[inline]
    pub fn h(&self, at: LandmarkId, side: Side) -> Option<f64> {
        let (heuristic, map) = (self.heuristic.as_ref()?, self.map.as_ref()?);
        let (estimate, targets) = match side {
            Side::Forward => (&heuristic.forward, self.goals.as_slice()),
            Side::Backward => (heuristic.backward.as_ref()?, self.start.as_slice()),
        };
        let ticks = match estimate {
            Estimate::Table(table) => *table.get(at.index())?,
            Estimate::Cells(_) if !map.contains(at) => return None,
            Estimate::Cells(metric) => metric.to_nearest(map.grid()?, at, targets),
        };
        Some(map.unit().value(ticks))
    }
}
