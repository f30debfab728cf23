//! Large maps that `searchreel map` does not make, in each form that a reader takes.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::Result;
use crate::process::Workshop;

/// Landmarks are numbered from 1.
pub struct Network {
    places: Vec<(usize, f64, f64)>,
    roads: Vec<(usize, usize, f64)>,
}

impl Network {
    /// A warped lattice that lacks half its north–south roads, from landmark 1 to the far corner.
    pub fn roads(landmarks: usize) -> Self {
        let (side, mut random) = (landmarks.isqrt(), ChaCha8Rng::seed_from_u64(1));
        let mut near = |place: usize| (100 * place + random.random_range(0..80)) as f64;
        let places: Vec<_> =
            (0..landmarks).map(|i| (i + 1, near(i % side), near(i / side))).collect();
        let mut roads = Vec::new();
        for (i, &(to, x, y)) in places.iter().enumerate() {
            let west = (i % side > 0).then(|| i - 1);
            let south = i.checked_sub(side).filter(|_| i % side == 0 || random.random());
            for (from, from_x, from_y) in west.into_iter().chain(south).map(|it| places[it]) {
                let length = (x - from_x).hypot(y - from_y) * random.random_range(1.0..1.3);
                roads.push((from, to, length.ceil()));
            }
        }
        Self { places, roads }
    }

    /// Landmark 1 in the middle, and the rest on a spiral around it.
    pub fn star(neighbours: usize) -> Self {
        let place = |i: usize| {
            let (radius, (sin, cos)) = (100.0 * (i as f64).sqrt(), (2.4 * i as f64).sin_cos());
            (i + 1, (radius * cos).round(), (radius * sin).round())
        };
        let places: Vec<_> = (0..=neighbours).map(place).collect();
        let roads = places[1..].iter().map(|&(to, x, y)| (1, to, x.hypot(y).ceil())).collect();
        Self { places, roads }
    }

    /// Writes `map.EXTENSION`, in the form that the extension stands for.
    pub fn write(&self, shop: &Workshop, extensions: &[&str]) -> Result {
        for extension in extensions {
            let mut out = BufWriter::new(File::create(shop.path(&format!("map.{extension}")))?);
            self.print(extension, &mut out)?;
            out.flush()?;
        }
        Ok(())
    }

    fn print(&self, extension: &str, out: &mut impl Write) -> io::Result<()> {
        let (mut places, mut roads) = (self.places.iter(), self.roads.iter());
        let count = places.len();
        match extension {
            "txt" => roads.try_for_each(|(a, b, cost)| writeln!(out, "n{a} n{b} {cost}")),
            "csv" => {
                writeln!(out, "source,target,cost")?;
                roads.try_for_each(|(a, b, cost)| writeln!(out, "{a},{b},{cost}"))
            }
            "nodes.csv" => {
                writeln!(out, "id,x,y")?;
                places.try_for_each(|(id, x, y)| writeln!(out, "{id},{x},{y}"))
            }
            "gr" => {
                writeln!(out, "p sp {count} {}", 2 * roads.len())?;
                roads.try_for_each(|(a, b, cost)| {
                    writeln!(out, "a {a} {b} {cost}\na {b} {a} {cost}")
                })
            }
            "co" => {
                writeln!(out, "p aux sp co {count}")?;
                places.try_for_each(|(id, x, y)| writeln!(out, "v {id} {x} {y}"))
            }
            "json" => {
                let comma = |i: usize| if i == 0 { "" } else { "," };
                writeln!(out, r#"{{"graph": {{"start": 1, "goal": {count}}}, "nodes": ["#)?;
                for (i, (id, x, y)) in places.enumerate() {
                    writeln!(out, r#"{}{{"id": {id}, "x": {x}, "y": {y}}}"#, comma(i))?;
                }
                writeln!(out, r#"], "edges": ["#)?;
                for (i, (a, b, cost)) in roads.enumerate() {
                    let comma = comma(i);
                    writeln!(out, r#"{comma}{{"source": {a}, "target": {b}, "weight": {cost}}}"#)?;
                }
                writeln!(out, "]}}")
            }
            "dot" => {
                writeln!(out, "graph {{")?;
                places.try_for_each(|(id, x, y)| writeln!(out, r#"{id} [pos="{x},{y}"];"#))?;
                roads.try_for_each(|(a, b, cost)| writeln!(out, "{a} -- {b} [weight={cost}];"))?;
                writeln!(out, "}}")
            }
            "graphml" => {
                let data = |key: &str, value: &f64| format!(r#"<data key="{key}">{value}</data>"#);
                writeln!(out, "<graphml>")?;
                for (key, owner) in [("x", "node"), ("y", "node"), ("weight", "edge")] {
                    writeln!(out, r#"<key id="{key}" for="{owner}" attr.name="{key}"/>"#)?;
                }
                writeln!(out, r#"<graph edgedefault="undirected">"#)?;
                for (id, x, y) in places {
                    writeln!(out, r#"<node id="{id}">{}{}</node>"#, data("x", x), data("y", y))?;
                }
                for (a, b, cost) in roads {
                    let weight = data("weight", cost);
                    writeln!(out, r#"<edge source="{a}" target="{b}">{weight}</edge>"#)?;
                }
                writeln!(out, "</graph></graphml>")
            }
            _ => Err(io::Error::other(format!("no map is written as {extension}"))),
        }
    }
}
