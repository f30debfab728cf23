//! The text form: one JSON object per line. `docs/trace-format.md` defines it.

mod events;
mod header;
mod lines;
mod printer;

use std::io::Read;

pub(super) use printer::Printer;

use self::events::Events;
use self::lines::Lines;
use super::fields::Fields;
use super::read::{ReadOptions, Reading};
use crate::event::{End, Outcome};
use crate::{Error, Result};

/// A header may leave out `searchreel` if it has one of these.
const HEADER_KEYS: [&str; 5] = ["algorithm", "start", "goal", "goals", "map"];

struct Reader<'a> {
    options: &'a ReadOptions,
    /// None until the header or the first event.
    events: Option<Events>,
    /// Whether the header has the key `searchreel`, or an event has come: then no other may follow.
    settled: bool,
    /// Whether only an end event makes the trace complete.
    promises_end: bool,
}

impl Reader<'_> {
    /// Returns whether the object is part of the trace.
    fn object(&mut self, mut fields: Fields<'_>) -> Result<bool> {
        if let Some(kind) = fields.text("event")? {
            if self.events.is_none() {
                self.header(Fields::default())?;
            }
            self.settled = true;
            self.events.as_mut().map_or(Ok(()), |events| events.read(&kind, fields))?;
        } else if fields.has("searchreel") {
            if std::mem::replace(&mut self.settled, true) {
                let hint =
                    "a file holds one run, with its header first; give each run its own file";
                return Err(Error::new("a second run begins here").with_hint(hint));
            }
            self.header(fields)?;
        } else if !self.settled && HEADER_KEYS.iter().any(|key| fields.has(key)) {
            self.header(fields)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn header(&mut self, mut fields: Fields<'_>) -> Result<()> {
        self.promises_end = fields.flag("promises_end")?;
        let resolver = header::read(fields, self.options)?;
        self.promises_end |= resolver.is_full();
        self.events = Some(Events::new(resolver));
        Ok(())
    }
}

pub(super) fn read(input: impl Read, options: &ReadOptions) -> Result<Reading> {
    let mut reader = Reader { options, events: None, settled: false, promises_end: false };
    let mut lines = Lines::default();
    let fault = lines.read(input, |fields| reader.object(fields)).err();
    let Some(Events { mut resolver, .. }) = reader.events.filter(|_| reader.settled) else {
        return Err(fault.unwrap_or_else(|| no_trace(&lines)));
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
