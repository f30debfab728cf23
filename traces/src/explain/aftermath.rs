//! What else a step can bring: a meeting, a goal found on arrival, drops, a restart and remarks.

use std::cmp::Ordering;

use serde_json::Value;

use super::column::Quantity;
use super::precision::Figure;
use super::prose::joined;
use super::voice::Voice;
use crate::{Algorithm, Details, Event, GoalTest, Meet, Step};

impl Voice<'_> {
    /// The sentences that follow the children, with up to `most` names in each.
    pub(super) fn aftermath(&self, step: Step<'_>, most: usize) -> String {
        let parts =
            [self.meeting(step), self.arrival(step), self.drops(step, most), self.restart(step)];
        joined(&parts.each_ref().map(|part| part.as_deref().unwrap_or_default()))
    }

    /// The best meeting of a step.
    fn meeting(&self, step: Step<'_>) -> Option<String> {
        let meetings = step.extras().filter_map(|event| match event {
            Event::Meet(Meet { forward, backward }) => {
                let (forward, backward) = (self.run.node(*forward), self.run.node(*backward));
                let half = |node| self.figure(self.measure(), node).map(|it| it.value);
                let (a, b) = (half(forward)?, half(backward)?);
                let total = if self.measure() == Quantity::Z { self.run.add(a, b) } else { a + b };
                Some((forward.at(), Figure::sum(a, 1.0, b, total)))
            }
            _ => None,
        });
        let (at, whole) = meetings.min_by(|(_, a), (_, b)| a.value.total_cmp(&b.value))?;
        let (name, by_depth) = (self.name(at), self.measure() == Quantity::Depth);
        let unit = if by_depth { "depth" } else { "cost" };
        let Some(best) = step.number().checked_sub(1).and_then(|before| self.run.best(before))
        else {
            let goes_on = step.number() < self.run.step_count();
            let doubt = if goes_on { ", but a better path may still be queued" } else { "" };
            let whole = self.precision.print(whole).working;
            return Some(format!("The sides meet at {name} with {unit} {whole}{doubt}."));
        };
        let (whole, order, best) =
            self.precision.compare(whole, Figure::plain(self.worth_of(best)));
        let verdict = if order == Ordering::Less { "beats" } else { "does not beat" };
        Some(format!(
            "The sides meet at {name}: {unit} {} {verdict} {}.",
            whole.working, best.total
        ))
    }

    fn arrival(&self, step: Step<'_>) -> Option<String> {
        let best = self.run.best(step.number()).filter(|best| best.backward.is_none())?;
        let node = self.run.node(best.node);
        (self.rules().goal_test == GoalTest::Queued && node.queued() == step.number()).then(|| {
            let (name, cost) = (self.name(node.at()), self.number(best.cost));
            format!("{name} passes the goal test as it is queued, at cost {cost}.")
        })
    }

    fn drops(&self, step: Step<'_>, most: usize) -> Option<String> {
        let dropped = step.extras().filter_map(|event| match event {
            Event::Drop(node) => Some(self.run.node(*node).at()),
            _ => None,
        });
        let dropped = Some(dropped.collect::<Vec<_>>()).filter(|it| !it.is_empty())?;
        let names = match (self.names(&dropped, most, "path"), dropped.len()) {
            (counted, length) if length > most => counted,
            (name, 1) => format!("the path to {name}"),
            (names, _) => format!("the paths to {names}"),
        };
        Some(match self.rules().width.filter(|_| self.is(Algorithm::Beam)) {
            Some(1) => format!("The beam keeps the least h and drops {names}."),
            Some(width) => format!("The beam keeps the {width} of least h and drops {names}."),
            None => format!("Dropped {names} unexamined."),
        })
    }

    fn restart(&self, step: Step<'_>) -> Option<String> {
        let rounds = self.run.rounds();
        let begun = &rounds[..rounds.partition_point(|round| round.step <= step.number())];
        let (round, earlier) = begun.split_last().filter(|(it, _)| it.step == step.number())?;
        let Some(bound) = round.bound else {
            return (step.number() > 0).then(|| "The search starts over.".into());
        };
        let before = earlier.last().and_then(|round| round.bound).unwrap_or(bound);
        let bound = self.precision.compare(Figure::plain(bound), Figure::plain(before)).0.total;
        Some(match step.number() {
            0 => format!("The first bound is {bound}."),
            _ if self.is(Algorithm::Idastar) && self.is_ours() => {
                let sum = self.label(Quantity::WeightedSum);
                format!("The search starts over with bound {bound}, the least {sum} that was cut.")
            }
            _ => format!("The search starts over with bound {bound}."),
        })
    }

    /// Another program's notes and extra keys, and values that it changed as it took the node out.
    pub(super) fn remarks(&self, step: Step<'_>) -> Vec<String> {
        if step.extras().next().is_none() {
            return Vec::new();
        }
        let (mut own, mut neighbours, mut subject) = (Vec::new(), Vec::new(), None);
        for event in step.events() {
            match (&event, subject) {
                (Event::Note(text), _) => own.push(text.to_string()),
                (Event::Details(details), None) => own.push(keys(details)),
                (Event::Details(details), Some(at)) => {
                    neighbours.push(format!("{}: {}", self.name(at), keys(details)));
                }
                (Event::Pop(pop), _) => {
                    let node = self.run.node(pop.node);
                    for (quantity, now) in [(Quantity::Z, pop.z), (Quantity::Priority, pop.f)] {
                        let Some(now) = now.map(Figure::plain) else { continue };
                        let then = self.figure(quantity, node).unwrap_or(now);
                        let now = self.precision.compare(now, then).0.total;
                        own.push(format!("taken out with {}", self.equation(quantity, &now)));
                    }
                }
                _ => {}
            }
            subject = match event {
                Event::Push(push) => Some(push.at),
                Event::Skip(skip) => Some(skip.at),
                _ => None,
            };
        }
        own.append(&mut neighbours);
        own
    }
}

/// `mood = calm, fuel = 3`.
pub(super) fn keys(details: &Details) -> String {
    let pair = |(key, value): (&String, &Value)| match value {
        Value::String(text) => format!("{key} = {text}"),
        value => format!("{key} = {value}"),
    };
    details.iter().map(pair).collect::<Vec<_>>().join(", ")
}
