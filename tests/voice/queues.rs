//! Long queues, which are indexed once enough has been asked of them.

use rand::RngExt;
use rand::seq::IndexedRandom;
use searchreel_traces::explain::{Notation, Voice};
use searchreel_traces::{Node, Run, Side};
use serde_json::json;

use crate::common::Desk;
use crate::runs::{dice, logged};

/// A two-sided search that takes a node out of turn with this chance, among ties exact and near.
fn sloppy_run(seed: u64, base: f64, slips: f64) -> Run {
    let dice = &mut dice(seed);
    let mut queue = vec![(base, 0, Side::Forward), (base, 1, Side::Backward)];
    let push = |&(z, at, side): &(f64, u32, Side)| json!({"event": "push", "at": at, "z": z, "side": side});
    let mut events: Vec<_> = queue.iter().map(push).collect();
    for step in 1..1500 {
        let least = (0..queue.len()).min_by(|&a, &b| queue[a].0.total_cmp(&queue[b].0)).unwrap();
        let place = if dice.random_bool(slips) { dice.random_range(0..queue.len()) } else { least };
        let (z, at, side) = queue.swap_remove(place);
        events.push(json!({"event": "pop", "at": at, "side": side}));
        for at in [2 * step, 2 * step + 1] {
            let cost = [1.0, 1.0, 1.0, 2.0, 1.000_001, 4.5].choose(dice).unwrap();
            queue.push((z + cost, at, side));
            events.push(push(&(z + cost, at, side)));
        }
    }
    logged(json!({"algorithm": "ucs", "bidirectional": true}), &events)
}

#[test]
fn a_queue_is_told_the_same_with_its_index_as_without() {
    let mut said = String::new();
    for (seed, base, slips) in [(0, 0.0, 0.0), (1, 0.0, 0.2), (2, 150_000.0, 0.01)] {
        let run = sloppy_run(seed, base, slips);
        let caption = |run: &Run, step| Voice::new(run, Notation::Z).taking(step).to_string();
        let ids = |nodes: Vec<Node<'_>>| nodes.into_iter().map(Node::id).collect::<Vec<_>>();
        for step in 0..run.step_count() {
            assert_eq!(run.queue_head(step, 1, |_| true).len(), 1);
        }
        for step in (1..run.step_count()).step_by(37) {
            // A copy has no index.
            let whole = ids(run.clone().queue(step));
            assert_eq!(ids(run.queue(step)), whole);
            for &side in Side::ALL {
                let own: Vec<_> =
                    whole.iter().copied().filter(|&it| run.node(it).side() == side).collect();
                assert_eq!(ids(run.side_head(step, side, usize::MAX)), own);
                assert_eq!(run.side_len(step, side) as usize, own.len());
            }
            assert_eq!(caption(&run, step), caption(&run.clone(), step));
            said += &caption(&run, step);
        }
    }
    assert!(said.contains("although") && said.contains(" others"), "{said}");
}

#[test]
fn a_table_is_the_same_on_any_number_of_cores_and_from_any_step() {
    let desk = Desk::new();
    desk.ok("map --grid 40x40 --moves 8 -o map.txt");
    desk.ok("record map.txt --algo ucs --bidirectional --prune extended -o run.trace");
    let table = |threads: &str, range: &str| {
        let mut command = desk.command(&format!("steps run.trace --format csv --steps {range}"));
        String::from_utf8(command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout)
            .unwrap()
    };
    let whole = table("1", "..2500");
    assert_eq!(whole.lines().count(), 2501);
    assert_eq!(table("3", "..2500"), whole);
    assert_eq!(table("1", "2500").lines().last(), whole.lines().last());
}
