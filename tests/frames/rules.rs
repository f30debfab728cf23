//! The rules that every frame keeps, checked on its display list.

use std::collections::{HashMap, HashSet};

use searchreel_renderer::geometry::{Point, Rect};
use searchreel_renderer::scene::{Entrance, Film, Key, Scene, Shape, Text};
use searchreel_renderer::text;

/// From the top of the capitals to the foot of the descenders, less a hair at either side.
fn ink(text: &Text) -> Rect {
    let width = text::width(text.string.trim_end(), text.size, text.weight);
    Rect::new(text.at.x + 0.3, text.at.y - 0.72 * text.size, width - 0.6, 0.92 * text.size)
}

/// A mark's centre, and the radius of a circle that it surely covers.
fn mark(shape: &Shape, scale: f32) -> Option<(Point, f32)> {
    match shape {
        Shape::Circle(centre, radius, paint) if paint.fill.is_some() => Some((*centre, *radius)),
        Shape::Rect(rect, ..) if (rect.w - rect.h).abs() < 0.01 && rect.w < 80.0 * scale => {
            Some((rect.centre(), rect.w / 2.0))
        }
        Shape::Polygon(points, _) => {
            let bounds = Rect::bounding(points.iter().copied())?;
            Some((bounds.centre(), bounds.w.min(bounds.h) * 0.36))
        }
        _ => None,
    }
}

/// No text is small, overlaps other text or a mark not its own, or leaves its panel or the frame.
fn check_text(scene: &Scene, frame: Rect, place: &str) {
    let scale = frame.w.min(frame.h) / 1080.0;
    let shapes = || scene.items.iter().map(|item| &item.shape).enumerate();
    let panels: Vec<Rect> = shapes()
        .filter_map(|(_, shape)| match shape {
            Shape::Rect(rect, corner, _) if (corner / scale - 14.0).abs() < 0.01 => Some(*rect),
            _ => None,
        })
        .collect();
    assert!(!panels.is_empty(), "{place}: no panel");
    let texts: Vec<(usize, &Text, Rect)> = shapes()
        .filter_map(|(index, shape)| match shape {
            Shape::Text(text) => Some((index, text, ink(text))),
            _ => None,
        })
        .collect();
    let marks: Vec<_> =
        shapes().filter_map(|(index, shape)| Some((index, mark(shape, scale)?))).collect();
    for (count, &(index, text, rect)) in texts.iter().enumerate() {
        let name = &text.string;
        assert!(text.size >= 16.0 * scale - 0.01, "{place}: {name:?} is {} px", text.size);
        assert!(frame.contains(rect), "{place}: {name:?} leaves the frame");
        let leaves = |panel: &Rect| panel.overlaps(rect) && !panel.contains(rect);
        assert!(!panels.iter().any(leaves), "{place}: {name:?} leaves its panel");
        for (_, other, other_rect) in &texts[..count] {
            assert!(!rect.overlaps(*other_rect), "{place}: {name:?} overlaps {:?}", other.string);
        }
        // A text that stands on its own mark or patch is parted by that from what lies below.
        let ground = scene.items[..index].iter().rposition(|item| {
            match (&item.shape, mark(&item.shape, scale)) {
                (_, Some((centre, radius))) => (centre - rect.centre()).length() < radius * 0.9,
                (Shape::Rect(patch, ..), _) => patch.h < 100.0 * scale && patch.contains(rect),
                _ => false,
            }
        });
        for (_, (centre, radius)) in marks.iter().filter(|(at, _)| Some(*at) > ground) {
            let clear = (rect.nearest(*centre) - *centre).length() >= radius - 0.5;
            assert!(clear, "{place}: {name:?} at {rect:?} overlaps the mark at {centre:?}");
        }
    }
}

/// Checks every frame of a film, and gives the number of nodes that were seen to stay still.
pub fn check(film: &dyn Film, name: &str) -> usize {
    let size = film.size();
    let frame = Rect::new(0.0, 0.0, size.width as f32, size.height as f32);
    let mut places: HashMap<Key, Point> = HashMap::new();
    let mut still = 0;
    for index in 0..film.frame_count() {
        let (scene, place) = (film.scene(index), format!("{name}, frame {index}"));
        let keys: HashSet<Key> = scene.items.iter().map(|item| item.key).collect();
        assert_eq!(keys.len(), scene.items.len(), "{place}: a key repeats");
        check_text(&scene, frame, &place);
        // The first shape of a figure has a key that ends in zeros.
        for item in scene.items.iter().filter(|item| item.key.0 as u16 == 0) {
            let centre = match (item.entrance, &item.shape) {
                (_, Shape::Line(..)) => continue,
                (Entrance::Grow { to, .. }, _) => to,
                (_, Shape::Circle(centre, ..)) if (item.key.0 >> 48) as u8 == NODE_PART => *centre,
                _ => continue,
            };
            if let Some(before) = places.insert(item.key, centre) {
                assert_eq!(before, centre, "{place}: a node moved");
                still += 1;
            }
        }
    }
    still
}

/// The part of a key that marks a node or landmark.
const NODE_PART: u8 = 7;
