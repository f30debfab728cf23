//! `searchreel man`.

use std::path::PathBuf;

use clap::CommandFactory;
use searchreel_traces::{Error, Result};

use super::{Cli, Reply};
use crate::console::Console;

/// Write the man pages, one for each command
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  searchreel man -o ~/.local/share/man/man1")]
pub struct Args {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    std::fs::create_dir_all(&args.output)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), &args.output))
        .map_err(|error| Error::from(error).in_file(&args.output))?;
    console
        .summarise(&args.output, &format!("Wrote the man pages in {}.", args.output.display()))?;
    Ok(Reply::Done)
}
