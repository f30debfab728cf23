//! Paints scenes in bands of rows. A band fits in the processor's cache, and only the bands that a
//! change touches are painted again.

mod mask;
mod sprite;

use std::ops::Range;

use self::mask::FULL;
use self::sprite::{Cutter, Ink, Sprite, Stamp};
use super::change::Memo;
use super::plane;
use crate::scene::{Colour, Plane, Scene, Shape, Size};

/// The number of rows in a band; the last may have fewer.
pub const BAND_ROWS: usize = 16;

/// Painted rows, laid out as PNG wants them: a zero byte, then red, green and blue for each pixel.
pub struct Band {
    pub bytes: Vec<u8>,
    /// The number of bytes in a row.
    pub stride: usize,
    rows: Range<i32>,
}

/// Paints one frame after another.
pub struct Painter {
    size: Size,
    background: Option<Colour>,
    cutter: Cutter,
    sprites: Memo<Sprite>,
    /// The time of each item that is a plane.
    times: Vec<u32>,
    band: Band,
}

fn overlap(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The part of `rows` that is within `whole`, counted from the top of `whole`.
fn within(whole: &Range<i32>, rows: &Range<i32>) -> Range<usize> {
    let rows = overlap(whole, rows);
    if rows.is_empty() {
        0..0
    } else {
        (rows.start - whole.start) as usize..(rows.end - whole.start) as usize
    }
}

impl Painter {
    pub fn new(size: Size) -> Self {
        let band = Band { bytes: Vec::new(), stride: 1 + 3 * size.width as usize, rows: 0..0 };
        Self {
            size,
            background: None,
            cutter: Cutter::new(size),
            sprites: Memo::default(),
            times: Vec::new(),
            band,
        }
    }

    pub fn band_count(&self) -> usize {
        (self.size.height as usize).div_ceil(BAND_ROWS)
    }

    fn rows_of(&self, band: usize) -> Range<i32> {
        (band * BAND_ROWS) as i32..(((band + 1) * BAND_ROWS) as i32).min(self.size.height as i32)
    }

    fn bands_of(&self, sprite: &Sprite) -> Range<usize> {
        let rows = within(&(0..self.size.height as i32), &sprite.rows);
        rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)
    }

    /// Moves on to a scene, and lists the bands in which it may differ from the last.
    pub fn show(&mut self, mut scene: Scene) -> Vec<usize> {
        // With its time set aside a plane counts as kept, and only the rows that it alters change.
        let time = |shape: &mut Shape| match shape {
            Shape::Image { time, .. } => std::mem::take(time),
            _ => 0,
        };
        let times: Vec<u32> = scene.items.iter_mut().map(|item| time(&mut item.shape)).collect();
        let change = self.sprites.update(scene.items, |shape| self.cutter.sprite(shape));
        let mut changed = vec![self.background != Some(scene.background); self.band_count()];
        for sprite in &change.gone {
            changed[self.bands_of(sprite)].fill(true);
        }
        for ((sprite, kept), &time) in self.sprites.made().iter().zip(change.kept).zip(&times) {
            match (kept, &sprite.ink) {
                (None, _) => changed[self.bands_of(sprite)].fill(true),
                (Some(before), Ink::Plane(plane, _)) => {
                    for band in self.bands_of(sprite) {
                        let rows = within(&sprite.rows, &self.rows_of(band));
                        changed[band] = changed[band]
                            || plane::changes(&plane.0, [self.times[before], time], rows);
                    }
                }
                (Some(_), Ink::Stamps(_)) => {}
            }
        }
        (self.background, self.times) = (Some(scene.background), times);
        (0..changed.len()).filter(|&band| changed[band]).collect()
    }

    /// Paints one band of the scene last shown.
    pub fn paint(&mut self, band: usize) -> &Band {
        let rows = self.rows_of(band);
        self.band.clear(rows.clone(), self.background.unwrap_or(Colour::hex(0)));
        for (sprite, &time) in self.sprites.made().iter().zip(&self.times) {
            match &sprite.ink {
                _ if overlap(&sprite.rows, &rows).is_empty() => {}
                Ink::Stamps(stamps) => stamps.iter().for_each(|stamp| self.band.stamp(stamp)),
                Ink::Plane(plane, x) => self.band.plane(&plane.0, time, *x, &sprite.rows),
            }
        }
        &self.band
    }
}

