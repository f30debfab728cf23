//! Two runs compared step by step.

use rayon::prelude::*;

use super::choice::{Choice, lead};
use super::{Difference, Kind, PATH_NAMES, Pair, answers};
use crate::explain::{Sentence, apart, count, counted, visible};
use crate::{Event, LandmarkId, Node, NodeId, Outcome, Side, Step, Verdict};

/// A [`Difference`] before it has its step.
struct Found<'a> {
    kind: Kind,
    tie: bool,
    nodes: [Option<Node<'a>>; 2],
    how: String,
}

impl<'a> Found<'a> {
    fn new(kind: Kind, nodes: [Option<Node<'a>>; 2], how: String) -> Self {
        Self { kind, tie: false, nodes, how }
    }
}

pub(super) fn parting(pair: &Pair<'_>) -> Option<Difference> {
    let counts = pair.runs().map(|run| run.step_count());
    let shared = counts[0].min(counts[1]);
    let in_steps = (plain_agreement(pair, shared)..shared + 1)
        .into_par_iter()
        .by_exponential_blocks()
        .find_map_first(|number| {
            let steps = pair.runs().map(|run| run.step(number));
            Some((number, active(pair, steps).or_else(|| children(pair, steps))?))
        });
    let (step, Found { kind, tie, nodes, how }) = match in_steps {
        Some(found) => found,
        None if counts[0] != counts[1] => (shared + 1, length(pair, shared)),
        None => (shared, result(pair)?),
    };
    let place = if step == 0 { "At the start".into() } else { format!("Step {}", count(step)) };
    let (sentence, nodes) =
        (Sentence::led(lead(&place, tie), &how), nodes.map(|it| it.map(Node::id)));
    Some(Difference { steps: [step; 2], kind, tie, nodes, sentence })
}

/// How many steps, from the opening on, are the same down to the numbers of their nodes. That is
/// far quicker to see, and is how two runs of one program agree.
fn plain_agreement(pair: &Pair<'_>, shared: u32) -> u32 {
    let [a, b] = pair.runs();
    let unlike_nodes = |(a, b): (Node<'_>, Node<'_>)| {
        let facts = |it: Node<'_>| (it.parent().map(Node::id), it.side(), it.z(), it.h());
        a.at() != pair.landmarks.joint(1, b.at()) || facts(a) != facts(b)
    };
    let unlike_steps = |&number: &u32| {
        let facts = |it: Step<'_>| (it.node().map(Node::id), it.verdict(), it.node_count());
        let logs_values = |it: Step<'_>| matches!(it.extras().next(), Some(Event::Pop(_)));
        let [a, b] = [a.step(number), b.step(number)];
        facts(a) != facts(b) || logs_values(a) || logs_values(b)
    };
    let (node, step) = rayon::join(
        || a.nodes().zip(b.nodes()).position(unlike_nodes),
        || (0..shared + 1).find(unlike_steps),
    );
    let queueing = node.map(|id| a.node(NodeId(id as u32)).queued());
    queueing.into_iter().chain(step).min().unwrap_or(shared + 1)
}

/// Whether two nodes have one path, given that the runs agree on the steps before `now`.
#[inline(always)]
fn same_path(pair: &Pair<'_>, a: Node<'_>, b: Node<'_>, now: u32) -> bool {
    let taken = |node: Node<'_>| node.taken().filter(|&step| step < now);
    let known = |a, b| taken(a).is_some_and(|step| Some(step) == taken(b));
    (a.depth(), a.side()) == (b.depth(), b.side())
        && pair.agree(a.z(), b.z())
        && (a.lineage().zip(b.lineage()).take_while(|&(a, b)| !known(a, b)))
            .all(|(a, b)| a.at() == pair.landmarks.joint(1, b.at()))
}

#[inline]
fn active<'a>(pair: &Pair<'a>, steps: [Step<'a>; 2]) -> Option<Found<'a>> {
    let nodes = [steps[0].node()?, steps[1].node()?];
    if !same_path(pair, nodes[0], nodes[1], steps[0].number()) {
        return Some(choice(pair, nodes, steps[0].number()));
    }
    let logged = [0, 1].map(|run| match steps[run].extras().next() {
        Some(Event::Pop(pop)) => pop.z.unwrap_or(nodes[run].z()),
        _ => nodes[run].z(),
    });
    if !pair.agree(logged[0], logged[1]) {
        return Some(values(pair, "take out", nodes, pair.notation.z(), logged));
    }
    let verdicts = [steps[0].verdict()?, steps[1].verdict()?];
    (!same_verdict(pair, verdicts)).then(|| verdict(pair, steps, nodes, verdicts))
}

/// Other programs may not tell a dead end from an extension, nor say why they cut a node.
#[inline]
fn same_verdict(pair: &Pair<'_>, [a, b]: [Verdict; 2]) -> bool {
    a == b
        || (a.extends() && b.extends() && !pair.voices.iter().all(|voice| voice.is_ours()))
        || (a.prunes() && b.prunes() && [a, b].contains(&Verdict::Pruned))
}

fn choice<'a>(pair: &Pair<'a>, nodes: [Node<'a>; 2], step: u32) -> Found<'a> {
    let passed = [
        pair.runs()[0].queued(step - 1).find(|&it| same_path(pair, it, nodes[1], step)),
        pair.runs()[1].queued(step - 1).find(|&it| same_path(pair, nodes[0], it, step)),
    ];
    let tellings: [&dyn Fn(usize) -> String; 3] = [
        &|run| pair.voices[run].name(nodes[run].at()),
        &|run| format!("[{}]", pair.voices[run].path(nodes[run], PATH_NAMES)),
        &|run| format!("{} (node {})", pair.voices[run].name(nodes[run].at()), nodes[run].id()),
    ];
    let [a, b] = tellings
        .map(|tell| [tell(0), tell(1)])
        .into_iter()
        .find(|[a, b]| a != b)
        .unwrap_or_default();
    let held = match passed.map(|it| it.is_some()) {
        [true, true] => format!("both queues hold {a} and {b}; "),
        [false, true] => format!("{b} is not in the queue of {}; ", pair.labels[0]),
        [true, false] => format!("{a} is not in the queue of {}; ", pair.labels[1]),
        [false, false] => String::new(),
    };
    let choices = [0, 1].map(|run| Choice::of(&pair.voices[run], nodes[run], passed[run]));
    let takes =
        |run: usize, name| format!("{} takes {name}{}", pair.labels[run], choices[run].grounds);
    let how = format!("{held}{}, {}.", takes(0, a), takes(1, b));
    Found { tie: Choice::only_a_tie(&choices), ..Found::new(Kind::Node, nodes.map(Some), how) }
}

fn verdict<'a>(
    pair: &Pair<'a>,
    steps: [Step<'a>; 2],
    nodes: [Node<'a>; 2],
    verdicts: [Verdict; 2],
) -> Found<'a> {
    let does = |run: usize| {
        let deed = match verdicts[run] {
            Verdict::Goal => "finds a goal",
            Verdict::NonOptimal => "cuts it as non-optimal",
            Verdict::Detour if pair.voices[run].is_tie(steps[run]) => "cuts it as a tie",
            Verdict::Detour => "cuts it as a detour",
            Verdict::DeadEnd => "finds a dead end",
            Verdict::Extended => "extends it",
            Verdict::OverBound => "cuts it at the bound",
            Verdict::Pruned => "cuts it",
        };
        format!("{} {deed}", pair.labels[run])
    };
    // The run that does not simply extend has the more to explain, so it comes last.
    let last = usize::from(verdicts[1] != Verdict::Extended);
    let grounds = pair.voices[last].grounds(steps[last], nodes[last]).unwrap_or_default();
    let name = pair.voices[0].name(nodes[0].at());
    let how = format!("both take {name}; {}, but {}: {grounds}", does(1 - last), does(last));
    Found::new(Kind::Verdict, nodes.map(Some), how)
}

fn values<'a>(
    pair: &Pair<'a>,
    deed: &str,
    nodes: [Node<'a>; 2],
    letter: &str,
    [a, b]: [f64; 2],
) -> Found<'a> {
    let (voice, [first, second], (a, b)) = (&pair.voices[0], &pair.labels, apart(a, b));
    let from =
        nodes[0].parent().map_or(String::new(), |it| format!(" via {}", voice.name(it.at())));
    let name = voice.name(nodes[0].at());
    let how =
        format!("both {deed} {name}{from}, but {letter} is {a} in {first} and {b} in {second}.");
    Found::new(Kind::Values, nodes.map(Some), how)
}

#[inline]
fn children<'a>(pair: &Pair<'a>, steps: [Step<'a>; 2]) -> Option<Found<'a>> {
    type Key = (bool, Side, LandmarkId);
    let key = |run, it: Node<'_>| -> Key {
        (it.depth() > 0, it.side(), pair.landmarks.joint(run, it.at()))
    };
    let estimates = |a: Node<'_>, b: Node<'_>| a.h().zip(b.h()).filter(|&(a, b)| !pair.agree(a, b));
    let alike = |(a, b): (Node<'_>, Node<'_>)| {
        key(0, a) == key(1, b) && pair.agree(a.z(), b.z()) && estimates(a, b).is_none()
    };
    let [ours, theirs] = steps.map(Step::pushed);
    if ours.len() == theirs.len() && ours.zip(theirs).all(alike) {
        return None;
    }
    let lists =
        [0, 1].map(|run| steps[run].pushed().map(|it| (key(run, it), it)).collect::<Vec<_>>());
    if let Some(unlike) = pair.first_unlike(lists.clone(), |(key, node)| (*key, node.z())) {
        return Some(match unlike.map(|it| it.map(|(_, node)| node)) {
            [Some(a), Some(b)] => values(pair, "queue", [a, b], pair.notation.z(), [a.z(), b.z()]),
            [a, b] => lone_child(pair, steps, usize::from(a.is_none()), a.or(b)?),
        });
    }
    let theirs: rustc_hash::FxHashMap<_, _> = lists[1].iter().copied().collect();
    lists[0].iter().find_map(|(key, a)| {
        let b = *theirs.get(key)?;
        Some(values(pair, "queue", [*a, b], pair.notation.h(), estimates(*a, b)?.into()))
    })
}

fn lone_child<'a>(pair: &Pair<'a>, steps: [Step<'a>; 2], run: usize, child: Node<'a>) -> Found<'a> {
    let (label, other, name) = (&pair.labels[run], 1 - run, pair.voices[run].name(child.at()));
    let joint = pair.landmarks.joint(run, child.at());
    let skip = steps[other].skipped().find(|skip| pair.landmarks.joint(other, skip.at) == joint);
    let excuse = skip.map_or(String::new(), |skip| match skip.reason.word() {
        "" => format!("; {} skips it", pair.labels[other]),
        reason => format!("; {} skips it as “{}”", pair.labels[other], visible(reason)),
    });
    let how = match (child.parent(), child.side()) {
        (Some(parent), _) => {
            let (parent, z) = (pair.voices[run].name(parent.at()), pair.notation.z());
            let value = pair.voices[run].number(child.z());
            format!(
                "both take {parent}, but only {label} queues {name} with {z} = {value}{excuse}."
            )
        }
        (None, Side::Backward) => format!("only {label} also searches backward from {name}."),
        (None, Side::Forward) if steps[run].number() > 0 => {
            format!("only {label} starts over from {name}.")
        }
        (None, Side::Forward) => format!("only {label} starts from {name}."),
    };
    Found::new(Kind::Children, [0, 1].map(|it| (it == run).then_some(child)), how)
}

fn length<'a>(pair: &Pair<'a>, shared: u32) -> Found<'a> {
    let nodes = pair
        .runs()
        .map(|run| (run.step_count() > shared).then(|| run.step(shared + 1).node()).flatten());
    let longer = usize::from(nodes[0].is_none());
    let shorter = pair.runs()[1 - longer];
    let ending = match shorter.outcome() {
        Outcome::Stopped => "has hit its step limit",
        Outcome::Incomplete => "is cut off",
        _ if shorter.queue_len(shared) == 0 => "has emptied its queue",
        Outcome::Found => "has stopped at its goal",
        Outcome::Unreachable => "has given up",
    };
    let next = nodes[longer].map(|node| pair.voices[longer].name(node.at())).unwrap_or_default();
    let [ends, goes] = [1 - longer, longer].map(|run| &pair.labels[run]);
    let more = counted(pair.runs()[longer].step_count() - shared, "more step");
    Found::new(
        Kind::Length,
        nodes,
        format!("{ends} {ending}, while {goes} takes {next} and has {more} in all."),
    )
}

fn result<'a>(pair: &Pair<'a>) -> Option<Found<'a>> {
    let how = format!("the steps are the same, but {}", answers::unlike(pair)?);
    Some(Found::new(Kind::Result, [None, None], how))
}
