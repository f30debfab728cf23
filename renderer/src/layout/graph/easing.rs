//! Easing apart landmarks that would crowd each other or sit on a connection.

use std::f32::consts::{PI, TAU};

use super::Edge;
use super::dice::Dice;
use super::pose::bounds;
use super::segment::Segment;
use crate::geometry::{Point, Rect, direction};

/// Pixels too few to see: rounding is forgiven this much, and pushes overshoot by a few times it.
const HAIR: f32 = 0.01;

/// Enlarges the crowded parts of a drawing at the cost of the empty ones, until few landmarks are
/// nearer than `least`. Each keeps its bearing from the others, so the map stays recognisable.
pub fn magnify(points: &mut [Point], least: f32, area: Rect) {
    const ROUNDS: usize = 60;
    let pairs = (0..points.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let pairs: Vec<_> = pairs.map(|(a, b)| (a, b, (points[b] - points[a]).unit())).collect();
    let first = bounds(points);
    for _ in 0..ROUNDS {
        let mut pulls = vec![(Point::default(), 0.0); points.len()];
        let mut nearest = f32::MAX;
        for &(a, b, bearing) in &pairs {
            let way = points[b] - points[a];
            let wanted = way.length().max(least);
            let weight = (least / wanted).powi(3);
            let pull = (bearing * wanted - way) * weight;
            pulls[a] = (pulls[a].0 - pull, pulls[a].1 + weight);
            pulls[b] = (pulls[b].0 + pull, pulls[b].1 + weight);
            nearest = nearest.min(way.length());
        }
        if nearest >= least * 0.95 {
            return;
        }
        for (point, (pull, weight)) in points.iter_mut().zip(pulls) {
            *point = *point + pull * (0.85 / weight);
        }
        let taken = bounds(points);
        // It may grow to fill the area, but never gives up room.
        let factor = |now: f32, first: f32, most: f32| now.max(first).min(most) / now.max(HAIR);
        let squeeze = [factor(taken.w, first.w, area.w), factor(taken.h, first.h, area.h)];
        for point in &mut *points {
            let offset = *point - taken.centre();
            *point = area.centre() + Point::new(offset.x * squeeze[0], offset.y * squeeze[1]);
        }
    }
}

/// Moves landmarks of this radius as little as it can so that no two are closer than `gap`, all
/// have their centres in `area` and, where a short move allows, none sits on an edge that is not
/// its own. Those that are fine stay where they are, unless pushed.
///
/// Gives `false` if they cannot all be parted; the points are then a best effort.
pub fn ease(points: &mut [Point], radius: f32, edges: &[Edge], gap: f32, area: Rect) -> bool {
    points.iter_mut().for_each(|point| *point = area.nearest(*point));
    let mut crowd = Crowd { points, radius, gap, area };
    let parted = crowd.has_room() && crowd.part();
    if parted {
        crowd.clear_edges(edges);
    }
    parted
}

/// The number of times that an edge passes within `radius` of a landmark that is not its own.
pub fn touches(points: &[Point], radius: f32, edges: &[Edge]) -> usize {
    let touched = |&(a, b): &Edge| {
        let others = (0..points.len()).filter(|&at| at != a && at != b);
        others.filter(|&at| Segment(points[a], points[b]).distance(points[at]) < radius).count()
    };
    edges.iter().map(touched).sum()
}

/// The number of pairs of edges that cross.
pub fn crossings(points: &[Point], edges: &[Edge]) -> usize {
    let line = |&(a, b): &Edge| Segment(points[a], points[b]);
    let crossed = |(index, edge): (usize, &Edge)| {
        edges[..index].iter().filter(|other| line(edge).crosses(line(other))).count()
    };
    edges.iter().enumerate().map(crossed).sum()
}

struct Crowd<'a> {
    points: &'a mut [Point],
    radius: f32,
    gap: f32,
    area: Rect,
}

impl Crowd<'_> {
    /// Puts a landmark as near to `point` as the area allows.
    fn put(&mut self, at: usize, point: Point) {
        self.points[at] = self.area.nearest(point);
    }

    /// The least distance between two centres.
    fn reach(&self) -> f32 {
        2.0 * self.radius + self.gap
    }

    /// Whether together they do not cover more than the area has.
    fn has_room(&self) -> bool {
        let cover = self.points.len() as f32 * PI * (self.reach() / 2.0).powi(2);
        cover <= (self.area.w + self.reach()) * (self.area.h + self.reach())
    }

    /// The way and the distance that `b` must move to be clear of `a`, if it is too near.
    fn overlap(&self, a: usize, b: usize) -> Option<(Point, f32)> {
        let way = self.points[b] - self.points[a];
        let depth = self.reach() - way.length();
        (depth > HAIR).then(|| (way.unit(), depth))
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
            let lefts: Vec<_> = self.points.iter().map(|point| point.x).collect();
            order.sort_by(|&a, &b| lefts[a].total_cmp(&lefts[b]));
            let (force, waver) = if round < GENTLE { (0.5, 0.0) } else { (0.85, 0.2) };
            let mut total = 0.0;
            for (index, &a) in order.iter().enumerate() {
                let right = lefts[a] + self.reach();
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
    fn clear_edges(&mut self, edges: &[Edge]) {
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
    fn sidestep(&mut self, at: usize, edges: &[Edge]) -> (bool, usize) {
        const RINGS: usize = 10;
        const WAYS: usize = 12;
        let (home, count) = (self.points[at], self.points.len());
        let range = 2.5 * self.radius + self.gap;
        let is_own = |&(a, b): &Edge| a == at || b == at;
        let is_near = |&(who, edge): &(usize, Edge)| self.touch(who, edge, range) > 0.0;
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
    fn touching(&self, pairs: &[(usize, Edge)]) -> f32 {
        pairs.iter().map(|&(who, edge)| self.touch(who, edge, 0.0)).sum()
    }

    /// How far an edge cuts into a landmark's margin, were that `extra` wider.
    fn touch(&self, who: usize, (a, b): Edge, extra: f32) -> f32 {
        let distance = Segment(self.points[a], self.points[b]).distance(self.points[who]);
        (self.radius + self.gap / 2.0 + extra - distance).max(0.0)
    }
}
