//! The steps of a run as a table: the worked answer to hand out.

mod cell;
mod json;
mod latex;
mod row;
mod sheet;
mod stream;
mod text;

use std::io::Write;

use std::path::Path;

use super::notation::Notation;
use super::range::StepRange;
use super::voice::Voice;
use crate::words::words;
use crate::{Error, Result, Run};
use row::Rows;
use stream::stream;

words! {
    /// A way to write a [`Table`].
    #[derive(Default)]
    TableFormat {
        /// Columns lined up with spaces.
        #[default]
        Text = "text",
        /// A Markdown table.
        Markdown = "markdown",
        /// Comma-separated values.
        Csv = "csv",
        /// A whole LaTeX document.
        Latex = "latex",
        /// One JSON object for each step, a line each.
        Json = "json",
    }
}

impl TableFormat {
    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "md" => Some(Self::Markdown),
            "tex" => Some(Self::Latex),
            "jsonl" => Some(Self::Json),
            word => word.parse().ok(),
        }
    }
}

/// What a table of steps shows, and how.
#[derive(Debug, Clone, Copy)]
pub struct Table {
    /// How it is written.
    pub format: TableFormat,
    /// Its steps.
    pub steps: StepRange,
    /// The letters for the values.
    pub notation: Notation,
    /// Whether to leave the answers out, for a worksheet.
    pub blank: bool,
    /// The most entries of a queue or closed list; the rest are counted. JSON has them all.
    pub entries: usize,
}

impl Default for Table {
    fn default() -> Self {
        let (format, steps, notation) = Default::default();
        Self { format, steps, notation, blank: false, entries: 30 }
    }
}

impl Table {
    /// Writes the table, a few rows at a time.
    pub fn write(&self, run: &Run, out: &mut impl Write) -> Result<()> {
        let steps = self.steps.within(run.step_count())?;
        let voice = Voice::new(run, self.notation);
        let rows = Rows::new(&voice, self, steps);
        match self.format {
            TableFormat::Text => text::write(&rows, out),
            TableFormat::Markdown => sheet::write_markdown(&rows, out),
            TableFormat::Csv => sheet::write_csv(&rows, out),
            TableFormat::Latex => latex::write(&rows, out),
            TableFormat::Json if self.blank => Err(Error::new("JSON has no blank form")
                .with_hint("for a worksheet, use --format text, markdown, csv or latex")),
            TableFormat::Json => stream(
                rows.real_steps(),
                |step| run.queue_len(step) as usize,
                out,
                |step, (), bytes| json::line(run, step, bytes),
            ),
        }
    }
}
