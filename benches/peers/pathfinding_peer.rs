//! Searches a grid with the `pathfinding` crate, writing no trace, and prints the cost.

use std::fs;

use pathfinding::prelude::{astar, dijkstra};

use crate::Result;

/// Costs must be `Ord`, so they are counted in millionths.
const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;
const MOVES: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

type Cell = (i32, i32);

/// Takes a Moving AI map or a text grid, with 8 moves that cut no corner.
pub fn search(map: &str, algorithm: &str, from: &str, to: &str) -> Result {
    let text = fs::read_to_string(map)?;
    let is_header = |line: &&str| line.starts_with(|first: char| first.is_ascii_lowercase());
    let rows: Vec<_> = text.lines().skip_while(is_header).map(str::as_bytes).collect();
    let is_free = |x: i32, y: i32| {
        let cell = rows.get(y as usize).and_then(|row| row.get(x as usize));
        matches!(cell, Some(b'.' | b'S' | b'G'))
    };
    let successors = |&(x, y): &Cell| {
        MOVES.iter().filter_map(move |&(dx, dy)| {
            let straight = dx == 0 || dy == 0;
            (is_free(x + dx, y + dy) && (straight || is_free(x + dx, y) && is_free(x, y + dy)))
                .then_some(((x + dx, y + dy), if straight { STRAIGHT } else { DIAGONAL }))
        })
    };
    let (start, goal) = (cell(from)?, cell(to)?);
    let octile = |&(x, y): &Cell| {
        let (dx, dy) = (u64::from(x.abs_diff(goal.0)), u64::from(y.abs_diff(goal.1)));
        STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
    };
    let found = match algorithm {
        "astar" => astar(&start, successors, octile, |&at| at == goal),
        _ => dijkstra(&start, successors, |&at| at == goal),
    };
    println!("{}", found.ok_or("there is no path")?.1 as f64 / STRAIGHT as f64);
    Ok(())
}

fn cell(name: &str) -> Result<Cell> {
    let (x, y) = name.split_once(',').ok_or("a cell is X,Y")?;
    Ok((x.parse()?, y.parse()?))
}
