//! A frame as a display list, in pixels of the output. Exporters only translate it.

use std::sync::Arc;

pub(crate) use crate::gamut::Gamut;
use crate::geometry::{Point, Rect};

/// An opaque colour. Nothing is translucent, since PowerPoint cannot show that and GIF cannot hold it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// The colour a fraction `t` of the way to `other`.
    pub(crate) fn toward(self, other: Self, t: f32) -> Self {
        let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * t).round() as u8;
        Self(std::array::from_fn(|i| mix(self.0[i], other.0[i])))
    }
}

/// A line with round ends and corners, centred on its path.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub colour: Colour,
    /// Its width.
    pub width: f32,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f32; 2]>,
}

/// How a closed shape is painted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint {
    /// The inside.
    pub fill: Option<Colour>,
    /// The outline.
    pub stroke: Option<Stroke>,
}

/// The weight of text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Weight {
    /// Regular.
    Regular,
    /// Bold.
    Bold,
}

/// One line of text in one style.
#[derive(Debug, Clone, PartialEq)]
pub struct Text {
    /// The left end of the baseline.
    pub at: Point,
    /// The characters.
    pub string: Arc<str>,
    /// The em size.
    pub size: f32,
    /// The weight.
    pub weight: Weight,
    /// The colour.
    pub colour: Colour,
}

/// A picture that changes only by pixels taking on new colours as time passes. One plane serves
/// every frame of a dense panel, so that a frame costs no more than its pixels.
#[derive(Debug)]
pub struct Plane {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The colours that inks stand for.
    pub palette: Vec<Colour>,
    /// Each pixel's ink before any layer covers it, row by row.
    pub base: Vec<u8>,
    /// A pixel shows the last of these that has reached it.
    pub layers: Vec<Layer>,
}

/// One coat of a [`Plane`].
#[derive(Debug)]
pub struct Layer {
    /// The time from which each pixel has it; `u32::MAX` for never.
    pub from: Vec<u32>,
    /// Each pixel's ink.
    pub ink: Vec<u8>,
}

/// Shared, unchanging data that is equal only to itself, so that comparing frames stays cheap.
#[derive(Debug)]
pub struct Shared<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Something to draw.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// A rectangle, with the radius of its corners.
    Rect(Rect, f32, Paint),
    /// A circle, by its centre and radius.
    Circle(Point, f32, Paint),
    /// A closed polygon.
    Polygon(Vec<Point>, Paint),
    /// An open line through points.
    Line(Vec<Point>, Stroke),
    /// Many lines that appear in many frames, such as the streets of a town.
    Lines(Shared<[Vec<Point>]>, Stroke),
    /// Text.
    Text(Text),
    /// An opaque plane, one pixel to a pixel.
    Image {
        /// Its top left corner, on whole pixels.
        at: Point,
        /// The plane.
        plane: Shared<Plane>,
        /// The time to show.
        time: u32,
    },
}

/// What an item stands for. No two items of a scene share a key, and an item that stands for the
/// same thing in another frame has the same key there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(pub u64);

/// A shape with an identity.
#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    /// What it stands for.
    pub key: Key,
    /// What to draw.
    pub shape: Shape,
    /// How it comes in, when there are in-between frames and the frame before lacks it.
    pub entrance: Entrance,
}

/// How a new item comes in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Entrance {
    /// At once, where it belongs.
    Appear,
    /// As part of a figure that is centred on `to` and grows there out of the point `from`.
    /// A line keeps its first point and draws itself out.
    Grow {
        /// Where the figure starts, with no size.
        from: Point,
        /// Where it ends.
        to: Point,
    },
}

/// The size of a frame in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

/// One frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    /// The colour behind everything.
    pub background: Colour,
    /// What to draw, back to front.
    pub items: Vec<Item>,
    /// What the frame says, for speaker notes and alternative text.
    pub caption: String,
    /// The colours that formats with a palette keep exact.
    pub(crate) gamut: Gamut,
}

impl Scene {
    /// A frame. PNG, GIF and MP4 make their palettes from the colours of these items.
    pub fn new(background: Colour, items: Vec<Item>, caption: String) -> Self {
        Self { gamut: Gamut::of(background, &items), background, items, caption }
    }
}

/// A place that can be clicked to reveal more.
#[derive(Debug, Clone, PartialEq)]
pub struct Hotspot {
    /// Where.
    pub area: Rect,
    /// The frames in which it is there.
    pub frames: std::ops::Range<usize>,
    /// What it is, in words.
    pub label: String,
    /// What to draw over the frame once it is clicked.
    pub overlay: Vec<Shape>,
}

/// Frames of one size. Each is a pure function of its number, so they can be drawn in any order,
/// on any thread.
pub trait Film: Sync {
    /// The size of every frame.
    fn size(&self) -> Size;

    /// The number of frames: at least one.
    fn frame_count(&self) -> usize;

    /// A frame.
    fn scene(&self, frame: usize) -> Scene;

    /// The step that a frame shows, for links to a step. It never falls from one frame to the next.
    fn step(&self, frame: usize) -> u32;

    /// What the film is about, in a line.
    fn title(&self) -> String;

    /// The places that an interactive player lets people click.
    fn hotspots(&self) -> Vec<Hotspot> {
        Vec::new()
    }
}
