//! Each algorithm is really held to its own rules: a run that breaks them is caught.

use searchreel_traces::Algorithm::*;
use searchreel_traces::check::{self, Finding, Kind};
use searchreel_traces::{
    Algorithm, End, Event, GoalTest, Header, Prune, Rules, Ruling, Run, RunBuilder, Sink, Until,
    Verdict,
};
use serde_json::json;

use crate::maps::Problem;
use crate::textbook::Log;

fn rules(algorithm: Algorithm) -> Rules {
    Rules { algorithm: Some(algorithm), ..Rules::default() }
}

fn maze() -> Problem {
    Problem::grid(&["S..3..", ".#2#..", "..9.#.", ".#...2", "...#.G"], 4)
}

/// The first finding in a run whose header and events have been edited.
fn first_fault(
    run: &Run,
    declare: impl Fn(&mut Header),
    mut edit: impl FnMut(Event) -> Event,
) -> Finding {
    let mut header = run.header().clone();
    declare(&mut header);
    let mut builder = RunBuilder::new(header).unwrap();
    for event in (0..=run.step_count()).flat_map(|step| run.step(step).events()) {
        builder.event(edit(event)).unwrap();
    }
    builder.event(Event::End(End::new(run.outcome(), false))).unwrap();
    check::run(&builder.finish()).findings.into_iter().next().expect("no fault was found")
}

/// The first finding in a run that followed some rules and declares others.
fn posing(problem: &Problem, real: Rules, declare: impl Fn(&mut Rules)) -> Finding {
    first_fault(&problem.record(real), |header| declare(&mut header.rules), |event| event)
}

#[track_caller]
fn assert_says(finding: &Finding, kind: Kind, words: &str) {
    assert!(finding.kind == kind && finding.message.contains(words), "{finding:?}");
}

#[test]
fn each_queue_order_is_told_from_the_others() {
    let pairs = [
        (Bfs, Dfs),
        (Dfs, Bfs),
        (Bfs, Ucs),
        (Astar, Greedy),
        (Greedy, Astar),
        (Astar, Ucs),
        (Astar, Hill),
    ];
    for (real, declared) in pairs {
        let finding = posing(&maze(), rules(real), |it| it.algorithm = Some(declared));
        assert_eq!(finding.kind, Kind::QueueOrder, "{real} as {declared}: {finding:?}");
    }
}

#[test]
fn hill_climbing_must_take_the_sibling_with_the_least_h() {
    let problem = Problem::grid(&["...", ".S.", "G.."], 4);
    let run = problem.record(Rules { until: Some(Until::First), ..rules(Dfs) });
    let hill = problem.search(rules(Hill)).unwrap();
    let finding = first_fault(&run, |it| it.clone_from(hill.header()), |event| event);
    assert_says(&finding, Kind::QueueOrder, "is taken out with h 3");
}

#[test]
fn a_weight_must_be_the_declared_one() {
    let heavy = Rules { weight: Some(3.0), ..rules(Astar) };
    assert_says(
        &posing(&maze(), heavy, |it| it.weight = Some(1.1)),
        Kind::QueueOrder,
        "z + 1.1 × h",
    );
}

#[test]
fn an_exhaustive_search_may_cut_nothing() {
    let posing_as = |prune| {
        posing(&maze(), Rules { prune: Some(prune), ..rules(Bfs) }, |it| {
            it.algorithm = Some(Exhaustive)
        })
    };
    assert_says(&posing_as(Prune::Visited), Kind::MissedNeighbour, "not on this path");
    assert_eq!(posing_as(Prune::Detours).kind, Kind::MissedNeighbour);
}

#[test]
fn a_beam_must_keep_its_width_and_its_best_nodes() {
    let open = Problem::grid(&["S....", ".....", "....G"], 8);
    let beam = |width| Rules { width: Some(width), ..rules(Beam) };
    assert_says(&posing(&open, beam(3), |it| it.width = Some(2)), Kind::WrongPrune, "width is 2");
    assert_says(
        &posing(&open, beam(2), |it| it.width = Some(3)),
        Kind::WrongPrune,
        "leaves its layer 2 nodes",
    );
    let header =
        json!({"searchreel": 1, "algorithm": "beam", "width": 1, "start": "S", "goal": "G"});
    let push = |at, h| json!({"event": "push", "at": at, "h": h});
    let pop = |at| json!({"event": "pop", "at": at});
    let log = Log(vec![
        header,
        push("S", 9),
        pop("S"),
        push("A", 2),
        push("B", 5),
        pop("B"),
        push("G", 0),
        pop("G"),
    ]);
    assert_says(&log.check().findings[0], Kind::WrongPrune, "A is dropped with h 2, but B stays");
}

