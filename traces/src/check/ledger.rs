//! Collects faults, so that a thousand repeats are one finding with a count.

use super::report::{Finding, Kind, Report};

/// A report in the making.
#[derive(Default)]
pub struct Ledger(pub Report);

impl Ledger {
    /// Counts a fault. Only the earliest of its kind is put into words.
    #[cold]
    pub fn fault(&mut self, step: u32, kind: Kind, describe: impl FnOnce() -> Finding) {
        match self.0.findings.iter_mut().find(|it| it.kind == kind) {
            Some(first) if first.step <= step => first.count += 1,
            Some(later) => *later = Finding { count: later.count + 1, ..describe() },
            None => self.0.findings.push(describe()),
        }
    }

    /// Adds a finding with its count.
    pub fn add(&mut self, finding: Finding) {
        let (kind, repeats) = (finding.kind, finding.count - 1);
        self.fault(finding.step, kind, || Finding { count: 1, ..finding });
        self.0.findings.iter_mut().filter(|it| it.kind == kind).for_each(|it| it.count += repeats);
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.0.findings.iter().any(|it| it.kind == kind)
    }

    pub fn is_clean(&self) -> bool {
        self.0.findings.is_empty()
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.0.notes.push(text.into());
    }

    pub fn confirm(&mut self, text: impl Into<String>) {
        self.0.confirmed.push(text.into());
    }

    /// Says once that something could not be checked.
    #[cold]
    pub fn unchecked(&mut self, text: &str) {
        if !self.0.unchecked.iter().any(|it| it == text) {
            self.0.unchecked.push(text.into());
        }
    }
}
