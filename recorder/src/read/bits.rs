//! Rows of zeros and ones, which are a grid or else an adjacency matrix.

use searchreel_traces::Result;
use searchreel_traces::map::draft::Value;
use searchreel_traces::map::{Cell, Grid};

use super::table::{Row, Table};

/// Whether a grid whose zeros are free is square with a diagonal of zeros, as an adjacency matrix
/// is, and if need be symmetric.
pub fn could_be_adjacency(grid: &Grid, symmetric: bool) -> bool {
    let size = grid.width() as usize;
    let cell = |row: usize, column: usize| grid.cells()[row * size + column];
    grid.width() == grid.height()
        && grid.cells().iter().any(|&it| it != Cell::FREE)
        && (0..size).all(|index| cell(index, index) == Cell::FREE)
        && (!symmetric || (0..size).all(|a| (0..a).all(|b| cell(a, b) == cell(b, a))))
}

/// The rows of a table of zeros and ones that has a title, or writes them as `1.0` or `0e+00`,
/// each on its own line of the file.
pub fn spelled(table: &Table) -> Result<Option<String>> {
    let bit = |cell: &str| match table.value(cell) {
        Ok(Value::Number(0.0)) => Some('0'),
        Ok(Value::Number(1.0)) => Some('1'),
        _ => None,
    };
    let body = table.sample().skip_while(|row| row.width() == 1);
    let Some(first) = body.clone().next() else { return Ok(None) };
    if body.clone().count() < 2 || !body.flat_map(Row::cells).all(|cell| bit(cell).is_some()) {
        return Ok(None);
    }
    let (mut bits, mut read, mut all_bits) = (String::new(), 0, true);
    table.each(|row| {
        if row.offset >= first.offset {
            bits.extend(
                table.text[std::mem::replace(&mut read, row.offset)..row.offset].matches('\n'),
            );
            for bit in row.cells().map(bit) {
                all_bits &= bit.is_some();
                bits.extend(bit.into_iter().chain([' ']));
            }
        }
        Ok(())
    })?;
    Ok(all_bits.then_some(bits))
}
