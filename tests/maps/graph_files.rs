//! DOT, GraphML and DIMACS.

use std::io::Write;

use searchreel_traces::map::{Coordinates, Position};

use crate::common::Desk;
use crate::reading::{connections, cost, load, load_with, refused};

#[test]
fn dot_edges_may_chain_and_join_subgraphs() {
    let dot = |body| connections(&load(format!("/* c */ Graph \"g\" {{\n# 1\n{body} // c\n}}")));
    assert_eq!(dot("a--{b c}--d"), "a-b 1, a-c 1, b-d 1, c-d 1");
    assert_eq!(dot("a:p:n, b -- -1.5:sw"), "a--1.5 1, b--1.5 1");
    assert_eq!(dot("subgraph s {a} subgraph s {b} -- Київ"), "a-Київ 1, b-Київ 1");
    assert_eq!(dot("x -- {a -- {b}}"), "a-b 1, x-a 1, x-b 1");
    assert_eq!(dot("\"a\\\"\" + \"b\\\nc\" -- <<b>d</b>&amp;>; k=v"), "a\"bc-d& 1");
}

#[test]
fn dot_defaults_hold_within_their_braces_and_strict_graphs_merge_edges() {
    let map = load(
        "digraph { edge [weight=2]; a->b; { edge [weight=3] b->c } c->d [color=red][weight=4]; d->a }",
    );
    assert_eq!(connections(&map), "a>b 2, b>c 3, c>d 4, d>a 2");
    assert_eq!(connections(&load("strict graph { a--b [label=1]; b--a [label=5] }")), "a-b 5");
    let arrows = "digraph { a->b [dir=both]; b->c [dir=back]; c->a [style=invis] }";
    assert_eq!(connections(&load(arrows)), "a-b 1, c>b 1");
}

#[test]
fn a_dot_node_answers_to_its_id_and_its_label() {
    let map = load(
        r#"graph { node [label="\N"]; 0 [label="New\nYork" pos="0,0!"]; 1 [pos="3,4"]; 0--1 [pos="1,1 2,2"] }"#,
    );
    assert_eq!(connections(&map), "New York-1 5");
    assert_eq!(map.find("0").unwrap(), map.find("New York").unwrap());
    assert_eq!(connections(&load("graph { node [label=same]; a--b }")), "a-b 1");
}

#[test]
fn faulty_or_ambiguous_dot_is_refused_with_its_line() {
    let both = "graph { a--b [label=3, weight=9] }";
    refused(both, &["--cost label", "--cost weight"]);
    assert_eq!(connections(&load_with(both, &cost("weight")).map), "a-b 9");
    refused("graph {\na--b [label=\"5 km\"] }", &["in:2", "5 km"]);
    refused("graph {\na -> b }", &["in:2", "digraph"]);
    refused("digraph {\na -> b\n\"c }", &["in:3", "never closed"]);
    refused("digraph { a -> }", &["expected a node"]);
    refused(format!("graph {}", "{".repeat(100_000)), &["nested"]);
    let many: String = (0..2000).map(|number| format!(" {number}")).collect();
    refused(format!("graph {{ {{{many}}} -- {{{many}}} }}"), &["two million"]);
}

fn graphml(keys: &str, graph: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<graphml xmlns='http://graphml.graphdrawing.org/xmlns' xmlns:y='y'>{keys}
         <graph edgedefault='directed'>{graph}</graph></graphml>"
    )
}

#[test]
fn graphml_has_defaults_mixed_directions_and_edges_before_their_nodes() {
    let keys = "<key id='w' for='edge' attr.name='weight'><default>2</default></key>";
    let graph = "<edge source='a' target='b'/><node id='a'/><node id='b'/>
                 <edge source='b' target='a' directed='false'><data key='w'>7.5</data></edge>";
    assert_eq!(connections(&load(graphml(keys, graph))), "a>b 2, b-a 7.5");
    refused(graphml("", "<node id='a'/><edge source='a' target='z'/>"), &["in:3", "\"z\""]);
    refused(graphml("", "<node id='a'>"), &["in:3", "broken XML", "</node>"]);
}

#[test]
fn graphml_may_nest_its_nodes_escape_its_text_and_declare_its_keys_last() {
    let text = "<!DOCTYPE graphml SYSTEM 'graphml.dtd'><graphml><graph>
        <node id='g'><graph edgedefault='directed'><node id='a&amp;b'/>
          <edge source='a&amp;b' target='c'><data key='d'>1<!-- -->2</data></edge></graph></node>
        <node id='c'><data key='l'>K&#246;ln &amp; <![CDATA[<Bonn>]]></data></node>
        <edge source='c' target='g'/></graph>
        <key id='l' attr.name='label'/><key id='d' attr.name='cost'><default>3</default></key></graphml>";
    assert_eq!(connections(&load(text)), "a&b>Köln & <Bonn> 12, Köln & <Bonn>-g 3");
    refused(&text[..text.find("<edge").unwrap()], &["in:2", "never closed"]);
    refused(graphml("", "<node id='a'><data>&nbsp;</data></node>"), &["in:3", "nbsp"]);
    refused(graphml("", "<node id='a'/></graph><graph><node id='a'/>"), &["one graph"]);
    refused(graphml("", "<node id='a'/>") + "<graphml/>", &["second XML document"]);
    let note = "<graphml><graph><node id='a'><data key='x'>foo</data></node></graph>";
    refused(format!("{note}</graphml>"), &["the x of", "foo"]);
    assert_eq!(load(format!("{note}<key id='x' attr.name='note'/></graphml>")).landmark_count(), 1);
    refused("<?xml version='1.0'?><gexf><graph/></gexf>", &["<gexf>"]);
}

