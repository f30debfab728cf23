//! The streams of the header chunk: settings, problem, map and estimates.

use std::sync::Arc;

use super::record::{WireLandmark, position};
use super::wire::{Input, code, coded, malformed, put, put_list};
use crate::Result;
use crate::format::fields::Fields;
use crate::format::settings;
use crate::header::{Estimate, Header, Heuristic, Metric};
use crate::map::{
    Cell, Connection, Coordinates, Corners, Costs, Graph, GraphParts, Grid, LandmarkId, Map, Moves,
    Terrain,
};

const CORNERS: [Corners; 3] = [Corners::Never, Corners::One, Corners::Both];
const COORDINATES: [Coordinates; 2] = [Coordinates::Plane, Coordinates::Degrees];
const COSTS: [Costs; 3] = [Costs::Given, Costs::Length, Costs::One];

const GRAPH: u8 = 0;
const GRID: u8 = 1;

const TABLE: u8 = 0;
const MOVES: u8 = 1;
const STRAIGHT: u8 = 2;

pub fn pack(header: &Header) -> [Vec<u8>; 4] {
    let (mut problem, mut map, mut estimates) = (Vec::new(), Vec::new(), Vec::new());
    put_ends(&mut problem, header.start, &header.goals);
    put_list(&mut problem, header.landmarks.iter().map(WireLandmark::of));
    header.map.iter().for_each(|it| put_map(&mut map, it));
    if let Some(heuristic) = &header.heuristic {
        put(&mut estimates, &heuristic.name);
        put_estimate(&mut estimates, &heuristic.forward);
        heuristic.backward.iter().for_each(|it| put_estimate(&mut estimates, it));
    }
    let settings = serde_json::Value::Object(settings::write(header)).to_string();
    [settings.into_bytes(), problem, map, estimates]
}

pub fn unpack([settings, problem, map, estimates]: [Vec<u8>; 4]) -> Result<Header> {
    let settings = str::from_utf8(&settings).map_err(|_| malformed("text that is not UTF-8"))?;
    let mut header = settings::read(Fields::parse(settings)?)?;
    let mut input = Input(&problem);
    (header.start, header.goals) = read_ends(&mut input)?;
    header.landmarks = input.list(WireLandmark::read)?;
    if !map.is_empty() {
        header.map = Some(Arc::new(read_map(&mut Input(&map))?));
    }
    if !estimates.is_empty() {
        let mut input = Input(&estimates);
        let (name, forward) = (input.take::<&str>()?.into(), read_estimate(&mut input)?);
        let backward = (!input.0.is_empty()).then(|| read_estimate(&mut input)).transpose()?;
        header.heuristic = Some(Heuristic { name, forward, backward });
    }
    Ok(header)
}

fn put_ends(out: &mut Vec<u8>, start: Option<LandmarkId>, goals: &[LandmarkId]) {
    put(out, start.map(|at| at.0));
    put_list(out, goals.iter().map(|at| at.0));
}

fn read_ends(input: &mut Input<'_>) -> Result<(Option<LandmarkId>, Vec<LandmarkId>)> {
    let start = input.take::<Option<u32>>()?.map(LandmarkId);
    Ok((start, input.list(|it| it.take().map(LandmarkId))?))
}

fn put_map(out: &mut Vec<u8>, map: &Map) {
    match &map.terrain {
        Terrain::Graph(graph) => put_graph(out, graph.parts()),
        Terrain::Grid(grid) => put_grid(out, grid),
    }
    put_ends(out, map.start, &map.goals);
    put(out, &map.table);
}

fn read_map(input: &mut Input<'_>) -> Result<Map> {
    let mut map = Map::new(match input.take()? {
        GRAPH => Terrain::Graph(read_graph(input)?),
        GRID => Terrain::Grid(read_grid(input)?),
        _ => return Err(malformed("an unknown kind of map")),
    });
    (map.start, map.goals) = read_ends(input)?;
    map.table = input.take::<bool>()?.then(|| input.list(Input::take::<f64>)).transpose()?;
    let fits = |table: &Vec<f64>| {
        table.len() == map.landmark_count() && table.iter().all(|h| h.is_finite())
    };
    match map.start.iter().chain(&map.goals).all(|&at| map.contains(at))
        && map.table.iter().all(fits)
    {
        true => Ok(map),
        false => Err(malformed("a start, goal or table that does not fit its map")),
    }
}

