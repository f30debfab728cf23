//! `searchreel demo`.

use std::path::PathBuf;
use std::sync::Arc;

use searchreel_recorder::read;
use searchreel_recorder::search::Search;
use searchreel_renderer::export::Format;
use searchreel_renderer::{Options, Stage};
use searchreel_traces::diff::{self, Diff};
use searchreel_traces::explain::{number, shell_word};
use searchreel_traces::{Algorithm, Error, Result, Rules, Run, format};

use super::Reply;
use crate::console::Console;
use crate::options::frames::FrameOptions;

const ALGORITHMS: [Algorithm; 5] =
    [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Ucs, Algorithm::Greedy, Algorithm::Astar];

/// Record and render a few searches on a built-in map
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  searchreel demo\n  searchreel demo -o first-look")]
pub struct Args {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR", default_value = "searchreel-demo")]
    output: PathBuf,
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    let map =
        Arc::new(read::builtin("town").ok_or_else(|| Error::new("the built-in map is missing"))?);
    let start = map.find("S")?;
    let record = |algorithm: Algorithm| {
        let rules = Rules { algorithm: Some(algorithm), ..Rules::default() };
        Search::new(Arc::clone(&map), start, map.goals.clone(), rules, None)?.record()
    };
    let runs: Vec<Run> = ALGORITHMS.into_iter().map(record).collect::<Result<_>>()?;
    let runs: Vec<&Run> = runs.iter().collect();
    let path = |name: &str| args.output.join(name);
    let (mut frames, options) = (FrameOptions::default(), Options::default());
    let mut lines = vec![format!(
        "Recorded five searches of the built-in map town, in {}:",
        args.output.display()
    )];

    frames.export.format = Some(Format::Png);
    for (algorithm, run) in ALGORITHMS.into_iter().zip(&runs) {
        let (trace, folder) = (format!("{algorithm}.trace"), format!("{algorithm}/"));
        format::write(run, &path(&trace), &format::WriteOptions::default())?;
        frames.write(
            &frames.export.target(&path(&folder))?,
            &options,
            |it| Stage::run(run, it),
            console,
        )?;
        let (steps, cost) =
            (run.step_count(), run.bests().last().map_or("none".into(), |best| number(best.cost)));
        lines.push(format!(
            "  {trace:13} {folder:8} {steps} steps, cost {cost}; {} PNG frames",
            steps + 2
        ));
    }

    frames.export.format = None;
    let (greedy, astar) = (runs[3], runs[4]);
    let difference = Diff::of(astar, greedy, &diff::Options::default())?;
    let target = |name: &str| frames.export.target(&path(name));
    frames.write(&target("astar.html")?, &options, |it| Stage::run(astar, it), console)?;
    frames.write(
        &target("diff.pdf")?,
        &options,
        |it| Stage::diff([astar, greedy], &difference, it),
        console,
    )?;
    frames.write(&target("race.gif")?, &options, |it| Stage::race(&runs, &[], it), console)?;
    lines.push("  astar.html             A* in a player for any browser".to_owned());
    lines.push("  diff.pdf               where A* and greedy part, and what it cost".to_owned());
    lines.push("  race.gif               all five side by side".to_owned());

    let word = |name: &str| shell_word(&path(name).to_string_lossy()).into_owned();
    let (astar, greedy) = (word("astar.trace"), word("greedy.trace"));
    lines.push(format!(
        "\nTry next:\n  searchreel steps {astar}\n  searchreel diff {astar} {greedy}\n  \
         searchreel record romania --algo astar -o romania.trace\n  \
         searchreel render romania.trace -o romania.pptx"
    ));
    console.summarise(&args.output, &lines.join("\n"))?;
    Ok(Reply::Done)
}
