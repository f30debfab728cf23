//! Some rows of a frame, kept from one frame to the next.

use std::ops::Range;

use super::mask::FULL;
use super::sprite::{Ink, Sprite, Stamp};
use super::{overlap, within};
use crate::export::plane;
use crate::scene::{Colour, Plane};

/// The columns that are painted again together.
const PATCH: usize = 32;

/// Painted rows, laid out as PNG wants them: a zero byte, then red, green and blue for each pixel.
pub struct Band {
    pub bytes: Vec<u8>,
    /// The number of bytes in a row.
    pub stride: usize,
    pub(super) rows: Range<i32>,
    columns: Range<i32>,
    /// For each patch, whether it is out of date.
    spoilt: Vec<bool>,
    /// The columns that were painted last.
    repainted: Vec<Range<i32>>,
}

impl Band {
    pub(super) fn new(width: u32, rows: Range<i32>) -> Self {
        Self {
            bytes: Vec::new(),
            stride: 1 + 3 * width as usize,
            rows,
            columns: 0..width as i32,
            spoilt: vec![false; (width as usize).div_ceil(PATCH)],
            repainted: Vec::new(),
        }
    }

    /// Whether the last painting may have changed any of these columns.
    pub fn is_repainted(&self, columns: Range<usize>) -> bool {
        let columns = columns.start as i32..columns.end as i32;
        self.repainted.iter().any(|it| !overlap(it, &columns).is_empty())
    }

    pub(super) fn is_spoilt(&self) -> bool {
        self.spoilt.contains(&true)
    }

    pub(super) fn spoil(&mut self, columns: Range<i32>) {
        let columns = within(&self.columns, &columns);
        self.spoilt[columns.start / PATCH..columns.end.div_ceil(PATCH)].fill(true);
    }

    pub(super) fn spoil_under(&mut self, sprite: &Sprite) {
        match &sprite.ink {
            Ink::Plane(plane, x) => self.spoil(*x..x + plane.0.width as i32),
            Ink::Stamps(stamps) => {
                stamps
                    .iter()
                    .for_each(|it| self.spoil(it.columns_in(overlap(&it.rows(), &self.rows))));
            }
        }
    }

    /// Paints what is spoilt, given every sprite of the frame with its time.
    pub(super) fn repaint<'a>(
        &mut self,
        background: Colour,
        sprites: impl Iterator<Item = (&'a Sprite, u32)>,
    ) {
        let (mut spans, mut start) = (Vec::new(), 0);
        for alike in self.spoilt.chunk_by(|a, b| a == b) {
            let end = self.columns.end.min(start + (alike.len() * PATCH) as i32);
            spans.extend(alike[0].then_some(start..end));
            start = end;
        }
        self.spoilt.fill(false);
        self.bytes.resize(self.stride * self.rows.len(), 0);
        for y in self.rows.clone() {
            spans.iter().for_each(|span| fill(self.row(y, span), background));
        }
        let rows = self.rows.clone();
        for (sprite, time) in sprites.filter(|(it, _)| !overlap(&it.rows, &rows).is_empty()) {
            for span in &spans {
                match &sprite.ink {
                    Ink::Stamps(stamps) => stamps.iter().for_each(|stamp| self.stamp(stamp, span)),
                    Ink::Plane(plane, x) => self.plane(&plane.0, time, *x, &sprite.rows, span),
                }
            }
        }
        self.repainted = spans;
    }

    /// The pixels of each row.
    pub fn rows(&self) -> impl Iterator<Item = &[[u8; 3]]> {
        self.bytes.chunks_exact(self.stride).map(|row| row[1..].as_chunks().0)
    }

    #[inline]
    fn row(&mut self, y: i32, span: &Range<i32>) -> &mut [[u8; 3]] {
        let row = &mut self.bytes[(y - self.rows.start) as usize * self.stride + 1..];
        &mut row.as_chunks_mut().0[span.start as usize..span.end as usize]
    }

    #[inline]
    fn stamp(&mut self, stamp: &Stamp, span: &Range<i32>) {
        if overlap(&stamp.columns(), span).is_empty() {
            return;
        }
        // The channels lie 16 bits apart in one word, so that one multiplication blends all three.
        let spread = |[r, g, b]: [u8; 3]| u64::from(r) | u64::from(g) << 16 | u64::from(b) << 32;
        let (ink, full) = (spread(stamp.colour.0), u64::from(FULL));
        let blend = |pixel: &mut [u8; 3], cover: u64| {
            let sum = spread(*pixel) * (full - cover) + ink * cover + spread([FULL / 2; 3]);
            *pixel = [0, 16, 32].map(|shift| ((sum / full) >> shift) as u8);
        };
        for y in overlap(&stamp.rows(), &self.rows) {
            let row = self.row(y, span);
            let columns = 0..row.len() as i32;
            for run in stamp.mask.row(y - stamp.y) {
                let x = stamp.x + i32::from(run.x) - span.start;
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

    fn plane(&mut self, plane: &Plane, time: u32, x: i32, rows: &Range<i32>, span: &Range<i32>) {
        let columns = x..x + plane.width as i32;
        if overlap(&columns, span).is_empty() {
            return;
        }
        let mut palette = [[0; 3]; 256];
        palette.iter_mut().zip(&plane.palette).for_each(|(entry, colour)| *entry = colour.0);
        let inks = plane::inks(plane, time, within(rows, &self.rows));
        for (y, inks) in overlap(rows, &self.rows).zip(inks.chunks(columns.len())) {
            let pixels = &mut self.row(y, span)[within(span, &columns)];
            for (pixel, &ink) in pixels.iter_mut().zip(&inks[within(&columns, span)]) {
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
