//! Files that are easy to misread. Each is read as it was meant, or refused with its cause.

use searchreel_recorder::read::{Options, Shape};
use searchreel_traces::map::draft::Choices;

use crate::common::Desk;
use crate::reading::{as_text_grid, choosing, connections, cost, load, load_with, refused};

#[track_caller]
fn reads(text: &str, expected: &str) {
    assert_eq!(connections(&load(text)), expected, "{text}");
}

#[test]
fn a_row_that_starts_like_a_comment_is_not_dropped() {
    refused("S....\n# ###\n....G\n", &["in:2", "gaps", "write ."]);
    refused("S . .\n# 12 .\n. . G\n", &["in:2", "\"12\""]);
    assert_eq!(as_text_grid(&load("# map\n# 2024\nS...G\n")), "S...G\n");
    refused("from,to,cost\nS,#1,3\n#1,G,4\nS,G,9\n", &["in:3", "\"#1\"", "quotes"]);
    reads("from,to,cost\nS,#1,3\n\"#1\",G,4\n#S,G,9\n", "S-#1 3, #1-G 4");
}

#[test]
fn a_cost_may_stand_in_brackets_or_after_a_key() {
    for form in ["(3)", "[3]", "w=3", "[weight=3];", "3;"] {
        reads(&format!("S A {form}\nA G {form}\n"), "S-A 3, A-G 3");
        reads(&format!("S -> A {form}\nA -> G {form}\n"), "S>A 3, A>G 3");
    }
}

#[test]
fn a_third_word_that_is_no_cost_is_not_passed_over() {
    let neighbours = "S A B\nA G C\nB C G\n";
    refused(neighbours, &["in:1", "\"B\"", "on each line", "--cost none"]);
    assert_eq!(connections(&load_with(neighbours, &cost("none")).map), "S-A 1, A-G 1, B-C 1");
    refused("S to A 3\nA to G 4\n", &["in:1", "no cost"]);
    refused("S A $3\nA G $4\n", &["in:1", "$3"]);
    reads("Arad,Sibiu,3,Main Street\n", "Arad-Sibiu 3");
}

#[test]
fn a_column_of_directions_is_obeyed_or_refused() {
    let table = |heading, a, b| format!("from,to,cost,{heading}\nS,A,3,{a}\nA,G,4,{b}\n");
    for (heading, both, one) in [
        ("oneway", "0.0", "1.0"),
        ("One way", "", "Y"),
        ("direction", "both", "one-way"),
        ("is_bidirectional", "TRUE", "false"),
        ("Type", "road", "Directed"),
        ("type,oneway", "road,no", "road,yes"),
    ] {
        reads(&table(heading, both, one), "S-A 3, A>G 4");
    }
    reads(&table("oneway", "no", "-1"), "S-A 3, G>A 4");
    reads("S A 3 two-way\nA G 4 one-way\n", "S-A 3, A>G 4");
    reads("S G {'weight': 3, 'oneway': True}\n", "S>G 3");
    for (heading, known, unknown) in [
        ("oneway", "no", "x"),
        ("oneway", "no", "ja"),
        ("direction", "both", "north"),
        ("two_way", "yes", ""),
    ] {
        let text = table(heading, known, unknown);
        refused(&text, &["in:3", heading, &format!("\"{unknown}\""), "--undirected"]);
        let both = choosing(Choices { directed: Some(false), ..Choices::default() });
        assert_eq!(connections(&load_with(text, &both).map), "S-A 3, A-G 4");
    }
    refused(table("type,oneway", ",", "directed,no"), &["in:3", "one-way and two-way"]);
}

