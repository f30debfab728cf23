//! Rewrites events in shorthand.

use super::RunBuilder;
use crate::Result;
use crate::event::{Event, Fate, Sink};
use crate::header::Header;

/// Passes events on in the one form that [`Run::replay`](super::Run::replay) would give them, so
/// that a trace's bytes do not depend on whether its writer used the shorthand.
#[derive(Debug)]
pub struct Shortener<'a, S> {
    builder: RunBuilder,
    sink: &'a mut S,
}

impl<'a, S: Sink> Shortener<'a, S> {
    /// Stands in front of `sink` for a run with this header.
    pub fn new(header: Header, sink: &'a mut S) -> Result<Self> {
        Ok(Self { builder: RunBuilder::new(header)?, sink })
    }
}

impl<S: Sink> Sink for Shortener<'_, S> {
    fn event(&mut self, mut event: Event) -> Result<()> {
        if let Some(fate) = self.builder.shorthand(&event) {
            return self.neighbour(fate);
        }
        if let Event::Push(push) = &mut event {
            push.h = self.builder.own_h(push);
        }
        self.builder.event(event.clone())?;
        self.sink.event(event)
    }

    fn neighbour(&mut self, fate: Fate) -> Result<()> {
        self.builder.neighbour(fate)?;
        self.sink.neighbour(fate)
    }
}
