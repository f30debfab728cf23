//! Which way connections lead, as the columns and lines of a table say it.

use searchreel_traces::map::draft::{Value, plain_key};
use searchreel_traces::map::excerpt;
use searchreel_traces::{Error, Result};

use super::lines::setting;
use super::table::Table;

/// Where a connection leads, seen from the end that is named first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Both,
    Forward,
    Backward,
}

/// What a column about direction asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    IsOneWay,
    IsTwoWay,
    WhichWay,
    /// Gephi's `Type`. Elsewhere that heading has other uses, so other values mean nothing.
    Kind,
}

const ONE_WAY: [&str; 4] = ["oneway", "directed", "unidirectional", "1way"];
const TWO_WAY: [&str; 6] = ["twoway", "undirected", "bidirectional", "bothways", "mutual", "2way"];

fn is_any(text: &str, words: &[&str]) -> bool {
    let letters =
        || text.bytes().filter(|it| !b" -_'".contains(it)).map(|it| it.to_ascii_lowercase());
    words.iter().any(|word| letters().eq(word.bytes()))
}

fn truth(text: &str) -> Option<bool> {
    match Value::of(text) {
        Value::Number(0.0) => Some(false),
        Value::Number(1.0) => Some(true),
        _ if is_any(text, &["false", "no", "n", "f"]) => Some(false),
        _ => is_any(text, &["true", "yes", "y", "t"]).then_some(true),
    }
}

impl Way {
    /// The way that a word such as `one-way` means under any heading.
    pub fn named(word: &str) -> Option<Self> {
        let both = || is_any(word, &TWO_WAY).then_some(Self::Both);
        is_any(word, &ONE_WAY).then_some(Self::Forward).or_else(both)
    }
}

impl Question {
    pub fn of(heading: &str) -> Option<Self> {
        let key = plain_key(heading);
        match Way::named(key.strip_prefix("is").unwrap_or(&key)) {
            Some(Way::Both) => Some(Self::IsTwoWay),
            Some(_) => Some(Self::IsOneWay),
            None if key == "type" => Some(Self::Kind),
            None => matches!(&*key, "direction" | "dir").then_some(Self::WhichWay),
        }
    }

    /// The way that a cell gives, if it gives one.
    pub fn answer(self, heading: &str, cell: &str) -> Result<Option<Way>> {
        let way = match (self, truth(cell)) {
            (Self::Kind, _) => return Ok(Way::named(cell)),
            (Self::IsOneWay | Self::WhichWay, _) if cell.is_empty() => return Ok(None),
            (Self::IsOneWay, Some(true)) | (Self::IsTwoWay, Some(false)) => Some(Way::Forward),
            (Self::IsOneWay, Some(false)) | (Self::IsTwoWay, Some(true)) => Some(Way::Both),
            // OpenStreetMap's mark for a street that leads against the order of its ends.
            (Self::IsOneWay, _) if Value::of(cell) == Value::Number(-1.0) => Some(Way::Backward),
            _ if is_any(cell, &["backward", "back", "reverse"]) => Some(Way::Backward),
            _ if is_any(cell, &["forward"]) => Some(Way::Forward),
            _ if is_any(cell, &["both"]) => Some(Way::Both),
            _ => Way::named(cell),
        };
        way.map(Some).ok_or_else(|| {
            let (cell, heading) = (excerpt(cell), excerpt(heading));
            let known =
                if self == Self::WhichWay { "one-way, two-way or reverse" } else { "yes or no" };
            Error::new(format!("{cell} under {heading} does not say which way this leads"))
                .with_hint(format!("write {known}, or set all with --directed or --undirected"))
        })
    }
}

/// What a line `directed: yes` or `undirected` near the top says, if there is one.
pub fn declared(table: &Table) -> Option<bool> {
    let mut settings =
        table.head.iter().filter(|it| !it.is_comment).filter_map(|it| setting(it.raw));
    settings.find_map(|(key, value)| is_directed(key, value))
}

/// What a setting says about direction.
pub fn is_directed(key: &str, value: &str) -> Option<bool> {
    let way = Way::named(key)?;
    Some(truth(value.trim_end_matches([',', ';']))? == (way == Way::Forward))
}
