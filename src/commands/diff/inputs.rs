//! The files that `diff` reads.

use std::io::{Cursor, Read};
use std::path::Path;
use std::thread;

use searchreel_traces::diff::Handwritten;
use searchreel_traces::format::{self, Loaded};
use searchreel_traces::{Error, Result, Run, file, map};

use crate::console::Console;
use crate::options::trace::TraceOptions;

/// The bytes that tell a trace from an answer.
const HEAD: u64 = 1 << 16;

/// The most bytes of a handwritten answer.
const MAX_ANSWER: u64 = 1 << 26;

/// What the reference is compared with.
pub enum Other {
    Run(Box<Run>),
    Answer(Handwritten),
}

/// As much of an [`Other`] as can be had without the reference.
enum Content {
    Trace(Box<Loaded>),
    Answer(Vec<u8>),
}

/// Reads the files. Their warnings and errors come in the order of the command line.
pub struct Inputs<'a> {
    options: &'a TraceOptions,
    console: Console,
    /// The file after the reference, if it was read meanwhile.
    ahead: Option<Result<Content>>,
}

impl<'a> Inputs<'a> {
    pub fn new(options: &'a TraceOptions, console: Console) -> Self {
        Self { options, console, ahead: None }
    }

    /// Loads the reference, and at the same time the file that is to be read `next`.
    pub fn reference(&mut self, path: &Path, next: &Path) -> Result<Run> {
        // A stream could keep an error of the reference waiting, and a map warns as it is read.
        let can_overlap = is_file(next) && !self.options.reads_map();
        let (run, ahead) = thread::scope(|scope| {
            let ahead = can_overlap.then(|| scope.spawn(|| self.content(next)));
            let run = self.options.load(path, self.console);
            (run, ahead.map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it))))
        });
        self.ahead = ahead;
        run
    }

    /// Reads the next trace, or the next answer to `reference`.
    pub fn other(&mut self, path: &Path, reference: &Run) -> Result<Other> {
        let content = self.ahead.take().unwrap_or_else(|| self.content(path));
        let other = content.and_then(|content| match content {
            Content::Trace(loaded) => {
                loaded.warnings.iter().for_each(|warning| self.console.warn(warning));
                Ok(Other::Run(Box::new(loaded.run)))
            }
            Content::Answer(bytes) => {
                Handwritten::parse(&map::decode_text(&bytes)?, reference).map(Other::Answer)
            }
        });
        other.map_err(|error| error.in_file(path))
    }

    fn content(&self, path: &Path) -> Result<Content> {
        let (mut source, mut bytes) = (file::open(path)?, Vec::new());
        source.by_ref().take(HEAD).read_to_end(&mut bytes)?;
        if !format::is_trace(&bytes) {
            if source.take(MAX_ANSWER).read_to_end(&mut bytes)? as u64 == MAX_ANSWER {
                return Err(Error::new("this is not a trace, and an answer has 64 MB at most"));
            }
            return Ok(Content::Answer(bytes));
        }
        let read_options = || self.options.read_options(self.console);
        let loaded = if !is_file(path) {
            // A pipe cannot be opened again, so it is read on from where it stands.
            let mut loaded = format::read_from(Cursor::new(bytes).chain(source), &read_options()?)?;
            let name = file::name(path);
            loaded.warnings.iter_mut().for_each(|it| *it = format!("{}: {it}", name.display()));
            loaded
        } else if self.options.reads_map() {
            Loaded { run: self.options.load(path, self.console)?, warnings: Vec::new() }
        } else {
            format::read(path, &read_options()?)?
        };
        Ok(Content::Trace(Box::new(loaded)))
    }
}

fn is_file(path: &Path) -> bool {
    path.is_file() && !file::is_standard(path)
}
