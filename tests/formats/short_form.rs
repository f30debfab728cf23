//! What real programs print.

use searchreel_traces::format::{self, ReadOptions};
use searchreel_traces::map::{Position, json};
use searchreel_traces::*;

use crate::runs::*;

const EDGES: &str = r#"{"edges": [{"source": "S", "target": "A", "weight": 0.1},
    {"source": "S", "target": "B", "weight": 4}, {"source": "A", "target": "B", "weight": 0.2},
    {"source": "B", "target": "G", "weight": 9}]}"#;

/// Lines from `push A z:3; pop A`: an event, its landmark, then keys with JSON values.
fn lines(script: &str) -> String {
    let line = |event: &str| {
        let mut words = event.split_whitespace();
        let kind = words.next().unwrap();
        let key = |word: &str| match word.split_once(':') {
            Some((key, value)) => format!(", \"{key}\": {value}"),
            None => format!(", \"at\": \"{word}\""),
        };
        format!("{{\"event\": \"{kind}\"{}}}\n", words.map(key).collect::<String>())
    };
    script.split(';').map(line).collect()
}

/// A trace from S to G, with more header keys.
fn trace(keys: &str, script: &str) -> String {
    format!("{{\"searchreel\": 1, \"start\": \"S\", \"goal\": \"G\"{keys}}}\n{}", lines(script))
}

#[track_caller]
fn run(script: &str) -> Run {
    run_of(trace("", script))
}

fn taken(run: &Run) -> Vec<u32> {
    run.steps().map(|step| step.node().unwrap().id().0).collect()
}

fn zs(run: &Run) -> Vec<f64> {
    run.nodes().map(Node::z).collect()
}

const LAZY: &str = "pop S; push A; push B; pop A; push B; pop B; push G; pop B; pop G";

#[test]
fn verdicts_their_rivals_and_the_end_are_inferred() {
    let loaded = load(trace(&format!(", \"map\": {EDGES}"), LAZY)).unwrap();
    let run = loaded.run;
    assert_eq!(story(&run), "S:extended A:extended B:extended B:detour G:goal");
    assert_eq!(run.step(4).rival().unwrap().id(), NodeId(3));
    assert_eq!((run.outcome(), loaded.warnings.len()), (Outcome::Found, 0));
}

#[test]
fn a_missing_z_comes_from_the_map_or_else_the_depth() {
    let options =
        ReadOptions { map: Some(json::parse(EDGES).unwrap().into()), ..Default::default() };
    let with_map = format::read_from(trace("", LAZY).as_bytes(), &options).unwrap().run;
    assert_eq!(zs(&with_map), [0.0, 0.1, 4.0, 0.3, 9.3]);
    assert_eq!(zs(&run(LAZY)), [0.0, 1.0, 1.0, 2.0, 2.0]);
}

#[test]
fn a_pop_takes_the_node_with_its_z_or_nearly_and_else_the_least() {
    let run = run("pop S; push A z:5; push A z:2.41421; push A z:3; push A z:1; \
                   pop A z:3; pop A z:2.41; pop A; pop A g:1 f:8");
    assert_eq!(taken(&run), [0, 3, 2, 4, 1]);
    let stale = Event::Pop(Pop { node: NodeId(1), z: Some(1.0), f: Some(8.0) });
    assert_eq!(run.step(5).events().next(), Some(stale));
    assert_eq!(run.step(2).events().next(), Some(Event::Pop(Pop::new(NodeId(3)))));
}

