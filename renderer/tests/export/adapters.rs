//! In-between frames and handouts.

use searchreel_renderer::export::{Sheet, Smooth, png_bytes};
use searchreel_renderer::geometry::{Point, Rect};
use searchreel_renderer::scene::*;

use crate::films::{COLOURS, Reel, filled, item, restless, scene};
use crate::pixels;

#[test]
fn between_frames_kept_items_glide_and_new_ones_grow_out_of_their_source() {
    let (paint, stroke) =
        (filled(COLOURS[0]), Stroke { colour: COLOURS[0], width: 2.0, dash: None });
    let (from, to) = (Point::new(8.0, 0.0), Point::new(8.0, 80.0));
    let row = |y| Shape::Rect(Rect::new(0.0, y, 50.0, 10.0), 0.0, paint);
    let grown = |key, shape| Item { entrance: Entrance::Grow { from, to }, ..item(key, shape) };
    let after = vec![
        grown(2, Shape::Circle(to, 16.0, paint)),
        grown(3, Shape::Line(vec![from, to], stroke)),
        item(4, row(5.0)),
        item(1, row(0.0)),
    ];
    let scenes = vec![scene(vec![item(0, row(0.0)), item(1, row(40.0))]), scene(after)];
    let film = Reel { size: Size { width: 100, height: 100 }, scenes };
    let smooth = Smooth::new(&film, 1);
    assert_eq!((smooth.frame_count(), [0, 1, 2].map(|frame| smooth.step(frame))), (3, [0, 1, 1]));
    assert_eq!([smooth.scene(0), smooth.scene(2)], film.scenes[..]);
    // Halfway through the time is seven eighths of the way.
    let near = Point::new(8.0, 70.0);
    let shapes: Vec<Shape> = smooth.scene(1).items.into_iter().map(|item| item.shape).collect();
    assert_eq!(
        shapes,
        [
            Shape::Circle(near, 14.0, paint),
            Shape::Line(vec![from, near], stroke),
            row(5.0),
            row(5.0)
        ]
    );
}

#[test]
fn a_sheet_has_every_frame_in_reading_order_on_pages_shaped_like_a4() {
    let mut film = restless(0, 8);
    for (frame, scene) in film.scenes.iter_mut().enumerate() {
        scene.items = vec![item(
            0,
            Shape::Circle(Point::new(50.0, 50.0), 9.0, filled(Colour([frame as u8, 0, 0]))),
        )];
    }
    let sheet = Sheet::new(&film, 6);
    let Size { width, height } = sheet.size();
    assert!((width.max(height) as f32 / width.min(height) as f32 - 297.0 / 210.0).abs() < 0.01);
    let frames_on = |page| {
        let mut seen = Vec::new();
        for pixel in pixels(&png_bytes(&sheet.scene(page), sheet.size())) {
            seen.extend((pixel[1] == 0 && !seen.contains(&pixel[0])).then_some(pixel[0]));
        }
        seen
    };
    assert_eq!(
        (sheet.frame_count(), frames_on(0), frames_on(1)),
        (2, vec![0, 1, 2, 3, 4, 5], vec![6, 7])
    );
}
