//! One seeded corruption of a correct trace is found, and at its own step.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use searchreel_traces::check::Kind;
use searchreel_traces::map::{Cell, DIRECTIONS};
use serde_json::json;

use crate::maps::{Problem, random_grid, random_problem, seeded};
use crate::textbook::{Fault, Log, Style, Textbook};

fn steps(log: &Log, lines: usize) -> u32 {
    log.0[..lines].iter().filter(|line| line["event"] == "pop").count() as u32
}

/// Corrupts many traces. `corrupt` gives none where it finds nothing to corrupt.
fn each_is_found(
    kind: Kind,
    corrupt: impl Fn(&mut ChaCha8Rng, &Problem, &Textbook) -> Option<(Log, u32)>,
) {
    let mut tried = 0;
    for seed in 0..300 {
        let rng = &mut seeded(seed);
        let problem = if seed % 2 == 0 {
            random_problem(seed / 2, 20)
        } else {
            random_grid(rng, 9, "....#", 4)
        };
        let search =
            Textbook::with([Style::Lazy, Style::DecreaseKey][rng.random_range(0..2)], None);
        let Some((log, step)) = corrupt(rng, &problem, &search) else { continue };
        let report = log.check();
        let first = report.findings.first().map(|it| (it.step, it.kind));
        assert_eq!(first, Some((step, kind)), "seed {seed}{}\n{}", report.text(), log.text());
        tried += 1;
    }
    assert!(tried > 100, "only {tried} traces could be corrupted");
}

/// The search with a fault at a random step, if that changes what it does.
fn derail(
    rng: &mut ChaCha8Rng,
    problem: &Problem,
    search: &Textbook,
    fault: fn(u32) -> Fault,
) -> Option<(Log, u32)> {
    let right = search.search(problem);
    let step = rng.random_range(1..=steps(&right, right.0.len()));
    let wrong = Textbook { fault: Some(fault(step)), ..search.clone() }.search(problem);
    (wrong.0 != right.0).then_some((wrong, step))
}

#[test]
fn a_changed_cost_is_found() {
    each_is_found(Kind::WrongCost, |rng, problem, search| {
        let mut log = search.search(problem);
        let pushes: Vec<_> = (2..log.0.len()).filter(|&i| log.0[i]["h"].is_number()).collect();
        // With only a few moves, one wrong cost cannot be told from an undeclared scale.
        let line =
            *pushes.get(rng.random_range(0..pushes.len().max(1))).filter(|_| pushes.len() > 11)?;
        let z = log.0[line]["g"].as_f64()?;
        log.0[line]["g"] = (z + [0.003, -0.003, 0.77, -0.037][rng.random_range(0..4)]).into();
        let step = steps(&log, line);
        Some((log, step))
    });
}

#[test]
fn a_swap_in_the_order_is_found() {
    each_is_found(Kind::QueueOrder, |rng, problem, search| {
        derail(rng, problem, search, Fault::TakesSecond)
    });
}

#[test]
fn a_dropped_child_is_found() {
    each_is_found(Kind::MissedNeighbour, |rng, problem, search| {
        derail(rng, problem, search, Fault::DropsChild)
    });
}

#[test]
fn a_move_through_a_wall_is_found() {
    each_is_found(Kind::IllegalMove, |rng, problem, search| {
        let (mut log, grid) = (search.search(problem), problem.map.grid()?);
        let beside_wall =
            (0..log.0.len()).filter(|&i| log.0[i]["event"] == "pop").filter_map(|i| {
                let (x, y) = grid.xy(problem.map.lookup(log.0[i]["at"].as_str()?)?);
                let around = DIRECTIONS[..4].iter().filter_map(|&(dx, dy)| {
                    grid.at((x as i32 + dx).into(), (y as i32 + dy).into())
                });
                around
                    .into_iter()
                    .find(|at| grid.cells()[at.index()] == Cell::WALL)
                    .map(|wall| (i, wall))
            });
        let places: Vec<_> = beside_wall.collect();
        let (line, wall) = *places.get(rng.random_range(0..places.len().max(1)))?;
        let z = log.0[line]["g"].as_f64()? + 1.0;
        log.0.insert(
            line + 1,
            json!({"event": "push", "at": problem.map.name(wall), "g": z, "h": 0}),
        );
        let step = steps(&log, line + 1);
        Some((log, step))
    });
}
