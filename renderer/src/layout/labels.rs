//! Finds room for labels: never on a mark or on each other, and off the lines where that can be done.

use crate::canvas::{Align, Canvas};
use crate::geometry::{Point, Rect, along, direction};
use crate::marks::Spot;
use crate::scene::Paint;
use crate::theme::Font;

/// A line of a label takes this many times its text's size.
const LEADING: f32 = 1.12;
/// What it costs a label to lie on one line, beside its rank among its choices, which is below 10.
const CROSSING: f32 = 12.0;
/// What it costs a label to be as near another mark as its own.
const DOUBT: f32 = 7.0;
/// The room that a label keeps from the middle of a line, which a path may thicken.
const LINE_ROOM: f32 = 4.5;
/// A label this near to another mark or line could be taken for that one's.
const NEAR: f32 = 11.0;

/// Lines of text that stay together, each of pieces in one font.
#[derive(Debug, Clone, Default)]
pub(crate) struct Block {
    lines: Vec<Vec<(String, Font)>>,
    pub width: f32,
    pub height: f32,
}

fn width(line: &[(String, Font)]) -> f32 {
    line.iter().map(|(text, font)| font.width(text)).sum()
}

impl Block {
    /// Adds a line.
    pub fn push(&mut self, text: String, font: Font) {
        self.width = self.width.max(font.width(&text));
        self.height += font.size * LEADING;
        self.lines.push(vec![(text, font)]);
    }

    /// Adds a number: under the name, or where height is short, `inline` after it.
    pub fn add_number(&mut self, text: String, font: Font, inline: bool) {
        let Some(line) = self.lines.last_mut().filter(|_| inline) else {
            return self.push(text, font);
        };
        line.push((format!(" {text}"), font));
        self.width = self.width.max(width(line));
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Its places round a circle: toward each of `directions`, the first ones best.
    pub fn round(&self, spot: Spot, directions: impl Iterator<Item = Point>) -> Vec<Choice> {
        let choices = |(rank, way): (usize, Point)| {
            let lean = |part: f32| (part * 2.2).clamp(-1.0, 1.0);
            let shift = Point::new(lean(way.x) * self.width, lean(way.y) * self.height) * 0.5;
            let align = match way.x {
                x if x > 0.45 => Align::Left,
                x if x < -0.45 => Align::Right,
                _ => Align::Centre,
            };
            // A little further out, the angle between two lines may be wide enough.
            [(1.5, 0.0), (10.0, 5.0)].map(|(distance, cost)| Choice {
                align,
                owner: Some(spot.centre),
                ..self.at(
                    spot.centre + way * (spot.radius + distance) + shift,
                    cost + (rank as f32).sqrt() * 1.5,
                )
            })
        };
        directions.enumerate().flat_map(choices).collect()
    }

    /// Its places beside a line that a path may make `thickest`, rather on the side away from
    /// `inside`, or failing that on it.
    pub fn beside(&self, line: &[Point], thickest: f32, inside: Point) -> Vec<Choice> {
        let (mut choices, room) = (Vec::new(), (thickest - 1.0).max(2.0 * LINE_ROOM));
        for (rank, t) in [0.5, 0.42, 0.58, 0.33, 0.67, 0.25, 0.75].into_iter().enumerate() {
            let (point, way) = along(line, t);
            let normal = way.turned();
            let outward = (point + normal - inside).length() > (point - normal - inside).length();
            let normal = normal * if outward { 1.0 } else { -1.0 };
            let clear = (normal.x.abs() * (self.width + room)
                + normal.y.abs() * (self.height + room))
                / 2.0;
            let (out, cost) = (normal * (clear + 1.5), rank as f32 * 0.7);
            choices.extend([self.at(point + out, cost), self.at(point - out, cost + 0.2)]);
            choices.push(Choice { on_own_line: true, ..self.at(point, cost - 5.0) });
        }
        choices
    }

    fn at(&self, centre: Point, cost: f32) -> Choice {
        let rect = Rect::around(centre, self.width, self.height);
        let flaws = Flaws::default();
        Choice { rect, align: Align::Centre, cost, owner: None, on_own_line: false, flaws }
    }
}

/// Sixteen directions, those nearest to `first` first.
pub(crate) fn compass(first: Point) -> impl Iterator<Item = Point> {
    let mut ways: Vec<(f32, Point)> = (0..16u8)
        .map(|i| {
            let way = direction(f32::from(i) * std::f32::consts::TAU / 16.0);
            let oblique = f32::from(i % 4 != 0) + f32::from(i % 2);
            ((way - first).length() + oblique * 0.45, way)
        })
        .collect();
    ways.sort_by(|a, b| a.0.total_cmp(&b.0));
    ways.into_iter().map(|(_, way)| way)
}

/// A place that a label might take.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Choice {
    rect: Rect,
    align: Align,
    cost: f32,
    /// The mark that it names, or whether it stands on the line that it names.
    owner: Option<Point>,
    on_own_line: bool,
    flaws: Flaws,
}

