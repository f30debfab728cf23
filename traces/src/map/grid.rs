//! Maps of square cells.

use super::{LandmarkId, Neighbour, excerpt};
use crate::cost::{MAX_TICKS, Ticks, Unit};
use crate::words::words;
use crate::{Error, Result};

/// The moves in the order that neighbours come in: up, down, left, right, then the diagonals.
pub const DIRECTIONS: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// For each set of exits, its directions in order, and then 8s.
static DIRECTIONS_OF: [[u8; 8]; 256] = {
    let (mut table, mut i) = ([[8; 8]; 256], 0);
    while i < 256 * 8 {
        let (exits, direction) = (i / 8, i % 8);
        if exits >> direction & 1 == 1 {
            table[exits][(exits % (1 << direction)).count_ones() as usize] = direction as u8;
        }
        i += 1;
    }
    table
};

/// What a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    /// Cannot be entered.
    pub const WALL: Self = Self(0);
    /// Ground that costs 1.
    pub const FREE: Self = Self(1);
    /// Costs 1, and connects only to other water.
    pub const WATER: Self = Self(10);

    /// The cell with this [code](Self::code).
    pub fn from_code(code: u8) -> Option<Self> {
        (code <= Self::WATER.0).then_some(Self(code))
    }

    /// 0 for a wall, 1 to 9 for ground of that cost, 10 for water.
    pub fn code(self) -> u8 {
        self.0
    }

    /// The factor on the cost of a move into it; 0 for a wall.
    #[inline]
    pub fn factor(self) -> u8 {
        if self == Self::WATER { 1 } else { self.0 }
    }

    /// Cells connect when their element is the same and not 0.
    #[inline]
    fn element(self) -> u8 {
        u8::from(self != Self::WALL) + u8::from(self == Self::WATER)
    }
}

words! {
    /// Which diagonal moves may touch a wall.
    #[derive(Default)]
    Corners {
        /// None.
        #[default]
        Never = "never",
        /// Those past one wall.
        One = "one",
        /// Those between two walls as well.
        Both = "both",
    }
}

/// How to move between cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moves {
    /// Eight moves, rather than four.
    pub diagonals: bool,
    /// Which diagonal moves may touch a wall.
    pub corners: Corners,
    /// The cost of a straight move. None is undeclared, and counts as 1.
    pub straight: Option<f64>,
    /// The cost of a diagonal move. None is undeclared, and counts as √2 straight moves.
    pub diagonal: Option<f64>,
}

impl Moves {
    /// Four moves that cost 1.
    pub const FOUR: Self =
        Self { diagonals: false, corners: Corners::Never, straight: None, diagonal: None };
    /// Eight moves that cost 1 and √2 and cut no corner.
    pub const EIGHT: Self = Self { diagonals: true, ..Self::FOUR };
    /// The names of the rules, in files and as flags.
    pub const KEYS: [&str; 4] = ["moves", "corners", "straight", "diagonal"];

    /// Sets the rule that one of the [`KEYS`](Self::KEYS) names.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let wrong =
            |hint| Error::new(format!("{key} cannot be {}", excerpt(value))).with_hint(hint);
        let cost = || value.parse().map(Some).map_err(|_| wrong("give a number"));
        match (key, value) {
            ("moves", "4" | "4.0") => self.diagonals = false,
            ("moves", "8" | "8.0") => self.diagonals = true,
            ("corners", _) => self.corners = value.parse()?,
            ("straight", _) => self.straight = cost()?,
            ("diagonal", _) => self.diagonal = cost()?,
            _ => return Err(wrong("a grid has 4 or 8 moves")),
        }
        Ok(())
    }

    /// The rules that differ from [`FOUR`](Self::FOUR), as [`set`](Self::set) takes them.
    pub fn settings(self) -> impl Iterator<Item = (&'static str, String)> {
        let values = [
            self.diagonals.then(|| "8".to_owned()),
            (self.corners != Corners::Never).then(|| self.corners.to_string()),
            self.straight.map(|cost| cost.to_string()),
            self.diagonal.map(|cost| cost.to_string()),
        ];
        Self::KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?)))
    }
}

