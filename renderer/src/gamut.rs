//! The flat colours of a scene, from which formats with a palette make theirs.

use crate::scene::{Colour, Item, Paint, Shape};

/// A rectangle whose sides are this long has other things drawn on it.
const GROUND_SIDE: f32 = 100.0;

/// What a colour is used for. A later use counts for more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Use {
    /// Pixels of a plane, which have no soft edges.
    Shade,
    /// Shapes and text.
    Figure,
    /// The background and the panels.
    Ground,
}

/// The colours that PNG and GIF keep exact. Any other, as on a soft edge, gets the nearest that
/// their palette has room for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Gamut(Vec<(Colour, Use)>);

impl Gamut {
    pub(crate) fn of(background: Colour, items: &[Item]) -> Self {
        let mut gamut = Self(vec![(background, Use::Ground)]);
        for item in items {
            match &item.shape {
                Shape::Rect(rect, _, paint) if rect.w.min(rect.h) >= GROUND_SIDE => {
                    gamut.add_paint(paint, Use::Ground);
                }
                Shape::Rect(_, _, paint)
                | Shape::Circle(_, _, paint)
                | Shape::Polygon(_, paint) => {
                    gamut.add_paint(paint, Use::Figure);
                }
                Shape::Line(_, stroke) | Shape::Lines(_, stroke) => {
                    gamut.add(stroke.colour, Use::Figure);
                }
                Shape::Text(text) => gamut.add(text.colour, Use::Figure),
                Shape::Image { plane, .. } => {
                    plane.0.palette.iter().for_each(|&colour| gamut.add(colour, Use::Shade));
                }
            }
        }
        gamut
    }

    fn add_paint(&mut self, paint: &Paint, inside: Use) {
        paint.fill.into_iter().for_each(|colour| self.add(colour, inside));
        paint.stroke.into_iter().for_each(|stroke| self.add(stroke.colour, Use::Figure));
    }

    #[inline]
    pub(crate) fn add(&mut self, colour: Colour, usage: Use) {
        let number = |Colour([r, g, b])| u32::from_be_bytes([0, r, g, b]);
        match self.0.binary_search_by_key(&number(colour), |&(known, _)| number(known)) {
            Ok(place) => self.0[place].1 = usage.max(self.0[place].1),
            Err(place) => self.0.insert(place, (colour, usage)),
        }
    }

    /// Each colour once, with its greatest use.
    pub(crate) fn colours(&self) -> impl Iterator<Item = (Colour, Use)> + Clone {
        self.0.iter().copied()
    }
}
