//! A best-first search as people write it, with print calls, and with the faults they put in.

use std::collections::{HashMap, HashSet};

use searchreel_traces::check::{self, Kind, Report};
use searchreel_traces::{LandmarkId, Run, format};
use serde_json::{Value, json};

use crate::maps::Problem;

/// What a search does when it finds a better way to a landmark.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Style {
    /// Queues it again, and passes over the old entry when that comes out.
    #[default]
    Lazy,
    /// As `Lazy`, but logs no pop for the old entry.
    LazyUnlogged,
    /// As `Lazy`, but extends the old entry too, with the landmark's best z.
    NoStaleTest,
    /// Lowers the old entry.
    DecreaseKey,
    /// As `DecreaseKey`, but logs a push.
    DecreaseKeyAsPush,
    /// Queues every neighbour that is not closed, and never reopens.
    ClosedSet,
    /// Queues every neighbour, and passes over closed landmarks unlogged.
    ClosedOnPop,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    /// A lowered entry keeps its place in the queue.
    HeapNotReordered,
    /// A landmark that has been queued is never improved.
    FirstWayWins,
    GoalTestedWhenQueued,
    /// These landmarks are closed before the search begins.
    MarksLeftOver(Vec<LandmarkId>),
    /// This step takes the best node that is clearly worse than the first.
    TakesSecond(u32),
    /// This step forgets the first landmark that it would be the first to reach.
    DropsChild(u32),
}

#[derive(Clone)]
pub struct Textbook {
    pub algorithm: &'static str,
    pub style: Style,
    pub fault: Option<Fault>,
    /// Applied to every sum, as a narrower type would.
    pub narrow: fn(f64) -> f64,
    /// Applied to every logged value.
    pub print: fn(f64) -> f64,
    /// A child's z, from its parent's and the cost.
    pub add: fn(f64, f64) -> f64,
    /// The priority, from z and h.
    pub priority: fn(f64, f64) -> f64,
    /// Which of `h` and `f` a push logs.
    pub logs: &'static [&'static str],
}

impl Default for Textbook {
    fn default() -> Self {
        Self {
            algorithm: "A*",
            style: Style::Lazy,
            fault: None,
            narrow: |value| value,
            print: |value| value,
            add: |z, cost| z + cost,
            priority: |z, h| z + h,
            logs: &["h"],
        }
    }
}

/// The lines that a search printed.
#[derive(Clone)]
pub struct Log(pub Vec<Value>);

impl Log {
    pub fn text(&self) -> String {
        self.0.iter().map(|line| format!("{line}\n")).collect()
    }

    /// With one key of its first line set.
    pub fn declaring(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0[0][key] = value.into();
        self
    }

    /// With one key of its last line set.
    pub fn ending(mut self, key: &str, value: Value) -> Self {
        self.0.last_mut().unwrap()[key] = value;
        self
    }

    pub fn cost(&self) -> Option<f64> {
        self.0.last().unwrap()["cost"].as_f64()
    }

    pub fn run(&self) -> Run {
        format::read_from(self.text().as_bytes(), &Default::default()).unwrap().run
    }

    pub fn check(&self) -> Report {
        check::run(&self.run())
    }
}

pub fn found(report: &Report) -> Vec<(u32, Kind)> {
    report.findings.iter().map(|it| (it.step, it.kind)).collect()
}

struct Entry {
    key: f64,
    z: f64,
    at: LandmarkId,
    parent: Option<LandmarkId>,
}

impl Textbook {
    pub fn with(style: Style, fault: Option<Fault>) -> Self {
        Self { style, fault, ..Self::default() }
    }

    pub fn search(&self, problem: &Problem) -> Log {
        self.search_with(problem, &problem.h())
    }

