//! A plain A* on a grid. The lines that name `trace` are all that it takes to trace it:
//!
//! ```text
//! cargo run -p searchreel-traces --example astar | searchreel check -
//! ```

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::path::Path;

use searchreel_traces::Result;
use searchreel_traces::format::Writer;

type Cell = (u32, u32);

const GRID: [&str; 5] = ["....#.....", ".##.#.###.", ".#..#...#.", ".#.####.#.", ".#......#."];

fn neighbours((x, y): Cell) -> impl Iterator<Item = Cell> {
    let cell = |(x, y): Cell| GRID.get(y as usize)?.as_bytes().get(x as usize);
    let around = [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)];
    around.into_iter().filter(move |&next| cell(next) == Some(&b'.'))
}

/// The cost of the best path. The trace goes to the file `out`, or for `-` to standard output.
pub fn astar(start: Cell, goal: Cell, out: &Path) -> Result<Option<u32>> {
    let h = |(x, y): Cell| x.abs_diff(goal.0) + y.abs_diff(goal.1);

    let mut trace = Writer::create(out, "A*", start, goal)?.with_grid(GRID, 4);
    let mut best = HashMap::from([(start, 0)]);
    let mut queue = BinaryHeap::from([Reverse((h(start), 0, start))]);
    trace.push(start, 0, f64::from(h(start)));
    while let Some(Reverse((_, g, cell))) = queue.pop() {
        trace.pop(cell, g);
        if cell == goal {
            break;
        }
        if g > best[&cell] {
            continue;
        }
        for next in neighbours(cell) {
            if best.get(&next).is_none_or(|&known| g + 1 < known) {
                best.insert(next, g + 1);
                queue.push(Reverse((g + 1 + h(next), g + 1, next)));
                trace.push(next, g + 1, f64::from(h(next)));
            }
        }
    }
    trace.finish()?;
    Ok(best.get(&goal).copied())
}

fn main() -> Result<()> {
    astar((0, 4), (9, 4), Path::new("-")).map(drop)
}
