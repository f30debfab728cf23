//! What a viewer shows, and the patches that change it.

use gif::{DisposalMethod, Frame};

use super::palette::Matcher;
use crate::export::raster::{BAND_ROWS, Painter, common};
use crate::scene::{Colour, Film};

/// The pixels that are compared at once with those of the frame before.
const STRETCH: usize = 32;

/// What a viewer shows after a frame.
pub struct Screen<'a> {
    film: &'a dyn Film,
    painter: Painter,
    matcher: Matcher<'a>,
    pub frame: Option<usize>,
    /// As they were painted, and as the palette has them.
    pixels: Vec<[u8; 3]>,
    indices: Vec<u8>,
    /// The index that leaves a pixel as it was.
    unchanged: u8,
}

impl<'a> Screen<'a> {
    pub fn new(film: &'a dyn Film, palette: &'a [Colour]) -> Self {
        let (size, unchanged) = (film.size(), palette.len() as u8);
        let count = size.width as usize * size.height as usize;
        Self {
            film,
            painter: Painter::new(size),
            matcher: Matcher::new(palette),
            frame: None,
            pixels: vec![[0; 3]; count],
            indices: vec![unchanged; count],
            unchanged,
        }
    }

    /// Moves on to a frame, and returns the smallest patch that does so.
    pub fn show(&mut self, frame: usize) -> Frame<'static> {
        let (width, unchanged) = (self.film.size().width as usize, self.unchanged);
        // The row, column and length of each stretch that differs, and their patches end to end.
        let (mut changes, mut patches, mut fresh) = (Vec::new(), Vec::new(), Vec::new());
        for band in self.painter.show(self.film.scene(frame)) {
            for (row, y) in self.painter.paint(band).rows().zip(band * BAND_ROWS..) {
                for (pixels, at) in row.chunks(STRETCH).zip((y * width..).step_by(STRETCH)) {
                    let painted = &mut self.pixels[at..][..pixels.len()];
                    if self.frame.is_some() && painted.as_flattened() == pixels.as_flattened() {
                        continue;
                    }
                    painted.copy_from_slice(pixels);
                    self.matcher.index(pixels, &mut fresh);
                    let shown = &mut self.indices[at..][..pixels.len()];
                    let first = common(shown, &fresh);
                    let pairs = shown[first..].iter().zip(&fresh[first..]);
                    let Some(last) = pairs.clone().rposition(|(old, new)| old != new) else {
                        continue;
                    };
                    let patch = |(old, &new)| if old == &new { unchanged } else { new };
                    patches.extend(pairs.take(last + 1).map(patch));
                    changes.push((y, at - y * width + first, last + 1));
                    shown.copy_from_slice(&fresh);
                }
            }
        }
        self.frame = Some(frame);
        let (top, bottom) =
            (changes.first().map_or(0, |it| it.0), changes.last().map_or(0, |it| it.0) + 1);
        let left = changes.iter().map(|&(_, x, _)| x).min().unwrap_or(0);
        let right = changes.iter().map(|&(_, x, length)| x + length).max().unwrap_or(1);
        let (mut buffer, mut rest) =
            (vec![unchanged; (right - left) * (bottom - top)], &patches[..]);
        for (y, x, length) in changes {
            buffer[(y - top) * (right - left) + x - left..][..length]
                .copy_from_slice(&rest[..length]);
            rest = &rest[length..];
        }
        Frame {
            dispose: DisposalMethod::Keep,
            transparent: Some(unchanged),
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            buffer: buffer.into(),
            ..Frame::default()
        }
    }
}
