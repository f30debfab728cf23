//! Paths and marks over a drawing that is too crowded to name everything.

use crate::canvas::{Canvas, Part};
use crate::geometry::{Point, Rect, thinned};
use crate::layout::labels::{Block, Obstacles, compass};
use crate::marks::{Legs, Line, Look, REACH, Ring, Spot};
use crate::scene::{Paint, Stroke};
use crate::theme::Font;

/// A mark that stands out from a crowded drawing.
pub(super) struct Flag {
    pub centre: Point,
    pub look: Look,
    pub ring: Option<Ring>,
    /// What goes inside it.
    pub tag: String,
    /// What goes beside it.
    pub callout: String,
}

/// Draws paths, each on a casing that parts it from whatever lies below.
pub(super) fn draw_routes(
    canvas: &mut Canvas<'_>,
    routes: impl Iterator<Item = (Line, Vec<Point>)>,
) {
    let mut routes_drawn = Legs::default();
    for (line, points) in routes {
        let points = thinned(points, 2.0);
        let mut stroke = line.stroke(canvas.theme, 14.0);
        // A thick path would hide the cells that it runs through.
        stroke.width = stroke.width.min(7.5);
        let end = points.last().copied().unwrap_or_default();
        routes_drawn.figure(canvas, (line, end.x.to_bits(), end.y.to_bits()));
        let casing = match line {
            Line::Best => Some(canvas.theme.goal_edge),
            Line::Fresh | Line::Scan => None,
            _ => Some(canvas.theme.queued),
        };
        if let Some(colour) = casing {
            canvas.line(points.iter().copied(), Stroke::solid(colour, stroke.width + 2.2));
        }

        canvas.line(points, stroke);
        if line == Line::Scan {
            canvas.circle(end, 5.0, Paint::fill(stroke.colour));
        }
    }
}

/// Draws flags of this radius, the first ones on top. One that would be covered is left out, and so
/// is a callout that would cover a flag or one of the other `marks`.
pub(super) fn draw_flags(
    canvas: &mut Canvas<'_>,
    area: Rect,
    radius: f32,
    flags: Vec<Flag>,
    mut marks: Vec<Spot>,
) {
    let mut kept: Vec<Flag> = Vec::new();
    for flag in flags {
        let apart = |other: &Flag| {
            let ringed = other.ring.is_some() || flag.ring.is_some();
            (other.centre - flag.centre).length() >= radius * if ringed { 2.2 } else { 2.0 }
        };
        if kept.iter().all(apart) {
            kept.push(flag);
        }
    }
    for (index, flag) in kept.iter().enumerate().rev() {
        let spot = Spot { centre: flag.centre, radius };
        canvas.figure(Part::Pin, index as u32);
        if let Some(ring) = flag.ring {
            spot.ring(canvas, ring);
        }
        spot.mark(canvas, flag.look, &flag.tag);
    }
    let font = Font::bold(19.0, canvas.theme.ink);
    let room = |flag: &Flag| Spot { centre: flag.centre, radius: radius * REACH + 2.0 };
    let callout = |flag: &Flag| {
        let mut block = Block::default();
        block.push(font.fit(&flag.callout, area.w * 0.45), font);
        let choices = block.round(room(flag), compass(Point::new(1.0, 0.0)));
        (block, choices)
    };
    let wanted = kept.iter().filter(|flag| !flag.callout.is_empty()).map(callout).collect();
    marks.extend(kept.iter().map(room));
    let obstacles = Obstacles { area, marks, segments: Vec::new(), lines_have_labels: false };
    for (index, mut label) in obstacles.place(wanted).into_iter().flatten().enumerate() {
        canvas.figure(Part::Pin, (kept.len() + index) as u32);
        label.flaws.backed = true;
        label.draw(canvas);
    }
}
