//! `searchreel info`.

use std::io::Write;
use std::path::PathBuf;

use searchreel_traces::Result;
use searchreel_traces::explain::Profile;

use super::Reply;
use crate::console::Console;
use crate::options::trace::TraceOptions;

/// Summarise a trace: its map, rules, result and effort
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  searchreel info town.trace
  searchreel info town.trace --json | jq .cost")]
pub struct Args {
    /// The trace, or - for standard input
    trace: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: TraceOptions,
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    let run = args.options.load(&args.trace, console)?;
    let profile = Profile::of(&run);
    let mut out = console.out();
    match args.json {
        true => writeln!(out, "{}", profile.json())?,
        false => write!(out, "{}", profile.text())?,
    }
    out.flush()?;
    Ok(Reply::Done)
}
