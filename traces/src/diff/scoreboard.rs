//! The rules, results and effort of two runs, side by side.

use super::pair::equal;
use crate::explain::{Summary, apart, count, number, path_text, visible};
use crate::{Outcome, Run};

/// The most names of a path in a cell.
const PATH_NAMES: usize = 6;

/// A row: what it tells, and the text for each run.
pub(super) type Score = (&'static str, [String; 2]);

/// The rows of the table. Those that are empty for every run are left out.
pub(super) fn scoreboard(runs: [&Run; 2]) -> Vec<Score> {
    let summaries = runs.map(Summary::without_ties);
    let row = |label, cells: [Option<String>; 2]| {
        cells.iter().any(Option::is_some).then(|| (label, cells.map(|it| it.unwrap_or("–".into()))))
    };
    let texts = |label, cell: &dyn Fn(&Summary) -> Option<String>| {
        row(label, summaries.each_ref().map(cell))
    };
    let yes = |is: bool| is.then(|| "yes".to_owned());
    let costs = match summaries.each_ref().map(|it| it.cost) {
        [Some(a), Some(b)] if equal(runs, a, b) => [a, a].map(|it| Some(number(it))),
        [Some(a), Some(b)] => <[_; 2]>::from(apart(a, b)).map(Some),
        costs => costs.map(|it| it.map(number)),
    };
    let rows = [
        texts("Algorithm", &|it| {
            let known = it.rules.algorithm.map(|it| it.to_string());
            known.or(it.rules.other_algorithm.as_deref().map(|it| visible(it).into_owned()))
        }),
        texts("Weight", &|it| it.rules.weight.map(|it| it.to_string())),
        texts("Width", &|it| it.rules.width.map(|it| it.to_string())),
        texts("Bidirectional", &|it| yes(it.rules.bidirectional)),
        texts("Prune", &|it| it.rules.prune.map(|it| it.to_string())),
        texts("Until", &|it| it.rules.until.map(|it| it.to_string())),
        texts("Tie-break", &|it| it.rules.tie_break.map(|it| it.to_string())),
        texts("Keep ties", &|it| yes(it.rules.keep_ties)),
        texts("Goal test", &|it| {
            Some(it.rules.goal_test).filter(|it| *it != Default::default()).map(|it| it.to_string())
        }),
        texts("Outcome", &|it| {
            summaries.iter().any(|it| it.outcome != Outcome::Found).then(|| it.outcome.to_string())
        }),
        texts("Path", &|it| it.path.as_ref().map(|path| path_text(path, PATH_NAMES))),
        row("Cost", costs),
        texts("Connections", &|it| Some(count(it.path.as_ref()?.len().saturating_sub(1)))),
        texts("Sure to be best", &|it| {
            let promise =
                if it.rules.measure() == crate::Measure::Z { "yes" } else { "in connections" };
            it.path.as_ref().map(|_| if it.optimal { promise } else { "no" }.into())
        }),
        texts("First goal at step", &|it| it.first_goal.map(|(step, _)| count(step))),
        texts("Steps", &|it| Some(count(it.steps))),
        texts("Extended", &|it| Some(count(it.tally.extended()))),
        texts("Nodes queued", &|it| Some(count(it.nodes))),
        row("Longest queue", runs.map(|run| Some(count(run.longest_queue())))),
    ];
    rows.into_iter().flatten().collect()
}
