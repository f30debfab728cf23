//! Handwritten answers, and many files at once.

use crate::common::Desk;

fn marked(record: &str, answer: impl AsRef<[u8]>, flags: &str) -> (Option<i32>, String) {
    let desk = Desk::new();
    desk.ok(&format!("record {record} -o model.trace"));
    desk.write("answer.txt", answer);
    let finished = desk.run(&format!("diff model.trace answer.txt {flags}"));
    (finished.code, finished.out + &finished.err)
}

#[test]
fn an_answer_is_read_however_it_is_typed() {
    let right = [
        ("town", "S B A D C E F H G\n"),
        ("town", "\u{feff}# Ann\r\nOrder: s, b, a, d, c, e, f, h, g.\r\n"),
        ("town", "S->B->A → D - C; E\nF H"),
        ("town", "SBADCEFHG"),
        ("town", "S-B-A-D-C-E-F-H-G"),
        ("town --algo greedy", "S B A D E J G"),
        ("town --algo greedy", "S B A D E J G F H G C E"),
        ("romania", "Arad Sibiu Rimnicu Vilcea Fagaras Pitesti Bucharest"),
        ("robot --algo bfs", "(0, 0) (0,1) 1,0 0,2; 1,1; 2,0; 1,2; 2,1; 2,2"),
    ];
    for (record, answer) in right {
        let (code, text) = marked(record, answer, "--by extensions");
        assert_eq!(code, Some(0), "{answer}\n{text}");
    }
}

#[test]
fn a_wrong_answer_is_told_where_and_why() {
    let wrong = [
        ("S A B", "", "Extension 2: A* extends B (z + h 93 < 115), the answer extends A."),
        (
            "S A B",
            "--ignore-ties",
            "the answer extends A, but by the rules of A*, B comes first (z + h 93 < 115).",
        ),
        ("S B A G", "", "Extension 4: A* extends D, while the answer takes the goal."),
        (
            "S B A G",
            "--ignore-ties",
            "the answer stops, but by the rules of A*, D must still be extended.",
        ),
        ("S B B", "--ignore-ties", "no path to it is waiting"),
    ];
    for (answer, flags, words) in wrong {
        let (code, text) = marked("town", answer, flags);
        assert!(code == Some(1) && text.contains(words), "{answer} {flags}\n{text}");
    }
}

#[test]
fn a_tie_broken_the_other_way_passes_only_when_ties_are_ignored() {
    let answer = "0,0 1,0 0,1 2,0 1,1 0,2 2,1 1,2 2,2";
    let (code, text) = marked("robot --algo bfs", answer, "--by extensions");
    assert!(code == Some(1) && text.contains("only a tie"), "{text}");
    assert_eq!(marked("robot --algo bfs", answer, "--ignore-ties").0, Some(0));
}

#[test]
fn a_misspelled_name_is_named() {
    let (code, text) = marked("romania", "Arad, Sibui", "");
    assert!(code == Some(2) && text.contains("answer.txt:1") && text.contains("Sibiu"), "{text}");
}

#[test]
fn a_class_gets_a_row_each_and_an_unreadable_file_is_a_row() {
    let desk = Desk::new();
    desk.ok("record town -o model.trace");
    desk.ok("record town -o ann.jsonl");
    desk.ok("record town --algo greedy --until first -o bob.trace");
    desk.write("=cy.txt", "S B D");
    desk.write("dee.png", b"\x89PNG\0\xff");
    let table = desk
        .exits(1, "diff model.trace ann.jsonl gone.trace bob.trace =cy.txt dee.png --format csv");
    let starts = [
        "file,result,first_wrong_step,kind,cost,",
        "ann.jsonl,same,,,141,",
        "gone.trace,unreadable,,,,",
        "bob.trace,differs,5,node,181,",
        "'=cy.txt,differs,3,node,,",
        "dee.png,unreadable,,,,",
    ];
    assert_eq!(table.lines().count(), starts.len(), "{table}");
    assert!(table.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{table}");
    assert_eq!(desk.ok("diff model.trace ann.jsonl model.trace --json").lines().count(), 2);
}

#[test]
fn warnings_and_errors_come_in_the_order_of_the_files() {
    let desk = Desk::new();
    desk.ok("record town -o whole.jsonl");
    let whole = desk.text("whole.jsonl");
    let cut = &whole[..whole.trim_end().rfind('\n').unwrap()];
    desk.write("a.jsonl", cut);
    desk.write("b.jsonl", cut);
    let sources = |line: &str| {
        let err = desk.pipe(line, cut.as_bytes()).err;
        let labelled = err.lines().map(|it| it.split(": ").take(2).collect::<Vec<_>>().join(" "));
        labelled.filter(|it| !it.starts_with("hint")).collect::<Vec<_>>()
    };
    assert_eq!(sources("diff a.jsonl b.jsonl"), ["warning a.jsonl", "warning b.jsonl"]);
    assert_eq!(sources("diff - b.jsonl"), ["warning standard input", "warning b.jsonl"]);
    assert_eq!(sources("diff a.jsonl -"), ["warning a.jsonl", "warning standard input"]);
    assert_eq!(sources("diff a.jsonl gone"), ["warning a.jsonl", "error gone"]);
    assert_eq!(sources("diff gone b.jsonl"), ["error gone"]);
}