#[test]
fn without_a_z_a_stack_gives_up_its_newest_and_a_line_its_oldest() {
    let script = "pop S; push A z:2; push A z:1; push A z:3; pop A";
    assert_eq!(taken(&run_of(trace(r#", "algorithm": "DFS""#, script))), [0, 3]);
    assert_eq!(taken(&run_of(trace(r#", "algorithm": "BFS""#, script))), [0, 1]);
}

#[test]
fn an_update_replaces_the_queued_node_if_there_is_one() {
    let run = run("pop S; update A z:4; update A z:3; pop A; update S z:9");
    let replaced: Vec<_> = run.nodes().map(Node::replaces).collect();
    assert_eq!(replaced, [None, None, Some(NodeId(1)), None]);
}

#[test]
fn nodes_may_have_any_numbers_and_parents_may_be_landmarks() {
    let run = run(r#"push S node:10 parent:-1; pop node:10; push A node:20; push B node:30;
                     pop node:30; push C node:40 parent:20; push D parent:"S""#);
    let parents: Vec<_> = run.nodes().skip(1).map(|it| it.parent().unwrap().name()).collect();
    assert_eq!((taken(&run), parents.join("")), (vec![0, 2], "SSAS".into()));
}

#[test]
fn reasons_become_verdicts_where_they_are_known() {
    let run = run(r#"pop S; push A z:1; push A z:2; push G z:3; push B z:4; push C z:5;
        pop A; skip S reason:"on-path"; pop A; prune reason:"stale"; pop G; goal;
        pop B; prune reason:"non_optimal"; pop C; prune reason:"steep""#);
    assert_eq!(story(&run), "S:extended A:dead-end A:detour G:goal B:non-optimal C:pruned");
    assert_eq!([3, 5].map(|step| run.step(step).rival().unwrap().id().0), [1, 3]);
    assert!(
        matches!(run.step(6).extras().next(), Some(Event::Verdict(it)) if it.reason.as_deref() == Some("steep"))
    );
}

#[test]
fn a_goal_recognised_as_a_child_is_the_answer_and_no_verdict() {
    for script in ["pop S; push G z:7; goal", "pop S; push G z:7; goal; end", "pop S; goal G"] {
        let run = run(script);
        let path: Vec<_> = run.answer().unwrap().path.iter().map(|&at| run.name(at)).collect();
        assert_eq!((story(&run), path.join("")), ("S:extended".into(), "SG".into()));
    }
}

#[test]
fn the_outcome_follows_the_end_and_the_declared_rules() {
    let outcome = |keys, script| run_of(trace(keys, script)).outcome();
    assert_eq!(outcome("", "pop S; push G; pop G; end path:null"), Outcome::Unreachable);
    assert_eq!(outcome("", "POP S; End; note text:1"), Outcome::Unreachable);
    assert_eq!(outcome("", "pop S; push A; pop A"), Outcome::Incomplete);
    assert_eq!(outcome(r#", "until": "optimal""#, "pop S; push G; pop G"), Outcome::Incomplete);
}

#[test]
fn a_trace_with_no_header_gets_its_start_and_goal_from_its_events() {
    for script in ["pop A; push B; pop B; goal", r#"pop A; push B; pop B; end path:["A","B"]"#] {
        let run = run_of(lines(script));
        let header = run.header();
        assert_eq!([header.start.unwrap(), header.goals[0]].map(|at| run.name(at)), ["A", "B"]);
        assert_eq!(story(&run), "A:extended B:goal");
    }
}

#[test]
fn a_maps_goal_counts_only_for_a_search_from_its_start() {
    let header = r#"{"searchreel": 1, "map": {"grid": ["SG."]}}"#;
    let story_from = |start| {
        story(&run_of(format!("{header}\n{}", lines(&format!("pop {start}; push 1,0; pop 1,0")))))
    };
    assert_eq!(story_from("0,0"), "0,0:extended 1,0:goal");
    assert_eq!(story_from("2,0"), "2,0:extended 1,0:extended");
}

#[test]
fn a_cell_may_be_written_in_any_usual_way_and_lie_anywhere() {
    let ways = ["[2, 1]", "[2.0,1.0]", "\"2,1\"", "\"(2, 1)\"", r#"{"y": 1, "x": 2}"#];
    let pushes = ways.map(|at| format!("{{\"event\": \"push\", \"at\": {at}}}\n")).concat();
    let grid = r#"{"searchreel": 1, "map": {"grid": ["...", "..#"]}}"#;
    for header in [grid, ""] {
        let run = run_of(format!("{header}\n{pushes}{}", lines("push x:2 y:1")));
        assert_eq!(run.nodes_at(run.node(NodeId(0)).at()).len(), 6);
        assert_eq!(run.node(NodeId(0)).name(), "2,1");
    }
    let run = run_of(format!("{grid}\n{}", lines("push at:5; push at:[-1,1]; push Oz")));
    assert_eq!(run.nodes().map(Node::name).collect::<Vec<_>>(), ["2,1", "-1,1", "Oz"]);
    let off_grid = run.own_landmark(run.node(NodeId(1)).at()).unwrap();
    assert_eq!(off_grid.position, Some(Position { x: -1.0, y: -1.0 }));
}

#[test]
fn other_keys_are_kept() {
    let keys = r#", "heuristic": "manhattan", "width": 9, "map": {"nodes": [], "edges": []}"#;
    let run = run_of(trace(keys, "push S cost:[1] z:0"));
    assert_eq!(
        serde_json::json!(run.header().details),
        serde_json::json!({"heuristic": "manhattan", "width": 9})
    );
    assert!(run.map().is_none());
    assert!(matches!(run.step(0).extras().last(), Some(Event::Details(it)) if it["cost"][0] == 1));
}

#[test]
fn output_as_it_is_really_saved_reads_the_same() {
    let clean = trace("", LAZY).replace('A', "Å");
    let each = |change: &dyn Fn(&str) -> String| clean.lines().map(change).collect::<String>();
    let pretty = |line: &str| format!("{:#}\n", line.parse::<serde_json::Value>().unwrap());
    let utf16 = format!("\u{feff}{}", each(&|line| format!("{line}\r\n")));
    let variants: [(Vec<u8>, Option<&str>); 7] = [
        (utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(), None),
        (utf16.clone().into(), None),
        (each(&pretty).into(), None),
        (each(&|line| line.into()).into(), None),
        (each(&|line| format!("12:00 [{{main}}] \x1b[32m{line}\x1b[0m\n\n")).into(), None),
        (
            each(&|line| format!("open = {{1, 2}}\n{line}\n{{\"a\": 1}}\nloop {{\n")).into(),
            Some("skipped 30 lines"),
        ),
        ([b"caf\xe9\n", clean.as_bytes()].concat(), Some("skipped line 1,")),
    ];
    for (bytes, warning) in variants {
        let loaded = load(bytes).unwrap();
        assert_same(&loaded.run, &run_of(&clean));
        assert_eq!(loaded.warnings.len(), usize::from(warning.is_some()));
        assert!(warning.is_none_or(|it| loaded.warnings[0].contains(it)), "{:?}", loaded.warnings);
    }
}

#[test]
fn a_bad_line_is_named_with_what_was_expected() {
    let cases = [
        (r#"{"event": "push", "at": "A", "h": Infinity}"#, "expected a finite number", "correct"),
        (r#"{"event": "push", "at": "A", "z": -Infinity}"#, "a value is Infinity", "null"),
        (r#"{"event": "push", "at": "A", "h": NaN}"#, "a value is NaN", "null"),
        (r#"{"event": "push", "at": "A", "h": nan}"#, "a value is nan", "null"),
        (r#"{"event": "push", "at": "A", "z": "far"}"#, "expected a finite number", "correct"),
        ("{'event': 'push', 'at': 'A'}", "broken JSON", "json.dumps"),
        ("{ event: 'push', at: 'A' }", "broken JSON", "JSON.stringify"),
        (r#"{"event": "push", "at": (1, 2)}"#, "before `(1, 2)}`", "JSON"),
        (r#"{"event": "push", "at": "A""#, "a } is missing", "last line"),
        (r#"{"event": "push"}"#, "has no \"at\"", "[x, y]"),
        (r#"{"event": "expand"}"#, "no event \"expand\"", "push, pop"),
        (
            r#"{"event": "push", "at": "A", "parent": "Q"}"#,
            "a node that has been queued",
            "correct",
        ),
        (r#"{"event": "pop", "at": "Q"}"#, "Q is taken out, but was never queued", "push"),
        (r#"{"event": "pop", "at": "S"}"#, "more often than it was queued", "update"),
        (r#"{"searchreel": 1}"#, "a second run", "own file"),
    ];
    for (line, message, hint) in cases {
        let error = load(format!("{}{line}\n{}", trace("", "pop S"), lines("end"))).unwrap_err();
        assert!(error.to_string().starts_with("line 3: "), "{line}: {error}");
        assert!(error.message().contains(message), "{line}: {error}");
        assert!(error.hint().unwrap().contains(hint), "{line}: {:?}", error.hint());
    }
    let latin = b"{\"event\": \"push\", \"at\": \"caf\xe9\"}\n";
    assert_eq!(load(latin).unwrap_err().to_string(), "line 1: this is not UTF-8");
}

#[test]
fn an_entry_at_infinity_is_no_node() {
    let plain = run("push S g:0; pop S; push A g:1; pop A; end path:null");
    for infinity in ["Infinity", "inf", "\"Infinity\"", "1e999"] {
        for pops in ["pop G g:∞; goal; pop B g:∞; skip G; push G g:∞", "pop G; pop B"] {
            let script = format!(
                "push S g:0; push A g:∞ f:∞; push B f:∞; push G g:∞; pop S; update A g:1; pop A; \
                 {pops}; end path:null cost:∞"
            );
            let run = run(&script.replace('∞', infinity));
            assert_eq!((zs(&run), taken(&run)), (zs(&plain), taken(&plain)), "{script}");
            assert_eq!(run.end(), plain.end());
        }
    }
    assert_eq!(run("pop S; end cost:Infinity").outcome(), Outcome::Unreachable);
    let text = trace("", "pop S") + r#"{"event": "push", "at": "a\": inf", "z": 1, "far": inf}"#;
    assert_eq!(run_of(text).node(NodeId(1)).name(), "a\": inf");
}

#[test]
fn an_answer_costs_what_its_path_does() {
    let cost = |keys: &str, script: &str| run_of(trace(keys, script)).answer().unwrap().cost;
    let map = format!(", \"map\": {EDGES}");
    let steps = "pop S; push A g:0.1; pop A; push B g:0.3; pop B; push G g:9.3; pop G";
    let other = format!(r#"{steps}; end path:["S","B","G"]"#);
    assert_eq!(cost(&map, &other), Some(13.0));
    assert_eq!(cost(&map, &format!("{other} cost:9.3")), Some(13.0));
    assert_eq!(cost(&map, &format!("{other} cost:12")), Some(12.0));
    assert_eq!(cost(&map, &format!(r#"{steps}; end path:["S","G"]"#)), None);
    assert_eq!(cost("", &other), None);
}

#[test]
fn a_cut_off_last_line_is_no_error() {
    let loaded = load(trace("", "pop S; push G; pop G") + r#"{"event": "pu"#).unwrap();
    assert_eq!((loaded.run.step_count(), loaded.run.outcome()), (2, Outcome::Incomplete));
}

/// This would take minutes if a push or a pop searched a list.
#[test]
fn a_crowded_landmark_and_a_hub_stay_quick() {
    let count = 50_000;
    let edges = (0..count).map(|i| format!(r#"{{"source": "S", "target": {i}}}"#));
    let keys = format!(r#", "map": {{"edges": [{}]}}"#, edges.collect::<Vec<_>>().join(","));
    let pushes =
        (0..count).rev().map(|i| format!("push at:{i}; push A z:{i};")).collect::<String>();
    let run = run_of(trace(&keys, &format!("pop S; {pushes} {} end", "pop A;".repeat(count))));
    assert!(run.steps().skip(1).zip(0..).all(|(step, z)| step.node().unwrap().z() == f64::from(z)));
}
