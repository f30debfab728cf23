//! A large graph, drawn as streets that take on colour as the search passes along them.

use std::collections::BTreeMap;
use std::sync::Arc;

use searchreel_traces::LandmarkId;
use searchreel_traces::map::Graph;

use super::roads::{Roads, fitted};
use super::{Shading, Stop};
use crate::canvas::{Canvas, Part, Style};
use crate::geometry::{Point, Rect, along, length};
use crate::layout::graph::Placed;
use crate::marks::{Look, Spot};
use crate::pixels::{Coat, Ink, Painter, Picture};
use crate::scene::{Paint, Shared, Stroke};

/// Past this many connections, the streets are a pixel image.
const MOST_LINES: usize = 30_000;
/// Up to this many landmarks that are not junctions of streets get a dot each.
const MOST_DOTS: usize = 600;

/// The streets of one colour, in the order in which they take it.
struct Batch {
    ink: Ink,
    times: Vec<u32>,
    lines: Shared<[Vec<Point>]>,
}

enum Streets {
    Lines { all: Shared<[Vec<Point>]>, batches: Vec<Batch>, width: f32 },
    Pixels(Picture),
}

pub(super) struct Network {
    /// None for a landmark outside the window.
    points: Vec<Option<Point>>,
    roads: Roads,
    streets: Streets,
    /// The landmarks that get a dot each, and its radius.
    pub dotted: Vec<LandmarkId>,
    radius: f32,
}

/// A street takes its colour when the search leaves either of the ends that it can be entered from.
fn coat(settled: &[Coat], ends: [LandmarkId; 2], one_way: bool) -> Coat {
    let [from, to] = ends.map(|at| settled[at.index()]);
    if one_way { from } else { from.or_earlier(to) }
}

impl Network {
    pub fn new(
        (graph, placed): (&Graph, &Placed),
        shown: &[LandmarkId],
        shading: Shading<'_>,
        area: Rect,
        style: Style<'_>,
    ) -> Self {
        let mut points = vec![None; placed.points.len()];
        shown.iter().for_each(|at| points[at.index()] = Some(placed.points[at.index()]));
        let inside = |at: LandmarkId| points[at.index()].is_some();
        let connections = || {
            graph
                .connections()
                .iter()
                .enumerate()
                .filter(|(_, it)| inside(it.from) && inside(it.to))
        };
        let bends = |connection: usize| placed.bends.get(connection).into_iter().flatten().copied();
        let everything =
            points.iter().flatten().copied().chain(connections().flat_map(|(i, _)| bends(i)));
        let stretch = if placed.true_shape { 1.0 } else { 1.3 };
        let fit = fitted(
            Rect::bounding(everything).unwrap_or_default(),
            area.grown(-14.0, -14.0),
            stretch,
        );
        let line = |connection: usize, [from, to]: [LandmarkId; 2]| {
            let ends = [placed.points[from.index()], placed.points[to.index()]];
            [ends[0]].into_iter().chain(bends(connection)).chain([ends[1]]).map(&fit)
        };
        let patch = |at: LandmarkId| (at.index() < points.len()).then_some(at.index());
        let settled = shading.patches(points.len(), patch).settled;
        let mut roads = Roads::default();
        let streets = if connections().count() > MOST_LINES {
            let mut painter = Painter::new(area, 1, style);
            for (index, it) in connections() {
                let coat = coat(&settled, [it.from, it.to], it.one_way);
                let line = || line(index, [it.from, it.to]);
                for ends in line().zip(line().skip(1)) {
                    painter.segment(ends.into(), 1, |painter, pixel| {
                        painter.base(pixel, Ink::LINE);
                        painter.coat(pixel, 0, coat);
                    });
                }
            }
            Streets::Pixels(painter.finish())
        } else {
            roads = Roads::new(graph, inside);
            roads
                .all
                .iter_mut()
                .for_each(|road| road.line = line(road.connection, road.ends).collect());
            Self::lines(&roads, &settled, area, style.scale)
        };
        let dotted = if shown.len() <= MOST_DOTS && placed.bends.is_empty() {
            shown.to_vec()
        } else {
            Vec::new()
        };
        let radius = ((area.w * area.h / shown.len().max(1) as f32).sqrt() * 0.12).clamp(3.0, 7.0);
        Self {
            points: points.iter().map(|point| point.map(&fit)).collect(),
            roads,
            streets,
            dotted,
            radius,
        }
    }

