//! The caption of a frame: as much of the story as fits.

use std::cell::LazyCell;

use super::column::Quantity;
use super::number::{count, counted};
use super::precision::Figure;
use super::prose::{clipped, joined, path_text};
use super::queueing::Offspring;
use super::sentence::Sentence;
use super::title::{hop, weight};
use super::voice::Voice;
use crate::{Algorithm, Answer, GoalTest, Node, Outcome, Prune, Side, Step, Until, Verdict};

/// The characters that fit under a slide.
const CAPTION_LENGTH: usize = 170;

/// The room that a caption leaves for remarks, if there are any.
const REMARK_LENGTH: usize = 40;

/// How much a sentence says.
#[derive(Debug, Clone, Copy)]
struct Detail {
    /// The most names in a list; a longer one is counted.
    names: usize,
    ties: bool,
    skips: bool,
    grounds: bool,
}

/// From the fullest to the briefest.
const DETAILS: [Detail; 7] = {
    let full = Detail { names: 6, ties: true, skips: true, grounds: true };
    let brief = Detail { names: 0, ties: false, skips: false, grounds: true };
    [
        full,
        Detail { ties: false, ..full },
        Detail { names: 3, skips: true, ..brief },
        Detail { names: 6, ..brief },
        Detail { names: 1, ..brief },
        brief,
        Detail { grounds: false, ..brief },
    ]
};

/// The fullest telling that fits the room, else the briefest.
fn fitted(room: usize, tell: impl Fn(Detail) -> Sentence) -> Sentence {
    let [fuller @ .., briefest] = DETAILS;
    let fitting = fuller.into_iter().map(&tell).find(|it| it.length() <= room);
    fitting.unwrap_or_else(|| tell(briefest))
}

