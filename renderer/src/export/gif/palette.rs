//! One palette for a whole film: its flat colours exactly, then the blends that matter most.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use searchreel_traces::Result;

use super::spread;
use crate::export::raster::{Painter, common};
use crate::export::workers;
use crate::scene::{Colour, Film, Paint, Scene, Shape};

/// One of a GIF's 256 entries must mean "unchanged".
const MOST_COLOURS: usize = 255;
/// The entries that may go to flat colours; edges need the rest.
const MOST_FLAT: usize = 200;
/// The number of frames that are painted to find the blends.
const SAMPLES: usize = 6;

/// The colours for a film, of which `keys` has the frames that are not in-between ones.
pub fn choose(film: &dyn Film, keys: &dyn Film) -> Result<Vec<Colour>> {
    let (mut drawn, mut shaded) = (FxHashSet::default(), FxHashSet::default());
    workers::in_order(
        0..keys.frame_count(),
        || |frame| flat_colours(&keys.scene(frame)),
        |_, [shapes, planes]| {
            drawn.extend(shapes);
            shaded.extend(planes);
            Ok(())
        },
    )?;
    let stretches = count_stretches(film);
    let weighed = |colours: FxHashSet<Colour>| {
        colours
            .into_iter()
            .map(|colour| (colour, stretches.get(&colour).map_or(1, |&count| count)))
            .collect()
    };
    let mut palette = Vec::new();
    add(&mut palette, weighed(drawn), MOST_FLAT);
    add(&mut palette, weighed(shaded), MOST_FLAT);
    add(&mut palette, stretches.into_iter().collect(), MOST_COLOURS);
    Ok(palette)
}

/// The colours of a scene's shapes, and those of its planes.
fn flat_colours(scene: &Scene) -> [FxHashSet<Colour>; 2] {
    let (mut shapes, mut planes) = (FxHashSet::from_iter([scene.background]), FxHashSet::default());
    for item in &scene.items {
        match &item.shape {
            Shape::Rect(_, _, paint) | Shape::Circle(_, _, paint) | Shape::Polygon(_, paint) => {
                let Paint { fill, stroke } = *paint;
                shapes.extend(fill.into_iter().chain(stroke.map(|stroke| stroke.colour)));
            }
            Shape::Line(_, stroke) | Shape::Lines(_, stroke) => shapes.extend([stroke.colour]),
            Shape::Text(text) => shapes.extend([text.colour]),
            Shape::Image { plane, .. } => planes.extend(&plane.0.palette),
        }
    }
    [shapes, planes]
}

/// How many stretches of pixels in the sampled frames have each colour.
fn count_stretches(film: &dyn Film) -> FxHashMap<Colour, u32> {
    let (mut painter, mut counts) = (Painter::new(film.size()), FxHashMap::default());
    for frame in spread(film.frame_count(), SAMPLES) {
        for band in painter.show(film.scene(frame)) {
            for same in painter.paint(band).rows().flat_map(|row| row.chunk_by(|a, b| a == b)) {
                *counts.entry(Colour(same[0])).or_default() += 1;
            }
        }
    }
    counts
}

/// Adds candidates until there are `limit` colours, each time the one that is missed most.
fn add(palette: &mut Vec<Colour>, candidates: BTreeMap<Colour, u32>, limit: usize) {
    let gap =
        |colour| palette.iter().map(|&entry| distance(entry, colour)).min().unwrap_or(u32::MAX);
    let entry = |(colour, count): (Colour, u32)| (colour, u64::from(count.isqrt()), gap(colour));
    let mut candidates: Vec<_> = candidates.into_iter().map(entry).collect();
    while palette.len() < limit {
        let missed = candidates.iter().max_by_key(|&&(_, weight, gap)| weight * u64::from(gap));
        let Some(&(chosen, _, 1..)) = missed else { return };
        palette.push(chosen);
        candidates
            .iter_mut()
            .for_each(|(colour, _, gap)| *gap = distance(*colour, chosen).min(*gap));
    }
}

/// Squared, and weighted by how well the eye tells each channel apart.
fn distance(a: Colour, b: Colour) -> u32 {
    (0..3)
        .map(|channel| [3, 4, 2][channel] * u32::from(a.0[channel].abs_diff(b.0[channel])).pow(2))
        .sum()
}

/// Finds the nearest entry for each pixel. There is no dithering, so nothing flickers.
pub struct Matcher<'a> {
    palette: &'a [Colour],
    known: FxHashMap<u32, u8>,
}

impl<'a> Matcher<'a> {
    pub fn new(palette: &'a [Colour]) -> Self {
        Self { palette, known: FxHashMap::default() }
    }

    pub fn index(&mut self, mut pixels: &[[u8; 3]], indices: &mut Vec<u8>) {
        indices.clear();
        while let Some(&pixel @ [r, g, b]) = pixels.first() {
            let nearest = || {
                let entries = self.palette.iter().zip(0..=u8::MAX);
                entries
                    .min_by_key(|&(&entry, _)| distance(entry, Colour(pixel)))
                    .map_or(0, |(_, index)| index)
            };
            let index = *self.known.entry(u32::from_le_bytes([r, g, b, 0])).or_insert_with(nearest);
            let same = 1 + common(pixels.as_flattened(), pixels[1..].as_flattened()) / 3;
            indices.resize(indices.len() + same, index);
            pixels = &pixels[same..];
        }
    }
}
