//! Loads a trace of any form.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::names::Names;
use super::source::Source;
use super::{Form, binary, posthoc, rebuild, text};
use crate::header::Header;
use crate::map::Map;
use crate::rules::{Algorithm, Rules};
use crate::run::Run;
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

    /// Sets the start and goals that are given. They must be on the header's map, if it has one.
    pub(super) fn override_problem(&self, header: &mut Header) -> Result<()> {
        let mut names = Names::of(header);
        let mut find = |name: &String| match &header.map {
            Some(map) => map.find(name),
            None => Ok(names.declare(name, header)),
        };
        let start = self.start.as_ref().map(&mut find).transpose()?;
        let goals = self.goals.iter().map(find).collect::<Result<Vec<_>>>()?;
        header.start = start.or(header.start);
        if !goals.is_empty() {
            header.goals = goals;
        }
        Ok(())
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
    let name = file::name(path);
    let mut loaded = read_from(file::open(path)?, options).map_err(|error| error.in_file(name))?;
    loaded.warnings.iter_mut().for_each(|it| *it = format!("{}: {it}", name.display()));
    Ok(loaded)
}

/// Loads a trace, whose first bytes tell its form.
pub fn read_from(input: impl Read, options: &ReadOptions) -> Result<Loaded> {
    let Source { form, bytes, .. } = Source::open(input)?;
    match form {
        Some(Form::Binary) => binary::read(bytes, options)?,
        Some(Form::Text) | None => text::read(bytes, options)?,
        Some(form @ (Form::PosthocJson | Form::PosthocYaml)) => {
            posthoc::read(bytes, form, options)?
        }
    }
    .conclude(options)
}

/// As much of a trace as could be read.
pub(super) struct Reading {
    run: Run,
    /// Whether its last step is all there.
    whole: bool,
    /// What stopped the reading, unless the end of the file did.
    fault: Option<Error>,
    pub warnings: Vec<String>,
    /// What to add to the warning that it is incomplete.
    pub advice: &'static str,
}

impl Reading {
    pub fn new(run: Run, whole: bool, fault: Option<Error>) -> Self {
        Self { run, whole, fault, warnings: Vec::new(), advice: "" }
    }

    fn conclude(self, options: &ReadOptions) -> Result<Loaded> {
        let Self { mut run, whole, fault, mut warnings, advice } = self;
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
                warnings
                    .push(format!("the trace is incomplete: it ends after step {steps}{advice}"));
            }
            None => {}
        }
        if steps < run.step_count() {
            run = rebuild::first_steps(&run, steps)?;
        }
        Ok(Loaded { run: rebuild::with_options(run, options)?, warnings })
    }
}
