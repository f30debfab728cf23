//! Maps, search traces, and what can be said about them.
//!
//! A trace in any form loads into a [`Run`], which [`explain`], [`check`] and [`diff`] read. To
//! write a trace of your own search, see [`format::Writer`].
//!
//! ```
//! use searchreel_traces::{check, format};
//!
//! let trace = r#"{"searchreel": 1, "algorithm": "ucs", "start": "S", "goal": "G", "map": {"nodes": [{"id": "S"}, {"id": "G"}], "edges": [{"source": "S", "target": "G", "weight": 7}]}}
//! {"event": "push", "at": "S", "z": 0}
//! {"event": "pop", "at": "S"}
//! {"event": "push", "at": "G", "z": 9}
//! {"event": "pop", "at": "G"}
//! "#;
//! let run = format::read_from(trace.as_bytes(), &Default::default())?.run;
//! assert_eq!(run.queue(1)[0].name(), "G");
//! let fault = &check::run(&run).findings[0];
//! assert_eq!((fault.step, fault.kind.word()), (1, "wrong-cost"));
//! # Ok::<(), searchreel_traces::Error>(())
//! ```

pub mod check;
pub mod cost;
pub mod diff;
mod error;
mod event;
pub mod explain;
pub mod file;
pub mod format;
#[doc(hidden)]
pub mod gzip;
mod header;
pub mod map;
mod rules;
mod run;
mod words;

pub use cost::{Ticks, Unit};
pub use error::{Error, Result};
pub use event::{
    Details, End, Event, Fate, Meet, NodeId, Outcome, Pop, Push, Reason, Ruling, Side, Sink, Skip,
    Verdict,
};
pub use header::{Estimate, Header, Heuristic, Metric};
pub use map::{LandmarkId, Map};
pub use rules::{Algorithm, GoalTest, Measure, Order, Prune, Rules, TieBreak, Until};
pub use run::{Answer, Best, Node, Round, Run, RunBuilder, Shortener, Step, Tally};
