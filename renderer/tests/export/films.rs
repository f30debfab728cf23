//! Made-up films.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use searchreel_renderer::geometry::{Point, Rect};
use searchreel_renderer::scene::*;

pub const AWKWARD: &str = "<b>&\" </script> =1+1 50%_$";
pub const COLOURS: [Colour; 5] = [
    Colour::hex(0x1e90ff),
    Colour::hex(0xff9f1c),
    Colour::hex(0xd62f2f),
    Colour::hex(0x1b2330),
    Colour::hex(0xdde3ec),
];

/// A film whose frames are all in memory.
pub struct Reel {
    pub size: Size,
    pub scenes: Vec<Scene>,
}

impl Film for Reel {
    fn size(&self) -> Size {
        self.size
    }

    fn frame_count(&self) -> usize {
        self.scenes.len()
    }

    fn scene(&self, frame: usize) -> Scene {
        self.scenes[frame].clone()
    }

    fn step(&self, frame: usize) -> u32 {
        frame as u32
    }

    fn title(&self) -> String {
        AWKWARD.into()
    }
}

pub fn item(key: u64, shape: Shape) -> Item {
    Item { key: Key(key), shape, entrance: Entrance::Appear }
}

pub fn scene(items: Vec<Item>) -> Scene {
    Scene::new(Colour::hex(0xffffff), items, format!("{AWKWARD}\u{1}"))
}

pub fn filled(colour: Colour) -> Paint {
    Paint { fill: Some(colour), stroke: None }
}

/// A plane of noise that its two layers cover within `times`.
pub fn plane(rng: &mut ChaCha8Rng, width: u32, height: u32, times: u32) -> Shared<Plane> {
    let inks = |rng: &mut ChaCha8Rng| (0..width * height).map(|_| rng.random_range(0..5)).collect();
    let mut layer = || {
        // Each time reaches only a few rows, so that most bands stay as they were.
        let time =
            |pixel| if rng.random_bool(0.3) { u32::MAX } else { pixel / width * times / height };
        Layer { from: (0..width * height).map(time).collect(), ink: inks(rng) }
    };
    let layers = vec![layer(), layer()];
    Shared(Arc::new(Plane { width, height, palette: COLOURS.into(), base: inks(rng), layers }))
}

/// Any shape but a plane, in the frame or hanging over its edge.
fn shape(rng: &mut ChaCha8Rng, size: Size) -> Shape {
    let at = Point::new(
        rng.random_range(-20.0..size.width as f32),
        rng.random_range(-20.0..size.height as f32),
    );
    let [a, b, c] = [(); 3]
        .map(|()| at + Point::new(rng.random_range(-60.0..60.0), rng.random_range(-40.0..40.0)));
    let [colour, other] = [(); 2].map(|()| COLOURS[rng.random_range(0..5)]);
    let dash = rng.random_bool(0.3).then_some([3.0, 9.0]);
    let stroke = Stroke { colour: other, width: rng.random_range(1.0..6.0), dash };
    let paint = Paint {
        fill: rng.random_bool(0.8).then_some(colour),
        stroke: rng.random_bool(0.5).then_some(stroke),
    };
    let extent = rng.random_range(8.0..32.0);
    match rng.random_range(0..6) {
        0 => Shape::Rect(
            Rect::around(at, 3.0 * extent, extent),
            [0.0, 5.0, 99.0][rng.random_range(0..3)],
            paint,
        ),
        1 => Shape::Circle(at, extent, paint),
        2 => Shape::Polygon(vec![a, b, c], paint),
        3 => Shape::Line(vec![a, b, c], stroke),
        4 => Shape::Lines(Shared(Arc::new([vec![at, a], vec![b, c], vec![c], vec![]])), stroke),
        _ => {
            let string = [AWKWARD, "Rimnicu Vilcea", "z ≤ √2 → חיפה", "عمان\t\u{7}", ""]
                [rng.random_range(0..5)]
            .into();
            let weight = if rng.random() { Weight::Bold } else { Weight::Regular };
            Shape::Text(Text { at, string, size: extent + 6.0, weight, colour })
        }
    }
}

/// A film in which items come, go, change and swap places, and a plane's time jumps about.
pub fn restless(seed: u64, frames: usize) -> Reel {
    let (mut rng, size) = (ChaCha8Rng::seed_from_u64(seed), Size { width: 333, height: 301 });
    let plane = plane(&mut rng, 90, 120, 10);
    let at = Point::new(rng.random_range(-30..280) as f32, rng.random_range(-30..220) as f32);
    let mut now = scene((1..25).map(|key| item(key, shape(&mut rng, size))).collect());
    now.items.insert(5, item(0, Shape::Image { at, plane, time: 0 }));
    let mut next = |frame: usize| {
        let [i, j] = [(); 2].map(|()| rng.random_range(0..now.items.len()));
        match rng.random_range(0..12) {
            0..2 => now.items.insert(i, item(100 + frame as u64, shape(&mut rng, size))),
            2..4 => drop(now.items.remove(i)),
            4..6 => now.items[i].shape = shape(&mut rng, size),
            6..8 => now.items.swap(i, j),
            8 => now.background = Colour([255, 255, 254 - frame as u8]),
            _ => {
                for item in &mut now.items {
                    if let Shape::Image { time, .. } = &mut item.shape {
                        *time = rng.random_range(0..11);
                    }
                }
            }
        }
        Scene::new(now.background, now.items.clone(), now.caption.clone())
    };
    Reel { size, scenes: (0..frames).map(&mut next).collect() }
}
