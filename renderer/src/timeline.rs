//! Which moments of a run become frames. Frames are chosen before any is drawn.

use std::ops::RangeInclusive;

use searchreel_traces::Run;
use searchreel_traces::explain::ends_layer;

/// Up to this many frames, every chosen step gets one.
const EVERY_STEP_UP_TO: usize = 1000;
/// Past that, this many frames are spread over the run.
const SPREAD_FRAMES: usize = 300;

/// How far into a step a frame is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// Before the step: which node is next?
    Question,
    Taken,
    Judged,
    /// The last part of a step told in parts: its children are queued.
    Queued,
    /// The whole step at once; for step 0, the opening.
    Whole,
    /// After the last step of a layer.
    Layer,
    /// After the last step: the result.
    Closing,
}

/// What a frame shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Moment {
    pub step: u32,
    pub phase: Phase,
}

/// What earns a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Pace {
    /// Each step.
    #[default]
    Step,
    /// Each step that extends a node or reaches a goal.
    Extension,
    /// The last step of each depth, contour of z + h, or round.
    Layer,
    /// Each part of each step: take out, judge, queue the children.
    Detail,
}

/// Which part of a run to show.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Span {
    /// The opening, the steps and the result.
    #[default]
    Whole,
    /// These steps; step 0 is the opening.
    Steps(RangeInclusive<u32>),
    /// Only the question before this step.
    Question(u32),
    /// Only the result.
    Closing,
}

/// How to thin the frames out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Sampling {
    /// Keep all up to 1,000 steps, and past that spread 300 frames over the run.
    #[default]
    Automatic,
    /// Keep every nth step.
    Every(std::num::NonZeroUsize),
    /// Spread at most this many frames over the run.
    Frames(std::num::NonZeroUsize),
}

/// The choice of frames.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Selection {
    /// Which part of the run.
    pub span: Span,
    /// What earns a frame.
    pub pace: Pace,
    /// How to thin the frames out.
    pub sampling: Sampling,
    /// Whether a "which node is next?" frame comes before each step.
    pub quiz: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Timeline {
    pub moments: Vec<Moment>,
    /// Whether frames were left out without being asked to.
    pub thinned: bool,
}

impl Timeline {
    /// The frames of runs in lockstep. However they are thinned, the step `keep` stays among them.
    pub fn new(runs: &[&Run], selection: &Selection, keep: Option<u32>) -> Self {
        let last = runs.iter().map(|run| run.step_count()).max().unwrap_or(0);
        let closing = Moment { step: last, phase: Phase::Closing };
        let (range, opens, closes) = match &selection.span {
            Span::Whole => (1..=last, true, true),
            Span::Steps(steps) => {
                (1.max(*steps.start())..=last.min(*steps.end()), *steps.start() == 0, false)
            }
            Span::Question(step) if (1..=last).contains(step) => {
                return Self {
                    moments: vec![Moment { step: *step, phase: Phase::Question }],
                    thinned: false,
                };
            }
            Span::Question(_) | Span::Closing => {
                return Self { moments: vec![closing], thinned: false };
            }
        };
        let earns = |step: u32| {
            runs.iter()
                .any(|run| step <= run.step_count() && earns_frame(run, step, selection.pace))
        };
        // At most paces every step earns a frame, and there may be millions: those are not listed.
        let listed: Option<Vec<u32>> = matches!(selection.pace, Pace::Extension | Pace::Layer)
            .then(|| range.clone().filter(|&step| earns(step)).collect());
        let count = listed.as_ref().map_or(range.clone().count(), Vec::len);
        let nth =
            |index: usize| listed.as_ref().map_or(range.start() + index as u32, |it| it[index]);
        // At most `most` of the steps, evenly spaced and ending with the last.
        let spread = |most: usize| {
            let most = most.min(count);
            (1..=most).map(|i| nth(i * count / most - 1)).collect()
        };
        let most_parts =
            usize::from(selection.quiz) + if selection.pace == Pace::Detail { 3 } else { 1 };
        let room = |frames: usize| {
            frames.saturating_sub(usize::from(opens) + usize::from(closes)) / most_parts
        };
        let thinned = selection.sampling == Sampling::Automatic && count > EVERY_STEP_UP_TO;
        let mut most = usize::MAX;
        let mut steps: Vec<u32> = match selection.sampling {
            Sampling::Automatic => spread(if thinned { room(SPREAD_FRAMES) } else { count }),
            Sampling::Frames(frames) => {
                most = frames.get();
                spread(room(most).max(usize::from(!closes)))
            }
            Sampling::Every(n) => {
                (if opens { n.get() - 1 } else { 0 }..count).step_by(n.get()).map(nth).collect()
            }
        };
        if let Some(step) = keep.filter(|&step| range.contains(&step) && earns(step)) {
            match steps.binary_search(&step) {
                Ok(_) => {}
                Err(place) if matches!(selection.sampling, Sampling::Every(_)) => {
                    steps.insert(place, step);
                }
                Err(place) => steps.iter_mut().skip(place).take(1).for_each(|it| *it = step),
            }
        }
        let mut moments = Vec::new();
        moments.extend(opens.then_some(Moment { step: 0, phase: Phase::Whole }));
        for step in steps {
            moments.extend(phases(runs, step, selection).map(|phase| Moment { step, phase }));
        }
        moments.extend((closes || moments.is_empty()).then_some(closing));
        moments.drain(..moments.len().saturating_sub(most));
        Self { moments, thinned }
    }

    /// Whether the last frame is the result.
    pub fn closes(&self) -> bool {
        self.moments.last().is_some_and(|last| last.phase == Phase::Closing)
    }
}

fn phases(runs: &[&Run], step: u32, selection: &Selection) -> impl Iterator<Item = Phase> {
    let extends = |run: &&Run| {
        step <= run.step_count() && run.step(step).verdict().is_some_and(|it| it.extends())
    };
    let parts: &[Phase] = match selection.pace {
        Pace::Detail if runs.iter().any(extends) => &[Phase::Taken, Phase::Judged, Phase::Queued],
        Pace::Detail => &[Phase::Taken, Phase::Whole],
        Pace::Layer => &[Phase::Layer],
        Pace::Step | Pace::Extension => &[Phase::Whole],
    };
    selection.quiz.then_some(Phase::Question).into_iter().chain(parts.iter().copied())
}

fn earns_frame(run: &Run, step: u32, pace: Pace) -> bool {
    match pace {
        Pace::Step | Pace::Detail => true,
        Pace::Extension => run.step(step).verdict().is_some_and(|verdict| !verdict.prunes()),
        Pace::Layer => ends_layer(run, step),
    }
}
