//! A table as a LaTeX document that needs only the standard packages.

use std::io::Write;

use super::row::{Field, Rows};
use super::stream;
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

/// The share of the line that the wrapped columns have between them.
const WRAPPED: f64 = 0.62;

/// Room to write in.
const STRUT: &str = r"\rule[-2.2em]{0pt}{3.2em}";

pub(super) fn write(rows: &Rows<'_>, out: &mut impl Write) -> Result<()> {
    let marked = |sentence: Sentence| sentence.marked(latex_text, [r"\textbf{", "}"]);
    let line = |cells: Vec<String>, strut| format!("{strut}{} \\\\ \\hline\n", cells.join(" & "));
    let shares: usize = rows.fields.iter().map(Field::share).sum();
    let column = |field: &Field| match field.share() {
        0 if rows.blank && *field == Field::Verdict => "p{5.5em}|".into(),
        0 if rows.blank => r">{\raggedleft\arraybackslash}p{2.8em}|".into(),
        0 => if field.is_number() { "r|" } else { "l|" }.into(),
        share => {
            let width = WRAPPED * share as f64 / shares as f64;
            format!(r">{{\raggedright\arraybackslash}}p{{{width:.3}\linewidth}}|")
        }
    };
    let columns: String = rows.fields.iter().map(column).collect();
    let headings = rows.fields.iter().map(|it| format!(r"\textbf{{{}}}", latex_text(it.heading())));

    writeln!(out, "{PREAMBLE}{{\\large {}}}\n\n\\medskip", marked(rows.heading()))?;
    rows.guide().iter().try_for_each(|text| writeln!(out, "{}\n", latex_text(text)))?;
    writeln!(out, "{{\\small\n\\begin{{longtable}}{{|{columns}}}\n\\hline")?;
    writeln!(out, "{}\\endhead", line(headings.collect(), ""))?;
    stream(rows.steps.clone(), out, |step| {
        let cells = rows.texts(step).map(|text| latex_text(&text).into_owned());
        Ok(line(cells.collect(), if rows.blank && step > 0 { STRUT } else { "" }))
    })?;
    let ending = rows.ending().map(marked).unwrap_or_default();
    Ok(writeln!(out, "\\end{{longtable}}}}\n\n{ending}\n\\end{{document}}")?)
}
