//! What is said of other programs' traces, which may be faulty or say little.

use searchreel_traces::diff::Diff;
use searchreel_traces::explain::{Notation, Summary, Voice};
use serde_json::{Value, json};

use crate::captions::{assert_says, captions};
use crate::runs::logged;

fn push(at: &str, z: f64) -> Value {
    json!({"event": "push", "at": at, "z": z})
}

fn pop(at: &str) -> Value {
    json!({"event": "pop", "at": at})
}

#[test]
fn reasons_notes_keys_and_updates_are_shown() {
    let run = logged(
        json!({"algorithm": "theta*", "start": "S", "goal": "G"}),
        &[
            push("S", 0.0),
            pop("S"),
            push("A", 1.0),
            push("B", 9.0),
            json!({"event": "skip", "at": "C", "reason": "too steep"}),
            json!({"event": "pop", "at": "A", "fuel": 3}),
            json!({"event": "update", "at": "B", "z": 4}),
            json!({"event": "note", "text": "look\nhere"}),
            pop("B"),
            json!({"event": "prune", "reason": "out of fuel"}),
        ],
    );
    assert_eq!(Voice::new(&run, Notation::Z).title(), "theta*");
    assert_says(&run, "Queued A and B; skipped C (“too steep”).");
    assert_says(&run, r"Extend A: z = 1. Updated the path to B. (fuel = 3; look\nhere)");
    assert_says(&run, "Cut B: z = 4. The trace says “out of fuel”.");
    assert_says(&run, "The trace ends early: after 3 steps");
}

#[test]
fn a_node_taken_out_of_turn_is_not_called_the_least() {
    let events =
        [push("S", 0.0), pop("S"), push("A", 5.6569), push("B", 5.6561), pop("A"), push("C", 7.0)];
    let run = logged(json!({"algorithm": "Dijkstra"}), &events);
    assert_says(&run, "Extend A: z = 5.6569, although B waits with 5.6561.");
}

#[test]
fn a_trace_with_f_and_no_h_is_ranked_by_f() {
    let push = |at, g: f64, f: f64| json!({"event": "push", "at": at, "g": g, "f": f});
    let events =
        [push("S", 0.0, 3e-5), pop("S"), push("A", 1e-5, 3e-5), push("B", 1e-5, 4e-5), pop("A")];
    let run = logged(json!({"algorithm": "A*"}), &events);
    let columns = Voice::new(&run, Notation::Z).columns();
    assert_eq!(
        columns.iter().map(|it| (&*it.heading, it.ranks)).collect::<Vec<_>>(),
        [("z", false), ("f", true)]
    );
    assert_says(&run, "f = 0.00003 is the least in the queue");
}

#[test]
fn long_names_reasons_and_notes_still_fit_a_slide() {
    let long = |letter: &str| letter.repeat(500);
    let skip = |it| json!({"event": "skip", "at": long(it), "reason": long(it)});
    let mut events = vec![push(&long("S"), 0.0), pop(&long("S")), push(&long("A"), 1e300)];
    events.extend(["B", "C", "D", "E", "F"].map(skip));
    events.extend([json!({"event": "note", "text": long("n")}), pop(&long("A"))]);
    events.push(json!({"event": "prune", "reason": long("r")}));
    for caption in captions(&logged(json!({}), &events)) {
        assert!(caption.chars().count() <= 175, "{caption}");
    }
}

#[test]
fn the_node_that_is_passed_over_is_the_first_of_the_queue() {
    let events =
        [push("S", 0.0), pop("S"), push("A", 9.0), push("B", 5.0), push("C", 2.0), pop("A")];
    let run = logged(json!({"algorithm": "Dijkstra"}), &events);
    assert_says(&run, "although C waits with 2.");
}

#[test]
fn a_count_of_moves_is_not_told_as_a_second_cost() {
    let end = json!({"event": "end", "path": ["S", "G"], "cost": 1});
    let events = [push("S", 0.0), pop("S"), push("G", 7.0), pop("G"), end];
    let run = logged(json!({"algorithm": "bfs", "goal": "G"}), &events);
    assert_says(&run, "Path found: S G, at cost 7.");
    assert_eq!(Summary::of(&run).cost, Some(7.0));
}

#[test]
fn costs_that_agree_are_shown_alike_in_a_comparison() {
    let [a, b] = [(14.242_640_689, "A"), (14.242_640_687, "B")].map(|(z, other)| {
        let events = [push("S", 0.0), pop("S"), push(other, 99.0), push("G", z), pop("G")];
        logged(json!({"goal": "G"}), &events)
    });
    let text = Diff::of(&a, &b, &Default::default()).unwrap().text();
    assert_eq!(text.matches("14.243").count(), 2, "{text}");
}
