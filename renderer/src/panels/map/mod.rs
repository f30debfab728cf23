//! The map, in whichever of its three drawings it has room for.

mod diagram;
mod drafting;
mod grid;
mod network;
mod roads;
mod shading;

use searchreel_traces::map::{Graph, Position, Terrain};
use searchreel_traces::{LandmarkId, Map, Node, explain};
pub(crate) use shading::Shading;

use self::diagram::Diagram;
use self::drafting::Detail;
use self::grid::{GridDrawing, Window};
use self::network::Network;
use super::Card;
use super::pins::{Flag, draw_flags, draw_routes};
use crate::canvas::{Canvas, Part, Place, Style};
use crate::geometry::{Point, Rect};
use crate::layout::graph::place;
use crate::marks::{Legs, Line, Look, Ring, Spot, draw_highlight, draw_start};
use crate::names::Tags;
use crate::view::{Overlay, View};

/// Past this many landmarks, a graph is drawn as a network of streets.
const MOST_LANDMARKS: usize = 130;
/// The most legs of one path that are drawn between marks; only a path in circles has more.
const MOST_LEGS: usize = 5000;
/// The most queued landmarks of a network that get a dot.
const MOST_WAITING: usize = 1500;

/// A landmark on a path, with the z that tells parallel connections apart.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stop {
    pub at: LandmarkId,
    pub z: Option<f64>,
}

impl From<Node<'_>> for Stop {
    fn from(node: Node<'_>) -> Self {
        Self { at: node.at(), z: Some(node.z()) }
    }
}

impl From<LandmarkId> for Stop {
    fn from(at: LandmarkId) -> Self {
        Self { at, z: None }
    }
}

/// A map, its problem, and the words for its numbers.
pub(crate) struct Subject<'a> {
    pub map: &'a Map,
    pub start: Option<LandmarkId>,
    pub goals: &'a [LandmarkId],
    pub tags: &'a Tags,
    pub estimate: &'a dyn Fn(LandmarkId) -> Option<String>,
    pub number: &'a dyn Fn(f64) -> String,
    /// Whether each estimate is a pair: to the goal, and to the start.
    pub two_estimates: bool,
}

impl Subject<'_> {
    fn end_tag(&self, at: LandmarkId) -> &'static str {
        match (self.goals.contains(&at), self.start == Some(at)) {
            (true, _) => "G",
            (false, true) => "S",
            (false, false) => "",
        }
    }
}

enum Body<'a> {
    Diagram(Diagram),
    Network(Network),
    Grid(GridDrawing<'a>),
}

pub(crate) struct MapPanel<'a> {
    card: Card,
    map: &'a Map,
    start: Option<LandmarkId>,
    goals: Vec<LandmarkId>,
    body: Body<'a>,
    /// The looks and tags of the landmarks that have a mark each, where no run says otherwise.
    looks: Vec<Look>,
    tags: Vec<String>,
    note: String,
}

/// `bounds` with a margin of a twentieth and `margin` more, widened to an aspect.
fn framed(bounds: Rect, margin: f32, aspect: f32) -> Rect {
    let margin = bounds.w.max(bounds.h) * 0.05 + margin;
    let (w, h) = (bounds.w + 2.0 * margin, bounds.h + 2.0 * margin);
    Rect::around(bounds.centre(), w.max(h * aspect), h.max(w / aspect))
}

impl<'a> MapPanel<'a> {
    /// The width over the height of a map's own shape; none if it has none.
    pub fn aspect(map: &Map) -> Option<f32> {
        let (width, height) = match &map.terrain {
            Terrain::Grid(grid) => (f64::from(grid.width()), f64::from(grid.height())),
            Terrain::Graph(graph) => {
                let positions = || graph.landmarks().iter().filter_map(|it| it.position);
                let span = |values: &dyn Fn(Position) -> f64| {
                    Some(
                        positions().map(values).reduce(f64::max)?
                            - positions().map(values).reduce(f64::min)?,
                    )
                };
                (span(&|it| it.x)?, span(&|it| it.y)?)
            }
        };
        Some((width / height) as f32)
            .filter(|aspect| !aspect.is_nan())
            .map(|it| it.clamp(0.1, 10.0))
    }

    /// The area that a graph needs for its labels; none for a map that has too many landmarks for them.
    pub fn room_for_text(map: &Map, tags: &Tags) -> Option<f32> {
        let count = Some(map.graph()?.landmarks().len()).filter(|&it| it <= MOST_LANDMARKS)?;
        Some(count as f32 * if tags.whole { 17_000.0 } else { 30_000.0 })
    }

    /// The width that a panel of this height would like.
    pub fn wish(map: &Map, tags: &Tags, height: f32) -> f32 {
        let shape = Self::aspect(map).unwrap_or(1.0) * (height - 90.0) + 60.0;
        Self::room_for_text(map, tags)
            .map_or(shape, |room| (room / height).max(shape * 0.85).min(shape * 1.5))
    }

