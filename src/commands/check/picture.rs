//! The picture of a run's first fault.

use searchreel_renderer::{Fault, Options, Span, Stage};
use searchreel_traces::check::Report;
use searchreel_traces::explain::Sentence;
use searchreel_traces::{Result, Run};

/// The run with its first fault marked. A `single` frame is that fault's step, or else the result.
pub fn stage<'a>(
    run: &'a Run,
    report: &Report,
    mut options: Options,
    single: bool,
) -> Result<Stage<'a>> {
    let fault = report.findings.first().map(|finding| Fault {
        step: finding.step.min(run.step_count()),
        caption: Sentence::led(finding.kind.word(), &finding.message),
        node: finding.node,
        landmarks: finding.landmarks.clone(),
        better_path: finding.better_path.clone().unwrap_or_default(),
    });
    if single {
        // One frame need not stay still, so it can close in on what matters.
        (options.zoom, options.tree.follow) = (fault.is_some(), fault.is_some());
        options.selection.span =
            fault.as_ref().map_or(Span::Closing, |it| Span::Steps(it.step..=it.step));
    }
    match fault {
        Some(fault) => Stage::fault(run, fault, &options),
        None => Stage::run(run, &options),
    }
}
