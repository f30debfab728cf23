//! A tree of more nodes than can be drawn one by one, as a pixel image.

use rustc_hash::FxHashMap;

use super::forest::Forest;
use crate::canvas::Style;
use crate::geometry::{Point, Rect};
use crate::pixels::{Coat, Ink, Painter, Picture};

/// More short branches than this only paint the same pixels again, so the rest are passed over.
const BRANCHES_PER_PIXEL: usize = 2;
/// Near the root each branch shows, so none of the first ones is.
const TRUNK: usize = 50_000;
/// From this many pixels between levels on, a branch costs more to paint than to look up.
const LONG_BRANCH: f32 = 5.0;
/// A branch reaches its share in about one part in this many of the tree's height.
const LEAN: f32 = 16.0;

/// Each subtree gets a share of the width by its size, and its root stands in the middle of that.
pub(super) struct Dense {
    area: Rect,
    /// Each slot's place along its level, in nodes; the leftmost of them; and the width of a node.
    places: Vec<f32>,
    left: f32,
    unit: f32,
    pitch: f32,
    /// The slots that the user has moved.
    moved: Vec<(usize, Point)>,
}

/// The middle of each slot's share, counted in nodes. There are millions, so one array holds in
/// turn each slot's size, its offset from its parent, and its place.
fn middles(forest: &Forest<'_>) -> Vec<f32> {
    // The last entry stands for a parent of all the roots.
    let count = forest.len();
    let mut values = vec![1.0; count + 1];
    let parent = |slot: usize| forest.parent(slot).unwrap_or(count);
    for slot in (0..count).rev() {
        values[parent(slot)] += values[slot];
    }
    // Children take twice their size off their parent's, from the right. That leaves it at 2 - size.
    for slot in (0..count).rev() {
        let (size, edge) = (2.0 - values[slot], &mut values[parent(slot)]);
        *edge -= 2.0 * size;
        values[slot] = (*edge + size - 1.0) / 2.0;
    }
    values[count] = 0.0;
    for slot in 0..count {
        values[slot] += values[parent(slot)];
    }
    values.truncate(count);
    values
}

impl Dense {
    pub fn new(forest: &Forest<'_>, area: Rect, moved: Vec<(usize, Point)>) -> Self {
        let mut places = middles(forest);
        // Where levels are close together, a branch takes several to lean over to its share.
        let lean = (LEAN / forest.levels.max(1) as f32).min(1.0);
        let (mut left, mut right) = (-0.5, 0.5);
        for slot in 0..places.len() {
            let from = places[forest.parent(slot).unwrap_or(slot)];
            let place = from + (places[slot] - from) * lean;
            places[slot] = place;
            if !(left..=right).contains(&place) {
                (left, right) = (place.min(left), place.max(right));
            }
        }
        // A tree that is nearly a chain is not blown up to the whole width.
        let width = (right - left).max(places.len() as f32 / area.w.max(1.0));
        let (left, pitch) = ((left + right - width) / 2.0, area.h / forest.levels.max(1) as f32);
        Self { area, places, left, unit: area.w / width, pitch, moved }
    }

    #[inline]
    pub fn point(&self, forest: &Forest<'_>, slot: usize) -> Point {
        let x = self.area.x + self.unit * (self.places[slot] - self.left);
        let point = Point::new(x, self.area.y + self.pitch * forest.level(slot) as f32);
        let shifts = self.moved.iter().filter(|(moved, _)| *moved == slot);
        shifts.fold(point, |point, (_, shift)| self.area.nearest(point + *shift))
    }

    /// Paints each slot's branch with its coats, one to a layer. `coats` is asked in order of slots.
    pub fn paint<const N: usize>(
        &self,
        forest: &Forest<'_>,
        style: Style<'_>,
        mut coats: impl FnMut(usize) -> [Coat; N],
    ) -> Picture {
        let mut painter = Painter::new(self.area.grown(2.0, 2.0), N, style);
        let thickness = match forest.len() {
            ..10_000 => 2.6,
            10_000..200_000 => 1.6,
            _ => 1.0,
        };
        let thickness = (thickness * style.scale).round().max(1.0);
        let paint = |painter: &mut Painter, ends: [Point; 2], coats: [Coat; N]| {
            painter.segment(ends, thickness as usize, |painter, pixel| {
                painter.base(pixel, Ink::FORESHADOW);
                (0..N).for_each(|layer| painter.coat(pixel, layer, coats[layer]));
            });
        };
        let ends = |slot: usize| {
            [self.point(forest, forest.parent(slot).unwrap_or(slot)), self.point(forest, slot)]
        };
        if self.pitch * style.scale < LONG_BRANCH {
            // An odd stride does not favour the first or the second of two children.
            let stride = forest.len().div_ceil(painter.pixel_count() * BRANCHES_PER_PIXEL) | 1;
            let trunk = forest.len().min(TRUNK);
            for slot in (0..trunk).chain((trunk..forest.len()).step_by(stride)) {
                paint(&mut painter, ends(slot), coats(slot));
            }
        } else {
            // A level has only so many pixels, so branches that share both ends are painted as one.
            let mut bundles = FxHashMap::default();
            for (ends, coats) in (0..forest.len()).map(|slot| (ends(slot), coats(slot))) {
                let [a, b] = ends.map(|end| end * style.scale);
                let pixels = [a.x as u16, a.y as u16, b.x as u16, b.y as u16];
                let (_, earliest) = bundles.entry(pixels).or_insert((ends, coats));
                (0..N).for_each(|layer| earliest[layer] = earliest[layer].or_earlier(coats[layer]));
            }
            bundles.into_values().for_each(|(ends, coats)| paint(&mut painter, ends, coats));
        }
        painter.finish()
    }
}

#[cfg(test)]
mod tests {
    use searchreel_traces::format::read_from;

    use super::super::TreeDetail;
    use super::*;

    #[test]
    fn each_subtree_is_centred_in_a_share_as_wide_as_its_size() {
        let trace = r#"{"searchreel": 1, "start": "S", "goal": "G"}
            {"event": "push", "at": "S", "z": 0}
            {"event": "pop", "at": "S"}
            {"event": "push", "at": "A", "z": 1}
            {"event": "push", "at": "B", "z": 1}
            {"event": "pop", "at": "A"}
            {"event": "push", "at": "C", "z": 2}
            {"event": "push", "at": "D", "z": 2}"#;
        let run = read_from(trace.as_bytes(), &Default::default()).unwrap().run;
        assert_eq!(middles(&Forest::new(&run, TreeDetail::Full)), [0.0, -0.5, 1.5, -1.0, 0.0]);
    }
}
