//! The 256 colours that a frame is painted in: its flat ones exactly, then the blends between them
//! that would be missed most. It depends on no pixel, so a band that is kept equals a fresh one.

use super::mask::FULL;
use crate::gamut::{Gamut, Use};
use crate::scene::Colour;

/// The index that no pixel has. In a GIF it leaves a pixel as it was.
pub const UNUSED: u8 = 0;
const ENTRIES: usize = 256;
/// The entries that may go to flat colours; edges need the rest.
const MOST_FLAT: usize = 200;
/// Past this many figure colours, the blends of one with another are not worth weighing.
const MOST_PAIRED: usize = 64;

/// Colours as three columns, so that the distances to all of them are worked out in vectors.
#[derive(Default)]
struct Swatches([Vec<f32>; 3]);

impl Swatches {
    fn push(&mut self, colour: Colour) {
        self.0.iter_mut().zip(colour.0).for_each(|(column, value)| column.push(value.into()));
    }

    fn get(&self, place: usize) -> Colour {
        Colour(self.0.each_ref().map(|column| column[place] as u8))
    }

    /// Squared, and weighted by how well the eye tells each channel apart. All are whole numbers.
    fn distances(&self, to: Colour) -> impl Iterator<Item = f32> {
        let ([reds, greens, blues], [red, green, blue]) = (&self.0, to.0.map(f32::from));
        reds.iter().zip(greens).zip(blues).map(move |((r, g), b)| {
            3.0 * (r - red).powi(2) + 4.0 * (g - green).powi(2) + 2.0 * (b - blue).powi(2)
        })
    }
}

/// Colours that are to have an index each, or one that is near.
#[derive(Default)]
pub struct Palette {
    /// From index 1 on.
    entries: Swatches,
    /// By ink, then coverage, then what lies under it; [`UNUSED`] until it is first needed.
    blends: Vec<[u8; ENTRIES]>,
}

impl Palette {
    pub fn new(gamut: &Gamut) -> Self {
        let blends = vec![[UNUSED; ENTRIES]; ENTRIES * usize::from(FULL) + 1];
        let mut palette = Self { entries: Swatches::default(), blends };
        let used_as = |usage| gamut.colours().filter(move |it| it.1 == usage).map(|it| it.0);
        for usage in [Use::Ground, Use::Figure, Use::Shade] {
            palette.add(used_as(usage).map(|colour| (colour, 1.0)), MOST_FLAT);
        }
        let (grounds, figures) = (used_as(Use::Ground), used_as(Use::Figure));
        let drawn: Vec<_> = grounds.clone().chain(figures).take(MOST_PAIRED).collect();
        let (grounds, mut edges) = (grounds.count(), Vec::new());
        for (place, &under) in drawn.iter().enumerate() {
            // Most edges lie on the ground.
            let weight = if place < grounds { 16.0 } else { 1.0 };
            for &ink in &drawn[place + 1..] {
                edges.extend((1..FULL).map(|cover| (mix(under, ink, cover), weight)));
            }
        }
        palette.add(edges.into_iter(), ENTRIES - 1);
        palette
    }

    fn len(&self) -> usize {
        self.entries.0[0].len()
    }

    /// Adds candidates until there are `limit` colours, each time the one that is missed most.
    fn add(&mut self, candidates: impl Iterator<Item = (Colour, f32)>, limit: usize) {
        let (mut colours, mut weights) = (Swatches::default(), Vec::new());
        for (colour, weight) in candidates {
            colours.push(colour);
            weights.push(weight);
        }
        // Whole numbers, unlike floats, have a maximum that vectorises.
        let mut missed = vec![i32::MAX; weights.len()];
        for place in 0..limit {
            if place == self.len() {
                let most = missed.iter().copied().max().filter(|&most| most > 0);
                match most.and_then(|most| missed.iter().position(|&it| it == most)) {
                    Some(chosen) => self.entries.push(colours.get(chosen)),
                    None => return,
                }
            }
            let distances = colours.distances(self.entries.get(place)).zip(&weights);
            for (missed, (distance, weight)) in missed.iter_mut().zip(distances) {
                *missed = ordered(distance * weight).min(*missed);
            }
        }
    }

    /// The index of the nearest colour. There is no dithering, so nothing flickers.
    pub fn index(&self, colour: Colour) -> u8 {
        let distances = || self.entries.distances(colour).map(ordered);
        let least = distances().min().unwrap_or(0);
        distances().position(|it| it == least).map_or(UNUSED, |place| place as u8 + 1)
    }

    /// The colour of an index.
    pub fn colour(&self, index: u8) -> Colour {
        self.entries.get(usize::from(index).saturating_sub(1))
    }

    /// Every colour, by index.
    pub fn colours(&self) -> Vec<Colour> {
        (0..=self.len()).map(|index| self.colour(index as u8)).collect()
    }

    /// What a pixel becomes when an ink covers some of it, or all.
    #[inline]
    pub fn blend(&mut self, under: u8, ink: u8, cover: u8) -> u8 {
        let row = usize::from(ink) * usize::from(FULL) + usize::from(cover);
        match self.blends[row][usize::from(under)] {
            UNUSED => {
                let blend = self.first_blend(under, ink, cover);
                self.blends[row][usize::from(under)] = blend;
                blend
            }
            known => known,
        }
    }

    #[cold]
    fn first_blend(&self, under: u8, ink: u8, cover: u8) -> u8 {
        self.index(mix(self.colour(under), self.colour(ink), cover))
    }
}

/// An integer that sorts as a float that is not negative does.
fn ordered(value: f32) -> i32 {
    value.to_bits() as i32
}

fn mix(under: Colour, ink: Colour, cover: u8) -> Colour {
    let channel = |i: usize| {
        let sum = u16::from(under.0[i]) * u16::from(FULL - cover)
            + u16::from(ink.0[i]) * u16::from(cover);
        ((sum + u16::from(FULL / 2)) / u16::from(FULL)) as u8
    };
    Colour(std::array::from_fn(channel))
}
