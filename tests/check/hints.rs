//! The first finding points at the line that is wrong, and its consequences stay out of the way.

use searchreel_traces::check::{Kind, Report};
use serde_json::json;

use crate::bugs::shortcut;
use crate::maps::Problem;
use crate::textbook::{Fault, Log, Style, Textbook, found};

fn yard(moves: u8) -> Problem {
    Problem::grid(&["S.......", "..3#....", "...#.2..", ".###....", "......#.", ".......G"], moves)
}

#[track_caller]
fn assert_first(report: &Report, kind: Kind, hint: &str) {
    let first = report.findings.first().and_then(|it| Some((it.kind, it.hint.as_ref()?)));
    assert!(first.is_some_and(|it| it.0 == kind && it.1.contains(hint)), "{}", report.text());
}

#[test]
fn a_wrong_sum_is_named() {
    type Add = fn(f64, f64) -> f64;
    let slips: [(Add, _); 3] = [
        (|_, cost| cost, "add the parent's z"),
        (|z, _| z, "add the move's cost"),
        (|z, cost| (z + cost).floor(), "diagonal move as a straight one"),
    ];
    for (add, hint) in slips {
        let problem = yard(8).with("diagonal", 1.5);
        assert_first(
            &Textbook { add, ..Textbook::default() }.search(&problem).check(),
            Kind::WrongCost,
            hint,
        );
    }
    let flat = Problem::grid(&["S..G"], 4);
    let log = Textbook::default().search(&flat).declaring("map", json!({"grid": ["S.5G"]}));
    assert_first(&log.check(), Kind::WrongCost, "cost of the cell entered");
}

#[test]
fn a_wrong_priority_is_named_once_with_a_count_and_not_again_as_a_wrong_order() {
    type Priority = fn(f64, f64) -> f64;
    let slips: [(Priority, _); 4] = [
        (|z, _| z, "z alone"),
        (|_, h| h, "h alone"),
        (|z, h| z + 1.5 * h, "\"weight\": 1.5"),
        (|z, h| -z - h, "negated"),
    ];
    for (priority, hint) in slips {
        let report = Textbook { priority, logs: &["h", "f"], ..Textbook::default() }
            .search(&yard(4))
            .check();
        assert_first(&report, Kind::WrongPriority, hint);
        assert!(report.findings[0].count > 10, "{}", report.text());
        assert!(
            report.findings[1..].iter().all(|it| it.kind == Kind::NotOptimal),
            "{}",
            report.text()
        );
    }
}

#[test]
fn a_queue_that_follows_another_order_is_recognised() {
    type Priority = fn(f64, f64) -> f64;
    let habits: [(Priority, _); 4] = [
        (|_, _| 0.0, "FIFO"),
        (|z, _| z, "least z alone"),
        (|_, h| h, "least h alone"),
        (|z, h| -z - h, "max-heap"),
    ];
    for (priority, hint) in habits {
        let search = Textbook { priority, style: Style::DecreaseKey, ..Textbook::default() };
        assert_first(&search.search(&yard(8)).check(), Kind::QueueOrder, hint);
    }
}

#[test]
fn manhattan_distance_with_diagonal_moves_is_named() {
    let log = Textbook::default().search_with(&yard(8), &yard(4).h());
    assert_first(&log.check(), Kind::Inadmissible, "Manhattan");
}

#[test]
fn a_map_that_declares_other_moves_than_the_search_makes_is_named() {
    let report = Textbook::default().search(&yard(8)).declaring("map", yard(4).json).check();
    assert_first(&report, Kind::IllegalMove, "\"moves\": 8");
    let report = Textbook::default()
        .search_with(&yard(4), &yard(8).h())
        .declaring("map", yard(8).json)
        .check();
    assert_first(&report, Kind::MissedNeighbour, "\"moves\": 4");
}

#[test]
fn a_visited_set_that_blocks_better_ways_is_named() {
    let log = Textbook::with(Style::Lazy, Some(Fault::FirstWayWins)).search(&shortcut());
    let report = log.check();
    assert_first(&report, Kind::MissedNeighbour, "already queued");
    assert!(
        report.findings[1].message.contains("lost at step 2, which extended d"),
        "{}",
        report.text()
    );
    assert_eq!(log.declaring("prune", "visited").check().findings, []);
}

#[test]
fn a_wrong_answer_from_a_right_search_is_named() {
    let log = Textbook::default().search(&shortcut());
    let ending = |key, value| log.clone().ending(key, value).check();
    assert_first(&ending("path", json!(["b", "c", "d", "a"])), Kind::WrongPath, "reverse");
    assert_first(&ending("path", json!(["d", "c", "b"])), Kind::WrongPath, "one short");
    assert_first(&ending("path", json!(["a", "d", "b"])), Kind::WrongPath, "parents");
    assert_first(&ending("path", json!(["a", "c", "b"])), Kind::WrongPath, "whenever its z falls");
    assert_first(&ending("cost", json!(2)), Kind::WrongPath, "returned as the cost");
    let report = log.clone().ending("cost", json!(null)).ending("path", json!(null)).check();
    assert_first(&report, Kind::MissedPath, "goal test");
}

