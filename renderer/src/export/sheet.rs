//! Handouts: several frames to a page.

use std::f32::consts::SQRT_2;

use super::smooth::transform;
use crate::geometry::{Point, Rect};
use crate::scene::{Colour, Entrance, Film, Item, Key, Paint, Scene, Shape, Size, Stroke};

/// The gap between frames and the least margin around them, as shares of a frame's longer side.
const GAP: f32 = 0.03;
const MARGIN: f32 = 0.07;

/// A film whose frames are pages in the proportions of A4, each with several frames of another.
/// Those keep their size in pixels, so that planes stay exact; it is the page that is large.
pub struct Sheet<'a> {
    film: &'a dyn Film,
    page: Size,
    /// The top left corner of each frame on a page, in reading order.
    corners: Vec<Point>,
}

impl<'a> Sheet<'a> {
    /// Arranges `per_page` frames in the grid, and on the side of the paper, that shows them largest.
    pub fn new(film: &'a dyn Film, per_page: usize) -> Self {
        let (width, height) = (film.size().width as f32, film.size().height as f32);
        let (gap, margin) = (GAP * width.max(height), MARGIN * width.max(height));
        let arrangement = |(columns, aspect): (usize, f32)| {
            let rows = per_page.div_ceil(columns);
            let block = Point::new(
                columns as f32 * (width + gap) - gap,
                rows as f32 * (height + gap) - gap,
            );
            let page_width = (block.x + 2.0 * margin).max((block.y + 2.0 * margin) * aspect);
            (columns, block, Point::new(page_width, page_width / aspect))
        };
        let choices =
            (1..=per_page).flat_map(|columns| [(columns, SQRT_2.recip()), (columns, SQRT_2)]);
        let best = choices.map(arrangement).min_by_key(|(.., page)| page.length() as u32);
        let (columns, block, page) = best.expect("a page has at least one frame");
        let corner = |slot: usize| {
            let offset = Point::new(
                (slot % columns) as f32 * (width + gap),
                (slot / columns) as f32 * (height + gap),
            );
            let corner = (page - block) * 0.5 + offset;
            Point::new(corner.x.round(), corner.y.round())
        };
        let size = Size { width: page.x.round() as u32, height: page.y.round() as u32 };
        Self { film, page: size, corners: (0..per_page).map(corner).collect() }
    }
}

impl Film for Sheet<'_> {
    fn size(&self) -> Size {
        self.page
    }

    fn frame_count(&self) -> usize {
        self.film.frame_count().div_ceil(self.corners.len())
    }

    fn scene(&self, page: usize) -> Scene {
        let Size { width, height } = self.film.size();
        let area = Rect::new(0.0, 0.0, width as f32, height as f32);
        let border =
            Stroke { colour: Colour::hex(0xb4bac4), width: area.w.max(area.h) / 640.0, dash: None };
        let (mut shapes, mut captions) = (Vec::new(), Vec::new());
        for (frame, &corner) in
            (page * self.corners.len()..self.film.frame_count()).zip(&self.corners)
        {
            let scene = self.film.scene(frame);
            let ground = Shape::Rect(
                area,
                0.0,
                Paint { fill: Some(scene.background), stroke: Some(border) },
            );
            for mut shape in
                [ground].into_iter().chain(scene.items.into_iter().map(|item| item.shape))
            {
                transform(&mut shape, 1.0, corner);
                shapes.push(shape);
            }
            captions.push(scene.caption);
        }
        let item = |(shape, key)| Item { key: Key(key), shape, entrance: Entrance::Appear };
        let items = shapes.into_iter().zip(0..).map(item).collect();
        Scene::new(Colour::hex(0xffffff), items, captions.join(" "))
    }

    fn step(&self, page: usize) -> u32 {
        self.film.step(page * self.corners.len())
    }

    fn title(&self) -> String {
        self.film.title()
    }
}
