//! What the user can say about a map file.

use std::path::PathBuf;

use searchreel_traces::map::draft::Choices;
use searchreel_traces::map::{Corners, Moves};

use super::{Decimal, Shape};

/// What the user has said about a map file. What is left out comes from the file.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// What rows of cells are.
    pub shape: Option<Shape>,
    /// The decimal mark of tables.
    pub decimal: Option<Decimal>,
    /// For edge lists: whether names that look like slips of typing are meant as they are.
    pub exact_names: bool,
    /// For graphs: costs, direction and coordinates.
    pub choices: Choices,
    /// For graphs: a table of coordinates.
    pub nodes: Option<PathBuf>,
    /// A table of h, to replace the map's own.
    pub heuristic: Option<PathBuf>,
    /// For grids of zeros and ones: whether the zeros are the walls, rather than the ones.
    pub zero_is_wall: Option<bool>,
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
    pub(super) fn moves(&self, own: Moves) -> Moves {
        Moves {
            diagonals: self.diagonals.unwrap_or(own.diagonals),
            corners: self.corners.unwrap_or(own.corners),
            straight: self.straight.or(own.straight),
            diagonal: self.diagonal.or(own.diagonal),
        }
    }

    /// The flag of an option that only graphs have a use for, if one is set.
    pub(super) fn graph_flag(&self) -> Option<&'static str> {
        first_set([
            (self.choices.cost.is_some(), "--cost"),
            (self.choices.missing_cost.is_some(), "--missing-cost"),
            (self.choices.coordinates.is_some(), "--coordinates"),
            (self.choices.directed == Some(true), "--directed"),
            (self.choices.directed == Some(false), "--undirected"),
            (self.nodes.is_some(), "--nodes"),
        ])
    }

    /// The flag of an option that only grids have a use for, if one is set.
    pub(super) fn grid_flag(&self) -> Option<&'static str> {
        first_set([
            (self.diagonals.is_some(), "--moves"),
            (self.corners.is_some(), "--corners"),
            (self.straight.is_some(), "--straight"),
            (self.diagonal.is_some(), "--diagonal"),
            (self.zero_is_wall.is_some(), "--wall"),
        ])
    }
}

fn first_set<const N: usize>(flags: [(bool, &'static str); N]) -> Option<&'static str> {
    flags.into_iter().find_map(|(set, flag)| set.then_some(flag))
}
