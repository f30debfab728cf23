//! JSON maps.

use std::process::Command;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use searchreel_traces::map::{
    Cell, Connection, Coordinates, Corners, Costs, Graph, GraphParts, Grid, Landmark, Moves,
    Position, Terrain, json,
};
use searchreel_traces::{LandmarkId, Map};

use crate::common::Desk;
use crate::reading::{as_json, connections, load, refused};

fn position(rng: &mut ChaCha8Rng) -> Position {
    Position { x: rng.random_range(-180.0..180.0), y: rng.random_range(-90..90).into() }
}

fn random_graph(rng: &mut ChaCha8Rng) -> Terrain {
    const NAMES: [&str; 8] =
        ["S", "7", "3,4", " </script>\"\\ ", "Târgu Mureș", "", "null", "a\nb"];
    let landmarks: Vec<_> = (NAMES.iter().take(rng.random_range(1..=8)))
        .map(|name| Landmark {
            alias: rng.random_bool(0.3).then(|| format!("alias of {name}")),
            position: rng.random_bool(0.8).then(|| position(rng)),
            ..Landmark::named(*name)
        })
        .collect();
    let (costs, one_way) = (Costs::ALL[rng.random_range(0..3)], rng.random_range(0..3));
    let connections = (0..rng.random_range(0..12))
        .map(|_| Connection {
            from: LandmarkId(rng.random_range(0..landmarks.len() as u32)),
            to: LandmarkId(rng.random_range(0..landmarks.len() as u32)),
            cost: if costs == Costs::One { 1.0 } else { f64::from(rng.random_range(0..9)) / 3.0 },
            one_way: rng.random_range(0..2) < one_way,
            bends: (0..rng.random_range(0..3)).map(|_| position(rng)).collect(),
        })
        .collect();
    let coordinates = Coordinates::ALL[rng.random_range(0..2)];
    Terrain::Graph(Graph::new(GraphParts { landmarks, connections, coordinates, costs }).unwrap())
}

fn random_grid(rng: &mut ChaCha8Rng) -> Terrain {
    let (width, height) = (rng.random_range(1..5), rng.random_range(1..5));
    let cells = (0..width * height).map(|_| Cell::from_code(rng.random_range(0..=10)).unwrap());
    let cells = cells.collect();
    let moves = Moves {
        diagonals: rng.random(),
        corners: Corners::ALL[rng.random_range(0..3)],
        straight: rng.random_bool(0.5).then(|| rng.random_range(0.1..20.0)),
        diagonal: rng.random_bool(0.5).then_some(14.0),
    };
    Terrain::Grid(Grid::new(width, cells, moves).unwrap())
}

#[test]
fn every_map_survives_being_written_and_read() {
    for seed in 0..2000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut map = Map::new(if seed % 3 == 0 { random_grid(rng) } else { random_graph(rng) });
        let count = map.landmark_count() as u32;
        map.start = rng.random_bool(0.7).then(|| LandmarkId(rng.random_range(0..count)));
        map.goals =
            (0..rng.random_range(0..3)).map(|_| LandmarkId(rng.random_range(0..count))).collect();
        map.table = rng.random_bool(0.5).then(|| (0..count).map(|_| rng.random()).collect());
        let text = as_json(&map);
        assert!(!text.contains('\n'));
        assert_eq!(json::parse(&text).as_ref(), Ok(&map), "{text}");
        let mut lines = Vec::new();
        json::write_lines(&map, &mut lines).unwrap();
        assert_eq!(load(lines), map);
    }
}

#[test]
fn ids_may_be_numbers_or_pairs() {
    let map = load(
        r#"{"graph": {"start": 7, "goal": [1, 2]}, "nodes": [{"id": 7}, {"id": [1, 2]}],
            "edges": [{"source": "7", "target": [1,2]}]}"#,
    );
    assert_eq!(connections(&map), "7-1,2 1");
    assert_eq!((map.start, map.goals[0]), (map.lookup("7"), map.find("(1, 2)").unwrap()));
}

