//! What is said under the frames of our own runs.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeSet;

use searchreel_traces::explain::{Emphasis, Notation, Voice};
use searchreel_traces::{Algorithm, GoalTest, Prune, Rules, Run, Verdict};
use serde_json::json;

use crate::runs::{builtin, dice, parsed, random_map, random_run, record, rules};

/// The opening, each step, and the closing.
pub fn captions(run: &Run) -> Vec<String> {
    let voice = Voice::new(run, Notation::Z);
    let steps = (0..=run.step_count()).map(|step| voice.step(step));
    steps.chain([voice.closing()]).map(|caption| caption.to_string()).collect()
}

#[track_caller]
pub fn assert_says(run: &Run, words: &str) {
    let captions = captions(run);
    assert!(captions.iter().any(|it| it.contains(words)), "{words}\n{captions:#?}");
}

/// The words that compare the number before them with the number after them.
const COMPARISONS: [(&str, &[Ordering]); 13] = [
    (" could still beat ", &[Less]),
    (" beats ", &[Less]),
    (" is less than the best path's ", &[Less]),
    (" is no more than the best, ", &[Equal]),
    (" only ties with the best, ", &[Equal]),
    (" is already more than the best, ", &[Greater]),
    (" is more than the best, ", &[Greater]),
    (" cannot beat the best, ", &[Equal, Greater]),
    (", but it is already reached ", &[Greater]),
    (", it cannot lead to a path shorter than the best, ", &[Equal, Greater]),
    (" is within the bound of ", &[Less, Equal]),
    (" is over the bound of ", &[Greater]),
    (", and this path has ", &[Less]),
];

fn value(word: &str) -> Option<f64> {
    word.trim_end_matches(['.', ',']).parse().ok()
}

/// Checks each sum and comparison of a caption as printed, and notes which it met.
fn assert_true_as_printed(caption: &str, met: &mut BTreeSet<&str>) {
    let words: Vec<_> = caption.split(' ').collect();
    for start in 0..words.len() {
        let terms = match words[start..] {
            [a, "+", b, "=", sum, ..] => [a, "1", b, sum],
            [a, "+", weight, "×", b, "=", sum, ..] => [a, weight, b, sum],
            _ => continue,
        };
        if let [Some(a), Some(weight), Some(b), Some(sum)] = terms.map(value) {
            assert!((a + weight * b - sum).abs() <= sum * 1e-14, "{caption}");
            met.insert("+");
        }
    }
    for (phrase, allowed) in COMPARISONS {
        let Some((before, after)) = caption.split_once(phrase) else { continue };
        let Some(left) = before.rsplit(' ').next().and_then(value) else { continue };
        let right = after.split(' ').find_map(value).unwrap();
        assert!(allowed.contains(&left.total_cmp(&right)), "{caption}");
        met.insert(phrase);
    }
}

#[test]
fn every_caption_fits_a_slide_and_is_true_as_printed() {
    let mut met = BTreeSet::new();
    for seed in 0..1500 {
        let dice = &mut dice(seed);
        let run = random_run(&random_map(dice), dice);
        let voice = Voice::new(&run, Notation::Z);
        let parts = |it| [voice.step(it), voice.taking(it), voice.judging(it), voice.queueing(it)];
        let all = (1..=run.step_count()).flat_map(parts);
        for caption in all.chain([voice.opening(), voice.closing()]) {
            let text = caption.to_string();
            assert_eq!(caption.spans[0].emphasis, Emphasis::Strong, "{text}");
            assert!(caption.length() <= 175 && text.ends_with('.'), "seed {seed}: {text}");
            assert!(!text.contains("although"), "a sound run is doubted, seed {seed}: {text}");
            assert_true_as_printed(&text, &mut met);
        }
    }
    assert_eq!(met.len(), COMPARISONS.len() + 1, "{met:#?}");
}

#[test]
fn the_sum_in_the_queue_adds_up_from_the_columns_beside_it() {
    let map = parsed(&json!({"grid": ["S......", "...#...", ".......", "......G"], "moves": 8}));
    let run = record(&map, rules(Algorithm::Astar)).unwrap();
    let voice = Voice::new(&run, Notation::G);
    let columns = voice.columns();
    let headings: Vec<_> = columns.iter().map(|it| (&*it.heading, it.ranks)).collect();
    assert_eq!(headings, [("g", false), ("h", false), ("f", true)]);
    for node in run.nodes() {
        let cell = |column: usize| value(&voice.cell(&columns[column], node)).unwrap();
        assert!((cell(0) + cell(1) - cell(2)).abs() < 1e-9 && (cell(0) - node.z()).abs() < 0.01);
    }
}

