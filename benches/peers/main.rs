//! Times searchreel and its peers on the same work, as whole processes: `cargo bench [FILTER]…`.
//!
//! The peers written in Rust, and the callers of the library, are this same program, started again with `--as`.

mod cells;
mod drawing;
mod frames;
mod inputs;
mod library;
mod pathfinding_peer;
mod plotters_peer;
mod process;
mod table;
mod traces;
mod wide;

use std::env;

use process::Workshop;
use table::Table;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measures some rows of the table that share their inputs.
type Group = fn(&Workshop, &Table) -> Result;

const GROUPS: [(&str, Group); 4] = [
    ("frames", frames::compare),
    ("record", traces::compare_recording),
    ("huge", traces::use_huge_trace),
    ("small", traces::use_small_map),
];

fn main() -> Result {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--as", "stopwatch", program, ref args @ ..] => process::stopwatch(program, args),
        ["--as", "pathfinding", map, algorithm, from, to] => {
            pathfinding_peer::search(map, algorithm, from, to)
        }
        ["--as", "library", entry] => library::call(entry),
        ["--as", "plotters", drawings, folder] => plotters_peer::draw(drawings, folder),
        // Cargo passes this flag to a benchmark, and leaves it out under `cargo test --all-targets`.
        ref args if args.contains(&"--bench") => benchmark(args),
        _ => Ok(()),
    }
}

fn benchmark(args: &[&str]) -> Result {
    let filters: Vec<_> = args.iter().filter(|arg| !arg.starts_with('-')).collect();
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|it| name.contains(**it));
    let groups: Vec<_> = GROUPS.iter().filter(|(name, _)| is_chosen(name)).collect();
    let cases: Vec<_> = wide::CASES.iter().filter(|case| is_chosen(case.name)).collect();
    if groups.is_empty() && cases.is_empty() {
        let names = GROUPS.iter().map(|it| it.0).chain(wide::CASES.iter().map(|it| it.name));
        return Err(format!("no such case; try {}", names.collect::<Vec<_>>().join(", ")).into());
    }
    println!("{} cores", std::thread::available_parallelism()?);
    if !groups.is_empty() {
        let table = Table::start();
        groups.iter().try_for_each(|(_, measure)| measure(&Workshop::new()?, &table))?;
    }
    cases.iter().try_for_each(|case| case.measure())
}
