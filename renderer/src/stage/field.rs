//! Several runs side by side, in lockstep.

use std::sync::Arc;

use rayon::prelude::*;
use searchreel_traces::explain::count;

use super::cast::Cast;
use super::lane::Lane;
use super::options::{Layout, Options, Panel};
use crate::canvas::{Canvas, Part, Place};
use crate::geometry::{Point, Rect};
use crate::marks::Ring;
use crate::panels::legend::Shown;
use crate::panels::map::MapPanel;
use crate::panels::{Actor, Card, caption};
use crate::scene::Paint;
use crate::theme::{Font, GUTTER, HEADING_HEIGHT, PADDING};
use crate::timeline::Moment;
use crate::view::{Overlay, View};

/// Past this many nodes, or with long names, a tree beside a map tells less than a larger map would.
const MOST_TREE_NODES: u32 = 60;
const CAPTION_HEIGHT: f32 = 64.0;

/// `count` cells in the rows and columns that give a drawing of this aspect the most room.
fn cells(room: Rect, count: usize, aspect: f32) -> Vec<Rect> {
    let size = |columns: usize| {
        let share = |length: f32, parts: usize| (length + GUTTER) / parts as f32 - GUTTER;
        (share(room.w, columns), share(room.h, count.div_ceil(columns)))
    };
    let drawing = |&columns: &usize| {
        let (w, h) = size(columns);
        w.min((h - HEADING_HEIGHT) * aspect) * if count.is_multiple_of(columns) { 1.2 } else { 1.0 }
    };
    let columns = (1..=count).max_by(|a, b| drawing(a).total_cmp(&drawing(b))).unwrap_or(1);
    let (w, h) = size(columns);
    let cell = |index: usize| {
        let (column, row) = ((index % columns) as f32, (index / columns) as f32);
        Rect::new(room.x + column * (w + GUTTER), room.y + row * (h + GUTTER), w, h)
    };
    (0..columns * count.div_ceil(columns)).map(cell).collect()
}

/// A run's card, with its panels and the room for its own caption.
struct Track<'a> {
    card: Card,
    lane: Lane<'a>,
    caption: Option<Rect>,
}

pub(super) struct Field<'a> {
    tracks: Vec<Track<'a>>,
    /// A cell that no run needs.
    pub spare: Option<Rect>,
}

impl<'a> Field<'a> {
    pub fn new(cast: &Cast<'a>, room: Rect, options: &Options) -> Self {
        let aspect = cast.actors[0].run.map().and_then(MapPanel::aspect).unwrap_or(1.2);
        let pair = cast.actors.len() == 2;
        let cells =
            cells(room, cast.actors.len(), if pair { 1.2 } else { (aspect * 1.3).min(2.0) });
        let small_trees = cast
            .actors
            .iter()
            .all(|actor| actor.tags.whole && actor.run.node_count() <= MOST_TREE_NODES);
        let track = |(actor, &cell): (&Arc<Actor<'a>>, &Rect)| {
            let mut room = cell.split_top(HEADING_HEIGHT - 10.0, 0.0).1;
            let caption = (pair && options.shows(Panel::Caption)).then(|| {
                let (above, below) = room.split_top(room.h - CAPTION_HEIGHT - 8.0, 0.0);
                room = above;
                Rect { h: CAPTION_HEIGHT, ..below.grown(-PADDING, 0.0) }
            });
            // A grid cannot stretch, so where it would leave much of the card empty the tree joins it.
            let slack = room.w / room.h / aspect;
            let panels = options.panels.clone().unwrap_or_else(|| match actor.run.map() {
                Some(map) if map.grid().is_some() && !(0.7..1.7).contains(&slack) => {
                    vec![Panel::Map, Panel::Tree]
                }
                Some(_) if pair && small_trees => vec![Panel::Map, Panel::Tree],
                Some(_) => vec![Panel::Map],
                None => vec![Panel::Tree],
            });
            let layout =
                options.layout.or(Some(if slack < 0.85 { Layout::Stacked } else { Layout::Wide }));
            let lane =
                Lane::new(actor, &panels, room, Card::bare, &Options { layout, ..options.clone() });
            Track { card: Card::framed(cell), lane, caption }
        };
        let tracks: Vec<Track<'a>> = cast.actors.par_iter().zip(&cells).map(track).collect();
        Self { spare: cells.get(tracks.len()).copied(), tracks }
    }

    pub fn shown(&self) -> Shown {
        self.tracks.iter().fold(Shown::default(), |shown, track| track.lane.shown(shown))
    }

    /// Draws every run at a moment, with `ring` round each active node.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        cast: &Cast<'a>,
        moment: Moment,
        ring: Ring,
        options: &Options,
    ) {
        for (index, (track, name)) in self.tracks.iter().zip(&cast.names).enumerate() {
            let (actor, theme) = (&track.lane.actor, canvas.theme);
            let view = View::new(actor.run, moment);
            let extended = count(view.tally().extended());
            let status = match (view.best(), view.is_closing()) {
                (Some(best), true) => {
                    format!("done: cost {}, {extended} extended", actor.voice.number(best.cost))
                }
                (Some(best), false) => {
                    format!("best {}, {extended} extended", actor.voice.number(best.cost))
                }
                (None, true) => format!("{}: {extended} extended", actor.run.outcome()),
                (None, false) => format!("{extended} extended"),
            };
            canvas.lane(index + 1);
            canvas.place(Place::Lane);
            track.card.draw_with(canvas, 28.0, (name, Font::bold(26.0, theme.ink)), &status);
            canvas.figure(Part::Pin, 0);
            let dot = Point::new(track.card.rect.x + PADDING + 9.0, track.card.rect.y + 32.0);
            canvas.circle(dot, 9.0, Paint::fill(theme.runs[index]));
            let mut overlay = view.overlay();
            for pin in overlay.pins.iter_mut().filter(|pin| pin.ring == Some(Ring::Active)) {
                pin.ring = Some(ring);
            }
            overlay
                .routes
                .extend(options.highlight.filter(|_| index == 0).map(|node| view.highlight(node)));
            track.lane.draw(canvas, view, &overlay, &Overlay::default());
            if let Some(rect) = track.caption {
                canvas.place(Place::Caption);
                caption::write(canvas, rect, &track.lane.caption(view).1, 22.0);
            }
        }
    }
}
