//! Finding landmarks by name.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_normalization::UnicodeNormalization;

use super::{Cell, Grid, Landmark, LandmarkId, Map, Terrain, excerpt};
use crate::{Error, Result};

/// An index of names and aliases that holds no copy of them.
///
/// A name of up to seven bytes is its own key, so most look-ups touch no landmark. Longer names
/// are hashed, and take the next free key on a clash.
#[derive(Debug, Clone, Default)]
pub(super) struct NameIndex {
    keyed: FxHashMap<u64, LandmarkId>,
    /// Large maps mostly number their landmarks, and list close numbers together. In a list, unlike
    /// in a hash table, those share the processor's cache.
    numbered: Vec<Option<LandmarkId>>,
    /// What comes before the number in the first name, as in `n0`.
    prefix: String,
}

/// Accents can be typed in two ways that look the same; both name the same landmark.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { Cow::Borrowed(name) } else { Cow::Owned(name.nfc().collect()) }
}

impl NameIndex {
    pub fn of(landmarks: &[Landmark]) -> Self {
        let mut index = Self::default();
        let numbered = || (0..).map(LandmarkId).zip(landmarks);
        let names = numbered().map(|(at, it)| (at, &it.name));
        let aliases = numbered().filter_map(|(at, it)| Some((at, it.alias.as_ref()?)));
        for (at, name) in names.chain(aliases) {
            index.get_or_insert(name, at, landmarks);
        }
        index
    }

    /// The number that a name spells plainly after the prefix.
    #[inline]
    fn serial(&self, name: &str) -> Option<usize> {
        let digits = if self.prefix.is_empty() { name } else { name.strip_prefix(&self.prefix)? };
        matches!(digits.as_bytes(), [b'1'..=b'9', ..]).then(|| digits.parse().ok())?
    }

    pub fn get(&self, name: &str, landmarks: &[Landmark]) -> Option<LandmarkId> {
        self.probe(name, landmarks).ok()
    }

    pub fn get_or_insert(&mut self, name: &str, new: LandmarkId, all: &[Landmark]) -> LandmarkId {
        self.probe(name, all).unwrap_or_else(|key| {
            if self.keyed.is_empty() && self.numbered.is_empty() {
                let prefix = name.trim_end_matches(|it: char| it.is_ascii_digit());
                if prefix.len() < name.len() && prefix.is_ascii() {
                    prefix.clone_into(&mut self.prefix);
                }
            }
            match self.serial(name).filter(|&number| number <= 4 * all.len() + 4096) {
                Some(number) => {
                    self.numbered.resize(self.numbered.len().max(number + 1), None);
                    *self.numbered[number].insert(new)
                }
                None => *self.keyed.entry(key).or_insert(new),
            }
        })
    }

    /// The landmark, or the free key that it would get.
    #[inline]
    fn probe(&self, name: &str, landmarks: &[Landmark]) -> Result<LandmarkId, u64> {
        const HASHED: u64 = 1 << 63;
        if let Some(at) = self.serial(name).and_then(|number| *self.numbered.get(number)?) {
            return Ok(at);
        }
        let name = composed(name);
        if name.len() < 8 {
            let key = name.bytes().fold(1, |key, byte| key << 8 | u64::from(byte));
            return self.keyed.get(&key).copied().ok_or(key);
        }
        let mut key = FxBuildHasher.hash_one(&name) | HASHED;
        loop {
            let at = *self.keyed.get(&key).ok_or(key)?;
            let landmark = &landmarks[at.index()];
            if landmark.names().any(|it| composed(it) == name) {
                return Ok(at);
            }
            key = key.wrapping_add(1) | HASHED;
        }
    }
}

impl Landmark {
    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.name.as_str()).chain(self.alias.as_deref())
    }
}

/// The numbers of `3,4`, `(3, 4)` or `[3, 4]`.
fn column_and_row(name: &str) -> Option<(i64, i64)> {
    let (x, y) = name.trim().trim_matches(['(', ')', '[', ']']).split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

impl Map {
    /// The landmark with this name or alias. On a grid, any cell, walls too.
    pub fn lookup(&self, name: &str) -> Option<LandmarkId> {
        match &self.terrain {
            Terrain::Grid(grid) => column_and_row(name).and_then(|(x, y)| grid.at(x, y)),
            Terrain::Graph(graph) => graph.lookup(name).or_else(|| {
                let (x, y) = column_and_row(name)?;
                graph.lookup(&format!("{x},{y}"))
            }),
        }
    }

    /// The landmark that a user means, where a search can start or end, or why there is none.
    pub fn find(&self, name: &str) -> Result<LandmarkId> {
        match &self.terrain {
            Terrain::Grid(grid) => find_cell(grid, name),
            Terrain::Graph(graph) => {
                // For the few names of a command line, a scan is quicker than making the index.
                let scanned = graph.landmarks().iter().position(|it| it.name == name);
                (scanned.map(|index| LandmarkId(index as u32)))
                    .or_else(|| self.lookup(name).or_else(|| self.lookup(name.trim())))
                    .ok_or_else(|| unknown(name, graph.landmarks()))
            }
        }
    }
}

fn find_cell(grid: &Grid, name: &str) -> Result<LandmarkId> {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let extent = || format!("cells are named x,y, from 0,0 at the top left to {right},{bottom}");
    let Some((x, y)) = column_and_row(name) else {
        return Err(Error::new(format!("{} is not a cell", excerpt(name))).with_hint(extent()));
    };
    let Some(at) = grid.at(x, y) else {
        return Err(Error::new(format!("{x},{y} is off the grid")).with_hint(extent()));
    };
    let is_open = |at: LandmarkId| grid.cells()[at.index()] != Cell::WALL;
    if is_open(at) {
        return Ok(at);
    }
    let nearest = (0..grid.cells().len() as u32)
        .map(LandmarkId)
        .filter(|&at| is_open(at))
        .map(|at| grid.xy(at))
        .min_by_key(|&(a, b)| (i64::from(a) - x).pow(2) + (i64::from(b) - y).pow(2));
    Err(Error::new(format!("{x},{y} is a wall")).with_hint(match nearest {
        Some((a, b)) => format!("the nearest free cell is {a},{b}; {}", extent()),
        None => "the grid has no free cell".to_owned(),
    }))
}

/// The error for a name that none of `landmarks` has.
pub(super) fn unknown(name: &str, landmarks: &[Landmark]) -> Error {
    let wanted: String = name.trim().to_lowercase().chars().take(80).collect();
    let length = wanted.chars().count();
    let slack = (length + 1) / 3;
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        if length >= 4 && candidate.starts_with(&wanted) {
            return Some(usize::from(candidate != wanted));
        }
        (candidate.chars().count().abs_diff(length) <= slack)
            .then(|| strsim::osa_distance(&candidate, &wanted))
            .filter(|&distance| distance <= slack)
    };
    let names = landmarks.iter().flat_map(Landmark::names);
    let hint = match names.filter_map(|it| Some((distance(it)?, it))).min_by_key(|it| it.0) {
        Some((_, nearest)) => format!("did you mean {}?", excerpt(nearest)),
        None if landmarks.is_empty() => "the map has no landmarks".to_owned(),
        None => format!("the map has {}", list_names(landmarks.iter().map(|it| &it.name))),
    };
    Error::new(format!("there is no landmark {}", excerpt(name))).with_hint(hint)
}

/// The first few of some names, for a message: `"A", "B" and 3 more`.
pub fn list_names(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(8).map(|it| excerpt(it.as_ref())).collect();
    let last = match names.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
