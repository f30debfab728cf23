//! The result of a run and the effort it took.

use serde_json::{Value, json};

use super::number::{apart, count, counted, number};
use super::prose::{labelled_lines, path_text};
use super::title::{flags, hop, title};
use crate::rules::{Algorithm, Measure, Prune, Rules, TieBreak, Until};
use crate::{Node, Outcome, Run, Tally, Verdict};

/// The most names of a path that the text shows.
const MAX_NAMES: usize = 24;

/// Runs shorter than this get no advice on saving steps.
const WORTH_SHORTENING: u32 = 100;

/// What `record` and `info` say about a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    /// The declared rules.
    pub rules: Rules,
    /// How it ended.
    pub outcome: Outcome,
    /// The number of steps.
    pub steps: u32,
    /// The number of nodes ever queued.
    pub nodes: u32,
    /// The steps by verdict.
    pub tally: Tally,
    /// The names along its answer.
    pub path: Option<Vec<String>>,
    /// The z of that path.
    pub cost: Option<f64>,
    /// Whether no path can be better by the algorithm's measure.
    pub optimal: bool,
    /// The step and cost of the first path found.
    pub first_goal: Option<(u32, f64)>,
    /// The steps whose z + h equalled the final cost.
    pub tie_steps: u32,
}

impl Summary {
    /// Sums up a run, in one pass over its steps.
    pub fn of(run: &Run) -> Self {
        let summary = Self::without_ties(run);
        let ties = |cost| run.steps().filter(move |it| it.node().and_then(Node::sum) == Some(cost));
        Self { tie_steps: summary.cost.map_or(0, |cost| ties(cost).count() as u32), ..summary }
    }

    /// All but the count of ties, which alone needs a pass over the steps.
    pub(crate) fn without_ties(run: &Run) -> Self {
        let answer = run.priced_answer();
        let cost = answer.as_ref().and_then(|answer| answer.cost);
        Self {
            rules: run.header().rules.clone(),
            outcome: run.outcome(),
            steps: run.step_count(),
            nodes: run.node_count(),
            tally: run.tally(run.step_count()),
            path: answer.map(|it| it.path.iter().map(|&at| run.name(at).into_owned()).collect()),
            cost,
            optimal: run.end().is_some_and(|end| end.optimal),
            first_goal: run.bests().first().map(|best| (best.step, best.cost)),
            tie_steps: 0,
        }
    }

    /// The rules, the result, the counts and any hint, one to a line.
    pub fn text(&self) -> String {
        labelled_lines(&self.lines())
    }

