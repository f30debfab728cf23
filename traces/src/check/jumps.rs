//! Jump point search: is each jump clear, and was each jump point found?

use super::audit::Audit;
use crate::map::{Cell, Corners, DIRECTIONS, Grid};
use crate::{LandmarkId, Node, Step, Ticks};

type Direction = (i32, i32);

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

/// The sides on which a wall ends as a straight scan enters `at` from `behind`: a best path may
/// have to turn there.
fn openings(
    grid: &Grid,
    behind: LandmarkId,
    at: LandmarkId,
    (dx, dy): Direction,
) -> impl Iterator<Item = Direction> {
    let opens = move |&side: &Direction| {
        advance(grid, at, side).is_some() && advance(grid, behind, side).is_none()
    };
    [(dy, dx), (-dy, -dx)].into_iter().filter(opens)
}

impl<'a> Audit<'a> {
    /// Programs differ in where they stop on a diagonal, so this asks only for what all must find.
    pub fn check_jump_points(&mut self, step: Step<'a>, node: Node<'a>) {
        let Some(ground) = &self.case.ground else { return };
        let plain = |grid: &&Grid| {
            let moves = grid.moves();
            moves.diagonals && moves.corners == Corners::Never && !grid.is_weighted()
        };
        let Some(grid) = ground.map.grid().filter(plain) else {
            // With other rules a missed jump point still shows, in the answer.
            return self.ledger.unchecked(
                "Missed jump points: they are defined here for 8 moves that cut no corner.",
            );
        };
        if grid.cells().get(node.at().index()).is_none_or(|&cell| cell == Cell::WALL)
            || self.is_suspect(node)
        {
            return;
        }
        for direction in directions(grid, node) {
            let is_reached = |(at, ticks): (LandmarkId, Ticks)| {
                let offer = node.z() + ground.value(ticks);
                self.holder(at, node.side()).is_some_and(|it| !self.case.worse(it.z(), offer))
            };
            if let Some((at, ticks)) =
                self.missed_point(grid, (node.at(), 0), direction, &is_reached)
            {
                self.left_out(step, node, at, node.z() + ground.value(ticks));
            }
        }
    }

    /// The jump point that a scan finds, unless it or a cell on the way has been reached as cheaply.
    fn missed_point(
        &self,
        grid: &Grid,
        (mut at, mut total): (LandmarkId, Ticks),
        (dx, dy): Direction,
        is_reached: &impl Fn((LandmarkId, Ticks)) -> bool,
    ) -> Option<(LandmarkId, Ticks)> {
        loop {
            let (behind, (next, cost)) = (at, advance(grid, at, (dx, dy))?);
            (at, total) = (next, total + cost);
            if is_reached((at, total)) {
                return None;
            }
            let turns = match dx != 0 && dy != 0 {
                true => [(dx, 0), (0, dy)]
                    .into_iter()
                    .any(|side| self.missed_point(grid, (at, total), side, is_reached).is_some()),
                false => openings(grid, behind, at, (dx, dy)).next().is_some(),
            };
            if turns || self.case.is_goal(at) {
                return Some((at, total));
            }
        }
    }
}

/// The directions that must be scanned from a node, given how it was reached.
fn directions(grid: &Grid, node: Node<'_>) -> Vec<Direction> {
    let Some(parent) = node.parent() else { return DIRECTIONS.to_vec() };
    let (dx, dy) = offset(grid, parent.at(), node.at());
    if dx.abs() == dy.abs() {
        let (dx, dy) = (dx.signum(), dy.signum());
        return vec![(dx, 0), (0, dy), (dx, dy)];
    }
    let (dx, dy) = if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
    let mut directions = vec![(dx, dy)];
    if let Some((behind, _)) = advance(grid, node.at(), (-dx, -dy)) {
        for (x, y) in openings(grid, behind, node.at(), (dx, dy)) {
            directions.extend([(x, y), (x + dx, y + dy)]);
        }
    }
    directions
}
