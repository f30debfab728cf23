//! Tries ways to draw a small graph, and keeps the one that says most and is easiest to read.

use rustc_hash::FxHashMap;
use searchreel_traces::LandmarkId;
use searchreel_traces::map::Graph;

use super::Subject;
use super::diagram::Diagram;
use super::roads::{Roads, fitted};
use crate::geometry::{Point, Rect, length};
use crate::layout::graph::{Edge, Placed, crossings, ease, magnify, touches};
use crate::layout::labels::{Block, Flaws, Label, Obstacles, compass};
use crate::marks::{REACH, Spot};
use crate::names::wrapped;
use crate::theme::{Font, SMALLEST_TEXT, Theme};

/// Past this many roads, a graph is drawn as a network of streets.
const MOST_ROADS: usize = 1500;
/// Past this many roads, no panel has room for a cost on each, and they are not kept off each other.
const MOST_COSTS: usize = 130;

/// What a diagram says beside its marks and roads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Detail {
    names: bool,
    pub estimates: bool,
    pub costs: bool,
}

/// One way to draw the graph.
#[derive(Debug, Clone, Copy)]
struct Plan {
    radius: f32,
    /// How much more one axis may be stretched than the other.
    stretch: f32,
    /// How far apart the nearest landmarks are drawn, as a share of an even spacing.
    evenness: f32,
    /// Whether the outermost landmarks have room for a whole label outside them.
    wide_margin: bool,
}

struct Drafter<'a> {
    subject: &'a Subject<'a>,
    shown: &'a [LandmarkId],
    /// Where the shown landmarks belong, at any scale, and the roads between those places.
    points: Vec<Point>,
    edges: Vec<Edge>,
    roads: Roads,
    area: Rect,
    theme: &'a Theme,
}

/// The most detailed drawing of the `shown` landmarks that fits; none if they cannot all be named.
pub(super) fn best(
    subject: &Subject<'_>,
    (graph, placed): (&Graph, &Placed),
    shown: &[LandmarkId],
    area: Rect,
    theme: &Theme,
) -> Option<Diagram> {
    let places: FxHashMap<LandmarkId, usize> = shown.iter().copied().zip(0..).collect();
    let roads = Roads::new(graph, |at| places.contains_key(&at));
    if roads.all.len() > MOST_ROADS {
        return None;
    }
    let edges = roads.all.iter().map(|road| road.ends.map(|at| places[&at]).into()).collect();
    let points = shown.iter().map(|at| placed.points[at.index()]).collect();
    let drafter = Drafter { subject, shown, points, edges, roads, area, theme };
    let mut drawings = drafter.details().into_iter().filter_map(|it| drafter.best_with(it));
    // A few labels in the way of roads are worth what they say; many are not.
    let is_legible = |diagram: &Diagram| {
        let in_the_way = diagram.labels.iter().filter(|label| label.flaws.in_the_way);
        let Detail { estimates, costs, .. } = diagram.detail;
        !(estimates || costs) || in_the_way.count() <= 2 + shown.len() / 10
    };
    drawings.find(is_legible)
}

