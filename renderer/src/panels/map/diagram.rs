//! A small graph, with a mark on each landmark and labels beside the marks and the roads.

use rustc_hash::FxHashMap;
use searchreel_traces::LandmarkId;

use super::Stop;
use super::drafting::Detail;
use super::roads::Roads;
use crate::canvas::{Canvas, Part};
use crate::geometry::{Point, Rect, trimmed};
use crate::layout::labels::{Label, compass};
use crate::marks::{Look, Spot, arrowhead};
use crate::scene::Stroke;

pub(super) struct Diagram {
    pub shown: Vec<LandmarkId>,
    places: FxHashMap<LandmarkId, usize>,
    pub points: Vec<Point>,
    pub radius: f32,
    pub roads: Roads,
    pub detail: Detail,
    pub labels: Vec<Label>,
}

impl Diagram {
    /// The `shown` landmarks at their points and the roads between them, with no labels yet.
    pub fn new(
        shown: &[LandmarkId],
        points: Vec<Point>,
        radius: f32,
        roads: Roads,
        area: Rect,
    ) -> Self {
        let (shown, places) = (shown.to_vec(), shown.iter().copied().zip(0..).collect());
        let (detail, labels) = (Detail::default(), Vec::new());
        let mut diagram = Self { shown, places, points, radius, roads, detail, labels };
        diagram.route_roads(area);
        diagram
    }

    pub fn with_labels(self, labels: Vec<Label>, detail: Detail) -> Self {
        Self { labels, detail, ..self }
    }

    /// The direction from a landmark in which its roads leave the most room.
    pub fn open_side(&self, place: usize) -> Point {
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
                        self.radius * (1.3 + 0.35 * rank as f32),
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
    pub fn shafts(&self) -> impl Iterator<Item = Vec<Point>> {
        let directed = self.roads.all.iter().any(|road| road.one_way);
        let arrows =
            self.roads.all.iter().filter(move |road| road.one_way || directed && road.paired);
        let lines = arrows.flat_map(|road| {
            [
                Some(road.line.clone()),
                road.paired.then(|| road.line.iter().rev().copied().collect()),
            ]
        });
        lines.flatten().map(|line| trimmed(&line, 0.0, self.radius + 2.0))
    }

    pub fn spot(&self, at: LandmarkId) -> Option<Spot> {
        Some(Spot { centre: self.points[*self.places.get(&at)?], radius: self.radius })
    }

    /// The line between two stops of a path: along their road, if they have one.
    pub fn leg(&self, from: Stop, to: Stop) -> Vec<Point> {
        let straight = || Some(vec![self.spot(from.at)?.centre, self.spot(to.at)?.centre]);
        self.roads.line(from, to).or_else(straight).unwrap_or_default()
    }

    pub fn draw_roads(&self, canvas: &mut Canvas<'_>) {
        let is_web = self.roads.all.len() > 200;
        let width = if is_web { 1.0 } else { (self.radius * 0.13).clamp(2.0, 3.2) };
        for (index, road) in self.roads.all.iter().enumerate() {
            canvas.figure(Part::Edge, index as u32);
            canvas.line(road.line.iter().copied(), Stroke::solid(canvas.theme.line, width));
        }
    }

    /// Draws the arrowheads, marks and labels; `looks` and `tags` go with [`shown`](Self::shown).
    pub fn draw_marks(&self, canvas: &mut Canvas<'_>, looks: &[Look], tags: &[String]) {
        let radius = self.radius;
        for (index, shaft) in self.shafts().enumerate() {
            canvas.figure(Part::Arrow, index as u32);
            arrowhead(canvas, &shaft, (radius * 0.7).clamp(11.0, 17.0), canvas.theme.muted);
        }
        for (place, &at) in self.shown.iter().enumerate() {
            canvas.figure(Part::Node, at.0);
            Spot { centre: self.points[place], radius }.mark(canvas, looks[place], &tags[place]);
        }
        for (index, label) in self.labels.iter().enumerate() {
            canvas.figure(Part::Label, index as u32);
            label.draw(canvas);
        }
    }
}