    /// With `zoom`, only the part that the shading reaches is shown.
    pub fn new(
        map: &'a Map,
        subject: &Subject<'_>,
        shading: Shading<'_>,
        zoom: bool,
        card: Card,
        style: Style<'_>,
    ) -> Self {
        let area = card.body();
        let ends = || subject.start.iter().chain(subject.goals).copied();
        let all = || (0..map.landmark_count() as u32).map(LandmarkId);
        let reached = || shading.reached().chain(ends()).filter(|&at| map.contains(at));
        let (body, tags, note) = match &map.terrain {
            Terrain::Grid(grid) => {
                let window = if zoom {
                    Window::round(grid, reached(), area.w / area.h)
                } else {
                    Window::whole(grid)
                };
                let drawing = GridDrawing::new(subject, grid, window, shading, area, style);
                let (tags, note) = drawing.tags(subject);
                (Body::Grid(drawing), tags, note)
            }
            Terrain::Graph(graph) => {
                let placed = place(graph, area.w / area.h);
                let point = |at: LandmarkId| placed.points[at.index()];
                let window = zoom.then(|| Rect::bounding(reached().map(point))).flatten();
                let window = window.map(|bounds| framed(bounds, 0.0, area.w / area.h));
                let inside =
                    |at: &LandmarkId| window.is_none_or(|it| it.nearest(point(*at)) == point(*at));
                let shown: Vec<LandmarkId> = all().filter(inside).collect();
                // Bends are a sign of streets, unless there are too few landmarks for a town.
                let small =
                    shown.len() <= if placed.bends.is_empty() { MOST_LANDMARKS } else { 30 };
                let source = (graph, &placed);
                match small
                    .then(|| drafting::best(subject, source, &shown, area, style.theme))
                    .flatten()
                {
                    Some(diagram) => {
                        let note = match diagram.detail {
                            Detail { estimates: true, .. } if subject.two_estimates => {
                                "h to the goal / to the start".to_owned()
                            }
                            Detail { costs: true, .. } => "costs on the roads".to_owned(),
                            _ => graph_note(graph),
                        };
                        let tags = shown.iter().map(|&at| subject.tags.of(at).to_owned()).collect();
                        (Body::Diagram(diagram), tags, note)
                    }
                    None => {
                        let network = Network::new(source, &shown, shading, area, style);
                        (Body::Network(network), Vec::new(), graph_note(graph))
                    }
                }
            }
        };
        let (start, goals) = (subject.start, subject.goals.to_vec());
        let mut panel = Self { card, map, start, goals, body, looks: Vec::new(), tags, note };
        let blank_board = matches!((&panel.body, shading), (Body::Grid(_), Shading::Blank));
        let look = |&at: &LandmarkId| match shading {
            Shading::Blank if start == Some(at) => Look::Active,
            _ if blank_board => Look::Unreached,
            _ => shading.look(at),
        };
        panel.looks = panel.marked().iter().map(look).collect();
        panel
    }

    /// The landmarks that have a mark each.
    fn marked(&self) -> &[LandmarkId] {
        match &self.body {
            Body::Diagram(diagram) => &diagram.shown,
            Body::Network(network) => &network.dotted,
            Body::Grid(grid) => &grid.marked,
        }
    }

    /// Whether it is shaded by order of extension.
    pub fn is_dense(&self) -> bool {
        matches!(self.body, Body::Network(_)) || self.marked().is_empty()
    }

    /// Whether it has a mark on each landmark.
    pub fn has_marks(&self) -> bool {
        !self.marked().is_empty()
    }

    /// Whether it is a grid with a mark on each cell.
    pub fn is_board(&self) -> bool {
        matches!(self.body, Body::Grid(_)) && self.has_marks()
    }

    fn point(&self, at: LandmarkId) -> Option<Point> {
        match &self.body {
            Body::Diagram(diagram) => diagram.spot(at).map(|spot| spot.centre),
            Body::Network(network) => network.point(at),
            Body::Grid(grid) => grid.point(at).filter(|_| self.map.contains(at)),
        }
    }

    fn line(&self, stops: &[Stop]) -> Vec<Point> {
        match (&self.body, stops) {
            (Body::Network(network), _) => network.line(stops),
            (Body::Diagram(diagram), &[from, to]) => diagram.leg(from, to),
            _ => stops.iter().filter_map(|stop| self.point(stop.at)).collect(),
        }
    }

    /// The radius of the marks, on a map where they are large enough to hold text.
    fn radius(&self) -> Option<f32> {
        match &self.body {
            Body::Diagram(diagram) => Some(diagram.radius),
            Body::Grid(grid) => self.has_marks().then(|| grid.radius()),
            Body::Network(_) => None,
        }
    }

    /// Marks a path on a finished frame.
    pub fn draw_highlight(&self, canvas: &mut Canvas<'_>, stops: &[Stop]) {
        canvas.place(Place::Map);
        let Some(radius) = self.radius() else {
            return draw_routes(canvas, [(Line::Highlight, self.line(stops))].into_iter());
        };
        let centres = stops.iter().map(|stop| self.point(stop.at));
        draw_highlight(canvas, radius, centres, |leg| self.line(&stops[leg..leg + 2]));
    }

