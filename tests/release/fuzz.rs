//! Whatever a parser lets through can be searched, checked, explained, compared and laid out.
//!
//! The formats' own tests spoil syntax; these keep it and spoil the meaning.
//! `SEARCHREEL_FUZZ_ROUNDS` makes them run longer.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use searchreel_recorder::read;
use searchreel_recorder::search::Search;
use searchreel_renderer::scene::Film;
use searchreel_renderer::{Options, Stage};
use searchreel_traces::diff::{self, Diff, Handwritten};
use searchreel_traces::explain::{Profile, Table};
use searchreel_traces::format::{self, Form, ReadOptions};
use searchreel_traces::{Algorithm, LandmarkId, Map, Rules, Run, check};

use crate::runs::{arbitrary, bytes, run_of};

const MAPS: [&str; 8] = [
    "start: S\ngoal: G\nS A 3\nA -> G 5\nS G 9\nh: S 7, A 4, G 0\nat: S 0 0, A 2 3, G 6 3\n",
    ",S,A,G\nS,0,2,9\nA,2,0,7\nG,9,7,0\n",
    "moves: 8\nS . 2 .\n. # 5 .\n. 3 . G\n",
    "type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n",
    "p sp 3 3\na 1 2 5\na 2 3 7\na 3 1 1\n",
    "digraph {\nS [pos=\"0,0\"]\nA [pos=\"1,2\"]\nG [pos=\"4,0\"]\nS -> A -> G [weight=3]\n}",
    "<graphml><graph>\n<node id='S'><data key='x'>1</data><data key='y'>2</data></node>\n\
     <node id='G'><data key='x'>4</data><data key='y'>6</data></node>\n\
     <edge source='S' target='G'><data key='weight'>5</data></edge>\n</graph></graphml>",
    read::BUILT_IN[0].1,
];

const NUMBERS: [&str; 8] = ["0", "1", "2", "-1", "1e-9", "1e14", "1e300", "4294967295"];

fn rounds() -> impl Iterator<Item = (u64, ChaCha8Rng)> {
    let count = std::env::var("SEARCHREEL_FUZZ_ROUNDS").map_or(150, |it| it.parse().unwrap());
    (0..count).map(|seed| (seed, ChaCha8Rng::seed_from_u64(seed)))
}

/// Swaps, repeats and removes lines, and replaces numbers and one-letter names.
fn spoil(text: &str, rng: &mut ChaCha8Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    for _ in 0..rng.random_range(1..4) {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..lines.len()));
        let words = lines[a].split(|c: char| !c.is_alphanumeric() && c != '.');
        let values = words.filter(|word| word.parse::<f64>().is_ok() || "SAG".contains(word));
        let values: Vec<&str> = values.filter(|word| !word.is_empty()).collect();
        match (rng.random_range(0..8), values.choose(rng)) {
            (0, _) => lines.swap(a, b),
            (1, _) => lines[a].clear(),
            (2, _) | (_, None) => lines.insert(a, lines[a].clone()),
            (_, Some(old)) => {
                let new = if "SAG".contains(old) { &["S", "A", "G"][..] } else { &NUMBERS };
                lines[a] = lines[a].replacen(old, new.choose(rng).unwrap(), 1);
            }
        }
    }
    lines.join("\n")
}

/// Gives spoilt `samples` to `attempt`, which says whether they were good enough to go on with.
fn fuzz(samples: &[String], attempt: impl Fn(&str, &mut ChaCha8Rng) -> Option<()>) {
    let is_taken = |(_, mut rng): (u64, ChaCha8Rng)| {
        let text = spoil(samples.choose(&mut rng).unwrap(), &mut rng);
        let result = catch_unwind(AssertUnwindSafe(|| attempt(&text, &mut rng)));
        result.unwrap_or_else(|_| panic!("the input was:\n{text}"))
    };
    assert!(rounds().filter_map(is_taken).count() * 5 > rounds().count());
}

fn search(map: &Arc<Map>, rng: &mut ChaCha8Rng) -> Option<Run> {
    let algorithm = Algorithm::ALL.choose(rng).copied();
    let rules = Rules { algorithm, max_steps: Some(12), ..Rules::default() };
    let (start, last) = (LandmarkId(0), LandmarkId(map.landmark_count() as u32 - 1));
    let goal = map.goals.first().copied().unwrap_or(last);
    Search::new(map.clone(), map.start.unwrap_or(start), vec![goal], rules, None)
        .ok()?
        .record()
        .ok()
}

fn town_runs() -> Vec<Run> {
    let town = Arc::new(read::builtin("town").unwrap());
    rounds().filter_map(|(_, mut rng)| search(&town, &mut rng)).take(8).collect()
}

fn lay_out(stage: &Stage<'_>, rng: &mut ChaCha8Rng) {
    let frames = stage.frame_count();
    for frame in [rng.random_range(0..frames), frames - 1] {
        assert!(!stage.scene(frame).items.is_empty());
    }
}

fn examine(run: &Run, other: &Run, rng: &mut ChaCha8Rng) {
    let diff = Diff::of(run, other, &diff::Options::default()).unwrap();
    let texts = [check::run(run).text(), Profile::of(run).text(), diff.text()];
    assert!(texts.iter().all(|text| !text.is_empty()));
    Table::default().write(run, &mut std::io::sink()).unwrap();
    let options = Options { zoom: rng.random(), ..Options::default() };
    let stage = match rng.random_range(0..4) {
        0 => Stage::diff([run, other], &diff, &options),
        1 => Stage::race(&[run, other], &[], &options),
        _ => Stage::run(run, &options),
    };
    lay_out(&stage.unwrap(), rng);
}

#[test]
fn spoilt_maps_of_every_format_go_all_the_way() {
    fuzz(&MAPS.map(String::from), |text, rng| {
        let loaded = read::bytes(text.as_bytes(), Path::new("in"), &read::Options::default());
        let map = Arc::new(loaded.ok()?.map);
        lay_out(&Stage::map(&map, &Options::default()).unwrap(), rng);
        examine(&search(&map, rng)?, &search(&map, rng)?, rng);
        Some(())
    });
}

#[test]
fn spoilt_text_and_posthoc_traces_go_all_the_way() {
    let runs = town_runs();
    for form in [Form::Text, Form::PosthocJson] {
        let text = |run| String::from_utf8(bytes(run, form)).unwrap();
        fuzz(&runs.iter().map(text).collect::<Vec<_>>(), |text, rng| {
            let options = ReadOptions { salvage: true, ..ReadOptions::default() };
            let run = format::read_from(text.as_bytes(), &options).ok()?.run;
            examine(&run, runs.choose(rng)?, rng);
            Some(())
        });
    }
}

#[test]
fn binary_traces_of_arbitrary_events_go_all_the_way() {
    for (seed, mut rng) in rounds() {
        examine(&run_of(bytes(&arbitrary(seed), Form::Binary)), &arbitrary(seed / 2), &mut rng);
    }
}

#[test]
fn spoilt_handwritten_answers_are_marked_or_refused() {
    let runs = town_runs();
    fuzz(&["S\nA, B\n(D) -> G".into(), "Order: S-A\n# or\nSAG".into()], |text, rng| {
        let run = runs.choose(rng)?;
        let options = diff::Options { ignore_ties: rng.random(), ..diff::Options::default() };
        let answer = Handwritten::parse(text, run).ok()?;
        assert!(!Diff::with_answer(run, &answer, &options).ok()?.text().is_empty());
        Some(())
    });
}
