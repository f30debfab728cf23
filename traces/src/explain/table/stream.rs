//! Makes rows on all cores, and writes them in order.

use std::io::Write;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::Result;

/// The most rows that one core makes at a go.
const ROWS: usize = 256;

/// About the most entries in those rows, which bounds the memory that long queues take.
const ENTRIES: usize = 1 << 14;

/// The goes of each core between two writes.
const GOES: usize = 4;

/// Writes the bytes that `make` adds for each step, whose row lists about so many `entries`.
/// `make` may keep notes for the steps that follow, as long as its bytes do not depend on them.
pub(super) fn stream<Notes: Default>(
    mut steps: RangeInclusive<u32>,
    entries: impl Fn(u32) -> usize,
    out: &mut impl Write,
    make: impl Fn(u32, &mut Notes, &mut Vec<u8>) -> Result<()> + Sync,
) -> Result<()> {
    let mut goes = std::iter::from_fn(|| {
        let first = steps.next()?;
        let (mut last, mut listed) = (first, entries(first));
        while listed < ENTRIES
            && ((last - first + 1) as usize) < ROWS
            && let Some(step) = steps.next()
        {
            (last, listed) = (step, listed + entries(step));
        }
        Some(first..=last)
    });
    let fill = |(bytes, mut go): (&mut Vec<u8>, RangeInclusive<u32>)| {
        let mut notes = Notes::default();
        go.try_for_each(|step| make(step, &mut notes, bytes))
    };
    let buffers = || vec![Vec::new(); GOES * rayon::current_num_threads()];
    let (mut making, mut made) = (buffers(), buffers());
    loop {
        let batch: Vec<_> = goes.by_ref().take(making.len()).collect();
        let (is_last, mut filled) = (batch.is_empty(), Ok(()));
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| filled = making.par_iter_mut().zip(batch).try_for_each(fill));
            made.iter().try_for_each(|bytes| out.write_all(bytes))
        })?;
        if is_last || filled.is_err() {
            return filled;
        }
        made.iter_mut().for_each(Vec::clear);
        std::mem::swap(&mut making, &mut made);
    }
}
