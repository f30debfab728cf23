//! Traces that are cut, damaged, too new, too large or impossible.

use std::io::{Read, Write};

use searchreel_traces::format::{self, Form, ReadOptions, TraceWriter, WriteOptions};
use searchreel_traces::*;

use crate::common::{Desk, checksum, chunk};
use crate::runs::*;

/// A run of three chunks.
fn long_run() -> Run {
    let run = search(grid(32, 1), rules(Algorithm::Ucs, Prune::Early)).record().unwrap();
    assert!(run.step_count() > 256 + 512, "{}", run.step_count());
    run
}

fn salvage(bytes: &[u8]) -> Result<format::Loaded> {
    format::read_from(bytes, &ReadOptions { salvage: true, ..ReadOptions::default() })
}

#[track_caller]
fn assert_opening(part: &Run, whole: &Run) {
    assert_eq!(part.header(), whole.header());
    if part.node_count() > 0 {
        assert!(events(part, part.step_count()) == events(whole, part.step_count()));
    }
}

/// Where each chunk of a binary trace ends.
pub fn chunk_ends(bytes: &[u8]) -> Vec<usize> {
    let end = |&start: &usize| {
        let length = bytes.get(start + 5..start + 9)?.try_into().unwrap();
        Some(start + 17 + u32::from_le_bytes(length) as usize)
    };
    std::iter::successors(Some(16), end).skip(1).collect()
}

#[test]
fn a_binary_trace_cut_at_any_byte_gives_its_whole_chunks() {
    let run = long_run();
    let binary = bytes(&run, Form::Binary);
    let ends = chunk_ends(&binary);
    for cut in 0..binary.len() {
        let Some(chunks) = ends.iter().rposition(|&end| end <= cut) else {
            assert!(load(&binary[..cut]).is_err());
            continue;
        };
        let loaded = load(&binary[..cut]).unwrap();
        assert_eq!(loaded.run.step_count(), [0, 255, 767][chunks]);
        assert_eq!(loaded.run.outcome(), Outcome::Incomplete);
        assert!(loaded.warnings[0].contains("incomplete"));
        if ends.contains(&cut) {
            assert_opening(&loaded.run, &run);
        }
    }
}

#[test]
fn a_text_trace_cut_at_any_byte_gives_its_whole_steps() {
    let run = search(grid(3, 1), rules(Algorithm::Astar, Prune::Early)).record().unwrap();
    let text = String::from_utf8(bytes(&run, Form::Text)).unwrap();
    for cut in 0..text.len() - 1 {
        let (kept, loaded) = (&text[..cut], load(&text[..cut]));
        if cut < text.find('\n').unwrap() {
            assert!(loaded.is_err(), "{kept}");
            continue;
        }
        let loaded = loaded.unwrap();
        let verdicts = kept.lines().filter(|it| it.contains("verdict") && it.ends_with('}'));
        assert_eq!(loaded.run.step_count() as usize, verdicts.count(), "{kept}");
        assert_eq!((loaded.run.outcome(), loaded.warnings.len()), (Outcome::Incomplete, 1));
        assert_opening(&loaded.run, &run);
    }
}

#[test]
fn a_gzipped_trace_that_is_cut_gives_the_steps_before_the_cut() {
    let run = long_run();
    for form in [Form::Binary, Form::Text] {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(&bytes(&run, form)).unwrap();
        let gzip = gzip.finish().unwrap();
        let part = run_of(&gzip[..gzip.len() * 2 / 3]);
        assert!(part.step_count() > 100 && part.outcome() == Outcome::Incomplete);
        assert_opening(&part, &run);
    }
}

#[test]
fn any_flipped_byte_is_an_error_that_names_the_last_good_step() {
    let run = long_run();
    let mut binary = bytes(&run, Form::Binary);
    let ends = chunk_ends(&binary);
    for at in 0..binary.len() {
        binary[at] ^= 1 << (at % 8);
        let message = load(&binary).unwrap_err().to_string();
        assert!(message.contains("damaged"), "byte {at}: {message}");
        match ends.iter().rposition(|&end| end <= at).map(|chunks| [0, 255, 767][chunks]) {
            None => assert!(message.contains("no step can be read") && salvage(&binary).is_err()),
            Some(good) => {
                assert!(message.ends_with(&format!("the last good step is step {good}")));
                assert_eq!(salvage(&binary).unwrap().run.step_count(), good);
            }
        }
        binary[at] ^= 1 << (at % 8);
    }
}

#[test]
fn a_missing_chunk_is_damage() {
    let binary = bytes(&long_run(), Form::Binary);
    let ends = chunk_ends(&binary);
    let error = load([&binary[..ends[1]], &binary[ends[2]..]].concat()).unwrap_err();
    assert!(error.message().contains("a chunk is missing"), "{error}");
}

