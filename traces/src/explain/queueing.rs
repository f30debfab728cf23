//! What became of a node's neighbours.

use super::judging::REASON_LENGTH;
use super::number::counted;
use super::prose::clipped;
use super::voice::Voice;
use crate::{Algorithm, Event, Fate, LandmarkId, Measure, Node, Reason, Run, Step};

/// The most reasons for skipping that are told one by one.
const MAX_REASONS: usize = 3;

/// The landmarks of a step's children and skipped neighbours.
pub(super) struct Offspring {
    queued: Vec<LandmarkId>,
    /// The children that replaced a queued node.
    updated: Vec<LandmarkId>,
    skipped: Vec<(Reason, Vec<LandmarkId>)>,
    /// The skips whose reasons found no room.
    other_skips: usize,
}

impl Offspring {
    pub fn of(run: &Run, step: Step<'_>) -> Self {
        let children = |updates: bool| {
            let pushed = step.pushed().filter(|it| it.parent().is_some());
            pushed.filter(|it| it.replaces().is_some() == updates).map(Node::at).collect()
        };
        let (mut skipped, mut other_skips) = (Vec::<(Reason, Vec<_>)>::new(), 0);
        for (at, reason) in skips(run, step) {
            match skipped.iter().position(|(known, _)| *known == reason) {
                Some(group) => skipped[group].1.push(at),
                None if skipped.len() < MAX_REASONS => skipped.push((reason, vec![at])),
                None => other_skips += 1,
            }
        }
        for (_, landmarks) in skipped.iter_mut().filter(|(_, it)| it.len() > 1) {
            // Parallel connections skip one neighbour several times.
            let mut seen = rustc_hash::FxHashSet::default();
            landmarks.retain(|&at| seen.insert(at));
        }
        Self { queued: children(false), updated: children(true), skipped, other_skips }
    }

    pub fn has_children(&self) -> bool {
        !self.queued.is_empty() || !self.updated.is_empty()
    }
}

/// The neighbours that a step skipped, and why. Unlike [`Step::skipped`], this seldom looks up
/// their rivals, which takes an index of the whole run.
pub(super) fn skips(run: &Run, step: Step<'_>) -> Vec<(LandmarkId, Reason)> {
    let spelled_out = step.extras().any(|event| matches!(event, Event::Skip(_)));
    let Some((map, node)) = run.map().zip(step.node()).filter(|_| !spelled_out) else {
        return step.skipped().map(|skip| (skip.at, skip.reason)).collect();
    };
    let skip = |(place, fate): (usize, Fate)| {
        Some((map.way(node.at(), node.side(), place)?.at, fate.reason()?))
    };
    step.fates().enumerate().filter_map(skip).collect()
}

impl Voice<'_> {
    /// `Queued B and E`, with up to `most` names.
    pub(super) fn children(&self, offspring: &Offspring, most: usize) -> String {
        let jumps = self.is(Algorithm::Jps);
        let noun = if jumps { "jump point" } else { "neighbour" };
        let kind = match offspring.queued.len() {
            length if !jumps || length > most => "",
            1 => "the jump point ",
            _ => "the jump points ",
        };
        let queued = self.names(&offspring.queued, most, noun);
        let updated = self.names(&offspring.updated, most, noun);
        match (offspring.queued.is_empty(), offspring.updated.is_empty()) {
            (true, true) if jumps => "The scans find no new jump point".into(),
            (true, true) => "Queued nothing".into(),
            (false, true) => format!("Queued {kind}{queued}"),
            (true, false) => format!("Updated the path to {updated}"),
            (false, false) => format!("Queued {kind}{queued}, and updated the path to {updated}"),
        }
    }

    /// The clauses that follow the children: `; S is already on this path`.
    pub(super) fn skips(&self, offspring: &Offspring, most: usize) -> String {
        let noun = if offspring.has_children() { "other" } else { "neighbour" };
        let clause = |(reason, landmarks): &(Reason, Vec<LandmarkId>)| {
            let who = self.names(landmarks, most, noun);
            let (is, was) = if landmarks.len() == 1 { ("is", "was") } else { ("are", "were") };
            match (reason, self.rules().measure()) {
                (Reason::OnPath, _) => format!("; {who} {is} already on this path"),
                (Reason::Detour, Measure::Z) => format!("; {who} {is} already reached as cheaply"),
                (Reason::Detour, Measure::Depth) => {
                    format!("; {who} {is} already reached in as few moves")
                }
                (Reason::Visited, _) => format!("; {who} {was} queued before"),
                (Reason::Other(words), _) if words.is_empty() => format!("; skipped {who}"),
                (Reason::Other(words), _) => {
                    format!("; skipped {who} (“{}”)", clipped(words, REASON_LENGTH))
                }
            }
        };
        let rest = Some(offspring.other_skips).filter(|&skips| skips > 0);
        let rest = rest.map(|it| format!("; {} had other reasons", counted(it, "more skip")));
        offspring.skipped.iter().map(clause).chain(rest).collect()
    }
}
