//! GraphML, with what yEd and OSMnx put in it.

use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;
use searchreel_traces::map::draft::{Draft, Fact, Value};
use searchreel_traces::map::json::coordinates_of_crs;
use searchreel_traces::map::{Coordinates, Position, line_at};
use searchreel_traces::{Error, Result};

pub fn read(text: &str) -> Result<Draft<'_>> {
    // A few kilobytes of entities can spell out gigabytes.
    if let Some(offset) = memchr::memmem::find(text.as_bytes(), b"<!ENTITY") {
        let error = Error::new("the file declares XML entities of its own");
        return Err(error.with_hint("write out their text instead").at_line(line_at(text, offset)));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        Error::new(format!("broken XML: {error}")).with_hint("check that the file is whole")
    })?;
    let root = document.root_element();
    let [graph] = children(root, "graph").collect::<Vec<_>>()[..] else {
        let message = "the file does not hold exactly one graph";
        return Err(Error::new(message).with_hint("save one graph as GraphML"));
    };
    if !root.has_tag_name("graphml") {
        let message = format!("this is <{}>, not GraphML", root.tag_name().name());
        return Err(Error::new(message).with_hint("export the graph as GraphML"));
    }
    let mut reader = Reader { keys: Keys::of(root), draft: Draft::new(text) };
    for (name, value) in reader.keys.data(graph) {
        let named = (value.to_owned(), graph.range().start);
        match name {
            "crs" => reader.draft.coordinates = Some(coordinates_of_crs(value)),
            "start" => reader.draft.start = Some(named),
            "goal" => reader.draft.goals.push(named),
            _ => {}
        }
    }
    // An edge may come before its nodes.
    for tags in [&["node"][..], &["edge", "hyperedge"]] {
        for element in graph.descendants().filter(|it| tags.contains(&it.tag_name().name())) {
            let read = match element.tag_name().name() {
                _ if !element.parent().is_some_and(|it| it.has_tag_name("graph")) => Ok(()),
                "node" => reader.node(element),
                "edge" => reader.edge(element),
                _ => Err(Error::new("a hyperedge is no connection").with_hint("use plain edges")),
            };
            read.map_err(|error| reader.draft.locate(error, element.range().start))?;
        }
    }
    Ok(reader.draft)
}

fn children<'a>(parent: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |it| it.has_tag_name(tag))
}

/// The parts of yEd's drawing of an element.
fn drawn<'a>(element: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    children(element, "data").flat_map(|it| it.descendants()).filter(move |it| it.has_tag_name(tag))
}

fn drawn_label<'a>(element: Node<'a, 'a>, tag: &'static str) -> Option<&'a str> {
    drawn(element, tag).filter_map(|it| it.text()).map(str::trim).find(|it| !it.is_empty())
}

/// The centre of one of yEd's boxes or points, whose y grows downward.
fn drawn_position(shape: Node) -> Option<Position> {
    let number = |name| shape.attribute(name)?.parse::<f64>().ok().filter(|it| it.is_finite());
    let half = |name| number(name).unwrap_or(0.0) / 2.0;
    Some(Position { x: number("x")? + half("width"), y: -(number("y")? + half("height")) })
}

fn required<'a>(element: Node<'a, 'a>, name: &str) -> Result<&'a str> {
    element.attribute(name).ok_or_else(|| {
        let message = format!("this <{}> has no {name}", element.tag_name().name());
        Error::new(message).with_hint(format!("add {name}=\"…\""))
    })
}

/// The declared attributes.
struct Keys<'a> {
    names: FxHashMap<&'a str, &'a str>,
    /// The kind of element, the attribute's name and its default.
    defaults: Vec<(&'a str, &'a str, &'a str)>,
}

impl<'a> Keys<'a> {
    fn of(root: Node<'a, 'a>) -> Self {
        let mut keys = Self { names: FxHashMap::default(), defaults: Vec::new() };
        for key in children(root, "key") {
            let id = key.attribute("id").unwrap_or("");
            let name = key.attribute("attr.name").unwrap_or(id);
            keys.names.insert(id, name);
            if let Some(value) = children(key, "default").find_map(|it| it.text()) {
                keys.defaults.push((key.attribute("for").unwrap_or("all"), name, value.trim()));
            }
        }
        keys
    }

    /// The names and values of an element's attributes.
    fn data(&self, element: Node<'a, 'a>) -> Vec<(&'a str, &'a str)> {
        let named = |data: Node<'a, 'a>| {
            let key = data.attribute("key")?;
            Some((*self.names.get(key).unwrap_or(&key), data.text().unwrap_or("").trim()))
        };
        let mut data: Vec<_> = children(element, "data").filter_map(named).collect();
        let given = data.len();
        for &(kind, name, value) in &self.defaults {
            let applies = kind == "all" || element.has_tag_name(kind);
            if applies && data[..given].iter().all(|it| it.0 != name) {
                data.push((name, value));
            }
        }
        // What pandas writes for no value.
        data.retain(|it| it.1 != "nan");
        data
    }
}

struct Reader<'d, 'a> {
    keys: Keys<'d>,
    draft: Draft<'a>,
}

impl<'d> Reader<'d, '_> {
    fn node(&mut self, node: Node<'d, 'd>) -> Result<()> {
        let at = self.draft.declare(required(node, "id")?)?;
        if let Some(Position { x, y }) = drawn(node, "Geometry").find_map(drawn_position) {
            self.draft.measure(at, Fact::X, Value::Number(x))?;
            self.draft.measure(at, Fact::Y, Value::Number(y))?;
        }
        let label = drawn_label(node, "NodeLabel").map(|text| ("label", text));
        for (name, value) in self.keys.data(node).into_iter().chain(label) {
            if let Some(fact) = Fact::named(name) {
                self.draft.describe(at, fact, value)?;
            }
        }
        Ok(())
    }

    fn edge(&mut self, edge: Node<'d, 'd>) -> Result<()> {
        let end = |name| self.draft.find(required(edge, name)?);
        let (mut from, mut to) = (end("source")?, end("target")?);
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
        let mut data = self.keys.data(edge);
        data.extend(drawn_label(edge, "EdgeLabel").map(|text| ("label", text)));
        if let Some((_, geometry)) = data.iter().find(|it| it.0 == "geometry")
            && let Some(start) = self.draft.position(from)
        {
            bends = street(geometry, start).unwrap_or_default();
        }
        self.draft.connect((from, to), one_way, edge.range().start).bends = bends.into();
        for (name, value) in data {
            let column = self.draft.column(name);
            self.draft.set(column, Value::of(value));
        }
        Ok(())
    }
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
