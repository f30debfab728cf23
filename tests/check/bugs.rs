//! Faults that pathfinding libraries have shipped. On each input the recorder is right, and `check`
//! names the fault in the trace of a search that has it.

use std::collections::HashMap;

use searchreel_traces::check::Kind::*;
use searchreel_traces::{Algorithm, LandmarkId, Rules, check};
use serde_json::json;

use crate::maps::Problem;
use crate::textbook::{Fault, Log, Style, Textbook, found};

#[track_caller]
fn assert_recorder_finds(problem: &Problem, rules: Rules, cost: Option<f64>) {
    let run = problem.record(rules);
    let answer = run.answer().and_then(|answer| answer.cost);
    assert_eq!(answer.map(|it| (it * 1000.0).round() / 1000.0), cost);
    assert_eq!(check::run(&run).findings, []);
}

pub fn inconsistent() -> Problem {
    let edges = [("A", "B", 3), ("B", "C", 3), ("C", "D", 3), ("A", "C", 8), ("A", "D", 10)];
    Problem::graph(true, &edges, &[("A", 9), ("B", 6)], "D")
}

pub fn shortcut() -> Problem {
    let edges = [("a", "b", 4), ("a", "c", 6), ("a", "d", 1), ("d", "c", 1), ("c", "b", 1)];
    Problem::graph(false, &edges, &[], "b")
}

pub fn unsifted_heap() -> Log {
    Textbook::with(Style::DecreaseKey, Some(Fault::HeapNotReordered)).search(&shortcut())
}

#[test]
fn a_closed_node_that_is_never_reopened_is_traced_to_the_inconsistent_connection() {
    assert_recorder_finds(&inconsistent(), Rules::default(), Some(9.0));
    for (style, first) in
        [(Style::ClosedSet, (3, MissedNeighbour)), (Style::ClosedOnPop, (4, WrongPrune))]
    {
        let log = Textbook::with(style, None).search(&inconsistent());
        assert_eq!(log.cost(), Some(10.0));
        let report = log.check();
        assert_eq!(found(&report), [first, (4, NotOptimal)], "{}", report.text());
        let cause =
            "h is inconsistent: from B to C it falls by 6, from 6 to 0, but the move costs only 3";
        assert!(report.findings[0].message.contains(cause), "{}", report.text());
        assert!(
            report.findings[1].message.starts_with("The answer costs 10, but A B C D costs 9.")
        );
    }
}

#[test]
fn the_same_loss_is_only_a_note_where_the_closed_set_is_declared() {
    for style in [Style::ClosedSet, Style::ClosedOnPop] {
        let log = Textbook::with(style, None).search(&inconsistent());
        let report = log.declaring("prune", "extended").check();
        assert_eq!(report.findings, []);
        assert!(report.notes.iter().any(|it| it.contains("A B C D costs 9")), "{}", report.text());
    }
}

#[test]
fn a_heap_that_is_not_reordered_breaks_the_queue_order() {
    assert_recorder_finds(&shortcut(), Rules::default(), Some(3.0));
    assert_eq!(unsifted_heap().cost(), Some(4.0));
    let report = unsifted_heap().check();
    assert_eq!(found(&report), [(3, QueueOrder), (3, NotOptimal)]);
    assert_eq!(
        report.findings[0].message,
        "b is taken out with z + h 4, but c is waiting with z + h 2 (lowered from 6 at step 2), \
         and A* takes the least."
    );
    assert!(report.findings[0].hint.as_ref().unwrap().contains("sift"));
}

#[test]
fn an_h_multiplied_by_the_cost_of_the_cell_is_inadmissible() {
    let problem = Problem::grid(&["S2.G", "...."], 4);
    assert_recorder_finds(&problem, Rules::default(), Some(4.0));
    let cells = problem.map.grid().unwrap().cells();
    let h: Vec<_> =
        problem.h().iter().zip(cells).map(|(h, it)| h * f64::from(it.factor())).collect();
    let log = Textbook::default().search_with(&problem, &h);
    assert_eq!(log.cost(), Some(5.0));
    let report = log.check();
    assert_eq!(found(&report), [(1, Inadmissible), (7, NotOptimal)]);
    assert!(
        report.findings[0]
            .message
            .starts_with("h at 1,0 is 4, but the rest of the way costs only 2")
    );
    assert!(report.findings[0].hint.as_ref().unwrap().contains("multiplied by this cell's cost"));
}

#[test]
fn a_goal_tested_when_it_is_queued_is_not_optimal() {
    let problem =
        Problem::graph(false, &[("S", "E", 10000), ("S", "M", 1), ("M", "E", 1)], &[], "E");
    assert_recorder_finds(&problem, Rules::default(), Some(2.0));
    let log = Textbook::with(Style::Lazy, Some(Fault::GoalTestedWhenQueued)).search(&problem);
    assert_eq!(log.cost(), Some(10000.0));
    let report = log.check();
    assert_eq!(found(&report), [(1, NotOptimal)]);
    assert_eq!(report.findings[0].better_path.as_ref().unwrap().len(), 3);
    assert!(report.findings[0].hint.as_ref().unwrap().contains("Move the goal test"));
    assert_eq!(log.declaring("goal_test", "queued").check().findings, []);
}

