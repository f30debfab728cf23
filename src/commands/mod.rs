//! The command line: one file for each command.

mod check;
mod completions;
mod convert;
mod demo;
mod diff;
mod info;
mod man;
mod map;
mod marks;
mod record;
mod render;
mod report;
mod steps;

use searchreel_traces::Result;

use crate::console::Console;

/// Record every step of a graph search, then replay, check and compare the runs.
#[derive(Debug, clap::Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Exit codes: 0 done; 1 the answer is no (the runs differ, a fault was found, or the search hit its
step limit); 2 error.

Examples:
  searchreel demo
  searchreel record romania --algo astar -o romania.trace
  searchreel render romania.trace -o romania.pptx"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Print no summary and no progress
    #[arg(short, long, global = true, help_heading = "General")]
    pub quiet: bool,
}

/// How a command ends, short of an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    /// It did its job.
    Done,
    /// The answer is no: the runs differ, a fault was found, or the search hit its step limit.
    No,
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Demo(Box<demo::Args>),
    Map(Box<map::Args>),
    Record(Box<record::Args>),
    Info(Box<info::Args>),
    Steps(Box<steps::Args>),
    Render(Box<render::Args>),
    Diff(Box<diff::Args>),
    Check(Box<check::Args>),
    Convert(Box<convert::Args>),
    Report(Box<report::Args>),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self, console: Console) -> Result<Reply> {
        match self {
            Self::Demo(args) => demo::run(*args, console),
            Self::Map(args) => map::run(*args, console),
            Self::Record(args) => record::run(*args, console),
            Self::Info(args) => info::run(*args, console),
            Self::Steps(args) => steps::run(*args, console),
            Self::Render(args) => render::run(*args, console),
            Self::Diff(args) => diff::run(*args, console),
            Self::Check(args) => check::run(*args, console),
            Self::Convert(args) => convert::run(*args, console),
            Self::Report(args) => report::run(*args, console),
            Self::Completions(args) => completions::run(args, console),
            Self::Man(args) => man::run(args, console),
        }
    }
}
