//! Text grids, Moving AI maps and scenarios, Pacman layouts, and zeros and ones.

use searchreel_recorder::read::{self, Options, Shape};
use searchreel_traces::map::Moves;

use crate::common::Desk;
use crate::reading::{as_text_grid, connections, load, load_with, refused};

#[test]
fn a_text_grid_may_separate_its_cells_or_not() {
    for text in [
        "S.#\n.5G\n",
        "R\t.\t#\r\n1\t5\tG",
        "# two rows\nS . #\n\n. 5 G\n",
        "S,.,#\n.,5,G\n",
        r#"["S.#", ".5G"]"#,
        r#"{"grid": ["..#", ".5."], "start": [0, 0], "goal": "2,1"}"#,
    ] {
        assert_eq!(as_text_grid(&load(text)), "S.#\n.5G\n", "{text}");
    }
    assert_eq!(as_text_grid(&load("S 1 1\n1 9 G\n")), "S..\n.9G\n");
    assert_eq!(as_text_grid(&read::builtin("robot").unwrap()), "S..\n...\n..G\n");
}

#[test]
fn a_faulty_grid_gets_its_line_and_a_hint() {
    refused("S...\n....\n..x.\n", &["in:3", "'x'", "# a wall"]);
    refused("S...\n...\n", &["in:2", "3 cells"]);
    refused("S..\n..S\n", &["in:2", "second start"]);
    refused("moves: 6\nS..\n", &["in:1", "4 or 8"]);
    refused("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", &["2 rows", "height is 3"]);
    refused("type octile\nheight 99999999999\nwidth 99999999999\nmap\n..\n", &["in:5", "width"]);
}

#[test]
fn a_moving_ai_map_has_eight_moves_which_a_text_grid_keeps() {
    let map = load("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTWW");
    assert_eq!(map.grid().unwrap().moves(), Moves::EIGHT);
    assert_eq!(as_text_grid(&map), "moves: 8\n...#\n##WW\n");
    assert_eq!(load(as_text_grid(&map)), map);
}

#[test]
fn a_text_grid_keeps_what_its_cells_cannot_say() {
    let map = load(
        r#"{"grid": ["5..", ".#."], "moves": 8, "corners": "one", "straight": 10, "diagonal": 14,
            "start": "0,0", "goals": ["2,1", "1,0"]}"#,
    );
    assert_eq!(load(as_text_grid(&map)), map);
    let same_cell = load(r#"{"grid": ["23", "4."], "start": "1,1", "goal": "1,1"}"#);
    assert_eq!(load(as_text_grid(&same_cell)), same_cell);
}

#[test]
fn in_a_pacman_layout_dots_are_goals_and_ghosts_stand_on_free_cells() {
    assert_eq!(as_text_grid(&load("%%%%%\n%P G%\n%.o.%\n%%%%%\n")), "#####\n#S..#\n#G.G#\n#####\n");
}

#[test]
fn in_zeros_and_ones_the_ones_are_walls_unless_the_user_says_otherwise() {
    for text in [
        "0,1,0\n0,0,1\n",
        "010\n001",
        "[[0, 1, 0],\n [0, 0, 1]]",
        "Maze\n0.0 1.0 0.0\n0.0 0.0 1e0\n",
        r#"{"grid": [[0, 1, 0], [0, 0, 1]]}"#,
    ] {
        assert_eq!(as_text_grid(&load(text)), ".#.\n..#\n", "{text}");
        let zero = Options { zero_is_wall: Some(true), ..Options::default() };
        assert_eq!(as_text_grid(&load_with(text, &zero).map), "#.#\n##.\n");
    }
}

#[test]
fn symmetric_zeros_and_ones_could_be_a_grid_or_an_adjacency_matrix() {
    let text = "0,1,0\n1,0,1\n0,1,0\n";
    refused(text, &["--as grid", "--as matrix"]);
    let read = |shape| load_with(text, &Options { shape: Some(shape), ..Options::default() }).map;
    assert_eq!(as_text_grid(&read(Shape::Grid)), ".#.\n#.#\n.#.\n");
    assert_eq!(connections(&read(Shape::Matrix)), "0-1 1, 1-2 1");
}

#[test]
fn a_cell_that_cannot_be_used_is_named_as_a_wall_or_off_the_grid() {
    let map = load("S#\n.G\n");
    let message = |name| map.find(name).unwrap_err().message().to_owned();
    assert_eq!(message("1,0"), "1,0 is a wall");
    assert_eq!(message("-1,0"), "-1,0 is off the grid");
    assert_eq!(message("S"), "\"S\" is not a cell");
    assert_eq!(map.find("(1, 1)").unwrap(), map.goals[0]);
    assert!(map.lookup("1,0").is_some());
}

#[test]
fn scenario_rows_count_from_one_and_must_fit_the_map() {
    let (desk, map) = (Desk::new(), load("..#\n...\n"));
    let rows = "version 1\n0\tmy maps/a.map\t3\t2\t0\t0\t2\t1\t2.41\n0 a 3 2 2 0 0 0 2\n0 a 4 2 0 0 1 1 1\n";
    desk.write("a.scen", rows);
    let row = |number| read::scenario(&desk.path("a.scen"), number, &map);
    let first = row(1).unwrap();
    assert_eq!(
        (&*map.name(first.start), &*map.name(first.goal), first.length),
        ("0,0", "2,1", 2.41)
    );
    for (number, words) in
        [(2, "a.scen:3: 2,0 is a wall"), (3, "4 × 2"), (4, "no row 4"), (0, "no row 0")]
    {
        assert!(row(number).unwrap_err().to_string().contains(words));
    }
    desk.write("a.scen", "version 1\n");
    assert_eq!(row(1).unwrap_err().message(), "the file has no scenarios");
}
