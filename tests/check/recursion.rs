//! A recursive search queues a child only when it is about to take it.

use searchreel_traces::LandmarkId;
use searchreel_traces::check::Kind;
use serde_json::json;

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
