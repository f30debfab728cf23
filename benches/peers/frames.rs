//! The frames of a lecture-sized run, against plotters and matplotlib.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use searchreel_renderer::{Options, Stage};
use searchreel_traces::format;

use crate::process::{Job, Workshop};
use crate::table::Table;
use crate::table::Target::{AtLeast, AtMost};
use crate::{Result, drawing};

pub fn compare(shop: &Workshop, table: &Table) -> Result {
    shop.output(&Job::ours("map --landmarks 30 --seed 9 -o map.json"))?;
    shop.output(&Job::ours("record map.json --algo dfs -o run.trace"))?;
    let run = format::read(&shop.path("run.trace"), &Default::default())?.run;
    drawing::write(&Stage::run(&run, &Options::default())?, &shop.path("drawings.jsonl"))?;

    let as_png = Job::ours("render run.trace --format png -o out");
    shop.time(&as_png)?;
    fs::rename(shop.path("out"), shop.path("ours"))?;
    let frames = pictures(&shop.path("ours"))?;
    let sizes = frames.iter().map(|frame| Ok(fs::metadata(frame)?.len() as f64 / 1e3));
    let size = sizes.sum::<Result<f64>>()? / frames.len() as f64;

    let svg = Job::ours("render run.trace --format svg -o out");
    let plotters = Job::peer("plotters drawings.jsonl out")?;
    let [png, svg, plotters] = shop.race(7, [&as_png, &svg, &plotters])?;
    assert_alike(&frames, &pictures(&shop.path("out"))?)?;
    let count = frames.len();
    table.speed(
        &format!("{count} PNG frames, speed over plotters"),
        png,
        plotters,
        AtLeast(5., 10.),
    );

    let work = format!("{count} PNG frames, speed over tuned matplotlib");
    if shop.output(&Job::new("python3", "-c __import__('matplotlib')")).is_ok() {
        fs::write(shop.path("peer.py"), include_str!("matplotlib_peer.py"))?;
        fs::write(shop.path("regular.ttf"), notosans::REGULAR_TTF)?;
        fs::write(shop.path("bold.ttf"), notosans::BOLD_TTF)?;
        let script = Job::new("python3", "peer.py drawings.jsonl out regular.ttf bold.ttf");
        let [png, matplotlib] = shop.race(5, [&as_png, &script])?;
        assert_alike(&frames, &pictures(&shop.path("out"))?)?;
        table.speed(&work, png, matplotlib, AtLeast(45., 90.));
    } else {
        table.left_out(&work, "python3 has no matplotlib: pip install matplotlib");
    }
    table.row("Size of those PNG frames", "the mean", size, " kB", AtMost(270., 150.));
    let work = format!("{count} SVG frames, speed over plotters' PNG");
    table.speed(&work, svg, plotters, AtLeast(20., 50.));
    Ok(())
}

fn pictures(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Rasterisers differ along every edge, so this compares the brightness of blocks of pixels.
fn assert_alike(ours: &[PathBuf], theirs: &[PathBuf]) -> Result {
    assert_eq!(ours.len(), theirs.len(), "the peer drew another number of frames");
    for (ours, theirs) in ours.iter().zip(theirs).step_by(50) {
        let (ours, theirs) = (blocks(ours)?, blocks(theirs)?);
        let ink: f64 = ours.iter().map(|block| (block - ours[0]).abs()).sum();
        let error: f64 = ours.iter().zip(theirs).map(|(a, b)| (a - b).abs()).sum();
        assert!(error < ink / 3.0, "the peer's picture is off by {:.2} of its ink", error / ink);
    }
    Ok(())
}

fn blocks(picture: &Path) -> Result<Vec<f64>> {
    const SIDE: usize = 24;
    let mut decoder = png::Decoder::new(BufReader::new(File::open(picture)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
    let frame = reader.next_frame(&mut bytes)?;
    let (width, height) = (frame.width as usize, frame.height as usize);
    let mut sums = vec![0.0; width.div_ceil(SIDE) * height.div_ceil(SIDE)];
    for (i, pixel) in bytes.chunks(frame.color_type.samples()).enumerate() {
        let block = i / width / SIDE * width.div_ceil(SIDE) + i % width / SIDE;
        sums[block] += pixel.iter().take(3).copied().map(f64::from).sum::<f64>();
    }
    Ok(sums)
}
