//! Where output goes, and in which format.

use std::fmt;
use std::path::{Path, PathBuf, is_separator};
use std::str::FromStr;

use searchreel_traces::{Error, Result, file};

use super::sequence::Sequence;

/// A kind of output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// A vector picture for each frame.
    Svg,
    /// A raster picture for each frame.
    Png,
    /// A page for each frame.
    Pdf,
    /// A PowerPoint slide for each frame.
    Pptx,
    /// An animation that plays anywhere.
    Gif,
    /// A video, made by ffmpeg.
    Mp4,
    /// A player in one web page.
    Html,
}

impl Format {
    const ALL: [Self; 7] =
        [Self::Svg, Self::Png, Self::Pdf, Self::Pptx, Self::Gif, Self::Mp4, Self::Html];

    /// The extension of its files.
    pub fn extension(self) -> &'static str {
        ["svg", "png", "pdf", "pptx", "gif", "mp4", "html"][self as usize]
    }

    /// Whether a file holds just one frame.
    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }

    /// Whether the frames play by themselves.
    pub fn is_timed(self) -> bool {
        matches!(self, Self::Gif | Self::Mp4 | Self::Html)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.extension().to_uppercase())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|it| it.extension().eq_ignore_ascii_case(text));
        let known = Self::ALL.map(Self::extension).join(", ");
        found.ok_or_else(|| Error::new(format!("{text:?} is not one of the formats: {known}")))
    }
}

#[derive(Debug, Clone)]
pub(super) enum Place {
    File(PathBuf),
    Sequence(Sequence),
}

/// A place to write to and a format that suits it.
#[derive(Debug, Clone)]
pub struct Target {
    pub(super) place: Place,
    format: Format,
}

impl Target {
    /// Reads a file name, a folder, a pattern such as `f-%03d.png`, or `-`. The extension says the
    /// format; where there is none, `format` does, and failing that it is SVG.
    pub fn new(out: &Path, format: Option<Format>) -> Result<Self> {
        let target = Self::read(out, format).map_err(|error| error.in_file(out))?;
        if target.format == Format::Mp4 {
            super::mp4::check_ffmpeg()?;
        }
        Ok(target)
    }

    fn read(out: &Path, asked: Option<Format>) -> Result<Self> {
        let is_stream = file::is_standard(out) || out.exists() && !out.is_file() && !out.is_dir();
        let is_folder =
            !is_stream && (out.is_dir() || out.to_string_lossy().ends_with(is_separator));
        let extension = out.extension().filter(|_| !is_folder);
        let named = extension
            .map(|it| it.to_string_lossy().parse::<Format>())
            .transpose()
            .map_err(|error| {
                error.with_hint(
                    "use one of those extensions, or end the name with / for a folder of frames",
                )
            })?;
        let format = named.or(asked).unwrap_or(Format::Svg);
        if let Some(asked) = asked.filter(|&asked| asked != format) {
            return Err(Error::new(format!("the name says {format}, but --format says {asked}"))
                .with_hint("leave out --format, or change the name"));
        }
        let place = match Sequence::from_pattern(out).filter(|_| !is_folder && named.is_some()) {
            _ if is_stream => Place::File(out.into()),
            Some(sequence) => Place::Sequence(sequence),
            None if is_folder || named.is_none() && format.is_picture() => {
                Place::Sequence(Sequence::in_folder(out, format)?)
            }
            None => Place::File(out.into()),
        };
        if matches!(place, Place::Sequence(_)) && !format.is_picture() {
            return Err(Error::new(format!(
                "{format} output is one file, not a folder or numbered files"
            ))
            .with_hint(format!("name a file, such as search.{}", format.extension())));
        }
        Ok(Self { place, format })
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether there is room for one frame only, as in `x.svg` or `x.png`.
    pub fn is_single_frame(&self) -> bool {
        self.format.is_picture() && matches!(self.place, Place::File(_))
    }

    /// Fails if writing could replace one of the `inputs`.
    pub fn protect_inputs<P: AsRef<Path>>(
        &self,
        inputs: impl IntoIterator<Item = P>,
    ) -> Result<()> {
        match &self.place {
            Place::File(path) => file::protect_inputs(path, inputs),
            Place::Sequence(sequence) => inputs.into_iter().try_for_each(|input| {
                let namesake = sequence.namesake(input.as_ref());
                namesake.map_or(Ok(()), |frame| file::protect_inputs(&frame, [input]))
            }),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::File(path) if file::is_standard(path) => f.write_str("standard output"),
            Place::File(path) => path.display().fmt(f),
            Place::Sequence(sequence) => sequence.fmt(f),
        }
    }
}
