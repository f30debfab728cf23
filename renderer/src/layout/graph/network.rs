//! A graph as layout sees it: no directions, loops or parallel connections.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use searchreel_traces::map::Graph;

use crate::geometry::Point;

/// Up to this many landmarks each is labelled, so even spacing matters more than costs.
const EVEN_UP_TO: usize = 120;

/// The way to a neighbour.
#[derive(Clone, Copy)]
pub struct Link {
    to: u32,
    /// How long it should be drawn: about 1.
    pub length: f32,
}

impl Link {
    /// The neighbour.
    #[inline]
    pub fn to(self) -> usize {
        self.to as usize
    }
}

/// Landmarks, numbered from 0, and their links.
pub struct Network {
    starts: Vec<usize>,
    links: Vec<Link>,
}

/// A connected part of a network, numbered afresh in the same order.
pub struct Component {
    /// Each landmark's number in the whole.
    pub members: Vec<usize>,
    /// The part itself.
    pub network: Network,
}

impl Component {
    /// Copies a drawing of this part into one of the whole.
    pub fn scatter(&self, drawing: &[Point], whole: &mut [Point]) {
        self.members.iter().zip(drawing).for_each(|(&at, &point)| whole[at] = point);
    }
}

impl Network {
    /// The network of a graph.
    pub fn of(graph: &Graph) -> Self {
        let count = graph.landmarks().len();
        let connections = || graph.connections().iter().filter(|it| it.from != it.to);
        let mut costs: Vec<_> = connections().map(|it| it.cost).filter(|&it| it > 0.0).collect();
        let middle = costs.len() / 2;
        let usual = (count > EVEN_UP_TO && !costs.is_empty())
            .then(|| *costs.select_nth_unstable_by(middle, f64::total_cmp).1);
        let mut arcs = Vec::new();
        for it in connections() {
            let length = usual.map_or(1.0, |usual| (it.cost / usual).powf(0.7).clamp(0.4, 6.0));
            arcs.push((it.from.0, it.to.0, length as f32));
            arcs.push((it.to.0, it.from.0, length as f32));
        }
        arcs.sort_unstable_by_key(|&(from, to, length)| (from, to, length.to_bits()));
        arcs.dedup_by_key(|&mut (from, to, _)| (from, to));
        let mut starts = vec![0; count + 1];
        arcs.iter().for_each(|&(from, ..)| starts[from as usize + 1] += 1);
        (0..count).for_each(|at| starts[at + 1] += starts[at]);
        // A hub's neighbours need room around it.
        let degree = |at: u32| starts[at as usize + 1] - starts[at as usize];
        let room = |from, to| (degree(from).max(degree(to)) as f32 / 5.0).sqrt().max(1.0);
        let link =
            |(from, to, length): (u32, u32, f32)| Link { to, length: length * room(from, to) };
        let links = arcs.into_iter().map(link).collect();
        Self { starts, links }
    }

    /// How many landmarks it has.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The links of a landmark.
    #[inline]
    pub fn links(&self, at: usize) -> &[Link] {
        &self.links[self.starts[at]..self.starts[at + 1]]
    }

    /// How many pairs of landmarks are linked.
    pub fn edge_count(&self) -> usize {
        self.links.len() / 2
    }

    /// The pairs of landmarks that are linked.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let from = |at| self.links(at).iter().map(move |link| (at, link.to()));
        (0..self.len()).flat_map(from).filter(|(from, to)| from < to)
    }

    /// The length of the shortest way to each landmark; infinite where there is none.
    pub fn distances(&self, from: usize) -> Vec<f32> {
        let mut distances = vec![f32::INFINITY; self.len()];
        distances[from] = 0.0;
        // Floats that are not negative sort as their bits do.
        let mut queue = BinaryHeap::from([Reverse(from as u64)]);
        while let Some(Reverse(key)) = queue.pop() {
            let (distance, at) = (f32::from_bits((key >> 32) as u32), key as u32 as usize);
            if distance > distances[at] {
                continue;
            }
            for link in self.links(at) {
                let further = distance + link.length;
                if further < distances[link.to()] {
                    distances[link.to()] = further;
                    queue.push(Reverse(u64::from(further.to_bits()) << 32 | u64::from(link.to)));
                }
            }
        }
        distances
    }

    /// Extends `reached` breadth first. `enter(from, to)` says whether `to` is new.
    pub fn flood(&self, reached: &mut Vec<usize>, mut enter: impl FnMut(usize, usize) -> bool) {
        let mut next = 0;
        while let Some(&at) = reached.get(next) {
            reached.extend(self.links(at).iter().map(|it| it.to()).filter(|&to| enter(at, to)));
            next += 1;
        }
    }

    /// Its connected parts, largest first.
    pub fn components(&self) -> Vec<Component> {
        let mut seen = vec![false; self.len()];
        let mut numbers = vec![0; self.len()];
        let mut components = Vec::new();
        for first in 0..self.len() {
            if std::mem::replace(&mut seen[first], true) {
                continue;
            }
            let mut members = vec![first];
            self.flood(&mut members, |_, to| !std::mem::replace(&mut seen[to], true));
            members.sort_unstable();
            members.iter().zip(0..).for_each(|(&at, number)| numbers[at] = number);
            let mut network = Self { starts: vec![0], links: Vec::new() };
            for &at in &members {
                let links = self.links(at).iter().map(|&it| Link { to: numbers[it.to()], ..it });
                network.links.extend(links);
                network.starts.push(network.links.len());
            }
            components.push(Component { members, network });
        }
        components.sort_by_key(|it| Reverse(it.members.len()));
        components
    }
}
