//! From a file to its text.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};
use std::path::Path;

use searchreel_traces::gzip::{self, Gunzip};
use searchreel_traces::map::decode_text;
use searchreel_traces::{Error, Result, file};

/// The size of the largest map file, unpacked.
const MAX_BYTES: u64 = 2 << 30;

/// The bytes of a file, or of standard input for `-`.
pub fn contents(path: &Path) -> Result<Vec<u8>> {
    let size = path.metadata().map_or(0, |it| it.len());
    read_all(file::open(path)?, size).map_err(|error| error.in_file(path))
}

fn read_all(reader: impl Read, expected: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if expected <= MAX_BYTES {
        bytes.reserve_exact(expected as usize + 1);
        reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if expected.max(bytes.len() as u64) > MAX_BYTES {
        return Err(Error::new("the file is too large").with_hint("the limit is 2 GiB, unpacked"));
    }
    Ok(bytes)
}

fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !gzip::has_signature(bytes) {
        return Ok(Cow::Borrowed(bytes));
    }
    read_all(Gunzip::new(bytes), 0).map(Cow::Owned).map_err(|error| match error.io_kind() {
        Some(ErrorKind::UnexpectedEof | ErrorKind::InvalidInput) => {
            Error::new(format!("broken gzip: {error}")).with_hint("check that the file is whole")
        }
        _ => error,
    })
}

/// Hands `read` the text of a file's bytes, gzipped or not, and names the file in its errors.
pub fn with_text<T>(bytes: &[u8], path: &Path, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let unpack_and_read = || {
        let bytes = unpacked(bytes)?;
        let text = decode_text(&bytes)?;
        if text.starts_with("```") {
            let error = Error::new("the text is inside a Markdown fence");
            return Err(error.with_hint("remove the lines that start with ```").at_line(1));
        }
        // Spreadsheets on a Mac can end lines with a bare carriage return.
        if text.contains('\n') { read(&text) } else { read(&text.replace('\r', "\n")) }
    };
    unpack_and_read().map_err(|error| error.in_file(path))
}

/// Hands `read` the text of the file at `path`.
pub fn with_file<T>(path: &Path, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    with_text(&contents(path)?, path, read)
}
