//! `searchreel record`.

mod rules;

use std::path::PathBuf;
use std::sync::Arc;

use searchreel_recorder::read::{self, Scenario};
use searchreel_recorder::search::Search;
use searchreel_traces::explain::{Summary, count, labelled_lines, number, shell_word};
use searchreel_traces::format::{Form, QueueLines, TraceWriter, WriteOptions};
use searchreel_traces::map::{Corners, Grid};
use searchreel_traces::{Error, LandmarkId, Map, Outcome, Result, file};

use self::rules::RuleOptions;
use super::Reply;
use crate::console::Console;
use crate::options::choice::word_of;
use crate::options::map::MapOptions;

/// Published lengths were added up with a rounded √2.
const PUBLISHED_TOLERANCE: f64 = 0.01;

const EXAMPLES: &str = "\
Examples:
  searchreel record romania -o astar.trace
  searchreel record town --algo greedy --until first -o greedy.trace
  searchreel record town --algo dfs --rules mit -o dfs.jsonl
  searchreel record arena.map --from 1,11 --to 40,20 --algo jps -o jps.trace
  searchreel record arena.map --scenario arena.map.scen --row 100 -o row.trace";

/// Run a search and write its trace
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A map file, a trace, a built-in map (town, romania, robot), or - for standard input
    map: PathBuf,

    /// The trace to write: *.trace is binary, *.jsonl and - are text; add .gz to compress
    #[arg(short, long, value_name = "TRACE")]
    output: PathBuf,

    /// The form of the trace, whatever its name
    #[arg(long, value_parser = word_of(Form::ALL, Form::word))]
    form: Option<Form>,

    /// The steps after which a text trace spells out the queue [default: the first 1,000]
    #[arg(long, value_name = "STEPS", value_parser = word_of(QueueLines::ALL, QueueLines::word))]
    queue_lines: Option<QueueLines>,

    /// The start: a landmark's name, or X,Y on a grid [default: the map's]
    #[arg(long, value_name = "A", allow_hyphen_values = true, help_heading = "Problem")]
    from: Option<String>,

    /// A goal; repeat it to accept any of several [default: the map's]
    #[arg(long, value_name = "B", allow_hyphen_values = true, help_heading = "Problem")]
    to: Vec<String>,

    /// Take the start and goal from a Moving AI scenario, and compare with its published length
    #[arg(long, value_name = "FILE", help_heading = "Problem")]
    #[arg(requires = "row", conflicts_with_all = ["from", "to"])]
    scenario: Option<PathBuf>,

    /// The row of the scenario, counted from 1
    #[arg(long, value_name = "N", requires = "scenario", help_heading = "Problem")]
    row: Option<usize>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    reading: MapOptions,
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    let inputs = args.reading.inputs(Some(&args.map));
    file::protect_inputs(&args.output, inputs.iter().chain(&args.scenario))?;
    let writing =
        WriteOptions { form: args.form, queue_lines: args.queue_lines.unwrap_or_default() };
    writing.form_for(&args.output)?;

    let loaded = args.reading.load(&args.map, console)?;
    let map = Arc::new(loaded.map);
    let scenario = args.scenario.as_deref().zip(args.row);
    let scenario = scenario.map(|(path, row)| read::scenario(path, row, &map)).transpose()?;
    let (start, goals) = match scenario {
        Some(scenario) => (scenario.start, vec![scenario.goal]),
        None => args.problem(&map)?,
    };
    let heuristic = loaded.heuristic.as_deref();
    let search = Search::new(Arc::clone(&map), start, goals, args.rules.rules(), heuristic)?;
    if heuristic.is_some() && search.describe_h().is_none() {
        console.warn("this algorithm uses no h, so --heuristic changes nothing");
    }

    let mut writer = TraceWriter::create(&args.output, search.header(), &writing)?;
    let summary = search.run(&mut writer)?;
    writer.finish()?;

    let mut lines = vec![("Map", loaded.summary)];
    lines.extend(search.describe_h().map(|h| ("h", h.to_owned())));
    lines.extend(summary.lines());
    lines.extend(crowded(&summary).map(|line| ("Note", line)));
    lines.extend(scenario.map(|it| ("Published", compare(&it, &summary, &map))));
    if !file::is_standard(&args.output) {
        lines.push(("Trace", shell_word(&args.output.to_string_lossy()).into_owned()));
    }
    console.summarise(&args.output, &labelled_lines(&lines))?;
    Ok(if summary.outcome == Outcome::Stopped { Reply::No } else { Reply::Done })
}

impl Args {
    /// The start and the goals: those named, else the map's.
    fn problem(&self, map: &Map) -> Result<(LandmarkId, Vec<LandmarkId>)> {
        let start = self.from.as_deref().map(|name| map.find(name)).transpose()?.or(map.start);
        let goals = match self.to.as_slice() {
            [] => map.goals.clone(),
            names => names.iter().map(|name| map.find(name)).collect::<Result<_>>()?,
        };
        let place = if map.grid().is_some() { "X,Y" } else { "NAME" };
        let (lacking, flags) = match (start, goals.is_empty()) {
            (Some(start), false) => return Ok((start, goals)),
            (Some(_), true) => ("goal", format!("--to {place}")),
            (None, false) => ("start", format!("--from {place}")),
            (None, true) => ("start and no goal", format!("--from {place} --to {place}")),
        };
        Err(Error::new(format!("the map names no {lacking}")).with_hint(format!("add {flags}")))
    }
}

/// Explains a search that stopped short of its step limit.
fn crowded(summary: &Summary) -> Option<String> {
    (summary.outcome == Outcome::Stopped && Some(summary.steps) < summary.rules.max_steps).then(
        || {
            format!(
                "it stopped early: {} nodes are more than --max-steps allows",
                count(summary.nodes)
            )
        },
    )
}

/// Sets the cost that was found beside the published length.
fn compare(scenario: &Scenario, summary: &Summary, map: &Map) -> String {
    let is_standard = |grid: &Grid| {
        let (moves, (straight, diagonal)) = (grid.moves(), grid.move_ticks());
        let close = |ticks, cost: f64| (grid.unit().value(ticks) - cost).abs() < 1e-4;
        (moves.diagonals && moves.corners == Corners::Never)
            && (close(straight, 1.0) && close(diagonal, std::f64::consts::SQRT_2))
    };
    let verdict = match summary.cost.map(|cost| cost - scenario.length) {
        Some(gap) if gap.abs() <= PUBLISHED_TOLERANCE => "which this path matches".to_owned(),
        _ if !map.grid().is_some_and(is_standard) => {
            "but for other moves: 8, with √2 diagonals and no corner cutting".to_owned()
        }
        Some(gap) if gap > 0.0 => format!("so this path is {} longer", number(gap)),
        Some(gap) => format!("so this path is {} shorter: is it the right map?", number(-gap)),
        None => "but this search found no path".to_owned(),
    };
    format!("{}, {verdict}", number(scenario.length))
}
