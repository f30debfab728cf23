//! Searches a grid with the `pathfinding` crate, writing no trace, and prints the cost.

use std::fs;

use pathfinding::prelude::{astar, dijkstra};

use crate::Result;
use crate::cells::{Cell, Cells, cell, octile, units};

pub fn search(map: &str, algorithm: &str, from: &str, to: &str) -> Result {
    let text = fs::read_to_string(map)?;
    let (cells, start, goal) = (Cells::of(&text), cell(from)?, cell(to)?);
    let successors = |&at: &Cell| cells.successors(at);
    let found = match algorithm {
        "astar" => astar(&start, successors, |&at| octile(at, goal), |&at| at == goal),
        _ => dijkstra(&start, successors, |&at| at == goal),
    };
    println!("{}", units(found.ok_or("there is no path")?.1));
    Ok(())
}
