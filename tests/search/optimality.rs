//! Results against petgraph's, over random maps.

use searchreel_traces::explain::Summary;
use searchreel_traces::{
    Algorithm, Measure, Outcome, Prune, Rules, Run, RunBuilder, Ticks, Until, Verdict,
};

use crate::problems::{Problem, found, rules};

/// Fails unless the run found a best path, or rightly none, and says that it did.
#[track_caller]
fn assert_best(problem: &Problem, rules: Rules, seed: u64) {
    let run = problem.record(rules);
    let rules = &run.header().rules;
    let best = problem.best(rules.measure());
    assert_eq!(found(&run), best, "seed {seed}: {rules:?}");
    assert_eq!(run.end().unwrap().optimal, best.is_some(), "seed {seed}: {rules:?}");
    assert_eq!(run.outcome() == Outcome::Unreachable, best.is_none(), "seed {seed}: {rules:?}");
}

#[test]
fn the_five_algorithms_find_a_best_path_under_every_rule_that_promises_one() {
    use Algorithm::{Astar, Bfs, Dfs, Greedy, Ucs};
    for seed in 0..300 {
        let problem = match seed % 3 {
            0 => Problem::graph(seed, 8),
            1 => Problem::graph(seed, 8).with_table(seed, 1.0),
            _ => Problem::grid(seed, 3, false),
        };
        for algorithm in [Dfs, Bfs, Ucs, Greedy, Astar] {
            for prune in [Prune::Detours, Prune::Early, Prune::None] {
                assert_best(&problem, Rules { prune: Some(prune), ..rules(algorithm) }, seed);
            }
        }
    }
}

#[test]
fn exhaustive_and_deepening_searches_find_a_best_path() {
    for seed in 0..300 {
        let problem = Problem::graph(seed, 8);
        let problem = if seed % 2 == 0 { problem } else { problem.with_table(seed, 1.0) };
        assert_best(&problem, rules(Algorithm::Exhaustive), seed);
        for algorithm in [Algorithm::Iddfs, Algorithm::Idastar] {
            assert_best(&problem, rules(algorithm), seed);
            assert_best(&problem, Rules { prune: Some(Prune::None), ..rules(algorithm) }, seed);
        }
    }
}

#[test]
fn best_first_searches_find_a_best_path_on_larger_maps_from_one_end_or_both() {
    for seed in 0..200 {
        let problem =
            if seed % 2 == 0 { Problem::graph(seed, 120) } else { Problem::grid(seed, 20, false) };
        for algorithm in [Algorithm::Bfs, Algorithm::Ucs, Algorithm::Astar] {
            for prune in [Prune::Detours, Prune::Early, Prune::Extended] {
                let rules = Rules { prune: Some(prune), ..rules(algorithm) };
                assert_best(&problem, Rules { until: Some(Until::First), ..rules.clone() }, seed);
                assert_best(&problem, Rules { bidirectional: true, ..rules }, seed);
            }
        }
    }
}

#[test]
fn jump_point_search_finds_a_best_path_under_every_corner_rule() {
    for seed in 0..1500 {
        let problem = Problem::grid(seed, 18, true);
        for prune in [Prune::Detours, Prune::Early, Prune::Extended] {
            assert_best(&problem, Rules { prune: Some(prune), ..rules(Algorithm::Jps) }, seed);
        }
    }
}

#[test]
fn weighted_astar_stays_within_its_weight_and_is_not_called_optimal() {
    let mut worse = 0;
    for seed in 0..200 {
        let problem =
            if seed % 2 == 0 { Problem::graph(seed, 40) } else { Problem::grid(seed, 20, false) };
        let best = problem.best(Measure::Z);
        for weight in [1.2, 2.0, 1000.0] {
            let run = problem.record(Rules { weight: Some(weight), ..rules(Algorithm::Astar) });
            assert_eq!(found(&run).is_some(), best.is_some(), "seed {seed}");
            assert!(found(&run) <= best.map(|best| (best as f64 * weight) as Ticks), "seed {seed}");
            assert!(!run.end().unwrap().optimal);
            worse += u32::from(found(&run) > best);
        }
    }
    assert!(worse > 10, "only {worse} runs traded anything");
}

/// Fails unless the answer leads from the start to a goal by connections, through no landmark twice.
fn assert_is_a_path(problem: &Problem, run: &Run) {
    let Some(answer) = run.answer() else { return };
    let path = answer.path;
    assert!(path[0] == problem.start && problem.goals.contains(&path[path.len() - 1]));
    assert!((1..path.len()).all(|i| !path[..i].contains(&path[i])), "{path:?}");
    let mut ways = Vec::new();
    for pair in path.windows(2).filter(|_| run.header().rules.algorithm != Some(Algorithm::Jps)) {
        problem.map.neighbours(pair[0], &mut ways);
        assert!(ways.iter().any(|way| way.at == pair[1]), "{path:?}");
    }
}

#[test]
fn no_rules_and_no_table_make_a_false_claim_and_the_summary_is_that_of_the_trace() {
    let (mut claimed, mut worse) = (0, 0);
    for seed in 0..400 {
        let problem = Problem::any(seed);
        let [fewest, cheapest] = [Measure::Depth, Measure::Z].map(|it| problem.best(it));
        for search in problem.every_search(seed) {
            let mut builder = RunBuilder::new(search.header().clone()).unwrap();
            let summary = search.run(&mut builder).unwrap();
            let (run, rules) = (builder.finish(), &summary.rules);
            assert_eq!(summary, Summary::of(&run), "seed {seed}");
            assert_is_a_path(&problem, &run);
            let best = if rules.measure() == Measure::Z { cheapest } else { fewest };
            assert!(!summary.optimal || found(&run) == best, "seed {seed}: {rules:?}");
            if summary.outcome == Outcome::Unreachable && rules.algorithm != Some(Algorithm::Beam) {
                assert_eq!(best, None, "seed {seed}: {rules:?}");
            }
            claimed += u32::from(summary.optimal);
            worse += u32::from(found(&run) > best);
        }
    }
    assert!(claimed > 10_000 && worse > 500, "{claimed} claims, {worse} worse paths");
}

#[test]
fn astar_with_the_default_h_extends_no_landmark_twice() {
    for seed in 0..200 {
        let problem =
            if seed % 2 == 0 { Problem::graph(seed, 150) } else { Problem::grid(seed, 30, false) };
        let run = problem.record(Rules::default());
        let extended = run.nodes().filter(|node| node.verdict().is_some_and(Verdict::extends));
        let mut seen = std::collections::HashSet::new();
        assert!(extended.map(|node| node.at()).all(|at| seen.insert(at)), "seed {seed}");
    }
}
