//! What every trace must satisfy, whatever its rules.

use searchreel_traces::format::{self, Form, ReadOptions, TraceWriter, WriteOptions};
use searchreel_traces::{
    Algorithm, Measure, Node, Prune, Reason, Rules, Run, Step, TieBreak, Verdict,
};

use crate::common::Desk;
use crate::problems::{Problem, rules, variants};

fn assert_heads_are_taken(run: &Run, seed: u64) {
    for step in run.steps() {
        let head = run.queue_head(step.number() - 1, 1, |_| true)[0];
        let (number, rules) = (step.number(), &run.header().rules);
        assert_eq!(head.id(), step.node().unwrap().id(), "seed {seed}, step {number}: {rules:?}");
    }
}

#[test]
fn the_head_of_the_replayed_queue_is_always_the_next_active_node() {
    for seed in 0..60 {
        for search in Problem::any(seed).every_search(seed) {
            assert_heads_are_taken(&search.record().unwrap(), seed);
        }
    }
}

#[test]
fn long_paths_and_long_queues_keep_that_order_under_every_tie_break() {
    for seed in 0..9 {
        let problem = match seed % 3 {
            0 => Problem::graph(seed, 200),
            kind => Problem::grid(seed, 24, kind == 1),
        };
        for base in variants() {
            for &tie_break in TieBreak::ALL {
                let rules =
                    Rules { tie_break: Some(tie_break), max_steps: Some(300), ..base.clone() };
                match problem.search(rules, None) {
                    Ok(search) => assert_heads_are_taken(&search.record().unwrap(), seed),
                    Err(_) => assert_eq!(base.algorithm, Some(Algorithm::Jps)),
                }
            }
        }
    }
}

/// The holder of a node's landmark among the nodes before `count`, found the slow way.
fn holder<'a>(run: &'a Run, node: Node<'a>, count: u32) -> Node<'a> {
    let by_depth = run.header().rules.measure() == Measure::Depth;
    let measure = |it: &Node<'_>| if by_depth { it.depth().into() } else { it.z() };
    let rivals = run.nodes_at(node.at()).iter().filter(|id| id.0 < count).map(|&id| run.node(id));
    let round = run.round_of(node.id());
    let rivals = rivals.filter(|it| it.side() == node.side() && run.round_of(it.id()) == round);
    rivals.min_by(|a, b| measure(a).total_cmp(&measure(b))).unwrap()
}

fn assert_evidence_holds(run: &Run, step: Step<'_>) {
    let (active, rules) = (step.node().unwrap(), &run.header().rules);
    let place = || format!("step {}: {rules:?}", step.number());
    let on_path = |at| active.lineage().any(|it| it.at() == at);
    assert!(!step.pushed().any(|it| it.parent().is_some() && on_path(it.at())), "{}", place());
    for skip in step.skipped() {
        let rival = skip.rival.map(|id| run.node(id));
        match skip.reason {
            Reason::OnPath => assert!(on_path(skip.at) && rival.is_none(), "{}", place()),
            _ => {
                let rival = rival.filter(|it| it.at() == skip.at).unwrap();
                assert_eq!(holder(run, rival, rival.id().0 + 1).id(), rival.id(), "{}", place());
            }
        }
    }
    let holder = holder(run, active, run.step(step.number() - 1).node_count());
    let rival = step.rival().map(Node::id);
    match (step.verdict().unwrap(), rules.prune.unwrap()) {
        (Verdict::Detour, Prune::Extended) => {
            assert!(step.rival().and_then(Node::verdict).unwrap().extends(), "{}", place());
        }
        (Verdict::Detour, _) => assert_eq!(rival, Some(holder.id()), "{}", place()),
        (Verdict::NonOptimal, _) => assert_eq!(rival, run.best(step.number()).map(|it| it.node)),
        (verdict, Prune::Detours | Prune::Early) if verdict.extends() && !rules.keep_ties => {
            assert_eq!(holder.id(), active.id(), "{}", place());
        }
        _ => assert_eq!(rival, None, "{}", place()),
    }
}

#[test]
fn every_skip_and_cut_has_the_evidence_that_its_rule_calls_for() {
    let small = (0..40).flat_map(|seed| Problem::any(seed).every_search(seed));
    let large = (0..3).flat_map(|seed| Problem::grid(seed, 12, true).every_search(seed));
    for search in small.chain(large) {
        let run = search.record().unwrap();
        run.steps().for_each(|step| assert_evidence_holds(&run, step));
    }
}

#[test]
fn a_beam_drops_all_but_the_least_h_of_each_layer() {
    let mut dropped = 0;
    for seed in 0..50 {
        let run = Problem::grid(seed, 12, false)
            .record(Rules { width: Some(3), ..rules(Algorithm::Beam) });
        for node in run.nodes().filter(|it| it.left().is_some() && it.taken().is_none()) {
            let kept = run.queue(node.left().unwrap());
            assert_eq!(kept.len(), 3);
            assert!(kept.iter().all(|it| it.depth() == node.depth() && it.h() <= node.h()));
            dropped += 1;
        }
    }
    assert!(dropped > 100);
}

pub fn bytes(run: &Run, form: Form) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_to(run, &mut bytes, form).unwrap();
    bytes
}

pub fn load(bytes: &[u8]) -> Run {
    format::read_from(bytes, &ReadOptions::default()).unwrap().run
}

#[test]
fn binary_to_text_to_binary_gives_the_bytes_that_were_recorded() {
    let desk = Desk::new();
    for seed in 0..10 {
        let searches = Problem::any(seed).every_search(seed);
        for search in searches.iter().skip(seed as usize % 4).step_by(4) {
            let options = WriteOptions::default();
            let mut writer =
                TraceWriter::create(&desk.path("a.trace"), search.header(), &options).unwrap();
            search.run(&mut writer).unwrap();
            writer.finish().unwrap();
            let recorded = desk.read("a.trace");
            let again = bytes(&load(&bytes(&load(&recorded), Form::Text)), Form::Binary);
            assert!(again == recorded, "seed {seed}: {:?}", search.header().rules);
        }
    }
}
