//! How each state of a node and each kind of path looks. Shapes differ as well as colours.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::canvas::{Align, Canvas, Part};
use crate::geometry::{Point, Rect, trimmed};
use crate::scene::{Colour, Paint, Stroke};
use crate::theme::{Font, SMALLEST_TEXT, Theme};

/// No mark or ring reaches further from its centre than this many radii.
pub(crate) const REACH: f32 = 1.36;

/// The state of a node or landmark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// Not reached, or not yet reached again in this round.
    Unreached,
    Queued,
    /// Queued by the search from the goal.
    QueuedBackward,
    /// Queued in this very step.
    Fresh,
    Active,
    /// On the active path, in a drawing too crowded to show every node.
    Passed,
    Extended,
    /// Extended by the search from the goal.
    Backward,
    Detour,
    NonOptimal,
    /// Past the bound, or pruned for another program's reason.
    Cut,
    Dropped,
    Goal,
    /// Extended by this run of a comparison and not by the other.
    Only(usize),
}

/// A circle round a mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ring {
    Active,
    /// The node that beat the active one.
    Rival,
    /// Where the two sides of the best path meet.
    Meeting,
    Highlight,
    Fault,
}

impl Ring {
    /// A number for this ring round the mark numbered `mark`, so that rings never slide between marks.
    pub fn key(self, mark: u32) -> u32 {
        mark << 3 | self as u32
    }
}

/// A kind of path, in the order in which they are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    /// From a node to a jump point.
    Scan,
    Best,
    /// The answer of one run of a comparison.
    Answer(usize),
    Active,
    /// From the active node to a new child.
    Fresh,
    /// Drawn over everything else, so that it can be added to a finished frame.
    Highlight,
}

impl Line {
    /// Its stroke between marks of this radius.
    pub fn stroke(self, theme: &Theme, radius: f32) -> Stroke {
        let width = (radius * 0.25).clamp(3.5, 7.0);
        match self {
            Self::Scan => Stroke::solid(theme.muted, width * 0.7),
            Self::Best => Stroke::solid(theme.best, (width * 2.1).max(10.0)),
            Self::Answer(0) => Stroke::solid(theme.tint(theme.runs[0], 0.6), width * 2.4),
            Self::Answer(run) => Stroke::solid(theme.runs[run], width),
            Self::Active => Stroke::solid(theme.active, width),
            Self::Fresh => Stroke::dashed(theme.active, width * 0.62),
            Self::Highlight => Stroke::solid(theme.highlight, width * 0.8),
        }
    }
}

/// Keys the legs of a panel's paths by their ends, so that between frames a leg stays, or draws
/// itself out, but never swings from one place to another.
#[derive(Default)]
pub(crate) struct Legs(FxHashSet<u32>);

impl Legs {
    pub fn figure(&mut self, canvas: &mut Canvas<'_>, leg: (Line, u32, u32)) {
        let mut key = FxBuildHasher.hash_one(leg) as u32;
        while !self.0.insert(key) {
            key = key.wrapping_add(1);
        }
        canvas.figure(Part::Route, key);
    }

    /// Draws a leg between two numbered marks of this radius.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        leg: (Line, u32, u32),
        points: Vec<Point>,
        radius: f32,
    ) {
        if let [first, .., last] = points[..] {
            self.figure(canvas, leg);
            canvas.grow(first, last);
            canvas.line(points, leg.0.stroke(canvas.theme, radius));
        }
    }
}

/// The size of the name inside a mark.
fn tag_size(radius: f32) -> f32 {
    (radius * 0.92).max(SMALLEST_TEXT)
}

/// The least radius of a mark that holds a name this wide at the smallest size.
pub(crate) fn radius_for(tag_width: f32) -> f32 {
    (tag_width * 0.68).max(13.0)
}

/// A mark's place and size.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spot {
    pub centre: Point,
    pub radius: f32,
}

impl Spot {
    pub fn ring(self, canvas: &mut Canvas<'_>, ring: Ring) {
        let theme = canvas.theme;
        let width = (self.radius * 0.14).clamp(2.0, 3.5);
        let outer = self.radius * REACH;
        let (radius, paint) = match ring {
            Ring::Active => (outer, Paint::fill(theme.tint(theme.active, 0.27))),
            Ring::Meeting => {
                (outer - 0.75, Paint::outlined(theme.best, Stroke::solid(theme.goal_edge, 1.5)))
            }
            Ring::Rival => (outer - width / 2.0, Paint::hollow(Stroke::dashed(theme.ink, width))),
            Ring::Highlight => {
                (outer - width / 2.0, Paint::hollow(Stroke::solid(theme.highlight, width)))
            }
            Ring::Fault => {
                let wash = theme.tint(theme.non_optimal, 0.25);
                (
                    outer - width / 2.0,
                    Paint::outlined(wash, Stroke::solid(theme.non_optimal, width)),
                )
            }
        };
        canvas.circle(self.centre, radius, paint);
    }

