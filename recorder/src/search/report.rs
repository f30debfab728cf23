//! The two ways to tell a sink what became of a neighbour.

use searchreel_traces::{Event, Fate, LandmarkId, NodeId, Push, Reason, Result, Sink, Skip};

/// A sink as the loop sees it.
pub(super) trait Report {
    fn event(&mut self, event: Event) -> Result<()>;

    fn queued(&mut self, push: impl FnOnce() -> Push) -> Result<()>;

    /// `holder` is the rival, unless the neighbour is on the path.
    fn skipped(&mut self, at: LandmarkId, fate: Fate, holder: NodeId) -> Result<()>;
}

/// For runs whose every push and skip has a shorthand: nothing is ever spelled out.
pub(super) struct Shorthand<'a, S>(pub &'a mut S);

impl<S: Sink> Report for Shorthand<'_, S> {
    #[inline(always)]
    fn event(&mut self, event: Event) -> Result<()> {
        self.0.event(event)
    }

    #[inline(always)]
    fn queued(&mut self, _: impl FnOnce() -> Push) -> Result<()> {
        self.0.neighbour(Fate::Queued)
    }

    #[inline(always)]
    fn skipped(&mut self, _: LandmarkId, fate: Fate, _: NodeId) -> Result<()> {
        self.0.neighbour(fate)
    }
}

/// For all other runs. On a map, its sink is a [`Shortener`](searchreel_traces::Shortener).
pub(super) struct Longhand<'a>(pub &'a mut dyn Sink);

impl Report for Longhand<'_> {
    fn event(&mut self, event: Event) -> Result<()> {
        self.0.event(event)
    }

    fn queued(&mut self, push: impl FnOnce() -> Push) -> Result<()> {
        self.0.event(Event::Push(push()))
    }

    fn skipped(&mut self, at: LandmarkId, fate: Fate, holder: NodeId) -> Result<()> {
        let (reason, rival) = match fate {
            Fate::Detour => (Reason::Detour, Some(holder)),
            Fate::Visited => (Reason::Visited, Some(holder)),
            _ => (Reason::OnPath, None),
        };
        self.0.event(Event::Skip(Skip { at, reason, rival }))
    }
}
