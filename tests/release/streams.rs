//! Standard output as a closed pipe, a full disk or a terminal.

use crate::shell::{fails, furnished, run};

/// Commands that print text, with their exit codes.
const TEXT: [(&str, i32); 14] = [
    ("record town -o - --quiet", 0),
    ("record town -o o.trace", 0),
    ("convert a.trace - --quiet", 0),
    ("map town", 0),
    ("map town -o - --quiet", 0),
    ("info a.trace", 0),
    ("info a.trace --json", 0),
    ("steps a.trace", 0),
    ("check a.trace", 0),
    ("check a.trace b.trace --format csv", 0),
    ("check town", 0),
    ("diff a.trace b.trace", 1),
    ("render a.trace -o - --format html --size 320x180 --quiet", 0),
    ("completions bash", 0),
];

const BINARY: [&str; 10] = [
    "record town -o - --form binary",
    "convert a.trace - --form binary",
    "report a.trace -o -",
    "map town -o - --format png",
    "map town -o - --format pdf",
    "render a.trace -o - --format png",
    "render a.trace -o - --format pdf",
    "render a.trace -o - --format pptx",
    "render a.trace -o - --format gif",
    "diff a.trace a.trace -o - --format pdf",
];

fn all() -> impl Iterator<Item = (String, i32)> {
    let text = TEXT.into_iter().map(|(line, code)| (line.to_owned(), code));
    text.chain(BINARY.map(|line| (format!("{line} --quiet"), 0)))
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let desk = furnished();
    for (line, code) in all().chain([("--help".to_owned(), 0)]) {
        let (_, writer) = std::io::pipe().unwrap();
        let output = desk.command(&line).stdout(writer).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &*said), (Some(code), ""), "{line}");
    }
}

#[test]
fn a_full_disk_behind_standard_output_is_an_error() {
    let desk = furnished();
    all().for_each(|(line, _)| fails(&desk, "exec > /dev/full", &line, "No space left"));
}

#[test]
fn binary_output_never_goes_to_a_terminal() {
    // Opening this device makes a new terminal.
    let (desk, terminal) = (furnished(), "exec > /dev/ptmx");
    for line in BINARY.into_iter().chain(["convert a.trace /dev/stdout --form binary"]) {
        fails(&desk, terminal, line, "would go to the terminal");
    }
    assert_eq!(run(&desk, terminal, "map robot -o -").code, Some(0));
}
