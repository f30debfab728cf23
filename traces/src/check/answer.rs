//! Is the answer a path of the map, at its stated cost, and as good as the algorithm promises?

use super::audit::Audit;
use super::case::{Case, when};
use super::distances::{Distances, Truth};
use super::ground::Ground;
use super::moves::why_illegal;
use super::pruning::VISITED_IN_A_ROUND;
use super::report::{Finding, Kind};
use crate::explain::{apart, counted, number};
use crate::{Algorithm, Answer, GoalTest, LandmarkId, Node, Outcome, Side, Until, Verdict};

/// For a recursive search, which has no queue to look at.
const LEAVES_EARLY: &str = "Look at the loop over the neighbours: when a child finds nothing, it \
    must go on to the next one, not return.";

/// How an answer compares with the best there is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    Best,
    Worse,
    Unknown,
}

pub fn check(audit: &mut Audit<'_>, truth: Option<&Truth<'_>>) -> Quality {
    let case = audit.case;
    let (Some(ground), Some(start)) = (&case.ground, case.start) else { return Quality::Unknown };
    let cut_short = match case.run.outcome() {
        Outcome::Stopped => "The answer: the search was stopped at its step limit.",
        Outcome::Incomplete => "The answer: the trace ends before the search does. Log an \"end\".",
        Outcome::Found | Outcome::Unreachable => "",
    };
    let Some(distances) = truth.map(|it| &it.forward).filter(|_| cut_short.is_empty()) else {
        let no_goal = "The answer: the trace names no goal.";
        audit.ledger.unchecked(if cut_short.is_empty() { no_goal } else { cut_short });
        return Quality::Unknown;
    };
    let Some(answer) = case.run.answer() else { return check_no_path(audit, distances, start) };
    let cost = match cost_of(case, ground, &answer.path) {
        Ok(cost) => cost,
        Err(finding) => {
            audit.ledger.add(*finding);
            return Quality::Unknown;
        }
    };
    let drift = check_stated_cost(audit, &answer, cost);
    let found = if case.by_depth() { answer.path.len() as f64 - 1.0 } else { cost };
    let best = distances.from(start).unwrap_or(found);
    if !case.worse(found - drift, best) {
        audit.ledger.confirm(match case.by_depth() {
            true => format!("No path has fewer connections than the answer's {}.", number(found)),
            false => format!("No path costs less than the answer's {}.", number(found)),
        });
        return Quality::Best;
    }
    let path = distances.path(start);
    let (worse, better) = apart(found, best);
    let (verb, unit) = if case.by_depth() { ("has", " connections") } else { ("costs", "") };
    let mut message =
        format!("The answer {verb} {worse}{unit}, but {} {verb} {better}.", case.path(&path));
    match excuse(audit, found - drift, best) {
        Some(excuse) => audit.ledger.note(format!("{message} {excuse}")),
        None => {
            let lost = last_on_course(case, distances, &path);
            message += &where_lost(case, lost);
            let hint = recursion_hint(audit, lost).unwrap_or_else(|| stopping_hint(case));
            let finding = Finding::new(case.run.step_count(), Kind::NotOptimal, message);
            audit.ledger.add(with_proof(finding.hint(hint), lost, path));
        }
    }
    Quality::Worse
}

fn check_no_path(audit: &mut Audit<'_>, distances: &Distances<'_>, start: LandmarkId) -> Quality {
    let case = audit.case;
    let Some(best) = distances.from(start) else {
        audit.ledger.confirm("No path leads to the goal, as the search says.");
        return Quality::Best;
    };
    let path = distances.path(start);
    let length = match case.by_depth() {
        true => format!("of {}", counted(path.len() - 1, "connection")),
        false => format!("that costs {}", number(best)),
    };
    let message =
        format!("The search ends with no path, but there is one {length}: {}.", case.path(&path));
    if case.is(Algorithm::Beam) {
        audit.ledger.note(format!("{message} A beam may lose every path."));
        return Quality::Worse;
    }
    let at_goal = |node: &Node<'_>| node.side() == Side::Forward && case.is_goal(node.at());
    let lost = last_on_course(case, distances, &path);
    let hint = match case.run.nodes().filter(at_goal).any(|node| node.taken().is_some()) {
        true => {
            "The goal was taken out and not recognised: look at the goal test, which may compare objects rather than places."
        }
        false => recursion_hint(audit, lost).unwrap_or(
            "Look at the loop's condition: it may give up only when the queue is empty.",
        ),
    };
    let message = message + &where_lost(case, lost);
    let finding = Finding::new(case.run.step_count(), Kind::MissedPath, message);
    audit.ledger.add(with_proof(finding.hint(hint), lost, path));
    Quality::Worse
}

