//! Traces a search that you have written yourself.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::form::wants_gzip;
use super::{Form, ReadOptions, VERSION, WriteOptions};
use crate::map::{self, Map};
use crate::{Error, Result, file};

/// Writes the trace of your own search.
///
/// ```
/// use searchreel_traces::format::Writer;
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("run.jsonl");
///
/// let mut trace = Writer::create(&path, "A*", (0, 0), (1, 0))?;
/// trace.push((0, 0), 0.0, 1.0); // wherever a node joins your queue, with its z and h
/// trace.pop((0, 0), 0.0); //       wherever one leaves it
/// trace.push((1, 0), 1.0, 0.0);
/// trace.pop((1, 0), 1.0);
/// trace.finish()?;
/// # let run = searchreel_traces::format::read(&path, &Default::default())?.run;
/// # assert_eq!(run.answer().unwrap().cost, Some(1.0));
/// # Ok::<(), searchreel_traces::Error>(())
/// ```
///
/// A landmark is anything that serde can write: a name, a number, `(x, y)`, a state. The methods
/// that log cannot fail; the first error waits for [`finish`](Self::finish).
///
/// Each step reaches the file as text as soon as the next begins. So a search that hangs, panics or
/// is killed leaves a trace, which loads as incomplete.
pub struct Writer {
    path: PathBuf,
    out: BufWriter<Box<dyn Write + Send>>,
    /// The header without its closing brace, until the first event.
    header: Option<Vec<u8>>,
    error: Option<Error>,
}

#[derive(Serialize)]
struct Line<'a, At> {
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<At>,
    #[serde(skip_serializing_if = "Option::is_none")]
    z: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
}

impl<At> Line<'_, At> {
    fn new(event: &'static str, at: Option<At>) -> Self {
        Self { event, at, z: None, h: None, reason: None, text: None }
    }
}

/// serde would write NaN as null, and so hide the very fault that is being looked for.
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() { out.serialize_f64(self.0) } else { out.collect_str(&self.0) }
    }
}

impl Writer {
    /// Starts a trace in a file, or on standard output for `-`. The file's name chooses its form.
    pub fn create(
        path: impl AsRef<Path>,
        algorithm: &str,
        start: impl Serialize,
        goal: impl Serialize,
    ) -> Result<Self> {
        let path = path.as_ref().to_owned();
        Form::for_path(&path)?;
        let out: Box<dyn Write + Send> = match file::is_standard(&path) {
            true => Box::new(io::stdout()),
            false => Box::new(File::create(&path).map_err(|it| Error::from(it).in_file(&path))?),
        };
        let header = format!(r#"{{"searchreel":{VERSION},"promises_end":true"#).into_bytes();
        let writer = Self { path, out: BufWriter::new(out), header: Some(header), error: None };
        Ok(writer.with("algorithm", algorithm).with("start", start).with("goal", goal))
    }

    /// Adds a key to the header, such as `"prune"`, `"until"`, or `"map"` with a node-link object.
    #[must_use]
    pub fn with(self, key: &str, value: impl Serialize) -> Self {
        self.with_json(key, |out| Ok(serde_json::to_writer(out, &value).map_err(io::Error::from)?))
    }

    /// Puts a map in the trace, so that it can be drawn and checked.
    #[must_use]
    pub fn with_map(self, map: &Map) -> Self {
        self.with_json("map", |out| map::json::write(map, out))
    }

    /// Puts a grid in the trace: rows of `.` and `#`, with 4 or 8 moves.
    #[must_use]
    pub fn with_grid(self, rows: impl IntoIterator<Item = impl AsRef<str>>, moves: u8) -> Self {
        let rows: Vec<String> = rows.into_iter().map(|row| row.as_ref().to_owned()).collect();
        self.with("map", serde_json::json!({ "grid": rows, "moves": moves }))
    }

    fn with_json(mut self, key: &str, value: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Self {
        let written = match &mut self.header {
            Some(header) => {
                header.extend(format!(",{}:", serde_json::Value::from(key)).bytes());
                value(header)
            }
            None => Err(Error::new(format!("the header's {key:?} was given after an event"))),
        };
        self.error = self.error.take().or(written.err());
        self
    }

    /// A node joins the queue, as a child of the last one taken out. Give `None` for no h.
    pub fn push(&mut self, at: impl Serialize, z: impl Into<f64>, h: impl Into<Option<f64>>) {
        let (z, h) = (Some(Number(z.into())), h.into().map(Number));
        self.line(&Line { z, h, ..Line::new("push", Some(at)) });
    }

    /// As [`push`](Self::push), but the node takes the place of the one queued at its landmark.
    pub fn update(&mut self, at: impl Serialize, z: impl Into<f64>, h: impl Into<Option<f64>>) {
        let (z, h) = (Some(Number(z.into())), h.into().map(Number));
        self.line(&Line { z, h, ..Line::new("update", Some(at)) });
    }

    /// A node leaves the queue, and a step begins.
    pub fn pop(&mut self, at: impl Serialize, z: impl Into<f64>) {
        self.line(&Line { z: Some(Number(z.into())), ..Line::new("pop", Some(at)) });
        self.attempt(Write::flush);
    }

    /// A neighbour is not queued.
    pub fn skip(&mut self, at: impl Serialize, reason: &str) {
        self.line(&Line { reason: Some(reason), ..Line::new("skip", Some(at)) });
    }

    /// The node last taken out is cut. This may be left out for a landmark extended before.
    pub fn prune(&mut self, reason: &str) {
        self.line(&Line::<()> { reason: Some(reason), ..Line::new("prune", None) });
    }

    /// A remark.
    pub fn note(&mut self, text: &str) {
        self.line(&Line::<()> { text: Some(text), ..Line::new("note", None) });
    }

    /// Marks the trace as complete. Its answer is the best goal that was taken out.
    pub fn finish(self) -> Result<()> {
        self.end(&Line::<()>::new("end", None))
    }

    /// Marks the trace as complete, with the path and cost that your search returns, or `None`.
    pub fn finish_with<At: Serialize>(self, answer: Option<(&[At], f64)>) -> Result<()> {
        #[derive(Serialize)]
        struct End<'a, At> {
            event: &'static str,
            path: Option<&'a [At]>,
            cost: Option<Number>,
        }
        let (path, cost) = answer.unzip();
        self.end(&End { event: "end", path, cost: cost.map(Number) })
    }

    fn end(mut self, line: &impl Serialize) -> Result<()> {
        self.line(line);
        self.attempt(Write::flush);
        let (path, error) = (self.path.clone(), self.error.take());
        drop(self);
        error.map_or(Ok(()), |error| Err(error.in_file(&path)))?;
        if path.is_file() && (Form::for_path(&path)? != Form::Text || wants_gzip(&path)) {
            let run = super::read(&path, &ReadOptions::default())?.run;
            super::write(&run, &path, &WriteOptions::default())?;
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Box<dyn Write + Send>>) -> io::Result<()>,
    ) {
        if self.error.is_none() {
            let header = self.header.take();
            let written =
                header.map_or(Ok(()), |it| self.out.write_all(&[&it[..], b"}\n"].concat()));
            self.error = written.and_then(|()| write(&mut self.out)).err().map(Error::from);
        }
    }

    fn line(&mut self, line: &impl Serialize) {
        self.attempt(|out| {
            serde_json::to_writer(&mut *out, line)?;
            out.write_all(b"\n")
        });
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.attempt(Write::flush);
    }
}
