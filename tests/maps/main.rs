//! Reading, generating, editing and writing maps.

#[path = "../common/mod.rs"]
mod common;

mod command;
mod corpus;
mod damage;
mod graph_files;
mod grids;
mod json;
mod random;
mod reading;
mod slips;
mod tables;
