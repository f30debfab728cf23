//! Nothing is lost between the forms.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use searchreel_traces::format::{self, Form, ReadOptions, TraceWriter, WriteOptions};
use searchreel_traces::*;

use crate::common::Desk;
use crate::runs::*;

#[test]
fn any_events_survive_both_forms_with_the_same_bytes() {
    for seed in 0..400 {
        let run = arbitrary(seed);
        let binary = bytes(&run, Form::Binary);
        let from_binary = run_of(&binary);
        assert_same(&run, &from_binary);
        let from_text = run_of(bytes(&from_binary, Form::Text));
        assert_same(&run, &from_text);
        assert!(bytes(&from_text, Form::Binary) == binary, "seed {seed}");
    }
}

#[test]
fn a_recording_has_the_same_bytes_streamed_or_converted() {
    let desk = Desk::new();
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for seed in 0..60 {
        let map = if seed % 7 == 0 { grid(20, seed) } else { graph(rng) };
        let algorithm = Algorithm::ALL[seed as usize % 10];
        let rules = Rules {
            algorithm: Some(algorithm),
            prune: Prune::ALL.choose(rng).copied().filter(|_| seed % 10 < 5),
            bidirectional: seed % 20 == 2,
            max_steps: Some(rng.random_range(1..400)),
            ..Rules::default()
        };
        let search =
            search(map, Rules { prune: rules.prune.filter(|_| !rules.bidirectional), ..rules });
        let names = ["a.trace", "a.jsonl", "a.trace.gz", "a.jsonl.gz"];
        for path in names.map(|name| desk.path(name)) {
            let mut writer =
                TraceWriter::create(&path, search.header(), &WriteOptions::default()).unwrap();
            search.run(&mut writer).unwrap();
            writer.finish().unwrap();
        }
        for name in names {
            let run = run_of(desk.read(name));
            assert!(bytes(&run, Form::Binary) == desk.read("a.trace"), "seed {seed}, {name}");
            assert!(bytes(&run, Form::Text) == desk.read("a.jsonl"), "seed {seed}, {name}");
        }
    }
}

#[test]
fn a_large_grid_takes_under_a_byte_for_each_push_or_pop() {
    for algorithm in [Algorithm::Ucs, Algorithm::Astar] {
        let rules = Rules { until: Some(Until::First), ..rules(algorithm, Prune::Early) };
        let run = search(grid(512, 1), rules).record().unwrap();
        let binary = bytes(&run, Form::Binary);
        let each = binary.len() as f64 / f64::from(run.node_count() + run.step_count());
        assert!(run.step_count() > 50_000 && each < 1.0, "{algorithm}: {each} bytes");
        assert!(bytes(&run_of(&binary), Form::Binary) == binary);
    }
}

#[test]
fn options_override_what_a_full_trace_says_and_leave_its_values_alone() {
    let run = search(grid(6, 1), rules(Algorithm::Astar, Prune::Early)).record().unwrap();
    let smaller = std::sync::Arc::new(grid(5, 2));
    let options = ReadOptions {
        map: Some(smaller.clone()),
        algorithm: Some(Algorithm::Greedy),
        goals: vec!["4,4".into()],
        ..ReadOptions::default()
    };
    let values = |run: &Run| -> Vec<_> {
        run.nodes().map(|it| (it.name().into_owned(), it.z(), it.h(), it.verdict())).collect()
    };
    for form in [Form::Binary, Form::Text] {
        let moved = format::read_from(&bytes(&run, form)[..], &options).unwrap().run;
        assert_eq!(moved.map(), Some(&*smaller));
        assert_eq!(moved.header().rules.algorithm, Some(Algorithm::Greedy));
        assert_eq!(moved.header().goals, smaller.goals);
        assert_eq!(values(&moved), values(&run));
    }
}

#[test]
fn a_trace_is_told_from_a_map_by_its_first_bytes() {
    let run = arbitrary(3);
    for &form in Form::ALL {
        assert!(format::is_trace(&bytes(&run, form)), "{form}");
    }
    let maps =
        [r#"{"nodes": [{"id": 1, "event": 2}], "edges": []}"#, "S A 3\nevents: B 2", "..#", ""];
    assert!(maps.iter().all(|map| !format::is_trace(map.as_bytes())));
}
