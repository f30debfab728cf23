//! A table in Markdown or CSV: one line for each row.

use std::io::Write;

use super::row::{Field, Rows};
use super::stream;
use crate::Result;
use crate::explain::{csv_line, markdown_text};

pub(super) fn write_markdown(rows: &Rows<'_>, out: &mut impl Write) -> Result<()> {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let escaped = |text: &str| markdown_text(text).into_owned();
    writeln!(out, "{}\n", rows.heading().marked(markdown_text, ["**", "**"]))?;
    rows.guide().iter().try_for_each(|text| writeln!(out, "{}\n", escaped(text)))?;
    let headings = rows.fields.iter().map(|it| escaped(it.heading()));
    let rules = rows.fields.iter().map(|it| if it.is_number() { "--:" } else { "---" }.into());
    write!(out, "{}{}", line(headings.collect()), line(rules.collect()))?;
    stream(rows.steps.clone(), out, |step| {
        Ok(line(rows.texts(step).map(|text| escaped(&text)).collect()))
    })?;
    let ending = rows.ending().map(|ending| ending.marked(markdown_text, ["**", "**"]));
    Ok(ending.map_or(Ok(()), |ending| writeln!(out, "\n{ending}"))?)
}

/// For sorting and filtering, the active node's landmark gets a column of its own.
pub(super) fn write_csv(rows: &Rows<'_>, out: &mut impl Write) -> Result<()> {
    let mut headings: Vec<_> = rows.fields.iter().map(|it| it.heading().to_lowercase()).collect();
    headings.insert(1, "at".into());
    out.write_all(&csv_line(headings)?)?;
    stream(rows.real_steps(), out, |step| {
        let node = rows.voice.run.step(step).node().filter(|_| !rows.hides(&Field::Active, step));
        let mut texts: Vec<_> = rows.texts(step).collect();
        texts.insert(1, node.map_or(String::new(), |node| node.name().into_owned()));
        csv_line(texts)
    })
}