fn put_graph(out: &mut Vec<u8>, parts: &GraphParts) {
    put(out, (GRAPH, code(&COORDINATES, parts.coordinates), code(&COSTS, parts.costs)));
    put_list(out, parts.landmarks.iter().map(WireLandmark::of));
    put(out, parts.connections.len() as u64);
    let mut last = 0;
    for Connection { from, to, cost, one_way, bends } in &parts.connections {
        let ends = (from.0.wrapping_sub(last) as i32, to.0.wrapping_sub(from.0) as i32);
        put(out, (ends, cost, one_way));
        put_list(out, bends.iter().map(|bend| (bend.x, bend.y)));
        last = from.0;
    }
}

fn read_graph(input: &mut Input<'_>) -> Result<Graph> {
    let (coordinates, costs) = (coded(&COORDINATES, input.take()?)?, coded(&COSTS, input.take()?)?);
    let landmarks = input.list(WireLandmark::read)?;
    let mut last = 0u32;
    let connections = input.list(|input| {
        let (from, to, cost, one_way) = input.take()?;
        last = last.wrapping_add_signed(from);
        let (from, to) = (LandmarkId(last), LandmarkId(last.wrapping_add_signed(to)));
        let bends = input.list(|it| position(it.take()?))?.into();
        Ok(Connection { from, to, cost, one_way, bends })
    })?;
    Graph::new(GraphParts { landmarks, connections, coordinates, costs })
}

fn put_grid(out: &mut Vec<u8>, grid: &Grid) {
    fn packed<const BITS: usize>(cells: &[Cell]) -> Vec<u8> {
        let byte = |cells: &[Cell]| cells.iter().rfold(0, |byte, cell| byte << BITS | cell.code());
        cells.chunks(8 / BITS).map(byte).collect()
    }
    let Moves { diagonals, corners, straight, diagonal } = grid.moves();
    put(out, (GRID, grid.width(), grid.height()));
    put(out, (diagonals, code(&CORNERS, corners), straight, diagonal));
    match grid.cells().iter().fold(0, |bits, cell| bits | cell.code()) {
        0 | 1 => put(out, (1u8, packed::<1>(grid.cells()))),
        _ => put(out, (4u8, packed::<4>(grid.cells()))),
    }
}

fn read_grid(input: &mut Input<'_>) -> Result<Grid> {
    let (width, height): (u32, u32) = input.take()?;
    let (diagonals, corners, straight, diagonal) = input.take()?;
    let moves = Moves { diagonals, corners: coded(&CORNERS, corners)?, straight, diagonal };
    let (bits, bytes): (u8, &[u8]) = input.take()?;
    let count = (width as usize).saturating_mul(height as usize);
    let misfit = || malformed("cells that do not fit their grid");
    if count > Grid::MAX_CELLS || bytes.len() != (count * usize::from(bits.min(8))).div_ceil(8) {
        return Err(misfit());
    }
    let mut cells = Vec::with_capacity(count + 8);
    match bits {
        1 => {
            let cell = |byte: u8, i| if byte >> i & 1 == 1 { Cell::FREE } else { Cell::WALL };
            let eight = |&byte: &u8| std::array::from_fn::<_, 8, _>(|i| cell(byte, i));
            cells.extend(bytes.iter().flat_map(eight));
        }
        4 => {
            for code in bytes.iter().flat_map(|byte| [byte & 15, byte >> 4]) {
                cells.push(Cell::from_code(code).ok_or_else(misfit)?);
            }
        }
        _ => return Err(misfit()),
    }
    cells.truncate(count);
    Grid::new(width, cells, moves)
}

fn put_estimate(out: &mut Vec<u8>, estimate: &Estimate) {
    match estimate {
        Estimate::Table(table) => put(out, (TABLE, table)),
        Estimate::Cells(Metric::Moves { major, minor }) => put(out, (MOVES, major, minor)),
        Estimate::Cells(Metric::Straight(ticks)) => put(out, (STRAIGHT, ticks)),
    }
}

fn read_estimate(input: &mut Input<'_>) -> Result<Estimate> {
    Ok(match input.take()? {
        TABLE => Estimate::Table(input.list(Input::take)?),
        MOVES => Estimate::Cells(Metric::Moves { major: input.take()?, minor: input.take()? }),
        STRAIGHT => Estimate::Cells(Metric::Straight(input.take()?)),
        _ => return Err(malformed("an unknown kind of estimate")),
    })
}
