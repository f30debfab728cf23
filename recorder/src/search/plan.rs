//! The rules of one search: defaults filled in, nonsense refused, and what they guarantee.

use searchreel_traces::{
    Algorithm, Error, GoalTest, Measure, Order, Prune, Result, Rules, TieBreak, Until,
};

/// The least default step limit.
const STEPS: u32 = 1_000_000;

/// The greatest weight. Times any h, it still fits in ticks.
const MAX_WEIGHT: f64 = 1000.0;

/// What is known of an h, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// It may overestimate.
    Unknown,
    /// It never overestimates.
    Admissible,
    /// It never overestimates, and no connection lowers it by more than that connection costs.
    Consistent,
}

/// [`Rules`] with nothing left open.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Plan {
    pub algorithm: Algorithm,
    pub order: Order,
    pub measure: Measure,
    pub uses_h: bool,
    pub prune: Prune,
    pub until: Until,
    pub tie_break: TieBreak,
    pub keep_ties: bool,
    pub goal_test: GoalTest,
    pub weight: Option<f64>,
    pub width: Option<u32>,
    pub bidirectional: bool,
    pub max_steps: u32,
}

impl Plan {
    /// Completes `rules` in place. `steps` is what one side takes to queue every connection once.
    pub fn settle(rules: &mut Rules, steps: u64) -> Result<Self> {
        use Algorithm::{Beam, Dfs, Exhaustive, Hill, Idastar, Iddfs};
        if let Some(name) = &rules.other_algorithm {
            return Err(Error::new(format!("searchreel cannot run {name:?}")));
        }
        let algorithm = *rules.algorithm.get_or_insert(Algorithm::Astar);
        if algorithm == Algorithm::Astar {
            rules.weight = rules.weight.filter(|&weight| weight != 1.0);
        }
        if algorithm == Beam {
            rules.width.get_or_insert(2);
        }
        let stops_early = matches!(algorithm, Hill | Beam | Iddfs | Idastar)
            || rules.weight.is_some()
            || rules.goal_test == GoalTest::Queued;
        let steps = u32::try_from(steps << u32::from(rules.bidirectional)).unwrap_or(u32::MAX);
        let plan = Self {
            algorithm,
            order: algorithm.order(),
            measure: algorithm.measure(),
            uses_h: algorithm.uses_h(),
            // A beam could drop the holder and keep the node that is cut in its favour.
            prune: *rules.prune.get_or_insert(match algorithm {
                Exhaustive | Beam => Prune::None,
                _ => Prune::Detours,
            }),
            until: *rules.until.get_or_insert(if stops_early {
                Until::First
            } else {
                Until::Optimal
            }),
            tie_break: *rules.tie_break.get_or_insert(match algorithm {
                Dfs | Iddfs | Idastar => TieBreak::Newest,
                _ => TieBreak::Oldest,
            }),
            keep_ties: rules.keep_ties,
            goal_test: rules.goal_test,
            weight: rules.weight,
            width: rules.width,
            bidirectional: rules.bidirectional,
            max_steps: *rules.max_steps.get_or_insert(steps.max(STEPS)),
        };
        plan.objection().map_or(Ok(plan), |(why, hint)| Err(Error::new(why).with_hint(hint)))
    }

