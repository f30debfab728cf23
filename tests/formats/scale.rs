//! Long traces, which are loaded many steps at a time and on several threads.

use searchreel_traces::format::Form;
use searchreel_traces::*;

use crate::runs::{assert_same, bytes, grid, rules, run_of, search};

#[test]
fn a_long_trace_loads_as_the_run_that_was_recorded() {
    let run = search(grid(100, 1), rules(Algorithm::Ucs, Prune::Detours)).record().unwrap();
    let (binary, text) = (bytes(&run, Form::Binary), bytes(&run, Form::Text));
    assert!(run.step_count() > 12_000 && text.len() > 4 << 20);
    for loaded in [binary, text].map(run_of) {
        assert_same(&loaded, &run);
        let facts = |node: Node<'_>| (node.depth(), node.left());
        assert!(loaded.nodes().map(facts).eq(run.nodes().map(facts)));
        assert!(run.steps().all(|it| loaded.tally(it.number()) == run.tally(it.number())));
    }
}

#[test]
fn an_impossible_step_among_ordinary_ones_is_refused_and_those_before_it_are_kept() {
    let run = search(grid(20, 1), rules(Algorithm::Ucs, Prune::Early)).record().unwrap();
    let waiting = run.queue(run.step_count() - 1)[0].id();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.trace");
    for (node, skips, rival, complaint) in [
        (NodeId(0), 0, None, "already left"),
        (NodeId(run.node_count()), 0, None, "has not been queued"),
        (waiting, 9, None, "no further neighbour"),
        (waiting, 0, Some(NodeId(run.node_count())), "has not been queued"),
    ] {
        let mut out =
            format::TraceWriter::create(&path, run.header(), &Default::default()).unwrap();
        for step in (0..run.step_count()).map(|number| run.step(number)) {
            let ruling = |it| Event::Verdict(Ruling::new(it, step.rival().map(Node::id)));
            match step.node() {
                Some(node) => out.event(Event::Pop(Pop::new(node.id()))).unwrap(),
                None => step.events().for_each(|event| out.event(event).unwrap()),
            }
            step.fates().for_each(|fate| out.neighbour(fate).unwrap());
            step.verdict().into_iter().for_each(|it| out.event(ruling(it)).unwrap());
        }
        out.event(Event::Pop(Pop::new(node))).unwrap();
        (0..skips).for_each(|_| out.neighbour(Fate::Detour).unwrap());
        out.event(Event::Verdict(Ruling::new(Verdict::Extended, rival))).unwrap();
        out.finish().unwrap();
        let options = format::ReadOptions { salvage: true, ..Default::default() };
        let kept = format::read(&path, &options).unwrap();
        assert!(kept.warnings[0].contains(complaint), "{:?}", kept.warnings);
        assert_eq!(kept.run.step_count(), run.step_count() - 1);
    }
}
