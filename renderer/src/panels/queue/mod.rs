//! The queue as a table, with the running totals under it. At the end it lists the path instead.

mod path;
mod rows;

use std::sync::Arc;

use searchreel_traces::explain::{Column, count};
use searchreel_traces::{Measure, Node, NodeId, Side};

use self::rows::{ROW, Rows};
use super::{Actor, Card, Wish, is_two_sided};
use crate::canvas::{Align, Canvas, Part, Place};
use crate::geometry::{Point, Rect};
use crate::scene::{Paint, Stroke};
use crate::theme::{Font, HEADING_HEIGHT, PADDING};
use crate::timeline::Phase;
use crate::view::View;

const COLUMN_GAP: f32 = 20.0;
const WIDEST_TABLE: f32 = 1100.0;
const FOOTER_ROW: f32 = 44.0;
/// The width that a name is sure of, in text sizes.
const LEAST_NAME: f32 = 6.0;
/// The width of the ellipsis before a name, in text sizes.
const ELLIPSIS: f32 = 1.4;
/// The most landmarks before its last that a row names.
const MOST_ANCESTORS: usize = 12;

/// The widths that a run's rows need for each unit of text size.
struct Needs {
    path: f32,
    name: f32,
    columns: Vec<(Column, f32)>,
}

impl Needs {
    fn of(actor: &Actor<'_>) -> Self {
        let run = actor.run;
        let stride = (run.node_count() as usize).div_ceil(100).max(1);
        let sample: Vec<Node<'_>> =
            (0..run.node_count()).rev().step_by(stride).map(|id| run.node(NodeId(id))).collect();
        let font = Font::gauge(20.0);
        let widest = |text: &dyn Fn(Node<'_>) -> String| {
            sample.iter().map(|&node| font.width(&text(node)) / font.size).fold(0.0, f32::max)
        };
        let column = |column: Column| {
            let width = widest(&|node| actor.voice.cell(&column, node))
                .max(font.width(&column.heading) / font.size * 0.9);
            (column, width.min(12.0))
        };
        let path = |node: Node<'_>| format!("{}{}", ancestors(actor, node, 5), node.name());
        Self {
            path: widest(&path) * 0.93,
            name: widest(&|node| format!("… {}", node.name())) * 0.95,
            columns: actor.voice.columns().into_iter().map(column).collect(),
        }
    }

    fn numbers(&self, size: f32) -> f32 {
        self.columns.iter().map(|(_, width)| width * size + COLUMN_GAP).sum()
    }
}

/// The last `most` landmarks before a node's own, by their tags, each with a gap after it.
fn ancestors(actor: &Actor<'_>, node: Node<'_>, most: usize) -> String {
    let most = if actor.tags.radius.is_some() { most } else { 0 };
    let mut tags: Vec<&str> =
        node.lineage().skip(1).take(most).map(|it| actor.tags.of(it.at())).collect();
    tags.extend((tags.len() < node.depth() as usize && actor.tags.radius.is_some()).then_some("…"));
    tags.reverse();
    tags.iter()
        .map(|tag| format!("{tag}{}", if tag.contains([',', ' ']) { " › " } else { " " }))
        .collect()
}

pub(crate) struct QueuePanel<'a> {
    card: Card,
    actor: Arc<Actor<'a>>,
    size: f32,
    /// Each column with its right edge and width.
    columns: Vec<(Column, f32, f32)>,
    sides: Vec<Option<Side>>,
    has_footer: bool,
}

impl<'a> QueuePanel<'a> {
    pub fn wish(actor: &Actor<'_>) -> Wish {
        let needs = Needs::of(actor);
        let width = |path: f32, size: f32| 2.0 * PADDING + path * size + needs.numbers(size);
        let comfortable = width(needs.path.max(needs.name), 20.0).clamp(330.0, 400.0);
        let tight = width(needs.name.min(LEAST_NAME), 18.0).min(480.0);
        Wish {
            comfortable: comfortable.max(tight),
            least: width(needs.name - ELLIPSIS, 18.0).max(284.0) + 1.0,
        }
    }

