//! `render`, `demo`, and the pictures of the other commands, through the real binary.

use crate::common::{Desk, corpus};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok("record town --algo greedy -o greedy.trace");
    desk.ok("record town -o astar.trace");
    desk
}

fn files(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_choice_of_frames_follows_the_flags() {
    let desk = desk();
    let cases = [
        ("", 23),
        ("--steps 3..5", 3),
        ("--steps 0..2", 3),
        ("--step 4", 1),
        ("--every 5", 6),
        ("--frames 7", 7),
        ("--frames 1", 1),
        ("--quiz", 44),
        ("--pace extension", 14),
        ("--pace detail --step 1", 3),
    ];
    for (flags, count) in cases {
        desk.ok(&format!("render greedy.trace -o out {flags}"));
        let expected: Vec<_> = (0..count).map(|frame| format!("frame-{frame:04}.svg")).collect();
        assert_eq!(files(&desk, "out"), expected, "{flags}");
    }
    desk.ok("record town --algo bfs -o bfs.trace");
    assert!(desk.ok("render bfs.trace -o out --pace layer").contains("7 SVG frames"));
}

#[test]
fn a_long_run_gets_300_frames_and_says_so() {
    let desk = Desk::new();
    desk.ok("map --grid 40x40 -o grid.txt");
    desk.ok("record grid.txt --algo ucs -o run.trace");
    assert!(desk.ok("render run.trace -o out --size 320x180").contains("spread over"));
    assert_eq!(files(&desk, "out").len(), 300);
}

#[test]
fn a_dense_frame_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    desk.ok("map --grid 150x150 -o grid.txt");
    desk.ok("record grid.txt --algo ucs -o run.trace");
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = desk.command("render run.trace -q --step 9000 --size 240x135 -o x.png");
        assert!(command.env("RAYON_NUM_THREADS", threads).status().unwrap().success());
        desk.read("x.png")
    });
    assert!(one == three);
}

#[test]
fn one_file_is_the_closing_frame_unless_a_step_is_named() {
    let desk = desk();
    desk.ok("render greedy.trace -o all");
    desk.ok("render greedy.trace -o last.svg");
    desk.ok("render greedy.trace --step 15 -o one.svg");
    assert_eq!(desk.text("last.svg"), desk.text("all/frame-0022.svg"));
    assert_eq!(desk.text("one.svg"), desk.text("all/frame-0015.svg"));
    assert!(desk.text("one.svg").contains("43 + 83 = 126 could still beat 141"));
}

#[test]
fn a_node_is_named_by_its_number_or_its_path() {
    let desk = Desk::new();
    desk.ok("record romania -o run.trace");
    desk.ok("render run.trace -o plain.svg");
    desk.ok("render run.trace --highlight 6 -o number.svg");
    assert_ne!(desk.text("plain.svg"), desk.text("number.svg"));
    for path in
        ["Arad Sibiu Rimnicu Vilcea", "Arad, Sibiu, Rimnicu Vilcea", "Arad->Sibiu->Rimnicu Vilcea"]
    {
        desk.ok(&format!("render run.trace --highlight '{path}' -o path.svg"));
        assert_eq!(desk.text("path.svg"), desk.text("number.svg"), "{path}");
    }
    desk.ok("render run.trace --nudge 'Arad Zerind' -10,5 --nudge 0 3,3 -o nudged.svg");
    assert_ne!(desk.text("plain.svg"), desk.text("nudged.svg"));
}

#[test]
fn flags_that_cannot_be_met_are_refused_with_the_reason() {
    let desk = desk();
    let cases = [
        ("--step 22", "steps go from 0, the opening, to 21"),
        ("--steps 2..4", "holds one frame"),
        ("--highlight 21", "there is no node 21"),
        ("--highlight 'S G'", "no node of this run has the path"),
        ("--nudge 1 left", "write DX,DY"),
        ("--size 900x100", "at most 8 times the other"),
        ("--size 99999x99999", "cannot be 99999 × 99999"),
        ("--panels legend", "nothing to draw"),
    ];
    for (flags, reason) in cases {
        let error = desk.error(&format!("render greedy.trace -o x.png {flags}"));
        assert!(error.contains(reason), "{flags}: {error}");
        assert!(!desk.path("x.png").exists());
    }
}

#[test]
fn every_sample_trace_renders() {
    let desk = Desk::new();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("traces/samples");
    let paths = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let samples: Vec<_> =
        paths.filter(|it| it.extension().is_some_and(|it| it == "trace")).collect();
    assert!(samples.len() >= 5);
    for sample in samples {
        let run = searchreel_traces::format::read(&sample, &Default::default()).unwrap().run;
        let stage = searchreel_renderer::Stage::run(&run, &Default::default()).unwrap();
        crate::rules::check(&stage, &sample.display().to_string());
        desk.ok(&format!("render '{}' -o out", sample.display()));
        assert_eq!(files(&desk, "out").len(), run.step_count() as usize + 2);
    }
}

#[test]
fn a_diff_marks_the_parting_step_and_closes_with_both_runs() {
    let desk = desk();
    desk.exits(1, "diff astar.trace greedy.trace -o out");
    assert_eq!(files(&desk, "out").len(), 23);
    assert!(desk.text("out/frame-0004.svg").contains("In step so far"));
    assert!(desk.text("out/frame-0005.svg").contains("both queues hold"));
    assert!(desk.text("out/frame-0022.svg").contains("only by greedy"));
}

