//! Writes a film in each output format.

mod bits;
mod change;
mod gif;
mod html;
mod mp4;
mod path;
mod pdf;
mod plane;
mod png;
mod pptx;
mod raster;
mod sequence;
mod settings;
mod sheet;
mod smooth;
mod svg;
mod target;
mod workers;

use std::io::Write;
use std::ops::Range;

use searchreel_traces::Result;
use searchreel_traces::file::{Content, Output};

use self::sequence::Sequence;
pub use self::settings::{Part, Settings, check_size};
pub use self::sheet::Sheet;
pub use self::smooth::Smooth;
use self::target::Place;
pub use self::target::{Format, Target};
use crate::scene::{Film, Scene, Size};

/// Near the start of each picture, so that a later rendering knows which files it may remove.
const MAKER: &str = "Drawn by searchreel";

/// Is told how many frames are done, and of how many.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

/// What [`write()`] wrote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Written {
    /// The number of frames, pages or slides.
    pub frames: usize,
    /// How many there are in all. It is more for one part, or for a GIF that had to leave some out.
    pub total: usize,
}

/// One frame as a PNG file.
pub fn png_bytes(scene: &Scene, size: Size) -> Vec<u8> {
    png::Encoder::new(size).encode_last(scene.clone())
}

/// One frame as an SVG file.
pub fn svg_string(scene: &Scene, size: Size) -> String {
    svg::Encoder::new(size).encode(scene.clone())
}

/// Writes a film; to a single picture, its last frame. A failure leaves what was there before.
///
/// The web player can switch to `other_view`: the same frames with the tree simplified.
pub fn write(
    film: &dyn Film,
    other_view: Option<&dyn Film>,
    target: &Target,
    settings: &Settings,
    progress: Progress,
) -> Result<Written> {
    settings.check(target)?;
    check_size(film.size())?;
    let (format, pace) = (target.format(), settings.pace(film.frame_count()));
    let (smooth, sheet) =
        (Smooth::new(film, settings.smooth), settings.sheet.map(|n| Sheet::new(film, n)));
    let shown: &dyn Film = if let Some(sheet) = &sheet { sheet } else { &smooth };
    let total = shown.frame_count();
    let path = match &target.place {
        Place::File(path) => path,
        Place::Sequence(sequence) => {
            let share = settings.part.map_or(0..total, |part| part.share(total));
            write_sequence(shown, format, sequence, share.clone(), progress)?;
            return Ok(Written { frames: share.len(), total });
        }
    };
    let is_text = matches!(format, Format::Svg | Format::Html);
    let mut out = Output::create(path, if is_text { Content::Text } else { Content::Binary })?;
    let mut written = Written { frames: total, total };
    match format {
        Format::Svg | Format::Png => {
            let (scene, size) = (shown.scene(total - 1), shown.size());
            out.write_all(&match format {
                Format::Png => png_bytes(&scene, size),
                _ => svg_string(&scene, size).into_bytes(),
            })?;
            written = Written { frames: 1, total: 1 };
        }
        Format::Mp4 => mp4::write(shown, pace, &mut out, progress)?,
        Format::Pdf => {
            let longer_side = if sheet.is_some() { pdf::A4 } else { pdf::SLIDE };
            pdf::write(shown, longer_side, &mut out, progress)?;
        }
        Format::Pptx => pptx::write(shown, &mut out, progress)?,
        Format::Gif => {
            written.frames =
                gif::write(shown, film, pace, settings.gif_limit(), &mut out, progress)?
        }
        Format::Html => {
            let other = other_view.map(|view| Smooth::new(view, settings.smooth));
            let views: Vec<&dyn Film> =
                [shown].into_iter().chain(other.as_ref().map(|it| it as _)).collect();
            html::write(&views, settings.smooth + 1, pace.fps, &mut out, progress)?;
        }
    }
    out.finish()?;
    Ok(written)
}

/// Turns one scene after another into a file of a picture format.
fn picture_encoder(format: Format, size: Size) -> Box<dyn FnMut(Scene) -> Vec<u8>> {
    if format == Format::Png {
        let mut encoder = png::Encoder::new(size);
        Box::new(move |scene| encoder.encode(scene))
    } else {
        let mut encoder = svg::Encoder::new(size);
        Box::new(move |scene| encoder.encode(scene).into_bytes())
    }
}

fn write_sequence(
    film: &dyn Film,
    format: Format,
    sequence: &Sequence,
    share: Range<usize>,
    progress: Progress,
) -> Result<()> {
    let staging = sequence.stage(share.clone())?;
    let hire = || {
        let (mut encode, staging) = (picture_encoder(format, film.size()), &staging);
        move |frame| staging.write(frame, &encode(film.scene(frame)))
    };
    workers::in_order(share.clone(), hire, |frame, written| {
        progress(frame + 1 - share.start, share.len());
        written
    })?;
    staging.finish(film.frame_count())
}
