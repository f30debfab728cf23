//! The pixels of a plane at a time.

use std::ops::Range;

use crate::scene::{Colour, Plane};

/// Fills `inks` with those of the pixels from number `first` on.
pub fn inks(plane: &Plane, time: u32, first: usize, inks: &mut [u8]) {
    let (pixels, time) = (first..first + inks.len(), time.min(u32::MAX - 1));
    inks.copy_from_slice(&plane.base[pixels.clone()]);
    for layer in &plane.layers {
        let coat = layer.from[pixels.clone()].iter().zip(&layer.ink[pixels.clone()]);
        for (shown, (&from, &ink)) in inks.iter_mut().zip(coat) {
            // A mask, not a branch, so that the loop is vectorised.
            let reached = u8::from(from <= time).wrapping_neg();
            *shown = ink & reached | *shown & !reached;
        }
    }
}

/// Whether a layer reaches any pixel of the rows between two times.
pub fn changes(plane: &Plane, times: [u32; 2], rows: Range<usize>) -> bool {
    let (first, span) = (times[0].min(times[1]).wrapping_add(1), times[0].abs_diff(times[1]));
    let reached =
        |from: &[u32]| from.iter().fold(false, |any, from| any | (from.wrapping_sub(first) < span));
    let pixels = rows.start * plane.width as usize..rows.end * plane.width as usize;
    span > 0 && plane.layers.iter().any(|layer| layer.from[pixels.clone()].chunks(256).any(reached))
}

/// The palette as red, green and blue bytes.
pub fn palette_bytes(palette: &[Colour]) -> Vec<u8> {
    palette.iter().take(256).flat_map(|colour| colour.0).collect()
}
