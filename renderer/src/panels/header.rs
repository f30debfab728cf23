//! The title, the step counter and the progress bar.

use searchreel_traces::explain::count;

use crate::canvas::{Align, Canvas, Part, Place};
use crate::geometry::{Point, Rect};
use crate::scene::Paint;
use crate::theme::Font;
use crate::timeline::{Moment, Phase};

pub(crate) const HEIGHT: f32 = 84.0;

pub(crate) struct Header {
    pub title: String,
    pub subtitle: String,
    /// The number of steps; none for a map by itself.
    pub steps: Option<u32>,
    /// A step to mark on the bar.
    pub marked: Option<u32>,
}

impl Header {
    /// The title and the subtitle as one line.
    pub fn line(&self) -> String {
        format!("{} {}", self.title, self.subtitle).trim_end().to_owned()
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, rect: Rect, moment: Moment) {
        let theme = canvas.theme;
        canvas.place(Place::Header);
        let (large, small) = (Font::bold(44.0, theme.ink), Font::regular(29.0, theme.muted));
        let counter = |step: u32, steps: u32| format!("Step {} of {}", count(step), count(steps));
        let room =
            rect.w - self.steps.map_or(0.0, |steps| small.width(&counter(steps, steps)) + 32.0);
        // The title gives way a little to keep the subtitle whole, and further to stay whole itself.
        let fitting = |room: f32| large.size * room / large.width(&self.title);
        let beside = room - 25.0 - Font { size: 20.0, ..small }.width(&self.subtitle);
        let size = fitting(beside).max(36.0).min(fitting(room)).clamp(30.0, 44.0);
        let large = Font { size, ..large };
        // Texts of different sizes share a baseline.
        let middle = |font: Font| rect.y + 50.0 - font.size * 0.357;
        let used = canvas.text(
            Point::new(rect.x, middle(large)),
            Align::Left,
            &large.fit(&self.title, room + 0.1),
            large,
        );
        let left = room - used - 24.0;
        let sub = Font {
            size: (small.size * left / small.width(&self.subtitle)).clamp(20.0, 29.0),
            ..small
        };
        if left > 120.0 {
            let at = Point::new(rect.x + used + 24.0, middle(sub));
            canvas.text(at, Align::Left, &sub.fit(&self.subtitle, left + 0.1), sub);
        }
        let bar = Rect::new(rect.x, rect.y + 74.0, rect.w, 6.0);
        canvas.figure(Part::Backdrop, 0);
        canvas.rect(bar, 3.0, Paint::fill(theme.extended));
        let Some(steps) = self.steps else { return };
        let reach = |step: u32| bar.w * step as f32 / steps.max(1) as f32;
        let (text, done) = match moment {
            Moment { phase: Phase::Closing, .. } => ("Result".to_owned(), bar.w),
            Moment { step: 0, .. } => ("Start".to_owned(), 0.0),
            Moment { step, .. } => (counter(step, steps), reach(step)),
        };
        canvas.rect(Rect { w: done.max(6.0), ..bar }, 3.0, Paint::fill(theme.active));
        if let Some(step) = self.marked {
            let tick = Rect::around(
                Point::new(bar.x + reach(step).clamp(3.0, bar.w - 3.0), bar.centre().y),
                6.0,
                20.0,
            );
            canvas.rect(tick, 3.0, Paint::fill(theme.non_optimal));
        }
        canvas.figure(Part::Label, 0);
        canvas.text(Point::new(rect.right(), middle(small)), Align::Right, &text, small);
    }
}
