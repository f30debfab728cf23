//! The narrator of one run.

use super::column::Quantity;
use super::escape::visible;
use super::notation::Notation;
use super::number::counted;
use super::precision::{Figure, Precision, agree};
use super::prose::{clipped, listed, separator};
use super::title;
use crate::{Algorithm, LandmarkId, Node, NodeId, Order, Rules, Run};

/// How many of the first nodes, and how many spread over the run, set its manner of printing.
const SAMPLE: u32 = 512;

/// The most characters of a name in a sentence.
const NAME_LENGTH: usize = 28;

/// Says what happened in a run. Making one looks at only a sample of the nodes.
#[derive(Debug, Clone)]
pub struct Voice<'a> {
    pub(crate) run: &'a Run,
    pub(super) notation: Notation,
    pub(crate) precision: Precision,
    pub(super) has_h: bool,
    /// Whether the nodes carry an f that is not just what their algorithm sorts by.
    pub(super) has_own_priority: bool,
    pub(super) separator: &'static str,
}

impl<'a> Voice<'a> {
    /// The voice of a run.
    pub fn new(run: &'a Run, notation: Notation) -> Self {
        let nodes = run.node_count();
        let spread = (SAMPLE..nodes).step_by((nodes / SAMPLE).max(1) as usize);
        let ids = (0..nodes.min(SAMPLE)).chain(spread);
        let sample: Vec<_> = ids.map(|id| run.node(NodeId(id))).collect();
        let own_priority = |node: &Node<'_>| {
            let expected = match run.header().rules.algorithm.map(Algorithm::order) {
                Some(Order::LeastZ) => Some(node.z()),
                Some(Order::LeastH) => node.h(),
                Some(Order::LeastSum) => node.weighted_sum(),
                _ => None,
            };
            node.f().is_some_and(|f| expected.is_none_or(|it| !agree(f, it)))
        };
        Self {
            run,
            notation,
            precision: Precision::of(&sample, run.header().unit.is_some()),
            has_h: sample.iter().any(|node| node.h().is_some()),
            has_own_priority: sample.iter().any(own_priority),
            separator: separator(sample.iter().map(|node| node.name())),
        }
    }

    /// The heading: `Greedy best-first`.
    pub fn title(&self) -> String {
        title::title(self.rules())
    }

    /// The name for a sentence: `A*`, `greedy`.
    pub fn short_title(&self) -> String {
        title::short_title(self.rules())
    }

    /// What follows the heading: `from S to G, least h first`.
    pub fn subtitle(&self) -> String {
        let parts = [Some(self.problem()).filter(|it| !it.is_empty()), self.order()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The endpoints, as far as they are known: `from S to G`.
    pub fn problem(&self) -> String {
        let start = self.start().map(|at| format!("from {}", self.name(at)));
        let goals = self.goals().map(|goals| format!("to {goals}"));
        [start, goals].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// A value with the run's own number of decimals.
    pub fn number(&self, value: f64) -> String {
        self.precision.print(Figure::plain(value)).total
    }

    /// The last names of a node's path: `S A D`, `Arad, Sibiu`, `… D E C`.
    pub fn path(&self, node: Node<'_>, max_names: usize) -> String {
        let lineage = node.lineage().take(max_names.max(1));
        let mut names: Vec<_> = lineage.map(|node| visible(&node.name()).into_owned()).collect();
        names.reverse();
        let cut = if names.len() <= node.depth() as usize { "… " } else { "" };
        format!("{cut}{}", names.join(self.separator))
    }

    pub(crate) fn rules(&self) -> &'a Rules {
        &self.run.header().rules
    }

    pub(super) fn is(&self, algorithm: Algorithm) -> bool {
        self.rules().algorithm == Some(algorithm)
    }

    /// Whether searchreel recorded the run, so that it obeys its rules without a look.
    pub(crate) fn is_ours(&self) -> bool {
        self.run.header().unit.is_some() && self.rules().tie_break.is_some()
    }

    /// The declared start, else the first root's landmark.
    pub(crate) fn start(&self) -> Option<LandmarkId> {
        self.run.header().start.or_else(|| self.run.nodes().next().map(Node::at))
    }

    /// `G`, `G or H`, or `any of 5 goals`.
    pub(crate) fn goals(&self) -> Option<String> {
        Some(match *self.run.header().goals {
            [] => return None,
            [goal] => self.name(goal),
            [a, b] => format!("{} or {}", self.name(a), self.name(b)),
            ref goals => format!("any of {}", counted(goals.len(), "goal")),
        })
    }

    /// The rule for the next node: `least h first`.
    pub(super) fn order(&self) -> Option<String> {
        let least = |quantity| format!("least {} first", self.label(quantity));
        let sum = self.label(Quantity::WeightedSum);
        Some(match (self.rules().algorithm?, self.rules().width) {
            (Algorithm::Dfs, _) => "deepest first".into(),
            (Algorithm::Bfs, _) => "shallowest first".into(),
            (Algorithm::Exhaustive, _) => "every path, shallowest first".into(),
            (Algorithm::Ucs, _) => least(Quantity::Z),
            (Algorithm::Greedy, _) => least(Quantity::H),
            (Algorithm::Astar | Algorithm::Jps, _) => least(Quantity::WeightedSum),
            (Algorithm::Hill, _) => "deepest first, then least h".into(),
            (Algorithm::Beam, Some(width)) => format!("the {width} of least h in each layer"),
            (Algorithm::Beam, None) => "layer by layer, least h first".into(),
            (Algorithm::Iddfs, _) => "deepest first within a bound on depth".into(),
            (Algorithm::Idastar, _) => format!("deepest first within a bound on {sum}"),
        })
    }

    /// A landmark's name in a sentence. One with a comma, such as a cell's, goes in brackets.
    pub(crate) fn name(&self, at: LandmarkId) -> String {
        let name = clipped(&self.run.name(at), NAME_LENGTH);
        let bare = name.contains(',') && !name.starts_with(['(', '[']);
        if bare { format!("({name})") } else { name }
    }

    /// Landmarks by name, or past `most` of them by number: `B and E`, `12 neighbours`.
    pub(crate) fn names(&self, landmarks: &[LandmarkId], most: usize, noun: &str) -> String {
        if landmarks.len() > most {
            return counted(landmarks.len(), noun);
        }
        let firsts = landmarks.iter().enumerate().filter(|(i, at)| !landmarks[..*i].contains(at));
        let named = |(_, at): (usize, &LandmarkId)| match landmarks
            .iter()
            .filter(|&other| other == at)
            .count()
        {
            1 => self.name(*at),
            2 => format!("{} (twice)", self.name(*at)),
            times => format!("{} ({times} times)", self.name(*at)),
        };
        listed(&firsts.map(named).collect::<Vec<_>>())
    }
}
