//! Two runs side by side.

use std::cmp::Ordering;

use super::Landmarks;
use crate::explain::precision::agree;
use crate::explain::{Notation, Voice};
use crate::{LandmarkId, Run};

/// Whether values of two runs are equal: exactly, if both are exact in one unit.
#[inline]
pub(super) fn equal(runs: [&Run; 2], a: f64, b: f64) -> bool {
    let units = || runs.map(|run| run.header().unit);
    a == b || (!matches!(units(), [Some(a), Some(b)] if a == b) && agree(a, b))
}

/// What every comparison needs. For a handwritten answer, A stands on both sides.
pub(super) struct Pair<'a> {
    pub voices: [Voice<'a>; 2],
    pub labels: [String; 2],
    pub landmarks: Landmarks<'a>,
    pub notation: Notation,
}

impl<'a> Pair<'a> {
    pub fn new(runs: [&'a Run; 2], labels: [String; 2], notation: Notation) -> Self {
        let voices = runs.map(|run| Voice::new(run, notation));
        Self { voices, labels, landmarks: Landmarks::new(runs[0], runs[1]), notation }
    }

    pub fn runs(&self) -> [&'a Run; 2] {
        self.voices.each_ref().map(|voice| voice.run)
    }

    /// The name of a landmark in the joint numbering.
    pub fn name(&self, joint: LandmarkId) -> String {
        let name = |run: usize| Some(self.voices[run].name(self.landmarks.own(run, joint)?));
        name(0).or_else(|| name(1)).unwrap_or_default()
    }

    /// Whether a value of A is [`equal`] to one of B.
    #[inline]
    pub fn agree(&self, a: f64, b: f64) -> bool {
        equal(self.runs(), a, b)
    }

    /// Takes two lists as sets of keyed values, and finds an item that the other list lacks, or a
    /// pair with one key and different values.
    pub fn first_unlike<T: Copy, Key: Ord>(
        &self,
        mut lists: [Vec<T>; 2],
        keyed: impl Fn(&T) -> (Key, f64),
    ) -> Option<[Option<T>; 2]> {
        for list in &mut lists {
            list.sort_by(|a, b| keyed(a).partial_cmp(&keyed(b)).unwrap_or(Ordering::Equal));
            list.dedup_by(|a, b| keyed(a) == keyed(b));
        }
        (0..lists[0].len().max(lists[1].len())).find_map(|place| {
            let [a, b] = lists.each_ref().map(|list| list.get(place).copied());
            let Some(((a_key, a_value), (b_key, b_value))) =
                a.map(|it| keyed(&it)).zip(b.map(|it| keyed(&it)))
            else {
                return Some([a, b]);
            };
            match a_key.cmp(&b_key) {
                Ordering::Less => Some([a, None]),
                Ordering::Greater => Some([None, b]),
                Ordering::Equal => (!self.agree(a_value, b_value)).then_some([a, b]),
            }
        })
    }
}
