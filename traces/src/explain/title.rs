//! What a set of rules is called.

use super::escape::{shell_word, visible};
use super::prose::capitalised;
use crate::rules::{Algorithm, GoalTest, Rules};

/// The full name of an algorithm, and its name inside a sentence.
const fn names(algorithm: Algorithm) -> (&'static str, &'static str) {
    match algorithm {
        Algorithm::Dfs => ("Depth-first search", "depth-first"),
        Algorithm::Bfs => ("Breadth-first search", "breadth-first"),
        Algorithm::Ucs => ("Uniform-cost search", "uniform-cost"),
        Algorithm::Greedy => ("Greedy best-first", "greedy"),
        Algorithm::Astar => ("A* search", "A*"),
        Algorithm::Exhaustive => ("British Museum search", "exhaustive"),
        Algorithm::Hill => ("Hill climbing", "hill climbing"),
        Algorithm::Beam => ("Beam search", "beam"),
        Algorithm::Iddfs => ("Iterative deepening", "IDDFS"),
        Algorithm::Idastar => ("Iterative deepening A*", "IDA*"),
        Algorithm::Jps => ("Jump point search", "JPS"),
    }
}

/// The weight on h, unless it changes nothing.
pub(super) fn weight(rules: &Rules) -> Option<f64> {
    rules.weight.filter(|&weight| weight != 1.0)
}

/// The name of a search for a heading: `Greedy best-first`.
pub fn title(rules: &Rules) -> String {
    let short = short_title(rules);
    match rules.algorithm {
        Some(_) if rules.bidirectional || weight(rules).is_some() => {
            format!("{} search", capitalised(&short))
        }
        Some(algorithm) => names(algorithm).0.into(),
        None if rules.other_algorithm.is_some() => short,
        None => "Search".into(),
    }
}

/// The name of a search for a sentence: `A*`, `greedy`.
pub(crate) fn short_title(rules: &Rules) -> String {
    let Some(algorithm) = rules.algorithm else {
        return visible(rules.other_algorithm.as_deref().unwrap_or("search")).into_owned();
    };
    let sides = if rules.bidirectional { "bidirectional " } else { "" };
    let weighted = if weight(rules).is_some() { "weighted " } else { "" };
    format!("{sides}{weighted}{}", names(algorithm).1)
}

/// The flags of `record` that give these rules, as far as they are declared.
pub fn flags(rules: &Rules) -> Vec<String> {
    let queued = rules.goal_test == GoalTest::Queued;
    let flags = [
        rules.algorithm.map(|it| format!("--algo {it}")),
        rules.preset.as_ref().map(|it| format!("--rules {}", shell_word(it))),
        rules.weight.map(|it| format!("--weight {it}")),
        rules.width.map(|it| format!("--width {it}")),
        rules.bidirectional.then(|| "--bidirectional".into()),
        rules.prune.map(|it| format!("--prune {it}")),
        rules.until.map(|it| format!("--until {it}")),
        rules.tie_break.map(|it| format!("--tie-break {it}")),
        rules.keep_ties.then(|| "--keep-ties".into()),
        queued.then(|| format!("--goal-test {}", rules.goal_test)),
    ];
    flags.into_iter().flatten().collect()
}

/// What one link of a path is called.
pub(super) fn hop(rules: &Rules) -> &'static str {
    if rules.algorithm == Some(Algorithm::Jps) { "jump" } else { "connection" }
}
