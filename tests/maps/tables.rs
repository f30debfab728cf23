//! Edge lists, adjacency matrices, and the tables that go beside them.

use searchreel_recorder::read::{Decimal, Options, Shape};
use searchreel_traces::map::Coordinates;
use searchreel_traces::map::draft::Choices;

use crate::common::Desk;
use crate::reading::{choosing, connections, cost, load, load_with, refused};

#[test]
fn an_edge_list_means_the_same_however_it_was_saved() {
    let clean = load("from,to,cost\nIași,Târgu Mureș,1.5\nTârgu Mureș,北京,1200\n");
    assert_eq!(connections(&clean), "Iași-Târgu Mureș 1.5, Târgu Mureș-北京 1200");
    for text in [
        "\u{feff}Source,Target,Weight\r\nIași,Târgu Mureș,1.5\r\nTârgu Mureș,北京,1200",
        "Roads;;\n;;\nVon;Nach;Länge\nIași;Târgu Mureș;1,5\n;;\nTârgu Mureș;北京;1.200\n",
        "Iași , Târgu Mureș , 1.5\n\n\"Târgu Mureș\", \"北京\", 1200 # far\n",
        "id\tdistance (km)\tdst\tsrc\n7\t1.5\tTârgu Mureș\tIași\n8\t1,200\t北京\tTârgu Mureș\n",
        "# from to cost\nIași \"Târgu Mureș\" 1,5\n\"Ta\u{302}rgu Mureș\"   北京 1200\nEND OF INPUT\n",
        "Iași\t\tTârgu Mureș\t1.5\rTârgu Mureș\t北京\t\t1200\r",
        "Iași -- Târgu Mureș 1.5\nTârgu Mureș <-> 北京: 1200\n",
        "from,to,cost,note\nIași,Târgu Mureș,1.5,\"a,\nb\"\nTârgu Mureș,北京,1200,\n",
        r#"[["Iași", "Târgu Mureș", 1.5], ["Târgu Mureș", "北京", 1200]]"#,
    ] {
        assert_eq!(load(text), clean, "{text}");
    }
    let wide = "\u{feff}Iași\tTârgu Mureș\t1.5\r\nTârgu Mureș\t北京\t1200\r\n".encode_utf16();
    assert_eq!(load(wide.flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn the_typed_form_gives_the_problem_the_estimates_and_the_positions() {
    let map = load(
        "start: S\ngoal: G\nS A 3\nA -> G 5   # one way\nh: S 7, A 4\nat: S 0 0, A 2 3, G 6 3",
    );
    assert_eq!(connections(&map), "S-A 3, A>G 5");
    assert_eq!((map.start, map.goals.first().copied()), (map.lookup("S"), map.lookup("G")));
    assert_eq!(map.table, Some(vec![7.0, 4.0, 0.0]));
    assert_eq!(map.graph().unwrap().landmarks()[2].position.unwrap().x, 6.0);
    assert_eq!(connections(&load("a->b 2\nc <- b 3\nc → d, 4")), "a>b 2, b>c 3, c>d 4");
}

#[test]
fn costs_are_the_files_else_the_straight_line_else_one() {
    assert_eq!(connections(&load("S G\nat: S 0 0, G 3 4")), "S-G 5");
    assert_eq!(connections(&load("S G\nG H")), "S-G 1, G-H 1");
    assert_eq!(connections(&load_with("S G 9\nat: S 0 0, G 3 4", &cost("one")).map), "S-G 1");
    assert_eq!(connections(&load("1 2 {'weight': 3}\n2 3 {'weight': 0.5}")), "1-2 3, 2-3 0.5");
}

#[test]
fn names_may_be_numbers_or_cells() {
    assert_eq!(connections(&load("1 2 3\n2 3 4\n")), "1-2 3, 2-3 4");
    assert_eq!(connections(&load("0,0 0,1 3\n0,1 1,1 4\n")), "0,0-0,1 3, 0,1-1,1 4");
    assert_eq!(connections(&load("start end\nend u\nu v")), "start-end 1, end-u 1, u-v 1");
}

#[test]
fn a_file_that_could_mean_two_things_names_the_flag_that_settles_it() {
    let two = "from,to,distance,time\nA,B,5,7\n";
    refused(two, &["--cost distance", "--cost time"]);
    assert_eq!(connections(&load_with(two, &cost("Time")).map), "A-B 7");
    refused("A B 5 7\n", &["--cost 3", "--cost 4"]);
    assert_eq!(connections(&load_with("A B 5 7\n", &cost("4")).map), "A-B 7");

    refused("A B 5\nB C\n", &["in:2", "from B to C", "--missing-cost"]);
    let fill = choosing(Choices { missing_cost: Some(2.0), ..Choices::default() });
    assert_eq!(connections(&load_with("A B 5\nB C\n", &fill).map), "A-B 5, B-C 2");

    refused("A;B;1,234\n", &["in:1", "--decimal"]);
    let comma = Options { decimal: Some(Decimal::Comma), ..Options::default() };
    assert_eq!(connections(&load_with("A;B;1,234\n", &comma).map), "A-B 1.234");

    refused("S 1 3\n1 G 2\n", &["--as grid", "--as edges"]);
    let edges = Options { shape: Some(Shape::Edges), ..Options::default() };
    assert_eq!(connections(&load_with("S 1 3\n1 G 2\n", &edges).map), "S-1 3, 1-G 2");
}

#[test]
fn a_faulty_edge_list_gets_its_line_and_a_hint() {
    refused("A B 1\nB C -2\n", &["in:2", "from B to C costs -2"]);
    refused("A B 1\nB C 5km\n", &["in:2", "\"5km\""]);
    refused("A B x\nB C 5\n", &["in:1", "no number"]);
    refused("Arad Sibiu 1\nRimnicu Vilcea Sibiu 80\n", &["in:2", "quotes"]);
    refused("from,to,cost\nA,B,1,5\n", &["in:2", "more cells"]);
    refused("A,B,1\n\"B,C,2\nC,D,3\n", &["in:2", "quote"]);
    refused("Arad Sibiu 1\ngoal: Sibu\n", &["in:2", "did you mean \"Sibiu\""]);
    refused("S A 1\nA G 1\nh: S 2\n", &["no h for \"A\" and \"G\""]);
    refused("A -> B -> C\n", &["in:1", "not one connection"]);
    refused(b"A B 1\nK\xf6ln B 2\n", &["in:2", "UTF-8"]);
    refused("id,x,y\nA,1,2\nB,3,4\n", &["--nodes"]);
    refused(" \n", &["empty"]);
}

#[test]
fn a_connection_listed_from_both_ends_is_one_unless_the_list_is_directed() {
    let text = "A B 3\nB A 3\nA B 4\n";
    assert_eq!(connections(&load(text)), "A-B 3, A-B 4");
    let directed = choosing(Choices { directed: Some(true), ..Choices::default() });
    assert_eq!(connections(&load_with(text, &directed).map), "A>B 3, B>A 3, A>B 4");
    assert!(load_with("A B 3\nB A 5\n", &Options::default()).warnings[0].contains("--directed"));
}

#[test]
fn a_matrix_may_have_names_above_beside_or_both() {
    for text in [
        ",A,B,C\nA,0,2,0\nB,2,0,7\nC,0,7,0\n",
        "town;A;B;C\nA;;2;\nB;;;7\nC;;;\n",
        "  A B C\nA 0 2 -\nB 2 0 7\nC inf 7 0\n",
        "A,B,C\n0,2,-1\n2,0,7\n-1,7,0\n",
        "A 0 2 0\nB 2 0 7\nC 0 7 0\n",
    ] {
        assert_eq!(connections(&load(text)), "A-B 2, B-C 7", "{text}");
    }
    assert_eq!(connections(&load("[[0, 2, 0], [2, 0, 7], [0, 7, 0]]")), "0-1 2, 1-2 7");
    assert_eq!(connections(&load(",0,1,2\n0,0,2,0\n1,2,0,7\n2,0,7,0")), "0-1 2, 1-2 7");
    refused(",A,B,C\nA,0,2,0\nB,2,0,7\n", &["2 rows and 3 columns"]);
    refused(",A,B,C\nA,0,far,0\nB,2,0,7\nC,0,7,0", &["in:2", "\"far\""]);
}

#[test]
fn a_lopsided_matrix_has_one_way_connections_and_says_so() {
    let loaded = load_with(",A,B,C\nA,0,2,-1\nB,2,0,0\nC,5,0,0\n", &Options::default());
    assert_eq!(connections(&loaded.map), "A-B 2, C>A 5, B-C 0");
    assert!(loaded.warnings[0].contains("C to A"));
}

#[test]
fn side_tables_give_coordinates_labels_and_estimates() {
    let desk = Desk::new();
    desk.write("roads.txt", "1 2\n2 3\n");
    desk.write("towns.csv", "Name;Lat;Lon;ID\nOld Town;0;0;1\nMill;0;1,5;2\nFord;1;1,5;3\n");
    for table in [
        "Old Town 9\nMill 4\n3 0\n",
        "town,size,h\n1,5,9\n2,6,4\n3,7,0",
        r#"{"1": 9, "2": 4, "3": 0}"#,
    ] {
        desk.write("h.txt", table);
        let map = load(desk.ok("map roads.txt --nodes towns.csv --heuristic h.txt -o -"));
        assert_eq!(map.table, Some(vec![9.0, 4.0, 0.0]));
        assert_eq!(map.name(map.find("1").unwrap()), "Old Town");
        let graph = map.graph().unwrap();
        assert_eq!(graph.parts().coordinates, Coordinates::Degrees);
        assert_eq!(graph.connections()[1].cost.round(), 111_195.0);
    }
}

#[test]
fn side_tables_report_unmatched_names_on_both_sides() {
    let desk = Desk::new();
    desk.write("roads.txt", "Arad Giurglu 5\n");
    for (flag, table) in
        [("heuristic", "Arad 1\nGiurgiu 0\n"), ("nodes", "Arad 1 2\nGiurgiu 0 0\n")]
    {
        desk.write("side.txt", table);
        let error = desk.error(&format!("map roads.txt --{flag} side.txt"));
        assert!(["side.txt", "Giurglu", "Giurgiu"].iter().all(|it| error.contains(it)), "{error}");
    }
    desk.write("side.txt", "name,x,y\nArad,1,\nGiurglu,0,0\n");
    assert!(desk.error("map roads.txt --nodes side.txt").contains("side.txt:2: \"Arad\" has only"));
}
