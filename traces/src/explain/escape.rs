//! Keeps users' text from being taken for markup, a formula or a command.

use std::borrow::Cow;

use crate::Result;

/// Rewrites each character for which `spell` has a spelling.
fn respell(text: &str, spell: impl Fn(char) -> Option<String>) -> Cow<'_, str> {
    let (mut spelled, mut done) = (String::new(), 0);
    for (place, c) in text.char_indices() {
        if let Some(spelling) = spell(c) {
            spelled.reserve(text.len() - done + spelling.len());
            spelled.extend([&text[done..place], &spelling]);
            done = place + c.len_utf8();
        }
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(spelled + &text[done..]) }
}

/// Text on one line, with its control characters spelled out.
pub fn visible(text: &str) -> Cow<'_, str> {
    respell(text, |c| c.is_control().then(|| c.escape_default().collect()))
}

/// A CSV cell that no spreadsheet takes for a formula. Quoting is left to the CSV writer.
fn csv_text(text: &str) -> Cow<'_, str> {
    let shown = visible(text);
    let is_number = shown.starts_with('-') && shown.parse().is_ok_and(f64::is_finite);
    match shown.trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        true => Cow::Owned(format!("'{shown}")),
        false => shown,
    }
}

/// A line of CSV, with no cell that a spreadsheet takes for a formula.
pub fn csv_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(1000).from_writer(Vec::new());
    let cells: Vec<_> = cells.into_iter().collect();
    let record: csv::StringRecord = cells.iter().map(|cell| csv_text(cell.as_ref())).collect();
    writer.write_byte_record(record.as_byte_record()).map_err(std::io::Error::from)?;
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Text for a line of Markdown or a cell of its tables.
pub fn markdown_text(text: &str) -> Cow<'_, str> {
    respell(text, |c| match c {
        '<' => Some("&lt;".into()),
        '>' => Some("&gt;".into()),
        '&' => Some("&amp;".into()),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => Some(format!("\\{c}")),
        _ => c.is_control().then(|| format!("\\{}", c.escape_default())),
    })
}

/// Text for LaTeX with the T1 font encoding. A character that pdfLaTeX cannot set goes into
/// `\unichar{character}{code point}`, which the document must define.
pub(super) fn latex_text(text: &str) -> Cow<'_, str> {
    /// The Latin letters that T1 lacks.
    const MISSING: &str = "ĦħĸĿŀŉŦŧſ";
    respell(text, |c| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => Some(format!("\\{c}")),
        '\\' => Some("\\textbackslash{}".into()),
        '~' => Some("\\textasciitilde{}".into()),
        '^' => Some("\\textasciicircum{}".into()),
        '"' => Some("\\textquotedbl{}".into()),
        '`' => Some("\\textasciigrave{}".into()),
        '…' => Some("\\dots{}".into()),
        // Braces stop ligatures, and keep a row's first character from the `\\` before it.
        '<' | '>' | '[' | ']' | '*' | '-' => Some(format!("{{{c}}}")),
        _ if c.is_control() => Some(latex_text(&c.escape_default().to_string()).into_owned()),
        ' '..='ÿ' => None,
        'Ā'..='ž' | 'Ș'..='ț' | '–' | '—' | '‘' | '’' | '“' | '”' if !MISSING.contains(c) => {
            None
        }
        _ => Some(format!("\\unichar{{{c}}}{{{:04X}}}", u32::from(c))),
    })
}

/// One argument of a suggested command line, quoted if a POSIX shell needs it.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    let plain = |c: char| c.is_alphanumeric() || "_-.,/:+@%".contains(c);
    match !text.is_empty() && text.chars().all(plain) {
        true => Cow::Borrowed(text),
        false => Cow::Owned(format!("'{}'", text.replace('\'', r"'\''"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_becomes_text_and_a_negative_number_stays_a_number() {
        let cells = ["=1+1", " @x", "-2+3", "-2.5", "S"].map(csv_text);
        assert_eq!(cells, ["'=1+1", "' @x", "'-2+3", "-2.5", "S"]);
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(markdown_text("<b>&|_\n"), r"&lt;b&gt;&amp;\|\_\\n");
        assert_eq!(latex_text("50%_$ é北"), r"50\%\_\$ é\unichar{北}{5317}");
    }

    #[test]
    fn shell_words_are_quoted_only_where_needed() {
        let words = ["a.trace", "3,4", "", "it's $x"].map(shell_word);
        assert_eq!(words, ["a.trace", "3,4", "''", r"'it'\''s $x'"]);
    }
}
