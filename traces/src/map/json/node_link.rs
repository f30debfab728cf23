//! Node-link objects, as every version of networkx and D3 writes them.

use super::source::{Lists, Object, Source};
use crate::map::draft::{Draft, Fact, Value};
use crate::map::{Coordinates, LandmarkId, Position};
use crate::{Error, Result};

pub const SHAPE: &str = r#"a map is {"nodes": [{"id": "S"}, …], "edges": [{"source": "S", "target": "A"}, …]}, {"S": {"A": 1, …}, "A": …} or {"grid": ["..#", …]}"#;

const SOURCE: &[&str] = &["source", "from"];
const TARGET: &[&str] = &["target", "to"];
/// The keys of an edge that cannot be its cost.
const STRUCTURE: &[&str] = &["source", "from", "target", "to", "directed", "mirror", "bends"];

/// What x and y mean under the coordinate reference system that OSMnx notes.
pub fn coordinates_of_crs(crs: &str) -> Coordinates {
    let crs = crs.to_lowercase();
    let names_degrees = ["4326", "4269", "longlat", "latlong", "crs84", "geogcrs", "geogcs"];
    let is_projected = crs.contains("projcrs") || crs.contains("projcs");
    match !is_projected && names_degrees.iter().any(|name| crs.contains(name)) {
        true => Coordinates::Degrees,
        false => Coordinates::Plane,
    }
}

/// An edge with the attributes of the objects in it, such as `"data": {"weight": 3}`. Its own come
/// last, and so prevail.
fn flattened<'a>(source: Source<'a>, edge: &Object<'a>) -> Result<Object<'a>> {
    let mut all = Vec::new();
    for (_, raw) in edge.0.iter().filter(|it| it.1.starts_with('{')) {
        all.extend(source.object(raw)?.0);
    }
    all.extend(edge.0.iter().cloned());
    Ok(Object(all))
}

/// How far the lists have been taken while the outermost object is read. That goes for `nodes`,
/// and for `edges` after them; any others are read afterwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Taken {
    Nothing,
    Nodes,
    /// Under what the file had said about direction by then.
    Edges {
        directed: bool,
    },
}

pub struct Reader<'a> {
    source: Source<'a>,
    draft: Draft<'a>,
    taken: Taken,
    /// How many landmarks `nodes` lists. If none, the edges bring them.
    listed: usize,
}

