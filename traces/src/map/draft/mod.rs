//! A graph as its file gives it, before it is settled what its attributes mean.
//!
//! Every reader of graph files fills a [`Draft`], so all formats share one vocabulary of
//! attribute names and one set of rules for costs, positions, labels and h.

mod costs;
mod landmarks;
mod spelling;

use rustc_hash::FxHashMap;

pub use costs::{ColumnId, Strangers, is_cost_name, is_id_name};
pub use landmarks::{Fact, fill_table};

use self::costs::Column;
use self::landmarks::Facts;
use super::names::{NameIndex, unknown};
use super::{
    Connection, Coordinates, Costs, Graph, GraphParts, Landmark, LandmarkId, Map, Terrain, line_at,
};
use crate::{Error, Result};

/// The value of an attribute.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    /// A number.
    Number(f64),
    /// Anything else; empty if there is no value.
    Text(&'a str),
}

impl<'a> Value<'a> {
    /// A number if the text is one, whatever type its file declares.
    #[inline]
    pub fn of(text: &'a str) -> Self {
        // Most numbers in large maps are whole, and those parse several times as fast.
        if let Ok(whole) = text.parse::<u32>() {
            return Self::Number(whole.into());
        }
        let text = text.trim();
        text.parse().ok().filter(|it: &f64| !it.is_nan()).map_or(Self::Text(text), Self::Number)
    }
}

/// What the user has said about a file that could mean several things.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Choices {
    /// The attribute that holds the costs; or `none` to ignore the file's, or `one`.
    pub cost: Option<String>,
    /// The cost of connections that have none, where others do.
    pub missing_cost: Option<f64>,
    /// What positions mean.
    pub coordinates: Option<Coordinates>,
    /// Whether every connection leads one way, or none does.
    pub directed: Option<bool>,
    /// Whether h comes from elsewhere, so that gaps in the file's own do not matter.
    pub other_h: bool,
}

/// A map, and how its file was understood.
#[derive(Debug)]
pub struct Reading {
    /// The map.
    pub map: Map,
    /// Phrases for the summary, such as which attribute gave the costs.
    pub notes: Vec<String>,
    /// What the user may not expect.
    pub warnings: Vec<String>,
}

impl From<Map> for Reading {
    fn from(map: Map) -> Self {
        Self { map, notes: Vec::new(), warnings: Vec::new() }
    }
}

/// A graph under construction. An *offset* is a place in the file's text, kept for messages.
#[derive(Debug, Default)]
pub struct Draft<'a> {
    source: &'a str,
    landmarks: Vec<Landmark>,
    index: NameIndex,
    facts: Vec<Facts>,
    labels: FxHashMap<LandmarkId, (u8, String)>,
    connections: Vec<Connection>,
    offsets: Vec<u32>,
    columns: Vec<Column>,
    column_ids: FxHashMap<String, ColumnId>,
    /// What to make of numeric attributes whose names do not suggest a cost.
    pub strangers: Strangers,
    /// The attribute that the format itself defines as the cost.
    pub standard_cost: Option<&'static str>,
    /// Whether the file lists each landmark's ways out, so that a two-way connection is two of those.
    pub is_adjacency: bool,
    /// Where the file says that its costs came from.
    pub costs: Option<Costs>,
    /// What the file says that x and y mean.
    pub coordinates: Option<Coordinates>,
    /// The name of the start, and its offset.
    pub start: Option<(String, usize)>,
    /// The names of the goals, and their offsets.
    pub goals: Vec<(String, usize)>,
    /// Phrases for the summary.
    pub notes: Vec<String>,
    /// What the user may not expect.
    pub warnings: Vec<String>,
}

impl<'a> Draft<'a> {
    /// An empty graph, to be read from `source`.
    pub fn new(source: &'a str) -> Self {
        Self { source, ..Self::default() }
    }

    /// Gives an error the line of an offset.
    pub fn locate(&self, error: Error, offset: usize) -> Error {
        error.at_line(line_at(self.source, offset))
    }

