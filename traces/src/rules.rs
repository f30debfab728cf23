//! The rules of a search, as data. The recorder obeys them; other readers only consult them.

use crate::words::words;
use crate::{Best, Node};

words! {
    /// A way to order the queue, with its own rule for cutting nodes.
    Algorithm {
        /// Depth-first.
        Dfs = "dfs",
        /// Breadth-first.
        Bfs = "bfs",
        /// Uniform-cost, or Dijkstra's.
        Ucs = "ucs",
        /// Greedy best-first.
        Greedy = "greedy",
        /// A*.
        Astar = "astar",
        /// British Museum: every loop-free path.
        Exhaustive = "exhaustive",
        /// Hill climbing with backtracking.
        Hill = "hill",
        /// Beam search.
        Beam = "beam",
        /// Iterative deepening on depth.
        Iddfs = "iddfs",
        /// Iterative deepening on z + h.
        Idastar = "idastar",
        /// Jump point search.
        Jps = "jps",
    }
}

words! {
    /// Which nodes are detours, and which children are never queued.
    Prune {
        /// A node that is not its landmark's holder is cut when it is taken out.
        Detours = "detours",
        /// As `Detours`, and a child no better than the holder is skipped.
        Early = "early",
        /// A node whose landmark has been extended is cut: the textbook closed set.
        Extended = "extended",
        /// A child whose landmark has been queued before is skipped.
        Visited = "visited",
        /// No node is a detour.
        None = "none",
    }
}

words! {
    /// When a search ends.
    Until {
        /// When the queue is empty.
        Optimal = "optimal",
        /// At the first goal.
        First = "first",
    }
}

words! {
    /// The order among nodes of equal rank. Whatever still ties goes oldest first.
    TieBreak {
        /// Queued first.
        Oldest = "oldest",
        /// Queued last.
        Newest = "newest",
        /// Whole paths compared name by name; a path comes before its own extensions.
        Name = "name",
        /// Greatest z.
        Farthest = "farthest",
        /// The last name of the path.
        Landmark = "landmark",
    }
}

words! {
    /// When a node is tested for being a goal.
    #[derive(Default)]
    GoalTest {
        /// When it is taken out of the queue.
        #[default]
        Taken = "taken",
        /// When it is queued.
        Queued = "queued",
    }
}

/// Which node leaves the queue next, before ties are broken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Greatest depth.
    Deepest,
    /// Least depth.
    Shallowest,
    /// Least z.
    LeastZ,
    /// Least h.
    LeastH,
    /// Least z + weight × h.
    LeastSum,
    /// Greatest depth, then least h.
    DeepestThenH,
    /// Least depth, then least h.
    ShallowestThenH,
}

/// What makes one path better than another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// Fewer connections.
    Depth,
    /// A lower cost.
    Z,
}

impl Measure {
    /// A node's depth or z.
    #[inline]
    pub(crate) fn of(self, node: Node<'_>) -> f64 {
        if self == Self::Depth { node.depth().into() } else { node.z() }
    }

    /// The same of a whole path.
    pub(crate) fn of_best(self, best: &Best) -> f64 {
        if self == Self::Depth { best.depth.into() } else { best.cost }
    }
}

/// A name without case, spaces or punctuation.
fn plain(text: &str) -> String {
    let mut plain = text.to_lowercase().replace(['*', '∗', '⋆'], "star");
    plain.retain(char::is_alphanumeric);
    plain
}

impl Algorithm {
    /// Recognises the usual spellings: `A*`, `a-star`, `Dijkstra`, `breadth-first search`.
    pub fn recognise(text: &str) -> Option<Self> {
        let plain = plain(text);
        let stem = plain.trim_end_matches("algorithm").trim_end_matches("search");
        Some(match stem {
            "depthfirst" => Self::Dfs,
            "breadthfirst" => Self::Bfs,
            "dijkstra" | "dijkstras" | "uniformcost" => Self::Ucs,
            "gbfs" | "greedybestfirst" | "greedybfs" => Self::Greedy,
            "britishmuseum" => Self::Exhaustive,
            "hillclimbing" => Self::Hill,
            "ids" | "iterativedeepening" => Self::Iddfs,
            "iterativedeepeningastar" => Self::Idastar,
            "jumppoint" => Self::Jps,
            word => return word.parse().ok(),
        })
    }

