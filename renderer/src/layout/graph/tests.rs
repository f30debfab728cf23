use searchreel_traces::map::{
    Connection, Coordinates, Graph, GraphParts, Landmark, LandmarkId, Position,
};

use super::dice::Dice;
use super::pose::bounds;
use super::segment::Segment;
use super::{Edge, crossings, ease, magnify, place};
use crate::geometry::{Point, Rect};

const ASPECT: f32 = 1.4;
const AREA: Rect = Rect::new(0.0, 0.0, 900.0, 600.0);

/// The textbook's roads of Romania, with the towns numbered by name.
#[rustfmt::skip]
const ROMANIA: [Edge; 23] = [
    (0, 19), (0, 15), (0, 16), (1, 17), (1, 13), (1, 6), (1, 5), (2, 3), (2, 14), (2, 13), (3, 10),
    (4, 7), (5, 15), (7, 17), (8, 18), (8, 11), (9, 16), (9, 10), (12, 19), (12, 15), (13, 14),
    (14, 15), (17, 18),
];

fn parts(count: usize, edges: &[Edge]) -> GraphParts {
    let id = |at: usize| LandmarkId(at as u32);
    GraphParts {
        landmarks: (0..count).map(|at| Landmark::named(at.to_string())).collect(),
        connections: edges.iter().map(|&(a, b)| Connection::new(id(a), id(b), 1.0)).collect(),
        ..GraphParts::default()
    }
}

/// The parts with positions for their first landmarks.
fn pinned(mut parts: GraphParts, positions: &[(f64, f64)]) -> GraphParts {
    for (landmark, &(x, y)) in parts.landmarks.iter_mut().zip(positions) {
        landmark.position = Some(Position { x, y });
    }
    parts
}

fn drawn(parts: GraphParts) -> Vec<Point> {
    let points = place(&Graph::new(parts).unwrap(), ASPECT).points;
    assert!(points.iter().all(|it| it.x.is_finite() && it.y.is_finite()));
    points
}

fn grid(columns: usize, rows: usize) -> Vec<Edge> {
    let across = (0..columns * rows).filter(|at| at % columns > 0).map(|at| (at - 1, at));
    across.chain((columns..columns * rows).map(|at| (at - columns, at))).collect()
}

fn pairs(count: usize) -> impl Iterator<Item = Edge> {
    (0..count).flat_map(|b| (0..b).map(move |a| (a, b)))
}

/// The least distance between two landmarks.
fn spacing(points: &[Point]) -> f32 {
    pairs(points.len()).map(|(a, b)| (points[a] - points[b]).length()).fold(f32::MAX, f32::min)
}

/// The least distance from a landmark to a connection that is not its own.
fn clearance(points: &[Point], edges: &[Edge]) -> f32 {
    let passed = |&(a, b): &Edge| {
        let others = (0..points.len()).filter(move |&at| at != a && at != b);
        others.map(move |at| Segment(points[a], points[b]).distance(points[at]))
    };
    edges.iter().flat_map(passed).fold(f32::MAX, f32::min)
}

#[test]
fn positions_keep_their_shape_with_north_up_and_bends_beside_them() {
    let far = 1e12;
    let mut parts = pinned(parts(2, &[(0, 1), (1, 0)]), &[(far, far), (far + 4.0, far + 2.0)]);
    parts.connections[0].bends = [Position { x: far + 1.0, y: far + 2.0 }].into();
    let placed = place(&Graph::new(parts).unwrap(), ASPECT);
    assert!(placed.true_shape);
    assert_eq!(placed.points, [Point::new(0.0, 500.0), Point::new(1000.0, 0.0)]);
    assert_eq!(placed.bends, [vec![Point::new(250.0, 0.0)], vec![]]);
}

#[test]
fn a_square_on_the_globe_is_drawn_square_across_the_date_line_too() {
    for (west, east) in [(10.0, 12.0), (179.0, -179.0), (-1.0, 1.0), (359.0, 1.0)] {
        let parts = pinned(parts(2, &[]), &[(west, 60.5), (east, 59.5)]);
        let points = drawn(GraphParts { coordinates: Coordinates::Degrees, ..parts });
        assert!((points[1] - points[0] - Point::new(1000.0, 1000.0)).length() < 1.0, "{points:?}");
    }
}

