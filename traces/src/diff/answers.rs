//! Two runs compared by what they say that they found.

use super::{Difference, Kind, PATH_NAMES, Pair};
use crate::explain::precision::agree;
use crate::explain::{Sentence, apart, number, path_text};
use crate::{Answer, LandmarkId, Measure, Node, Outcome, Run, Side, check};

/// A run's answer with the cost that it states, right or wrong.
fn stated(run: &Run) -> Option<Answer> {
    let answer = run.answer()?;
    Some(Answer { cost: run.end().and_then(|end| end.cost).or(answer.cost), ..answer })
}

fn joint(pair: &Pair<'_>, run: usize, path: &[LandmarkId]) -> Vec<LandmarkId> {
    path.iter().map(|&at| pair.landmarks.joint(run, at)).collect()
}

/// How the results differ, if they do: `A gives the cost 3 and B gives the cost 5.`
pub(super) fn unlike(pair: &Pair<'_>) -> Option<String> {
    let (outcomes, answers) = (pair.runs().map(Run::outcome), pair.runs().map(stated));
    let paths =
        [0, 1].map(|run| answers[run].as_ref().map_or(Vec::new(), |it| joint(pair, run, &it.path)));
    let [a, b] = match answers.each_ref().map(|answer| answer.as_ref().and_then(|it| it.cost)) {
        _ if outcomes[0] != outcomes[1] => outcomes.map(|it| format!("ends as “{it}”")),
        [Some(a), Some(b)] if !pair.agree(a, b) => {
            <[_; 2]>::from(apart(a, b)).map(|it| format!("gives the cost {it}"))
        }
        costs if paths[0] != paths[1] => [0, 1].map(|run| {
            let names: Vec<_> = paths[run].iter().map(|&at| pair.name(at)).collect();
            let cost = costs[run].map_or(String::new(), |it| format!(" at cost {}", number(it)));
            format!("gives the path [{}]{cost}", path_text(&names, PATH_NAMES))
        }),
        _ => return None,
    };
    let [first, second] = &pair.labels;
    Some(format!("{first} {a} and {second} {b}."))
}

/// For runs that agree in order: the difference if B states what neither its steps nor A bear out.
pub(super) fn contradiction(pair: &Pair<'_>) -> Option<Difference> {
    if is_borne_out(pair) {
        return None;
    }
    let how = format!("the order agrees, but {}", unlike(pair)?);
    let (steps, sentence) = (pair.runs().map(Run::step_count), Sentence::led("At the end", &how));
    Some(Difference { steps, kind: Kind::Result, tie: false, nodes: [None, None], sentence })
}

fn is_borne_out(pair: &Pair<'_>) -> bool {
    let [a, b] = pair.runs();
    let Some(end) = b.end() else { return true };
    if end.outcome == Outcome::Unreachable {
        return a.outcome() != Outcome::Found || b.bests().is_empty() && waiting_goal(b).is_none();
    }
    let states = end.path.is_some() || end.cost.is_some();
    let Some(answer) = stated(b).filter(|_| states) else { return true };
    let best = b.bests().last().map(|best| (b.path_of(best), best.cost));
    let found = best.or_else(|| waiting_goal(b).map(|node| (node.path(), node.z())));
    let found = found.map(|(path, cost)| (joint(pair, 1, &path), Some(cost)));
    let model = a.answer().map(|it| (joint(pair, 0, &it.path), it.cost));

    let path = joint(pair, 1, &answer.path);
    let searched = b.find_path(&answer.path).map(Node::z);
    let price = searched.or_else(|| check::path_cost(b, &answer.path));
    let by_depth = [a, b].iter().any(|run| run.header().rules.measure() == Measure::Depth);
    let equal = |a: Option<f64>, b: Option<f64>| a.zip(b).is_some_and(|(a, b)| agree(a, b));
    let counts_moves = by_depth && end.cost == Some(path.len() as f64 - 1.0);
    found.into_iter().chain(model).any(|(other, cost)| {
        let as_good = if by_depth { path.len() == other.len() } else { equal(price, cost) };
        let same_ends = (path.first(), path.last()) == (other.first(), other.last());
        // With no map, a path that B never searched has only its stated cost to go by.
        let unpriced =
            price.is_none() && b.map().is_none() && end.cost.is_none_or(|_| equal(end.cost, cost));
        let fits = path == other || same_ends && (price.is_some() && as_good || unpriced);
        fits && (end.cost.is_none()
            || counts_moves
            || [cost, price].iter().any(|&it| equal(end.cost, it)))
    })
}

/// The cheapest node that was queued at a goal and never left the queue.
fn waiting_goal(run: &Run) -> Option<Node<'_>> {
    let nodes = run.header().goals.iter().flat_map(|&at| run.nodes_at(at)).map(|&id| run.node(id));
    let waiting = nodes.filter(|node| node.side() == Side::Forward && node.left().is_none());
    waiting.min_by(|a, b| a.z().total_cmp(&b.z()))
}
