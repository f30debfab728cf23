//! The lines of a text file.

use searchreel_traces::Error;

/// A line without the spaces around it.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub number: u64,
    /// Where it starts in the file.
    pub offset: usize,
}

impl Line<'_> {
    pub fn locate(self, error: Error) -> Error {
        error.at_line(self.number)
    }
}

/// The lines that hold more than spaces.
pub fn filled(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.zip(1..).filter_map(move |(end, number)| {
        let offset = std::mem::replace(&mut next, end + 1);
        let text = text[offset..end].trim();
        (!text.is_empty()).then_some(Line { text, number, offset })
    })
}

/// The key, in lower case, and the value of a line such as `Start: S`.
#[inline]
pub fn setting(line: &str) -> Option<(&'static str, &str)> {
    const KEYS: [&str; 8] =
        ["start", "goal", "h", "at", "moves", "corners", "straight", "diagonal"];
    let colon = line.bytes().take(12).position(|byte| byte == b':')?;
    let key = line[..colon].trim_end();
    let key = if key.eq_ignore_ascii_case("goals") { "goal" } else { key };
    let known = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key))?;
    Some((known, line[colon + 1..].trim()))
}
