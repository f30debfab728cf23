//! The Huffman codes of deflate (RFC 1951).

use crate::export::bits::{Bits, Field};
use crate::export::raster::common;

/// Leaves room for counts of 8 million, and a band has far fewer bytes.
const SYMBOL_BITS: u32 = 9;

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
    // Each is a count above its symbol, so that plain numbers are sorted.
    let (mut leaves, mut used) = ([0; N], 0);
    for (&count, symbol) in counts.iter().zip(0..) {
        leaves[used] = count << SYMBOL_BITS | symbol;
        used += usize::from(count > 0);
    }
    let leaves = &mut leaves[..used];
    leaves.sort_unstable();
    let mut weights: Vec<u32> = leaves.iter().map(|leaf| leaf >> SYMBOL_BITS).collect();
    let mut lengths = depths(&weights);
    while lengths.iter().any(|&length| length > limit) {
        weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(4));
        lengths = depths(&weights);
    }
    let mut codes = [Code::default(); N];
    let mut next = [0_u32; 17];
    for (&leaf, &length) in leaves.iter().zip(&lengths) {
        codes[leaf as usize % (1 << SYMBOL_BITS)].length = length;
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
fn depths(leaves: &[u32]) -> Vec<u8> {
    // The leaves, then the branches as they are made. Both lists end in a weight that never wins.
    let (count, mut parents) = (leaves.len(), vec![0; 2 * leaves.len()]);
    let mut weights = vec![u32::MAX; parents.len()];
    weights[..count].copy_from_slice(leaves);
    let (mut leaf, mut branch) = (0, count + 1);
    for node in count + 1..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let take_leaf = weights[leaf] <= weights[branch];
            let child = std::hint::select_unpredictable(take_leaf, leaf, branch);
            (weight, parents[child]) = (weight + weights[child], node);
            (leaf, branch) = (leaf + usize::from(take_leaf), branch + usize::from(!take_leaf));
        }
        weights[node] = weight;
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
    let mut lengths = [0; 286 + 30];
    lengths.iter_mut().zip(literals.iter().chain(distances)).for_each(|(to, it)| *to = it.length);
    // Each is a symbol, its extra bits and their number. Symbols 17 and 18 stand for many zeros.
    let (mut symbols, mut rest) = (Vec::with_capacity(lengths.len()), &lengths[..]);
    while let Some(&length) = rest.first() {
        let (symbol, taken) = match common(&[0; 138], &rest[..rest.len().min(138)]) {
            zeros @ 11.. => ((18, zeros as u16 - 11, 7), zeros),
            zeros @ 3.. => ((17, zeros as u16 - 3, 3), zeros),
            _ => ((usize::from(length), 0, 0), 1),
        };
        symbols.push(symbol);
        rest = &rest[taken..];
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
