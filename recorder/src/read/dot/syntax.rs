//! The statements of the DOT language, reduced to nodes and edges with their attributes.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;
use searchreel_traces::map::draft::Draft;
use searchreel_traces::map::excerpt;
use searchreel_traces::{Error, LandmarkId, Result};

use super::attributes::{Attributes, Store};
use super::label::html_text;
use super::tokens::Token::{End, Html, Id, Keyword, Mark};
use super::tokens::Tokens;

const MAX_DEPTH: usize = 100;
/// How many more edges than bytes a file may describe, through edges between subgraphs.
const MAX_IMPLIED: usize = 1 << 21;

#[derive(Debug)]
pub struct Edge {
    pub ends: (LandmarkId, LandmarkId),
    pub attributes: Attributes,
    pub offset: usize,
}

/// A parsed file. The draft has its landmarks and nothing else.
#[derive(Debug)]
pub struct Graph<'a> {
    pub draft: Draft<'a>,
    pub store: Store<'a>,
    pub directed: bool,
    pub attributes: Attributes,
    /// For each landmark its attributes, and where it first appears.
    pub nodes: Vec<(Attributes, usize)>,
    pub edges: Vec<Edge>,
}

/// The graph or a subgraph, while its braces are open.
#[derive(Debug, Default)]
struct Scope<'a> {
    name: Option<Cow<'a, str>>,
    node_defaults: Attributes,
    edge_defaults: Attributes,
    members: Vec<LandmarkId>,
    /// The nodes of the statement under way.
    operands: Vec<LandmarkId>,
    /// Which of them make up each operand, and its offset.
    chain: Vec<(Range<usize>, usize)>,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    graph: Graph<'a>,
    strict: bool,
    scope: Scope<'a>,
    outer: Vec<Scope<'a>>,
    /// Named subgraphs, which may be opened again.
    closed: FxHashMap<Cow<'a, str>, Scope<'a>>,
    /// The edges that a later statement can name again: all if strict, else those with a key.
    named: FxHashMap<((LandmarkId, LandmarkId), String), usize>,
    /// How many more edges the file may describe.
    spare_edges: usize,
}

/// Parses a file, whose attributes go into `store`.
pub fn parse<'a>(text: &'a str, store: Store<'a>) -> Result<Graph<'a>> {
    let (attributes, nodes, edges) = Default::default();
    let mut parser = Parser {
        tokens: Tokens::new(text),
        graph: Graph { draft: Draft::new(text), store, directed: false, attributes, nodes, edges },
        strict: false,
        scope: Scope::default(),
        outer: Vec::new(),
        closed: FxHashMap::default(),
        named: FxHashMap::default(),
        spare_edges: text.len() + MAX_IMPLIED,
    };
    match parser.file() {
        Ok(()) => Ok(parser.graph),
        Err(error) => Err(parser.graph.draft.locate(error, parser.tokens.offset)),
    }
}

