//! Easing apart landmarks that would cover each other or sit on a connection.

use std::f32::consts::{PI, TAU};

use super::dice::Dice;
use super::segment::{Segment, direction};
use crate::geometry::{Point, Rect};

/// Pixels too few to see: rounding is forgiven this much, and pushes overshoot by a few times it.
const HAIR: f32 = 0.01;

/// Moves landmarks as little as it can so that no two are closer than `gap`, all lie inside `area`
/// and, where a short move allows, none sits on an edge that is not its own. Those that are fine
/// stay where they are, unless pushed. Each is a circle or a pill with the given half size.
///
/// Gives `false` if they cannot all be parted; the points are then a best effort.
pub fn ease(
    points: &mut [Point],
    half_sizes: &[Point],
    edges: &[(usize, usize)],
    gap: f32,
    area: Rect,
) -> bool {
    let pills = half_sizes.iter().map(|&half| Pill::new(half)).collect();
    let mut crowd = Crowd { points, pills, gap, area };
    (0..crowd.points.len()).for_each(|at| crowd.put(at, crowd.points[at]));
    let parted = crowd.has_room() && crowd.part();
    if parted {
        crowd.clear_edges(edges);
    }
    parted
}

/// All points within `radius` of a level or upright line that reaches `core` each way.
#[derive(Clone, Copy)]
struct Pill {
    half: Point,
    core: Point,
    radius: f32,
}

impl Pill {
    fn new(half: Point) -> Self {
        let radius = half.x.min(half.y);
        Self { half, core: half - Point::new(radius, radius), radius }
    }

    /// The room between its outline, when it is centred `on`, and a line.
    fn clearance(self, on: Point, line: Segment) -> f32 {
        line.gap(Segment(on - self.core, on + self.core)) - self.radius
    }
}

struct Crowd<'a> {
    points: &'a mut [Point],
    pills: Vec<Pill>,
    gap: f32,
    area: Rect,
}

