//! Other people's files. The expected figures are networkx's and Graphviz's readings of them.

use std::sync::Arc;

use searchreel_recorder::read::{self, Options};
use searchreel_recorder::search::Search;
use searchreel_traces::{Algorithm, LandmarkId, Map, Prune, Rules};

use crate::common::{Desk, corpus, corpus_path};
use crate::reading::load;

fn map(name: &str) -> Arc<Map> {
    Arc::new(read::file(&corpus_path(name), &Options::default()).unwrap().map)
}

fn cost(map: &Arc<Map>, start: LandmarkId, goal: LandmarkId, algorithm: Algorithm) -> Option<f64> {
    let rules = Rules { algorithm: Some(algorithm), prune: Some(Prune::Early), ..Rules::default() };
    let run = Search::new(map.clone(), start, vec![goal], rules, None).unwrap().record().unwrap();
    searchreel_traces::explain::Summary::of(&run).cost
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_graphs_have_the_landmarks_connections_and_costs_that_other_programs_find() {
    for (name, landmarks, connections, total) in [
        ("graphml/air-routes-small.graphml", 47, 1390, 1_750_683.0),
        ("graphml/networkx_Test1.graphml", 20, 30, 30.0),
        ("graphml/osmnx_campolide.graphml", 360, 725, 69_227.189),
        ("graphml/osmnx_network.graphml", 84, 192, 20_370.154),
        ("edges/hartford_drug.edgelist", 212, 284, 284.0),
        ("edges/romania_comma.txt", 20, 23, 2_483.0),
        ("edges/romania_space.txt", 20, 24, 2_634.0),
        ("edges/transport-relationships.csv", 12, 15, 1_370.0),
        ("edges/nodelink_philo.json", 21, 27, 27.0),
        ("dot/clust4.gv", 10, 13, 13.0),
        ("dot/fsm.gv", 9, 14, 14.0),
        ("dot/G4_pinned.dot", 4, 4, 4.0),
        ("dot/records.gv", 7, 7, 7.0),
        ("dot/table.gv", 3, 2, 2.0),
        ("dot/test-astar-cities.dot", 13, 21, 2_233.0),
        ("dimacs/rome99.gr", 3353, 8870, 4_721_692.0),
    ] {
        let map = map(name);
        let all = map.graph().unwrap().connections();
        assert_eq!((map.landmark_count(), all.len()), (landmarks, connections), "{name}");
        assert!((all.iter().map(|it| it.cost).sum::<f64>() - total).abs() < 1e-3, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_files_that_do_not_load_get_their_real_cause() {
    let [roads, table] = ["edges/romania_comma.txt", "edges/romania_comma_sld.txt"].map(corpus);
    for (arguments, words) in [
        (corpus("dot/Latin1.gv"), "Latin1.gv:4: this is not UTF-8"),
        (corpus("dot/ER.gv"), "--cost none"),
        (corpus("edges/transport-nodes.csv"), "--nodes"),
        (corpus("edges/romania_space_h.txt"), "--heuristic"),
        (corpus("movingai/arena.map.scen"), "--scenario"),
        (
            format!("{roads} --heuristic {table}"),
            "\"Giurglu\" and \"Hirsova\", and the map has no \"Giurgiu\" and \"Hirsowa\"",
        ),
    ] {
        let error = Desk::new().error(&format!("map {arguments}"));
        assert!(error.contains(words), "{error}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_romanias_and_mazes_have_their_known_shortest_paths() {
    for name in ["romania_comma.txt", "romania_space.txt", "romania_matrix.csv"] {
        let map = map(&format!("edges/{name}"));
        let [from, to] = ["Arad", "Bucharest"].map(|name| map.find(name).unwrap());
        assert_eq!(cost(&map, from, to, Algorithm::Astar), Some(418.0), "{name}");
    }
    for (name, length) in [("pacman/tinyMaze.lay", 8.0), ("pacman/mediumMaze.lay", 68.0)] {
        let map = map(name);
        assert_eq!(cost(&map, map.start.unwrap(), map.goals[0], Algorithm::Astar), Some(length));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_maps_with_coordinates_give_a_star_the_costs_of_ucs() {
    let [roads, towns] =
        ["edges/transport-relationships.csv", "edges/transport-nodes.csv"].map(corpus);
    let transport = load(Desk::new().ok(&format!("map {roads} --nodes {towns} -o -")));
    let graphml = ["osmnx_campolide", "osmnx_network", "air-routes-small", "yed_UC01"];
    let others = graphml.map(|name| map(&format!("graphml/{name}.graphml")));
    for map in others.into_iter().chain([map("dot/test-astar-cities.dot"), Arc::new(transport)]) {
        let count = map.landmark_count() as u32;
        for pair in 0..60 {
            let [from, to] = [pair * 7, pair * 13 + 5].map(|it| LandmarkId(it % count));
            assert_eq!(
                cost(&map, from, to, Algorithm::Astar),
                cost(&map, from, to, Algorithm::Ucs)
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_scenarios_on_trees_are_refused() {
    let (map, path) = (map("movingai/gnollwood.map"), corpus_path("movingai/gnollwood.map.scen"));
    let rows = std::fs::read_to_string(&path).unwrap().lines().count() - 1;
    let errors: Vec<_> =
        (1..=rows).filter_map(|row| read::scenario(&path, row, &map).err()).collect();
    assert_eq!(errors.len(), 18);
    assert!(errors.iter().all(|error| error.message().ends_with("is a wall")));
}
