//! Reading and writing files, so that a failure loses nothing. The path `-` is a standard stream.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Error, Result};

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn name(input: &Path) -> &Path {
    if is_standard(input) { Path::new("standard input") } else { input }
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

/// Fails if `output` is one of the `inputs`, under any name or through a redirected stream.
pub fn protect_inputs<P: AsRef<Path>>(
    output: &Path,
    inputs: impl IntoIterator<Item = P>,
) -> Result<()> {
    let unfinished = partial(&behind_link(output).unwrap_or_else(|_| output.to_owned()));
    let targets = [output, &unfinished].map(|path| identity(path, Handle::stdout));
    let clashes = |input: P| {
        let input = identity(input.as_ref(), Handle::stdin);
        input.is_some() && targets.contains(&input)
    };
    match inputs.into_iter().any(clashes) {
        true => Err(Error::new("the output would overwrite the input")
            .with_hint("give the output another name")
            .in_file(output)),
        false => Ok(()),
    }
}

/// The ordinary file at a path, or behind the `stream` that `-` stands for.
fn identity(path: &Path, stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    if is_standard(path) {
        return stream().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
    }
    // Opening a named pipe would wait for its other end.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The file to replace, so that a link keeps pointing at it.
fn behind_link(path: &Path) -> io::Result<PathBuf> {
    if path.is_symlink() { fs::canonicalize(path) } else { Ok(path.to_owned()) }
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
    /// What went wrong with a write, after which the file can never be whole.
    failure: Option<Error>,
}

impl Output {
    /// Starts a file, making its folder if need be.
    pub fn create(path: &Path, content: Content) -> Result<Self> {
        if is_standard(path) {
            return Self::stream(io::stdout(), content);
        }
        let start = || {
            if path.is_dir() {
                return Err(Error::new("this is a folder").with_hint("name a file"));
            }
            // A device or a pipe is written to, never replaced.
            if path.exists() && !path.is_file() {
                return Self::stream(File::create(path)?, content);
            }
            Ok(Self::replacement(behind_link(path)?)?)
        };
        start().map_err(|error| error.in_file(path))
    }

    fn new(to: impl Write + Send + 'static, destination: Option<PathBuf>) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, Box::new(to)), destination, failure: None }
    }

    fn stream(to: impl Write + IsTerminal + Send + 'static, content: Content) -> Result<Self> {
        if content == Content::Binary && to.is_terminal() {
            let hint = "name a file with -o, or pipe the output to another program";
            return Err(Error::new("binary output would go to the terminal").with_hint(hint));
        }
        Ok(Self::new(to, None))
    }

    fn replacement(path: PathBuf) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // One left by a killed command may be read-only, or a link to a file that must not change.
        let _ = fs::remove_file(partial(&path));
        let file = File::create_new(partial(&path))?;
        if let Ok(old) = path.metadata() {
            // A private file stays private, on the file systems that have permissions.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self::new(file, Some(path)))
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.failure.take().map_or(Ok(()), Err)?;
        self.close();
        if let Some(path) = &self.destination {
            fs::rename(partial(path), path).map_err(|error| Error::from(error).in_file(path))?;
        }
        self.destination = None;
        Ok(())
    }

    fn close(&mut self) {
        self.writer = BufWriter::with_capacity(0, Box::new(io::sink()));
    }

    /// Discards later writes: a zip writer adds its ending when dropped, and prints any error.
    #[cold]
    fn fail(&mut self, error: io::Error) -> io::Error {
        let place = self.destination.as_ref().map(|path| format!("{}: ", path.display()));
        let named =
            || io::Error::new(error.kind(), format!("{}{error}", place.as_deref().unwrap_or("")));
        if error.kind() != io::ErrorKind::Interrupted {
            self.failure = Some(named().into());
            self.close();
        }
        named()
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.fail(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.fail(error))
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
