//! Runs a search and reports every step: [`Search`] on a map, [`StateSearch`] on anything else.

mod distances;
mod engine;
mod frontier;
mod heap;
mod heuristic;
mod holders;
mod jump;
mod plan;
mod preset;
mod report;
mod score;
mod space;
mod states;
mod table;
mod tree;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use searchreel_traces::explain::Summary;
use searchreel_traces::map::{Cell, Terrain};
use searchreel_traces::{
    Algorithm, Error, Header, LandmarkId, Map, Prune, Result, Rules, Run, RunBuilder, Shortener,
    Sink,
};

use self::engine::Engine;
use self::jump::Jumps;
use self::plan::Plan;
pub use self::plan::Trust;
pub use self::preset::Preset;
use self::report::{Longhand, Report, Shorthand};
use self::space::{MapSpace, Ways};
pub use self::states::{Solution, StateSearch};

/// A problem on a map, with the rules to solve it by.
#[derive(Debug, Clone)]
pub struct Search {
    map: Arc<Map>,
    header: Header,
    plan: Plan,
    trust: Trust,
    h_remark: Option<String>,
}

impl Search {
    /// Fills in each rule left open, and refuses rules that make no sense together or on this map.
    ///
    /// `heuristic` is `euclidean`, `manhattan`, `octile`, `chebyshev`, `zero`, or `table` for the
    /// map's own. By default h is the table if that was made for these goals, else a distance that
    /// never overestimates. An algorithm that uses no h ignores it.
    pub fn new(
        map: Arc<Map>,
        start: LandmarkId,
        mut goals: Vec<LandmarkId>,
        mut rules: Rules,
        heuristic: Option<&str>,
    ) -> Result<Self> {
        let mut seen = FxHashSet::default();
        goals.retain(|&at| seen.insert(at));
        if goals.is_empty() {
            return Err(Error::new("the search has no goal").with_hint("name one with --to"));
        }
        check_end(&map, start, "start")?;
        goals.iter().try_for_each(|&at| check_end(&map, at, "goal"))?;
        let ways = match &map.terrain {
            Terrain::Graph(graph) => 2 * graph.connections().len(),
            Terrain::Grid(grid) => grid.cells().len() * if grid.moves().diagonals { 8 } else { 4 },
        };
        let plan = Plan::settle(&mut rules, (ways + goals.len()) as u64)?;
        if plan.algorithm == Algorithm::Jps {
            Jumps::new(&map)?;
        }
        let back_to = plan.bidirectional.then_some(start);
        let choice = plan.uses_h.then(|| heuristic::choose(&map, &goals, back_to, heuristic));
        let (heuristic, trust, h_remark) = match choice.transpose()? {
            Some(choice) => (Some(choice.heuristic), choice.trust, Some(choice.remark)),
            None => (None, Trust::Consistent, None),
        };
        let header = Header {
            map: Some(Arc::clone(&map)),
            start: Some(start),
            goals,
            rules,
            heuristic,
            unit: Some(map.unit()),
            ..Header::default()
        };
        Ok(Self { map, header, plan, trust, h_remark })
    }

    /// What its trace begins with: the map, the problem, every rule, and h.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Which h it uses and where that overestimates, in a line; none if the algorithm uses no h.
    pub fn describe_h(&self) -> Option<&str> {
        self.h_remark.as_deref()
    }

    /// Searches, and sends every event to `sink`, the end included.
    pub fn run(&self, sink: &mut impl Sink) -> Result<Summary> {
        let Plan { algorithm, bidirectional, keep_ties, prune, .. } = self.plan;
        // A kept tie, or the other side, makes the node last queued at a landmark differ from its
        // holder.
        let names_other_rivals = match prune {
            Prune::Early => keep_ties || bidirectional,
            Prune::Visited => bidirectional,
            Prune::Detours | Prune::Extended | Prune::None => false,
        };
        if algorithm == Algorithm::Jps || names_other_rivals {
            return self.run_longhand(&mut Shortener::new(self.header.clone(), sink)?);
        }
        match (&self.map.terrain, self.plan == self.plan.lean()) {
            _ if bidirectional => self.follow::<false>(&*self.map, Shorthand(sink)),
            (Terrain::Graph(graph), _) => self.follow::<false>(graph, Shorthand(sink)),
            (Terrain::Grid(grid), false) => self.follow::<false>(grid, Shorthand(sink)),
            (Terrain::Grid(grid), true) => self.follow::<true>(grid, Shorthand(sink)),
        }
    }

    /// Searches, and keeps the whole run in memory.
    pub fn record(&self) -> Result<Run> {
        let mut builder = RunBuilder::new(self.header.clone())?;
        self.run(&mut builder)?;
        Ok(builder.finish())
    }

    fn run_longhand(&self, sink: &mut dyn Sink) -> Result<Summary> {
        match self.plan.algorithm {
            Algorithm::Jps => self.follow::<false>(Jumps::new(&self.map)?, Longhand(sink)),
            _ => self.follow::<false>(&*self.map, Longhand(sink)),
        }
    }

    fn follow<const LEAN: bool>(&self, ways: impl Ways, report: impl Report) -> Result<Summary> {
        let (mut space, unit) = (MapSpace::new(&self.map, &self.header, ways), self.map.unit());
        let engine = Engine::<_, _, LEAN>::new(self.plan, &self.header, unit, &mut space, report);
        Ok(engine.run(self.trust)?.summary(&self.header.rules, unit, &space))
    }
}

fn check_end(map: &Map, at: LandmarkId, role: &str) -> Result<()> {
    if !map.contains(at) {
        return Err(Error::new(format!("the {role} is not on the map")));
    }
    match map.grid().map(|grid| grid.cells()[at.index()]) {
        Some(Cell::WALL) => Err(Error::new(format!("the {role}, {}, is a wall", map.name(at)))),
        _ => Ok(()),
    }
}
