//! Items made ready to paint.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::mask::{Mask, flatten};
use crate::export::path;
use crate::geometry::{Point, Rect};
use crate::scene::{Colour, Paint, Plane, Shape, Shared, Size, Stroke, Text};
use crate::text::{self, Glyph};

/// The places across a pixel at which a glyph can start.
const PHASES: i32 = 2;
/// How many glyph masks are kept; text that grows needs new ones in every frame.
const REMEMBERED: usize = 4096;

/// A mask in a colour, moved by whole pixels.
pub struct Stamp {
    pub mask: Rc<Mask>,
    pub x: i32,
    pub y: i32,
    pub colour: Colour,
}

impl Stamp {
    pub fn rows(&self) -> Range<i32> {
        let rows = self.mask.rows();
        rows.start + self.y..rows.end + self.y
    }

    pub fn columns(&self) -> Range<i32> {
        self.mask.columns.start + self.x..self.mask.columns.end + self.x
    }

    /// The columns that it reaches in some of its rows.
    pub fn columns_in(&self, rows: Range<i32>) -> Range<i32> {
        let columns = self.mask.columns_in(rows.start - self.y..rows.end - self.y);
        columns.start + self.x..columns.end + self.x
    }
}

pub enum Ink {
    Stamps(Vec<Stamp>),
    /// A plane and its left edge.
    Plane(Shared<Plane>, i32),
}

pub struct Sprite {
    pub rows: Range<i32>,
    pub ink: Ink,
}

/// A glyph's mask, and where its corner lies from the glyph's origin.
type GlyphMask = (Rc<Mask>, [i32; 2]);

/// Makes the sprites for frames of one size.
pub struct Cutter {
    size: Size,
    /// By glyph, size and phase.
    glyphs: FxHashMap<(Glyph, u32, i32), GlyphMask>,
}

/// A coordinate that can be added to without overflow.
fn whole(value: f32) -> i32 {
    value.round().clamp(-1e8, 1e8) as i32
}

impl Cutter {
    pub fn new(size: Size) -> Self {
        Self { size, glyphs: FxHashMap::default() }
    }

    pub fn sprite(&mut self, shape: &Shape) -> Sprite {
        let stamps = match shape {
            Shape::Image { at, plane, .. } => {
                let rows = whole(at.y)..whole(at.y) + plane.0.height as i32;
                return Sprite { rows, ink: Ink::Plane(plane.clone(), whole(at.x)) };
            }
            Shape::Text(text) => self.text(text),
            Shape::Rect(rect, radius, paint) if is_solid(paint) => {
                self.rounded(*rect, *radius, paint)
            }
            Shape::Circle(centre, radius, paint) if is_solid(paint) => {
                self.rounded(Rect::around(*centre, 2.0 * radius, 2.0 * radius), *radius, paint)
            }
            _ => path::of(shape).map_or_else(Vec::new, |(segments, paint)| {
                let contours = flatten(&segments);
                let outline =
                    |stroke| Mask::stroked(contours.iter().map(Vec::as_slice), stroke, self.size);
                painted(&paint, || Mask::filled(&contours, self.size), outline)
            }),
        };
        let rows = stamps.iter().map(Stamp::rows).filter(|rows| !rows.is_empty());
        let rows = rows.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        Sprite { rows, ink: Ink::Stamps(stamps) }
    }

    fn rounded(&self, rect: Rect, radius: f32, paint: &Paint) -> Vec<Stamp> {
        if rect.w <= 0.0 || rect.h <= 0.0 {
            return Vec::new();
        }
        let mask = |width| Mask::rounded(rect, path::fitting(radius, rect), width, self.size);
        painted(paint, || mask(None), |stroke| mask(Some(stroke.width)))
    }

    fn text(&mut self, text: &Text) -> Vec<Stamp> {
        if self.glyphs.len() > REMEMBERED {
            self.glyphs.clear();
        }
        let stamp = |placed: &text::Placed| {
            let at = path::origin(text) + placed.at * text.size;
            let fine_x = whole(at.x * PHASES as f32);
            let (x, phase) = (fine_x.div_euclid(PHASES), fine_x.rem_euclid(PHASES));
            let entry = self.glyphs.entry((placed.glyph, text.size.to_bits(), phase));
            let (mask, [dx, dy]) =
                entry.or_insert_with(|| glyph_mask(placed.glyph, text.size, phase));
            Stamp { mask: Rc::clone(mask), x: x + *dx, y: whole(at.y) + *dy, colour: text.colour }
        };
        text::shape(&text.string, text.weight).glyphs.iter().map(stamp).collect()
    }
}

fn is_solid(paint: &Paint) -> bool {
    paint.stroke.is_none_or(|stroke| stroke.dash.is_none())
}

fn painted(
    paint: &Paint,
    inside: impl Fn() -> Mask,
    outline: impl Fn(Stroke) -> Mask,
) -> Vec<Stamp> {
    let fill = paint.fill.map(|colour| (inside(), colour));
    let stroke = paint.stroke.map(|stroke| (outline(stroke), stroke.colour));
    let stamp = |(mask, colour)| Stamp { mask: Rc::new(mask), x: 0, y: 0, colour };
    fill.into_iter().chain(stroke).map(stamp).collect()
}

fn glyph_mask(glyph: Glyph, size: f32, phase: i32) -> GlyphMask {
    let mut contours = flatten(&glyph.outline(size));
    let bounds = Rect::bounding(contours.iter().flatten().copied()).unwrap_or_default();
    let corner = Point::new(bounds.x.floor(), bounds.y.floor());
    let shift = Point::new(phase as f32 / PHASES as f32, 0.0) - corner;
    contours.iter_mut().flatten().for_each(|point| *point = *point + shift);
    let mask = Mask::filled(&contours, Size { width: 4096, height: 4096 });
    (Rc::new(mask), [whole(corner.x), whole(corner.y)])
}
