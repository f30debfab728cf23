//! The statements of the DOT language, reduced to nodes and edges with their attributes.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use searchreel_traces::map::draft::Draft;
use searchreel_traces::map::excerpt;
use searchreel_traces::{Error, LandmarkId, Result};

use super::label::html_text;
use super::tokens::Token::{End, Html, Id, Keyword, Mark};
use super::tokens::Tokens;

const MAX_DEPTH: usize = 100;
/// How many more edges than bytes a file may describe, through edges between subgraphs.
const MAX_IMPLIED: usize = 1 << 21;

type Attribute<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Names and values, shared until one of their owners changes them. There is one for each node and
/// edge, so it has no spare room, and takes no memory while it is empty.
#[derive(Debug, Clone, Default)]
pub struct Attributes<'a>(Option<Rc<[Attribute<'a>]>>);

impl<'a> Attributes<'a> {
    fn list(&self) -> &[Attribute<'a>] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.list().iter().map(|(name, value)| (&**name, &**value))
    }

    /// Empty if it is not set.
    pub fn get(&self, name: &str) -> &str {
        self.iter().find(|it| it.0 == name).map_or("", |it| it.1)
    }

    fn set(&mut self, name: Cow<'a, str>, value: Cow<'a, str>) {
        let others = self.list().iter().filter(|it| it.0 != name).cloned();
        let mut list: Vec<_> = others.collect();
        list.push((name, value));
        self.0 = Some(list.into());
    }

    fn update(&mut self, others: &Self) {
        match self.0.is_none() {
            true => self.clone_from(others),
            false => others.list().iter().cloned().for_each(|(name, value)| self.set(name, value)),
        }
    }
}

#[derive(Debug)]
pub struct Edge<'a> {
    pub ends: (LandmarkId, LandmarkId),
    pub attributes: Attributes<'a>,
    pub offset: usize,
}

/// A parsed file. The draft has its landmarks and nothing else.
#[derive(Debug, Default)]
pub struct Graph<'a> {
    pub draft: Draft<'a>,
    pub directed: bool,
    pub attributes: Attributes<'a>,
    /// For each landmark its attributes, and where it first appears.
    pub nodes: Vec<(Attributes<'a>, usize)>,
    pub edges: Vec<Edge<'a>>,
}

/// The graph or a subgraph, while its braces are open.
#[derive(Debug, Default)]
struct Scope<'a> {
    name: Option<Cow<'a, str>>,
    node_defaults: Attributes<'a>,
    edge_defaults: Attributes<'a>,
    members: Vec<LandmarkId>,
    /// The operands of the statement under way, each with its offset.
    chain: Vec<(Vec<LandmarkId>, usize)>,
}

struct Parser<'a, 'k> {
    tokens: Tokens<'a>,
    graph: Graph<'a>,
    is_wanted: &'k dyn Fn(&str) -> bool,
    strict: bool,
    scope: Scope<'a>,
    outer: Vec<Scope<'a>>,
    /// Named subgraphs, which may be opened again.
    closed: FxHashMap<Cow<'a, str>, Scope<'a>>,
    /// The edges that a later statement can name again: all if strict, else those with a key.
    named: FxHashMap<((LandmarkId, LandmarkId), String), usize>,
    max_edges: usize,
}

/// Parses a file, keeping only the attributes whose names are wanted.
pub fn parse<'a>(text: &'a str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Graph<'a>> {
    let mut parser = Parser {
        tokens: Tokens::new(text),
        graph: Graph { draft: Draft::new(text), ..Graph::default() },
        is_wanted,
        strict: false,
        scope: Scope::default(),
        outer: Vec::new(),
        closed: FxHashMap::default(),
        named: FxHashMap::default(),
        max_edges: text.len() + MAX_IMPLIED,
    };
    match parser.file() {
        Ok(()) => Ok(parser.graph),
        Err(error) => Err(parser.graph.draft.locate(error, parser.tokens.offset)),
    }
}

