//! Finds the JSON objects in a program's output.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use super::block::Block;
use super::infinity;
use crate::format::fields::{Fields, complaint};
use crate::format::form::find_key;
use crate::format::{MAX_BYTES, too_large};
use crate::{Error, Result};

/// How many opening braces of a line may turn out to begin no JSON.
const FALSE_STARTS: usize = 16;

/// What has been seen of the lines.
#[derive(Default)]
pub struct Lines {
    pub count: u64,
    /// Whether the input ends within an object.
    pub cut: bool,
    skipped: u64,
    first_skipped: u64,
}

/// An object that goes on past the end of its first line.
struct Open {
    line: u64,
    text: Vec<u8>,
    depth: i64,
    in_string: bool,
    escaped: bool,
}

impl Open {
    fn new(line: u64, start: &[u8]) -> Self {
        let mut open = Self { line, text: Vec::new(), depth: 0, in_string: false, escaped: false };
        open.extend(start);
        open
    }

    fn extend(&mut self, bytes: &[u8]) {
        self.text.extend_from_slice(bytes);
        for byte in bytes {
            match (std::mem::take(&mut self.escaped), self.in_string, byte) {
                (true, ..) => {}
                (_, true, b'\\') => self.escaped = true,
                (_, _, b'"') => self.in_string = !self.in_string,
                (_, false, b'{') => self.depth += 1,
                (_, false, b'}') => self.depth -= 1,
                _ => {}
            }
        }
    }
}

/// Whether text is meant as part of a trace, however it quotes its keys.
fn is_ours(text: &[u8]) -> bool {
    let keys = ["\"event\"", "\"searchreel\"", "'event'", "'searchreel'", "{ event", "{event"];
    keys.iter().any(|key| find_key(text, key).is_some())
}

fn from_brace(line: &[u8]) -> Option<&[u8]> {
    Some(&line[memchr::memchr(b'{', line)?..])
}

