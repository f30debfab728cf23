//! Maps, search traces, and what can be said about them.

pub mod check;
pub mod cost;
pub mod diff;
mod error;
mod event;
pub mod explain;
pub mod file;
pub mod format;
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
