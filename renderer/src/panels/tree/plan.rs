//! Chooses how much detail a tree has room for, and lays it out.

use super::forest::Forest;
use crate::geometry::{Point, Rect};
use crate::layout::labels::{Block, Flaws, Label, Obstacles, compass};
use crate::layout::tidy::{Extent, tidy};
use crate::marks::{REACH, Spot};
use crate::names::{Tags, wrapped};
use crate::panels::Wish;
use crate::theme::{Font, SMALLEST_TEXT, Theme};

/// Past this many nodes, no panel has room for text on each.
const MOST_WITH_TEXT: usize = 400;
/// Past this many nodes, a tree is a pixel image.
const MOST_DRAWN: usize = 2500;
/// Half the breadth of the broadest mark, in radii.
const HALF_MARK: f32 = 1.2;
const GAP: f32 = 7.0;

/// What a tree's nodes are called.
pub(super) struct Words<'a> {
    pub tags: &'a Tags,
    pub number: &'a dyn Fn(usize) -> String,
    pub theme: &'a Theme,
}

/// Where labels go, and which way the tree grows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Pose {
    /// Downward; a leaf's label is under it, and the level below is kept clear there.
    Airy,
    /// Downward; a leaf's label is under it.
    Close,
    /// Downward; every label is beside its node.
    Flat,
    /// Rightward.
    Across,
}

/// One way to draw a tree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Plan {
    pub radius: f32,
    /// Whether marks have tags inside, and names and numbers beside them.
    pub tags: bool,
    pub names: bool,
    pub numbers: bool,
    pose: Pose,
}

/// A tree laid out.
pub(super) struct Layout {
    pub plan: Plan,
    pub points: Vec<Point>,
    pub labels: Vec<Option<Label>>,
}

impl Layout {
    /// The number of labels that lie on a branch or could be taken for another node's.
    fn flaws(&self) -> usize {
        self.labels.iter().flatten().filter(|label| label.flaws != Flaws::default()).count()
    }
}

/// A plan's tree at its tightest.
struct Packed {
    plan: Plan,
    blocks: Vec<Block>,
    places: Vec<f32>,
    breadth: f32,
    /// The least distance between levels, and the room before the first and after the last.
    pitch: f32,
    ends: (f32, f32),
}

/// The plans with text, in groups that show the same things. Detail goes in order: numbers, names.
fn tiers(tags: &Tags) -> Vec<Vec<Plan>> {
    let down = [Pose::Airy, Pose::Close, Pose::Flat];
    let tier = |radii: &[f32], poses: &[Pose], [tags_in, names, numbers]: [bool; 3]| {
        let least = if tags_in { tags.radius.unwrap_or(f32::MAX) } else { 0.0 };
        let mut radii: Vec<f32> = radii.iter().map(|radius| radius.max(least)).collect();
        radii.dedup();
        radii.retain(|&radius| radius < f32::MAX);
        let plans = |radius| {
            poses.iter().map(move |&pose| Plan { radius, tags: tags_in, names, numbers, pose })
        };
        radii.into_iter().flat_map(plans).collect::<Vec<_>>()
    };
    let mut tiers = Vec::new();
    if tags.radius.is_none() {
        tiers.push(tier(
            &[27.0, 22.0],
            &[Pose::Airy, Pose::Flat, Pose::Across],
            [false, true, true],
        ));
    }
    if !tags.whole {
        tiers.push(tier(&[26.0, 21.0, 17.0], &down, [true, true, true]));
        tiers.push(tier(&[17.0, 13.0, 10.0], &down, [false, true, true]));
        tiers.push(tier(&[17.0], &[Pose::Across], [true, true, true]));
        tiers.push(tier(&[12.0, 9.0], &[Pose::Across], [false, true, true]));
    }
    tiers.push(tier(&[25.0, 23.0, 21.0, 18.0, 15.5, 13.0], &down, [true, false, true]));
    tiers.push(tier(&[17.0, 13.0], &[Pose::Across], [true, false, true]));
    tiers.push(tier(&[20.0, 16.0, 13.0], &[Pose::Flat], [true, false, false]));
    tiers.push(tier(&[16.0, 13.0], &[Pose::Across], [true, false, false]));
    tiers.push(tier(&[11.0, 8.0], &[Pose::Close, Pose::Flat, Pose::Across], [false, true, false]));
    tiers
}

