//! Tries ways to draw a small graph, and keeps the one that says most and is easiest to read.

use std::f32::consts::TAU;

use rustc_hash::FxHashMap;
use searchreel_traces::LandmarkId;
use searchreel_traces::map::Graph;

use super::Subject;
use super::diagram::Diagram;
use super::roads::{Roads, fitted};
use crate::geometry::{Point, Rect, direction, length};
use crate::layout::graph::{Edge, Placed, crossings, ease, magnify, touches};
use crate::layout::labels::{Block, Flaws, Label, Obstacles, compass};
use crate::marks::{Line, REACH, Spot};
use crate::names::wrapped;
use crate::theme::{Font, SMALLEST_TEXT, Theme};

/// Past this many roads, a graph is drawn as a network of streets.
const MOST_ROADS: usize = 1500;
/// Past this many roads, a graph is a web that no care would untangle.
const MOST_CARED_FOR: usize = 400;
/// Past this many roads, no panel has room for a cost on each.
const MOST_COSTS: usize = 130;

/// The most labels that are placed afresh in touching up one drawing.
const MOST_LABELLING: usize = 3000;
/// Half the room that a mark takes, and how far its loops reach, in radii.
const HALF_MARK: f32 = 1.15;
const LOOP_REACH: f32 = 2.9;

/// What a diagram says beside its marks and roads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Detail {
    names: bool,
    pub estimates: bool,
    pub costs: bool,
}

/// One way to draw the graph.
#[derive(Debug, Clone, Copy, PartialEq)]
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
        let Detail { names, estimates, costs } = diagram.detail;
        let could_say_less = estimates || costs || names && subject.tags.radius.is_some();
        !could_say_less || in_the_way.count() <= 2 + shown.len() / 10
    };
    drawings.find(is_legible)
}

fn text_size(radius: f32, detail: Detail) -> f32 {
    (radius * if detail.names { 1.0 } else { 0.86 }).clamp(SMALLEST_TEXT, 23.0)
}

/// The least room between two marks.
fn gap(radius: f32, detail: Detail) -> f32 {
    if detail.costs { text_size(radius, detail) * 1.5 } else { radius * 0.5 }
}

