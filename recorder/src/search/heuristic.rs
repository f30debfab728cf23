//! Chooses h for a search on a map, and finds out how far it can be trusted.

use searchreel_traces::cost::MAX_TICKS;
use searchreel_traces::explain::{count, number};
use searchreel_traces::map::{Coordinates, Graph, Grid, Position, Terrain};
use searchreel_traces::{Error, Estimate, Heuristic, LandmarkId, Map, Metric, Result, Side, Ticks};

use super::distances;
use super::plan::Trust;

/// The most overestimates that are named.
const EXAMPLES: usize = 3;

/// The h of a search, and what there is to say about it.
#[derive(Debug, Clone)]
pub(super) struct Choice {
    pub heuristic: Heuristic,
    pub trust: Trust,
    pub remark: String,
}

/// A way to compute h that the user can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Formula {
    Euclidean,
    Manhattan,
    Octile,
    Chebyshev,
    Zero,
}

impl Formula {
    const ALL: [Self; 5] =
        [Self::Euclidean, Self::Manhattan, Self::Octile, Self::Chebyshev, Self::Zero];

    fn word(self) -> &'static str {
        ["euclidean", "manhattan", "octile", "chebyshev", "zero"][self as usize]
    }

    fn between(self, coordinates: Coordinates, a: Position, b: Position) -> f64 {
        let (dx, dy) = ((a.x - b.x).abs(), (a.y - b.y).abs());
        match self {
            Self::Euclidean => coordinates.distance(a, b),
            Self::Manhattan => dx + dy,
            Self::Octile => dx.max(dy) + (std::f64::consts::SQRT_2 - 1.0) * dx.min(dy),
            Self::Chebyshev => dx.max(dy),
            Self::Zero => 0.0,
        }
    }
}

/// One side's h.
struct Half {
    name: &'static str,
    estimate: Estimate,
    trust: Trust,
    remark: String,
}

/// One side's problem.
#[derive(Clone, Copy)]
struct Aim<'a> {
    map: &'a Map,
    side: Side,
    targets: &'a [LandmarkId],
}

/// The h that `asked` names, or the default. With a `start`, there is one for a backward side too.
pub(super) fn choose(
    map: &Map,
    goals: &[LandmarkId],
    start: Option<LandmarkId>,
    asked: Option<&str>,
) -> Result<Choice> {
    let formula = asked.filter(|&name| name != "table").map(|name| {
        Formula::ALL.into_iter().find(|it| it.word().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = Formula::ALL.map(Formula::word).join(", ");
            Error::new(format!("there is no heuristic called {name:?}"))
                .with_hint(format!("use {known} or table"))
        })
    });
    let formula = formula.transpose()?;
    let aim = Aim { map, side: Side::Forward, targets: goals };
    let forward = match (map.table.as_deref(), asked) {
        (Some(table), Some("table")) => aim.table(table)?,
        (None, Some("table")) => {
            let hint = "give one with --heuristic FILE, or leave --heuristic out";
            return Err(Error::new("the map has no table of h").with_hint(hint));
        }
        (Some(table), None) if is_made_for(map, table, goals) => aim.table(table)?,
        (Some(_), None) => {
            let mut half = aim.computed(None)?;
            half.remark += "; the map's table is for another goal";
            half
        }
        _ => aim.computed(formula)?,
    };
    let backward =
        start.map(|at| Aim { map, side: Side::Backward, targets: &[at] }.computed(formula));
    let backward = backward.transpose()?;
    let remark = match &backward {
        Some(back) if back.remark != forward.remark => {
            format!("{}; backward: {}", forward.remark, back.remark)
        }
        _ => forward.remark,
    };
    Ok(Choice {
        trust: backward.as_ref().map_or(forward.trust, |back| back.trust.min(forward.trust)),
        heuristic: Heuristic {
            name: forward.name.to_owned(),
            forward: forward.estimate,
            backward: backward.map(|back| back.estimate),
        },
        remark,
    })
}

fn is_made_for(map: &Map, table: &[f64], goals: &[LandmarkId]) -> bool {
    let sorted = |goals: &[LandmarkId]| std::collections::BTreeSet::from_iter(goals.to_vec());
    match (map.goals.as_slice(), goals) {
        ([], [only]) => table.get(only.index()) == Some(&0.0),
        (own, _) => sorted(own) == sorted(goals),
    }
}

