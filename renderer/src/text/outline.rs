//! The outlines of glyphs.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{GlyphId, MetadataProvider};

use super::Glyph;
use crate::geometry::Point;

/// A piece of an outline.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Segment {
    /// Starts a contour.
    Move(Point),
    /// A straight line.
    Line(Point),
    /// A curve with one control point.
    Quad(Point, Point),
    /// A curve with two control points.
    Cubic(Point, Point, Point),
    /// A straight line back to the contour's start.
    Close,
}

impl Glyph {
    /// Its closed contours when an em is `size`, with y downward.
    pub fn outline(self, size: f32) -> Vec<Segment> {
        let face = self.font.face();
        let mut pen = Pen { scale: size / face.units_per_em, segments: Vec::new() };
        let glyph = face.tables.outline_glyphs().get(GlyphId::from(self.id));
        match glyph.map(|glyph| glyph.draw((Size::unscaled(), LocationRef::default()), &mut pen)) {
            Some(Ok(_)) => pen.segments,
            _ => Vec::new(),
        }
    }
}

struct Pen {
    scale: f32,
    segments: Vec<Segment>,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        Point::new(x, -y) * self.scale
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Move(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Line(self.point(x, y)));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.segments.push(Segment::Quad(self.point(x0, y0), self.point(x, y)));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.segments.push(Segment::Cubic(
            self.point(x0, y0),
            self.point(x1, y1),
            self.point(x, y),
        ));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}
