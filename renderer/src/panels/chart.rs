//! Charts of effort by step.

use plotters::prelude::{
    ChartBuilder, Color, IntoDrawingArea, IntoFont, LineSeries, RGBColor, TRANSPARENT,
};
use searchreel_traces::Run;
use searchreel_traces::explain::count;

use super::Card;
use super::plot::{Backend, FINENESS};
use crate::canvas::{Align, Canvas, Part, Place};
use crate::geometry::Point;
use crate::scene::{Colour, Stroke};
use crate::theme::{Font, PADDING};

/// The most points on a curve.
const SAMPLES: u32 = 240;
const TEXT: f32 = 17.0;

/// What a curve counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Count {
    Extended,
    Queued,
}

pub(crate) struct Curve {
    /// What to call it in the chart's own key; empty to leave it out of that.
    name: &'static str,
    colour: Colour,
    points: Vec<(u32, u32)>,
}

impl Curve {
    pub fn new(run: &Run, counted: Count, name: &'static str, colour: Colour) -> Self {
        let last = run.step_count();
        let samples = last.clamp(1, SAMPLES);
        let point = |sample: u32| {
            let step = (u64::from(sample) * u64::from(last) / u64::from(samples)) as u32;
            match counted {
                Count::Extended => (step, run.tally(step).extended()),
                Count::Queued => (step, run.queue_len(step)),
            }
        };
        Self { name, colour, points: (0..=samples).map(point).collect() }
    }
}

pub(crate) struct Chart {
    pub card: Card,
    pub place: Place,
    pub heading: &'static str,
    pub curves: Vec<Curve>,
}

fn rgb(Colour([r, g, b]): Colour) -> RGBColor {
    RGBColor(r, g, b)
}

/// A count on an axis that goes up to `most`, in four characters or so.
fn short(value: u32, most: u32) -> String {
    match most {
        _ if value == 0 => count(value),
        1_000_000.. => format!("{}M", f64::from(value) / 1e6),
        10_000.. => format!("{}k", f64::from(value) / 1e3),
        _ => count(value),
    }
}

impl Chart {
    /// Draws the axes for the whole run, and the curves up to a step.
    pub fn draw(&self, canvas: &mut Canvas<'_>, step: u32) {
        let theme = canvas.theme;
        let keyed = self.curves.iter().any(|curve| !curve.name.is_empty());
        self.card.draw(canvas, self.place, self.heading, if keyed { "" } else { "by step" });
        self.draw_key(canvas);
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let steps = points().map(|point| point.0).fold(1, u32::max);
        let most = points().map(|point| point.1).fold(1, u32::max);
        let area = self.card.body();
        let widest =
            |limit: u32| {
                Font::regular(TEXT, theme.muted)
                    .width(&count(limit.min(9999)))
                    .max(if limit > 9999 { 46.0 } else { 0.0 })
            };
        let fine = |units: f32| units as u32 * FINENESS;
        let root = Backend::new(canvas, area).into_drawing_area();
        let mut builder = ChartBuilder::on(&root);
        builder.margin_top(fine(10.0)).margin_right(fine(widest(steps) / 2.0 + 8.0));
        builder.x_label_area_size(fine(28.0)).y_label_area_size(fine(widest(most) + 22.0));
        // The backend cannot fail, so plotters fails only for want of room, and then there is no chart.
        let Ok(mut chart) = builder.build_cartesian_2d(0..steps, 0..most + most.div_ceil(20))
        else {
            return;
        };
        let _ = chart
            .configure_mesh()
            .disable_x_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(rgb(theme.tint(theme.line, 0.5)).stroke_width(FINENESS))
            .axis_style(rgb(theme.line).stroke_width(FINENESS * 3 / 2))
            .set_all_tick_mark_size(fine(4.0))
            .label_style(("sans-serif", TEXT).into_font().color(&rgb(theme.muted)))
            .x_labels(((area.w - 70.0) / (widest(steps) + 36.0)).clamp(2.0, 10.0) as usize)
            .y_labels(((area.h - 38.0) / 30.0).clamp(2.0, 7.0) as usize)
            .x_label_formatter(&|&value| short(value, steps))
            .y_label_formatter(&|&value| short(value, most))
            .draw();
        for (index, curve) in self.curves.iter().enumerate() {
            // Each curve is thinner than the last, so that none hides another that it runs along.
            let width = 20 - 10 * index as u32 / (self.curves.len() as u32 - 1).max(1);
            let so_far = curve.points.iter().copied().take_while(|point| point.0 <= step);
            let _ = chart.draw_series(LineSeries::new(
                so_far,
                rgb(curve.colour).stroke_width(width * FINENESS / 4),
            ));
        }
    }

    fn draw_key(&self, canvas: &mut Canvas<'_>) {
        let font = Font::regular(19.0, canvas.theme.muted);
        let mut at = Point::new(self.card.rect.right() - PADDING, self.card.rect.y + 34.0);
        let limit =
            self.card.rect.x + PADDING + Font::bold(26.0, font.colour).width(self.heading) + 12.0;
        canvas.figure(Part::Label, 0);
        for curve in self.curves.iter().rev().filter(|curve| !curve.name.is_empty()) {
            if at.x - font.width(curve.name) - 30.0 > limit {
                at.x -= canvas.text(at, Align::Right, curve.name, font) + 10.0;
                canvas.line([at, at - Point::new(18.0, 0.0)], Stroke::solid(curve.colour, 4.0));
                at.x -= 36.0;
            }
        }
    }
}
