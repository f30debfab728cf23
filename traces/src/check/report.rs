//! What an audit found.

use serde_json::{Value, json};

use crate::event::NodeId;
use crate::explain::{count, counted, visible};
use crate::map::LandmarkId;
use crate::run::Node;
use crate::words::words;

words! {
    /// The kinds of fault. Within one step, a kind can be the cause of those after it.
    Kind {
        /// A start or goal that the map lacks.
        WrongEndpoint = "wrong-endpoint",
        /// A node left the queue ahead of one that ranks before it.
        QueueOrder = "queue-order",
        /// A move that the map does not allow.
        IllegalMove = "illegal-move",
        /// A z that is not the parent's plus the cost of the move.
        WrongCost = "wrong-cost",
        /// A priority or a bound that is not what the algorithm calls for.
        WrongPriority = "wrong-priority",
        /// A neighbour that was left out with no good reason.
        MissedNeighbour = "missed-neighbour",
        /// A node that was cut with no good reason, or kept past a limit.
        WrongPrune = "wrong-prune",
        /// An h above the true cost to the goal.
        Inadmissible = "inadmissible",
        /// An h that falls by more than a connection costs. Only a map's audit counts it as a fault.
        Inconsistent = "inconsistent",
        /// The answer is no path of the map, or does not cost what it is said to.
        WrongPath = "wrong-path",
        /// The answer is worse than the algorithm promises.
        NotOptimal = "not-optimal",
        /// The search gave up although there is a path.
        MissedPath = "missed-path",
    }
}

/// A fault, at its first occurrence.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    /// The step; 0 is the opening, in which the start is queued.
    pub step: u32,
    /// The kind of fault.
    pub kind: Kind,
    /// What happened, with the numbers.
    pub message: String,
    /// Where to look in the program.
    pub hint: Option<String>,
    /// How often a fault of this kind occurs in the whole run.
    pub count: u32,
    /// The node that it concerns.
    pub node: Option<NodeId>,
    /// The landmarks to mark; for a move or a neighbour, its two ends.
    pub landmarks: Vec<LandmarkId>,
    /// A path that proves the fault: a better answer, or a way to the goal cheaper than h.
    pub better_path: Option<Vec<LandmarkId>>,
}

impl Finding {
    pub(super) fn new(step: u32, kind: Kind, message: String) -> Self {
        let (hint, node, landmarks, better_path) = (None, None, Vec::new(), None);
        Self { step, kind, message, hint, count: 1, node, landmarks, better_path }
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(super) fn about(self, node: Node<'_>) -> Self {
        Self { node: Some(node.id()), ..self }.marking([node.at()])
    }

    pub(super) fn about_move(self, child: Node<'_>) -> Self {
        self.marking(child.parent().map(Node::at)).about(child)
    }

    pub(super) fn marking(mut self, landmarks: impl IntoIterator<Item = LandmarkId>) -> Self {
        self.landmarks.extend(landmarks);
        self
    }

    pub(super) fn proved_by(self, path: Vec<LandmarkId>) -> Self {
        Self { better_path: Some(path), ..self }
    }

    /// Its step, kind and count: `step 3: queue-order (first of 12)`.
    pub fn heading(&self) -> String {
        let repeats = match self.count {
            1 => String::new(),
            times => format!(" (first of {})", count(times)),
        };
        format!("step {}: {}{repeats}", self.step, self.kind)
    }
}

/// The result of an audit.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Report {
    /// The faults, earliest first. A run has one finding for each kind.
    pub findings: Vec<Finding>,
    /// What is no fault, but worth knowing.
    pub notes: Vec<String>,
    /// What could not be checked, and why.
    pub unchecked: Vec<String>,
    /// What was checked and found right.
    pub confirmed: Vec<String>,
}

impl Report {
    /// The outcome in a few words: `2 faults, the first at step 3`.
    pub fn headline(&self) -> String {
        match self.findings.as_slice() {
            [] if self.unchecked.is_empty() => "no fault found".into(),
            [] => "no fault found in what could be checked".into(),
            [only] => format!("1 fault, at step {}", only.step),
            all @ [first, ..] => {
                format!("{}, the first at step {}", counted(all.len(), "fault"), first.step)
            }
        }
    }

    /// Everything but the findings, each with its label.
    pub fn remarks(&self) -> impl Iterator<Item = (&'static str, &str)> {
        [("ok", &self.confirmed), ("note", &self.notes), ("unchecked", &self.unchecked)]
            .into_iter()
            .flat_map(|(label, texts)| texts.iter().map(move |text| (label, text.as_str())))
    }

    /// A run's report for a terminal, without its headline.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for finding in &self.findings {
            text += &format!("\n{}\n  {}\n", finding.heading(), visible(&finding.message));
            text.extend(finding.hint.iter().map(|hint| format!("  hint: {}\n", visible(hint))));
        }
        text += "\n";
        text.extend(self.remarks().map(|(label, it)| format!("{label}: {}\n", visible(it))));
        text
    }

    /// The report as JSON, with landmarks by their `name`.
    pub fn json(&self, name: impl Fn(LandmarkId) -> String) -> Value {
        let names = |path: &[LandmarkId]| path.iter().map(|&at| name(at)).collect::<Vec<_>>();
        let findings = self.findings.iter().map(|it| {
            json!({
                "step": it.step, "kind": it.kind, "message": it.message, "hint": it.hint,
                "count": it.count, "node": it.node, "at": names(&it.landmarks),
                "better_path": it.better_path.as_deref().map(names),
            })
        });
        json!({
            "findings": findings.collect::<Vec<_>>(), "notes": self.notes,
            "unchecked": self.unchecked, "confirmed": self.confirmed,
        })
    }
}
