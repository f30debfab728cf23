//! Maps as JSON: node-link objects as networkx reads and writes them, adjacency dicts and grids.
//!
//! ```
//! use searchreel_traces::map::json;
//! let map = json::parse(r#"{"edges": [{"source": "S", "target": [3, 4], "weight": 7}]}"#)?;
//! assert!(map.lookup("3,4").is_some());
//! let mut text = Vec::new();
//! json::write(&map, &mut text)?;
//! assert_eq!(json::parse(std::str::from_utf8(&text).unwrap())?, map);
//! # Ok::<(), searchreel_traces::Error>(())
//! ```

mod adjacency;
mod grid;
mod node_link;
pub(crate) mod raw;
mod source;
mod writer;

pub use node_link::coordinates_of_crs;
pub use writer::{write, write_lines};

use self::source::Source;
use super::Map;
use super::draft::{Choices, Draft};
use crate::Result;

/// The two things that a JSON map can be.
#[derive(Debug)]
pub enum Parsed<'a> {
    /// A node-link object or an adjacency dict.
    Graph(Box<Draft<'a>>),
    /// An object with a `grid`.
    Grid(Box<Map>),
}

/// Reads a map. It gives back exactly what [`write()`] was given.
pub fn parse(text: &str) -> Result<Map> {
    match draft(text, false)? {
        Parsed::Graph(draft) => Ok(draft.finish(&Choices::default())?.map),
        Parsed::Grid(map) => Ok(*map),
    }
}

/// Reads a map, leaving the choices open that a graph may need. In a grid of zeros and ones, the
/// ones are walls unless `zero_is_wall`.
pub fn draft(text: &str, zero_is_wall: bool) -> Result<Parsed<'_>> {
    let source = Source(text);
    let mut reader = node_link::Reader::new(source);
    // What a grid has under "nodes" need not be nodes.
    let as_grid = || source.object(text).ok().filter(|top| top.get("grid").is_some());
    let top = source.top(&mut reader).or_else(|error| as_grid().ok_or(error))?;
    Ok(match top.get("grid") {
        Some(rows) => Parsed::Grid(Box::new(grid::read(source, &top, rows, zero_is_wall)?)),
        None => {
            let graph = adjacency::read(source, &top)?.map_or_else(|| reader.finish(&top), Ok)?;
            Parsed::Graph(Box::new(graph))
        }
    })
}
