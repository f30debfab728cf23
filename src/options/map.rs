//! The flags that say how to read a map.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use searchreel_recorder::edit;
use searchreel_recorder::read::{self, Decimal, Shape};
use searchreel_traces::map::draft::Choices;
use searchreel_traces::map::{Coordinates, Corners};
use searchreel_traces::{Error, Map, Result, check, file, format};

use super::choice::{one_of, word_of};
use crate::console::Console;

/// What `--heuristic` takes besides a file.
const FORMULAS: [&str; 6] = ["euclidean", "manhattan", "octile", "chebyshev", "zero", "table"];

#[derive(Debug, Clone, Default, clap::Args)]
pub struct MapOptions {
    /// euclidean, manhattan, octile, chebyshev, zero, or a file of names and values
    #[arg(long, value_name = "NAME|FILE", help_heading = "Map files")]
    pub heuristic: Option<PathBuf>,

    /// A table of the landmarks' coordinates, or a DIMACS .co file
    #[arg(long, value_name = "FILE", help_heading = "Map files")]
    pub nodes: Option<PathBuf>,

    /// The column or attribute that holds the costs; none ignores them, one makes each 1
    #[arg(long, value_name = "COLUMN", help_heading = "Map files")]
    pub cost: Option<String>,

    /// The cost of connections that have none, where others do
    #[arg(long, value_name = "COST", help_heading = "Map files")]
    pub missing_cost: Option<f64>,

    /// Each connection leads one way
    #[arg(long, help_heading = "Map files")]
    pub directed: bool,

    /// Each connection leads both ways
    #[arg(long, conflicts_with = "directed", help_heading = "Map files")]
    pub undirected: bool,

    /// What x and y are
    #[arg(long, value_name = "KIND", help_heading = "Map files")]
    #[arg(value_parser = one_of([("plane", Coordinates::Plane), ("degrees", Coordinates::Degrees)]))]
    pub coordinates: Option<Coordinates>,

    /// What the file's rows are, if they could be several things
    #[arg(long = "as", value_name = "KIND", help_heading = "Map files")]
    #[arg(value_parser = one_of([("edges", Shape::Edges), ("matrix", Shape::Matrix), ("grid", Shape::Grid)]))]
    pub shape: Option<Shape>,

    /// The decimal mark, if 1,234 could be either
    #[arg(long, value_name = "MARK", help_heading = "Map files")]
    #[arg(value_parser = one_of([("point", Decimal::Point), ("comma", Decimal::Comma)]))]
    pub decimal: Option<Decimal>,

    /// Take an edge list's names as written, even if they look like slips, as A beside a does
    #[arg(long, help_heading = "Map files")]
    pub exact_names: bool,

    /// Moves from a cell [default: 8 on Moving AI maps, else 4]
    #[arg(long, value_name = "N", help_heading = "Grids")]
    #[arg(value_parser = one_of([("4", 4u8), ("8", 8)]))]
    pub moves: Option<u8>,

    /// The cost of a straight move [default: 1]
    #[arg(long, value_name = "COST", help_heading = "Grids")]
    pub straight: Option<f64>,

    /// The cost of a diagonal move [default: √2 straight moves]
    #[arg(long, value_name = "COST", help_heading = "Grids")]
    pub diagonal: Option<f64>,

    /// Let a diagonal move pass one wall, or both [default: never]
    #[arg(long, value_name = "RULE", help_heading = "Grids")]
    #[arg(value_parser = word_of(Corners::ALL, Corners::word))]
    pub corners: Option<Corners>,

    /// The wall in a grid of zeros and ones [default: 1]
    #[arg(long, value_name = "DIGIT", help_heading = "Grids")]
    #[arg(value_parser = one_of([("0", 0u8), ("1", 1)]))]
    pub wall: Option<u8>,
}

/// A map as the command line asks for it.
#[derive(Debug)]
pub struct LoadedMap {
    pub map: Map,
    /// How it was read, in one line.
    pub summary: String,
    /// What `--heuristic` asks for: a formula's name, or `table` for the map's table.
    pub heuristic: Option<String>,
}

