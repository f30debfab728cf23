//! Straight connections: whether they cross, and how near they pass.

use crate::geometry::Point;

/// The dot product.
#[inline]
pub fn dot(a: Point, b: Point) -> f32 {
    a.x * b.x + a.y * b.y
}

/// `point` turned about the origin by the angle of `by`, and scaled by its length.
#[inline]
pub fn rotated(point: Point, by: Point) -> Point {
    point * by.x + point.turned() * by.y
}

/// The straight line between two points.
#[derive(Clone, Copy)]
pub struct Segment(pub Point, pub Point);

impl Segment {
    /// Whether each has its ends on opposite sides of the other. Sharing an end is not crossing.
    #[inline]
    pub fn crosses(self, other: Self) -> bool {
        let parts = |line: Self, ends: Self| {
            let across = (line.1 - line.0).turned();
            dot(across, ends.0 - line.0) * dot(across, ends.1 - line.0) < 0.0
        };
        parts(self, other) && parts(other, self)
    }

    /// The distance to a point.
    #[inline]
    pub fn distance(self, point: Point) -> f32 {
        let (along, to) = (self.1 - self.0, point - self.0);
        let share = dot(along, to) / dot(along, along).max(1e-12);
        (to - along * share.clamp(0.0, 1.0)).length()
    }
}
