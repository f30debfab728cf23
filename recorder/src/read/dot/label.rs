//! The plain text of DOT labels.

use std::borrow::Cow;

/// The text of an HTML string. A table is a drawing rather than a name, and has none.
pub fn html_text(html: &str) -> String {
    if html.to_lowercase().contains("<table") {
        return String::new();
    }
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for (tag, after) in pieces.filter_map(|piece| piece.split_once('>')) {
        text += if tag.to_lowercase().starts_with("br") { " " } else { "" };
        text += after;
    }
    let entities =
        [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&nbsp;", " "), ("&amp;", "&")];
    entities.iter().fold(text, |text, (entity, plain)| text.replace(entity, plain))
}

/// A label as Graphviz shows it for the node `id`, on one line.
pub fn shown<'a>(label: &'a str, id: &str) -> Cow<'a, str> {
    if label.bytes().all(|byte| byte != b'\\') {
        return label.into();
    }

    let (mut text, mut characters) = (String::new(), label.chars());
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()).flatten() {
            Some('N') => text += id,
            Some('n' | 'l' | 'r') => text.push(' '),
            escaped => text.push(escaped.unwrap_or(character)),
        }
    }
    text.into()
}
