//! Large networks: pivot MDS (Brandes and Pich) for the outline, then sparse stress majorisation
//! (Ortmann, Klimenta and Brandes) for the detail.

use super::dice::Dice;
use super::figure::disc;
use super::network::Network;
use crate::geometry::Point;

/// Landmarks nearer than this push each other away.
const ELBOW_ROOM: f32 = 0.6;

/// A landmark that stands for the region around it.
struct Pivot {
    at: usize,
    distances: Vec<f32>,
}

/// Draws a connected network that is part of a map of `total` landmarks.
pub fn draw(network: &Network, total: usize) -> Vec<Point> {
    let count = (400_000 / total).clamp(10, 200).min(network.len());
    let rounds = (600_000 / total).clamp(8, 80);
    let (pivots, regions) = pivots(network, count);
    let mut points = outline(&pivots);
    // Landmarks with the same neighbours start on one spot, and would never part.
    let mut dice = Dice::default();
    points.iter_mut().for_each(|point| *point = *point + dice.point() * 0.3);
    let terms = terms(&pivots, &regions);
    for round in 0..rounds {
        majorise(network, &pivots, &terms, &mut points);
        if round * 4 >= rounds * 3 {
            spread(&mut points);
        }
    }
    fan_out_twins(network, &mut points);
    points
}

/// Spreads many landmarks that have the same neighbours over a disc, since the pivots cannot tell
/// them apart. A hub's dead ends go around the hub.
fn fan_out_twins(network: &Network, points: &mut [Point]) {
    const MANY: usize = 16;
    let neighbours = |at: usize| network.links(at).iter().map(|it| it.to());
    let mut order: Vec<_> = (0..network.len()).collect();
    order.sort_by(|&a, &b| neighbours(a).cmp(neighbours(b)));
    let groups = order.chunk_by(|&a, &b| neighbours(a).eq(neighbours(b)));
    for twins in groups.filter(|it| it.len() >= MANY) {
        let centre = match network.links(twins[0]) {
            [hub] => points[hub.to()],
            _ => points[twins[0]],
        };
        twins.iter().zip(disc(twins.len())).for_each(|(&at, it)| points[at] = centre + it * 0.6);
    }
}

/// Pivots, each as far as can be from the earlier ones, and each one's sorted distances to the
/// landmarks that are nearest to it.
fn pivots(network: &Network, count: usize) -> (Vec<Pivot>, Vec<Vec<f32>>) {
    let mut nearest = vec![(f32::INFINITY, 0); network.len()];
    let mut pivots = Vec::new();
    let mut at = 0;
    for index in 0..count {
        let distances = network.distances(at);
        for (nearest, &distance) in nearest.iter_mut().zip(&distances) {
            if distance < nearest.0 {
                *nearest = (distance, index);
            }
        }
        pivots.push(Pivot { at, distances });
        at = (0..nearest.len()).max_by_key(|&at| nearest[at].0.to_bits()).unwrap_or(0);
    }
    let mut regions = vec![Vec::new(); count];
    nearest.into_iter().for_each(|(distance, index)| regions[index].push(distance));
    regions.iter_mut().for_each(|region| region.sort_unstable_by_key(|it| it.to_bits()));
    (pivots, regions)
}

/// Classical scaling of the distances to the pivots.
fn outline(pivots: &[Pivot]) -> Vec<Point> {
    let (count, len) = (pivots.len(), pivots[0].distances.len());
    let square = |distance: f32| f64::from(distance).powi(2);
    let mean = |it: &Pivot| it.distances.iter().map(|&it| square(it)).sum::<f64>() / len as f64;
    let means: Vec<_> = pivots.iter().map(mean).collect();
    let centred = |at: usize| {
        let row = pivots.iter().zip(&means).map(|(it, mean)| square(it.distances[at]) - mean);
        let mut row: Vec<_> = row.collect();
        let mean = row.iter().sum::<f64>() / count as f64;
        row.iter_mut().for_each(|it| *it -= mean);
        row
    };
    let mut gram = vec![vec![0.0; count]; count];
    for row in (0..len).step_by(len / 2000 + 1).map(centred) {
        gram.iter_mut().zip(&row).for_each(|(sums, &factor)| add(sums, &row, factor));
    }
    let [across, down] = main_axes(&gram);
    let project = |row: Vec<f64>| Point::new(dot(&row, &across) as f32, dot(&row, &down) as f32);
    let points: Vec<_> = (0..len).map(centred).map(project).collect();
    let (mut wanted, mut drawn) = (0.0, 1e-9);
    for (from, to) in pivots.iter().flat_map(|from| pivots.iter().map(move |to| (from, to))) {
        wanted += from.distances[to.at];
        drawn += (points[from.at] - points[to.at]).length();
    }
    points.into_iter().map(|point| point * (wanted / drawn)).collect()
}