impl Plan {
    fn text_size(self) -> f32 {
        (self.radius * if self.names { 0.85 } else { 1.0 }).clamp(SMALLEST_TEXT, 24.0)
    }

    fn block(self, forest: &Forest<'_>, words: &Words<'_>, slot: usize) -> Block {
        let (mut block, node) = (Block::default(), forest.node(slot));
        if self.names && !(self.tags && node.name() == words.tags.of(node.at())) {
            let font = Font::regular(self.text_size(), words.theme.ink);
            let width = font.size * if self.pose == Pose::Across { 7.5 } else { 5.0 };
            let lines = wrapped(&node.name(), font, width);
            lines.into_iter().for_each(|line| block.push(line, font));
        }
        if self.numbers {
            let font = Font::regular(self.text_size(), words.theme.muted);
            block.add_number((words.number)(slot), font, self.pose == Pose::Across);
        }
        block
    }

    /// Packs the tree, unless its levels cannot fit an area of this size.
    fn pack(self, forest: &Forest<'_>, words: &Words<'_>, area: Rect) -> Option<Packed> {
        let (half, reach) = (self.radius * HALF_MARK, self.radius * REACH + 2.0);
        let length = if self.pose == Pose::Across { area.w } else { area.h };
        let mut pitch = 2.0 * half + 4.0;
        if pitch * forest.levels as f32 > length {
            return None;
        }
        let blocks: Vec<Block> =
            (0..forest.len()).map(|slot| self.block(forest, words, slot)).collect();
        let leaves = leaves(forest);
        let mut ends = (reach, reach);
        for (slot, block) in blocks.iter().enumerate().filter(|(_, block)| !block.is_empty()) {
            let (is_last, is_first) =
                (forest.level(slot) == forest.levels, forest.level(slot) == 0);
            let (before, after, between) = match (self.pose, leaves[slot]) {
                (Pose::Airy | Pose::Close, true) => {
                    (0.0, reach + block.height, 2.0 * reach + block.height)
                }
                (Pose::Across, true) => (0.0, reach + block.width, 0.0),
                (Pose::Across, false) => (block.width / 2.0, 0.0, block.width + 2.0 * GAP),
                // A root's label may have to rise clear of its branches.
                _ => (block.height + reach * 0.4, block.height / 2.0, block.height + 2.0 * GAP),
            };
            pitch = pitch.max(if is_last { 0.0 } else { between });
            ends.0 = ends.0.max(if is_first { before + 1.0 } else { 0.0 });
            ends.1 = ends.1.max(if is_last { after + 1.0 } else { 0.0 });
        }
        if pitch * forest.levels as f32 + ends.0 + ends.1 > length {
            return None;
        }
        let outline = |slot: usize| {
            let block = &blocks[slot];
            let even =
                |size: f32| Extent { before: half.max(size / 2.0), after: half.max(size / 2.0) };
            let clear = |size: f32| Extent { before: size / 2.0, after: size / 2.0 };
            match (self.pose, leaves[slot]) {
                _ if block.is_empty() => vec![even(0.0)],
                (Pose::Airy, true) => vec![even(block.width), clear(block.width)],
                (Pose::Close, true) => vec![even(block.width)],
                (Pose::Across, true) => vec![even(block.height), clear(block.height)],
                (Pose::Across, false) => vec![Extent { before: reach + block.height, after: half }],
                // The wider gap after a label shows which node it belongs to.
                _ => vec![Extent { before: half, after: reach + block.width + self.radius * 0.6 }],
            }
        };
        let gap = if self.names || self.numbers { GAP } else { 0.0 };
        let (places, breadth) = tidy(&forest.parents(), gap, outline);
        let packed = Packed { plan: self, blocks, places, breadth, pitch, ends };
        (breadth + GAP <= if self.pose == Pose::Across { area.h } else { area.w }).then_some(packed)
    }
}

fn leaves(forest: &Forest<'_>) -> Vec<bool> {
    let mut leaves = vec![true; forest.len()];
    (0..forest.len())
        .filter_map(|slot| forest.parent(slot))
        .for_each(|parent| leaves[parent] = false);
    leaves
}

