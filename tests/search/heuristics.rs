//! Which h a search gets, and what is said about it.

use searchreel_recorder::read;
use searchreel_traces::{LandmarkId, Map, Rules, Side};

use crate::common::Desk;
use crate::expected::record;
use crate::problems::{Problem, rules};

fn summary(map: &str, flags: &str) -> String {
    let desk = Desk::new();
    desk.write("map.txt", map);
    desk.ok(&format!("record map.txt {flags} -o run.trace"))
}

#[test]
fn a_table_serves_only_the_goal_it_was_made_for() {
    let desk = Desk::new();
    let name = |line: &str| record(&desk, line).header().heuristic.clone().map(|it| it.name);
    assert_eq!(name("romania").as_deref(), Some("table"));
    assert_eq!(name("romania --from Iasi --to Bucharest").as_deref(), Some("table"));
    assert_eq!(name("romania --to Iasi").as_deref(), Some("euclidean"));
    assert_eq!(name("romania --to Iasi --to Bucharest").as_deref(), Some("euclidean"));
    assert_eq!(name("romania --algo ucs"), None);
    assert!(desk.ok("record romania --to Iasi -o a.trace").contains("table is for another goal"));
}

#[test]
fn a_table_that_overestimates_is_named_and_voids_the_guarantee() {
    let text = summary("S A 1\nA G 1\nS G 3\nh: S 2, A 7, G 0\n", "--from S --to G");
    assert!(
        text.contains("overestimates at A (7 > 1)") && text.contains("not guaranteed"),
        "{text}"
    );
}

#[test]
fn with_no_coordinates_h_is_zero_and_the_summary_says_so() {
    let text = summary("S A 1\nA G 1\n", "--from S --to G");
    assert!(text.contains("0 everywhere, as S has no coordinates"), "{text}");
}

#[test]
fn costs_below_the_straight_line_scale_it_down() {
    let map = "start: S\ngoal: G\nS A 1\nA G 1\nS G 3\nat: S 0 0, A 3 4, G 6 0\n";
    let text = summary(map, "");
    assert!(text.contains("straight line × 0.2") && text.contains("sure to be optimal"), "{text}");
    assert!(summary(map, "--heuristic euclidean").contains("overestimates at"));
}

#[test]
fn manhattan_distance_is_not_trusted_with_diagonal_moves() {
    let grid = "S..\n...\n..G\n";
    assert!(summary(grid, "--heuristic manhattan").contains("sure to be optimal"));
    assert!(summary(grid, "--heuristic manhattan --moves 8").contains("not guaranteed"));
    assert!(summary(grid, "--heuristic euclidean --moves 8").contains("sure to be optimal"));
    assert!(
        summary(grid, "--heuristic euclidean --moves 8 --diagonal 1.4").contains("not guaranteed")
    );
}

#[test]
fn every_formula_gives_its_own_distance() {
    let desk = Desk::new();
    desk.write("graph.txt", "start: S\ngoal: G\nS G 9\nat: S 0 0, G 3 4\n");
    desk.write("grid.txt", "S...\n....\n....\n....\n...G\n");
    let octile = 1.0 + 3.0 * std::f64::consts::SQRT_2;
    let formulas = [
        ("euclidean", 5.0),
        ("manhattan", 7.0),
        ("octile", octile),
        ("chebyshev", 4.0),
        ("zero", 0.0),
    ];
    for (formula, expected) in formulas {
        for map in ["graph.txt", "grid.txt --moves 8"] {
            let run = record(&desk, &format!("{map} --heuristic {formula}"));
            let h = run.header().h(LandmarkId(0), Side::Forward).unwrap();
            assert!((h - expected).abs() < 1e-7, "{formula} on {map}: {h}");
        }
    }
}

#[test]
fn an_h_or_a_weight_too_great_to_add_up_is_refused() {
    let town = read::builtin("town").unwrap();
    let with_h = |h: f64| {
        let table = town.table.as_ref().unwrap().iter().map(|&it| if it > 0.0 { h } else { it });
        Problem::of(Map { table: Some(table.collect()), ..town.clone() })
    };
    for h in [1e300, f64::INFINITY, f64::NAN, -1.0] {
        let error = with_h(h).search(Rules::default(), None).unwrap_err();
        assert!(error.message().starts_with("h of S is"), "{error}");
    }
    let weighted =
        |weight| Rules { weight: Some(weight), ..rules(searchreel_traces::Algorithm::Astar) };
    let most = with_h(town.unit().value(searchreel_traces::cost::MAX_TICKS));
    assert!(most.search(weighted(1e30), None).is_err());
    let run = most.record(weighted(1000.0));
    assert!(run.answer().is_some());
    assert!(run.steps().all(|it| run.queue(it.number() - 1)[0].id() == it.node().unwrap().id()));
}
