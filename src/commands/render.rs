//! `searchreel render`.

use std::path::PathBuf;

use searchreel_renderer::Stage;
use searchreel_renderer::export::Format;
use searchreel_traces::{Result, Run};

use super::Reply;
use crate::console::Console;
use crate::options::frames::FrameOptions;
use crate::options::look::file_names;
use crate::options::node::NodeOptions;
use crate::options::trace::TraceOptions;

/// Replay traces as frames, slides or an animation
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  searchreel render run.trace -o frames --format png
  searchreel render run.trace --step 5 -o step5.svg
  searchreel render run.trace --quiz -o slides.pptx
  searchreel render bfs.trace ucs.trace astar.trace -o race.gif")]
pub struct Args {
    /// A trace, or up to six to race side by side
    #[arg(value_name = "TRACE", required = true, num_args = 1..=6)]
    traces: Vec<PathBuf>,
    /// A folder, a pattern such as dir/f-%d.png, or a .svg, .png, .pdf, .pptx, .gif, .mp4 or .html file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// For a folder, svg (default) or png; for `-o -` also pdf, pptx, gif, mp4 or html
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    frames: FrameOptions,
    #[command(flatten)]
    nodes: NodeOptions,
    #[command(flatten)]
    reading: TraceOptions,
}

pub fn run(mut args: Args, console: Console) -> Result<Reply> {
    args.frames.export.format = args.format;
    let target = args.frames.export.target(&args.output)?;
    target.protect_inputs(args.reading.inputs(&args.traces))?;
    let runs: Vec<Run> =
        args.traces.iter().map(|path| args.reading.load(path, console)).collect::<Result<_>>()?;
    let runs: Vec<&Run> = runs.iter().collect();
    let mut options = args.frames.options(&runs, &target)?;
    args.nodes.apply(runs[0], &mut options)?;
    let names = file_names(&args.traces);
    let stage = |options: &_| match runs[..] {
        [run] => Stage::run(run, options),
        _ => Stage::race(&runs, &names, options),
    };
    console.summarise(&args.output, &args.frames.write(&target, &options, stage, console)?)?;
    Ok(Reply::Done)
}
