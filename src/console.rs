//! What commands say to the user: results on standard output, everything else on standard error.

use std::io::{self, BufWriter, Write};

use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use searchreel_traces::explain::visible;
use searchreel_traces::{Error, Result};

/// The terminal, or whatever stands in for it.
#[derive(Debug, Clone, Copy)]
pub struct Console {
    /// Whether to leave out summaries and progress.
    pub quiet: bool,
}

impl Console {
    /// Standard output, for results that must arrive byte for byte. Flush it when done.
    pub fn out(self) -> impl Write {
        BufWriter::with_capacity(1 << 16, io::stdout().lock())
    }

    /// The same for a command whose exit code is its answer: a closed pipe does not end that.
    pub fn answer(self) -> impl Write {
        BufWriter::new(Patient(io::stdout().lock()))
    }

    /// Prints the lines that a command exists to print.
    pub fn say(self, text: &str) -> Result<()> {
        Ok(writeln!(Patient(io::stdout().lock()), "{}", harmless(text.trim_end()))?)
    }

    /// Prints the summary of a command that wrote `output`: beside it, if that is standard output.
    pub fn summarise(self, output: &std::path::Path, text: &str) -> Result<()> {
        match (self.quiet, searchreel_traces::file::is_standard(output)) {
            (true, _) => Ok(()),
            (false, true) => Ok(writeln!(io::stderr(), "{}", harmless(text.trim_end()))?),
            (false, false) => self.say(text),
        }
    }

    /// Tells of something that the user may not expect.
    pub fn warn(self, text: &str) {
        labelled("warning", AnsiColor::Yellow, text);
    }

    /// Reports an error with its hint.
    pub fn fail(self, error: &Error) {
        labelled("error", AnsiColor::Red, &error.to_string());
        if let Some(hint) = error.hint() {
            labelled("hint", AnsiColor::Cyan, hint);
        }
    }

    /// A bar for `total` units of work. It shows only on a terminal, and clears itself.
    pub fn progress(self, total: u64, units: &'static str) -> ProgressBar {
        let bar = if self.quiet { ProgressBar::hidden() } else { ProgressBar::new(total) };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
        bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())).with_message(units)
    }
}

fn labelled(label: &str, colour: AnsiColor, text: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", harmless(text));
}

/// Spells out control characters, so that a name from a file cannot steer the terminal.
fn harmless(text: &str) -> String {
    text.split('\n').map(visible).collect::<Vec<_>>().join("\n")
}

/// Standard output that takes a closed pipe for a reader who has seen enough.
struct Patient(io::StdoutLock<'static>);

fn unless_closed<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(otherwise),
        result => result,
    }
}

impl Write for Patient {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}
