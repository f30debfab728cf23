//! What a viewer shows, and the patches that change it.

use gif::{DisposalMethod, Frame};

use crate::export::raster::{BAND_ROWS, Painter, UNUSED, common};
use crate::scene::{Film, Gamut, Scene};

/// What a viewer shows after a frame.
pub struct Screen<'a> {
    film: &'a dyn Film,
    gamut: &'a Gamut,
    painter: Painter,
    pub frame: Option<usize>,
    pixels: Vec<u8>,
}

impl<'a> Screen<'a> {
    /// Every frame is painted in the one `gamut`.
    pub fn new(film: &'a dyn Film, gamut: &'a Gamut) -> Self {
        let size = film.size();
        let pixels = vec![UNUSED; size.width as usize * size.height as usize];
        Self { film, gamut, painter: Painter::new(size), frame: None, pixels }
    }

    /// Moves on to a frame, and returns the smallest patch that does so.
    pub fn show(&mut self, frame: usize) -> Frame<'static> {
        let width = self.film.size().width as usize;
        // The row, column and length of each stretch that differs, and their patches end to end.
        let (mut changes, mut patches) = (Vec::new(), Vec::new());
        let scene = Scene { gamut: self.gamut.clone(), ..self.film.scene(frame) };
        for band in self.painter.show(scene) {
            for (fresh, y) in self.painter.paint(band).rows().zip(band * BAND_ROWS..) {
                let shown = &mut self.pixels[y * width..][..width];
                let first = common(shown, fresh);
                let pairs = shown[first..].iter().zip(&fresh[first..]);
                let Some(last) = pairs.clone().rposition(|(old, new)| old != new) else {
                    continue;
                };
                let patch = |(old, &new)| if old == &new { UNUSED } else { new };
                patches.extend(pairs.take(last + 1).map(patch));
                changes.push((y, first, last + 1));
                shown.copy_from_slice(fresh);
            }
        }
        self.frame = Some(frame);
        let (top, bottom) =
            (changes.first().map_or(0, |it| it.0), changes.last().map_or(0, |it| it.0) + 1);
        let left = changes.iter().map(|&(_, x, _)| x).min().unwrap_or(0);
        let right = changes.iter().map(|&(_, x, length)| x + length).max().unwrap_or(1);
        let (mut buffer, mut rest) = (vec![UNUSED; (right - left) * (bottom - top)], &patches[..]);
        for (y, x, length) in changes {
            buffer[(y - top) * (right - left) + x - left..][..length]
                .copy_from_slice(&rest[..length]);
            rest = &rest[length..];
        }
        Frame {
            dispose: DisposalMethod::Keep,
            transparent: Some(UNUSED),
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            buffer: buffer.into(),
            ..Frame::default()
        }
    }
}
