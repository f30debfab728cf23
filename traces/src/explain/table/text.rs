//! A table in plain text, its long cells wrapped.

use std::io::Write;

use unicode_width::UnicodeWidthStr;

use super::row::{Cell, Field, Rows};
use super::stream;
use crate::Result;
use crate::explain::prose::padded;

/// The characters that a line should not pass.
const WIDTH: usize = 120;

/// What parts two columns.
const GAP: &str = "  ";

pub(super) fn write(rows: &Rows<'_>, out: &mut impl Write) -> Result<()> {
    let widths = widths(rows);
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect::<Vec<_>>().join(GAP) + "\n";
    let headings: Vec<_> = rows.fields.iter().map(|it| vec![it.heading().to_owned()]).collect();
    writeln!(out, "{}\n{}\n", rows.heading(), rows.guide().join("\n"))?;
    write!(out, "{}{rule}", lines(rows, &widths, &headings, 0))?;
    stream(rows.steps.clone(), out, |step| {
        let wrap = |(field, &width)| wrapped(rows.cell(field, step), width);
        let cells: Vec<_> = rows.fields.iter().zip(&widths).map(wrap).collect();
        Ok(lines(rows, &widths, &cells, step) + if rows.blank { &rule } else { "" })
    })?;
    Ok(rows.ending().map_or(Ok(()), |ending| writeln!(out, "\n{ending}"))?)
}

/// Each column gets what its longest piece needs; those with longer cells share the rest.
fn widths(rows: &Rows<'_>) -> Vec<usize> {
    let extent = |field: &Field| {
        let heading = field.heading().width();
        rows.sample().fold((heading, heading), |(piece, whole), step| {
            let cell = rows.cell(field, step);
            let longest = cell.iter().map(|piece| piece.width()).max().unwrap_or(0);
            (piece.max(longest.min(WIDTH / 4)), whole.max(cell.join(" ").width()))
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

fn wrapped(cell: Cell, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in cell {
        match lines.last_mut().filter(|line| line.width() + piece.width() < width) {
            Some(line) => line.extend([" ", &piece]),
            None => lines.push(piece),
        }
    }
    lines
}

/// A blank row is as tall as the tallest usual answer, so that it gives nothing away.
fn lines(rows: &Rows<'_>, widths: &[usize], cells: &[Vec<String>], step: u32) -> String {
    const BLANK_LINES: usize = 3;
    let tallest = cells.iter().map(Vec::len).max().unwrap_or(1);
    let line = |number: usize| {
        let columns = rows.fields.iter().zip(widths).zip(cells).map(|((field, &width), cell)| {
            let text = cell.get(number).filter(|_| !rows.hides(field, step));
            let text = text.map_or("", String::as_str);
            if field.is_number() { format!("{text:>width$}") } else { padded(text, width) }
        });
        columns.collect::<Vec<_>>().join(GAP).trim_end().to_owned() + "\n"
    };
    (0..if rows.blank && step > 0 { BLANK_LINES } else { tallest }).map(line).collect()
}
