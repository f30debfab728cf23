//! The examples of tracing one's own search run, and pass with nothing left unchecked.

use std::process::Command;

use crate::common::Desk;

#[path = "../../traces/examples/astar.rs"]
#[expect(dead_code, reason = "its `main` writes to standard output")]
mod astar;

#[track_caller]
fn assert_passes(desk: &Desk, cost: u32) {
    let out = desk.ok("check run.jsonl --strict");
    assert!(out.contains(&format!("No path costs less than the answer's {cost}.")), "{out}");
}

fn run_script(interpreter: &str, script: &str) -> Desk {
    let script = format!("{}/examples/{script}", env!("CARGO_MANIFEST_DIR"));
    let output = Command::new(interpreter).arg(script).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let desk = Desk::new();
    desk.write("run.jsonl", output.stdout);
    desk
}

#[test]
fn the_rust_example_passes() {
    let desk = Desk::new();
    assert_eq!(astar::astar((0, 4), (9, 4), &desk.path("run.jsonl")), Ok(Some(31)));
    assert_passes(&desk, 31);
}

#[test]
#[ignore = "needs python3"]
fn the_python_example_passes() {
    assert_passes(&run_script("python3", "astar.py"), 31);
}

#[test]
#[ignore = "needs node"]
fn the_javascript_example_passes() {
    let desk = run_script("node", "astar.js");
    assert!(desk.text("run.jsonl").contains("update"));
    assert_passes(&desk, 15);
}
