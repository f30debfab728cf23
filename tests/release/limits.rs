//! Input past a limit of `docs/limits.md` is refused at once, under caps on memory and time.

use std::fs::File;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::common::{Desk, chunk};
use crate::shell::{fails, furnished};

/// Checks a refusal within so many MiB of memory and seconds of processor time.
#[track_caller]
fn refused_within(desk: &Desk, (memory, time): (u32, u32), line: &str, words: &str) {
    fails(desk, &format!("ulimit -d {}; ulimit -t {time}", memory << 10), line, words);
}

#[track_caller]
fn refused(desk: &Desk, line: &str, words: &str) {
    refused_within(desk, (256, 3), line, words);
}

/// A small gzip file that holds `start` and then so many MiB of `filling`.
fn bomb(start: &str, filling: &str, mebibytes: usize) -> Vec<u8> {
    let member = |text: &str| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    [member(start), member(&filling.repeat((1 << 20) / filling.len())).repeat(mebibytes)].concat()
}

#[test]
fn flags_past_their_limits_are_refused() {
    let desk = furnished();
    for (line, words) in [
        ("map --grid 16385x16384 -o o.txt", "16384"),
        ("map --grid 4000000000x4000000000 --maze -o o.txt", "16384"),
        ("map --landmarks 10000001 -o o.json", "10000000"),
        ("record town --weight 1001 -o o.trace", "1000"),
        ("record robot --straight 1e15 -o o.trace", "1e15"),
        ("record robot --straight 1e-13 -o o.trace", "1e-12"),
        ("render a.trace -o o.png --size 16385x4000", "16384"),
        ("render a.trace -o o.png --size 8001x8000", "64 million"),
        ("render a.trace -o o.png --size 0x0", "1 to"),
        ("render a.trace -o o.png --size 900x100", "8 times"),
        ("map town -o o.png --size 16000x16000", "64 million"),
        ("check a.trace -o o.png --size 16000x16000", "64 million"),
        ("diff a.trace b.trace -o o.png --size 16000x16000", "64 million"),
        ("render a.trace -o o.gif --fps 51", "to 50"),
        ("render a.trace -o o.html --fps 241", "to 240"),
        ("render a.trace -o o.gif --hold 601", "to 600"),
        ("render a.trace -o o.gif --smooth 241", "to 240"),
        ("render a.trace -o o.gif --max-mb 4001", "to 4000"),
        ("render a.trace -o o.pdf --sheet 25", "to 24"),
        (&format!("render {} -o o.pdf", "a.trace ".repeat(7)), "a.trace"),
    ] {
        refused(&desk, line, words);
    }
    desk.ok("map --grid 200x200 --walls 0 -o grid.txt");
    desk.ok("record grid.txt --algo bfs -o long.trace");
    refused(&desk, "render long.trace --every 1 -o o.html", "20000 frames");
}

