//! The lines of a table, and the headings above them.

use crate::canvas::{Align, Canvas};
use crate::geometry::{Point, Rect};
use crate::scene::Stroke;
use crate::theme::Font;

/// The height of a row, in text sizes.
pub(super) const ROW: f32 = 2.05;
const HEADINGS_HEIGHT: f32 = 50.0;

/// The room for a table, and the size of its text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rows {
    pub rect: Rect,
    pub size: f32,
}

impl Rows {
    pub fn capacity(self) -> usize {
        ((self.rect.h - HEADINGS_HEIGHT) / (self.size * ROW)).max(0.0) as usize
    }

    /// The middle of a row.
    pub fn y(self, row: usize) -> f32 {
        self.rect.y + HEADINGS_HEIGHT + (row as f32 + 0.5) * self.size * ROW
    }

    /// Each of the `others` comes with whether it is stressed, and with its right edge.
    pub fn draw_headings<'h>(
        self,
        canvas: &mut Canvas<'_>,
        first: &str,
        others: impl Iterator<Item = (&'h str, bool, f32)>,
    ) {
        let (theme, rect) = (canvas.theme, self.rect);
        let (size, y) = ((self.size * 0.9).clamp(16.0, 26.0), rect.y + 24.0);
        let (plain, strong) = (Font::regular(size, theme.muted), Font::bold(size, theme.ink));
        let mut room = rect.w;
        for (heading, is_stressed, right) in others {
            let font = if is_stressed { strong } else { plain };
            let width = canvas.text(Point::new(right, y), Align::Right, heading, font);
            room = room.min(right - width - 8.0 - rect.x);
        }
        canvas.text(Point::new(rect.x, y), Align::Left, &plain.fit(first, room), plain);
        let rule = [rect.x, rect.right()].map(|x| Point::new(x, y + 20.0));
        canvas.line(rule, Stroke::solid(theme.line, 1.5));
    }
}
