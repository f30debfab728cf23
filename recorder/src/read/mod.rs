//! Reading maps from the files that people have.

mod grid;
mod lines;
mod scenario;
mod summary;

use std::io::Read;
use std::path::{Path, PathBuf};

use searchreel_traces::map::cells::Alphabet;
use searchreel_traces::map::draft::{Choices, Reading};
use searchreel_traces::map::json::{self, Parsed};
use searchreel_traces::map::{Corners, Moves, Terrain, decode_text};
use searchreel_traces::{Error, Map, Result, file};

pub use scenario::{Scenario, scenario};
pub use summary::summary;

/// The names and the files of the built-in maps.
pub const BUILT_IN: [(&str, &str); 3] = [
    ("town", include_str!("../../maps/town.json")),
    ("romania", include_str!("../../maps/romania.json")),
    ("robot", include_str!("../../maps/robot.txt")),
];

/// The size of the largest map file, unpacked.
const MAX_BYTES: u64 = 2 << 30;

/// What the user has said about a map file. What is left out comes from the file.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// For graphs: costs, direction and coordinates.
    pub choices: Choices,
    /// For graphs: a table of coordinates.
    pub nodes: Option<PathBuf>,
    /// A table of h, to replace the map's own.
    pub heuristic: Option<PathBuf>,
    /// For grids: eight moves, rather than four.
    pub diagonals: Option<bool>,
    /// For grids: which diagonal moves may touch a wall.
    pub corners: Option<Corners>,
    /// For grids: the cost of a straight move.
    pub straight: Option<f64>,
    /// For grids: the cost of a diagonal move.
    pub diagonal: Option<f64>,
}

impl Options {
    /// A file's rules of movement, with the user's in their place.
    pub fn moves(&self, own: Moves) -> Moves {
        Moves {
            diagonals: self.diagonals.unwrap_or(own.diagonals),
            corners: self.corners.unwrap_or(own.corners),
            straight: self.straight.or(own.straight),
            diagonal: self.diagonal.or(own.diagonal),
        }
    }
}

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

/// The bytes of a file, or of standard input for `-`.
pub fn contents(path: &Path) -> Result<Vec<u8>> {
    let size = path.metadata().map_or(0, |it| it.len());
    let mut bytes = Vec::new();
    if size <= MAX_BYTES {
        bytes.reserve_exact(size as usize + 1);
        let read = file::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        read.map_err(|error| Error::from(error).in_file(path))?;
    }
    if size.max(bytes.len() as u64) > MAX_BYTES {
        return Err(Error::new("the file is too large")
            .with_hint("the limit is 2 GiB")
            .in_file(path));
    }
    Ok(bytes)
}

/// Reads a map of any format from the contents of the file at `path`.
pub fn bytes(contents: &[u8], path: &Path, options: &Options) -> Result<Loaded> {
    let read = || {
        let text = decode_text(contents)?;
        let moves = |own| options.moves(own);
        let reading = match text.trim_start().as_bytes() {
            [b'{', ..] => match json::draft(&text, false)? {
                Parsed::Graph(draft) => draft.finish(&options.choices)?,
                Parsed::Grid(map) => Reading::from(*map),
            },
            [b't', b'y', b'p', b'e', ..] => grid::moving_ai(&text, moves)?.into(),
            [b'%', ..] => grid::pacman(&text, moves)?.into(),
            _ => grid::text(&text, Alphabet::TEXT, moves)?.into(),
        };
        let mut loaded = adopt(reading.map, options)?;
        loaded.summary = summary(&loaded.map, &reading.notes);
        Ok(loaded)
    };
    read().map_err(|error: Error| error.in_file(path))
}

/// Applies the options to a map that did not come from a map file.
pub fn adopt(mut map: Map, options: &Options) -> Result<Loaded> {
    if let Terrain::Grid(grid) = map.terrain {
        let moves = options.moves(grid.moves());
        map.terrain = Terrain::Grid(grid.with_moves(moves)?);
    }
    Ok(Loaded { summary: summary(&map, &[]), map, warnings: Vec::new() })
}