/// The two leading eigenvectors, by power iteration, weighted so as to keep proportions.
fn main_axes(gram: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let mut dice = Dice::default();
    let mut first = vec![0.0; gram.len()];
    [(); 2].map(|()| {
        let mut axis: Vec<_> = gram.iter().map(|_| f64::from(dice.point().x)).collect();
        let mut value = 1.0;
        for _ in 0..40 {
            axis = gram.iter().map(|row| dot(row, &axis)).collect();
            let shared = dot(&axis, &first);
            add(&mut axis, &first, -shared);
            value = dot(&axis, &axis).sqrt().max(1e-9);
            axis.iter_mut().for_each(|it| *it /= value);
        }
        first.clone_from(&axis);
        axis.into_iter().map(|it| it / value.powf(0.25)).collect()
    })
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sums: &mut [f64], values: &[f64], factor: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * factor);
}

/// The distance and weight of each pivot, landmark by landmark. A pivot counts for as many of its
/// region as are within half the distance.
fn terms(pivots: &[Pivot], regions: &[Vec<f32>]) -> Vec<(f32, f32)> {
    let term = |at: usize, pivot: &Pivot, region: &[f32]| {
        let distance = pivot.distances[at];
        let members = region.partition_point(|&it| it <= distance / 2.0) as f32;
        (distance, if at == pivot.at { 0.0 } else { members / (distance * distance) })
    };
    let row = |at| pivots.iter().zip(regions).map(move |(pivot, region)| term(at, pivot, region));
    (0..pivots[0].distances.len()).flat_map(row).collect()
}

/// Moves each landmark to where its neighbours and the pivots, on balance, would have it.
fn majorise(network: &Network, pivots: &[Pivot], terms: &[(f32, f32)], points: &mut [Point]) {
    /// Links outweigh pivots, whose distances run along the links and so overstate the straight line.
    const LINK_WEIGHT: f32 = 4.0;
    let anchors: Vec<_> = pivots.iter().map(|it| points[it.at]).collect();
    for (at, terms) in terms.chunks(pivots.len()).enumerate() {
        let here = points[at];
        let (mut pull, mut weights) = (Point::default(), 0.0);
        let mut add = |other: Point, distance: f32, weight: f32| {
            let way = other - here;
            pull = pull + way * (weight * (1.0 - distance / way.length().max(1e-4)));
            weights += weight;
        };
        for link in network.links(at) {
            add(points[link.to()], link.length, LINK_WEIGHT / (link.length * link.length));
        }
        anchors.iter().zip(terms).for_each(|(&it, &(distance, weight))| add(it, distance, weight));
        points[at] = here + pull * (1.5 / weights);
    }
}

/// Parts landmarks that are too near. Each looks at only a few others, however thick the crowd.
fn spread(points: &mut [Point]) {
    const LOOKS: usize = 8;
    let cell = |it: Point| ((it.y / ELBOW_ROOM).floor() as i32, (it.x / ELBOW_ROOM).floor() as i32);
    let mut cells: Vec<_> = points.iter().map(|&it| cell(it)).zip(0..).collect();
    cells.sort_unstable();
    let mut below = 0;
    for (index, &((row, column), at)) in cells.iter().enumerate() {
        while cells.get(below).is_some_and(|it| it.0 < (row + 1, column - 1)) {
            below += 1;
        }
        for (from, row) in [(index + 1, row), (below, row + 1)] {
            let near = cells[from..].iter().take(LOOKS).take_while(|it| it.0 <= (row, column + 1));
            for &(_, other) in near {
                let way = points[other] - points[at];
                let push = way.unit() * ((ELBOW_ROOM - way.length()).max(0.0) / 2.0);
                (points[at], points[other]) = (points[at] - push, points[other] + push);
            }
        }
    }
}
