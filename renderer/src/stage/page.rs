//! What every frame has round its panels: the header above, and the caption and legend below.

use searchreel_traces::explain::Sentence;

use super::options::{Options, Panel};
use crate::canvas::Canvas;
use crate::geometry::Rect;
use crate::panels::caption::{self, Emblem};
use crate::panels::header::{self, Header};
use crate::panels::legend::Legend;
use crate::scene::Scene;
use crate::theme::MARGIN;
use crate::timeline::Moment;

pub(super) struct Page {
    pub header: Header,
    header_rect: Rect,
    caption_rect: Option<Rect>,
    legend_rect: Option<Rect>,
    /// The room that is left for panels.
    pub body: Rect,
}

impl Page {
    /// A page with room for any one of these legends.
    pub fn new(header: Header, legends: &[Legend], options: &Options) -> Self {
        let frame = Rect::new(0.0, 0.0, options.size.width as f32, options.size.height as f32);
        let inner = frame.scaled(options.scale().recip()).grown(-MARGIN, -28.0);
        let (header_rect, mut body) = inner.split_top(header::HEIGHT, 20.0);
        let mut take = |wanted: bool, height: f32, gap: f32| {
            (wanted && height > 0.0).then(|| {
                let (above, below) = body.split_top(body.h - height - gap, gap);
                body = above;
                below
            })
        };
        let has_caption = options.shows(Panel::Caption);
        let legend_gap = if has_caption { 10.0 } else { 18.0 };
        let height =
            legends.iter().map(|it| it.height(inner.w, &options.theme)).fold(0.0, f32::max);
        let legend_rect = take(options.shows(Panel::Legend), height, legend_gap);
        // A narrow frame needs a third line, at full size if it has the height to spare.
        let caption_height =
            if inner.w < 1250.0 { (inner.h * 0.085).clamp(88.0, 124.0) } else { 80.0 };
        let caption_rect = take(has_caption, caption_height, 14.0);
        Self { header, header_rect, caption_rect, legend_rect, body }
    }

    pub fn has_room_for(&self, legend: &Legend, options: &Options) -> bool {
        self.legend_rect.is_none_or(|rect| legend.height(rect.w, &options.theme) <= rect.h + 0.5)
    }

    /// Adds the header, the caption and the legend to the panels on a canvas.
    pub fn finish(
        &self,
        mut canvas: Canvas<'_>,
        moment: Moment,
        (emblem, sentence): (Option<Emblem<'_>>, &Sentence),
        legend: &Legend,
    ) -> Scene {
        canvas.lane(0);
        self.header.draw(&mut canvas, self.header_rect, moment);
        if let Some(rect) = self.caption_rect {
            caption::draw(&mut canvas, rect, emblem, sentence);
        }
        if let Some(rect) = self.legend_rect {
            legend.draw(&mut canvas, rect);
        }
        canvas.into_scene(sentence.to_string())
    }
}
