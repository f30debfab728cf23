//! Graphviz DOT.

mod attributes;
mod label;
mod syntax;
mod tokens;

use searchreel_traces::explain::counted;
use searchreel_traces::map::draft::{Draft, Fact, Value};
use searchreel_traces::{LandmarkId, Result};

use self::attributes::{Attributes, Store};
use self::syntax::{Edge, Graph};
use self::tokens::{Token, Tokens};

/// Whether a text opens as a DOT graph does.
pub fn opens(text: &str) -> bool {
    let opening = || -> Result<bool> {
        let mut tokens = Tokens::new(text);
        tokens.take()?;
        tokens.accept(Token::Keyword("strict"))?;
        Ok(match tokens.take()? {
            Token::Keyword("digraph") => true,
            Token::Keyword("graph") => {
                tokens.take()? == Token::Mark("{") || tokens.next == Token::Mark("{")
            }
            _ => false,
        })
    };
    opening().unwrap_or(false)
}

/// Reads a graph. `cost` is the attribute that the user has named, if any.
pub fn read<'a>(text: &'a str, cost: Option<&str>) -> Result<Draft<'a>> {
    let Graph { mut draft, mut store, directed, attributes, nodes, edges } =
        syntax::parse(text, Store::new(text, cost))?;
    for (at, (attributes, offset)) in (0..).map(LandmarkId).zip(nodes) {
        describe(&mut draft, at, &mut store, attributes).map_err(|it| draft.locate(it, offset))?;
    }
    for edge in &edges {
        connect(&mut draft, edge, &mut store, directed)
            .map_err(|it| draft.locate(it, edge.offset))?;
    }
    match edges.len() - draft.connections_mut().len() {
        0 => {}
        hidden => draft.notes.push(format!("{} left out", counted(hidden, "invisible edge"))),
    }
    // On its own, `start` is the seed of a layout.
    if !store.get(attributes, "goal").is_empty() {
        let named =
            |key| Some((store.get(attributes, key).to_owned(), 0)).filter(|it| !it.0.is_empty());
        (draft.start, draft.goals) = (named("start"), named("goal").into_iter().collect());
    }
    Ok(draft)
}

fn describe(draft: &mut Draft, at: LandmarkId, store: &mut Store, node: Attributes) -> Result<()> {
    store.spend_on(node, draft.landmarks()[at.index()].name.len())?;
    let is_record = store.get(node, "shape").ends_with("record");
    for (name, value) in store.iter(node) {
        match name.fact {
            // The label of a record lays out its fields.
            Some(Fact::Label(_)) if is_record && value.contains(['|', '<', '{']) => {}
            Some(fact @ Fact::Label(_)) => draft.describe(
                at,
                fact,
                &label::shown(value, &draft.landmarks()[at.index()].name),
            )?,
            Some(fact) => draft.describe(at, fact, value)?,
            None => {}
        }
    }
    Ok(())
}

/// Adds an edge, unless it is invisible.
fn connect(draft: &mut Draft, edge: &Edge, store: &mut Store, directed: bool) -> Result<()> {
    let Edge { ends: (tail, head), attributes, offset } = *edge;
    store.spend_on(attributes, 0)?;
    if store.get(attributes, "style").contains("invis") {
        return Ok(());
    }
    let (ends, one_way) = match store.get(attributes, "dir") {
        "forward" => ((tail, head), true),
        "back" => ((head, tail), true),
        "both" | "none" => ((tail, head), false),
        _ => ((tail, head), directed),
    };
    draft.connect(ends, one_way, offset);
    for (name, value) in store.iter(attributes).filter(|it| it.0.may_be_cost) {
        let column = *name.column.get_or_init(|| draft.column(&name.text));
        draft.set(column, Value::of(&label::shown(value, "")));
    }
    Ok(())
}
