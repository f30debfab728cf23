//! Writing maps as JSON.

use std::io::{self, Write};

use crate::map::{
    Connection, Coordinates, Costs, Graph, Grid, LandmarkId, Map, Terrain, cells::character,
    excerpt,
};
use crate::{Error, Result};

/// Writes a map on one line, with no line break at its end.
pub fn write(map: &Map, out: &mut impl Write) -> Result<()> {
    Writer { map, out, breaks: ["", ""] }.map()
}

/// Writes a map for people to edit: a line for each landmark, connection or row of cells.
pub fn write_lines(map: &Map, out: &mut impl Write) -> Result<()> {
    Writer { map, out, breaks: ["\n", "\n  "] }.map()?;
    Ok(out.write_all(b"\n")?)
}

/// JSON refers to landmarks by name. Only a graph that a program made can have one name twice.
fn check_names(graph: &Graph) -> Result<()> {
    let mut names = (0..).map(LandmarkId).zip(graph.landmarks().iter().map(|it| &it.name));
    match names.find(|&(at, name)| graph.lookup(name) != Some(at)) {
        Some((_, name)) => Err(Error::new(format!("two landmarks are named {}", excerpt(name)))
            .with_hint("give each its own name where the map is made")),
        None => Ok(()),
    }
}

struct Writer<'a, W> {
    map: &'a Map,
    out: &'a mut W,
    /// What comes before a list, and before each of its items.
    breaks: [&'static str; 2],
}

impl<W: Write> Writer<'_, W> {
    fn map(&mut self) -> Result<()> {
        match &self.map.terrain {
            Terrain::Graph(graph) => check_names(graph).and_then(|()| Ok(self.graph(graph)?)),
            Terrain::Grid(grid) => Ok(self.grid(grid)?),
        }
    }

    fn put(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }

    fn string(&mut self, before: &str, text: &str) -> io::Result<()> {
        self.put(before)?;
        Ok(serde_json::to_writer(&mut *self.out, text)?)
    }

    fn name(&mut self, before: &str, at: LandmarkId) -> io::Result<()> {
        self.string(before, &self.map.name(at))
    }

    fn number(&mut self, before: &str, number: f64) -> io::Result<()> {
        self.put(before)?;
        match number as i64 {
            whole if whole as f64 == number => self.put(itoa::Buffer::new().format(whole)),
            _ => Ok(serde_json::to_writer(&mut *self.out, &number)?),
        }
    }

    fn list<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        mut item: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        write!(self.out, ",{} \"{key}\": [", self.breaks[0])?;
        for (index, value) in items.into_iter().enumerate() {
            self.put(if index == 0 { "" } else { "," })?;
            self.put(self.breaks[1])?;
            item(self, value)?;
        }
        self.put("]")
    }

    /// The start and the goals, each as a key and its value.
    fn problem(&self) -> Vec<String> {
        let name = |at: &LandmarkId| serde_json::Value::from(self.map.name(*at)).to_string();
        let goals = match &self.map.goals[..] {
            [] => None,
            [goal] => Some(format!("\"goal\": {}", name(goal))),
            all => Some(format!(
                "\"goals\": [{}]",
                all.iter().map(name).collect::<Vec<_>>().join(", ")
            )),
        };
        self.map.start.iter().map(|at| format!("\"start\": {}", name(at))).chain(goals).collect()
    }

    fn grid(&mut self, grid: &Grid) -> io::Result<()> {
        write!(self.out, "{{\"moves\": {}", if grid.moves().diagonals { 8 } else { 4 })?;
        for (key, value) in grid.moves().settings().filter(|(key, _)| *key != "moves") {
            let quote = if key == "corners" { "\"" } else { "" };
            write!(self.out, ", \"{key}\": {quote}{value}{quote}")?;
        }
        self.problem().iter().try_for_each(|entry| write!(self.out, ", {entry}"))?;
        self.list("grid", grid.cells().chunks(grid.width() as usize), |this, cells| {
            this.put("\"")?;
            this.out.write_all(&cells.iter().copied().map(character).collect::<Vec<_>>())?;
            this.put("\"")
        })?;
        if let Some(table) = &self.map.table {
            self.list("h", table, |this, &h| this.number("", h))?;
        }
        self.put("}")
    }

    fn graph(&mut self, graph: &Graph) -> io::Result<()> {
        let parts = graph.parts();
        let directed = parts.connections.iter().any(|it| it.one_way);
        let mut settings = self.problem();
        if parts.coordinates != Coordinates::Plane {
            settings.push(format!("\"coordinates\": \"{}\"", parts.coordinates));
        }
        if parts.costs != Costs::Given {
            settings.push(format!("\"costs\": \"{}\"", parts.costs));
        }
        let is_mirrored_loop = |it: &Connection| directed && !it.one_way && it.from == it.to;
        let parallel =
            graph.has_parallel_connections() || parts.connections.iter().any(is_mirrored_loop);
        write!(self.out, "{{\"directed\": {directed}, \"multigraph\": {parallel}, ")?;
        write!(self.out, "\"graph\": {{{}}}", settings.join(", "))?;
        self.list("nodes", parts.landmarks.iter().enumerate(), |this, (index, landmark)| {
            this.string("{\"id\": ", &landmark.name)?;
            if let Some(alias) = &landmark.alias {
                this.string(", \"alias\": ", alias)?;
            }
            if let Some(position) = landmark.position {
                this.number(", \"x\": ", position.x)?;
                this.number(", \"y\": ", position.y)?;
            }
            if let Some(&h) = this.map.table.as_ref().and_then(|table| table.get(index)) {
                this.number(", \"h\": ", h)?;
            }
            this.put("}")
        })?;
        // networkx has no mixed graphs, so there a two-way connection is an edge and its mirror.
        let edges = parts.connections.iter().flat_map(|it| {
            [(it, false)].into_iter().chain((directed && !it.one_way).then_some((it, true)))
        });
        self.list("edges", edges, |this, (connection, mirror)| this.edge(connection, mirror))?;
        self.put("}")
    }

    fn edge(&mut self, it: &Connection, mirror: bool) -> io::Result<()> {
        self.name("{\"source\": ", if mirror { it.to } else { it.from })?;
        self.name(", \"target\": ", if mirror { it.from } else { it.to })?;
        self.number(", \"weight\": ", it.cost)?;
        if mirror {
            self.put(", \"mirror\": true")?;
        } else if !it.bends.is_empty() {
            for (index, bend) in it.bends.iter().enumerate() {
                self.number(if index == 0 { ", \"bends\": [[" } else { "], [" }, bend.x)?;
                self.number(", ", bend.y)?;
            }
            self.put("]]")?;
        }
        self.put("}")
    }
}