#[test]
fn equal_collinear_huge_and_tiny_positions_give_distinct_points() {
    for positions in [
        [(3.0, 3.0); 3],
        [(0.0, 1.0), (0.0, 2.0), (0.0, 3.0)],
        [(f64::MIN, 0.0), (0.0, f64::MAX), (f64::MAX, f64::MIN)],
        [(1e-300, 0.0), (2e-300, 0.0), (0.0, 1e-300)],
        [(f64::NAN, 0.0), (1.0, f64::INFINITY), (0.0, 0.0)],
    ] {
        let points = drawn(pinned(parts(3, &[(0, 1), (1, 2)]), &positions));
        assert!(spacing(&points) > 0.2 * bounds(&points).w.max(bounds(&points).h), "{points:?}");
    }
    assert_eq!(drawn(parts(0, &[])), []);
    assert_eq!(drawn(parts(1, &[(0, 0)])).len(), 1);
}

#[test]
fn romania_has_no_crossing_in_whatever_order_its_towns_come() {
    let mut dice = Dice::default();
    let mut order: Vec<_> = (0..20).collect();
    for _ in 0..40 {
        let edges = ROMANIA.map(|(a, b)| (order[a], order[b]));
        let points = drawn(parts(20, &edges));
        assert_eq!(crossings(&points, &edges), 0);
        assert!(spacing(&points) > 0.7 && clearance(&points, &edges) > 0.4);
        (1..20).for_each(|at| order.swap(at, dice.below(at + 1)));
    }
}

#[test]
fn a_drawing_takes_the_shape_of_its_panel() {
    for aspect in [0.6, 1.0, 1.8] {
        let size = bounds(&place(&Graph::new(parts(20, &ROMANIA)).unwrap(), aspect).points);
        assert!((size.w / size.h / aspect - 1.0).abs() < 0.1, "{size:?} for {aspect}");
    }
}

#[test]
fn direction_loops_and_parallel_connections_change_nothing() {
    let mut edges = ROMANIA.map(|(a, b)| (b, a)).to_vec();
    edges.extend([(3, 3), (0, 19), (0, 19)]);
    let mut busy = parts(20, &edges);
    busy.connections.iter_mut().for_each(|it| it.one_way = true);
    assert_eq!(drawn(busy), drawn(parts(20, &ROMANIA)));
}

#[test]
fn grids_have_straight_rows_and_columns() {
    for (columns, rows) in [(3, 3), (5, 4), (8, 2), (12, 9), (40, 30)] {
        let edges = grid(columns, rows);
        let points = drawn(parts(columns * rows, &edges));
        let is_square = |&(a, b): &Edge| points[a].x == points[b].x || points[a].y == points[b].y;
        assert!(edges.iter().all(is_square) && spacing(&points) > 0.99, "{columns} by {rows}");
    }
}

#[test]
fn chains_rings_stars_and_trees_have_no_crossing() {
    let mut dice = Dice::default();
    for count in 3..=30 {
        let tree = |parent: &mut dyn FnMut(usize) -> usize| -> Vec<Edge> {
            (1..count).map(|at| (parent(at), at)).collect()
        };
        let ring = (0..count).map(|at| (at, (at + 1) % count)).collect();
        let (chain, star) = (tree(&mut |at| at - 1), tree(&mut |_| 0));
        let (binary, random) = (tree(&mut |at| (at - 1) / 2), tree(&mut |at| dice.below(at)));
        for edges in [ring, chain, star, binary, random] {
            let points = drawn(parts(count, &edges));
            assert_eq!(crossings(&points, &edges), 0, "{edges:?}");
            assert!(spacing(&points) > 0.6 && clearance(&points, &edges) > 0.3, "{edges:?}");
        }
    }
}

#[test]
fn a_long_thin_graph_is_bent_to_fill_its_panel() {
    let mut edges: Vec<_> = (1..13).map(|at| (at - 1, at)).collect();
    edges.extend([(5, 13), (7, 13)]);
    let points = drawn(parts(14, &edges));
    let size = Rect::bounding(points.iter().copied()).unwrap();
    assert!(size.w < 2.0 * size.h && crossings(&points, &edges) == 0, "{size:?}");
}

#[test]
fn a_small_tree_hangs_from_its_root() {
    let edges: Vec<_> = (1..15).map(|at| ((at - 1) / 2, at)).collect();
    let points = drawn(parts(15, &edges));
    assert!(edges.iter().all(|&(parent, child)| points[parent].y < points[child].y));
}

#[test]
fn no_landmark_of_a_small_graph_touches_a_connection_that_is_not_its_own() {
    let mut dice = Dice::default();
    let complete = (4..9).map(|count| (count, pairs(count).collect()));
    let random = (0..60).map(|round| {
        let count = 5 + round % 16;
        (count, pairs(count).filter(|_| dice.below(count) < 3).collect::<Vec<_>>())
    });
    for (count, edges) in complete.chain(random) {
        let points = drawn(parts(count, &edges));
        assert!(spacing(&points) > 0.55 && clearance(&points, &edges) > 0.25, "{edges:?}");
    }
}

