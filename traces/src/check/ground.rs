//! The map as a run measures it: its moves, at the costs that the run uses.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;
use std::hint::black_box;

use super::jumps;
use super::tolerance::{Rounding, Tolerance};
use crate::explain::number;
use crate::map::{Grid, LandmarkId, Map, Moves, Neighbour, Terrain};
use crate::{Measure, Node, Run, Side, Ticks};

/// The number of moves from which costs are inferred. Later ones have too few digits left.
const SAMPLE: usize = 48;

/// The landmarks to [`fetch`](Ground::fetch) at a time.
pub const AHEAD: usize = 64;

/// A map, and what one of its ticks is worth in a run.
pub struct Ground<'a> {
    pub map: Cow<'a, Map>,
    per_tick: f64,
    /// The run's costs over the map's.
    pub scale: f64,
    /// What was inferred, in words.
    pub inferred: Option<String>,
}

impl<'a> Ground<'a> {
    /// A map at its own costs.
    pub fn plain(map: Cow<'a, Map>) -> Self {
        Self { per_tick: map.unit().value(1), scale: 1.0, map, inferred: None }
    }

    /// A run's map, with the costs that it leaves open taken from the run's first moves.
    pub fn of(run: &'a Run) -> Option<Self> {
        let plain = Self::plain(Cow::Borrowed(run.map()?));
        // A search by depth may count moves in z, which says nothing about their costs.
        let counts_moves = run.header().rules.measure() == Measure::Depth
            && first_moves(run).all(|(.., cost)| cost == 1.0);
        if run.header().unit.is_some() || counts_moves {
            return Some(plain);
        }
        let inferred = match plain.map.grid() {
            Some(grid) => Self::with_inferred_moves(run, grid),
            None => plain.with_inferred_scale(run),
        };
        Some(inferred.unwrap_or(plain))
    }

    fn with_inferred_moves(run: &Run, grid: &Grid) -> Option<Self> {
        let (mut straights, mut diagonals) = (Vec::new(), Vec::new());
        // Where z is not logged, a move that the map lacks was given a cost of 1 by the reader.
        let is_priced = |&(from, to, _): &(LandmarkId, LandmarkId, f64)| {
            !run.header().z_inferred || grid.neighbours(from).any(|way| way.at == to)
        };
        for (from, to, cost) in first_moves(run).filter(is_priced) {
            let ((x, y), (to_x, to_y)) = (grid.xy(from), grid.xy(to));
            let (dx, dy) = (x.abs_diff(to_x), y.abs_diff(to_y));
            let length = f64::from(dx.max(dy) * u32::from(grid.cells()[to.index()].factor()));
            match (dx, dy) {
                _ if length == 0.0 => {}
                (0, _) | (_, 0) => straights.push(cost / length),
                _ if dx == dy => diagonals.push(cost / length),
                _ => {}
            }
        }
        let declared = grid.moves();
        let straight = declared.straight.or_else(|| majority(&straights));
        let unit = straight.unwrap_or(1.0);
        // Anything outside this range is no way to price a diagonal, but a fault.
        let plausible = |cost: &f64| (0.999..2.001).contains(&(cost / unit));
        let logged = majority(&diagonals).filter(|_| declared.diagonals).filter(plausible);
        let unusual = logged.filter(|&cost| !Tolerance::LOGGED.same(cost, unit * SQRT_2));
        let unusual = unusual.filter(|&cost| !is_rounded_diagonal(run, grid, cost, unit * SQRT_2));
        let straight = declared.straight.or(straight.filter(|&cost| cost != 1.0));
        let moves = Moves { straight, diagonal: declared.diagonal.or(unusual), ..declared };
        if moves == declared {
            return None;
        }
        let terrain = Terrain::Grid(grid.clone().with_moves(moves).ok()?);
        let map = Map { terrain, ..run.map()?.clone() };
        let costs = move_costs(moves);
        let inferred = format!("Going by the first moves, {costs}; the rest are held to that.");
        Some(Self { inferred: Some(inferred), ..Self::plain(Cow::Owned(map)) })
    }

    fn with_inferred_scale(&self, run: &Run) -> Option<Self> {
        let ratio = |(from, to, cost)| Some(cost / self.value(self.leg(from, to)?));
        let ratios: Vec<f64> =
            first_moves(run).filter_map(ratio).filter(|it| it.is_finite()).collect();
        let scale = majority(&ratios).filter(|&scale| scale != 1.0 && ratios.len() >= 3)?;
        let error = |(from, to, cost)| Some(cost - self.value(self.leg(from, to)?));
        let errors: Vec<f64> = first_moves(run).filter_map(error).collect();
        let most_fit = |rounding: Rounding| {
            2 * errors.iter().filter(|&&error| rounding.explains(error)).count() > errors.len()
        };
        if Rounding::of(run).is_some_and(most_fit) {
            return None;
        }
        let inferred = format!(
            "Going by the first moves, costs are {} times the map's; the rest are held to that.",
            number(scale)
        );
        Some(Self {
            map: self.map.clone(),
            per_tick: self.per_tick * scale,
            scale,
            inferred: Some(inferred),
        })
    }

    /// Whether the cost of every move can be written with this many decimals.
    pub fn costs_fit(&self, decimals: i32) -> bool {
        let scale = 10f64.powi(decimals);
        let fits = |ticks| {
            let digits = self.value(ticks) * scale;
            (digits - digits.round()).abs() <= digits * 1e-13
        };
        match &self.map.terrain {
            Terrain::Grid(grid) => {
                let (straight, diagonal) = grid.move_ticks();
                fits(straight) && (!grid.moves().diagonals || fits(diagonal))
            }
            Terrain::Graph(graph) => graph.connections().iter().all(|it| fits(graph.ticks(it))),
        }
    }

