//! The value of `--algo`.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use searchreel_traces::{Algorithm, Rules};

use super::choice::word_of;

/// Lists the algorithms' own words, and takes their usual spellings too. A name that says more,
/// such as `bidirectional A*`, is an error that tells where the rest goes.
#[derive(Debug, Clone, Copy)]
pub struct AlgorithmParser;

impl TypedValueParser for AlgorithmParser {
    type Value = Algorithm;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Algorithm, clap::Error> {
        let named = |weight| Rules { weight, ..Rules::default() }.named(&value.to_string_lossy());
        let known =
            [None, Some(1.0)].map(named).into_iter().find_map(|it| Some((it.algorithm?, it)));
        let Some((algorithm, rules)) = known else {
            return word_of(Algorithm::ALL, Algorithm::word).parse_ref(command, arg, value);
        };
        let (flag, key) = match (rules.bidirectional, rules.weight) {
            (false, None) => return Ok(algorithm),
            (true, _) => ("--bidirectional", r#""bidirectional": true"#),
            (false, Some(_)) => ("--weight W", r#""weight": W"#),
        };
        let advice = format!(
            "write --algo {algorithm}, and give the rest as {flag} to `record`, or as {key} in a \
             trace's first line"
        );
        (move |_: &str| Err(advice.clone())).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Algorithm::ALL.iter().map(|it| PossibleValue::new(it.word()))))
    }
}