/// What is wrong with a label's place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Flaws {
    /// A line runs under it, so that it needs a patch to stand on.
    pub backed: bool,
    /// That line is not the one that it names.
    pub in_the_way: bool,
    /// It could be taken for the label of another mark.
    pub doubtful: bool,
}

/// A block in its place.
#[derive(Debug, Clone)]
pub(crate) struct Label {
    block: Block,
    pub rect: Rect,
    align: Align,
    pub flaws: Flaws,
}

impl Label {
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let lines = self.block.lines.iter().scan(self.rect.y, |top, line| {
            let (width, height) = (width(line), line[0].1.size * LEADING);
            let left = self.rect.x + (self.rect.w - width) * self.align.share();
            Some((line, Rect::new(left, std::mem::replace(top, *top + height), width, height)))
        });
        // A patch for each line hides less than one for the whole block.
        for (_, rect) in lines.clone().filter(|_| self.flaws.backed) {
            canvas.rect(rect.grown(2.0, 0.0), 5.0, Paint::fill(canvas.theme.panel));
        }
        for (line, rect) in lines {
            let mut at = Point::new(rect.x, rect.y + line[0].1.size * 0.5);
            for (text, font) in line {
                at.x += canvas.text(at, Align::Left, text, *font);
            }
        }
    }
}

/// What labels must keep off.
pub(crate) struct Obstacles {
    pub area: Rect,
    pub marks: Vec<Spot>,
    pub segments: Vec<(Point, Point)>,
    /// Whether a label near a line could be taken for that line's.
    pub lines_have_labels: bool,
}

impl Obstacles {
    /// Places as many of the blocks as it can, each at one of its choices.
    pub fn place(&self, wanted: Vec<(Block, Vec<Choice>)>) -> Vec<Option<Label>> {
        let (blocks, choices): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
        let open: Vec<Vec<Choice>> = choices.into_iter().map(|it| self.rank(it)).collect();
        let mut taken: Vec<Option<usize>> = vec![None; open.len()];
        let mut order: Vec<usize> = (0..open.len()).collect();
        order.sort_by_key(|&label| open[label].iter().filter(|it| !it.flaws.backed).count());
        let blockers = |taken: &[Option<usize>], label: usize, choice: usize| -> Vec<usize> {
            // Labels of several lines need more room, or they read as one.
            let rect = open[label][choice].rect;
            let most = if self.lines_have_labels { 8.0 } else { 6.0 };
            let rect = rect.grown(5.0, (rect.h * 0.25 - 2.0).clamp(1.0, most));
            let clash = |other: &usize| {
                *other != label
                    && taken[*other].is_some_and(|it| open[*other][it].rect.overlaps(rect))
            };
            (0..taken.len()).filter(clash).take(2).collect()
        };
        let first_free = |taken: &[Option<usize>], label: usize| {
            (0..open[label].len()).find(|&choice| blockers(taken, label, choice).is_empty())
        };
        for &label in &order {
            taken[label] = first_free(&taken, label);
        }
        // A label that is left out or badly placed may take the place of one that can do as well elsewhere.
        let cost =
            |label: usize, choice: Option<usize>| choice.map_or(1e3, |it| open[label][it].cost);
        for &label in &order {
            let before = taken[label];
            if before.is_some_and(|choice| open[label][choice].flaws == Flaws::default()) {
                continue;
            }
            for choice in 0..before.unwrap_or(open[label].len()) {
                let [other] = blockers(&taken, label, choice)[..] else { continue };
                taken[label] = Some(choice);
                let moved = first_free(&taken, other);
                let gain = cost(label, before) - cost(label, Some(choice));
                if cost(other, moved) - cost(other, taken[other]) < gain {
                    taken[other] = moved;
                    break;
                }
                taken[label] = before;
            }
        }
        let label = |(label, block): (usize, Block)| {
            let Choice { rect, align, flaws, .. } = open[label][taken[label]?];
            Some(Label { block, rect, align, flaws })
        };
        blocks.into_iter().enumerate().map(label).collect()
    }

