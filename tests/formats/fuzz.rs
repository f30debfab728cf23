//! Spoilt input gives an error or a run that can be stored again, never a panic.
//!
//! `SEARCHREEL_FUZZ_ROUNDS` makes these run longer.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use searchreel_traces::format::{self, Form, ReadOptions};

use crate::common::chunk;
use crate::faults::chunk_ends;
use crate::runs::*;
use crate::samples;

const WORDS: [&str; 16] = [
    "null",
    "-1",
    "0",
    "1",
    "1e999",
    "4294967295",
    "[]",
    "{}",
    "[1, 1]",
    "\"S\"",
    "\"pop\"",
    "\"end\"",
    "\"goal\"",
    "\"restart\"",
    "\"update\"",
    "\"backward\"",
];

fn rounds() -> impl Iterator<Item = ChaCha8Rng> {
    let count = std::env::var("SEARCHREEL_FUZZ_ROUNDS").map_or(1500, |it| it.parse().unwrap());
    (0..count).map(ChaCha8Rng::seed_from_u64)
}

/// Returns whether the input loaded.
fn survives(input: &[u8], rng: &mut ChaCha8Rng) -> bool {
    let map = rng.random_bool(0.2).then(|| grid(3, 0).into());
    let options = ReadOptions { map, salvage: rng.random(), ..ReadOptions::default() };
    let Ok(loaded) = format::read_from(input, &options) else { return false };
    assert_same(&run_of(bytes(&loaded.run, Form::Binary)), &loaded.run);
    for form in [Form::Text, Form::PosthocJson] {
        assert!(!bytes(&loaded.run, form).is_empty());
    }
    true
}

/// Moves, repeats and removes lines, and replaces values and bytes.
fn spoil_text(text: &[u8], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut lines: Vec<Vec<u8>> = text.split(|&byte| byte == b'\n').map(Vec::from).collect();
    for _ in 0..rng.random_range(1..4) {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..lines.len()));
        let at = rng.random_range(0..=lines[a].len());
        let find = |from: usize, set: &[u8]| {
            lines[a][from..].iter().position(|byte| set.contains(byte)).map(|it| from + it)
        };
        let value = find(at, b":").and_then(|colon| Some(colon + 1..find(colon, b",}")?));
        match (rng.random_range(0..8), value) {
            (0, _) => lines.swap(a, b),
            (1, _) => lines.insert(a, lines[b].clone()),
            (2, _) => lines[a].clear(),
            (3, _) => lines[a].truncate(at),
            (4, _) | (_, None) => lines[a].insert(at, rng.random()),
            (_, Some(value)) => drop(lines[a].splice(value, WORDS.choose(rng).unwrap().bytes())),
        }
    }
    lines.join(&b'\n')
}

fn fuzz_text(inputs: &[Vec<u8>]) {
    let spoilt = |mut rng: ChaCha8Rng| {
        survives(&spoil_text(inputs.choose(&mut rng).unwrap(), &mut rng), &mut rng)
    };
    let loaded: Vec<bool> = rounds().map(spoilt).collect();
    assert!(loaded.contains(&true) && loaded.contains(&false));
}

#[test]
fn spoilt_text_never_panics() {
    let short = samples::SHORT.map(|name| samples::read(&format!("{name}.short.jsonl")));
    fuzz_text(
        &short
            .into_iter()
            .chain((0..4).map(|it| bytes(&arbitrary(it), Form::Text)))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn spoilt_posthoc_traces_never_panic() {
    let runs = samples::SHORT.map(|name| run_of(samples::read(&format!("{name}.short.jsonl"))));
    let forms = |run| [Form::PosthocJson, Form::PosthocYaml].map(|form| bytes(run, form));
    fuzz_text(&runs.iter().flat_map(forms).collect::<Vec<_>>());
}

#[test]
fn spoilt_chunks_with_good_checksums_never_panic() {
    let inputs: Vec<_> = (0..60).map(|seed| bytes(&arbitrary(seed), Form::Binary)).collect();
    let spoilt = |mut rng: ChaCha8Rng| {
        let binary = inputs.choose(&mut rng).unwrap();
        let ends: Vec<usize> = [16].into_iter().chain(chunk_ends(binary)).collect();
        let number = rng.random_range(0..ends.len() - 1);
        let (start, end) = (ends[number], ends[number + 1]);
        let mut body = binary[start + 17..end].to_vec();
        for _ in 0..rng.random_range(1..3) {
            let at = rng.random_range(0..body.len());
            body[at] = *[rng.random(), body[at] ^ 1, 0, 252].choose(&mut rng).unwrap();
        }
        let chunk = chunk(binary[start], number as u32, &body);
        survives(&[&binary[..start], &chunk, &binary[end..]].concat(), &mut rng)
    };
    let loaded: Vec<bool> = rounds().map(spoilt).collect();
    assert!(loaded.contains(&true) && loaded.contains(&false));
}
