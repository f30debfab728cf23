//! Lays out runs once, and gives the scene of any moment as a pure function of that.

mod cast;
mod duel;
mod field;
mod lane;
mod options;
mod page;
mod places;
mod race;
mod sheet;
mod solo;

pub use options::{Layout, Options, Panel};
use searchreel_traces::diff::Diff;
use searchreel_traces::{Error, Map, Result, Run};
pub use solo::Fault;

use self::page::Page;
use crate::geometry::Rect;
use crate::panels::header::Header;
use crate::panels::legend::Legend;
use crate::scene::{Film, Hotspot, Scene, Size};
use crate::timeline::{Moment, Timeline};

/// What is on a stage.
trait Act: Sync {
    fn title(&self) -> String;

    fn scene(&self, moment: Moment, options: &Options) -> Scene;

    fn hotspots(&self, _moments: &[Moment], _options: &Options) -> Vec<Hotspot> {
        Vec::new()
    }
}

/// A [`Film`] of runs, or of a map by itself.
///
/// Making one lays everything out, and fails if the [`Options`] give a size that no frame can have
/// or name a node that the first run lacks.
pub struct Stage<'a> {
    act: Box<dyn Act + 'a>,
    timeline: Timeline,
    options: Options,
}

impl<'a> Stage<'a> {
    /// One run.
    pub fn run(run: &'a Run, options: &Options) -> Result<Self> {
        Self::new(&[run], None, options, |_| Box::new(solo::Solo::new(run, None, options)))
    }

    /// One run, with a fault marked on the frame of its step.
    pub fn fault(run: &'a Run, fault: Fault, options: &Options) -> Result<Self> {
        Self::new(&[run], Some(fault.step), options, |_| {
            Box::new(solo::Solo::new(run, Some(fault), options))
        })
    }

    /// The two runs of a comparison side by side, and at the end on one map and in one tree.
    pub fn diff(runs: [&'a Run; 2], diff: &Diff<'_>, options: &Options) -> Result<Self> {
        Self::new(&runs, duel::parting(diff), options, |timeline| {
            Box::new(duel::Duel::new(runs, diff, timeline.closes(), options))
        })
    }

    /// Two to six runs side by side. Runs of the same algorithm are told apart by their `names`.
    pub fn race(runs: &[&'a Run], names: &[String], options: &Options) -> Result<Self> {
        if !(2..=6).contains(&runs.len()) {
            return Err(Error::new(format!("a race has 2 to 6 runs, not {}", runs.len())));
        }
        Self::new(runs, None, options, |_| Box::new(race::Race::new(runs, names, options)))
    }

    /// One frame of a map by itself, with its costs and its own estimates.
    pub fn map(map: &'a Map, options: &Options) -> Result<Self> {
        let mut options = options.clone();
        options.selection.span = crate::Span::Closing;
        Self::new(&[], None, &options, |_| Box::new(sheet::Sheet::new(map, &options)))
    }

    fn new(
        runs: &[&Run],
        keep: Option<u32>,
        options: &Options,
        act: impl FnOnce(&Timeline) -> Box<dyn Act + 'a>,
    ) -> Result<Self> {
        crate::export::check_size(options.size)?;
        let Size { width, height } = options.size;
        if width.max(height) > 8 * width.min(height) {
            let hint = "one side may be at most 8 times the other";
            return Err(Error::new(format!("a frame cannot be {width} × {height}")).with_hint(hint));
        }
        let nodes = runs.first().map_or(0, |run| run.node_count());
        let named =
            options.highlight.into_iter().chain(options.tree.nudges.iter().map(|(node, _)| *node));
        if let Some(node) = named.max().filter(|node| node.0 >= nodes) {
            let hint = format!("the run has {nodes} nodes, numbered from 0 as they are queued");
            return Err(Error::new(format!("there is no node {node}")).with_hint(hint));
        }
        let timeline = Timeline::new(runs, &options.selection, keep);
        Ok(Self { act: act(&timeline), timeline, options: options.clone() })
    }

    /// Whether steps were left out because there were too many for a frame each.
    pub fn is_thinned(&self) -> bool {
        self.timeline.thinned
    }
}

impl Film for Stage<'_> {
    fn size(&self) -> Size {
        self.options.size
    }

    fn frame_count(&self) -> usize {
        self.timeline.moments.len()
    }

    fn scene(&self, frame: usize) -> Scene {
        self.act.scene(self.timeline.moments[frame], &self.options)
    }

    fn step(&self, frame: usize) -> u32 {
        self.timeline.moments[frame].step
    }

    fn title(&self) -> String {
        self.act.title()
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        self.act.hotspots(&self.timeline.moments, &self.options)
    }
}

/// Lays out panels on a page with room for each of `legends`. The panels' own legend depends on how
/// they turn out, and their room on its height, so they are laid out again if it proves taller.
fn with_page<T>(
    header: Header,
    legends: &[Legend],
    options: &Options,
    lay_out: impl Fn(Rect) -> (T, Legend),
) -> (Page, T, Legend) {
    let mut page = Page::new(header, legends, options);
    loop {
        let (panels, legend) = lay_out(page.body);
        if page.has_room_for(&legend, options) {
            return (page, panels, legend);
        }
        page = Page::new(page.header, &[legend], options);
    }
}
