//! Damaged files of every format.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use searchreel_recorder::read::{Options, Shape};

use crate::reading::{as_json, attempt, load};

const SAMPLES: [&str; 13] = [
    "start: S\ngoal: G\nS A 3\nA -> G 5 # é\nh: S 7, A 4\nat: S 0 0, A 2 3, G 6 3\n",
    "Roads\nfrom;to;cost;type\n\"A; a\";B;1,5;directed\nB;“C”;1.200;\"x\ny\"\n",
    "1 2 {'weight': 3}\n2 3 {'weight': 4}\n",
    ",A,B,C\nA,0,2,-1\nB,2,0,7\nC,,7,0\n",
    "0 2 0 1\n2 0 7 1\n0 7 0 1\n1 1 1 0\n",
    "moves: 8\nS.#\n.5G\ngoal: 0,1\n",
    "[[0, 1, 0], [0, 0, 1]]",
    "type octile\nheight 2\nwidth 3\nmap\n..@\nT.W\n",
    "%%%%\n%P.%\n%%%%\n",
    "c x\np sp 3 2\na 1 2 5\na 2 3 7\n",
    r#"strict digraph { node [pos="1,2"] a:p -> {b "é"+"d"} [label=<3>]; subgraph s { e } /* c */ }"#,
    "<graphml><graph><node id='a'><data key='x'>1</data><data key='y'>2</data></node>\
     <edge source='a' target='a'><data key='geometry'>LINESTRING (1 2, 3 4, 1 2)</data></edge></graph></graphml>",
    r#"{"graph": {"goal": [1, 2]}, "nodes": [{"id": [1, 2], "h": 0, "label": "é"}], "links": [{"source": 0, "target": 0}]}"#,
];

#[test]
fn a_damaged_file_gives_an_error_or_a_map_that_can_be_written() {
    const PIECES: [&str; 20] = [
        "\n", " ", "\t", ",", ";", "\"", "#", "-", "->", "0", "9", ".", "{", "}", "[", "é", ":",
        "\r", "1e999", "\\",
    ];
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for sample in SAMPLES {
        load(sample);
        for _ in 0..3000 {
            let mut text = sample.to_owned();
            for _ in 0..rng.random_range(1..5) {
                let from = text.floor_char_boundary(rng.random_range(0..=text.len()));
                let to = text.floor_char_boundary(from + [0, 1, 2, 12][rng.random_range(0..4)]);
                text.replace_range(from..to, PIECES.get(rng.random_range(0..26)).unwrap_or(&""));
            }
            let shape =
                [Shape::Edges, Shape::Matrix, Shape::Grid].get(rng.random_range(0..9)).copied();
            let read = std::panic::catch_unwind(|| {
                attempt(&text, &Options { shape, ..Options::default() })
            });
            if let Ok(loaded) = read.unwrap_or_else(|_| panic!("{text:?} as {shape:?}")) {
                let again = attempt(as_json(&loaded.map), &Options::default());
                assert_eq!(again.map(|it| it.map), Ok(loaded.map), "{text:?}");
            }
        }
    }
}
