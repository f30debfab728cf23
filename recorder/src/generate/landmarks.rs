//! Random maps of landmarks, fit for a slide.

use searchreel_traces::map::{Connection, Graph, GraphParts, Landmark, Position, Terrain};
use searchreel_traces::{Error, LandmarkId, Map, Result};

use super::scatter::{Point, neighbours, scatter, squared_distance};
use super::{Dice, Islands, check_percent};

/// The letters other than S and G, and other than I and O, which look like digits.
const LETTERS: &[u8] = b"ABCDEFHJKLMNPQRTUVWXYZ";

/// The settings of a random map of landmarks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Landmarks {
    /// How many there are.
    pub count: usize,
    /// The longest connection, as a percentage of the map's width. None suits the count.
    pub max_length: Option<f64>,
    /// The percentage of neighbouring pairs that are left unconnected.
    pub disconnect: f64,
}

impl Landmarks {
    /// The most landmarks that a random map may have.
    pub const MAX: usize = 10_000_000;
}

impl Default for Landmarks {
    fn default() -> Self {
        Self { count: 12, max_length: None, disconnect: 20.0 }
    }
}

/// A map whose connections never cross. Costs are lengths rounded up, and its table of h holds
/// straight lines rounded down. S and G lie far apart in its largest connected part.
pub fn landmarks(settings: &Landmarks, seed: u64) -> Result<Map> {
    let Landmarks { count, max_length, disconnect } = *settings;
    if !(2..=Landmarks::MAX).contains(&count) {
        return Err(Error::new(format!("a random map cannot have {count} landmarks"))
            .with_hint(format!("give --landmarks a number from 2 to {}", Landmarks::MAX)));
    }
    check_percent("--disconnect", disconnect)?;
    if let Some(percent) = max_length.filter(|it| it.is_nan() || *it < 0.0) {
        return Err(Error::new(format!("--max-length cannot be {percent}"))
            .with_hint("give a percentage of the map's width"));
    }
    // Neighbours stay about 20 apart, so costs keep two digits however many there are.
    let width = (20.0 * (count as f64).sqrt()).ceil().max(100.0);
    let spacing = width / (count as f64).sqrt();
    // Nothing longer than this is clear of other landmarks, except now and then along the rim.
    let longest = max_length.map_or(2.1 * spacing, |it| (it * width / 100.0).min(2.6 * spacing));
    let mut dice = Dice::new(seed);
    // Short connections would leave a small map in pieces. A large one has a large piece anyway,
    // and below some length no map is both in one piece and well spread.
    let leash =
        (count <= 2000 && (0.7 * spacing..1.7 * spacing).contains(&longest)).then_some(longest);
    let points = scatter(count, width as i32, leash, &mut dice);
    let pairs = thin(neighbours(&points, width as i32, longest), settings, &mut dice);
    let mut islands = Islands::new(count);
    pairs.iter().for_each(|&[a, b]| _ = islands.join(a as usize, b as usize));
    let island = islands.largest();
    let island = if island.len() > 1 { island } else { (0..count as u32).collect() };
    assemble(&points, &pairs, far_apart(&points, &island))
}

/// Leaves out the given share of pairs at random, and last of all those that hold the map
/// together. A small map gets several tries, to offer a choice of routes.
fn thin(mut pairs: Vec<[u32; 2]>, settings: &Landmarks, dice: &mut Dice) -> Vec<[u32; 2]> {
    let keep = pairs.len() - (pairs.len() as f64 * settings.disconnect / 100.0).round() as usize;
    let attempt = |_| {
        for last in (1..pairs.len()).rev() {
            pairs.swap(last, dice.below(last as u32 + 1) as usize);
        }
        let mut islands = Islands::new(settings.count);
        let (mut kept, spare): (Vec<_>, Vec<_>) =
            pairs.iter().partition(|&&[a, b]| islands.join(a as usize, b as usize));
        kept.extend(spare);
        kept.truncate(keep);
        kept
    };
    let junctions = |kept: &Vec<[u32; 2]>| {
        let mut degrees = vec![0u8; settings.count];
        kept.as_flattened().iter().for_each(|&at| degrees[at as usize] += 1);
        degrees.iter().filter(|&&degree| degree > 1).count()
    };
    let attempts = (0..(20_000 / settings.count).clamp(1, 50)).map(attempt);
    attempts.max_by_key(junctions).unwrap_or_default()
}

/// Two members that are nearly as far apart as any, the left one first.
fn far_apart(points: &[Point], members: &[u32]) -> [u32; 2] {
    let farthest = |from: u32| {
        let distance = |&to: &u32| squared_distance(points[from as usize], points[to as usize]);
        members.iter().copied().max_by_key(distance).unwrap_or(from)
    };
    let one = farthest(members[0]);
    let other = farthest(one);
    [one.min(other), one.max(other)]
}

/// Lists S first and G last, and names the others from left to right.
fn assemble(points: &[Point], pairs: &[[u32; 2]], [start, goal]: [u32; 2]) -> Result<Map> {
    let last = points.len() as u32 - 1;
    let id = |at: u32| match at {
        _ if at == start => 0,
        _ if at == goal => last,
        _ => at + u32::from(at < start) - u32::from(at > goal),
    };
    let others = (0..=last).filter(|&at| at != start && at != goal);
    let order: Vec<Point> =
        [start].into_iter().chain(others).chain([goal]).map(|at| points[at as usize]).collect();
    let length =
        |a: u32, b: u32| (squared_distance(order[a as usize], order[b as usize]) as f64).sqrt();
    let landmarks = (0..).zip(&order).map(|(at, &[x, y])| Landmark {
        position: Some(Position { x: x.into(), y: y.into() }),
        ..Landmark::named(match at {
            0 => "S".to_owned(),
            _ if at == last => "G".to_owned(),
            _ => letters(at as usize),
        })
    });
    let mut ends: Vec<_> =
        pairs.iter().map(|&[a, b]| (id(a).min(id(b)), id(a).max(id(b)))).collect();
    ends.sort();
    let connect = |(a, b)| Connection::new(LandmarkId(a), LandmarkId(b), length(a, b).ceil());
    let (landmarks, connections) = (landmarks.collect(), ends.into_iter().map(connect).collect());
    let graph = Graph::new(GraphParts { landmarks, connections, ..GraphParts::default() })?;
    Ok(Map {
        terrain: Terrain::Graph(graph),
        start: Some(LandmarkId(0)),
        goals: vec![LandmarkId(last)],
        table: Some((0..=last).map(|at| length(at, last).floor()).collect()),
    })
}

/// A to Z for 1 onward, then AA, AB and so on.
fn letters(mut number: usize) -> String {
    let mut name = String::new();
    while let Some(rest) = number.checked_sub(1) {
        name.insert(0, LETTERS[rest % LETTERS.len()].into());
        number = rest / LETTERS.len();
    }
    name
}
