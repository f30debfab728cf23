//! Numbered files in a folder, which replace those of an earlier rendering all together.

use std::ffi::OsStr;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use searchreel_traces::{Error, Result};

use super::{Format, MAKER};

/// The names of numbered files.
#[derive(Debug, Clone)]
pub struct Sequence {
    folder: PathBuf,
    prefix: String,
    digits: usize,
    suffix: String,
    /// How our frames in the other format end, if these names are our own choice.
    other_suffix: Option<&'static str>,
}

impl Sequence {
    /// `frame-0000.svg` onward.
    pub fn in_folder(folder: &Path, format: Format) -> Result<Self> {
        if folder.components().as_path().is_file() {
            return Err(Error::new("this is a file, not a folder")
                .with_hint("name a folder, or a file that ends in .svg or .png"));
        }
        Ok(Self {
            folder: folder.into(),
            prefix: "frame-".into(),
            digits: 4,
            suffix: format!(".{}", format.extension()),
            other_suffix: Some(if format == Format::Svg { ".png" } else { ".svg" }),
        })
    }

    /// The sequence that a file name with `%d` or `%03d` in it stands for.
    pub fn from_pattern(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, suffix) = name[at + 1..].split_once('d')?;
            let digits = match width.as_bytes() {
                [] => 0,
                [digit @ b'1'..=b'9'] | [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
                _ => return None,
            };
            let (folder, prefix) = (path.parent()?.into(), name[..at].into());
            Some(Self { folder, prefix, digits, suffix: suffix.into(), other_suffix: None })
        })
    }

    fn name(&self, number: usize, suffix: &str) -> String {
        format!("{}{number:0digits$}{suffix}", self.prefix, digits = self.digits)
    }

    fn number(&self, name: &OsStr, suffix: &str) -> Option<usize> {
        let number =
            name.to_str()?.strip_prefix(&self.prefix)?.strip_suffix(suffix)?.parse().ok()?;
        (name == self.name(number, suffix).as_str()).then_some(number)
    }

    /// The file of the sequence that has the same name as `path`.
    pub fn namesake(&self, path: &Path) -> Option<PathBuf> {
        let name = path.file_name()?;
        self.number(name, &self.suffix).map(|_| self.folder.join(name))
    }

    /// Starts writing the files of some `numbers`. Other processes may be writing the rest.
    pub fn stage(&self, numbers: Range<usize>) -> Result<Staging<'_>> {
        let missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let made = self.folder.ancestors().take_while(missing).collect();
        let name = format!(".{}-{}.partial", self.name(numbers.start, &self.suffix), numbers.end);
        let staging = Staging { sequence: self, folder: self.folder.join(name), numbers, made };
        fs::create_dir_all(&staging.folder)
            .map_err(|error| Error::from(error).in_file(&self.folder))?;
        Ok(staging)
    }

    /// Removes our frames in the other format, and those numbered from `total` on.
    fn remove_stale(&self, total: usize) -> io::Result<()> {
        for entry in fs::read_dir(Path::new(".").join(&self.folder))? {
            let entry = entry?;
            let name = entry.file_name();
            let stale = self.number(&name, &self.suffix).is_some_and(|number| number >= total)
                || self.other_suffix.is_some_and(|suffix| self.number(&name, suffix).is_some());
            if stale && entry.file_type().is_ok_and(|it| it.is_file()) && is_ours(&entry.path()) {
                remove(&entry.path())?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match (self.other_suffix, self.digits) {
            (Some(_), _) => String::new(),
            (None, 0) => format!("{}%d{}", self.prefix, self.suffix),
            (None, digits) => format!("{}%0{digits}d{}", self.prefix, self.suffix),
        };
        self.folder.join(name).display().fmt(f)
    }
}

/// Whether we wrote a file. Its name is not enough: `%d.png` also fits someone's `2019.png`.
fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    read.is_ok() && start.windows(MAKER.len()).any(|bytes| bytes == MAKER.as_bytes())
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// A hidden folder that holds new files until all are whole. Dropping it leaves no trace.
pub struct Staging<'a> {
    sequence: &'a Sequence,
    folder: PathBuf,
    numbers: Range<usize>,
    /// The folders that were made for it, innermost first.
    made: Vec<&'a Path>,
}

impl Staging<'_> {
    pub fn write(&self, number: usize, bytes: &[u8]) -> Result<()> {
        let name = self.sequence.name(number, &self.sequence.suffix);
        let written = fs::write(self.folder.join(&name), bytes);
        written.map_err(|error| Error::from(error).in_file(self.sequence.folder.join(name)))
    }

    /// Puts the files in place, as part of a sequence of `total` files.
    pub fn finish(mut self, total: usize) -> Result<()> {
        let sequence = self.sequence;
        let names = || self.numbers.clone().map(|number| sequence.name(number, &sequence.suffix));
        if let Some(path) =
            names().map(|name| sequence.folder.join(name)).find(|path| path.is_dir())
        {
            let error = Error::new("a folder has the name of a frame");
            return Err(error.with_hint("move it, or write the frames elsewhere").in_file(path));
        }
        for name in names() {
            let path = sequence.folder.join(&name);
            // Renaming onto a file would make some file systems wait for the disk.
            let moved = remove(&path).and_then(|()| fs::rename(self.folder.join(name), &path));
            moved.map_err(|error| Error::from(error).in_file(path))?;
        }
        self.made.clear();
        sequence.remove_stale(total).map_err(|error| Error::from(error).in_file(&sequence.folder))
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // The error that led here is the one worth reporting.
        let _ = fs::remove_dir_all(&self.folder);
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}
