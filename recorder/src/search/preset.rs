//! The rules that give a course's own answers.

use searchreel_traces::{Algorithm, GoalTest, Prune, Rules, TieBreak, Until};

/// A well-known set of rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Preset {
    /// Russell and Norvig, *Artificial Intelligence: A Modern Approach*.
    Aima,
    /// MIT 6.034.
    Mit,
    /// Berkeley CS188.
    Cs188,
    /// What games do.
    Game,
}

impl Preset {
    /// Every preset.
    pub const ALL: &'static [Self] = &[Self::Aima, Self::Mit, Self::Cs188, Self::Game];

    /// The word for it.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Aima => "aima",
            Self::Mit => "mit",
            Self::Cs188 => "cs188",
            Self::Game => "game",
        }
    }

    /// Fills in the rules that `given` leaves open and that this preset has a view on.
    #[must_use]
    pub fn apply(self, given: Rules) -> Rules {
        use Algorithm::{Bfs, Dfs, Exhaustive, Idastar, Iddfs};
        let (prune, tie_break) = match (self, given.algorithm) {
            // The book's depth-first searches check for cycles and keep no table.
            (Self::Aima, Some(Dfs | Iddfs | Idastar)) => (Prune::None, None),
            (Self::Aima, _) => (Prune::Early, None),
            (Self::Mit, _) => (Prune::None, Some(TieBreak::Name)),
            (Self::Cs188, _) => (Prune::Extended, None),
            (Self::Game, _) => (Prune::Early, Some(TieBreak::Farthest)),
        };
        let cuts = given.algorithm != Some(Exhaustive);
        let until = given.until.or(cuts.then_some(Until::First));
        let tests_early = (self, given.algorithm, until)
            == (Self::Aima, Some(Bfs), Some(Until::First))
            && !given.bidirectional;
        Rules {
            prune: given.prune.or(cuts.then_some(prune)),
            until,
            tie_break: given.tie_break.or(tie_break),
            goal_test: if tests_early { GoalTest::Queued } else { given.goal_test },
            preset: Some(self.word().to_owned()),
            ..given
        }
    }
}
