//! GIF's compression. A patch is mostly long runs of one index, which a general encoder looks up
//! pixel by pixel; this one jumps to the longest run that it has a code for.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::export::bits::{Bits, Field};
use crate::export::raster::common;

const INDEX_BITS: u8 = 8;
const CLEAR: u16 = 1 << INDEX_BITS;
const END: u16 = CLEAR + 1;
const LAST_CODE: u16 = 4095;

/// The strings of indices that have a code.
struct Dictionary {
    /// For each index, the codes of two of it, three of it, and so on.
    runs: Vec<Vec<u16>>,
    /// The other strings, by the code of all but their last index, and that index.
    others: FxHashMap<(u16, u8), u16>,
    latest: u16,
}

impl Dictionary {
    /// Takes the longest known string off the front, and gives a code to the one that is an index longer.
    #[inline]
    fn take(&mut self, rest: &mut &[u8]) -> u16 {
        self.latest += 1;
        let (first, runs) = (rest[0], &mut self.runs[usize::from(rest[0])]);
        let repeats = common(rest, &rest[1..rest.len().min(runs.len() + 1)]);
        let mut code = repeats.checked_sub(1).map_or(first.into(), |place| runs[place]);
        *rest = &rest[1 + repeats..];
        if rest.first() == Some(&first) {
            runs.push(self.latest);
            return code;
        }
        while let [next, after @ ..] = *rest {
            match self.others.entry((code, *next)) {
                Entry::Occupied(known) => (code, *rest) = (*known.get(), after),
                Entry::Vacant(new) => {
                    new.insert(self.latest);
                    break;
                }
            }
        }
        code
    }

    fn clear(&mut self) {
        self.runs.iter_mut().for_each(Vec::clear);
        self.others.clear();
        self.latest = END;
    }

    /// The bits that the next code takes.
    fn width(&self) -> u32 {
        self.latest.ilog2() + 1
    }
}

/// The size of an index in bits, and then the codes.
pub fn compress(mut indices: &[u8]) -> Vec<u8> {
    let mut dictionary =
        Dictionary { runs: vec![Vec::new(); 256], others: FxHashMap::default(), latest: END };
    let mut fields: Vec<Field> = vec![(CLEAR.into(), dictionary.width())];
    while !indices.is_empty() {
        let width = dictionary.width();
        fields.push((dictionary.take(&mut indices).into(), width));
        if dictionary.latest == LAST_CODE {
            fields.push((CLEAR.into(), dictionary.width()));
            dictionary.clear();
        }
    }
    fields.push((END.into(), dictionary.width()));
    let mut out = vec![INDEX_BITS];
    let mut bits = Bits::new(&mut out);
    bits.push_all(&fields, |&field| field);
    bits.finish();
    out.shrink_to_fit();
    out
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::compress;

    fn decompressed(indices: &[u8]) -> Vec<u8> {
        let (width, buffer) = (indices.len() as u16, compress(indices).into());
        let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 3 * 256]).unwrap();
        let frame = gif::Frame { width, height: 1, buffer, ..gif::Frame::default() };
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = encoder.into_inner().unwrap();
        gif::Decoder::new(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    #[test]
    fn runs_and_noise_come_back_wherever_they_end() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (last_index, longest_run) in [(255, 1), (2, 1), (2, 9), (255, 40), (1, 3000)] {
            let run = || vec![rng.random_range(0..=last_index); rng.random_range(1..=longest_run)];
            let indices: Vec<u8> = std::iter::repeat_with(run).flatten().take(65_535).collect();
            // Noise widens its codes near 256, and starts afresh near 3,900.
            for length in (1..5).chain(250..265).chain(3880..4000).chain([indices.len()]) {
                assert_eq!(decompressed(&indices[..length]), indices[..length]);
            }
        }
    }
}
