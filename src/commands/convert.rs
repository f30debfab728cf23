//! `searchreel convert`.

use searchreel_traces::{Error, Result};

use super::Reply;
use crate::console::Console;

/// Write a trace in another form
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: Console) -> Result<Reply> {
    Err(Error::new("not built yet"))
}
