//! `searchreel report`.

use std::io::{Cursor, Read};

use searchreel_traces::LandmarkId;
use serde_json::json;

use crate::bugs::{shortcut, unsifted_heap};
use crate::common::Desk;
use crate::maps::Problem;
use crate::textbook::Textbook;

fn unzip(archive: &[u8], name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    archive.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn the_bundle_is_all_that_its_reader_needs() {
    let (sender, reader) = (Desk::new(), Desk::new());
    let mut log = unsifted_heap();
    log.0[0] = json!({"searchreel": 1, "start": "a", "goal": "b"});
    sender.write("run.jsonl", log.text());
    sender.write("map.json", shortcut().json.to_string());
    let out = sender.ok("report run.jsonl --map map.json --algo astar -o bug.zip");
    let summary = String::from_utf8(unzip(&sender.read("bug.zip"), "report.md")).unwrap();
    assert!(summary.contains("1. **step 3: queue-order.** b is taken out"), "{summary}");
    assert!(out.ends_with(&summary), "{out}");
    reader.write("run.trace", unzip(&sender.read("bug.zip"), "run.trace"));
    let original = sender.json(1, "check run.jsonl --map map.json --algo astar --json");
    assert_eq!(reader.json(1, "check run.trace --json"), original);
}

#[test]
fn one_trace_always_gives_the_same_bytes() {
    let desk = Desk::new();
    desk.write("run.jsonl", unsifted_heap().text());
    desk.ok("report run.jsonl -o a.zip");
    assert_eq!(desk.pipe("report - -o b.zip", &desk.read("run.jsonl")).code, Some(0));
    assert_eq!(desk.read("a.zip"), desk.read("b.zip"));
    let mut archive = zip::ZipArchive::new(Cursor::new(desk.read("a.zip"))).unwrap();
    assert_eq!(archive.by_index(0).unwrap().last_modified().unwrap().year(), 1980);
}

#[test]
fn names_stay_text_in_the_summary() {
    let desk = Desk::new();
    let problem = Problem::graph(false, &[("<b>", "x|*y*", 1)], &[], "x|*y*");
    desk.write("run.jsonl", Textbook::default().search(&problem).ending("cost", json!(5)).text());
    let out = desk.ok("report run.jsonl -o bug.zip");
    assert!(out.contains(r"x\|\*y\*") && !out.contains("<b>") && !out.contains("x|"), "{out}");
}

#[test]
fn the_trace_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("run.zip", unsifted_heap().text());
    assert!(desk.error("report run.zip -o run.zip").contains("overwrite"));
    assert!(desk.error("report run.zip -o run.jsonl").contains(".zip"));
    assert_eq!(desk.text("run.zip"), unsifted_heap().text());
}

#[test]
fn the_recipe_for_a_reference_run_parts_only_from_a_faulty_search() {
    let roads = [("S", "A", 1), ("S", "B", 2), ("A", "G", 9), ("B", "G", 2)];
    let problem = Problem::graph(false, &roads, &[], "G");
    let estimate = |at| if problem.map.name(LandmarkId(at)) == "A" { 4.0 } else { 0.0 };
    let h: Vec<f64> = (0..4).map(estimate).collect();
    let faulty = Textbook { priority: |z, _| z, ..Textbook::default() };
    for (search, code) in [(Textbook::default(), 0), (faulty, 1)] {
        let desk = Desk::new();
        desk.write("run.jsonl", search.search_with(&problem, &h).text());
        let out = desk.ok("report run.jsonl -o bug.zip");
        for name in ["run.trace", "h.json"] {
            desk.write(name, unzip(&desk.read("bug.zip"), name));
        }
        let recipe: Vec<_> = out.lines().filter_map(|it| it.strip_prefix("searchreel ")).collect();
        desk.ok(recipe[0]);
        desk.exits(code, recipe[1]);
        assert!(desk.exits(1, "diff reference.trace run.trace").contains("--ignore-ties"));
        desk.ok("record run.trace -o blind.trace");
        assert!(desk.exits(1, "diff blind.trace run.trace").contains("--heuristic"));
    }
}
