//! Adjacency dicts, as programs hold them: `{"S": {"A": 1}}`, `{"S": [["A", 1]]}` or `{"S": ["A"]}`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use super::source::{Object, Source};
use crate::map::draft::{Draft, Value};
use crate::map::excerpt;
use crate::{Error, Result};

/// The keys of node-link objects.
const RESERVED: [&str; 4] = ["nodes", "edges", "links", "adjacency"];

/// A neighbour's name, and the JSON of its cost if it has one.
type Way<'a> = (Cow<'a, str>, Option<&'a str>);

/// The graph of an object that gives each landmark its neighbours. None for any other object,
/// which shows in that no neighbour has a key of its own.
pub fn read<'a>(source: Source<'a>, top: &Object<'a>) -> Result<Option<Draft<'a>>> {
    let lists_ways = |&(_, raw): &(_, &str)| {
        raw.starts_with('{') || raw.starts_with('[') && !raw[1..].trim_start().starts_with('{')
    };
    if top.any(&RESERVED).is_some() || !top.0.iter().all(lists_ways) {
        return Ok(None);
    }
    let mut draft = Draft::new(source.0);
    for (name, raw) in &top.0 {
        draft.declare(name).map_err(|error| source.locate(error, raw))?;
    }
    let (column, mut is_graph) = (draft.column("weight"), false);
    // The connections that have no way back yet, by their ends and cost.
    let mut one_way = FxHashMap::<_, usize>::default();
    for (name, raw) in &top.0 {
        let from = draft.landmark(name);
        for (name, cost) in ways(source, raw)? {
            let (to, text) = (draft.landmark(&name), source.text(cost.unwrap_or("null"))?);
            is_graph |= to.index() < top.0.len();
            let price = text.parse().ok().map(f64::to_bits);
            if let Some(mirror) = one_way.remove(&(to, from, price)) {
                draft.connections_mut()[mirror].one_way = false;
                continue;
            }
            one_way.insert((from, to, price), draft.connections_mut().len());
            draft.connect((from, to), true, source.offset(cost.unwrap_or(raw)));
            draft.set(column, Value::of(&text));
        }
    }
    draft.is_adjacency = true;
    Ok(is_graph.then_some(draft))
}

fn ways<'a>(source: Source<'a>, raw: &'a str) -> Result<Vec<Way<'a>>> {
    if raw.starts_with('{') {
        return Ok(source.object(raw)?.0.into_iter().map(|(name, it)| (name, Some(it))).collect());
    }
    let is_number = |raw: &str| raw.parse::<f64>().is_ok();
    let way = |item: &'a str| {
        if !item.starts_with('[') {
            return Ok((source.name(item)?, None));
        }
        match source.parse::<[&RawValue; 2]>(item).map(|it| it.map(RawValue::get)) {
            Ok([name, cost] | [cost, name]) if is_number(cost) && !is_number(name) => {
                Ok((source.name(name)?, Some(cost)))
            }
            _ => {
                let error =
                    Error::new(format!("{} is not clearly a name and a cost", excerpt(item)));
                let hint = r#"in an adjacency dict, write a neighbour as "A" or ["A", 4], with its name in quotes"#;
                Err(source.locate(error.with_hint(hint), item))
            }
        }
    };
    source.list(raw)?.into_iter().map(way).collect()
}
