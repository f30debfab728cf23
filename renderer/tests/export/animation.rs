//! GIF.

use std::fs;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use searchreel_renderer::export::{Settings, png_bytes};
use searchreel_renderer::geometry::Point;
use searchreel_renderer::scene::*;

use crate::films::{COLOURS, Reel, item, plane, restless, scene};
use crate::{differences, pixels, write};

/// What a viewer shows after each frame, and for how many hundredths of a second.
fn play(path: &Path) -> Vec<(Vec<[u8; 3]>, u16)> {
    let mut decoder = gif::Decoder::new(fs::File::open(path).unwrap()).unwrap();
    let (width, palette) =
        (usize::from(decoder.width()), decoder.global_palette().unwrap().as_chunks().0.to_vec());
    let (mut screen, mut shown) = (vec![[0; 3]; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.palette.is_none());
        for (row, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            for (&index, x) in row.iter().zip(usize::from(frame.left)..) {
                if Some(index) != frame.transparent {
                    screen[y * width + x] = palette[usize::from(index)];
                }
            }
        }
        shown.push((screen.clone(), frame.delay));
    }
    shown
}

#[test]
fn a_gif_keeps_flat_colours_exact_and_still_pixels_still() {
    let (film, folder) = (restless(2, 30), tempfile::tempdir().unwrap());
    let path = folder.path().join("a.gif");
    write(&film, &path, Settings { fps: Some(30.0), hold: Some(1.5), ..Settings::default() })
        .unwrap();
    let shown = play(&path);
    let delays: Vec<u16> = shown.iter().map(|&(_, delay)| delay).collect();
    assert_eq!((delays.len(), delays[..27].iter().sum::<u16>(), delays[29]), (30, 90, 150));
    let pictures: Vec<_> = film.scenes.iter().map(|it| pixels(&png_bytes(it, film.size))).collect();
    let flat: Vec<_> =
        COLOURS.into_iter().chain(film.scenes.iter().map(|it| it.background)).collect();
    let width = film.size.width as usize;
    let mut flat_pixels = 0;
    for ((screen, _), picture) in shown.iter().zip(&pictures) {
        assert!(differences(screen, picture).into_iter().max() < Some(40));
        for at in width..picture.len() - width {
            let is_inside =
                [at - width, at - 1, at + 1, at + width].map(|it| picture[it]) == [picture[at]; 4];
            if is_inside && flat.contains(&Colour(picture[at])) {
                assert_eq!(screen[at], picture[at]);
                flat_pixels += 1;
            }
        }
    }
    assert!(flat_pixels > 15 * pictures[0].len());

    // What a frame shows does not depend on the frames before it.
    let scenes = film.scenes.iter().chain(film.scenes.iter().rev().skip(1)).cloned().collect();
    write(&Reel { size: film.size, scenes }, &path, Settings::default()).unwrap();
    let there_and_back: Vec<_> = play(&path).into_iter().map(|(screen, _)| screen).collect();
    assert!(there_and_back.iter().eq(there_and_back.iter().rev()));
}

#[test]
fn a_gif_that_would_be_too_large_drops_frames_but_keeps_its_ends_and_its_length() {
    let (size, mut rng) = (Size { width: 200, height: 200 }, ChaCha8Rng::seed_from_u64(1));
    let mut noise = |_| {
        scene(vec![item(
            0,
            Shape::Image { at: Point::default(), plane: plane(&mut rng, 200, 200, 1), time: 0 },
        )])
    };
    let (film, folder) =
        (Reel { size, scenes: (0..30).map(&mut noise).collect() }, tempfile::tempdir().unwrap());
    let path = folder.path().join("a.gif");
    let within = |megabytes| {
        write(&film, &path, Settings { max_megabytes: Some(megabytes), ..Settings::default() })
    };
    let written = within(0.2).unwrap();
    assert!(within(0.01).unwrap_err().hint().unwrap().contains("--max-mb"));
    let shown = play(&path);
    assert!(fs::metadata(&path).unwrap().len() <= 200_000);
    assert!(
        (5..30).contains(&written.frames) && written.frames == shown.len() && written.total == 30
    );
    assert_eq!(shown.iter().map(|&(_, delay)| delay).sum::<u16>(), 2900 + 300);
    assert!(shown[0].0 == pixels(&png_bytes(&film.scenes[0], size)));
    assert!(shown[shown.len() - 1].0 == pixels(&png_bytes(&film.scenes[29], size)));
}