impl<'a> Lists<'a> for Reader<'a> {
    fn wants(&mut self, key: &str, before: &Object<'a>) -> bool {
        self.taken = match (key, self.taken) {
            ("nodes", Taken::Nothing) => Taken::Nodes,
            ("edges", Taken::Nodes) => {
                Taken::Edges { directed: self.is_directed(before).unwrap_or(false) }
            }
            _ => return false,
        };
        true
    }

    fn take(&mut self, item: &Object<'a>) -> Result<()> {
        match self.taken {
            Taken::Edges { directed } => self.edge(item, directed, false),
            _ => self.node(item),
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: Source<'a>) -> Self {
        let mut draft = Draft::new(source.0);
        draft.standard_cost = Some("weight");
        Self { source, draft, taken: Taken::Nothing, listed: 0 }
    }

    /// Reads what is left in the outermost object.
    pub fn finish(mut self, top: &Object<'a>) -> Result<Draft<'a>> {
        let (source, directed) = (self.source, self.is_directed(top)?);
        let is_repeated = |key: &&str| top.0.iter().filter(|it| it.0 == *key).count() > 1;
        if let Some(key) = ["nodes", "edges", "links"].into_iter().find(is_repeated) {
            let error = Error::new(format!("this JSON has {key:?} twice"));
            return Err(error.with_hint("join the two lists, or remove one"));
        }
        if self.taken == (Taken::Edges { directed: !directed }) {
            return Self::new(source).finish(&source.object(source.0)?);
        }
        let (nodes, edges) = (top.get("nodes"), top.any(&["edges", "links"]));
        if edges.is_none() && (nodes.is_none() || top.get("adjacency").is_some()) {
            return Err(Error::new("this JSON has no \"edges\" and no \"grid\"").with_hint(SHAPE));
        }
        self.problem(top)?;
        self.problem(&self.settings(top)?)?;
        source.each(nodes.unwrap_or("[]"), |node| self.node(node))?;
        let edges = edges.unwrap_or("[]");
        let by_place = top.get("edges").is_none() && self.links_by_place(edges);
        source.each(edges, |edge| self.edge(edge, directed, by_place))?;
        Ok(self.draft)
    }

    /// The object under `graph`. networkx 1 wrote a list there.
    fn settings(&self, top: &Object<'a>) -> Result<Object<'a>> {
        self.source.object(top.get("graph").filter(|raw| raw.starts_with('{')).unwrap_or("{}"))
    }

    fn is_directed(&self, top: &Object<'a>) -> Result<bool> {
        let settings = self.settings(top)?;
        let raw = [top, &settings].into_iter().find_map(|it| it.any(&["directed", "Directed"]));
        raw.map_or(Ok(false), |raw| self.source.parse(raw))
    }

    fn problem(&mut self, graph: &Object<'a>) -> Result<()> {
        let source = self.source;
        let named = |raw| Ok((source.name(raw)?.into_owned(), source.offset(raw)));
        if let Some(raw) = graph.get("start") {
            self.draft.start = Some(named(raw)?);
        }
        let goals = source.goals(graph)?;
        if !goals.is_empty() {
            self.draft.goals = goals.into_iter().map(named).collect::<Result<_>>()?;
        }
        if let Some(raw) = graph.get("crs") {
            self.draft.coordinates = Some(coordinates_of_crs(raw));
        }
        if let Some(raw) = graph.get("coordinates") {
            self.draft.coordinates = Some(source.parse(raw)?);
        }
        if let Some(raw) = graph.get("costs") {
            self.draft.costs = Some(source.parse(raw)?);
        }
        Ok(())
    }

    fn node(&mut self, node: &Object<'a>) -> Result<()> {
        let id = match node.any(&["id", "name", "label"]) {
            Some(raw) => self.source.name(raw)?,
            None => self.draft.landmarks().len().to_string().into(),
        };
        let at = self.draft.declare(&id)?;
        self.listed += 1;
        for (key, raw) in node.0.iter().filter(|(key, _)| key != "id") {
            if let Some(fact) = Fact::named(key) {
                self.draft.describe(at, fact, &self.source.text(raw)?)?;
            }
        }
        Ok(())
    }

    /// Whether this is the old form, whose links count along the list of nodes.
    fn links_by_place(&mut self, links: &'a str) -> bool {
        let is_id = |place: usize| self.draft.lookup(itoa::Buffer::new().format(place)).is_some();
        if (0..self.listed).all(is_id) {
            return false;
        }
        let (mut all_ids, mut some_ids) = (true, false);
        // A real fault is met again when the links are read in earnest.
        let all_places = self.source.each(links, |link| {
            for raw in [link.any(SOURCE), link.any(TARGET)].into_iter().flatten() {
                let is_id = is_id(self.place(raw).ok_or_else(|| Error::new("no place"))?.index());
                (all_ids, some_ids) = (all_ids && is_id, some_ids || is_id);
            }
            Ok(())
        });
        let by_place = all_places.is_ok() && !all_ids;
        if by_place && some_ids {
            let warning =
                "not every end of a link is an id, so all are read as places in \"nodes\"";
            self.draft.warnings.push(warning.to_owned());
        } else if by_place {
            self.draft.notes.push("links by place in \"nodes\"".to_owned());
        }
        by_place
    }

    fn place(&self, raw: &str) -> Option<LandmarkId> {
        raw.parse().ok().map(LandmarkId).filter(|at| at.index() < self.listed)
    }

    fn end(&mut self, raw: &'a str, by_place: bool) -> Result<LandmarkId> {
        if by_place && let Some(at) = self.place(raw) {
            return Ok(at);
        }
        let name = self.source.name(raw)?;
        if self.listed == 0 { Ok(self.draft.landmark(&name)) } else { self.draft.find(&name) }
    }

    fn edge(&mut self, edge: &Object<'a>, directed: bool, by_place: bool) -> Result<()> {
        let source = self.source;
        let has_objects = edge.0.iter().any(|it| it.1.starts_with('{'));
        let flat = has_objects.then(|| flattened(source, edge)).transpose()?;
        let edge = flat.as_ref().unwrap_or(edge);
        let (Some(from), Some(to)) = (edge.any(SOURCE), edge.any(TARGET)) else {
            return Err(Error::new("an edge needs a \"source\" and a \"target\"").with_hint(SHAPE));
        };
        let ends = (self.end(from, by_place)?, self.end(to, by_place)?);
        if edge.get("mirror") == Some("true") && self.is_way_back(ends, edge) {
            return Ok(());
        }
        let one_way = edge.get("directed").map_or(Ok(directed), |raw| source.parse(raw))?;
        let connection = self.draft.connect(ends, one_way, source.offset(from));
        if let Some(raw) = edge.get("bends") {
            let bends = source.parse::<Vec<[f64; 2]>>(raw)?;
            connection.bends = bends.into_iter().map(|[x, y]| Position { x, y }).collect();
        }
        for (key, raw) in edge.0.iter().filter(|(key, _)| !STRUCTURE.contains(&&**key)) {
            let column = self.draft.column(key);
            self.draft.set(column, Value::of(&source.text(raw)?));
        }
        Ok(())
    }

    /// Makes the latest connection lead both ways, unless its mirror was edited to differ from it.
    fn is_way_back(&mut self, (from, to): (LandmarkId, LandmarkId), edge: &Object) -> bool {
        let same_cost =
            self.draft.latest("weight").map(Value::Number) == edge.get("weight").map(Value::of);
        match self.draft.connections_mut().last_mut() {
            Some(last) if same_cost && last.one_way && (last.to, last.from) == (from, to) => {
                last.one_way = false;
                true
            }
            _ => false,
        }
    }
}
