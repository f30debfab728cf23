//! Jump point search as a source of neighbours: a node's children are the next cells, in each
//! direction worth trying, at which a best path may have to turn.

use searchreel_traces::map::{Corners, DIRECTIONS, Grid, Neighbour};
use searchreel_traces::{Error, LandmarkId, Map, Result, Ticks};

use super::space::{Targets, Ways};
use super::tree::{Entry, NOWHERE};

type Direction = (i32, i32);

/// A direction's bit in [`Grid::exits`].
#[inline]
fn bit((dx, dy): Direction) -> u8 {
    const BITS: [u8; 9] = [16, 1, 32, 4, 0, 8, 64, 2, 128];
    BITS[(dy * 3 + dx + 4) as usize]
}

/// A grid on which jumping loses no best path.
#[derive(Clone, Copy)]
pub(super) struct Jumps<'a>(&'a Grid);

impl<'a> Jumps<'a> {
    pub fn new(map: &'a Map) -> Result<Self> {
        let refuse = |why: &str, hint: &str| {
            Err(Error::new(format!("jps needs a uniform grid with 8 moves, but {why}"))
                .with_hint(hint))
        };
        let Some(grid) = map.grid() else {
            return refuse("this map is not a grid", "use --algo astar");
        };
        let (straight, diagonal) = grid.move_ticks();
        if !grid.moves().diagonals {
            refuse("this one has 4", "add --moves 8, or use --algo astar")
        } else if grid.is_weighted() {
            refuse("some cells cost more than others", "use --algo astar")
        } else if diagonal <= straight || diagonal >= 2 * straight {
            let why = "a diagonal move must cost more than one straight move and less than two";
            refuse(why, "change --diagonal, or use --algo astar")
        } else {
            Ok(Self(grid))
        }
    }

    #[inline]
    fn moved(self, at: LandmarkId, (dx, dy): Direction) -> LandmarkId {
        LandmarkId(at.0.wrapping_add_signed(dy * self.0.width() as i32 + dx))
    }

    /// The turns that a wall forces on a path that enters `at` in this direction.
    #[inline]
    fn forced(self, at: LandmarkId, (dx, dy): Direction) -> u8 {
        let exits = self.0.exits(at);
        let open = |direction: Direction| exits & bit(direction) != 0;
        let when = |condition: bool, bits: u8| if condition { bits } else { 0 };
        let past = |wall: Direction, turn: Direction| when(!open(wall), bit(turn));
        let straight = dx == 0 || dy == 0;
        let turns = match (self.0.moves().corners, straight) {
            // The wall is behind and to the side, so the cell before could not cut across.
            (Corners::Never, true) => {
                let round = |(sx, sy): Direction| {
                    let hidden = open((sx, sy)) && !open((sx - dx, sy - dy));
                    when(hidden, bit((sx, sy)) | bit((sx + dx, sy + dy)))
                };
                round((dy, dx)) | round((-dy, -dx))
            }
            (Corners::Never, false) => 0,
            (_, true) => past((dy, dx), (dx + dy, dy + dx)) | past((-dy, -dx), (dx - dy, dy - dx)),
            (_, false) => past((-dx, 0), (-dx, dy)) | past((0, -dy), (dx, -dy)),
        };
        turns & exits
    }

    /// The next jump point in a direction, and the number of moves to it. A diagonal scan looks
    /// along both its axes from each cell; a straight one looks no further.
    fn scan(
        self,
        mut at: LandmarkId,
        (dx, dy): Direction,
        goals: &Targets,
    ) -> Option<(LandmarkId, Ticks)> {
        let mut moves = 0;
        while self.0.exits(at) & bit((dx, dy)) != 0 {
            at = self.moved(at, (dx, dy));
            moves += 1;
            let sees = |axis: Direction| self.scan(at, axis, goals).is_some();
            if goals.contains(at)
                || self.forced(at, (dx, dy)) != 0
                || dx != 0 && dy != 0 && (sees((dx, 0)) || sees((0, dy)))
            {
                return Some((at, moves));
            }
        }
        None
    }
}

impl<'a> Ways for Jumps<'a> {
    fn neighbours(
        self,
        node: &Entry,
        from: LandmarkId,
        goals: &Targets,
    ) -> impl Iterator<Item = Neighbour> + use<'a> {
        let worth_trying = if from == NOWHERE {
            u8::MAX
        } else {
            let (here, before) = (self.0.xy(node.at), self.0.xy(from));
            let (dx, dy) = (here.0.cmp(&before.0) as i32, here.1.cmp(&before.1) as i32);
            bit((dx, dy)) | bit((dx, 0)) | bit((0, dy)) | self.forced(node.at, (dx, dy))
        };
        let (straight, diagonal) = self.0.move_ticks();
        let jumps = DIRECTIONS.map(|(dx, dy)| {
            let tried = worth_trying & bit((dx, dy)) != 0;
            let (at, moves) = tried.then(|| self.scan(node.at, (dx, dy), goals))??;
            Some(Neighbour {
                at,
                ticks: moves * if dx == 0 || dy == 0 { straight } else { diagonal },
            })
        });
        jumps.into_iter().flatten()
    }
}
