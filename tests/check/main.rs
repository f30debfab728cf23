//! `check` and `report`: real faults are named, and correct searches pass.

#[path = "../common/mod.rs"]
mod common;

mod algorithms;
mod bugs;
mod command;
mod correct;
mod examples;
mod hints;
mod maps;
mod mutations;
mod posthoc;
mod premises;
mod recursion;
mod report;
mod rounding;
mod textbook;
