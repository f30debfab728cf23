//! A graph's connections as they are drawn.

use rustc_hash::FxHashMap;
use searchreel_traces::LandmarkId;
use searchreel_traces::map::Graph;

use super::Stop;
use crate::geometry::{Point, Rect};

/// A connection, or two opposite ones of the same cost.
#[derive(Debug, Clone)]
pub(super) struct Road {
    pub ends: [LandmarkId; 2],
    pub one_way: bool,
    /// Whether it stands for two opposite connections.
    pub paired: bool,
    pub cost: f64,
    /// Its place among the graph's connections.
    pub connection: usize,
    /// From its first end to its second.
    pub line: Vec<Point>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Roads {
    pub all: Vec<Road>,
    /// The roads between each pair of landmarks, the lesser one first.
    pub between: FxHashMap<[LandmarkId; 2], Vec<usize>>,
}

fn pair([a, b]: [LandmarkId; 2]) -> [LandmarkId; 2] {
    [a.min(b), a.max(b)]
}

impl Roads {
    /// The roads whose ends are both shown, with no lines yet.
    pub fn new(graph: &Graph, shown: impl Fn(LandmarkId) -> bool) -> Self {
        let mut roads = Self::default();
        for (connection, it) in graph.connections().iter().enumerate() {
            if !(shown(it.from) && shown(it.to)) {
                continue;
            }
            let (ends, cost) = ([it.from, it.to], graph.unit().value(graph.ticks(it)));
            let parallel = roads.between.entry(pair(ends)).or_default();
            let opposes =
                |road: &Road| road.one_way && road.ends == [it.to, it.from] && road.cost == cost;
            match parallel.iter().take(16).find(|&&road| it.one_way && opposes(&roads.all[road])) {
                Some(&road) if it.from != it.to => {
                    (roads.all[road].one_way, roads.all[road].paired) = (false, true)
                }
                _ => {
                    parallel.push(roads.all.len());
                    roads.all.push(Road {
                        ends,
                        one_way: it.one_way,
                        paired: false,
                        cost,
                        connection,
                        line: Vec::new(),
                    });
                }
            }
        }
        roads
    }

    /// The line of the road that a path takes between two stops, in the path's direction.
    pub fn line(&self, from: Stop, to: Stop) -> Option<Vec<Point>> {
        let cost = to.z.zip(from.z).map_or(0.0, |(to, from)| to - from);
        let misfit =
            |road: &&Road| ((road.cost - cost).abs(), road.one_way && road.ends[0] != from.at);
        let candidates =
            self.between.get(&pair([from.at, to.at]))?.iter().map(|&road| &self.all[road]);
        let road = candidates.min_by(|a, b| {
            misfit(a).partial_cmp(&misfit(b)).unwrap_or(std::cmp::Ordering::Equal)
        })?;
        let mut line = road.line.clone();
        if road.ends[0] != from.at {
            line.reverse();
        }
        Some(line)
    }
}

/// Maps `bounds` onto the middle of `area`, stretching one axis by at most `stretch` to fill it.
pub(super) fn fitted(bounds: Rect, area: Rect, stretch: f32) -> impl Fn(Point) -> Point {
    let (x, y) = (area.w / bounds.w.max(1e-20), area.h / bounds.h.max(1e-20));
    let (x, y) = (x.min(y * stretch), y.min(x * stretch));
    move |point| {
        let offset = point - bounds.centre();
        area.centre() + Point::new(offset.x * x, offset.y * y)
    }
}