#[test]
fn old_links_count_along_the_list_of_nodes_unless_they_are_ids() {
    let links = r#""links": [{"source": 0, "target": 1, "weight": 4}]"#;
    let with = |nodes| connections(&load(format!(r#"{{"graph": [], "nodes": {nodes}, {links}}}"#)));
    assert_eq!(with(r#"[{"id": "a"}, {"id": "b"}]"#), "a-b 4");
    assert_eq!(with(r#"[{"name": "a"}, {"name": "b"}]"#), "a-b 4");
    assert_eq!(with(r#"[{"id": 1}, {"id": 0}]"#), "0-1 4");
}

#[test]
fn the_keys_of_a_map_may_come_in_any_order() {
    let mut keys = [
        r#""nodes": [{"id": "G"}, {"id": "S"}]"#,
        r#""edges": [{"source": "S", "target": "G"}]"#,
        r#""directed": true"#,
    ];
    for turn in 0..6 {
        keys.swap(turn % 2, turn % 2 + 1);
        let map = load(format!("{{{}}}", keys.join(", ")));
        assert_eq!((connections(&map), &*map.name(LandmarkId(0))), ("S>G 1".to_owned(), "G"));
    }
}

#[test]
fn a_mirror_that_was_given_another_cost_stays_a_connection_of_its_own() {
    let text = as_json(&load("A B 3\nB -> C 1\n"));
    let edited = text.replace(r#""weight": 3, "mirror""#, r#""weight": 8, "mirror""#);
    assert_eq!(connections(&load(edited)), "A>B 3, B>A 8, B>C 1");
}

#[test]
fn faulty_json_gets_its_line_and_a_hint() {
    let nodes = r#"{"nodes": [{"id": "Arad"}, {"id": "Sibiu"}], "edges": ["#;
    let edge = |edge| format!("{nodes}\n\n{edge}]}}");
    refused(edge(r#"{"source": "Arad", "target": "Sibu"}"#), &["in:3", "did you mean \"Sibiu\""]);
    refused(edge(r#"{"source": "Arad"}"#), &["in:3", "\"target\""]);
    refused(
        edge(r#"{"source": "Arad", "target": "Sibiu", "weight": -1}"#),
        &["in:3", "Arad to Sibiu"],
    );
    refused(edge(r#"{"source": "Arad", "target": "Sibiu", "value": 2}"#), &["--cost value"]);
    refused(edge(r#"{"source": "Arad",}"#), &["in:3", "broken JSON"]);
    refused(edge("{}"), &["in:3", "\"target\""]);
    refused(r#"{"nodes": [{"id": 1}, {"id": 1}]}"#, &["twice"]);
    refused(r#"{"cities": []}"#, &["no \"edges\""]);
    refused(format!("{{\"edges\": {}", "[".repeat(1_000_000)), &["broken JSON"]);
}

#[test]
#[ignore = "needs networkx for /usr/bin/python3"]
fn networkx_finds_the_same_costs_in_a_mixed_map_that_we_wrote() {
    let desk = Desk::new();
    desk.write("mixed.txt", "A B 3\nB -> C 1\nC A 9\nC A 7\n");
    desk.ok("map mixed.txt -o mixed.json");
    let script = "import json, sys, networkx as nx
data = json.load(open(sys.argv[1]))
graph = nx.node_link_graph(data | {'links': data['edges']})
print(*(nx.dijkstra_path_length(graph, a, b) for a, b in ['AC', 'CA', 'CB']))";
    let mut python = Command::new("/usr/bin/python3");
    let output = python.args(["-c", script]).arg(desk.path("mixed.json")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "4 7 10", "{output:?}");
}

#[test]
fn an_adjacency_dict_is_directed_as_listed_and_mirrored_pairs_are_one_connection() {
    for text in [
        r#"{"S": {"A": 1, "G": 5}, "A": {"S": 1.0, "G": 2}, "G": {"S": 6}}"#,
        r#"{"S": [["A", 1], ["G", 5]], "A": [["S", 1], ["G", 2]], "G": [["S", 6]]}"#,
        r#"{"S": [[1, "A"], [5, "G"]], "A": [[1, "S"], [2, "G"]], "G": [[6, "S"]]}"#,
    ] {
        assert_eq!(connections(&load(text)), "S-A 1, S>G 5, A>G 2, G>S 6");
    }
    assert_eq!(connections(&load(r#"{"0": [1, 2], "1": [0]}"#)), "0-1 1, 0>2 1");
    let desk = Desk::new();
    desk.write("in.json", r#"{"S": {"A": 1}, "A": {"S": 1}}"#);
    assert_eq!(connections(&load(desk.ok("map in.json --directed -o -"))), "S-A 1");
    refused(r#"{"0": [[1, 4]], "1": [[0, 4]]}"#, &["not clearly", "in quotes"]);
    refused("{\"S\": {\"A\": 1},\n\"A\": {\"S\": -1}}", &["in:2", "A to S"]);
    refused(r#"{"S": {"x": 0, "y": 0}, "G": {"x": 3, "y": 4}}"#, &["no \"edges\""]);
}

#[test]
fn the_order_of_keys_does_not_matter_and_a_second_list_is_refused() {
    assert_eq!(
        load(r#"{"nodes": 5, "grid": ["S.", ".G"]}"#),
        load(r#"{"grid": ["S.", ".G"], "nodes": 5}"#)
    );
    let edges = r#""edges": [{"source": "S", "target": "G"}]"#;
    refused(format!("{{{edges}, {edges}}}"), &["\"edges\" twice"]);
}

#[test]
fn a_graph_with_one_name_twice_is_not_written() {
    let mut parts = load("S G 1").graph().unwrap().parts().clone();
    parts.landmarks.push(Landmark::named("S"));
    let map = Map::new(Terrain::Graph(Graph::new(parts).unwrap()));
    let error = json::write(&map, &mut Vec::new()).unwrap_err();
    assert_eq!(error.message(), "two landmarks are named \"S\"");
}