    fn lines(roads: &Roads, settled: &[Coat], area: Rect, scale: f32) -> Streets {
        let pixels = |line: &[Point]| line.iter().map(|&point| point * scale).collect::<Vec<_>>();
        let mut all = Vec::new();
        let mut coloured: BTreeMap<Ink, Vec<(u32, Vec<Point>)>> = BTreeMap::new();
        for road in &roads.all {
            let mut lines = vec![pixels(&road.line)];
            if road.one_way && length(&road.line) > 30.0 {
                let (point, way) = along(&road.line, 0.55);
                let (back, side) = (point - way * 6.0, way.turned() * 4.0);
                lines.push(pixels(&[back + side, point, back - side]));
            }
            let coat = coat(settled, road.ends, road.one_way);
            if coat != Coat::NONE && coat.ink != Ink::LINE {
                coloured
                    .entry(coat.ink)
                    .or_default()
                    .extend(lines.iter().map(|line| (coat.from, line.clone())));
            }
            all.extend(lines);
        }
        let batch = |(ink, mut lines): (Ink, Vec<(u32, Vec<Point>)>)| {
            lines.sort_by_key(|(time, _)| *time);
            let (times, lines): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
            Batch { ink, times, lines: Shared(lines.into()) }
        };
        let total: f32 = roads.all.iter().map(|road| length(&road.line)).sum();
        let width = (area.w * area.h / total.max(1.0) * 0.07).clamp(1.0, 3.0);
        Streets::Lines {
            all: Shared(all.into()),
            batches: coloured.into_iter().map(batch).collect(),
            width,
        }
    }

    pub fn point(&self, at: LandmarkId) -> Option<Point> {
        *self.points.get(at.index())?
    }

    /// The line of a path, along the bends of its streets.
    pub fn line(&self, stops: &[Stop]) -> Vec<Point> {
        let leg = |leg: &[Stop]| {
            self.roads
                .line(leg[0], leg[1])
                .unwrap_or_else(|| leg.iter().filter_map(|it| self.point(it.at)).collect())
        };
        stops.windows(2).flat_map(leg).collect()
    }

    /// `looks` go with [`dotted`](Self::dotted); where there are none, the `waiting` landmarks get dots.
    pub fn draw(&self, canvas: &mut Canvas<'_>, time: u32, looks: &[Look], waiting: &[LandmarkId]) {
        let theme = canvas.theme;
        match &self.streets {
            Streets::Pixels(picture) => picture.draw(canvas, time),
            Streets::Lines { all, batches, width } => {
                canvas.figure(Part::Backdrop, 0);
                canvas.lines(
                    all,
                    if batches.is_empty() {
                        Stroke::solid(theme.muted, width * 1.2)
                    } else {
                        Stroke::solid(theme.line.toward(theme.muted, 0.15), *width)
                    },
                );
                for (index, batch) in batches.iter().enumerate() {
                    let lines = match batch.times.partition_point(|&from| from <= time) {
                        count if count == batch.times.len() => batch.lines.clone(),
                        count => Shared(Arc::from(&batch.lines.0[..count])),
                    };
                    canvas.figure(Part::Edge, index as u32);
                    canvas.lines(
                        &lines,
                        Stroke::solid(batch.ink.line_colour(theme), width * 1.5 + 0.4),
                    );
                }
            }
        }
        for (&at, &look) in self.dotted.iter().zip(looks) {
            canvas.figure(Part::Node, at.0);
            let look = if look == Look::Active { Look::Extended } else { look };
            self.point(at)
                .into_iter()
                .for_each(|centre| Spot { centre, radius: self.radius }.mark(canvas, look, ""));
        }
        for (at, centre) in waiting.iter().filter_map(|&at| Some((at, self.point(at)?))) {
            canvas.figure(Part::Node, at.0);
            canvas.circle(centre, self.radius, Paint::fill(theme.frontier));
        }
    }
}