    /// Ticks of the map as a cost of the run.
    #[inline]
    pub fn value(&self, ticks: Ticks) -> f64 {
        ticks as i64 as f64 * self.per_tick
    }

    /// Visits the moves that a search from `side` can make at a landmark.
    #[inline]
    pub fn each_way(&self, at: LandmarkId, side: Side, visit: impl FnMut(Neighbour)) {
        match (&self.map.terrain, side) {
            _ if !self.map.contains(at) => {}
            (Terrain::Grid(grid), Side::Forward) => grid.neighbours(at).for_each(visit),
            (Terrain::Grid(grid), Side::Backward) => grid.predecessors(at).for_each(visit),
            (Terrain::Graph(it), Side::Forward) => {
                it.neighbours(at).iter().copied().for_each(visit)
            }
            (Terrain::Graph(it), Side::Backward) => {
                it.predecessors(at).iter().copied().for_each(visit);
            }
        }
    }

    /// Reads what a table has around some cells that are about to be visited. On a large grid each
    /// is a cache miss, and misses in one tight loop overlap where those of a search take turns.
    #[inline]
    pub fn fetch<T: Copy>(&self, table: &[T], cells: impl Iterator<Item = LandmarkId>) {
        let Some(grid) = self.map.grid() else { return };
        let width = grid.width() as usize;
        for at in cells.filter(|at| at.index() < grid.cells().len()) {
            let places = [at.index().saturating_sub(width), at.index(), at.index() + width];
            black_box(grid.exits(at));
            for place in places {
                black_box(table[place.min(table.len() - 1)]);
            }
        }
    }

    /// The cheapest single move between two landmarks.
    pub fn leg(&self, from: LandmarkId, to: LandmarkId) -> Option<Ticks> {
        let mut least = None;
        self.each_way(from, Side::Forward, |way| {
            if way.at == to && least.is_none_or(|least| way.ticks < least) {
                least = Some(way.ticks);
            }
        });
        least
    }

    /// The cost of a jump over several cells, if its way is clear.
    pub fn jump(&self, from: LandmarkId, to: LandmarkId) -> Option<Ticks> {
        let on_map = self.map.contains(from) && self.map.contains(to);
        jumps::cost(self.map.grid().filter(|_| on_map)?, from, to)
    }
}

/// `a straight move costs 10 and a diagonal one 14`.
pub fn move_costs(moves: Moves) -> String {
    let straight = moves.straight.unwrap_or(1.0);
    let mut costs = format!("a straight move costs {}", number(straight));
    if moves.diagonals {
        let diagonal = moves.diagonal.unwrap_or(straight * SQRT_2);
        costs += &format!(" and a diagonal one {}", number(diagonal));
    }
    costs
}

/// Whether a diagonal that seems to cost `logged` really costs `usual`, in a log that is rounded.
/// The errors of such a log cancel along a path, while those of a constant such as 1.41 add up.
fn is_rounded_diagonal(run: &Run, grid: &Grid, logged: f64, usual: f64) -> bool {
    let Some(rounding) = Rounding::of(run).filter(|it| it.explains(logged - usual)) else {
        return false;
    };
    let error = |child: Node<'_>| {
        let (parent, on_map) = (child.parent()?, |it: Node<'_>| grid.cells().get(it.at().index()));
        let cells = on_map(parent).zip(on_map(child))?;
        let entered = if child.side() == Side::Forward { cells.1 } else { cells.0 };
        let ((x, y), (to_x, to_y)) = (grid.xy(parent.at()), grid.xy(child.at()));
        let length = f64::from(x.abs_diff(to_x) * u32::from(entered.factor()));
        let error = child.z() - parent.z() - length * usual;
        (x.abs_diff(to_x) == y.abs_diff(to_y) && rounding.explains(error / length)).then_some(error)
    };
    let far = run.bests().last().map(|best| run.node(best.node)).or(run.nodes().next_back());
    far.is_some_and(|node| rounding.explains(node.lineage().filter_map(error).sum()))
}

/// The ends of a move, in the direction that it would be travelled.
pub fn ends(parent: Node<'_>, child: Node<'_>) -> (LandmarkId, LandmarkId) {
    match child.side() {
        Side::Forward => (parent.at(), child.at()),
        Side::Backward => (child.at(), parent.at()),
    }
}

/// The first moves between landmarks of the map, each with what it added to z.
pub fn first_moves(run: &Run) -> impl Iterator<Item = (LandmarkId, LandmarkId, f64)> {
    let moves = run.nodes().filter_map(|child| {
        let parent = child.parent()?;
        let (from, to) = ends(parent, child);
        let on_map = run.map()?.contains(from) && run.map()?.contains(to);
        on_map.then(|| (from, to, child.z() - parent.z()))
    });
    moves.take(SAMPLE)
}

/// The value that over half of the positive ones share, so that one wrong move cannot set the rule.
fn majority(values: &[f64]) -> Option<f64> {
    let positive = || values.iter().filter(|&&value| value > 0.0);
    let support = |value: f64| positive().filter(|&&it| (it - value).abs() < value * 1e-3).count();
    let agreed: Vec<f64> =
        positive().copied().filter(|&value| 2 * support(value) > positive().count()).collect();
    // The earliest are the most precise; of three, the middle one is not a lone fault.
    let mut earliest: Vec<f64> = agreed.into_iter().take(3).collect();
    earliest.sort_by(f64::total_cmp);
    let value = *earliest.get(earliest.len() / 2)?;
    let round = format!("{value:.2e}").parse().unwrap_or(value);
    Some(if Tolerance::LOGGED.same(value, round) { round } else { value })
}