    /// Draws a mark, with a name inside it unless `tag` is empty.
    pub fn mark(self, canvas: &mut Canvas<'_>, look: Look, tag: &str) {
        let Self { centre, radius } = self;
        let theme = canvas.theme;
        let edge = (radius * 0.07 + 0.9).clamp(1.0, 2.8);
        let outlined =
            |fill: Colour, colour: Colour| Paint::outlined(fill, Stroke::solid(colour, edge));
        let corners = |corners: &'static [(f32, f32)]| {
            corners.iter().map(move |&(x, y)| centre + Point::new(x, y) * radius)
        };
        let disc = |canvas: &mut Canvas<'_>, paint: Paint| {
            canvas.circle(centre, radius - paint.stroke.map_or(0.0, |it| it.width / 2.0), paint);
        };
        let square = |canvas: &mut Canvas<'_>, colour: Colour| {
            let side = radius * 1.72;
            let rect = Rect::around(centre, side, side);
            canvas.rect(rect, radius * 0.2, Paint::fill(colour));
        };
        // Too small for an outline, a mark needs a darker fill to be seen at all.
        let tiny = radius < 4.5;
        match look {
            Look::Queued | Look::QueuedBackward if tiny => disc(canvas, Paint::fill(theme.ink)),
            Look::Fresh if tiny => disc(canvas, Paint::fill(theme.active)),
            Look::Extended if radius < 9.0 => {
                disc(canvas, Paint::fill(theme.extended.toward(theme.muted, 0.4)));
            }
            Look::Unreached => disc(canvas, outlined(theme.panel, theme.line)),
            Look::Queued => disc(canvas, outlined(theme.queued, theme.ink)),
            Look::QueuedBackward => disc(
                canvas,
                Paint::outlined(theme.queued, Stroke::solid(theme.estimate, edge * 1.3)),
            ),
            Look::Fresh => {
                disc(
                    canvas,
                    Paint::outlined(theme.queued, Stroke::solid(theme.active, edge * 1.4)),
                );
            }
            Look::Active => disc(canvas, Paint::fill(theme.active)),
            Look::Passed => disc(canvas, outlined(theme.extended, theme.active)),
            Look::Extended => disc(canvas, Paint::fill(theme.extended)),
            Look::Backward => disc(canvas, Paint::fill(theme.backward)),
            Look::Dropped => {
                disc(canvas, Paint::outlined(theme.panel, Stroke::dashed(theme.muted, edge)));
            }
            Look::Only(0) => disc(canvas, Paint::fill(theme.runs[0])),
            Look::Only(run) => square(canvas, theme.runs[run]),
            Look::NonOptimal => square(canvas, theme.non_optimal),
            Look::Detour => canvas.polygon(corners(&DIAMOND), Paint::fill(theme.detour)),
            Look::Cut => canvas.polygon(corners(&HEXAGON), Paint::fill(theme.cut)),
            Look::Goal => canvas.polygon(corners(&TRIANGLE), outlined(theme.goal, theme.goal_edge)),
        }
        self.tag(canvas, look, tag);
    }

    /// Writes the name inside a mark.
    pub fn tag(self, canvas: &mut Canvas<'_>, look: Look, tag: &str) {
        let (Self { centre, radius }, theme) = (self, canvas.theme);
        let colour = match look {
            Look::Active | Look::NonOptimal | Look::Cut | Look::Only(_) => theme.on_strong,
            Look::Detour | Look::Goal => theme.on_bright,
            Look::Unreached | Look::Dropped => theme.muted,
            _ => theme.ink,
        };
        if !tag.is_empty() {
            let (room, drop) = if look == Look::Goal { (1.02, 0.2) } else { (1.45, 0.0) };
            let full = Font::bold(tag_size(radius), colour);
            let size =
                (full.size * room * radius / full.width(tag)).clamp(SMALLEST_TEXT, full.size);
            let at = centre + Point::new(0.0, drop * radius);
            canvas.text(at, Align::Centre, tag, Font { size, ..full });
        }
    }
}

const DIAMOND: [(f32, f32); 4] = [(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)];
const TRIANGLE: [(f32, f32); 3] = [(0.0, -1.26), (1.14, 0.72), (-1.14, 0.72)];
const HEXAGON: [(f32, f32); 6] =
    [(1.08, 0.0), (0.54, 0.94), (-0.54, 0.94), (-1.08, 0.0), (-0.54, -0.94), (0.54, -0.94)];

/// Marks a path without covering anything: a ring round each of its marks that has a centre, and
/// from ring to ring the line of the `leg` that starts at each.
pub(crate) fn draw_highlight(
    canvas: &mut Canvas<'_>,
    radius: f32,
    centres: impl Iterator<Item = Option<Point>>,
    leg: impl Fn(usize) -> Vec<Point>,
) {
    for (index, centre) in centres.enumerate() {
        canvas.figure(Part::Highlight, index as u32);
        if let Some(before) = index.checked_sub(1) {
            let line = trimmed(&leg(before), radius * REACH, radius * REACH);
            canvas.line(line, Line::Highlight.stroke(canvas.theme, radius));
        }
        centre.into_iter().for_each(|centre| Spot { centre, radius }.ring(canvas, Ring::Highlight));
    }
}

/// Outlines the cell of a board that the search starts from.
pub(crate) fn draw_start(canvas: &mut Canvas<'_>, centre: Point, side: f32) {
    let outline = Paint::hollow(Stroke::solid(canvas.theme.ink, 2.5));
    canvas.figure(Part::Backdrop, 2);
    canvas.rect(Rect::around(centre, side - 2.5, side - 2.5), 0.0, outline);
}

/// Draws an arrowhead whose tip is the end of `line`.
pub(crate) fn arrowhead(canvas: &mut Canvas<'_>, line: &[Point], size: f32, colour: Colour) {
    if let [.., before, tip] = *line {
        let back = (before - tip).unit() * size;
        let side = back.turned() * 0.42;
        canvas.polygon([tip, tip + back + side, tip + back - side], Paint::fill(colour));
    }
}