#[test]
fn a_race_closes_with_a_scoreboard() {
    let desk = desk();
    desk.ok("record town --algo dfs -o dfs.trace");
    desk.ok("render astar.trace greedy.trace dfs.trace -o end.svg");
    let picture = desk.text("end.svg");
    assert!(
        picture.contains("Scoreboard")
            && picture.contains("\"152\"")
            && picture.contains("\"141\"")
    );
}

#[test]
fn a_map_is_drawn_with_its_costs_and_h() {
    let desk = Desk::new();
    desk.ok("map romania -o sheet.svg");
    assert!(desk.text("sheet.svg").contains("h 366") && desk.text("sheet.svg").contains("\"211\""));
    desk.ok("map robot --heuristic manhattan -o robot.svg");
    assert!(desk.text("robot.svg").contains("h 4"));
    desk.ok("map town -o sheet.pdf");
    assert!(desk.read("sheet.pdf").starts_with(b"%PDF"));
}

#[test]
fn the_demo_writes_what_it_says_and_its_suggestions_run() {
    let desk = Desk::new();
    let said = desk.ok("demo");
    for name in ["dfs.trace", "astar/frame-0019.png", "astar.html", "diff.pdf", "race.gif"] {
        assert!(!desk.read(&format!("searchreel-demo/{name}")).is_empty());
    }
    let suggestions: Vec<_> =
        said.lines().filter_map(|line| line.trim().strip_prefix("searchreel ")).collect();
    assert!(suggestions.len() >= 3);
    for line in suggestions {
        desk.exits(i32::from(line.starts_with("diff")), line);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_maps_and_traces_keep_the_rules_of_a_frame() {
    let desk = Desk::new();
    let recordings = [
        ("movingai/lak303d.map", "--from 77,43 --to 115,119"),
        ("movingai/arena.map", "--from 1,11 --to 47,44 --algo jps"),
        ("pacman/mediumMaze.lay", ""),
        ("edges/romania_comma.txt", "--from Arad --to Bucharest"),
        ("dimacs/rome99.gr", "--from 1 --to 3000"),
        ("graphml/osmnx_network.graphml", "--from 41542771 --to 41542772"),
        ("dot/clust4.gv", "--from start --to end"),
    ];
    let mut traces = Vec::new();
    for (index, (map, flags)) in recordings.into_iter().enumerate() {
        desk.ok(&format!("record {} {flags} -o {index}.trace", corpus(map)));
        traces.push(desk.path(&format!("{index}.trace")));
    }
    let posthoc = std::fs::read_dir(crate::common::corpus_path("posthoc")).unwrap();
    traces.extend(posthoc.map(|it| it.unwrap().path()).filter(|it| it.is_file()));
    assert_eq!(traces.len(), 14);
    for trace in traces {
        let run = searchreel_traces::format::read(&trace, &Default::default()).unwrap().run;
        let mut options = searchreel_renderer::Options::default();
        options.selection.sampling = searchreel_renderer::Sampling::Frames(20.try_into().unwrap());
        crate::rules::check(
            &searchreel_renderer::Stage::run(&run, &options).unwrap(),
            &trace.display().to_string(),
        );
    }
}

#[test]
fn a_layer_a_question_and_a_meeting_have_their_own_words() {
    let desk = desk();
    desk.ok("record town --algo bfs -o bfs.trace");
    desk.ok("render bfs.trace --pace layer -o layers");
    assert!(
        desk.text("layers/frame-0003.svg")
            .contains("7 steps in this layer, with 3 extended and 4 cut")
    );
    desk.ok("render bfs.trace --quiz --step 3 -o quiz.svg");
    assert!(desk.text("quiz.svg").contains("in order of arrival"));
    desk.ok("record romania --bidirectional -o both.trace");
    desk.ok("render both.trace -o both.svg");
    assert!(
        desk.text("both.svg").contains("h 100 / 260.4")
            && desk.text("both.svg").contains("meeting")
    );
    assert!(desk.error("steps bfs.trace -o answer.pdf").contains("cannot write a table as .pdf"));
}

#[test]
fn check_and_report_draw_the_first_fault() {
    let desk = Desk::new();
    let sample = format!("'{}/traces/samples/faulty.trace'", env!("CARGO_MANIFEST_DIR"));
    let found = desk.json(1, &format!("check {sample} --json -o fault.svg"));
    let (step, kind) =
        (&found["findings"][0]["step"], found["findings"][0]["kind"].as_str().unwrap());
    let picture = desk.text("fault.svg");
    assert!(picture.contains(kind) && (picture.contains(&format!("Step {step} of")) || step == 0));
    desk.exits(1, &format!("check {sample} -o fault.png"));
    desk.ok(&format!("report {sample} -o bug.zip"));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(desk.read("bug.zip"))).unwrap();
    let mut bundled = Vec::new();
    std::io::copy(&mut archive.by_name("picture.png").unwrap(), &mut bundled).unwrap();
    assert!(bundled == desk.read("fault.png"));
}

#[test]
fn a_character_that_no_font_has_gets_a_warning() {
    let desk = desk();
    assert_eq!(desk.run("render astar.trace --title 'Москва ≤ √2' -o a.svg").err, "");
    let finished = desk.run("render astar.trace --title 'x\u{e1234}' -o a.svg");
    assert!(finished.code == Some(0) && finished.err.contains("boxes"), "{}", finished.err);
}
