//! Random grids and mazes.

use searchreel_traces::map::{Cell, DIRECTIONS, Grid, Moves, Terrain};
use searchreel_traces::{Error, LandmarkId, Map, Result};

use super::{Dice, Islands, check_percent};

/// A grid in which each cell is a wall with a likelihood of `walls` percent.
pub fn grid(width: u32, height: u32, walls: f64, seed: u64) -> Result<Map> {
    check_percent("--walls", walls)?;
    let mut dice = Dice::new(seed);
    let cell = |_| if dice.chance(walls) { Cell::WALL } else { Cell::FREE };
    pose(width, (0..area(width, height, 1)?).map(cell).collect())
}

/// A maze with one path between any two cells, until `loops` percent of the walls between its
/// corridors are opened. An even width or height leaves a double wall on that side.
pub fn maze(width: u32, height: u32, loops: f64, seed: u64) -> Result<Map> {
    check_percent("--loops", loops)?;
    let mut dice = Dice::new(seed);
    let mut cells = vec![Cell::WALL; area(width, height, 3)?];
    let index = |(x, y): (i32, i32)| y as usize * width as usize + x as usize;
    let is_inside =
        |(x, y)| (1..width as i32 - 1).contains(&x) && (1..height as i32 - 1).contains(&y);
    let (mut trail, mut choices) = (vec![(1, 1)], Vec::new());
    cells[index((1, 1))] = Cell::FREE;
    while let Some(&(x, y)) = trail.last() {
        let rooms = DIRECTIONS[..4].iter().map(|(dx, dy)| (x + 2 * dx, y + 2 * dy));
        choices.clear();
        choices.extend(rooms.filter(|&room| is_inside(room) && cells[index(room)] == Cell::WALL));
        match choices.get(dice.below(choices.len() as u32) as usize) {
            Some(&room) => {
                cells[index(room)] = Cell::FREE;
                cells[index(((x + room.0) / 2, (y + room.1) / 2))] = Cell::FREE;
                trail.push(room);
            }
            None => _ = trail.pop(),
        }
    }
    let rooms = (1..height as i32)
        .step_by(2)
        .flat_map(|y| (1..width as i32).step_by(2).map(move |x| (x, y)));
    for (x, y) in rooms.filter(|&room| is_inside(room)) {
        for (dx, dy) in [(1, 0), (0, 1)] {
            if is_inside((x + 2 * dx, y + 2 * dy)) && dice.chance(loops) {
                cells[index((x + dx, y + dy))] = Cell::FREE;
            }
        }
    }
    pose(width, cells)
}

fn area(width: u32, height: u32, least: u32) -> Result<usize> {
    let area = u64::from(width) * u64::from(height);
    if width.min(height) < least || area > Grid::MAX_CELLS as u64 {
        return Err(Error::new(format!("cannot make this {width} × {height} cells large"))
            .with_hint(format!("it may have from {least} × {least} to 16384 × 16384 cells")));
    }
    Ok(area as usize)
}

/// Puts start and goal towards opposite corners of the largest open area.
fn pose(width: u32, cells: Vec<Cell>) -> Result<Map> {
    let grid = Grid::new(width, cells, Moves::FOUR)?;
    let mut islands = Islands::new(grid.cells().len());
    for at in (0..grid.cells().len() as u32).map(LandmarkId) {
        let earlier = grid.neighbours(at).filter(|next| next.at < at);
        earlier.for_each(|next| _ = islands.join(at.index(), next.at.index()));
    }
    let mut open = islands.largest();
    if open.len() == 1 {
        open = (0..).zip(grid.cells()).filter(|it| *it.1 == Cell::FREE).map(|it| it.0).collect();
    }
    let open = open.into_iter().map(LandmarkId);
    let along_diagonal = |&at: &LandmarkId| grid.xy(at).0 + grid.xy(at).1;
    let (start, goal) = (open.clone().min_by_key(along_diagonal), open.max_by_key(along_diagonal));
    Ok(Map { start, goals: goal.into_iter().collect(), ..Map::new(Terrain::Grid(grid)) })
}