impl Packed {
    /// Stretches the tree over the area, short of making a small one spindly.
    fn spread(&self, forest: &Forest<'_>, area: Rect) -> Vec<Point> {
        let across = self.plan.pose == Pose::Across;
        let (breadth, length) = if across { (area.h, area.w) } else { (area.w, area.h) };
        let first = self.places.iter().copied().fold(f32::MAX, f32::min);
        let span = self.places.iter().copied().fold(first, f32::max) - first;
        let spare = breadth - GAP - self.breadth;
        let stretch = (1.0 + spare / span.max(1e-3)).min(3.5);
        let start = (breadth - self.breadth - span * (stretch - 1.0)) / 2.0 + first;
        let (levels, room) = (forest.levels as f32, length - self.ends.0 - self.ends.1);
        let pitch = (room / levels.max(1.0)).min(self.pitch.max(260.0));
        let top = self.ends.0 + (room - pitch * levels) / 2.0;
        let point = |(slot, place): (usize, &f32)| {
            let (along, down) =
                (start + (place - first) * stretch, top + pitch * forest.level(slot) as f32);
            Point::new(area.x, area.y)
                + if across { Point::new(down, along) } else { Point::new(along, down) }
        };
        self.places.iter().enumerate().map(point).collect()
    }

    fn label(&self, forest: &Forest<'_>, area: Rect, points: Vec<Point>) -> Layout {
        let plan = self.plan;
        if !plan.names && !plan.numbers {
            return Layout { plan, points, labels: Vec::new() };
        }
        let spot = |&centre: &Point| Spot { centre, radius: plan.radius * REACH };
        let branch = |slot: usize| Some((points[forest.parent(slot)?], points[slot]));
        let segments = (0..forest.len()).filter_map(branch).collect();
        let obstacles = Obstacles {
            area,
            marks: points.iter().map(spot).collect(),
            segments,
            lines_have_labels: false,
        };
        let wanted =
            self.blocks.iter().zip(&points).zip(leaves(forest)).map(|((block, point), is_leaf)| {
                let first = match (plan.pose, is_leaf) {
                    (Pose::Airy | Pose::Close, true) => Point::new(0.0, 1.0),
                    (Pose::Across, false) => Point::new(0.0, -1.0),
                    _ => Point::new(1.0, 0.0),
                };
                (block.clone(), block.round(spot(point), compass(first)))
            });
        let labels = obstacles.place(wanted.collect());
        Layout { plan, points, labels }
    }
}

/// What a tree would like of an area no larger than `most`. At the least it has small marks and no
/// long names, but keeps its numbers.
pub(super) fn wish(forest: &Forest<'_>, words: &Words<'_>, most: Rect) -> Wish {
    let crowded = || match forest.len() > MOST_DRAWN || most.h < 4.0 * forest.levels as f32 {
        true => most.h * 0.75,
        false => (dot_places(forest).1 * 8.0 + 120.0).clamp(most.w.min(340.0), most.w),
    };
    let width = |plan: &Plan| {
        let packed = plan.pack(forest, words, most)?;
        let width = match plan.pose {
            Pose::Across => packed.pitch * forest.levels as f32 + packed.ends.0 + packed.ends.1,
            _ => packed.breadth,
        };
        Some((width * 1.04 + 2.0 * GAP).min(most.w - 1.0))
    };
    let narrowest = |tier: &Vec<Plan>| {
        let middling = tier.iter().filter(|plan| {
            plan.radius <= 22.0 || plan.tags && Some(plan.radius) == words.tags.radius
        });
        middling.filter_map(width).take(3).reduce(f32::min)
    };
    let tiers = if forest.len() <= MOST_WITH_TEXT { tiers(words.tags) } else { Vec::new() };
    let comfortable = tiers.iter().find_map(narrowest).unwrap_or_else(crowded);
    let terse = |plan: &&Plan| plan.numbers && !plan.names && plan.pose == Pose::Airy;
    let least = tiers.iter().flatten().rfind(terse).and_then(width);
    Wish { comfortable, least: least.map_or(comfortable, |it| it.min(comfortable)) }
}

