//! The trace formats, through the library and through `convert`.

#[path = "../common/mod.rs"]
mod common;

mod convert;
mod faults;
mod fuzz;
mod posthoc;
mod round_trip;
mod runs;
mod samples;
mod scale;
mod short_form;
mod writer;
