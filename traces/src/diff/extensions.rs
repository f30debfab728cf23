//! Two runs compared by the order in which they extend landmarks.

use rustc_hash::FxHashSet;

use super::choice::{Choice, lead};
use super::{Difference, Extended, Handwritten, Kind, LandmarkSet, Pair, referee};
use crate::explain::{Sentence, count};
use crate::{LandmarkId, Node, NodeId, Result, Run, Until, Verdict};

/// An extension, or the taking of a goal.
#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    /// In the joint numbering.
    pub at: LandmarkId,
    pub is_goal: bool,
    pub step: u32,
}

/// The moves of a run or of a handwritten answer.
pub(super) struct Order<'a> {
    pub moves: Vec<Move>,
    /// The run that made them, unless they are handwritten.
    pub run: Option<&'a Run>,
    /// The step after the last that is compared.
    pub end: u32,
    /// Whether the comparison ends at the first goal.
    pub to_goal: bool,
}

pub(super) fn stops_at_first_goal(run: &Run) -> bool {
    run.header().rules.until == Some(Until::First)
        || run.bests().first().is_some_and(|best| best.step == run.step_count())
}

/// The last step that is compared.
fn last_step(run: &Run, to_goal: bool) -> u32 {
    run.bests().first().filter(|_| to_goal).map_or(run.step_count(), |best| best.step)
}

/// The moves of A, for 0, or of B.
pub(super) fn moves(pair: &Pair<'_>, which: usize, to_goal: bool) -> impl Iterator<Item = Move> {
    let run = pair.runs()[which];
    run.steps().take(last_step(run, to_goal) as usize).filter_map(move |step| {
        let verdict = step.verdict().filter(|verdict| !verdict.prunes())?;
        let at = pair.landmarks.joint(which, step.node()?.at());
        Some(Move { at, is_goal: verdict == Verdict::Goal, step: step.number() })
    })
}

impl<'a> Order<'a> {
    /// The moves of A, for 0, or of B.
    pub fn of(pair: &Pair<'a>, which: usize, to_goal: bool) -> Self {
        let run = pair.runs()[which];
        let last = last_step(run, to_goal);
        let end = last + u32::from(last == 0 || run.step(last).verdict() != Some(Verdict::Goal));
        Self { moves: moves(pair, which, to_goal).collect(), run: Some(run), end, to_goal }
    }

    /// An answer stops at the first goal unless it goes on past one. It may leave the goal out.
    pub fn of_answer(a: &Run, answer: &Handwritten) -> Self {
        let found = a.bests().iter().filter(|best| best.backward.is_none());
        let goals =
            found.map(|best| a.node(best.node).at()).chain(a.header().goals.iter().copied());
        let mut goals: FxHashSet<_> = goals.collect();
        // In a two-sided search each end is first a root to extend, and then the other side's goal.
        let mut roots = FxHashSet::default();
        if let (true, Some(start)) = (a.header().rules.bidirectional, a.header().start) {
            roots = &goals ^ &FxHashSet::from_iter([start]);
            goals.insert(start);
        }
        let mut is_goal = |at| goals.contains(&at) && !roots.remove(&at);
        let moves =
            (1..).zip(&answer.landmarks).map(|(step, &at)| Move { at, is_goal: is_goal(at), step });
        let mut moves: Vec<_> = moves.collect();
        let first_goal = moves.iter().position(|it| it.is_goal);
        let before_goal =
            a.bests().first().map_or(0, |best| a.tally(best.step).extended() as usize);
        let stops = first_goal.map_or(moves.len() <= before_goal, |place| place + 1 == moves.len());
        let to_goal = (stops && !a.header().rules.bidirectional) || stops_at_first_goal(a);
        moves.truncate(first_goal.filter(|_| to_goal).map_or(moves.len(), |place| place + 1));
        let end = moves.last().map_or(1, |last| last.step + u32::from(!last.is_goal));
        Self { moves, run: None, end, to_goal }
    }

    pub fn extensions(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(|it| !it.is_goal)
    }

