//! Reads maps from text, and spells them out for comparison.

use std::path::Path;

use searchreel_recorder::read::{self, Loaded, Options};
use searchreel_traces::map::draft::Choices;
use searchreel_traces::map::{cells, json};
use searchreel_traces::{Map, Result};

pub fn attempt(text: impl AsRef<[u8]>, options: &Options) -> Result<Loaded> {
    read::bytes(text.as_ref(), Path::new("in"), options)
}

#[track_caller]
pub fn load_with(text: impl AsRef<[u8]>, options: &Options) -> Loaded {
    attempt(text, options).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn load(text: impl AsRef<[u8]>) -> Map {
    load_with(text, &Options::default()).map
}

pub fn choosing(choices: Choices) -> Options {
    Options { choices, ..Options::default() }
}

pub fn cost(column: &str) -> Options {
    choosing(Choices { cost: Some(column.to_owned()), ..Choices::default() })
}

/// Checks that a file is refused, with all these words in the message or its hint.
#[track_caller]
pub fn refused(text: impl AsRef<[u8]>, words: &[&str]) {
    let error = attempt(text, &Options::default()).unwrap_err();
    let all = format!("{error}\n{}", error.hint().expect("a hint"));
    assert!(words.iter().all(|word| all.contains(word)), "{all}");
}

/// A graph's connections, as in `S-A 3, A>G 5`.
pub fn connections(map: &Map) -> String {
    let all = map.graph().expect("a graph").connections().iter().map(|it| {
        let way = if it.one_way { '>' } else { '-' };
        format!("{}{way}{} {}", map.name(it.from), map.name(it.to), it.cost)
    });
    all.collect::<Vec<_>>().join(", ")
}

pub fn as_text_grid(map: &Map) -> String {
    let mut text = Vec::new();
    cells::write_text(map, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

pub fn as_json(map: &Map) -> String {
    let mut text = Vec::new();
    json::write(map, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}
