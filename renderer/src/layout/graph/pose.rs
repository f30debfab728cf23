//! Turning, bending and stretching a drawing to suit its panel.

use std::f32::consts::{FRAC_PI_2, PI};

use rustc_hash::FxHashSet;

use super::easing::crossings;
use super::network::Network;
use super::segment::rotated;
use crate::geometry::{Point, Rect, direction};

/// How far a drawing may be stretched before its angles look wrong.
const MOST_STRETCH: f32 = 1.5;

/// The box around some points.
pub fn bounds(points: &[Point]) -> Rect {
    Rect::bounding(points.iter().copied()).unwrap_or_default()
}

/// Turns a drawing so that it fills the panel, with its links level or upright where many can be,
/// and the first landmark, often the start, towards the top left.
pub fn turn(points: &mut [Point], network: &Network, aspect: f32) {
    // Four times the angle is the same for links that are parallel or square to each other.
    let twice = |it: Point| rotated(it, it);
    let ways = network.edges().map(|(a, b)| twice(twice((points[b] - points[a]).unit())));
    let grain =
        ways.fold(Point::default(), |sum, it| sum + it) * (network.edge_count() as f32).recip();
    let square = -grain.y.atan2(grain.x) / 4.0;
    let merit = |angle: f32| {
        let by = direction(angle);
        let sample = points.iter().step_by(points.len() / 2000 + 1);
        let size = Rect::bounding(sample.map(|&it| rotated(it, by))).unwrap_or_default();
        let (across, down) = (aspect / (size.w + 1.0), 1.0 / (size.h + 1.0));
        // The tighter side sets the scale; stretching makes some use of the other.
        let scale = across.min(down).powf(0.75) * across.max(down).powf(0.25);
        scale * (1.0 + 0.3 * grain.length() * rotated(grain, twice(twice(by))).x)
    };
    let angles = (0..36).map(|step| square - FRAC_PI_2 + PI * step as f32 / 36.0);
    let best = angles.map(|it| (merit(it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
    let by = direction(best.map_or(0.0, |it| it.1));
    points.iter_mut().for_each(|it| *it = rotated(*it, by));
    let first = points[0] - bounds(points).centre();
    scale(points, -first.x.signum(), -first.y.signum());
}

/// Bends a long, thin drawing into an arch or a horseshoe, where that lets it be much larger.
pub fn bend(points: &mut [Point], network: &Network, aspect: f32) {
    /// Past this many links, checking for new crossings would be slow.
    const MOST_LINKS: usize = 600;
    let scale = |points: &[Point]| {
        let size = bounds(points);
        (aspect / (size.w + 1.0)).min(1.0 / (size.h + 1.0))
    };
    if network.edge_count() > MOST_LINKS {
        return;
    }
    let (mut level, edges) = (points.to_vec(), network.edges().collect::<Vec<_>>());
    turn(&mut level, network, 10.0);
    let (size, tangles) = (bounds(&level), crossings(points, &edges));
    let bent = |angle: f32| {
        let radius = size.w / angle;
        let wrap = |&point: &Point| {
            let offset = point - size.centre();
            direction(offset.x / radius - FRAC_PI_2) * (radius - offset.y)
        };
        let mut bent: Vec<_> = level.iter().map(wrap).collect();
        turn(&mut bent, network, aspect);
        // The inner side shrinks, and must keep most of its length.
        (radius >= size.h && crossings(&bent, &edges) <= tangles).then_some(bent)
    };
    let candidates = [0.8 * PI, 1.1 * PI, 1.4 * PI].into_iter().filter_map(bent);
    let best = candidates.max_by(|a, b| scale(a).total_cmp(&scale(b)));
    if let Some(best) = best.filter(|best| scale(best) > 1.25 * scale(points)) {
        points.copy_from_slice(&best);
    }
}

/// Puts a drawing exactly on a square lattice if it is nearly on one, and says whether it was.
pub fn straighten(points: &mut [Point], network: &Network) -> bool {
    /// The cosine of the most that a link may slant.
    const NEARLY: f32 = 0.85;
    let step = |from: usize, to: usize| {
        let way = (points[to] - points[from]).unit();
        [way.x, way.y].map(|it| i32::from(it > NEARLY) - i32::from(it < -NEARLY))
    };
    let mut cells = vec![None; points.len()];
    cells[0] = Some([0, 0]);
    let mut fits = true;
    network.flood(&mut vec![0], |from, to| {
        let ([x, y], [across, down]) = (cells[from].unwrap_or_default(), step(from, to));
        let cell = [x + across, y + down];
        let before = cells[to].replace(cell);
        fits &= before.is_none_or(|it| it == cell);
        fits && before.is_none()
    });
    fits &= cells.iter().collect::<FxHashSet<_>>().len() == cells.len();
    if fits {
        for (point, [x, y]) in points.iter_mut().zip(cells.into_iter().flatten()) {
            *point = Point::new(x as f32, y as f32);
        }
    }
    fits
}

/// Stretches a drawing towards the panel's shape.
pub fn stretch(points: &mut [Point], aspect: f32) {
    let size = bounds(points);
    let wider = aspect * size.h.max(1e-3) / size.w.max(1e-3);
    scale(points, wider.clamp(1.0, MOST_STRETCH), wider.recip().clamp(1.0, MOST_STRETCH));
}

fn scale(points: &mut [Point], across: f32, down: f32) {
    points.iter_mut().for_each(|it| *it = Point::new(it.x * across, it.y * down));
}