    /// How it orders the queue.
    pub const fn order(self) -> Order {
        match self {
            Self::Dfs | Self::Iddfs | Self::Idastar => Order::Deepest,
            Self::Bfs | Self::Exhaustive => Order::Shallowest,
            Self::Ucs => Order::LeastZ,
            Self::Greedy => Order::LeastH,
            Self::Astar | Self::Jps => Order::LeastSum,
            Self::Hill => Order::DeepestThenH,
            Self::Beam => Order::ShallowestThenH,
        }
    }

    /// What it compares paths by.
    pub const fn measure(self) -> Measure {
        match self {
            Self::Dfs | Self::Bfs | Self::Iddfs => Measure::Depth,
            _ => Measure::Z,
        }
    }

    /// Whether it looks at h.
    pub const fn uses_h(self) -> bool {
        !matches!(self, Self::Dfs | Self::Bfs | Self::Ucs | Self::Exhaustive | Self::Iddfs)
    }
}

/// The rules that a trace declares. The recorder declares them all; other programs may declare none.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Rules {
    /// The algorithm, if it is one that searchreel knows.
    pub algorithm: Option<Algorithm>,
    /// The program's own name for an algorithm that searchreel does not know.
    pub other_algorithm: Option<String>,
    /// The pruning rule.
    pub prune: Option<Prune>,
    /// The stopping rule.
    pub until: Option<Until>,
    /// The order among ties.
    pub tie_break: Option<TieBreak>,
    /// Whether only a strictly worse node is a detour.
    pub keep_ties: bool,
    /// When nodes are tested for being a goal.
    pub goal_test: GoalTest,
    /// The factor on h in a weighted A*.
    pub weight: Option<f64>,
    /// The width of a beam.
    pub width: Option<u32>,
    /// Whether a second search runs backward from the goals.
    pub bidirectional: bool,
    /// The step limit.
    pub max_steps: Option<u32>,
    /// The course preset that these rules came from.
    pub preset: Option<String>,
}

impl Rules {
    /// With the algorithm that a program's own words name. Besides the usual spellings, they may
    /// say `bidirectional`, or `weighted A*` if these rules have its weight.
    pub fn named(self, text: &str) -> Self {
        let plain = plain(text);
        let one_sided = plain.replace("bidirectional", "");
        let weighted = || {
            let rest = one_sided.strip_prefix("weighted").or(one_sided.strip_prefix('w'))?;
            Algorithm::recognise(rest).filter(|&it| it == Algorithm::Astar && self.weight.is_some())
        };
        match Algorithm::recognise(&one_sided).or_else(weighted) {
            None => Self { algorithm: None, other_algorithm: Some(text.into()), ..self },
            algorithm => {
                let bidirectional = self.bidirectional || one_sided != plain;
                Self { algorithm, other_algorithm: None, bidirectional, ..self }
            }
        }
    }

    /// What paths are compared by: z when the algorithm is unknown.
    pub fn measure(&self) -> Measure {
        self.algorithm.map_or(Measure::Z, Algorithm::measure)
    }

    /// Whether the algorithm is known, and looks at h.
    pub(crate) fn uses_h(&self) -> bool {
        self.algorithm.is_some_and(Algorithm::uses_h)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_spellings_are_recognised() {
        for text in ["A*", "a-star", "astar", "A* search"] {
            assert_eq!(Algorithm::recognise(text), Some(Algorithm::Astar), "{text}");
        }
        assert_eq!(Algorithm::recognise("Dijkstra's algorithm"), Some(Algorithm::Ucs));
        assert_eq!(Algorithm::recognise("IDA*"), Some(Algorithm::Idastar));
        assert_eq!(Algorithm::recognise("theta*"), None);
    }
}
