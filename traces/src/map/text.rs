//! The text of input files.

use std::borrow::Cow;

use crate::{Error, Result};

/// The text of a file: UTF-8, or UTF-16 with a byte order mark.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text);
    }
    let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
    Err(Error::new(format!("this is not {} text", encoding.name()))
        .with_hint("save the file again, with UTF-8 as its encoding")
        .at_line(line))
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> u64 {
    let before = &text.as_bytes()[..offset.min(text.len())];
    memchr::memchr_iter(b'\n', before).count() as u64 + 1
}

/// A piece of input in quotes, short enough for a message.
pub fn excerpt(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// The start of a text that may be too long for a message.
pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
