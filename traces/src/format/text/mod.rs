//! The text form: one JSON object per line. `docs/trace-format.md` defines it.

mod block;
mod events;
mod header;
mod infinity;
mod lines;
mod printer;

use std::io::Read;

pub(super) use printer::Printer;

use self::events::Events;
use self::header::Opening;
use self::lines::Lines;
use super::fields::Fields;
use super::read::{ReadOptions, Reading};
use crate::event::{End, Outcome};
use crate::{Error, Result};

/// A header has at least one of these.
const HEADER_KEYS: [&str; 6] = ["searchreel", "algorithm", "start", "goal", "goals", "map"];

struct Reader<'a> {
    options: &'a ReadOptions,
    opening: Option<Opening>,
    /// Whether the opening has the key `searchreel`, so that no other may take its place.
    certain: bool,
    /// None until the first event.
    events: Option<Events>,
    promises_end: bool,
}

impl Reader<'_> {
    /// Returns whether the object is part of the trace.
    fn object(&mut self, mut fields: Fields<'_>) -> Result<bool> {
        if let Some(kind) = fields.text("event")? {
            if self.events.is_none() {
                let absent = || Opening::read(Fields::default(), self.options);
                let opening = self.opening.take().map_or_else(absent, Ok)?;
                self.events = Some(Events::new(opening.resolver(fields.peek("at"))?));
            }
            self.events.as_mut().map_or(Ok(()), |events| events.read(&kind, fields))?;
            return Ok(true);
        }
        let has = |key: &&str| fields.peek(key).is_some();
        let settled = self.certain || self.events.is_some();
        if has(&"searchreel") && settled {
            let hint = "a file holds one run, with its header first; give each run its own file";
            return Err(Error::new("a second run begins here").with_hint(hint));
        }
        let (certain, is_header) = (has(&"searchreel"), !settled && HEADER_KEYS.iter().any(has));
        if is_header {
            self.opening = Some(Opening::read(fields, self.options)?);
            self.certain = certain;
            self.promises_end = self.opening.as_ref().is_some_and(|it| it.promises_end);
        }
        Ok(is_header)
    }
}

pub(super) fn read(input: impl Read, options: &ReadOptions) -> Result<Reading> {
    let mut reader =
        Reader { options, opening: None, certain: false, events: None, promises_end: false };
    let mut lines = Lines::default();
    let fault = lines.read(input, |fields| reader.object(fields)).err();
    let mut resolver = match (reader.events, reader.opening) {
        (Some(events), _) => events.resolver,
        (None, Some(opening)) if reader.certain => opening.resolver(None)?,
        (None, _) => return Err(fault.unwrap_or_else(|| no_trace(&lines))),
    };
    let unfinished = fault.is_none() && resolver.run().end().is_none();
    let may_stop = unfinished && !reader.promises_end && !lines.cut;
    let stops_at_goal = may_stop && resolver.stops_at_goal();
    if stops_at_goal {
        resolver.end(None, End::new(Outcome::Found, false))?;
    }
    let mut reading = resolver.finish(fault)?;
    reading.warnings.extend(lines.warning());
    if may_stop && !stops_at_goal {
        reading.advice = r#"; if the search was over, print {"event": "end"} last"#;
    }
    Ok(reading)
}

fn no_trace(lines: &Lines) -> Error {
    match (lines.count, lines.cut) {
        (0, _) => Error::new("this is empty").with_hint("a trace has at least its header"),
        (_, true) => Error::new("the trace ends within its header"),
        _ => Error::new("this is not a trace").with_hint(
            "to make one from a map, run `searchreel record MAP -o run.trace`; a program's own \
             trace has lines like {\"event\": \"push\", \"at\": \"S\"}",
        ),
    }
}
