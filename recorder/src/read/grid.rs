//! Grids of characters: our text grids, Moving AI maps and Pacman layouts.

use std::borrow::Cow;

use searchreel_traces::map::cells::{Alphabet, Rows};
use searchreel_traces::map::{Moves, excerpt};
use searchreel_traces::{Error, Map, Result};

use super::lines::{self, setting};

/// A row without what separates its cells, whether tabs, spaces or a spreadsheet's marks.
pub fn cells(line: &str) -> Cow<'_, str> {
    let is_separator = |byte: u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"');
    // A fold has no early exit, so it vectorises.
    match line.bytes().fold(false, |found, byte| found | is_separator(byte)) {
        true => line.chars().filter(|&c| !u8::try_from(c).is_ok_and(is_separator)).collect(),
        false => Cow::Borrowed(line),
    }
}

/// Whether each separated piece of a line is one character, or there is only one piece.
pub fn is_one_character_a_cell(line: &str) -> bool {
    pieces(line).nth(1).is_none() || pieces(line).all(|it| it.chars().count() == 1)
}

/// What stands between the separators of a line.
pub fn pieces(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|it| !it.is_empty())
}

/// Why a line with separators in it is no row, in a grid whose first row is `first`.
fn uneven(line: &str, first: &str) -> Error {
    let is_separated =
        pieces(first).nth(1).is_some() && pieces(line).count() == pieces(first).count();
    match pieces(line).find(|it| it.chars().count() > 1).filter(|_| is_separated) {
        Some(long) => Error::new(format!("the cell {} is more than one character", excerpt(long)))
            .with_hint("a cost is 1 to 9; write . for a free cell, and separate all cells or none"),
        None => Error::new(format!("{} has gaps between some of its cells", excerpt(line)))
            .with_hint("write . for a free cell, and separate all cells or none"),
    }
}

/// Whether a line is a remark such as `# two rooms`, rather than a row that starts with a wall.
pub fn is_remark(line: &str) -> bool {
    line.starts_with("# ") && !is_one_character_a_cell(line)
}

/// A text grid, or with another alphabet a matrix of zeros and ones.
pub fn text(text: &str, alphabet: Alphabet, moves: impl Fn(Moves) -> Moves) -> Result<Map> {
    let mut rows = Rows::new(alphabet, text.len());
    let (mut declared, mut problem) = (Moves::FOUR, Vec::new());
    let mut all = lines::filled(text).map(|line| line.text);
    let first = all.find(|it| !is_remark(it) && setting(it).is_none()).unwrap_or("");
    // What has only cells in it and is as wide as the grid is a row, though it starts as a remark.
    let is_row = |line: &str| {
        let is_cell = |byte: u8| byte == b'0' || Alphabet::TEXT.knows(byte);
        cells(line).bytes().all(is_cell)
            && (line.len() == first.len() || pieces(line).count() == pieces(first).count())
    };
    for line in lines::filled(text).filter(|line| !is_remark(line.text) || is_row(line.text)) {
        let read = match setting(line.text) {
            Some((key @ ("start" | "goal"), name)) => {
                problem.push((key, name, line));
                Ok(())
            }
            Some((key, value)) if Moves::KEYS.contains(&key) => declared.set(key, value),
            _ => match cells(line.text) {
                row if row.is_empty() => Ok(()),
                row if row.len() < line.text.len() && !is_one_character_a_cell(line.text) => {
                    Err(uneven(line.text, first))
                }
                row => rows.push(&row),
            },
        };
        read.map_err(|error| line.locate(error))?;
    }
    let mut map = rows.finish(moves(declared))?;
    for (key, name, line) in problem {
        let at = map.find(name).map_err(|error| line.locate(error))?;
        match key {
            "start" => map.start = Some(at),
            _ => map.goals.push(at),
        }
    }
    Ok(map)
}

pub fn moving_ai(text: &str, moves: impl Fn(Moves) -> Moves) -> Result<Map> {
    const HEADER: &str = "the file must start with the lines: type octile, height N, width N, map";
    let mut lines = lines::filled(text);
    let (mut width, mut height) = (None::<usize>, None::<usize>);
    for line in lines.by_ref() {
        match line.text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", _] => {}
            ["width", number] => width = number.parse().ok(),
            ["height", number] => height = number.parse().ok(),
            _ => {
                let message = format!("{} is not part of a Moving AI header", excerpt(line.text));
                return Err(line.locate(Error::new(message).with_hint(HEADER)));
            }
        }
    }
    let (Some(width), Some(height)) = (width, height) else {
        return Err(Error::new("the header lacks a width or a height").with_hint(HEADER));
    };
    let mismatch = |message: String| {
        Error::new(message).with_hint("correct the header, or check that the file is whole")
    };
    let (mut rows, mut count) = (Rows::new(Alphabet::MOVING_AI, text.len()), 0);
    for line in lines {
        let length = line.text.len();
        if length != width && line.text.is_ascii() {
            let message = format!("this row has {length} cells, but the width is {width}");
            return Err(line.locate(mismatch(message)));
        }
        rows.push(line.text).map_err(|error| line.locate(error))?;
        count += 1;
    }
    if count != height {
        return Err(mismatch(format!("there are {count} rows, but the height is {height}")));
    }
    rows.finish(moves(Moves::EIGHT))
}

pub fn pacman(text: &str, moves: impl Fn(Moves) -> Moves) -> Result<Map> {
    let mut rows = Rows::new(Alphabet::PACMAN, text.len());
    for line in lines::filled(text) {
        rows.push(line.text).map_err(|error| line.locate(error))?;
    }
    rows.finish(moves(Moves::FOUR))
}
