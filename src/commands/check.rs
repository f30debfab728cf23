//! `searchreel check`.

mod class;
mod map;
pub(super) mod picture;

use std::io::Read;
use std::path::{Path, PathBuf};

use searchreel_traces::check::{self, Report};
use searchreel_traces::explain::visible;
use searchreel_traces::{Error, Result, Run, file, format};
use serde_json::Value;

use super::Reply;
use crate::console::Console;
use crate::options::export::ExportOptions;
use crate::options::look::LookOptions;
use crate::options::trace::TraceOptions;

const EXAMPLES: &str = "\
Exits with 0 if no fault is found, and 1 if one is.

Examples:
  python3 astar.py | searchreel check - -o fault.png
  searchreel check run.trace.json --algo astar --map maze.grid
  searchreel check --like model.trace class/*.jsonl --format csv
  searchreel check romania";

/// Find the first wrong step of a trace, or audit a map's h
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Traces, - for a trace on standard input, or one map
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Hold each trace to the map, endpoints and rules of this one, whatever it declares
    #[arg(long, value_name = "REF")]
    like: Option<PathBuf>,

    /// Also exit with 1 if anything could not be checked
    #[arg(long)]
    strict: bool,

    /// For a map: the goal that h estimates; may be repeated [default: the map's own]
    #[arg(long, value_name = "NAME", conflicts_with = "like")]
    to: Vec<String>,

    /// Words, or for each file a line of JSON or a row of CSV
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: Format,

    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,

    /// Draw the first faulty step in a .png or .svg file, or the whole run as `render` would
    #[arg(short, long, value_name = "OUT", help_heading = "Output")]
    output: Option<PathBuf>,

    #[command(flatten)]
    look: LookOptions,

    #[command(flatten)]
    trace: TraceOptions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// A run with its audit.
struct Checked {
    run: Run,
    report: Report,
}

impl Checked {
    fn json(&self) -> Value {
        self.report.json(|at| self.run.name(at).into_owned())
    }
}

impl Args {
    fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }

    fn reply(&self, report: &Report) -> Reply {
        let passes = report.findings.is_empty() && (!self.strict || report.unchecked.is_empty());
        if passes { Reply::Done } else { Reply::No }
    }
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    if args.files.iter().chain(&args.like).filter(|it| file::is_standard(it)).count() > 1 {
        return Err(Error::new("standard input can be read only once").with_hint("name files"));
    }
    let single = match args.files.as_slice() {
        [path] if args.format() != Format::Csv => Some(path),
        _ => None,
    };
    let map = single.filter(|path| args.like.is_none() && is_map(path));
    let export = ExportOptions::default();
    let target = args.output.as_deref().map(|output| {
        if single.is_none() || map.is_some() || file::is_standard(output) {
            let hint =
                "check one trace, as text or JSON, and name a file; `searchreel map` draws a map";
            return Err(Error::new("-o draws the fault of one trace").with_hint(hint));
        }

        let target = export.target(output)?;
        target.protect_inputs(args.trace.inputs(args.files.iter().chain(&args.like)))?;
        Ok(target)
    });
    let target = target.transpose()?;
    if let Some(path) = map {
        return map::run(path, &args, console);
    }
    if !args.to.is_empty() {
        let hint = "a trace names its own goal; check one map at a time, as text or JSON";
        return Err(Error::new("--to is for checking a map").with_hint(hint));
    }
    let flags = &args.trace;
    let reference = args.like.as_ref().map(|it| flags.load(it, console)).transpose()?;
    // A map that serves every file is read once.
    let shared = match &reference {
        Some(reference) => Some(check::read_options(reference)),
        None => flags.map.as_ref().map(|_| flags.read_options(console)).transpose()?,
    };
    let load = |path: &Path| {
        let Some(options) = &shared else { return flags.load(path, console) };
        let format::Loaded { run, warnings } = format::read(path, options)?;
        warnings.iter().for_each(|warning| console.warn(warning));
        Ok(run)
    };
    let check = |path: &Path| {
        let run = load(path)?;
        let report =
            reference.as_ref().map_or_else(|| check::run(&run), |it| check::like(&run, it));
        Ok(Checked { run, report })
    };
    let Some(path) = single else { return class::run(&args, check, console) };
    let checked = check(path)?;
    if let Some(target) = target {
        let stage = picture::stage(
            &checked.run,
            &checked.report,
            args.look.options(),
            target.is_single_frame(),
        )?;
        export.write(&target, &stage, None, console)?;
    }
    console.say(&match args.format() {
        Format::Json => checked.json().to_string(),
        _ => format!("{}: {}\n{}", label(path), checked.report.headline(), checked.report.text()),
    })?;
    Ok(args.reply(&checked.report))
}

/// Streams count as traces, since looking at their first bytes would use those up.
fn is_map(path: &Path) -> bool {
    if !path.is_file() {
        return path.to_str().and_then(searchreel_recorder::read::builtin).is_some();
    }
    let mut head = Vec::new();
    let read = file::open(path).and_then(|it| Ok(it.take(1 << 16).read_to_end(&mut head)?));
    read.is_ok_and(|length| length > 0) && !format::is_trace(&head)
}

fn label(path: &Path) -> String {
    visible(&file::name(path).to_string_lossy()).into_owned()
}
