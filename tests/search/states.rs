//! Searches through a successor closure.

// Its `main` runs only as the example.
#[allow(dead_code)]
#[path = "../../recorder/examples/eight_puzzle.rs"]
mod eight_puzzle;

use searchreel_recorder::search::{StateSearch, Trust};
use searchreel_traces::explain::Summary;
use searchreel_traces::format::Form;
use searchreel_traces::{Algorithm, LandmarkId, Outcome, Rules, RunBuilder, Side};

use self::eight_puzzle::{SOLVED, parse, search, slides};
use crate::order::{bytes, load};
use crate::problems::{Problem, rules};

#[test]
fn the_eight_puzzle_takes_as_few_slides_as_a_breadth_first_search_finds() {
    for board in ["413/726/_58", "123/456/78_", "724/5_6/831"] {
        let start = parse(board).unwrap();
        let search = search(start).unwrap();
        let mut builder = RunBuilder::new(search.header()).unwrap();
        let solution = search.run(&mut builder).unwrap();
        let next = |board: &_| slides(board).into_iter().map(|(next, _)| next);
        let fewest = pathfinding::prelude::bfs(&start, next, |board| *board == SOLVED).unwrap();
        let path = solution.path.unwrap();
        assert_eq!((path[0], path.len(), path.last()), (start, fewest.len(), Some(&SOLVED)));
        assert!(solution.summary.optimal);
        assert_eq!(solution.summary, Summary::of(&builder.finish()));
    }
}

#[test]
fn its_trace_survives_both_forms() {
    let binary =
        bytes(&search(parse("413/726/_58").unwrap()).unwrap().record().unwrap(), Form::Binary);
    assert!(bytes(&load(&bytes(&load(&binary), Form::Text)), Form::Binary) == binary);
}

#[test]
fn a_map_behind_a_closure_is_searched_step_for_step_like_the_map() {
    let story = |run: searchreel_traces::Run| -> Vec<_> {
        let step = |it: searchreel_traces::Step<'_>| {
            (it.node().map(|node| (node.id(), node.name().into_owned(), node.z())), it.verdict())
        };
        run.steps().map(step).collect()
    };
    let mut compared = 0;
    for seed in 0..20 {
        let problem = Problem::graph(seed, 7).with_table(seed, 2.0);
        let (map, graph) = (&problem.map, problem.map.graph().unwrap());
        let next = |&at: &LandmarkId| {
            graph.neighbours(at).iter().map(|it| (it.at, map.unit().value(it.ticks)))
        };
        for on_map in problem.every_search(seed) {
            let header = on_map.header();
            let is_goal = |at: &LandmarkId| problem.goals.contains(at);
            let Ok(search) = StateSearch::new(problem.start, next, is_goal, header.rules.clone())
            else {
                continue;
            };
            let search = search.with_h(|&at| header.h(at, Side::Forward).unwrap(), Trust::Unknown);
            let run = search.with_names(|&at| map.name(at).into_owned()).record().unwrap();
            assert_eq!(
                story(run),
                story(on_map.record().unwrap()),
                "seed {seed}: {:?}",
                header.rules
            );
            compared += 1;
        }
    }
    assert!(compared > 1000);
}

#[test]
fn an_endless_space_stops_at_the_step_limit() {
    let rules = Rules { max_steps: Some(50), ..rules(Algorithm::Dfs) };
    let run = StateSearch::new(0, |&n| [(n + 1, 1.0)], |_| false, rules).unwrap().record().unwrap();
    assert_eq!((run.outcome(), run.step_count()), (Outcome::Stopped, 50));
}

#[test]
fn bad_costs_and_shared_names_are_errors_that_name_the_states() {
    let counting = |cost: f64| {
        StateSearch::new(0, move |&n| [(n + 1, cost)], |&n| n == 5, Rules::default()).unwrap()
    };
    let failure = |search: StateSearch<'_, i32>| search.record().unwrap_err().to_string();
    assert_eq!(failure(counting(-1.0)), "the cost from 0 to 1 is -1.0");
    assert_eq!(failure(counting(6e8)), "the cost from 1 to 2 is 600000000.0");
    assert_eq!(failure(counting(1.0).with_h(|_| f64::NAN, Trust::Unknown)), "h of 0 is NaN");
    assert!(failure(counting(1.0).with_names(|_| "x".into())).contains("named \"x\""));
}
