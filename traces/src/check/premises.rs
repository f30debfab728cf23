//! What the audit rests on: a map that has the endpoints, a known algorithm, and logged costs.

use super::audit::Audit;
use super::case::Case;
use super::report::{Finding, Kind};
use crate::explain::prose::capitalised;
use crate::{Event, Rules};

/// The steps that are searched for a key that holds z under another name.
const STEPS: u32 = 50;

impl Audit<'_> {
    /// Says what was inferred, and what the trace gives no means to check.
    pub fn state_limits(&mut self) {
        let case = self.case;
        match &case.ground {
            Some(ground) => {
                self.ledger.0.notes.extend(ground.inferred.iter().chain(&case.rounding).cloned());
                self.state_unlogged_costs();
            }
            None => self.ledger.unchecked(
                "Moves, costs, neighbours, h and the answer: the trace has no map. \
                 Give one with --map FILE.",
            ),
        }
        if case.rules.algorithm.is_none() {
            let weighted = Rules { weight: Some(1.0), ..Rules::default() };
            let needs_weight = |name| weighted.clone().named(name).algorithm.is_some();
            let reason = match &case.rules.other_algorithm {
                Some(name) if case.rules.weight.is_none() && needs_weight(name) => {
                    format!("{name:?} needs its \"weight\" in the trace's first line.")
                }
                Some(name) => format!(
                    "searchreel does not know the algorithm {name:?}. Name one with --algo."
                ),
                None => "the trace names no algorithm. Name one with --algo.".into(),
            };
            self.ledger.unchecked(&format!(
                "Queue order, priorities, neighbours, pruning and h: {reason}"
            ));
        }
    }

    fn state_unlogged_costs(&mut self) {
        if !self.case.run.header().z_inferred {
            return;
        }
        let remedy = match distance_key(self.case) {
            Some(key) => format!("If {key:?} is the cost so far, log it as \"g\"."),
            // A search by depth need keep no costs.
            None if self.case.by_depth() => return,
            None => "Log the cost so far with each push; a null there may be a NaN.".into(),
        };
        self.ledger.unchecked(&format!(
            "Costs: some pushes have no number as \"g\" or \"z\", so the map's costs stand in. {remedy}"
        ));
    }

    /// A search to a place that the map lacks finds no path, which says nothing about the map.
    pub fn check_endpoints(&mut self) {
        let case = self.case;
        let Some(map) = case.run.map() else { return };
        let start = case.start.map(|at| ("start", at));
        let ends = start.into_iter().chain(case.goals.iter().map(|&at| ("goal", at)));
        for (end, at) in ends.filter(|&(_, at)| !map.contains(at)) {
            self.ledger.fault(0, Kind::WrongEndpoint, || {
                let error = map.find(&case.name(at)).err();
                let why = error.as_ref().map_or(String::new(), |it| format!(": {}", it.message()));
                let message = format!("The {end} is not on the map{why}.");
                let hint = error.as_ref().and_then(|it| it.hint()).map(as_sentence);
                Finding { hint, ..Finding::new(0, Kind::WrongEndpoint, message) }.marking([at])
            });
        }
    }
}

fn as_sentence(hint: &str) -> String {
    format!("{}{}", capitalised(hint), if hint.ends_with('?') { "" } else { "." })
}

/// A key of the first events that holds a number and is named like a distance.
fn distance_key<'a>(case: &Case<'a>) -> Option<&'a str> {
    let is_distance = |key: &str| {
        let key = key.to_lowercase().replace(['_', '-', ' ', '(', ')'], "");
        let is_estimate = key.starts_with(['h', 'f']);
        matches!(&*key, "d" | "g" | "z" | "gn" | "gscore" | "gval" | "gvalue")
            || !is_estimate && ["cost", "dist"].iter().any(|it| key.contains(it))
    };
    let events = (0..=case.run.step_count().min(STEPS)).flat_map(|it| case.run.step(it).extras());
    let details = events.filter_map(|event| match event {
        Event::Details(details) => Some(details.iter()),
        _ => None,
    });
    let found = details.flatten().find(|(key, value)| value.is_number() && is_distance(key));
    found.map(|(key, _)| key.as_str())
}
