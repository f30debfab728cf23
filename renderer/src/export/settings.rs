//! The choices about how frames are written.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use searchreel_traces::{Error, Result};

use super::{Format, Target};
use crate::scene::Size;

/// The longest side of a frame, and the most pixels in one.
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u64 = 64_000_000;
/// Viewers slow down a GIF that is any faster.
const FASTEST_GIF: f64 = 50.0;

/// Fails if frames of this size cannot be written.
pub fn check_size(Size { width, height }: Size) -> Result<()> {
    let sides_fit = [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
    if sides_fit && u64::from(width) * u64::from(height) <= MOST_PIXELS {
        return Ok(());
    }
    Err(Error::new(format!("a picture cannot be {width} × {height} pixels")).with_hint(format!(
        "choose a --size of 1 to {LONGEST_SIDE} pixels a side, and at most {} million in all",
        MOST_PIXELS / 1_000_000
    )))
}

/// One of several equal shares of the frames.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Part {
    /// Counted from 1.
    number: u32,
    of: u32,
}

impl Part {
    pub(super) fn share(self, frames: usize) -> Range<usize> {
        let border =
            |number: u32| (frames as u128 * u128::from(number) / u128::from(self.of)) as usize;
        border(self.number - 1)..border(self.number)
    }
}

impl FromStr for Part {
    type Err = Error;

    /// Reads `K/N`.
    fn from_str(text: &str) -> Result<Self> {
        let read = |(number, of): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
        };
        let part =
            text.split_once('/').and_then(read).filter(|it| (1..=it.of).contains(&it.number));
        part.ok_or_else(|| Error::new("a part is K/N with K from 1 to N, such as 2/4"))
    }
}

/// How frames are written. The defaults suit any film.
#[derive(Debug, Clone, Copy, Default)]
pub struct Settings {
    /// Frames a second, in-between ones included. By default the pace suits the film's length.
    pub fps: Option<f64>,
    /// The seconds for which the last frame stays; 3 by default.
    pub hold: Option<f64>,
    /// The number of in-between frames after each frame but the last.
    pub smooth: usize,
    /// The number of frames to a page, for a handout.
    pub sheet: Option<usize>,
    /// The share of the numbered files to write.
    pub part: Option<Part>,
    /// The megabytes that a GIF must stay within, by leaving out frames; 10 by default.
    pub max_megabytes: Option<f64>,
}

/// How fast frames play.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pace {
    pub fps: f64,
    /// The seconds for which the last frame stays: no less than any other.
    pub hold: f64,
}

fn check_range(flag: &str, value: Option<f64>, range: RangeInclusive<f64>) -> Result<()> {
    match value.filter(|value| !range.contains(value)) {
        Some(value) => Err(Error::new(format!("{flag} cannot be {value}")).with_hint(format!(
            "give a number from {} to {}",
            range.start(),
            range.end()
        ))),
        None => Ok(()),
    }
}

impl Settings {
    /// Fails if a setting is out of range or cannot apply to the target.
    pub fn check(&self, target: &Target) -> Result<()> {
        let format = target.format();
        check_range(
            "--fps",
            self.fps,
            0.01..=if format == Format::Gif { FASTEST_GIF } else { 240.0 },
        )?;
        check_range("--hold", self.hold, 0.0..=600.0)?;
        check_range("--smooth", Some(self.smooth as f64), 0.0..=240.0)?;
        check_range("--sheet", self.sheet.map(|frames| frames as f64), 1.0..=24.0)?;
        check_range("--max-mb", self.max_megabytes, 0.01..=4000.0)?;
        let numbered = format.is_picture() && !target.is_single_frame();
        if self.part.is_some() && !numbered {
            return Err(Error::new(
                "--part shares out numbered files, and this output is one file",
            )
            .with_hint("name a folder or a pattern, such as -o frames/"));
        }
        if self.sheet.is_some() && !numbered && format != Format::Pdf {
            return Err(Error::new("--sheet makes pages, which need a PDF or a folder")
                .with_hint("try -o handout.pdf"));
        }
        if self.sheet.is_some() && self.smooth > 0 {
            return Err(Error::new("a handout has no use for in-between frames")
                .with_hint("leave out --sheet or --smooth"));
        }
        Ok(())
    }

    /// In bytes. Issue trackers take no more than the default.
    pub(super) fn gif_limit(&self) -> usize {
        (self.max_megabytes.unwrap_or(10.0) * 1e6) as usize
    }

    /// The pace for a film of so many frames, not counting in-between ones. By default there is a
    /// second to read each, until that would take over 40 seconds.
    pub(super) fn pace(&self, frames: usize) -> Pace {
        let readable = (frames / 20).clamp(1, 25) as f64 * (self.smooth + 1) as f64;
        let fps = self.fps.unwrap_or(readable.min(FASTEST_GIF));
        Pace { fps, hold: self.hold.unwrap_or(3.0).max(fps.recip()) }
    }
}
