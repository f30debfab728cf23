//! The search tree: laid out once as it will end up, and then revealed.

mod dense;
mod drawing;
mod follow;
mod forest;
mod plan;

use std::sync::Arc;

pub(crate) use forest::Forest;
pub use forest::TreeDetail;
use searchreel_traces::{Algorithm, Node, NodeId, Side, Verdict, explain};

use self::dense::Dense;
use self::plan::{Layout, Words};
use super::pins::draw_routes;
use super::{Actor, Card, Wish};
use crate::canvas::{Canvas, Place, Style};
use crate::geometry::{Point, Rect};
use crate::marks::{Line, Look};
use crate::pixels::{Coat, Ink, Picture};
use crate::scene::Shared;
use crate::theme::Theme;
use crate::view::{Overlay, View, arrivals};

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

/// The number that stands beside a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Number {
    Z,
    H,
    Sum,
}

impl Number {
    /// What the algorithm decides by, where z would not explain its choices.
    fn of(actors: &[Arc<Actor<'_>>]) -> Self {
        use Algorithm::{Astar, Beam, Hill, Idastar, Jps};
        let [actor] = actors else { return Self::Z };
        let has_h = actor.run.nodes().next().is_some_and(|root| root.h().is_some());
        match actor.run.header().rules.algorithm.filter(|_| has_h) {
            Some(Astar | Idastar | Jps) => Self::Sum,
            Some(Beam | Hill) => Self::H,
            _ => Self::Z,
        }
    }
}

fn with_words<T>(
    actors: &[Arc<Actor<'_>>],
    forest: &Forest<'_>,
    theme: &Theme,
    work: impl FnOnce(&Words<'_>) -> T,
) -> T {
    let number = |slot: usize| {
        let (voice, node) = (&actors[forest.owner(slot)].voice, forest.node(slot));
        let own = match Number::of(actors) {
            Number::Z => None,
            Number::H => node.h().map(|h| voice.number(h)),
            Number::Sum => voice.sum(node),
        };
        own.unwrap_or_else(|| voice.number(node.z()))
    };
    work(&Words { tags: &actors[0].tags, number: &number, theme })
}

impl<'a> TreePanel<'a> {
    /// The widths that a panel no larger than `most` would like.
    pub fn wish(actor: &Arc<Actor<'a>>, forest: &Forest<'a>, most: Card, theme: &Theme) -> Wish {
        let (actors, margins) = (std::slice::from_ref(actor), most.rect.w - most.body().w);
        let body = with_words(actors, forest, theme, |it| plan::wish(forest, it, most.body()));
        Wish { comfortable: body.comfortable + margins, least: body.least + margins }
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
        let mut arrival = arrivals(run);
        let coats = |forest: &Forest<'_>, slot: usize| {
            let node = forest.node(slot);

            let judged = |from: u32, ink: Ink| Coat { from, ink };
            let (cut, extended) = match node.taken().zip(node.verdict()) {
                None => (Coat::NONE, Coat::NONE),
                Some((step, Verdict::Detour)) => (judged(step, Ink::DETOUR), Coat::NONE),
                Some((step, Verdict::NonOptimal | Verdict::Pruned)) => {
                    (judged(step, Ink::NON_OPTIMAL), Coat::NONE)
                }
                Some((step, _)) if node.side() == Side::Backward => {
                    (Coat::NONE, judged(step, Ink::BACKWARD))
                }
                Some((step, _)) => (Coat::NONE, judged(step, Ink::shade(step, run.step_count()))),
            };
            [judged(arrival(node.id()), Ink::FRONTIER), cut, extended]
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
            let ink = looks[slot].and_then(Ink::compared);
            let coat = ink.map_or(Coat::NONE, |ink| Coat { from: 0, ink });
            // What both runs extended lies on top.
            match looks[slot] {
                Some(Look::Extended) => [Coat::NONE, coat],
                _ => [coat, Coat::NONE],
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
        let layout = with_words(&actors, &forest, style.theme, |words| {
            plan::lay_out(&forest, words, area, &moved)
        });
        let body = match layout {
            Some(layout) if layout.plan.numbers || !options.follow => Body::Drawn(layout),
            _ if options.follow => Body::Following(options.detail),
            _ => {
                let dense = Dense::new(&forest, area.grown(-16.0, -16.0), moved);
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

    /// The same without the faint branches to come, which would give away the answers of a quiz.
    pub fn unforeseen(self) -> Self {
        Self { foreshadow: None, ..self }
    }

    pub fn is_dense(&self) -> bool {
        matches!(self.body, Body::Dense(..))
    }

    pub fn forest(&self) -> &Forest<'a> {
        &self.forest
    }

    /// The square that a node's mark stands in, if it has one that stays in its place.
    pub fn square(&self, node: NodeId) -> Option<Rect> {
        let Body::Drawn(Layout { plan, points, .. }) = &self.body else { return None };
        let side = plan.radius * 2.4;
        Some(Rect::around(points[self.forest.slot(0, node)? as usize], side, side))
    }

    /// Marks a path on a finished frame, if its marks stay in their places.
    pub fn draw_highlight(&self, canvas: &mut Canvas<'_>, path: &[Node<'_>]) {
        if let Body::Drawn(layout) = &self.body {
            canvas.place(Place::Tree);
            let slots = path.iter().filter_map(|node| self.forest.slot(0, node.id()));
            layout.draw_highlight(canvas, &slots.collect::<Vec<_>>());
        }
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
            plan::lay_out(&forest, it, area, &[])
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
        if !layout.is_some_and(|layout| layout.plan.numbers) {
            return format!("{} nodes in all", explain::count(self.forest.len()));
        }
        let numbers = match Number::of(&self.actors) {
            Number::Sum if rules.weight.is_some() => "the priority".to_owned(),
            Number::Sum => format!("{} + {}", notation.z(), notation.h()),
            Number::H => notation.h().to_owned(),
            Number::Z => notation.z().to_owned(),
        };
        if self.card.rect.w < 380.0 { numbers } else { format!("numbers are {numbers}") }
    }
}