impl Aim<'_> {
    fn table(self, table: &[f64]) -> Result<Half> {
        if table.len() != self.map.landmark_count() {
            return Err(Error::new("the table of h needs one value for each landmark"));
        }
        let ticks = self.checked(table.iter().copied(), |h| self.map.unit().ticks(h))?;
        Ok(self.audited("table", "the map's table", ticks))
    }

    fn computed(self, formula: Option<Formula>) -> Result<Half> {
        match (&self.map.terrain, formula) {
            (Terrain::Grid(grid), _) => on_cells(grid, formula),
            (Terrain::Graph(_), Some(Formula::Zero)) => Ok(self.zero("0 everywhere".into())),
            (Terrain::Graph(graph), Some(formula)) => self.by_formula(graph, formula),
            (Terrain::Graph(graph), None) => Ok(self.straight_line(graph)),
        }
    }

    fn zero(self, remark: String) -> Half {
        let estimate = Estimate::Table(vec![0; self.map.landmark_count()]);
        Half { name: "zero", estimate, trust: Trust::Consistent, remark }
    }

    /// The distance from each landmark to the nearest target.
    fn lengths(self, graph: &Graph, formula: Formula, positions: &[Position]) -> Vec<f64> {
        let coordinates = graph.parts().coordinates;
        let nearest = |&from: &Position| {
            let to = |at: &LandmarkId| formula.between(coordinates, from, positions[at.index()]);
            self.targets.iter().map(to).fold(f64::INFINITY, f64::min)
        };
        positions.iter().map(nearest).collect()
    }

    fn by_formula(self, graph: &Graph, formula: Formula) -> Result<Half> {
        let name = formula.word();
        let positions = positions(graph).map_err(|lacking| {
            Error::new(format!("--heuristic {name} needs coordinates, and {lacking} has none"))
                .with_hint("give them with --nodes FILE, or leave --heuristic out")
        })?;
        if graph.parts().coordinates == Coordinates::Degrees && formula != Formula::Euclidean {
            let message = format!("--heuristic {name} means nothing in latitude and longitude");
            return Err(Error::new(message).with_hint("leave it out, to use the great circle"));
        }
        let lengths = self.lengths(graph, formula, &positions);
        let ticks = self.checked(lengths.into_iter(), |h| graph.unit().ticks_down(h))?;
        Ok(self.audited(name, &format!("{name} distance"), ticks))
    }

    /// The straight line, scaled so that no connection is cheaper than it.
    fn straight_line(self, graph: &Graph) -> Half {
        let positions = match positions(graph) {
            Ok(positions) => positions,
            Err(lacking) => {
                return self.zero(format!("0 everywhere, as {lacking} has no coordinates"));
            }
        };
        let (unit, coordinates) = (graph.unit(), graph.parts().coordinates);
        let ratios = graph.connections().iter().filter_map(|it| {
            let length = coordinates.distance(positions[it.from.index()], positions[it.to.index()]);
            (length > 0.0).then(|| unit.value(graph.ticks(it)) / length)
        });
        let least = ratios.reduce(f64::min).unwrap_or(1.0);
        let (name, line, ratio) = match coordinates {
            Coordinates::Plane => ("euclidean", "the straight line", least.min(1.0)),
            Coordinates::Degrees => ("great-circle", "the great circle in metres", least),
        };
        let lengths = self.lengths(graph, Formula::Euclidean, &positions).into_iter();
        let most = unit.value(MAX_TICKS);
        // `max` also turns the NaN of 0 × ∞ into 0.
        let scaled = |length: f64| unit.ticks_down(most.min((length * ratio).max(0.0)));
        let mut ticks: Vec<_> = lengths.map(scaled).collect();
        // Floating point can leave a value one tick too high.
        distances::make_consistent(self.map, self.side, &mut ticks);
        let remark = match number(ratio).as_str() {
            "1" => line.to_owned(),
            ratio => format!("{line} × {ratio}, the least ratio of cost to length"),
        };
        Half { name, estimate: Estimate::Table(ticks), trust: Trust::Consistent, remark }
    }

    /// Rounds one value for each landmark, or names the first that cannot be an h.
    fn checked(
        self,
        values: impl Iterator<Item = f64>,
        round: impl Fn(f64) -> Ticks,
    ) -> Result<Vec<Ticks>> {
        let most = self.map.unit().value(MAX_TICKS);
        let check = |(at, h): (u32, f64)| match (0.0..=most).contains(&h) {
            true => Ok(round(h)),
            false => Err(Error::new(format!("h of {} is {h:?}", self.map.name(LandmarkId(at))))
                .with_hint(format!("beside this map's costs, h must be from 0 to {most}"))),
        };
        (0..).zip(values).map(check).collect()
    }

    /// Holds values that come with no guarantee against the map.
    fn audited(self, name: &'static str, what: &str, ticks: Vec<Ticks>) -> Half {
        let (trust, remark) = if self.targets.iter().all(|at| ticks[at.index()] == 0)
            && distances::is_consistent(self.map, self.side, &ticks)
        {
            (Trust::Consistent, what.to_owned())
        } else if let Some(places) = self.overestimates(&ticks) {
            (Trust::Unknown, format!("{what}, which overestimates at {places}"))
        } else {
            (Trust::Admissible, format!("{what}, which never overestimates but is inconsistent"))
        };
        Half { name, estimate: Estimate::Table(ticks), trust, remark }
    }

    /// Where h exceeds the true distance, the worst first.
    fn overestimates(self, ticks: &[Ticks]) -> Option<String> {
        let truth = distances::to_nearest(self.map, self.side, self.targets);
        let mut over: Vec<_> = (0..ticks.len()).filter(|&at| ticks[at] > truth[at]).collect();
        over.sort_by_key(|&at| std::cmp::Reverse(ticks[at] - truth[at]));
        let example = |&at: &usize| {
            let [h, distance] = [ticks[at], truth[at]].map(|it| self.map.unit().value(it));
            let (h, distance) = searchreel_traces::explain::apart(h, distance);
            format!("{} ({h} > {distance})", self.map.name(LandmarkId(at as u32)))
        };
        let examples = over.iter().take(EXAMPLES).map(example).collect::<Vec<_>>().join(", ");
        match over.len() {
            0 => None,
            1..=EXAMPLES => Some(examples),
            all => Some(format!("{examples} and {} more", count((all - EXAMPLES) as u32))),
        }
    }
}

