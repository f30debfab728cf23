//! `searchreel render`.

use searchreel_traces::{Error, Result};

use super::Reply;
use crate::console::Console;

/// Replay traces as frames, slides or an animation
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: Console) -> Result<Reply> {
    Err(Error::new("not built yet"))
}
