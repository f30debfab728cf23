//! Moving AI scenarios and their published lengths.

use std::sync::Arc;

use searchreel_recorder::read;
use searchreel_traces::{Algorithm, Prune, Rules, Until};

use crate::common::{Desk, corpus_path};
use crate::expected::cost;
use crate::problems::{Problem, rules};

#[test]
fn a_row_gives_the_problem_and_a_length_to_compare_with() {
    let desk = Desk::new();
    desk.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n@..\n");
    desk.write(
        "a.scen",
        "version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.41421356\n0\ta.map\t3\t2\t0\t0\t2\t0\t1.5\n",
    );
    let said =
        |flags: &str| desk.ok(&format!("record a.map --scenario a.scen {flags} -o run.trace"));
    assert!(said("--row 1").contains("which this path matches"));
    assert!(said("--row 1 --moves 4").contains("but for other moves"));
    assert!(said("--row 2").contains("this path is 0.5 longer"));
    assert!(desk.error("record a.map --scenario a.scen --row 3 -o run.trace").contains("no row 3"));
    assert!(desk.error("record a.map --scenario a.scen --row 1 -o a.scen").contains("overwrite"));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_lengths_are_matched_by_astar_jps_and_bidirectional_astar() {
    let maps = [
        "Berlin_0_256",
        "Berlin_0_1024",
        "arena",
        "den312d",
        "gnollwood",
        "lak303d",
        "maze512-1-0",
        "random512-10-0",
    ];
    let pairs = maps.map(|name| (name, format!("{name}.map.scen")));
    let quick = Rules { prune: Some(Prune::Early), until: Some(Until::First), ..Rules::default() };
    let two_sided = Rules { bidirectional: true, prune: Some(Prune::Early), ..Rules::default() };
    for (name, scenarios) in
        pairs.into_iter().chain([("random-32-32-10", "random-32-32-10-random-1.scen".into())])
    {
        let file = corpus_path(&format!("movingai/{name}.map"));
        let map = Arc::new(read::file(&file, &read::Options::default()).unwrap().map);
        let scenarios = corpus_path(&format!("movingai/{scenarios}"));
        let rows = std::fs::read_to_string(&scenarios).unwrap().trim_end().lines().count() - 1;
        for row in (0..=10).map(|i| 1 + i * (rows - 1) / 10) {
            let scenario = match read::scenario(&scenarios, row, &map) {
                Ok(scenario) => scenario,
                Err(error) => {
                    assert!(name == "gnollwood" && error.message().contains("wall"), "{error}");
                    continue;
                }
            };
            let problem =
                Problem { map: map.clone(), start: scenario.start, goals: vec![scenario.goal] };
            for rules in [Rules::default(), quick.clone(), rules(Algorithm::Jps), two_sided.clone()]
            {
                let run = problem.record(rules);
                let gap = cost(&run).unwrap() - scenario.length;
                assert!(
                    gap.abs() < 0.01,
                    "{name}, row {row}: {gap} under {:?}",
                    run.header().rules
                );
                assert!(run.end().unwrap().optimal);
            }
        }
    }
}
