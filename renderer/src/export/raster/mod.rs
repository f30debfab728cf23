//! Paints scenes in bands of rows. A band fits in the processor's cache, and only the parts of it that a
//! change touches are painted again.

mod band;
mod mask;
mod palette;
mod sprite;

use std::ops::Range;

pub use self::band::Band;
pub use self::palette::{Palette, UNUSED};
use self::sprite::{Cutter, Ink, Sprite};
use super::change::Memo;
use super::plane;
use crate::scene::{Colour, Gamut, Scene, Shape, Size};

/// The number of rows in a band; the last may have fewer.
pub const BAND_ROWS: usize = 16;

/// Paints one frame after another.
pub struct Painter {
    background: Option<Colour>,
    gamut: Gamut,
    cutter: Cutter,
    sprites: Memo<Sprite>,
    /// The time of each item that is a plane.
    times: Vec<u32>,
    bands: Vec<Band>,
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
        let height = size.height as i32;
        let band = |top: i32| Band::new(size.width, top..height.min(top + BAND_ROWS as i32));
        Self {
            background: None,
            gamut: Gamut::default(),
            cutter: Cutter::new(size),
            sprites: Memo::default(),
            times: Vec::new(),
            bands: (0..height).step_by(BAND_ROWS).map(band).collect(),
        }
    }

    pub fn band_count(&self) -> usize {
        self.bands.len()
    }

    /// Moves on to a scene, and lists the bands in which it may differ from the last.
    pub fn show(&mut self, mut scene: Scene) -> Vec<usize> {
        if self.gamut != scene.gamut || self.background.is_none() {
            self.cutter.set_palette(Palette::new(&scene.gamut));
            (self.gamut, self.sprites, self.background) = (scene.gamut, Memo::default(), None);
        }
        // With its time set aside a plane counts as kept, and only the rows that it alters change.
        let time = |shape: &mut Shape| match shape {
            Shape::Image { time, .. } => std::mem::take(time),
            _ => 0,
        };
        let times: Vec<u32> = scene.items.iter_mut().map(|item| time(&mut item.shape)).collect();
        let change = self.sprites.update(scene.items, |shape| self.cutter.sprite(shape));
        let bands = &mut self.bands[..];
        if self.background != Some(scene.background) {
            bands.iter_mut().for_each(|band| band.spoil(0..i32::MAX));
        }
        for sprite in &change.gone {
            under(bands, sprite).for_each(|band| band.spoil_under(sprite));
        }
        for ((sprite, kept), &time) in self.sprites.made().iter().zip(change.kept).zip(&times) {
            match (kept, &sprite.ink) {
                (None, _) => under(bands, sprite).for_each(|band| band.spoil_under(sprite)),
                (Some(before), Ink::Plane { plane, .. }) => {
                    for band in under(bands, sprite) {
                        let rows = within(&sprite.rows, &band.rows);
                        if plane::changes(&plane.0, [self.times[before], time], rows) {
                            band.spoil_under(sprite);
                        }
                    }
                }
                (Some(_), Ink::Stamps(_)) => {}
            }
        }
        (self.background, self.times) = (Some(scene.background), times);
        (0..bands.len()).filter(|&band| bands[band].is_spoilt()).collect()
    }

    /// Brings one band up to date with the scene last shown.
    pub fn paint(&mut self, band: usize) -> &Band {
        let sprites = self.sprites.made().iter().zip(self.times.iter().copied());
        let background = self.background.map_or(UNUSED, |colour| self.cutter.ink(colour));
        self.bands[band].repaint(&mut self.cutter.palette, background, sprites);
        &self.bands[band]
    }

    /// The colours of the scene last shown, by index.
    pub fn colours(&self) -> Vec<Colour> {
        self.cutter.palette.colours()
    }

    /// Frees a band's pixels. It is painted whole if it is needed again.
    pub fn release(&mut self, band: usize) {
        self.bands[band].bytes = Vec::new();
        self.bands[band].spoil(0..i32::MAX);
    }
}

/// The bands that share rows with a sprite.
fn under<'a>(
    bands: &'a mut [Band],
    sprite: &Sprite,
) -> impl Iterator<Item = &'a mut Band> + use<'a> {
    let rows = within(&(0..(bands.len() * BAND_ROWS) as i32), &sprite.rows);
    bands[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)].iter_mut()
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
