//! One set of flags for reading either a trace or a map.

use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::options::map::MapOptions;
use crate::options::trace::TraceOptions;

/// A trace's flags include a map's, so both are parsed from the same ones.
#[derive(Debug)]
pub struct Flags {
    pub trace: TraceOptions,
    pub map: MapOptions,
}

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        TraceOptions::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        TraceOptions::augment_args_for_update(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let trace = TraceOptions::from_arg_matches(matches)?;
        Ok(Self { trace, map: MapOptions::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.trace.update_from_arg_matches(matches)?;
        self.map.update_from_arg_matches(matches)
    }
}
