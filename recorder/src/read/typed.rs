//! What a typed edge list may hold besides plain rows: arrows, and `start:`, `goal:`, `h:`, `at:`.

use rustc_hash::FxHashSet;
use searchreel_traces::map::draft::{Draft, Fact, Value, is_cost_name};
use searchreel_traces::map::{excerpt, list_names};
use searchreel_traces::{Error, LandmarkId, Result};

use super::direction::{self, Way};
use super::numbers::is_number;
use super::table::{Table, unquoted};

/// A line such as `A -> G 5`.
#[derive(Debug)]
pub struct Arrow<'a> {
    pub from: &'a str,
    pub to: &'a str,
    /// None for a mere dash.
    pub way: Option<Way>,
    /// Empty if there is none.
    pub cost: &'a str,
}

/// Each comes before those that are part of it.
#[rustfmt::skip]
const ARROWS: [(&str, Option<Way>); 19] = {
    let [both, forward, backward] = [Some(Way::Both), Some(Way::Forward), Some(Way::Backward)];
    [
        ("<-->", both), ("<->", both), ("<=>", both), ("↔", both),
        ("-->", forward), ("->", forward), ("==>", forward), ("=>", forward), ("–>", forward),
        (" > ", forward), ("→", forward), ("⇒", forward),
        ("<--", backward), ("<-", backward), ("←", backward),
        ("--", both), (" - ", None), (" – ", None), (" — ", None),
    ]
};

fn find_arrow(line: &str) -> Option<(usize, &'static str, Option<Way>)> {
    memchr::memchr3(b'-', b'>', "→".as_bytes()[0], line.as_bytes())?;
    let outside_quotes = |&at: &usize| line[..at].matches('"').count().is_multiple_of(2);
    let find = |(arrow, way)| Some((line.find(arrow).filter(outside_quotes)?, arrow, way));
    ARROWS.into_iter().find_map(find)
}

/// The key, if any, and the value of a cell such as `3`, `(3)`, `w=3` or `[weight=3];`.
pub fn attribute(cell: &str) -> (Option<&str>, &str) {
    let cell = cell.trim_end_matches([',', ';']);
    let inside = |(open, close)| cell.strip_prefix(open)?.strip_suffix(close);
    let cell = [('(', ')'), ('[', ']')].into_iter().find_map(inside).unwrap_or(cell);
    match cell.split_once('=') {
        Some((key, value)) if !key.is_empty() => (Some(key.trim()), unquoted(value)),
        _ => (None, cell.trim()),
    }
}

/// What follows an arrow, as a name and its cost. The cost is empty if there is none.
fn name_and_cost(text: &str) -> (&str, &str) {
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let bracketed = || {
        let open = text.rfind(['(', '[']).filter(|&at| at > 0 && text.ends_with([')', ']']))?;
        let (name, last) = text.split_at(open);
        (name.ends_with(' ') && (has_digit(last) || last.contains('='))).then_some((name, last))
    };
    let keyed = || text.rsplit_once(' ').filter(|it| attribute(it.1).0.is_some_and(is_cost_name));
    // A name of several words may end in a number only if it is quoted.
    let plain = || {
        let after_comma = || text.rsplit_once([',', ';']).filter(|it| !is_number(it.0));
        let parts = split_last(text).or_else(after_comma);
        parts.filter(|(_, last)| has_digit(last) && !last.ends_with('"'))
    };
    let (name, cost) = bracketed().or_else(keyed).or_else(plain).unwrap_or((text, ""));
    (name.trim_end_matches([' ', ',', ':']), cost)
}

/// Whether the text after an arrow is more than a name, as `A, B` and `A 3 km` are.
fn is_several(text: &str) -> bool {
    let is_cell = text.bytes().all(|it| it.is_ascii_digit() || it == b',');
    let has_amount =
        || text.rsplit(' ').skip(1).any(is_number) && !text.starts_with(char::is_numeric);
    !text.starts_with(['"', '“', '(', '[']) && !is_cell && (text.contains(',') || has_amount())
}

