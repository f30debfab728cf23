//! `info`.

use serde_json::json;

use crate::common::Desk;

#[test]
fn info_gives_the_result_in_words_and_as_json() {
    let desk = Desk::new();
    desk.ok("record romania --algo greedy -o run.trace");
    let text = desk.ok("info run.trace");
    for words in
        ["from Arad to Bucharest", "418 (4 connections), sure to be optimal", "step 4, cost 450"]
    {
        assert!(text.contains(words), "{text}");
    }
    let info = desk.json(0, "info run.trace --json");
    let keys = ["algorithm", "outcome", "steps", "extended", "cost", "optimal"];
    assert_eq!(json!(keys.map(|key| &info[key])), json!(["greedy", "found", 12, 5, 418, true]));
    assert_eq!(info["path"], json!(["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"]));
}

#[test]
fn a_depth_measure_promises_only_the_fewest_connections() {
    let desk = Desk::new();
    desk.ok("record romania --algo bfs -o run.trace");
    let text = desk.ok("info run.trace");
    assert!(text.contains("fewest connections") && !text.contains("to be optimal"), "{text}");
}

#[test]
fn a_run_with_no_path_has_no_cost() {
    let desk = Desk::new();
    desk.write("wall.txt", "S#G\n");
    desk.ok("record wall.txt -o run.trace");
    let info = desk.json(0, "info run.trace --json");
    assert_eq!(
        json!([&info["outcome"], &info["path"], &info["cost"]]),
        json!(["unreachable", null, null])
    );
}

#[test]
fn hints_name_the_flags_that_would_shorten_a_run() {
    let desk = Desk::new();
    let row = |first, last| format!("{first}{}{last}\n", ".".repeat(18));
    desk.write("open.txt", row('S', '.') + &row('.', '.').repeat(18) + &row('.', 'G'));
    desk.exits(1, "record open.txt --algo dfs --max-steps 50 -o stopped.trace");
    assert!(desk.ok("info stopped.trace").contains("--prune extended --until first"));
    desk.ok("record open.txt --prune early -o ties.trace");
    assert!(desk.ok("info ties.trace").contains("--until first --tie-break farthest"));
}
