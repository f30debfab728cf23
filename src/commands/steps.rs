//! `searchreel steps`.

use std::path::PathBuf;

use searchreel_traces::explain::{Notation, StepRange, Table, TableFormat};
use searchreel_traces::file::{self, Content};
use searchreel_traces::{Error, Result};

use super::Reply;
use crate::console::Console;
use crate::options::trace::TraceOptions;

/// Print a run as a table, one row for each step
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  searchreel steps town.trace
  searchreel steps town.trace --notation g -o answer.tex
  searchreel steps town.trace --blank -o worksheet.tex
  searchreel steps big.trace --steps 5000..5010 --format json")]
pub struct Args {
    /// The trace, or - for standard input
    trace: PathBuf,

    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,

    /// text, markdown, csv, latex or json [default: by the extension of FILE, else text]
    #[arg(long)]
    format: Option<TableFormat>,

    /// Only these steps: A..B, A.., ..B or N
    #[arg(long, value_name = "A..B")]
    steps: Option<StepRange>,

    /// z for z, h and a*; g for g, h and f
    #[arg(long, value_name = "z|g", default_value_t)]
    notation: Notation,

    /// Leave the answers out, for a worksheet
    #[arg(long)]
    blank: bool,

    /// Show this many entries of a queue or closed list, and count the rest (json has them all)
    #[arg(long, value_name = "N", default_value_t = Table::default().entries)]
    entries: usize,

    #[command(flatten)]
    options: TraceOptions,
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    file::protect_inputs(&args.output, args.options.inputs([&args.trace]))?;
    let named = TableFormat::of_path(&args.output);
    let extension = args.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if args.format.is_none() && named.is_none() && !["", "txt", "log"].contains(&&*extension) {
        let hint = "name a .txt, .md, .csv, .tex or .json file; LaTeX makes a PDF of the .tex";
        return Err(Error::new(format!("cannot write a table as .{extension}"))
            .with_hint(hint)
            .in_file(&args.output));
    }
    let table = Table {
        format: args.format.or(named).unwrap_or_default(),
        steps: args.steps.unwrap_or_default(),
        notation: args.notation,
        blank: args.blank,
        entries: args.entries,
    };
    let run = args.options.load(&args.trace, console)?;
    file::write(&args.output, Content::Text, |out| table.write(&run, out))?;
    Ok(Reply::Done)
}