/// What a path really costs, or why it is no answer.
fn cost_of(case: &Case<'_>, ground: &Ground<'_>, path: &[LandmarkId]) -> Result<f64, Box<Finding>> {
    let fault = |what: String, hint: &str, marked: &[LandmarkId]| {
        let finding =
            Finding::new(case.run.step_count(), Kind::WrongPath, format!("The answer {what}."));
        Box::new(finding.hint(hint).marking(marked.iter().copied()))
    };
    let (Some(&first), Some(&last), Some(start)) = (path.first(), path.last(), case.start) else {
        return Err(fault(
            "is an empty path".into(),
            "To say that there is no path, log \"path\": null.",
            &[],
        ));
    };
    if first != start {
        let hint = match last == start {
            true => "It runs from the goal to the start: reverse it after following the parents.",
            false => "The loop that follows the parents may stop one short, at the node with none.",
        };
        let what = format!("begins at {}, but the start is {}", case.name(first), case.name(start));
        return Err(fault(what, hint, &[first]));
    }
    if !case.is_goal(last) {
        let hint = "Look at the goal test, and at whether the goal itself is put on the path.";
        return Err(fault(
            format!("ends at {}, which is not a goal", case.name(last)),
            hint,
            &[last],
        ));
    }
    let mut total = 0.0;
    for pair in path.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let jump = || ground.jump(from, to).filter(|_| case.may_jump());
        let Some(ticks) = ground.leg(from, to).or_else(jump) else {
            let (reason, _) = why_illegal(case, from, to);
            let what = format!("goes from {} to {}, but {reason}", case.name(from), case.name(to));
            return Err(fault(
                what,
                "Look at where parents are stored, and at the loop that follows them.",
                pair,
            ));
        };
        total += ground.value(ticks);
    }
    Ok(total)
}

/// Checks the cost that the run gives. Returns how far rounding may have led the search astray.
fn check_stated_cost(audit: &mut Audit<'_>, answer: &Answer, cost: f64) -> f64 {
    let case = audit.case;
    let searched = case.run.bests().iter().rfind(|best| case.run.path_of(best) == answer.path);
    let logged =
        || searched.map(|it| it.cost).or_else(|| Some(case.run.find_path(&answer.path)?.z()));
    let said = case.run.end().and_then(|end| end.cost);
    let Some(stated) = said.or_else(logged) else { return 0.0 };
    // The moves of a searched path have been checked one by one, which allows for rounding that
    // adds up and for the dearer of two parallel connections.
    if searched.is_some_and(|best| case.tolerance.same(best.cost, stated))
        && !audit.ledger.has(Kind::WrongCost)
    {
        let rounding =
            (f64::from(f32::EPSILON) * cost + case.tolerance.absolute) * answer.path.len() as f64;
        return if case.run.header().unit.is_some() {
            0.0
        } else {
            rounding.min(2.0 * (stated - cost).abs())
        };
    }
    let counts_moves = case.by_depth() && stated == answer.path.len() as f64 - 1.0;
    if !case.tolerance.same(stated, cost) && !counts_moves {
        let (stated_text, cost) = apart(stated, cost);
        let claim = if said.is_some() { "is said to cost" } else { "was searched with z" };
        let message = format!(
            "The answer {claim} {stated_text}, but its moves add up to {cost}: {}.",
            case.path(&answer.path)
        );
        let hint = match case.run.bests().last() {
            Some(best) if case.tolerance.same(best.cost, stated) => {
                "The search did find a path of that cost, but this is another: set a landmark's \
                 parent whenever its z falls, and only then."
            }
            _ => "Look at which value is returned as the cost: it is the goal's z.",
        };
        let finding = Finding::new(case.run.step_count(), Kind::WrongPath, message);
        audit.ledger.add(finding.hint(hint).marking(answer.path.last().copied()));
    }
    0.0
}

/// Why the declared rules allow an answer that is worse than the best, if they do.
fn excuse(audit: &Audit<'_>, found: f64, best: f64) -> Option<String> {
    let (case, rules) = (audit.case, audit.case.rules);
    let stops_at_first = rules.until != Some(Until::Optimal);
    let allowed = |rule: &str| Some(format!("The declared {rule} allows that."));
    match (rules.prune, audit.allowed_loss) {
        _ if case.run.end().is_some_and(|end| end.optimal) => None,
        _ if rules.algorithm.is_none() => {
            Some("That is a fault if the algorithm promises the best path.".into())
        }
        _ if !case.seeks_best() => {
            Some(format!("This {} search does not promise the best path.", case.algorithm()))
        }
        _ if case.weight > 1.0 && !case.worse(found, best * case.weight) => {
            allowed(&format!("weight of {}", number(case.weight)))
        }
        (Some(prune), Some(step)) => Some(format!(
            "The declared \"prune\": \"{prune}\" allows that: step {step} is the first to ignore a better way."
        )),
        _ if rules.goal_test == GoalTest::Queued && stops_at_first && !case.is(Algorithm::Bfs) => {
            allowed("goal test on queueing")
        }
        _ if case.two_sided && rules.until == Some(Until::First) => {
            allowed("stop at the first meeting")
        }
        _ => None,
    }
}

