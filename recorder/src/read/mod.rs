//! Reading maps from the files that people have.

mod allowance;
mod bits;
mod dimacs;
mod direction;
mod dot;
mod edges;
mod facts;
mod format;
mod graphml;
mod grid;
mod json_rows;
mod lines;
mod matrix;
mod numbers;
mod options;
mod scenario;
mod slips;
mod source;
mod summary;
mod table;
mod typed;

use std::path::{Path, PathBuf};

use searchreel_traces::map::cells::Alphabet;
use searchreel_traces::map::draft::{Draft, Reading};
use searchreel_traces::map::json::{self, Parsed};
use searchreel_traces::map::{Terrain, decode_text};
use searchreel_traces::{Error, Map, Result};

use self::format::Format;
pub use self::format::Shape;
pub use self::numbers::Decimal;
pub use self::options::Options;
pub use self::scenario::{Scenario, scenario};
pub use self::source::contents;
use self::source::{with_file, with_text};
pub use self::summary::summary;
use self::table::Table;

/// The names and the files of the built-in maps.
pub const BUILT_IN: [(&str, &str); 3] = [
    ("town", include_str!("../../maps/town.json")),
    ("romania", include_str!("../../maps/romania.json")),
    ("robot", include_str!("../../maps/robot.txt")),
];

/// A map, and what to tell the user about it.
#[derive(Debug)]
pub struct Loaded {
    /// The map.
    pub map: Map,
    /// How the file was read, in one line.
    pub summary: String,
    /// What the user may not expect.
    pub warnings: Vec<String>,
}

/// The built-in map of this name.
pub fn builtin(name: &str) -> Option<Map> {
    let (_, content) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
    Some(bytes(content.as_bytes(), Path::new(name), &Options::default()).ok()?.map)
}

/// Reads a map file of any format, or standard input for `-`.
pub fn file(path: &Path, options: &Options) -> Result<Loaded> {
    bytes(&contents(path)?, path, options)
}

/// The file of coordinates that is read with a DIMACS graph: `x.co` for `x.gr`, if it exists.
pub fn companion(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let stem = name.strip_suffix(".gz").unwrap_or(name).strip_suffix(".gr")?;
    ["co", "co.gz"]
        .map(|it| path.with_file_name(format!("{stem}.{it}")))
        .into_iter()
        .find(|it| it.is_file())
}

/// Reads a map of any format from the contents of the file at `path`.
pub fn bytes(contents: &[u8], path: &Path, options: &Options) -> Result<Loaded> {
    with_text(contents, path, |text| {
        let reading = Reader { path, options }.read(text, Format::of(text, options.shape)?)?;
        if reading.map.landmark_count() == 0 {
            let hint = "a map needs a connection, such as: S G 5";
            return Err(Error::new("the file has no landmarks").with_hint(hint));
        }
        complete(reading, options)
    })
}

/// Applies the options to a map that did not come from a map file.
pub fn adopt(map: Map, options: &Options) -> Result<Loaded> {
    if map.grid().is_some() || options.graph_flag().is_none() {
        return complete(map.into(), options);
    }
    // Read as a file, it meets the same rules as one.
    let mut text = Vec::new();
    json::write(&map, &mut text)?;
    let reader = Reader { path: Path::new(""), options };
    complete(reader.read(&decode_text(&text)?, Format::Json)?, options)
}

/// Applies the options that do not depend on the format.
fn complete(reading: Reading, options: &Options) -> Result<Loaded> {
    let Reading { mut map, mut notes, mut warnings } = reading;
    let (stray, kind) = match map.terrain {
        Terrain::Graph(_) => (options.grid_flag(), "is not a grid"),
        Terrain::Grid(_) => (options.graph_flag(), "is a grid"),
    };
    if let Some(flag) = stray {
        let message = format!("{flag} does not apply, since this map {kind}");
        return Err(
            Error::new(message).with_hint("leave it out, or say what the file is with --as")
        );
    }
    if let Terrain::Grid(grid) = map.terrain {
        let moves = options.moves(grid.moves());
        let has_diagonal_rules = options.diagonal.is_some() || options.corners.is_some();
        if has_diagonal_rules && !moves.diagonals && options.diagonals.is_none() {
            warnings.push("this grid has no diagonal moves; for those, add --moves 8".to_owned());
        }
        map.terrain = Terrain::Grid(grid.with_moves(moves)?);
    }
    if let Some(path) = &options.heuristic {
        let read = |text: &str| facts::heuristic(text, &mut map, options.decimal);
        warnings.extend(with_file(path, read)?);
        notes.push(format!("h from {}", path.display()));
    } else if map.table.is_some() {
        notes.push("its own table of h".to_owned());
    }
    Ok(Loaded { summary: summary(&map, &notes), map, warnings })
}

