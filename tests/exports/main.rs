//! Every output format, from the command line.

#[path = "../common/mod.rs"]
mod common;
mod consumers;
mod flags;

use common::Desk;

/// A desk with `run.trace`, recorded with these arguments.
fn recorded(arguments: &str) -> Desk {
    let desk = Desk::new();
    desk.ok(&format!("record {arguments} -o run.trace"));
    desk
}

/// The names in a folder, in order.
fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
