//! Deflate for bands of flat colours. A general compressor searches at every byte; this one steps
//! by whole pixels and looks only to the left, above, and where the same pixels were last seen.

use super::huffman::{self, Bits};
use crate::export::raster::{Band, common};

const PIXEL: usize = 3;
const LONGEST: usize = 258;
const WINDOW: usize = 32_768;
const END_OF_BLOCK: usize = 256;
const TABLE_BITS: u32 = 12;

/// A byte, or a copy of earlier bytes. Each part is a symbol with extra bits.
#[derive(Clone, Copy)]
struct Token {
    first: Symbol,
    distance: Symbol,
}

#[derive(Clone, Copy, Default)]
struct Symbol {
    number: u16,
    extra: u16,
    extra_count: u8,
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

/// Compresses bands, each without reference to any other.
pub struct Deflater {
    tokens: Vec<Token>,
    /// Where each pair of pixels, and each pixel, last started a token.
    seen: Box<[[u32; 1 << TABLE_BITS]; 2]>,
}

impl Deflater {
    pub fn new() -> Self {
        Self { tokens: Vec::new(), seen: Box::new([[0; 1 << TABLE_BITS]; 2]) }
    }

    /// Appends a block that ends on a whole byte, so that it can be followed by any other.
    pub fn compress(&mut self, band: &Band, out: &mut Vec<u8>) {
        self.tokenise(&band.bytes, band.stride);
        let (mut firsts, mut distances) = ([0; 286], [0; 30]);
        firsts[END_OF_BLOCK] = 1;
        for token in &self.tokens {
            firsts[usize::from(token.first.number)] += 1;
            distances[usize::from(token.distance.number)] += u32::from(token.first.number > 255);
        }
        let (firsts, distances) = (huffman::codes(firsts, 15), huffman::codes(distances, 15));
        let mut bits = Bits::new(out);
        huffman::start_block(&mut bits, &firsts, &distances);
        for &Token { first, distance } in &self.tokens {
            bits.push_symbol(
                firsts[usize::from(first.number)],
                first.extra.into(),
                first.extra_count.into(),
            );
            if first.number > 255 {
                let code = distances[usize::from(distance.number)];
                bits.push_symbol(code, distance.extra.into(), distance.extra_count.into());
            }
        }
        // An empty stored block pads to the byte.
        bits.push_symbol(firsts[END_OF_BLOCK], 0, 3);
        bits.finish();
        out.extend([0, 0, 0xff, 0xff]);
    }

    fn tokenise(&mut self, bytes: &[u8], stride: usize) {
        self.tokens.clear();
        self.seen.as_flattened_mut().fill(0);
        for row in (0..bytes.len()).step_by(stride) {
            self.literals(&bytes[row..=row]);
            let (mut at, end) = (row + 1, row + stride);
            while at < end {
                let ahead = &bytes[at..end.min(at + LONGEST)];
                let (length, distance) = self.best_match(bytes, at, ahead, stride);
                match length {
                    0 => self.literals(&ahead[..PIXEL]),
                    _ => self.copy(length, distance),
                }
                at += length.max(PIXEL);
            }
        }
    }

    /// The length, in whole pixels' bytes, and the distance of the best copy of what is ahead.
    #[inline]
    fn best_match(
        &mut self,
        bytes: &[u8],
        at: usize,
        ahead: &[u8],
        stride: usize,
    ) -> (usize, usize) {
        let length = |distance: usize| match at.checked_sub(distance) {
            Some(from) if distance <= WINDOW => common(&bytes[from..], ahead) / PIXEL * PIXEL,
            _ => 0,
        };
        let mut best = (length(PIXEL), PIXEL);
        if best.0 >= 16 * PIXEL {
            return best;
        }
        let word = bytes[at..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word));
        let mut last_seen = |table: usize, pixels: u64| {
            let slot = pixels.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS);
            at - std::mem::replace(&mut self.seen[table][slot as usize], at as u32) as usize
        };
        for distance in [last_seen(1, word << 40), last_seen(0, word << 16), stride] {
            let length = length(distance);
            if length > best.0 {
                best = (length, distance);
            }
        }
        best
    }

    #[inline]
    fn literals(&mut self, bytes: &[u8]) {
        let token =
            |&byte: &u8| Token { first: Symbol::plain(byte.into()), distance: Symbol::default() };
        self.tokens.extend(bytes.iter().map(token));
    }

    #[inline]
    fn copy(&mut self, length: usize, distance: usize) {
        let first =
            if length == LONGEST { Symbol::plain(285) } else { Symbol::graded(length - 3, 2, 257) };
        self.tokens.push(Token { first, distance: Symbol::graded(distance - 1, 1, 0) });
    }
}
