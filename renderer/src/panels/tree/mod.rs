//! The search tree: laid out once as it will end up, and then revealed.

mod dense;
mod follow;
mod forest;
mod plan;

use std::sync::Arc;

pub(crate) use forest::Forest;
pub use forest::TreeDetail;
use searchreel_traces::{Algorithm, Node, NodeId, Verdict, explain};

use self::dense::Dense;
use self::plan::{Layout, Words};
use super::pins::{Flag, draw_flags, draw_routes};
use super::{Actor, Card};
use crate::canvas::{Canvas, Part, Place, Style};
use crate::geometry::{Point, Rect, trimmed};
use crate::marks::{Line, Look, REACH, Ring, Spot};
use crate::pixels::{Coat, Ink, Picture};
use crate::scene::{Shared, Stroke};
use crate::theme::Theme;
use crate::view::{Overlay, View};

/// The most nodes of a path that get a flag each.
const MOST_FLAGS: usize = 40;

/// How a tree is shown.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TreeOptions {
    /// Which nodes.
    pub detail: TreeDetail,
    /// Whether a crowded tree shows only the part round the active node, at a readable size.
    pub follow: bool,
    /// Nodes to move, and how far, in pixels of a 1080p frame.
    pub nudges: Vec<(NodeId, Point)>,
}

enum Body {
    Drawn(Layout),
    Dense(Dense, Picture),
    Following(TreeDetail),
}

pub(crate) struct TreePanel<'a> {
    card: Card,
    /// One for each run of the forest.
    actors: Vec<Arc<Actor<'a>>>,
    forest: Forest<'a>,
    body: Body,
    /// The faint branches of a tree of dots, which show where it will grow.
    foreshadow: Option<Shared<[Vec<Point>]>>,
}

