//! The path that a run gives as its answer, and what it costs.

use super::{Node, Run};
use crate::{LandmarkId, Measure, Outcome, check};

/// What a run gives as its result.
#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    /// From the start to a goal.
    pub path: Vec<LandmarkId>,
    /// Its cost: as stated, else as searched, else on the map. None if there is no telling.
    pub cost: Option<f64>,
}

impl Run {
    /// The path that the trace states, else its best so far; none if it claims that there is none.
    pub fn answer(&self) -> Option<Answer> {
        if self.outcome() == Outcome::Unreachable {
            return None;
        }
        let best = self.bests.last().map(|best| (self.path_of(best), best.cost));
        let stated_cost = self.end().and_then(|end| end.cost);
        let Some(path) = self.end().and_then(|end| end.path.as_deref()) else {
            return best.map(|(path, z)| Answer { path, cost: stated_cost.or(Some(z)) });
        };
        let cost = match best {
            Some((found, z)) if found == path => stated_cost.or(Some(z)),
            // A program that keeps its parents wrongly states the best z beside another path.
            _ => {
                let own = stated_cost.filter(|&cost| best.is_none_or(|(_, z)| z != cost));
                own.or_else(|| self.cost_of(path)).or(stated_cost)
            }
        };
        Some(Answer { path: path.to_vec(), cost })
    }

    /// The [`answer`](Self::answer) with its z as its cost, even where a search by depth states
    /// its number of connections instead.
    pub fn priced_answer(&self) -> Option<Answer> {
        let Answer { path, cost } = self.answer()?;
        let is_length =
            self.header.rules.measure() == Measure::Depth && cost == Some(path.len() as f64 - 1.0);
        let z = || {
            let best = self.bests.last().filter(|best| self.path_of(best) == path);
            best.map(|it| it.cost).or_else(|| self.cost_of(&path))
        };
        Some(Answer { cost: is_length.then(z).flatten().or(cost), path })
    }

    /// The z with which a path was searched, else its cost on the map.
    fn cost_of(&self, path: &[LandmarkId]) -> Option<f64> {
        self.find_path(path).map(Node::z).or_else(|| check::path_cost(self, path))
    }
}