/// The most detailed layout that fits, with some slots `moved` from their places; none if only pixels will do.
pub(super) fn lay_out(
    forest: &Forest<'_>,
    words: &Words<'_>,
    area: Rect,
    moved: &[(usize, Point)],
) -> Option<Layout> {
    let with_text = || {
        let mut best: Option<(Packed, Layout)> = None;
        for tier in tiers(words.tags) {
            // While labels are badly placed, a later tier that says as much is worth trying, and
            // where names cover branches, one with initials. With short labels, turning the tree on
            // its side is worth it only in a flat panel.
            let settled = |(_, it): &(Packed, Layout)| {
                let covers = it.labels.iter().flatten().any(|label| label.flaws.in_the_way);
                let says_as_much = |next: &Plan| match it.plan.names {
                    true => (next.names || covers) && next.numbers,
                    false => next.numbers && area.w > 2.0 * area.h,
                };
                it.flaws() == 0 || !tier.first().is_some_and(says_as_much)
            };
            if best.as_ref().is_some_and(settled) {
                break;
            }
            let candidates = best.into_iter().chain(best_of(&tier, forest, words, area));
            best = candidates.min_by_key(|(_, layout)| layout.flaws());
        }
        best
    };
    let found = (forest.len() <= MOST_WITH_TEXT).then(with_text).flatten();
    let (packed, mut layout) = found.or_else(|| dots(forest, area))?;
    if !moved.is_empty() {
        let inside = area.grown(-30.0, -30.0);
        for &(slot, shift) in moved {
            layout.points[slot] = inside.nearest(layout.points[slot] + shift);
        }
        layout = packed.label(forest, area, layout.points);
    }
    Some(layout)
}

/// The first plan that finds room for every label, or a later one that places them better.
fn best_of(
    tier: &[Plan],
    forest: &Forest<'_>,
    words: &Words<'_>,
    area: Rect,
) -> Option<(Packed, Layout)> {
    let mut best: Option<(usize, Packed, Layout)> = None;
    for packed in tier.iter().filter_map(|plan| plan.pack(forest, words, area)).take(5) {
        let layout = packed.label(forest, area, packed.spread(forest, area));
        let flaws = layout.flaws();
        if layout.labels.iter().all(Option::is_some)
            && best.as_ref().is_none_or(|best| flaws < best.0)
        {
            best = Some((flaws, packed, layout));
        }
        if best.as_ref().is_some_and(|best| best.0 == 0) {
            break;
        }
    }
    best.map(|(_, packed, layout)| (packed, layout))
}

/// The tidy places and breadth of marks of radius 1.
fn dot_places(forest: &Forest<'_>) -> (Vec<f32>, f32) {
    tidy(&forest.parents(), 0.0, |_| vec![Extent { before: 1.1, after: 1.1 }])
}

/// Marks with no text, as large as they can be. The smallest may touch their neighbours.
fn dots(forest: &Forest<'_>, area: Rect) -> Option<(Packed, Layout)> {
    // The flags on the active path need this much room round the dots.
    let inner = area.grown(-14.0, -14.0);
    let pitch = inner.h / forest.levels.max(1) as f32;
    if forest.len() > MOST_DRAWN || pitch < 4.0 {
        return None;
    }
    let (units, breadth) = dot_places(forest);
    let unit = ((inner.w - GAP) / breadth).min(pitch / 2.6).min(11.0);
    let radius = unit.max(2.6f32.min(pitch / 2.2));
    let plan = Plan { radius, tags: false, names: false, numbers: false, pose: Pose::Flat };
    let places = units.into_iter().map(|place| place * unit).collect();
    let ends = (radius, radius);
    let packed =
        Packed { plan, blocks: Vec::new(), places, breadth: breadth * unit, pitch: 0.0, ends };
    let mut points = packed.spread(forest, inner);
    // Leaves that would run together take turns on a few rows.
    let rows = (radius / unit).ceil().min(pitch * 0.25 / radius).max(1.0) as usize;
    let leaves = points.iter_mut().zip(leaves(forest)).skip(1).filter(|(_, is_leaf)| *is_leaf);
    leaves
        .enumerate()
        .for_each(|(turn, (point, _))| point.y -= (turn % rows) as f32 * radius * 2.1);
    let layout = packed.label(forest, area, points);
    (unit > 0.45).then_some((packed, layout))
}
