//! The conformance pairs in `traces/samples`.
//!
//! With `SEARCHREEL_ADD_SAMPLES` set, pairs that are missing are written. None is ever replaced.

use std::path::PathBuf;

use searchreel_traces::format::Form;
use searchreel_traces::map::json;
use searchreel_traces::*;

use crate::runs::*;

/// The pairs that come from a `NAME.short.jsonl`.
pub const SHORT: [&str; 6] = ["two-sided", "restart", "drop", "update", "no-map", "faulty"];

/// Greedy reaches C by the dear way first.
const TRAP: &str = r#"{"graph": {"start": "S", "goal": "G"},
    "nodes": [{"id": "S", "x": 0, "y": 1, "h": 4}, {"id": "A", "x": 2, "y": 2, "h": 1},
              {"id": "B", "x": 1, "y": 0, "h": 3}, {"id": "C", "x": 3, "y": 0, "h": 2},
              {"id": "G", "x": 4, "y": 2, "h": 0}],
    "edges": [{"source": "S", "target": "A", "weight": 1}, {"source": "S", "target": "B", "weight": 2},
              {"source": "A", "target": "C", "weight": 10}, {"source": "B", "target": "C", "weight": 1},
              {"source": "C", "target": "G", "weight": 3}]}"#;

const MARSH: &str = r#"{"grid": ["S.3.", ".#9.", "..#G"], "moves": 8, "corners": "one"}"#;

const LAKE: &str =
    r#"{"grid": ["S.#..", "..#..", "....G"], "moves": 8, "straight": 10, "diagonal": 14}"#;

const LENGTHS: &str = r#"{"graph": {"start": "a", "goal": "d"},
    "nodes": [{"id": "a", "x": 0, "y": 0}, {"id": "b", "x": 1, "y": 1},
              {"id": "c", "x": 2, "y": -1}, {"id": "d", "x": 3, "y": 0}],
    "edges": [{"source": "a", "target": "b"}, {"source": "c", "target": "a", "directed": true},
              {"source": "b", "target": "c", "bends": [[2, 1]]}, {"source": "c", "target": "d"}]}"#;

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "traces", "samples", name].iter().collect()
}

pub fn read(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn current() -> Vec<(&'static str, Run)> {
    let parse = |text| json::parse(text).unwrap();
    let two_sided = |algorithm, prune| Rules { bidirectional: true, ..rules(algorithm, prune) };
    let recorded = [
        ("greedy", parse(TRAP), rules(Algorithm::Greedy, Prune::Detours)),
        ("greedy-closed-set", parse(TRAP), rules(Algorithm::Greedy, Prune::Extended)),
        ("lengths", parse(LENGTHS), rules(Algorithm::Astar, Prune::Detours)),
        ("lengths-two-sided", parse(LENGTHS), two_sided(Algorithm::Astar, Prune::Detours)),
        ("marsh", parse(MARSH), rules(Algorithm::Astar, Prune::Early)),
        ("marsh-two-sided", parse(MARSH), two_sided(Algorithm::Ucs, Prune::Early)),
        ("jumps", parse(LAKE), rules(Algorithm::Jps, Prune::Detours)),
        ("rounds", parse(LAKE), rules(Algorithm::Idastar, Prune::Detours)),
        ("two-chunks", grid(18, 1), rules(Algorithm::Bfs, Prune::Visited)),
    ];
    let record = |(name, map, rules)| {
        (name, search(map, Rules { max_steps: Some(1000), ..rules }).record().unwrap())
    };
    let resolve = |name| (name, run_of(read(&format!("{name}.short.jsonl"))));
    recorded.map(record).into_iter().chain(SHORT.map(resolve)).collect()
}

#[test]
fn both_files_of_every_pair_hold_the_same_run() {
    let files = path("").read_dir().unwrap().map(|file| file.unwrap().file_name());
    let names: Vec<_> =
        files.filter_map(|it| Some(it.to_str()?.strip_suffix(".trace")?.to_owned())).collect();
    assert!(names.len() > SHORT.len());
    for name in names {
        let [binary, text] =
            ["trace", "jsonl"].map(|it| load(read(&format!("{name}.{it}"))).unwrap());
        assert_same(&binary.run, &text.run);
        assert!(binary.warnings.is_empty() && text.warnings.is_empty(), "{name}");
    }
}

/// When the recorder changes on purpose, give the run a new name and keep the old pair.
#[test]
fn the_samples_are_what_would_be_written_today() {
    for (name, run) in current() {
        for (extension, form) in [("jsonl", Form::Text), ("trace", Form::Binary)] {
            let file = format!("{name}.{extension}");
            if std::env::var_os("SEARCHREEL_ADD_SAMPLES").is_some() && !path(&file).exists() {
                std::fs::write(path(&file), bytes(&run, form)).unwrap();
            }
            assert_same(&run_of(read(&file)), &run);
        }
    }
}

#[test]
fn the_samples_show_what_they_are_named_for() {
    let current = current();
    let sample = |name: &str| &current.iter().find(|it| it.0 == name).unwrap().1;
    let cost = |name: &str| sample(name).answer().unwrap().cost.unwrap();
    assert_eq!((cost("greedy"), cost("greedy-closed-set")), (6.0, 14.0));
    assert_eq!(
        (cost("two-sided"), sample("two-sided").bests()[0].backward),
        (8.0, Some(NodeId(3)))
    );
    for name in ["lengths", "marsh"] {
        let two_sided = format!("{name}-two-sided");
        let backward = |step: &Step| step.node().is_some_and(|it| it.side() == Side::Backward);
        let fates = sample(&two_sided).steps().filter(backward).flat_map(Step::fates);
        assert!(fates.count() > 1, "{name}");
        assert_eq!(cost(&two_sided), cost(name));
    }
    assert_eq!((cost("jumps"), cost("rounds")), (54.0, 54.0));
    assert!(sample("rounds").rounds().len() > 1);
    assert_eq!(sample("restart").rounds().len(), 2);
    assert_eq!(sample("drop").queue_len(1), 1);
    assert_eq!(sample("update").node(NodeId(3)).replaces(), Some(NodeId(2)));
    assert_eq!((cost("no-map"), sample("no-map").map()), (4.0, None));
    assert_eq!(crate::faults::chunk_ends(&bytes(sample("two-chunks"), Form::Binary)).len(), 3);
}