/// Whether a landmark is the nearest, or nearly, to some badly placed label.
fn is_by_a_flaw(diagram: &Diagram, place: usize) -> bool {
    diagram.labels.iter().filter(|label| label.flaws != Flaws::default()).any(|label| {
        let distance = |&point: &Point| (label.rect.centre() - point).length();
        let nearest = diagram.points.iter().map(distance).fold(f32::MAX, f32::min);
        distance(&diagram.points[place]) <= nearest * 1.3
    })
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
        let has_initials = !tags.whole && tags.radius.is_some();
        let terse = named.clone().filter(|_| has_initials).map(|it| Detail { names: false, ..it });
        named.chain(terse).collect()
    }

    fn is_web(&self) -> bool {
        self.edges.len() > MOST_CARED_FOR
    }

    /// The roads to keep off landmarks and off each other.
    fn cared_for(&self) -> &[Edge] {
        if self.is_web() { &[] } else { &self.edges }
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
        plans.retain(|(_, plan)| !self.is_web() || plan.evenness == 0.6 && !plan.wide_margin);
        plans.sort_by_key(|(price, _)| *price);
        plans
    }

    /// A dearer plan is worth it only if it saves more than that in flaws.
    fn best_with(&self, detail: Detail) -> Option<Diagram> {
        let mut best: Option<(usize, Diagram)> = None;
        let mut failed: Vec<Plan> = Vec::new();
        for (price, plan) in self.plans() {
            if best.as_ref().is_some_and(|best| best.0 <= price) {
                break;
            }
            // Where large text finds no room, wider margins only leave less.
            let is_large = text_size(plan.radius, detail) > SMALLEST_TEXT;
            if is_large && failed.contains(&Plan { wide_margin: false, ..plan }) {
                continue;
            }
            let scored = self.draft(plan, detail).map(|it| (price + self.flaws(&it), it));
            failed.extend(scored.is_none().then_some(plan));
            best = best.into_iter().chain(scored).min_by_key(|(score, _)| *score);
        }
        best.map(|(_, diagram)| if self.is_web() { diagram } else { self.touched_up(diagram) })
    }

    /// Moves the landmarks next to badly placed labels a little, wherever that helps.
    fn touched_up(&self, mut best: Diagram) -> Diagram {
        let ways = || (0..8u8).map(|eighth| direction(f32::from(eighth) * TAU / 8.0));
        let (mut flaws, mut tries) = (self.flaws(&best), MOST_LABELLING / best.labels.len().max(1));
        let inner =
            self.area.grown(-self.least_margin(best.radius), -self.least_margin(best.radius));
        for place in 0..self.shown.len() {
            for shift in [14.0, 28.0].into_iter().flat_map(|far| ways().map(move |way| way * far)) {
                if tries == 0 || !is_by_a_flaw(&best, place) {
                    break;
                }
                let (from, to) = (best.points[place], inner.nearest(best.points[place] + shift));
                let apart = 2.0 * best.radius * HALF_MARK + gap(best.radius, best.detail);
                if best.points.iter().any(|&other| other != from && (other - to).length() < apart) {
                    continue;
                }
                let mut points = best.points.clone();
                points[place] = to;
                tries -= 1;
                let moved = self.labelled(points, best.radius, best.detail);
                if let Some(better) =
                    moved.map(|it| (self.flaws(&it), it)).filter(|it| it.0 + 1 < flaws)
                {
                    (flaws, best) = better;
                    break;
                }
            }
        }
        best
    }

    fn flaws(&self, diagram: &Diagram) -> usize {
        let of_label = |label: &Label| {
            let Flaws { backed, in_the_way, doubtful } = label.flaws;
            3 * usize::from(backed) + 7 * usize::from(in_the_way) + 6 * usize::from(doubtful)
        };
        let edges = self.cared_for();
        let tangles =
            crossings(&diagram.points, edges).saturating_sub(crossings(&self.points, edges));
        let touches = touches(&diagram.points, diagram.radius, edges);
        // Among very short roads, a cost could be that of any of them.
        let shortest = if diagram.detail.costs { 2.0 * diagram.radius + 40.0 } else { 0.0 };
        let stubs = diagram.roads.all.iter().filter(|road| length(&road.line) < shortest).count();
        let stubs = stubs.saturating_sub(self.shown.len() / 6);
        diagram.labels.iter().map(of_label).sum::<usize>() + stubs + 6 * tangles + 20 * touches
    }

    /// What stands beside a landmark.
    fn block(&self, at: LandmarkId, radius: f32, detail: Detail) -> Block {
        let size = text_size(radius, detail);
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

    /// The room that marks of this radius need at the panel's edge.
    fn least_margin(&self, radius: f32) -> f32 {
        radius * if self.edges.iter().any(|(a, b)| a == b) { LOOP_REACH } else { REACH }
    }

    /// The drawing by one plan, if everything finds room.
    fn draft(&self, plan: Plan, detail: Detail) -> Option<Diagram> {
        let Plan { radius, .. } = plan;
        let blocks = self.shown.iter().map(|&at| self.block(at, radius, detail));
        let (wide, tall) =
            blocks.fold((0f32, 0f32), |(w, h), it| (w.max(it.width), h.max(it.height)));
        let (across, down) = match plan.wide_margin {
            true => (wide.min(60.0).max(wide * 0.5) + 3.0, tall + 3.0),
            false => (wide * 0.3, tall * 0.8),
        };
        let margin = |label: f32| -self.least_margin(radius).max(radius * REACH + label);
        let inner = self.area.grown(margin(across), margin(down));
        let fit = fitted(Rect::bounding(self.points.iter().copied())?, inner, plan.stretch);
        let mut points: Vec<Point> = self.points.iter().copied().map(fit).collect();
        let (half, gap) = (radius * HALF_MARK, gap(radius, detail));
        magnify(&mut points, (self.even_spacing() * plan.evenness).max(2.0 * half + gap), inner);
        ease(&mut points, half, self.cared_for(), gap, inner)
            .then(|| self.labelled(points, radius, detail))?
    }

    /// The drawing with its landmarks at these points, if every label finds room.
    fn labelled(&self, points: Vec<Point>, radius: f32, detail: Detail) -> Option<Diagram> {
        let diagram = Diagram::new(self.shown, points, radius, self.roads.clone(), self.area);
        let (area, roads, costs) = (self.area, &diagram.roads.all, detail.costs);
        let blocks = self.shown.iter().map(|&at| self.block(at, radius, detail));
        let spot = |&centre: &Point| Spot { centre, radius: diagram.radius * REACH };
        let tips =
            diagram.shafts().filter_map(|it| Some(Spot { centre: *it.last()?, radius: 13.0 }));
        let marks = diagram.points.iter().map(spot).chain(tips).collect();
        let segments = roads.iter().flat_map(|road| road.line.windows(2));
        let segments = segments.map(|pair| (pair[0], pair[1])).collect();
        let mut wanted = Vec::new();
        for (place, block) in blocks.enumerate().filter(|(_, it)| !it.is_empty()) {
            let choices =
                block.round(spot(&diagram.points[place]), compass(diagram.open_side(place)));
            wanted.push((block, choices));
        }
        for road in roads.iter().filter(|_| costs) {
            let mut block = Block::default();
            block.push(
                (self.subject.number)(road.cost),
                Font::regular(text_size(radius, detail), self.theme.muted),
            );
            let thickest = Line::Best.stroke(self.theme, radius).width;
            let choices = block.beside(&road.line, thickest, area.centre());
            wanted.push((block, choices));
        }
        let obstacles = Obstacles { area, marks, segments, lines_have_labels: costs };
        let labels = obstacles.place(wanted).into_iter().collect::<Option<_>>()?;
        Some(diagram.with_labels(labels, detail))
    }
}
