//! Two runs compared.

use rand::seq::IndexedRandom;
use searchreel_traces::diff::{By, Diff, Handwritten, Kind, Options};
use searchreel_traces::explain::flags;
use searchreel_traces::{Algorithm, Node, Outcome, Rules, Run, Side, TieBreak, Until, Verdict};
use serde_json::json;

use crate::common::{Desk, corpus};
use crate::runs::{builtin, dice, logged, parsed, random_map, random_run, record, rules};

fn path(node: Node<'_>) -> (Side, Vec<String>) {
    (node.side(), node.lineage().map(|it| it.name().into_owned()).collect())
}

/// The plainest comparison there is, of whole paths spelled out.
fn naive(a: &Run, b: &Run) -> Option<(u32, Kind)> {
    for number in 0.. {
        match [a, b].map(|run| number > run.step_count()) {
            [true, true] => break,
            [false, false] => {}
            _ => return Some((number, Kind::Length)),
        }
        let steps = [a.step(number), b.step(number)];
        let [ours, theirs] = steps.map(|step| step.node().map(|node| (path(node), node.z())));
        if ours != theirs {
            return Some((number, Kind::Node));
        }
        if steps[0].verdict() != steps[1].verdict() {
            return Some((number, Kind::Verdict));
        }
        let covers = |ours: usize| {
            steps[ours].pushed().all(|x| {
                let same_h = |y: Node<'_>| x.h().zip(y.h()).is_none_or(|(x, y)| x == y);
                steps[1 - ours].pushed().any(|y| path(x) == path(y) && x.z() == y.z() && same_h(y))
            })
        };
        if !covers(0) || !covers(1) {
            return Some((number, Kind::Children));
        }
    }
    ((a.outcome(), a.answer()) != (b.outcome(), b.answer()))
        .then_some((a.step_count(), Kind::Result))
}

fn extended(run: &Run) -> impl Iterator<Item = Node<'_>> {
    run.steps()
        .filter(|step| step.verdict().is_some_and(Verdict::extends))
        .filter_map(|it| it.node())
}

fn ignoring_ties() -> Options {
    Options { ignore_ties: true, ..Options::default() }
}

fn sentence(a: &Run, b: &Run) -> String {
    Diff::of(a, b, &Options::default()).unwrap().headline()
}

#[test]
fn the_first_difference_is_the_one_that_a_naive_comparison_finds() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..2500 {
        let dice = &mut dice(seed);
        let map = random_map(dice);
        let (a, b) = (random_run(&map, dice), random_run(&map, dice));
        let diff = Diff::of(&a, &b, &Options::default()).unwrap();
        let found = diff.first().map(|it| {
            (it.steps[0], if it.kind == Kind::Values { Kind::Children } else { it.kind })
        });
        assert_eq!(found, naive(&a, &b), "seed {seed}: {}", diff.text());
        kinds.insert(found.map(|(_, kind)| kind));

        let lone =
            |at| extended(&a).any(|it| it.at() == at) && extended(&b).all(|it| it.at() != at);
        assert!(diff.extended.only_a.iter().all(|&at| lone(at)));
        assert!(extended(&a).all(|it| lone(it.at()) == diff.extended.only_a.contains(&it.at())));
    }
    assert!(kinds.len() >= 5, "{kinds:?}");
}

#[test]
fn nodes_are_matched_by_path_across_maps_that_number_them_differently() {
    let map = |names: [&str; 4], edges: [&str; 4]| {
        let edges = edges.map(|it| json!({"source": it[..1], "target": it[1..]}));
        let nodes = names.map(|name| json!({"id": name}));
        parsed(&json!({"graph": {"start": "S", "goal": "G"}, "nodes": nodes, "edges": edges}))
    };
    let by_name = Rules { tie_break: Some(TieBreak::Name), ..rules(Algorithm::Exhaustive) };
    let a = record(&map(["S", "A", "B", "G"], ["SA", "SB", "AB", "BG"]), by_name.clone()).unwrap();
    let b = record(&map(["G", "B", "A", "S"], ["GB", "BA", "BS", "AS"]), by_name).unwrap();
    assert_eq!(sentence(&a, &b), "");
    assert!(a.nodes().zip(b.nodes()).any(|(a, b)| path(a) != path(b)));
}