impl Voice<'_> {
    /// The caption before the first step.
    pub fn opening(&self) -> Sentence {
        self.step(0)
    }

    /// The caption of a step, or for 0 of the opening.
    pub fn step(&self, step: u32) -> Sentence {
        self.told(self.run.step(step), CAPTION_LENGTH)
    }

    /// The first part of a step: which node leaves the queue, and why.
    pub fn taking(&self, step: u32) -> Sentence {
        let Some(node) = self.run.step(step).node() else { return self.opening() };
        let lead = format!("Take out {}", self.name(node.at()));
        let standing = self.standing(node, step);
        fitted(CAPTION_LENGTH, |it| Sentence::led(&lead, &self.turn(node, &standing, it.ties)))
    }

    /// The third part of a step: the children, and whatever follows from them.
    pub fn queueing(&self, step: u32) -> Sentence {
        let (step, offspring) = (self.run.step(step), Offspring::of(self.run, self.run.step(step)));
        self.with_remarks(step, CAPTION_LENGTH, |detail| {
            let skips = if detail.skips { self.skips(&offspring, detail.names) } else { "".into() };
            let rest = joined(&[&format!("{skips}."), &self.aftermath(step, detail.names)]);
            Sentence::default().strong(self.children(&offspring, detail.names)).plain(rest)
        })
    }

    /// A whole step in about `room` characters at most.
    pub(super) fn told(&self, step: Step<'_>, room: usize) -> Sentence {
        let Some(node) = step.node() else {
            return self.with_remarks(step, room, |detail| self.start_up(step, detail));
        };
        let (offspring, grounds) = (Offspring::of(self.run, step), self.grounds(step, node));
        let extended = step.verdict() == Some(Verdict::Extended);
        let standing = LazyCell::new(|| self.standing(node, step.number()));
        self.with_remarks(step, room, |detail| {
            let aftermath = self.aftermath(step, detail.names);
            if !detail.grounds && !aftermath.is_empty() {
                return Sentence::led(self.lead(step, node), "").plain(format!(" {aftermath}"));
            }
            let turn = || self.turn(node, &standing, detail.ties);
            let skips = if detail.skips { self.skips(&offspring, detail.names) } else { "".into() };
            let children = match extended || offspring.has_children() {
                true => format!("{}{skips}.", self.children(&offspring, detail.names)),
                false => String::new(),
            };
            let grounds = grounds.clone().unwrap_or_else(turn);
            Sentence::led(self.lead(step, node), &joined(&[&grounds, &children, &aftermath]))
        })
    }

    fn with_remarks(
        &self,
        step: Step<'_>,
        room: usize,
        tell: impl Fn(Detail) -> Sentence,
    ) -> Sentence {
        let remarks = self.remarks(step).join("; ");
        if remarks.is_empty() {
            return fitted(room, tell);
        }
        let sentence = fitted(room - remarks.chars().count().min(REMARK_LENGTH) - 3, tell);
        let left = room.saturating_sub(sentence.length() + 3).max(REMARK_LENGTH / 2);
        sentence.quiet(format!(" ({})", clipped(&remarks, left)))
    }

    fn start_up(&self, step: Step<'_>, detail: Detail) -> Sentence {
        let roots = |side| {
            let roots: Vec<_> =
                step.pushed().filter(|it| it.side() == side).map(Node::at).collect();
            (!roots.is_empty()).then(|| self.names(&roots, detail.names.max(1), "landmark"))
        };
        let value = |root| match self.is(Algorithm::Idastar) {
            true => self.stated(Quantity::WeightedSum, root),
            false => self.stated(self.ranking().filter(|&it| it != Quantity::Depth)?, root),
        };
        let (lead, queue) = match (roots(Side::Forward), roots(Side::Backward)) {
            (Some(start), Some(goals)) => (
                "Start at both ends".into(),
                format!("one search goes forward from {start}, another backward from {goals}."),
            ),
            (Some(start), None) | (None, Some(start)) => {
                let only = step.pushed().next().filter(|_| step.pushed().len() == 1);
                let value = only.and_then(value).map_or(String::new(), |it| format!(", with {it}"));
                let held = counted(step.pushed().len(), "path");
                (format!("Start at {start}"), format!("the queue holds {held}{value}."))
            }
            (None, None) => return Sentence::led("Start", "the queue is empty."),
        };
        let rule = self.order().filter(|_| detail.skips);
        let rule = rule.map_or(String::new(), |rule| format!("The rule: {rule}."));
        Sentence::led(lead, &joined(&[&queue, &rule, &self.aftermath(step, detail.names)]))
    }

    /// The caption after the last step: the result.
    pub fn closing(&self) -> Sentence {
        let (run, answer) = (self.run, self.run.priced_answer());
        let steps = counted(run.step_count(), "step");
        let waiting = run.queue_len(run.step_count());
        let so_far = match answer.as_ref().and_then(|answer| answer.cost) {
            Some(cost) => format!("The best path so far costs {}.", self.number(cost)),
            None => "No path has been found yet.".into(),
        };
        let unfinished =
            format!("after {steps}, with {} queued. {so_far}", counted(waiting, "node"));
        match (run.outcome(), &answer) {
            (Outcome::Found, Some(answer)) => fitted(CAPTION_LENGTH, |it| self.result(answer, it)),
            (Outcome::Found, None) => Sentence::led(
                "Goal reached",
                &format!("after {steps}, but the trace gives no path."),
            ),
            (Outcome::Stopped, _) => Sentence::led("Stopped at the step limit", &unfinished),
            (Outcome::Incomplete, _) => Sentence::led("The trace ends early", &unfinished),
            (Outcome::Unreachable, _) if waiting > 0 || !run.bests().is_empty() => {
                let left = counted(waiting, "node");
                Sentence::led(
                    "No path",
                    &format!("so the trace says after {steps}, with {left} queued."),
                )
            }
            (Outcome::Unreachable, _) => {
                let why = match self.goals() {
                    _ if self.is(Algorithm::Beam) => {
                        ". The beam may have dropped the way there".into()
                    }
                    Some(goals) => format!(", and no path to {goals} was found"),
                    None => String::new(),
                };
                Sentence::led("No path", &format!("the queue is empty after {steps}{why}."))
            }
        }
    }

    fn result(&self, answer: &Answer, detail: Detail) -> Sentence {
        let (run, rules) = (self.run, self.rules());
        let optimal = run.end().is_some_and(|end| end.optimal);
        let lead = match (optimal, self.measure()) {
            (true, Quantity::Depth) => "Fewest connections",
            (true, _) => "Optimal path",
            (false, _) => "Path found",
        };
        let connections = answer.path.len().saturating_sub(1);
        let route = match detail.names > 1 && connections < 2 * detail.names {
            true => path_text(
                &answer.path.iter().map(|&at| run.name(at)).collect::<Vec<_>>(),
                usize::MAX,
            ),
            false => counted(connections, hop(self.rules())),
        };
        let (cost, first) = match (answer.cost, run.bests()) {
            (Some(cost), [first, _, ..]) if detail.grounds && first.cost != cost => {
                let (cost, _, then) =
                    self.precision.compare(Figure::plain(cost), Figure::plain(first.cost));
                let what = if first.backward.is_some() { "meeting" } else { "goal" };
                let step = count(first.step);
                (
                    Some(cost.total),
                    format!("The first {what}, at step {step}, cost {}.", then.total),
                )
            }
            (cost, _) => (cost.map(|cost| self.number(cost)), String::new()),
        };
        let cost = cost.map_or(String::new(), |cost| format!(", at cost {cost}"));
        let reopens = matches!(rules.prune, Some(Prune::Detours | Prune::Early | Prune::None));
        let relies_on_h = match rules.algorithm {
            _ if rules.goal_test == GoalTest::Queued => false,
            Some(Algorithm::Astar | Algorithm::Idastar) if !rules.bidirectional => true,
            Some(Algorithm::Astar | Algorithm::Greedy) => rules.until == Some(Until::Optimal),
            _ => false,
        };
        let doubt = match weight(rules).filter(|&weight| weight > 1.0 && reopens) {
            _ if optimal || !self.is_ours() => String::new(),
            Some(weight) => {
                format!("If h never overestimates, that is at most {weight} times the best.")
            }
            None if reopens && relies_on_h => {
                "It may not be the best, since h can overestimate.".into()
            }
            None => "These rules do not promise that it is the best.".into(),
        };
        let extended = count(run.tally(run.step_count()).extended());
        let rounds = Some(run.rounds().len()).filter(|&rounds| rounds > 1);
        let rounds = rounds.map_or(String::new(), |it| format!(" in {}", counted(it, "round")));
        let effort = format!("{}{rounds}, {extended} extended.", counted(run.step_count(), "step"));
        let sentence = Sentence::led(lead, &joined(&[&format!("{route}{cost}."), &first, &doubt]));
        sentence.quiet(format!(" {effort}"))
    }
}
