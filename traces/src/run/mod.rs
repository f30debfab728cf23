//! A whole trace in memory. The state at any step is a query.
//!
//! Steps count from 1, and step 0 is the opening, in which the roots are queued. "At step n" always
//! means once that step is over.

mod answer;
mod builder;
mod marks;
mod node;
mod plain;
mod queue;
mod ranking;
mod shortener;
mod step;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::OnceLock;

pub use answer::Answer;
pub use builder::RunBuilder;
pub use node::Node;

pub(crate) use plain::PlainStep;
pub use shortener::Shortener;
pub use step::Step;

use crate::event::{End, Event, NodeId, Outcome, Side, Verdict};
use crate::header::Header;
use crate::map::{Landmark, LandmarkId, Map};

/// Stands for "none" in a column of node or step numbers.
const NONE: u32 = u32::MAX;

/// The number of rows that share one entry of a coarse index.
const BLOCK: usize = 256;

/// A column that takes no memory up to its first value.
#[derive(Debug, Clone, Default)]
struct Sparse<T>(Vec<Option<T>>);

impl<T: Copy> Sparse<T> {
    #[inline]
    fn get(&self, row: usize) -> Option<T> {
        *self.0.get(row)?
    }

    /// Rows are set in order.
    fn set(&mut self, row: usize, value: Option<T>) {
        if value.is_some() {
            self.0.resize(row, None);
            self.0.push(value);
        }
    }
}

#[derive(Debug, Clone, Default)]
struct Nodes {
    parent: Vec<u32>,
    at: Vec<LandmarkId>,
    z: Vec<f64>,
    depth: Vec<u32>,
    /// The step in which it left the queue, by any door.
    left: Vec<u32>,
    h: Sparse<f64>,
    f: Sparse<f64>,
    backward: Sparse<()>,
    replaces: Sparse<u32>,
}

impl Nodes {
    /// Fills the columns that every node has, and its side.
    #[inline(always)]
    fn push(&mut self, parent: u32, at: LandmarkId, side: Side, z: f64, depth: u32) {
        if side == Side::Backward {
            self.backward.set(self.at.len(), Some(()));
        }
        self.parent.push(parent);
        self.at.push(at);
        self.z.push(z);
        self.depth.push(depth);
        self.left.push(NONE);
    }

    #[inline]
    fn side(&self, row: usize) -> Side {
        if self.backward.get(row).is_some() { Side::Backward } else { Side::Forward }
    }
}

/// One row for each step, the opening included.
#[derive(Debug, Clone, Default)]
struct Steps {
    node: Vec<u32>,
    verdict: Vec<Verdict>,
    rival: Vec<u32>,
    first_push: Vec<u32>,
}

/// A path to a goal that was better than all before it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Best {
    /// The step that found it.
    pub step: u32,
    /// The goal node, or the forward half of a meeting.
    pub node: NodeId,
    /// The backward half of a meeting.
    pub backward: Option<NodeId>,
    /// Its z.
    pub cost: f64,
    /// Its number of connections.
    pub depth: u32,
}

/// A round of iterative deepening.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Round {
    /// The step at whose end it began.
    pub step: u32,
    /// The first node queued in it.
    pub first_node: NodeId,
    /// Its bound.
    pub bound: Option<f64>,
}

/// How many steps gave each verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Tally([u32; Verdict::ALL.len()]);

impl Tally {
    /// The steps with this verdict.
    pub fn of(&self, verdict: Verdict) -> u32 {
        self.0[verdict as usize]
    }

    /// The nodes extended, dead ends included.
    pub fn extended(&self) -> u32 {
        Verdict::ALL.iter().filter(|it| it.extends()).map(|&it| self.of(it)).sum()
    }

    /// The nodes cut.
    pub fn pruned(&self) -> u32 {
        Verdict::ALL.iter().filter(|it| it.prunes()).map(|&it| self.of(it)).sum()
    }

    /// Counts one more step.
    #[inline]
    pub fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }
}

/// The nodes of each landmark, in the order they were queued.
#[derive(Debug, Clone)]
struct ByLandmark {
    starts: Vec<u32>,
    nodes: Vec<NodeId>,
}

/// A recorded search.
#[derive(Debug, Clone, Default)]
pub struct Run {
    header: Header,
    /// The header's landmarks, then those that events added.
    landmarks: Vec<Landmark>,
    nodes: Nodes,
    steps: Steps,
    marks: marks::Marks,
    /// Events that the columns cannot hold, each with its step.
    whole: Vec<(u32, Event)>,
    /// The step of each departure from the queue other than a pop.
    drops: Vec<u32>,
    bests: Vec<Best>,
    rounds: Vec<Round>,
    end: Option<End>,
    /// The tally before each block of steps.
    tallies: Vec<Tally>,
    /// The latest `left` in each block of nodes; empty while the run is being built.
    last_to_leave: Vec<u32>,
    by_landmark: OnceLock<ByLandmark>,
    queue_index: queue::QueueIndex,
}

impl Run {
    /// The map, the problem and the rules.
    #[inline]
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Sets [`Header::z_inferred`], which a reader knows only at the end.
    pub(crate) fn mark_z_inferred(&mut self) {
        self.header.z_inferred = true;
    }

