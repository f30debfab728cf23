//! Maps on which only some landmarks have positions. Those are pins, and the rest hang from them.

use super::network::{Component, Network};
use super::packing::{self, MARGIN};
use super::pose::bounds;
use super::segment::{dot, rotated};
use super::{draw, untangling};
use crate::geometry::Point;

/// Points for all landmarks, with the pinned ones exactly on their pins.
pub fn complete(network: &Network, pins: &[Option<Point>], aspect: f32) -> Vec<Point> {
    let draw = |it: &Component| draw(&it.network, network.len(), aspect);
    let is_held = |it: &Component| it.members.iter().any(|&at| pins[at].is_some());
    let (held, loose): (Vec<_>, Vec<_>) = network.components().into_iter().partition(is_held);
    let mut points = vec![Point::default(); network.len()];
    held.iter().for_each(|it| it.scatter(&draw(it), &mut points));
    let fits: Vec<_> = held.iter().map(|it| Fit::of(it, &points, pins)).collect();
    let unit = link_length(&fits, pins);
    for (component, fit) in held.iter().zip(&fits) {
        component.members.iter().for_each(|&at| points[at] = fit.apply(points[at], unit));
    }
    pull_to_pins(network, &mut points, pins, unit);

    // Parts with no pin go beside or below the rest, whichever suits the panel.
    let taken: Vec<_> = held.iter().flat_map(|it| &it.members).map(|&at| points[at]).collect();
    let taken = bounds(&taken).grown(MARGIN / 2.0, MARGIN / 2.0);
    let mut drawings: Vec<_> = loose.iter().map(draw).collect();
    let area = drawings.iter().map(|it| bounds(it)).map(|it| (it.w + MARGIN) * (it.h + MARGIN));
    let area = area.sum::<f32>().max(1.0);
    let (corner, shape) = if taken.w < taken.h * aspect {
        (Point::new(taken.right(), taken.y), area / (taken.h * taken.h))
    } else {
        (Point::new(taken.x, taken.bottom()), taken.w * taken.w / area)
    };
    packing::pack(&mut drawings, if area > taken.w * taken.h { aspect } else { shape });
    for (component, drawing) in loose.iter().zip(&mut drawings) {
        drawing.iter_mut().for_each(|it| *it = *it + corner);
        component.scatter(drawing, &mut points);
    }

    if untangling::suits(network, network.len()) {
        let free: Vec<_> = (0..pins.len()).filter(|&at| pins[at].is_none()).collect();
        untangling::improve(network, &mut points, &free);
    }
    points.into_iter().zip(pins).map(|(point, pin)| pin.unwrap_or(point * unit)).collect()
}

/// The shift, turn and mirroring that bring a part's drawing nearest to its pins.
struct Fit {
    drawn: Spread,
    pinned: Spread,
    mirrored: bool,
    turn: Point,
}

struct Spread {
    centre: Point,
    /// The sum of the distances from the centre.
    size: f32,
}

impl Spread {
    fn of(points: &[Point]) -> Self {
        let share = (points.len() as f32).recip();
        let centre = points[0]
            + points.iter().fold(Point::default(), |sum, &it| sum + (it - points[0])) * share;
        Self { centre, size: points.iter().map(|&it| (it - centre).length()).sum() }
    }
}

impl Fit {
    fn of(component: &Component, points: &[Point], pins: &[Option<Point>]) -> Self {
        let pairs = component.members.iter().filter_map(|&at| Some((points[at], pins[at]?)));
        let (from, to): (Vec<_>, Vec<_>) = pairs.unzip();
        let (drawn, pinned) = (Spread::of(&from), Spread::of(&to));
        let [plain, flipped] = [false, true].map(|mirrored| {
            from.iter().zip(&to).fold(Point::default(), |sum, (&from, &to)| {
                let (from, to) = (mirror(from - drawn.centre, mirrored), to - pinned.centre);
                sum + Point::new(dot(from, to), dot(from.turned(), to))
            })
        });
        let mirrored = flipped.length() > plain.length() * 1.001;
        Self { drawn, pinned, mirrored, turn: if mirrored { flipped } else { plain }.unit() }
    }

    /// Where a point of the drawing goes, counted in links of length `unit`.
    fn apply(&self, point: Point, unit: f32) -> Point {
        let point = mirror(point - self.drawn.centre, self.mirrored);
        self.pinned.centre * unit.recip() + rotated(point, self.turn)
    }
}

fn mirror(point: Point, mirrored: bool) -> Point {
    if mirrored { Point::new(point.x, -point.y) } else { point }
}

/// How long a link is at the pins' scale.
fn link_length(fits: &[Fit], pins: &[Option<Point>]) -> f32 {
    let pinned: f32 = fits.iter().map(|it| it.pinned.size).sum();
    let drawn: f32 = fits.iter().map(|it| it.drawn.size).sum();
    if pinned > 1e-3 && drawn > 1e-3 {
        return pinned / drawn;
    }
    let size = bounds(&pins.iter().flatten().copied().collect::<Vec<_>>());
    size.w.max(size.h).max(1.0) / (2.0 * (pins.len() as f32).sqrt())
}

/// Moves pinned landmarks onto their pins, and the others along with those near them.
fn pull_to_pins(network: &Network, points: &mut [Point], pins: &[Option<Point>], unit: f32) {
    let shift = |(pin, &point): (&Option<Point>, &Point)| pin.map(|it| it * unit.recip() - point);
    let mut shifts: Vec<_> = pins.iter().zip(points.iter()).map(shift).collect();
    let mut reached: Vec<_> = (0..pins.len()).filter(|&at| pins[at].is_some()).collect();
    let pinned = reached.len();
    network.flood(&mut reached, |from, to| {
        let new = shifts[to].is_none();
        shifts[to] = shifts[to].or(shifts[from]);
        new
    });
    let mut shifts: Vec<_> = shifts.into_iter().map(Option::unwrap_or_default).collect();
    for _ in 0..40 {
        for &at in &reached[pinned..] {
            let links = network.links(at);
            let sum = links.iter().fold(Point::default(), |sum, it| sum + shifts[it.to()]);
            shifts[at] = sum * (links.len() as f32).recip();
        }
    }
    points.iter_mut().zip(shifts).for_each(|(point, shift)| *point = *point + shift);
}
