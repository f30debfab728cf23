//! Lists, paths and labelled lines.

use unicode_width::UnicodeWidthStr;

use super::escape::visible;
use super::number::count;

/// What parts the names of a path: `S A D`, `Arad, Sibiu` or `0,0; 0,1`.
pub(super) fn separator(names: impl IntoIterator<Item = impl AsRef<str>>) -> &'static str {
    let mut separator = " ";
    for name in names {
        let name = name.as_ref();
        if name.contains(',') {
            return "; ";
        }
        if name.chars().count() > 3 || name.contains(' ') {
            separator = ", ";
        }
    }
    separator
}

/// Names in a row. Past `max_names`, the middle is left out.
pub fn path_text(names: &[impl AsRef<str>], max_names: usize) -> String {
    let half = if names.len() > max_names { max_names / 2 } else { names.len() };
    let (head, tail) = (&names[..half], &names[half.max(names.len() - half)..]);
    let separator = separator(head.iter().chain(tail));
    let join = |names: &[_]| {
        let shown = names.iter().map(|name| visible(AsRef::as_ref(name)));
        shown.collect::<Vec<_>>().join(separator)
    };
    match names.len() - head.len() - tail.len() {
        0 => join(names),
        more => format!("{} … {} more … {}", join(head), count(more), join(tail)),
    }
}

/// Each text after its label, lined up.
pub fn labelled_lines(lines: &[(&str, String)]) -> String {
    let width = lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    lines.iter().map(|(label, text)| format!("{label:width$}  {}\n", visible(text))).collect()
}

/// `A`, `A and B`, or `A, B and C`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Text on one line, cut short with `…` past this many characters.
pub(crate) fn clipped(text: &str, length: usize) -> String {
    let shown = visible(text);
    match shown.chars().nth(length) {
        Some(_) => shown.chars().take(length.saturating_sub(1)).chain(['…']).collect(),
        None => shown.into_owned(),
    }
}

/// Text whose first letter is a capital.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The sentences that are not empty, in a row.
pub(crate) fn joined(sentences: &[&str]) -> String {
    sentences.iter().filter(|it| !it.is_empty()).copied().collect::<Vec<_>>().join(" ")
}

/// Text with the spaces after it that fill this many columns of a terminal.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(columns(text))))
}

/// The columns of a terminal that a line of text takes.
pub(crate) fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}