    pub fn search_with(&self, problem: &Problem, h: &[f64]) -> Log {
        let Problem { map, start, goal, .. } = problem;
        let has = |fault| self.fault == Some(fault);
        let h = |at: LandmarkId| (self.narrow)(h[at.index()]);
        let entry =
            |at, z| Entry { key: (self.narrow)((self.priority)(z, h(at))), z, at, parent: None };
        let line = |event: &str, it: &Entry| {
            let mut line = json!({"event": event, "at": map.name(it.at), "g": (self.print)(it.z)});
            for &key in self.logs.iter().filter(|_| event != "pop") {
                line[key] = (self.print)(if key == "h" { h(it.at) } else { it.key }).into();
            }
            line
        };
        let mut queue = vec![entry(*start, 0.0)];
        let header = json!({
            "searchreel": 1, "algorithm": self.algorithm,
            "start": map.name(*start), "goal": map.name(*goal), "map": problem.json,
        });
        let mut log = vec![header, line("push", &queue[0])];
        let mut best = HashMap::from([(*start, 0.0)]);
        let mut closed: HashSet<_> = match &self.fault {
            Some(Fault::MarksLeftOver(marks)) => marks.iter().copied().collect(),
            _ => HashSet::new(),
        };
        let closes = matches!(self.style, Style::ClosedSet | Style::ClosedOnPop);
        let (mut parents, mut ways, mut step) = (HashMap::new(), Vec::new(), 0);
        let cost = 'search: loop {
            queue.sort_by(|a, b| a.key.total_cmp(&b.key));
            let Some(first) = queue.first().map(|it| it.key) else { break None };
            let second = queue.iter().position(|it| it.key > first + 0.01);
            let mut active =
                queue.remove(second.filter(|_| has(Fault::TakesSecond(step + 1))).unwrap_or(0));
            if self.style == Style::NoStaleTest {
                active.z = best[&active.at];
            }
            let stale =
                if closes { !closed.insert(active.at) } else { active.z > best[&active.at] };
            if !(stale && matches!(self.style, Style::LazyUnlogged | Style::ClosedOnPop)) {
                log.push(line("pop", &active));
                step += 1;
            }
            if stale {
                continue;
            }
            parents.extend(active.parent.filter(|_| closes).map(|parent| (active.at, parent)));
            if active.at == *goal {
                break Some(active.z);
            }
            map.neighbours(active.at, &mut ways);
            let new = ways.iter().map(|way| way.at).find(|at| !best.contains_key(at));
            let forgotten = new.filter(|_| has(Fault::DropsChild(step)));
            for way in &ways {
                let z =
                    (self.narrow)((self.add)(active.z, (self.narrow)(map.unit().value(way.ticks))));
                let known = best.get(&way.at).copied();
                let better = known.is_none_or(|it| z < it && !has(Fault::FirstWayWins));
                let wanted = match self.style {
                    Style::ClosedSet => !closed.contains(&way.at),
                    Style::ClosedOnPop => true,
                    _ => better,
                };
                if !wanted || forgotten == Some(way.at) {
                    continue;
                }
                if better && !closed.contains(&way.at) {
                    best.insert(way.at, z);
                    parents.insert(way.at, active.at);
                }
                let lowers = matches!(self.style, Style::DecreaseKey | Style::DecreaseKeyAsPush);
                let old = queue
                    .iter()
                    .position(|it| lowers && it.at == way.at)
                    .map(|it| queue.remove(it));
                let mut child = Entry { parent: Some(active.at), ..entry(way.at, z) };
                let is_update = old.is_some() && self.style == Style::DecreaseKey;
                log.push(line(if is_update { "update" } else { "push" }, &child));
                child.key =
                    old.filter(|_| has(Fault::HeapNotReordered)).map_or(child.key, |it| it.key);
                queue.push(child);
                if way.at == *goal && has(Fault::GoalTestedWhenQueued) {
                    break 'search Some(z);
                }
            }
        };
        let path = cost.map(|_| {
            let back = std::iter::successors(Some(*goal), |at| parents.get(at).copied());
            let mut names: Vec<_> =
                back.take(map.landmark_count()).map(|at| map.name(at)).collect();
            names.reverse();
            names
        });
        log.push(json!({"event": "end", "path": path, "cost": cost.map(self.print)}));
        Log(log)
    }
}
