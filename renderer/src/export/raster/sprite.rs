//! Items made ready to paint.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::mask::{Mask, flatten};
use super::palette::Palette;
use crate::export::path;
use crate::geometry::{Point, Rect};
use crate::scene::{Colour, Paint, Plane, Shape, Shared, Size, Stroke, Text};
use crate::text::{self, Glyph};

/// The places across a pixel at which a glyph can start.
const PHASES: i32 = 2;
/// How many masks of each kind are kept; text that grows needs new ones in every frame.
const REMEMBERED: usize = 4096;

/// A mask in a colour, moved by whole pixels.
pub struct Stamp {
    pub mask: Rc<Mask>,
    pub x: i32,
    pub y: i32,
    /// An index of the palette.
    pub ink: u8,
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
    /// With its left edge, and the index for each of its own colours.
    Plane {
        plane: Shared<Plane>,
        x: i32,
        indices: Box<[u8; 256]>,
    },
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
    /// By the bits of its rectangle, radius and outline. A node is drawn again whenever its state changes.
    discs: FxHashMap<([u32; 5], Option<u32>), Rc<Mask>>,
    inks: FxHashMap<Colour, u8>,
    pub palette: Palette,
}

/// A coordinate that can be added to without overflow.
fn whole(value: f32) -> i32 {
    value.round().clamp(-1e8, 1e8) as i32
}

impl Cutter {
    pub fn new(size: Size) -> Self {
        let (glyphs, discs, inks) = Default::default();
        Self { size, glyphs, discs, inks, palette: Palette::default() }
    }

    /// Earlier sprites are of no use after this.
    pub fn set_palette(&mut self, palette: Palette) {
        self.inks.clear();
        self.palette = palette;
    }

    pub fn ink(&mut self, colour: Colour) -> u8 {
        *self.inks.entry(colour).or_insert_with(|| self.palette.index(colour))
    }

    pub fn sprite(&mut self, shape: &Shape) -> Sprite {
        let stamps = match shape {
            Shape::Image { at, plane, .. } => {
                let rows = whole(at.y)..whole(at.y) + plane.0.height as i32;
                let mut indices = Box::new([self.ink(Colour::hex(0)); 256]);
                indices.iter_mut().zip(&plane.0.palette).for_each(|(to, &it)| *to = self.ink(it));
                return Sprite {
                    rows,
                    ink: Ink::Plane { plane: plane.clone(), x: whole(at.x), indices },
                };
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
                self.painted(&paint, |cutter, stroke| {
                    Rc::new(match stroke {
                        Some(stroke) => {
                            Mask::stroked(contours.iter().map(Vec::as_slice), stroke, cutter.size)
                        }
                        None => Mask::filled(&contours, cutter.size),
                    })
                })
            }),
        };
        let rows = stamps.iter().map(Stamp::rows).filter(|rows| !rows.is_empty());
        let rows = rows.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        Sprite { rows, ink: Ink::Stamps(stamps) }
    }

    /// The inside and then the outline, each with the `mask` of its stroke.
    fn painted(
        &mut self,
        paint: &Paint,
        mask: impl Fn(&mut Self, Option<Stroke>) -> Rc<Mask>,
    ) -> Vec<Stamp> {
        let inside = paint.fill.map(|colour| (None, colour));
        let outline = paint.stroke.map(|stroke| (Some(stroke), stroke.colour));
        let stamp = |(stroke, colour)| Stamp {
            mask: mask(self, stroke),
            x: 0,
            y: 0,
            ink: self.ink(colour),
        };
        inside.into_iter().chain(outline).map(stamp).collect()
    }

    fn rounded(&mut self, rect: Rect, radius: f32, paint: &Paint) -> Vec<Stamp> {
        if rect.w <= 0.0 || rect.h <= 0.0 {
            return Vec::new();
        }
        if self.discs.len() > REMEMBERED {
            self.discs.clear();
        }
        let radius = path::fitting(radius, rect);
        self.painted(paint, |Self { discs, size, .. }, stroke| {
            let width = stroke.map(|stroke| stroke.width);
            let key = (
                [rect.x, rect.y, rect.w, rect.h, radius].map(f32::to_bits),
                width.map(f32::to_bits),
            );
            Rc::clone(
                discs
                    .entry(key)
                    .or_insert_with(|| Rc::new(Mask::rounded(rect, radius, width, *size))),
            )
        })
    }

    fn text(&mut self, text: &Text) -> Vec<Stamp> {
        if self.glyphs.len() > REMEMBERED {
            self.glyphs.clear();
        }
        let ink = self.ink(text.colour);
        let stamp = |placed: &text::Placed| {
            let at = path::origin(text) + placed.at * text.size;
            let fine_x = whole(at.x * PHASES as f32);
            let (x, phase) = (fine_x.div_euclid(PHASES), fine_x.rem_euclid(PHASES));
            let entry = self.glyphs.entry((placed.glyph, text.size.to_bits(), phase));
            let (mask, [dx, dy]) =
                entry.or_insert_with(|| glyph_mask(placed.glyph, text.size, phase));
            Stamp { mask: Rc::clone(mask), x: x + *dx, y: whole(at.y) + *dy, ink }
        };
        text::shape(&text.string, text.weight).glyphs.iter().map(stamp).collect()
    }
}

fn is_solid(paint: &Paint) -> bool {
    paint.stroke.is_none_or(|stroke| stroke.dash.is_none())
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
