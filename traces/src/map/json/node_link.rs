//! Node-link objects, as every version of networkx and D3 writes them.

use super::source::{Object, Source};
use crate::map::draft::{Draft, Fact, Value};
use crate::map::{Coordinates, LandmarkId, Position};
use crate::{Error, Result};

pub const SHAPE: &str = r#"a map is {"nodes": [{"id": "S"}, …], "edges": [{"source": "S", "target": "A"}, …]} or {"grid": ["..#", …]}"#;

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

pub fn read<'a>(source: Source<'a>, top: &Object<'a>) -> Result<Draft<'a>> {
    let (nodes, edges) = (top.get("nodes"), top.any(&["edges", "links"]));
    if edges.is_none() && (nodes.is_none() || top.get("adjacency").is_some()) {
        return Err(Error::new("this JSON has no \"edges\" and no \"grid\"").with_hint(SHAPE));
    }
    let mut reader = Reader { source, draft: Draft::new(source.0), listed: 0 };
    reader.draft.standard_cost = Some("weight");
    reader.problem(top)?;
    // networkx 1 wrote a list here.
    let graph = top.get("graph").filter(|raw| raw.starts_with('{'));
    let graph = source.object(graph.unwrap_or("{}"))?;
    reader.problem(&graph)?;
    source.each(nodes.unwrap_or("[]"), |node| reader.node(node))?;
    reader.listed = reader.draft.landmarks().len();
    let directed = [top, &graph].into_iter().find_map(|it| it.any(&["directed", "Directed"]));
    let directed = directed.map(|raw| source.parse(raw)).transpose()?.unwrap_or(false);
    let edges = edges.unwrap_or("[]");
    let by_place = top.get("edges").is_none() && reader.links_by_place(edges)?;
    source.each(edges, |edge| match edge.0.iter().any(|it| it.1.starts_with('{')) {
        true => reader.edge(&flattened(source, edge)?, directed, by_place),
        false => reader.edge(edge, directed, by_place),
    })?;
    Ok(reader.draft)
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

struct Reader<'a> {
    source: Source<'a>,
    draft: Draft<'a>,
    /// How many landmarks `nodes` lists. If none, the edges bring them.
    listed: usize,
}

impl<'a> Reader<'a> {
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
        for (key, raw) in node.0.iter().filter(|(key, _)| key != "id") {
            if let Some(fact) = Fact::named(key) {
                self.draft.describe(at, fact, &self.source.text(raw)?)?;
            }
        }
        Ok(())
    }

    /// Whether this is the old form, whose links count along the list of nodes.
    fn links_by_place(&mut self, links: &'a str) -> Result<bool> {
        let (mut all_places, mut all_ids, mut some_ids) = (true, true, false);
        self.source.each(links, |link| {
            for raw in [link.any(SOURCE), link.any(TARGET)].into_iter().flatten() {
                all_places &= self.place(raw).is_some();
                let is_id = all_places && self.draft.lookup(raw).is_some();
                (all_ids, some_ids) = (all_ids && is_id, some_ids || is_id);
            }
            Ok(())
        })?;
        let by_place = all_places && !all_ids;
        if by_place && some_ids {
            let warning =
                "not every end of a link is an id, so all are read as places in \"nodes\"";
            self.draft.warnings.push(warning.to_owned());
        } else if by_place {
            self.draft.notes.push("links by place in \"nodes\"".to_owned());
        }
        Ok(by_place)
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
