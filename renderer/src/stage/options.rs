//! What can be chosen about a stage.

use searchreel_traces::NodeId;
use searchreel_traces::explain::Notation;

use crate::canvas::Style;
use crate::panels::tree::TreeOptions;
use crate::scene::Size;
use crate::theme::Theme;
use crate::timeline::Selection;

/// A part of a frame that can be left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    /// The map.
    Map,
    /// The search tree.
    Tree,
    /// The queue and the running totals.
    Queue,
    /// A chart of extensions and queue length by step.
    Chart,
    /// The sentence that explains the step.
    Caption,
    /// What the shapes and colours mean.
    Legend,
}

/// Where the map goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Beside the tree.
    Wide,
    /// Above the tree.
    Stacked,
}

/// How runs are staged.
#[derive(Debug, Clone, PartialEq)]
pub struct Options {
    /// The size of a frame.
    pub size: Size,
    /// The colours.
    pub theme: Theme,
    /// A title in place of the algorithm's name.
    pub title: Option<String>,
    /// What distances are called.
    pub notation: Notation,
    /// The panels to show; by default all that suit the runs, but for the chart.
    pub panels: Option<Vec<Panel>>,
    /// Where the map goes; by default wherever suits the shapes of the frame and the map.
    pub layout: Option<Layout>,
    /// How trees are shown.
    pub tree: TreeOptions,
    /// Whether maps show only the part that was explored.
    pub zoom: bool,
    /// A node of the first run whose path is marked in its tree and on its map.
    pub highlight: Option<NodeId>,
    /// The choice of frames.
    pub selection: Selection,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: Size { width: 1920, height: 1080 },
            theme: Theme::LIGHT,
            title: None,
            notation: Notation::default(),
            panels: None,
            layout: None,
            tree: TreeOptions::default(),
            zoom: false,
            highlight: None,
            selection: Selection::default(),
        }
    }
}

impl Options {
    pub(super) fn shows(&self, panel: Panel) -> bool {
        self.panels.as_ref().map_or(panel != Panel::Chart, |panels| panels.contains(&panel))
    }

    /// Output pixels to the unit.
    pub(super) fn scale(&self) -> f32 {
        self.size.width.min(self.size.height) as f32 / 1080.0
    }

    pub(super) fn style(&self) -> Style<'_> {
        Style { theme: &self.theme, scale: self.scale() }
    }
}
