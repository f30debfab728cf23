//! Reading and writing files, so that a failure loses nothing. The path `-` is a standard stream.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a file, or standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_standard(path) {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        return Err(Error::new("this is a folder").with_hint("name a file").in_file(path));
    }
    Ok(Box::new(File::open(path).map_err(|error| Error::from(error).in_file(path))?))
}

/// Fails if `output` is one of the `inputs`, under any name.
pub fn protect_inputs<P: AsRef<Path>>(
    output: &Path,
    inputs: impl IntoIterator<Item = P>,
) -> Result<()> {
    let targets = [output.to_owned(), partial(output)];
    let clashes = |input: &Path| {
        let same = |target: &PathBuf| same_file::is_same_file(input, target).unwrap_or(false);
        targets.iter().filter(|target| target.is_file() && input.is_file()).any(same)
    };
    match inputs.into_iter().any(|input| clashes(input.as_ref())) {
        true => Err(Error::new("the output would overwrite the input")
            .with_hint("give the output another name")
            .in_file(output)),
        false => Ok(()),
    }
}

/// The name under which a file is written until it is whole.
pub fn partial(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".partial");
    name.into()
}

/// What an [`Output`] will hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// Text.
    Text,
    /// Bytes that must not reach a terminal.
    Binary,
}

/// A file that replaces its path only on [`finish`](Self::finish). Until then it is `PATH.partial`,
/// which is removed if this is dropped.
pub struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    /// Where the file goes when it is whole; none for a stream or a device.
    destination: Option<PathBuf>,
}

impl Output {
    /// Starts a file, making its folder if need be.
    pub fn create(path: &Path, content: Content) -> Result<Self> {
        let buffered = |to: Box<dyn Write + Send>| BufWriter::with_capacity(1 << 16, to);
        if is_standard(path) {
            if content == Content::Binary && io::stdout().is_terminal() {
                let hint = "name a file with -o, or pipe the output to another program";
                return Err(Error::new("binary output would go to the terminal").with_hint(hint));
            }
            return Ok(Self { writer: buffered(Box::new(io::stdout())), destination: None });
        }
        if path.is_dir() {
            return Err(Error::new("this is a folder").with_hint("name a file").in_file(path));
        }
        let start = || -> io::Result<Self> {
            // A device or a pipe is written to, never replaced; a link keeps pointing at its file.
            if path.exists() && !path.is_file() {
                let writer = buffered(Box::new(File::create(path)?));
                return Ok(Self { writer, destination: None });
            }
            let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let writer = buffered(Box::new(File::create(partial(&path))?));
            Ok(Self { writer, destination: Some(path) })
        };
        start().map_err(|error| Error::from(error).in_file(path))
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.writer = BufWriter::with_capacity(0, Box::new(io::sink()));
        if let Some(path) = &self.destination {
            fs::rename(partial(path), path).map_err(|error| Error::from(error).in_file(path))?;
        }
        self.destination = None;
        Ok(())
    }

    fn named(&self, error: io::Error) -> io::Error {
        match &self.destination {
            Some(path) => io::Error::new(error.kind(), format!("{}: {error}", path.display())),
            None => error,
        }
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(path) = &self.destination {
            // The error that led here is the one worth reporting.
            let _ = fs::remove_file(partial(path));
        }
    }
}

/// Writes a whole file through an [`Output`].
pub fn write(
    path: &Path,
    content: Content,
    fill: impl FnOnce(&mut Output) -> Result<()>,
) -> Result<()> {
    let mut output = Output::create(path, content)?;
    fill(&mut output)?;
    output.finish()
}
