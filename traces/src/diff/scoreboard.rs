//! The rules, results and effort of several runs, side by side.

use crate::explain::{Summary, apart, count, flags, path_text, short_title, visible};
use crate::{Outcome, Run};

/// The most names of a path in a cell.
const PATH_NAMES: usize = 6;

/// One row of a [`scoreboard`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Score {
    /// What it tells: `Cost`.
    pub label: &'static str,
    /// The text for each run.
    pub cells: Vec<String>,
    /// The runs that do best, where less is better and they do not all do alike.
    pub winners: Vec<usize>,
    /// Whether it tells of the rules, not of a result or effort.
    pub is_rule: bool,
}

impl Score {
    /// Whether the runs differ in it.
    pub fn differs(&self) -> bool {
        self.cells.iter().any(|cell| *cell != self.cells[0])
    }
}

/// What to call each run: by its algorithm; where two share one, with the flags that set them
/// apart; and where that is not enough, by its entry in `names`.
pub fn labels(runs: &[&Run], names: &[String]) -> Vec<String> {
    let rules: Vec<_> = runs.iter().map(|run| &run.header().rules).collect();
    let label = |run: usize| {
        let title = short_title(rules[run]);
        let namesakes = rules.iter().filter(|other| short_title(other) == title);
        let mut own = flags(rules[run]);
        own.retain(|flag| !namesakes.clone().all(|other| flags(other).contains(flag)));
        let named = rules[run].algorithm.is_some() || rules[run].other_algorithm.is_some();
        match &own[..] {
            _ if !named => None,
            [] => Some(title),
            [flag] if namesakes.clone().all(|other| other.prune.is_some()) => {
                Some(format!("{title} {flag}"))
            }
            _ => None,
        }
    };
    let labels: Vec<_> = (0..runs.len()).map(label).collect();
    let settled = |run: usize| {
        let is_namesake = |other: &usize| short_title(rules[*other]) == short_title(rules[run]);
        let mut others = (0..runs.len()).filter(|&other| other != run).filter(is_namesake);
        labels[run]
            .clone()
            .filter(|_| others.all(|it| labels[it].is_some() && labels[it] != labels[run]))
    };
    let name = |run: usize| {
        names.get(run).map_or(format!("run {}", run + 1), |it| visible(it).into_owned())
    };
    (0..runs.len()).map(|run| settled(run).unwrap_or_else(|| name(run))).collect()
}

/// The rows of the table. Those that are empty for every run are left out.
pub fn scoreboard(runs: &[&Run]) -> Vec<Score> {
    let summaries: Vec<_> = runs.iter().map(|run| Summary::without_ties(run)).collect();
    let texts = |label, is_rule, cell: &dyn Fn(&Summary) -> Option<String>| {
        let cells: Vec<_> = summaries.iter().map(cell).collect();
        let any = cells.iter().any(Option::is_some);
        let cells = cells.into_iter().map(|cell| cell.unwrap_or("–".into())).collect();
        any.then_some(Score { label, cells, winners: Vec::new(), is_rule })
    };
    let yes = |is: bool| is.then(|| "yes".to_owned());
    let counts = |label, value: &dyn Fn(usize) -> Option<u32>| {
        let values: Vec<_> = (0..runs.len()).map(|run| value(run).map(f64::from)).collect();
        contest(label, &values, |value| count(value as u32))
    };
    let costs: Vec<_> = summaries.iter().map(|it| it.cost).collect();
    let cost = |own| {
        let tellings = costs.iter().flatten().map(|&other| apart(own, other).0);
        tellings.max_by_key(String::len).unwrap_or_default()
    };
    let rows = [
        texts("Algorithm", true, &|it| {
            let known = it.rules.algorithm.map(|it| it.to_string());
            known.or(it.rules.other_algorithm.as_deref().map(|it| visible(it).into_owned()))
        }),
        texts("Weight", true, &|it| it.rules.weight.map(|it| it.to_string())),
        texts("Width", true, &|it| it.rules.width.map(|it| it.to_string())),
        texts("Bidirectional", true, &|it| yes(it.rules.bidirectional)),
        texts("Prune", true, &|it| it.rules.prune.map(|it| it.to_string())),
        texts("Until", true, &|it| it.rules.until.map(|it| it.to_string())),
        texts("Tie-break", true, &|it| it.rules.tie_break.map(|it| it.to_string())),
        texts("Keep ties", true, &|it| yes(it.rules.keep_ties)),
        texts("Goal test", true, &|it| {
            Some(it.rules.goal_test).filter(|it| *it != Default::default()).map(|it| it.to_string())
        }),
        texts("Outcome", false, &|it| {
            summaries.iter().any(|it| it.outcome != Outcome::Found).then(|| it.outcome.to_string())
        }),
        texts("Path", false, &|it| it.path.as_ref().map(|path| path_text(path, PATH_NAMES))),
        contest("Cost", &costs, cost),
        counts("Connections", &|run| {
            Some(summaries[run].path.as_ref()?.len().saturating_sub(1) as u32)
        }),
        texts("Sure to be best", false, &|it| {
            let promise =
                if it.rules.measure() == crate::Measure::Z { "yes" } else { "in connections" };
            it.path.as_ref().map(|_| if it.optimal { promise } else { "no" }.into())
        }),
        counts("First goal at step", &|run| summaries[run].first_goal.map(|(step, _)| step)),
        counts("Steps", &|run| Some(summaries[run].steps)),
        counts("Extended", &|run| Some(summaries[run].tally.extended())),
        counts("Nodes queued", &|run| Some(summaries[run].nodes)),
        counts("Longest queue", &|run| Some(runs[run].longest_queue())),
    ];
    rows.into_iter().flatten().collect()
}

/// A row in which less is better.
fn contest(
    label: &'static str,
    values: &[Option<f64>],
    print: impl Fn(f64) -> String,
) -> Option<Score> {
    let least = values.iter().flatten().copied().reduce(f64::min)?;
    let mut winners: Vec<_> = (0..values.len()).filter(|&run| values[run] == Some(least)).collect();
    if winners.len() == values.len() {
        winners.clear();
    }
    let cells = values.iter().map(|value| value.map_or("–".into(), &print)).collect();
    Some(Score { label, cells, winners, is_rule: false })
}