    /// Why these rules make no sense together, and what to do about it.
    fn objection(&self) -> Option<(String, &'static str)> {
        use Algorithm::{Astar, Beam, Bfs, Exhaustive, Ucs};
        let Self { algorithm, prune, .. } = *self;
        let queued = self.goal_test == GoalTest::Queued;
        Some(if self.weight.is_some() && algorithm != Astar {
            (format!("--weight is for astar, not {algorithm}"), "use --algo astar")
        } else if let Some(weight) = self.weight.filter(|it| !(1.0..=MAX_WEIGHT).contains(it)) {
            let hint =
                "it must be from 1 to 1000; --algo ucs ignores h, and --algo greedy ignores z";
            (format!("the weight is {weight:?}"), hint)
        } else if self.width.is_some() && algorithm != Beam {
            (format!("--width is for beam, not {algorithm}"), "use --algo beam")
        } else if self.width == Some(0) {
            ("a beam of width 0 keeps no node".into(), "use --width 1 or more")
        } else if self.max_steps == 0 {
            ("a limit of 0 steps allows no search".into(), "use --max-steps 1 or more")
        } else if algorithm == Exhaustive && prune != Prune::None {
            let why = format!("exhaustive cuts nothing, so it cannot have --prune {prune}");
            (why, "leave --prune out, or use --algo bfs")
        } else if self.keep_ties && !matches!(prune, Prune::Detours | Prune::Early) {
            let why =
                format!("--keep-ties does nothing under --prune {prune}, which compares no paths");
            (why, "use it with --prune detours or --prune early")
        } else if self.bidirectional && !matches!(algorithm, Bfs | Ucs | Astar) {
            (format!("{algorithm} cannot be --bidirectional"), "use --algo bfs, ucs or astar")
        } else if self.bidirectional && self.weight.is_some() {
            ("a weighted A* cannot be --bidirectional".into(), "leave one of the two out")
        } else if queued && self.bidirectional {
            let why = "a two-sided search ends by meeting, so it cannot have --goal-test queued";
            (why.into(), "use --until first to stop at the first meeting")
        } else if queued && self.deepens() {
            let why = format!(
                "{algorithm} must test its bound first, so it cannot have --goal-test queued"
            );
            (why, "leave --goal-test out")
        } else if queued && self.until == Until::Optimal {
            let why =
                "--goal-test queued stops at the first goal, so it cannot run --until optimal";
            (why.into(), "leave one of the two out")
        } else {
            return None;
        })
    }

    /// Where landmarks have many neighbours, a runaway search fills the memory long before its last
    /// step, so it also stops once it has queued this many nodes.
    pub fn max_nodes(&self) -> u32 {
        self.max_steps.saturating_mul(8).clamp(1 << 24, 1 << 31)
    }

    /// These rules with the commonest fast ones in their place: a one-sided best-first search that
    /// skips every child that is no better than its holder.
    #[inline(always)]
    pub fn lean(self) -> Self {
        Self {
            order: if self.uses_h { Order::LeastSum } else { Order::LeastZ },
            measure: Measure::Z,
            prune: Prune::Early,
            keep_ties: false,
            goal_test: GoalTest::Taken,
            weight: None,
            bidirectional: false,
            ..self
        }
    }

    /// Whether it searches in rounds with a rising bound.
    pub fn deepens(&self) -> bool {
        matches!(self.algorithm, Algorithm::Iddfs | Algorithm::Idastar)
    }

    /// Whether a child that the pruning rule lets through can still be on its own path.
    #[inline]
    pub fn needs_ancestors(&self) -> bool {
        self.keep_ties || !matches!(self.prune, Prune::Early | Prune::Visited)
    }

    /// Whether a search that ends by itself with a path has found a best one, by its measure.
    pub fn guarantees_best(&self, trust: Trust) -> bool {
        use Algorithm::{Astar, Beam, Bfs, Idastar, Iddfs, Jps, Ucs};
        let plain = self.weight.is_none();
        let h_is_safe = match self.algorithm {
            Beam => false,
            // Which way a jump point is entered decides its children, so the first way must be best.
            Jps => trust == Trust::Consistent,
            _ => !self.uses_h || trust >= Trust::Admissible,
        };
        let loses_no_path = match (self.prune, self.algorithm) {
            (Prune::Detours | Prune::Early | Prune::None, _) | (_, Bfs) => true,
            (Prune::Extended, Ucs) => true,
            (Prune::Extended, Astar | Jps) => plain && trust == Trust::Consistent,
            _ => false,
        };
        let stops_in_time = match (self.until, self.algorithm) {
            (Until::Optimal, _) => true,
            _ if self.bidirectional => false,
            (_, Bfs | Iddfs | Idastar) => true,
            (_, Ucs | Astar | Jps) => plain && self.goal_test == GoalTest::Taken,
            _ => false,
        };
        h_is_safe && loses_no_path && stops_in_time
    }
}
