//! A tree of more nodes than can be drawn one by one, as a pixel image.

use super::forest::Forest;
use crate::canvas::Style;
use crate::geometry::{Point, Rect};
use crate::pixels::{Coat, Ink, Painter, Picture};

/// More branches than this only paint the same pixels again.
const MOST_BRANCHES: usize = 1_500_000;
/// A branch reaches its share in about one part in this many of the tree's height.
const LEAN: f32 = 16.0;

/// Each subtree gets a share of the width by its size, and its root stands in the middle of that.
pub(super) struct Dense {
    area: Rect,
    shares: Vec<f32>,
    pitch: f32,
    /// The slots that the user has moved.
    moved: Vec<(usize, Point)>,
}

impl Dense {
    pub fn new(forest: &Forest<'_>, area: Rect, moved: Vec<(usize, Point)>) -> Self {
        let mut sizes = vec![1u32; forest.len()];
        let mut total = 0;
        for slot in (0..forest.len()).rev() {
            let size = sizes[slot];
            *forest.parent(slot).map_or(&mut total, |parent| &mut sizes[parent]) += size;
        }
        // Once a slot is placed, its size gives way to where its next child's share starts.
        let (mut next_root, width) = (0, area.w / total as f32);
        let share = |slot: usize| {
            let size = sizes[slot];
            let next = forest.parent(slot).map_or(&mut next_root, |parent| &mut sizes[parent]);
            let start = std::mem::replace(next, *next + size);
            sizes[slot] = start;
            (start as f32 + size as f32 / 2.0) * width
        };
        let mut shares: Vec<f32> = (0..forest.len()).map(share).collect();
        // Where levels are close together, a branch takes several to lean over to its share.
        let lean = (LEAN / forest.levels.max(1) as f32).min(1.0);
        for (slot, parent) in
            (0..forest.len()).filter_map(|slot| Some((slot, forest.parent(slot)?)))
        {
            shares[slot] = shares[parent] + (shares[slot] - shares[parent]) * lean;
        }
        let (first, last) =
            shares.iter().fold((f32::MAX, 0f32), |(low, high), &it| (low.min(it), high.max(it)));
        if last - first > 1.0 {
            shares.iter_mut().for_each(|share| *share = (*share - first) * area.w / (last - first));
        }
        Self { area, shares, pitch: area.h / forest.levels.max(1) as f32, moved }
    }

    #[inline]
    pub fn point(&self, forest: &Forest<'_>, slot: usize) -> Point {
        let y = self.area.y + self.pitch * forest.level(slot) as f32;
        let shifts = self.moved.iter().filter(|(moved, _)| *moved == slot);
        let point = Point::new(self.area.x + self.shares[slot], y);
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
        for slot in (0..forest.len()).step_by(forest.len().div_ceil(MOST_BRANCHES).max(1) | 1) {
            let ends = [forest.parent(slot).unwrap_or(slot), slot].map(|it| self.point(forest, it));
            let coats = coats(slot);
            painter.segment(ends, thickness as usize, |painter, pixel| {
                painter.base(pixel, Ink::FORESHADOW);
                coats
                    .iter()
                    .enumerate()
                    .for_each(|(layer, &coat)| painter.coat(pixel, layer, coat));
            });
        }
        painter.finish()
    }
}
