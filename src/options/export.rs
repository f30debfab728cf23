//! Flags that say how frames are written.

use std::path::Path;

use searchreel_renderer::export::{self, Format, Part, Settings, Target, Written};
use searchreel_renderer::scene::{Film, Shape};
use searchreel_renderer::text;
use searchreel_traces::Result;

use crate::console::Console;

/// How frames are written.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ExportOptions {
    /// Each command has a `--format` of its own, which sets this.
    #[arg(skip)]
    pub format: Option<Format>,
    /// Frames a second in a GIF, MP4 or HTML player [default: 1, or more for a long run]
    #[arg(long, value_name = "N")]
    pub fps: Option<f64>,
    /// How long a GIF or MP4 stays on its last frame [default: 3]
    #[arg(long, value_name = "SECONDS")]
    pub hold: Option<f64>,
    /// Add N in-between frames to each step, in which nodes grow and queue rows slide
    #[arg(long, value_name = "N")]
    pub smooth: Option<usize>,
    /// Make a handout with N frames to an A4 page [default: 2]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "2")]
    pub sheet: Option<usize>,
    /// Write only share K of N of a folder's frames, to split a job over processes
    #[arg(long, value_name = "K/N")]
    pub part: Option<Part>,
    /// Leave out frames to keep a GIF within this many megabytes [default: 10]
    #[arg(long, value_name = "MB")]
    pub max_mb: Option<f64>,
}

impl ExportOptions {
    fn settings(&self) -> Settings {
        Settings {
            fps: self.fps,
            hold: self.hold,
            smooth: self.smooth.unwrap_or(0),
            sheet: self.sheet,
            part: self.part,
            max_megabytes: self.max_mb,
        }
    }

    /// Where `-o` says to write. Whatever can be refused before any work is refused here.
    pub fn target(&self, out: &Path) -> Result<Target> {
        let target = Target::new(out, self.format)?;
        self.settings().check(&target)?;
        Ok(target)
    }

    /// Writes the film with a progress bar, and says what was written: "23 SVG frames in frames/".
    pub fn write(
        &self,
        target: &Target,
        film: &dyn Film,
        other_view: Option<&dyn Film>,
        console: Console,
    ) -> Result<String> {
        let format = target.format();
        let idle = [
            ("--fps", self.fps.is_some() && !format.is_timed()),
            ("--hold", self.hold.is_some() && !matches!(format, Format::Gif | Format::Mp4)),
            ("--smooth", self.smooth.is_some() && target.is_single_frame()),
            ("--max-mb", self.max_mb.is_some() && format != Format::Gif),
        ];
        for (flag, _) in idle.iter().filter(|(_, idle)| *idle) {
            console.warn(&format!("{flag} has no effect on {format} output"));
        }
        if let Some(text) = unshowable(film) {
            console.warn(&format!("no font here has every character of {text:?}, so some show as boxes; install a font for its script"));
        }
        let bar = console.progress(0, "frames");
        let progress = |done: usize, total: usize| {
            bar.update(|state| {
                state.set_len(total as u64);
                state.set_pos(done as u64);
            });
        };
        let written = export::write(film, other_view, target, &self.settings(), &progress);
        bar.finish_and_clear();
        let Written { frames, total } = written?;
        if format == Format::Gif && frames < total {
            console.warn(&format!(
                "the GIF has only {frames} of the {total} frames, to keep it small; \
                 for all of them, raise --max-mb or write an MP4"
            ));
        }
        let unit = match format {
            Format::Pptx => "slide",
            _ if format == Format::Pdf || self.sheet.is_some() => "page",
            _ => "frame",
        };
        let count =
            if frames < total { format!("{frames} of {total}") } else { frames.to_string() };
        Ok(format!("{count} {format} {unit}{} in {target}", if total == 1 { "" } else { "s" }))
    }
}

/// A text of the last frame, which has the most names, that no font can show.
fn unshowable(film: &dyn Film) -> Option<String> {
    film.scene(film.frame_count() - 1).items.into_iter().find_map(|item| match item.shape {
        Shape::Text(it) if !text::is_showable(&it.string, it.weight) => Some(it.string.to_string()),
        _ => None,
    })
}
