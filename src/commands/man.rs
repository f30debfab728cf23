//! `searchreel man`.

use std::path::PathBuf;

use clap::CommandFactory;
use searchreel_traces::Result;
use searchreel_traces::file::{self, Content};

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
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    for command in root.get_subcommands().chain([&root]) {
        let page = clap_mangen::Man::new(command.clone());
        file::write(&args.output.join(page.get_filename()), Content::Text, |out| {
            Ok(page.render(out)?)
        })?;
    }
    console
        .summarise(&args.output, &format!("Wrote the man pages in {}.", args.output.display()))?;
    Ok(Reply::Done)
}