#[test]
fn greedy_on_the_town_is_told_with_its_numbers() {
    let run = builtin("town", rules(Algorithm::Greedy));
    let (voice, captions) = (Voice::new(&run, Notation::Z), captions(&run));
    assert_eq!(
        [voice.title(), voice.subtitle()],
        ["Greedy best-first", "from S to G, least h first"]
    );
    assert_eq!(
        captions[15],
        "Extend C: z + h = 43 + 83 = 126 could still beat 141. Queued B and E; S is already on this path."
    );
    assert_eq!(
        captions[13],
        "Cut B as a detour: z = 72, but it is already reached via S with z = 27."
    );
    assert!(captions[22].starts_with("Optimal path: S A F H G, at cost 141."), "{}", captions[22]);
    let last = run.step(21).node().unwrap();
    assert_eq!([voice.path(last, 5), voice.path(last, 3)], ["S A D E C", "… D E C"]);
    assert_eq!(voice.question(2), voice.question(15));
}

#[test]
fn a_node_cut_for_a_tie_is_captioned_as_one() {
    let run = builtin("robot", rules(Algorithm::Bfs));
    let captions = captions(&run);
    for step in run.steps().filter(|step| step.verdict() == Some(Verdict::Detour)) {
        let tie = step.node().unwrap().depth() == step.rival().unwrap().depth();
        assert_eq!(captions[step.number() as usize].contains("as a tie"), tie);
    }
    assert_says(&run, "Cut (1,1) as a tie: depth 2 only ties with the path via (0,1)");
}

#[test]
fn each_algorithm_teaches_its_own_point() {
    use Algorithm::{Astar, Beam, Bfs, Exhaustive, Greedy, Hill, Idastar, Iddfs, Jps, Ucs};
    let town = |rules| builtin("town", rules);
    assert_says(&town(rules(Idastar)), "starts over with bound 93, the least z + h that was cut");
    assert_says(&town(rules(Iddfs)), "depth 1 is over the bound of 0");
    assert_says(&town(rules(Beam)), "The beam keeps the 2 of least h and drops the path to C");
    assert_says(&town(rules(Hill)), "h = 66 is the least among the deepest nodes");
    assert_says(&town(rules(Exhaustive)), "The search goes on through every path");
    let weighted = town(Rules { weight: Some(1.5), ..rules(Astar) });
    assert_says(&weighted, "z + 1.5 × h = 27 + 1.5 × 66 = 126");
    assert_says(&weighted, "at most 1.5 times the best");
    let queued = town(Rules { goal_test: GoalTest::Queued, ..rules(Bfs) });
    assert_says(&queued, "G passes the goal test as it is queued");
    let closed = town(Rules { prune: Some(Prune::Extended), ..rules(Greedy) });
    assert_says(&closed, "even this better path, with z = 80, is lost");
    let two_sided = builtin("romania", Rules { bidirectional: true, ..rules(Ucs) });
    assert_says(&two_sided, "220 + 198 = 418, but a better path may still be queued");
    assert_says(&two_sided, "both sides have come this far, and 2 × z = 211 + 211 = 422");
    let grid = parsed(&json!({"grid": ["S....", ".##..", "....G"], "moves": 8}));
    assert_says(&record(&grid, rules(Jps)).unwrap(), "Queued the jump point");
    let stopped = town(Rules { max_steps: Some(3), ..rules(Astar) });
    assert_says(&stopped, "Stopped at the step limit: after 3 steps");
}

#[test]
fn many_neighbours_are_counted() {
    let edges: Vec<_> = (1..=20_000).map(|at| json!({"source": 0, "target": at})).collect();
    let nodes: Vec<_> = (0..=20_000).map(|at| json!({"id": at})).collect();
    let map = parsed(&json!({"graph": {"start": 0, "goal": 7}, "nodes": nodes, "edges": edges}));
    let run = record(&map, rules(Algorithm::Bfs)).unwrap();
    assert!(
        Voice::new(&run, Notation::Z).step(1).to_string().ends_with("Queued 20,000 neighbours.")
    );
}
