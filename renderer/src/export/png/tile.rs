//! Finds the repeats in a tile of flat colours. A general compressor searches at every byte; this
//! steps by whole pixels and looks only to the left, above, and where the same pixels last were.

use crate::export::raster::{Band, common};

const PIXEL: usize = 3;
const LONGEST: usize = 258;
const WINDOW: usize = 32_768;
const TABLE_BITS: u32 = 10;
/// The bytes in a row of a tile.
pub const WIDTH: usize = 2 * LONGEST;
/// A tile keeps each row after the pixel to its left, which a flat stretch carries on from.
const STRIDE: usize = PIXEL + WIDTH;

/// A byte, or a copy of earlier bytes.
#[derive(Clone, Copy)]
pub struct Token {
    pub first: Symbol,
    pub distance: Symbol,
}

/// A symbol of deflate, with its extra bits.
#[derive(Clone, Copy, Default)]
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

/// Some columns of a band. Its tokens depend on no other pixels, so they last until these change.
#[derive(Clone, Default)]
pub struct Tile {
    bytes: Vec<u8>,
    tokens: Vec<Token>,
    /// Where each row's tokens start, and where the last row's end.
    starts: Vec<usize>,
    /// How often each first symbol is used, and then each distance symbol.
    pub counts: Vec<u32>,
}

impl Tile {
    pub fn row(&self, row: usize) -> &[Token] {
        &self.tokens[self.starts[row]..self.starts[row + 1]]
    }

    /// Takes on the pixels of the band's `number`th tile, and says whether they differ.
    pub fn update(&mut self, band: &Band, number: usize) -> bool {
        let (left, right) = (1 + number * WIDTH, band.stride.min(1 + (number + 1) * WIDTH));
        let context = if number == 0 { 0 } else { PIXEL };
        if !band.is_repainted((left - 1 - context) / PIXEL..(right - 1) / PIXEL) {
            return false;
        }
        let mut changed = self.bytes.is_empty();
        // The spare bytes let a whole word be read at the last pixel.
        self.bytes.resize(band.bytes.len() / band.stride * STRIDE + 8, 0);
        for (kept, row) in self.bytes.chunks_exact_mut(STRIDE).zip(band.bytes.chunks(band.stride)) {
            let (kept, row) =
                (&mut kept[PIXEL - context..PIXEL + right - left], &row[left - context..right]);
            if changed || kept != row {
                kept.copy_from_slice(row);
                changed = true;
            }
        }
        if changed {
            self.tokenise(PIXEL - context..PIXEL + right - left, band.stride);
        }
        changed
    }

    /// `columns` are the bytes of each kept row that are real, and `stride` is the band's.
    fn tokenise(&mut self, columns: std::ops::Range<usize>, stride: usize) {
        self.tokens.clear();
        self.starts = vec![0];
        let (bytes, tokens) = (&self.bytes[..], &mut self.tokens);
        // Where each pixel, and each pair of pixels, last started a token.
        let mut seen = [[0_u16; 1 << TABLE_BITS]; 2];
        for row in 0..bytes.len() / STRIDE {
            if columns.start > 0 {
                tokens.push(literal(0));
            }
            let mut column = PIXEL;
            while column < columns.end {
                let at = row * STRIDE + column;
                let ahead = &bytes[at..at + LONGEST.min(columns.end - column)];
                let run =
                    if column > columns.start { common(&bytes[at - PIXEL..], ahead) } else { 0 };
                let (mut length, mut distance) = (run / PIXEL * PIXEL, PIXEL);
                if length < ahead.len().min(16 * PIXEL) {
                    let word =
                        bytes[at..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word));
                    let mut last_seen = |table: usize, pixels: u64| {
                        let slot = pixels.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS);
                        usize::from(std::mem::replace(&mut seen[table][slot as usize], at as u16))
                    };
                    for from in [
                        last_seen(0, word << 40),
                        last_seen(1, word << 16),
                        at.saturating_sub(STRIDE),
                    ] {
                        // To do better, it must also match the pixel after the best so far.
                        if from == 0 || bytes[from + length] != bytes[at + length] {
                            continue;
                        }
                        let back = (row - from / STRIDE) * stride + column - from % STRIDE;
                        let same = common(&bytes[from..], ahead).min(columns.end - from % STRIDE);
                        if same >= length + PIXEL && back <= WINDOW {
                            (length, distance) = (same / PIXEL * PIXEL, back);
                        }
                    }
                }
                match length {
                    0 => tokens.extend(ahead[..PIXEL].iter().map(|&byte| literal(byte))),
                    _ => tokens.push(copy(length, distance)),
                }
                column += length.max(PIXEL);
            }
            self.starts.push(tokens.len());
        }
        self.counts = vec![0; FIRSTS + DISTANCES + 1];
        for token in &self.tokens {
            self.counts[usize::from(token.first.number)] += 1;
            self.counts[FIRSTS + usize::from(token.distance.number)] += 1;
        }
    }
}

/// The numbers of first symbols and of distance symbols. A byte has the distance past the last.
pub const FIRSTS: usize = 286;
pub const DISTANCES: usize = 30;

fn literal(byte: u8) -> Token {
    Token { first: Symbol::plain(byte.into()), distance: Symbol::plain(DISTANCES as u16) }
}

fn copy(length: usize, distance: usize) -> Token {
    let first =
        if length == LONGEST { Symbol::plain(285) } else { Symbol::graded(length - 3, 2, 257) };
    Token { first, distance: Symbol::graded(distance - 1, 1, 0) }
}
