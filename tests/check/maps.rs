//! Problems to search: typed in, or random.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use searchreel_recorder::search::Search;
use searchreel_traces::map::json;
use searchreel_traces::{LandmarkId, Map, Rules, Run, Side};
use serde_json::{Value, json};

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A map with its start and goal, and the JSON that a trace would hold it as.
#[derive(Clone)]
pub struct Problem {
    pub json: Value,
    pub map: Arc<Map>,
    pub start: LandmarkId,
    pub goal: LandmarkId,
}

impl Problem {
    pub fn new(json: Value) -> Self {
        let map = json::parse(&json.to_string()).unwrap();
        Self { start: map.start.unwrap(), goal: map.goals[0], map: Arc::new(map), json }
    }

    /// A grid with an `S` and a `G`.
    pub fn grid(rows: &[&str], moves: u8) -> Self {
        Self::new(json!({"grid": rows, "moves": moves}))
    }

    /// A graph from the first landmark named to `goal`. An h that is not given is 0.
    pub fn graph(
        directed: bool,
        edges: &[(&str, &str, u32)],
        h: &[(&str, u32)],
        goal: &str,
    ) -> Self {
        let mut names: Vec<_> = edges.iter().flat_map(|&(a, b, _)| [a, b]).collect();
        names.sort_unstable();
        names.dedup();
        let h = |name| h.iter().find(|it| it.0 == name).map_or(0, |it| it.1);
        Self::new(json!({
            "directed": directed,
            "graph": {"start": edges[0].0, "goal": goal},
            "nodes": Value::from_iter(names.iter().map(|&id| json!({"id": id, "h": h(id)}))),
            "edges": Value::from_iter(edges.iter().map(|(a, b, cost)| json!({"source": a, "target": b, "weight": cost}))),
        }))
    }

    /// The same problem with one key of its map set.
    pub fn with(&self, key: &str, value: impl Into<Value>) -> Self {
        let mut json = self.json.clone();
        json[key] = value.into();
        Self::new(json)
    }

    pub fn search(&self, rules: Rules) -> searchreel_traces::Result<Search> {
        Search::new(Arc::clone(&self.map), self.start, vec![self.goal], rules, None)
    }

    pub fn record(&self, rules: Rules) -> Run {
        self.search(rules).unwrap().record().unwrap()
    }

    /// The map's table, or the default h.
    pub fn h(&self) -> Vec<f64> {
        let search = self.search(Rules::default()).unwrap();
        let ids = (0..self.map.landmark_count() as u32).map(LandmarkId);
        ids.map(|at| search.header().h(at, Side::Forward).unwrap()).collect()
    }
}

/// A square grid whose cells are drawn from `cells`, from one corner to the other.
pub fn random_grid(rng: &mut ChaCha8Rng, size: usize, cells: &str, moves: u8) -> Problem {
    let mut cell = |x: usize, y: usize| match x + y {
        0 => 'S',
        far if far == 2 * size - 2 => 'G',
        _ => char::from(cells.as_bytes()[rng.random_range(0..cells.len())]),
    };
    let rows: Vec<String> = (0..size).map(|y| (0..size).map(|x| cell(x, y)).collect()).collect();
    Problem::new(json!({"grid": rows, "moves": moves}))
}

/// Landmarks on a line, with ties, loops, parallel connections and some that cost nothing.
/// Its h is admissible; it is consistent unless `ragged`.
fn random_graph(rng: &mut ChaCha8Rng, size: u32, ragged: bool) -> Problem {
    let x: Vec<u32> = (0..size).map(|i| if i == 1 { 0 } else { rng.random_range(0..8) }).collect();
    let nodes = (0..size as usize).map(|i| {
        let h = if ragged && rng.random_bool(0.5) { 0 } else { x[i] };
        json!({"id": format!("n{i}"), "h": f64::from(h) / 10.0})
    });
    let nodes = Value::from_iter(nodes);
    let edges = (0..2 * size).map(|_| {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..size as usize));
        let cost = f64::from(x[a].abs_diff(x[b]) + rng.random_range(0..4)) / 10.0;
        json!({"source": format!("n{a}"), "target": format!("n{b}"), "weight": cost})
    });
    let edges = Value::from_iter(edges);
    let ends = json!({"start": "n0", "goal": "n1"});
    Problem::new(
        json!({"directed": rng.random_bool(0.4), "graph": ends, "nodes": nodes, "edges": edges}),
    )
}

/// One of every kind of map, in turn.
pub fn random_problem(seed: u64, size: u32) -> Problem {
    let rng = &mut seeded(seed);
    let side = size as usize / 2;
    match seed % 6 {
        0 => random_graph(rng, size, false),
        1 | 2 => random_graph(rng, size, true),
        3 => random_grid(rng, side, "....#39", 4),
        4 => random_grid(rng, side, "....#2", 8),
        _ => random_grid(rng, side, "...#", 8)
            .with("corners", ["never", "one", "both"][seed as usize / 6 % 3]),
    }
}
