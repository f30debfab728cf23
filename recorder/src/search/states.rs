//! Searches with no map: states of any type, discovered through a closure.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use searchreel_traces::cost::MAX_TICKS;
use searchreel_traces::explain::Summary;
use searchreel_traces::map::{Landmark, Neighbour};
use searchreel_traces::{
    Algorithm, Error, GoalTest, Header, LandmarkId, Result, Rules, Run, RunBuilder, Side, Sink,
    Ticks, Unit,
};

use super::engine::Engine;
use super::plan::{Plan, Trust};
use super::report::Longhand;
use super::space::Space;
use super::tree::Entry;

/// Costs are rounded to this many decimals, which lets a path cost up to 10⁹.
const DECIMALS: u8 = 6;

type Question<'a, T, Answer> = Box<dyn Fn(&T) -> Answer + 'a>;

/// A search over states of any type. Each state that it meets becomes a landmark of the trace.
///
/// ```
/// use searchreel_recorder::search::StateSearch;
/// use searchreel_traces::{Algorithm, Rules};
///
/// let rules = Rules { algorithm: Some(Algorithm::Bfs), ..Rules::default() };
/// let search = StateSearch::new(1, |&n| [(n + 1, 1.0), (n * 2, 1.0)], |&n| n == 10, rules)?;
/// let run = search.record()?;
/// let path: Vec<_> = run.answer().unwrap().path.iter().map(|&at| run.name(at)).collect();
/// assert_eq!(path, ["1", "2", "4", "5", "10"]);
/// # Ok::<(), searchreel_traces::Error>(())
/// ```
pub struct StateSearch<'a, T> {
    start: T,
    successors: Question<'a, T, Vec<(T, f64)>>,
    is_goal: Question<'a, T, bool>,
    h: Question<'a, T, f64>,
    trust: Trust,
    name: Question<'a, T, String>,
    rules: Rules,
    plan: Plan,
}

/// What a [`StateSearch`] found.
#[derive(Debug, Clone, PartialEq)]
pub struct Solution<T> {
    /// The states from the start to the best goal.
    pub path: Option<Vec<T>>,
    /// The result and the effort it took.
    pub summary: Summary,
}

impl<'a, T: Clone + Eq + Hash + Debug> StateSearch<'a, T> {
    /// `successors` gives the states that follow one, each with the cost of getting there: 0 or
    /// more, counted to six decimals. Rules left open get their defaults; h is 0, and a state is
    /// named as `{:?}` prints it.
    pub fn new<I: IntoIterator<Item = (T, f64)>>(
        start: T,
        successors: impl Fn(&T) -> I + 'a,
        is_goal: impl Fn(&T) -> bool + 'a,
        mut rules: Rules,
    ) -> Result<Self> {
        let plan = Plan::settle(&mut rules, 0)?;
        let needs_a_map = [
            (plan.algorithm == Algorithm::Jps, "jump point search"),
            (plan.bidirectional, "a two-sided search"),
            (plan.goal_test == GoalTest::Queued, "testing for a goal when it is queued"),
        ];
        if let Some((_, what)) = needs_a_map.into_iter().find(|&(asked, _)| asked) {
            return Err(Error::new(format!("{what} needs a map")));
        }
        Ok(Self {
            start,
            successors: Box::new(move |state| successors(state).into_iter().collect()),
            is_goal: Box::new(is_goal),
            h: Box::new(|_| 0.0),
            trust: Trust::Consistent,
            name: Box::new(|state| format!("{state:?}")),
            rules,
            plan,
        })
    }

    /// Sets h. With no map to hold it against, a path is called optimal on your word: `trust`.
    #[must_use]
    pub fn with_h(self, h: impl Fn(&T) -> f64 + 'a, trust: Trust) -> Self {
        Self { h: Box::new(h), trust, ..self }
    }

    /// Sets how states are named. No two may share a name.
    #[must_use]
    pub fn with_names(self, name: impl Fn(&T) -> String + 'a) -> Self {
        Self { name: Box::new(name), ..self }
    }

    /// What its trace begins with.
    pub fn header(&self) -> Header {
        Header {
            landmarks: vec![Landmark::named((self.name)(&self.start))],
            start: Some(LandmarkId(0)),
            rules: self.rules.clone(),
            unit: Some(Unit::new(DECIMALS)),
            ..Header::default()
        }
    }

