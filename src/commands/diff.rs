//! `searchreel diff`.

use searchreel_traces::{Error, Result};

use super::Reply;
use crate::console::Console;

/// Find where two runs part, why, and what it cost
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: Console) -> Result<Reply> {
    Err(Error::new("not built yet"))
}
