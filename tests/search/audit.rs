//! The checker shares no search code with the recorder, so each tests the other.

use searchreel_traces::check::{self, Kind};

use crate::problems::Problem;

#[test]
fn the_checker_finds_no_fault_in_any_recording_but_a_table_that_overestimates() {
    for seed in 0..80 {
        for search in Problem::any(seed).every_search(seed) {
            let overestimates =
                search.describe_h().is_some_and(|h| h.contains("which overestimates"));
            let mut findings = check::run(&search.record().unwrap()).findings;
            findings.retain(|it| {
                !(overestimates && matches!(it.kind, Kind::Inadmissible | Kind::NotOptimal))
            });
            assert!(findings.is_empty(), "seed {seed}: {:?}\n{findings:#?}", search.header().rules);
        }
    }
}
