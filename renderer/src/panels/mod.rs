//! The parts of a frame. Each is laid out once, and then drawn for any moment.

pub(crate) mod caption;
pub(crate) mod chart;
pub(crate) mod header;
pub(crate) mod legend;
pub(crate) mod map;
mod pins;
mod plot;
pub(crate) mod queue;
pub(crate) mod scoreboard;
pub(crate) mod tree;

use searchreel_traces::explain::{Notation, Voice};
use searchreel_traces::{Run, Side};

use crate::canvas::{Align, Canvas, Place};
use crate::geometry::{Point, Rect};
use crate::names::Tags;
use crate::scene::{Paint, Stroke};
use crate::theme::{CORNER, Font, HEADING_HEIGHT, PADDING};

/// A run, with the words that every panel uses for it.
pub(crate) struct Actor<'a> {
    pub run: &'a Run,
    pub voice: Voice<'a>,
    pub notation: Notation,
    pub tags: Tags,
}

impl<'a> Actor<'a> {
    pub fn new(run: &'a Run, notation: Notation) -> Self {
        let tags = Tags::new(run.landmark_count(), |at| run.name(at));
        Self { run, voice: Voice::new(run, notation), notation, tags }
    }
}

/// Whether a run also searches from the goal. Its roots are among its first nodes.
fn is_two_sided(run: &Run) -> bool {
    run.nodes().take(100).any(|node| node.side() == Side::Backward)
}

/// The widths that a panel could do with.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Wish {
    pub comfortable: f32,
    pub least: f32,
}

/// A panel's place, and whether it has a card of its own or shares one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Card {
    pub rect: Rect,
    pub framed: bool,
}

impl Card {
    pub fn framed(rect: Rect) -> Self {
        Self { rect, framed: true }
    }

    pub fn bare(rect: Rect) -> Self {
        Self { rect, framed: false }
    }

    /// The room for a drawing.
    pub fn body(self) -> Rect {
        let top = if self.framed { HEADING_HEIGHT - 12.0 } else { 0.0 };
        self.rect.split_top(top, 0.0).1.grown(-12.0, -12.0)
    }

    /// Begins a panel: draws its card, its heading, and as much of its note as there is room for.
    pub fn draw(self, canvas: &mut Canvas<'_>, place: Place, heading: &str, note: &str) {
        canvas.place(place);
        if self.framed {
            let font = Font::bold(26.0, canvas.theme.muted);
            self.draw_with(canvas, 0.0, (heading, font), note);
        }
    }

    /// The same, with a heading in another font that starts `indent` further in.
    pub fn draw_with(
        self,
        canvas: &mut Canvas<'_>,
        indent: f32,
        heading: (&str, Font),
        note: &str,
    ) {
        let (theme, (heading, font)) = (canvas.theme, heading);
        let stroke = theme.panel_edge.map(|colour| Stroke::solid(colour, 1.5));
        canvas.rect(self.rect, CORNER, Paint { fill: Some(theme.panel), stroke });
        let (y, room) = (self.rect.y + 32.0, self.rect.w - 2.0 * PADDING - indent);
        let left = Point::new(self.rect.x + PADDING + indent, y);
        let used = canvas.text(left, Align::Left, &font.fit(heading, room), font);
        let fonts = [20.0, 17.0].map(|size| Font::regular(size, theme.muted));
        if let Some(font) = fonts.into_iter().find(|font| used + 20.0 + font.width(note) <= room) {
            canvas.text(Point::new(self.rect.right() - PADDING, y + 2.0), Align::Right, note, font);
        }
    }
}
