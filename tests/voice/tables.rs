//! `steps`.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::Desk;

const NAMES: [&str; 7] = ["S", "<b>&\"", "=1+1", "50%_$", "[a|b]\\{~^#", "北\u{1b}\nŁ", "G"];

/// A run along a chain of landmarks whose names mean something in some format.
fn with_awkward_names() -> Desk {
    let desk = Desk::new();
    let edges: Vec<_> =
        NAMES.windows(2).map(|it| json!({"source": it[0], "target": it[1]})).collect();
    let nodes = NAMES.map(|name| json!({"id": name}));
    desk.write("map.json", json!({"nodes": nodes, "edges": edges}).to_string());
    desk.ok("record map.json --from S --to G --prune extended -o run.trace");
    desk
}

fn csv_rows(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn json_has_a_line_for_each_step_with_the_whole_queue() {
    let desk = Desk::new();
    desk.ok("record town -o run.trace");
    let text = desk.ok("steps run.trace --format json --entries 1");
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 18);
    for pair in lines.windows(2) {
        assert_eq!(pair[0]["queue"][0]["node"], pair[1]["node"]);
    }
    let keys = ["step", "node", "at", "z", "h", "verdict"];
    assert_eq!(json!(keys.map(|key| &lines[1][key])), json!([2, 2, "B", 27, 66, "extended"]));
    assert_eq!(lines[1]["pushed"][0], json!({"node": 4, "at": "A", "z": 62, "h": 78}));
    assert_eq!(lines[1]["skipped"], json!([{"at": "S", "reason": "on-path"}]));
    assert_eq!(lines[1]["queue"].as_array().unwrap().len(), 4);
}

#[test]
fn the_closed_or_visited_list_shows_where_the_rule_has_one() {
    let desk = Desk::new();
    let last_column = |flags: &str, options: &str| {
        desk.ok(&format!("record town {flags} -o run.trace"));
        let rows = csv_rows(&desk.ok(&format!("steps run.trace --format csv {options}")));
        rows.into_iter().map(|mut row| row.pop().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(last_column("--prune extended", "--steps 2..3"), ["closed", "S, B", "S, B, A"]);
    assert_eq!(last_column("--prune visited", "--steps 1"), ["visited", "S, A, B, C"]);
    assert_eq!(last_column("--prune visited", "--steps 1 --entries 1")[1], "… 3 earlier, C");
    assert_eq!(
        last_column("", "--steps 1 --entries 2"),
        ["queue", "S B (93), S A (115), … 1 more"]
    );
    assert_eq!(last_column("--algo idastar --prune extended", "--steps 3..5")[1..], ["S", "", "S"]);
}

#[test]
fn the_notation_reaches_headings_and_explanations() {
    let desk = Desk::new();
    desk.ok("record town -o run.trace");
    let table = desk.ok("steps run.trace --notation g --format markdown");
    assert!(table.contains("| g | h | f |") && table.contains("g + h = 27 + 66 = 93"), "{table}");
    assert!(!table.contains('z'), "{table}");
}

#[test]
fn a_worksheet_gives_nothing_away_but_the_start() {
    let desk = Desk::new();
    desk.ok("record romania -o run.trace");
    for format in ["text", "markdown", "csv", "latex"] {
        let answer = desk.ok(&format!("steps run.trace --format {format}"));
        let sheet = desk.ok(&format!("steps run.trace --format {format} --blank"));
        assert!(answer.contains("Sibiu") && answer.contains("418"), "{answer}");
        assert!(
            !sheet.contains("Sibiu") && !sheet.contains("418") && sheet.contains("12"),
            "{sheet}"
        );
    }
    assert!(desk.error("steps run.trace --format json --blank").contains("no blank form"));
}

#[test]
fn names_stay_text_in_every_format() {
    let desk = with_awkward_names();
    assert!(!desk.ok("steps run.trace").contains('\u{1b}'));
    assert!(!desk.ok("info run.trace").contains('\u{1b}'));

    let markdown = desk.ok("steps run.trace --format markdown");
    let rows: Vec<_> = markdown.lines().filter(|line| line.starts_with('|')).collect();
    assert_eq!(rows.len(), 2 + 1 + NAMES.len());
    assert!(rows.iter().all(|row| row.replace(r"\|", "").matches('|').count() == 10), "{markdown}");
    assert!(!markdown.contains("<b>"));

    let rows = csv_rows(&desk.ok("steps run.trace --format csv"));
    assert_eq!([&rows[2][1], &rows[3][1]], [NAMES[1], "'=1+1"]);
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with('=')));
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn latex_compiles_and_shows_the_names() {
    let desk = with_awkward_names();
    let succeeds = |program: &str, args: &[&str]| {
        let output = Command::new(program).args(args).current_dir(desk.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    };
    for flags in ["--blank", ""] {
        desk.ok(&format!("steps run.trace {flags} -o table.tex"));
        succeeds("pdflatex", &["-interaction=nonstopmode", "-halt-on-error", "table.tex"]);
    }
    succeeds("pdftotext", &["table.pdf"]);
    let text = desk.text("table.txt");
    assert!(NAMES[1..4].iter().chain(&["[U+5317]"]).all(|name| text.contains(name)), "{text}");
}

#[test]
fn a_bad_range_or_output_is_refused_and_harms_nothing() {
    let desk = Desk::new();
    desk.ok("record town -o run.trace");
    assert!(desk.error("steps run.trace --steps 99..").contains("the run has 18 steps"));
    assert!(desk.error("steps run.trace -o run.trace").contains("overwrite the input"));
    desk.ok("info run.trace");
}
