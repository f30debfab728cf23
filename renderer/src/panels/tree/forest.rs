//! The nodes that a tree panel has room for, each in a slot.

use rustc_hash::FxHashMap;
use searchreel_traces::{LandmarkId, Node, NodeId, Run, Side, Verdict};

/// The slot of a node that is not shown, and of the parent of a root.
const NONE: u32 = u32::MAX;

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
    /// None if the slots are just the nodes of one run, which then take no memory here.
    table: Option<Table>,
    /// The depth of the roots, and the number of levels below them.
    top: u32,
    pub levels: u32,
}

#[derive(Default)]
struct Table {
    /// Each slot's parent, and the first node in it.
    parents: Vec<u32>,
    firsts: Vec<NodeId>,
    /// The first slot that the second run filled.
    second_from: Option<usize>,
    /// The slot of each node of each run; empty for a part of a tree.
    slots: Vec<Vec<u32>>,
}

/// A parent's slot, and the landmark and side of a child.
type Branch = (u32, LandmarkId, Side);

/// One of the slots of a branch. The first also counts how many the latest round has filled.
#[derive(Clone, Copy)]
struct Twin {
    slot: u32,
    round: u32,
    count: u32,
}

impl<'a> Forest<'a> {
    fn of(runs: Vec<&'a Run>, table: Option<Table>) -> Self {
        let mut forest = Self { runs, table, top: 0, levels: 0 };
        let depths = || (0..forest.len()).map(|slot| forest.node(slot).depth());
        let (top, bottom) = (depths().next().unwrap_or(0), depths().fold(0, u32::max));
        (forest.top, forest.levels) = (top, bottom - top);
        forest
    }

    /// All that a run's tree ever shows.
    pub fn new(run: &'a Run, detail: TreeDetail) -> Self {
        match run.rounds().len() > 1 || detail == TreeDetail::Simplified {
            true => Self::merged(vec![run], detail, |_, at| Some(at)),
            false => Self::of(vec![run], None),
        }
    }

    /// Some of a run's nodes, in order: one and its descendants.
    pub(super) fn part(run: &'a Run, firsts: Vec<NodeId>) -> Self {
        let parent = |&id: &NodeId| firsts.binary_search(&run.node(id).parent()?.id()).ok();
        let parents = firsts.iter().map(|id| parent(id).map_or(NONE, |it| it as u32)).collect();
        Self::of(vec![run], Some(Table { parents, firsts, ..Table::default() }))
    }

    /// The trees of one or two runs as one. `shared` gives the first run's id of a run's landmark.
    pub fn merged(
        runs: Vec<&'a Run>,
        detail: TreeDetail,
        shared: impl Fn(usize, LandmarkId) -> Option<LandmarkId>,
    ) -> Self {
        let mut table = Table::default();
        let shares = runs.len() > 1 || runs.iter().any(|run| run.rounds().len() > 1);
        // Parallel connections give one parent twins, which are numbered afresh in each round.
        let mut known: FxHashMap<(Branch, u32), Twin> = FxHashMap::default();
        let mut round = 0;
        for (index, run) in runs.iter().enumerate() {
            if index == 1 {
                table.second_from = Some(table.firsts.len());
            }
            let mut slots: Vec<u32> = Vec::with_capacity(run.nodes().len());
            let mut restarts = run.rounds().iter().map(|it| it.first_node).peekable();
            round += 1;
            for node in run.nodes() {
                while restarts.next_if(|&first| first <= node.id()).is_some() {
                    round += 1;
                }
                let parent = node.parent().map(|parent| slots[parent.id().index()]);
                if parent == Some(NONE) || !detail.shows(node) {
                    slots.push(NONE);
                    continue;
                }
                let (parent, fresh) = (parent.unwrap_or(NONE), table.firsts.len() as u32);
                let free = |at: LandmarkId| {
                    let (branch, new) =
                        ((parent, at, node.side()), Twin { slot: fresh, round, count: 0 });
                    let first = known.entry((branch, 0)).or_insert(new);
                    let number = if first.round == round { first.count } else { 0 };
                    (first.round, first.count) = (round, number + 1);
                    known.entry((branch, number)).or_insert(new).slot
                };
                let slot = shared(index, node.at()).filter(|_| shares).map_or(fresh, free);
                if slot == fresh {
                    table.parents.push(parent);
                    table.firsts.push(node.id());
                }
                slots.push(slot);
            }
            table.slots.push(slots);
        }
        Self::of(runs, Some(table))
    }

    pub fn len(&self) -> usize {
        self.table.as_ref().map_or(self.runs[0].node_count() as usize, |table| table.firsts.len())
    }

    /// The index of the run that first filled a slot.
    #[inline]
    pub fn owner(&self, slot: usize) -> usize {
        let second_from = self.table.as_ref().and_then(|table| table.second_from);
        usize::from(second_from.is_some_and(|from| slot >= from))
    }

    /// The first node in a slot.
    #[inline]
    pub fn node(&self, slot: usize) -> Node<'a> {
        let id = self.table.as_ref().map_or(NodeId(slot as u32), |table| table.firsts[slot]);
        self.runs[self.owner(slot)].node(id)
    }

    #[inline]
    pub fn level(&self, slot: usize) -> u32 {
        self.node(slot).depth() - self.top
    }

    #[inline]
    pub fn parent(&self, slot: usize) -> Option<usize> {
        match &self.table {
            Some(table) => (table.parents[slot] != NONE).then_some(table.parents[slot] as usize),
            None => self.node(slot).parent().map(|parent| parent.id().index()),
        }
    }

    /// The parent of each slot.
    pub fn parents(&self) -> Vec<Option<usize>> {
        (0..self.len()).map(|slot| self.parent(slot)).collect()
    }

    /// The slot of a node of one of the runs.
    pub fn slot(&self, run: usize, node: NodeId) -> Option<u32> {
        let Some(table) = &self.table else { return Some(node.0) };
        match table.slots.get(run) {
            Some(slots) => Some(slots[node.index()]).filter(|&slot| slot != NONE),
            None => table.firsts.binary_search(&node).ok().map(|slot| slot as u32),
        }
    }

    /// The number of slots that the nodes before this one filled, in a forest of one run.
    pub fn filled_before(&self, node: u32) -> usize {
        let filled = |table: &Table| table.firsts.partition_point(|first| first.0 < node);
        self.table.as_ref().map_or(node as usize, filled)
    }
}
