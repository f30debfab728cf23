//! Grids as rows of characters.

use std::io::Write;

use super::{Cell, Grid, LandmarkId, Map, Moves, Terrain};
use crate::{Error, Result};

/// What the characters of one kind of grid file mean.
#[derive(Debug)]
pub struct Alphabet {
    /// For each byte a [`Cell::code`], or one of the marks below.
    codes: [u8; 256],
    key: &'static str,
}

const START: u8 = 253;
const GOAL: u8 = 254;
const UNKNOWN: u8 = 255;

impl Alphabet {
    /// Our own text grids.
    pub const TEXT: Self = Self::new(". is free, # a wall, 1 to 9 a cost, S the start, G a goal")
        .with(b"#@T", 0)
        .with(b".1", 1)
        .with_costs()
        .with(b"W", 10)
        .with(b"SR", START)
        .with(b"G", GOAL);
    /// The Moving AI benchmarks.
    pub const MOVING_AI: Self = Self::new(". G and S are ground, @ O and T walls, W water")
        .with(b"@OT", 0)
        .with(b".GS", 1)
        .with(b"W", 10);
    /// Pacman layouts, in which ghosts and capsules stand on free cells.
    pub const PACMAN: Self = Self::new("% is a wall, P the start, . a goal, a space free")
        .with(b"%", 0)
        .with(b" oG1234", 1)
        .with(b"P", START)
        .with(b".", GOAL);

    /// Zeros and ones, of which one kind is a wall.
    pub const fn bits(zero_is_wall: bool) -> Self {
        Self::new("each cell must be 0 or 1")
            .with(b"0", !zero_is_wall as u8)
            .with(b"1", zero_is_wall as u8)
            .with(b"SR", START)
            .with(b"G", GOAL)
    }

    const fn new(key: &'static str) -> Self {
        Self { codes: [UNKNOWN; 256], key }
    }

    const fn with(mut self, mut characters: &[u8], code: u8) -> Self {
        while let [first, rest @ ..] = characters {
            self.codes[*first as usize] = code;
            characters = rest;
        }
        self
    }

    const fn with_costs(mut self) -> Self {
        let mut cost = 2;
        while cost <= 9 {
            self.codes[(b'0' + cost) as usize] = cost;
            cost += 1;
        }
        self
    }

    /// Whether a character means anything.
    pub fn knows(&self, byte: u8) -> bool {
        self.codes[usize::from(byte)] != UNKNOWN
    }
}

/// The character of a cell in [`Alphabet::TEXT`].
pub(super) fn character(cell: Cell) -> u8 {
    b"#.23456789W"[usize::from(cell.code())]
}

/// A grid that is read a row at a time.
#[derive(Debug)]
pub struct Rows {
    alphabet: Alphabet,
    /// The first characters that mean a free cell and a wall, which are the usual ones.
    free: u8,
    wall: u8,
    codes: Vec<u8>,
    width: usize,
    start: Option<LandmarkId>,
    goals: Vec<LandmarkId>,
}

impl Rows {
    /// A grid with no rows yet, and room for `capacity` cells.
    pub fn new(alphabet: Alphabet, capacity: usize) -> Self {
        let codes = Vec::with_capacity(capacity.min(Grid::MAX_CELLS));
        let [free, wall] = [Cell::FREE, Cell::WALL].map(|cell| {
            let usual = alphabet.codes.iter().position(|&code| code == cell.code());
            usual.unwrap_or_default() as u8
        });
        Self { alphabet, free, wall, codes, width: 0, start: None, goals: Vec::new() }
    }

    /// Adds a row of one character for each cell.
    pub fn push(&mut self, row: &str) -> Result<()> {
        let first = self.codes.len();
        if first + row.len() > Grid::MAX_CELLS {
            let hint = "the limit is 16384 × 16384";
            return Err(Error::new("the grid has too many cells").with_hint(hint));
        }
        let (free, wall) = (self.free, self.wall);
        // Most rows hold only these two, and comparing vectorises where looking up does not.
        if row.bytes().fold(true, |plain, byte| plain & ((byte == free) | (byte == wall))) {
            self.codes.extend(row.bytes().map(|byte| u8::from(byte == free)));
        } else {
            self.codes.extend(row.bytes().map(|byte| self.alphabet.codes[usize::from(byte)]));
            if self.codes[first..].iter().fold(0, |most, &code| code.max(most)) >= START {
                self.take_marks(first, row)?;
            }
        }
        if first == 0 {
            self.width = row.len();
        }
        if row.len() != self.width {
            let message = format!("this row has {} cells, the first has {}", row.len(), self.width);
            return Err(Error::new(message).with_hint("make all rows equally long"));
        }
        Ok(())
    }

    fn take_marks(&mut self, first: usize, row: &str) -> Result<()> {
        for (x, character) in row.char_indices() {
            let at = LandmarkId((first + x) as u32);
            match self.codes[at.index()] {
                UNKNOWN => {
                    let message =
                        format!("{character:?}, cell {} of its row, means nothing", x + 1);
                    return Err(Error::new(message).with_hint(self.alphabet.key));
                }
                START if self.start.is_some() => {
                    return Err(Error::new("the grid has a second start").with_hint("keep one"));
                }
                START => self.start = Some(at),
                GOAL => self.goals.push(at),
                _ => continue,
            }
            self.codes[at.index()] = Cell::FREE.code();
        }
        Ok(())
    }

    /// The map, with the start and goals that were marked.
    pub fn finish(self, moves: Moves) -> Result<Map> {
        let cells = self.codes.into_iter().map(|code| Cell::from_code(code).unwrap_or(Cell::WALL));
        let grid = Grid::new(self.width as u32, cells.collect(), moves)?;
        Ok(Map { start: self.start, goals: self.goals, ..Map::new(Terrain::Grid(grid)) })
    }
}

/// Writes a text grid. What its cells cannot say, such as the rules of movement or a start on
/// costly ground, goes on lines of its own.
pub fn write_text(map: &Map, out: &mut impl Write) -> Result<()> {
    let cannot = |what| {
        Error::new(format!("a text grid cannot hold {what}")).with_hint("write a .json file")
    };
    let grid = map.grid().ok_or_else(|| cannot("landmarks and connections"))?;
    if map.table.is_some() {
        return Err(cannot("a table of h"));
    }
    if map.start.iter().chain(&map.goals).any(|at| grid.cells()[at.index()] == Cell::WALL) {
        return Err(cannot("a start or goal on a wall"));
    }
    let mut characters: Vec<u8> = grid.cells().iter().copied().map(character).collect();
    let mut lines = Vec::new();
    for (key, mark, places) in [("start", b'S', map.start.as_slice()), ("goal", b'G', &map.goals)] {
        // Marks are read back in the order of the rows.
        if places.is_sorted_by(|a, b| a < b)
            && places.iter().all(|at| characters[at.index()] == b'.')
        {
            places.iter().for_each(|at| characters[at.index()] = mark);
        } else {
            lines.extend(places.iter().map(|&at| format!("{key}: {}", map.name(at))));
        }
    }
    grid.moves().settings().try_for_each(|(key, value)| writeln!(out, "{key}: {value}"))?;
    for row in characters.chunks(grid.width() as usize) {
        out.write_all(row)?;
        out.write_all(b"\n")?;
    }
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
}
