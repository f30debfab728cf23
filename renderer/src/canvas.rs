//! Where panels draw: it keys their shapes, and scales them from 1080p units to the output.

use crate::gamut::Use;
use crate::geometry::{Point, Rect};
use crate::scene::{Colour, Entrance, Item, Key, Paint, Plane, Scene, Shape, Shared, Stroke, Text};
use crate::theme::{Font, Theme};

/// From the middle of a capital letter down to its baseline, as a share of the text's size.
const HALF_CAP: f32 = 0.357;

/// The kinds of figure. With a panel and an index, a part makes a key.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Part {
    Frame,
    Backdrop,
    Edge,
    Arrow,
    Highlight,
    Route,
    Ring,
    Node,
    Label,
    Pin,
    Row,
    RowWash,
    Footer,
}

/// The panels of one lane of a frame.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Place {
    Header,
    Map,
    Tree,
    Queue,
    Chart,
    SecondChart,
    Caption,
    Legend,
    Lane,
}

/// Which end of a text its point is at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// The share of a text's width that lies left of its point.
    pub fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Paint {
    pub(crate) const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None }
    }

    pub(crate) const fn outlined(fill: Colour, stroke: Stroke) -> Self {
        Self { fill: Some(fill), stroke: Some(stroke) }
    }

    pub(crate) const fn hollow(stroke: Stroke) -> Self {
        Self { fill: None, stroke: Some(stroke) }
    }
}

impl Stroke {
    pub(crate) const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: None }
    }

    pub(crate) const fn dashed(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: Some([width * 1.2, width * 2.4]) }
    }
}

/// A theme at a scale.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Style<'a> {
    pub theme: &'a Theme,
    /// Output pixels to the unit.
    pub scale: f32,
}

pub(crate) struct Canvas<'a> {
    pub theme: &'a Theme,
    scale: f32,
    items: Vec<Item>,
    lane: u8,
    place: Place,
    key: u64,
    entrance: Entrance,
}

impl<'a> Canvas<'a> {
    pub fn new(Style { theme, scale }: Style<'a>) -> Self {
        let (items, entrance) = (Vec::with_capacity(256), Entrance::Appear);
        Self { theme, scale, items, lane: 0, place: Place::Header, key: 0, entrance }
    }

    pub fn into_scene(self, caption: String) -> Scene {
        let mut scene = Scene::new(self.theme.background, self.items, caption);
        // It comes and goes at every other step, and with a new gamut no pixel can be kept.
        scene.gamut.add(self.theme.wash(), Use::Figure);
        scene
    }

    pub fn into_shapes(self) -> Vec<Shape> {
        self.items.into_iter().map(|item| item.shape).collect()
    }

    /// Moves on to one of the up to 16 lanes of a comparison.
    pub fn lane(&mut self, lane: usize) {
        self.lane = lane as u8;
    }

    /// Moves on to a panel of the lane, and to its frame.
    pub fn place(&mut self, place: Place) {
        self.place = place;
        self.figure(Part::Frame, 0);
    }

    /// Starts a figure: the shapes that follow are keyed by it and by their order in it.
    pub fn figure(&mut self, part: Part, index: u32) {
        let panel = u64::from(self.lane) << 4 | self.place as u64;
        self.key = panel << 56 | (part as u64) << 48 | u64::from(index) << 16;
        self.entrance = Entrance::Appear;
    }

    /// Lets the current figure grow from one point to another when it is new.
    pub fn grow(&mut self, from: Point, to: Point) {
        self.entrance = Entrance::Grow { from: from * self.scale, to: to * self.scale };
    }

    fn push(&mut self, shape: Shape) {
        self.items.push(Item { key: Key(self.key), shape, entrance: self.entrance });
        self.key += 1;
    }

    fn stroke(&self, stroke: Stroke) -> Stroke {
        let dash = stroke.dash.map(|dash| dash.map(|length| length * self.scale));
        Stroke { width: stroke.width * self.scale, dash, ..stroke }
    }

    fn paint(&self, paint: Paint) -> Paint {
        Paint { stroke: paint.stroke.map(|stroke| self.stroke(stroke)), ..paint }
    }

    fn points(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|point| point * self.scale).collect()
    }

    pub fn rect(&mut self, rect: Rect, corner: f32, paint: Paint) {
        self.push(Shape::Rect(rect.scaled(self.scale), corner * self.scale, self.paint(paint)));
    }

    pub fn circle(&mut self, centre: Point, radius: f32, paint: Paint) {
        self.push(Shape::Circle(centre * self.scale, radius * self.scale, self.paint(paint)));
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, paint: Paint) {
        self.push(Shape::Polygon(self.points(points), self.paint(paint)));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, stroke: Stroke) {
        let points = self.points(points);
        if points.len() > 1 {
            self.push(Shape::Line(points, self.stroke(stroke)));
        }
    }

    /// Lines whose points are in output pixels already.
    pub fn lines(&mut self, lines: &Shared<[Vec<Point>]>, stroke: Stroke) {
        if !lines.0.is_empty() {
            self.push(Shape::Lines(lines.clone(), self.stroke(stroke)));
        }
    }

    /// A plane whose corner is in output pixels already.
    pub fn image(&mut self, at: Point, plane: &Shared<Plane>, time: u32) {
        self.push(Shape::Image { at, plane: plane.clone(), time });
    }

    /// Writes a line whose capitals are centred on `at.y`, and gives its width.
    pub fn text(&mut self, at: Point, align: Align, text: &str, font: Font) -> f32 {
        let width = font.width(text);
        let x = at.x - width * align.share();
        if !text.trim().is_empty() {
            self.push(Shape::Text(Text {
                at: Point::new(x, at.y + HALF_CAP * font.size) * self.scale,
                string: text.into(),
                size: font.size * self.scale,
                weight: font.weight,
                colour: font.colour,
            }));
        }
        width
    }
}
