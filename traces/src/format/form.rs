//! The forms of a trace, and how a file's name or first bytes tell them apart.

use std::path::Path;

use memchr::memmem;

use crate::words::words;
use crate::{Error, Result, file};

words! {
    /// A way to store a trace.
    Form {
        /// Small and fast: `*.trace`.
        Binary = "binary",
        /// One JSON object per line: `*.jsonl`.
        Text = "text",
        /// For the Posthoc visualiser: `*.trace.json`.
        PosthocJson = "posthoc-json",
        /// For the Posthoc visualiser: `*.trace.yaml`.
        PosthocYaml = "posthoc-yaml",
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file's name asks for gzip.
pub(super) fn wants_gzip(path: &Path) -> bool {
    name(path).ends_with(".gz")
}

/// Where `key` first stands before a colon.
pub(super) fn find_key(text: &[u8], key: &str) -> Option<usize> {
    let is_key = |&at: &usize| text[at + key.len()..].trim_ascii_start().starts_with(b":");
    memmem::find_iter(text, key).find(is_key)
}

impl Form {
    /// The form that a file's name asks for, before any `.gz`. Standard output gets text.
    pub(super) fn for_path(path: &Path) -> Result<Self> {
        let name = name(path);
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        Ok(match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            _ if file::is_standard(path) => Self::Text,
            _ if name.ends_with(".trace.json") => Self::PosthocJson,
            "yaml" | "yml" => Self::PosthocYaml,
            "jsonl" | "ndjson" | "json" | "txt" | "log" => Self::Text,
            extension @ ("svg" | "png" | "gif" | "pdf" | "pptx" | "mp4" | "html" | "zip"
            | "csv" | "md" | "tex") => {
                let hint = "name it *.trace or *.jsonl; from that, `searchreel render` makes \
                            pictures and `searchreel steps` tables";
                let error = Error::new(format!("a trace cannot be written as .{extension}"));
                return Err(error.with_hint(hint).in_file(path));
            }
            _ => Self::Binary,
        })
    }

    /// The textual form that the start of a file shows signs of: the earliest sign decides.
    pub(super) fn of_text(start: &[u8]) -> Option<Self> {
        let key = |key| find_key(start, key);
        let top = |key: &str| {
            let is_list = |&at: &usize| {
                let rest = start[at + key.len()..].trim_ascii_start();
                (at == 0 || start[at - 1] == b'\n') && matches!(rest.first(), Some(b'-' | b'['))
            };
            memmem::find_iter(start, key).find(is_list)
        };
        let signs = [
            (key("\"searchreel\""), Self::Text),
            (key("\"event\""), Self::Text),
            (key("\"events\""), Self::PosthocJson),
            (key("\"eventList\""), Self::PosthocJson),
            (top("events:"), Self::PosthocYaml),
            (top("eventList:"), Self::PosthocYaml),
        ];
        let first = signs.into_iter().filter_map(|(at, form)| Some((at?, form))).min();
        // A program may print anything before its header.
        signs[0].0.map(|_| Self::Text).or(first.map(|(_, form)| form))
    }
}
