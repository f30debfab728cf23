//! `searchreel check`.

use searchreel_traces::{Error, Result};

use super::Reply;
use crate::console::Console;

/// Find the first wrong step of a trace, or audit a map's h
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: Console) -> Result<Reply> {
    Err(Error::new("not built yet"))
}
