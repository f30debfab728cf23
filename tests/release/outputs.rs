//! A command that fails leaves an existing output as it was.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::common::Desk;
use crate::shell::{fails_harmlessly, furnished, run};

/// Each command that reads `IN` and writes `OUT`, with an output of each kind.
const WRITERS: [(&str, &str); 8] = [
    ("record IN -o OUT", "o.trace o.jsonl o.trace.gz"),
    ("convert IN OUT", "o.trace o.jsonl.gz o.trace.yaml"),
    ("map IN -o OUT", "o.json o.svg o.png o.pdf"),
    ("steps IN -o OUT", "o.txt o.tex"),
    ("report IN -o OUT", "o.zip"),
    ("check IN -o OUT --size 320x180", "o.png"),
    ("diff IN b.trace -o OUT --size 320x180", "o.pdf"),
    ("render IN -o OUT --size 320x180", "o.svg o.png o.pdf o.pptx o.gif o.html f/ f/%d.png"),
];

/// No file can grow, and the attempt is an error rather than a signal.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 0";

fn every_writer_fails(setup: &str, input: &str, words: &str) {
    let desk = furnished();
    let mut damaged = desk.read("a.trace");
    *damaged.last_mut().unwrap() ^= 1;
    desk.write("damaged.trace", damaged);
    fs::create_dir(desk.path("f")).unwrap();
    for (line, outputs) in WRITERS {
        for output in outputs.split(' ') {
            let old = if output == "f/" { "f/frame-0000.svg" } else { &output.replace("%d", "0") };
            desk.write(old, "old");
            let line = line.replace("IN", input).replace("OUT", output);
            fails_harmlessly(&desk, setup, &line, words);
        }
    }
}

#[test]
fn bad_input_leaves_every_output_as_it_was() {
    every_writer_fails("", "damaged.trace", "damaged");
}

#[test]
fn a_full_disk_leaves_every_output_as_it_was() {
    every_writer_fails(FULL_DISK, "a.trace", "too large");
}

#[test]
fn a_disk_that_fills_partway_through_a_recording_leaves_the_old_trace() {
    let desk = Desk::new();
    desk.ok("map --grid 600x600 --walls 10 -o grid.txt");
    for output in ["o.trace", "o.jsonl"] {
        desk.write(output, "old");
        let line = format!("record grid.txt --algo bfs -o {output}");
        fails_harmlessly(&desk, "trap '' XFSZ; ulimit -f 200", &line, "too large");
    }
}

#[test]
fn a_full_disk_leaves_the_demo_and_the_man_pages_as_they_were() {
    let desk = Desk::new();
    for (line, old) in [("demo -o .", "dfs.trace"), ("man -o .", "searchreel.1")] {
        desk.write(old, "old");
        fails_harmlessly(&desk, FULL_DISK, line, "too large");
    }
}

#[test]
fn an_ffmpeg_that_dies_after_writing_some_video_leaves_the_old_one() {
    let desk = furnished();
    desk.write("o.mp4", "old");
    let script = r#"#!/bin/sh
        [ "$1" = -version ] && exit
        for video; do :; done
        head -c 1000 > "$video"; kill -9 $$"#;
    desk.write("script", script);
    // A file that this process wrote could still be open in another test's child, and so not run.
    assert_eq!(run(&desk, "cp script ffmpeg; chmod +x ffmpeg", "--version").code, Some(0));
    for line in ["render a.trace", "check a.trace", "diff a.trace b.trace"] {
        let line = format!("{line} --size 320x180 -o o.mp4");
        fails_harmlessly(&desk, r#"PATH="$PWD:$PATH""#, &line, "ffmpeg failed");
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_the_links_to_it() {
    let desk = furnished();
    desk.write("key.txt", "old");
    fs::set_permissions(desk.path("key.txt"), Permissions::from_mode(0o600)).unwrap();
    symlink("key.txt", desk.path("link.txt")).unwrap();
    desk.ok("steps a.trace -o link.txt");
    assert_eq!(desk.text("key.txt"), desk.ok("steps a.trace"));
    assert_eq!(desk.path("key.txt").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_partial_file_left_behind_is_not_written_through() {
    let desk = furnished();
    desk.write("kept", "old");
    symlink("kept", desk.path("o.txt.partial")).unwrap();
    desk.ok("steps a.trace -o o.txt");
    assert_eq!(desk.text("kept"), "old");
}
