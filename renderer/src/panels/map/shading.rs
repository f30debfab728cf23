//! What each landmark shows on a map that is too large for a mark on each.

use fixedbitset::FixedBitSet;
use searchreel_traces::{LandmarkId, Node, Run, Side, Verdict};

use crate::marks::Look;
use crate::pixels::{Coat, Ink};
use crate::view::arrivals;

#[derive(Clone, Copy)]
pub(crate) enum Shading<'a> {
    /// A map by itself.
    Blank,
    /// When a run first queued each landmark, and when it was done with it.
    Run(&'a Run),
    /// An unchanging look for each landmark.
    Fixed(&'a [Look]),
}

/// The coats of each landmark, or of each group that shares a pixel. A group is queued with the
/// first of its landmarks and settled with the last, so that the frontier shows at any scale.
pub(super) struct Patches {
    queued: Vec<u32>,
    pub settled: Vec<Coat>,
}

impl Patches {
    /// A patch's coats, one to a layer.
    pub fn coats(&self, patch: usize) -> [Coat; 2] {
        [Coat { from: self.queued[patch], ink: Ink::FRONTIER }, self.settled[patch]]
    }
}

impl Shading<'_> {
    /// `count` patches, of which `patch` gives a landmark's, if it has one.
    pub(super) fn patches(
        self,
        count: usize,
        patch: impl Fn(LandmarkId) -> Option<usize> + Sync,
    ) -> Patches {
        let (mut queued, mut settled) = (vec![Coat::NONE.from; count], vec![Coat::NONE; count]);
        match self {
            Self::Blank => {}
            Self::Run(run) => {
                rayon::join(
                    || queue(run, &mut queued, &patch),
                    || settle(run, &mut settled, &patch),
                );
            }
            Self::Fixed(looks) => {
                for (patch, ink) in inks(looks).filter_map(|(at, ink)| Some((patch(at)?, ink))) {
                    settled[patch] = settled[patch].or_earlier(Coat { from: 0, ink });
                }
            }
        }
        Patches { queued, settled }
    }

    /// A landmark's look where there is no run to ask.
    pub(super) fn look(self, at: LandmarkId) -> Look {
        match self {
            Self::Fixed(looks) => looks[at.index()],
            _ => Look::Queued,
        }
    }

    /// The landmarks that ever get a coat, some of them more than once.
    pub(super) fn reached(&self) -> Box<dyn Iterator<Item = LandmarkId> + '_> {
        match self {
            Self::Blank => Box::new(std::iter::empty()),
            Self::Run(run) => Box::new(run.nodes().map(Node::at)),
            Self::Fixed(looks) => Box::new(inks(looks).map(|(at, _)| at)),
        }
    }
}

fn inks(looks: &[Look]) -> impl Iterator<Item = (LandmarkId, Ink)> {
    (0..).map(LandmarkId).zip(looks).filter_map(|(at, &look)| Some((at, Ink::compared(look)?)))
}

fn queue(run: &Run, queued: &mut [u32], patch: impl Fn(LandmarkId) -> Option<usize>) {
    let (mut arrival, mut seen) = (arrivals(run), FixedBitSet::with_capacity(queued.len()));
    for node in run.nodes() {
        if let Some(patch) = patch(node.at()).filter(|&patch| !seen.put(patch)) {
            queued[patch] = arrival(node.id());
        }
    }
}

/// A landmark is settled when it is first extended, and until then when it is cut.
fn settle(run: &Run, settled: &mut [Coat], patch: impl Fn(LandmarkId) -> Option<usize>) {
    let last = run.step_count();
    let [mut extended, mut cut] =
        [(); 2].map(|()| FixedBitSet::with_capacity(run.landmark_count()));
    for step in run.steps() {
        let Some((node, verdict)) = step.node().zip(step.verdict()) else { continue };
        let (at, from) = (node.at().index(), step.number());
        let ink = match verdict {
            Verdict::Extended | Verdict::DeadEnd | Verdict::Goal if !extended.put(at) => {
                match node.side() == Side::Backward && verdict != Verdict::Goal {
                    true => Ink::BACKWARD,
                    false => Ink::shade(from, last),
                }
            }
            _ if extended.contains(at) => continue,
            Verdict::NonOptimal => {
                cut.insert(at);
                Ink::NON_OPTIMAL
            }
            _ if !cut.put(at) => Ink::LINE,
            _ => continue,
        };
        if let Some(patch) = patch(node.at()) {
            settled[patch] = Coat { from, ink };
        }
    }
    if run.node_count() > last + run.queue_len(last) {
        // Some nodes were dropped, and a landmark that had no others must not stay queued.
        let is_open = |at: usize| !extended.contains(at) && !cut.contains(at);
        for node in run.nodes().filter(|node| is_open(node.at().index())) {
            if let Some((patch, from)) = patch(node.at()).zip(node.left())
                && (settled[patch] == Coat::NONE || settled[patch].from < from)
            {
                settled[patch] = Coat { from, ink: Ink::LINE };
            }
        }
    }
}
