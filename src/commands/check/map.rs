//! `searchreel check MAP`: is its h admissible and consistent?

use std::path::Path;
use std::sync::Arc;

use searchreel_recorder::search::Search;
use searchreel_traces::check::{self, Kind};
use searchreel_traces::explain::{path_text, visible};
use searchreel_traces::{Error, LandmarkId, Map, Result, Rules};

use super::{Args, Format, label};
use crate::commands::Reply;
use crate::console::Console;

pub fn run(path: &Path, args: &Args, console: Console) -> Result<Reply> {
    if args.trace.map.is_some() || args.trace.algo.is_some() {
        let hint = "--map and --algo are for traces; a text trace has lines with an \"event\" key";
        return Err(Error::new("this is not a trace").with_hint(hint).in_file(path));
    }
    let loaded = args.trace.map_options().load(path, console)?;
    let map = Arc::new(loaded.map);
    let goals = goals(&map, &args.to).map_err(|error| error.in_file(path))?;
    let names: Vec<_> = goals.iter().map(|&at| map.name(at)).collect();
    // The h to audit is the one that `record` would use; where it would start does not matter.
    let (start, heuristic) = (goals[0], loaded.heuristic.as_deref());
    let search = Search::new(Arc::clone(&map), start, goals, Rules::default(), heuristic)?;
    let report = check::heuristic(search.header());
    let name = search.header().heuristic.as_ref().map_or("zero", |it| &it.name);
    let lacks = |kind| report.findings.iter().all(|it| it.kind != kind);
    let (admissible, consistent) = (lacks(Kind::Inadmissible), lacks(Kind::Inconsistent));
    if args.format() == Format::Json {
        let mut json = report.json(|at| map.name(at).into_owned());
        json["heuristic"] = name.into();
        json["admissible"] = admissible.into();
        json["consistent"] = consistent.into();
        console.say(&json.to_string())?;
        return Ok(args.reply(&report));
    }
    let verdict = match (admissible, consistent) {
        (true, true) => "admissible and consistent",
        (true, false) => "admissible, but not consistent",
        (false, true) => "not admissible",
        (false, false) => "neither admissible nor consistent",
    };
    let (file, goals, summary) = (label(path), path_text(&names, 6), visible(&loaded.summary));
    let mut text = format!("{file}: h ({name}, to {goals}) is {verdict}\n{summary}\n\n");
    text.extend(
        report.findings.iter().map(|it| format!("{}: {}\n", it.kind, visible(&it.message))),
    );
    text.extend(report.remarks().map(|(label, remark)| format!("{label}: {remark}\n")));
    console.say(&text)?;
    Ok(args.reply(&report))
}

/// The goals that are asked for, else the map's own, else the one landmark whose h is 0.
fn goals(map: &Map, asked: &[String]) -> Result<Vec<LandmarkId>> {
    let table = (0..).map(LandmarkId).zip(map.table.iter().flatten());
    let zeros: Vec<_> = table.filter(|(_, h)| **h == 0.0).map(|(at, _)| at).collect();
    match (asked, map.goals.as_slice()) {
        ([_, ..], _) => asked.iter().map(|name| map.find(name)).collect(),
        ([], [_, ..]) => Ok(map.goals.clone()),
        ([], []) if zeros.len() == 1 => Ok(zeros),
        ([], []) => Err(Error::new("this is a map, and it names no goal for h to estimate")
            .with_hint("name one with --to")),
    }
}