    /// The active node of one of its moves.
    pub fn node(&self, made: &Move) -> Option<Node<'a>> {
        self.run?.step(made.step).node()
    }

    /// Where its extension with this number, from 0, is or would be.
    pub fn place(&self, extension: usize) -> (u32, Option<NodeId>) {
        let made = self.extensions().nth(extension);
        made.map_or((self.end, None), |made| (made.step, self.node(made).map(Node::id)))
    }
}

/// The difference at an extension, counted from 0.
pub(super) fn difference(
    orders: &[Order<'_>; 2],
    extension: usize,
    kind: Kind,
    tie: bool,
    how: &str,
) -> Difference {
    let places = orders.each_ref().map(|order| order.place(extension));
    let sentence = Sentence::led(lead(&format!("Extension {}", count(extension + 1)), tie), how);
    Difference { steps: places.map(|it| it.0), kind, tie, nodes: places.map(|it| it.1), sentence }
}

pub(super) fn parting(
    pair: &Pair<'_>,
    orders: &[Order<'_>; 2],
    ignore_ties: bool,
) -> Result<Option<Difference>> {
    let [ours, theirs] = orders.each_ref().map(Order::extensions);
    let shared = ours.zip(theirs).take_while(|(a, b)| a.at == b.at).count();
    let next = orders.each_ref().map(|order| order.extensions().nth(shared));
    let (kind, tie, how) = match next {
        [None, None] => return Ok(None),
        _ if ignore_ties => return referee::parting(pair, orders),
        [Some(a), Some(b)] => {
            let choices = [(0, a, b), (1, b, a)].map(|(run, own, other)| {
                let Some(node) = orders[run].node(own) else {
                    return Choice { grounds: String::new(), tie: None };
                };
                Choice::of(&pair.voices[run], node, waiting(pair, run, other.at, own.step))
            });
            let extends = |run: usize, at| {
                format!("{} extends {}{}", pair.labels[run], pair.name(at), choices[run].grounds)
            };
            (
                Kind::Node,
                Choice::only_a_tie(&choices),
                format!("{}, {}.", extends(0, a.at), extends(1, b.at)),
            )
        }
        [Some(more), None] | [None, Some(more)] => {
            let longer = usize::from(next[0].is_none());
            let [ends, goes] = [1 - longer, longer].map(|run| &pair.labels[run]);
            let at_goal = orders[1 - longer].moves.last().is_some_and(|last| last.is_goal);
            let ending =
                if at_goal && orders[0].to_goal { "takes the goal" } else { "extends no more" };
            (
                Kind::Length,
                false,
                format!("{goes} extends {}, while {ends} {ending}.", pair.name(more.at)),
            )
        }
    };
    Ok(Some(difference(orders, shared, kind, tie, &how)))
}

/// The first in rank of the nodes that waited at a landmark as a step began.
fn waiting<'a>(pair: &Pair<'a>, which: usize, joint: LandmarkId, step: u32) -> Option<Node<'a>> {
    let (run, at) = (pair.runs()[which], pair.landmarks.own(which, joint)?);
    run.queue_head(step - 1, 1, |node| node.at() == at).pop()
}

/// Who extended what, given the moves of A, for 0, and of B.
pub(super) fn sets<Moves: Iterator<Item = Move>>(
    pair: &Pair<'_>,
    moves: impl Fn(usize) -> Moves + Sync,
) -> Extended {
    let count = pair.runs().iter().map(|run| run.landmark_count()).sum();
    let extended = |run| moves(run).filter(|it| !it.is_goal).map(|it| it.at);
    let set = |run| LandmarkSet::of(count, extended(run));
    let (ours, theirs) = rayon::join(|| set(0), || set(1));
    let both = ours.intersection(&theirs);
    let (only_a, only_b) =
        rayon::join(|| ours.beyond(&both, extended(0)), || theirs.beyond(&both, extended(1)));
    let only_b = only_b.into_iter().filter_map(|at| pair.landmarks.own(1, at)).collect();
    Extended { only_a, only_b, both }
}
