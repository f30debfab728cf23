//! The line that says how a file was read.

use searchreel_traces::Map;
use searchreel_traces::explain::{count, counted, number};
use searchreel_traces::map::{Cell, Coordinates, Costs, Graph, Grid, Terrain};

/// Describes a map in one line, with `notes` on how it came about.
pub fn summary(map: &Map, notes: &[String]) -> String {
    let phrases = match &map.terrain {
        Terrain::Graph(graph) => graph_phrases(graph),
        Terrain::Grid(grid) => grid_phrases(grid),
    };
    match notes {
        [] => phrases.join(", "),
        _ => format!("{}; {}", phrases.join(", "), notes.join(", ")),
    }
}

fn graph_phrases(graph: &Graph) -> Vec<String> {
    let parts = graph.parts();
    let (landmarks, connections) = (parts.landmarks.len(), parts.connections.len());
    let connections = match parts.connections.iter().filter(|it| it.one_way).count() {
        0 => counted(connections, "two-way connection"),
        all if all == connections => counted(all, "one-way connection"),
        some => format!("{} connections ({} one-way)", count(connections), count(some)),
    };
    let mut phrases = vec![counted(landmarks, "landmark"), connections];
    match parts.landmarks.iter().filter(|it| it.position.is_none()).count() {
        0 => {}
        all if all == landmarks => phrases.push("no coordinates".to_owned()),
        some => phrases.push(format!("{} without coordinates", counted(some, "landmark"))),
    }
    if parts.coordinates == Coordinates::Degrees {
        phrases.push("coordinates in degrees".to_owned());
    }
    match parts.costs {
        Costs::Given => {}
        Costs::Length => phrases.push("costs are straight lines".to_owned()),
        Costs::One => phrases.push("every cost 1".to_owned()),
    }
    phrases
}

fn grid_phrases(grid: &Grid) -> Vec<String> {
    // Counting in bytes lets the loop vectorise.
    let count = |cells: &[Cell]| cells.iter().map(|&it| u8::from(it == Cell::WALL)).sum::<u8>();
    let walls: usize = grid.cells().chunks(128).map(|cells| usize::from(count(cells))).sum();
    let moves = grid.moves();
    let mut phrases = vec![
        format!("{} × {} cells", grid.width(), grid.height()),
        counted(walls, "wall"),
        format!("{} moves", if moves.diagonals { 8 } else { 4 }),
    ];
    phrases.extend(moves.straight.map(|cost| format!("straight {}", number(cost))));
    if moves.diagonals {
        phrases.extend(moves.diagonal.map(|cost| format!("diagonal {}", number(cost))));
        phrases.push(format!("corners {}", moves.corners));
    }
    phrases
}
