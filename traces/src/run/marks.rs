//! The kinds of each step's events, so that their order survives and a plain skip needs nothing
//! more. Ordinary steps of one pattern share their list.

use std::collections::TryReserveError;

use crate::event::{Fate, Verdict};

/// The kind of an event after a step's pop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Neighbour(Fate),
    Push,
    Verdict,
    /// The next of the events that are stored whole.
    Whole,
}

/// What follows the pop of an ordinary step: shorthands, then a verdict other than `goal`. A search
/// repeats a few of these millions of times, so steps share their marks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pattern {
    list: u32,
    pub(super) fates: u8,
    /// A bit for each neighbour that is queued.
    pub(super) queued: u16,
    pub(super) verdict: Verdict,
}

/// The marks of every step.
#[derive(Debug, Clone, Default)]
pub(super) struct Marks {
    /// Lists end to end, and where each starts. The last step has the last to itself.
    all: Vec<Mark>,
    starts: Vec<u32>,
    list_of_step: Vec<u32>,
}

impl Marks {
    #[inline]
    pub fn of(&self, step: u32) -> &[Mark] {
        &self.all[self.span(self.list_of_step[step as usize])]
    }

    #[inline]
    fn span(&self, list: u32) -> std::ops::Range<usize> {
        let end = self.starts.get(list as usize + 1).map_or(self.all.len(), |&it| it as usize);
        self.starts[list as usize] as usize..end
    }

    /// The number that are stored.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn reserve(&mut self, steps: usize) -> Result<(), TryReserveError> {
        self.list_of_step.try_reserve_exact(steps)
    }

    #[inline]
    fn begin_list(&mut self) -> u32 {
        self.starts.push(self.all.len() as u32);
        self.starts.len() as u32 - 1
    }

    #[inline]
    pub fn begin_step(&mut self) {
        let list = self.begin_list();
        self.list_of_step.push(list);
    }

    /// Adds to the last step.
    #[inline]
    pub fn push(&mut self, mark: Mark) {
        self.all.push(mark);
    }

    /// Stores the marks of those that can be patterns.
    pub fn patterns<'a>(
        &mut self,
        steps: impl Iterator<Item = Option<(&'a [Fate], Verdict)>>,
    ) -> Vec<Option<Pattern>> {
        let pattern = |step: Option<(&[Fate], Verdict)>| {
            let (fates, verdict) = step.filter(|it| it.0.len() <= 16 && it.1 != Verdict::Goal)?;
            let list = self.begin_list();
            self.all.extend(fates.iter().map(|&it| Mark::Neighbour(it)).chain([Mark::Verdict]));
            let queued =
                fates.iter().rfold(0, |bits, &it| bits << 1 | u16::from(it == Fate::Queued));
            Some(Pattern { list, fates: fates.len() as u8, queued, verdict })
        };
        let patterns = steps.map(pattern).collect();
        self.reopen();
        patterns
    }

    /// Adds a step for each pattern.
    pub fn extend(&mut self, patterns: impl Iterator<Item = Pattern>) {
        self.list_of_step.extend(patterns.map(|pattern| pattern.list));
    }

    /// Keeps so many steps, and lets the last of them be added to.
    pub fn truncate(&mut self, steps: usize) {
        self.list_of_step.truncate(steps);
        self.reopen();
    }

    fn reopen(&mut self) {
        let last = self.list_of_step.len() - 1;
        if self.list_of_step[last] as usize + 1 < self.starts.len() {
            let marks = self.span(self.list_of_step[last]);
            self.list_of_step[last] = self.begin_list();
            self.all.extend_from_within(marks);
        }
    }
}
