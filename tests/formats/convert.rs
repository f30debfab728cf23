//! `searchreel convert`, and the flags that every command reads traces with.

use std::process::Stdio;

use searchreel_traces::format::Form;
use searchreel_traces::{Algorithm, Outcome, Prune};

use crate::common::Desk;
use crate::runs::*;
use crate::samples;

/// A desk with `a.trace`, a run of more than 1,000 steps.
fn desk() -> Desk {
    let desk = Desk::new();
    let run = search(grid(36, 1), rules(Algorithm::Ucs, Prune::Early)).record().unwrap();
    desk.write("a.trace", bytes(&run, Form::Binary));
    desk
}

#[test]
fn files_gzip_and_pipes_lose_nothing() {
    let desk = desk();
    assert!(desk.ok("convert a.trace b.jsonl.gz").contains("steps to b.jsonl.gz as text"));
    let text = desk.ok("convert b.jsonl.gz -");
    assert_eq!(desk.pipe("convert - c.trace", text.as_bytes()).code, Some(0));
    assert!(desk.read("c.trace") == desk.read("a.trace"));
    assert!(
        desk.command("convert a.trace - --form binary").output().unwrap().stdout
            == desk.read("a.trace")
    );
}

#[test]
fn queue_lines_cover_the_first_thousand_steps_or_all_or_none() {
    let desk = desk();
    let count = |flag| desk.ok(&format!("convert a.trace - {flag}")).matches("\"queue\"").count();
    let steps = run_of(desk.read("a.trace")).step_count() as usize;
    assert_eq!(["", "--queue-lines all", "--queue-lines none"].map(count), [1001, steps + 1, 0]);
}

#[test]
fn damage_leaves_the_output_alone_unless_salvage_is_asked_for() {
    let desk = desk();
    let mut damaged = desk.read("a.trace");
    *damaged.last_mut().unwrap() ^= 1;
    desk.write("bad.trace", damaged);
    desk.write("out.trace", "precious");
    let error = desk.error("convert bad.trace out.trace");
    assert!(
        error.contains("bad.trace") && error.contains("step 767") && error.contains("--salvage")
    );
    assert_eq!(desk.text("out.trace"), "precious");
    assert!(desk.run("convert --salvage bad.trace out.trace").err.contains("up to step 767"));
    let run = run_of(desk.read("out.trace"));
    assert_eq!((run.step_count(), run.outcome()), (767, Outcome::Incomplete));
}

#[test]
fn mistaken_files_are_named() {
    let desk = desk();
    desk.write("map.txt", "S..G");
    assert!(desk.error("convert a.trace ./a.trace").contains("overwrite the input"));
    assert!(desk.error("convert a.trace map.txt --map map.txt").contains("overwrite the input"));
    assert!(desk.error("convert a.trace a.png").contains("searchreel render"));
    assert!(desk.error("convert map.txt b.trace").contains("searchreel record"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = desk();
    let mut command = desk.command("convert a.trace -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn flags_supply_the_map_and_the_algorithm_or_change_the_traces_own() {
    let desk = Desk::new();
    desk.write("map.txt", "..\n..\n");
    desk.write("a.jsonl", r#"{"event": "pop", "at": [0, 0]} {"event": "push", "at": [1, 1]}"#);
    desk.ok("convert a.jsonl b.trace --map map.txt --moves 8 --diagonal 1.5 --algo Dijkstra");
    let run = run_of(desk.read("b.trace"));
    assert_eq!(run.header().rules.algorithm, Some(Algorithm::Ucs));
    assert_eq!(run.nodes().last().unwrap().z(), 1.5);

    desk.write("marsh.trace", samples::read("marsh.trace"));
    desk.ok("convert marsh.trace c.trace --moves 4");
    assert!(!run_of(desk.read("c.trace")).map().unwrap().grid().unwrap().moves().diagonals);
    assert!(desk.pipe("convert - d.trace --moves 4", b"").err.contains("--map"));
}
