//! The nodes that a tree panel has room for, each in a slot.

use rustc_hash::FxHashMap;
use searchreel_traces::{LandmarkId, Node, NodeId, Run, Side, Verdict};

use crate::layout::tidy::NO_PARENT;

/// The slot of a node that is not shown.
const HIDDEN: u32 = u32::MAX;

/// Which nodes a tree shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum TreeDetail {
    /// Every node.
    #[default]
    Full,
    /// No detour and no non-optimal node.
    Simplified,
}

impl TreeDetail {
    pub(super) fn shows(self, node: Node<'_>) -> bool {
        self == Self::Full || !matches!(node.verdict(), Some(Verdict::Detour | Verdict::NonOptimal))
    }
}

/// Slots in the order in which they were first filled, so parents come before their children.
///
/// Nodes with the same path share a slot: those of later rounds, and those of a second run.
pub(crate) struct Forest<'a> {
    runs: Vec<&'a Run>,
    pub parents: Vec<u32>,
    /// The first node in each slot, and the first slot that the second run filled.
    firsts: Vec<NodeId>,
    second_from: usize,
    /// The slot of each node of each run; empty if no two nodes share one.
    slots: Vec<Vec<u32>>,
    /// The depth of the roots, and the number of levels below them.
    top: u32,
    pub levels: u32,
}

impl<'a> Forest<'a> {
    fn empty(runs: Vec<&'a Run>, top: u32) -> Self {
        let (parents, firsts, slots) = (Vec::new(), Vec::new(), Vec::new());
        Self { runs, parents, firsts, second_from: usize::MAX, slots, top, levels: 0 }
    }

    /// All that a run's tree ever shows.
    pub fn new(run: &'a Run, detail: TreeDetail) -> Self {
        if run.rounds().len() > 1 || detail == TreeDetail::Simplified {
            return Self::merged(vec![run], detail, |_, at| Some(at));
        }
        let mut forest = Self::empty(vec![run], 0);
        forest.parents.reserve_exact(run.nodes().len());
        forest.firsts.reserve_exact(run.nodes().len());
        for node in run.nodes() {
            forest.add(node, node.parent().map_or(NO_PARENT, |parent| parent.id().0));
        }
        forest
    }

    /// Some of a run's nodes, in order: one and its descendants.
    pub(super) fn part(run: &'a Run, nodes: &[NodeId]) -> Self {
        let mut forest =
            Self::empty(vec![run], nodes.first().map_or(0, |&id| run.node(id).depth()));
        for node in nodes.iter().map(|&id| run.node(id)) {
            let parent = node.parent().and_then(|parent| forest.slot(0, parent.id()));
            forest.add(node, parent.unwrap_or(NO_PARENT));
        }
        forest
    }

    /// The trees of one or two runs as one. `shared` gives the first run's id of a run's landmark.
    pub fn merged(
        runs: Vec<&'a Run>,
        detail: TreeDetail,
        shared: impl Fn(usize, LandmarkId) -> Option<LandmarkId>,
    ) -> Self {
        let mut forest = Self::empty(runs.clone(), 0);
        let shares = runs.len() > 1 || runs.iter().any(|run| run.rounds().len() > 1);
        // Parallel connections give one parent twins, so a slot is never filled twice in one round.
        let mut known: FxHashMap<(u32, LandmarkId, Side, u32), (u32, usize)> = FxHashMap::default();
        let mut round = 0;
        for (index, run) in runs.into_iter().enumerate() {
            if index == 1 {
                forest.second_from = forest.len();
            }
            let mut slots: Vec<u32> = Vec::with_capacity(run.nodes().len());
            let mut restarts = run.rounds().iter().map(|it| it.first_node).peekable();
            round += 1;
            for node in run.nodes() {
                while restarts.next_if(|&first| first <= node.id()).is_some() {
                    round += 1;
                }
                let parent = node.parent().map(|parent| slots[parent.id().index()]);
                if parent == Some(HIDDEN) || !detail.shows(node) {
                    slots.push(HIDDEN);
                    continue;
                }
                let (parent, fresh) = (parent.unwrap_or(NO_PARENT), forest.len() as u32);
                let free = |at: LandmarkId| {
                    (0..).find_map(|twin| {
                        let (slot, used) =
                            known.entry((parent, at, node.side(), twin)).or_insert((fresh, 0));
                        (std::mem::replace(used, round) != round).then_some(*slot)
                    })
                };
                let slot =
                    shared(index, node.at()).filter(|_| shares).and_then(free).unwrap_or(fresh);
                if slot == fresh {
                    forest.add(node, parent);
                }
                slots.push(slot);
            }
            forest.slots.push(slots);
        }
        forest
    }

    fn add(&mut self, node: Node<'_>, parent: u32) {
        self.parents.push(parent);
        self.firsts.push(node.id());
        self.levels = self.levels.max(node.depth() - self.top);
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// The index of the run that first filled a slot.
    pub fn owner(&self, slot: usize) -> usize {
        usize::from(slot >= self.second_from)
    }

    /// The first node in a slot.
    pub fn node(&self, slot: usize) -> Node<'a> {
        self.runs[self.owner(slot)].node(self.firsts[slot])
    }

    pub fn level(&self, slot: usize) -> u32 {
        self.node(slot).depth() - self.top
    }

    pub fn parent(&self, slot: usize) -> Option<usize> {
        Some(self.parents[slot]).filter(|&parent| parent != NO_PARENT).map(|parent| parent as usize)
    }

    /// The slot of a node of one of the runs.
    pub fn slot(&self, run: usize, node: NodeId) -> Option<u32> {
        match self.slots.get(run) {
            Some(slots) => Some(slots[node.index()]).filter(|&slot| slot != HIDDEN),
            None if self.firsts.get(node.index()) == Some(&node) => Some(node.0),
            None => self.firsts.binary_search(&node).ok().map(|slot| slot as u32),
        }
    }

    /// The number of slots that the first run's nodes before this one filled.
    pub fn filled_before(&self, node: u32) -> usize {
        self.firsts[..self.second_from.min(self.len())].partition_point(|first| first.0 < node)
    }
}
