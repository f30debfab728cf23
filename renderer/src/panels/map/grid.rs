//! A grid: a board with a mark on each reached cell, or a pixel image shaded by order of extension.

use std::ops::Range;

use searchreel_traces::LandmarkId;
use searchreel_traces::map::{Cell, Grid};

use super::{Shading, Subject};
use crate::canvas::{Align, Canvas, Part, Style};
use crate::geometry::{Point, Rect};
use crate::marks::{Look, Spot, radius_for};
use crate::pixels::{Ink, Painter, Picture};
use crate::theme::{Font, SMALLEST_TEXT};

/// From this size of cell on, a grid is a board.
const BOARD_CELL: f32 = 30.0;
/// From this size of cell on, its corners have room for its h and its cost.
const ROOMY_CELL: f32 = 120.0;
/// From this many pixels to a cell on, lines part the cells.
const RULED_CELL: f32 = 9.0;
/// Between the grid and its numbers: room for a flag on a cell at the edge.
const AXIS_GAP: f32 = 18.0;

/// The columns and rows on show.
#[derive(Debug, Clone)]
pub(super) struct Window {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
}

impl Window {
    pub fn whole(grid: &Grid) -> Self {
        Self { columns: 0..grid.width(), rows: 0..grid.height() }
    }

    /// The reached cells with a margin, widened toward `aspect` as far as the grid goes.
    pub fn round(grid: &Grid, reached: impl Iterator<Item = LandmarkId>, aspect: f32) -> Self {
        let point = |at| grid.xy(at);
        let bounds =
            Rect::bounding(reached.map(point).map(|(x, y)| Point::new(x as f32, y as f32)));
        let Some(bounds) = bounds.map(|it| super::framed(it, 3.0, aspect)) else {
            return Self::whole(grid);
        };
        let span = |start: f32, size: f32, limit: u32| {
            let size = (size.ceil() as u32 + 1).min(limit);
            let start = (start.max(0.0) as u32).min(limit - size);
            start..start + size
        };
        Self {
            columns: span(bounds.x, bounds.w, grid.width()),
            rows: span(bounds.y, bounds.h, grid.height()),
        }
    }
}

pub(super) struct GridDrawing<'a> {
    grid: &'a Grid,
    window: Window,
    rect: Rect,
    pub cell: f32,
    picture: Picture,
    /// On a board, the cells that are not walls, and the text in their corners.
    pub marked: Vec<LandmarkId>,
    corners: Vec<(Point, Align, String, Font)>,
}

impl<'a> GridDrawing<'a> {
    pub fn new(
        subject: &Subject<'_>,
        grid: &'a Grid,
        window: Window,
        shading: Shading<'_>,
        area: Rect,
        style: Style<'_>,
    ) -> Self {
        let axis = Font::regular(SMALLEST_TEXT, style.theme.muted)
            .width(&window.rows.end.to_string())
            + AXIS_GAP;
        let room = area.split_left(axis, 0.0).1.split_top(AXIS_GAP + 12.0, 0.0).1.grown(-4.0, -4.0);
        let (columns, rows) = (window.columns.len() as f32, window.rows.len() as f32);
        let pixels = (room.w / columns).min(room.h / rows).min(240.0) * style.scale;
        let ruled = pixels >= RULED_CELL;
        let cell = if ruled { pixels.floor() } else { pixels } / style.scale;
        let rect = Rect::around(room.centre(), cell * columns, cell * rows);
        let is_board = cell >= BOARD_CELL;
        let picture = paint(
            grid,
            &window,
            if is_board { Shading::Blank } else { shading },
            (rect, ruled),
            style,
        );
        let cells = window.rows.clone().flat_map(|y| window.columns.clone().map(move |x| (x, y)));
        let open = cells
            .filter_map(|(x, y)| grid.at(x.into(), y.into()))
            .filter(|at| grid.cells()[at.index()] != Cell::WALL);
        let marked = if is_board { open.collect() } else { Vec::new() };
        let mut drawing = Self { grid, window, rect, cell, picture, marked, corners: Vec::new() };
        drawing.corners = drawing.corner_texts(subject, style);
        drawing
    }

