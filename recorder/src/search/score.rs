//! What a search has found and what it has spent.

use searchreel_traces::explain::Summary;
use searchreel_traces::{LandmarkId, Outcome, Rules, Tally, Ticks, Unit};

use super::space::Space;
use super::tree::{Entry, Tree};

/// A whole path from the start to a goal.
#[derive(Debug, Clone, Copy)]
pub(super) struct Route {
    /// The goal node, or the forward half of a meeting.
    pub forward: Entry,
    pub backward: Option<Entry>,
    pub measure: u64,
}

impl Route {
    pub fn z(&self) -> Ticks {
        self.forward.z + self.backward.map_or(0, |it| it.z)
    }

    pub fn landmarks(&self, tree: &Tree) -> Vec<LandmarkId> {
        let mut path: Vec<_> = tree.lineage(&self.forward).collect();
        path.reverse();
        path.extend(self.backward.iter().flat_map(|half| tree.lineage(half).skip(1)));
        path
    }
}

/// The best path so far, and the counts that a [`Summary`] needs.
#[derive(Default)]
pub(super) struct Score {
    pub steps: u32,
    pub nodes: u32,
    pub tally: Tally,
    pub best: Option<Route>,
    first_goal: Option<(u32, Ticks)>,
    /// Each change in the z + h of the active node, with the number of steps before it.
    sums: Vec<(Ticks, u32)>,
}

impl Score {
    /// Keeps a path if it is the best so far, and says whether it was.
    #[cold]
    pub fn offer(&mut self, route: Route) -> bool {
        let better = self.best.is_none_or(|best| route.measure < best.measure);
        if better {
            self.best = Some(route);
            self.first_goal.get_or_insert((self.steps, route.z()));
        }
        better
    }

    /// Notes the z + h of the step that has just begun.
    #[inline]
    pub fn note_sum(&mut self, sum: Ticks) {
        if self.sums.last().is_none_or(|&(last, _)| last != sum) {
            self.sums.push((sum, self.steps - 1));
        }
    }

    fn steps_with_sum(&self, wanted: Ticks) -> u32 {
        let ends = self.sums.iter().skip(1).map(|&(_, before)| before).chain([self.steps]);
        let stretches = self.sums.iter().zip(ends).filter(|((sum, _), _)| *sum == wanted);
        stretches.map(|((_, before), end)| end - before).sum()
    }
}

/// A search that is over.
pub(super) struct Finished {
    pub outcome: Outcome,
    pub optimal: bool,
    pub path: Option<Vec<LandmarkId>>,
    pub score: Score,
}

impl Finished {
    pub fn summary(&self, rules: &Rules, unit: Unit, space: &impl Space) -> Summary {
        let score = &self.score;
        let cost = score.best.map(|best| best.z());
        Summary {
            rules: rules.clone(),
            outcome: self.outcome,
            steps: score.steps,
            nodes: score.nodes,
            tally: score.tally,
            path: self.path.as_ref().map(|path| path.iter().map(|&at| space.name(at)).collect()),
            cost: cost.map(|z| unit.value(z)),
            optimal: self.optimal,
            first_goal: score.first_goal.map(|(step, z)| (step, unit.value(z))),
            tie_steps: cost.map_or(0, |z| score.steps_with_sum(z)),
        }
    }
}