    /// Searches, and sends every event to `sink`, the end included.
    pub fn run(&self, sink: &mut impl Sink) -> Result<Solution<T>> {
        let (header, unit) = (self.header(), Unit::new(DECIMALS));
        let mut space = States {
            search: self,
            unit,
            states: IndexSet::default(),
            names: IndexSet::default(),
            estimates: Vec::new(),
            introduced: 1,
        };
        space.identify(self.start.clone())?;
        let engine =
            Engine::<_, _, false>::new(self.plan, &header, unit, &mut space, Longhand(sink));
        let finished = engine.run(self.trust)?;
        let summary = finished.summary(&self.rules, unit, &space);
        let state = |at: LandmarkId| space.states[at.index()].clone();
        Ok(Solution {
            path: finished.path.map(|path| path.into_iter().map(state).collect()),
            summary,
        })
    }

    /// Searches, and keeps the whole run in memory.
    pub fn record(&self) -> Result<Run> {
        let mut builder = RunBuilder::new(self.header())?;
        self.run(&mut builder)?;
        Ok(builder.finish())
    }
}

/// The states met so far, numbered in that order.
struct States<'s, 'a, T> {
    search: &'s StateSearch<'a, T>,
    unit: Unit,
    states: IndexSet<T, FxBuildHasher>,
    names: IndexSet<String, FxBuildHasher>,
    estimates: Vec<Ticks>,
    /// How many of them the trace knows.
    introduced: u32,
}

impl<T: Clone + Eq + Hash> States<'_, '_, T> {
    fn identify(&mut self, state: T) -> Result<LandmarkId> {
        if let Some(at) = self.states.get_index_of(&state) {
            return Ok(LandmarkId(at as u32));
        }
        let (at, is_new) = self.names.insert_full((self.search.name)(&state));
        let name = &self.names[at];
        if !is_new {
            return Err(Error::new(format!("two different states are named {name:?}")));
        }
        let h = if self.search.plan.uses_h { (self.search.h)(&state) } else { 0.0 };
        self.in_range(h, 0, || format!("h of {name}"))?;
        self.states.insert(state);
        self.estimates.push(self.unit.ticks_down(h));
        Ok(LandmarkId(at as u32))
    }

    /// Fails unless `value` can be added to `z`.
    fn in_range(&self, value: f64, z: Ticks, what: impl FnOnce() -> String) -> Result<()> {
        match value >= 0.0 && value <= self.unit.value(MAX_TICKS - z) {
            true => Ok(()),
            false => Err(Error::new(format!("{} is {value:?}", what()))
                .with_hint("costs and h must be 0 or more, and an h or a whole path at most 1e9")),
        }
    }
}

impl<'s, 'a, T: Clone + Eq + Hash> Space for States<'s, 'a, T> {
    const H_IN_HEADER: bool = false;

    fn landmark_count(&self) -> usize {
        self.introduced as usize
    }

    fn neighbours(
        &mut self,
        node: &Entry,
        _: LandmarkId,
    ) -> Result<impl Iterator<Item = Neighbour> + use<'s, 'a, T>> {
        let successors = (self.search.successors)(&self.states[node.at.index()]);
        let ways = successors.into_iter().map(|(state, cost)| {
            let at = self.identify(state)?;
            let what = || format!("the cost from {} to {}", self.name(node.at), self.name(at));
            self.in_range(cost, node.z, what)?;
            Ok(Neighbour { at, ticks: self.unit.ticks(cost) })
        });
        Ok(ways.collect::<Result<Vec<_>>>()?.into_iter())
    }

    fn introduce(&mut self, at: LandmarkId) -> Option<Landmark> {
        (at.0 == self.introduced).then(|| {
            self.introduced += 1;
            Landmark::named(self.name(at))
        })
    }

    fn h(&self, at: LandmarkId, _: Side) -> Ticks {
        self.estimates[at.index()]
    }

    fn is_goal(&self, at: LandmarkId, _: Side) -> bool {
        (self.search.is_goal)(&self.states[at.index()])
    }

    fn name(&self, at: LandmarkId) -> String {
        self.names[at.index()].clone()
    }

    fn compare_names(&self, a: LandmarkId, b: LandmarkId) -> Ordering {
        self.names[a.index()].cmp(&self.names[b.index()])
    }
}
