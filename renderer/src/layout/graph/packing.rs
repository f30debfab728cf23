//! Packing the drawings of a map's separate parts into one panel.

use super::pose::bounds;
use crate::geometry::{Point, Rect};

/// The room between parts, in links.
pub const MARGIN: f32 = 1.0;

/// Moves the drawings so that their boxes lie close together, clear of each other, in about the
/// panel's shape.
pub fn pack(drawings: &mut [Vec<Point>], aspect: f32) {
    let padded = |it: &Vec<Point>| bounds(it).grown(MARGIN / 2.0, MARGIN / 2.0);
    let mut boxes: Vec<_> = drawings.iter().map(padded).zip(0..).collect();
    boxes.sort_by(|a, b| b.0.h.total_cmp(&a.0.h));
    let area: f64 = boxes.iter().map(|(it, _)| f64::from(it.w * it.h)).sum();
    let widest = boxes.iter().map(|(it, _)| it.w).fold(0.0, f32::max);
    let snug = (area as f32 * aspect).sqrt().max(widest);
    let tries = (0..16).map(|step| shelve(&boxes, snug * (1.0 + 0.04 * step as f32)));
    let panel = |size: Point| size.x.max(size.y * aspect);
    let Some((corners, _)) = tries.min_by(|a, b| panel(a.1).total_cmp(&panel(b.1))) else { return };
    for (&(from, index), corner) in boxes.iter().zip(corners) {
        let shift = corner - Point::new(from.x, from.y);
        drawings[index].iter_mut().for_each(|it| *it = *it + shift);
    }
}

/// Puts boxes, tallest first, on shelves of this width; short ones are stacked on a shelf in
/// rows. Gives their corners and the size of the whole.
fn shelve(boxes: &[(Rect, usize)], width: f32) -> (Vec<Point>, Point) {
    let mut size = Point::default();
    // The spaces still free, the one to fill first at the end.
    let mut spaces = vec![Rect::new(0.0, 0.0, width, f32::INFINITY)];
    let place = |&(it, _): &(Rect, usize)| {
        const LOOKS: usize = 64;
        let mut recent = (0..spaces.len()).rev().take(LOOKS);
        let index = recent.find(|&at| it.w <= spaces[at].w && it.h <= spaces[at].h).unwrap_or(0);
        let space = spaces[index];
        spaces[index] = Rect::new(space.x, space.y + it.h, space.w, space.h - it.h);
        if spaces[index].h < MARGIN {
            spaces.remove(index);
        }
        if space.w - it.w >= MARGIN {
            spaces.push(Rect::new(space.x + it.w, space.y, space.w - it.w, it.h));
        }
        size = Point::new(size.x.max(space.x + it.w), size.y.max(space.y + it.h));
        Point::new(space.x, space.y)
    };
    (boxes.iter().map(place).collect(), size)
}