/// A rectangle of cells, with `0,0` at the top left.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    width: u32,
    height: u32,
    cells: Vec<Cell>,
    moves: Moves,
    unit: Unit,
    ticks: [Ticks; 8],
    offsets: [i32; 8],
    exits: Vec<u8>,
    weighted: bool,
}

impl Grid {
    /// The most cells that a grid may have.
    pub const MAX_CELLS: usize = 1 << 28;

    /// A grid of `cells`, given row by row.
    pub fn new(width: u32, cells: Vec<Cell>, moves: Moves) -> Result<Self> {
        if cells.is_empty() || width == 0 || !cells.len().is_multiple_of(width as usize) {
            return Err(Error::new("a grid needs at least one cell, and rows of one length"));
        }
        if cells.len() > Self::MAX_CELLS {
            let message = format!("the grid has {} cells", cells.len());
            return Err(Error::new(message).with_hint("the limit is 16384 × 16384"));
        }
        let straight = moves.straight.unwrap_or(1.0);
        let diagonal = moves.diagonal.unwrap_or(straight * std::f64::consts::SQRT_2);
        // Adding in narrow numbers lets the loop vectorise.
        let sum = |cells: &[Cell]| cells.iter().map(|cell| u16::from(cell.factor())).sum::<u16>();
        let factors: u64 = cells.chunks(4096).map(|cells| u64::from(sum(cells))).sum();
        let total =
            factors as f64 * if moves.diagonals { straight.max(diagonal) } else { straight };
        for (name, cost) in [("straight", straight), ("diagonal", diagonal)] {
            if !(cost == 0.0 || cost >= 1e-12 && cost * factors as f64 <= MAX_TICKS as f64) {
                let hint = "it must be 0, or at least 1e-12 and at most 1e15 over the whole grid";
                return Err(Error::new(format!("a {name} move costs {cost:?}")).with_hint(hint));
            }
        }
        let least = [straight, diagonal].into_iter().filter(|&cost| cost > 0.0).reduce(f64::min);
        let unit = Unit::fitting(least.unwrap_or(1.0), total);
        let diagonal = moves.diagonal.map_or(unit.ticks_up(diagonal), |given| unit.ticks(given));
        let mut grid = Self {
            width,
            height: (cells.len() / width as usize) as u32,
            weighted: cells.iter().fold(0, |most, cell| cell.factor().max(most)) > 1,
            cells,
            moves,
            unit,
            ticks: std::array::from_fn(|i| if i < 4 { unit.ticks(straight) } else { diagonal }),
            offsets: DIRECTIONS.map(|(dx, dy)| dy * width as i32 + dx),
            exits: Vec::new(),
        };
        grid.exits = grid.find_exits();
        Ok(grid)
    }

    /// Works a row at a time on rows padded with walls, so that the inner loop vectorises.
    fn find_exits(&self) -> Vec<u8> {
        let width = self.width as usize;
        let padded = |y: usize, row: &mut [u8]| match self.cells.get(y * width..(y + 1) * width) {
            Some(cells) => row[1..].iter_mut().zip(cells).for_each(|(to, it)| *to = it.element()),
            None => row.fill(0),
        };
        // Each truth is a byte of all ones or all zeros, as a vector's comparisons give them.
        let mask = |truth: bool| u8::from(truth).wrapping_neg();
        let allowed = 0x0f | mask(self.moves.diagonals);
        let past_one = mask(self.moves.corners != Corners::Never);
        let past_both = mask(self.moves.corners == Corners::Both);
        let mut rows = [(); 3].map(|()| vec![0u8; width + 2]);
        padded(0, &mut rows[2]);
        let mut exits = vec![0u8; self.cells.len()];
        for (y, out) in exits.chunks_exact_mut(width).enumerate() {
            rows.rotate_left(1);
            padded(y + 1, &mut rows[2]);
            let [above, row, below] = rows.each_ref().map(|row| &row[..width + 2]);
            for x in 0..width {
                let here = row[x + 1];
                let open = |element: u8| mask(element == here);
                let (up, down) = (open(above[x + 1]), open(below[x + 1]));
                let (left, right) = (open(row[x]), open(row[x + 2]));
                let corner =
                    |to: u8, a: u8, b: u8| open(to) & (a & b | (a | b) & past_one | past_both);
                let ways = up & 1
                    | down & 2
                    | left & 4
                    | right & 8
                    | corner(above[x], up, left) & 16
                    | corner(above[x + 2], up, right) & 32
                    | corner(below[x], down, left) & 64
                    | corner(below[x + 2], down, right) & 128;
                out[x] = ways & allowed & mask(here != 0);
            }
        }
        exits
    }

