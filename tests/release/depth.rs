//! Nothing recurses on the depth of a search tree or of a file's nesting.

use crate::common::Desk;
use crate::shell::run;

const DEPTH: usize = 20_000;

/// Leaves each thread about 50 bytes of stack for each level, which no recursion fits in.
const SMALL_STACKS: &str = "ulimit -s 1024; export RUST_MIN_STACK=1000000";

#[test]
fn every_command_takes_a_very_deep_tree() {
    let desk = Desk::new();
    desk.write("chain.txt", (0..DEPTH).map(|n| format!("n{n} n{} 2\n", n + 1)).collect::<String>());
    let record = format!("record chain.txt --from n0 --to n{DEPTH}");
    for line in [
        &format!("{record} --algo dfs -o a.trace"),
        &format!("{record} --algo ucs --bidirectional -o b.trace"),
        "convert a.trace a.jsonl",
        "convert a.jsonl a.trace.json",
        "info a.trace.json",
        "check a.jsonl",
        "check b.trace",
        "diff a.trace a.jsonl",
        "steps a.trace --steps 19990..20000",
        "report a.trace -o o.zip",
        "render a.trace b.trace -o o.svg",
        "render b.trace --follow --frames 3 -o o.html",
    ] {
        let finished = run(&desk, SMALL_STACKS, line);
        assert_eq!(finished.code, Some(0), "{line}\n{}", finished.err);
    }
}

#[test]
fn a_deeply_nested_file_is_read_or_refused() {
    let desk = Desk::new();
    let nest = |open: &str, close: &str| open.repeat(DEPTH) + &close.repeat(DEPTH);
    let lists = nest("[", "]");
    for (command, text) in [
        ("map", lists.clone()),
        ("map", format!(r#"{{"nodes": [{{"id": {lists}, "k": {lists}}}], "edges": []}}"#)),
        ("map", format!(r#"{{"grid": {lists}}}"#)),
        ("map", format!("a b {}", nest("{'k': ", "}"))),
        ("map", format!("graph {}", nest("{", "}"))),
        ("map", format!("graph {{ a [label={}] }}", nest("<", ">"))),
        ("map", format!("<graphml>{}</graphml>", nest("<graph><node id='a'>", "</node></graph>"))),
        ("info", format!(r#"{{"searchreel": 1, "map": {{"nodes": [{{"id": {lists}}}]}}}}"#)),
        ("info", format!(r#"{{"event": "push", "at": "S", "k": {lists}}}"#)),
        ("info", format!(r#"{{"events": [{{"type": "source", "id": 1, "k": {lists}}}]}}"#)),
        ("info", format!("version: 1.4.0\nevents:\n  - k: {lists}")),
        ("info", format!("version: 1.4.0\nviews:\n  {}x\nevents: []", "- ".repeat(DEPTH))),
    ] {
        desk.write("deep", &text);
        let finished = run(&desk, SMALL_STACKS, &format!("{command} deep"));
        assert!(matches!(finished.code, Some(0 | 2)), "{}\n{}", &text[..60], finished.err);
    }
}
