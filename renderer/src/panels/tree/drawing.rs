//! Draws a tree's branches, marks, paths and labels.

use super::plan::Layout;
use super::{Forest, TreePanel};
use crate::canvas::{Canvas, Part};
use crate::geometry::Point;
use crate::marks::{Legs, Line, Look, Ring, Spot, draw_highlight};
use crate::panels::pins::{Flag, draw_flags};
use crate::pixels::Ink;
use crate::scene::Stroke;
use crate::view::Overlay;

/// The most nodes of a path that get a flag each.
const MOST_FLAGS: usize = 40;

impl TreePanel<'_> {
    fn tag(&self, forest: &Forest<'_>, slot: usize) -> &str {
        self.actors[forest.owner(slot)].tags.of(forest.node(slot).at())
    }

    pub(super) fn draw_layout(
        &self,
        canvas: &mut Canvas<'_>,
        forest: &Forest<'_>,
        layout: &Layout,
        looks: &[Option<Look>],
        overlay: &Overlay<u32>,
    ) {
        let (Layout { plan, points, labels }, theme) = (layout, canvas.theme);
        let shown = || looks.iter().enumerate().filter_map(|(slot, look)| Some((slot, (*look)?)));
        let spot = |slot: usize| Spot { centre: points[slot], radius: plan.radius };
        let figure = |canvas: &mut Canvas<'_>, part: Part, slot: usize| {
            canvas.figure(part, forest.node(slot).id().0 | (forest.owner(slot) as u32) << 31);
            canvas.grow(points[forest.parent(slot).unwrap_or(slot)], points[slot]);
        };
        if let Some(lines) = &self.foreshadow {
            canvas.figure(Part::Backdrop, 0);
            canvas.lines(lines, Stroke::solid(Ink::FORESHADOW.colour(theme), 1.5));
        }
        for (slot, look) in shown() {
            let Some(parent) = forest.parent(slot) else { continue };
            let stroke = match look {
                Look::Fresh => Line::Fresh.stroke(theme, plan.radius),
                _ => Stroke::solid(theme.line, (plan.radius * 0.14).clamp(1.0, 3.0)),
            };
            figure(canvas, Part::Edge, slot);
            canvas.line([points[parent], points[slot]], stroke);
        }
        let draw_paths = |canvas: &mut Canvas<'_>| {
            let lines = overlay
                .routes
                .iter()
                .filter(|(line, _)| !matches!(line, Line::Fresh | Line::Highlight));
            let mut legs = Legs::default();
            for (line, slots) in lines {
                for leg in slots.windows(2) {
                    let ends = [leg[0], leg[1]].map(|slot| slot as usize);
                    let [from, to] = ends.map(|slot| forest.node(slot).id().0);
                    legs.draw(
                        canvas,
                        (*line, from, to),
                        ends.map(|slot| points[slot]).into(),
                        plan.radius,
                    );
                }
            }
        };
        // Paths run under marks, but would be lost under a chain of dots.
        let tiny = plan.radius < 6.0;
        if !tiny {
            draw_paths(canvas);
        }
        let has_text = plan.tags || plan.names;
        for pin in overlay.pins.iter().filter(|_| has_text) {
            if let Some(ring) = pin.ring {
                canvas.figure(Part::Ring, ring.key(pin.at));
                spot(pin.at as usize).ring(canvas, ring);
            }
        }
        for (slot, look) in shown() {
            figure(canvas, Part::Node, slot);
            spot(slot).mark(canvas, look, if plan.tags { self.tag(forest, slot) } else { "" });
        }
        if tiny {
            draw_paths(canvas);
        }
        for (_, slots) in overlay.routes.iter().filter(|(line, _)| *line == Line::Highlight) {
            layout.draw_highlight(canvas, slots);
        }
        for (slot, label) in
            shown().filter_map(|(slot, _)| Some((slot, labels.get(slot)?.as_ref()?)))
        {
            figure(canvas, Part::Label, slot);
            label.draw(canvas);
        }
        if !has_text {
            let marks = shown().filter(|_| !tiny).map(|(slot, _)| spot(slot)).collect();
            self.draw_flags(canvas, forest, overlay, |slot| points[slot as usize], marks);
        }
    }

    /// Keeps the pins and the path that matters readable where the nodes are mere dots.
    pub(super) fn draw_flags(
        &self,
        canvas: &mut Canvas<'_>,
        forest: &Forest<'_>,
        overlay: &Overlay<u32>,
        point: impl Fn(u32) -> Point,
        marks: Vec<Spot>,
    ) {
        let flag = |slot: u32, look: Look, ring: Option<Ring>, named: bool| {
            let tag = self.tag(forest, slot as usize).to_owned();
            let named = named && !self.actors[0].tags.whole;
            let callout =
                if named { forest.node(slot as usize).name().into_owned() } else { String::new() };
            Flag { centre: point(slot), look, ring, tag, callout }
        };
        let mut flags: Vec<Flag> = overlay
            .pins
            .iter()
            .map(|pin| flag(pin.at, pin.look, pin.ring, pin.ring != Some(Ring::Rival)))
            .collect();
        let answers =
            overlay.routes.iter().filter(|(line, _)| matches!(line, Line::Best | Line::Answer(_)));
        for &slot in answers.clone().filter_map(|(_, slots)| slots.last()) {
            let node = forest.node(slot as usize);
            let is_goal =
                self.actors[forest.owner(slot as usize)].run.header().goals.contains(&node.at());
            flags.push(flag(slot, if is_goal { Look::Goal } else { Look::Extended }, None, true));
        }
        let radius = self.actors[0].tags.radius;
        let active = overlay.routes.iter().find(|(line, _)| *line == Line::Active);
        if let Some((line, slots)) = active.or(answers.clone().next()) {
            let look = if *line == Line::Active { Look::Passed } else { Look::Extended };
            let has_room = |radius: f32| {
                let is_long =
                    |leg: &[u32]| (point(leg[1]) - point(leg[0])).length() >= 2.0 * radius;
                slots.len() <= MOST_FLAGS && slots.windows(2).all(is_long)
            };
            let count = if radius.is_some_and(has_room) { MOST_FLAGS } else { 1 };
            flags.extend(slots.iter().take(count).map(|&slot| flag(slot, look, None, count == 1)));
        }
        draw_flags(canvas, self.card.body(), radius.unwrap_or(10.0), flags, marks);
    }
}

impl Layout {
    /// Marks the path through these slots.
    pub(super) fn draw_highlight(&self, canvas: &mut Canvas<'_>, slots: &[u32]) {
        let points: Vec<Point> = slots.iter().map(|&slot| self.points[slot as usize]).collect();
        let centres = points.iter().copied().map(Some);
        draw_highlight(canvas, self.plan.radius, centres, |leg| points[leg..leg + 2].to_vec());
    }
}