    pub fn new(actor: &Arc<Actor<'a>>, card: Card) -> Self {
        let (run, mut needs) = (actor.run, Needs::of(actor));
        let two_sided = is_two_sided(run);
        let sides =
            if two_sided { vec![Some(Side::Forward), Some(Side::Backward)] } else { vec![None] };
        let mut panel = Self {
            card,
            actor: Arc::clone(actor),
            size: 0.0,
            columns: Vec::new(),
            sides,
            has_footer: card.rect.h >= 440.0,
        };
        let stride = (run.step_count() as usize).div_ceil(200).max(1);
        let longest = (0..=run.step_count())
            .step_by(stride)
            .map(|step| run.queue_len(step))
            .max()
            .unwrap_or(0);
        let room = panel.table().w;
        // Numbers are never cut short: a column that the queue is not sorted by goes instead.
        while needs.columns.len() > 1
            && needs.name.min(LEAST_NAME) * 16.0 + needs.numbers(16.0) > room
        {
            needs.columns.remove(needs.columns.iter().rposition(|(it, _)| !it.ranks).unwrap_or(0));
        }
        let fits = |size: f32, path: f32| path * size + needs.numbers(size) <= room;
        let rows = (longest as usize + 2 * panel.sides.len() - 1) as f32;
        let roomy = [36.0, 30.0, 25.0, 23.0, 21.0].into_iter().find(|&size| {
            (size < 26.0 || room > 700.0)
                && fits(size, needs.path)
                && rows * size * ROW <= panel.table().h
        });
        // The longest name may go without its ellipsis before the text is at its smallest.
        let tight = [(20.0, needs.name), (18.0, needs.name - ELLIPSIS)];
        panel.size = roomy
            .or(tight.into_iter().find(|&(size, name)| fits(size, name)).map(|it| it.0))
            .unwrap_or(16.0);
        let mut right = panel.table().right();
        let spare = (room - needs.path.max(needs.name) * panel.size - needs.numbers(panel.size))
            .clamp(0.0, room * 0.2);
        let gap = COLUMN_GAP + spare / (needs.columns.len() + 1) as f32;
        for (column, width) in needs.columns.into_iter().rev() {
            let width = (width * panel.size).min(room * 0.7) + 4.0;
            panel.columns.insert(0, (column, right, width));
            right -= width + gap - 4.0;
        }
        panel
    }

    fn footer_rows(&self) -> usize {
        if self.has_footer { 3 + usize::from(!self.actor.run.rounds().is_empty()) } else { 0 }
    }

