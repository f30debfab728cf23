//! In-between frames.

use std::sync::Arc;

use super::change::counterparts;
use crate::geometry::{Point, Rect, length};
use crate::scene::{
    Colour, Entrance, Film, Hotspot, Paint, Scene, Shape, Shared, Size, Stroke, Text,
};

/// A film with in-between frames, in which items glide to their next place and new ones come in
/// as their [`Entrance`] says. They belong to the frame that they lead to, and have its caption.
pub struct Smooth<'a> {
    film: &'a dyn Film,
    /// The number of frames from one of the film's own to the next.
    stride: usize,
}

impl<'a> Smooth<'a> {
    /// Puts `between` frames after each but the last.
    pub fn new(film: &'a dyn Film, between: usize) -> Self {
        Self { film, stride: between + 1 }
    }
}

impl Film for Smooth<'_> {
    fn size(&self) -> Size {
        self.film.size()
    }

    fn frame_count(&self) -> usize {
        (self.film.frame_count() - 1) * self.stride + 1
    }

    fn scene(&self, frame: usize) -> Scene {
        let mut scene = self.film.scene(frame.div_ceil(self.stride));
        if frame.is_multiple_of(self.stride) {
            return scene;
        }
        let linear = (frame % self.stride) as f32 / self.stride as f32;
        // Most of the way is covered early, which leaves time to read the frame.
        let t = 1.0 - (1.0 - linear).powi(3);
        let before = self.film.scene(frame / self.stride).items;
        for (place, item) in counterparts(&before, &scene.items).into_iter().zip(&mut scene.items) {
            match (place, item.entrance) {
                (Some(place), _) if before[place].shape == item.shape => {}
                (Some(place), _) => glide(&before[place].shape, &mut item.shape, t),
                (None, Entrance::Appear) => {}
                (None, Entrance::Grow { from, to }) => match &mut item.shape {
                    Shape::Line(points, _) => draw_out(points, t),
                    shape => transform(shape, t, from.toward(to, t) - to * t),
                },
            }
        }
        scene
    }

    fn step(&self, frame: usize) -> u32 {
        self.film.step(frame.div_ceil(self.stride))
    }

    fn title(&self) -> String {
        self.film.title()
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        let mut hotspots = self.film.hotspots();
        for Hotspot { frames, .. } in &mut hotspots {
            let end = frames.end.min(self.film.frame_count());
            *frames = frames.start.saturating_mul(self.stride)
                ..(end * self.stride).saturating_sub(self.stride - 1);
        }
        hotspots
    }
}

/// Turns `shape` into what it is a fraction `t` of the way from `old`, if the two are of a kind.
fn glide(old: &Shape, shape: &mut Shape, t: f32) {
    let number = |old: f32, new: &mut f32| *new = old + (*new - old) * t;
    let point = |old: &Point, new: &mut Point| *new = old.toward(*new, t);
    let colour = |old: Colour, new: &mut Colour| *new = old.toward(*new, t);
    let stroke = |old: Stroke, new: &mut Stroke| {
        colour(old.colour, &mut new.colour);
        number(old.width, &mut new.width);
    };
    let paint = |old: &Paint, new: &mut Paint| {
        old.fill.into_iter().zip(&mut new.fill).for_each(|(old, new)| colour(old, new));
        old.stroke.into_iter().zip(&mut new.stroke).for_each(|(old, new)| stroke(old, new));
    };
    match (old, shape) {
        (Shape::Rect(a, old_radius, old_paint), Shape::Rect(b, radius, new_paint)) => {
            let pairs = [
                (a.x, &mut b.x),
                (a.y, &mut b.y),
                (a.w, &mut b.w),
                (a.h, &mut b.h),
                (*old_radius, radius),
            ];
            pairs.into_iter().for_each(|(old, new)| number(old, new));
            paint(old_paint, new_paint);
        }
        (Shape::Circle(a, old_radius, old_paint), Shape::Circle(b, radius, new_paint)) => {
            point(a, b);
            number(*old_radius, radius);
            paint(old_paint, new_paint);
        }
        (Shape::Polygon(a, old_paint), Shape::Polygon(b, new_paint)) if a.len() == b.len() => {
            a.iter().zip(b).for_each(|(a, b)| point(a, b));
            paint(old_paint, new_paint);
        }
        (Shape::Line(a, old_stroke), Shape::Line(b, new_stroke)) if a.len() == b.len() => {
            a.iter().zip(b).for_each(|(a, b)| point(a, b));
            stroke(*old_stroke, new_stroke);
        }
        (Shape::Text(a), Shape::Text(b)) if a.string == b.string => {
            point(&a.at, &mut b.at);
            number(a.size, &mut b.size);
            colour(a.colour, &mut b.colour);
        }
        (Shape::Image { plane: a, time: old, .. }, Shape::Image { plane: b, time, .. })
            if a == b =>
        {
            *time = (f64::from(*old) + (f64::from(*time) - f64::from(*old)) * f64::from(t)).round()
                as u32;
        }
        _ => {}
    }
}

/// Keeps the first fraction `t` of a line.
fn draw_out(points: &mut Vec<Point>, t: f32) {
    let mut left = t * length(points);
    for end in 1..points.len() {
        let length = (points[end] - points[end - 1]).length();
        if left < length {
            points[end] = points[end - 1].toward(points[end], left / length);
            return points.truncate(end + 1);
        }
        left -= length;
    }
}

/// Scales a shape about the origin, then moves it. A plane keeps its size.
pub(super) fn transform(shape: &mut Shape, scale: f32, shift: Point) {
    let moved = |point: &Point| *point * scale + shift;
    let stroke = match shape {
        Shape::Rect(rect, radius, paint) => {
            *rect = Rect::around(moved(&rect.centre()), rect.w * scale, rect.h * scale);
            *radius *= scale;
            paint.stroke.as_mut()
        }
        Shape::Circle(centre, radius, paint) => {
            (*centre, *radius) = (moved(centre), *radius * scale);
            paint.stroke.as_mut()
        }
        Shape::Polygon(points, paint) => {
            points.iter_mut().for_each(|point| *point = moved(point));
            paint.stroke.as_mut()
        }
        Shape::Line(points, stroke) => {
            points.iter_mut().for_each(|point| *point = moved(point));
            Some(stroke)
        }
        Shape::Lines(lines, stroke) => {
            *lines = Shared(
                lines.0.iter().map(|line| line.iter().map(moved).collect()).collect::<Arc<_>>(),
            );
            Some(stroke)
        }
        Shape::Text(Text { at, size, .. }) => {
            (*at, *size) = (moved(at), *size * scale);
            None
        }
        Shape::Image { at, .. } => {
            *at = moved(at);
            None
        }
    };
    if let Some(stroke) = stroke {
        stroke.width *= scale;
    }
}
