//! The scenes of many runs keep the rules of a frame.

use std::num::NonZeroUsize;
use std::sync::Arc;

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use searchreel_recorder::generate::{self, Landmarks};
use searchreel_recorder::read;
use searchreel_recorder::search::Search;
use searchreel_renderer::geometry::Point;
use searchreel_renderer::scene::{Film, Item, Scene, Shape, Size};
use searchreel_renderer::{Layout, Options, Pace, Panel, Sampling, Span, Stage, TreeDetail};
use searchreel_traces::diff::Diff;
use searchreel_traces::map::{Graph, Terrain};
use searchreel_traces::{Algorithm, Map, NodeId, Rules, Run};

use crate::rules;

fn record(map: &Arc<Map>, rules: Rules) -> Run {
    let rules = Rules { max_steps: Some(3000), ..rules };
    Search::new(Arc::clone(map), map.start.unwrap(), map.goals.clone(), rules, None)
        .unwrap()
        .record()
        .unwrap()
}

fn by(algorithm: Algorithm) -> Rules {
    Rules {
        algorithm: Some(algorithm),
        width: (algorithm == Algorithm::Beam).then_some(2),
        ..Rules::default()
    }
}

fn builtin(name: &str, algorithm: Algorithm) -> Run {
    record(&Arc::new(read::builtin(name).unwrap()), by(algorithm))
}

/// A grid, or a graph that may have long names, one-way, parallel and looping connections, or no positions.
fn random_map(rng: &mut ChaCha8Rng) -> Arc<Map> {
    if rng.random_bool(0.25) {
        let side = *[3, 5, 9, 14, 22, 60].choose(rng).unwrap();
        return Arc::new(
            generate::grid(side + rng.random_range(0..side), side, 18.0, rng.random()).unwrap(),
        );
    }
    let count = *[2, 5, 8, 12, 15, 25, 40, 90, 200].choose(rng).unwrap();
    let mut map =
        generate::landmarks(&Landmarks { count, ..Landmarks::default() }, rng.random()).unwrap();
    let mut parts = map.graph().unwrap().parts().clone();
    let names = [
        "Rimnicu Vilcea",
        "Iasi",
        "Llanfairpwllgwyngyllgogerychwyrndrobwll",
        "São Tomé",
        "Москва",
        "<b>&\"",
    ];
    let (renamed, unplaced, awkward) =
        (rng.random_bool(0.4), rng.random_bool(0.2), rng.random_bool(0.3));
    for (index, landmark) in parts.landmarks.iter_mut().enumerate() {
        if renamed {
            landmark.name = format!("{} {index}", names.choose(rng).unwrap());
        }
        landmark.position = landmark.position.filter(|_| !unplaced);
    }
    for index in (0..parts.connections.len()).filter(|_| awkward) {
        let mut twin = parts.connections[index].clone();
        match rng.random_range(0..12) {
            0 => twin.cost += 1.5,
            1 => twin.to = twin.from,
            roll => {
                parts.connections[index].one_way = roll < 5;
                continue;
            }
        }
        parts.connections.push(twin);
    }
    map.terrain = Terrain::Graph(Graph::new(parts).unwrap());
    Arc::new(map)
}

fn random_run(map: &Arc<Map>, rng: &mut ChaCha8Rng) -> Run {
    let usable: Vec<_> = Algorithm::ALL.iter().filter(|&&it| it != Algorithm::Jps).collect();
    let algorithm = **usable.choose(rng).unwrap();
    let two_sided = matches!(algorithm, Algorithm::Ucs | Algorithm::Bfs) && rng.random_bool(0.4);
    record(map, Rules { bidirectional: two_sided, ..by(algorithm) })
}

fn random_options(rng: &mut ChaCha8Rng) -> Options {
    let sizes = [
        (1920, 1080),
        (1920, 1080),
        (1280, 720),
        (1440, 1080),
        (1080, 1920),
        (1200, 1200),
        (2560, 1080),
    ];
    let (width, height) = *sizes.choose(rng).unwrap();
    let mut options =
        Options { size: Size { width, height }, zoom: rng.random_bool(0.2), ..Options::default() };
    options.layout = *[None, None, Some(Layout::Wide), Some(Layout::Stacked)].choose(rng).unwrap();
    options.tree.detail =
        if rng.random_bool(0.2) { TreeDetail::Simplified } else { TreeDetail::Full };
    options.selection.sampling = Sampling::Frames(NonZeroUsize::new(12).unwrap());
    options.selection.pace =
        *[Pace::Step, Pace::Step, Pace::Detail, Pace::Layer].choose(rng).unwrap();
    options.selection.quiz = rng.random_bool(0.15);
    if rng.random_bool(0.3) {
        let mut panels = vec![*[Panel::Map, Panel::Tree].choose(rng).unwrap()];
        let others =
            [Panel::Map, Panel::Tree, Panel::Queue, Panel::Chart, Panel::Caption, Panel::Legend];
        panels.extend(others.into_iter().filter(|_| rng.random_bool(0.6)));
        options.panels = Some(panels);
    }
    options
}