#[test]
fn a_negative_index_is_a_move_off_the_grid() {
    let mut log = Textbook::default().search(&yard(4));
    log.0.insert(3, json!({"event": "push", "at": [-1, 0], "g": 1, "h": 13}));
    let report = log.check();
    assert_eq!(found(&report), [(1, Kind::IllegalMove)]);
    assert_first(&report, Kind::IllegalMove, "index of -1");
}

#[test]
fn an_update_to_a_worse_way_and_a_cut_of_the_best_node_are_wrong_prunes() {
    let trace = |last: &[serde_json::Value]| {
        let push = |at, z| json!({"event": "push", "at": at, "z": z});
        let pop = |at| json!({"event": "pop", "at": at});
        let header = json!({"searchreel": 1, "algorithm": "dijkstra", "start": "S", "goal": "G"});
        Log([&[header, push("S", 0), pop("S"), push("A", 1), push("B", 2), pop("A")], last]
            .concat())
        .check()
    };
    assert_first(
        &trace(&[json!({"event": "update", "at": "B", "z": 7})]),
        Kind::WrongPrune,
        "wrong way round",
    );
    assert_first(
        &trace(&[json!({"event": "prune", "reason": "stale"})]),
        Kind::WrongPrune,
        ">= for >",
    );
}

/// A trace of Dijkstra's from S to G, with `+A 3` for a push and `-A` for a pop.
fn dijkstra(problem: &Problem, events: &str) -> Log {
    let header = json!({"algorithm": "dijkstra", "start": "S", "goal": "G", "map": problem.json});
    let event = |text: &str| match text[1..].split_once(' ') {
        Some((at, z)) => json!({"event": "push", "at": at, "g": z}),
        None => json!({"event": "pop", "at": text[1..]}),
    };
    Log([header].into_iter().chain(events.split(", ").map(event)).collect())
}

#[test]
fn a_first_entry_that_is_passed_over_is_not_called_pruned() {
    let roads = [("S", "A", 1), ("S", "B", 2), ("B", "A", 2), ("A", "G", 9)];
    let problem = Problem::graph(true, &roads, &[], "G");
    let mut log = dijkstra(&problem, "+S 0, -S, +A 1, +B 2, -B, +A 4, -A, +G 13, -G");
    log.0[7]["g"] = json!(4);
    assert_eq!(found(&log.check()), [(2, Kind::QueueOrder), (4, Kind::NotOptimal)]);
}

#[test]
fn costs_joined_as_strings_are_named() {
    let problem = Problem::graph(true, &[("S", "A", 75), ("A", "G", 71)], &[], "G");
    let report = dijkstra(&problem, "+S 0, -S, +A 075, -A, +G 07571, -G").check();
    assert_first(&report, Kind::WrongCost, "joins strings");
    assert!(report.findings[1].message.contains("was searched with z 7571"), "{}", report.text());
}

#[test]
fn a_key_that_every_node_shares_explains_no_order() {
    let search = Textbook { fault: Some(Fault::TakesSecond(3)), ..Textbook::default() };
    let problem = Problem::grid(&[".....", ".....", "..S..", ".....", "....G"], 4);
    let report = search.search_with(&problem, &[0.0; 25]).check();
    assert_first(&report, Kind::QueueOrder, "restoring the heap");
}

#[test]
fn the_rule_for_corners_is_the_one_that_allows_every_move() {
    for (rows, rule) in [(["S#..", "....", "...G"], "one"), (["S#..", "..#.", ".#.G"], "both")] {
        let log = Textbook::default().search(&Problem::grid(&rows, 8).with("corners", "both"));
        let report = log.declaring("map", Problem::grid(&rows, 8).json).check();
        assert_first(&report, Kind::IllegalMove, &format!("\"corners\": \"{rule}\""));
    }
}

#[test]
fn a_negated_priority_is_blamed_on_the_queue_or_the_log_by_the_order_of_the_pops() {
    let search = Textbook { logs: &["h", "f"], ..Textbook::default() };
    let mut log = search.search(&yard(4));
    for line in log.0.iter_mut().filter(|it| it["f"].is_number()) {
        line["f"] = json!(-line["f"].as_f64().unwrap());
    }
    assert_first(&log.check(), Kind::WrongPriority, "log it without the sign");
    let log = Textbook { priority: |z, h| -z - h, ..search }.search(&yard(4));
    assert_first(&log.check(), Kind::WrongPriority, "worst node leaves first");
}
