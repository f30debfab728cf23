//! The flags that say what a trace leaves out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use searchreel_traces::format::{self, ReadOptions};
use searchreel_traces::{Algorithm, Error, Result, Run};

use super::algorithm::AlgorithmParser;
use super::map::MapOptions;
use crate::console::Console;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(mut_args = hide_map_flags)]
pub struct TraceOptions {
    /// The map that was searched, in place of the trace's own; read with the flags of `map --help`
    #[arg(long, value_name = "MAP", help_heading = "Traces of other programs")]
    pub map: Option<PathBuf>,

    /// The algorithm that was run: dfs, bfs, ucs, greedy, astar, jps and so on
    #[arg(long, value_name = "NAME", value_parser = AlgorithmParser, hide_possible_values = true)]
    #[arg(help_heading = "Traces of other programs")]
    pub algo: Option<Algorithm>,

    /// None unless one of its flags is given.
    #[command(flatten)]
    map_options: Option<MapOptions>,
}

/// They work here too, but would bury the command's own flags in its help.
fn hide_map_flags(flag: clap::Arg) -> clap::Arg {
    match flag.get_help_heading() {
        Some("Map files" | "Grids") => flag.hide(true),
        _ => flag,
    }
}

impl TraceOptions {
    /// The flags for reading a map.
    pub fn map_options(&self) -> MapOptions {
        self.map_options.clone().unwrap_or_default()
    }

    /// Whether the flags name a map, or say how to read a trace's own.
    pub fn reads_map(&self) -> bool {
        self.map.is_some() || self.map_options.is_some()
    }

    /// Reads a trace, and prints any warnings.
    pub fn load(&self, path: &Path, console: Console) -> Result<Run> {
        self.load_with(path, false, console)
    }

    /// As [`load`](Self::load); with `salvage`, damage ends the trace and is only a warning.
    pub fn load_with(&self, path: &Path, salvage: bool, console: Console) -> Result<Run> {
        // Without --map, flags such as --moves apply to the trace's own map.
        let own = (self.map_options.is_some() && path.is_file()).then(|| path.to_owned());
        let flags = Self { map: self.map.clone().or(own), ..self.clone() };
        let loaded = format::read(path, &ReadOptions { salvage, ..flags.read_options(console)? })?;
        loaded.warnings.iter().for_each(|warning| console.warn(warning));
        Ok(loaded.run)
    }

    /// What the flags ask for, with the map read.
    pub fn read_options(&self, console: Console) -> Result<ReadOptions> {
        let map = match (&self.map, &self.map_options) {
            (Some(spec), _) => Some(self.map_options().load(spec, console)?.map),
            (None, None) => None,
            (None, Some(_)) => {
                let error = Error::new("there are flags for reading a map, but no map to read");
                return Err(error.with_hint("name the map with --map, or save the trace to a file"));
            }
        };
        Ok(ReadOptions { map: map.map(Arc::new), algorithm: self.algo, ..ReadOptions::default() })
    }

    /// These traces, and the files that are read beside them.
    pub fn inputs<'a>(&self, traces: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
        traces.into_iter().cloned().chain(self.map_options().inputs(self.map.as_deref())).collect()
    }
}
