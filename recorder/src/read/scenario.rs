//! Moving AI scenarios: problems on a grid, with their published lengths.

use std::path::Path;

use searchreel_traces::map::excerpt;
use searchreel_traces::{Error, LandmarkId, Map, Result};

use super::lines;
use super::source::with_file;

/// One row of a scenario file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scenario {
    /// Where to start.
    pub start: LandmarkId,
    /// Where to go.
    pub goal: LandmarkId,
    /// The published optimal length, for 8 moves, √2 diagonals and no corner cutting.
    pub length: f64,
}

/// Reads a row of a scenario file for `map`. Rows count from 1, after the `version` line.
pub fn scenario(path: &Path, row: usize, map: &Map) -> Result<Scenario> {
    with_file(path, |text| find(text, row, map))
}

fn find(text: &str, row: usize, map: &Map) -> Result<Scenario> {
    let rows = lines::filled(text).filter(|line| !line.text.starts_with("version"));
    let Some(line) = row.checked_sub(1).and_then(|index| rows.clone().nth(index)) else {
        return Err(match rows.count() {
            0 => Error::new("the file has no scenarios").with_hint("check that it is whole"),
            count => Error::new(format!("there is no row {row}"))
                .with_hint(format!("its rows are numbered from 1 to {count}")),
        });
    };
    parse(line.text, map).map_err(|error| line.locate(error))
}

fn parse(row: &str, map: &Map) -> Result<Scenario> {
    let malformed = || {
        Error::new(format!("{} is not a scenario", excerpt(row)))
            .with_hint("a row has: bucket, map, width, height, start x and y, goal x and y, length")
    };
    // The name of the map may hold spaces, so count from the end.
    let [_, _, .., width, height, x, y, goal_x, goal_y, length] =
        row.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(malformed());
    };
    let (Ok(width), Ok(height), Ok(length)) =
        (width.parse::<u32>(), height.parse::<u32>(), length.parse())
    else {
        return Err(malformed());
    };
    if map.grid().map(|grid| (grid.width(), grid.height())) != Some((width, height)) {
        let message = format!("this row is for a {width} × {height} grid, which the map is not");
        return Err(Error::new(message).with_hint("name the map that the scenario was made for"));
    }
    let (start, goal) = (map.find(&format!("{x},{y}"))?, map.find(&format!("{goal_x},{goal_y}"))?);
    Ok(Scenario { start, goal, length })
}