/// Text up to its last word, and that word.
fn split_last(text: &str) -> Option<(&str, &str)> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ':' | '=');
    let (rest, last) = text.trim().rsplit_once(is_gap)?;
    Some((rest.trim_end_matches(|c| is_gap(c) || c == ',' || c == ';'), last))
}

/// The connection of a line that has an arrow.
pub fn arrow(line: &str) -> Result<Option<Arrow<'_>>> {
    let Some((at, arrow, way)) = find_arrow(line) else { return Ok(None) };
    let right = line[at + arrow.len()..].trim().trim_end_matches([',', ';']);
    let (right, cost) = name_and_cost(right);
    let (from, to) = (unquoted(&line[..at]), unquoted(right));
    if from.is_empty() || to.is_empty() || find_arrow(right).is_some() || is_several(right) {
        let message = format!("{} is not one connection", excerpt(line));
        let hint = "write one on each line, such as: A -> G 5; quote a name with a comma or number";
        return Err(Error::new(message).with_hint(hint));
    }
    Ok(Some(Arrow { from, to, way, cost }))
}

/// The two sides of a word such as `S-A`.
pub fn dashed(word: &str) -> Option<[&str; 2]> {
    let (from, to) = word.split_once(['-', '–'])?;
    (!from.is_empty() && !to.is_empty() && !to.contains(['-', '–'])).then_some([from, to])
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

/// A key, its value, and the offset of their line.
pub type Setting<'a> = (&'static str, &'a str, usize);

/// Applies a table's settings, once all connections are known.
pub fn apply_all(draft: &mut Draft, table: &Table, mut settings: Vec<Setting>) -> Result<()> {
    // Positions may bring landmarks that have no connection, so they go first.
    settings.sort_by_key(|it| it.0 != "at");
    let directed = direction::declared(table);
    let mut estimated = FxHashSet::default();
    settings.into_iter().try_for_each(|setting| {
        apply(draft, setting, directed, &mut estimated)
            .map_err(|error| draft.locate(error, setting.2))
    })
}

fn apply(
    draft: &mut Draft,
    (key, value, offset): Setting,
    directed: Option<bool>,
    estimated: &mut FxHashSet<LandmarkId>,
) -> Result<()> {
    let value = value.trim_end_matches([',', ';', '\t', ' ']);
    let named = |name| (unquoted(name).to_owned(), offset);
    match key {
        "start" if draft.start.is_some() => {
            return Err(Error::new("the start is given twice").with_hint("keep one"));
        }
        "start" => draft.start = Some(named(value)),
        "goal" if draft.lookup(value).is_some() => draft.goals.push(named(value)),
        "goal" => draft.goals.extend(items(value).map(named)),
        "directed" | "undirected" => match direction::is_directed(key, value) {
            None => return Err(malformed(value, "directed: yes, or directed: no")),
            said if said == directed => {}
            _ => {
                let error = Error::new("the direction is given twice, or too late");
                return Err(error.with_hint("give it once, above the connections"));
            }
        },
        "h" => items(value).try_for_each(|item| estimate(draft, item, estimated))?,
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

fn estimate(draft: &mut Draft, item: &str, estimated: &mut FxHashSet<LandmarkId>) -> Result<()> {
    let (name, h) = split_last(item).ok_or_else(|| malformed(item, "h: S 7, A 4.5"))?;
    let name = name.strip_prefix("h(").and_then(|it| it.strip_suffix(')')).unwrap_or(name);
    let at = draft.find(unquoted(name))?;
    if !estimated.insert(at) {
        return Err(
            Error::new(format!("the h of {} is given twice", excerpt(name))).with_hint("keep one")
        );
    }
    draft.measure(at, Fact::H, Value::of(h))
}

fn position(draft: &mut Draft, item: &str) -> Result<()> {
    let parts = split_last(item).and_then(|(rest, y)| Some((split_last(rest)?, y)));
    let ((name, x), y) = parts.ok_or_else(|| malformed(item, "at: S 0 0, A 2 3.5"))?;
    let at = draft.landmark(unquoted(name));
    draft.measure(at, Fact::X, Value::of(x))?;
    draft.measure(at, Fact::Y, Value::of(y))
}
