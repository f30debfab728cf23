//! Runs to talk about.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use searchreel_recorder::search::Search;
use searchreel_traces::{
    Algorithm, GoalTest, Map, Prune, Rules, Run, TieBreak, Until, format, map,
};
use serde_json::{Value, json};

pub type Dice = ChaCha8Rng;

pub fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

pub fn rules(algorithm: Algorithm) -> Rules {
    Rules { algorithm: Some(algorithm), ..Rules::default() }
}

pub fn parsed(map: &Value) -> Arc<Map> {
    Arc::new(map::json::parse(&map.to_string()).unwrap())
}

/// None if the rules make no sense together, or not on this map.
pub fn record(map: &Arc<Map>, rules: Rules) -> Option<Run> {
    let search = Search::new(map.clone(), map.start?, map.goals.clone(), rules, None).ok()?;
    Some(search.record().unwrap())
}

pub fn builtin(name: &str, rules: Rules) -> Run {
    record(&Arc::new(searchreel_recorder::read::builtin(name).unwrap()), rules).unwrap()
}

/// Another program's trace.
pub fn logged(header: Value, events: &[Value]) -> Run {
    format::read_from(text(header, events).as_bytes(), &Default::default()).unwrap().run
}

pub fn text(mut header: Value, events: &[Value]) -> String {
    header["searchreel"] = json!(1);
    [header].iter().chain(events).map(|line| format!("{line}\n")).collect()
}

/// A small grid with √2 diagonals, or a graph with ties, loops, parallel and one-way connections,
/// at a scale from tiny to huge, with short names or long ones.
pub fn random_map(dice: &mut Dice) -> Arc<Map> {
    if dice.random_bool(0.25) {
        let mut cell = |x, y| match (x, y) {
            (0, 0) => 'S',
            (5, 3) => 'G',
            _ if dice.random_bool(0.2) => '#',
            _ => '.',
        };
        let rows: Vec<String> = (0..4).map(|y| (0..6).map(|x| cell(x, y)).collect()).collect();
        return parsed(&json!({"grid": rows, "moves": 8}));
    }
    let size = dice.random_range(2..9u8);
    let scale = *[1.0, 1.0, 1.0, 0.1, 2f64.sqrt(), 0.00001, 1.4142e-5, 1e11].choose(dice).unwrap();
    let long = dice.random_bool(0.4);
    let name = |at: u8| match (char::from(b'A' + at), long) {
        (letter, true) => format!("Drobeta Turnu Severin {letter}"),
        (letter, false) => letter.into(),
    };
    let node = |at| {
        let (x, y) = (dice.random_range(0..4) as f64, dice.random_range(0..4) as f64);
        json!({"id": name(at), "x": x * scale, "y": y * scale})
    };
    let nodes: Vec<_> = (0..size).map(node).collect();
    let edge = |_| {
        let [from, to] = [(); 2].map(|()| name(dice.random_range(0..size)));
        let cost = if dice.random_bool(0.02) { 0 } else { dice.random_range(2..6) };
        json!({"source": from, "target": to, "weight": f64::from(cost) * scale})
    };
    let edges: Vec<_> = (0..size * 2).map(edge).collect();
    let (directed, problem) =
        (dice.random_bool(0.2), json!({"start": name(0), "goal": name(size - 1)}));
    parsed(&json!({"directed": directed, "graph": problem, "nodes": nodes, "edges": edges}))
}

/// A run under any rules that the recorder accepts.
pub fn random_run(map: &Arc<Map>, dice: &mut Dice) -> Run {
    loop {
        let algorithm = *Algorithm::ALL.choose(dice).unwrap();
        let rules = Rules {
            prune: Prune::ALL.choose(dice).copied().filter(|_| dice.random()),
            until: Until::ALL.choose(dice).copied().filter(|_| dice.random()),
            tie_break: TieBreak::ALL.choose(dice).copied().filter(|_| dice.random()),
            keep_ties: dice.random_bool(0.1),
            goal_test: if dice.random_bool(0.1) { GoalTest::Queued } else { GoalTest::Taken },
            weight: (algorithm == Algorithm::Astar && dice.random_bool(0.3)).then_some(1.25),
            bidirectional: dice.random_bool(0.35),
            max_steps: Some(300),
            ..rules(algorithm)
        };
        if let Some(run) = record(map, rules) {
            return run;
        }
    }
}