fn stopping_hint(case: &Case<'_>) -> &'static str {
    let took_goal = case.run.tally(case.run.step_count()).of(Verdict::Goal) > 0;
    let searched_better = case.run.answer().zip(case.run.bests().last());
    match searched_better {
        _ if case.two_sided => {
            "The first meeting need not be the best. Keep the best meeting over every connection \
             scanned, and stop only when the two queues cannot beat it."
        }
        Some((answer, best)) if case.run.path_of(best) != answer.path => {
            "The search found another path than it returns: set a landmark's parent whenever its z \
             falls, and only then."
        }
        _ if !took_goal => {
            "The search stopped before the goal was taken out. Move the goal test from where \
             neighbours are queued to just after the pop."
        }
        _ => "Look at the stopping rule: no node that could still do better may be left waiting.",
    }
}

/// The last node that was still on a better path, and that path's next landmark.
type Lost<'a> = (Node<'a>, Option<LandmarkId>);

/// Adds the better path, and marks where it was lost, or else its goal.
fn with_proof(finding: Finding, lost: Option<Lost<'_>>, path: Vec<LandmarkId>) -> Finding {
    match lost {
        Some((node, _)) => finding.about(node),
        None => finding.marking(path.last().copied()),
    }
    .proved_by(path)
}

/// Where to look if a recursive search extended a node and left the better path.
fn recursion_hint(audit: &Audit<'_>, lost: Option<Lost<'_>>) -> Option<&'static str> {
    let (node, next) = lost.filter(|_| audit.late_children)?;
    let run = audit.case.run;
    let round = |node| run.round_of(node).map(|it| it.first_node);
    let was_visited = run.nodes_at(next?).iter().any(|&it| round(it) == round(node.id()));
    let hint = if was_visited && audit.case.deepens() { VISITED_IN_A_ROUND } else { LEAVES_EARLY };
    node.verdict()?.extends().then_some(hint)
}

fn last_on_course<'a>(
    case: &Case<'a>,
    distances: &Distances<'_>,
    path: &[LandmarkId],
) -> Option<Lost<'a>> {
    let run = case.run;
    let any_will_do = !case.seeks_best() && run.outcome() == Outcome::Unreachable;
    let total = path.first().and_then(|&start| distances.from(start)).unwrap_or(0.0);
    // Of a search in rounds, the first that had room for the path should have found it.
    let rounds = run.rounds();
    let roomy = rounds.iter().position(|it| it.bound.is_some_and(|it| !case.worse(total, it)));
    let place = roomy.unwrap_or(rounds.len().saturating_sub(1));
    let first = |place: usize| rounds.get(place).map(|round| round.first_node.0);
    let round = first(place).unwrap_or(0)..first(place + 1).unwrap_or(u32::MAX);
    let on_course = |at: LandmarkId| {
        let rest = distances.from(at)?;
        let nodes = run.nodes_at(at).iter().map(|&id| run.node(id));
        let nodes = nodes.filter(|it| round.contains(&it.id().0) && it.side() == Side::Forward);
        let nodes = nodes.filter(|&it| any_will_do || !case.worse(case.measure(it) + rest, total));
        nodes.max_by_key(|it| (it.verdict().is_some_and(Verdict::extends), it.left().is_none()))
    };
    let mut places = path.iter().enumerate().rev().filter(|_| !case.two_sided);
    places.find_map(|(i, &at)| Some((on_course(at)?, path.get(i + 1).copied())))
}

/// A sentence on what became of that node.
fn where_lost(case: &Case<'_>, lost: Option<Lost<'_>>) -> String {
    let Some((node, next)) = lost else { return String::new() };
    let value = format!("{} {}", case.measure_name(), number(case.measure(node)));
    let name = node.name();
    match (node.left(), node.verdict(), next) {
        (None, ..) => {
            let sum =
                case.h(node).filter(|_| case.uses_h()).map(|h| format!(" and h {}", number(h)));
            format!(
                " On that path, {name} was queued {} with {value}{}, and never taken out.",
                when(node.queued()),
                sum.unwrap_or_default()
            )
        }
        (Some(step), Some(Verdict::Extended | Verdict::DeadEnd), Some(next)) => {
            let mut parents =
                case.run.nodes_at(next).iter().filter_map(|&it| case.run.node(it).parent());
            let how =
                if parents.any(|it| it.id() == node.id()) { " at the right cost" } else { "" };
            format!(
                " That path was lost at step {step}, which extended {name} and did not go on to {}{how}.",
                case.name(next)
            )
        }
        (Some(step), Some(verdict), _) if !verdict.prunes() => {
            format!(" Step {step} took {name} out with {value}.")
        }
        (Some(step), ..) => {
            format!(" That path was lost at step {step}, which cut {name} with {value}.")
        }
    }
}
