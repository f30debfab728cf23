//! Loads a trace of any form.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::source::Source;
use super::{Form, binary};
use crate::event::{Event, Fate, Sink};
use crate::map::Map;
use crate::rules::{Algorithm, Rules};
use crate::run::{Run, RunBuilder};
use crate::{Error, Result, file};

/// What to assume about a trace. Whatever is given overrides the file's own.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// The map. Landmarks are matched by name.
    pub map: Option<Arc<Map>>,
    /// All the rules.
    pub rules: Option<Rules>,
    /// The name of the start.
    pub start: Option<String>,
    /// The names of the goals.
    pub goals: Vec<String>,
    /// The algorithm alone.
    pub algorithm: Option<Algorithm>,
    /// Whether a damaged trace gives its good steps and a warning, rather than an error.
    pub salvage: bool,
}

impl ReadOptions {
    pub(super) fn override_rules(&self, rules: &mut Rules) {
        if let Some(given) = &self.rules {
            rules.clone_from(given);
        }
        if self.algorithm.is_some() {
            (rules.algorithm, rules.other_algorithm) = (self.algorithm, None);
        }
    }
}

/// A trace in memory.
#[derive(Debug)]
pub struct Loaded {
    /// The run.
    pub run: Run,
    /// What the user should know about how it was read.
    pub warnings: Vec<String>,
}

/// Loads a trace from a file, or from standard input for `-`.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Loaded> {
    let name = if file::is_standard(path) { Path::new("standard input") } else { path };
    let mut loaded = read_from(file::open(path)?, options).map_err(|error| error.in_file(name))?;
    loaded.warnings.iter_mut().for_each(|it| *it = format!("{}: {it}", name.display()));
    Ok(loaded)
}

/// Loads a trace, whose first bytes tell its form.
pub fn read_from(input: impl Read, options: &ReadOptions) -> Result<Loaded> {
    let Source { form, bytes } = Source::open(input)?;
    let reading = match form {
        Some(Form::Binary) => binary::read(bytes, options)?,
        _ => return Err(Error::new("this is not a binary trace")),
    };
    reading.conclude(options)
}

/// As much of a trace as could be read.
pub(super) struct Reading {
    run: Run,
    /// Whether its last step is all there.
    whole: bool,
    /// What stopped the reading, unless the end of the file did.
    fault: Option<Error>,
    pub warnings: Vec<String>,
}

impl Reading {
    pub fn new(builder: RunBuilder, whole: bool, fault: Option<Error>) -> Self {
        Self { run: builder.finish(), whole, fault, warnings: Vec::new() }
    }

    fn conclude(self, options: &ReadOptions) -> Result<Loaded> {
        let Self { mut run, whole, fault, mut warnings } = self;
        let steps = run.step_count().saturating_sub(u32::from(!whole));
        match fault {
            Some(fault) if options.salvage => {
                warnings.push(format!("{fault}; kept the steps up to step {steps}"));
            }
            Some(fault) if fault.hint().is_some() => return Err(fault),
            Some(fault) => {
                let hint = "`searchreel convert --salvage IN OUT` keeps the good steps";
                let message = format!("{}; the last good step is step {steps}", fault.message());
                return Err(Error::new(message).with_hint(hint));
            }
            None if run.end().is_none() => {
                warnings.push(format!("the trace is incomplete: it ends after step {steps}"));
            }
            None => {}
        }
        if steps < run.step_count() {
            let mut opening = FirstSteps { builder: RunBuilder::new(run.header().clone())?, steps };
            // The sink stops the replay with an error, which is no fault.
            let _ = run.replay(&mut opening);
            run = opening.builder.finish();
        }
        Ok(Loaded { run, warnings })
    }
}

/// Takes this many steps and refuses the next.
struct FirstSteps {
    builder: RunBuilder,
    steps: u32,
}

impl Sink for FirstSteps {
    fn event(&mut self, event: Event) -> Result<()> {
        match matches!(event, Event::Pop(_)) && self.builder.run().step_count() == self.steps {
            true => Err(Error::new("no more steps are wanted")),
            false => self.builder.event(event),
        }
    }

    fn neighbour(&mut self, fate: Fate) -> Result<()> {
        self.builder.neighbour(fate)
    }
}