#[test]
fn ignoring_ties_accepts_every_tie_break_as_a_trace_and_by_hand() {
    let (mut reordered, mut refused) = (0, Vec::new());
    for seed in 0..4000 {
        let dice = &mut dice(seed);
        let map = random_map(dice);
        let a = random_run(&map, dice);
        let tie_break = TieBreak::ALL.choose(dice).copied();
        let b = record(&map, Rules { tie_break, ..a.header().rules.clone() }).unwrap();
        if [&a, &b].iter().any(|run| run.outcome() == Outcome::Stopped) {
            continue;
        }
        let context = |diff: &Diff<'_>| {
            format!("seed {seed}: {:?} {}", flags(&a.header().rules), diff.headline())
        };
        let diff = Diff::of(&a, &b, &ignoring_ties()).unwrap();
        refused.extend((!diff.same()).then(|| context(&diff)));
        let exact = Diff::of(&a, &b, &Options { by: By::Extensions, ..Options::default() });
        reordered += u32::from(!exact.unwrap().same());

        // Only a trace can show the jump points that another order finds.
        if a.header().rules.algorithm != Some(Algorithm::Jps) {
            let listed = b.steps().filter(|step| step.verdict().is_some_and(|it| !it.prunes()));
            let landmarks = listed.map(|step| step.node().unwrap().at()).collect();
            let diff = Diff::with_answer(&a, &Handwritten { landmarks }, &ignoring_ties()).unwrap();
            refused.extend((!diff.same()).then(|| format!("by hand, {}", context(&diff))));
        }
    }
    assert!(refused.is_empty(), "{}", refused.join("\n"));
    assert!(reordered > 500, "{reordered}");
}

