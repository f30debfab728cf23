//! The Huffman codes of deflate (RFC 1951).

use crate::export::bits::{Bits, Field};

/// The bits that stand for a symbol; none for one that is not used.
#[derive(Clone, Copy, Default)]
pub struct Code {
    bits: u16,
    length: u8,
}

impl Code {
    /// The symbol and the extra bits that follow it.
    #[inline]
    pub fn with(self, extra: u16, extra_count: u8) -> Field {
        (
            u64::from(self.bits) | u64::from(extra) << self.length,
            u32::from(self.length + extra_count),
        )
    }
}

/// A complete canonical code, no longer than `limit`, for symbols used so many times each.
pub fn codes<const N: usize>(mut counts: [u32; N], limit: u8) -> [Code; N] {
    // Decoders reject a code of fewer than two symbols.
    if counts.iter().filter(|&&count| count > 0).count() < 2 {
        counts[..2].iter_mut().for_each(|count| *count += 1);
    }
    let used = counts.iter().zip(0..).filter(|&(&count, _)| count > 0);
    let mut leaves: Vec<(u32, u16)> = used.map(|(&count, symbol)| (count, symbol)).collect();
    leaves.sort_unstable();
    let mut lengths = depths(&leaves);
    while lengths.iter().any(|&length| length > limit) {
        leaves.iter_mut().for_each(|(count, _)| *count = count.div_ceil(4));
        lengths = depths(&leaves);
    }
    let mut codes = [Code::default(); N];
    let mut next = [0_u32; 17];
    for (&(_, symbol), &length) in leaves.iter().zip(&lengths) {
        codes[usize::from(symbol)].length = length;
        next[usize::from(length) + 1] += 2;
    }
    for length in 1..next.len() {
        next[length] += 2 * next[length - 1];
    }
    for code in codes.iter_mut().filter(|code| code.length > 0) {
        let next = &mut next[usize::from(code.length)];
        code.bits = (*next as u16).reverse_bits() >> (16 - code.length);
        *next += 1;
    }
    codes
}

/// The depth in Huffman's tree of each leaf, given lightest first.
fn depths(leaves: &[(u32, u16)]) -> Vec<u8> {
    let mut weights: Vec<u32> = leaves.iter().map(|&(count, _)| count).collect();
    let mut parents = vec![0; 2 * leaves.len() - 1];
    let (mut leaf, mut branch) = (0, leaves.len());
    for node in leaves.len()..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let take_leaf =
                leaf < leaves.len() && (branch == node || weights[leaf] <= weights[branch]);
            let child = if take_leaf { &mut leaf } else { &mut branch };
            weight += weights[*child];
            parents[*child] = node;
            *child += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves.len());
    depths
}

/// Starts a block, not the last, that uses these codes.
pub fn start_block(bits: &mut Bits, literals: &[Code; 286], distances: &[Code; 30]) {
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let lengths: Vec<u8> = literals.iter().chain(distances).map(|code| code.length).collect();
    // Each is a symbol, its extra bits and their number. Symbols 17 and 18 stand for many zeros.
    let mut symbols: Vec<(usize, u16, u8)> = Vec::with_capacity(lengths.len());
    for same in lengths.chunk_by(|a, b| a == b).flat_map(|same| same.chunks(138)) {
        match (same[0], same.len() as u16) {
            (0, count @ 11..) => symbols.push((18, count - 11, 7)),
            (0, count @ 3..) => symbols.push((17, count - 3, 3)),
            _ => symbols.extend(same.iter().map(|&length| (usize::from(length), 0, 0))),
        }
    }
    let mut counts = [0; 19];
    symbols.iter().for_each(|&(symbol, ..)| counts[symbol] += 1);
    let codes = codes(counts, 7);
    for field in [(0b100, 3), (286 - 257, 5), (30 - 1, 5), (19 - 4, 4)] {
        bits.push(field);
    }
    ORDER.iter().for_each(|&symbol| bits.push((codes[symbol].length.into(), 3)));
    bits.push_all(&symbols, |&(symbol, extra, count)| codes[symbol].with(extra, count));
}
