//! No false alarm: correct searches pass, however they are written and whatever their rules.

use rand::RngExt;
use searchreel_traces::check::{self, Kind};
use searchreel_traces::{Algorithm, GoalTest, Outcome, Prune, Rules, TieBreak, Until};

use crate::maps::{Problem, random_grid, random_problem, seeded};
use crate::textbook::{Style, Textbook};

const STYLES: [Style; 7] = [
    Style::Lazy,
    Style::LazyUnlogged,
    Style::NoStaleTest,
    Style::DecreaseKey,
    Style::DecreaseKeyAsPush,
    Style::ClosedSet,
    Style::ClosedOnPop,
];

/// Every combination of rules, those that the recorder refuses included.
fn all_rules() -> Vec<Rules> {
    fn vary<T: Copy>(all: &mut Vec<Rules>, values: &[T], set: fn(&mut Rules, T)) {
        let with = |rules: &Rules, value| {
            let mut rules = rules.clone();
            set(&mut rules, value);
            rules
        };
        *all = all.iter().flat_map(|rules| values.iter().map(|&it| with(rules, it))).collect();
    }
    let mut all = vec![Rules { max_steps: Some(400), ..Rules::default() }];
    vary(&mut all, Algorithm::ALL, |rules, it| rules.algorithm = Some(it));
    vary(&mut all, Prune::ALL, |rules, it| rules.prune = Some(it));
    vary(&mut all, Until::ALL, |rules, it| rules.until = Some(it));
    vary(&mut all, TieBreak::ALL, |rules, it| rules.tie_break = Some(it));
    vary(&mut all, GoalTest::ALL, |rules, it| rules.goal_test = it);
    vary(&mut all, &[false, true], |rules, it| rules.keep_ties = it);
    vary(&mut all, &[false, true], |rules, it| rules.bidirectional = it);
    vary(&mut all, &[None, Some(1.7)], |rules, it| rules.weight = it);
    vary(&mut all, &[None, Some(3)], |rules, it| rules.width = it);
    all
}

#[test]
fn every_recording_passes_under_every_combination_of_rules() {
    let open = Problem::grid(&["S.", ".G"], 8);
    let rules: Vec<_> =
        all_rules().into_iter().filter(|it| open.search(it.clone()).is_ok()).collect();
    assert!(rules.len() > 1000, "{}", rules.len());
    for seed in 0..18 {
        let problem = random_problem(seed, 10);
        for search in rules.iter().filter_map(|rules| problem.search(rules.clone()).ok()) {
            let run = search.record().unwrap();
            let report = check::run(&run);
            let complete = report.unchecked.len() == usize::from(run.outcome() == Outcome::Stopped);
            let rules = &run.header().rules;
            assert!(
                report.findings.is_empty() && complete,
                "seed {seed}, {rules:?}{}",
                report.text()
            );
        }
    }
}

#[test]
fn jump_point_search_passes_on_larger_grids_under_each_corner_rule() {
    for seed in 0..150 {
        let corners = ["never", "one", "both"][seed as usize % 3];
        let problem = random_grid(&mut seeded(seed), 24, ".......#", 8).with("corners", corners);
        let prune = Some(
            [Prune::Detours, Prune::Early, Prune::Extended, Prune::Visited][seed as usize % 4],
        );
        let report = check::run(&problem.record(Rules {
            algorithm: Some(Algorithm::Jps),
            prune,
            ..Rules::default()
        }));
        assert!(
            report.findings.is_empty() && report.unchecked.is_empty(),
            "{seed}{}",
            report.text()
        );
    }
}

