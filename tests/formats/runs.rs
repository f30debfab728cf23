//! Runs to store, and ways to store and compare them.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use searchreel_recorder::search::Search;
use searchreel_traces::format::{self, Form, Loaded, ReadOptions};
use searchreel_traces::map::{Cell, Grid, Landmark, Moves, Position, Terrain, json};
use searchreel_traces::*;

pub fn bytes(run: &Run, form: Form) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_to(run, &mut bytes, form).unwrap();
    bytes
}

pub fn load(bytes: impl AsRef<[u8]>) -> Result<Loaded> {
    format::read_from(bytes.as_ref(), &ReadOptions::default())
}

#[track_caller]
pub fn run_of(bytes: impl AsRef<[u8]>) -> Run {
    load(bytes).unwrap().run
}

/// Every event of the steps up to `last`.
pub fn events(run: &Run, last: u32) -> Vec<Event> {
    (0..=last).flat_map(|step| run.step(step).events()).collect()
}

#[track_caller]
pub fn assert_same(a: &Run, b: &Run) {
    assert_eq!(a.header(), b.header());
    assert_eq!(events(a, a.step_count()), events(b, b.step_count()));
    assert_eq!(a.end(), b.end());
}

/// Each step's landmark and verdict: `S:extended G:goal`.
pub fn story(run: &Run) -> String {
    let step = |it: Step<'_>| format!("{}:{}", it.node().unwrap().name(), it.verdict().unwrap());
    run.steps().map(step).collect::<Vec<_>>().join(" ")
}

pub fn rules(algorithm: Algorithm, prune: Prune) -> Rules {
    Rules { algorithm: Some(algorithm), prune: Some(prune), ..Rules::default() }
}

/// The search that a map suggests.
pub fn search(map: Map, rules: Rules) -> Search {
    let (start, goals) = (map.start.unwrap(), map.goals.clone());
    Search::new(Arc::new(map), start, goals, rules, None).unwrap()
}

/// A square with a fifth of its cells walls, to be crossed from corner to corner.
pub fn grid(side: u32, seed: u64) -> Map {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let last = side * side - 1;
    let is_near_corner = |i: u32| [i, last - i].iter().any(|i| i % side < 3 && i / side < 3);
    let cell = |i| if !is_near_corner(i) && rng.random_bool(0.2) { Cell::WALL } else { Cell::FREE };
    let grid = Grid::new(side, (0..=last).map(cell).collect(), Moves::EIGHT).unwrap();
    let (start, goals) = (Some(LandmarkId(0)), vec![LandmarkId(last)]);
    Map { start, goals, ..Map::new(Terrain::Grid(grid)) }
}

pub fn graph(rng: &mut ChaCha8Rng) -> Map {
    let count = rng.random_range(2..9);
    let name = |i: u32| format!("{}{i}", ["", "é \"", "</script>\\"][i as usize % 3]);
    let node = |i| serde_json::json!({ "id": name(i), "x": rng.random::<f64>(), "y": i });
    let nodes: Vec<_> = (0..count).map(node).collect();
    let edge = |_| {
        let [source, target] = [(); 2].map(|()| name(rng.random_range(0..count)));
        let (weight, directed) = (f64::from(rng.random_range(0..30)) / 10.0, rng.random_bool(0.3));
        serde_json::json!({ "source": source, "target": target, "weight": weight, "directed": directed })
    };
    let edges: Vec<_> = (0..count * 2).map(edge).collect();
    let graph = serde_json::json!({ "start": name(0), "goal": name(1) });
    json::parse(&serde_json::json!({ "graph": graph, "nodes": nodes, "edges": edges }).to_string())
        .unwrap()
}

