//! The steps that a user asks for.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::number::counted;
use crate::{Error, Result};

/// `A..B`, `A..`, `..B` or `N`, both ends included. The default is every step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct StepRange {
    first: u32,
    last: Option<u32>,
}

impl StepRange {
    /// The steps that a run of this length has of the range. An open start is 0, the opening; an end
    /// past the last step is the last step; a start past it is an error.
    pub fn within(self, step_count: u32) -> Result<RangeInclusive<u32>> {
        if self.first > step_count {
            let steps = counted(step_count, "step");
            return Err(Error::new(format!(
                "there is no step {}: the run has {steps}",
                self.first
            ))
            .with_hint(format!("choose steps within 0..{step_count}")));
        }
        Ok(self.first..=self.last.map_or(step_count, |last| last.min(step_count)))
    }
}

impl FromStr for StepRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || Error::new(format!("{text:?} is not a range like 3..10, 3.., ..10 or 7"));
        let end = |part: &str| match part.trim() {
            "" if text.contains("..") => Ok(None),
            part => part.parse::<u32>().map(Some).map_err(|_| wrong()),
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        match (end(first)?.unwrap_or(0), end(last.strip_prefix('=').unwrap_or(last))?) {
            (first, Some(last)) if first > last => {
                Err(Error::new(format!("the range runs backward; write {last}..{first}")))
            }
            (first, last) => Ok(Self { first, last }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_ten(text: &str) -> Result<RangeInclusive<u32>> {
        text.parse::<StepRange>()?.within(10)
    }

    #[test]
    fn ranges_include_both_ends_and_stop_with_the_run() {
        let ranges = ["3..5", "3..", "..5", "7", "8..99"].map(|text| of_ten(text).unwrap());
        assert_eq!(ranges, [3..=5, 3..=10, 0..=5, 7..=7, 8..=10]);
    }

    #[test]
    fn a_range_with_no_steps_is_refused() {
        for text in ["", "5..3", "11..", "-1", "a..b", "3-5"] {
            assert!(of_ten(text).is_err(), "{text}");
        }
    }
}
