//! A grid as a program of one's own would hold it, with 8 moves that cut no corner.

use crate::Result;

/// Costs must be `Ord`, so they are counted in millionths.
const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;
const MOVES: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

pub type Cell = (i32, i32);

pub struct Cells<'a>(Vec<&'a [u8]>);

impl<'a> Cells<'a> {
    /// Takes a Moving AI map or a text grid.
    pub fn of(text: &'a str) -> Self {
        let is_header = |line: &&str| line.starts_with(|first: char| first.is_ascii_lowercase());
        Self(text.lines().skip_while(is_header).map(str::as_bytes).collect())
    }

    pub fn far_corner(&self) -> Cell {
        (self.0[0].len() as i32 - 1, self.0.len() as i32 - 1)
    }

    fn is_free(&self, x: i32, y: i32) -> bool {
        let cell = self.0.get(y as usize).and_then(|row| row.get(x as usize));
        matches!(cell, Some(b'.' | b'S' | b'G'))
    }

    pub fn successors(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u64)> {
        MOVES.iter().filter_map(move |&(dx, dy)| {
            let straight = dx == 0 || dy == 0;
            let has_room = || self.is_free(x + dx, y) && self.is_free(x, y + dy);
            (self.is_free(x + dx, y + dy) && (straight || has_room()))
                .then_some(((x + dx, y + dy), if straight { STRAIGHT } else { DIAGONAL }))
        })
    }
}

pub fn octile(a: Cell, b: Cell) -> u64 {
    let (dx, dy) = (u64::from(a.0.abs_diff(b.0)), u64::from(a.1.abs_diff(b.1)));
    STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
}

pub fn units(millionths: u64) -> f64 {
    millionths as f64 / STRAIGHT as f64
}

pub fn cell(name: &str) -> Result<Cell> {
    let (x, y) = name.split_once(',').ok_or("a cell is X,Y")?;
    Ok((x.parse()?, y.parse()?))
}