#[test]
fn in_random_runs_no_text_overlaps_or_leaves_its_panel_and_no_node_moves() {
    let mut still = 0;
    for seed in 0..160 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let run = random_run(&random_map(rng), rng);
        let mut options = random_options(rng);
        options.highlight =
            rng.random_bool(0.2).then(|| NodeId(rng.random_range(0..run.node_count())));
        still += rules::check(&Stage::run(&run, &options).unwrap(), &format!("seed {seed}"));
    }
    assert!(still > 10_000, "only {still} nodes were compared");
}

#[test]
fn diffs_races_and_bare_maps_keep_the_same_rules() {
    for seed in 1000..1030 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let map = random_map(rng);
        let runs: Vec<Run> = (0..rng.random_range(2..=6)).map(|_| random_run(&map, rng)).collect();
        let runs: Vec<&Run> = runs.iter().collect();
        let options = Options { panels: None, ..random_options(rng) };
        let diff = Diff::of(runs[0], runs[1], &Default::default()).unwrap();
        rules::check(
            &Stage::diff([runs[0], runs[1]], &diff, &options).unwrap(),
            &format!("diff {seed}"),
        );
        rules::check(&Stage::race(&runs, &[], &options).unwrap(), &format!("race {seed}"));
        rules::check(&Stage::map(&map, &options).unwrap(), &format!("map {seed}"));
    }
}

fn texts(scene: &Scene) -> Vec<(&str, Point)> {
    let texts = scene.items.iter().filter_map(|item| match &item.shape {
        Shape::Text(text) => Some((&*text.string, text.at)),
        _ => None,
    });
    texts.collect()
}

fn count(scene: &Scene, string: &str) -> usize {
    texts(scene).iter().filter(|(text, _)| *text == string).count()
}

#[test]
fn the_built_in_maps_show_every_cost_and_name_in_every_frame() {
    for name in ["town", "romania"] {
        for &algorithm in &Algorithm::ALL[..5] {
            let run = builtin(name, algorithm);
            let stage = Stage::run(&run, &Options::default()).unwrap();
            assert_eq!(stage.frame_count(), run.step_count() as usize + 2);
            rules::check(&stage, &format!("{name} {algorithm}"));
            let (scene, graph) = (stage.scene(0), run.map().unwrap().graph().unwrap());
            assert!(graph.connections().iter().all(|it| count(&scene, &it.cost.to_string()) > 0));
            assert!(
                graph
                    .landmarks()
                    .iter()
                    .all(|it| count(&scene, it.name.split(' ').next().unwrap()) > 0)
            );
            assert_eq!(count(&scene, "h 0"), usize::from(algorithm.uses_h()));
        }
    }
}

#[test]
fn romania_keeps_its_shape_and_no_label_covers_a_road_in_any_usual_frame() {
    let run = builtin("romania", Algorithm::Astar);
    let frames = [(1920, None), (1920, Some(Layout::Stacked)), (1440, None), (1080, None)];
    for (width, layout) in frames {
        let options = Options { size: Size { width, height: 1080 }, layout, ..Options::default() };
        let scene = Stage::run(&run, &options).unwrap().scene(0);
        let is_patch = |item: &Item| matches!(item.shape, Shape::Rect(_, 5.0, _));
        assert!(
            !scene.items.iter().any(is_patch) && count(&scene, "211") == 1,
            "{width} {layout:?}"
        );
        let texts = texts(&scene);
        assert!(texts.iter().any(|(text, _)| text.trim() == "h 380"), "{width} {layout:?}");
        let place = |tag: &str| texts.iter().find(|(text, _)| *text == tag).unwrap().1;
        assert!(
            ["O", "Z", "A", "T", "M", "D"].map(|it| place(it).y).is_sorted(),
            "{width} {layout:?}"
        );
        assert!(
            ["A", "S", "R", "P", "B", "H"].map(|it| place(it).x).is_sorted(),
            "{width} {layout:?}"
        );
    }
}

