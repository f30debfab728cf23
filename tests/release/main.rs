//! What every command promises: nothing is lost and nothing crashes.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code)]
#[path = "../formats/runs.rs"]
mod runs;

mod fuzz;

// These need `ulimit`, `/dev/full` and `/dev/ptmx`.
#[cfg(target_os = "linux")]
mod depth;
#[cfg(target_os = "linux")]
mod inputs;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod outputs;
#[cfg(target_os = "linux")]
mod shell;
#[cfg(target_os = "linux")]
mod streams;
