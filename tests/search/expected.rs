//! Runs whose every step is known, and faults that other libraries have shipped.

use searchreel_traces::format::{self, ReadOptions};
use searchreel_traces::{Outcome, Run, Verdict};

use crate::common::Desk;

/// Runs `searchreel record`, and loads what it wrote.
pub fn record(desk: &Desk, line: &str) -> Run {
    desk.ok(&format!("record {line} -o run.trace"));
    format::read(&desk.path("run.trace"), &ReadOptions::default()).unwrap().run
}

/// The active landmarks: ▲ goal, ◆ detour, ■ non-optimal, ∅ dead end, ↑ over the bound.
fn steps(run: &Run, separator: &str) -> String {
    let steps = run.steps().map(|step| {
        let mark = match step.verdict().unwrap() {
            Verdict::Goal => "▲",
            Verdict::Detour => "◆",
            Verdict::NonOptimal => "■",
            Verdict::DeadEnd => "∅",
            Verdict::OverBound => "↑",
            Verdict::Extended | Verdict::Pruned => "",
        };
        format!("{}{mark}", step.node().unwrap().name())
    });
    steps.collect::<Vec<_>>().join(separator)
}

pub fn cost(run: &Run) -> Option<f64> {
    run.answer()?.cost
}

fn path(run: &Run) -> String {
    run.answer().unwrap().path.iter().map(|&at| run.name(at)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_runs(separator: &str, runs: &[(&str, &str, f64)]) {
    let desk = Desk::new();
    for &(line, expected, expected_cost) in runs {
        let run = record(&desk, line);
        assert_eq!(steps(&run, separator), expected, "{line}");
        assert_eq!(cost(&run), Some(expected_cost), "{line}");
    }
}

#[test]
fn the_runs_on_the_town_go_step_for_step() {
    assert_runs(
        " ",
        &[
            (
                "town --algo dfs",
                "S C E D F H G▲ A◆ A◆ J G▲ B◆ B C◆ A◆ A D E◆ F◆ F D◆ H G▲ B◆",
                152.0,
            ),
            ("town --algo bfs", "S A B C B◆ F D A◆ C◆ B◆ E H D◆ F◆ E◆ J D◆ G▲ G▲", 141.0),
            ("town --algo ucs", "S B A C A◆ C◆ D B◆ F B◆ E F◆ H D◆ E◆ J D◆ G▲ G▲", 141.0),
            ("town --algo greedy", "S B A D E J G▲ F H G▲ D■ F■ B◆ A◆ C E J■ D■ B■ C■ C■", 141.0),
            ("town --algo astar", "S B A D C E F B◆ A◆ H G▲ B■ C■ J■ D■ E■ F■ D■", 141.0),
            (
                "town --algo greedy --prune extended",
                "S B A D E J G▲ F H G▲ D■ F■ B◆ A◆ C E◆ B■ C■ C■",
                141.0,
            ),
            ("town --algo greedy --prune early", "S B A D E J G▲ F H G▲ C E J■", 141.0),
            (
                "town --algo dfs --prune none --until first --tie-break name",
                "S A B C E D F H G▲",
                282.0,
            ),
        ],
    );
}

#[test]
fn the_runs_on_romania_go_step_for_step() {
    assert_runs(
        "; ",
        &[
            (
                "romania --algo astar",
                "Arad; Sibiu; Rimnicu Vilcea; Fagaras; Pitesti; Bucharest▲; Timisoara■; Zerind■; Bucharest▲; Craiova■; Craiova■; Oradea■",
                418.0,
            ),
            ("romania --algo greedy --until first", "Arad; Sibiu; Fagaras; Bucharest▲", 450.0),
        ],
    );
}

#[test]
fn the_runs_on_the_robot_grid_go_step_for_step() {
    assert_runs(
        "; ",
        &[
            (
                "robot --algo bfs --prune visited --until first",
                "0,0; 0,1; 1,0; 0,2; 1,1; 2,0; 1,2; 2,1; 2,2▲",
                4.0,
            ),
            (
                "robot --algo bfs",
                "0,0; 0,1; 1,0; 0,2; 1,1; 1,1◆; 2,0; 1,2; 1,0◆; 1,2◆; 2,1; 2,1◆; 1,1◆; 2,2▲; 2,0■; 2,2▲",
                4.0,
            ),
            (
                "robot --algo bfs --keep-ties",
                "0,0; 0,1; 1,0; 0,2; 1,1; 1,1; 2,0; 1,2; 1,0◆; 1,2; 2,1; 1,2; 0,1◆; 2,1; 2,1; 1,1◆; 2,2▲; 0,2■; 2,2▲; 2,0■; 2,2▲; 0,2■; 2,2▲; 2,0■; 2,2▲; 2,2▲; 1,1■",
                4.0,
            ),
        ],
    );
}

#[test]
fn astar_takes_out_the_sums_of_the_book() {
    let run = record(&Desk::new(), "romania --rules aima");
    let sums: Vec<_> = run.steps().filter_map(|step| step.node()?.sum()).collect();
    assert_eq!(sums, [366.0, 393.0, 413.0, 415.0, 417.0, 418.0]);
}

#[test]
fn the_quick_searches_and_the_presets_go_step_for_step() {
    assert_runs(
        " ",
        &[
            ("town --algo hill", "S B A◆ C◆ A D E J G▲", 181.0),
            ("town --algo hill --rules mit", "S B A D E J G▲", 206.0),
            ("town --algo beam --width 2", "S B A D F H E G▲", 141.0),
            ("town --algo astar --weight 3", "S B A D E F H G▲", 141.0),
            ("town --algo dfs --rules mit", "S A B C E D F H G▲", 282.0),
            (
                "town --algo ucs --rules cs188",
                "S B A C A◆ C◆ D B◆ F B◆ E F◆ H D◆ E◆ J D◆ G▲",
                141.0,
            ),
            ("town --algo bfs --rules aima", "S A B C F D E H", 141.0),
        ],
    );
}

#[test]
fn iterative_deepening_raises_its_bound_to_the_least_value_that_was_cut() {
    let desk = Desk::new();
    let bounds = |run: &Run| run.rounds().iter().filter_map(|it| it.bound).collect::<Vec<_>>();
    let run = record(&desk, "romania --algo idastar");
    assert_eq!(bounds(&run), [366.0, 393.0, 413.0, 415.0, 417.0, 418.0]);
    desk.write("fork.txt", "start: S\ngoal: G\nS A 1\nS B 1\nB G 1\n");
    let run = record(&desk, "fork.txt --algo iddfs --rules mit");
    assert_eq!(steps(&run, " "), "S A↑ B↑ S A∅ B G↑ S A∅ B G▲");
    assert_eq!(bounds(&run), [0.0, 1.0, 2.0]);
}

#[test]
fn exhaustive_search_cuts_nothing() {
    let run = record(&Desk::new(), "robot --algo exhaustive");
    let tally = run.tally(run.step_count());
    // A 3 × 3 grid has twelve loop-free paths from corner to corner.
    assert_eq!((tally.of(Verdict::Goal), tally.pruned()), (12, 0));
}

fn solve(map: &str, flags: &str) -> Run {
    let desk = Desk::new();
    desk.write("map.txt", map);
    record(&desk, &format!("map.txt {flags}"))
}

#[test]
fn an_inconsistent_h_reopens_a_landmark() {
    let map = "A -> B 3\nB -> C 3\nC -> D 3\nA -> C 8\nA -> D 10\nh: A 9, B 6, C 0, D 0\n";
    let run = solve(map, "--from A --to D");
    assert_eq!((path(&run).as_str(), cost(&run)), ("A B C D", Some(9.0)));
    let closed = solve(map, "--from A --to D --prune extended");
    assert_eq!((cost(&closed), closed.end().unwrap().optimal), (Some(10.0), false));
}

#[test]
fn a_cost_that_falls_reorders_the_queue() {
    let run = solve("a b 4\na c 6\na d 1\nd c 1\nc b 1\n", "--from a --to b --rules game");
    assert_eq!((path(&run).as_str(), cost(&run)), ("a d c b", Some(3.0)));
}

#[test]
fn a_dear_cell_does_not_raise_h() {
    assert_eq!(cost(&solve("S2.G\n....\n", "--until first")), Some(4.0));
}

#[test]
fn the_goal_is_tested_when_it_is_taken_out() {
    let map = "start: S\ngoal: E\nS E 10000\nS M 1\nM E 1\n";
    assert_eq!(cost(&solve(map, "--until first")), Some(2.0));
    let hasty = solve(map, "--goal-test queued");
    assert_eq!((cost(&hasty), hasty.end().unwrap().optimal), (Some(10000.0), false));
}

#[test]
fn a_move_between_two_walls_needs_leave() {
    assert_eq!(solve("S#G\n#.#\n", "--moves 8").outcome(), Outcome::Unreachable);
    let squeezed = cost(&solve("S#G\n#.#\n", "--moves 8 --corners both")).unwrap();
    assert!((squeezed - 8f64.sqrt()).abs() < 1e-8);
}

#[test]
fn a_search_leaves_no_marks_for_the_next() {
    let problem = crate::problems::Problem::of(searchreel_recorder::read::builtin("town").unwrap());
    let search = problem.search(Default::default(), None).unwrap();
    assert_eq!([(); 2].map(|()| cost(&search.record().unwrap())), [Some(141.0); 2]);
}

#[test]
fn two_sides_do_not_stop_at_a_landmark_that_both_took_out() {
    for algorithm in ["ucs", "astar"] {
        let flags = format!("--from s --to t --bidirectional --algo {algorithm}");
        assert_eq!(cost(&solve("s v 6\nv t 6\ns t 10\n", &flags)), Some(10.0));
    }
}

#[test]
fn the_first_meeting_is_not_always_the_best() {
    let map = "start: s\ngoal: t\ns t 10\ns a 3\na b 3\nb t 3\n";
    let first = solve(map, "--algo ucs --bidirectional --until first");
    assert_eq!((cost(&first), first.end().unwrap().optimal), (Some(10.0), false));
    assert_eq!(path(&solve(map, "--algo ucs --bidirectional")), "s a b t");
}

#[test]
fn a_cell_is_named_by_its_column_and_then_its_row() {
    assert_eq!(path(&solve("S#.\n...\n..G\n", "--to 2,0")), "0,0 0,1 1,1 2,1 2,0");
}

#[test]
fn costs_that_differ_only_by_rounding_tie() {
    let map = "start: S\ngoal: G\nS A 0.1\nA B 0.2\nS B 0.3\nB G 1\n";
    assert_eq!(steps(&solve(map, "--algo ucs --until first"), " "), "S A B B◆ A◆ G▲");
}
