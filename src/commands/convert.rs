//! `searchreel convert`.

use std::path::PathBuf;

use searchreel_traces::explain::counted;
use searchreel_traces::format::{self, Form, QueueLines, WriteOptions};
use searchreel_traces::{Result, file};

use super::Reply;
use crate::console::Console;
use crate::options::trace::TraceOptions;

const EXAMPLES: &str = "\
Examples:
  searchreel convert run.trace run.jsonl        text, for reading and jq
  searchreel convert run.jsonl run.trace.gz     binary, gzipped for an issue tracker
  searchreel convert mine.jsonl bug.trace --map maze.map
  searchreel convert run.trace run.trace.json   for Posthoc; also run.trace.yaml
  searchreel convert --salvage damaged.trace good.trace";

/// Write a trace in another form
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A trace in any form, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// *.trace, *.jsonl, *.trace.json or *.trace.yaml, with or without .gz; or - for text on
    /// standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// binary, text, posthoc-json or posthoc-yaml [default: by the name of OUT]
    #[arg(long, value_name = "FORM")]
    form: Option<Form>,

    /// In text, spell out the queue after the first 1,000 steps, all or none
    #[arg(long, value_name = "first|all|none", default_value_t)]
    queue_lines: QueueLines,

    /// Keep the good steps of a damaged trace
    #[arg(long)]
    salvage: bool,

    #[command(flatten)]
    trace: TraceOptions,
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    let options = WriteOptions { form: args.form, queue_lines: args.queue_lines };
    let form = options.form_for(&args.output)?;
    file::protect_inputs(&args.output, args.trace.inputs([&args.input]))?;
    let run = args.trace.load_with(&args.input, args.salvage, console)?;
    format::write(&run, &args.output, &options)?;
    let form = match form {
        Form::Binary => "in the binary form",
        Form::Text => "as text",
        Form::PosthocJson | Form::PosthocYaml => {
            "for Posthoc, without the map, notes and extra keys; `check` will need --map"
        }
    };
    let name = match file::is_standard(&args.output) {
        true => "standard output".into(),
        false => args.output.to_string_lossy(),
    };
    let steps = counted(run.step_count(), "step");
    console.summarise(&args.output, &format!("Wrote {steps} to {name} {form}"))?;
    Ok(Reply::Done)
}
