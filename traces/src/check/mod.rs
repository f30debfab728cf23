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
mod priority;
mod pruning;
mod report;
mod rounds;

pub use estimates::heuristic;
pub use report::{Finding, Kind, Report};

use crate::Run;
use audit::Audit;
use case::Case;
use distances::Truth;
use ground::Ground;

/// Audits a run. Move costs that its map leaves open are inferred from its first moves.
pub fn run(run: &Run) -> Report {
    judge(&Case::new(run, Ground::of(run)))
}

/// Audits a run that was read with the map, endpoints and rules of `reference`, and holds it to the
/// reference's move costs too.
pub fn like(run: &Run, reference: &Run) -> Report {
    let same_map = run.map() == reference.map();
    judge(&Case::new(run, Ground::of(if same_map { reference } else { run })))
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