#[test]
fn ignoring_ties_refuses_a_swap_of_nodes_that_do_not_tie() {
    let mut refused = 0;
    for seed in 0..300 {
        let a = record(&random_map(&mut dice(seed)), rules(Algorithm::Ucs)).unwrap();
        let nodes: Vec<_> = extended(&a).collect();
        for place in (1..nodes.len()).filter(|&it| nodes[it - 1].z() < nodes[it].z()) {
            let mut landmarks: Vec<_> = nodes.iter().map(|node| node.at()).collect();
            landmarks.swap(place - 1, place);
            let diff = Diff::with_answer(&a, &Handwritten { landmarks }, &ignoring_ties()).unwrap();
            assert_eq!(diff.first().map(|it| it.steps[1]), Some(place as u32), "seed {seed}");
            refused += 1;
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_parting_is_explained_by_what_each_run_ranks_by() {
    let (astar, greedy) = (rules(Algorithm::Astar), rules(Algorithm::Greedy));
    assert_eq!(
        sentence(&builtin("town", astar.clone()), &builtin("town", greedy)),
        "Step 5: both queues hold C and E; A* takes C (z + h 126 < 155), greedy takes E (h 46 < 83)."
    );
    let newest = builtin("town", Rules { tie_break: Some(TieBreak::Newest), ..astar.clone() });
    assert!(sentence(&builtin("town", astar.clone()), &newest).starts_with("Step 9, only a tie: "));
    let first = builtin("town", Rules { until: Some(Until::First), ..astar.clone() });
    assert!(sentence(&builtin("town", astar), &first).contains("has stopped at its goal"));
}

#[test]
fn a_run_that_logs_differently_is_the_same_by_extensions() {
    let push = |at, z| json!({"event": "push", "at": at, "z": z});
    let pop = |at| json!({"event": "pop", "at": at});
    let header = json!({"algorithm": "dijkstra", "start": "S", "goal": "G"});
    let opening = [push("S", 0), pop("S"), push("A", 1), push("B", 3), push("C", 3), pop("A")];
    let update = json!({"event": "update", "at": "B", "z": 2});
    let lazy = [push("B", 2), pop("B"), push("G", 5), pop("B"), pop("C"), pop("G")];
    let lazy = logged(header.clone(), &[&opening[..], &lazy].concat());
    let eager = logged(
        header,
        &[&opening[..], &[update, pop("B"), push("G", 5), pop("C"), pop("G")]].concat(),
    );
    assert_eq!(
        Diff::of(&lazy, &eager, &Options::default()).unwrap().first().unwrap().steps,
        [4, 4]
    );
    assert!(
        Diff::of(&lazy, &eager, &Options { by: By::Extensions, ..Options::default() })
            .unwrap()
            .same()
    );
}

#[test]
fn ties_are_ignored_between_traces_with_no_map() {
    let push = |at, g: f64, f: f64| json!({"event": "push", "at": at, "g": g, "f": f});
    let run = |order: [&str; 3]| {
        let pop = |at| json!({"event": "pop", "at": at});
        let opening = [
            push("S", 0.0, 2.0),
            pop("S"),
            push("A", 1.0, 2.0),
            push("B", 1.0, 2.0),
            push("C", 1.0, 3.0),
        ];
        logged(json!({}), &[&opening[..], &order.map(pop)].concat())
    };
    let same =
        |order| Diff::of(&run(["A", "B", "C"]), &run(order), &ignoring_ties()).unwrap().same();
    assert_eq!([same(["B", "A", "C"]), same(["A", "C", "B"])], [true, false]);
}

#[test]
fn a_trace_is_the_same_as_itself_in_any_form() {
    let desk = Desk::new();
    for flags in [
        "romania",
        "robot --algo bfs",
        "town --algo idastar",
        "town --bidirectional",
        "town --algo beam",
    ] {
        desk.ok(&format!("record {flags} -o a.trace"));
        for form in ["b.jsonl", "b.jsonl.gz", "b.trace.gz"] {
            desk.ok(&format!("convert a.trace {form}"));
            let diff = desk.json(0, &format!("diff a.trace {form} --json"));
            let keys = ["same", "first_difference", "only_a", "only_b"];
            assert_eq!(json!(keys.map(|key| &diff[key])), json!([true, null, [], []]));
        }
        assert_eq!(desk.pipe("diff a.trace -", &desk.read("b.jsonl")).code, Some(0));
    }
}

#[test]
fn a_trace_is_the_same_as_itself_in_posthocs_form() {
    let desk = Desk::new();
    for flags in ["romania", "town --algo greedy", "robot --algo bfs"] {
        desk.ok(&format!("record {flags} -o a.trace"));
        desk.ok("convert a.trace b.trace.json");
        desk.ok("diff a.trace b.trace.json");
    }
}

#[test]
fn different_maps_or_endpoints_are_the_first_thing_said() {
    let desk = Desk::new();
    let first_line = |a: &str, b: &str, flags: &str| {
        desk.write("a.txt", a);
        desk.write("b.txt", b);
        desk.ok("record a.txt -o a.trace");
        desk.ok(&format!("record b.txt {flags} -o b.trace"));
        desk.exits(1, "diff a.trace b.trace").lines().next().unwrap().to_owned()
    };
    let chain = |cost| format!("start: S\ngoal: G\nS A {cost}\nA G 1\n");
    assert_eq!(
        first_line(&chain(3), &chain(4), ""),
        "Different maps: the connection from S to A costs 3 in a.trace, but costs 4 in b.trace."
    );
    assert!(
        first_line(&chain(3), &chain(3), "--to A")
            .starts_with("Different endpoints: from S to G in")
    );
    assert!(
        first_line("SG.\n...\n", "SG.\n..#\n", "").starts_with("Different maps: (2,1) is free in")
    );
    assert_eq!(desk.json(1, "diff a.trace b.trace --json")["first_difference"]["kind"], "map");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_faulty_astar_parts_at_the_first_changed_g() {
    let [a, b] =
        ["astar", "faulty-astar"].map(|it| corpus(&format!("posthoc/v1.0.5_{it}.trace.json")));
    let diff = Desk::new().json(1, &format!("diff {a} {b} --json --notation g"));
    let message = diff["first_difference"]["message"].as_str().unwrap();
    assert!(message.contains("(12,14) via (11,15), but g is 0.000044142"), "{message}");
    assert_eq!(diff["first_difference"]["kind"], "values");
}

#[test]
fn an_order_that_agrees_does_not_excuse_an_answer_that_the_steps_contradict() {
    let edges = [("S", "A", 1), ("S", "B", 2), ("A", "B", 1), ("B", "G", 1), ("A", "G", 9)];
    let edges = edges.map(|(a, b, cost)| json!({"source": a, "target": b, "weight": cost}));
    let header = json!({"algorithm": "ucs", "start": "S", "goal": "G", "map": {"edges": edges}});
    let ending = |end: serde_json::Value| {
        let push = |at, z| json!({"event": "push", "at": at, "z": z});
        let pop = |at| json!({"event": "pop", "at": at});
        let mut events = vec![pop("S"), push("A", 1), push("B", 2), pop("A"), push("G", 10)];
        events.extend([pop("B"), push("G", 3), pop("G"), end]);
        events[8]["event"] = json!("end");
        logged(header.clone(), &events)
    };
    let model = ending(json!({}));
    let cases = [
        (json!({"path": ["S", "B", "G"], "cost": 3}), None),
        (json!({"path": ["S", "A", "B", "G"]}), None),
        (json!({"path": null}), Some(Kind::Result)),
        (json!({"path": ["S", "A", "G"]}), Some(Kind::Result)),
        (json!({"path": ["S", "A", "G"], "cost": 3}), Some(Kind::Result)),
        (json!({"path": ["G", "B", "S"]}), Some(Kind::Result)),
        (json!({"cost": 10}), Some(Kind::Result)),
    ];
    for (end, kind) in cases {
        let run = ending(end.clone());
        for ignore_ties in [false, true] {
            let options = Options { by: By::Extensions, ignore_ties, ..Options::default() };
            let diff = Diff::of(&model, &run, &options).unwrap();
            assert_eq!(diff.first().map(|it| it.kind), kind, "{end}: {}", diff.text());
        }
    }
}