impl<'a> Parser<'a, '_> {
    fn expected(&self, what: &str) -> Error {
        let found = match &self.tokens.next {
            Id(text) => excerpt(text),
            Html(text) | Keyword(text) | Mark(text) => excerpt(text),
            End => "the end of the file".to_owned(),
        };
        Error::new(format!("expected {what}, but found {found}"))
            .with_hint("check the brackets, and quote names that are not plain words")
    }

    fn expect(&mut self, mark: &str) -> Result<()> {
        if self.tokens.accept(Mark(mark))? { Ok(()) } else { Err(self.expected(mark)) }
    }

    fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>> {
        if !matches!(self.tokens.next, Id(_) | Html(_)) {
            return Ok(None);
        }
        Ok(match self.tokens.take()? {
            Id(text) => Some(text),
            Html(html) => Some(html_text(html).into()),
            _ => None,
        })
    }

    fn id(&mut self) -> Result<Cow<'a, str>> {
        self.optional_id()?.ok_or_else(|| self.expected("a name"))
    }

    fn file(&mut self) -> Result<()> {
        self.tokens.take()?;
        self.strict = self.tokens.accept(Keyword("strict"))?;
        self.graph.directed = self.tokens.take()? == Keyword("digraph");
        self.optional_id()?;
        self.expect("{")?;
        while self.statement()? {}
        self.tokens.accept(Mark(";"))?;
        match self.tokens.next {
            End => Ok(()),
            _ => Err(Error::new("there is more after the graph's closing }")
                .with_hint("keep one graph in the file")),
        }
    }

    /// Reads a statement up to its end or its next operand. False once the graph is closed.
    fn statement(&mut self) -> Result<bool> {
        let offset = self.tokens.offset;
        match self.tokens.next {
            Mark("{") | Keyword("subgraph") => self.open()?,
            Id(_) | Html(_) => {
                let id = self.id()?;
                if self.scope.chain.is_empty() && self.tokens.accept(Mark("="))? {
                    let value = self.id()?;
                    if self.outer.is_empty() && (self.is_wanted)(&id) {
                        self.graph.attributes.set(id, value);
                    }
                } else {
                    let mut nodes = vec![self.node(&id, offset)?];
                    while self.tokens.accept(Mark(","))? {
                        let id = self.id()?;
                        nodes.push(self.node(&id, offset)?);
                    }
                    self.operand(nodes, offset, true)?;
                }
            }
            _ if !self.scope.chain.is_empty() => return Err(self.expected("a node or subgraph")),
            Mark(";") => _ = self.tokens.take()?,
            Mark("}") => return self.close(),
            Keyword(kind @ ("graph" | "node" | "edge")) => {
                self.tokens.take()?;
                if self.tokens.next != Mark("[") {
                    return Err(self.expected(&format!("[ after the keyword {kind}")));
                }
                let attributes = self.attributes()?;
                match kind {
                    "node" => self.scope.node_defaults.update(&attributes),
                    "edge" => self.scope.edge_defaults.update(&attributes),
                    _ if self.outer.is_empty() => self.graph.attributes.update(&attributes),
                    _ => {}
                }
            }
            _ => return Err(self.expected("a statement or }")),
        }
        Ok(true)
    }

    fn open(&mut self) -> Result<()> {
        if self.outer.len() == MAX_DEPTH {
            let message = format!("subgraphs are nested more than {MAX_DEPTH} deep");
            return Err(Error::new(message).with_hint("flatten them"));
        }
        let is_named = self.tokens.accept(Keyword("subgraph"))?;
        let name = if is_named { self.optional_id()? } else { None };
        self.expect("{")?;
        let mut scope = Scope {
            node_defaults: self.scope.node_defaults.clone(),
            edge_defaults: self.scope.edge_defaults.clone(),
            ..Scope::default()
        };
        if let Some(earlier) = name.as_ref().and_then(|name| self.closed.remove(name)) {
            scope.node_defaults.update(&earlier.node_defaults);
            scope.edge_defaults.update(&earlier.edge_defaults);
            scope.members = earlier.members;
        }
        scope.name = name;
        self.outer.push(std::mem::replace(&mut self.scope, scope));
        Ok(())
    }

    fn close(&mut self) -> Result<bool> {
        let offset = self.tokens.offset;
        self.tokens.take()?;
        let Some(outer) = self.outer.pop() else { return Ok(false) };
        let mut inner = std::mem::replace(&mut self.scope, outer);
        inner.members.sort();
        inner.members.dedup();
        let members = inner.members.clone();
        if let Some(name) = inner.name.take() {
            self.closed.insert(name, inner);
        }
        self.operand(members, offset, false)?;
        Ok(true)
    }

    /// A node with its port, which is only a place on its outline.
    fn node(&mut self, id: &str, offset: usize) -> Result<LandmarkId> {
        while self.tokens.accept(Mark(":"))? {
            self.id()?;
        }
        let at = self.graph.draft.landmark(id);
        if at.index() == self.graph.nodes.len() {
            self.graph.nodes.push((self.scope.node_defaults.clone(), offset));
        }
        Ok(at)
    }

    fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut attributes = Attributes::default();
        while self.tokens.accept(Mark("["))? {
            while !self.tokens.accept(Mark("]"))? {
                let name = self.optional_id()?.ok_or_else(|| self.expected("an attribute or ]"))?;
                self.expect("=")?;
                let value = self.id()?;
                if (self.is_wanted)(&name) {
                    attributes.set(name, value);
                }
                let _ = self.tokens.accept(Mark(","))? || self.tokens.accept(Mark(";"))?;
            }
        }
        Ok(attributes)
    }

    /// Adds an operand to the statement under way, and carries that out unless more follow.
    fn operand(&mut self, nodes: Vec<LandmarkId>, offset: usize, listed: bool) -> Result<()> {
        if !self.outer.is_empty() {
            self.scope.members.extend(&nodes);
        }
        self.scope.chain.push((nodes, offset));
        let (right, wrong) = if self.graph.directed { ("->", "--") } else { ("--", "->") };
        if self.tokens.next == Mark(wrong) {
            let error = Error::new(format!("this graph's edges are written {right}, not {wrong}"));
            return Err(error.with_hint("a graph has --, and a digraph has ->"));
        }
        if self.tokens.accept(Mark(right))? {
            return Ok(());
        }
        let (chain, own) = (std::mem::take(&mut self.scope.chain), self.attributes()?);
        if let ([(nodes, _)], true) = (&chain[..], listed) {
            nodes.iter().for_each(|at| self.graph.nodes[at.index()].0.update(&own));
        }
        let mut all = self.scope.edge_defaults.clone();
        all.update(&own);
        for ((tails, offset), (heads, _)) in chain.iter().zip(&chain[1..]) {
            if self.graph.edges.len() + tails.len() * heads.len() > self.max_edges {
                let message = "edges between subgraphs come to over two million";
                return Err(Error::new(message).with_hint("list so many edges one by one"));
            }
            for ends in tails.iter().flat_map(|&tail| heads.iter().map(move |&head| (tail, head))) {
                self.edge(Edge { ends, attributes: all.clone(), offset: *offset }, &own);
            }
        }
        Ok(())
    }

    fn edge(&mut self, edge: Edge<'a>, own: &Attributes<'a>) {
        let key = if self.strict { "" } else { own.get("key") };
        if self.strict || !key.is_empty() {
            let (a, b) = edge.ends;
            let ends = if self.graph.directed { (a, b) } else { (a.min(b), a.max(b)) };
            let index = *self.named.entry((ends, key.to_owned())).or_insert(self.graph.edges.len());
            if let Some(earlier) = self.graph.edges.get_mut(index) {
                return earlier.attributes.update(own);
            }
        }
        self.graph.edges.push(edge);
    }
}
