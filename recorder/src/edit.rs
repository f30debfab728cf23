//! Changing a map. Each change says what it did.

use std::convert::identity;

use searchreel_traces::explain::number;
use searchreel_traces::map::{
    Cell, Connection, Coordinates, Costs, Graph, GraphParts, Grid, Position, Terrain,
};
use searchreel_traces::{Error, LandmarkId, Map, Result};

/// A change to a map's terrain.
#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    /// Puts a landmark somewhere else. Costs that are lengths follow.
    Move(String, Position),
    /// Disconnects two landmarks that are connected, else connects them. With a cost, they end up
    /// connected at that cost.
    Toggle(String, String, Option<f64>),
    /// Makes a wall free, or any other cell a wall.
    ToggleCell(String),
}

/// Makes a change and describes it. The map's table of h, which may no longer hold, is dropped.
pub fn apply(map: Map, change: &Change) -> Result<(Map, String)> {
    let (terrain, done) = match (change, &map.terrain) {
        (Change::Move(name, position), Terrain::Graph(graph)) => {
            edit_graph(graph, |parts| Ok(relocate(parts, map.find(name)?, *position)))?
        }
        (Change::Toggle(a, b, cost), Terrain::Graph(graph)) => {
            edit_graph(graph, |parts| toggle(parts, map.find(a)?, map.find(b)?, *cost))?
        }
        (Change::ToggleCell(name), Terrain::Grid(grid)) => toggle_cell(&map, grid, name)?,
        (Change::ToggleCell(_), Terrain::Graph(_)) => {
            let hint = "write --toggle A B, or --toggle A B COST";
            return Err(Error::new("a connection has two landmarks").with_hint(hint));
        }
        (_, Terrain::Grid(_)) => {
            return Err(Error::new("the cells of a grid cannot be moved or connected")
                .with_hint("to add or remove a wall, write --toggle X,Y"));
        }
    };
    Ok((Map { terrain, table: None, ..map }, done))
}

/// Sets the goals, and drops a table of h that was made for another goal.
pub fn set_goals(map: &mut Map, goals: Vec<LandmarkId>) {
    let still_holds = |table: &Vec<f64>| match goals[..] {
        [only] if map.goals.is_empty() => table[only.index()] == 0.0,
        _ => goals == map.goals,
    };
    map.table = map.table.take().filter(still_holds);
    map.goals = goals;
}

fn edit_graph(
    graph: &Graph,
    edit: impl FnOnce(&mut GraphParts) -> Result<String>,
) -> Result<(Terrain, String)> {
    let mut parts = graph.parts().clone();
    let done = edit(&mut parts)?;
    if let Some(position) = parts.landmarks.iter().filter_map(|it| it.position).find(|it| {
        let limit = if parts.coordinates == Coordinates::Degrees { 90.0 } else { 1e100 };
        !(it.x.abs() <= 1e100 && it.y.abs() <= limit)
    }) {
        let message = format!("{},{} is not a place on this map", position.x, position.y);
        return Err(Error::new(message).with_hint("write x,y; in degrees, longitude,latitude"));
    }
    Ok((Terrain::Graph(Graph::new(parts)?), done))
}

fn length(parts: &GraphParts, from: LandmarkId, to: LandmarkId) -> Option<f64> {
    let [from, to] = [from, to].map(|at| parts.landmarks[at.index()].position);
    Some(parts.coordinates.distance(from?, to?))
}

/// How a cost follows from a length on this map, if most of its costs do.
fn pricing(parts: &GraphParts) -> Option<fn(f64) -> f64> {
    let rules: &[fn(f64) -> f64] = match parts.costs {
        Costs::Given => &[f64::ceil, identity],
        Costs::Length => &[identity],
        Costs::One => &[],
    };
    rules.iter().copied().find(|&rule| {
        let fits = |it: &&Connection| length(parts, it.from, it.to).map(rule) == Some(it.cost);
        parts.connections.iter().filter(fits).count() * 2 >= parts.connections.len()
    })
}

fn relocate(parts: &mut GraphParts, at: LandmarkId, position: Position) -> String {
    let rule = pricing(parts);
    let price = |parts: &GraphParts, index: usize| {
        let connection = &parts.connections[index];
        Some(rule?(length(parts, connection.from, connection.to)?))
    };
    let touches = |it: &Connection| it.from == at || it.to == at;
    let touching: Vec<(usize, bool)> = (parts.connections.iter().enumerate())
        .filter(|(_, it)| touches(it))
        .map(|(index, it)| (index, price(parts, index) == Some(it.cost)))
        .collect();
    parts.landmarks[at.index()].position = Some(position);
    for &(index, follows) in &touching {
        if let Some(cost) = price(parts, index).filter(|_| follows) {
            parts.connections[index].cost = cost;
        }
        parts.connections[index].bends = Box::default();
    }
    let costs = match touching.iter().filter(|it| it.1).count() {
        0 => "no cost changes".to_owned(),
        1 => "1 cost follows its new length".to_owned(),
        count => format!("{count} costs follow their new lengths"),
    };
    let (name, Position { x, y }) = (&parts.landmarks[at.index()].name, position);
    format!("moved {name} to {x},{y}; {costs}")
}

fn toggle(
    parts: &mut GraphParts,
    a: LandmarkId,
    b: LandmarkId,
    cost: Option<f64>,
) -> Result<String> {
    let [from, to] = [a, b].map(|at| parts.landmarks[at.index()].name.clone());
    let leads =
        |it: &Connection| (it.from, it.to) == (a, b) || !it.one_way && (it.to, it.from) == (a, b);
    let is_connected = parts.connections.iter().any(leads);
    let price = match cost {
        Some(cost) => cost,
        None if is_connected => {
            parts.connections.retain(|it| !leads(it));
            return Ok(format!("disconnected {from} from {to}"));
        }
        None if parts.costs == Costs::One => 1.0,
        None => {
            pricing(parts).zip(length(parts, a, b)).map(|(rule, it)| rule(it)).ok_or_else(|| {
                Error::new(format!("the connection from {from} to {to} needs a cost"))
                    .with_hint("this map's costs are not lengths, so write --toggle A B COST")
            })?
        }
    };
    if cost.is_some() {
        parts.costs = Costs::Given;
    }
    if is_connected {
        parts.connections.iter_mut().filter(|it| leads(it)).for_each(|it| it.cost = price);
        return Ok(format!("{from} to {to} now costs {}", number(price)));
    }
    let one_way = !parts.connections.is_empty() && parts.connections.iter().all(|it| it.one_way);
    parts.connections.push(Connection { one_way, ..Connection::new(a, b, price) });
    let way = if one_way { ", one way," } else { "" };
    Ok(format!("connected {from} to {to}{way} at cost {}", number(price)))
}

fn toggle_cell(map: &Map, grid: &Grid, name: &str) -> Result<(Terrain, String)> {
    let at = map.lookup(name).map_or_else(|| map.find(name), Ok)?;
    let (mut cells, name) = (grid.cells().to_vec(), map.name(at));
    let (cell, now) = match cells[at.index()] {
        Cell::WALL => (Cell::FREE, "free"),
        _ => (Cell::WALL, "a wall"),
    };
    cells[at.index()] = cell;
    let grid = Grid::new(grid.width(), cells, grid.moves())?;
    Ok((Terrain::Grid(grid), format!("{name} is now {now}")))
}
