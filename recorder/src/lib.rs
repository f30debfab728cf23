//! Runs graph searches and reports every step.

pub mod edit;
pub mod generate;
pub mod read;
pub mod search;
