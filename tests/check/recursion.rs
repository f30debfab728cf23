//! A recursive search queues a child only when it is about to take it.

use searchreel_traces::LandmarkId;
use searchreel_traces::check::{Kind, Report};
use serde_json::{Value, json};

use crate::maps::{Problem, random_grid, seeded};
use crate::textbook::Log;

/// One round of IDA*. Gives the least z + h past the bound, or none once it has found the goal.
fn deepen(
    problem: &Problem,
    h: &[f64],
    path: &[LandmarkId],
    z: f64,
    bound: f64,
    log: &mut Log,
) -> Option<f64> {
    let (map, at) = (&problem.map, path[path.len() - 1]);
    let parent = path.iter().rev().nth(1).map(|&it| map.name(it));
    log.0.push(
        json!({"event": "push", "at": map.name(at), "parent": parent, "g": z, "h": h[at.index()]}),
    );
    log.0.push(json!({"event": "pop", "at": map.name(at)}));
    if z + h[at.index()] > bound {
        return Some(z + h[at.index()]);
    }
    let mut ways = Vec::new();
    map.neighbours(Some(at).filter(|&at| at != problem.goal)?, &mut ways);
    ways.iter().filter(|way| !path.contains(&way.at)).try_fold(f64::INFINITY, |least, way| {
        let (path, z) = ([path, &[way.at]].concat(), z + map.unit().value(way.ticks));
        Some(least.min(deepen(problem, h, &path, z, bound, log)?))
    })
}

fn ida_star(problem: &Problem) -> Log {
    let (h, [start, goal]) =
        (problem.h(), [problem.start, problem.goal].map(|at| problem.map.name(at)));
    let mut log = Log(vec![
        json!({"searchreel": 1, "algorithm": "IDA*", "start": start, "goal": goal, "map": problem.json}),
    ]);
    let mut next = Some(h[problem.start.index()]);
    while let Some(bound) = next.filter(|it| it.is_finite()) {
        log.0.push(json!({"event": "restart", "bound": bound}));
        next = deepen(problem, &h, &[problem.start], 0.0, bound, &mut log);
    }
    log.0.push(json!({"event": "end"}));
    log
}

#[test]
fn a_recursive_search_that_logs_parents_passes() {
    for seed in 0..60 {
        let report = ida_star(&random_grid(&mut seeded(seed), 4, "....#23", 4)).check();
        assert!(report.findings.is_empty(), "seed {seed}{}", report.text());
    }
}

#[test]
fn one_that_does_not_is_told_to() {
    let mut log = ida_star(&Problem::grid(&[".S.G"], 4));
    log.0.iter_mut().for_each(|line| drop(line.as_object_mut().unwrap().remove("parent")));
    let report = log.check();
    let first = &report.findings[0];
    let says = first.hint.as_ref().is_some_and(|hint| hint.contains("\"parent\""));
    assert!(first.kind == Kind::IllegalMove && says, "{}", report.text());
}

/// A recursive search that logs parents and no costs: `A<S` enters A from S, and `2` restarts.
fn descent(algorithm: &str, map: Value, calls: &str, path: Value) -> Report {
    let mut log = Log(vec![json!({"algorithm": algorithm, "map": map})]);
    for call in calls.split(' ') {
        match call.split_once('<') {
            None => log.0.push(json!({"event": "restart", "bound": call})),
            Some((at, parent)) => log.0.extend([
                json!({"event": "push", "at": at, "parent": (!parent.is_empty()).then_some(parent)}),
                json!({"event": "pop", "at": at}),
            ]),
        }
    }
    log.0.push(json!({"event": "end", "path": path}));
    log.check()
}

#[track_caller]
fn assert_tells(report: &Report, words: [&str; 2]) {
    assert!(words.iter().all(|it| report.text().contains(it)), "{}", report.text());
}

#[test]
fn one_that_does_is_told_of_its_real_fault() {
    let map = json!({"grid": ["..S#", "##.G"], "moves": 8});
    let report = descent("dfs", map, "2,0< 1,0<2,0 0,0<1,0 3,1<2,0", json!(["2,0", "3,1"]));
    assert_tells(&report, ["cuts the corner", "\"corners\": \"one\""]);
}

#[test]
fn a_return_after_the_first_child_is_named() {
    let report = descent("dfs", json!({"grid": ["..SG"]}), "2,0< 1,0<2,0 0,0<1,0", Value::Null);
    assert_tells(&report, ["did not go on to 3,0.", "go on to the next one, not return"]);
}

#[test]
fn a_visited_set_shared_by_the_branches_of_a_round_is_named() {
    let roads = [("S", "A", 1), ("A", "B", 1), ("S", "B", 1), ("B", "G", 1)];
    let mut map = Problem::graph(true, &roads, &[], "G").json;
    map["graph"] = json!({"start": "S", "goal": "G"});
    let calls = "2 S< A<S B<A 3 S< A<S B<A G<B";
    let report = descent("iddfs", map, calls, json!(["S", "A", "B", "G"]));
    assert_tells(
        &report,
        ["step 1, which extended S and did not go on to B.", "visited set is unsafe"],
    );
}
