//! Shapes on which a step that costs more than O(log n) for each neighbour would take minutes.

use searchreel_traces::map::{Connection, Graph, GraphParts, Landmark, Terrain};
use searchreel_traces::{Algorithm, LandmarkId, Map, Outcome, Rules, TieBreak};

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
