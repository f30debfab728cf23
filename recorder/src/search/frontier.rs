//! The queue, in the cheapest form that gives each order exactly.

use std::cmp::Ordering;

use searchreel_traces::{Order, TieBreak};

use super::heap::Heap;
use super::plan::Plan;
use super::space::Space;
use super::tree::{Entry, Tree};

/// The nodes that wait. Every `order` argument is [`order`].
#[repr(u8)]
pub(super) enum Frontier {
    /// Deepest first. Nodes of one depth are always siblings, so only those need sorting.
    Stack { entries: Vec<Entry>, sorted: usize },
    /// Shallowest first. A layer is sorted, and cut to the beam's width, once it is whole.
    Layers { current: Vec<Entry>, taken: usize, next: Vec<Entry>, width: usize, in_order: bool },
    /// Least key first.
    Ranked(Box<Heap>),
}

/// The order among nodes that depth does not separate: by key, by the tie-break, then by age.
#[inline(always)]
pub(super) fn order(
    tie_break: TieBreak,
    tree: &Tree,
    space: &impl Space,
) -> impl Fn(&Entry, &Entry) -> Ordering {
    let tie = move |a: &Entry, b: &Entry| match tie_break {
        TieBreak::Oldest => Ordering::Equal,
        TieBreak::Newest => b.node.cmp(&a.node),
        TieBreak::Farthest => b.z.cmp(&a.z),
        TieBreak::Landmark => space.compare_names(a.at, b.at),
        TieBreak::Name => tree.compare_paths(a, b, |a, b| space.compare_names(a, b)),
    };
    move |a, b| match a.key == b.key {
        true => tie(a, b).then(a.node.cmp(&b.node)),
        false => a.key.cmp(&b.key),
    }
}

impl Frontier {
    pub fn new(plan: &Plan) -> Self {
        let oldest = plan.tie_break == TieBreak::Oldest;
        match plan.order {
            Order::Deepest | Order::DeepestThenH => Self::Stack { entries: Vec::new(), sorted: 0 },
            Order::Shallowest | Order::ShallowestThenH => Self::Layers {
                current: Vec::new(),
                taken: 0,
                next: Vec::new(),
                width: plan.width.map_or(usize::MAX, |width| width as usize),
                in_order: oldest && plan.order == Order::Shallowest,
            },
            Order::LeastH => Self::Ranked(Box::new(Heap::new(false))),
            Order::LeastZ | Order::LeastSum => {
                Self::Ranked(Box::new(Heap::new(oldest && plan.weight.is_none())))
            }
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry, order: impl Fn(&Entry, &Entry) -> Ordering) {
        match self {
            Self::Stack { entries, .. } | Self::Layers { next: entries, .. } => entries.push(entry),
            Self::Ranked(heap) => heap.push(entry, order),
        }
    }

    /// Now and then, some nodes that will be taken out soon.
    #[inline(always)]
    pub fn upcoming(&self) -> &[Entry] {
        match self {
            Self::Ranked(heap) => heap.upcoming(),
            Self::Stack { .. } | Self::Layers { .. } => &[],
        }
    }

    /// Ends a step's pushes, and returns the nodes that fall outside the beam.
    #[inline(always)]
    pub fn settle(&mut self, order: impl Fn(&Entry, &Entry) -> Ordering) -> &[Entry] {
        match self {
            Self::Stack { entries, sorted } => {
                entries[*sorted..].sort_unstable_by(|a, b| order(b, a));
                *sorted = entries.len();
                &[]
            }
            Self::Layers { current, taken, next, width, in_order }
                if *taken == current.len().min(*width) =>
            {
                std::mem::swap(current, next);
                next.clear();
                *taken = 0;
                if !*in_order {
                    current.sort_unstable_by(order);
                }
                current.get(*width..).unwrap_or_default()
            }
            _ => &[],
        }
    }

    #[inline(always)]
    pub fn pop(&mut self, order: impl Fn(&Entry, &Entry) -> Ordering) -> Option<Entry> {
        match self {
            Self::Stack { entries, sorted } => {
                let entry = entries.pop()?;
                *sorted = entries.len();
                Some(entry)
            }
            Self::Layers { current, taken, .. } => {
                let entry = *current.get(*taken)?;
                *taken += 1;
                Some(entry)
            }
            Self::Ranked(heap) => heap.pop(order),
        }
    }
}
