//! Reads lines a few megabytes at a time, and parses them on a thread of their own.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::sync_channel;
use std::thread;

use crate::Result;
use crate::format::MAX_BYTES;
use crate::format::fields::{Field, Fields};

const BYTES: u64 = 4 << 20;
const LINES_AT_ONCE: usize = 512;

/// Whole lines. Only the input's last, or one past [`MAX_BYTES`], may lack its line feed.
#[derive(Default)]
pub struct Block(Vec<u8>);

/// Lines, each with its number of fields if it is one JSON object. The fields lie end to end,
/// since it is slow for one thread to free many small things that another allocated.
#[derive(Default)]
struct Parsed<'a> {
    lines: Vec<(&'a [u8], Option<usize>)>,
    fields: Vec<Field<'a>>,
}

impl Block {
    /// Moves on to the next lines, and says whether there are any. After an error, it holds the
    /// lines that came before that.
    pub fn fill(&mut self, input: &mut impl BufRead) -> io::Result<bool> {
        let bytes = &mut self.0;
        bytes.clear();
        let read = input.by_ref().take(BYTES).read_to_end(bytes);
        let read = read.and_then(|_| input.take(MAX_BYTES as u64 + 1).read_until(b'\n', bytes));
        if read.is_err() {
            bytes.truncate(memchr::memrchr(b'\n', bytes).map_or(0, |last| last + 1));
        }
        read.map(|_| !bytes.is_empty())
    }

    /// Visits each line, with its fields if it is nothing but one JSON object.
    pub fn each(
        &self,
        mut visit: impl FnMut(&[u8], Option<Fields<'_>>) -> Result<()>,
    ) -> Result<()> {
        thread::scope(|scope| {
            let (sender, receiver) = sync_channel(8);
            scope.spawn(move || {
                let mut rest = &self.0[..];
                while !rest.is_empty() && sender.send(parse_some(&mut rest)).is_ok() {}
            });
            receiver.into_iter().try_for_each(|Parsed { lines, fields }| {
                let mut fields = fields.into_iter();
                lines.into_iter().try_for_each(|(line, count)| {
                    visit(line, count.map(|count| Fields(fields.by_ref().take(count).collect())))
                })
            })
        })
    }
}

fn parse_some<'a>(rest: &mut &'a [u8]) -> Parsed<'a> {
    let mut parsed = Parsed::default();
    while parsed.lines.len() < LINES_AT_ONCE && !rest.is_empty() {
        let line;
        (line, *rest) = rest.split_at(memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1));
        let object = str::from_utf8(line).ok().and_then(|text| serde_json::from_str(text).ok());
        parsed.lines.push((line, object.as_ref().map(|Fields(fields)| fields.len())));
        parsed.fields.extend(object.unwrap_or_default().0);
    }
    parsed
}