    /// The landmarks so far, named by their ids.
    pub fn landmarks(&self) -> &[Landmark] {
        &self.landmarks
    }

    /// The landmark with this id, if there is one yet.
    #[inline]
    pub fn lookup(&self, id: &str) -> Option<LandmarkId> {
        self.index.get(id, &self.landmarks)
    }

    /// The landmark with this id, or an error that suggests a similar one.
    #[inline]
    pub fn find(&self, id: &str) -> Result<LandmarkId> {
        self.lookup(id).ok_or_else(|| unknown(id, &self.landmarks))
    }

    /// The landmark with this id, which is added if it is new.
    #[inline]
    pub fn landmark(&mut self, id: &str) -> LandmarkId {
        let next = LandmarkId(self.landmarks.len() as u32);
        let at = self.index.get_or_insert(id, next, &self.landmarks);
        if at == next {
            self.landmarks.push(Landmark::named(id));
        }
        at
    }

    /// Adds a landmark, in a format that lists each once.
    pub fn declare(&mut self, id: &str) -> Result<LandmarkId> {
        let count = self.landmarks.len();
        let at = self.landmark(id);
        if at.index() < count {
            let message = format!("the landmark {} is listed twice", super::excerpt(id));
            return Err(Error::new(message).with_hint("give each landmark an id of its own"));
        }
        Ok(at)
    }

    /// Adds a connection, to which the attributes [set](Self::set) from now on belong.
    #[inline]
    pub fn connect(
        &mut self,
        (from, to): (LandmarkId, LandmarkId),
        one_way: bool,
        offset: usize,
    ) -> &mut Connection {
        let index = self.connections.len();
        self.offsets.push(offset as u32);
        self.connections.push(Connection { one_way, ..Connection::new(from, to, f64::NAN) });
        &mut self.connections[index]
    }

    /// The connections so far. Their costs are not known yet.
    pub fn connections_mut(&mut self) -> &mut [Connection] {
        &mut self.connections
    }

    /// Settles what the attributes mean, or says which choice the user must make.
    pub fn finish(mut self, choices: &Choices) -> Result<Reading> {
        let coordinates = self.settle_positions(choices)?;
        let costs = self.settle_costs(choices, coordinates)?;
        if let Some(directed) =
            choices.directed.filter(|&directed| !(directed && self.is_adjacency))
        {
            self.connections.iter_mut().for_each(|it| it.one_way = directed);
        }
        self.settle_names();
        let (landmarks, connections) =
            (std::mem::take(&mut self.landmarks), std::mem::take(&mut self.connections));
        let graph = Graph::new(GraphParts { landmarks, connections, coordinates, costs })?;
        let mut map = Map::new(Terrain::Graph(graph));
        let find = |(name, offset): &(String, usize)| match self.ids_still_name(name, &map) {
            Some(at) => Ok(at),
            None => map.find(name).map_err(|error| self.locate(error, *offset)),
        };
        let start = self.start.as_ref().map(find).transpose()?;
        let goals = self.goals.iter().map(find).collect::<Result<_>>()?;
        (map.start, map.goals) = (start, goals);
        if self.facts.iter().any(|it| !it.h.is_nan()) {
            let table = fill_table(self.facts.iter().map(|it| it.h).collect(), &map, &[]);
            map.table = if choices.other_h { table.ok() } else { Some(table?) };
        }
        Ok(Reading { map, notes: self.notes, warnings: self.warnings })
    }

    /// The index outlives renaming, since an id that gives way to a label stays as the alias.
    fn ids_still_name(&self, id: &str, map: &Map) -> Option<LandmarkId> {
        self.index.get(id, map.graph()?.landmarks())
    }
}

/// An attribute's name in lower case, without spaces, punctuation or a unit in brackets.
pub fn plain_key(key: &str) -> String {
    let stem = key.split(['(', '[']).next().unwrap_or(key);
    stem.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
