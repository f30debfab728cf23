//! GraphML, with what yEd and OSMnx put in it.

mod keys;
mod xml;

use searchreel_traces::map::draft::{Draft, Fact, Value};
use searchreel_traces::map::json::coordinates_of_crs;
use searchreel_traces::map::{Coordinates, Position};
use searchreel_traces::{Error, Result};

use self::keys::Keys;
use self::xml::{Element, Then};

pub fn read(text: &str) -> Result<Draft<'_>> {
    let not_one = || {
        Error::new("the file does not hold exactly one graph")
            .with_hint("save one graph as GraphML")
    };
    let mut reader = Reader::new(text, Keys::new(text));
    let (mut has_graph, mut has_late_keys, mut read) = (false, false, Ok(Then::Drop));
    xml::stream(text, |element, depth| {
        if element.root().name() != "graphml" {
            let message = format!("this is <{}>, not GraphML", element.root().name());
            return Err(Error::new(message).with_hint("export the graph as GraphML"));
        }
        match (depth, element.name()) {
            (1, "key") => {
                reader.keys.declare(element);
                has_late_keys |= has_graph;
            }
            (1, "graph") | (2, "node" | "edge") if has_graph => return Err(not_one()),
            (1, "graph") => has_graph = true,
            _ => {}
        }
        // A key that is yet to come may give a value another meaning, so a fault waits.
        if read.is_ok() {
            read = reader.visit(element, depth);
        }
        Ok(*read.as_ref().unwrap_or(&Then::Drop))
    })?;
    if !has_graph {
        return Err(not_one());
    }
    // One pass is enough for a file in the usual order: keys, then nodes, then edges.
    if has_late_keys {
        reader = Reader::new(text, reader.keys);
        xml::stream(text, |element, depth| reader.visit(element, depth))?;
    } else {
        read?;
    }
    if let Stage::NodesOnly { edges_from } = reader.stage {
        reader.stage = Stage::EdgesOnly { edges_from };
        xml::stream(text, |element, depth| reader.visit(element, depth))?;
    }
    Ok(reader.draft)
}

/// What is being read. Once an edge comes before one of its nodes, the edges from its offset on
/// wait for another pass, so that they keep their order.
#[derive(Debug, Clone, Copy)]
enum Stage {
    All,
    NodesOnly { edges_from: usize },
    EdgesOnly { edges_from: usize },
}

