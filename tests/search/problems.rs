//! Awkward random problems, every combination of rules, and petgraph's answers.

use std::sync::Arc;

use petgraph::graph::{DiGraph, NodeIndex};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use searchreel_recorder::search::Search;
use searchreel_traces::map::{
    Cell, Connection, Corners, Graph, GraphParts, Grid, Landmark, Moves, Position, Terrain,
};
use searchreel_traces::{
    Algorithm, GoalTest, LandmarkId, Map, Measure, Prune, Result, Rules, Run, Ticks, TieBreak,
    Until,
};

#[derive(Debug, Clone)]
pub struct Problem {
    pub map: Arc<Map>,
    pub start: LandmarkId,
    pub goals: Vec<LandmarkId>,
}

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn rules(algorithm: Algorithm) -> Rules {
    Rules { algorithm: Some(algorithm), ..Rules::default() }
}

impl Problem {
    /// The problem that a map suggests.
    pub fn of(map: Map) -> Self {
        Self { start: map.start.unwrap(), goals: map.goals.clone(), map: Arc::new(map) }
    }

    pub fn search(&self, rules: Rules, heuristic: Option<&str>) -> Result<Search> {
        Search::new(self.map.clone(), self.start, self.goals.clone(), rules, heuristic)
    }

    pub fn record(&self, rules: Rules) -> Run {
        self.search(rules, None).unwrap().record().unwrap()
    }

    /// A few landmarks with one-way connections, ties, zero costs, loops and parallel connections.
    /// The goals may be several, unreachable, or the start.
    pub fn graph(seed: u64, most: u32) -> Self {
        let mut rng = seeded(seed);
        let count = rng.random_range(1..=most);
        let any = |rng: &mut ChaCha8Rng| LandmarkId(rng.random_range(0..count));
        let placed = rng.random_bool(0.8);
        let landmarks = (0..count).map(|i| {
            let [x, y] = [(); 2].map(|()| f64::from(rng.random_range(0..5)));
            let name = format!("{}{i}", rng.random_range('A'..='Z'));
            Landmark { position: placed.then_some(Position { x, y }), ..Landmark::named(name) }
        });
        let landmarks = landmarks.collect();
        let palettes: [&[f64]; 4] =
            [&[1.0], &[0.0, 0.0, 1.0, 2.0], &[0.1, 0.2, 0.3], &[3.0, 4.0, 5.5, 7.0, 12.0, 30.0]];
        let costs = *palettes.choose(&mut rng).unwrap();
        let one_way = *[0.0, 0.3, 1.0].choose(&mut rng).unwrap();
        let connections = (0..rng.random_range(count / 2..=count * 5 / 2)).map(|_| Connection {
            one_way: rng.random_bool(one_way),
            ..Connection::new(any(&mut rng), any(&mut rng), *costs.choose(&mut rng).unwrap())
        });
        let parts =
            GraphParts { landmarks, connections: connections.collect(), ..Default::default() };
        let mut map = Map::new(Terrain::Graph(Graph::new(parts).unwrap()));
        map.start = Some(any(&mut rng));
        map.goals =
            (0..*[1, 1, 1, 2, 3].choose(&mut rng).unwrap()).map(|_| any(&mut rng)).collect();
        map.goals.sort();
        map.goals.dedup();
        Self::of(map)
    }

    /// A grid with walls, water and any rules of movement. A `uniform` one suits jump point search.
    pub fn grid(seed: u64, most: u32, uniform: bool) -> Self {
        let mut rng = seeded(seed);
        let [width, height] = [(); 2].map(|()| rng.random_range(1..=most));
        let (walls, rough) = (rng.random_range(0.0..0.4), !uniform && rng.random_bool(0.3));
        let water = if rng.random_bool(0.2) { 0.2 } else { 0.0 };
        let cells = (0..width * height).map(|_| match rng.random::<f64>() {
            roll if roll < walls => Cell::WALL,
            roll if roll < walls + water => Cell::WATER,
            _ if rough => Cell::from_code(rng.random_range(1..=9)).unwrap(),
            _ => Cell::FREE,
        });
        let mut cells: Vec<_> = cells.collect();
        let ends =
            (0..rng.random_range(2..=3)).map(|_| LandmarkId(rng.random_range(0..width * height)));
        let mut ends: Vec<_> = ends.collect();
        ends.iter().for_each(|at| cells[at.index()] = Cell::FREE);
        let diagonals = [None, Some(1.4), Some(1.0), Some(0.5), Some(3.0)];
        let moves = Moves {
            diagonals: uniform || rng.random(),
            corners: *Corners::ALL.choose(&mut rng).unwrap(),
            straight: None,
            diagonal: *diagonals[..if uniform { 2 } else { 5 }].choose(&mut rng).unwrap(),
        };
        let mut map = Map::new(Terrain::Grid(Grid::new(width, cells, moves).unwrap()));
        map.start = ends.pop();
        ends.dedup();
        map.goals = ends;
        Self::of(map)
    }