#[test]
fn maps_past_their_limits_are_refused() {
    let desk = Desk::new();
    let names: String = (0..2000).map(|name| format!("{name} ")).collect();
    for (text, words) in [
        ("<!DOCTYPE graphml [<!ENTITY a 'x'>]><graphml>&a;</graphml>".to_owned(), "entities"),
        ("S A 6e14\nA G 6e14\n".to_owned(), "1e15"),
        ("p sp 4000000000 1\na 1 2 5\n".to_owned(), "far more than it can connect"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n.\n".to_owned(), "99999"),
        (format!("graph {} a {}", "{".repeat(102), "}".repeat(102)), "100 deep"),
        (format!("digraph {{ {{{names}}} -> {{{names}}} }}"), "edges"),
    ] {
        desk.write("map", text);
        refused(&desk, "map map", words);
    }
}

#[test]
fn what_a_map_says_once_cannot_fill_the_memory() {
    let desk = Desk::new();
    let long = "x".repeat(1 << 20);
    let each = |item: &dyn Fn(u32) -> String| (0..5000).map(item).collect::<String>();
    let names = each(&|at| format!("{at} "));
    let graphml = |keys: String, item: &dyn Fn(u32) -> String| {
        format!("<graphml>{keys}<graph><node id='a'/>{}</graph></graphml>", each(item))
    };
    for text in [
        format!("graph {{ node [label={long}] {names} }}"),
        format!("graph {{ edge [label=\"{long}\" + \"x\"] {} }}", each(&|_| "a--b [w=1]".into())),
        format!("graph {{ a -- {{{names}}} [key={long}] }}"),
        format!("graph {{ {long} [label=\"{}\"] }}", "\\N".repeat(5000)),
        graphml(format!("<key id='label'><default>{long}</default></key>"), &|at| {
            format!("<node id='{at}'/>")
        }),
        graphml(each(&|at| format!("<key id='{at}'><default>1</default></key>")), &|_| {
            "<edge source='a' target='a'/>".into()
        }),
    ] {
        desk.write("map", text);
        refused_within(&desk, (512, 20), "map map", "16 times its size");
    }
}

#[test]
fn files_past_their_limits_are_refused() {
    let desk = furnished();
    File::create(desk.path("huge")).unwrap().set_len((2 << 30) + 1).unwrap();
    for line in ["map huge", "map town --nodes huge", "map town --heuristic huge"] {
        refused(&desk, line, "2 GiB");
    }
    refused(&desk, "diff a.trace huge", "64 MB");
}

#[test]
fn a_line_of_a_trace_is_read_no_further_than_the_limit() {
    let desk = Desk::new();
    for start in ["{\"event\": \"push\", \"at\": \"", "{\"version\": \"1.4.0\", \"events\": ["] {
        desk.write("huge", start);
        File::options().write(true).open(desk.path("huge")).unwrap().set_len(2 << 30).unwrap();
        refused_within(&desk, (1300, 20), "info huge", "512 MiB");
    }
}

#[test]
fn a_small_gzip_cannot_fill_the_memory() {
    let desk = furnished();
    for (line, start, filling) in [
        ("map bomb.gz", "", "S G 1\n"),
        ("map bomb.gz", "graph {", "a--b "),
        ("map town --nodes bomb.gz", "", "S 1 2\n"),
        ("info bomb.gz", "{\"searchreel\": 1}\n", "{\"event\": \"note\", \"text\": \"again\"}\n"),
        ("info bomb.gz", "{\"version\": \"1.4.0\", \"events\": [", "{\"type\": \"source\"},"),
    ] {
        desk.write("bomb.gz", bomb(start, filling, 1000));
        refused_within(&desk, (512, 20), line, "unpack it first");
    }
}

/// A stream of a binary trace: a Zstandard frame of `length` zeros, in run-length blocks.
fn zeros(length: u32) -> Vec<u8> {
    const BLOCK: u32 = 1 << 17;
    let blocks = length / BLOCK;
    let block = |number: u32| (BLOCK << 3 | 2 | u32::from(number == blocks)).to_le_bytes();
    let mut frame = vec![0x28, 0xb5, 0x2f, 0xfd, 0, 0x38];
    frame.extend((1..=blocks).flat_map(block));
    let uint = |value: u32| [&[252][..], &value.to_le_bytes()].concat();
    [uint(length), uint(frame.len() as u32), frame].concat()
}

#[test]
fn a_small_binary_trace_cannot_fill_the_memory() {
    let desk = furnished();
    let trace = std::fs::read(desk.path("a.trace")).unwrap();
    let header = &trace[..33 + u32::from_le_bytes(trace[21..25].try_into().unwrap()) as usize];
    // One phrase, which pops a node and queues fourteen, over and over.
    let table = [&[9, 9, 253][..], &0x1222_2222_2222_222b_u64.to_le_bytes()].concat();
    let steps = [table, zeros(1 << 22)].concat();
    let padding = [vec![0; 16], zeros(1 << 28)].concat();
    for (body, chunks, words) in [
        (&steps, 33, "two thousand million events"),
        (&steps, 4, "too little memory"),
        (&padding, 5, "1000 times its size"),
    ] {
        let chunks = (1..=chunks).flat_map(|number| chunk(b'S', number, body));
        desk.write("bomb.trace", header.iter().copied().chain(chunks).collect::<Vec<_>>());
        refused(&desk, "info bomb.trace", words);
    }
}

#[test]
fn an_open_grid_may_pack_as_well_as_it_likes() {
    let desk = Desk::new();
    for cell in [".", "2"] {
        desk.write(
            "open.gz",
            bomb(&format!("S{}#\n", cell.repeat(8189)), &(cell.repeat(8191) + "\n"), 32),
        );
        assert!(desk.ok("map open.gz").contains("8191 × 4097 cells"));
    }
}

#[test]
fn yaml_aliases_cannot_multiply_a_trace() {
    let desk = Desk::new();
    let level = |n: u32| format!("    k{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let levels: String = (1..12).map(level).collect();
    desk.write("a.yaml", format!("version: 1.4.0\nevents:\n  - type: &a0 source\n{levels}"));
    refused(&desk, "info a.yaml", "cannot be read");
}