    /// Draws the map as a run leaves it at a moment, or with no run, as its shading has it.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        heading: &str,
        view: Option<View<'_>>,
        overlay: &Overlay<Stop>,
    ) {
        self.card.draw(canvas, Place::Map, heading, &self.note);
        let mut overlay = overlay.clone();
        overlay.pins.retain(|pin| pin.ring != Some(Ring::Rival));
        overlay.pins.dedup_by_key(|pin| (pin.at.at, pin.ring));
        let time = view.map_or(0, View::settled);
        let marked = self.marked();
        let mut looks = view
            .filter(|_| self.has_marks())
            .map_or_else(|| self.looks.clone(), |view| view.landmark_looks(marked.iter().copied()));
        for (&at, look) in marked.iter().zip(&mut looks) {
            let pinned = overlay.pins.iter().find(|pin| {
                pin.at.at == at && pin.look != Look::Unreached && pin.ring != Some(Ring::Meeting)
            });
            *look = if self.goals.contains(&at) {
                Look::Goal
            } else {
                pinned.map_or(*look, |pin| pin.look)
            };
        }
        match &self.body {
            Body::Diagram(diagram) => diagram.draw_roads(canvas),
            Body::Grid(grid) => {
                grid.draw_ground(canvas, time);
                if let Some(start) = self.start.filter(|_| self.has_marks() && view.is_some()) {
                    self.point(start)
                        .into_iter()
                        .for_each(|centre| draw_start(canvas, centre, grid.cell));
                }
            }
            Body::Network(network) => {
                let view = view.filter(|_| !self.has_marks());
                let queued = view.into_iter().flat_map(|view| view.run.queued(time)).map(Node::at);
                let mut waiting: Vec<LandmarkId> = queued.take(MOST_WAITING).collect();
                waiting.sort_unstable();
                waiting.dedup();
                network.draw(canvas, time, &looks, &waiting);
            }
        }
        match self.radius() {
            Some(radius) => self.draw_marks(canvas, radius, &looks, &overlay),
            None => self.draw_overlay(canvas, &overlay),
        }
    }

    /// Draws the paths, the rings and the marks of a diagram or a board.
    fn draw_marks(
        &self,
        canvas: &mut Canvas<'_>,
        radius: f32,
        looks: &[Look],
        overlay: &Overlay<Stop>,
    ) {
        let mut legs = Legs::default();
        for (line, stops) in overlay.routes.iter().filter(|it| it.0 != Line::Highlight) {
            for leg in stops.windows(2).take(MOST_LEGS) {
                legs.draw(canvas, (*line, leg[0].at.0, leg[1].at.0), self.line(leg), radius);
            }
        }
        for pin in &overlay.pins {
            if let Some((centre, ring)) = self.point(pin.at.at).zip(pin.ring) {
                canvas.figure(Part::Ring, ring.key(pin.at.at.0));
                Spot { centre, radius }.ring(canvas, ring);
            }
        }
        match &self.body {
            Body::Diagram(diagram) => diagram.draw_marks(canvas, looks, &self.tags),
            Body::Grid(grid) => grid.draw_marks(canvas, looks, &self.tags),
            Body::Network(_) => {}
        }
        for (_, stops) in overlay.routes.iter().filter(|(line, _)| *line == Line::Highlight) {
            self.draw_highlight(canvas, stops);
        }
    }

    /// Draws the paths, the pins, the start and the goals over a crowded map.
    fn draw_overlay(&self, canvas: &mut Canvas<'_>, overlay: &Overlay<Stop>) {
        draw_routes(canvas, overlay.routes.iter().map(|(line, stops)| (*line, self.line(stops))));
        let named = matches!(self.body, Body::Network(_));
        let flag = |at: LandmarkId, look: Look, ring: Option<Ring>| {
            let (is_goal, is_start) = (self.goals.contains(&at), self.start == Some(at));
            let (look, tag) =
                if is_goal { (Look::Goal, "G") } else { (look, if is_start { "S" } else { "" }) };
            let centre = self.point(at)?;
            let callout = if named && !tag.is_empty() {
                self.map.name(at).into_owned()
            } else {
                String::new()
            };
            Some(Flag { centre, look, ring, tag: tag.to_owned(), callout })
        };
        let pins = overlay.pins.iter().filter_map(|pin| flag(pin.at.at, pin.look, pin.ring));
        let ends = self
            .goals
            .iter()
            .take(50)
            .chain(&self.start)
            .filter_map(|&at| flag(at, Look::Queued, None));
        draw_flags(canvas, self.card.body(), 13.0, pins.chain(ends).collect(), Vec::new());
    }
}

fn graph_note(graph: &Graph) -> String {
    match graph.connections().iter().all(|connection| connection.cost == 1.0) {
        true => "each road costs 1".to_owned(),
        false => format!("{} landmarks", explain::count(graph.landmarks().len())),
    }
}
