//! The panels of one run, arranged in the room that they are given.

use std::sync::Arc;

use searchreel_traces::explain::Sentence;
use searchreel_traces::{Algorithm, LandmarkId, Map, Node, NodeId, Side};

use super::options::{Options, Panel};
use super::places::Claims;
use crate::canvas::{Canvas, Place};
use crate::geometry::Rect;
use crate::marks::{Line, Look, Ring};
use crate::panels::caption::Emblem;
use crate::panels::chart::{Chart, Count, Curve};
use crate::panels::legend::Shown;
use crate::panels::map::{MapPanel, Shading, Stop, Subject};
use crate::panels::queue::QueuePanel;
use crate::panels::tree::{Forest, TreePanel};
use crate::panels::{Actor, Card};
use crate::timeline::Phase;
use crate::view::{Overlay, View};

/// The most scans of a jump point search that a map shows: the latest.
const MOST_SCANS: usize = 1500;

pub(super) struct Lane<'a> {
    pub actor: Arc<Actor<'a>>,
    pub map: Option<MapPanel<'a>>,
    pub tree: Option<TreePanel<'a>>,
    queue: Option<QueuePanel<'a>>,
    chart: Option<Chart>,
}

/// A run's map, with its estimates if it uses any.
pub(super) fn map_panel<'a>(
    actor: &Actor<'a>,
    map: &'a Map,
    shading: Shading<'_>,
    card: Card,
    options: &Options,
) -> MapPanel<'a> {
    let (run, header) = (actor.run, actor.run.header());
    let uses_h =
        header.rules.algorithm.is_none_or(|it| it.uses_h()) && matches!(shading, Shading::Run(_));
    // Another program's h is known only where it queued a node.
    let logged = |at: LandmarkId| run.nodes_at(at).first().and_then(|&node| run.node(node).h());
    let estimate = |at: LandmarkId| {
        let h = uses_h.then(|| header.h(at, Side::Forward).or_else(|| logged(at)));
        let forward = actor.voice.number(h.flatten()?);
        Some(match header.h(at, Side::Backward) {
            Some(backward) => format!("{forward} / {}", actor.voice.number(backward)),
            None => forward,
        })
    };
    let number = |value: f64| actor.voice.number(value);
    let subject = Subject {
        map,
        start: header.start,
        goals: &header.goals,
        tags: &actor.tags,
        estimate: &estimate,
        number: &number,
        two_estimates: header.heuristic.as_ref().is_some_and(|it| it.backward.is_some()),
    };
    MapPanel::new(map, &subject, shading, options.zoom, card, options.style())
}

impl<'a> Lane<'a> {
    /// Lays out those of `panels` that the run has. `card` frames each, or leaves it bare.
    pub fn new(
        actor: &Arc<Actor<'a>>,
        panels: &[Panel],
        room: Rect,
        card: fn(Rect) -> Card,
        options: &Options,
    ) -> Self {
        let (run, theme) = (actor.run, &options.theme);
        let map = run.map().filter(|_| panels.contains(&Panel::Map));
        let forest = panels.contains(&Panel::Tree).then(|| Forest::new(run, options.tree.detail));
        let places =
            Claims { actor, map, forest: forest.as_ref(), panels, card, options }.share(room);
        let (map, tree) = rayon::join(
            || {
                map.zip(places.map).map(|(map, rect)| {
                    map_panel(actor, map, Shading::Run(run), card(rect), options)
                })
            },
            || {
                forest.zip(places.tree).map(|(it, rect)| {
                    let tree =
                        TreePanel::new(actor, it, card(rect), &options.tree, options.style());
                    if options.selection.quiz { tree.unforeseen() } else { tree }
                })
            },
        );
        let chart = places.chart.map(|rect| {
            let extended =
                Curve::new(run, Count::Extended, "extended", theme.line.toward(theme.muted, 0.3));
            let queued = Curve::new(run, Count::Queued, "queue", theme.active);
            Chart {
                card: card(rect),
                place: Place::Chart,
                heading: "By step",
                curves: vec![extended, queued],
            }
        });
        let queue = places.queue.map(|rect| QueuePanel::new(actor, card(rect)));
        Self { actor: Arc::clone(actor), map, tree, queue, chart }
    }

    /// Adds what this lane draws to what others do.
    pub fn shown(&self, others: Shown) -> Shown {
        let (map, tree) = (self.map.as_ref(), self.tree.as_ref());
        Shown {
            map_marks: others.map_marks || map.is_some_and(MapPanel::has_marks),
            board: others.board || map.is_some_and(MapPanel::is_board),
            map_shades: others.map_shades || map.is_some_and(MapPanel::is_dense),
            tree_marks: others.tree_marks || tree.is_some_and(|tree| !tree.is_dense()),
            tree_shades: others.tree_shades || tree.is_some_and(TreePanel::is_dense),
        }
    }

    /// Draws the panels, with `overlay` on the map and the tree and `extra` on the map alone.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        view: View<'a>,
        overlay: &Overlay<Node<'a>>,
        extra: &Overlay<Stop>,
    ) {
        if let Some(map) = &self.map {
            let mut stops = overlay.convert(|node| Some(Stop::from(node)));
            if view.run.header().rules.algorithm == Some(Algorithm::Jps) {
                let jumps = view.nodes().rev().take(MOST_SCANS).map(|id| view.run.node(NodeId(id)));
                let scans =
                    jumps.filter_map(|to| Some((Line::Scan, vec![to.parent()?.into(), to.into()])));
                stops.routes.splice(0..0, scans.collect::<Vec<_>>().into_iter().rev());
            }
            stops.routes.extend_from_slice(&extra.routes);
            stops.pins.extend_from_slice(&extra.pins);
            map.draw(canvas, "Map", Some(view), &stops);
        }
        if let Some(tree) = &self.tree {
            tree.draw(canvas, view, overlay);
        }
        if let Some(queue) = &self.queue {
            queue.draw(canvas, view);
        }
        if let Some(chart) = &self.chart {
            chart.draw(canvas, view.settled());
        }
    }

    /// What is said at a moment, and the mark that stands before it.
    pub fn caption(&self, view: View<'a>) -> (Option<Emblem<'_>>, Sentence) {
        let (Actor { run, voice, tags, .. }, step) = (&*self.actor, view.moment.step);
        let sentence = match view.moment.phase {
            Phase::Question => voice.question(step),
            Phase::Taken => voice.taking(step),
            Phase::Judged => voice.judging(step),
            Phase::Queued => voice.queueing(step),
            Phase::Whole if step == 0 => voice.opening(),
            Phase::Whole => voice.step(step),
            Phase::Layer => voice.layer(step),
            Phase::Closing => voice.closing(),
        };
        let emblem = |look: Look, at: Option<LandmarkId>| Emblem {
            look,
            ring: None,
            tag: at.map_or("", |at| tags.of(at)),
        };
        let emblem = match (view.active(), view.moment.phase) {
            (Some(node), _) => Some(Emblem {
                ring: Some(Ring::Active),
                ..emblem(view.look(node), Some(node.at()))
            }),
            (None, Phase::Question) => Some(Emblem { tag: "?", ..emblem(Look::Queued, None) }),
            (None, Phase::Closing) => {
                view.best().map(|best| emblem(Look::Goal, run.path_of(best).last().copied()))
            }
            (None, Phase::Layer) => None,
            (None, _) => Some(emblem(Look::Queued, run.header().start)),
        };
        (emblem, sentence)
    }
}
