//! The limit on what a file may say once and mean many times, as with a default for every edge.

use searchreel_traces::{Error, Result};

const FLOOR: usize = 64 << 20;
const RATIO: usize = 16;

/// How many more bytes of repetition a file may imply.
#[derive(Debug)]
pub struct Allowance(usize);

impl Allowance {
    pub fn of(text: &str) -> Self {
        Self(text.len().saturating_mul(RATIO).saturating_add(FLOOR))
    }

    #[inline]
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(exceeded)?;
        Ok(())
    }

    /// Counts an attribute's value as it is given to one more node or edge.
    #[inline]
    pub fn spend_on(&mut self, value: &str) -> Result<()> {
        self.spend(value.len() + 8)
    }
}

fn exceeded() -> Error {
    Error::new(format!(
        "with all that it repeats written out, the file is over {} MiB plus {RATIO} times its size",
        FLOOR >> 20
    ))
    .with_hint("shorten or remove the defaults and other values that many nodes or edges share")
}