#[test]
fn a_simplified_tree_has_no_detour_or_non_optimal_node() {
    let run = builtin("town", Algorithm::Greedy);
    let marks = |detail: TreeDetail| {
        let mut options = Options { panels: Some(vec![Panel::Tree]), ..Options::default() };
        (options.tree.detail, options.selection.span) = (detail, Span::Closing);
        let scene = Stage::run(&run, &options).unwrap().scene(0);
        texts(&scene)
            .iter()
            .filter(|(text, _)| text.len() == 1 && text.chars().all(char::is_uppercase))
            .count()
    };
    assert_eq!((marks(TreeDetail::Full), marks(TreeDetail::Simplified)), (21, 12));
}

#[test]
fn a_nudge_moves_one_node_by_that_much() {
    let run = builtin("town", Algorithm::Astar);
    let places = |nudges: Vec<(NodeId, Point)>| {
        let mut options = Options::default();
        options.tree.nudges = nudges;
        let hotspots = Stage::run(&run, &options).unwrap().hotspots();
        hotspots.iter().map(|it| it.area.centre()).collect::<Vec<_>>()
    };
    let (before, after) = (places(Vec::new()), places(vec![(NodeId(2), Point::new(12.0, -20.0))]));
    assert_eq!(before.len(), 18);
    for (node, (&before, &after)) in before.iter().zip(&after).enumerate() {
        let expected = if node == 2 { Point::new(12.0, -20.0) } else { Point::default() };
        assert!((after - before - expected).length() < 0.01, "node {node}");
    }
}

#[test]
fn following_keeps_a_crowded_tree_readable() {
    let map = Arc::new(
        generate::landmarks(&Landmarks { count: 120, ..Landmarks::default() }, 4).unwrap(),
    );
    let run = record(&map, by(Algorithm::Ucs));
    let mut options = Options { panels: Some(vec![Panel::Tree]), ..Options::default() };
    options.tree.follow = true;
    let stage = Stage::run(&run, &options).unwrap();
    assert!(run.node_count() > 200);
    for step in run.steps().step_by(7) {
        let (scene, node) = (stage.scene(step.number() as usize), step.node().unwrap());
        assert!(count(&scene, &node.z().to_string()) > 0, "step {} lacks its z", step.number());
    }
}

#[test]
fn a_quiz_lists_the_queue_in_order_of_arrival_and_does_not_name_the_answer() {
    let run = builtin("town", Algorithm::Ucs);
    let mut options = Options { panels: Some(vec![Panel::Queue]), ..Options::default() };
    (options.selection.span, options.selection.quiz) = (Span::Steps(2..=2), true);
    let scene = Stage::run(&run, &options).unwrap().scene(0);
    let rows: Vec<&str> = texts(&scene)
        .into_iter()
        .map(|it| it.0)
        .filter(|it| ["A", "B", "C"].contains(it))
        .collect();
    assert_eq!(rows, ["A", "B", "C"]);
    assert!(!scene.caption.contains('B'), "{}", scene.caption);
}

#[test]
fn a_quiz_on_a_long_queue_shows_the_answer_and_no_branch_to_come() {
    let text = ("S".to_owned() + &".........\n.".repeat(7) + "........G\n").into_bytes();
    let map = read::bytes(&text, "grid.txt".as_ref(), &read::Options::default()).unwrap().map;
    let run = record(&Arc::new(map), by(Algorithm::Greedy));
    let mut options = Options::default();
    options.selection.quiz = true;
    let stage = Stage::run(&run, &options).unwrap();
    let is_foreshadow = |item: &Item| matches!(item.shape, Shape::Lines(..));
    assert!(
        Stage::run(&run, &Options::default()).unwrap().scene(1).items.iter().any(is_foreshadow)
    );
    assert!(!stage.scene(1).items.iter().any(is_foreshadow));
    options.panels = Some(vec![Panel::Queue]);
    let stage = Stage::run(&run, &options).unwrap();
    let mut crowded = 0;
    for step in run.steps().take(40) {
        let scene = stage.scene(2 * step.number() as usize - 1);
        assert!(count(&scene, &step.node().unwrap().name()) > 0, "step {}", step.number());
        crowded += texts(&scene).iter().filter(|it| it.0.ends_with(" more")).count();
    }
    assert!(crowded > 0);
}
