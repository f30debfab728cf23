//! Shapes as paths, and the short numbers that vector formats write them in.

use crate::geometry::{Point, Rect};
use crate::scene::{Colour, Paint, Shape, Text};
use crate::text::Segment;

/// The path and paint of a shape; none for text and images.
pub fn of(shape: &Shape) -> Option<(Vec<Segment>, Paint)> {
    let stroked = |stroke| Paint { fill: None, stroke: Some(stroke) };
    Some(match shape {
        Shape::Rect(rect, radius, paint) => (rounded(*rect, *radius), *paint),
        Shape::Circle(centre, radius, paint) => {
            (rounded(Rect::around(*centre, 2.0 * radius, 2.0 * radius), *radius), *paint)
        }
        Shape::Polygon(points, paint) => {
            (through(points).chain((points.len() > 1).then_some(Segment::Close)).collect(), *paint)
        }
        Shape::Line(points, stroke) => (through(points).collect(), stroked(*stroke)),
        Shape::Lines(lines, stroke) => {
            (lines.0.iter().flat_map(|line| through(line)).collect(), stroked(*stroke))
        }
        Shape::Text(_) | Shape::Image { .. } => return None,
    })
}

fn through(points: &[Point]) -> impl Iterator<Item = Segment> {
    let points = if points.len() > 1 { points } else { &[] };
    points
        .iter()
        .enumerate()
        .map(|(i, &to)| if i == 0 { Segment::Move(to) } else { Segment::Line(to) })
}

/// The radius that a rectangle has room for.
pub fn fitting(radius: f32, rect: Rect) -> f32 {
    radius.min(rect.w / 2.0).min(rect.h / 2.0).max(0.0)
}

fn rounded(rect: Rect, radius: f32) -> Vec<Segment> {
    /// How far toward the corner a quarter circle's control points lie.
    const PULL: f32 = 0.552_285;
    let radius = fitting(radius, rect);
    let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
    let mut segments = vec![Segment::Move(Point::new(left + radius, top))];
    let mut heading = Point::new(radius, 0.0);
    for (x, y) in [(right, top), (right, bottom), (left, bottom), (left, top)] {
        let corner = Point::new(x, y);
        let (from, to) = (corner - heading, corner + heading.turned());
        segments.push(Segment::Line(from));
        if radius > 0.0 {
            segments.push(Segment::Cubic(from.toward(corner, PULL), to.toward(corner, PULL), to));
        }
        heading = heading.turned();
    }
    segments.push(Segment::Close);
    segments
}

/// Where text starts. Its baseline is on whole pixels, where it is sharpest.
pub fn origin(text: &Text) -> Point {
    Point::new(text.at.x, text.at.y.round())
}

/// Appends a number to two decimals, several times faster than `write!`.
pub fn push_number(out: &mut String, value: f32) {
    let hundredths = (value * 100.0).round() as i32;
    if hundredths < 0 {
        out.push('-');
    }
    let (whole, fraction) =
        (hundredths.unsigned_abs() / 100, (hundredths.unsigned_abs() % 100) as u8);
    out.push_str(itoa::Buffer::new().format(whole));
    if fraction != 0 {
        out.extend(['.', char::from(b'0' + fraction / 10)]);
        out.extend((fraction % 10 != 0).then_some(char::from(b'0' + fraction % 10)));
    }
}

/// Appends numbers with spaces between them.
pub fn push_numbers(out: &mut String, values: &[f32]) {
    for (i, &value) in values.iter().enumerate() {
        out.extend((i > 0).then_some(' '));
        push_number(out, value);
    }
}

/// A path in SVG's notation.
pub fn data(segments: &[Segment]) -> String {
    let mut out = String::new();
    for segment in segments {
        let (letter, values): (char, &[f32]) = match *segment {
            Segment::Move(to) => ('M', &[to.x, to.y]),
            Segment::Line(to) => ('L', &[to.x, to.y]),
            Segment::Quad(a, to) => ('Q', &[a.x, a.y, to.x, to.y]),
            Segment::Cubic(a, b, to) => ('C', &[a.x, a.y, b.x, b.y, to.x, to.y]),
            Segment::Close => ('Z', &[]),
        };
        out.push(letter);
        push_numbers(&mut out, values);
    }
    out
}

/// `#rrggbb`.
pub fn hex(Colour([r, g, b]): Colour) -> String {
    format!("#{:06x}", u32::from_be_bytes([0, r, g, b]))
}
