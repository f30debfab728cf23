//! Stores a trace in any form.

use std::io::Write;
use std::path::Path;

use super::binary::{Encoder, Packer, Worker};
use super::destination::Destination;
use super::text::Printer;
use super::{Form, posthoc};
use crate::Result;
use crate::event::{Event, Fate, Sink};
use crate::header::Header;
use crate::run::{Run, RunBuilder};
use crate::words::words;

words! {
    /// The steps after which the text form spells out the queue.
    #[derive(Default)]
    QueueLines {
        /// The first 1,000, and of a longer queue its first 1,000 nodes.
        #[default]
        First = "first",
        /// Every step, and every node.
        All = "all",
        /// None.
        None = "none",
    }
}

/// How to store a trace.
#[derive(Debug, Clone, Copy, Default)]
pub struct WriteOptions {
    /// The form; by default, the one that the file's name asks for.
    pub form: Option<Form>,
    /// For the text form.
    pub queue_lines: QueueLines,
}

impl WriteOptions {
    /// The form that a file of this name gets.
    pub fn form_for(&self, path: &Path) -> Result<Form> {
        self.form.map_or_else(|| Form::for_path(path), Ok)
    }
}

/// A [`Sink`] that writes a trace as the search runs.
///
/// Until [`finish`](Self::finish) the file is `PATH.partial`. If the process is killed or panics,
/// that holds the steps so far and loads as incomplete; if the writer is merely dropped, it is
/// removed.
pub struct TraceWriter {
    /// Apart from the rest, so that the hot path tests one thing.
    binary: Option<Encoder<Worker<Destination>>>,
    other: Option<Box<Other>>,
}

/// The forms that need the run in memory, for its names and its queue.
struct Other {
    builder: RunBuilder,
    form: Form,
    /// Text is printed as it comes, and Posthoc's forms at the end.
    printer: Option<Printer>,
    out: Destination,
}

impl TraceWriter {
    /// Starts a trace in a file, or on standard output for `-`.
    pub fn create(path: &Path, header: &Header, options: &WriteOptions) -> Result<Self> {
        let form = options.form_for(path)?;
        let mut out = Destination::create(path, form)?;
        if form == Form::Binary {
            let binary = Encoder::new(Worker::start(out, header.clone())?);
            return Ok(Self { binary: Some(binary), other: None });
        }
        let builder = RunBuilder::new(header.clone())?;
        let start = || Printer::start(builder.run(), options.queue_lines, &mut out);
        let printer = (form == Form::Text).then(start).transpose()?;
        Ok(Self { binary: None, other: Some(Box::new(Other { builder, form, printer, out })) })
    }

    /// Puts the file in place. It is complete if it was sent an end event.
    pub fn finish(mut self) -> Result<()> {
        self.close()?.map_or(Ok(()), Destination::finish)
    }

    fn close(&mut self) -> Result<Option<Destination>> {
        if let Some(mut encoder) = self.binary.take() {
            encoder.flush()?;
            return encoder.batches.join().map(Some);
        }
        let Some(other) = self.other.take() else { return Ok(None) };
        let Other { builder, form, printer, mut out } = *other;
        match printer {
            Some(printer) => printer.finish(&builder.finish(), &mut out)?,
            None => posthoc::write(&builder.finish(), &mut out, form)?,
        }
        Ok(Some(out))
    }

    #[inline(never)]
    fn other_event(&mut self, event: Event) -> Result<()> {
        let Some(Other { builder, printer, out, .. }) = self.other.as_deref_mut() else {
            return Ok(());
        };
        builder.event(event.clone())?;
        printer.as_mut().map_or(Ok(()), |printer| printer.event(builder.run(), &event, out))
    }

    #[inline(never)]
    fn other_neighbour(&mut self, fate: Fate) -> Result<()> {
        let event = self.other.as_ref().map(|other| other.builder.spell_out(fate));
        event.map_or(Ok(()), |event| self.other_event(event?))
    }
}

impl Sink for TraceWriter {
    #[inline(always)]
    fn event(&mut self, event: Event) -> Result<()> {
        match &mut self.binary {
            Some(encoder) => encoder.event(event),
            None => self.other_event(event),
        }
    }

    #[inline(always)]
    fn neighbour(&mut self, fate: Fate) -> Result<()> {
        match &mut self.binary {
            Some(encoder) => encoder.neighbour(fate),
            None => self.other_neighbour(fate),
        }
    }
}

impl Drop for TraceWriter {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Ok(Some(out)) = self.close()
        {
            // The panic is the failure to report.
            let _ = out.abandon();
        }
    }
}

/// Writes a run to a file, or to standard output for `-`.
pub fn write(run: &Run, path: &Path, options: &WriteOptions) -> Result<()> {
    let form = options.form_for(path)?;
    let mut out = Destination::create(path, form)?;
    write_as(run, &mut out, form, options.queue_lines)?;
    out.finish()
}

/// Writes a run to a stream.
pub fn write_to(run: &Run, out: &mut impl Write, form: Form) -> Result<()> {
    write_as(run, out, form, QueueLines::default())
}

fn write_as(run: &Run, out: &mut dyn Write, form: Form, queue_lines: QueueLines) -> Result<()> {
    match form {
        Form::Binary => {
            let mut encoder = Encoder::new(Packer::new(out, run.header())?);
            run.replay(&mut encoder)?;
            encoder.flush()
        }
        Form::Text => {
            let mut printer = Printer::start(run, queue_lines, out)?;
            let events = (0..=run.step_count()).flat_map(|step| run.step(step).events());
            let mut events = events.chain(run.end().cloned().map(Event::End));
            events.try_for_each(|event| printer.event(run, &event, out))?;
            printer.finish(run, out)
        }
        Form::PosthocJson | Form::PosthocYaml => posthoc::write(run, out, form),
    }
}
