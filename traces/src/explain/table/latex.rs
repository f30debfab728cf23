//! A table as a LaTeX document that needs only the standard packages.

use std::io::Write;

use super::cell::Cell;
use super::row::{Field, Rows};

use crate::Result;
use crate::explain::{Sentence, latex_text};

const PREAMBLE: &str = r##"\documentclass{article}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{array,longtable,iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand\unichar[2]{[U+#2]}
\else
  \usepackage{fontspec}
  \newcommand\unichar[2]{\iffontchar\font"#2 #1\else[U+#2]\fi}
\fi
\setlength\parindent{0pt}
\renewcommand\arraystretch{1.25}
\begin{document}
"##;

/// In points: the line, what each column spends on padding and rules, and a wide character.
const LINE: usize = 755;
const PADDING: usize = 13;
const CHARACTER: usize = 6;

/// The longest piece of a cell that is kept on one line, in characters.
const UNBROKEN: usize = 24;

/// Room to write in.
const STRUT: &str = r"\rule[-2.2em]{0pt}{3.2em}";

pub(super) fn write(rows: &Rows<'_>, out: &mut impl Write) -> Result<()> {
    let marked = |sentence: Sentence| sentence.marked(latex_text, [r"\textbf{", "}"]);
    let line = |cells: Vec<String>, strut| format!("{strut}{} \\\\ \\hline\n", cells.join(" & "));
    let headings = rows.fields.iter().map(|it| format!(r"\textbf{{{}}}", latex_text(it.heading())));

    writeln!(out, "{PREAMBLE}{{\\large {}}}\n\n\\medskip", marked(rows.heading()))?;
    rows.guide().iter().try_for_each(|text| writeln!(out, "{}\n", latex_text(text)))?;
    writeln!(out, "{{\\small\n\\begin{{longtable}}{{|{}}}\n\\hline", columns(rows))?;
    writeln!(out, "{}\\endhead", line(headings.collect(), ""))?;
    rows.write(rows.steps.clone(), out, |step, cells, bytes| {
        let strut = if rows.blank && step > 0 { STRUT } else { "" };
        Ok(bytes.write_all(line(cells.iter().map(spelled).collect(), strut).as_bytes())?)
    })?;
    let ending = rows.ending().map(marked).unwrap_or_default();
    Ok(writeln!(out, "\\end{{longtable}}}}\n\n{ending}\n\\end{{document}}")?)
}

/// A cell whose short pieces are each kept on one line.
fn spelled(cell: &Cell) -> String {
    let mut text = String::with_capacity(cell.text().len());
    for piece in cell.pieces() {
        let gap = if piece.chars().count() > UNBROKEN { ' ' } else { '~' };
        text.extend(latex_text(piece).chars().map(|c| if c == ' ' { gap } else { c }));
        text.push(' ');
    }
    text.pop();
    text
}

/// Every column has a set width, so that one pass of LaTeX lines the headings up with the rows.
fn columns(rows: &Rows<'_>) -> String {
    let own_width = |field: &Field| {
        let lengths = rows.sample(field).map(|cell| cell.pieces().map(str::len).sum());
        CHARACTER * lengths.fold(field.heading().len().max(3), usize::max)
    };
    let fixed = rows.fields.iter().filter(|field| field.share() == 0);
    let used = fixed.map(own_width).sum::<usize>() + PADDING * rows.fields.len();
    let shares: usize = rows.fields.iter().map(Field::share).sum();
    let column = |field: &Field| {
        let width = match field.share() {
            0 => own_width(field),
            share => LINE.saturating_sub(used).max(LINE / 3) * share / shares,
        };
        let ragged = if field.is_number() { "left" } else { "right" };
        format!(r">{{\ragged{ragged}\arraybackslash}}p{{{width}pt}}|")
    };
    rows.fields.iter().map(column).collect()
}
