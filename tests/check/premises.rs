//! Nothing is confirmed that the trace does not show, and what it declares in words is understood.

use searchreel_traces::Algorithm;
use searchreel_traces::check::Kind;
use serde_json::{Value, json};

use crate::bugs::shortcut;
use crate::common::Desk;
use crate::maps::Problem;
use crate::textbook::{Log, Textbook, found};

/// The log with `g` under another key, or left out.
fn without_g(mut log: Log, key: Option<&str>) -> Log {
    for line in log.0.iter_mut().filter_map(Value::as_object_mut) {
        let g = line.remove("g");
        line.extend(key.map(String::from).zip(g));
    }
    log
}

#[test]
fn costs_that_were_not_logged_stay_unchecked_in_every_form() {
    let (desk, log) = (Desk::new(), Textbook::default().search(&shortcut()));
    desk.write("run.jsonl", without_g(log.clone(), Some("dist")).text());
    desk.ok("convert run.jsonl run.trace");
    desk.ok("convert run.trace full.jsonl");
    for file in ["run.jsonl", "run.trace", "full.jsonl"] {
        let out = desk.exits(1, &format!("check {file} --strict"));
        assert!(out.contains("unchecked: Costs") && out.contains("If \"dist\" is the"), "{out}");
        assert!(!out.contains("are right"), "{out}");
    }
    assert!(without_g(log, None).check().unchecked[0].contains("Log the cost so far"));
}

#[test]
fn a_search_by_depth_needs_no_costs_and_is_not_praised_for_them() {
    let search = Textbook { algorithm: "bfs", priority: |z, _| z, ..Textbook::default() };
    let report = without_g(search.search(&Problem::grid(&["S..", "..G"], 4)), None).check();
    assert!(report.findings.is_empty() && report.unchecked.is_empty(), "{}", report.text());
    assert!(report.confirmed[0].starts_with("Moves, queue order"), "{}", report.text());
}

#[test]
fn an_endpoint_that_the_map_lacks_is_a_finding() {
    let graph = Problem::graph(true, &[("S", "A", 1), ("Goal", "A", 1)], &[], "Goal");
    let grid = Problem::grid(&["S.#G"], 4);
    let cases = [
        (&graph, "goal", json!("goal"), "Did you mean"),
        (&graph, "start", json!("s"), "The start is not on the map"),
        (&grid, "goal", json!([4, 0]), "off the"),
    ];
    for (problem, key, name, words) in cases {
        let report = Textbook::default().search(problem).declaring(key, name).check();
        assert_eq!(found(&report)[0], (0, Kind::WrongEndpoint));
        assert!(report.text().contains(words) && report.confirmed.is_empty(), "{}", report.text());
    }
}

#[test]
fn a_name_may_say_bidirectional_or_weighted() {
    let log = Textbook::default().search(&shortcut());
    let named = |name: &str| log.clone().declaring("algorithm", name);
    let rules = |log: Log| log.run().header().rules.clone();
    for (name, algorithm) in [
        ("Bidirectional Dijkstra", Algorithm::Ucs),
        ("bi-directional A*", Algorithm::Astar),
        ("BFS (bidirectional)", Algorithm::Bfs),
    ] {
        let rules = rules(named(name));
        assert_eq!((rules.algorithm, rules.bidirectional), (Some(algorithm), true), "{name}");
    }
    let weighted = rules(named("weighted A*").declaring("weight", 2));
    assert_eq!((weighted.algorithm, weighted.bidirectional), (Some(Algorithm::Astar), false));
    assert!(named("weighted A*").check().unchecked[0].contains("needs its \"weight\""));
    assert!(!rules(named("bidirectional theta*")).bidirectional);
}

#[test]
fn a_reference_run_on_a_trace_uses_the_costs_that_its_moves_show() {
    let (desk, plain) = (Desk::new(), Problem::grid(&["S..", "..G"], 8));
    let search = Textbook { algorithm: "ucs", priority: |z, _| z, ..Textbook::default() };
    let log = search.search(&plain.with("straight", 10).with("diagonal", 14));
    desk.write("run.jsonl", log.declaring("map", plain.json).text());
    let said = desk.run("record run.jsonl --algo ucs -o model.trace");
    assert!((said.out + &said.err).contains("a straight move costs 10 and a diagonal one 14"));
    assert_eq!(desk.json(0, "info model.trace --json")["cost"].as_f64(), Some(24.0));
    desk.ok("diff model.trace run.jsonl --ignore-ties");
    desk.ok("record run.jsonl --algo ucs --diagonal 2 -o own.trace");
    assert_eq!(desk.json(0, "info own.trace --json")["cost"].as_f64(), Some(3.0));
}

#[test]
fn costs_that_the_reader_filled_in_are_never_wrong() {
    let rows = ["S.#.#", "..#..", "##.#.", ".#.#G", "#.#.."];
    let search = Textbook { algorithm: "bfs", priority: |_, _| 0.0, ..Textbook::default() };
    let log = search.search(&Problem::grid(&rows, 8).with("corners", "both"));
    let report = without_g(log, None).declaring("map", Problem::grid(&rows, 8).json).check();
    assert_eq!(found(&report)[0].1, Kind::IllegalMove, "{}", report.text());
    assert!(found(&report).iter().all(|it| it.1 != Kind::WrongCost), "{}", report.text());
    assert!(report.notes.is_empty(), "{}", report.text());
}

#[test]
fn a_null_cost_is_suspected_of_being_nan() {
    let mut log = Textbook { priority: |_, _| 0.0, ..Textbook::default() }.search(&shortcut());
    log.0.iter_mut().filter(|it| it["g"].is_number()).for_each(|it| it["g"] = Value::Null);
    let report = log.check();
    let hint = report.findings[0].hint.as_deref().unwrap();
    assert!(hint.contains("from the map") && hint.contains("NaN"), "{}", report.text());
}