/// Events of every kind with awkward values, in any order that is possible.
pub fn arbitrary(seed: u64) -> Run {
    const TEXTS: [&str; 7] = ["", "A", "0,0", "(1, 1)", "a\n\u{7f}\"{", "\"event\": 😀", "007"];
    const VALUES: [f64; 8] = [0.0, -0.0, 1.0, 0.1, -2.5, 1e300, 5e-324, 9.223_372_036_854_776e18];
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let text = |rng: &mut ChaCha8Rng| *TEXTS.choose(rng).unwrap();
    let value = |rng: &mut ChaCha8Rng| VALUES.choose(rng).copied().filter(|_| rng.random());
    let landmark = |rng: &mut ChaCha8Rng| Landmark {
        name: text(rng).into(),
        alias: rng.random::<bool>().then(|| text(rng).into()),
        position: value(rng).map(|x| Position { x, y: 0.1 }),
    };
    let details = |rng: &mut ChaCha8Rng| -> Details {
        let key = ["event", "at", "map", "details", "k"].choose(rng).unwrap();
        [((*key).to_owned(), serde_json::json!([text(rng), value(rng), { "n": 1 }]))]
            .into_iter()
            .collect()
    };
    let map = [None, Some(grid(4, seed)), Some(graph(rng))].choose(rng).unwrap().clone();
    let count = map.as_ref().map_or(0, Map::landmark_count) as u32 + 2;
    let estimates = [
        Estimate::Table((0..u64::from(count) - 2).collect()),
        Estimate::Cells(Metric::Moves { major: 1_000_000_000, minor: 7 }),
        Estimate::Cells(Metric::Straight(u64::from(u32::MAX) + 5)),
    ];
    let header = Header {
        z_inferred: false,
        heuristic: estimates.choose(rng).cloned().filter(|_| rng.random()).map(|forward| {
            Heuristic {
                name: text(rng).into(),
                forward,
                backward: estimates.choose(rng).cloned().filter(|_| rng.random()),
            }
        }),
        unit: map.as_ref().map(Map::unit).filter(|_| rng.random()),
        map: map.map(Arc::new),
        landmarks: vec![landmark(rng), landmark(rng)],
        start: rng.random::<bool>().then(|| LandmarkId(rng.random_range(0..count))),
        goals: (0..rng.random_range(0..3))
            .map(|_| LandmarkId(rng.random_range(0..count)))
            .collect(),
        rules: Rules {
            algorithm: Algorithm::ALL.choose(rng).copied().filter(|_| rng.random()),
            other_algorithm: [None, Some("mine"), Some("A*")].choose(rng).unwrap().map(Into::into),
            prune: Prune::ALL.choose(rng).copied(),
            until: Until::ALL.choose(rng).copied().filter(|_| rng.random()),
            tie_break: TieBreak::ALL.choose(rng).copied().filter(|_| rng.random()),
            keep_ties: rng.random(),
            goal_test: *GoalTest::ALL.choose(rng).unwrap(),
            weight: Some(1.1).filter(|_| rng.random()),
            width: Some(3).filter(|_| rng.random()),
            bidirectional: rng.random(),
            max_steps: Some(u32::MAX).filter(|_| rng.random()),
            preset: rng.random::<bool>().then(|| text(rng).into()),
        },
        details: details(rng),
    };
    let mut builder = RunBuilder::new(header).unwrap();
    let mut judged = true;
    for _ in 0..rng.random_range(0..120) {
        let run = builder.run();
        let queued: Vec<_> = run.queued(run.step_count()).map(Node::id).collect();
        let queued = queued.choose(rng).copied();
        let at = LandmarkId(rng.random_range(0..run.landmark_count() as u32));
        let node = (run.node_count() > 0).then(|| NodeId(rng.random_range(0..run.node_count())));
        let rival = node.filter(|_| rng.random());
        let event = match (rng.random_range(0..20), queued, node) {
            (0, ..) => Event::Landmark(Box::new(landmark(rng))),
            (1, ..) => Event::Note(text(rng).into()),
            (2, ..) => Event::Details(Box::new(details(rng))),
            (3, Some(node), _) => Event::Drop(node),
            (4, Some(forward), Some(backward)) => Event::Meet(Meet { forward, backward }),
            (5, None, _) => Event::Restart(value(rng)),
            (6, ..) => Event::Skip(Skip { at, reason: Reason::from_word(text(rng)), rival }),
            (7..11, Some(node), _) if judged => {
                judged = false;
                Event::Pop(Pop { node, z: value(rng), f: value(rng) })
            }
            (7..11, ..) if !judged => {
                judged = true;
                let reason = rng.random_bool(0.2).then(|| text(rng).into());
                Event::Verdict(Ruling {
                    verdict: *Verdict::ALL.choose(rng).unwrap(),
                    rival,
                    reason,
                })
            }
            (11..16, ..) => {
                let fates = [Fate::Queued, Fate::OnPath, Fate::Detour, Fate::Visited];
                let Ok(event) = builder.spell_out(*fates.choose(rng).unwrap()) else { continue };
                event
            }
            _ => Event::Push(Push {
                side: *Side::ALL.choose(rng).unwrap(),
                h: value(rng),
                f: value(rng),
                replaces: queued.filter(|_| rng.random_bool(0.2)),
                ..Push::new(rival, at, value(rng).unwrap_or(2.0))
            }),
        };
        builder.event(event).unwrap();
    }
    if rng.random_bool(0.8) {
        let path = (0..rng.random_range(0..3)).map(LandmarkId).collect();
        let (path, cost) = (rng.random::<bool>().then_some(path), value(rng));
        let outcome = *Outcome::ALL.choose(rng).unwrap();
        builder.event(Event::End(End { outcome, path, cost, optimal: rng.random() })).unwrap();
    }
    builder.finish()
}
