//! What `record` accepts, refuses and says.

use searchreel_traces::{Algorithm, GoalTest, Outcome, Prune, TieBreak, Until};

use crate::common::Desk;
use crate::expected::{cost, record};

#[test]
fn the_summary_gives_the_path_the_counts_and_the_first_goal() {
    let text = Desk::new().ok("record romania --algo greedy -o run.trace");
    for part in
        ["20 landmarks", "the map's table", "Rimnicu Vilcea", "418", "cost 450", "run.trace"]
    {
        assert!(text.contains(part), "{part} is missing from:\n{text}");
    }
}

#[test]
fn usual_names_of_algorithms_are_understood() {
    let desk = Desk::new();
    for (name, algorithm) in [("dijkstra", Algorithm::Ucs), ("a*", Algorithm::Astar)] {
        let run = record(&desk, &format!("town --algo {name}"));
        assert_eq!(run.header().rules.algorithm, Some(algorithm));
    }
    assert!(desk.error("record town --algo astra -o run.trace").contains("'astar'"));
}

#[test]
fn a_flag_beside_a_preset_wins() {
    let desk = Desk::new();
    let rules = |flags: &str| record(&desk, &format!("town {flags}")).header().rules.clone();
    let mit = rules("--rules mit --prune extended");
    assert_eq!(
        (mit.prune, mit.until, mit.tie_break, mit.preset.as_deref()),
        (Some(Prune::Extended), Some(Until::First), Some(TieBreak::Name), Some("mit"))
    );
    assert_eq!(rules("--rules game").tie_break, Some(TieBreak::Farthest));
    assert_eq!(rules("--rules game --no-amputate").prune, Some(Prune::None));
    assert_eq!(rules("--rules aima --algo bfs").goal_test, GoalTest::Queued);
    assert_eq!(rules("--rules aima --algo bfs --goal-test taken").goal_test, GoalTest::Taken);
    assert_eq!(rules("--rules aima --algo bfs --until optimal").goal_test, GoalTest::Taken);
    assert_eq!(rules("--rules cs188 --algo exhaustive").prune, Some(Prune::None));
}

#[test]
fn options_that_make_no_sense_are_refused_with_the_reason_and_write_nothing() {
    let desk = Desk::new();
    desk.write("rough.txt", "S9\n.G\n");
    desk.write("bare.txt", "A B 1\n");
    let cases = [
        ("town --algo ucs --weight 2", "--weight is for astar"),
        ("town --weight -2", "from 1 to 1000"),
        ("town --weight nan", "from 1 to 1000"),
        ("town --width 2", "--width is for beam"),
        ("town --algo beam --width 0", "keeps no node"),
        ("town --max-steps 0", "allows no search"),
        ("town --algo exhaustive --prune early", "cuts nothing"),
        ("town --keep-ties --prune visited", "compares no paths"),
        ("town --algo dfs --bidirectional", "dfs cannot be --bidirectional"),
        ("town --weight 2 --bidirectional", "weighted"),
        ("town --bidirectional --goal-test queued", "ends by meeting"),
        ("town --algo iddfs --goal-test queued", "bound"),
        ("town --goal-test queued --until optimal", "stops at the first goal"),
        ("town --algo jps", "not a grid"),
        ("robot --algo jps", "--moves 8"),
        ("robot --algo jps --moves 8 --diagonal 3", "less than two"),
        ("rough.txt --algo jps --moves 8", "some cells cost more"),
        ("romania --to Bucarest", "Bucharest"),
        ("bare.txt", "add --from NAME --to NAME"),
        ("bare.txt --from A --to B --heuristic manhattan", "needs coordinates"),
        ("robot --row 3", "--scenario"),
    ];
    for (line, reason) in cases {
        let error = desk.error(&format!("record {line} -o run.trace"));
        assert!(error.contains(reason), "{line}: {error}");
    }
    assert!(!desk.path("run.trace").exists() && !desk.path("run.trace.partial").exists());
}

#[test]
fn the_step_limit_leaves_a_whole_trace_and_a_hint() {
    let desk = Desk::new();
    let text = desk.exits(1, "record town --algo dfs --max-steps 5 -o run.trace");
    assert!(text.contains("--prune extended --until first"), "{text}");
    let run = crate::order::load(&desk.read("run.trace"));
    assert_eq!((run.outcome(), run.step_count()), (Outcome::Stopped, 5));
    assert_eq!(record(&desk, "town --algo dfs --max-steps 24").outcome(), Outcome::Found);
}

#[test]
fn any_of_several_goals_will_do() {
    assert_eq!(cost(&record(&Desk::new(), "town --to G --to E --to E")), Some(80.0));
}

#[test]
fn a_trace_serves_as_a_map_but_is_never_overwritten_by_its_own_recording() {
    let desk = Desk::new();
    desk.ok("record romania --from Iasi --to Craiova --algo dfs -o first.trace");
    assert_eq!(cost(&record(&desk, "first.trace")), Some(558.0));
    assert!(desk.error("record first.trace -o ./first.trace").contains("overwrite the input"));
}

#[test]
fn a_map_comes_from_a_pipe_and_the_trace_goes_to_one() {
    let finished = Desk::new().pipe("record - -o -", b"S.\n.G\n");
    assert_eq!(cost(&crate::order::load(finished.out.as_bytes())), Some(2.0));
    assert!(finished.err.contains("sure to be optimal"), "{}", finished.err);
}

#[test]
fn astar_points_to_the_flags_that_skip_its_ties() {
    let desk = Desk::new();
    desk.write("open.txt", format!("{}\n", ".".repeat(30)).repeat(30));
    let line = "open.txt --from 0,0 --to 29,29";
    let text = desk.ok(&format!("record {line} -o run.trace"));
    assert!(text.contains("--until first --tie-break farthest"), "{text}");
    let tuned = record(&desk, &format!("{line} --until first --tie-break farthest"));
    assert_eq!(tuned.step_count(), 59);
}

#[test]
fn an_algo_that_names_more_than_an_algorithm_is_told_where_the_rest_goes() {
    let desk = Desk::new();
    assert!(desk.ok("record town --algo Dijkstra -o a.trace").contains("Uniform-cost"));
    for command in ["record town -o a.trace", "info a.trace"] {
        let error = |name| desk.error(&format!("{command} --algo {name}"));
        assert!(error("bidirectional-A*").contains("astar, and give the rest as --bidirectional"));
        assert!(error("weighted-A*").contains("astar, and give the rest as --weight W"));
        assert!(error("theta*").contains("dfs, bfs"));
    }
}
