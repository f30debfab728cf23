//! Colours and sizes. Sizes are in pixels of a frame whose shorter side is 1080.

use crate::scene::{Colour, Weight};

/// No text is smaller than this.
pub(crate) const SMALLEST_TEXT: f32 = 16.0;
/// Between the frame's edge and its contents.
pub(crate) const MARGIN: f32 = 48.0;
/// Between panels.
pub(crate) const GUTTER: f32 = 20.0;
/// Between a panel's edge and its heading or table.
pub(crate) const PADDING: f32 = 24.0;
/// The radius of a panel's corners.
pub(crate) const CORNER: f32 = 14.0;
/// The height that a panel's heading takes.
pub(crate) const HEADING_HEIGHT: f32 = 56.0;

/// A size, weight and colour of text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Font {
    pub size: f32,
    pub weight: Weight,
    pub colour: Colour,
}

impl Font {
    pub const fn regular(size: f32, colour: Colour) -> Self {
        Self { size, weight: Weight::Regular, colour }
    }

    pub const fn bold(size: f32, colour: Colour) -> Self {
        Self { size, weight: Weight::Bold, colour }
    }

    /// The bold font of this size, for measuring only.
    pub const fn gauge(size: f32) -> Self {
        Self::bold(size, hex(0))
    }

    pub fn width(self, text: &str) -> f32 {
        crate::text::width(text, self.size, self.weight)
    }

    /// `text`, cut short with an ellipsis if it is wider than `width`.
    pub fn fit(self, text: &str, width: f32) -> String {
        // No character worth showing is narrower than a fifth of the size.
        let most = (width.max(0.0) * 5.0 / self.size) as usize + 1;
        let ends: Vec<usize> = text.char_indices().map(|(i, _)| i).take(most + 1).collect();
        if ends.len() <= most && self.width(text) <= width {
            return text.to_owned();
        }
        let cut = |end: usize| format!("{}…", text[..end].trim_end());
        let fitting = ends.partition_point(|&end| self.width(&cut(end)) <= width);
        fitting.checked_sub(1).map_or_else(String::new, |last| cut(ends[last]))
    }
}

/// The colours of a frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Theme {
    pub(crate) background: Colour,
    pub(crate) panel: Colour,
    pub(crate) panel_edge: Option<Colour>,
    pub(crate) ink: Colour,
    pub(crate) muted: Colour,
    /// Connections and branches.
    pub(crate) line: Colour,
    /// Text on a strong colour.
    pub(crate) on_strong: Colour,
    /// Text on a bright colour.
    pub(crate) on_bright: Colour,
    pub(crate) queued: Colour,
    pub(crate) extended: Colour,
    pub(crate) backward: Colour,
    pub(crate) active: Colour,
    pub(crate) detour: Colour,
    pub(crate) non_optimal: Colour,
    pub(crate) cut: Colour,
    pub(crate) goal: Colour,
    pub(crate) goal_edge: Colour,
    pub(crate) best: Colour,
    pub(crate) estimate: Colour,
    pub(crate) highlight: Colour,
    pub(crate) wall: Colour,
    pub(crate) water: Colour,
    /// The dearest ground.
    pub(crate) rough: Colour,
    /// Queued cells in a pixel image.
    pub(crate) frontier: Colour,
    /// From the first extension to the last.
    pub(crate) ramp: [Colour; 3],
    /// One for each run of a comparison.
    pub(crate) runs: [Colour; 6],
}

const fn hex(rgb: u32) -> Colour {
    Colour::hex(rgb)
}