    /// The lines of [`text`](Self::text), each with its label.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let flags = flags(&self.rules).join(" ");
        let named = self.rules.algorithm.is_some() || self.rules.other_algorithm.is_some();
        let lines = [
            ("Search", Some(if named { title(&self.rules) } else { "Unnamed algorithm".into() })),
            ("Rules", Some(flags).filter(|flags| !flags.is_empty())),
            ("Outcome", self.ending()),
            ("Path", self.path.as_ref().map(|path| path_text(path, MAX_NAMES))),
            ("Cost", self.worth()),
            ("First goal", self.first_word()),
            ("Steps", Some(self.effort())),
            ("Nodes", Some(format!("{} queued", count(self.nodes)))),
            ("Hint", self.hint()),
        ];
        lines.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
    }

    /// The same facts for programs.
    pub fn json(&self) -> Value {
        let rules = &self.rules;
        let verdicts = Verdict::ALL.iter().map(|&it| (it.word(), self.tally.of(it)));
        let first_goal = |(step, cost)| json!({"step": step, "cost": json_number(cost)});
        json!({
            "algorithm": rules.algorithm.map(Algorithm::word).or(rules.other_algorithm.as_deref()),
            "outcome": self.outcome,
            "steps": self.steps,
            "extended": self.tally.extended(),
            "pruned": self.tally.pruned(),
            "nodes": self.nodes,
            "verdicts": Value::from_iter(verdicts),
            "path": self.path,
            "cost": self.cost.map(json_number),
            "optimal": self.optimal,
            "measure": if rules.measure() == Measure::Depth { "depth" } else { "z" },
            "first_goal": self.first_goal.map(first_goal),
            "rules": {
                "preset": rules.preset,
                "prune": rules.prune,
                "until": rules.until,
                "tie_break": rules.tie_break,
                "keep_ties": rules.keep_ties,
                "goal_test": rules.goal_test,
                "weight": rules.weight.map(json_number),
                "width": rules.width,
                "bidirectional": rules.bidirectional,
                "max_steps": rules.max_steps,
            },
        })
    }

    fn ending(&self) -> Option<String> {
        let found = if self.path.is_some() { "the path is the best so far" } else { "no path yet" };
        Some(match self.outcome {
            Outcome::Found if self.path.is_some() => return None,
            Outcome::Found => "a goal was reached, but the trace gives no path".into(),
            Outcome::Unreachable if self.rules.algorithm == Some(Algorithm::Beam) => {
                "no path found, though the beam may have dropped one".into()
            }
            Outcome::Unreachable => "no path found: the goal is unreachable".into(),
            Outcome::Stopped => format!("stopped at the step limit; {found}"),
            Outcome::Incomplete => format!("incomplete: the trace ends early; {found}"),
        })
    }

    fn worth(&self) -> Option<String> {
        let connections = counted(self.path.as_ref()?.len().saturating_sub(1), hop(&self.rules));
        let promise = match (self.optimal, self.rules.measure()) {
            (true, Measure::Z) => "sure to be optimal",
            (true, Measure::Depth) => "sure to have the fewest connections",
            (false, Measure::Z) => "not guaranteed to be the cheapest",
            (false, Measure::Depth) => "not guaranteed to be the shortest",
        };
        let cost = self.cost.map_or("not stated".into(), number);
        Some(format!("{cost} ({connections}), {promise}"))
    }

    /// The first path found, where it is not the last word.
    fn first_word(&self) -> Option<String> {
        let ((step, first), cost) = (self.first_goal?, self.cost?);
        let (step_text, first_text) = (count(step), apart(first, cost).0);
        (first != cost || step < self.steps).then(|| format!("step {step_text}, cost {first_text}"))
    }

    fn effort(&self) -> String {
        let parts = [
            (Verdict::Goal, "goal", true),
            (Verdict::Detour, "detour", true),
            (Verdict::NonOptimal, "non-optimal", false),
            (Verdict::OverBound, "over the bound", false),
            (Verdict::Pruned, "pruned", false),
        ];
        let parts = parts.into_iter().filter_map(|(verdict, word, is_noun)| {
            let steps = Some(self.tally.of(verdict)).filter(|&steps| steps > 0)?;
            Some(if is_noun { counted(steps, word) } else { format!("{} {word}", count(steps)) })
        });
        let dead_ends = Some(self.tally.of(Verdict::DeadEnd)).filter(|&steps| steps > 0);
        let dead_ends =
            dead_ends.map_or(String::new(), |it| format!(" ({})", counted(it, "dead end")));
        let parts = [format!("{} extended{dead_ends}", count(self.tally.extended()))]
            .into_iter()
            .chain(parts);
        match self.steps {
            0 => "0".into(),
            steps => format!("{}: {}", count(steps), parts.collect::<Vec<_>>().join(", ")),
        }
    }

    fn hint(&self) -> Option<String> {
        let rules = &self.rules;
        if self.outcome == Outcome::Stopped {
            let raise = "raise --max-steps";
            return Some(match self.shortcuts().join(" ") {
                flags if flags.is_empty() => format!("to let it finish, {raise}"),
                flags => format!("for a shorter search, try {flags}; or {raise}"),
            });
        }
        if self.outcome == Outcome::Unreachable && rules.algorithm == Some(Algorithm::Beam) {
            return Some("a greater --width keeps more paths".into());
        }
        let tuned =
            (rules.until, rules.tie_break) == (Some(Until::First), Some(TieBreak::Farthest));
        let is_astar = rules.algorithm == Some(Algorithm::Astar) && !rules.bidirectional;
        let mostly_ties = self.steps >= WORTH_SHORTENING && self.tie_steps > self.steps / 2;
        (is_astar && mostly_ties && !tuned).then(|| {
            let ties = counted(self.tie_steps, "step");
            format!("{ties} went on ties; --until first --tie-break farthest skips most of them")
        })
    }

    /// The flags that would shorten this search.
    fn shortcuts(&self) -> Vec<&'static str> {
        let rules = &self.rules;
        match rules.algorithm {
            Some(Algorithm::Exhaustive | Algorithm::Iddfs) => return vec!["--algo bfs"],
            Some(Algorithm::Idastar) => return vec!["--algo astar"],
            _ => {}
        }
        let extends_once = matches!(rules.prune, Some(Prune::Extended | Prune::Visited));
        let flags = [
            (!extends_once).then_some("--prune extended"),
            (rules.until != Some(Until::First)).then_some("--until first"),
            rules.keep_ties.then_some("without --keep-ties"),
        ];
        flags.into_iter().flatten().collect()
    }
}

/// A value for JSON: `7`, not `7.0`.
pub(crate) fn json_number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value && whole.unsigned_abs() < 1 << 53 {
        json!(whole)
    } else {
        json!(value)
    }
}
