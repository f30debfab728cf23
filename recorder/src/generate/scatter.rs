//! Points that are spread evenly over a square, and the pairs of them that are neighbours.
//!
//! All tests are in whole numbers, so no machine rounds them differently.

use super::Dice;

pub type Point = [i32; 2];

pub fn squared_distance(a: Point, b: Point) -> i64 {
    i64::from(a[0] - b[0]).pow(2) + i64::from(a[1] - b[1]).pow(2)
}

/// Points, filed by the square that they lie in.
struct Buckets {
    size: i32,
    across: i32,
    /// For each square the latest point in it, and for each point the one before.
    latest: Vec<Option<u32>>,
    points: Vec<(Point, Option<u32>)>,
}

impl Buckets {
    fn new(width: i32, size: f64) -> Self {
        let size = (size.ceil() as i32).max(1);
        let across = width / size + 1;
        Self { size, across, latest: vec![None; (across * across) as usize], points: Vec::new() }
    }

    fn add(&mut self, point: Point) {
        let square = (point[0] / self.size * self.across + point[1] / self.size) as usize;
        let before = self.latest[square].replace(self.points.len() as u32);
        self.points.push((point, before));
    }

    /// Fills `near` with the points within `limit` of this one, which must not exceed `size`.
    fn around(&self, point: Point, limit: f64, near: &mut Vec<(u32, Point)>) {
        near.clear();
        let limit = (limit * limit) as i64;
        let span = |it: i32| (it / self.size - 1).max(0)..(it / self.size + 2).min(self.across);
        for x in span(point[0]) {
            for y in span(point[1]) {
                let mut next = self.latest[(x * self.across + y) as usize];
                while let Some(at) = next {
                    let other;
                    (other, next) = self.points[at as usize];
                    if squared_distance(point, other) <= limit {
                        near.push((at, other));
                    }
                }
            }
        }
    }
}

/// Throws points at the square, keeping those that land clear of the others, and asks for less
/// clearance whenever many in a row fail. With a `leash`, each must also land that near to an
/// earlier one. They come sorted from left to right.
pub fn scatter(count: usize, width: i32, leash: Option<f64>, dice: &mut Dice) -> Vec<Point> {
    let roomy = 1.2 * f64::from(width) / (count as f64).sqrt();
    let mut clearance = leash.map_or(roomy, |leash| roomy.min(0.85 * leash));
    let patience = (400_000 / count).clamp(40, 400);
    let (mut buckets, mut failures) = (Buckets::new(width, leash.unwrap_or(clearance)), 0);
    let mut near = Vec::new();
    while buckets.points.len() < count {
        let point = [(); 2].map(|()| dice.below(width as u32 + 1) as i32);
        let mut is_within = |limit: f64| {
            buckets.around(point, limit, &mut near);
            !near.is_empty()
        };
        if !buckets.points.is_empty() && leash.is_some_and(|leash| !is_within(leash)) {
            continue;
        }
        if !is_within(clearance) {
            buckets.add(point);
            failures = 0;
        } else if failures < patience {
            failures += 1;
        } else {
            (clearance, failures) = (clearance * 0.97, 0);
        }
    }
    let mut points: Vec<Point> = buckets.points.into_iter().map(|it| it.0).collect();
    points.sort_unstable();
    points
}

/// The pairs, at most `reach` apart, whose lines cross no other and pass close to no third point.
pub fn neighbours(points: &[Point], width: i32, reach: f64) -> Vec<[u32; 2]> {
    // Only a point this near to one end can rule a pair out.
    let horizon = reach * 1.25;
    let mut buckets =
        Buckets::new(width, horizon.max(f64::from(width) / (points.len() as f64).sqrt()));
    points.iter().for_each(|&point| buckets.add(point));
    let (mut pairs, mut near) = (Vec::new(), Vec::new());
    for (a, &from) in (0..).zip(points) {
        buckets.around(from, horizon, &mut near);
        near.sort_unstable_by_key(|it| it.0);
        let is_in_reach = |to| squared_distance(from, to) as f64 <= reach * reach;
        let candidates = near.iter().filter(|&&(b, to)| b > a && is_in_reach(to));
        let clear = candidates.filter(|(_, to)| is_clear(from, *to, near.iter().map(|it| it.1)));
        pairs.extend(clear.map(|&(b, _)| [a, b]));
    }
    pairs
}

/// Whether no other point sees the line under more than about 105°, and the widest angles on its
/// two sides add up to less than 180°. Lines that pass the second test, Delaunay's, never cross.
fn is_clear(a: Point, b: Point, others: impl Iterator<Item = Point>) -> bool {
    // The cotangent of the widest angle on each side, as a fraction.
    let mut widest = [(1i64, 0i64); 2];
    for other in others.filter(|&it| it != a && it != b) {
        let towards = |end: Point| [i64::from(end[0] - other[0]), i64::from(end[1] - other[1])];
        let (u, v) = (towards(a), towards(b));
        let (dot, cross) = (u[0] * v[0] + u[1] * v[1], u[0] * v[1] - u[1] * v[0]);
        if 15 * dot < -4 * cross.abs() {
            return false;
        }
        let side = &mut widest[usize::from(cross > 0)];
        if dot * side.1 < side.0 * cross.abs() {
            *side = (dot, cross.abs());
        }
    }
    let [left, right] = widest;
    left.1 == 0 || right.1 == 0 || left.0 * right.1 + right.0 * left.1 > 0
}