/// Whether the number on a node is z + h rather than z.
fn shows_sum(actors: &[Arc<Actor<'_>>]) -> bool {
    use Algorithm::{Astar, Idastar, Jps};
    let [actor] = actors else { return false };
    matches!(actor.run.header().rules.algorithm, Some(Astar | Idastar | Jps))
        && actor.run.nodes().next().is_some_and(|root| root.h().is_some())
}

fn with_words<T>(
    actors: &[Arc<Actor<'_>>],
    forest: &Forest<'_>,
    theme: &Theme,
    work: impl FnOnce(&Words<'_>) -> T,
) -> T {
    let number = |slot: usize| {
        let (voice, node) = (&actors[forest.owner(slot)].voice, forest.node(slot));
        let sum = shows_sum(actors).then(|| voice.sum(node)).flatten();
        sum.unwrap_or_else(|| voice.number(node.z()))
    };
    work(&Words { tags: &actors[0].tags, number: &number, theme })
}

impl<'a> TreePanel<'a> {
    /// The width that a panel no larger than `most` would like.
    pub fn wish(actor: &Arc<Actor<'a>>, forest: &Forest<'a>, most: Card, theme: &Theme) -> f32 {
        let margins = most.rect.w - most.body().w;
        let actors = std::slice::from_ref(actor);
        margins + with_words(actors, forest, theme, |words| plan::wish(forest, words, most.body()))
    }

    /// The tree of one run.
    pub fn new(
        actor: &Arc<Actor<'a>>,
        forest: Forest<'a>,
        card: Card,
        options: &TreeOptions,
        style: Style<'_>,
    ) -> Self {
        let run = actor.run;
        let mut queued = 0;
        let coats = |forest: &Forest<'_>, slot: usize| {
            let node = forest.node(slot);
            while run.step(queued).node_count() <= node.id().0 {
                queued += 1;
            }
            let judged = |from: u32, ink: Ink| Coat { from, ink };
            let (cut, extended) = match node.taken().zip(node.verdict()) {
                None => (Coat::NONE, Coat::NONE),
                Some((step, Verdict::Detour)) => (judged(step, Ink::DETOUR), Coat::NONE),
                Some((step, Verdict::NonOptimal | Verdict::Pruned)) => {
                    (judged(step, Ink::NON_OPTIMAL), Coat::NONE)
                }
                Some((step, _)) => (Coat::NONE, judged(step, Ink::shade(step, run.step_count()))),
            };
            [judged(queued, Ink::FRONTIER), cut, extended]
        };
        Self::laid_out(vec![Arc::clone(actor)], forest, card, options, style, coats)
    }

    /// Two runs' trees as one, each slot with an unchanging look.
    pub fn merged(
        actors: Vec<Arc<Actor<'a>>>,
        forest: Forest<'a>,
        card: Card,
        looks: &[Option<Look>],
        style: Style<'_>,
    ) -> Self {
        let coats = |_: &Forest<'_>, slot: usize| {
            let now = |ink: Ink| Coat { from: 0, ink };
            match looks[slot] {
                Some(Look::Only(run)) => [now(Ink::only(run)), Coat::NONE],
                Some(Look::Extended) => [Coat::NONE, now(Ink::BOTH)],
                _ => [Coat::NONE; 2],
            }
        };
        Self::laid_out(actors, forest, card, &TreeOptions::default(), style, coats)
    }

    fn laid_out<const N: usize>(
        actors: Vec<Arc<Actor<'a>>>,
        forest: Forest<'a>,
        card: Card,
        options: &TreeOptions,
        style: Style<'_>,
        mut coats: impl FnMut(&Forest<'_>, usize) -> [Coat; N],
    ) -> Self {
        let area = card.body();
        let slot = |&(node, shift): &(NodeId, Point)| Some((forest.slot(0, node)? as usize, shift));
        let moved: Vec<(usize, Point)> = options.nudges.iter().filter_map(slot).collect();
        let nudge = |points: &mut [Point]| {
            let inside = area.grown(-30.0, -30.0);
            moved
                .iter()
                .for_each(|&(slot, shift)| points[slot] = inside.nearest(points[slot] + shift));
        };
        let nudge = (!moved.is_empty()).then_some(&nudge as &dyn Fn(&mut [Point]));
        let layout = with_words(&actors, &forest, style.theme, |words| {
            plan::lay_out(&forest, words, area, nudge)
        });
        let body = match layout {
            Some(layout) if layout.plan.numbers || !options.follow => Body::Drawn(layout),
            _ if options.follow => Body::Following(options.detail),
            _ => {
                let dense = Dense::new(&forest, area.grown(-16.0, -16.0), moved.clone());
                let picture = dense.paint(&forest, style, |slot| coats(&forest, slot));
                Body::Dense(dense, picture)
            }
        };
        let foreshadow = match &body {
            Body::Drawn(Layout { plan, points, .. }) if !plan.tags && !plan.names => {
                let branch = |slot: usize| {
                    Some(vec![
                        points[forest.parent(slot)?] * style.scale,
                        points[slot] * style.scale,
                    ])
                };
                Some(Shared((0..forest.len()).filter_map(branch).collect()))
            }
            _ => None,
        };
        Self { card, actors, forest, body, foreshadow }
    }

    pub fn is_dense(&self) -> bool {
        matches!(self.body, Body::Dense(..))
    }

    pub fn forest(&self) -> &Forest<'a> {
        &self.forest
    }

    /// The mark of a node, if it has one that stays in its place.
    pub fn spot(&self, node: NodeId) -> Option<Spot> {
        let Body::Drawn(layout) = &self.body else { return None };
        let centre = layout.points[self.forest.slot(0, node)? as usize];
        Some(Spot { centre, radius: layout.plan.radius })
    }

    /// Draws a run's tree as it is at a moment.
    pub fn draw(&self, canvas: &mut Canvas<'_>, view: View<'a>, overlay: &Overlay<Node<'a>>) {
        let looks = |forest: &Forest<'_>| {
            let nodes = view.nodes();
            let mut looks = vec![None; forest.len()];
            looks[..forest.filled_before(nodes.start)].fill(Some(Look::Unreached));
            let mut show = |slot: usize, node: Node<'_>| looks[slot] = Some(view.look(node));
            if nodes.start == 0 || matches!(self.body, Body::Following(_)) {
                (0..forest.filled_before(nodes.end)).for_each(|slot| show(slot, forest.node(slot)));
            } else {
                let slots = nodes.map(NodeId).filter_map(|id| Some((forest.slot(0, id)?, id)));
                slots.for_each(|(slot, id)| show(slot as usize, view.run.node(id)));
            }
            looks
        };
        let slots = |forest: &Forest<'_>| overlay.convert(|node| forest.slot(0, node.id()));
        let Body::Following(detail) = self.body else {
            let looks = if self.is_dense() { Vec::new() } else { looks(&self.forest) };
            return self.draw_slots(
                canvas,
                "Search tree",
                &looks,
                &slots(&self.forest),
                view.moment.step,
            );
        };
        let (forest, area) = (follow::neighbourhood(view, detail), self.card.body());
        let layout = with_words(&self.actors, &forest, canvas.theme, |it| {
            plan::lay_out(&forest, it, area, None)
        });
        let top = (forest.len() > 0).then(|| forest.node(0).depth()).filter(|&depth| depth > 0);
        let heading =
            top.map_or("Search tree".to_owned(), |depth| format!("Search tree from depth {depth}"));
        self.card.draw(canvas, Place::Tree, &heading, &self.note(layout.as_ref()));
        if let Some(layout) = layout {
            self.draw_layout(canvas, &forest, &layout, &looks(&forest), &slots(&forest));
        }
    }

    /// Draws the slots that have a look, or the pixel image at a time.
    pub fn draw_slots(
        &self,
        canvas: &mut Canvas<'_>,
        heading: &str,
        looks: &[Option<Look>],
        overlay: &Overlay<u32>,
        time: u32,
    ) {
        match &self.body {
            Body::Drawn(layout) => {
                self.card.draw(canvas, Place::Tree, heading, &self.note(Some(layout)));
                self.draw_layout(canvas, &self.forest, layout, looks, overlay);
            }
            Body::Dense(dense, picture) => {
                self.card.draw(canvas, Place::Tree, heading, &self.note(None));
                picture.draw(canvas, time);
                let point = |slot: u32| dense.point(&self.forest, slot as usize);
                let lines = overlay.routes.iter().filter(|(line, _)| *line != Line::Fresh);
                draw_routes(
                    canvas,
                    lines.map(|(line, slots)| (*line, slots.iter().map(|&it| point(it)).collect())),
                );
                self.draw_flags(canvas, &self.forest, overlay, point, Vec::new());
            }
            Body::Following(_) => {}
        }
    }

    fn note(&self, layout: Option<&Layout>) -> String {
        let (notation, rules) = (self.actors[0].notation, &self.actors[0].run.header().rules);
        match (layout.is_some_and(|layout| layout.plan.numbers), shows_sum(&self.actors)) {
            (true, true) if rules.weight.is_some() => "numbers are the priority".to_owned(),
            (true, true) => format!("numbers are {} + {}", notation.z(), notation.h()),
            (true, false) => format!("numbers are {}", notation.z()),
            (false, _) => format!("{} nodes in all", explain::count(self.forest.len())),
        }
    }

    fn tag(&self, forest: &Forest<'_>, slot: usize) -> &str {
        self.actors[forest.owner(slot)].tags.of(forest.node(slot).at())
    }

    fn draw_layout(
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
            for (line, slots) in lines {
                canvas.figure(Part::Route, line.key(slots.first().copied().unwrap_or(0)));
                canvas.line(
                    slots.iter().map(|&slot| points[slot as usize]),
                    line.stroke(theme, plan.radius),
                );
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
                canvas.figure(Part::Ring, ring as u32);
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
            draw_highlight(
                canvas,
                &slots.iter().map(|&slot| spot(slot as usize)).collect::<Vec<_>>(),
            );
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
    fn draw_flags(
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
            let count = if radius.is_some() && slots.len() <= MOST_FLAGS { MOST_FLAGS } else { 1 };
            flags.extend(slots.iter().take(count).map(|&slot| flag(slot, look, None, count == 1)));
        }
        draw_flags(canvas, self.card.body(), radius.unwrap_or(10.0), flags, marks);
    }
}

/// Marks a path without covering anything: a ring round each mark, and a line from ring to ring.
pub(crate) fn draw_highlight(canvas: &mut Canvas<'_>, spots: &[Spot]) {
    for (index, spot) in spots.iter().enumerate() {
        canvas.figure(Part::Highlight, index as u32);
        if let Some(before) = index.checked_sub(1).map(|before| spots[before]) {
            let line =
                trimmed(&[before.centre, spot.centre], before.radius * REACH, spot.radius * REACH);
            canvas.line(line, Line::Highlight.stroke(canvas.theme, spot.radius));
        }
        spot.ring(canvas, Ring::Highlight);
    }
}

/// The square that a mark stands in.
pub(crate) fn square(spot: Spot) -> Rect {
    Rect::around(spot.centre, spot.radius * 2.4, spot.radius * 2.4)
}