#[test]
fn separate_parts_are_packed_closely_and_clear_of_each_other() {
    let mut edges = grid(4, 4);
    edges.extend((0..12).map(|pair| (16 + 2 * pair, 17 + 2 * pair)));
    let points = drawn(parts(60, &edges));
    let size = bounds(&points);
    assert!(spacing(&points) > 0.99 && clearance(&points, &edges) > 0.99);
    assert!(size.w.max(size.h * ASPECT) < 11.0, "{size:?}");
}

#[test]
fn a_hub_with_very_many_neighbours_has_them_spread_around_it() {
    let mut edges: Vec<_> = (1..20_000).map(|at| (0, at)).collect();
    for _ in ["a star", "nearly a star"] {
        let points = drawn(parts(20_000, &edges));
        let mut quarters = [0; 4];
        for way in points.iter().map(|&it| it - points[0]) {
            quarters[usize::from(way.x > 0.0) * 2 + usize::from(way.y > 0.0)] += 1;
        }
        assert!(quarters.iter().all(|&it| it > 2000), "{quarters:?}");
        edges.push((1, 2));
    }
}

#[test]
fn landmarks_without_positions_fall_in_among_those_with() {
    let edges = [(0, 3), (3, 1), (1, 2), (2, 0), (2, 4), (5, 6)];
    let parts = pinned(parts(8, &edges), &[(0.0, 0.0), (8.0, 0.0), (4.0, 4.0)]);
    let points = drawn(parts);
    let pins = [Point::new(0.0, 500.0), Point::new(1000.0, 500.0), Point::new(500.0, 0.0)];
    assert_eq!(points[..3], pins);
    assert!((300.0..700.0).contains(&points[3].x), "{points:?}");
    assert_eq!(crossings(&points, &edges), 0);
    assert!(spacing(&points) > 400.0 && bounds(&points).w < 3000.0, "{points:?}");
}

#[test]
fn easing_moves_only_those_in_trouble_and_only_a_little() {
    let before = [(100.0, 100.0), (400.0, 300.0), (420.0, 300.0), (-50.0, 500.0)];
    let mut points = before.map(|(x, y)| Point::new(x, y));
    assert!(ease(&mut points, 20.0, &[(0, 1)], 10.0, AREA));
    assert_eq!([points[0], points[3]], [Point::new(100.0, 100.0), Point::new(0.0, 500.0)]);
    assert!((points[1] - Point::new(385.0, 300.0)).length() < 0.1, "{points:?}");
    assert!((points[2] - Point::new(435.0, 300.0)).length() < 0.1, "{points:?}");
}

#[test]
fn magnifying_opens_a_cluster_and_keeps_every_bearing() {
    let before = [(0, 0), (900, 600), (300, 300), (304, 301), (301, 306), (296, 303), (299, 295)]
        .map(|(x, y)| Point::new(x as f32, y as f32));
    let mut points = before;
    magnify(&mut points, 70.0, AREA);
    assert!(spacing(&points) > 60.0 && AREA.grown(0.01, 0.01).contains(bounds(&points)));
    for (a, b) in pairs(points.len()) {
        let turn = (points[b] - points[a]).unit() - (before[b] - before[a]).unit();
        assert!(turn.length() < 0.35, "{a} to {b} in {points:?}");
    }
}

#[test]
fn easing_takes_a_landmark_off_an_edge() {
    let mut points = [100.0, 400.0, 700.0].map(|x| Point::new(x, 300.0));
    assert!(ease(&mut points, 20.0, &[(0, 2), (0, 1)], 10.0, AREA));
    assert!((25.0..35.0).contains(&clearance(&points, &[(0, 2)])), "{points:?}");
    assert_eq!([points[0].y, points[2].y], [300.0; 2]);
}

#[test]
fn easing_parts_a_heap_a_row_and_a_corner_inside_the_area() {
    let starts: [fn(usize) -> Point; 3] =
        [|_| AREA.centre(), |at| Point::new(at as f32 * 3.0, 300.0), |_| Point::default()];
    for start in starts {
        let mut points: Vec<_> = (0..300).map(start).collect();
        assert!(ease(&mut points, 12.0, &grid(20, 15), 6.0, AREA));
        assert!(spacing(&points) > 29.98);
        assert!(AREA.grown(0.01, 0.01).contains(bounds(&points)));
    }
}

#[test]
fn easing_says_so_when_there_is_no_room() {
    for (count, radius) in [(2, 600.0), (500, 30.0)] {
        let mut points = vec![AREA.centre(); count];
        assert!(!ease(&mut points, radius, &[], 5.0, AREA));
    }
}
