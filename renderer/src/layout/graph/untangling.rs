//! Small networks: the best of several stress layouts (Zheng, Pawar and Goodman), then a local
//! search against crossings and against landmarks that touch connections.

use std::f32::consts::TAU;

use super::dice::Dice;
use super::network::Network;
use super::segment::Segment;
use crate::geometry::{Point, direction};

/// What a crossing costs, in units of stress.
const CROSSING: f32 = 2.0;
/// The room that a landmark wants from other landmarks and from others' connections, and what it
/// costs to have none.
const ROOM: f32 = 0.85;
const CLEARANCE: f32 = 0.5;
const TOUCHING: f32 = 10.0;

/// Whether a network is small enough, in a map of `total` landmarks, for work on every pair.
pub fn suits(network: &Network, total: usize) -> bool {
    network.len() <= 250 && network.edge_count() <= 600 && total <= 2000
}

/// Draws a connected network that is part of a map of `total` landmarks.
pub fn draw(network: &Network, total: usize) -> Vec<Point> {
    let judge = Judge::new(network);
    let mut dice = Dice::default();
    let everyone: Vec<_> = (0..network.len()).collect();
    let tries = (150_000 / (network.len() * total)).clamp(2, 16);
    let scored = |points: Vec<Point>| (judge.score(&points), points);
    let mut drafts: Vec<_> = (0..tries).map(|_| scored(judge.draft(&mut dice))).collect();
    drafts.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Drafts with one score are one drawing, turned or mirrored.
    drafts.dedup_by(|a, b| a.0 - b.0 < 0.01);
    let (score, plain) = drafts[0].clone();
    if everyone.iter().all(|&at| judge.faults(&plain, at, f32::INFINITY) < 0.05) {
        return plain;
    }
    // A plain stress layout shows the graph's symmetries, which a slight gain is not worth.
    let mut best = (score - 0.25 * CROSSING, plain);
    for (_, mut points) in drafts.into_iter().take((100 / total).clamp(1, 4)) {
        judge.improve(&mut points, &everyone, &mut dice);
        best = std::cmp::min_by(best, scored(points), |a, b| a.0.total_cmp(&b.0));
    }
    best.1
}

/// Improves a drawing by moving only the `free` landmarks.
pub fn improve(network: &Network, points: &mut [Point], free: &[usize]) {
    Judge::new(network).improve(points, free, &mut Dice::default());
}

/// Says how bad a drawing is.
struct Judge<'a> {
    network: &'a Network,
    edges: Vec<(usize, usize)>,
    distances: Vec<Vec<f32>>,
}

impl<'a> Judge<'a> {
    fn new(network: &'a Network) -> Self {
        let distances = (0..network.len()).map(|at| network.distances(at)).collect();
        Self { network, edges: network.edges().collect(), distances }
    }

    /// A layout of low stress from a random start.
    fn draft(&self, dice: &mut Dice) -> Vec<Point> {
        const ROUNDS: i32 = 24;
        let count = self.network.len();
        let mut points: Vec<_> = (0..count).map(|_| dice.point()).collect();
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b, self.distances[a][b])));
        let mut pairs: Vec<_> = pairs.collect();
        let widest = pairs.iter().map(|it| it.2 * it.2).fold(1.0, f32::max);
        for round in 0..ROUNDS {
            let pace = widest * (0.05 / widest).powf(round as f32 / (ROUNDS - 1) as f32);
            (1..pairs.len()).for_each(|index| pairs.swap(index, dice.below(index + 1)));
            for &(a, b, distance) in &pairs {
                let way = points[b] - points[a];
                let share = (pace / (distance * distance)).min(1.0) / 2.0;
                let step = way * (share * (1.0 - distance / way.length().max(1e-4)));
                (points[a], points[b]) = (points[a] + step, points[b] - step);
            }
        }
        // Majorisation takes out the last of the noise, so that straight rows are straight.
        for at in (0..count).cycle().take(count * 20) {
            let (mut pull, mut weights) = (Point::default(), 0.0);
            for (&other, &distance) in
                points.iter().zip(&self.distances[at]).filter(|it| *it.1 > 0.0)
            {
                let (way, weight) = (other - points[at], (distance * distance).recip());
                pull = pull + way * (weight * (1.0 - distance / way.length().max(1e-4)));
                weights += weight;
            }
            points[at] = points[at] + pull * (1.5 / weights);
        }
        points
    }

    /// Moves one landmark at a time: first in leaps, out of its tangles, then in ever finer steps.
    fn improve(&self, points: &mut [Point], free: &[usize], dice: &mut Dice) {
        const ROUNDS: usize = 14;
        let size = self.edges.len() + points.len();
        let leaps = (400_000 / (size * size)).clamp(4, 24);
        for round in 0..ROUNDS {
            let stride = 0.4 * 0.8f32.powi(round as i32);
            for &at in free {
                let mut least = self.cost(points, at, f32::INFINITY);
                let links = self.network.links(at);
                let tangled =
                    round < ROUNDS * 2 / 3 && self.faults(points, at, CROSSING) >= CROSSING;
                let leaps = if tangled && !links.is_empty() { leaps } else { 0 };
                for attempt in 0..leaps + 4 {
                    let before = points[at];
                    points[at] = if attempt < leaps {
                        points[links[dice.below(links.len())].to()] + dice.point() * 1.5
                    } else {
                        before + direction(round as f32 + attempt as f32 * TAU / 4.0) * stride
                    };
                    match self.cost(points, at, least) {
                        cost if cost < least => least = cost,
                        _ => points[at] = before,
                    }
                }
            }
        }
    }

    /// How bad the whole drawing is.
    fn score(&self, points: &[Point]) -> f32 {
        // Stress is counted at two landmarks, and a crossing at four.
        let share =
            |at| self.stress(points, at) / 2.0 + self.faults(points, at, f32::INFINITY) / 4.0;
        (0..points.len()).map(share).sum()
    }

    /// All that depends on where one landmark is. Counting may stop at `enough`.
    fn cost(&self, points: &[Point], at: usize, enough: f32) -> f32 {
        let stress = self.stress(points, at);
        stress + self.faults(points, at, enough - stress)
    }

    fn stress(&self, points: &[Point], at: usize) -> f32 {
        let others = points.iter().zip(&self.distances[at]);
        let reached = others.filter(|&(_, distance)| distance.is_normal());
        reached.map(|(&it, distance)| ((it - points[at]).length() / distance - 1.0).powi(2)).sum()
    }

    /// The crossings and crowding that a landmark or its connections have a part in.
    fn faults(&self, points: &[Point], at: usize, enough: f32) -> f32 {
        let lack = |gap: f32, wanted: f32| TOUCHING * (1.0 - gap / wanted).max(0.0).powi(2);
        let here = points[at];
        let others = || points.iter().enumerate().filter(|it| it.0 != at);
        let foreign = || self.edges.iter().filter(|&&(a, b)| a != at && b != at);
        let line = |&(a, b): &(usize, usize)| Segment(points[a], points[b]);
        let mut sum: f32 = others().map(|(_, &it)| lack((it - here).length(), ROOM)).sum();
        sum += foreign().map(|it| lack(line(it).distance(here), CLEARANCE)).sum::<f32>();
        for link in self.network.links(at) {
            if sum > enough {
                break;
            }
            let own = Segment(here, points[link.to()]);
            sum += CROSSING * foreign().filter(|it| own.crosses(line(it))).count() as f32;
            let passed = others().filter(|it| it.0 != link.to());
            sum += passed.map(|(_, &it)| lack(own.distance(it), CLEARANCE)).sum::<f32>();
        }
        sum
    }
}
