//! Points and rectangles. y grows downward.

use std::ops::{Add, Mul, Sub};

/// A point, or the way from one point to another.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Point {
    /// Rightward.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The distance from the origin.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same direction at length 1; rightward if there is no direction.
    pub(crate) fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-6 { self * length.recip() } else { Self::new(1.0, 0.0) }
    }

    /// A quarter turn.
    pub(crate) fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The point a fraction `t` of the way to `other`.
    pub(crate) fn toward(self, other: Self, t: f32) -> Self {
        self + (other - self) * t
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// The rectangle with this centre and size.
    pub fn around(centre: Point, w: f32, h: f32) -> Self {
        Self::new(centre.x - w / 2.0, centre.y - h / 2.0, w, h)
    }

    /// The smallest rectangle that holds all the points.
    pub fn bounding(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        let corners = points.into_iter().map(|point| (point, point));
        let (low, high) = corners.reduce(|(low, high), (point, _)| {
            let low = Point::new(low.x.min(point.x), low.y.min(point.y));
            (low, Point::new(high.x.max(point.x), high.y.max(point.y)))
        })?;
        Some(Self::new(low.x, low.y, high.x - low.x, high.y - low.y))
    }

    /// The right edge.
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The centre.
    pub fn centre(self) -> Point {
        Point::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// Grown by `dx` at the left and right and `dy` at the top and bottom; negative shrinks it.
    pub(crate) fn grown(self, dx: f32, dy: f32) -> Self {
        Self::around(self.centre(), (self.w + 2.0 * dx).max(0.0), (self.h + 2.0 * dy).max(0.0))
    }

    /// With every coordinate multiplied by `factor`.
    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.w * factor, self.h * factor)
    }

    /// The leftmost `width` of it, and what lies beyond a `gap` after that.
    pub(crate) fn split_left(self, width: f32, gap: f32) -> (Self, Self) {
        let rest = Self { x: self.x + width + gap, w: (self.w - width - gap).max(0.0), ..self };
        (Self { w: width, ..self }, rest)
    }

    /// The topmost `height` of it, and what lies below a `gap` after that.
    pub(crate) fn split_top(self, height: f32, gap: f32) -> (Self, Self) {
        let rest = Self { y: self.y + height + gap, h: (self.h - height - gap).max(0.0), ..self };
        (Self { h: height, ..self }, rest)
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        Point::new(point.x.max(self.x).min(self.right()), point.y.max(self.y).min(self.bottom()))
    }

    /// Whether the segment from `a` to `b` passes through it.
    pub(crate) fn is_crossed(self, a: Point, b: Point) -> bool {
        let (normal, offset) = ((b - a).turned(), a - self.centre());
        let reach = (normal.x.abs() * self.w + normal.y.abs() * self.h) / 2.0;
        a.x.min(b.x) < self.right()
            && a.x.max(b.x) > self.x
            && a.y.min(b.y) < self.bottom()
            && a.y.max(b.y) > self.y
            && (normal.x * offset.x + normal.y * offset.y).abs() <= reach
    }

    /// Whether the two share some area.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// Whether `other` lies wholly inside.
    pub fn contains(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }
}

/// The point of the unit circle at `angle`.
pub(crate) fn direction(angle: f32) -> Point {
    Point::new(angle.cos(), angle.sin())
}

/// The point a fraction `t` of the way along a line, and the line's direction there.
pub(crate) fn along(line: &[Point], t: f32) -> (Point, Point) {
    let mut left = t * length(line);
    let mut found = (line.first().copied().unwrap_or_default(), Point::new(1.0, 0.0));
    for pair in line.windows(2) {
        let way = pair[1] - pair[0];
        found = (pair[0] + way.unit() * left.min(way.length()), way.unit());
        left -= way.length();
        if left <= 0.0 {
            break;
        }
    }
    found
}

/// The length of a line.
pub(crate) fn length(line: &[Point]) -> f32 {
    line.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum()
}

/// A line without its first `start` and its last `end` of length.
pub(crate) fn trimmed(line: &[Point], start: f32, end: f32) -> Vec<Point> {
    let total = length(line);
    if total <= start + end {
        return Vec::new();
    }
    let mut gone = 0.0;
    let inner = line.windows(2).filter_map(|pair| {
        gone += (pair[1] - pair[0]).length();
        (gone > start && gone < total - end).then_some(pair[1])
    });
    let (first, last) = (along(line, start / total).0, along(line, 1.0 - end / total).0);
    [first].into_iter().chain(inner).chain([last]).collect()
}

/// A line without the points that add less than `step` to it or lie on a straight stretch.
pub(crate) fn thinned(points: impl IntoIterator<Item = Point>, step: f32) -> Vec<Point> {
    let mut line: Vec<Point> = Vec::new();
    let mut last = None;
    for point in points {
        last = Some(point);
        match line[..] {
            [.., end] if (point - end).length() < step => {}
            [.., a, b] if ((point - b).unit() - (b - a).unit()).length() < 1e-3 => {
                line.pop();
                line.push(point);
            }
            _ => line.push(point),
        }
    }
    line.extend(last.filter(|last| line.last() != Some(last)));
    line
}
