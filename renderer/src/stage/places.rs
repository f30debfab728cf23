//! Shares out a lane's room by what each of its panels would like.

use std::sync::Arc;

use searchreel_traces::Map;

use super::options::{Layout, Options, Panel};
use crate::geometry::Rect;
use crate::panels::map::MapPanel;
use crate::panels::queue::QueuePanel;
use crate::panels::tree::{Forest, TreePanel};
use crate::panels::{Actor, Card, Wish};
use crate::theme::GUTTER;

/// The most of their joint width that the map or the tree takes from the other.
const GREATEST_SHARE: f32 = 0.62;
/// A map is cramped with less than this much of its wish.
const CRAMPED: f32 = 0.85;
/// Less width than this has no room for three panels abreast.
const NARROW: f32 = 1200.0;
const CHART_HEIGHT: f32 = 236.0;

/// The places of a lane's panels.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Places {
    pub map: Option<Rect>,
    pub tree: Option<Rect>,
    pub queue: Option<Rect>,
    pub chart: Option<Rect>,
}

/// What wants room in a lane.
pub(super) struct Claims<'r, 'a> {
    pub actor: &'r Arc<Actor<'a>>,
    pub map: Option<&'a Map>,
    pub forest: Option<&'r Forest<'a>>,
    pub panels: &'r [Panel],
    pub card: fn(Rect) -> Card,
    pub options: &'r Options,
}

impl<'a> Claims<'_, 'a> {
    pub fn share(&self, room: Rect) -> Places {
        let (framed, mut map, forest) = ((self.card)(room).framed, self.map, self.forest);
        let gutter = if framed { GUTTER } else { 0.0 };
        let [has_queue, has_chart] =
            [Panel::Queue, Panel::Chart].map(|it| self.panels.contains(&it));
        let (mut places, mut rest) = (Places::default(), room);
        let portrait = room.h > room.w || framed && room.w < NARROW;
        let is_strip =
            map.is_some_and(|it| it.grid().is_some() && MapPanel::aspect(it) > Some(2.6));
        let stacked = self.options.layout.map_or(portrait || is_strip, |it| it == Layout::Stacked);
        let has_others = forest.is_some() || has_queue;
        if let Some(map) = map.take_if(|_| portrait && stacked && has_others) {
            let most = match (forest.is_some() && has_queue, map.graph()) {
                (true, Some(_)) => 0.44,
                (true, None) => 0.52,
                (false, _) => 0.65,
            };
            let (top, below) = rest.split_top(self.map_height(map, rest, most), gutter);
            (places.map, rest) = (Some(top), below);
        }
        if has_queue {
            let Wish { comfortable, least } = QueuePanel::wish(self.actor);
            let wish = comfortable.min(rest.w * 0.42);
            let width = match (map, forest) {
                (None, None) if !has_chart => rest.w,
                (Some(_), Some(_)) if !stacked => {
                    wish.min((rest.w * 0.36 - 200.0).max(least.min(335.0)))
                }
                (None, Some(_)) if rest.w < NARROW && rest.h < rest.w / 2.0 => wish.min(least),
                _ => wish,
            };
            let (left, right) = rest.split_left(rest.w - width - gutter, gutter);
            (places.queue, rest) = (Some(right), left);
        }
        match (map, forest) {
            (Some(map), Some(forest)) => {
                let (first, second) = match stacked {
                    true => rest.split_top(self.map_height(map, rest, 0.53), gutter),
                    false => rest.split_left(self.map_width(map, forest, rest, gutter), gutter),
                };
                (places.map, places.tree) = (Some(first), Some(second));
            }
            (Some(_), None) => places.map = Some(rest),
            (None, Some(_)) => places.tree = Some(rest),
            (None, None) => return Places { chart: has_chart.then_some(rest), ..places },
        }
        if let Some(host) = places.tree.as_mut().or(places.map.as_mut()).filter(|_| has_chart) {
            let (kept, chart) = match host.w > host.h * 1.7 {
                true => host.split_left(host.w * 0.62, gutter),
                false => host.split_top(host.h - CHART_HEIGHT.min(host.h * 0.45) - gutter, gutter),
            };
            (*host, places.chart) = (kept, Some(chart));
        }
        places
    }

    /// The height of a map across the top of `room`: at most this share of it, unless it is crowded.
    fn map_height(&self, map: &Map, room: Rect, most: f32) -> f32 {
        let shape = room.w / MapPanel::aspect(map).unwrap_or(1.0) + 70.0;
        let crowd = MapPanel::room_for_text(map, &self.actor.tags).unwrap_or(0.0) / room.w;
        shape.clamp(room.h * 0.34, room.h * most).max(crowd.min(room.h * 0.57))
    }

    /// The width of a map that shares `room` with a tree beside it.
    fn map_width(&self, map: &Map, forest: &Forest<'a>, room: Rect, gutter: f32) -> f32 {
        let joint = room.w - gutter;
        let chart = if self.panels.contains(&Panel::Chart) { CHART_HEIGHT } else { 0.0 };
        let most = Rect { w: joint * GREATEST_SHARE, h: room.h - chart, ..room };
        let wish = TreePanel::wish(self.actor, forest, (self.card)(most), &self.options.theme);
        let (tree, tree_fits) = (wish.comfortable, wish.comfortable < most.w);
        let widest = most.w.max((joint - wish.least).min(joint * 0.7));
        let liked = MapPanel::wish(map, &self.actor.tags, room.h);
        let liked = liked.min(if tree_fits { joint } else { widest });
        // A tree that has room for its text keeps it; spare room, or the lack of it, is shared.
        let fair = joint * liked / (tree + liked);
        let width = match tree_fits {
            true => fair.min((joint - tree).max(liked.min(widest) * CRAMPED)),
            false => fair.max(liked * 0.9),
        };
        // Rather than cramp the labels of the map, the tree makes do with initials.
        let text = MapPanel::room_for_text(map, &self.actor.tags).unwrap_or(0.0) / room.h;
        let needed = text.min(liked) * CRAMPED;
        width.max(needed.min(joint - wish.least)).clamp(joint - most.w, widest)
    }
}
