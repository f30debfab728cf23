//! `searchreel completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use searchreel_traces::Result;

use super::{Cli, Reply};
use crate::console::Console;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  searchreel completions bash > ~/.local/share/bash-completion/completions/searchreel
  searchreel completions fish > ~/.config/fish/completions/searchreel.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    // The generator panics if its writer fails, so it never sees a pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "searchreel", &mut script);
    let mut out = console.out();
    out.write_all(&script)?;
    out.flush()?;
    Ok(Reply::Done)
}
