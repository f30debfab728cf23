//! One run, with its map, tree and queue.

use std::sync::Arc;

use searchreel_traces::explain::Sentence;
use searchreel_traces::{LandmarkId, Node, NodeId, Run};

use super::lane::Lane;
use super::options::{Options, Panel};
use super::page::Page;
use super::{Act, with_page};
use crate::canvas::Canvas;
use crate::marks::{Line, Look, Ring};
use crate::panels::caption::Emblem;
use crate::panels::header::Header;
use crate::panels::legend::{Legend, Shown, Swatch};
use crate::panels::map::Stop;
use crate::panels::{Actor, Card};
use crate::scene::{Hotspot, Scene};
use crate::timeline::Moment;
use crate::view::{Overlay, Pin, View, route};

/// Past this many nodes, they are too small to click.
const MOST_HOTSPOTS: usize = 600;

/// Something wrong with a run, to be marked on the frame of its step.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    /// The step.
    pub step: u32,
    /// What is wrong, in place of the step's caption.
    pub caption: Sentence,
    /// The node at fault.
    pub node: Option<NodeId>,
    /// The landmarks that it concerns.
    pub landmarks: Vec<LandmarkId>,
    /// A better path than the run's, or none.
    pub better_path: Vec<LandmarkId>,
}

pub(super) struct Solo<'a> {
    page: Page,
    lane: Lane<'a>,
    legend: Legend,
    fault: Option<Fault>,
}

impl<'a> Solo<'a> {
    pub fn new(run: &'a Run, fault: Option<Fault>, options: &Options) -> Self {
        let actor = Arc::new(Actor::new(run, options.notation));
        let voice = &actor.voice;
        let (title, subtitle) = match &options.title {
            Some(title) => (title.clone(), format!("{} {}", voice.title(), voice.subtitle())),
            None => (voice.title(), voice.subtitle()),
        };
        let header = Header {
            title,
            subtitle,
            steps: Some(run.step_count()),
            marked: fault.as_ref().map(|it| it.step),
        };
        let mut panels = vec![Panel::Map, Panel::Tree, Panel::Queue, Panel::Chart];
        panels.retain(|&panel| options.shows(panel));
        let legend = |shown: Shown| {
            let mut legend = Legend::of(&[run], shown);
            if options.highlight.is_some() {
                legend.add(Swatch::Line(Line::Highlight), "highlighted");
            }
            if let Some(fault) = &fault {
                legend.add(Swatch::Ring(Ring::Fault), "fault");
                if !fault.better_path.is_empty() {
                    legend.add(Swatch::Line(Line::Highlight), "better path");
                }
            }
            legend
        };
        let (page, lane, legend) = with_page(
            header,
            &[legend(Shown { map_marks: true, tree_marks: true, ..Shown::default() })],
            options,
            |room| {
                let lane = Lane::new(&actor, &panels, room, Card::framed, options);
                let legend = legend(lane.shown(Shown::default()));
                (lane, legend)
            },
        );
        Self { page, lane, legend, fault }
    }
}

impl Act for Solo<'_> {
    fn title(&self) -> String {
        self.page.header.line()
    }

    fn scene(&self, moment: Moment, options: &Options) -> Scene {
        let run = self.lane.actor.run;
        let view = View::new(run, moment);
        let (mut overlay, mut extra) = (view.overlay(), Overlay::default());
        overlay.routes.extend(options.highlight.map(|node| view.highlight(node)));
        let (mut emblem, mut sentence) = self.lane.caption(view);
        if let Some(fault) = self.fault.as_ref().filter(|fault| fault.step == moment.step) {
            let ring = Some(Ring::Fault);
            if let Some(node) =
                fault.node.filter(|node| view.nodes().contains(&node.0)).map(|id| run.node(id))
            {
                overlay.pins.retain(|pin| pin.at.id() != node.id());
                overlay.pins.insert(0, Pin { at: node, look: view.look(node), ring });
            }
            let mut landmarks = fault.landmarks.clone();
            landmarks.sort_unstable();
            landmarks.dedup();
            let unmarked = landmarks.iter().filter(|&&at| {
                overlay.pins.first().is_none_or(|pin| pin.at.at() != at || pin.ring != ring)
            });
            extra.pins.extend(unmarked.map(|&at| Pin {
                at: Stop::from(at),
                look: Look::Unreached,
                ring,
            }));
            extra
                .routes
                .push((Line::Highlight, fault.better_path.iter().map(|&at| at.into()).collect()));
            (emblem, sentence) =
                (Some(Emblem { look: Look::NonOptimal, ring, tag: "!" }), fault.caption.clone());
        }
        let mut canvas = Canvas::new(options.style());
        self.lane.draw(&mut canvas, view, &overlay, &extra);
        self.page.finish(canvas, moment, (emblem, &sentence), &self.legend)
    }

    fn hotspots(&self, moments: &[Moment], options: &Options) -> Vec<Hotspot> {
        let Some(tree) =
            self.lane.tree.as_ref().filter(|tree| tree.forest().len() <= MOST_HOTSPOTS)
        else {
            return Vec::new();
        };
        let (actor, forest) = (&self.lane.actor, tree.forest());
        let hotspot = |node: Node<'_>| {
            let (square, nodes) = (tree.square(node.id())?, route(node));
            let mut canvas = Canvas::new(options.style());
            tree.draw_highlight(&mut canvas, &nodes);
            if let Some(map) = &self.lane.map {
                map.draw_highlight(
                    &mut canvas,
                    &nodes.into_iter().map(Stop::from).collect::<Vec<_>>(),
                );
            }
            let first = moments
                .partition_point(|&moment| View::new(actor.run, moment).nodes().end <= node.id().0);
            let (path, z) = (actor.voice.path(node, 30), actor.voice.number(node.z()));
            Some(Hotspot {
                area: square.scaled(options.scale()),
                frames: first..moments.len(),
                label: format!("Node {}: {path} ({} = {z})", node.id(), actor.notation.z()),
                overlay: canvas.into_shapes(),
            })
        };
        (0..forest.len()).filter_map(|slot| hotspot(forest.node(slot))).collect()
    }
}