    /// A small graph or grid; some graphs have a table that is inconsistent, or overestimates.
    pub fn any(seed: u64) -> Self {
        match seed % 5 {
            0 => Self::grid(seed, 3, seed.is_multiple_of(2)),
            1 => Self::graph(seed, 7).with_table(seed, 1.0),
            2 => Self::graph(seed, 7).with_table(seed, 3.0),
            _ => Self::graph(seed, 7),
        }
    }

    /// Gives each landmark a random h of up to `factor` times its true distance.
    pub fn with_table(self, seed: u64, factor: f64) -> Self {
        let mut rng = seeded(!seed);
        let table = (0..self.map.landmark_count() as u32).map(|at| {
            let truth = Self { start: LandmarkId(at), ..self.clone() }.best(Measure::Z);
            let truth = truth.map_or(9.0, |ticks| self.map.unit().value(ticks));
            (truth * factor * [0.0, 0.5, 1.0].choose(&mut rng).unwrap() * 100.0).floor() / 100.0
        });
        Self::of(Map { table: Some(table.collect()), ..(*self.map).clone() })
    }

    /// The least depth, or the least z in ticks, according to petgraph.
    pub fn best(&self, measure: Measure) -> Option<Ticks> {
        let mut graph = DiGraph::<(), Ticks>::new();
        let nodes: Vec<_> = (0..self.map.landmark_count()).map(|_| graph.add_node(())).collect();
        let mut ways = Vec::new();
        for (at, &from) in (0..).zip(&nodes) {
            self.map.neighbours(LandmarkId(at), &mut ways);
            for way in &ways {
                let cost = if measure == Measure::Z { way.ticks } else { 1 };
                graph.add_edge(from, nodes[way.at.index()], cost);
            }
        }
        let node = |at: &LandmarkId| NodeIndex::new(at.index());
        let costs = petgraph::algo::dijkstra(&graph, node(&self.start), None, |it| *it.weight());
        self.goals.iter().filter_map(|at| costs.get(&node(at)).copied()).min()
    }

    /// The searches of this problem under every combination of rules that is not refused, each
    /// with a random tie-break.
    pub fn every_search(&self, seed: u64) -> Vec<Search> {
        let mut rng = seeded(seed);
        let mut searches = Vec::new();
        for base in variants() {
            for &prune in Prune::ALL {
                for (until, goal_test) in [
                    (Until::Optimal, GoalTest::Taken),
                    (Until::First, GoalTest::Taken),
                    (Until::First, GoalTest::Queued),
                ] {
                    let rules = Rules {
                        prune: Some(prune),
                        until: Some(until),
                        goal_test,
                        tie_break: TieBreak::ALL.choose(&mut rng).copied(),
                        keep_ties: matches!(prune, Prune::Detours | Prune::Early) && rng.random(),
                        max_steps: Some(400),
                        ..base.clone()
                    };
                    searches.extend(self.search(rules, None));
                }
            }
        }
        assert!(searches.len() > 150);
        searches
    }
}

/// Every algorithm, and the weighted and two-sided ones.
pub fn variants() -> Vec<Rules> {
    let two_sided = [Algorithm::Bfs, Algorithm::Ucs, Algorithm::Astar];
    let two_sided = two_sided.map(|it| Rules { bidirectional: true, ..rules(it) });
    let weighted = Rules { weight: Some(1.5), ..rules(Algorithm::Astar) };
    Algorithm::ALL.iter().map(|&it| rules(it)).chain(two_sided).chain([weighted]).collect()
}

/// The measure of a run's answer: its depth, or its z in ticks.
pub fn found(run: &Run) -> Option<Ticks> {
    run.bests().last().map(|best| match run.header().rules.measure() {
        Measure::Depth => best.depth.into(),
        Measure::Z => run.map().unwrap().unit().ticks(best.cost),
    })
}