#[test]
fn textbook_searches_pass_in_every_style() {
    type Priority = fn(f64, f64) -> f64;
    let algorithms: [(_, Priority); 3] =
        [("A*", |z, h| z + h), ("Dijkstra", |z, _| z), ("greedy", |_, h| h)];
    for seed in 0..60 {
        let (problem, ragged) = (random_problem(seed, 18), matches!(seed % 6, 1 | 2));
        for (style, (algorithm, priority)) in
            STYLES.into_iter().flat_map(|it| algorithms.map(|a| (it, a)))
        {
            let closes = matches!(style, Style::ClosedSet | Style::ClosedOnPop);
            // Greedy can improve a landmark that it has extended, which leaves the z of what lies beyond too high.
            if closes && ragged && algorithm == "A*" || !closes && algorithm == "greedy" {
                continue;
            }
            let logs = [&["h"][..], &["f"], &["h", "f"]][seed as usize / 6 % 3];
            let log = Textbook { algorithm, style, priority, logs, ..Textbook::default() }
                .search(&problem);
            let report = log.check();
            let passes = report.findings.is_empty() && report.unchecked.is_empty();
            assert!(passes, "seed {seed}, {algorithm}, {style:?}{}\n{}", report.text(), log.text());
        }
    }
}

#[test]
fn float32_six_digits_and_undeclared_move_costs_pass_with_a_note() {
    let costs = [
        (10.0, 14.0, "costs 10 and a diagonal one 14"),
        (1.0, 1.4, "costs 1 and a diagonal one 1.4"),
        (0.1, 0.1 * 2f64.sqrt(), "costs 0.1 and"),
    ];
    for seed in 0..42 {
        let (straight, diagonal, note) = costs[seed as usize % 3];
        let plain = random_grid(&mut seeded(seed), 24, "........#3", 8);
        let search = Textbook {
            style: STYLES[seed as usize % 7],
            narrow: |value| f64::from(value as f32),
            print: |value| format!("{value:.5e}").parse().unwrap(),
            logs: [&["h", "f"][..], &["f"]][seed as usize % 2],
            ..Textbook::default()
        };
        let log = search.search(&plain.with("straight", straight).with("diagonal", diagonal));
        let report = log.clone().declaring("map", plain.json).check();
        assert_eq!(report.findings, [], "seed {seed}");
        assert!(log.cost().is_none() || report.notes[0].contains(note), "{seed}{}", report.text());
    }
}

#[test]
fn rounding_that_adds_up_along_a_long_path_is_no_fault() {
    let row = format!("S{}G", ".".repeat(20_000));
    let problem = Problem::grid(&[&row], 4).with("straight", 0.1);
    let search =
        Textbook { algorithm: "ucs", narrow: |it| f64::from(it as f32), ..Textbook::default() };
    let log = search.search(&problem);
    assert!((log.cost().unwrap() - 2000.1).abs() > 0.1);
    assert_eq!(log.check().findings, []);
}

#[test]
fn a_closed_set_with_an_inconsistent_h_is_a_fault_only_when_the_answer_suffers() {
    let (mut harmful, mut harmless) = (0, 0);
    for seed in 0..100 {
        let rng = &mut seeded(seed);
        let problem = random_grid(rng, 6, "..23", 4);
        let h: Vec<_> = problem.h().iter().map(|h| h * f64::from(rng.random_range(0..2))).collect();
        let log = Textbook::with(Style::ClosedSet, None).search_with(&problem, &h);
        let best = Textbook::default().search(&problem).cost();
        let report = log.check();
        if log.cost().zip(best).is_some_and(|(cost, best)| cost > best + 1e-6) {
            assert_eq!(report.findings[0].kind, Kind::MissedNeighbour, "{seed}{}", report.text());
            assert!(report.findings[0].message.contains("inconsistent"), "{seed}{}", report.text());
            harmful += 1;
        } else {
            assert_eq!(report.findings, [], "seed {seed}");
            harmless += u32::from(report.notes.iter().any(|it| it.contains("did no harm")));
        }
    }
    assert!(harmful > 0 && harmless > 0, "{harmful} {harmless}");
}

#[test]
fn a_hub_with_many_neighbours_passes() {
    let names: Vec<_> = (0..300).map(|i| format!("n{}", i * 7 % 300)).collect();
    let edges: Vec<_> =
        (1..).zip(&names).map(|(cost, name)| ("hub", name.as_str(), cost)).collect();
    let report = Textbook::default().search(&Problem::graph(false, &edges, &[], "n293")).check();
    assert!(report.findings.is_empty() && report.unchecked.is_empty(), "{}", report.text());
}
