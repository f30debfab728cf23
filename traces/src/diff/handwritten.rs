//! An answer as a student types it: the landmarks in the order they are extended.

use rustc_hash::FxHashMap;

use super::matching::named;
use crate::explain::prose::clipped;
use crate::{Error, LandmarkId, Map, Result, Run};

/// The most words in one name.
const MAX_WORDS: usize = 12;

/// A list such as `S A B G`, `Arad, Sibiu, Rimnicu Vilcea`, `S -> A -> G` or `(0,0) (0,1)`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Handwritten {
    /// The landmarks, as the run that it answers numbers them.
    pub landmarks: Vec<LandmarkId>,
}

/// The words of a text, without the marks that people put between names.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = |c: char| c.is_whitespace() || ",;()[]{}>→\"“”".contains(c);
    let words = text.split("->").flat_map(move |part| part.split(parts));
    words.filter(|word| !word.chars().all(|c| "-–—=.".contains(c)))
}

/// A run's landmarks by the words of their names: as spelled, then in lower case.
struct Names<'a> {
    spelled: FxHashMap<String, LandmarkId>,
    lowered: FxHashMap<String, LandmarkId>,
    map: Option<&'a Map>,
}

impl<'a> Names<'a> {
    fn of(run: &'a Run) -> Self {
        let key = |at| (words(&run.name(at)).collect::<Vec<_>>().join(" "), at);
        let spelled: FxHashMap<_, _> = named(run).map(key).collect();
        let lowered = spelled.iter().map(|(name, &at)| (name.to_lowercase(), at)).collect();
        Self { spelled, lowered, map: run.map() }
    }

    fn find(&self, words: &[&str]) -> Option<LandmarkId> {
        let spelled = words.join(" ");
        let bare = spelled.trim_matches(['.', '\'']);
        [&*spelled, bare].into_iter().find_map(|name| {
            let on_map = || self.map?.lookup(&name.replace(' ', ","));
            let named = self.spelled.get(name).or_else(|| self.lowered.get(&name.to_lowercase()));
            named.copied().or_else(on_map)
        })
    }

    /// `S-A-B` or `SAB`.
    fn run_together(&self, word: &str) -> Option<Vec<LandmarkId>> {
        let all =
            |parts: Vec<&str>| parts.iter().map(|part| self.find(&[part])).collect::<Option<_>>();
        let letters =
            word.split_inclusive(|_| true).filter(|_| word.chars().all(char::is_uppercase));
        all(word.split(['-', '–']).collect())
            .or_else(|| all(letters.collect()))
            .filter(|it: &Vec<_>| !it.is_empty())
    }
}

impl Handwritten {
    /// Reads an answer to `run`. A line that starts with `#` is a comment, and a first word that
    /// ends in a colon is a label.
    pub fn parse(text: &str, run: &Run) -> Result<Self> {
        let (names, mut landmarks) = (Names::of(run), Vec::new());
        for (number, line) in (1..).zip(text.lines()) {
            let words: Vec<_> = words(line).collect();
            let mut rest = &words[..];
            while let [word, ..] = rest {
                let mut lengths = (1..=rest.len().min(MAX_WORDS)).rev();
                let longest =
                    lengths.find_map(|length| Some((length, names.find(&rest[..length])?)));
                let is_first = rest.len() == words.len();
                match longest.map(|(_, at)| vec![at]).or_else(|| names.run_together(word)) {
                    Some(found) => landmarks.extend(found),
                    None if is_first && word.starts_with('#') => break,
                    None if is_first && word.ends_with(':') => {}
                    None => return Err(unknown(word, run, landmarks.is_empty()).at_line(number)),
                }
                rest = &rest[longest.map_or(1, |(length, _)| length)..];
            }
        }
        match landmarks.is_empty() {
            true => {
                Err(Error::new("this is neither a trace nor a list of landmarks").with_hint(SHAPE))
            }
            false => Ok(Self { landmarks }),
        }
    }
}

const SHAPE: &str =
    "an answer lists the landmarks in the order they are extended, such as: S A B G";

fn unknown(word: &str, run: &Run, is_first: bool) -> Error {
    let word = clipped(word, 40);
    match run.map().filter(|map| map.graph().is_some()).map(|map| map.find(&word)) {
        _ if is_first => Error::new(format!("this is not a trace, and “{word}” is not a landmark"))
            .with_hint(SHAPE),
        Some(Err(error)) => error,
        _ => Error::new(format!("there is no landmark “{word}”")).with_hint(SHAPE),
    }
}
