//! What would set aside a difference that may be no fault.

use super::{Difference, Kind, Pair};
use crate::{Algorithm, Node, Rules};

/// The first nodes of a run, which show whether it has another h.
const SAMPLE: usize = 200;

/// Whether correct programs with these rules extend in one order, but for ties. Depth-first and
/// two-sided searches do not: their order rests on choices that no rule declares.
pub fn order_is_settled(rules: &Rules) -> bool {
    use Algorithm::{Astar, Bfs, Greedy, Ucs};
    matches!(rules.algorithm, Some(Bfs | Ucs | Greedy | Astar)) && !rules.bidirectional
}

/// The flag to try next, for two runs of one algorithm that part.
pub(super) fn hint(
    pair: &Pair<'_>,
    parting: &Difference,
    ignores_ties: bool,
) -> Option<&'static str> {
    let [a, b] = pair.runs().map(|run| &run.header().rules);
    let one_is_recorded = pair.voices[0].is_ours() != pair.voices[1].is_ours();
    match parting.kind {
        _ if a.algorithm.is_none() || a.algorithm != b.algorithm => None,
        _ if one_is_recorded && a.uses_h() && estimates_differ(pair) => Some(
            "the runs have different h; if the program's is meant, give it to `record` with --heuristic",
        ),
        _ if ignores_ties => None,
        _ if parting.tie => Some("--ignore-ties accepts any order among ties"),
        _ if !order_is_settled(a) || !order_is_settled(b) => None,
        Kind::Node | Kind::Verdict | Kind::Children | Kind::Length if one_is_recorded => Some(
            "correct programs differ in what they queue and when they stop; --ignore-ties compares \
             only the order of extensions",
        ),
        _ => None,
    }
}

fn estimates_differ(pair: &Pair<'_>) -> bool {
    let [a, b] = pair.runs();
    let estimates = |node: Node<'_>| {
        let mut twins = a.nodes_at(pair.landmarks.in_a(node.at())?).iter().map(|&it| a.node(it));
        twins.find(|it| it.side() == node.side())?.h().zip(node.h())
    };
    b.nodes().take(SAMPLE).filter_map(estimates).any(|(a, b)| !pair.agree(a, b))
}
