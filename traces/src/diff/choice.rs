//! Why a run took one node rather than another.

use crate::Node;
use crate::explain::precision::tied;
use crate::explain::{Quantity, Voice};

/// One run's side of a parting.
pub(super) struct Choice {
    /// ` (z + h 12 < 14)`, or empty if the run gives no grounds.
    pub grounds: String,
    /// Whether the run ranks the two nodes alike; none if it declares no ranks.
    pub tie: Option<bool>,
}

impl Choice {
    /// `taken` left the queue while `passed`, which stands for the other run's choice, waited in it.
    pub fn of(voice: &Voice<'_>, taken: Node<'_>, passed: Option<Node<'_>>) -> Self {
        let Some(passed) = passed else { return Self { grounds: String::new(), tie: Some(false) } };
        let declared = voice.deciding(taken, passed);
        let quantity = declared.unwrap_or(Quantity::Priority);
        let Some((own, other)) = voice.figure(quantity, taken).zip(voice.figure(quantity, passed))
        else {
            return Self { grounds: String::new(), tie: None };
        };
        let (own, order, other) = voice.precision.compare(own, other);
        let tie = if declared.is_some() { tied(voice.run, taken, passed) } else { order.is_eq() };
        let label = voice.label(quantity);
        let grounds = match (tie, voice.tie_rule()) {
            (true, Some(rule)) => format!(" (both {label} {}, {rule})", own.total),
            (true, None) => format!(" (both {label} {})", own.total),
            (false, _) => {
                let sign = if order.is_lt() { '<' } else { '>' };
                format!(" ({label} {} {sign} {})", own.total, other.total)
            }
        };
        Self { grounds, tie: Some(tie) }
    }

    /// Whether every run that has ranks sees a tie, and one has.
    pub fn only_a_tie(choices: &[Self]) -> bool {
        choices.iter().filter_map(|choice| choice.tie).reduce(|a, b| a && b).unwrap_or(false)
    }
}

/// The lead of a parting: `Step 4, only a tie`.
pub(super) fn lead(place: &str, tie: bool) -> String {
    if tie { format!("{place}, only a tie") } else { place.into() }
}