#[test]
fn iterative_deepening_must_keep_to_its_bounds() {
    for algorithm in [Iddfs, Idastar] {
        let run = maze().record(rules(algorithm));
        let shifted = |by: f64| {
            first_fault(
                &run,
                |_| (),
                |event| match event {
                    Event::Restart(bound) => Event::Restart(bound.map(|it| it + by)),
                    event => event,
                },
            )
        };
        assert_says(&shifted(5.0), Kind::WrongPrune, "is within this round's bound");
        assert_says(&shifted(-1.0), Kind::WrongPrune, "is past this round's bound");
        let mut rounds = 0;
        let leap = first_fault(
            &run,
            |_| (),
            |event| match event {
                Event::Restart(bound) => {
                    rounds += 1;
                    Event::Restart(bound.map(|it| if rounds == 2 { it + 5.0 } else { it }))
                }
                event => event,
            },
        );
        assert_says(&leap, Kind::WrongPriority, "The bound is raised to");
    }
}

#[test]
fn a_visited_set_in_iterative_deepening_loses_shorter_ways() {
    let edges = [("S", "B"), ("S", "A"), ("A", "C"), ("C", "X"), ("B", "X"), ("X", "G")];
    let ring = Problem::graph(true, &edges.map(|(from, to)| (from, to, 1)), &[], "G");
    let finding =
        posing(&ring, Rules { prune: Some(Prune::Visited), ..rules(Iddfs) }, |it| it.prune = None);
    assert_says(&finding, Kind::MissedNeighbour, "less than the");
}

#[test]
fn a_two_sided_search_may_cut_only_what_cannot_win() {
    let problem = Problem::graph(
        false,
        &[("s", "t", 10), ("s", "a", 1), ("a", "b", 20), ("t", "c", 2)],
        &[],
        "t",
    );
    let run = problem.record(Rules { bidirectional: true, ..rules(Ucs) });
    let mut first = true;
    let early_cut = |event| match event {
        Event::Verdict(_) if std::mem::take(&mut first) => {
            Event::Verdict(Ruling::new(Verdict::NonOptimal, None))
        }
        event => event,
    };
    assert_says(
        &first_fault(&run, |_| (), early_cut),
        Kind::WrongPrune,
        "could still beat the best path, 10",
    );
}

#[test]
fn an_early_stop_must_be_declared() {
    let problem = Problem::graph(false, &[("s", "t", 10), ("s", "v", 2), ("v", "t", 2)], &[], "t");
    let first_meeting = Rules { bidirectional: true, until: Some(Until::First), ..rules(Ucs) };
    assert_eq!(posing(&problem, first_meeting, |it| it.until = None).kind, Kind::NotOptimal);
    let greedy = Rules { until: Some(Until::First), ..rules(Greedy) };
    assert_eq!(
        posing(&problem, greedy, |it| it.until = Some(Until::Optimal)).kind,
        Kind::NotOptimal
    );
    let report = check::run(&problem.record(Rules { goal_test: GoalTest::Queued, ..rules(Ucs) }));
    assert!(
        report.findings.is_empty() && report.notes[0].contains("goal test"),
        "{}",
        report.text()
    );
}

#[test]
fn a_jump_must_be_clear_and_no_jump_point_may_be_missed() {
    let open = Problem::grid(&["S.....G", ".......", "......."], 8);
    let on = |rows: &[&str]| {
        let map = Problem::grid(rows, 8).map;
        first_fault(&open.record(rules(Jps)), |it| it.map = Some(map.clone()), |event| event)
    };
    assert_says(&on(&["S..#..G", ".......", "......."]), Kind::IllegalMove, "no clear line");
    assert_says(
        &on(&["S.....G", ".......", "..#...."]),
        Kind::MissedNeighbour,
        "the jump point 1,1",
    );
}