impl MapOptions {
    /// Reads a map file, a trace's map, a built-in map or standard input, and prints any warnings.
    pub fn load(&self, spec: &Path, console: Console) -> Result<LoadedMap> {
        let options = self.read_options()?;
        let built_in = read::BUILT_IN.iter().find(|(name, _)| spec == Path::new(name));
        let loaded = match built_in {
            Some((_, text)) if !spec.is_file() => read::bytes(text.as_bytes(), spec, &options)?,
            _ if !spec.exists() && !file::is_standard(spec) => {
                let names = read::BUILT_IN.map(|(name, _)| name).join(", ");
                let hint = format!("name a map file, a trace or a built-in map: {names}");
                return Err(Error::new("there is no such file").with_hint(hint).in_file(spec));
            }
            _ => match read::contents(spec)? {
                bytes if format::is_trace(&bytes) => {
                    let reprice = self.straight.or(self.diagonal).is_none();
                    let (map, origin) = traced_map(&bytes, reprice, console)
                        .map_err(|error| error.in_file(spec))?;
                    let loaded = read::adopt(map, &options)?;
                    read::Loaded { summary: loaded.summary + &origin, ..loaded }
                }
                bytes => read::bytes(&bytes, spec, &options)?,
            },
        };
        Ok(self.announce(loaded, console))
    }

    /// Applies the flags to a map that comes from no file.
    pub fn adopt(&self, map: Map, console: Console) -> Result<LoadedMap> {
        Ok(self.announce(read::adopt(map, &self.read_options()?)?, console))
    }

    /// The map's file, and those that are read beside it.
    pub fn inputs(&self, map: Option<&Path>) -> Vec<PathBuf> {
        let named = map.into_iter().chain(self.nodes.as_deref()).chain(self.table());
        named.map(Path::to_owned).chain(map.and_then(read::companion)).collect()
    }

    fn formula(&self) -> Option<&'static str> {
        let given = self.heuristic.as_ref()?.as_os_str();
        FORMULAS.into_iter().find(|name| given.eq_ignore_ascii_case(name))
    }

    fn table(&self) -> Option<&Path> {
        self.heuristic.as_deref().filter(|_| self.formula().is_none())
    }

    fn read_options(&self) -> Result<read::Options> {
        if let Some(path) = self.table().filter(|path| !path.exists() && !file::is_standard(path)) {
            let message = format!("there is no heuristic or file \"{}\"", path.display());
            let hint = format!("--heuristic takes a file, or one of: {}", FORMULAS.join(", "));
            return Err(Error::new(message).with_hint(hint));
        }
        Ok(read::Options {
            choices: Choices {
                cost: self.cost.clone(),
                missing_cost: self.missing_cost,
                coordinates: self.coordinates,
                directed: (self.directed || self.undirected).then_some(self.directed),
                other_h: self.heuristic.is_some() && self.formula() != Some("table"),
            },
            shape: self.shape,
            decimal: self.decimal,
            exact_names: self.exact_names,
            zero_is_wall: self.wall.map(|digit| digit == 0),
            nodes: self.nodes.clone(),
            heuristic: self.table().map(Path::to_owned),
            diagonals: self.moves.map(|moves| moves == 8),
            corners: self.corners,
            straight: self.straight,
            diagonal: self.diagonal,
        })
    }

    fn announce(&self, loaded: read::Loaded, console: Console) -> LoadedMap {
        loaded.warnings.iter().for_each(|warning| console.warn(warning));
        let heuristic =
            self.heuristic.as_ref().map(|_| self.formula().unwrap_or("table").to_owned());
        LoadedMap { map: loaded.map, summary: loaded.summary, heuristic }
    }
}

/// A trace's map, with the start and goals of its run, and the end of its summary. With `reprice`,
/// the costs of moves that a grid leaves open are those of the run.
fn traced_map(bytes: &[u8], reprice: bool, console: Console) -> Result<(Map, String)> {
    let loaded = format::read_from(bytes, &format::ReadOptions::default())?;
    loaded.warnings.iter().for_each(|warning| console.warn(warning));
    let header = loaded.run.header().clone();
    let (repriced, costs) = reprice.then(|| check::repriced_grid(&loaded.run)).flatten().unzip();
    let costs = costs.map_or(String::new(), |costs| format!(", in whose run {costs}"));
    drop(loaded);
    let mut map = repriced.or_else(|| header.map.map(Arc::unwrap_or_clone)).ok_or_else(|| {
        Error::new("this trace holds no map").with_hint("name the map file that was searched")
    })?;
    if header.start.is_some() {
        map.start = header.start.filter(|&at| map.contains(at));
    }
    if !header.goals.is_empty() {
        let goals = header.goals.into_iter().filter(|&at| map.contains(at)).collect();
        match header.heuristic.is_some_and(|it| it.name == "table") {
            true => map.goals = goals,
            false => edit::set_goals(&mut map, goals),
        }
    }
    Ok((map, format!("; the map of a trace{costs}")))
}
