//! `searchreel map`, and the flags that say how to read a map.

use searchreel_recorder::read::builtin;

use crate::common::Desk;
use crate::reading::{connections, load};

#[test]
fn the_summary_says_how_the_file_was_read() {
    let desk = Desk::new();
    desk.write("roads.csv", "from,to,km,minutes\nA,B,5,7\nB,C,1,2\n");
    assert_eq!(
        desk.ok("map roads.csv --cost km --directed --from A --to C"),
        "3 landmarks, 2 one-way connections, no coordinates; read as an edge list, \
         costs from \"km\"\nstart A, goal C\n"
    );
}

#[test]
fn a_map_can_come_from_standard_input_and_go_to_standard_output() {
    let finished = Desk::new().pipe("map - --moves 8 -o -", b"S.\n.G\n");
    assert_eq!(finished.out, "moves: 8\nS.\n.G\n");
    assert!(finished.err.contains("2 × 2 cells"));
}

#[test]
fn converting_a_built_in_map_changes_nothing() {
    for name in ["town", "romania", "robot"] {
        assert_eq!(load(Desk::new().ok(&format!("map {name} -o -"))), builtin(name).unwrap());
    }
}

#[test]
fn toggling_connects_disconnects_or_sets_a_cost() {
    let desk = Desk::new();
    desk.write("m.txt", "A B 4\nB C 5\nat: A 0 0, B 4 0, C 1 4");
    let edited = |edits| connections(&load(desk.ok(&format!("map m.txt {edits} -o -"))));
    assert_eq!(edited("--toggle B A --toggle A C"), "B-C 5, A-C 5");
    assert_eq!(edited("--toggle C B 2.5 --toggle A C 0"), "A-B 4, B-C 2.5, A-C 0");
    assert_eq!(edited("--move A -6,0"), "A-B 10, B-C 5");
    assert!(desk.error("map m.txt --toggle A C -1").contains("0 or more"));
    assert!(desk.error("map romania --toggle Arad Iasi").contains("needs a cost"));
    assert_eq!(desk.ok("map robot --toggle 1,1 -o -"), "S..\n.#.\n..G\n");
    assert!(desk.error("map robot --toggle 0,0").contains("must stay free"));
}

#[test]
fn moving_a_landmark_keeps_costs_that_are_not_lengths() {
    let moved = load(Desk::new().ok("map romania --move Arad 0,0 -o -"));
    assert_eq!(connections(&moved), connections(&builtin("romania").unwrap()));
}

#[test]
fn an_edit_that_could_spoil_the_table_of_h_drops_it_and_says_so() {
    let desk = Desk::new();
    for (edit, drops) in [
        ("--to H", true),
        ("--toggle S G", true),
        ("--move A 1,1", true),
        ("--from A", false),
        ("--to G", false),
    ] {
        assert_eq!(desk.ok(&format!("map town {edit} -o m.json")).contains("dropped"), drops);
        assert_eq!(load(desk.read("m.json")).table.is_none(), drops);
    }
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    let desk = Desk::new();
    for (line, words) in [
        ("map romania --from Arda", "did you mean \"Arad\""),
        ("map romania --to rimnicu", "did you mean \"Rimnicu Vilcea\""),
        ("map robot --to 3,0", "off the grid"),
        ("map twon", "town, romania, robot"),
        ("map town --moves 8", "--moves does not apply"),
        ("map robot --directed", "--directed does not apply"),
        ("map town --heuristic manhatan", "manhattan"),
        ("map town --cost km", "\"weight\""),
        ("map town --landmarks 5", "cannot be used with"),
        ("map town -o m.txt", ".json"),
        ("map town -o m.csv", "cannot write"),
        ("map --landmarks 99999999999 -o m.json", "from 2 to"),
        ("map --grid 99999x99999 -o m.txt", "16384"),
        ("map --disconnect 101 -o m.json", "0 to 100"),
    ] {
        let error = desk.error(line);
        assert!(error.contains(words), "{line}: {error}");
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn a_table_of_h_on_a_grid_is_kept_in_json_and_refused_as_text() {
    let desk = Desk::new();
    desk.write("g.txt", "S#\n.G\n");
    desk.write("h.txt", "0,0 2\n0,1 1\n");
    assert!(desk.error("map g.txt --heuristic h.txt -o out.txt").contains("table of h"));
    desk.ok("map g.txt --heuristic h.txt -o out.json");
    assert_eq!(load(desk.read("out.json")).table, Some(vec![2.0, 0.0, 1.0, 0.0]));
}

#[test]
fn the_input_is_never_overwritten() {
    let desk = Desk::new();
    desk.ok("map --seed 4 -o m.json");
    assert!(desk.error("map m.json --to A -o m.json").contains("overwrite"));
}

#[test]
fn a_trace_gives_its_map_with_the_start_and_goal_of_its_run() {
    let desk = Desk::new();
    desk.ok("record romania -o usual.trace");
    assert_eq!(load(desk.ok("map usual.trace -o -")), builtin("romania").unwrap());
    desk.ok("record romania --from Iasi --to Lugoj -o other.trace");
    let map = load(desk.ok("map other.trace -o -"));
    assert_eq!((map.start, map.goals.first().copied()), (map.lookup("Iasi"), map.lookup("Lugoj")));
    assert_eq!(map.table, None);
    assert!(desk.ok("map other.trace --cost one").contains("every cost 1"));
}
