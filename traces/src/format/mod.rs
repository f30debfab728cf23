//! Trace files: the binary form, the text form and Posthoc's, gzipped or not.
//!
//! `docs/trace-format.md` defines them. [`read()`] loads any of them, [`write()`] and [`TraceWriter`]
//! store them, and [`Writer`] traces a search of your own.

mod binary;
mod destination;
mod fields;
mod form;
mod names;
mod posthoc;
mod read;
mod rebuild;
mod resolver;
mod settings;
mod source;
mod text;
mod write;
mod writer;

pub use form::Form;
pub use read::{Loaded, ReadOptions, read, read_from};
pub use source::is_trace;
pub use write::{QueueLines, TraceWriter, WriteOptions, write, write_to};
pub use writer::Writer;

use crate::{Error, Result};

/// The version of the format, in both forms.
const VERSION: u32 = 1;

/// The most bytes, once unpacked, in one chunk, one line or one Posthoc file.
const MAX_BYTES: usize = 512 << 20;

fn check_version(version: u64) -> Result<()> {
    match version.cmp(&VERSION.into()) {
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Less => Err(Error::new("there is no format version 0")),
        std::cmp::Ordering::Greater => Err(Error::new(format!(
            "the trace has format version {version}, and this searchreel reads up to {VERSION}"
        ))
        .with_hint("upgrade searchreel")),
    }
}

fn too_large(what: &str) -> Error {
    Error::new(format!("{what} is larger than the limit of {} MiB", MAX_BYTES >> 20))
}
