//! Captions, summaries, tables of steps, and comparisons.

#[path = "../common/mod.rs"]
mod common;

mod captions;
mod class;
mod diffs;
mod foreign;
mod queues;
mod runs;
mod summaries;
mod tables;
