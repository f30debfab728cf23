//! SVG and PNG.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use resvg::{tiny_skia, usvg};
use searchreel_renderer::export::{Settings, png_bytes, svg_string};
use searchreel_renderer::geometry::{Point, Rect};
use searchreel_renderer::scene::*;

use crate::films::{COLOURS, filled, item, plane, restless, scene};
use crate::{contents, differences, pixels, write};

fn drawn_by_resvg(svg: &str, size: Size) -> Vec<[u8; 3]> {
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(size.width, size.height).unwrap();
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect()
}

#[test]
fn the_svg_drawn_by_resvg_matches_the_png() {
    for seed in 0..30 {
        let film = restless(seed, 4);
        let scene = film.scene(3);
        let theirs = drawn_by_resvg(&svg_string(&scene, film.size), film.size);
        let differences = differences(&pixels(&png_bytes(&scene, film.size)), &theirs);
        let mean =
            differences.iter().map(|&it| f64::from(it)).sum::<f64>() / differences.len() as f64;
        let far = differences.iter().filter(|&&it| it > 100).count();
        assert!(mean < 1.5 && far < 10, "seed {seed}: mean {mean}, {far} pixels far out");
    }
}

#[test]
fn a_frame_drawn_after_others_equals_the_frame_drawn_alone() {
    for seed in 0..8 {
        let (film, folder) = (restless(seed, 40), tempfile::tempdir().unwrap());
        write(&film, &folder.path().join("%d.png"), Settings::default()).unwrap();
        write(&film, &folder.path().join("%d.svg"), Settings::default()).unwrap();
        let files = contents(folder.path());
        for (frame, scene) in film.scenes.iter().enumerate() {
            assert!(
                files[&format!("{frame}.png")] == png_bytes(scene, film.size),
                "{seed}: {frame}"
            );
            assert!(files[&format!("{frame}.svg")] == svg_string(scene, film.size).as_bytes());
        }
    }
}

#[test]
fn no_format_depends_on_the_number_of_threads() {
    let film = restless(1, 45);
    let written_by = |threads| {
        let folder = tempfile::tempdir().unwrap();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            for name in ["%d.png", "%d.svg", "a.pdf", "a.pptx", "a.gif", "a.html"] {
                write(&film, &folder.path().join(name), Settings::default()).unwrap();
            }
        });
        contents(folder.path())
    };
    let alone = written_by(1);
    assert_eq!(alone.len(), 2 * 45 + 4);
    assert!(alone == written_by(2) && alone == written_by(5));
}

#[test]
fn a_png_holds_the_exact_pixels_of_a_plane_at_any_size() {
    for (width, height) in [(1, 1), (2, 17), (86, 16), (700, 40), (11_000, 3)] {
        let plane = plane(&mut ChaCha8Rng::seed_from_u64(3), width, height, 4);
        let colour = |pixel: usize| {
            let top = plane.0.layers.iter().rfind(|layer| layer.from[pixel] <= 2);
            COLOURS[usize::from(top.map_or(plane.0.base[pixel], |layer| layer.ink[pixel]))].0
        };
        let expected: Vec<_> = (0..(width * height) as usize).map(colour).collect();
        let scene = scene(vec![item(0, Shape::Image { at: Point::default(), plane, time: 2 })]);
        assert!(
            pixels(&png_bytes(&scene, Size { width, height })) == expected,
            "{width} × {height}"
        );
    }
}

#[test]
fn shapes_with_absurd_numbers_draw_without_panic_or_delay() {
    let size = Size { width: 64, height: 48 };
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e9, 0.0, -3.0] {
        let stroke = Stroke { colour: COLOURS[0], width: 2.0, dash: Some([0.0, odd]) };
        let (a, b, paint) = (
            Point::new(odd, 5.0),
            Point::new(9.0, odd),
            Paint { stroke: Some(stroke), ..filled(COLOURS[1]) },
        );
        let text = Text {
            at: a + b,
            string: "x".into(),
            size: 12.0,
            weight: Weight::Bold,
            colour: COLOURS[2],
        };
        let shapes = [
            Shape::Rect(Rect::new(odd, 1.0, odd, 9.0), odd, filled(COLOURS[1])),
            Shape::Circle(a, odd, paint),
            Shape::Polygon(vec![a, b, Point::default()], paint),
            Shape::Polygon(Vec::new(), paint),
            Shape::Line(vec![a, b, b], Stroke { dash: Some([2.0, 2.0]), ..stroke }),
            Shape::Text(text),
            Shape::Rect(Rect::new(0.0, 0.0, 1.0, 1.0), 0.0, filled(COLOURS[3])),
        ];
        let scene = scene((0..).zip(shapes).map(|(key, shape)| item(key, shape)).collect());
        assert_eq!(pixels(&png_bytes(&scene, size))[0], COLOURS[3].0);
        assert_eq!(drawn_by_resvg(&svg_string(&scene, size), size)[0], COLOURS[3].0);
    }
}

#[test]
fn the_svg_defines_each_glyph_once_and_keeps_to_what_every_viewer_knows() {
    let text = |string: &str| Text {
        at: Point::new(5.0, 30.0),
        string: string.into(),
        size: 20.0,
        weight: Weight::Regular,
        colour: COLOURS[3],
    };
    let scene =
        scene(vec![item(0, Shape::Text(text("<a>&\" a"))), item(1, Shape::Text(text("aa")))]);
    let svg = svg_string(&scene, Size { width: 100, height: 50 });
    assert_eq!((svg.matches("<path id=").count(), svg.matches("<use ").count()), (5, 8));
    assert!(svg.contains("aria-label=\"&lt;a&gt;&amp;&quot; a\""));
    for banned in
        ["<text", "style", "class=", "rgb", "opacity", "foreignObject", "</script>", "\u{1}"]
    {
        assert!(!svg.contains(banned), "{banned}");
    }
}