    fn corner_texts(
        &self,
        subject: &Subject<'_>,
        style: Style<'_>,
    ) -> Vec<(Point, Align, String, Font)> {
        let mut texts = Vec::new();
        let size = (self.cell * 0.11).clamp(SMALLEST_TEXT, 23.0);
        let inset = Point::new(self.cell / 2.0 - size * 0.4, self.cell / 2.0 - size * 0.8);
        for (&at, centre) in self.marked.iter().filter_map(|at| Some((at, self.point(*at)?))) {
            let font = Font::bold(size, style.theme.estimate);
            if let Some(h) = (subject.estimate)(at).filter(|_| self.cell >= ROOMY_CELL) {
                texts.push((
                    centre - inset,
                    Align::Left,
                    font.fit(&format!("h {h}"), self.cell * 0.8),
                    font,
                ));
            }
            let cost = self.grid.cells()[at.index()].factor();
            if cost > 1 && self.cell >= 72.0 {
                texts.push((
                    centre + inset,
                    Align::Right,
                    format!("×{cost}"),
                    Font::bold(size, style.theme.ink),
                ));
            }
        }
        texts
    }

    /// What goes inside each marked cell's mark: its h if that fits and has no corner of its own, else
    /// its name if that fits. Also gives the panel's note.
    pub fn tags(&self, subject: &Subject<'_>) -> (Vec<String>, String) {
        let radius = self.radius();
        let fits = |tag: &String| radius_for(Font::gauge(SMALLEST_TEXT).width(tag)) <= radius;
        let names: Vec<String> =
            self.marked.iter().map(|&at| subject.map.name(at).into_owned()).collect();
        let estimates = self
            .marked
            .iter()
            .map(|&at| (subject.estimate)(at).filter(fits))
            .collect::<Option<Vec<_>>>();
        let end =
            |&at: &LandmarkId| if radius >= 13.0 { subject.end_tag(at) } else { "" }.to_owned();
        let moves = if self.grid.moves().diagonals { 8 } else { 4 };
        let note = format!("{} × {}, {moves} moves", self.grid.width(), self.grid.height());
        match estimates.filter(|it| self.cell < ROOMY_CELL && !it.is_empty()) {
            Some(estimates) => (estimates, "numbers are h".to_owned()),
            None if names.iter().all(fits) => (names, note),
            None => (self.marked.iter().map(end).collect(), note),
        }
    }

    pub fn radius(&self) -> f32 {
        (self.cell * 0.36).min(self.cell * 0.13 + 14.0).min(38.0)
    }

    pub fn point(&self, at: LandmarkId) -> Option<Point> {
        let (x, y) = self.grid.xy(at);
        let Window { columns, rows } = &self.window;
        let offset = || Point::new((x - columns.start) as f32 + 0.5, (y - rows.start) as f32 + 0.5);
        (columns.contains(&x) && rows.contains(&y))
            .then(|| Point::new(self.rect.x, self.rect.y) + offset() * self.cell)
    }

    /// Draws the cells and their column and row numbers.
    pub fn draw_ground(&self, canvas: &mut Canvas<'_>, time: u32) {
        self.picture.draw(canvas, time);
        let font = Font::regular(SMALLEST_TEXT, canvas.theme.muted);
        let widest = font.width(&self.window.columns.end.max(self.window.rows.end).to_string());
        let spacing = if self.cell >= BOARD_CELL { widest + 8.0 } else { widest + 40.0 };
        let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
        let every =
            steps.into_iter().find(|&step| step as f32 * self.cell >= spacing).unwrap_or(u32::MAX);
        let ticks = |range: &Range<u32>| {
            let start = range.start;
            let numbers = (start.next_multiple_of(every)..range.end).step_by(every as usize);
            numbers.map(move |number| {
                (number.to_string(), ((number - start) as f32 + 0.5) * self.cell)
            })
        };
        let gap = (AXIS_GAP - self.cell / 2.0).max(8.0);
        canvas.figure(Part::Backdrop, 1);
        for (text, x) in ticks(&self.window.columns)
            .filter(|(text, x)| x + font.width(text) / 2.0 < self.rect.w + 8.0)
        {
            canvas.text(
                Point::new(self.rect.x + x, self.rect.y - gap - 9.0),
                Align::Centre,
                &text,
                font,
            );
        }
        for (text, y) in ticks(&self.window.rows) {
            canvas.text(
                Point::new(self.rect.x - gap, self.rect.y + y.max(4.0)),
                Align::Right,
                &text,
                font,
            );
        }
    }

