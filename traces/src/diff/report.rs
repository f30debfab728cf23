//! A comparison in words, and as JSON.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::scoreboard::{Score, scoreboard};
use super::{By, Diff, Difference};
use crate::Run;
use crate::explain::prose::{columns, padded};
use crate::explain::{Sentence, Summary, count, counted, path_text};

/// The most landmarks that the text lists for one run.
const LISTED: usize = 20;

impl Diff<'_> {
    /// Where the searches part, or in what sense they do not.
    pub fn verdict(&self) -> Sentence {
        let [a, b] = &self.labels;
        let lead = if self.setting.is_empty() { "Same" } else { "Otherwise the same" };
        let how = match (&self.parting, self.options.by) {
            (Some(parting), _) => return parting.sentence.clone(),
            _ if self.options.ignore_ties => {
                format!("{b} extends in an order that the rules of {a} allow.")
            }
            (_, By::Extensions) => {
                format!("{a} and {b} extend the same landmarks in the same order.")
            }
            (_, By::Steps) => {
                format!("the runs agree in all of their {}.", counted(self.a.step_count(), "step"))
            }
        };
        Sentence::led(lead, &how)
    }

    /// Any difference of map or endpoints and the first difference, on one line; empty if none.
    pub fn headline(&self) -> String {
        let sentences = self.setting.iter().chain(&self.parting).map(|it| it.sentence.clone());
        sentences.fold(Sentence::default(), Sentence::then).to_string()
    }

    /// Any difference of map or endpoints, the verdict, the runs side by side, and the landmarks
    /// that only one extended.
    pub fn text(&self) -> String {
        let mut text: String = self.setting.iter().map(|it| format!("{}\n", it.sentence)).collect();
        text += &format!("{}\n", self.verdict());
        text.extend(self.hint.map(|hint| format!("hint: {hint}\n")));
        if self.same() {
            return text;
        }
        if let Some(b) = self.b {
            text += &format!("\n{}", self.table(b));
        }
        text += "\n";
        for (label, names) in self.labels.iter().zip(self.lone_names()) {
            let list = if names.is_empty() { "none".into() } else { path_text(&names, LISTED) };
            let all =
                if names.len() > LISTED { format!(" ({})", count(names.len())) } else { "".into() };
            text += &format!("Extended only by {label}{all}: {list}\n");
        }
        text + &format!("Extended by both: {}\n", counted(self.extended.both.count(), "landmark"))
    }

    /// The same facts for programs.
    pub fn json(&self) -> Value {
        let difference = |it: &Difference| {
            json!({
                "step": it.steps[0],
                "kind": it.kind,
                "step_b": it.steps[1],
                "tie": it.tie,
                "message": it.sentence.to_string(),
            })
        };
        let summary = |run| Summary::without_ties(run).json();
        let [only_a, only_b] = self.lone_names();
        json!({
            "same": self.same(),
            "first_difference": self.first().map(difference),
            "setting": self.setting.iter().map(difference).collect::<Value>(),
            "only_a": only_a,
            "only_b": only_b,
            "both": self.extended.both.count(),
            "a": summary(self.a),
            "b": self.b.map(summary),
        })
    }

    fn lone_names(&self) -> [Vec<Cow<'_, str>>; 2] {
        let (a, b) = (self.a, self.b.unwrap_or(self.a));
        let lone = [(a, &self.extended.only_a), (b, &self.extended.only_b)];
        lone.map(|(run, all)| all.iter().map(|&at| run.name(at)).collect())
    }

    fn table(&self, b: &Run) -> String {
        let mut rows = vec![("", self.labels.clone())];
        rows.extend(scoreboard([self.a, b]));
        let label_width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let width = rows.iter().map(|(_, cells)| columns(&cells[0])).max().unwrap_or(0);
        let line = |(label, cells): &Score| {
            format!("{label:label_width$}  {}  {}\n", padded(&cells[0], width), cells[1])
        };
        rows.iter().map(line).collect()
    }
}
