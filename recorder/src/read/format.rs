//! Telling the formats apart by their content.

use std::borrow::Cow;

use searchreel_traces::map::Moves;
use searchreel_traces::map::cells::Alphabet;
use searchreel_traces::{Error, Result};

use super::lines::{self, setting};
use super::table::is_comment;
use super::{dimacs, dot, grid, typed};

/// What rows of cells are, where the cells alone do not tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A connection in each row.
    Edges,
    /// An adjacency matrix.
    Matrix,
    /// A cell of a grid in each cell.
    Grid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    /// A JSON list of rows.
    JsonRows,
    GraphMl,
    Dot,
    Dimacs,
    MovingAi,
    Pacman,
    TextGrid,
    /// A grid of zeros and ones, or else an adjacency matrix of them.
    Bits,
    /// An edge list or an adjacency matrix.
    Table,
}

impl Format {
    pub fn of(text: &str, shape: Option<Shape>) -> Result<Self> {
        let Some(first) = lines::filled(text).next().map(|line| line.text) else {
            return Err(
                Error::new("the file is empty").with_hint("a map needs a line such as: S G 5")
            );
        };
        let not_a_map = |what, hint| Err(Error::new(format!("this is {what}")).with_hint(hint));
        let words: Vec<&str> = first.split_whitespace().take(3).collect();
        Ok(match first.as_bytes() {
            bytes if bytes.contains(&0) => {
                return not_a_map("not text", "save a spreadsheet as CSV, and text as UTF-8");
            }
            [b'{', ..] => Self::Json,
            [b'/', b'/', ..]
                if lines::filled(text).nth(1).is_some_and(|it| it.text.starts_with('{')) =>
            {
                Self::Json
            }
            [b'[', ..] => Self::JsonRows,
            [b'<', b'?' | b'!', ..] => Self::GraphMl,
            _ if first.starts_with("<graphml") => Self::GraphMl,
            _ if first.len() > 2 && first.bytes().all(|byte| byte == b'%') && is_walled(text) => {
                Self::Pacman
            }
            _ if matches!(words[..], [key, kind] if key.eq_ignore_ascii_case("type") && kind.to_lowercase().starts_with("octile")) => {
                Self::MovingAi
            }
            _ if matches!(words[..], ["version", "1" | "1.0"]) => {
                return not_a_map("a Moving AI scenario", "name its map, and add --scenario FILE");
            }
            _ if dot::opens(text) => Self::Dot,
            _ if dimacs::is_graph(text) => Self::Dimacs,
            _ if dimacs::is_coordinates(text) => {
                return not_a_map(
                    "a file of coordinates",
                    "name its .gr file, and add --nodes FILE",
                );
            }
            _ => Self::of_rows(text, shape)?,
        })
    }

    /// Tells grids from tables. Rows of single digits can be either.
    pub fn of_rows(text: &str, shape: Option<Shape>) -> Result<Self> {
        let lines = lines::filled(text).map(|it| it.text).filter(|it| !grid::is_remark(it));
        let (settings, lines): (Vec<_>, Vec<_>) =
            lines.take(24).partition(|it| setting(it).is_some());
        let mut rows: Vec<Cow<str>> = lines.iter().map(|line| grid::cells(line)).collect();
        let is_cell = |byte: &u8| *byte == b'0' || Alphabet::TEXT.knows(*byte);
        let fitting = lines.iter().zip(&rows).filter(|(line, row)| {
            grid::is_one_character_a_cell(line)
                && row.bytes().filter(is_cell).count() * 4 >= row.len() * 3
        });
        let fitting = fitting.count();
        let is_unspaced = lines.iter().zip(&rows).all(|(line, row)| line.len() == row.len());
        // A rule of #s above a table is not a wall.
        let width = rows.iter().find(|row| row.contains(|c| c != '#')).map(|row| row.len());
        rows.retain(|row| row.contains(|c| c != '#') || width.is_none_or(|it| it == row.len()));
        let count =
            |marks: &[char]| rows.iter().map(|row| row.matches(marks).count()).sum::<usize>();
        let is_bits = count(&['0']) > 0
            && rows.iter().all(|row| row.bytes().all(|byte| b"01SRG".contains(&byte)));
        let declares_moves =
            settings.iter().filter_map(|it| setting(it)).any(|it| Moves::KEYS.contains(&it.0));
        let width = width.unwrap_or(0);
        Ok(match shape {
            Some(Shape::Edges | Shape::Matrix) => Self::Table,
            Some(Shape::Grid) if is_bits => Self::Bits,
            Some(Shape::Grid) => Self::TextGrid,
            None if is_drawn(&lines) => Self::TextGrid,
            None if fitting * 2 <= lines.len() => Self::Table,
            None if is_bits && fitting == lines.len() && (rows.len() > 1 || width > 3) => {
                Self::Bits
            }
            None if declares_moves || is_unspaced || count(&['.', '#']) > 0 => Self::TextGrid,
            None if has_names(&rows) => Self::Table,
            None if fitting < lines.len() || count(&['0']) > 0 => Self::Table,
            None if width > 3
                || rows.iter().any(|row| row.len() == 3 && row.ends_with(['S', 'R', 'G'])) =>
            {
                Self::TextGrid
            }
            None if rows.len() > 1 && count(&['S', 'R']) == 1 && count(&['G']) == 1 => {
                return Err(ambiguous("an edge list", "edges"));
            }
            None => Self::Table,
        })
    }
}

/// Whether lines are a picture of a grid, even if some of its cells mean nothing.
fn is_drawn(lines: &[&str]) -> bool {
    let has_dot_for_name =
        |line: &&str| !is_comment(line) && grid::pieces(line).take(2).any(|it| it == ".");
    let is_solid = |line: &&str| {
        line.chars().count() == lines[0].chars().count()
            && grid::pieces(line).nth(1).is_none()
            && !line.contains(['|', '-'])
            && matches!(typed::arrow(line), Ok(None))
    };
    lines.iter().any(has_dot_for_name)
        || lines.len() > 1
            && lines.iter().all(is_solid)
            && lines.iter().any(|it| it.contains(['.', '#']))
}

/// Whether rows of single characters are two names, not all of them cells, and then digits.
fn has_names(rows: &[Cow<str>]) -> bool {
    let is_name = |byte: u8| byte.is_ascii_alphabetic() && !Alphabet::TEXT.knows(byte);
    rows.iter().any(|row| row.bytes().any(is_name))
        && rows.iter().all(|row| row.bytes().skip(2).all(|it| it.is_ascii_digit()))
}

pub fn ambiguous(other: &str, word: &str) -> Error {
    Error::new(format!("this could be a grid or {other}"))
        .with_hint(format!("say which with --as grid or --as {word}"))
}

fn is_walled(text: &str) -> bool {
    lines::filled(text).take(24).all(|line| line.text.starts_with('%') && line.text.ends_with('%'))
}
