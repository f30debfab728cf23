//! One step of a run, and the way back from a run to its events.

use super::marks::Mark;
use super::{NONE, Node, Run};
use crate::Result;
use crate::event::{Event, Fate, NodeId, Pop, Ruling, Sink, Skip, Verdict};
use crate::map::LandmarkId;

/// A step of a [`Run`]. Step 0, the opening, has no active node.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    run: &'a Run,
    number: u32,
}

/// A stored event, or the shorthand for one.
enum Entry {
    Event(Event),
    /// With the number that the next node to be queued gets.
    Neighbour(Fate, NodeId),
}

impl<'a> Step<'a> {
    #[inline]
    pub(super) fn new(run: &'a Run, number: u32) -> Self {
        Self { run, number }
    }

    /// Its number.
    #[inline]
    pub fn number(self) -> u32 {
        self.number
    }

    #[inline]
    fn node_in(self, column: &[u32]) -> Option<Node<'a>> {
        let id = column[self.number as usize];
        (id != NONE).then(|| self.run.node(NodeId(id)))
    }

    /// The active node.
    #[inline]
    pub fn node(self) -> Option<Node<'a>> {
        self.node_in(&self.run.steps.node)
    }

    /// The verdict on the active node.
    #[inline]
    pub fn verdict(self) -> Option<Verdict> {
        (self.number > 0).then(|| self.run.steps.verdict[self.number as usize])
    }

    /// The node that beat the active one.
    #[inline]
    pub fn rival(self) -> Option<Node<'a>> {
        self.node_in(&self.run.steps.rival)
    }

    #[inline]
    fn pushes(self) -> std::ops::Range<u32> {
        let (firsts, row) = (&self.run.steps.first_push, self.number as usize);
        firsts[row]..firsts.get(row + 1).copied().unwrap_or(self.run.node_count())
    }

    /// The number of nodes queued up to the end of this step.
    #[inline]
    pub fn node_count(self) -> u32 {
        self.pushes().end
    }

    /// The nodes that it queued.
    #[inline]
    pub fn pushed(self) -> impl DoubleEndedIterator<Item = Node<'a>> + ExactSizeIterator {
        self.pushes().map(move |id| self.run.node(NodeId(id)))
    }

    /// The neighbours that it skipped.
    pub fn skipped(self) -> impl Iterator<Item = Skip> {
        self.events().filter_map(|event| match event {
            Event::Skip(skip) => Some(skip),
            _ => None,
        })
    }

    /// What became of the active node's neighbours, from the first on in the map's order, as far as
    /// the shorthand covers them. Far quicker than [`skipped`](Self::skipped); any other skip is
    /// among the [`extras`](Self::extras).
    #[inline]
    pub fn fates(self) -> impl Iterator<Item = Fate> {
        self.marks().iter().filter_map(|mark| match mark {
            Mark::Neighbour(fate) => Some(*fate),
            _ => None,
        })
    }

    /// Its events that [`Node`], [`Step`] and [`fates`](Self::fates) do not tell in full: every
    /// drop, meeting, restart, note and set of details, and unusual pops, skips and verdicts.
    #[inline]
    pub fn extras(self) -> impl Iterator<Item = &'a Event> {
        let whole = &self.run.whole;
        let first = match whole.last().is_some_and(|last| last.0 >= self.number)
            && self.marks().contains(&Mark::Whole)
        {
            true => whole.partition_point(|(step, _)| *step < self.number),
            false => whole.len(),
        };
        whole[first..].iter().take_while(move |(step, _)| *step == self.number).map(|(_, it)| it)
    }

    #[inline]
    fn marks(self) -> &'a [Mark] {
        self.run.marks.of(self.number)
    }

    fn entries(self) -> impl Iterator<Item = Entry> {
        let mut extras = self.extras().peekable();
        let pop = self.node().filter(|_| !matches!(extras.peek(), Some(Event::Pop(_))));
        let mut next = NodeId(self.run.steps.first_push[self.number as usize]);
        let rest = self.marks().iter().filter_map(move |&mark| {
            let node = next;
            next.0 += u32::from(matches!(mark, Mark::Push | Mark::Neighbour(Fate::Queued)));
            Some(Entry::Event(match mark {
                Mark::Neighbour(fate) => return Some(Entry::Neighbour(fate, node)),
                Mark::Push => Event::Push(self.run.node(node).push()),
                Mark::Verdict => {
                    Event::Verdict(Ruling::new(self.verdict()?, self.rival().map(Node::id)))
                }
                Mark::Whole => extras.next()?.clone(),
            }))
        });
        pop.map(|node| Entry::Event(Event::Pop(Pop::new(node.id())))).into_iter().chain(rest)
    }

    /// Its events in order, with every shorthand spelled out. The run's end belongs to no step.
    pub fn events(self) -> impl Iterator<Item = Event> {
        let mut neighbours = Vec::new();
        if let (Some(map), Some(node), Some(_)) = (self.run.map(), self.node(), self.fates().next())
        {
            map.ways(node.at(), node.side(), &mut neighbours);
        }
        let mut neighbours = neighbours.into_iter();
        let last_queued = move |at: LandmarkId, before: NodeId| {
            let nodes = self.run.nodes_at(at);
            nodes[..nodes.partition_point(|&node| node < before)].last().copied()
        };
        self.entries().filter_map(move |entry| match entry {
            Entry::Event(event) => Some(event),
            Entry::Neighbour(fate, next) => {
                let at = neighbours.next()?.at;
                Some(spell_out(fate, at, || self.run.node(next).push(), || last_queued(at, next)))
            }
        })
    }
}

/// The event that a shorthand stands for.
pub(super) fn spell_out(
    fate: Fate,
    at: LandmarkId,
    child: impl FnOnce() -> crate::event::Push,
    last_queued: impl FnOnce() -> Option<NodeId>,
) -> Event {
    let Some(reason) = fate.reason() else { return Event::Push(child()) };
    let rival = if fate == Fate::OnPath { None } else { last_queued() };
    Event::Skip(Skip { at, reason, rival })
}

impl Run {
    /// Sends every event to a sink, in shorthand wherever there is one, and the end if there is one.
    pub fn replay(&self, sink: &mut impl Sink) -> Result<()> {
        for number in 0..=self.step_count() {
            self.step(number).entries().try_for_each(|entry| match entry {
                Entry::Event(event) => sink.event(event),
                Entry::Neighbour(fate, _) => sink.neighbour(fate),
            })?;
        }
        self.end.clone().map_or(Ok(()), |end| sink.event(Event::End(end)))
    }
}
