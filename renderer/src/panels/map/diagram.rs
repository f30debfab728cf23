//! A small graph, with a mark on each landmark and as many names and numbers as there is room for.

use rustc_hash::FxHashMap;
use searchreel_traces::LandmarkId;
use searchreel_traces::map::Graph;

use super::roads::{Roads, fitted};
use super::{Stop, Subject};
use crate::canvas::{Canvas, Part};
use crate::geometry::{Point, Rect, trimmed};
use crate::layout::graph::{Placed, ease};
use crate::layout::labels::{Block, Label, Obstacles, compass};
use crate::marks::{Legs, Line, Look, REACH, Ring, Spot, arrowhead};
use crate::names::wrapped;
use crate::scene::Stroke;
use crate::theme::{Font, SMALLEST_TEXT, Theme};
use crate::view::Overlay;

/// Past this many landmarks or roads, a graph is drawn as a network of streets.
pub(super) const MOST_LANDMARKS: usize = 130;
const MOST_ROADS: usize = 1500;
/// Past this many roads, no panel has room for a cost on each.
const MOST_COSTS: usize = 130;

/// One way to draw the graph.
#[derive(Debug, Clone, Copy)]
struct Plan {
    radius: f32,
    /// How much more one axis may be stretched than the other.
    stretch: f32,
    /// How many times the usual gap landmarks are eased apart by.
    spacing: f32,
    names: bool,
    estimates: bool,
    costs: bool,
}

pub(super) struct Diagram {
    plan: Plan,
    pub shown: Vec<LandmarkId>,
    places: FxHashMap<LandmarkId, usize>,
    points: Vec<Point>,
    roads: Roads,
    labels: Vec<Label>,
}

impl Diagram {
    /// The most detailed drawing of the `shown` landmarks that fits; none if they cannot all be named.
    pub fn new(
        subject: &Subject<'_>,
        (graph, placed): (&Graph, &Placed),
        shown: &[LandmarkId],
        area: Rect,
        theme: &Theme,
    ) -> Option<Self> {
        let places: FxHashMap<LandmarkId, usize> = shown.iter().copied().zip(0..).collect();
        let roads = Roads::new(graph, |at| places.contains_key(&at));
        if roads.all.len() > MOST_ROADS {
            return None;
        }
        let tags = subject.tags;
        let least = tags.radius.unwrap_or(8.0);
        let roomy = ((area.w * area.h / shown.len().max(1) as f32).sqrt() * 0.135).min(30.0);
        let largest = if tags.whole { roomy } else { (roomy * 0.95).min(least + 12.0) };
        let mut radii = [1.0, 0.86, 0.74, 0.6].map(|share| (largest * share).max(least)).to_vec();
        radii.dedup();
        let stretch = if area.w > 3.0 * area.h { 2.4 } else { 1.6 };
        let has_h = shown.iter().any(|&at| (subject.estimate)(at).is_some_and(|h| h != "0"));
        let has_costs =
            roads.all.len() <= MOST_COSTS && roads.all.iter().any(|road| road.cost != 1.0);
        let names = !tags.whole;
        let mut tiers = vec![
            [names, has_h, has_costs],
            [names, false, has_costs],
            [names, has_h, false],
            [names, false, false],
        ];
        tiers.extend(tags.radius.map(|_| [false; 3]));
        tiers.dedup();
        let blank = Self {
            plan: Plan {
                radius: least,
                stretch: 1.0,
                spacing: 1.0,
                names: false,
                estimates: false,
                costs: false,
            },
            shown: shown.to_vec(),
            places,
            points: Vec::new(),
            roads,
            labels: Vec::new(),
        };
        tiers.into_iter().find_map(|[names, estimates, costs]| {
            let sizes = radii.iter().map(|&radius| (radius, stretch, 1.0)).chain([
                (least, 2.4, 1.0),
                (least, 2.4, 2.2),
                (least, 2.4, 3.4),
            ]);
            let plans = sizes.map(|(radius, stretch, spacing)| Plan {
                radius,
                stretch,
                spacing,
                names,
                estimates,
                costs,
            });
            // A smaller size is worth it only if it saves some labels from a poor place.
            let mut best: Option<(usize, Self)> = None;
            for (smaller, plan) in plans.enumerate() {
                let price = smaller * (2 + shown.len() / 10);
                if best.as_ref().is_some_and(|best| best.0 <= price) {
                    break;
                }
                let Some(diagram) = blank.planned(plan, subject, placed, area, theme) else {
                    continue;
                };
                let flaws = diagram
                    .labels
                    .iter()
                    .map(|it| 5 * (usize::from(it.backed) + usize::from(it.doubtful)));
                let score = price + flaws.sum::<usize>();
                if best.as_ref().is_none_or(|best| score < best.0) {
                    best = Some((score, diagram));
                }
            }
            best.map(|(_, diagram)| diagram)
        })
    }