impl Lines {
    /// Gives each object to `visit`, which says whether it had a use for it.
    pub fn read(
        &mut self,
        input: impl Read,
        mut visit: impl FnMut(Fields<'_>) -> Result<bool>,
    ) -> Result<()> {
        let (mut input, mut block) = (BufReader::new(input), Block::default());
        let (mut open, mut was_whole) = (None, false);
        loop {
            let more = block.fill(&mut input);
            block.each(|line, fields| {
                was_whole = line.ends_with(b"\n");
                open = self.line(line, fields, open.take(), &mut visit)?;
                Ok(())
            })?;
            if !more? {
                break;
            }
        }
        match open {
            Some(open) if was_whole && !is_ours(&open.text) => self.skip(open.line, self.count),
            open => self.cut = open.is_some(),
        }
        Ok(())
    }

    /// Takes a line, with its fields if it is just one object, and returns what is open after it.
    fn line(
        &mut self,
        line: &[u8],
        fields: Option<Fields<'_>>,
        mut open: Option<Open>,
        visit: &mut impl FnMut(Fields<'_>) -> Result<bool>,
    ) -> Result<Option<Open>> {
        self.count += 1;
        if line.len() + open.as_ref().map_or(0, |it| it.text.len()) > MAX_BYTES {
            return Err(too_large("the line").at_line(self.count));
        }
        if let Some(lost) = open.take_if(|_| from_brace(line).is_some_and(is_ours)) {
            if is_ours(&lost.text) {
                let hint = "only the last line of a trace may be cut off";
                return Err(Error::new("a } is missing").with_hint(hint).at_line(lost.line));
            }
            self.skip(lost.line, self.count - 1);
        }
        match (open, fields) {
            (None, Some(fields)) => {
                if !visit(fields).map_err(|error| explained(error).at_line(self.count))? {
                    self.skip(self.count, self.count);
                }
                Ok(None)
            }
            (None, None) => self.objects(line, self.count, visit),
            (Some(mut open), _) => {
                open.extend(line);
                match open.depth > 0 {
                    true => Ok(Some(open)),
                    false => self.objects(&open.text, open.line, visit),
                }
            }
        }
    }

    /// Visits the objects of a line, and returns the one that it leaves open.
    fn objects(
        &mut self,
        bytes: &[u8],
        line: u64,
        visit: &mut impl FnMut(Fields<'_>) -> Result<bool>,
    ) -> Result<Option<Open>> {
        let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        let (mut rest, mut used, mut false_starts) = (text.trim_ascii_end(), false, 0);
        while let Some(brace) = rest.find('{').filter(|_| false_starts < FALSE_STARTS) {
            rest = &rest[brace..];
            let mut objects = serde_json::Deserializer::from_str(rest).into_iter();
            match objects.next() {
                Some(Ok(fields)) => {
                    let object;
                    (object, rest) = rest.split_at(objects.byte_offset());
                    let spoilt = matches!(text, Cow::Owned(_)) && object.contains('\u{fffd}');
                    if spoilt && is_ours(object.as_bytes()) {
                        let hint = "print or save the trace as UTF-8";
                        return Err(Error::new("this is not UTF-8").with_hint(hint).at_line(line));
                    }
                    used |= visit(fields).map_err(|error| explained(error).at_line(line))?;
                }
                Some(Err(error)) if error.is_eof() || ends_in_number(bytes) => {
                    return Ok(Some(Open::new(line, format!("{rest}\n").as_bytes())));
                }
                Some(Err(error)) if begins_ours(rest) => {
                    let mended =
                        infinity::quoted(rest).ok_or_else(|| broken(&error, rest, line))?;
                    return self.objects(mended.as_bytes(), line, visit);
                }
                _ => (rest, false_starts) = (&rest[1..], false_starts + 1),
            }
        }
        if !used && !bytes.trim_ascii().is_empty() {
            self.skip(line, self.count);
        }
        Ok(None)
    }

    fn skip(&mut self, first: u64, last: u64) {
        if self.skipped == 0 {
            self.first_skipped = first;
        }
        self.skipped += last + 1 - first;
    }

    pub fn warning(&self) -> Option<String> {
        let first = self.first_skipped;
        match self.skipped {
            0 => None,
            1 => Some(format!("skipped line {first}, which holds no event")),
            count => {
                Some(format!("skipped {count} lines that hold no event, from line {first} on"))
            }
        }
    }
}

/// Whether the input stops partway through a number, which serde calls invalid rather than cut.
fn ends_in_number(line: &[u8]) -> bool {
    matches!(line.last(), Some(b'.' | b'e' | b'E' | b'+' | b'-'))
}

/// Whether the first brace opens something meant as ours, rather than being part of a log prefix.
fn begins_ours(text: &str) -> bool {
    let inside = text[1..].trim_ascii_start();
    (inside.starts_with(['"', '\'']) || inside.starts_with("event")) && is_ours(text.as_bytes())
}

/// Every fault of a line has a hint, which tells it from a fault of the file.
fn explained(error: Error) -> Error {
    match error.hint() {
        Some(_) => error,
        None => error.with_hint(
            "correct the line, or keep the steps before it with `searchreel convert --salvage IN OUT`",
        ),
    }
}

fn broken(error: &serde_json::Error, text: &str, first_line: u64) -> Error {
    let row = error.line().saturating_sub(1);
    let line = text.lines().nth(row).unwrap_or_default();
    let (before, after) =
        line.as_bytes().split_at(error.column().saturating_sub(1).min(line.len()));
    // serde stops at the second letter of "nan", having hoped for "null".
    let word = &line.as_bytes()[before.len() - usize::from(before.ends_with(b"n"))..];
    let not_finite =
        ["Infinity", "NaN", "inf", "nan"].into_iter().find(|it| word.starts_with(it.as_bytes()));
    match not_finite {
        Some(value) => Error::new(format!("a value is {value}; values must be finite"))
            .with_hint("leave the key out or print null; for no path, print \"path\": null"),
        None => {
            let near = String::from_utf8_lossy(&after[..after.len().min(20)]);
            Error::new(format!("broken JSON before `{near}`: {}", complaint(error)))
                .with_hint("print real JSON, as json.dumps and JSON.stringify do")
        }
    }
    .at_line(first_line + row as u64)
}