    /// The room for the column headings and the rows.
    fn table(&self) -> Rect {
        let below =
            self.footer_rows() as f32 * FOOTER_ROW + if self.has_footer { 30.0 } else { 10.0 };
        // In a panel far wider than it needs, the numbers stay near their paths.
        let margin = PADDING.max((self.card.rect.w - WIDEST_TABLE) / 2.0);
        let body = self.card.rect.split_top(HEADING_HEIGHT, 0.0).1.grown(-margin, 0.0);
        Rect { h: (body.h - below).max(0.0), ..body }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, view: View<'a>) {
        let (run, table) = (self.actor.run, self.table());
        let quiz = view.moment.phase == Phase::Question;
        let answer = view.best().filter(|_| view.is_closing());
        match answer {
            Some(_) => self.card.draw(canvas, Place::Queue, "Path", "start to goal"),
            None if quiz => self.card.draw(canvas, Place::Queue, "Queue", "in order of arrival"),
            None => self.card.draw(canvas, Place::Queue, "Queue", "next out first"),
        }
        self.draw_footer(canvas, view);
        if let Some(best) = answer {
            return path::draw(canvas, &self.actor, best, Rows { rect: table, size: self.size });
        }
        let taken = view.active().filter(|_| view.settled() < view.moment.step).map(Node::id);
        let height = table.h / self.sides.len() as f32;
        for (index, &side) in self.sides.iter().enumerate() {
            let rect = Rect { y: table.y + index as f32 * height, h: height, ..table };
            let keep = |node: Node<'_>| {
                Some(node.id()) != taken && side.is_none_or(|side| node.side() == side)
            };
            let total = match side {
                None => run.queue_len(view.settled()) as usize - usize::from(taken.is_some()),
                Some(_) => run.queued(view.settled()).filter(|&node| keep(node)).count(),
            };
            let rows = Rows { rect, size: self.size };
            let capacity = rows.capacity();
            let shown = if total > capacity { capacity.saturating_sub(1) } else { total };
            let mut nodes = run.queue_head(view.settled(), shown, keep);
            if quiz {
                // The rows are those that rank first, and always hold the answer.
                let answer = run.step(view.moment.step).node().filter(|&it| keep(it));
                let missing = answer.filter(|it| nodes.iter().all(|row| row.id() != it.id()));
                nodes.last_mut().zip(missing).into_iter().for_each(|(row, answer)| *row = answer);
                nodes.sort_unstable_by_key(|node| node.id());
            }
            let heading = match side {
                None if self.actor.tags.radius.is_some() => "path",
                None => "at",
                Some(Side::Forward) => "forward",
                Some(Side::Backward) => "backward",
            };
            canvas.figure(Part::Footer, 100 + index as u32);
            rows.draw_headings(
                canvas,
                heading,
                self.columns.iter().map(|(it, right, _)| (&*it.heading, it.ranks, *right)),
            );
            let rest = match total - shown {
                0 if total == 0 => "empty".to_owned(),
                0 => String::new(),
                more => format!("and {} more", count(more)),
            };
            if capacity > 0 {
                let at = Point::new(rect.x, rows.y(shown));
                canvas.text(at, Align::Left, &rest, Font::regular(self.size, canvas.theme.muted));
            }
            for (row, &node) in nodes.iter().enumerate() {
                self.draw_row(canvas, rect, rows.y(row), node, view);
            }
        }
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas<'_>,
        rect: Rect,
        y: f32,
        node: Node<'_>,
        view: View<'_>,
    ) {
        let theme = canvas.theme;
        let (plain, quiet) =
            (Font::regular(self.size, theme.ink), Font::regular(self.size, theme.muted));
        if view.is_fresh(node) {
            canvas.figure(Part::RowWash, node.id().0);
            let wash =
                Rect::around(Point::new(rect.centre().x, y), rect.w + 24.0, self.size * ROW - 5.0);
            canvas.rect(wash, 7.0, Paint::fill(theme.wash()));
        }
        canvas.figure(Part::Row, node.id().0);
        let mut room = rect.w;
        for (column, right, width) in &self.columns {
            let font = if column.ranks { Font::bold(self.size, theme.ink) } else { quiet };
            let cell = font.fit(&self.actor.voice.cell(column, node), width + 10.0);
            let used = canvas.text(Point::new(*right, y), Align::Right, &cell, font);
            room = room.min(right - used - 12.0 - rect.x);
        }
        let name = plain.fit(&node.name(), room);
        let left = room - plain.width(&name);
        let most = MOST_ANCESTORS.min(node.depth() as usize);
        let before = (0..=most)
            .rev()
            .map(|most| ancestors(&self.actor, node, most))
            .find(|it| quiet.width(it) <= left);
        let before = before.unwrap_or_default();
        let used = canvas.text(
            Point::new(rect.x, y),
            Align::Left,
            &before,
            if self.actor.tags.whole { plain } else { quiet },
        );
        canvas.text(Point::new(rect.x + used, y), Align::Left, &name, plain);
    }

    fn draw_footer(&self, canvas: &mut Canvas<'_>, view: View<'_>) {
        let (theme, voice, tally) = (canvas.theme, &self.actor.voice, view.tally());
        let by_depth = self.actor.run.header().rules.measure() == Measure::Depth;
        let best =
            view.best().map_or("none".to_owned(), |best| match by_depth && !view.is_closing() {
                true => format!("depth {}", count(best.depth)),
                false => voice.number(best.cost),
            });
        let bound =
            view.round().map(|round| round.bound.map_or("none".to_owned(), |it| voice.number(it)));
        let rows = [
            bound.map(|bound| ("Bound", bound)),
            Some((if view.is_closing() { "Cost" } else { "Best so far" }, best)),
            Some(("Extended", count(tally.extended()))),
            Some(("Pruned", count(tally.pruned()))),
        ];
        let rect = self.table();
        let top = self.card.rect.bottom() - 16.0 - self.footer_rows() as f32 * FOOTER_ROW;
        let (plain, strong) = (Font::regular(23.0, theme.muted), Font::bold(23.0, theme.ink));
        for (row, (name, value)) in rows.into_iter().flatten().take(self.footer_rows()).enumerate()
        {
            canvas.figure(Part::Footer, row as u32);
            if row == 0 {
                canvas.line(
                    [Point::new(rect.x, top - 8.0), Point::new(rect.right(), top - 8.0)],
                    Stroke::solid(theme.line, 1.5),
                );
            }
            let y = top + (row as f32 + 0.55) * FOOTER_ROW;
            let used = canvas.text(Point::new(rect.x, y), Align::Left, name, plain);
            canvas.text(
                Point::new(rect.right(), y),
                Align::Right,
                &strong.fit(&value, rect.w - used - 12.0),
                strong,
            );
        }
    }
}