/// Every landmark's position, or the name of one that has none.
fn positions(graph: &Graph) -> Result<Vec<Position>, &str> {
    graph.landmarks().iter().map(|it| it.position.ok_or(it.name.as_str())).collect()
}

/// A distance between cells, in the costs of the grid's moves.
fn on_cells(grid: &Grid, formula: Option<Formula>) -> Result<Half> {
    let (straight, diagonal) = grid.move_ticks();
    let diagonals = grid.moves().diagonals;
    let (formula, straight) = match formula {
        Some(formula) => (formula, straight),
        None if !diagonals || diagonal >= 2 * straight => (Formula::Manhattan, straight),
        None if diagonal > straight => (Formula::Octile, straight),
        // A zigzag of diagonals is the cheapest way in any direction.
        None => (Formula::Chebyshev, diagonal),
    };
    let moves = |minor: Ticks| Metric::Moves { major: straight, minor };
    let metric = match formula {
        Formula::Euclidean => Metric::Straight(straight),
        Formula::Manhattan => moves(straight),
        Formula::Octile => moves(diagonal.saturating_sub(straight).min(straight)),
        Formula::Chebyshev => moves(0),
        Formula::Zero => Metric::Moves { major: 0, minor: 0 },
    };
    let name = formula.word();
    if metric.across(grid.width() - 1, grid.height() - 1) > MAX_TICKS {
        let message =
            format!("the {name} distance across this grid is too great to add up exactly");
        return Err(Error::new(message).with_hint("use smaller move costs, or --heuristic zero"));
    }
    // A distance that no single move beats is consistent, by the triangle inequality.
    let fits = match metric {
        Metric::Straight(ticks) => ticks as f64 * std::f64::consts::SQRT_2 <= diagonal as f64,
        Metric::Moves { .. } => metric.across(1, 1) <= diagonal,
    };
    let (trust, remark) = match (formula, fits || !diagonals) {
        (Formula::Zero, _) => (Trust::Consistent, "0 everywhere".to_owned()),
        (_, true) => (Trust::Consistent, format!("{name} distance")),
        (_, false) => {
            (Trust::Unknown, format!("{name} distance, which overestimates a diagonal move"))
        }
    };
    Ok(Half { name, estimate: Estimate::Cells(metric), trust, remark })
}