struct Reader<'a> {
    keys: Keys,
    draft: Draft<'a>,
    stage: Stage,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, mut keys: Keys) -> Self {
        keys.forget_columns();
        Self { keys, draft: Draft::new(text), stage: Stage::All }
    }

    fn visit(&mut self, element: Element, depth: usize) -> Result<Then> {
        match (depth, element.name()) {
            (1, "graph") => self.part(element)?,
            (2, "data" | "default") => return Ok(Then::Keep),
            (2, _) => {
                // A group of nodes is a graph inside a node.
                let parts = element.family(|it| it.name() != "data");
                let is_part = |it: &Element| it.parent().is_some_and(|it| it.name() == "graph");
                parts.filter(is_part).try_for_each(|it| self.part(it))?;
            }
            _ => {}
        }
        Ok(Then::Drop)
    }

    fn part(&mut self, element: Element) -> Result<()> {
        let read = match (element.name(), self.stage) {
            ("edge", Stage::All) => self.edge(element),
            ("edge", Stage::EdgesOnly { edges_from }) if element.offset() >= edges_from => {
                self.edge(element)
            }
            (_, Stage::EdgesOnly { .. }) => Ok(()),
            ("node", _) => self.node(element),
            ("graph", _) => self.graph(element),
            ("hyperedge", _) => {
                Err(Error::new("a hyperedge is no connection").with_hint("use plain edges"))
            }
            _ => Ok(()),
        };
        read.map_err(|error| self.draft.locate(error, element.offset()))
    }

    fn graph(&mut self, graph: Element) -> Result<()> {
        self.keys.each(graph, |attribute, value| {
            let named = || (value.to_owned(), graph.offset());
            match &*attribute.name {
                "crs" => self.draft.coordinates = Some(coordinates_of_crs(value)),
                "start" => self.draft.start = Some(named()),
                "goal" => self.draft.goals.push(named()),
                _ => {}
            }
            Ok(())
        })
    }

    fn node(&mut self, node: Element) -> Result<()> {
        let draft = &mut self.draft;
        let at = draft.declare(required(node, "id")?)?;
        if let Some(position) = drawn(node, "Geometry").find_map(drawn_position) {
            draft.place(at, position)?;
        }
        self.keys.each(node, |attribute, value| {
            attribute.fact.map_or(Ok(()), |fact| draft.describe(at, fact, value))
        })?;
        drawn_label(node, "NodeLabel").map_or(Ok(()), |it| draft.describe(at, Fact::Label(0), it))
    }

    fn edge(&mut self, edge: Element) -> Result<()> {
        let draft = &mut self.draft;
        let (source, target) = (required(edge, "source")?, required(edge, "target")?);
        let (mut from, mut to) = match (draft.lookup(source), draft.lookup(target), self.stage) {
            (Some(from), Some(to), _) => (from, to),
            (.., Stage::All) => {
                self.stage = Stage::NodesOnly { edges_from: edge.offset() };
                return Ok(());
            }
            _ => (draft.find(source)?, draft.find(target)?),
        };
        let by_default =
            edge.parent().and_then(|it| it.attribute("edgedefault")) == Some("directed");
        let mut one_way =
            edge.attribute("directed").map_or(by_default, |it| matches!(it, "true" | "1"));
        let mut bends: Vec<_> = drawn(edge, "Point").filter_map(drawn_position).collect();
        // yEd calls every graph directed. What its user meant is in the arrowheads.
        if let Some(arrows) = drawn(edge, "Arrows").next() {
            let [back, forth] =
                ["source", "target"].map(|end| arrows.attribute(end) != Some("none"));
            one_way &= back != forth;
            if one_way && back {
                (from, to) = (to, from);
                bends.reverse();
            }
        }
        draft.connect((from, to), one_way, edge.offset());
        self.keys.each(edge, |attribute, value| {
            if attribute.name == "geometry"
                && let Some(start) = draft.position(from)
            {
                bends = street(value, start).unwrap_or_default();
            }
            let column = *attribute.column.get_or_insert_with(|| draft.column(&attribute.name));
            draft.set(column, Value::of(value));
            Ok(())
        })?;
        if let Some(label) = drawn_label(edge, "EdgeLabel") {
            let column = draft.column("label");
            draft.set(column, Value::of(label));
        }
        if let Some(connection) = draft.connections_mut().last_mut() {
            connection.bends = bends.into();
        }
        Ok(())
    }
}

fn required<'t>(element: Element<'t>, name: &str) -> Result<&'t str> {
    element.attribute(name).ok_or_else(|| {
        let message = format!("this <{}> has no {name}", element.name());
        Error::new(message).with_hint(format!("add {name}=\"…\""))
    })
}

/// The parts of yEd's drawing of an element.
fn drawn<'t>(element: Element<'t>, name: &str) -> impl Iterator<Item = Element<'t>> {
    element.children("data").flat_map(|it| it.family(|_| true)).filter(move |it| it.name() == name)
}

fn drawn_label<'t>(element: Element<'t>, name: &str) -> Option<&'t str> {
    drawn(element, name).map(Element::text).find(|it| !it.is_empty())
}

/// The centre of one of yEd's boxes or points, whose y grows downward.
fn drawn_position(shape: Element) -> Option<Position> {
    let number = |name| shape.attribute(name)?.parse::<f64>().ok().filter(|it| it.is_finite());
    let half = |name| number(name).unwrap_or(0.0) / 2.0;
    Some(Position { x: number("x")? + half("width"), y: -(number("y")? + half("height")) })
}

/// The inner points of a `LINESTRING (x y, x y, …)`, from the end that is nearer to `start`.
fn street(geometry: &str, start: Position) -> Option<Vec<Position>> {
    let point = |pair: &str| {
        let mut numbers = pair.split_whitespace().map(|it| it.parse::<f64>().ok());
        let (x, y) = (numbers.next()??, numbers.next()??);
        (x.is_finite() && y.is_finite()).then_some(Position { x, y })
    };
    let inside = geometry.strip_prefix("LINESTRING")?.trim_matches([' ', 'Z', '(', ')']);
    let points = inside.split(',').map(point).collect::<Option<Vec<_>>>()?;
    let [first, inner @ .., last] = &points[..] else { return None };
    let mut inner = inner.to_vec();
    if Coordinates::Plane.distance(start, *last) < Coordinates::Plane.distance(start, *first) {
        inner.reverse();
    }
    Some(inner)
}