#[test]
fn a_file_may_say_that_it_is_directed() {
    for line in ["directed", "Directed graph", "directed: true", "undirected: no"] {
        reads(&format!("{line}\nS A 3\nA -- G 4\n"), "S>A 3, A-G 4");
    }
    reads("undirected\nS A 3\n", "S-A 3");
    reads("directed\n,A,B\nA,0,2\nB,,0\n", "A>B 2");
    reads(r#"{"graph": {"directed": true}, "edges": [{"from": "S", "to": "G"}]}"#, "S>G 1");
    refused("directed: perhaps\nS A 3\n", &["in:1", "directed: yes"]);
    refused("directed\nS A 3\nundirected\n", &["in:3", "twice"]);
}

#[test]
fn other_arrows_and_dashes_join_landmarks() {
    reads("S => A 3\nA > G 4\nS ← G 1\nS – B 2\n", "S>A 3, A>G 4, G>S 1, S-B 2");
    reads("start: S\nS-A 3\nA-G 9\n", "S-A 3, A-G 9");
    reads("1-2 3\n2-3 9\n1-3 4\n", "1-2 3, 2-3 9, 1-3 4");
    reads("Cluj-Napoca Arad 3\n", "Cluj-Napoca-Arad 3");
    reads("(0, 0) -> (0, 1) 3\n", "(0, 0)>(0, 1) 3");
    refused("user-1 5\nuser-2 7\n", &["in:1", "one landmark or two", "--exact-names"]);
}

#[test]
fn typed_syntax_does_not_become_a_landmark() {
    refused("A -> G\nS -> A, B\nB -> G\n", &["in:2", "on each line"]);
    refused("A -> G\nS -> A B\nB -> G\n", &["in:2", "on each line"]);
    refused("S -> A 3 km\n", &["in:1", "not one connection"]);
    refused("S A\nA: G\n", &["in:2", "\"A:\""]);
    refused("S A 3\nx = 7\n", &["in:2", "\"=\""]);
    refused("Start S\nGoal G\nS G\n", &["in:1", "start: S"]);
    refused("S A 3\nA G 4\nh S 7\nh A 4\n", &["in:3", "h: S 7", "--exact-names"]);
    reads("f g 1\ne f 2\nh g 3\n", "f-g 1, e-f 2, h-g 3");
    let map = load("goal: G\nS A 3\nA G 4\nh(S) = 7\nh(A)=4\n");
    assert_eq!(map.table, Some(vec![7.0, 4.0, 0.0]));
}

#[test]
fn a_numeric_column_with_an_unfamiliar_name_may_be_the_cost() {
    refused("from,to,time,Entfernung\nS,G,3,1\n", &["--cost time", "--cost Entfernung"]);
    refused("from,to,Preis\nS,G,€3\n", &["in:2", "€3"]);
    reads("from,to,cost,lanes\nS,G,3,2\n", "S-G 3");
    reads("road_id,from,to,time\n7,S,G,3\n", "S-G 3");
}

#[test]
fn a_dot_edge_may_give_its_cost_as_len() {
    reads("graph { S--A [len=3]; A--G [len=4] }", "S-A 3, A-G 4");
}

#[test]
fn a_json_edge_may_keep_its_cost_in_an_object() {
    reads(r#"{"edges": [{"source": "S", "target": "G", "data": {"weight": 3}}]}"#, "S-G 3");
}

#[test]
fn a_name_spelled_in_two_ways_is_refused_unless_the_user_means_it() {
    for (a, b) in [("A", "a"), ("2", "2.0"), ("07", "7"), ("New York", "newyork.")] {
        let text = format!("from,to\nS,{a}\n{b},G\n");
        refused(&text, &["in:3", &format!("\"{a}\" and \"{b}\""), "--exact-names"]);
    }
    reads("from,to\n1.1,1.10\n", "1.1-1.10 1");
    let desk = Desk::new();
    desk.write("case.txt", "A a 3\n");
    assert_eq!(connections(&load(desk.ok("map case.txt --exact-names -o -"))), "A-a 3");
}

#[test]
fn a_first_row_of_counts_is_no_connection() {
    reads("4 3\n1 2 3\n2 3 4\n3 4 1\n", "1-2 3, 2-3 4, 3-4 1");
    let bare = "4 3\n1 2\n2 4\n1 3\n";
    refused(bare, &["in:1", "count", "--as edges"]);
    let edges = Options { shape: Some(Shape::Edges), ..Options::default() };
    assert_eq!(connections(&load_with(bare, &edges).map), "4-3 1, 1-2 1, 2-4 1, 1-3 1");
}

#[test]
fn a_file_is_refused_for_its_real_fault() {
    refused("S,A,3,5\nA,G,4,5\nS,G,7,5\n", &["in:1", "\"3,5\"", "decimal point", "--cost 3"]);
    refused("```json\n{\"edges\": []}\n```\n", &["in:1", "Markdown"]);
    refused("S.X\n..G\n", &["in:1", "'X'", "# a wall"]);
    refused("S . X\n. X G\n", &["in:1", "'X'", "# a wall"]);
    refused("S . 10 G\n. . . .\n", &["in:1", "\"10\"", "1 to 9"]);
    refused(b"graph {\nK\xf6ln }", &["in:2", "UTF-8 as its encoding"]);
}

#[test]
fn a_second_h_and_a_misspelt_rule_of_movement_are_not_passed_over() {
    refused("S A 3\nA G 4\nh: S 7, A 4, G 0\nh: A 40\n", &["in:4", "given twice"]);
    refused(
        r#"{"grid": ["S#.", "..G"], "diagonals": true}"#,
        &["rule of movement", "\"moves\": 8"],
    );
}

#[test]
fn several_connections_on_a_line_do_not_become_two_names() {
    for line in ["S A 3, B 1", "S A 3; A G 4", "S: A, B", "S A:3, B:1", "S A(3), B(1)"] {
        refused(format!("{line}\n"), &["in:1", "several connections", "on each line"]);
    }
    refused("S A 3, B 1\nA G 2\nB G 7\n", &["in:1"]);
    reads("Gate 1, Gate 2\n", "Gate 1-Gate 2 1");
    reads("Hall B 2, Hall C 3, 5\n", "Hall B 2-Hall C 3 5");
}

#[test]
fn a_header_with_no_cost_is_left_out_or_named() {
    reads("von,nach\nS,A\nA,G\n", "S-A 1, A-G 1");
    refused("parent,child\nchild,toy\n", &["in:1", "header"]);
    let warnings = |text| load_with(text, &Options::default()).warnings;
    assert!(warnings("mistä,mihin\nS,A\nA,G\n")[0].contains("\"mistä,mihin\""));
    assert!(warnings("S,A\nB,C\nC,A\n").is_empty());
}
