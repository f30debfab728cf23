//! H.264 video, by piping frames to the user's ffmpeg.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use searchreel_traces::{Error, Result};

use super::raster::{BAND_ROWS, Painter};
use super::settings::Pace;
use super::{Progress, path};
use crate::scene::Film;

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
    let size = film.size();
    // Players want even sides and 4:2:0, and take HD video to be BT.709 whatever it says.
    let filter = format!(
        "pad=ceil(iw/2)*2:ceil(ih/2)*2:color={},\
         scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=yuv420p",
        path::hex(film.scene(0).background)
    );
    let mut ffmpeg = Command::new("ffmpeg")
        .args("-loglevel error -f rawvideo -pixel_format rgb24".split(' '))
        .args(["-video_size", &format!("{}x{}", size.width, size.height)])
        .args(["-framerate", &pace.fps.to_string(), "-i", "-", "-vf", &filter])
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
    let fed = ffmpeg.stdin.take().is_some_and(|pipe| feed(film, pace, pipe, progress).is_ok());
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
fn feed(film: &dyn Film, pace: Pace, mut pipe: impl Write, progress: Progress) -> io::Result<()> {
    let (size, frames) = (film.size(), film.frame_count());
    let mut painter = Painter::new(size);
    let mut picture = vec![[0; 3]; size.width as usize * size.height as usize];
    for frame in 0..frames {
        let (bands, colours) = (painter.show(film.scene(frame)), painter.colours());
        for band in bands {
            let rows = picture.chunks_exact_mut(size.width as usize).skip(band * BAND_ROWS);
            for (row, painted) in rows.zip(painter.paint(band).rows()) {
                row.iter_mut().zip(painted).for_each(|(to, &it)| *to = colours[usize::from(it)].0);
            }
        }
        let times = if frame + 1 == frames { (pace.hold * pace.fps).round() as usize } else { 1 };
        (0..times).try_for_each(|_| pipe.write_all(picture.as_flattened()))?;
        progress(frame + 1, frames);
    }
    Ok(())
}
