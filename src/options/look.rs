//! Flags that say how frames look.

use std::path::Path;

use searchreel_renderer::scene::Size;
use searchreel_renderer::{Options, Theme};
use searchreel_traces::{Error, Result};

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum ThemeName {
    #[default]
    Light,
    Dark,
    Print,
}

/// The look of any picture.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Look")]
pub struct LookOptions {
    /// The size of a frame in pixels [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// The colours; print has only greys
    #[arg(long, value_enum, default_value_t)]
    theme: ThemeName,
    /// A title of your own
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

fn size(text: &str) -> Result<Size> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
    let (width, height) = sides.ok_or_else(|| Error::new("expected a size such as 1920x1080"))?;
    Ok(Size { width, height })
}

impl LookOptions {
    /// The stage's options, with these flags applied.
    pub fn options(&self) -> Options {
        let defaults = Options::default();
        let theme = match self.theme {
            ThemeName::Light => Theme::LIGHT,
            ThemeName::Dark => Theme::DARK,
            ThemeName::Print => Theme::PRINT,
        };
        Options {
            size: self.size.unwrap_or(defaults.size),
            theme,
            title: self.title.clone(),
            ..defaults
        }
    }
}

/// What to call the runs of several files: their stems, or their whole paths if stems repeat.
pub fn file_names(paths: &[impl AsRef<Path>]) -> Vec<String> {
    let stem = |path: &Path| path.file_prefix().unwrap_or_default().to_string_lossy().into_owned();
    let stems: Vec<String> = paths.iter().map(|path| stem(path.as_ref())).collect();
    match stems.iter().enumerate().any(|(index, stem)| stems[..index].contains(stem)) {
        true => paths.iter().map(|path| path.as_ref().display().to_string()).collect(),
        false => stems,
    }
}
