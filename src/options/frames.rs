//! Flags that say which frames there are, and what they show.

use std::num::NonZeroUsize;

use searchreel_renderer::export::{Format, Target};
use searchreel_renderer::scene::Film;
use searchreel_renderer::{
    Layout, Options, Pace, Panel, Sampling, Selection, Span, Stage, TreeDetail, TreeOptions,
};
use searchreel_traces::explain::{Notation, StepRange, count};
use searchreel_traces::{Error, Result, Run};

use super::choice::one_of;
use super::export::ExportOptions;
use super::look::LookOptions;
use crate::console::Console;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Frames")]
pub struct FrameOptions {
    /// Only these steps, both ends included; step 0 is the opening
    #[arg(long, value_name = "A..B")]
    steps: Option<StepRange>,
    /// Only this step
    #[arg(long, value_name = "N", conflicts_with = "steps")]
    step: Option<u32>,
    /// Only every Nth step
    #[arg(long, value_name = "N")]
    every: Option<NonZeroUsize>,
    /// At most N frames, spread over the run [default: all, or 300 past 1,000 steps]
    #[arg(long, value_name = "N", conflicts_with = "every")]
    frames: Option<NonZeroUsize>,
    /// A frame for each step, each extension, each depth or contour, or each part of a step
    #[arg(long, value_parser = one_of([
        ("step", Pace::Step), ("extension", Pace::Extension), ("layer", Pace::Layer), ("detail", Pace::Detail)
    ]))]
    pace: Option<Pace>,
    /// Ask "which node is next?" before each step
    #[arg(long)]
    quiz: bool,

    #[command(flatten)]
    look: LookOptions,
    /// Call distances z, h and z + h, or g, h and f [default: z]
    #[arg(long, value_name = "z|g")]
    pub notation: Option<Notation>,
    /// What to show; the rest take the freed room [default: all but chart]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of([
        ("map", Panel::Map), ("tree", Panel::Tree), ("queue", Panel::Queue), ("chart", Panel::Chart),
        ("caption", Panel::Caption), ("legend", Panel::Legend)
    ]))]
    panels: Option<Vec<Panel>>,
    /// The map beside the tree, or above it [default: whichever suits]
    #[arg(long, value_parser = one_of([("wide", Layout::Wide), ("stacked", Layout::Stacked)]))]
    layout: Option<Layout>,
    /// A simplified tree has no detour or non-optimal nodes [default: full]
    #[arg(long, value_parser = one_of([("full", TreeDetail::Full), ("simplified", TreeDetail::Simplified)]))]
    tree: Option<TreeDetail>,
    /// Show only the explored part of the map
    #[arg(long)]
    zoom: bool,
    /// Show only the active part of a crowded tree, at a readable size
    #[arg(long)]
    follow: bool,

    #[command(flatten)]
    pub export: ExportOptions,
}

impl FrameOptions {
    /// The stage's options. A single picture shows the result, unless a step is named.
    pub fn options(&self, runs: &[&Run], target: &Target) -> Result<Options> {
        let last = runs.iter().map(|run| run.step_count()).max().unwrap_or(0);
        let steps = match (self.step, self.steps) {
            (Some(step), _) if step > last => {
                let hint = format!("steps go from 0, the opening, to {last}");
                return Err(Error::new(format!("there is no step {step}")).with_hint(hint));
            }
            (Some(step), _) => Some(step..=step),
            (None, range) => range.map(|range| range.within(last)).transpose()?,
        };
        let several = steps.as_ref().is_some_and(|it| it.start() != it.end())
            || self.every.is_some()
            || self.frames.is_some_and(|it| it.get() > 1);
        if target.is_single_frame() && several {
            let hint = "choose one with --step N, or write to a folder";
            return Err(Error::new(format!("{target} holds one frame, but several are asked for"))
                .with_hint(hint));
        }
        let span = match (steps, target.is_single_frame()) {
            (Some(steps), true) if self.quiz && *steps.start() > 0 => {
                Span::Question(*steps.start())
            }
            (Some(steps), _) => Span::Steps(steps),
            (None, true) => Span::Closing,
            (None, false) => Span::Whole,
        };
        let sampling = self.every.map(Sampling::Every).or(self.frames.map(Sampling::Frames));
        // One step is shown whether or not the pace would pass over it.
        let pace = self.pace.filter(|&pace| pace == Pace::Detail || self.step.is_none());
        let options = Options {
            notation: self.notation.unwrap_or_default(),
            panels: self.panels.clone(),
            layout: self.layout,
            tree: TreeOptions {
                detail: self.tree.unwrap_or_default(),
                follow: self.follow,
                nudges: Vec::new(),
            },
            zoom: self.zoom,
            selection: Selection {
                span,
                pace: pace.unwrap_or_default(),
                sampling: sampling.unwrap_or_default(),
                quiz: self.quiz,
            },
            ..self.look.options()
        };
        let drawn = |panel: &Panel| match panel {
            Panel::Map => runs.iter().all(|run| run.map().is_some()),
            Panel::Tree | Panel::Queue | Panel::Chart => true,
            Panel::Caption | Panel::Legend => false,
        };
        match &options.panels {
            Some(panels) if !panels.iter().any(drawn) => {
                Err(Error::new("--panels leaves nothing to draw").with_hint(
                    "list tree, queue or chart, or map if the trace has one or --map gives it one",
                ))
            }
            _ => Ok(options),
        }
    }

    /// Stages and writes the frames, and says what was written.
    pub fn write<'a>(
        &self,
        target: &Target,
        options: &Options,
        stage: impl Fn(&Options) -> Result<Stage<'a>>,
        console: Console,
    ) -> Result<String> {
        // The player can switch between the two trees, and starts with the full one.
        let with_tree = |detail| Options {
            tree: TreeOptions { detail, ..options.tree.clone() },
            ..options.clone()
        };
        let switches = target.format() == Format::Html && options.tree.detail == TreeDetail::Full;
        let film = stage(options)?;
        let other = switches.then(|| stage(&with_tree(TreeDetail::Simplified))).transpose()?;
        let written =
            self.export.write(target, &film, other.as_ref().map(|it| it as &dyn Film), console)?;
        Ok(match film.is_thinned() {
            true => format!(
                "Wrote {written}, spread over {} steps; --every 1 gives a frame for each.",
                count(film.step(film.frame_count() - 1) - film.step(0))
            ),
            false => format!("Wrote {written}."),
        })
    }
}
