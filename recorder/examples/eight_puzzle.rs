//! Solves the 8-puzzle with A* and records the search. There is no map: a closure gives the boards
//! that follow a board.
//!
//! ```text
//! cargo run -p searchreel-recorder --example eight_puzzle -- puzzle.trace 413/726/_58
//! searchreel render puzzle.trace -o frames
//! ```

use std::io::{self, Write};
use std::path::Path;

use searchreel_recorder::search::{StateSearch, Trust};
use searchreel_traces::format::{TraceWriter, WriteOptions};
use searchreel_traces::{Error, Prune, Result, Rules, Until};

/// The tiles row by row, with `_` for the gap.
pub type Board = [u8; 9];

/// Where the tiles belong.
pub const SOLVED: Board = *b"12345678_";

fn squares_apart(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

fn square_of(tile: u8, board: &Board) -> usize {
    board.iter().take_while(|&&it| it != tile).count()
}

/// The boards one slide away, each at a cost of 1.
pub fn slides(board: &Board) -> Vec<(Board, f64)> {
    let gap = square_of(b'_', board);
    let slide = |square: usize| {
        let mut next = *board;
        next.swap(gap, square);
        (next, 1.0)
    };
    (0..9).filter(|&square| squares_apart(gap, square) == 1).map(slide).collect()
}

/// How far the tiles are from their squares. A slide changes this by 1, so it is consistent.
fn manhattan(board: &Board) -> f64 {
    let distance = |tile: u8| squares_apart(square_of(tile, board), square_of(tile, &SOLVED));
    (b'1'..=b'8').map(distance).sum::<usize>() as f64
}

fn name(board: &Board) -> String {
    board.chunks(3).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/")
}

/// Reads a board such as `413/726/_58`.
pub fn parse(text: &str) -> Result<Board> {
    let board = Board::try_from(text.replace('/', "").as_bytes()).ok();
    let board = board.filter(|board| SOLVED.iter().all(|tile| board.contains(tile)));
    board.ok_or_else(|| Error::new("a board has each of 1 to 8 and _ once, as in 413/726/_58"))
}

/// The search for the fewest slides that solve a board.
pub fn search(start: Board) -> Result<StateSearch<'static, Board>> {
    let rules = Rules { prune: Some(Prune::Early), until: Some(Until::First), ..Rules::default() };
    let search = StateSearch::new(start, slides, |board| *board == SOLVED, rules)?;
    Ok(search.with_h(manhattan, Trust::Consistent).with_names(name))
}

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let path = args.next().unwrap_or("puzzle.trace".into());
    let search = search(parse(args.next().as_deref().unwrap_or("413/726/_58"))?)?;
    let mut trace =
        TraceWriter::create(Path::new(&path), &search.header(), &WriteOptions::default())?;
    let solution = search.run(&mut trace)?;
    trace.finish()?;
    Ok(writeln!(io::stderr(), "{}", solution.summary.text())?)
}