#[test]
fn a_newer_version_says_to_upgrade() {
    let mut binary = bytes(&arbitrary(0), Form::Binary);
    binary[8] = 2;
    let sum = checksum(&binary[..12]);
    binary[12..16].copy_from_slice(&sum);
    for error in [load(binary).unwrap_err(), load(r#"{"searchreel": 2}"#).unwrap_err()] {
        assert!(error.message().contains("version 2"), "{error}");
        assert_eq!(error.hint(), Some("upgrade searchreel"));
    }
}

#[test]
fn optional_chunks_of_later_writers_are_passed_over() {
    let run = arbitrary(1);
    let mut binary = bytes(&run, Form::Binary);
    binary.extend(chunk(b'x', chunk_ends(&binary).len() as u32, b"anything"));
    assert_same(&run_of(binary), &run);
}

#[test]
fn input_past_a_limit_is_refused() {
    let start = &bytes(&arbitrary(0), Form::Binary)[..16];
    let four_gigabytes = [252, 255, 255, 255, 255, 1, 0];
    let error = load([start, &chunk(b'H', 0, &four_gigabytes)].concat()).unwrap_err();
    assert!(error.message().contains("limit of 512 MiB"), "{error}");

    let endless = std::io::repeat(b'x').take(600 << 20);
    let error = format::read_from(endless, &ReadOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "line 1: the line is larger than the limit of 512 MiB");

    let (open, close) = ("[".repeat(100_000), "]".repeat(100_000));
    for key in ["at", "extra"] {
        assert!(load(format!(r#"{{"event":"push","{key}":{open}{close},"at":1}}"#)).is_err());
    }
    assert!(load(format!("events:\n  - {open}{close}")).is_err());
}

#[test]
fn impossible_events_in_a_binary_trace_are_errors() {
    let desk = Desk::new();
    let header = Header { map: Some(grid(3, 0).into()), ..Header::default() };
    let root = Push::new(None, LandmarkId(0), 0.0);
    let cases = [
        (Event::Push(Push { parent: Some(NodeId(7)), ..root }), "node 7 has not been queued"),
        (Event::Push(Push { z: f64::NAN, ..root }), "a value is NaN"),
        (Event::Push(Push { at: LandmarkId(9), ..root }), "no landmark number 9"),
        (Event::Pop(Pop::new(NodeId(0))), "node 0 has not been queued"),
        (Event::Verdict(Ruling::new(Verdict::Goal, None)), "needs an active node"),
    ];
    for (event, expected) in cases {
        let path = desk.path("a.trace");
        let mut writer = TraceWriter::create(&path, &header, &WriteOptions::default()).unwrap();
        writer.event(event).unwrap();
        writer.finish().unwrap();
        let error = load(desk.read("a.trace")).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
    }
}

#[test]
fn a_writer_leaves_its_steps_after_a_panic_and_nothing_after_an_error() {
    let (desk, run) = (Desk::new(), long_run());
    for name in ["a.trace", "a.jsonl", "a.trace.gz"] {
        let unfinished = || {
            let (path, options) = (desk.path(name), WriteOptions::default());
            let mut writer = TraceWriter::create(&path, run.header(), &options).unwrap();
            let mut events = events(&run, 301);
            events.pop();
            events.into_iter().try_for_each(|event| writer.event(event)).unwrap();
            writer
        };
        let partial = format!("{name}.partial");
        drop(unfinished());
        assert!(!desk.path(name).exists() && !desk.path(&partial).exists());

        let panics = || {
            let _writer = unfinished();
            std::panic::resume_unwind(Box::new(()))
        };
        assert!(std::thread::scope(|scope| scope.spawn(panics).join()).is_err());
        let part = run_of(desk.read(&partial));
        assert_eq!((part.step_count(), part.outcome()), (300, Outcome::Incomplete));
    }
}

#[test]
fn a_recorder_that_is_killed_leaves_whole_chunks() {
    let desk = Desk::new();
    desk.write("open.txt", vec![".".repeat(12); 12].join("\n"));
    let line = "record open.txt --from 0,0 --to 11,11 --algo dfs --prune none -o a.trace";
    let mut recorder = desk.command(&format!("{line} --max-steps 100000000")).spawn().unwrap();
    let size = || desk.path("a.trace.partial").metadata().map_or(0, |it| it.len());
    while size() < 2000 && recorder.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    recorder.kill().unwrap();
    recorder.wait().unwrap();
    let run = run_of(desk.read("a.trace.partial"));
    assert!(run.step_count() > 0 && run.outcome() == Outcome::Incomplete);
}