    /// The map, if the trace has one.
    #[inline]
    pub fn map(&self) -> Option<&Map> {
        self.header.map.as_deref()
    }

    /// The number of landmarks, the map's and the run's own.
    pub fn landmark_count(&self) -> usize {
        self.map().map_or(0, Map::landmark_count) + self.landmarks.len()
    }

    /// A landmark that the map lacks; none for the map's own.
    pub fn own_landmark(&self, at: LandmarkId) -> Option<&Landmark> {
        self.landmarks.get(at.index().checked_sub(self.map().map_or(0, Map::landmark_count))?)
    }

    /// A landmark's name.
    pub fn name(&self, at: LandmarkId) -> Cow<'_, str> {
        match (self.own_landmark(at), self.map()) {
            (Some(landmark), _) => Cow::Borrowed(&landmark.name),
            (None, Some(map)) => map.name(at),
            (None, None) => unreachable!("the builder admits only known landmarks"),
        }
    }

    /// Alphabetical order, with the map's landmarks before the run's own.
    pub fn compare_names(&self, a: LandmarkId, b: LandmarkId) -> Ordering {
        let own = |at: LandmarkId| self.own_landmark(at).map(|landmark| &landmark.name);
        match (own(a), own(b), self.map()) {
            (None, None, Some(map)) => map.compare_names(a, b),
            (a, b, _) => a.cmp(&b),
        }
    }

    /// The number of nodes ever queued.
    #[inline]
    pub fn node_count(&self) -> u32 {
        self.nodes.at.len() as u32
    }

    /// A node. Its methods panic unless it is below [`node_count`](Self::node_count).
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    /// Every node, in the order they were queued: parents come before their children.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.node_count()).map(|id| self.node(NodeId(id)))
    }

    /// The nodes at a landmark, in the order they were queued.
    pub fn nodes_at(&self, at: LandmarkId) -> &[NodeId] {
        let index = self.by_landmark.get_or_init(|| {
            let mut starts = vec![0u32; self.landmark_count() + 2];
            self.nodes.at.iter().for_each(|at| starts[at.index() + 2] += 1);
            (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
            let mut nodes = vec![NodeId(0); self.nodes.at.len()];
            for node in self.nodes() {
                let next = &mut starts[node.at().index() + 1];
                nodes[*next as usize] = node.id();
                *next += 1;
            }
            ByLandmark { starts, nodes }
        });
        &index.nodes[index.starts[at.index()] as usize..index.starts[at.index() + 1] as usize]
    }

    /// The number of steps, not counting the opening.
    #[inline]
    pub fn step_count(&self) -> u32 {
        self.steps.node.len().saturating_sub(1) as u32
    }

    /// A step, or for 0 the opening. Its methods panic past [`step_count`](Self::step_count).
    #[inline]
    pub fn step(&self, number: u32) -> Step<'_> {
        Step::new(self, number)
    }

    /// Every step from 1 on.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = Step<'_>> + ExactSizeIterator {
        (1..self.step_count() + 1).map(|number| self.step(number))
    }

    /// The verdicts given up to and including a step.
    pub fn tally(&self, step: u32) -> Tally {
        let block = (step as usize / BLOCK).min(self.tallies.len().saturating_sub(1));
        let mut tally = self.tallies.get(block).copied().unwrap_or_default();
        self.steps.verdict[..=step as usize][(block * BLOCK).max(1)..]
            .iter()
            .for_each(|&verdict| tally.add(verdict));
        tally
    }

    /// Each improvement of the best path, by the algorithm's measure, in order.
    pub fn bests(&self) -> &[Best] {
        &self.bests
    }

    /// The best path found up to and including a step.
    pub fn best(&self, step: u32) -> Option<&Best> {
        self.bests[..self.bests.partition_point(|best| best.step <= step)].last()
    }

    /// The landmarks of a best path, from the start to the goal.
    pub fn path_of(&self, best: &Best) -> Vec<LandmarkId> {
        let mut path = self.node(best.node).path();
        if let Some(backward) = best.backward {
            path.extend(self.node(backward).lineage().skip(1).map(Node::at));
        }
        path
    }

    /// The rounds that restarts began, in order.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The round that a node was queued in.
    pub fn round_of(&self, node: NodeId) -> Option<&Round> {
        self.rounds[..self.rounds.partition_point(|round| round.first_node <= node)].last()
    }

    /// The closing event; none if the trace ends early.
    pub fn end(&self) -> Option<&End> {
        self.end.as_ref()
    }

    /// How the run ended.
    pub fn outcome(&self) -> Outcome {
        self.end().map_or(Outcome::Incomplete, |end| end.outcome)
    }

    /// The first node whose path is exactly this one.
    pub fn find_path(&self, path: &[LandmarkId]) -> Option<Node<'_>> {
        let mut candidates = self.nodes_at(*path.last()?).iter().map(|&id| self.node(id));
        candidates.find(|node| {
            node.depth() as usize + 1 == path.len()
                && node.lineage().map(Node::at).eq(path.iter().rev().copied())
        })
    }

    /// `a + b`, exactly if the run has a unit.
    #[inline]
    pub fn add(&self, a: f64, b: f64) -> f64 {
        self.header.unit.map_or(a + b, |unit| unit.add(a, b))
    }
}
