//! Shapes on which a step that costs more than O(log n) for each neighbour would take minutes.

use searchreel_traces::map::{Connection, Graph, GraphParts, Landmark, Terrain};
use searchreel_traces::{Algorithm, LandmarkId, Map, Outcome, Rules, Run, TieBreak};

use crate::expected::cost;
use crate::problems::{Problem, rules};

const SIZE: u32 = 100_000;

fn problem(goal: u32, connections: impl Iterator<Item = (u32, u32)>) -> Problem {
    let connect = |(from, to)| Connection::new(LandmarkId(from), LandmarkId(to), 1.0);
    let graph = Graph::new(GraphParts {
        landmarks: (0..=goal).map(|i| Landmark::named(i.to_string())).collect(),
        connections: connections.map(connect).collect(),
        ..GraphParts::default()
    });
    let map = Map::new(Terrain::Graph(graph.unwrap()));
    Problem::of(Map { start: Some(LandmarkId(0)), goals: vec![LandmarkId(goal)], ..map })
}

#[test]
fn two_long_paths_side_by_side_are_compared_by_name_quickly() {
    let rails = (0..2 * SIZE - 1).map(|i| (i, i + 2)).chain([(0, 1)]);
    let problem = problem(2 * SIZE, rails);
    for algorithm in [Algorithm::Bfs, Algorithm::Ucs] {
        let run = problem.record(Rules { tie_break: Some(TieBreak::Name), ..rules(algorithm) });
        assert_eq!(cost(&run), Some(SIZE.into()));
    }
}

#[test]
fn a_hub_that_is_far_up_a_long_path_is_found_on_it_quickly() {
    let spokes = (2..SIZE).map(|i| (i, 0));
    let problem = problem(SIZE, spokes.chain((0..SIZE).map(|i| (i, i + 1))));
    let none = Some(searchreel_traces::Prune::None);
    let until = Some(searchreel_traces::Until::First);
    let run = problem.record(Rules { prune: none, until, ..rules(Algorithm::Dfs) });
    assert_eq!(cost(&run), Some(SIZE.into()));
}

#[test]
fn a_star_is_searched_to_the_end_within_the_default_step_limit() {
    let problem = problem(SIZE + 1, (1..=SIZE).map(|leaf| (0, leaf)));
    for algorithm in [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Astar] {
        let run = problem.record(Rules { tie_break: Some(TieBreak::Name), ..rules(algorithm) });
        assert_eq!((run.outcome(), run.step_count()), (Outcome::Unreachable, SIZE + 1));
    }
}

#[test]
fn the_head_of_a_long_queue_is_quick_to_get_after_every_step() {
    let run = problem(SIZE + 1, (1..=SIZE).map(|leaf| (0, leaf))).record(rules(Algorithm::Ucs));
    for step in 1..run.step_count() {
        assert_eq!(run.queue_head(step, 1, |_| true)[0].taken(), Some(step + 1));
    }
}

#[test]
fn a_long_queue_is_the_same_however_often_it_has_been_asked_for() {
    let ways = (0..12).flat_map(|from| (0..from).map(move |to| (from, to)));
    let problem = problem(12, ways);
    let (prune, max_steps) = (Some(searchreel_traces::Prune::None), Some(300));
    for algorithm in [Algorithm::Bfs, Algorithm::Ucs] {
        for &tie_break in TieBreak::ALL {
            let rules = Rules { prune, max_steps, tie_break: Some(tie_break), ..rules(algorithm) };
            let run = problem.record(rules);
            let ids =
                |run: &Run, step| run.queue(step).iter().map(|it| it.id()).collect::<Vec<_>>();
            assert!(run.queue_len(run.step_count()) > 1000);
            // A copy has not been asked before.
            (0..=run.step_count()).for_each(|it| assert_eq!(ids(&run, it), ids(&run.clone(), it)));
        }
    }
}