    /// The choices that are clear of every mark, best first.
    fn rank(&self, choices: Vec<Choice>) -> Vec<Choice> {
        let corners = choices.iter().map(|it| it.rect);
        let corners =
            corners.flat_map(|it| [Point::new(it.x, it.y), Point::new(it.right(), it.bottom())]);
        let Some(region) = Rect::bounding(corners).map(|it| it.grown(NEAR, NEAR)) else {
            return Vec::new();
        };
        let touches = |rect: Rect, spot: &Spot| {
            (rect.nearest(spot.centre) - spot.centre).length() < spot.radius
        };
        let marks: Vec<_> = self.marks.iter().filter(|spot| touches(region, spot)).collect();
        let segments: Vec<_> =
            self.segments.iter().filter(|(a, b)| region.is_crossed(*a, *b)).collect();
        // Only a mark about as near as a label's own can be taken for it.
        let around = region.grown(region.w / 2.0, region.h / 2.0);
        let centres = self.marks.iter().map(|spot| spot.centre);
        let rivals: Vec<Point> = centres.filter(|&it| around.nearest(it) == it).collect();
        let mut open: Vec<_> = choices
            .into_iter()
            .filter(|it| {
                self.area.contains(it.rect) && !marks.iter().any(|spot| touches(it.rect, spot))
            })
            .map(|it| {
                let padded = it.rect.grown(LINE_ROOM, LINE_ROOM);
                let crossed = segments.iter().filter(|(a, b)| padded.is_crossed(*a, *b)).count();
                let near = it.rect.grown(NEAR, NEAR);
                let is_near =
                    |(a, b): &&&(Point, Point)| self.lines_have_labels && near.is_crossed(*a, *b);
                let lines = segments.iter().filter(is_near).count();
                let marks = marks.iter().filter(|spot| touches(near, spot)).count();
                let doubtful =
                    it.owner.is_some_and(|owner| is_as_near_another(it.rect, owner, &rivals));
                let crowding =
                    lines as f32 * 0.9 + marks as f32 * 2.0 + if doubtful { DOUBT } else { 0.0 };
                let in_the_way = crossed > usize::from(it.on_own_line);
                let flaws = Flaws { backed: crossed > 0, in_the_way, doubtful };
                Choice { cost: it.cost + crossed as f32 * CROSSING + crowding, flaws, ..it }
            })
            .collect();
        open.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        open
    }
}

fn is_as_near_another(label: Rect, owner: Point, marks: &[Point]) -> bool {
    let distance = |centre: Point| {
        (label.nearest(centre) - centre).length() + (label.centre() - centre).length()
    };
    // The eye runs along a label, so a mark that is level with it claims it from further off.
    let is_level = |centre: Point| (centre.y - label.centre().y).abs() < label.h * 0.35;
    let own = distance(owner);
    let limit = |other: Point| own * if is_level(other) && !is_level(owner) { 1.5 } else { 1.15 };
    marks.iter().any(|&other| other != owner && distance(other) < limit(other))
}
