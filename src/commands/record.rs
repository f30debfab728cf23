//! `searchreel record`.

use searchreel_traces::{Error, Result};

use super::Reply;
use crate::console::Console;

/// Run a search and write its trace
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: Console) -> Result<Reply> {
    Err(Error::new("not built yet"))
}
