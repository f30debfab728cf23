//! Jump point search: is each jump clear, and was each jump point found?

use super::audit::Audit;
use super::case::Case;
use crate::map::{Cell, Corners, DIRECTIONS, Grid};
use crate::{LandmarkId, Node, Step, Ticks};

type Direction = (i32, i32);

/// A cell, and the cost of getting there from the active node.
type Point = (LandmarkId, Ticks);

/// The next cell in a direction and the cost of entering it, if the move is legal.
#[inline]
fn advance(grid: &Grid, at: LandmarkId, (dx, dy): Direction) -> Option<(LandmarkId, Ticks)> {
    let bit = DIRECTIONS.iter().position(|&it| it == (dx, dy))?;
    (grid.exits(at) >> bit & 1 == 1).then(|| {
        let next = LandmarkId(at.0.wrapping_add_signed(dy * grid.width() as i32 + dx));
        let (straight, diagonal) = grid.move_ticks();
        let cost = if bit < 4 { straight } else { diagonal };
        (next, cost * Ticks::from(grid.cells()[next.index()].factor()))
    })
}

fn offset(grid: &Grid, from: LandmarkId, to: LandmarkId) -> (i32, i32) {
    let ((x, y), (to_x, to_y)) = (grid.xy(from), grid.xy(to));
    (to_x as i32 - x as i32, to_y as i32 - y as i32)
}

/// The cost of a jump, diagonally and then straight on, if every move of it is legal.
pub fn cost(grid: &Grid, from: LandmarkId, to: LandmarkId) -> Option<Ticks> {
    let (mut at, mut total, (mut dx, mut dy)) = (from, 0, offset(grid, from, to));
    while at != to {
        let (next, cost) = advance(grid, at, (dx.signum(), dy.signum()))?;
        (at, total, dx, dy) = (next, total + cost, dx - dx.signum(), dy - dy.signum());
    }
    (from != to).then_some(total)
}

/// The turns that a wall forces on a path that enters `at` in this direction.
fn forced(grid: &Grid, at: LandmarkId, (dx, dy): Direction) -> impl Iterator<Item = Direction> {
    let open = move |direction| advance(grid, at, direction).is_some();
    // Each is a move that must be blocked, and the turns that no path can then make sooner.
    let cases = match (grid.moves().corners, dx != 0 && dy != 0) {
        (Corners::Never, true) => None,
        (Corners::Never, false) => Some(
            [(dy, dx), (-dy, -dx)].map(|(x, y)| ((x - dx, y - dy), [(x, y), (x + dx, y + dy)])),
        ),
        (_, true) => Some([((-dx, 0), [(-dx, dy); 2]), ((0, -dy), [(dx, -dy); 2])]),
        (_, false) => Some([(dy, dx), (-dy, -dx)].map(|(x, y)| ((x, y), [(x + dx, y + dy); 2]))),
    };
    let blocked = cases.into_iter().flatten().filter(move |&(wall, _)| !open(wall));
    blocked.flat_map(|(_, turns)| turns).filter(move |&turn| open(turn))
}

impl<'a> Audit<'a> {
    /// Programs differ in where they stop on a diagonal, so this asks only for what all must find.
    pub fn check_jump_points(&mut self, step: Step<'a>, node: Node<'a>) {
        let Some(ground) = &self.case.ground else { return };
        let uniform = |grid: &&Grid| grid.moves().diagonals && !grid.is_weighted();
        let Some(grid) = ground.map.grid().filter(uniform) else {
            return self
                .ledger
                .unchecked("Missed jump points: they need a uniform grid with 8 moves.");
        };
        if grid.cells().get(node.at().index()).is_none_or(|&cell| cell == Cell::WALL)
            || self.is_suspect(node)
        {
            return;
        }
        let case = self.case;
        for direction in directions(grid, node) {
            let is_reached = |(at, ticks): Point| {
                let offer = node.z() + ground.value(ticks);
                self.holder(at, node.side()).is_some_and(|it| !case.worse(it.z(), offer))
            };
            if let Some((at, ticks)) = missed(case, grid, (node.at(), 0), direction, &is_reached) {
                self.left_out(step, node, at, node.z() + ground.value(ticks));
            }
        }
    }
}

/// The cells that a scan passes, up to the first that it cannot enter.
fn ray(grid: &Grid, from: Point, direction: Direction) -> impl Iterator<Item = Point> {
    let next = move |&(at, total): &Point| {
        advance(grid, at, direction).map(|(next, cost)| (next, total + cost))
    };
    std::iter::successors(next(&from), next)
}

fn must_stop(case: &Case<'_>, grid: &Grid, at: LandmarkId, direction: Direction) -> bool {
    case.is_goal(at) || forced(grid, at, direction).next().is_some()
}

/// The next jump point in a direction.
fn scan(case: &Case<'_>, grid: &Grid, from: Point, (dx, dy): Direction) -> Option<Point> {
    ray(grid, from, (dx, dy)).find(|&point| {
        let sees = |side| scan(case, grid, point, side).is_some();
        must_stop(case, grid, point.0, (dx, dy))
            || dx != 0 && dy != 0 && (sees((dx, 0)) || sees((0, dy)))
    })
}

/// The next jump point in a direction, unless the search has reached it, or a cell before it, or
/// everything that it leads to.
fn missed(
    case: &Case<'_>,
    grid: &Grid,
    mut from: Point,
    (dx, dy): Direction,
    is_reached: &impl Fn(Point) -> bool,
) -> Option<Point> {
    let mut first = None;
    loop {
        let point = scan(case, grid, from, (dx, dy))?;
        first.get_or_insert(point);
        if is_reached(point)
            || ray(grid, from, (dx, dy)).take_while(|it| it.0 != point.0).any(is_reached)
        {
            return None;
        }
        let misses = |side| missed(case, grid, point, side, is_reached).is_some();
        if must_stop(case, grid, point.0, (dx, dy)) || misses((dx, 0)) || misses((0, dy)) {
            return first;
        }
        from = point;
    }
}

/// The directions that must be scanned from a node, given how it was reached.
fn directions(grid: &Grid, node: Node<'_>) -> Vec<Direction> {
    let Some(parent) = node.parent() else { return DIRECTIONS.to_vec() };
    let (dx, dy) = offset(grid, parent.at(), node.at());
    // A jump that bends ends along its longer axis.
    let last =
        |along: i32, across: i32| if along.abs() >= across.abs() { along.signum() } else { 0 };
    let (dx, dy) = (last(dx, dy), last(dy, dx));
    let mut directions = vec![(dx, dy), (dx, 0), (0, dy)];
    directions.extend(forced(grid, node.at(), (dx, dy)));
    directions.sort_unstable();
    directions.dedup();
    directions
}