    /// Draws a board's marks; `looks` and `tags` go with [`marked`](Self::marked).
    pub fn draw_marks(&self, canvas: &mut Canvas<'_>, looks: &[Look], tags: &[String]) {
        for ((&at, &look), tag) in self.marked.iter().zip(looks).zip(tags) {
            let Some(centre) = self.point(at) else { continue };
            canvas.figure(Part::Node, at.0);
            let spot = Spot { centre, radius: self.radius() };
            match look {
                Look::Unreached => spot.tag(canvas, look, tag),
                _ => spot.mark(canvas, look, tag),
            }
        }
        canvas.figure(Part::Label, 0);
        for (at, align, text, font) in &self.corners {
            canvas.text(*at, *align, text, *font);
        }
    }
}

/// How the columns or the rows of a window fall on pixels. A patch is a cell, or where cells are
/// smaller than pixels, those of one pixel.
struct Axis {
    /// Each pixel's cells and patch, and whether a line between cells runs through it.
    pixels: Vec<(Range<usize>, usize, bool)>,
    /// The patch of each cell of the grid that is in the window.
    patches: Vec<Option<u32>>,
    patch_count: usize,
}

impl Axis {
    fn new(cells: &Range<u32>, pixels: usize, ruled: bool) -> Self {
        let cell = |pixel: usize| cells.start as usize + pixel * cells.len() / pixels;
        let patch_count = cells.len().min(pixels);
        let mut patches = vec![None; cells.end as usize];
        let pixel = |pixel: usize| {
            let (first, next, patch) = (cell(pixel), cell(pixel + 1), pixel * patch_count / pixels);
            let cells = first..next.max(first + 1);
            patches[cells.clone()].fill(Some(patch as u32));
            (cells, patch, ruled && (pixel == 0 || next > first))
        };
        Self { pixels: (0..pixels).map(pixel).collect(), patches, patch_count }
    }

    #[inline]
    fn patch(&self, cell: u32) -> Option<usize> {
        self.patches.get(cell as usize)?.map(|patch| patch as usize)
    }
}

/// Until the search reaches it, a pixel has a grey for its share of wall.
fn paint(
    grid: &Grid,
    window: &Window,
    shading: Shading<'_>,
    (rect, ruled): (Rect, bool),
    style: Style<'_>,
) -> Picture {
    let layers = if matches!(shading, Shading::Blank) { 0 } else { 2 };
    let mut painter = Painter::new(rect, layers, style);
    let (width, height) = painter.size();
    let across = Axis::new(&window.columns, width, ruled);
    let down = Axis::new(&window.rows, height, ruled);
    let patches = shading.patches(across.patch_count * down.patch_count, |at| {
        let (x, y) = grid.xy(at);
        Some(down.patch(y)? * across.patch_count + across.patch(x)?)
    });
    for (y, (rows, row_patch, row_rule)) in down.pixels.iter().enumerate() {
        for (x, (columns, column_patch, column_rule)) in across.pixels.iter().enumerate() {
            let (pixel, on_rule) = (y * width + x, *row_rule || *column_rule);
            let (mut walls, mut ground) = (0, Cell::FREE);
            for row in rows.clone() {
                for &cell in &grid.cells()[row * grid.width() as usize..][columns.clone()] {
                    walls += u32::from(cell == Cell::WALL);
                    ground = if cell == Cell::WALL { ground } else { cell };
                }
            }
            let count = (rows.len() * columns.len()) as u32;
            let base = match (8 * walls + count) / (2 * count) {
                0 if on_rule => Ink::RULE,
                0 if ground == Cell::WATER => Ink::WATER,
                0 => Ink::ground(ground.factor()),
                quarters => Ink::wall(quarters as u8),
            };
            painter.base(pixel, base);
            let coats = patches.coats(row_patch * across.patch_count + column_patch);
            for (layer, coat) in
                coats.into_iter().enumerate().take(if on_rule { 0 } else { layers })
            {
                painter.coat(pixel, layer, coat);
            }
        }
    }
    painter.finish()
}
