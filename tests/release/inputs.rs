//! No command overwrites its own input.

use std::fs;
use std::os::unix::fs::symlink;

use crate::common::Desk;
use crate::shell::{fails_harmlessly, furnished};

const REFUSAL: &str = "would overwrite the input";

/// Checks a command in which `X` is a copy of `source` with the name `name`.
#[track_caller]
fn spares(desk: &Desk, source: &str, name: &str, line: &str) {
    desk.write(name, desk.read(source));
    fails_harmlessly(desk, "", &line.replace('X', name), REFUSAL);
}

#[test]
fn every_file_that_a_command_reads_is_spared() {
    let desk = furnished();
    for (name, line) in [
        ("x.trace", "record X -o X"),
        ("x.trace", "convert X X"),
        ("x.json", "map X -o X"),
        ("x.txt", "steps X -o X"),
        ("x.zip", "report X -o X"),
        ("x.svg", "render a.trace X -o X"),
        ("x.svg", "check X -o X"),
        ("x.svg", "check a.trace --like X -o X"),
        ("x.svg", "diff X a.trace -o X"),
        ("x.svg", "diff a.trace X -o X"),
        ("x.trace", "record town --scenario X --row 1 -o X"),
    ] {
        spares(&desk, "a.trace", name, line);
    }
    for flag in ["--nodes X", "--heuristic X"] {
        spares(&desk, "town.json", "x.trace", &format!("record town {flag} -o X"));
        spares(&desk, "town.json", "x.json", &format!("map town {flag} -o X"));
    }
    for flags in ["--map X", "--map town --nodes X", "--map town --heuristic X"] {
        for (name, line) in [
            ("x.trace", "convert a.trace X"),
            ("x.txt", "steps a.trace -o X"),
            ("x.zip", "report a.trace -o X"),
            ("x.svg", "render a.trace -o X"),
            ("x.svg", "check a.trace -o X"),
            ("x.svg", "diff a.trace b.trace -o X"),
        ] {
            spares(&desk, "town.json", name, &format!("{line} {flags}"));
        }
    }
}

#[test]
fn an_input_among_numbered_frames_is_spared() {
    let desk = furnished();
    for line in ["render X", "check X", "diff a.trace X"] {
        spares(&desk, "a.trace", "frame-0001.svg", &format!("{line} -o ./"));
        spares(&desk, "a.trace", "1.svg", &format!("{line} -o %d.svg"));
    }
}

#[test]
fn the_coordinates_beside_a_dimacs_graph_are_spared() {
    let desk = Desk::new();
    desk.write("x.gr", "p sp 2 1\na 1 2 5\n");
    desk.write("x.co", "p aux sp co 2\nv 1 0 0\nv 2 3 4\n");
    desk.ok("record x.gr --from 1 --to 2 -o a.trace");
    for line in ["record x.gr --form text", "map x.gr --format json", "steps a.trace --map x.gr"] {
        fails_harmlessly(&desk, "", &format!("{line} -o x.co"), REFUSAL);
    }
}

#[test]
fn an_input_is_spared_under_any_name() {
    let desk = furnished();
    symlink("a.trace", desk.path("soft.trace")).unwrap();
    symlink("b.trace", desk.path("to-b.trace")).unwrap();
    fs::hard_link(desk.path("a.trace"), desk.path("hard.trace")).unwrap();
    desk.write("b.trace.partial", desk.read("a.trace"));
    for files in [
        "a.trace ./a.trace",
        "a.trace soft.trace",
        "soft.trace a.trace",
        "a.trace hard.trace",
        "b.trace.partial b.trace",
        "b.trace.partial to-b.trace",
        "- a.trace < a.trace",
        "a.trace - >> a.trace",
    ] {
        fails_harmlessly(&desk, "", &format!("convert {files}"), REFUSAL);
    }
}
