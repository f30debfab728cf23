//! The writer for people's own searches.

use std::path::Path;

use searchreel_traces::Outcome;
use searchreel_traces::format::Writer;

use crate::common::Desk;
use crate::runs::*;

fn searched(path: &Path) -> Writer {
    let mut trace = Writer::create(path, "A*", (0, 0), (1, 0)).unwrap().with_grid(["..", ".#"], 4);
    trace.push((0, 0), 0, 1.0);
    trace.pop((0, 0), 0);
    trace.push((1, 0), 3, None);
    trace.update((1, 0), 1, 0.0);
    trace.push((0, 1), 1, 2.0);
    trace.skip((1, 1), "wall");
    trace.note("hello");
    trace.pop((1, 0), 1);
    trace
}

#[test]
fn a_finished_trace_has_the_form_that_its_name_asks_for() {
    let desk = Desk::new();
    for (name, first) in [("a.jsonl", b'{'), ("a.trace", 0x89), ("a.jsonl.gz", 0x1f)] {
        searched(&desk.path(name)).finish_with(Some((&[(0, 0), (1, 0)], 1.0))).unwrap();
        let run = run_of(desk.read(name));
        assert_eq!((desk.read(name)[0], story(&run)), (first, "0,0:extended 1,0:goal".into()));
        assert_eq!((run.end().unwrap().cost, run.landmark_count()), (Some(1.0), 4));
    }
}

#[test]
fn only_finishing_completes_a_trace_and_an_interrupted_one_has_its_steps() {
    let desk = Desk::new();
    let writer = searched(&desk.path("a.trace"));
    let interrupted = desk.read("a.trace");
    drop(writer);
    for run in [run_of(interrupted), run_of(desk.read("a.trace"))] {
        assert_eq!((run.step_count(), run.outcome()), (2, Outcome::Incomplete));
    }
}

#[test]
fn a_nan_is_not_hidden() {
    let desk = Desk::new();
    let mut writer = searched(&desk.path("a.jsonl"));
    writer.push((0, 0), 1, f64::NAN);
    writer.finish().unwrap();
    assert!(load(desk.read("a.jsonl")).unwrap_err().message().contains("\"h\" is \"NaN\""));
}

#[test]
fn a_trace_may_hold_a_map_and_say_why_a_node_was_cut() {
    let (desk, map) = (Desk::new(), searchreel_recorder::read::builtin("town").unwrap());
    let mut trace = Writer::create(desk.path("a.jsonl"), "ucs", "S", "G").unwrap().with_map(&map);
    trace.push("S", 0, None);
    trace.pop("S", 0);
    trace.prune("too far");
    trace.finish().unwrap();
    let run = run_of(desk.read("a.jsonl"));
    assert_eq!((run.map().unwrap().graph(), story(&run)), (map.graph(), "S:pruned".into()));
}
