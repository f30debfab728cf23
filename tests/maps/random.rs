//! Random maps.

use std::collections::HashSet;

use searchreel_recorder::generate::{self, Landmarks};
use searchreel_traces::map::{Cell, Coordinates, Position};
use searchreel_traces::{LandmarkId, Map};

use crate::reading::{as_text_grid, connections};

fn reachable(map: &Map) -> HashSet<LandmarkId> {
    let successors = |&at: &LandmarkId| {
        let mut neighbours = Vec::new();
        map.neighbours(at, &mut neighbours);
        neighbours.into_iter().map(|it| it.at)
    };
    pathfinding::prelude::bfs_reach(map.start.unwrap(), successors).collect()
}

fn distance(a: Position, b: Position) -> f64 {
    Coordinates::Plane.distance(a, b)
}

fn turn(a: Position, b: Position, c: Position) -> f64 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

fn clearance([a, b]: [Position; 2], c: Position) -> f64 {
    let along = ((c.x - a.x) * (b.x - a.x) + (c.y - a.y) * (b.y - a.y)) / distance(a, b).powi(2);
    let along = along.clamp(0.0, 1.0);
    distance(c, Position { x: a.x + along * (b.x - a.x), y: a.y + along * (b.y - a.y) })
}

#[test]
fn a_random_map_is_fit_for_a_slide() {
    for (seed, count) in (0..90).zip([2, 5, 8, 15, 40, 90].into_iter().cycle()) {
        let max_length = (seed % 5 == 0).then_some(100.0);
        let map =
            generate::landmarks(&Landmarks { count, max_length, ..Landmarks::default() }, seed)
                .unwrap();
        let graph = map.graph().unwrap();
        let points: Vec<_> = graph.landmarks().iter().map(|it| it.position.unwrap()).collect();
        let width = (20.0 * (count as f64).sqrt()).max(100.0);
        let spacing = width / (count as f64).sqrt();
        let names: HashSet<_> = graph.landmarks().iter().map(|it| &it.name).collect();
        assert!(names.len() == count && names.iter().all(|name| name.len() <= 1 + count / 25));
        assert_eq!((&*map.name(map.start.unwrap()), &*map.name(map.goals[0])), ("S", "G"));
        assert_eq!(reachable(&map).len(), count, "seed {seed}");
        assert!(distance(points[0], points[count - 1]) > 0.7 * width);
        assert!((0..count).all(|a| (0..a).all(|b| distance(points[a], points[b]) > 0.6 * spacing)));
        let lines =
            graph.connections().iter().map(|it| [it.from, it.to].map(|at| points[at.index()]));
        for (connection, [a, b]) in graph.connections().iter().zip(lines.clone()) {
            assert_eq!(connection.cost, distance(a, b).ceil());
            let mut others = points.iter().filter(|it| ![a, b].contains(it));
            assert!(others.all(|&other| clearance([a, b], other) > 0.35 * spacing));
            let crosses = |[c, d]: [Position; 2]| {
                turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
            };
            assert!(!lines.clone().any(crosses), "seed {seed}");
        }
    }
}

#[test]
fn the_settings_bound_the_length_and_the_number_of_connections() {
    let costs = |max_length, disconnect| -> Vec<f64> {
        let settings = Landmarks { count: 25, max_length: Some(max_length), disconnect };
        let map = generate::landmarks(&settings, 3).unwrap();
        map.graph().unwrap().connections().iter().map(|it| it.cost).collect()
    };
    assert_eq!(costs(24.0, 0.0).into_iter().reduce(f64::max), Some(24.0));
    assert!(costs(24.0, 0.0).len() < costs(40.0, 0.0).len());
    assert_eq!(costs(40.0, 50.0).len(), costs(40.0, 0.0).len() / 2);
    assert_eq!((costs(40.0, 100.0).len(), costs(0.0, 0.0).len()), (0, 0));
}

#[test]
fn short_connections_still_hold_a_small_map_together() {
    for seed in 0..30 {
        let settings = Landmarks { count: 15, max_length: Some(30.0), disconnect: 0.0 };
        assert_eq!(reachable(&generate::landmarks(&settings, seed).unwrap()).len(), 15);
    }
}

#[test]
fn a_seed_gives_the_same_map_everywhere() {
    let map = generate::landmarks(&Landmarks { count: 5, ..Landmarks::default() }, 1).unwrap();
    assert_eq!(connections(&map), "S-B 71, S-C 68, A-B 58, A-G 89, B-C 55, B-G 55");
    assert_eq!(as_text_grid(&generate::grid(6, 2, 30.0, 1).unwrap()), "S..##.\n.#G#..\n");
    assert_eq!(
        as_text_grid(&generate::maze(5, 5, 0.0, 1).unwrap()),
        "#####\n#S..#\n###.#\n#..G#\n#####\n"
    );
}

#[test]
fn a_random_grid_has_a_path_and_about_the_walls_asked_for() {
    for seed in 0..20 {
        let map = generate::grid(50, 40, 30.0, seed).unwrap();
        let walls = map.grid().unwrap().cells().iter().filter(|&&it| it == Cell::WALL).count();
        assert!((520..680).contains(&walls));
        assert!(reachable(&map).contains(&map.goals[0]) && map.start != Some(map.goals[0]));
    }
}

#[test]
fn a_maze_is_a_tree_until_loops_are_opened() {
    let open = |loops| reachable(&generate::maze(21, 12, loops, 5).unwrap()).len();
    let rooms = 10 * 5;
    assert_eq!(open(0.0), 2 * rooms - 1);
    assert_eq!(open(100.0), rooms + 9 * 5 + 10 * 4);
}
