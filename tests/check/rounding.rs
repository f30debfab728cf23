//! The tolerance follows the digits of the log: none for whole numbers, more for rounded ones.

use rand::RngExt;
use searchreel_traces::check::Kind;

use crate::maps::{Problem, random_grid, seeded};
use crate::textbook::{Fault, Style, Textbook, found};

fn dijkstra() -> Textbook {
    Textbook { algorithm: "ucs", priority: |z, _| z, logs: &[], ..Textbook::default() }
}

fn first(search: Textbook, edges: &[(&str, &str, u32)]) -> Option<(u32, Kind)> {
    found(&search.search(&Problem::graph(false, edges, &[], "G")).check()).first().copied()
}

#[test]
fn faults_among_large_whole_numbers_are_found() {
    let with = |fault| Textbook { fault: Some(fault), ..dijkstra() };
    let triangle = [("S", "A", 100_000), ("A", "G", 100_000), ("S", "G", 200_001)];
    assert_eq!(first(with(Fault::FirstWayWins), &triangle), Some((2, Kind::MissedNeighbour)));
    let fork = [("S", "A", 100_000), ("S", "B", 100_001), ("A", "G", 5)];
    assert_eq!(first(with(Fault::TakesSecond(2)), &fork), Some((2, Kind::QueueOrder)));
    let forgetful = Textbook { add: f64::max, ..dijkstra() };
    let line = [("S", "A", 1_000_000), ("A", "G", 9)];
    assert_eq!(first(forgetful, &line), Some((2, Kind::WrongCost)));
}

#[test]
fn large_whole_numbers_pass_in_float32_and_with_six_digits() {
    for seed in 0..120 {
        let (rng, most) = (&mut seeded(seed), [300_000, 3_000_000, 20_000_000][seed as usize % 3]);
        let names = ["S", "A", "B", "C", "D", "E", "G"];
        let ends = names.windows(2).chain(names.windows(3)).map(|it| (it[0], it[it.len() - 1]));
        let edges: Vec<_> = ends.map(|(from, to)| (from, to, rng.random_range(1..most))).collect();
        let narrow = Textbook { narrow: |it| f64::from(it as f32), ..dijkstra() };
        let short = Textbook { print: |it| format!("{it:.5e}").parse().unwrap(), ..dijkstra() };
        assert_eq!([narrow, short].map(|it| first(it, &edges)), [None; 2], "seed {seed}");
    }
}

const ROUNDERS: [fn(f64) -> f64; 3] =
    [|it| (it * 1e2).round() / 1e2, |it| (it * 1e3).round() / 1e3, |it| (it * 1e4).round() / 1e4];

#[test]
fn a_rounded_log_passes_with_a_note_and_no_invented_costs() {
    let mut noted = 0;
    for seed in 0..180 {
        let problem = random_grid(&mut seeded(seed), 20, "........#3", 8);
        let search = Textbook {
            style: [Style::Lazy, Style::DecreaseKey][seed as usize / 9 % 2],
            print: ROUNDERS[seed as usize % 3],
            logs: [&["h"][..], &["f"], &["h", "f"]][seed as usize / 3 % 3],
            ..Textbook::default()
        };
        let report = search.search(&problem).check();
        let text = report.text();
        assert!(report.findings.is_empty() && !text.contains("Going by"), "seed {seed}{text}");
        noted += u32::from(text.contains("count as rounding"));
    }
    assert!(noted > 120, "{noted}");
}

#[test]
fn rounding_hides_neither_a_fault_nor_a_diagonal_of_1_41() {
    let open = Problem::grid(&["S.....", "......", "......", "......", ".....G"], 8);
    let rounded = Textbook { print: ROUNDERS[0], ..dijkstra() };
    let add = |z: f64, cost| z + cost + if z > 3.0 { 0.05 } else { 0.0 };
    let report = Textbook { add, ..rounded.clone() }.search(&open).check();
    assert_eq!(report.findings[0].kind, Kind::WrongCost);
    let report = rounded.search(&open.with("diagonal", 1.41)).declaring("map", open.json).check();
    assert!(report.findings.is_empty() && report.notes[0].contains("1.41;"), "{}", report.text());
}
