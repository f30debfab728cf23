//! What a typed edge list may hold besides plain rows: arrows, and `start:`, `goal:`, `h:`, `at:`.

use searchreel_traces::map::draft::{Draft, Fact, Value};
use searchreel_traces::map::{excerpt, list_names};
use searchreel_traces::{Error, Result};

use super::numbers::is_number;
use super::table::unquoted;

/// A line such as `A -> G 5`.
#[derive(Debug)]
pub struct Arrow<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub one_way: bool,
    /// Empty if there is none.
    pub cost: &'a str,
}

const ARROWS: [&str; 9] = ["<->", "-->", "->", "<--", "<-", "--", " - ", "→", "↔"];

fn find_arrow(line: &str) -> Option<(usize, &'static str)> {
    memchr::memchr2(b'-', "→".as_bytes()[0], line.as_bytes())?;
    let outside_quotes = |&at: &usize| line[..at].matches('"').count().is_multiple_of(2);
    ARROWS.into_iter().find_map(|arrow| Some((line.find(arrow).filter(outside_quotes)?, arrow)))
}

/// Text up to its last word, and that word.
fn split_last(text: &str) -> Option<(&str, &str)> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ':' | '=');
    let (rest, last) = text.trim().rsplit_once(is_gap)?;
    Some((rest.trim_end_matches(|c| is_gap(c) || c == ',' || c == ';'), last))
}

/// The connection of a line that has an arrow.
pub fn arrow(line: &str) -> Result<Option<Arrow<'_>>> {
    let Some((at, arrow)) = find_arrow(line) else { return Ok(None) };
    let (left, right) = (&line[..at], line[at + arrow.len()..].trim());
    // A name of several words may end in a number only if it is quoted.
    let after_comma = || right.rsplit_once([',', ';']).filter(|it| !is_number(it.0));
    let (right, cost) = (split_last(right).or_else(after_comma))
        .filter(|(_, last)| last.contains(|c: char| c.is_ascii_digit()) && !last.ends_with('"'))
        .unwrap_or((right, ""));
    if unquoted(left).is_empty() || unquoted(right).is_empty() || find_arrow(right).is_some() {
        let message = format!("{} is not one connection", excerpt(line));
        return Err(Error::new(message).with_hint("write one on each line, such as: A -> G 5"));
    }
    let (left, right) = (unquoted(left), unquoted(right));
    let (from, to) = if matches!(arrow, "<-" | "<--") { (right, left) } else { (left, right) };
    Ok(Some(Arrow { from, to, cost, one_way: !matches!(arrow, "<->" | "--" | " - " | "↔") }))
}

/// The items of a list, parted by commas or semicolons outside quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let items = list.split(move |c| {
        quoted ^= c == '"';
        !quoted && matches!(c, ',' | ';')
    });
    items.map(str::trim).filter(|item| !item.is_empty())
}

/// Applies a setting, once all connections are known.
pub fn apply(draft: &mut Draft, key: &str, value: &str, offset: usize) -> Result<()> {
    let value = value.trim_end_matches([',', ';', '\t', ' ']);
    let named = |name| (unquoted(name).to_owned(), offset);
    match key {
        "start" if draft.start.is_some() => {
            return Err(Error::new("the start is given twice").with_hint("keep one"));
        }
        "start" => draft.start = Some(named(value)),
        "goal" if draft.lookup(value).is_some() => draft.goals.push(named(value)),
        "goal" => draft.goals.extend(items(value).map(named)),
        "h" => items(value).try_for_each(|item| estimate(draft, item))?,
        "at" => {
            let known = draft.landmarks().len();
            items(value).try_for_each(|item| position(draft, item))?;
            if let lone @ [_, ..] = &draft.landmarks()[known..] {
                let names = list_names(lone.iter().map(|it| &it.name));
                draft.warnings.push(format!("no connection leads to or from {names}"));
            }
        }
        _ => {
            let message = format!("\"{key}:\" is for grids, and this is read as an edge list");
            return Err(Error::new(message).with_hint("remove the line, or add --as grid"));
        }
    }
    Ok(())
}

fn malformed(item: &str, example: &str) -> Error {
    Error::new(format!("cannot read {}", excerpt(item))).with_hint(format!("write {example}"))
}

fn estimate(draft: &mut Draft, item: &str) -> Result<()> {
    let (name, h) = split_last(item).ok_or_else(|| malformed(item, "h: S 7, A 4.5"))?;
    draft.measure(draft.find(unquoted(name))?, Fact::H, Value::of(h))
}

fn position(draft: &mut Draft, item: &str) -> Result<()> {
    let parts = split_last(item).and_then(|(rest, y)| Some((split_last(rest)?, y)));
    let ((name, x), y) = parts.ok_or_else(|| malformed(item, "at: S 0 0, A 2 3.5"))?;
    let at = draft.landmark(unquoted(name));
    draft.measure(at, Fact::X, Value::of(x))?;
    draft.measure(at, Fact::Y, Value::of(y))
}