impl Crowd<'_> {
    /// Puts a landmark as near to `point` as the area allows.
    fn put(&mut self, at: usize, point: Point) {
        let (half, area) = (self.pills[at].half, self.area);
        let x = point.x.max(area.x + half.x).min(area.right() - half.x);
        self.points[at] = Point::new(x, point.y.max(area.y + half.y).min(area.bottom() - half.y));
    }

    /// Whether each fits the area, and together they do not cover more than it has.
    fn has_room(&self) -> bool {
        let cover = |it: &Pill| {
            let radius = it.radius + self.gap / 2.0;
            radius * (PI * radius + 4.0 * (it.core.x + it.core.y))
        };
        let fits = |it: &Pill| it.half.x * 2.0 <= self.area.w && it.half.y * 2.0 <= self.area.h;
        let room = (self.area.w + self.gap) * (self.area.h + self.gap);
        self.pills.iter().all(fits) && self.pills.iter().map(cover).sum::<f32>() <= room
    }

    /// The way and the distance that `b` must move to be clear of `a`, if it is too near.
    fn overlap(&self, a: usize, b: usize) -> Option<(Point, f32)> {
        let way = self.points[b] - self.points[a];
        let (a, b) = (self.pills[a], self.pills[b]);
        let reach = a.radius + b.radius + self.gap;
        let apart = Point::new(way.x.abs(), way.y.abs()) - a.core - b.core;
        if apart.x.max(apart.y) >= reach {
            return None;
        }
        let outside = Point::new(apart.x.max(0.0), apart.y.max(0.0));
        let (out, distance) = match outside.length() {
            length if length > HAIR => (outside.unit(), length),
            _ if apart.x > apart.y => (Point::new(1.0, 0.0), apart.x),
            _ => (Point::new(0.0, 1.0), apart.y),
        };
        let out = Point::new(out.x.copysign(way.x), out.y.copysign(way.y));
        (reach - distance > HAIR).then_some((out, reach - distance))
    }

    /// Pushes overlapping pairs apart until there are none, or it stops helping.
    fn part(&mut self) -> bool {
        const ROUNDS: usize = 1000;
        const PATIENCE: usize = 80;
        /// Until this round pushes are exact. Then they overshoot and waver, to loosen jams.
        const GENTLE: usize = 6;
        let mut dice = Dice::default();
        let mut order: Vec<_> = (0..self.points.len()).collect();
        let mut best = (f32::INFINITY, 0);
        for round in 0..ROUNDS {
            let left = |at: usize| self.points[at].x - self.pills[at].half.x;
            let lefts: Vec<_> = (0..order.len()).map(left).collect();
            order.sort_by(|&a, &b| lefts[a].total_cmp(&lefts[b]));
            let (force, waver) = if round < GENTLE { (0.5, 0.0) } else { (0.85, 0.2) };
            let mut total = 0.0;
            for (index, &a) in order.iter().enumerate() {
                let right = lefts[a] + 2.0 * self.pills[a].half.x + self.gap;
                for &b in order[index + 1..].iter().take_while(|&&b| lefts[b] < right) {
                    let Some((out, depth)) = self.overlap(a, b) else { continue };
                    let push = (out + dice.point() * waver) * (depth * force + 5.0 * HAIR);
                    self.put(a, self.points[a] - push);
                    self.put(b, self.points[b] + push);
                    total += depth;
                }
            }
            if total == 0.0 {
                return true;
            } else if total < best.0 * 0.95 {
                best = (total, round);
            } else if round > best.1 + PATIENCE {
                break;
            }
        }
        false
    }

    /// Moves landmarks off others' edges, never into each other.
    fn clear_edges(&mut self, edges: &[(usize, usize)]) {
        // A web of edges cannot be cleared, so the work is bounded: counted in pairs compared.
        let mut work_left = 3_000_000usize;
        let mut edges: Vec<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        edges.retain(|(a, b)| a != b);
        edges.sort_unstable();
        edges.dedup();
        for _ in 0..3 {
            let mut moved = false;
            for at in 0..self.points.len() {
                let (sidestepped, work) = self.sidestep(at, &edges);
                moved |= sidestepped;
                let Some(left) = work_left.checked_sub(work) else { return };
                work_left = left;
            }
            if !moved {
                return;
            }
        }
    }

    /// Moves a landmark that sits on an edge to the nearest spot where it and its own edges touch
    /// least. Gives whether it moved, and the work done.
    fn sidestep(&mut self, at: usize, edges: &[(usize, usize)]) -> (bool, usize) {
        const RINGS: usize = 10;
        const WAYS: usize = 12;
        let (home, count) = (self.points[at], self.points.len());
        let range = 2.5 * self.pills[at].radius + self.gap;
        let is_own = |&(a, b): &(usize, usize)| a == at || b == at;
        let is_near = |&(who, edge): &(usize, (usize, usize))| self.touch(who, edge, range) > 0.0;
        let foreign = edges.iter().filter(|it| !is_own(it)).map(|&edge| (at, edge));
        let mut pairs: Vec<_> = foreign.filter(is_near).collect();
        if self.touching(&pairs) == 0.0 {
            return (false, edges.len());
        }
        let mut work = edges.len();
        for &(a, b) in edges.iter().filter(|it| is_own(it)) {
            let others = (0..count).filter(|&who| who != a && who != b);
            pairs.extend(others.map(|who| (who, (a, b))).filter(is_near));
            work += count;
        }
        let mut best = (self.touching(&pairs), home);
        for ring in 1..=RINGS {
            for way in 0..WAYS {
                let step = direction(TAU * way as f32 / WAYS as f32);
                self.put(at, home + step * (range * ring as f32 / RINGS as f32));
                let touching = self.touching(&pairs);
                let is_free = || (0..count).all(|it| it == at || self.overlap(at, it).is_none());
                // A longer move must earn its length.
                if (touching == 0.0 || touching < best.0 * 0.8) && best.0 > 0.0 && is_free() {
                    best = (touching, self.points[at]);
                }
            }
            work += WAYS * pairs.len();
            if best.0 == 0.0 {
                break;
            }
        }
        self.points[at] = best.1;
        (best.1 != home, work)
    }

    /// How badly these landmarks touch these edges, which should pass at half the gap.
    fn touching(&self, pairs: &[(usize, (usize, usize))]) -> f32 {
        pairs.iter().map(|&(who, edge)| self.touch(who, edge, 0.0)).sum()
    }

    /// How far an edge cuts into a landmark's margin, were that `extra` wider.
    fn touch(&self, who: usize, (a, b): (usize, usize), extra: f32) -> f32 {
        let (pill, on) = (self.pills[who], self.points[who]);
        let (line, margin) = (Segment(self.points[a], self.points[b]), self.gap / 2.0 + extra);
        if line.distance(on) > pill.half.x.max(pill.half.y) + margin {
            return 0.0;
        }
        (margin - pill.clearance(on, line)).max(0.0)
    }
}
