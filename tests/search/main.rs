//! The search loop and the `record` command.

#[path = "../common/mod.rs"]
mod common;

mod audit;
mod command;
mod expected;
mod heuristics;
mod optimality;
mod order;
mod problems;
mod scale;
mod scenarios;
mod states;
