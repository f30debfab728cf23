//! The run under audit, and what its declared rules come to.

use std::borrow::Cow;

use super::ground::Ground;
use super::tolerance::Tolerance;
use crate::explain::{number, path_text, short_title};
use crate::{Algorithm, LandmarkId, Measure, Node, Order, Rules, Run, Side, Until};

/// A run, with everything that the audit derives from its header.
pub struct Case<'a> {
    pub run: &'a Run,
    pub rules: &'a Rules,
    pub ground: Option<Ground<'a>>,
    pub tolerance: Tolerance,
    /// Why the tolerance is wider than usual, if it is.
    pub rounding: Option<String>,
    pub start: Option<LandmarkId>,
    /// Sorted.
    pub goals: Vec<LandmarkId>,
    measure: Measure,
    pub two_sided: bool,
    pub weight: f64,
}

impl<'a> Case<'a> {
    pub fn new(run: &'a Run, rules: &'a Rules, ground: Option<Ground<'a>>) -> Self {
        let header = run.header();
        let mut goals = header.goals.clone();
        if goals.is_empty() {
            goals.extend(run.answer().and_then(|answer| answer.path.last().copied()));
        }
        goals.sort_unstable();
        let weight = rules.weight.unwrap_or(1.0);
        let (tolerance, rounding) = Tolerance::of(run, ground.as_ref(), weight);
        Self {
            run,
            rules,
            ground,
            tolerance,
            rounding,
            start: header.start.or_else(|| run.nodes().next().map(Node::at)),
            goals,
            measure: rules.measure(),
            two_sided: rules.bidirectional || run.nodes().any(|node| node.side() == Side::Backward),
            weight,
        }
    }

    pub fn is(&self, algorithm: Algorithm) -> bool {
        self.rules.algorithm == Some(algorithm)
    }

    pub fn order(&self) -> Option<Order> {
        self.rules.algorithm.map(Algorithm::order)
    }

    pub fn uses_h(&self) -> bool {
        self.rules.uses_h()
    }

    /// Whether it searches in rounds with a growing bound.
    pub fn deepens(&self) -> bool {
        self.is(Algorithm::Iddfs) || self.is(Algorithm::Idastar)
    }

    /// Whether its point is the best path, or one within its weight of the best.
    pub fn seeks_best(&self) -> bool {
        use Algorithm::{Beam, Dfs, Exhaustive, Greedy, Hill};
        match self.rules.algorithm {
            None | Some(Beam) => false,
            Some(Dfs | Greedy | Hill) => self.rules.until == Some(Until::Optimal),
            Some(Exhaustive) => self.rules.until != Some(Until::First),
            Some(_) => true,
        }
    }

    /// Whether it is a depth-first search that takes each child as soon as it has queued it.
    pub fn recurses(&self) -> bool {
        let at_once = |node: Node<'_>| node.taken() == Some(node.id().0 + 1);
        matches!(self.order(), Some(Order::Deepest | Order::DeepestThenH))
            && self.run.header().unit.is_none()
            && self.run.node_count() > 2
            && self.run.nodes().all(at_once)
    }

    pub fn may_jump(&self) -> bool {
        may_jump(self.rules)
    }

    #[inline]
    pub fn is_goal(&self, at: LandmarkId) -> bool {
        self.goals.binary_search(&at).is_ok()
    }

    #[inline]
    pub fn by_depth(&self) -> bool {
        self.measure == Measure::Depth
    }

    /// What paths are compared by: depth or z.
    #[inline]
    pub fn measure(&self, node: Node<'_>) -> f64 {
        self.measure.of(node)
    }

    /// Whether one measure is worse than another by more than rounding.
    #[inline]
    pub fn worse(&self, a: f64, b: f64) -> bool {
        if self.by_depth() { a > b } else { self.tolerance.exceeds(a, b) }
    }

    /// The measure of the best path found up to a step.
    pub fn best(&self, step: u32) -> Option<f64> {
        self.run.best(step).map(|best| self.measure.of_best(best))
    }

    /// A node's h: logged, or implied by its f, or that of the node it replaces.
    #[inline]
    pub fn h(&self, node: Node<'_>) -> Option<f64> {
        let own = |node: Node<'_>| {
            node.h().or_else(|| match self.rules.algorithm? {
                Algorithm::Astar | Algorithm::Jps | Algorithm::Idastar if self.weight > 0.0 => {
                    Some((node.f()? - node.z()) / self.weight)
                }
                Algorithm::Greedy | Algorithm::Hill | Algorithm::Beam => node.f(),
                _ => None,
            })
        };
        own(node).or_else(|| own(self.run.node(node.replaces()?)))
    }

    /// A cell's column and row, even if it lies off the grid.
    pub fn xy(&self, at: LandmarkId) -> Option<(i64, i64)> {
        let map = self.run.map()?;
        let grid = map.grid()?;
        if map.contains(at) {
            let (x, y) = grid.xy(at);
            return Some((x.into(), y.into()));
        }
        let name = self.name(at);
        let (x, y) = name.split_once(',')?;
        Some((x.trim().parse::<i32>().ok()?.into(), y.trim().parse::<i32>().ok()?.into()))
    }

    pub fn name(&self, at: LandmarkId) -> Cow<'a, str> {
        self.run.name(at)
    }

    /// The algorithm's name inside a sentence.
    pub fn algorithm(&self) -> String {
        short_title(self.rules)
    }

    /// `z` or `depth`.
    pub fn measure_name(&self) -> &'static str {
        if self.by_depth() { "depth" } else { "z" }
    }

    /// `z + h`, with the weight if there is one.
    pub fn sum_name(&self) -> String {
        match self.weight == 1.0 {
            true => "z + h".into(),
            false => format!("z + {} × h", number(self.weight)),
        }
    }

    pub fn path(&self, path: &[LandmarkId]) -> String {
        spell_path(path, |at| self.name(at))
    }
}

/// Whether these rules let a child lie a clear run of cells away from its parent.
pub fn may_jump(rules: &Rules) -> bool {
    matches!(rules.algorithm, None | Some(Algorithm::Jps))
}

/// A path's names, short enough for a sentence.
pub fn spell_path<'a>(path: &[LandmarkId], name: impl Fn(LandmarkId) -> Cow<'a, str>) -> String {
    path_text(&path.iter().map(|&at| name(at)).collect::<Vec<_>>(), 12)
}

/// When something happened: `at step 3`.
pub fn when(step: u32) -> String {
    if step == 0 { "at the start".into() } else { format!("at step {step}") }
}
