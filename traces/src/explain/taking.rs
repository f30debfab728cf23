//! Why a node was the next out of the queue.

use super::column::Quantity;
use super::number::counted;
use super::precision::{near_ranks, tied};
use super::sentence::Sentence;
use super::voice::Voice;
use crate::{Algorithm, LandmarkId, Node, Order, Side, TieBreak};

/// In a longer queue, a run of our own is trusted to take the first, and ties go unmentioned.
const SHORT_QUEUE: u32 = 500;

/// Where a node stood in the queue that it left.
pub(super) enum Standing<'a> {
    Alone,
    /// With the number of nodes that tied with it, and the landmarks of at least two of them.
    First(u32, Vec<LandmarkId>),
    /// Behind the node that the declared algorithm ranks first.
    Behind(Node<'a>),
    Unranked,
}

impl<'a> Voice<'a> {
    /// The question before a step, with the rule that answers it.
    pub fn question(&self, step: u32) -> Sentence {
        // Only our own rule says which side goes next.
        let side =
            self.run.step(step).node().filter(|_| self.rules().bidirectional && !self.is_ours());
        let side = side.map_or(String::new(), |node| format!("{} ", node.side()));
        let question = Sentence::default().strong(format!("Which {side}node is next?"));
        let ties = self.tie_rule().map_or(String::new(), |rule| format!("; in a tie, {rule}"));
        question
            .plain(self.order().map_or(String::new(), |rule| format!(" The rule: {rule}{ties}.")))
    }

    pub(crate) fn tie_rule(&self) -> Option<String> {
        Some(match self.rules().tie_break? {
            TieBreak::Oldest => "oldest first".into(),
            TieBreak::Newest => "newest first".into(),
            TieBreak::Name => "paths in name order".into(),
            TieBreak::Landmark => "in name order".into(),
            TieBreak::Farthest => format!("greatest {} first", self.notation.z()),
        })
    }

    /// Why it was this node's turn, as the rest of a sentence.
    pub(super) fn turn(&self, node: Node<'a>, standing: &Standing<'a>, with_ties: bool) -> String {
        let ranking = self.ranking();
        let value = ranking.and_then(|it| self.stated(it, node));
        let queue = match (self.rules().bidirectional, node.side()) {
            (false, Side::Forward) => "the queue".into(),
            _ if self.is_ours() => "either queue".into(),
            (_, side) => format!("the {side} queue"),
        };
        match (standing, ranking.zip(value)) {
            (Standing::Alone, None) => format!("the only node in {queue}, {}.", self.values(node)),
            (Standing::Alone, Some((_, value))) => {
                format!("the only node in {queue}, with {value}.")
            }
            (Standing::First(ties, level), Some((_, value))) => {
                let rank = match self.rules().algorithm.map(Algorithm::order) {
                    Some(Order::Deepest) => format!("the greatest in {queue}"),
                    Some(Order::DeepestThenH) => "the least among the deepest nodes".into(),
                    Some(Order::ShallowestThenH) => format!("the least in layer {}", node.depth()),
                    _ => format!("the least in {queue}"),
                };
                let tie = if with_ties { self.tie(node, *ties, level) } else { String::new() };
                format!("{value} is {rank}{tie}.")
            }
            (&Standing::Behind(other), Some((quantity, _))) => {
                self.out_of_turn(quantity, node, other)
            }
            _ => format!("{}.", self.values(node)),
        }
    }

    fn tie(&self, node: Node<'_>, ties: u32, tied: &[LandmarkId]) -> String {
        let others = match tied {
            _ if ties > 2 => counted(ties, "other"),
            [] => return String::new(),
            [at] if *at == node.at() => "another path to it".into(),
            [a, b] if a != b && !tied.contains(&node.at()) => self.names(tied, 2, "other"),
            _ => self.names(tied, 1, "other"),
        };
        let rule = self.tie_rule().filter(|_| self.is_ours());
        format!(", tied with {others}{}", rule.map_or(String::new(), |rule| format!(" ({rule})")))
    }

    fn out_of_turn(&self, quantity: Quantity, node: Node<'_>, other: Node<'_>) -> String {
        let quantity = self.deciding(node, other).unwrap_or(quantity);
        let Some((own, its)) = self.figure(quantity, node).zip(self.figure(quantity, other)) else {
            return format!("{}.", self.values(node));
        };
        let (own, _, its) = self.precision.compare(own, its);
        let own = self.equation(quantity, &own.working);
        format!("{own}, although {} waits with {}.", self.name(other.at()), its.total)
    }

    /// The value by which the algorithm orders two nodes.
    pub(crate) fn deciding(&self, a: Node<'_>, b: Node<'_>) -> Option<Quantity> {
        let layered = self.is(Algorithm::Hill) || self.is(Algorithm::Beam);
        if layered && a.depth() != b.depth() { Some(Quantity::Depth) } else { self.ranking() }
    }

    pub(super) fn standing(&self, node: Node<'a>, step: u32) -> Standing<'a> {
        let length = self.run.queue_len(step - 1);
        if length == 1 {
            return Standing::Alone;
        }
        if self.ranking().is_none() {
            return Standing::Unranked;
        }
        if length > SHORT_QUEUE && self.is_ours() {
            return Standing::First(0, Vec::new());
        }
        // Our two sides take turns by rank. Other programs may alternate in any way.
        let (run, own) = (self.run, [node.side()]);
        if !self.is_ours() && run.side_len(step - 1, node.side()) == 1 {
            return Standing::Alone;
        }
        let sides = if self.is_ours() { Side::ALL } else { &own };
        let mut crowds = run.crowds(step - 1, sides, near_ranks(run, node));
        crowds.sort_unstable_by_key(|it| it.oldest);
        let (mut ties, mut level) = (0, Vec::new());
        for crowd in crowds {
            let other = run.node(crowd.oldest);
            if tied(run, node, other) {
                ties += crowd.count;
                level.extend((other.id() != node.id()).then(|| other.at()));
            } else if run.rank(other) < run.rank(node) {
                let first = match self.is_ours() {
                    true => run.queue_head(step - 1, 1, |_| true).pop(),
                    false => run.side_head(step - 1, node.side(), 1).pop(),
                };
                return Standing::Behind(first.unwrap_or(other));
            }
        }
        // The node itself is one of those counted.
        Standing::First(ties.saturating_sub(1), level)
    }
}
