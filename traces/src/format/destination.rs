//! A trace file being written, gzipped if its name says so.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::form::{Form, wants_gzip};
use crate::Result;
use crate::file::{Content, Output};

pub enum Destination {
    Plain(Output),
    Gzip(Box<GzEncoder<Output>>),
}

impl Destination {
    pub fn create(path: &Path, form: Form) -> Result<Self> {
        let content = if form == Form::Binary { Content::Binary } else { Content::Text };
        let output = Output::create(path, content)?;
        Ok(match wants_gzip(path) {
            true => Self::Gzip(Box::new(GzEncoder::new(output, Compression::new(4)))),
            false => Self::Plain(output),
        })
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<()> {
        match self {
            Self::Plain(output) => output.finish(),
            Self::Gzip(gzip) => gzip.finish()?.finish(),
        }
    }

    /// Leaves the file as `PATH.partial`, which dropping it would remove.
    pub fn abandon(mut self) -> Result<()> {
        self.flush()?;
        std::mem::forget(self);
        Ok(())
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(output) => output.write(bytes),
            Self::Gzip(gzip) => gzip.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(output) => output.flush(),
            Self::Gzip(gzip) => gzip.flush(),
        }
    }
}
