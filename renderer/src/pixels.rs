//! Paints the planes of dense panels.

use std::sync::Arc;

use crate::canvas::{Canvas, Part, Style};
use crate::geometry::{Point, Rect};
use crate::marks::Look;
use crate::scene::{Colour, Layer, Plane, Shared};
use crate::theme::Theme;

/// The time of what never happens.
const NEVER: u32 = u32::MAX;
/// The number of shades from the first extension to the last.
pub(crate) const SHADES: u8 = 24;

/// A colour of a plane.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ink(u8);

impl Ink {
    pub const PANEL: Self = Self(0);
    pub const LINE: Self = Self(1);
    pub const WATER: Self = Self(2);
    pub const FRONTIER: Self = Self(3);
    pub const DETOUR: Self = Self(4);
    pub const NON_OPTIMAL: Self = Self(5);
    const BOTH: Self = Self(6);
    pub const RULE: Self = Self(7);
    /// Of the part of a tree that is still to come.
    pub const FORESHADOW: Self = Self(8);
    pub const BACKWARD: Self = Self(9);
    const ONLY: u8 = 10;
    const WALLS: u8 = 12;
    const GROUND: u8 = 16;
    const RAMP: u8 = 25;

    /// Of what one or both runs of a comparison extended.
    pub fn compared(look: Look) -> Option<Self> {
        match look {
            Look::Only(run) => Some(Self(Self::ONLY + run as u8)),
            Look::Extended => Some(Self::BOTH),
            _ => None,
        }
    }

    /// Of a pixel that is 1 to 4 quarters wall.
    pub fn wall(quarters: u8) -> Self {
        Self(Self::WALLS + quarters - 1)
    }

    /// Of ground that costs 1 to 9.
    pub fn ground(cost: u8) -> Self {
        Self(Self::GROUND + cost - 1)
    }

    /// Of an extension at `step` of `steps`.
    #[inline]
    pub fn shade(step: u32, steps: u32) -> Self {
        let shade = step.saturating_sub(1) as f32 * (f32::from(SHADES) / steps.max(1) as f32);
        Self(Self::RAMP + (shade as u8).min(SHADES - 1))
    }

    /// Its colour on a thin line, which needs more strength than an area does.
    pub fn line_colour(self, theme: &Theme) -> Colour {
        self.colour(theme).toward(theme.ink, 0.18)
    }

    pub fn colour(self, theme: &Theme) -> Colour {
        let share = |first: u8, count: u8| f32::from(self.0 - first) / f32::from(count);
        match self {
            Self::PANEL => theme.panel,
            Self::LINE => theme.line,
            Self::FORESHADOW => theme.tint(theme.line, 0.3),
            Self::BACKWARD => theme.backward.toward(theme.estimate, 0.2),
            Self::WATER => theme.water,
            Self::FRONTIER => theme.frontier,
            Self::DETOUR => theme.tint(theme.detour, 0.45),
            Self::NON_OPTIMAL => theme.tint(theme.non_optimal, 0.6),
            Self::BOTH => theme.line.toward(theme.muted, 0.15),
            Self::RULE => theme.queued.toward(theme.line, 0.55),
            Self(ink) if ink < Self::WALLS => {
                theme.tint(theme.runs[usize::from(ink - Self::ONLY)], 0.5)
            }
            Self(ink) if ink < Self::GROUND => {
                theme.queued.toward(theme.wall, share(Self::WALLS - 1, 4))
            }
            Self(ink) if ink < Self::RAMP => {
                theme.queued.toward(theme.rough, share(Self::GROUND, 8).sqrt())
            }
            Self(_) => theme.shade(share(Self::RAMP, SHADES - 1)),
        }
    }
}

/// An ink, and the time from which it shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Coat {
    pub from: u32,
    pub ink: Ink,
}

impl Coat {
    pub const NONE: Self = Self { from: NEVER, ink: Ink::PANEL };

    pub fn or_earlier(self, other: Self) -> Self {
        if other.from < self.from { other } else { self }
    }
}

/// A plane in the making.
pub(crate) struct Painter {
    plane: Plane,
    corner: Point,
    scale: f32,
}

impl Painter {
    /// A plane over the whole pixels of `area`.
    pub fn new(area: Rect, layers: usize, style: Style<'_>) -> Self {
        let pixels = area.scaled(style.scale);
        let (width, height) =
            ((pixels.w + 0.01).max(1.0) as u32, (pixels.h + 0.01).max(1.0) as u32);
        let count = width as usize * height as usize;
        let layer = |_| Layer { from: vec![NEVER; count], ink: vec![0; count] };
        let plane = Plane {
            width,
            height,
            palette: (0..Ink::RAMP + SHADES).map(|ink| Ink(ink).colour(style.theme)).collect(),
            base: vec![Ink::PANEL.0; count],
            layers: (0..layers).map(layer).collect(),
        };
        Self { plane, corner: Point::new(pixels.x.round(), pixels.y.round()), scale: style.scale }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.plane.width as usize, self.plane.height as usize)
    }

    pub fn pixel_count(&self) -> usize {
        self.plane.base.len()
    }

    #[inline]
    pub fn base(&mut self, pixel: usize, ink: Ink) {
        self.plane.base[pixel] = ink.0;
    }

    /// Gives a pixel a coat, unless it has an earlier one in that layer.
    #[inline]
    pub fn coat(&mut self, pixel: usize, layer: usize, coat: Coat) {
        let layer = &mut self.plane.layers[layer];
        if coat.from < layer.from[pixel] {
            (layer.from[pixel], layer.ink[pixel]) = (coat.from, coat.ink.0);
        }
    }

    /// Visits the pixels of a segment `thickness` pixels thick.
    #[inline]
    pub fn segment(
        &mut self,
        [a, b]: [Point; 2],
        thickness: usize,
        mut visit: impl FnMut(&mut Self, usize),
    ) {
        let (a, b) = (a * self.scale - self.corner, b * self.scale - self.corner);
        let (width, height) = self.size();
        let count = (b.x - a.x).abs().max((b.y - a.y).abs()) as u32 + 1;
        // Most segments of a huge drawing are shorter than a pixel.
        if count == 1 && thickness == 1 {
            let (x, y) = (b.x as u32 as usize, b.y as u32 as usize);
            if x < width && y < height {
                visit(self, y * width + x);
            }
            return;
        }
        let stride = (b - a) * (count as f32).recip();
        for i in 1..=count {
            let point = a + stride * i as f32;
            let (x, y) = (point.x as u32 as usize, point.y as u32 as usize);
            for row in y..(y + thickness).min(height) {
                (x..(x + thickness).min(width))
                    .for_each(|column| visit(self, row * width + column));
            }
        }
    }

    pub fn finish(self) -> Picture {
        Picture { corner: self.corner, plane: Shared(Arc::new(self.plane)) }
    }
}

/// A plane in its place.
pub(crate) struct Picture {
    corner: Point,
    plane: Shared<Plane>,
}

impl Picture {
    pub fn draw(&self, canvas: &mut Canvas<'_>, time: u32) {
        canvas.figure(Part::Backdrop, 0);
        canvas.image(self.corner, &self.plane, time);
    }
}
