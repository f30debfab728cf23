//! Short forms of landmarks' names, for the inside of a mark.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use searchreel_traces::LandmarkId;

use crate::marks::radius_for;
use crate::theme::{Font, SMALLEST_TEXT};

/// The widest name, at the smallest size, that goes inside its mark whole.
const WIDEST_TAG: f32 = 34.0;
/// Past this many landmarks, initials stop being a help.
const MOST_ABBREVIATED: usize = 60;
/// Past this many landmarks, no drawing names them all.
const MOST_NAMED: usize = 2000;

/// What goes inside each landmark's mark: its whole name, its initials, or nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tags {
    tags: FxHashMap<LandmarkId, String>,
    /// Whether the tags are the names themselves.
    pub whole: bool,
    /// The least radius of a mark that holds any of them; none if there are no tags.
    pub radius: Option<f32>,
}

impl Tags {
    pub fn new<'a>(count: usize, name: impl Fn(LandmarkId) -> Cow<'a, str>) -> Self {
        if count > MOST_NAMED {
            return Self::default();
        }
        let ids = (0..count as u32).map(LandmarkId);
        let names: Vec<Cow<'_, str>> = ids.clone().map(name).collect();
        let whole = names.iter().all(|name| name.len() <= 12 && width(name) <= WIDEST_TAG);
        let tags = match whole {
            true => names.into_iter().map(Cow::into_owned).collect(),
            false => abbreviate(&names).unwrap_or_default(),
        };
        let radius = tags.iter().map(|tag| radius_for(width(tag))).reduce(f32::max);
        Self { tags: ids.zip(tags).collect(), whole, radius }
    }

    /// A landmark's tag; empty if there are none.
    pub fn of(&self, at: LandmarkId) -> &str {
        self.tags.get(&at).map_or("", String::as_str)
    }
}

fn width(tag: &str) -> f32 {
    Font::gauge(SMALLEST_TEXT).width(tag)
}

/// One letter for each name if that tells them apart, and two where it does not.
fn abbreviate<'a>(names: &'a [Cow<'_, str>]) -> Option<Vec<String>> {
    if names.len() > MOST_ABBREVIATED {
        return None;
    }
    // What all the names begin with, such as `v_`, tells none from another.
    let prefix = names.get(names.len() / 2)?.split_inclusive(['_', ' ', '-']).next()?;
    let bare = |name: &'a Cow<'_, str>| {
        name.strip_prefix(prefix).filter(|rest| rest.starts_with(char::is_alphabetic))
    };
    let shared = names.iter().filter_map(bare).count() * 4 >= names.len() * 3;
    let names: Vec<&str> =
        names.iter().map(|name| bare(name).filter(|_| shared).unwrap_or(name)).collect();
    let initial = |name: &str| name.chars().next().filter(|c| c.is_alphabetic());
    let initials: Vec<char> = names.iter().map(|name| initial(name)).collect::<Option<_>>()?;
    let mut taken = FxHashSet::default();
    let tag = |(name, &first): (&&str, &char)| {
        let alone = initials.iter().filter(|&&other| other == first).count() == 1;
        let rest = name.chars().skip(1).take(40);
        let later_words =
            name.split([' ', '_', '-']).skip(1).filter_map(|word| word.chars().next());
        let digit = name.chars().next_back().filter(char::is_ascii_digit);
        let seconds = digit
            .into_iter()
            .chain(rest.clone().filter(|c| c.is_uppercase()))
            .chain(later_words)
            .chain(rest)
            .filter(|c| c.is_alphanumeric());
        let single = (alone || name.chars().count() == 1).then(|| first.to_string());
        let pairs = seconds.map(|second| format!("{first}{second}"));
        single
            .into_iter()
            .chain(pairs)
            .find(|tag| width(tag) <= WIDEST_TAG && taken.insert(tag.clone()))
    };
    names.iter().zip(&initials).map(tag).collect()
}

/// A name as up to three lines no wider than `width`. Rows of a board, such as `123/456/78_`, each
/// get a line.
pub(crate) fn wrapped(name: &str, font: Font, width: f32) -> Vec<String> {
    let rows: Vec<&str> = name.split(['/', '|', '\n']).map(str::trim).take(6).collect();
    let same_length = rows.iter().all(|row| row.chars().count() == rows[0].chars().count());
    if (2..=5).contains(&rows.len()) && same_length {
        return rows.into_iter().map(|row| font.fit(row, width * 1.5)).collect();
    }
    let mut lines: Vec<String> = Vec::new();
    for word in words(name).take(40) {
        let full = lines.len() == 3;
        match lines.last_mut() {
            Some(line)
                if full
                    || line.chars().count() < 3
                    || font.width(format!("{line}{word}").trim_end()) <= width =>
            {
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| font.fit(line.trim_end(), width * 1.9)).collect()
}

/// The parts of a name between which it may break: after a space, `_` or a dash, and in `camelCase`.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let pairs = name.chars().zip(name.char_indices().skip(1));
    let breaks =
        pairs.filter(|&(a, (_, b))| " _-–—".contains(a) || a.is_lowercase() && b.is_uppercase());
    pieces(name, breaks.map(|(_, (at, _))| at))
}

/// A text cut before each of these bytes, with no piece empty.
pub(crate) fn pieces(
    text: &str,
    breaks: impl Iterator<Item = usize>,
) -> impl Iterator<Item = &str> {
    let ends = breaks.chain([text.len()]);
    let pieces = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]));
    pieces.filter(|piece| !piece.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tags(names: &[&str]) -> Vec<String> {
        let tags = Tags::new(names.len(), |at| names[at.index()].into());
        (0..names.len() as u32).map(|at| tags.of(LandmarkId(at)).to_owned()).collect()
    }

    #[test]
    fn short_names_stay_whole_and_long_ones_get_distinct_initials() {
        assert_eq!(tags(&["S", "2,1"]), ["S", "2,1"]);
        assert_eq!(tags(&["Arad", "Rome", "Rimnicu Vilcea", "Roanne"]), ["A", "Ro", "RV", "Ra"]);
        assert_eq!(tags(&["Gare de Lyon", "Gare du Nord", "Opéra"]), ["GL", "GN", "O"]);
        assert_eq!(tags(&["41542771", "41542772"]), ["", ""]);
    }
}