#[test]
fn a_street_keeps_its_bends_and_its_degrees() {
    let keys = "<key id='c' attr.name='crs'/><key id='g' attr.name='geometry'/>";
    let graph = "<data key='c'>epsg:4326</data>
        <node id='1'><data key='x'>9</data><data key='y'>45</data></node>
        <node id='2'><data key='x'>9.1</data><data key='y'>45</data></node>
        <edge source='2' target='1'><data key='osmid'>77</data><data key='length'>9000</data>
        <data key='g'>LINESTRING (9 45, 9.02 45.1, 9.08 45.1, 9.1 45)</data></edge>";
    let map = load(graphml(keys, graph));
    let parts = map.graph().unwrap().parts();
    assert_eq!(
        (connections(&map), parts.coordinates),
        ("2>1 9000".to_owned(), Coordinates::Degrees)
    );
    assert_eq!(*parts.connections[0].bends, [9.08, 9.02].map(|x| Position { x, y: 45.1 }));
}

#[test]
fn a_yed_drawing_gives_labels_positions_costs_and_directions() {
    let node = |id, y| {
        format!(
            "<node id='n{id}'><data key='d'><y:ShapeNode><y:Geometry x='0' y='{y}' width='20' height='10'/>
             <y:NodeLabel>Stop {id}</y:NodeLabel></y:ShapeNode></data></node>"
        )
    };
    let edge = "<edge source='n0' target='n1'><data key='e'><y:PolyLineEdge>
        <y:Arrows source='none' target='none'/><y:EdgeLabel>12</y:EdgeLabel></y:PolyLineEdge></data></edge>";
    let map = load(graphml("", &(node(0, 0) + &node(1, 50) + edge)));
    assert_eq!(connections(&map), "Stop 0-Stop 1 12");
    assert_eq!(map.graph().unwrap().landmarks()[1].position, Some(Position { x: 10.0, y: -55.0 }));
}

#[test]
fn a_dimacs_graph_finds_its_coordinates_and_may_be_gzipped() {
    let desk = Desk::new();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(b"c roads\np sp 2 1\na 2 1 803\n").unwrap();
    let packed = packed.finish().unwrap();
    refused(&packed[..packed.len() - 9], &["broken gzip", "whole"]);
    desk.write("ny.gr.gz", packed);
    desk.write("ny.co", "p aux sp co 2\nv 1 -73530767 41085396\nv 2 -73530538 41086098\n");
    let map = load(desk.ok("map ny.gr.gz -o -"));
    let parts = map.graph().unwrap().parts();
    assert_eq!(
        (connections(&map), parts.coordinates),
        ("2>1 803".to_owned(), Coordinates::Degrees)
    );
    assert_eq!(parts.landmarks[0].position, Some(Position { x: -73.530767, y: 41.085396 }));
    assert!(desk.error("map ny.gr.gz --format json -o ny.co").contains("overwrite"));
}

#[test]
fn a_dimacs_graph_must_be_what_it_declares() {
    refused("p sp 2 2\na 1 2 5\n", &["declares 2 arcs"]);
    refused("p sp 2 1\na 1 3 5\n", &["in:2", "1 to 2"]);
    refused("p sp 4000000000 0\n", &["4000000000 landmarks"]);
}

#[test]
fn damaged_dimacs_coordinates_are_refused_for_their_real_fault() {
    let desk = Desk::new();
    desk.write("a.gr", "p sp 2 1\na 1 2 5\n");
    for (text, words) in [
        ("", "no line p aux sp co"),
        ("v 1 0 0\nv 2 3 4\n", "expected: p aux sp co"),
        ("p aux sp co 3\n", "for 3 landmarks, but the map has 2"),
        ("p aux sp co 2\nv 1 0 0\n", "declares 2 landmarks, but has 1"),
        ("p aux sp co 2\nv 1 0 0\nv 1 3 4\n", "a.co:3: \"1\" is listed twice"),
        ("p aux sp co 2\nv 1 0 0\nv 3 3 4\n", "from 1 to 2"),
        ("p aux sp co 2\nv 1 0 0\nv 2 nan 4\n", "a.co:3"),
    ] {
        desk.write("a.co", text);
        let error = desk.error("map a.gr");
        assert!(error.contains(words), "{error}");
    }
    refused("p sp 2\na 1 2 5\n", &["in:1", "p sp LANDMARKS ARCS"]);
}
