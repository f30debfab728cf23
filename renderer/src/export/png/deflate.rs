//! Deflate for a band that changes a little from frame to frame.

use super::huffman::{self, Code};
use super::tile::{self, DISTANCES, FIRSTS, OPENING, OPENINGS, Tile, Token};
use crate::export::bits::Bits;
use crate::export::raster::Band;

const END_OF_BLOCK: usize = 256;

/// Compresses one band again and again, without reference to any other.
#[derive(Clone, Default)]
pub struct Deflater {
    tiles: Vec<Tile>,
}

impl Deflater {
    /// Takes on the band's pixels, and says whether any differ.
    pub fn update(&mut self, band: &Band) -> bool {
        self.tiles.resize_with((band.stride - 1).div_ceil(tile::WIDTH), Tile::default);
        let tiles = self.tiles.iter_mut().enumerate();
        tiles.fold(false, |changed, (number, tile)| changed | tile.update(band, number))
    }

    /// Appends a block that ends on a whole byte, so that it can be followed by any other.
    pub fn compress(&self, band: &Band, out: &mut Vec<u8>) {
        let (mut firsts, mut distances) = ([0; FIRSTS], [0; DISTANCES]);
        firsts[END_OF_BLOCK] = 1;
        for tile in &self.tiles {
            firsts.iter_mut().zip(&tile.counts).for_each(|(sum, count)| *sum += u32::from(*count));
            distances
                .iter_mut()
                .zip(&tile.counts[FIRSTS..])
                .for_each(|(sum, count)| *sum += u32::from(*count));
        }
        let (firsts, distances) = (huffman::codes(firsts, 15), huffman::codes(distances, 15));
        let mut bits = Bits::new(out);
        huffman::start_block(&mut bits, &firsts, &distances);
        let openings =
            OPENING.map(|it| firsts[usize::from(it.number)].with(it.extra, it.extra_count));
        // A byte's distance takes no bits, which spares the loop a branch.
        let distances: [Code; 32] =
            std::array::from_fn(|i| distances.get(i).copied().unwrap_or_default());
        for row in 0..band.bytes.len() / band.stride {
            for tile in &self.tiles {
                bits.push_all(tile.row(row), |&Token { first, distance }| {
                    let (a, a_count) = openings[usize::from(first) % OPENINGS];
                    let (b, b_count) = distances[usize::from(distance.number) % distances.len()]
                        .with(distance.extra, distance.extra_count);
                    (a | b << a_count, a_count + b_count)
                });
            }
        }
        // An empty stored block pads to the byte.
        bits.push(firsts[END_OF_BLOCK].with(0, 3));
        bits.finish();
        out.extend([0, 0, 0xff, 0xff]);
    }
}
