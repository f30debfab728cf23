//! Flags whose value is one of a few words.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Parses one of the words, lists them in the help, and gives that word's value.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|it| it.0)).try_map(move |word| {
        choices.iter().find(|it| it.0 == word).map(|it| it.1).ok_or("unknown word")
    })
}

/// The same for values that know their own words.
pub fn word_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    word: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    one_of(all.iter().map(move |&it| (word(it), it)))
}
