//! `searchreel check` on one trace, on many, and on a map.

use serde_json::json;

use crate::bugs::{inconsistent, shortcut, unsifted_heap};
use crate::common::{Desk, corpus};
use crate::maps::Problem;
use crate::textbook::{Style, Textbook};

#[test]
fn a_fault_is_printed_with_its_hint_and_exits_with_1() {
    let finished = Desk::new().pipe("check -", unsifted_heap().text().as_bytes());
    assert_eq!(finished.code, Some(1));
    let expected =
        "standard input: 2 faults, the first at step 3\n\nstep 3: queue-order\n  b is taken out";
    assert!(finished.out.starts_with(expected), "{}", finished.out);
    assert!(finished.out.contains("\n  hint: The queue still has it in its old place."));
}

#[test]
fn json_has_findings_and_notes() {
    let desk = Desk::new();
    desk.write("run.jsonl", unsifted_heap().text());
    let json = desk.json(1, "check run.jsonl --json");
    let (first, second) = (&json["findings"][0], &json["findings"][1]);
    assert_eq!(
        (&first["step"], &first["kind"], &first["at"]),
        (&json!(3), &json!("queue-order"), &json!(["b", "c"]))
    );
    assert_eq!(second["better_path"], json!(["a", "d", "c", "b"]));
    assert_eq!(json["notes"], json!([]));
}

#[test]
fn a_recording_passes_strictly() {
    let desk = Desk::new();
    desk.ok("record romania -o run.trace");
    let out = desk.ok("check run.trace --strict");
    assert!(
        out.starts_with("run.trace: no fault found\n") && out.contains("than the answer's 418"),
        "{out}"
    );
}

#[test]
fn what_cannot_be_checked_is_said_and_flags_supply_it() {
    let desk = Desk::new();
    let mut log = unsifted_heap();
    log.0[0] = json!({"searchreel": 1, "start": "a", "goal": "b"});
    desk.write("run.jsonl", log.text());
    desk.write("map.json", shortcut().json.to_string());
    let out = desk.ok("check run.jsonl");
    assert!(out.contains("--map") && out.contains("--algo"), "{out}");
    desk.exits(1, "check run.jsonl --strict");
    assert!(!desk.exits(1, "check run.jsonl --algo astar").contains("not-optimal"));
    assert!(desk.exits(1, "check run.jsonl --algo astar --map map.json").contains("not-optimal"));
}

#[test]
fn a_class_gets_a_row_each_and_an_unreadable_file_does_not_end_it() {
    let desk = Desk::new();
    desk.write("=ann.jsonl", unsifted_heap().text());
    desk.write("bob.jsonl", "a b 4\n");
    desk.write("cy.jsonl", Textbook::default().search(&shortcut()).text());
    let files = "=ann.jsonl bob.jsonl missing.jsonl cy.jsonl";
    let table = desk.exits(1, &format!("check {files} --format csv"));
    let starts = [
        "file,result,first_wrong_step,kind,cost,message",
        "'=ann.jsonl,fault,3,queue-order,4,",
        "bob.jsonl,unreadable,,,,",
        "missing.jsonl,unreadable,,,,",
        "cy.jsonl,ok,,,3,",
    ];
    assert_eq!(table.lines().count(), starts.len());
    assert!(table.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{table}");
    assert!(desk.exits(1, &format!("check {files}")).ends_with("1 of 4 traces passed\n"));
    let lines = desk.exits(1, &format!("check {files} --json"));
    let last: serde_json::Value = serde_json::from_str(lines.lines().nth(3).unwrap()).unwrap();
    assert_eq!((&last["file"], &last["result"]), (&json!("cy.jsonl"), &json!("ok")));
    desk.ok("check cy.jsonl cy.jsonl");
}

#[test]
fn like_holds_a_trace_to_the_reference_whatever_it_declares() {
    let desk = Desk::new();
    desk.write("map.json", inconsistent().json.to_string());
    desk.ok("record map.json -o model.trace");
    let mut right = Textbook::default().search(&inconsistent());
    right.0.pop();
    desk.write("right.jsonl", right.text());
    let finished = desk.run("check --like model.trace right.jsonl --strict");
    assert_eq!((finished.code, finished.err.as_str()), (Some(0), ""), "{}", finished.out);

    let lossy = Textbook::with(Style::ClosedSet, None).search(&inconsistent());
    let other_map = Problem::graph(true, &[("A", "D", 1)], &[], "D");
    let other_start = Problem::graph(true, &[("C", "D", 3)], &[], "D");
    let excuses = [
        (lossy.declaring("prune", "extended"), "missed-neighbour"),
        (Textbook::default().search(&other_map), "wrong-cost"),
        (Textbook::default().search(&other_start), "illegal-move"),
    ];
    for (log, kind) in excuses {
        desk.write("run.jsonl", log.text());
        desk.ok("check run.jsonl");
        assert_eq!(
            desk.json(1, "check --like model.trace run.jsonl --json")["findings"][0]["kind"],
            kind
        );
    }
}

#[test]
fn a_map_is_told_whether_its_h_is_admissible_and_consistent() {
    let desk = Desk::new();
    assert!(
        desk.ok("check romania")
            .starts_with("romania: h (table, to Bucharest) is admissible and consistent")
    );
    desk.write("ragged.json", inconsistent().json.to_string());
    let out = desk.exits(1, "check ragged.json");
    assert!(
        out.contains("admissible, but not consistent") && out.contains("from B to C it falls by 6"),
        "{out}"
    );
    desk.write("grid.txt", "S..\n...\n..G\n");
    desk.ok("check grid.txt --heuristic manhattan");
    let json = desk.json(1, "check grid.txt --moves 8 --heuristic manhattan --json");
    assert_eq!(json["admissible"], false);
    assert_eq!(json["findings"][0]["better_path"], json!(["0,0", "1,1", "2,2"]));
    desk.write("bare.txt", "...\n...\n");
    assert!(desk.error("check bare.txt").contains("--to"));
    desk.ok("check bare.txt --to 2,1");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_table_that_overestimates_is_caught_at_oradea() {
    let (map, table) = (corpus("edges/romania_space.txt"), corpus("edges/romania_space_h.txt"));
    let json = Desk::new().json(1, &format!("check {map} --heuristic {table} --json"));
    assert_eq!(
        (&json["findings"][0]["kind"], &json["findings"][0]["at"]),
        (&json!("inadmissible"), &json!(["Oradea"]))
    );
}

#[test]
fn names_cannot_steer_the_terminal() {
    let problem =
        Problem::graph(false, &[("a", "b\u{1b}[2J\nok: fine", 1)], &[], "b\u{1b}[2J\nok: fine");
    let log = Textbook::default().search(&problem).ending("cost", json!(5));
    let out = Desk::new().pipe("check -", log.text().as_bytes()).out;
    assert!(
        out.contains("wrong-path") && !out.contains('\u{1b}') && !out.contains("\nok: fine"),
        "{out}"
    );
}
