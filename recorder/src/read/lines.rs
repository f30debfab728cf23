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

/// Whether a line is only this word, perhaps with "graph" after it.
fn is_only(line: &str, word: &str) -> bool {
    line.split_at_checked(word.len()).is_some_and(|(first, rest)| {
        let rest = rest.trim_matches([' ', ',', ';', ':']);
        first.eq_ignore_ascii_case(word) && (rest.is_empty() || rest.eq_ignore_ascii_case("graph"))
    })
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

/// The key, in lower case, and the value of a line such as `Start: S`, `h(S) = 7` or `directed`.
#[inline]
pub fn setting(line: &str) -> Option<(&'static str, &str)> {
    #[rustfmt::skip]
    const KEYS: [&str; 10] = [
        "start", "goal", "h", "at", "directed", "undirected",
        "moves", "corners", "straight", "diagonal",
    ];
    match line.as_bytes() {
        [b'h', b'(', .., b'0'..=b'9'] => return Some(("h", line)),
        [b'd' | b'D', b'i' | b'I', ..] if is_only(line, "directed") => {
            return Some(("directed", "yes"));
        }
        [b'u' | b'U', b'n' | b'N', ..] if is_only(line, "undirected") => {
            return Some(("directed", "no"));
        }
        _ => {}
    }
    let colon = line.bytes().take(12).position(|byte| byte == b':')?;
    let key = line[..colon].trim_end();
    let key = if key.eq_ignore_ascii_case("goals") { "goal" } else { key };
    let known = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key))?;
    Some((known, line[colon + 1..].trim()))
}