impl Theme {
    /// Dark on white.
    pub const LIGHT: Self = Self {
        background: hex(0xffffff),
        panel: hex(0xf5f7fa),
        panel_edge: None,
        ink: hex(0x1b2230),
        muted: hex(0x596477),
        line: hex(0xc2c9d4),
        on_strong: hex(0xffffff),
        on_bright: hex(0x1b2230),
        queued: hex(0xffffff),
        extended: hex(0xd7dee8),
        backward: hex(0xd5c3f0),
        active: hex(0x1e90ff),
        detour: hex(0xffa01e),
        non_optimal: hex(0xd62f2f),
        cut: hex(0x8c4a9e),
        goal: hex(0xffd92e),
        goal_edge: hex(0xb38a00),
        best: hex(0xffd92e),
        estimate: hex(0x7a4cc4),
        highlight: hex(0xd6219c),
        wall: hex(0x4a5466),
        water: hex(0xc5e2f7),
        rough: hex(0xc9a877),
        frontier: hex(0xe0529c),
        ramp: [hex(0xb7e4a6), hex(0x5fc0b0), hex(0x5d7fb9)],
        runs: [
            hex(0x0072b2),
            hex(0xe06c00),
            hex(0x00966e),
            hex(0xc2519a),
            hex(0x6b4fbb),
            hex(0x7a6a3a),
        ],
    };

    /// Light on near-black.
    pub const DARK: Self = Self {
        background: hex(0x11151c),
        panel: hex(0x1c222d),
        ink: hex(0xeef2f7),
        muted: hex(0xa3aec0),
        line: hex(0x4c576a),
        queued: hex(0x11151c),
        extended: hex(0x434e61),
        backward: hex(0x57428a),
        non_optimal: hex(0xe04343),
        cut: hex(0xa05cb5),
        goal_edge: hex(0xffe98a),
        best: hex(0xe6bf1f),
        estimate: hex(0xc0a2f7),
        highlight: hex(0xff6ec7),
        wall: hex(0x7d889b),
        water: hex(0x1b3c5c),
        rough: hex(0x70562e),
        frontier: hex(0xff7ab8),
        ramp: [hex(0x23505f), hex(0x2a8f80), hex(0x9bd8a0)],
        runs: [
            hex(0x3d9be0),
            hex(0xe87f1f),
            hex(0x1fab80),
            hex(0xd46bb0),
            hex(0x9179e0),
            hex(0xa8965a),
        ],
        ..Self::LIGHT
    };

    /// Greys on white, for handouts.
    pub const PRINT: Self = Self {
        panel: hex(0xffffff),
        panel_edge: Some(hex(0xb4b4b4)),
        ink: hex(0x000000),
        muted: hex(0x484848),
        line: hex(0xa8a8a8),
        on_bright: hex(0x000000),
        extended: hex(0xdcdcdc),
        backward: hex(0xababab),
        active: hex(0x000000),
        detour: hex(0xb4b4b4),
        non_optimal: hex(0x555555),
        cut: hex(0x6e6e6e),
        goal: hex(0xffffff),
        goal_edge: hex(0x000000),
        best: hex(0xb9b9b9),
        estimate: hex(0x303030),
        highlight: hex(0x404040),
        wall: hex(0x3a3a3a),
        water: hex(0xf0f0f0),
        rough: hex(0xbdbdbd),
        frontier: hex(0x000000),
        ramp: [hex(0xe6e6e6), hex(0xbcbcbc), hex(0x858585)],
        runs: [
            hex(0x000000),
            hex(0x808080),
            hex(0x404040),
            hex(0x9a9a9a),
            hex(0x606060),
            hex(0x202020),
        ],
        ..Self::LIGHT
    };

    /// A wash of `colour` on a panel.
    pub(crate) fn tint(&self, colour: Colour, strength: f32) -> Colour {
        self.panel.toward(colour, strength)
    }

    /// Behind the rows that have just joined the queue.
    pub(crate) fn wash(&self) -> Colour {
        self.tint(self.active, 0.15)
    }

    /// The shade of an extension a fraction `t` of the way through a run.
    pub(crate) fn shade(&self, t: f32) -> Colour {
        let [first, middle, last] = self.ramp;
        if t < 0.5 { first.toward(middle, 2.0 * t) } else { middle.toward(last, 2.0 * t - 1.0) }
    }
}
