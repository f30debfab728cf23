//! The `searchreel` command.

mod commands;
mod console;
mod options;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::{Cli, Reply};
use crate::console::Console;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console { quiet: cli.quiet };
    match cli.command.run(console) {
        Ok(Reply::Done) => ExitCode::SUCCESS,
        Ok(Reply::No) => ExitCode::from(1),
        Err(error) if error.io_kind() == Some(ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            console.fail(&error);
            ExitCode::from(2)
        }
    }
}
