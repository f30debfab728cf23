//! H.264 video, by piping frames to the user's ffmpeg.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use searchreel_traces::{Error, Result};

use super::Progress;
use super::raster::{BAND_ROWS, Band, Painter};
use super::settings::Pace;
use crate::scene::{Colour, Film, Size};

const INSTEAD: &str = "or write a GIF, which needs no other program: -o search.gif";

fn cannot_run(error: io::Error) -> Error {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "is not on the PATH".to_owned(),
        _ => format!("would not start: {error}"),
    };
    Error::new(format!("MP4 needs ffmpeg, which {reason}"))
        .with_hint(format!("install ffmpeg, {INSTEAD}"))
}

/// Fails if ffmpeg cannot be started.
pub fn check_ffmpeg() -> Result<()> {
    Command::new("ffmpeg")
        .arg("-version")
        .stdin(Stdio::null())
        .output()
        .map(drop)
        .map_err(cannot_run)
}

pub fn write(film: &dyn Film, pace: Pace, out: &mut impl Write, progress: Progress) -> Result<()> {
    // ffmpeg goes back to put the index first, so it cannot write to a stream.
    let scratch = tempfile::tempdir()?;
    let (video, log) = (scratch.path().join("video.mp4"), scratch.path().join("log"));
    let picture = Picture::new(film.size());
    let mut ffmpeg = Command::new("ffmpeg")
        .args("-loglevel error -f rawvideo -pixel_format yuv420p".split(' '))
        .args(["-video_size", &format!("{}x{}", picture.width, picture.height)])
        .args(["-framerate", &pace.fps.to_string(), "-i", "-"])
        .args("-c:v libx264 -preset veryfast -tune animation -crf 18 -bf 0".split(' '))
        // x264's output depends on its number of threads.
        .args(
            "-threads 4 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
                .split(' '),
        )
        .args(["-movflags", "+faststart"])
        .arg(&video)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(&log)?)
        .spawn()
        .map_err(cannot_run)?;
    let fed =
        ffmpeg.stdin.take().is_some_and(|pipe| feed(film, pace, picture, pipe, progress).is_ok());
    let status = ffmpeg.wait()?;
    if !(fed && status.success()) {
        let log = fs::read(log)?;
        let message = format!("ffmpeg failed ({status}) {}", String::from_utf8_lossy(&log));
        return Err(Error::new(message.trim_end())
            .with_hint(format!("use an ffmpeg that has libx264, {INSTEAD}")));
    }
    io::copy(&mut File::open(video)?, out)?;
    Ok(())
}

/// One thread paints far faster than ffmpeg encodes.
fn feed(
    film: &dyn Film,
    pace: Pace,
    mut picture: Picture,
    mut pipe: impl Write,
    progress: Progress,
) -> io::Result<()> {
    let (mut painter, frames) = (Painter::new(film.size()), film.frame_count());
    for frame in 0..frames {
        let bands = painter.show(film.scene(frame));
        let colours: Vec<_> = painter.colours().into_iter().map(yuv).collect();
        for band in bands {
            picture.update(band * BAND_ROWS, painter.paint(band), &colours);
        }
        let times = if frame + 1 == frames { (pace.hold * pace.fps).round() as usize } else { 1 };
        (0..times).try_for_each(|_| pipe.write_all(&picture.bytes))?;
        progress(frame + 1, frames);
    }
    Ok(())
}

/// A frame as players want it: with even sides, in planes of Y, U and V, the last two at half size.
/// Converting only the bands that change halves the time that ffmpeg would take over whole frames.
struct Picture {
    width: usize,
    height: usize,
    bytes: Vec<u8>,
}

impl Picture {
    fn new(size: Size) -> Self {
        let [width, height] = [size.width, size.height].map(|it| it.next_multiple_of(2) as usize);
        Self { width, height, bytes: vec![0; width * height * 3 / 2] }
    }

    /// A last row or column that is odd is doubled.
    fn update(&mut self, top: usize, band: &Band, colours: &[[u8; 3]]) {
        let (width, rows) = (self.width, band.rows().collect::<Vec<_>>());
        let (luma, chroma) = self.bytes.split_at_mut(width * self.height);
        let (blue, red) = chroma.split_at_mut(chroma.len() / 2);
        for (pair, y) in rows.chunks(2).zip((top..).step_by(2)) {
            let (upper, lower) = (pair[0], pair[pair.len() - 1]);
            for x in (0..width).step_by(2) {
                let right = (x + 1).min(upper.len() - 1);
                let square = [upper[x], upper[right], lower[x], lower[right]]
                    .map(|index| colours[usize::from(index)]);
                let (at, half) = (y * width + x, y * width / 4 + x / 2);
                [luma[at], luma[at + 1], luma[at + width], luma[at + width + 1]] =
                    square.map(|it| it[0]);
                let mean =
                    |i: usize| (square.iter().map(|it| u16::from(it[i])).sum::<u16>() + 2) / 4;
                (blue[half], red[half]) = (mean(1) as u8, mean(2) as u8);
            }
        }
    }
}

/// In BT.709's limited range, which players take HD video to have whatever it says.
fn yuv(colour: Colour) -> [u8; 3] {
    let [red, green, blue] = colour.0.map(|it| f32::from(it) / 255.0);
    let luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    let (u, v) = ((blue - luma) / 1.8556, (red - luma) / 1.5748);
    [16.0 + 219.0 * luma, 128.0 + 224.0 * u, 128.0 + 224.0 * v].map(|it| it.round() as u8)
}
