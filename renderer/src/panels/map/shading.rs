//! What each landmark shows on a map that is too large for a mark on each.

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

/// The coats of a landmark, or of several that share a pixel. They are queued with the first of
/// them and settled with the last, so that the frontier shows at any scale.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    queued: u32,
    pub settled: Coat,
}

impl Patch {
    const BARE: Self = Self { queued: Coat::NONE.from, settled: Coat::NONE };

    /// Its coats, one to a layer.
    pub fn coats(self) -> [Coat; 2] {
        [Coat { from: self.queued, ink: Ink::FRONTIER }, self.settled]
    }

    #[inline]
    fn settle(&mut self, coat: Coat) {
        // Adding 1 makes "never" the earliest time.
        if coat.from >= self.settled.from.wrapping_add(1) {
            self.settled = coat;
        }
    }
}

/// How far a run has got with a landmark.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Open,
    Cut,
    Extended,
}

impl Shading<'_> {
    /// `count` patches, of which `patch` gives a landmark's, if it has one.
    pub(super) fn patches(
        self,
        count: usize,
        patch: impl Fn(LandmarkId) -> Option<usize>,
    ) -> Vec<Patch> {
        let mut patches = vec![Patch::BARE; count];
        match self {
            Self::Blank => {}
            Self::Run(run) => follow(run, &mut patches, patch),
            Self::Fixed(looks) => {
                for (at, ink) in inks(looks) {
                    let coat = Coat { from: 0, ink };
                    patch(at).into_iter().for_each(|patch| patches[patch].settle(coat));
                }
            }
        }
        patches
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

/// Goes through a run. A landmark is settled when it is first extended, and until then when it is cut.
fn follow(run: &Run, patches: &mut [Patch], patch: impl Fn(LandmarkId) -> Option<usize>) {
    let mut arrival = arrivals(run);
    for node in run.nodes() {
        if let Some(patch) = patch(node.at()).filter(|&it| patches[it].queued == Patch::BARE.queued)
        {
            patches[patch].queued = arrival(node.id());
        }
    }
    let (last, mut progress) = (run.step_count(), vec![Progress::Open; run.landmark_count()]);
    for step in run.steps() {
        let from = step.number();
        let Some((node, verdict)) = step.node().zip(step.verdict()) else { continue };
        let at = node.at();
        let (now, ink) = match (progress[at.index()], verdict) {
            (Progress::Extended, _) => continue,
            (_, Verdict::Extended | Verdict::DeadEnd) if node.side() == Side::Backward => {
                (Progress::Extended, Ink::BACKWARD)
            }
            (_, Verdict::Extended | Verdict::DeadEnd | Verdict::Goal) => {
                (Progress::Extended, Ink::shade(from, last))
            }
            (_, Verdict::NonOptimal) => (Progress::Cut, Ink::NON_OPTIMAL),
            (Progress::Open, _) => (Progress::Cut, Ink::LINE),
            (Progress::Cut, _) => continue,
        };
        progress[at.index()] = now;
        patch(at).into_iter().for_each(|patch| patches[patch].settle(Coat { from, ink }));
    }
    if run.node_count() > last + run.queue_len(last) {
        // Some nodes were dropped, and a landmark that had no others must not stay queued.
        for node in run.nodes().filter(|node| progress[node.at().index()] == Progress::Open) {
            if let Some((patch, from)) = patch(node.at()).zip(node.left()) {
                patches[patch].settle(Coat { from, ink: Ink::LINE });
            }
        }
    }
}
