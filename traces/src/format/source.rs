//! Opens up a trace's bytes: gzip, then the form, then the text encoding.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::form::find_key;
use super::{Form, binary};
use crate::gzip::{self, Gunzip};

/// How much of a file is looked at to tell its form.
const PEEK: u64 = 1 << 16;

/// The bytes of a trace, as UTF-8 unless it is binary.
pub struct Source<'a> {
    /// None if the start shows no sign of any form.
    pub form: Option<Form>,
    /// The first of the bytes.
    start: Vec<u8>,
    pub bytes: Box<dyn Read + 'a>,
}

impl<'a> Source<'a> {
    pub fn open(input: impl Read + 'a) -> io::Result<Self> {
        let (mut start, mut bytes) = peek(input)?;
        if gzip::has_signature(&start) {
            (start, bytes) = peek(Gunzip::up_to_any_cut(bytes))?;
        }
        if binary::has_signature(&start) {
            return Ok(Self { form: Some(Form::Binary), start, bytes });
        }
        let mut decoder = DecodeReaderBytesBuilder::new();
        let (start, bytes) = peek(decoder.utf8_passthru(true).strip_bom(true).build(bytes))?;
        Ok(Self { form: Form::of_text(&start), start, bytes })
    }
}

/// The first bytes, and a reader that gives them again. An error among them is met again in its
/// place, so that what comes before it can be salvaged.
fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    let rest: Box<dyn Read> = match input.by_ref().take(PEEK).read_to_end(&mut start) {
        Err(error) if start.is_empty() => return Err(error),
        Err(error) => Box::new(Failing(error)),
        Ok(_) => Box::new(input),
    };
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest))))
}

struct Failing(io::Error);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0.kind(), self.0.to_string()))
    }
}

/// Whether a file is a trace rather than a map, given all of it or its first 64 kB.
pub fn is_trace(bytes: &[u8]) -> bool {
    // A JSON map's landmarks may have any keys, "event" too, but its own first key gives it away.
    const MAP_KEYS: [&str; 7] =
        ["directed", "multigraph", "graph", "nodes", "edges", "links", "grid"];
    let is_map = |start: &[u8]| {
        let inside = start.trim_ascii_start().strip_prefix(b"{").unwrap_or_default();
        let key = inside.split(|&byte| byte == b'"').nth(1);
        MAP_KEYS.iter().any(|it| Some(it.as_bytes()) == key)
            && find_key(start, "\"searchreel\"").is_none()
    };
    Source::open(bytes).is_ok_and(|source| source.form.is_some() && !is_map(&source.start))
}
