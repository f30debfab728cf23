//! What to call runs that are shown together.

use crate::Run;
use crate::explain::{flags, short_title, visible};

/// What to call each run: by its algorithm; where two share one, with the flags that set them
/// apart; and where that is not enough, by its entry in `names`.
pub fn labels(runs: &[&Run], names: &[String]) -> Vec<String> {
    let rules: Vec<_> = runs.iter().map(|run| &run.header().rules).collect();
    let flags = |run: usize| {
        let h = runs[run].header().heuristic.as_ref();
        let h = h.map(|it| format!("--heuristic {}", visible(&it.name)));
        flags(rules[run]).into_iter().chain(h).collect::<Vec<_>>()
    };
    let label = |run: usize| {
        let title = short_title(rules[run]);
        let namesakes = (0..runs.len()).filter(|&other| short_title(rules[other]) == title);
        let mut own = flags(run);
        own.retain(|flag| !namesakes.clone().all(|other| flags(other).contains(flag)));
        let named = rules[run].algorithm.is_some() || rules[run].other_algorithm.is_some();
        match &own[..] {
            _ if !named => None,
            [] => Some(title),
            [flag] if namesakes.clone().all(|other| rules[other].prune.is_some()) => {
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
