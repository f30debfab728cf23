//! Audits a run against its map and the rules it declares, and names the first wrong step.
//!
//! The audit shares only the map and the rules' data with the recorder. Its ordering, pruning and
//! shortest paths are its own, so that a fault in one shows up in the other.
//!
//! ```
//! use searchreel_traces::{check, format};
//!
//! let trace = r#"
//! {"searchreel": 1, "algorithm": "dijkstra", "start": "S", "goal": "G"}
//! {"event": "push", "at": "S", "z": 0}
//! {"event": "pop", "at": "S"}
//! {"event": "push", "at": "G", "z": 9}
//! {"event": "push", "at": "A", "z": 2}
//! {"event": "pop", "at": "G"}
//! "#;
//! let run = format::read_from(trace.as_bytes(), &Default::default())?.run;
//! let first = &check::run(&run).findings[0];
//! assert_eq!((first.step, first.kind), (2, check::Kind::QueueOrder));
//! # Ok::<(), searchreel_traces::Error>(())
//! ```

mod answer;
mod audit;
mod beam;
mod case;
mod distances;
mod estimates;
mod ground;
mod jumps;
mod ledger;
mod moves;
mod neighbours;
mod order;
mod premises;
mod priority;
mod pruning;
mod reached;
mod report;
mod rounds;
mod tolerance;

pub use estimates::heuristic;
pub use report::{Finding, Kind, Report};

use std::borrow::Cow;

use crate::format::ReadOptions;
use crate::{LandmarkId, Map, Rules, Run, Side, Ticks};
use audit::Audit;
use case::Case;
use distances::Truth;
use ground::Ground;

/// Audits a run. Move costs that its map leaves open are inferred from its first moves.
pub fn run(run: &Run) -> Report {
    judge(&Case::new(run, &run.header().rules, Ground::of(run)))
}

/// A run's grid with the move costs that it leaves open set as its first moves show them, and
/// those costs in words. None if the map's own costs are the ones that the run uses.
pub fn repriced_grid(run: &Run) -> Option<(Map, String)> {
    let Cow::Owned(map) = Ground::of(run)?.map else { return None };
    let costs = ground::move_costs(map.grid()?.moves());
    Some((map, costs))
}

/// What a path costs on a run's map, at the run's own move costs. None if it is no path there.
pub(crate) fn path_cost(run: &Run, path: &[LandmarkId]) -> Option<f64> {
    let ground = Ground::of(run)?;
    let may_jump = case::may_jump(&run.header().rules);
    let leg = |pair: &[LandmarkId]| {
        ground.leg(pair[0], pair[1]).or_else(|| ground.jump(pair[0], pair[1]).filter(|_| may_jump))
    };
    let ticks = path.windows(2).try_fold(0, |sum: Ticks, pair| sum.checked_add(leg(pair)?))?;
    Some(ground.map.unit().value(ticks) * ground.scale)
}

/// The h that a run gave each landmark of its map, logged or implied by f, and 0 where it gave none.
/// None if it uses or shows no h.
pub fn estimates_used(run: &Run) -> Option<Vec<f64>> {
    let case = Case::new(run, &run.header().rules, None);
    let nodes = |at| run.nodes_at(LandmarkId(at)).iter().map(|&id| run.node(id));
    let h = |at| nodes(at).filter(|it| it.side() == Side::Forward).find_map(|it| case.h(it));
    let table: Vec<_> = (0..run.map()?.landmark_count() as u32).map(h).collect();
    (case.uses_h() && table.iter().any(Option::is_some))
        .then(|| table.into_iter().map(|h| h.unwrap_or(0.0).max(0.0)).collect())
}

/// How to read a trace for [`like`]: with the reference's map, endpoints and rules.
pub fn read_options(reference: &Run) -> ReadOptions {
    let header = reference.header();
    let name = |&at: &LandmarkId| reference.name(at).into_owned();
    ReadOptions {
        map: header.map.clone(),
        // Where a trace ends is for the audit to judge, not for the reader to call incomplete.
        rules: Some(Rules { until: None, ..header.rules.clone() }),
        start: header.start.as_ref().map(name),
        goals: header.goals.iter().map(name).collect(),
        ..ReadOptions::default()
    }
}

/// Audits a run that was read with [`read_options`], by the reference's rules and move costs.
pub fn like(run: &Run, reference: &Run) -> Report {
    let same_map = run.map() == reference.map();
    let ground = Ground::of(if same_map { reference } else { run });
    judge(&Case::new(run, &reference.header().rules, ground))
}

fn judge(case: &Case<'_>) -> Report {
    let replay = || {
        let mut audit = Audit::of(case);
        order::check(&mut audit);
        beam::check(&mut audit);
        audit
    };
    let (mut audit, truth) = rayon::join(replay, || Truth::of(case));
    if let Some(truth) = &truth {
        estimates::check(&mut audit, truth);
    }
    let result = answer::check(&mut audit, truth.as_ref());
    audit.close(result)
}
