//! Names that may be one name, spelled in two ways.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::Draft;
use crate::map::LandmarkId;

/// A longer list of landmarks was not typed, so only the forms of its numbers can differ.
const LARGEST_TYPED: usize = 50_000;

/// `2` for `2.0` or `02`.
fn whole_number(name: &str) -> Option<&str> {
    let (whole, fraction) = name.split_once('.').unwrap_or((name, ""));
    let is_whole =
        whole.bytes().all(|it| it.is_ascii_digit()) && fraction.bytes().all(|it| it == b'0');
    let last = whole.len().checked_sub(1).filter(|_| is_whole)?;
    Some(&whole[whole.find(|digit| digit != '0').unwrap_or(last)..])
}

/// A name without its case, its spaces and a final full stop.
fn folded(name: &str) -> String {
    let name = name.trim_end_matches('.');
    match name.bytes().all(|it| it.is_ascii_graphic()) {
        true => name.to_ascii_lowercase(),
        false => name.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect(),
    }
}

impl Draft<'_> {
    /// Two landmarks, in their order, whose names differ only in case, spacing, a final full stop
    /// or the form of a whole number.
    pub fn look_alikes(&self) -> Option<[LandmarkId; 2]> {
        let is_typed = self.landmarks.len() <= LARGEST_TYPED;
        let mut seen = FxHashMap::default();
        (0..).map(LandmarkId).zip(&self.landmarks).find_map(|(at, landmark)| {
            let name = &*landmark.name;
            if !is_typed && !name.ends_with(".0") {
                return None;
            }
            let other = match whole_number(name) {
                Some(number) if number == name => None,
                Some(number) => self.lookup(number),
                None if name.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9')) => None,
                None => {
                    let key = folded(name);
                    self.lookup(&key).filter(|&it| it != at).or_else(|| seen.insert(key, at))
                }
            }?;
            Some([at.min(other), at.max(other)])
        })
    }
}