impl Band {
    /// The pixels of each row.
    pub fn rows(&self) -> impl Iterator<Item = &[[u8; 3]]> {
        self.bytes.chunks_exact(self.stride).map(|row| row[1..].as_chunks().0)
    }

    fn row(&mut self, y: i32) -> &mut [[u8; 3]] {
        self.bytes[(y - self.rows.start) as usize * self.stride..][1..self.stride].as_chunks_mut().0
    }

    fn clear(&mut self, rows: Range<i32>, colour: Colour) {
        self.bytes.resize(self.stride * rows.len(), 0);
        self.rows = rows;
        fill(self.row(self.rows.start), colour);
        for row in 1..self.rows.len() {
            self.bytes.copy_within(..self.stride, row * self.stride);
        }
    }

    fn stamp(&mut self, stamp: &Stamp) {
        // The channels lie 16 bits apart in one word, so that one multiplication blends all three.
        let spread = |[r, g, b]: [u8; 3]| u64::from(r) | u64::from(g) << 16 | u64::from(b) << 32;
        let (ink, full) = (spread(stamp.colour.0), u64::from(FULL));
        let blend = |pixel: &mut [u8; 3], cover: u64| {
            let sum = spread(*pixel) * (full - cover) + ink * cover + spread([FULL / 2; 3]);
            *pixel = [0, 16, 32].map(|shift| ((sum / full) >> shift) as u8);
        };
        for y in overlap(&stamp.rows(), &self.rows) {
            let row = self.row(y);
            let columns = 0..row.len() as i32;
            for run in stamp.mask.row(y - stamp.y) {
                let x = stamp.x + i32::from(run.x);
                if let (1, Some(pixel)) = (run.length, row.get_mut(x as usize)) {
                    blend(pixel, run.cover.into());
                    continue;
                }
                let pixels = &mut row[within(&columns, &(x..x + i32::from(run.length)))];
                match run.cover {
                    FULL => fill(pixels, stamp.colour),
                    cover => pixels.iter_mut().for_each(|pixel| blend(pixel, cover.into())),
                }
            }
        }
    }

    fn plane(&mut self, plane: &Plane, time: u32, x: i32, rows: &Range<i32>) {
        let mut palette = [[0; 3]; 256];
        palette.iter_mut().zip(&plane.palette).for_each(|(entry, colour)| *entry = colour.0);
        let inks = plane::inks(plane, time, within(rows, &self.rows));
        let (columns, frame) = (x..x + plane.width as i32, 0..(self.stride / 3) as i32);
        for (y, inks) in overlap(rows, &self.rows).zip(inks.chunks(columns.len().max(1))) {
            let pixels = &mut self.row(y)[within(&frame, &columns)];
            for (pixel, &ink) in pixels.iter_mut().zip(&inks[within(&columns, &frame)]) {
                *pixel = palette[usize::from(ink)];
            }
        }
    }
}

/// Sixteen pixels at a time, which is three whole vector registers.
#[inline]
fn fill(pixels: &mut [[u8; 3]], colour: Colour) {
    let (blocks, rest) = pixels.as_chunks_mut::<16>();
    if !blocks.is_empty() {
        let block = std::hint::black_box([colour.0; 16]);
        blocks.fill(block);
    }
    rest.fill(colour.0);
}

/// How many bytes at the start of `ahead` are those of `earlier`, which is no shorter.
#[inline]
pub fn common(earlier: &[u8], ahead: &[u8]) -> usize {
    let mut same = 0;
    for (&a, &b) in earlier.as_chunks::<8>().0.iter().zip(ahead.as_chunks::<8>().0) {
        let difference = u64::from_le_bytes(a) ^ u64::from_le_bytes(b);
        if difference != 0 {
            return same + difference.trailing_zeros() as usize / 8;
        }
        same += 8;
    }
    same + earlier[same..].iter().zip(&ahead[same..]).take_while(|(a, b)| a == b).count()
}