#[test]
fn squeezing_between_two_walls_is_illegal_unless_it_is_declared() {
    let problem = Problem::grid(&["S#G", "#.#"], 8);
    let loose = problem.with("corners", "both");
    assert_recorder_finds(&problem, Rules::default(), None);
    assert_recorder_finds(&loose, Rules::default(), Some(2.828));
    let log = Textbook::default().search(&loose);
    assert_eq!(log.check().findings, []);
    let report = log.declaring("map", problem.json).check();
    assert_eq!(found(&report), [(1, IllegalMove), (3, WrongPath)]);
    assert_eq!(report.findings[0].count, 2);
    assert!(report.findings[0].message.ends_with("squeezes between the walls at 1,0 and 0,1."));
}

#[test]
fn marks_left_over_from_an_earlier_search_lose_the_path() {
    let problem = Problem::grid(&["S..", ".#.", "..G"], 4);
    assert_recorder_finds(&problem, Rules::default(), Some(4.0));
    let marks = ["2,0", "0,2"].map(|name| problem.map.find(name).unwrap()).into();
    let log = Textbook::with(Style::ClosedSet, Some(Fault::MarksLeftOver(marks))).search(&problem);
    assert_eq!(log.cost(), None);
    let report = log.check();
    assert_eq!(found(&report), [(2, MissedNeighbour), (3, MissedPath)]);
    assert!(report.findings[0].hint.as_ref().unwrap().contains("left over from an earlier search"));
}

/// Dijkstra's from both ends in turn, up to the first landmark that both have taken out.
fn meet_too_soon(problem: &Problem) -> Log {
    let Problem { map, start, goal, .. } = problem;
    let line = |event, side: usize, at: LandmarkId, z: f64| {
        let side = ["forward", "backward"][side];
        json!({"event": event, "side": side, "at": map.name(at), "z": z})
    };
    let header = json!({"searchreel": 1, "algorithm": "dijkstra", "start": "s", "goal": "t", "map": problem.json});
    let mut log = vec![header, line("push", 0, *start, 0.0), line("push", 1, *goal, 0.0)];
    let mut queues = [*start, *goal].map(|at| vec![(0.0, vec![at])]);
    let mut done = [HashMap::new(), HashMap::new()];
    let mut ways = Vec::new();
    for side in [0, 1].into_iter().cycle() {
        queues[side].sort_by(|a: &(f64, Vec<LandmarkId>), b| b.0.total_cmp(&a.0));
        let (z, path) = queues[side].pop().unwrap();
        let at = path[path.len() - 1];
        log.push(line("pop", side, at, z));
        done[side].insert(at, (z, path.clone()));
        if let [Some((there, out)), Some((back, home))] = done.each_ref().map(|it| it.get(&at)) {
            let path: Vec<_> =
                out.iter().chain(home.iter().rev().skip(1)).map(|&at| map.name(at)).collect();
            log.push(json!({"event": "end", "path": path, "cost": there + back}));
            break;
        }
        map.neighbours(at, &mut ways);
        for way in ways.iter().filter(|way| !done[side].contains_key(&way.at)) {
            let z = z + map.unit().value(way.ticks);
            log.push(line("push", side, way.at, z));
            queues[side].push((z, [&path[..], &[way.at]].concat()));
        }
    }
    Log(log)
}

#[test]
fn a_two_sided_search_that_stops_at_the_first_shared_landmark_is_not_optimal() {
    let problem = Problem::graph(false, &[("s", "v", 6), ("v", "t", 6), ("s", "t", 10)], &[], "t");
    let rules = Rules { algorithm: Some(Algorithm::Ucs), bidirectional: true, ..Rules::default() };
    assert_recorder_finds(&problem, rules, Some(10.0));
    let log = meet_too_soon(&problem);
    assert_eq!(log.cost(), Some(12.0));
    let report = log.check();
    assert_eq!(found(&report), [(4, NotOptimal)], "{}", report.text());
    assert!(report.findings[0].hint.as_ref().unwrap().contains("first meeting"));
}

#[test]
fn swapped_coordinates_are_one_finding_that_says_so() {
    let problem = Problem::grid(&["S#.", "...", "..G"], 4);
    assert_recorder_finds(&problem, Rules::default(), Some(4.0));
    let log = Textbook::default().search(&Problem::grid(&["S..", "#..", "..G"], 4));
    let report = log.declaring("map", problem.json).check();
    assert_eq!(found(&report), [(1, IllegalMove)]);
    assert_eq!(
        report.findings[0].message,
        "1,0 is queued from 0,0, but 1,0 is a wall. With x and y swapped, every move of the trace \
         would be legal."
    );
}
