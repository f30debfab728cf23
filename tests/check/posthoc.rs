//! Traces for Posthoc: those that Warthog wrote, and our own.

use serde_json::{Value, json};

use crate::bugs::shortcut;
use crate::common::{Desk, corpus};
use crate::textbook::Textbook;

fn check(code: i32, name: &str, flags: &str) -> Value {
    let (trace, map) = (corpus(&format!("posthoc/{name}")), corpus("posthoc/maps/Small_Maze.grid"));
    Desk::new().json(code, &format!("check {trace} --map {map} --json {flags}"))
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_correct_searches_pass_at_their_own_scale() {
    let json = check(0, "v1.0.5_astar.trace.json", "--algo astar --strict");
    assert!(json["notes"][0].as_str().unwrap().contains("a straight move costs 0.00001"), "{json}");
    check(0, "v1.4.0_astar.trace.yaml", "--algo astar --strict");
    check(0, "v1.0.5_jps.trace.json", "--algo jps --strict");
    check(0, "v1.0.5_jps.trace.json", "");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_faulty_search_is_flagged_at_its_first_wrong_g_and_for_nothing_else() {
    for flags in ["--algo astar", ""] {
        let findings = check(1, "v1.0.5_faulty-astar.trace.json", flags)["findings"].take();
        let first = &findings[0];
        assert_eq!(
            (&first["step"], &first["kind"], &first["at"][1]),
            (&json!(35), &json!("wrong-cost"), &json!("12,14"))
        );
        assert_eq!(findings.as_array().unwrap().len(), 1, "{findings:#}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_neighbours_missing_from_a_log_are_noticed() {
    let findings = check(1, "v1.0.4_grid-astar.trace.json", "--algo astar")["findings"].take();
    assert_eq!(
        (&findings[0]["kind"], &findings[0]["count"]),
        (&json!("missed-neighbour"), &json!(2))
    );
}

#[test]
fn converting_keeps_the_findings() {
    let (desk, log) = (Desk::new(), Textbook::default().search(&shortcut()));
    for (key, value) in [("path", json!(["a", "c", "b"])), ("cost", json!(2))] {
        desk.write("run.jsonl", log.clone().ending(key, value).text());
        desk.ok("convert run.jsonl run.trace.json");
        let converted = desk.json(1, "check run.trace.json --map run.jsonl --json");
        assert_eq!(converted, desk.json(1, "check run.jsonl --json"));
    }
}
