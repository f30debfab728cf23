//! Some rows of a frame, kept from one frame to the next.

use std::ops::Range;

use super::mask::FULL;
use super::palette::Palette;
use super::sprite::{Ink, Sprite, Stamp};
use super::{overlap, within};
use crate::export::plane;
use crate::scene::Plane;

/// The columns that are painted again together.
const PATCH: usize = 32;

/// Painted rows, laid out as PNG wants them: a zero byte, then an index for each pixel.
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
            stride: 1 + width as usize,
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
            Ink::Plane { plane, x, .. } => self.spoil(*x..x + plane.0.width as i32),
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
        palette: &mut Palette,
        background: u8,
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
            spans.iter().for_each(|span| self.row(y, span).fill(background));
        }
        let rows = self.rows.clone();
        for (sprite, time) in sprites.filter(|(it, _)| !overlap(&it.rows, &rows).is_empty()) {
            for span in &spans {
                match &sprite.ink {
                    Ink::Stamps(stamps) => {
                        stamps.iter().for_each(|stamp| self.stamp(palette, stamp, span))
                    }
                    Ink::Plane { plane, x, indices } => {
                        self.plane(&plane.0, time, indices, (*x, &sprite.rows), span)
                    }
                }
            }
        }
        self.repainted = spans;
    }

    /// The pixels of each row.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(self.stride).map(|row| &row[1..])
    }

    #[inline]
    fn row(&mut self, y: i32, span: &Range<i32>) -> &mut [u8] {
        let row = &mut self.bytes[(y - self.rows.start) as usize * self.stride + 1..];
        &mut row[span.start as usize..span.end as usize]
    }

    #[inline]
    fn stamp(&mut self, palette: &mut Palette, stamp: &Stamp, span: &Range<i32>) {
        if overlap(&stamp.columns(), span).is_empty() {
            return;
        }
        let mut paint = |pixel: &mut u8, cover: u8| {
            *pixel = palette.blend(*pixel, stamp.ink, cover);
        };
        for y in overlap(&stamp.rows(), &self.rows) {
            let row = self.row(y, span);
            let columns = 0..row.len() as i32;
            for run in stamp.mask.row(y - stamp.y) {
                let x = stamp.x + i32::from(run.x) - span.start;
                if let (1, Some(pixel)) = (run.length, row.get_mut(x as usize)) {
                    paint(pixel, run.cover);
                    continue;
                }
                let pixels = &mut row[within(&columns, &(x..x + i32::from(run.length)))];
                match run.cover {
                    FULL => pixels.fill(stamp.ink),
                    cover => pixels.iter_mut().for_each(|pixel| paint(pixel, cover)),
                }
            }
        }
    }

    /// Copies a plane whose left edge is at `x`, and which lies on `rows`.
    fn plane(
        &mut self,
        plane: &Plane,
        time: u32,
        indices: &[u8; 256],
        (x, rows): (i32, &Range<i32>),
        span: &Range<i32>,
    ) {
        let columns = x..x + plane.width as i32;
        for y in overlap(rows, &self.rows) {
            let pixels = &mut self.row(y, span)[within(span, &columns)];
            let first = (y - rows.start) as usize * columns.len() + within(&columns, span).start;
            plane::inks(plane, time, first, pixels);
            pixels.iter_mut().for_each(|pixel| *pixel = indices[usize::from(*pixel)]);
        }
    }
}
