//! Graphviz DOT.

mod label;
mod syntax;
mod tokens;

use searchreel_traces::map::draft::{Draft, Fact, Value, is_cost_name};
use searchreel_traces::{LandmarkId, Result};

use self::syntax::{Edge, Graph};
use self::tokens::{Token, Tokens};
use super::summary::counted;

const EDGE_STYLE: [&str; 3] = ["dir", "style", "key"];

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
    let may_be_cost = |name: &str| {
        matches!(name, "label" | "xlabel")
            || cost.is_some_and(|cost| cost.eq_ignore_ascii_case(name))
            || is_cost_name(name)
    };
    let is_wanted = |name: &str| {
        EDGE_STYLE.contains(&name)
            || matches!(name, "pos" | "shape" | "start" | "goal")
            || may_be_cost(name)
            || Fact::named(name).is_some()
    };
    let Graph { mut draft, directed, attributes, nodes, edges } = syntax::parse(text, &is_wanted)?;
    for (at, (attributes, offset)) in (0..).map(LandmarkId).zip(&nodes) {
        for (name, value) in attributes.iter() {
            let described = match Fact::named(name) {
                // The label of a record lays out its fields.
                Some(Fact::Label(_))
                    if attributes.get("shape").ends_with("record")
                        && value.contains(['|', '<', '{']) =>
                {
                    continue;
                }
                Some(fact @ Fact::Label(_)) => draft.describe(
                    at,
                    fact,
                    &label::shown(value, &draft.landmarks()[at.index()].name),
                ),
                Some(fact) => draft.describe(at, fact, value),
                None => continue,
            };
            described.map_err(|error| draft.locate(error, *offset))?;
        }
    }
    drop(nodes);
    let is_drawn = |edge: &&Edge| !edge.attributes.get("style").contains("invis");
    for Edge { ends: (tail, head), attributes, offset } in edges.iter().filter(is_drawn) {
        let (ends, one_way) = match attributes.get("dir") {
            "forward" => ((*tail, *head), true),
            "back" => ((*head, *tail), true),
            "both" | "none" => ((*tail, *head), false),
            _ => ((*tail, *head), directed),
        };
        draft.connect(ends, one_way, *offset);
        for (name, value) in attributes.iter().filter(|it| may_be_cost(it.0)) {
            let column = draft.column(name);
            draft.set(column, Value::of(&label::shown(value, "")));
        }
    }
    match edges.len() - draft.connections_mut().len() {
        0 => {}
        hidden => draft.notes.push(format!("{} left out", counted(hidden, "invisible edge"))),
    }
    // On its own, `start` is the seed of a layout.
    if !attributes.get("goal").is_empty() {
        let named = |key| Some((attributes.get(key).to_owned(), 0)).filter(|it| !it.0.is_empty());
        (draft.start, draft.goals) = (named("start"), named("goal").into_iter().collect());
    }
    Ok(draft)
}
