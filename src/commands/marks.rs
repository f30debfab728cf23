//! The sheet of marks that `check` and `diff` print for a class.

use searchreel_traces::Result;
use searchreel_traces::explain::csv_line;

/// One file's row.
pub struct Mark<'a> {
    pub file: &'a str,
    pub result: &'a str,
    /// The first wrong step, and the kind of its fault.
    pub first: Option<(u32, &'a str)>,
    pub cost: Option<f64>,
    pub message: &'a str,
}

impl Mark<'_> {
    pub fn headings() -> Result<Vec<u8>> {
        csv_line(["file", "result", "first_wrong_step", "kind", "cost", "message"])
    }

    pub fn csv(&self) -> Result<Vec<u8>> {
        let (step, kind) = self.first.map(|(it, kind)| (it.to_string(), kind)).unwrap_or_default();
        let cost = self.cost.map(|it| it.to_string()).unwrap_or_default();
        csv_line([self.file, self.result, &step, kind, &cost, self.message])
    }
}