    /// The drawing by one plan, if everything finds room.
    fn planned(
        &self,
        plan: Plan,
        subject: &Subject<'_>,
        placed: &Placed,
        area: Rect,
        theme: &Theme,
    ) -> Option<Self> {
        let size = (plan.radius * if plan.names { 1.0 } else { 0.86 }).clamp(SMALLEST_TEXT, 23.0);
        let block = |&at: &LandmarkId| {
            let mut block = Block::default();
            let font = Font::regular(size, theme.ink);
            if plan.names && subject.map.name(at) != subject.tags.of(at) {
                wrapped(&subject.map.name(at), font, size * 5.0)
                    .into_iter()
                    .for_each(|it| block.push(it, font));
            }
            if let Some(h) = (subject.estimate)(at).filter(|_| plan.estimates) {
                block.push(
                    format!("h {h}"),
                    Font::bold((size * 0.9).max(SMALLEST_TEXT), theme.estimate),
                );
            }
            block
        };
        let blocks: Vec<Block> = self.shown.iter().map(block).collect();
        let (wide, tall) =
            blocks.iter().fold((0f32, 0f32), |(w, h), it| (w.max(it.width), h.max(it.height)));
        let reach = plan.radius * REACH;
        let loops = self.roads.all.iter().any(|road| road.ends[0] == road.ends[1]);
        let edge = if loops { plan.radius * 2.9 } else { reach };
        let inner = area.grown(-edge.max(reach + wide * 0.3), -edge.max(reach + tall * 0.8));
        let raw = || self.shown.iter().map(|at| placed.points[at.index()]);
        let fit = fitted(Rect::bounding(raw())?, inner, plan.stretch);
        let mut points: Vec<Point> = raw().map(fit).collect();
        let ends = self
            .roads
            .all
            .iter()
            .map(|road| (self.places[&road.ends[0]], self.places[&road.ends[1]]));
        let halves = vec![Point::new(plan.radius, plan.radius) * 1.15; points.len()];
        let gap = plan.spacing * if plan.costs { size * 1.5 } else { plan.radius * 0.5 };
        let room = inner.grown(plan.radius * 1.15, plan.radius * 1.15);
        if !ease(&mut points, &halves, &ends.collect::<Vec<_>>(), gap, room) {
            return None;
        }
        let (shown, places, roads) = (self.shown.clone(), self.places.clone(), self.roads.clone());
        let mut diagram = Self { plan, shown, places, points, roads, labels: Vec::new() };
        diagram.route_roads(area);

        let spot = |&centre: &Point| Spot { centre, radius: reach };
        let lines = diagram.roads.all.iter().flat_map(|road| road.line.windows(2));
        let segments = lines.map(|pair| (pair[0], pair[1])).collect();
        let mut marks: Vec<Spot> = diagram.points.iter().map(spot).collect();
        marks.extend(
            diagram
                .shafts()
                .filter_map(|shaft| Some(Spot { centre: *shaft.last()?, radius: 13.0 })),
        );
        let mut wanted = Vec::new();
        for (place, block) in blocks.into_iter().enumerate().filter(|(_, block)| !block.is_empty())
        {
            let choices =
                block.round(spot(&diagram.points[place]), compass(diagram.open_side(place)));
            wanted.push((block, choices));
        }
        for road in diagram.roads.all.iter().filter(|_| plan.costs) {
            let mut block = Block::default();
            block.push((subject.number)(road.cost), Font::regular(size, theme.muted));
            let choices = block.beside(&road.line, area.centre());
            wanted.push((block, choices));
        }
        diagram.labels = Obstacles { area, marks, segments, lines_have_labels: plan.costs }
            .place(wanted)
            .into_iter()
            .collect::<Option<_>>()?;
        Some(diagram)
    }

    /// The direction from a landmark in which its roads leave the most room.
    fn open_side(&self, place: usize) -> Point {
        let (at, point) = (self.shown[place], self.points[place]);
        let far_ends = self.roads.all.iter().filter_map(|road| match road.ends {
            [a, b] if a == b => None,
            [near, far] | [far, near] if near == at => self.spot(far),
            _ => None,
        });
        let ways: Vec<Point> = far_ends.map(|far| (far.centre - point).unit()).collect();
        let clearance =
            |way: &Point| ways.iter().map(|&road| (*way - road).length()).fold(2.0, f32::min);
        let open =
            compass(Point::new(0.0, -1.0)).min_by(|a, b| clearance(b).total_cmp(&clearance(a)));
        open.unwrap_or_default()
    }

