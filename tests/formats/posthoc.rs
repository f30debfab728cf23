//! Reading and writing Posthoc's traces.

use searchreel_traces::format::{self, Form, ReadOptions};
use searchreel_traces::map::Position;
use searchreel_traces::*;
use serde_json::Value;

use crate::common::{Desk, corpus, corpus_path};
use crate::runs::*;

const YAML: &str = "version: 1.4.0
views:
  main:
    - $: rect
      y: ${{ $.y }}
events:
  - {type: start, id: 0, x: 0, y: 0}
  - {type: goal, id: 9, x: 2, y: 1}
  - {type: expand, id: 0, pId: 18446744073709552000, g: 0, f: 3, x: 0, y: 0}
  - {type: generate, id: 1, pId: 0, g: 1, f: 3, x: 1, y: 0, tag: no}
  - {type: generate, id: 9, pId: 0, g: 5, f: 5, x: 2, y: 1}
  - {type: close, id: 0}
  - {type: expand, id: 1, pId: 0, g: 1.5, f: 3}
  - {type: scan, id: 4, x: 5, y: 5}
  - {type: relax, id: 9, pId: 1, g: 3, f: 3}
  - {type: end, id: 9, pId: 77, g: 99}
";

#[test]
fn ids_become_cells_and_the_end_takes_out_the_destination() {
    let run = run_of(YAML);
    assert_eq!(story(&run), "0,0:extended 1,0:extended 2,1:goal");
    assert_eq!(run.answer().unwrap().cost, Some(3.0));
    let goal = run.node(NodeId(3));
    assert_eq!((goal.replaces(), goal.h(), goal.f()), (Some(NodeId(2)), None, Some(3.0)));
    assert_eq!(run.own_landmark(goal.at()).unwrap().position, Some(Position { x: 2.0, y: -1.0 }));
    let extras: Vec<_> = run.step(2).extras().cloned().collect();
    let pop = Event::Pop(Pop { z: Some(1.5), ..Pop::new(NodeId(1)) });
    assert_eq!(extras, [pop, Event::Note("scan at 5,5".into())]);
    assert!(load(YAML).unwrap().warnings[0].contains("\"scan\""));
    assert_same(&run_of(YAML.replace("end, id: 9,", "end,")), &run);
}

#[test]
fn on_a_grid_ids_are_its_cells() {
    let options = ReadOptions { map: Some(grid(3, 0).into()), ..ReadOptions::default() };
    let run = format::read_from(YAML.as_bytes(), &options).unwrap().run;
    assert_eq!(run.answer().unwrap().path, [0, 1, 5].map(LandmarkId));
    assert_eq!(run.landmark_count(), 9);
}

#[test]
fn the_oldest_version_loads_and_shared_coordinates_name_nothing() {
    let run = run_of(
        r#"{"eventList": [
        {"type": "source", "id": "a", "variables": {"x": 1, "y": 1}},
        {"type": "generating", "id": "b", "pId": "a", "g": 2, "variables": {"x": 1, "y": 1}},
        {"type": "closing", "id": "b", "pId": "a"}, {"type": "end", "id": "b"}]}"#,
    );
    assert_eq!(story(&run), "a:extended b:goal");
}

#[test]
fn what_is_written_follows_posthocs_rules_and_reads_back() {
    let rng = &mut rand::SeedableRng::seed_from_u64(2);
    for map in [grid(6, 1), graph(rng), graph(rng), graph(rng)] {
        let run = search(map, rules(Algorithm::Astar, Prune::Detours)).record().unwrap();
        let document: Value = serde_json::from_slice(&bytes(&run, Form::PosthocJson)).unwrap();
        assert_eq!(document["version"], "1.4.0");
        assert!(document["views"]["main"][0]["$"].is_string());
        let mut seen = vec![Value::Null];
        for event in document["events"].as_array().unwrap() {
            assert!(event["id"].as_str().is_some_and(|id| !id.is_empty()));
            assert!(seen.contains(&event["pId"]), "{event}");
            seen.push(event["id"].clone());
        }
        for form in [Form::PosthocJson, Form::PosthocYaml] {
            let back = run_of(bytes(&run, form));
            assert_eq!((story(&back), back.outcome()), (story(&run), run.outcome()));
            let values = |it: Node<'_>| (it.parent().map(Node::id), it.z(), it.h());
            assert!(back.nodes().map(values).eq(run.nodes().map(values)));
        }
    }
}

#[test]
fn awkward_names_survive_yaml() {
    let run = run_of(r#"{"event": "pop", "at": "a: #\u007f\u0085\u2028\n${{ b }}"}"#);
    assert_eq!(story(&run_of(bytes(&run, Form::PosthocYaml))), story(&run));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_traces_load_with_and_without_their_maps() {
    let maze = Some("Small_Maze");
    let samples = [
        ("docs_cross-example.trace.yaml", Some("cross"), 11),
        ("docs_tile.trace.yaml", None, 14),
        ("v1.0.4_grid-astar.trace.json", maze, 711),
        ("v1.0.5_astar.trace.json", maze, 711),
        ("v1.0.5_faulty-astar.trace.json", maze, 711),
        ("v1.0.5_jps.trace.json", maze, 25),
        ("v1.4.0_astar.trace.yaml", maze, 711),
    ];
    let desk = Desk::new();
    for (name, map, steps) in samples {
        let name = format!("posthoc/{name}");
        let bare = format::read(&corpus_path(&name), &ReadOptions::default()).unwrap().run;
        assert_eq!((bare.step_count(), bare.outcome()), (steps, Outcome::Found), "{name}");
        if let Some(map) = map {
            let map = corpus(&format!("posthoc/maps/{map}.grid"));
            desk.ok(&format!("convert {} a.trace --map {map}", corpus(&name)));
            let mapped = run_of(desk.read("a.trace"));
            assert_eq!(story(&mapped), story(&bare));
            assert_eq!(mapped.landmark_count(), mapped.map().unwrap().landmark_count());
        }
    }
}

#[test]
fn rules_sides_meetings_and_rounds_read_back() {
    let desk = Desk::new();
    for flags in ["--algo ucs --bidirectional", "--algo idastar", "--algo beam", "--rules game"] {
        desk.ok(&format!("record town {flags} -o run.trace"));
        let run = run_of(desk.read("run.trace"));
        for form in [Form::PosthocJson, Form::PosthocYaml] {
            let back = run_of(bytes(&run, form));
            assert_eq!((story(&back), &back.header().rules), (story(&run), &run.header().rules));
            let facts = |it: Node<'_>| (it.side(), it.replaces(), it.left());
            assert!(back.nodes().map(facts).eq(run.nodes().map(facts)), "{flags}");
            let totals =
                |it: &Run| (it.rounds().len(), it.bests().len(), it.answer().unwrap().cost);
            assert_eq!(totals(&back), totals(&run), "{flags}");
        }
    }
}
