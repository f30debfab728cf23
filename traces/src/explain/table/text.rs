//! A table in plain text, its long cells wrapped.

use std::io::Write;

use super::cell::Cell;
use super::row::{Field, Rows};
use crate::Result;
use crate::explain::prose::columns;

/// The characters that a line should not pass.
const WIDTH: usize = 120;

/// What parts two columns.
const GAP: &str = "  ";

/// The height of a blank row: that of the tallest usual answer, so that it gives nothing away.
const BLANK_LINES: usize = 3;

pub(super) fn write(rows: &Rows<'_>, out: &mut impl Write) -> Result<()> {
    let widths = widths(rows);
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect::<Vec<_>>().join(GAP) + "\n";
    let headings: Vec<_> = rows.fields.iter().map(|it| it.heading().to_owned().into()).collect();
    writeln!(out, "{}\n{}\n", rows.heading(), rows.guide().join("\n"))?;
    write!(out, "{}{rule}", lines(rows, &widths, &headings, 0))?;
    rows.write(rows.steps.clone(), out, |step, cells, bytes| {
        let least = if rows.blank && step > 0 { BLANK_LINES } else { 0 };
        let rule = if rows.blank { &rule } else { "" };
        Ok(write!(bytes, "{}{rule}", lines(rows, &widths, &cells, least))?)
    })?;
    Ok(rows.ending().map_or(Ok(()), |ending| writeln!(out, "\n{ending}"))?)
}

/// Each column gets what its longest piece needs; those with longer cells share the rest.
fn widths(rows: &Rows<'_>) -> Vec<usize> {
    let extent = |field: &Field| {
        let heading = columns(field.heading());
        rows.sample(field).fold((heading, heading), |(piece, whole), cell| {
            let longest = cell.pieces().map(columns).max().unwrap_or(0);
            (piece.max(longest.min(WIDTH / 4)), whole.max(columns(cell.text())))
        })
    };
    let (mut widths, wanted): (Vec<_>, Vec<_>) = rows.fields.iter().map(extent).unzip();
    let used = widths.iter().sum::<usize>() + GAP.len() * (widths.len() - 1);
    for _ in used..WIDTH {
        let share = |column: usize| rows.fields[column].share();
        let short = (0..widths.len()).filter(|&it| widths[it] < wanted[it] && share(it) > 0);
        let Some(neediest) = short.min_by_key(|&it| widths[it] * WIDTH / share(it)) else { break };
        widths[neediest] += 1;
    }
    widths
}

/// The lines of a row, at least so many.
fn lines(rows: &Rows<'_>, widths: &[usize], cells: &[Cell], least: usize) -> String {
    let mut cells: Vec<_> =
        cells.iter().zip(widths).map(|(cell, &it)| cell.wrapped(it).peekable()).collect();
    let (mut text, mut height) = (String::with_capacity(16 * WIDTH), 0);
    while height < least || cells.iter_mut().any(|cell| cell.peek().is_some()) {
        // Spaces are written only once something follows them.
        let (start, mut owed) = (text.len(), 0);
        for ((field, &width), cell) in rows.fields.iter().zip(widths).zip(&mut cells) {
            let Some((line, used)) = cell.next() else {
                owed += width + GAP.len();
                continue;
            };
            let spare = width.saturating_sub(used);
            let before = if field.is_number() { spare } else { 0 };
            pad(&mut text, owed + before);
            text += line;
            owed = spare - before + GAP.len();
        }
        text.truncate(start + text[start..].trim_end().len());
        text.push('\n');
        height += 1;
    }
    text
}

fn pad(text: &mut String, spaces: usize) {
    text.extend(std::iter::repeat_n(' ', spaces));
}