    /// Gives each road a line: straight, bowed where several join the same landmarks, or a loop.
    fn route_roads(&mut self, area: Rect) {
        let mut lines = Vec::new();
        for (&[first, second], parallel) in &self.roads.between {
            let (a, b) = (self.points[self.places[&first]], self.points[self.places[&second]]);
            for (rank, &road) in parallel.iter().enumerate() {
                let curve = |point: &dyn Fn(f32) -> Point| {
                    (0..=16u8).map(|i| point(f32::from(i) / 16.0)).collect()
                };
                let mut line: Vec<Point> = if first == second {
                    let (way, size) = (
                        self.open_side(self.places[&first]),
                        self.plan.radius * (1.3 + 0.35 * rank as f32),
                    );
                    curve(&|t| {
                        let (sin, cos) = (t * std::f32::consts::TAU).sin_cos();
                        area.nearest(
                            a + way * size * (1.0 - cos) + way.turned() * size * 0.75 * sin,
                        )
                    })
                } else if parallel.len() == 1 {
                    vec![a, b]
                } else {
                    let spread = ((b - a).length() * 0.2)
                        .clamp(16.0, 40.0)
                        .min(160.0 / parallel.len() as f32);
                    let bow = (b - a).unit().turned()
                        * spread
                        * (rank as f32 - (parallel.len() - 1) as f32 / 2.0);
                    curve(&|t| area.nearest(a.toward(b, t) + bow * 4.0 * t * (1.0 - t)))
                };
                if self.roads.all[road].ends[0] != first {
                    line.reverse();
                }
                lines.push((road, line));
            }
        }
        lines.into_iter().for_each(|(road, line)| self.roads.all[road].line = line);
    }

    /// The roads' lines up to the tips of their arrows. Among one-way roads, a pair of opposite ones has two.
    fn shafts(&self) -> impl Iterator<Item = Vec<Point>> {
        let directed = self.roads.all.iter().any(|road| road.one_way);
        let arrows =
            self.roads.all.iter().filter(move |road| road.one_way || directed && road.paired);
        let lines = arrows.flat_map(|road| {
            [
                Some(road.line.clone()),
                road.paired.then(|| road.line.iter().rev().copied().collect()),
            ]
        });
        lines.flatten().map(|line| trimmed(&line, 0.0, self.plan.radius + 2.0))
    }

    pub fn has_estimates(&self) -> bool {
        self.plan.estimates
    }

    pub fn has_costs(&self) -> bool {
        self.plan.costs
    }

    pub fn spot(&self, at: LandmarkId) -> Option<Spot> {
        Some(Spot { centre: self.points[*self.places.get(&at)?], radius: self.plan.radius })
    }

    /// The line between two stops of a path: along their road, if they have one.
    fn leg(&self, from: Stop, to: Stop) -> Vec<Point> {
        let straight = || Some(vec![self.spot(from.at)?.centre, self.spot(to.at)?.centre]);
        self.roads.line(from, to).or_else(straight).unwrap_or_default()
    }

    /// Marks a path without covering a landmark.
    pub fn draw_highlight(&self, canvas: &mut Canvas<'_>, stops: &[Stop]) {
        let reach = self.plan.radius * REACH;
        for (index, &stop) in stops.iter().enumerate() {
            canvas.figure(Part::Highlight, index as u32);
            if index > 0 {
                let line = trimmed(&self.leg(stops[index - 1], stop), reach, reach);
                canvas.line(line, Line::Highlight.stroke(canvas.theme, self.plan.radius));
            }
            self.spot(stop.at).into_iter().for_each(|spot| spot.ring(canvas, Ring::Highlight));
        }
    }

    /// `looks` and `tags` go with [`shown`](Self::shown).
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        looks: &[Look],
        tags: &[String],
        overlay: &Overlay<Stop>,
    ) {
        let (theme, radius) = (canvas.theme, self.plan.radius);
        let thin = if self.roads.all.len() > 200 { 1.0 } else { (radius * 0.13).clamp(2.0, 3.2) };
        for (index, road) in self.roads.all.iter().enumerate() {
            canvas.figure(Part::Edge, index as u32);
            canvas.line(road.line.iter().copied(), Stroke::solid(theme.line, thin));
        }
        let mut legs = Legs::default();
        for (line, stops) in overlay.routes.iter().filter(|it| it.0 != Line::Highlight) {
            for leg in stops.windows(2).take(MOST_ROADS) {
                legs.draw(
                    canvas,
                    (*line, leg[0].at.0, leg[1].at.0),
                    self.leg(leg[0], leg[1]),
                    radius,
                );
            }
        }
        for pin in &overlay.pins {
            if let Some((spot, ring)) = self.spot(pin.at.at).zip(pin.ring) {
                canvas.figure(Part::Ring, ring.key(pin.at.at.0));
                spot.ring(canvas, ring);
            }
        }
        for (index, shaft) in self.shafts().enumerate() {
            canvas.figure(Part::Arrow, index as u32);
            arrowhead(canvas, &shaft, (radius * 0.7).clamp(11.0, 17.0), theme.muted);
        }
        for (place, &at) in self.shown.iter().enumerate() {
            canvas.figure(Part::Node, at.0);
            Spot { centre: self.points[place], radius }.mark(canvas, looks[place], &tags[place]);
        }
        for (_, stops) in overlay.routes.iter().filter(|(line, _)| *line == Line::Highlight) {
            self.draw_highlight(canvas, stops);
        }
        for (index, label) in self.labels.iter().enumerate() {
            canvas.figure(Part::Label, index as u32);
            label.draw(canvas);
        }
    }
}
