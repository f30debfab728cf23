//! Stores a trace in any form.

use std::io::Write;
use std::path::Path;

use super::Form;
use super::binary::{Encoder, Packer, Worker};
use super::destination::Destination;
use crate::event::{Event, Fate, Sink};
use crate::header::Header;
use crate::run::Run;
use crate::words::words;
use crate::{Error, Result};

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
pub struct TraceWriter(Encoder<Worker<Destination>>);

impl TraceWriter {
    /// Starts a trace in a file, or on standard output for `-`.
    pub fn create(path: &Path, header: &Header, options: &WriteOptions) -> Result<Self> {
        let form = options.form_for(path)?;
        if form != Form::Binary {
            return Err(Error::new("only the binary form can be written"));
        }
        let out = Destination::create(path, form)?;
        Ok(Self(Encoder::new(Worker::start(out, header.clone())?)))
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> Result<()> {
        self.0.flush()?;
        self.0.batches.join()?.finish()
    }
}

impl Sink for TraceWriter {
    #[inline(always)]
    fn event(&mut self, event: Event) -> Result<()> {
        self.0.event(event)
    }

    #[inline(always)]
    fn neighbour(&mut self, fate: Fate) -> Result<()> {
        self.0.neighbour(fate)
    }
}

/// Writes a run to a file, or to standard output for `-`.
pub fn write(run: &Run, path: &Path, options: &WriteOptions) -> Result<()> {
    let form = options.form_for(path)?;
    let mut out = Destination::create(path, form)?;
    write_to(run, &mut out, form)?;
    out.finish()
}

/// Writes a run to a stream.
pub fn write_to(run: &Run, out: &mut impl Write, form: Form) -> Result<()> {
    if form != Form::Binary {
        return Err(Error::new("only the binary form can be written"));
    }
    let mut encoder = Encoder::new(Packer::new(out, run.header())?);
    run.replay(&mut encoder)?;
    encoder.flush()
}
