//! Finds the repeats in a tile of flat colours. A general compressor searches a long way back at
//! every byte; this looks only to the left, above, and where the same pixels last were.

use std::ops::Range;

use crate::export::raster::{Band, common};

const SHORTEST: usize = 3;
const LONGEST: usize = 258;
const WINDOW: usize = 32_768;
const TABLE_BITS: u32 = 10;
/// The pixels in a row of a tile.
pub const WIDTH: usize = 255;
/// A tile keeps each row after the byte to its left, which a flat stretch carries on from.
const STRIDE: usize = 1 + WIDTH;
const WORD: usize = 8;

/// The numbers of first symbols and of distance symbols. A byte has the distance past the last.
pub const FIRSTS: usize = 286;
pub const DISTANCES: usize = 30;
/// The number of different [`Token::first`].
pub const OPENINGS: usize = 512;

/// A byte, or a copy of earlier bytes.
#[derive(Clone, Copy)]
pub struct Token {
    /// A byte, or 256 and more for the length of a copy.
    pub first: u16,
    pub distance: Symbol,
}

/// A symbol of deflate, with its extra bits.
#[derive(Clone, Copy)]
pub struct Symbol {
    pub number: u16,
    pub extra: u16,
    pub extra_count: u8,
}

impl Symbol {
    /// Deflate's symbols come in groups of `1 << group_bits`, each with one more extra bit.
    #[inline]
    const fn graded(value: usize, group_bits: u32, first: u16) -> Self {
        let extra_count = (value | 1 << group_bits).ilog2() - group_bits;
        let number = first + ((extra_count << group_bits) as usize + (value >> extra_count)) as u16;
        Self {
            number,
            extra: (value & ((1 << extra_count) - 1)) as u16,
            extra_count: extra_count as u8,
        }
    }

    const fn plain(number: u16) -> Self {
        Self { number, extra: 0, extra_count: 0 }
    }
}

/// The symbol of each [`Token::first`].
pub static OPENING: [Symbol; OPENINGS] = {
    let (mut symbols, mut i) = ([Symbol::plain(285); OPENINGS], 0);
    while i < OPENINGS - 1 {
        symbols[i] =
            if i < 256 { Symbol::plain(i as u16) } else { Symbol::graded(i - 256, 2, 257) };
        i += 1;
    }
    symbols
};

/// Some columns of a band. Its tokens depend on no other pixels, so they last until these change.
#[derive(Clone, Default)]
pub struct Tile {
    bytes: Vec<u8>,
    tokens: Vec<Token>,
    /// Where each row's tokens start, and where the last row's end.
    starts: Vec<usize>,
    /// How often each first symbol is used, and then each distance symbol.
    pub counts: Vec<u16>,
}

impl Tile {
    pub fn row(&self, row: usize) -> &[Token] {
        &self.tokens[self.starts[row]..self.starts[row + 1]]
    }

    /// Takes on the pixels of the band's `number`th tile, and says whether they differ.
    pub fn update(&mut self, band: &Band, number: usize) -> bool {
        let (left, right) = (number * WIDTH, band.stride.min(1 + (number + 1) * WIDTH));
        if !band.is_repainted(left.saturating_sub(1)..right - 1) {
            return false;
        }
        let mut changed = self.bytes.is_empty();
        // The spare bytes let a whole word be read at the last pixel.
        self.bytes.resize(band.bytes.len() / band.stride * STRIDE + WORD, 0);
        for (kept, row) in self.bytes.chunks_exact_mut(STRIDE).zip(band.bytes.chunks(band.stride)) {
            let (kept, row) = (&mut kept[..right - left], &row[left..right]);
            if changed || kept != row {
                kept.copy_from_slice(row);
                changed = true;
            }
        }
        if changed {
            self.tokenise(usize::from(number > 0)..right - left, band.stride);
        }
        changed
    }

    /// `columns` are the bytes of each kept row that are the tile's own; `stride` is the band's.
    fn tokenise(&mut self, columns: Range<usize>, stride: usize) {
        let Self { bytes, tokens, starts, counts } = self;
        tokens.clear();
        starts.clear();
        starts.push(0);
        let word = |at: usize| bytes[at..].first_chunk().map_or(0, |&it| u64::from_le_bytes(it));
        // Where each four pixels last started a token.
        let mut seen = [0_u16; 1 << TABLE_BITS];
        for row in 0..bytes.len() / STRIDE {
            let (mut at, end) = (row * STRIDE + columns.start, row * STRIDE + columns.end);
            while at < end {
                let here = word(at);
                let slot = (here as u32).wrapping_mul(0x9e37_79b1) >> (32 - TABLE_BITS);
                let far = usize::from(std::mem::replace(&mut seen[slot as usize], at as u16));
                let matching = |from: usize, is_there: bool| {
                    let same = match (word(from) ^ here).trailing_zeros() as usize / 8 {
                        WORD => common(&bytes[from..], &bytes[at..end]),
                        same => same.min(end - at),
                    };
                    same.min(columns.end.saturating_sub(from % STRIDE)) * usize::from(is_there)
                };
                let (mut length, mut distance) =
                    (matching(at.saturating_sub(1), at % STRIDE > 0), 1);
                if length < end - at {
                    let above = matching(at.saturating_sub(STRIDE), row > 0);
                    if above > length {
                        (length, distance) = (above, stride);
                    }
                    // A far copy costs more bits, so it has to be longer.
                    let back =
                        ((row - far / STRIDE) * stride + at % STRIDE).wrapping_sub(far % STRIDE);
                    let same = matching(far, far > 0 && back <= WINDOW);
                    if same > (length + 1).max(SHORTEST) {
                        (length, distance) = (same, back);
                    }
                }
                match length {
                    SHORTEST.. => tokens.push(copy(length, distance)),
                    _ => (length, ()) = (1, tokens.push(literal(here as u8))),
                }
                at += length;
            }
            starts.push(tokens.len());
        }
        counts.clear();
        counts.resize(FIRSTS + DISTANCES + 1, 0);
        for token in tokens {
            counts[usize::from(OPENING[usize::from(token.first)].number)] += 1;
            counts[FIRSTS + usize::from(token.distance.number)] += 1;
        }
    }
}

fn literal(byte: u8) -> Token {
    Token { first: byte.into(), distance: Symbol::plain(DISTANCES as u16) }
}

fn copy(length: usize, distance: usize) -> Token {
    const { assert!(WIDTH <= LONGEST) };
    Token { first: (256 + length - SHORTEST) as u16, distance: Symbol::graded(distance - 1, 1, 0) }
}