    /// The same cells under other rules of movement.
    pub fn with_moves(self, moves: Moves) -> Result<Self> {
        if moves == self.moves { Ok(self) } else { Self::new(self.width, self.cells, moves) }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The cells, row by row.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rules of movement.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Whether some cell costs more than 1.
    pub fn is_weighted(&self) -> bool {
        self.weighted
    }

    /// The unit in which its costs are exact.
    #[inline]
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The costs of a straight and of a diagonal move into a cell that costs 1.
    pub fn move_ticks(&self) -> (Ticks, Ticks) {
        (self.ticks[0], self.ticks[4])
    }

    /// A cell's column and row.
    #[inline]
    pub fn xy(&self, at: LandmarkId) -> (u32, u32) {
        (at.0 % self.width, at.0 / self.width)
    }

    /// The cell at a column and row, wall or not, if that is on the grid.
    #[inline]
    pub fn at(&self, x: i64, y: i64) -> Option<LandmarkId> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        ((0..width).contains(&x) && (0..height).contains(&y))
            .then(|| LandmarkId((y * width + x) as u32))
    }

    /// A bit for each of [`DIRECTIONS`], lowest first, in which a move from this cell is legal.
    #[inline]
    pub fn exits(&self, at: LandmarkId) -> u8 {
        self.exits[at.index()]
    }

    /// The ways out of a cell.
    #[inline]
    pub fn neighbours(&self, at: LandmarkId) -> impl Iterator<Item = Neighbour> {
        self.around(at, |next| next)
    }

    /// One of the [`neighbours`](Self::neighbours), by its place among them.
    #[inline(always)]
    pub fn neighbour(&self, at: LandmarkId, place: usize) -> Option<Neighbour> {
        let direction = usize::from(*DIRECTIONS_OF[usize::from(self.exits(at))].get(place)?);
        (direction < 8).then(|| self.way(at, direction, |next| next))
    }

    /// The ways into a cell. They mirror the ways out, but each costs what entering `at` does.
    pub fn predecessors(&self, at: LandmarkId) -> impl Iterator<Item = Neighbour> {
        self.around(at, move |_| at)
    }

    #[inline]
    fn around(
        &self,
        from: LandmarkId,
        entered: impl Fn(LandmarkId) -> LandmarkId + Copy,
    ) -> impl Iterator<Item = Neighbour> {
        let mut exits = self.exits(from);
        std::iter::from_fn(move || {
            let direction = std::num::NonZeroU8::new(exits)?.trailing_zeros() as usize;
            exits &= exits - 1;
            Some(self.way(from, direction, entered))
        })
    }

    #[inline(always)]
    fn way(
        &self,
        from: LandmarkId,
        direction: usize,
        entered: impl Fn(LandmarkId) -> LandmarkId,
    ) -> Neighbour {
        let at = LandmarkId(from.0.wrapping_add_signed(self.offsets[direction]));
        let factor = if self.weighted { self.cells[entered(at).index()].factor() } else { 1 };
        Neighbour { at, ticks: self.ticks[direction] * Ticks::from(factor) }
    }
}