impl Drafter<'_> {
    /// What there is to say, and less and less of it.
    fn details(&self) -> Vec<Detail> {
        let (tags, roads) = (self.subject.tags, &self.roads.all);
        let has_h =
            self.shown.iter().filter_map(|&at| (self.subject.estimate)(at)).any(|h| h != "0");
        let has_costs = roads.len() <= MOST_COSTS && roads.iter().any(|road| road.cost != 1.0);
        let numbers = [(true, true), (false, true), (true, false), (false, false)].into_iter();
        let known = numbers.filter(|&(h, costs)| (has_h || !h) && (has_costs || !costs));
        let named = known.map(|(estimates, costs)| Detail { names: !tags.whole, estimates, costs });
        let initials = !tags.whole && tags.radius.is_some();
        named.chain(initials.then(Detail::default)).collect()
    }

    /// The distance between landmarks, were they spread evenly.
    fn even_spacing(&self) -> f32 {
        (self.area.w * self.area.h / self.shown.len().max(1) as f32).sqrt()
    }

    /// The ways to draw it, each with what it costs in size and in faithfulness, cheapest first.
    fn plans(&self) -> Vec<(usize, Plan)> {
        let (tags, area) = (self.subject.tags, self.area);
        let (least, roomy) = (tags.radius.unwrap_or(8.0), (self.even_spacing() * 0.135).min(30.0));
        let largest = if tags.whole { roomy } else { (roomy * 0.95).min(least + 12.0) };
        let mut radii = [1.0, 0.86, 0.74, 0.6].map(|share| (largest * share).max(least)).to_vec();
        radii.dedup();
        // A panel that is low or narrow has no room to spare the other way.
        let usual = if area.w.min(area.h) < 450.0 {
            (area.w / area.h).max(area.h / area.w).clamp(1.6, 3.2)
        } else {
            1.6
        };
        let shapes =
            [(0, usual, 0.0), (1, usual, 0.45), (2, usual * 1.5, 0.6), (4, usual * 1.5, 0.8)];
        let (mut plans, step) = (Vec::new(), 2 + self.shown.len() / 10);
        for (smaller, &radius) in radii.iter().enumerate() {
            for (warped, stretch, evenness) in shapes {
                for wide_margin in [false, true] {
                    let price = (smaller + warped) * step + usize::from(wide_margin);
                    plans.push((price, Plan { radius, stretch, evenness, wide_margin }));
                }
            }
        }
        plans.sort_by_key(|(price, _)| *price);
        plans
    }

    /// A dearer plan is worth it only if it saves more than that in flaws.
    fn best_with(&self, detail: Detail) -> Option<Diagram> {
        let mut best: Option<(usize, Diagram)> = None;
        for (price, plan) in self.plans() {
            if best.as_ref().is_some_and(|best| best.0 <= price) {
                break;
            }
            let scored = self.draft(plan, detail).map(|it| (price + self.flaws(&it), it));
            best = best.into_iter().chain(scored).min_by_key(|(score, _)| *score);
        }
        best.map(|(_, diagram)| diagram)
    }

    fn flaws(&self, diagram: &Diagram) -> usize {
        let of_label = |label: &Label| {
            let Flaws { backed, in_the_way, doubtful } = label.flaws;
            3 * usize::from(backed) + 7 * usize::from(in_the_way) + 6 * usize::from(doubtful)
        };
        let edges = if self.edges.len() <= MOST_COSTS { &self.edges[..] } else { &[] };
        let tangles =
            crossings(&diagram.points, edges).saturating_sub(crossings(&self.points, edges));
        let touches = touches(&diagram.points, diagram.radius, edges);
        // The cost of a very short road could be that of any road near it.
        let shortest = if diagram.detail.costs { 2.0 * diagram.radius + 40.0 } else { 0.0 };
        let stubs = diagram.roads.all.iter().filter(|road| length(&road.line) < shortest).count();
        diagram.labels.iter().map(of_label).sum::<usize>() + stubs + 6 * tangles + 20 * touches
    }

    /// What stands beside a landmark.
    fn block(&self, at: LandmarkId, detail: Detail, size: f32) -> Block {
        let (Self { subject, theme, .. }, mut block) = (self, Block::default());
        let (name, is_flat) = (subject.map.name(at), self.area.w > 3.6 * self.area.h);
        if detail.names && name != subject.tags.of(at) {
            let font = Font::regular(size, theme.ink);
            let lines = wrapped(&name, font, size * if is_flat { 8.0 } else { 5.0 });
            lines.into_iter().for_each(|line| block.push(line, font));
        }
        if let Some(h) = (subject.estimate)(at).filter(|_| detail.estimates) {
            let font = Font::bold((size * 0.9).max(SMALLEST_TEXT), theme.estimate);
            block.add_number(format!("h {h}"), font, is_flat);
        }
        block
    }

    /// The drawing by one plan, if everything finds room.
    fn draft(&self, plan: Plan, detail: Detail) -> Option<Diagram> {
        let Plan { radius, .. } = plan;
        let size = (radius * if detail.names { 1.0 } else { 0.86 }).clamp(SMALLEST_TEXT, 23.0);
        let blocks: Vec<Block> =
            self.shown.iter().map(|&at| self.block(at, detail, size)).collect();
        let (wide, tall) =
            blocks.iter().fold((0f32, 0f32), |(w, h), it| (w.max(it.width), h.max(it.height)));
        let (across, down) = match plan.wide_margin {
            true => (wide.min(60.0).max(wide * 0.5) + 3.0, tall + 3.0),
            false => (wide * 0.3, tall * 0.8),
        };
        let loops = if self.edges.iter().any(|(a, b)| a == b) { radius * 2.9 } else { 0.0 };
        let margin = |label: f32| -loops.max(radius * REACH + label);
        let inner = self.area.grown(margin(across), margin(down));
        let fit = fitted(Rect::bounding(self.points.iter().copied())?, inner, plan.stretch);
        let mut points: Vec<Point> = self.points.iter().copied().map(fit).collect();
        let (half, gap) = (radius * 1.15, if detail.costs { size * 1.5 } else { radius * 0.5 });
        magnify(&mut points, (self.even_spacing() * plan.evenness).max(2.0 * half + gap), inner);
        if !ease(&mut points, half, &self.edges, gap, inner) {
            return None;
        }
        let mut diagram = Diagram::new(self.shown, points, radius, self.roads.clone(), self.area);
        diagram.detail = detail;
        diagram.labels = self.labels(&diagram, blocks, size)?;
        Some(diagram)
    }

    fn labels(&self, diagram: &Diagram, blocks: Vec<Block>, size: f32) -> Option<Vec<Label>> {
        let (area, roads, costs) = (self.area, &diagram.roads.all, diagram.detail.costs);
        let spot = |&centre: &Point| Spot { centre, radius: diagram.radius * REACH };
        let tips =
            diagram.shafts().filter_map(|it| Some(Spot { centre: *it.last()?, radius: 13.0 }));
        let marks = diagram.points.iter().map(spot).chain(tips).collect();
        let segments = roads.iter().flat_map(|road| road.line.windows(2));
        let segments = segments.map(|pair| (pair[0], pair[1])).collect();
        let mut wanted = Vec::new();
        for (place, block) in blocks.into_iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let choices =
                block.round(spot(&diagram.points[place]), compass(diagram.open_side(place)));
            wanted.push((block, choices));
        }
        for road in roads.iter().filter(|_| costs) {
            let mut block = Block::default();
            block.push((self.subject.number)(road.cost), Font::regular(size, self.theme.muted));
            let choices = block.beside(&road.line, area.centre());
            wanted.push((block, choices));
        }
        let obstacles = Obstacles { area, marks, segments, lines_have_labels: costs };
        obstacles.place(wanted).into_iter().collect()
    }
}
