//! GIF: one palette, and in each frame only the pixels that changed.

mod lzw;
mod screen;

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use searchreel_traces::{Error, Result};

use self::screen::Screen;
use super::raster::Palette;
use super::settings::Pace;
use super::{Progress, plane, workers};
use crate::scene::{Film, Gamut};

/// `count` of so many frames, evenly spread from the first to the last.
fn spread(frames: usize, count: usize) -> impl Iterator<Item = usize> {
    let count = count.min(frames);
    (0..count).map(move |i| i * (frames - 1) / (count - 1).max(1))
}

/// Writes `film`, or as many of its frames as fit in `limit` bytes, and returns their number.
/// `keys` is the film without its in-between frames.
pub fn write(
    film: &dyn Film,
    keys: &dyn Film,
    pace: Pace,
    limit: usize,
    out: &mut impl Write,
    progress: Progress,
) -> Result<usize> {
    let gamut = gamut_of(keys)?;
    let mut count = film.frame_count();
    loop {
        let frames: Vec<usize> = spread(film.frame_count(), count).collect();
        let reel = Reel { film, frames: &frames, gamut: &gamut, pace };
        let mut file = Capped { bytes: Vec::new(), limit };
        let fitted = std::cell::Cell::new(0);
        let encoded = reel.encode(&mut file, &|done, total| {
            fitted.set(done);
            progress(done, total);
        });
        match encoded {
            Ok(()) => return Ok(out.write_all(&file.bytes).map(|()| count)?),
            Err(error) if error.io_kind() != Some(io::ErrorKind::FileTooLarge) => {
                return Err(error);
            }
            // Frames that are further apart differ more, so fewer will fit than just did.
            Err(_) if count > 2 => count = (fitted.get() * 3 / 4).max(2),
            Err(_) => {
                let megabytes = limit as f64 / 1e6;
                return Err(Error::new(format!(
                    "even the first and last frames make a GIF of over {megabytes} MB"
                ))
                .with_hint("choose a smaller --size, or raise --max-mb"));
            }
        }
    }
}

/// The colours of every frame.
fn gamut_of(film: &dyn Film) -> Result<Gamut> {
    let mut all = Gamut::default();
    workers::in_order(
        0..film.frame_count(),
        || |frame| film.scene(frame).gamut,
        |_, gamut| {
            gamut.colours().for_each(|(colour, usage)| all.add(colour, usage));
            Ok(())
        },
    )?;
    Ok(all)
}

/// A file in memory that refuses to pass a size.
struct Capped {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Some frames of a film, each lasting until the next is due.
struct Reel<'a> {
    film: &'a dyn Film,
    frames: &'a [usize],
    gamut: &'a Gamut,
    pace: Pace,
}

impl Reel<'_> {
    fn encode(&self, out: &mut impl Write, progress: Progress) -> Result<()> {
        let failed = |error| match error {
            EncodingError::Io(error) => Error::from(error),
            error => Error::new(error.to_string()),
        };
        let (size, table) =
            (self.film.size(), plane::palette_bytes(&Palette::new(self.gamut).colours()));
        let mut encoder =
            Encoder::new(out, size.width as u16, size.height as u16, &table).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        let hire = || {
            let mut screen = Screen::new(self.film, self.gamut);
            move |place: usize| {
                if let Some(&before) =
                    self.frames[..place].last().filter(|&&it| screen.frame != Some(it))
                {
                    screen.show(before);
                }
                let patch = screen.show(self.frames[place]);
                let buffer = lzw::compress(&patch.buffer).into();
                Frame { delay: self.delay(place), buffer, ..patch }
            }
        };
        workers::in_order(0..self.frames.len(), hire, |place, frame| {
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(failed)?;
            progress(place + 1, self.frames.len());
            Ok(())
        })?;
        encoder.into_inner().map(drop).map_err(failed)
    }

    /// In hundredths of a second, rounded so that the errors do not add up.
    fn delay(&self, place: usize) -> u16 {
        let due = |frame: usize| (frame as f64 * 100.0 / self.pace.fps).round();
        let until = |&next: &usize| due(next) - due(self.frames[place]);
        self.frames.get(place + 1).map_or((self.pace.hold * 100.0).round(), until) as u16
    }
}
