//! Graphs that people draw in a set way: chains, rings, stars, complete graphs and trees.

use std::f32::consts::{PI, TAU};

use super::network::Network;
use crate::geometry::{Point, direction};

/// The most landmarks that stand side by side in a tree, or in one ring around a hub.
const ABREAST: usize = 12;
const AROUND: usize = 40;

/// The usual drawing of a connected network, if it has one.
pub fn draw(network: &Network, aspect: f32) -> Option<Vec<Point>> {
    let (count, edges) = (network.len(), network.edge_count());
    let degree = |at| network.links(at).len();
    let hub = (0..count).max_by_key(|&at| degree(at))?;
    if degree(hub) <= 2 {
        let end = (0..count).find(|&at| degree(at) < 2);
        let spots = if end.is_some() { snake(count, aspect) } else { ring(count) };
        let mut points = vec![Point::default(); count];
        let walk = Tree::from(network, end.unwrap_or(0)).order;
        walk.into_iter().zip(spots).for_each(|(at, spot)| points[at] = spot);
        Some(points)
    } else if edges + 1 == count && degree(hub) == edges {
        let mut points = if edges <= AROUND { ring(edges) } else { disc(edges) };
        points.insert(hub, Point::default());
        Some(points)
    } else if edges + 1 == count {
        tree(network)
    } else {
        // With four fifths of all possible links, and more than can lie flat, only a ring keeps
        // landmarks clear of them.
        (edges + 6 > 3 * count && edges * 5 >= count * (count - 1) * 2).then(|| ring(count))
    }
}

/// Rows that run right and left by turns.
fn snake(count: usize, aspect: f32) -> Vec<Point> {
    let rows = if count <= 5 { 1.0 } else { (count as f32 / aspect).sqrt().round().max(1.0) };
    let columns = count.div_ceil(rows as usize);
    let spot = |index: usize| {
        let (row, along) = (index / columns, index % columns);
        let column = if row % 2 == 0 { along } else { columns - 1 - along };
        Point::new(column as f32, row as f32)
    };
    (0..count).map(spot).collect()
}

/// A regular polygon that stands on a side, clockwise from the top.
fn ring(count: usize) -> Vec<Point> {
    let step = TAU / count as f32;
    let radius = (0.5 / (step / 2.0).sin()).max(0.8);
    let first = -PI / 2.0 - if count.is_multiple_of(2) { step / 2.0 } else { 0.0 };
    (0..count).map(|index| direction(first + step * index as f32) * radius).collect()
}

/// A sunflower's seeds, with room in the middle.
pub fn disc(count: usize) -> Vec<Point> {
    let seed = |index: usize| {
        let turns = (index as f64 * 0.381_966_011_250_105).fract() as f32;
        direction(turns * TAU) * (0.6 * (index as f32 + 8.0).sqrt())
    };
    (0..count).map(seed).collect()
}

/// Levels from the top down or, when too wide for that, rings. `None` for a straggling tree.
fn tree(network: &Network) -> Option<Vec<Point>> {
    let count = network.len();
    let mut tree = Tree::from(network, 0);
    let longest = Tree::from(network, tree.deepest());
    let end = longest.deepest();
    let radius = longest.depths[end].div_ceil(2);
    // The first landmark is most likely meant as the root, unless it is far out.
    if tree.depths[tree.deepest()] > radius + 1 || network.links(0).len() == 1 {
        tree = Tree::from(network, (0..radius).fold(end, |at, _| longest.parents[at]));
    }
    let height = tree.depths[tree.deepest()];
    let mut spans = vec![(f32::INFINITY, f32::NEG_INFINITY); count];
    let mut leaves = 0;
    for &at in tree.order.iter().filter(|&&at| network.links(at).len() == 1) {
        spans[at] = (leaves as f32, leaves as f32);
        leaves += 1;
    }
    let middle = |(left, right): (f32, f32)| left.midpoint(right);
    for &at in tree.order[1..].iter().rev() {
        let (x, span) = (middle(spans[at]), &mut spans[tree.parents[at]]);
        *span = (span.0.min(x), span.1.max(x));
    }
    let spots = spans.into_iter().map(middle).zip(tree.depths.iter().map(|&it| it as f32));
    if leaves <= ABREAST && height <= 6 {
        return Some(spots.map(|(x, depth)| Point::new(x, depth * 1.2)).collect());
    }
    let shallowest = (0..count).filter(|&at| network.links(at).len() == 1);
    let balanced = shallowest.map(|at| tree.depths[at]).min()? + 1 >= height;
    let level = (leaves as f32 / TAU / height as f32).max(1.0);
    let polar =
        |(x, depth): (f32, f32)| direction(TAU * (x + 0.5) / leaves as f32) * (depth * level);
    balanced.then(|| spots.map(polar).collect())
}

/// A depth-first spanning tree.
struct Tree {
    /// Each landmark comes before its descendants, and they before its next sibling.
    order: Vec<usize>,
    parents: Vec<usize>,
    depths: Vec<usize>,
}

impl Tree {
    fn from(network: &Network, root: usize) -> Self {
        let unseen = vec![usize::MAX; network.len()];
        let mut tree = Self { order: Vec::new(), parents: unseen.clone(), depths: unseen };
        let mut stack = vec![(root, root, 0)];
        while let Some((at, parent, depth)) = stack.pop() {
            if tree.depths[at] == usize::MAX {
                (tree.parents[at], tree.depths[at]) = (parent, depth);
                tree.order.push(at);
                stack.extend(network.links(at).iter().rev().map(|it| (it.to(), at, depth + 1)));
            }
        }
        tree
    }

    fn deepest(&self) -> usize {
        (0..self.depths.len()).max_by_key(|&at| self.depths[at]).unwrap_or(0)
    }
}
