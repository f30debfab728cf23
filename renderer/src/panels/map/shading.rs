//! What each landmark shows on a map that is too large for a mark on each.

use searchreel_traces::{LandmarkId, Run, Side, Verdict};

use crate::marks::Look;
use crate::pixels::{Coat, Ink, NEVER};

pub(crate) enum Shading {
    /// A map by itself.
    Blank,
    /// When a run first queued each landmark, and when it was done with it.
    Run { queued: Vec<u32>, settled: Vec<Coat> },
    /// An unchanging look for each landmark.
    Fixed(Vec<Look>),
}

impl Shading {
    pub fn of(run: &Run) -> Self {
        let count = run.landmark_count();
        let (mut queued, mut settled) = (vec![NEVER; count], vec![Coat::NONE; count]);
        let last = run.step_count();
        let drops = run.node_count() > last + run.queue_len(last);
        let cut = [Ink::NON_OPTIMAL, Ink::LINE];
        for step in (0..=last).map(|number| run.step(number)) {
            for node in step.pushed() {
                let at = node.at().index();
                queued[at] = queued[at].min(step.number());
                if let Some(from) = node
                    .left()
                    .filter(|_| drops && node.taken().is_none() && settled[at] == Coat::NONE)
                {
                    settled[at] = Coat { from, ink: Ink::LINE };
                }
            }
            let Some((node, verdict)) = step.node().zip(step.verdict()) else { continue };
            let (coat, from) = (&mut settled[node.at().index()], step.number());
            if *coat == Coat::NONE || cut.contains(&coat.ink) {
                let ink = match verdict {
                    Verdict::Extended | Verdict::DeadEnd if node.side() == Side::Backward => {
                        Ink::BACKWARD
                    }
                    Verdict::Extended | Verdict::DeadEnd | Verdict::Goal => Ink::shade(from, last),
                    Verdict::NonOptimal => Ink::NON_OPTIMAL,
                    _ if *coat == Coat::NONE => Ink::LINE,
                    _ => continue,
                };
                *coat = Coat { from, ink };
            }
        }
        Self::Run { queued, settled }
    }

    /// A landmark's coats, one to a layer.
    #[inline]
    pub fn coats(&self, at: LandmarkId) -> [Coat; 2] {
        let always = |ink: Ink| [Coat::NONE, Coat { from: 0, ink }];
        match self {
            Self::Run { queued, settled } => {
                [Coat { from: queued[at.index()], ink: Ink::FRONTIER }, settled[at.index()]]
            }
            _ => match self.look(at) {
                Look::Only(run) => always(Ink::only(run)),
                Look::Extended if matches!(self, Self::Fixed(_)) => always(Ink::BOTH),
                _ => [Coat::NONE; 2],
            },
        }
    }

    /// A landmark's look where there is no run to ask.
    pub fn look(&self, at: LandmarkId) -> Look {
        match self {
            Self::Fixed(looks) => looks[at.index()],
            _ => Look::Queued,
        }
    }

    pub fn is_reached(&self, at: LandmarkId) -> bool {
        self.coats(at).iter().any(|coat| coat.from != NEVER)
    }
}
