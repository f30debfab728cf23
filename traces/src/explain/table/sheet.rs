//! A table in Markdown or CSV: one line for each row.

use std::borrow::Cow;
use std::io::Write;

use super::cell::Cell;
use super::row::{Field, Rows};

use crate::Result;
use crate::explain::{csv_line, markdown_text};

pub(super) fn write_markdown(rows: &Rows<'_>, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}\n", rows.heading().marked(markdown_text, ["**", "**"]))?;
    rows.guide().iter().try_for_each(|text| writeln!(out, "{}\n", markdown_text(text)))?;
    let headings = rows.fields.iter().map(|it| markdown_text(it.heading()));
    let rules = rows.fields.iter().map(|it| if it.is_number() { "--:" } else { "---" }.into());
    line(headings, out)?;
    line(rules, out)?;
    rows.write(rows.steps.clone(), out, |_, cells, bytes| {
        line(cells.iter().map(|it| markdown_text(it.text())), bytes)
    })?;
    let ending = rows.ending().map(|ending| ending.marked(markdown_text, ["**", "**"]));
    Ok(ending.map_or(Ok(()), |ending| writeln!(out, "\n{ending}"))?)
}

fn line<'a>(cells: impl Iterator<Item = Cow<'a, str>>, out: &mut impl Write) -> Result<()> {
    for cell in cells {
        write!(out, "| {cell} ")?;
    }
    Ok(writeln!(out, "|")?)
}

/// For sorting and filtering, the active node's landmark gets a column of its own.
pub(super) fn write_csv(rows: &Rows<'_>, out: &mut impl Write) -> Result<()> {
    let mut headings: Vec<_> = rows.fields.iter().map(|it| it.heading().to_lowercase()).collect();
    headings.insert(1, "at".into());
    out.write_all(&csv_line(headings)?)?;
    rows.write(rows.real_steps(), out, |step, mut cells, bytes| {
        let node = rows.voice.run.step(step).node().filter(|_| !rows.hides(&Field::Active, step));
        cells.insert(1, node.map_or(String::new(), |node| node.name().into_owned()).into());
        Ok(bytes.write_all(&csv_line(cells.iter().map(Cell::text))?)?)
    })
}