struct Reader<'a> {
    path: &'a Path,
    options: &'a Options,
}

impl Reader<'_> {
    fn read(&self, text: &str, format: Format) -> Result<Reading> {
        let options = self.options;
        let moves = |own| options.moves(own);
        let (name, mut reading) = match format {
            Format::Json => match json::draft(text, options.zero_is_wall == Some(true))? {
                Parsed::Graph(draft) if draft.is_adjacency => {
                    ("an adjacency dict", self.graph(*draft)?)
                }
                Parsed::Graph(draft) => ("node-link JSON", self.graph(*draft)?),
                Parsed::Grid(map) => ("a JSON grid", Reading::from(*map)),
            },
            Format::JsonRows => {
                let rows = json_rows::to_csv(text)?;
                return self.read(&rows, Format::of_rows(&rows, options.shape)?);
            }
            Format::GraphMl => ("GraphML", self.graph(graphml::read(text)?)?),
            Format::Dot => ("DOT", self.graph(dot::read(text, options.choices.cost.as_deref())?)?),
            Format::Dimacs => ("DIMACS", self.graph(dimacs::graph(text)?)?),
            Format::MovingAi => ("a Moving AI map", grid::moving_ai(text, moves)?.into()),
            Format::Pacman => ("a Pacman layout", grid::pacman(text, moves)?.into()),
            Format::TextGrid => ("a text grid", grid::text(text, Alphabet::TEXT, moves)?.into()),
            Format::Bits => return self.bits(text),
            Format::Table => return self.table(text, options.shape),
        };
        reading.notes.insert(0, format!("read as {name}"));
        Ok(reading)
    }

    fn bits(&self, text: &str) -> Result<Reading> {
        let options = self.options;
        let zero_is_wall = options.zero_is_wall == Some(true);
        let map = grid::text(text, Alphabet::bits(zero_is_wall), |own| options.moves(own))?;
        let is_settled = options.shape.is_some() || options.grid_flag().is_some();
        let looks_square = |symmetric| {
            let is_unmarked = map.start.is_none() && map.goals.is_empty();
            let fits = |grid| bits::could_be_adjacency(grid, symmetric);
            !is_settled && is_unmarked && map.grid().is_some_and(fits)
        };
        if options.graph_flag().is_some() && looks_square(false) {
            return self.table(text, Some(Shape::Matrix));
        }
        if looks_square(true) {
            return Err(format::ambiguous("an adjacency matrix", "matrix"));
        }
        let (wall, other) = if zero_is_wall { (0, 1) } else { (1, 0) };
        let note = format!("read as a grid in which {wall} is a wall (or --wall {other})");
        Ok(Reading { notes: vec![note], ..map.into() })
    }

    fn table(&self, text: &str, shape: Option<Shape>) -> Result<Reading> {
        let table = Table::new(text, 2, self.options.decimal);
        if matches!(shape, None | Some(Shape::Grid))
            && let Some(bits) = bits::spelled(&table)?
        {
            return self.bits(&bits);
        }
        let layout = matrix::Layout::of(&table).filter(|layout| match shape {
            Some(shape) => shape == Shape::Matrix,
            None => layout.is_certain(&table),
        });
        let (name, mut reading) = match layout {
            Some(layout) => {
                ("an adjacency matrix", self.graph(matrix::read(&table, &layout, self.options)?)?)
            }
            None if shape == Some(Shape::Matrix) => {
                return Err(Error::new("this is no matrix").with_hint("one needs two rows or more"));
            }
            None => {
                let reading = self.graph(edges::read(&table, self.options)?)?;
                let is_merged = self.options.choices.directed.is_some();
                ("an edge list", if is_merged { reading } else { edges::merge_mirrors(reading)? })
            }
        };
        reading.notes.insert(0, format!("read as {name}"));
        Ok(reading)
    }

    fn graph(&self, mut draft: Draft) -> Result<Reading> {
        let options = self.options;
        if let Some(path) = options.nodes.clone().or_else(|| companion(self.path)) {
            // A file that is found by its name is DIMACS, however damaged.
            let is_dimacs = |text: &str| options.nodes.is_none() || dimacs::is_coordinates(text);
            with_file(&path, |text| match is_dimacs(text) {
                true => dimacs::coordinates(text, &mut draft, options.choices.coordinates),
                false => facts::nodes(text, &mut draft, options.decimal),
            })?;
            draft.notes.push(format!("coordinates from {}", path.display()));
        }
        let reading = draft.finish(&options.choices)?;
        match options.choices.directed {
            Some(false) => edges::merge_mirrors(reading),
            _ => Ok(reading),
        }
    }
}
