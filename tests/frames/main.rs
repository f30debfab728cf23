//! What frames show, and the commands that make them.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod rules;
mod scenes;
