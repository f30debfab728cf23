//! `searchreel steps`.

use searchreel_traces::{Error, Result};

use super::Reply;
use crate::console::Console;

/// Print a trace as a worked answer, a row for each step
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: Console) -> Result<Reply> {
    Err(Error::new("not built yet"))
}