impl<'a> Parser<'a> {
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
                    if self.outer.is_empty() {
                        self.graph.store.set(&mut self.graph.attributes, id, value)?;
                    }
                } else {
                    self.node(&id, offset)?;
                    while self.tokens.accept(Mark(","))? {
                        let id = self.id()?;
                        self.node(&id, offset)?;
                    }
                    self.operand(offset, true)?;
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
                let owner = match kind {
                    "node" => &mut self.scope.node_defaults,
                    "edge" => &mut self.scope.edge_defaults,
                    _ if self.outer.is_empty() => &mut self.graph.attributes,
                    _ => return Ok(true),
                };
                self.graph.store.update(owner, attributes)?;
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
            node_defaults: self.scope.node_defaults,
            edge_defaults: self.scope.edge_defaults,
            ..Scope::default()
        };
        if let Some(earlier) = name.as_ref().and_then(|name| self.closed.remove(name)) {
            self.graph.store.update(&mut scope.node_defaults, earlier.node_defaults)?;
            self.graph.store.update(&mut scope.edge_defaults, earlier.edge_defaults)?;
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
        // A subgraph that is opened again and again is gone through only where its nodes matter.
        let is_operand =
            !self.scope.chain.is_empty() || matches!(self.tokens.next, Mark("--" | "->"));
        if is_operand || !self.outer.is_empty() {
            self.graph.store.allowance.spend(size_of_val(&inner.members[..]))?;
            inner.members.sort();
            inner.members.dedup();
            self.scope.operands.extend(&inner.members);
        }
        if let Some(name) = inner.name.take() {
            self.closed.insert(name, inner);
        }
        self.operand(offset, false)?;
        Ok(true)
    }

    /// Adds a node to the operand under way. It may have a port, which is only a place on its outline.
    fn node(&mut self, id: &str, offset: usize) -> Result<()> {
        while self.tokens.accept(Mark(":"))? {
            self.id()?;
        }
        let at = self.graph.draft.landmark(id);
        if at.index() == self.graph.nodes.len() {
            self.graph.nodes.push((self.scope.node_defaults, offset));
        }
        self.scope.operands.push(at);
        Ok(())
    }

    fn attributes(&mut self) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        while self.tokens.accept(Mark("["))? {
            while !self.tokens.accept(Mark("]"))? {
                let name = self.optional_id()?.ok_or_else(|| self.expected("an attribute or ]"))?;
                self.expect("=")?;
                let value = self.id()?;
                self.graph.store.set(&mut attributes, name, value)?;
                let _ = self.tokens.accept(Mark(","))? || self.tokens.accept(Mark(";"))?;
            }
        }
        Ok(attributes)
    }

    /// Ends an operand of the statement under way, and carries that out unless more follow.
    /// An operand is a subgraph, or else `listed` nodes.
    fn operand(&mut self, offset: usize, listed: bool) -> Result<()> {
        let Scope { members, operands, chain, .. } = &mut self.scope;
        let nodes = chain.last().map_or(0, |it| it.0.end)..operands.len();
        if !self.outer.is_empty() {
            members.extend(&operands[nodes.clone()]);
        }
        chain.push((nodes, offset));
        let (right, wrong) = if self.graph.directed { ("->", "--") } else { ("--", "->") };
        if self.tokens.next == Mark(wrong) {
            let error = Error::new(format!("this graph's edges are written {right}, not {wrong}"));
            return Err(error.with_hint("a graph has --, and a digraph has ->"));
        }
        if self.tokens.accept(Mark(right))? {
            return Ok(());
        }
        let own = self.attributes()?;
        if self.scope.chain.len() > 1 {
            self.edges(own)?;
        } else if listed {
            for at in &self.scope.operands {
                self.graph.store.update(&mut self.graph.nodes[at.index()].0, own)?;
            }
        }
        self.scope.operands.clear();
        self.scope.chain.clear();
        Ok(())
    }

    /// Joins the nodes of each operand to those of the next.
    fn edges(&mut self, own: Attributes) -> Result<()> {
        let Graph { store, edges, directed, .. } = &mut self.graph;
        let Scope { operands, chain, .. } = &self.scope;
        let mut attributes = self.scope.edge_defaults;
        store.update(&mut attributes, own)?;
        let key = if self.strict { "" } else { store.get(own, "key") }.to_owned();
        for ((tails, offset), (heads, _)) in chain.iter().zip(&chain[1..]) {
            let (tails, heads) = (&operands[tails.clone()], &operands[heads.clone()]);
            self.spare_edges =
                self.spare_edges.checked_sub(tails.len() * heads.len()).ok_or_else(|| {
                    Error::new("edges between subgraphs come to over two million")
                        .with_hint("list so many edges one by one")
                })?;
            for (a, b) in tails.iter().flat_map(|&tail| heads.iter().map(move |&head| (tail, head)))
            {
                let mut index = edges.len();
                if self.strict || !key.is_empty() {
                    store.allowance.spend(key.len())?;
                    let ends = if *directed { (a, b) } else { (a.min(b), a.max(b)) };
                    index = *self.named.entry((ends, key.clone())).or_insert(index);
                }
                match edges.get_mut(index) {
                    Some(earlier) => store.update(&mut earlier.attributes, own)?,
                    None => edges.push(Edge { ends: (a, b), attributes, offset: *offset }),
                }
            }
        }
        Ok(())
    }
}
