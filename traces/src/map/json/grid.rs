//! `{"grid": ["..#", "..."], "moves": 8}`.

use std::borrow::Cow;

use super::source::{Object, Source};
use crate::map::cells::{Alphabet, Rows};
use crate::map::{Map, Moves, excerpt};
use crate::{Error, Result};

pub fn read<'a>(
    source: Source<'a>,
    top: &Object<'a>,
    rows: &'a str,
    zero_is_wall: bool,
) -> Result<Map> {
    let raw_rows = source.list(rows)?;
    let texts = raw_rows.iter().map(|raw| row(source, raw)).collect::<Result<Vec<_>>>()?;
    let is_bits = texts.iter().all(|row| row.bytes().all(|byte| b"01SRG".contains(&byte)))
        && (texts.iter().any(|row| row.contains('0')) || rows[1..].trim_start().starts_with('['));
    let alphabet = if is_bits { Alphabet::bits(zero_is_wall) } else { Alphabet::TEXT };
    let mut cells = Rows::new(alphabet, rows.len());
    for (text, raw) in texts.iter().zip(raw_rows) {
        cells.push(text).map_err(|error| source.locate(error, raw))?;
    }
    if let Some(raw) = top.any(&["move", "diagonals", "corner", "directions", "connectivity"]) {
        let hint = r#"write "moves": 8, "corners": "never", "straight": 10, "diagonal": 14"#;
        let error = Error::new("a key looks like a rule of movement, but is none").with_hint(hint);
        return Err(source.locate(error, raw));
    }
    let mut moves = Moves::FOUR;
    for key in Moves::KEYS {
        if let Some(raw) = top.get(key) {
            moves.set(key, &source.text(raw)?).map_err(|error| source.locate(error, raw))?;
        }
    }
    let mut map = cells.finish(moves)?;
    let cell = |raw: &'a str| {
        let name = source.name(raw)?;
        let found = map.lookup(&name).map_or_else(|| map.find(&name), Ok);
        found.map_err(|error| source.locate(error, raw))
    };
    let start = top.get("start").map(cell).transpose()?;
    let goals = source.goals(top)?.into_iter().map(cell).collect::<Result<Vec<_>>>()?;
    map.start = start.or(map.start);
    if !goals.is_empty() {
        map.goals = goals;
    }
    if let Some(raw) = top.get("h") {
        let table: Vec<f64> = source.parse(raw)?;
        if table.len() != map.landmark_count() || table.iter().any(|&h| h < 0.0) {
            let error = Error::new("\"h\" does not fit the grid")
                .with_hint("list one number, 0 or more, for each cell, row by row");
            return Err(source.locate(error, raw));
        }
        map.table = Some(table);
    }
    Ok(map)
}

/// A row given as a string, or as a list of cells.
fn row<'a>(source: Source<'a>, raw: &'a str) -> Result<Cow<'a, str>> {
    if !raw.starts_with('[') {
        return source.text(raw);
    }
    let mut row = String::new();
    for cell in source.list(raw)? {
        let text = source.text(cell)?;
        if text.chars().count() != 1 {
            let error = Error::new(format!("{} is not a cell", excerpt(&text)));
            return Err(source.locate(error.with_hint("a cell is 0, 1 or one character"), cell));
        }
        row += &text;
    }
    Ok(Cow::Owned(row))
}
