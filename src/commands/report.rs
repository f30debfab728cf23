//! `searchreel report`.

use searchreel_traces::{Error, Result};

use super::Reply;
use crate::console::Console;

/// Bundle a trace, a picture and the findings for a bug report
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: Console) -> Result<Reply> {
    Err(Error::new("not built yet"))
}
