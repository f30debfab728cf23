//! How much of each pixel a shape covers. A mask never depends on which part of a frame is being
//! painted, which is what makes a repainted band equal a fresh one.

use std::ops::Range;

use crate::geometry::{Point, Rect};
use crate::scene::{Size, Stroke};
use crate::text::Segment;

/// The coverage of a pixel wholly inside. Finer steps cannot be seen, and only compress worse.
pub const FULL: u8 = 8;

/// Pixels in a row that are covered alike.
#[derive(Clone, Copy)]
pub struct Run {
    pub x: u16,
    pub length: u16,
    pub cover: u8,
}

/// Runs, row by row.
pub struct Mask {
    top: i32,
    /// The columns that it reaches.
    pub columns: Range<i32>,
    /// Where each row's runs start, and where the last row's end.
    starts: Vec<u32>,
    runs: Vec<Run>,
}

/// The whole pixels that the stretch touches, within `0..limit`.
fn touched(from: f32, to: f32, limit: u32) -> Range<usize> {
    // Without SSE4, `ceil` is a call, and a cast to 64 unsigned bits takes a branch.
    let below = to as i32;
    let end = below.saturating_add(((below as f32) < to).into()).clamp(0, limit as i32);
    (from as i32).clamp(0, end) as usize..end as usize
}

fn level(coverage: f32) -> u8 {
    ((coverage * f32::from(FULL) + 0.5) as u8).min(FULL)
}

/// How much a line of half this width covers of a pixel whose centre is at this distance.
fn across(half_width: f32, distance: f32) -> f32 {
    (half_width + 0.5 - distance.abs()).min(2.0 * half_width)
}

impl Mask {
    /// The rows that it reaches.
    pub fn rows(&self) -> Range<i32> {
        self.top..self.top + self.starts.len() as i32 - 1
    }

    /// The runs of one of its rows.
    pub fn row(&self, y: i32) -> &[Run] {
        let row = (y - self.top) as usize;
        &self.runs[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    fn by_rows(rows: Range<usize>, mut row: impl FnMut(&mut Self, usize)) -> Self {
        let (starts, runs) =
            (Vec::with_capacity(rows.len() + 1), Vec::with_capacity(6 * rows.len()));
        let mut mask = Self { top: rows.start as i32, columns: 0..0, starts, runs };
        mask.starts.push(0);
        for y in rows {
            row(&mut mask, y);
            mask.starts.push(mask.runs.len() as u32);
        }
        mask.columns = mask.columns_in(mask.rows());
        mask
    }

    /// The columns that it reaches in some of its rows.
    pub fn columns_in(&self, rows: Range<i32>) -> Range<i32> {
        let ends = rows.map(|y| self.row(y)).filter_map(|runs| runs.first().zip(runs.last()));
        let columns = ends.map(|(first, last)| first.x.into()..i32::from(last.x + last.length));
        columns.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
    }

    /// Adds pixels to the right of all others in the row being built.
    fn push(&mut self, x: usize, length: usize, cover: u8) {
        let (x, length) = (x as u16, length as u16);
        let row_start = self.starts[self.starts.len() - 1] as usize;
        match self.runs[row_start..].last_mut() {
            _ if cover == 0 => {}
            Some(run) if run.cover == cover && run.x + run.length == x => run.length += length,
            _ => self.runs.push(Run { x, length, cover }),
        }
    }

    /// The inside of a rounded rectangle, or with a `width`, its outline.
    pub fn rounded(rect: Rect, radius: f32, width: Option<f32>, clip: Size) -> Self {
        let reach = width.map_or(0.0, |width| width / 2.0 + 0.5);
        let (centre, outer) = (rect.centre(), rect.grown(reach, reach));
        let distance = |x: usize, y: usize| {
            let dx = (x as f32 + 0.5 - centre.x).abs() - rect.w / 2.0 + radius;
            let dy = (y as f32 + 0.5 - centre.y).abs() - rect.h / 2.0 + radius;
            Point::new(dx.max(0.0), dy.max(0.0)).length() + dx.max(dy).min(0.0) - radius
        };
        let cover = |distance: f32| {
            level(match width {
                Some(width) => across(width / 2.0, distance),
                None => (0.5 - distance).min(rect.w).min(rect.h),
            })
        };
        let columns = touched(outer.x, outer.right(), clip.width);
        // Between the corners a row is all alike.
        let margin = radius + reach + 2.0;
        let middle = touched(rect.x + margin, rect.right() - margin, clip.width);
        // So are the rows between them, unless the rectangle is too narrow to have a middle.
        let sides = touched(rect.y + margin, rect.bottom() - margin, clip.height);
        Self::by_rows(touched(outer.y, outer.bottom(), clip.height), |mask, y| {
            if sides.start < y && y < sides.end && !middle.is_empty() {
                let above = mask.starts[mask.starts.len() - 2] as usize;
                return mask.runs.extend_from_within(above..);
            }
            let mut x = columns.start;
            while x < columns.end {
                let distance = distance(x, y);
                // Nor does anything change before the edge is near.
                let clear = usize::from((distance.abs() - reach.max(0.5)) as u16);
                let alike = if middle.contains(&x) { middle.end - x } else { 1 };
                let length = alike.max(clear).min(columns.end - x);
                mask.push(x, length, cover(distance));
                x += length;
            }
        })
    }

    /// Lines with round ends and corners: all that lies within half a width of one.
    pub fn stroked<'a>(
        lines: impl Iterator<Item = &'a [Point]>,
        stroke: Stroke,
        clip: Size,
    ) -> Self {
        let (half_width, reach) = (stroke.width / 2.0, stroke.width / 2.0 + 0.5);
        let mut pieces: Vec<(Range<usize>, Point, Point)> = Vec::new();
        for line in lines {
            straight_pieces(line, stroke.dash, |a, b| {
                let rows =
                    touched(a.y.min(b.y) - half_width, a.y.max(b.y) + half_width, clip.height);
                pieces.extend((!rows.is_empty()).then_some((rows, a, b - a)));
            });
        }
        pieces.sort_unstable_by_key(|(rows, ..)| rows.start);
        let top = pieces.first().map_or(0, |(rows, ..)| rows.start);
        let bottom = pieces.iter().map(|(rows, ..)| rows.end).max().unwrap_or(0);
        let (mut waiting, mut active) = (pieces.iter().peekable(), Vec::new());
        let mut covers = vec![0; clip.width as usize];
        Self::by_rows(top..bottom, |mask, y| {
            active.extend(std::iter::from_fn(|| waiting.next_if(|(rows, ..)| rows.start == y)));
            active.retain(|(rows, ..)| y < rows.end);
            let (mut left, mut right) = (covers.len(), 0);
            for &&(_, a, way) in &active {
                let dy = y as f32 + 0.5 - a.y;
                let along = |dy: f32| a.x + way.x * (dy / way.y).clamp(0.0, 1.0);
                let level_with_row = way.y.abs() < 1e-3;
                let (x0, x1) = if level_with_row {
                    (a.x, a.x + way.x)
                } else {
                    (along(dy - reach), along(dy + reach))
                };
                let columns = touched(x0.min(x1) - half_width, x0.max(x1) + half_width, clip.width);
                (left, right) = (left.min(columns.start), right.max(columns.end));
                let inverse = (way.x * way.x + way.y * way.y).max(1e-9).recip();
                for (cover, x) in covers[columns.clone()].iter_mut().zip(columns.start as i32..) {
                    let offset = Point::new(x as f32 + 0.5 - a.x, dy);
                    let t = ((offset.x * way.x + offset.y * way.y) * inverse).clamp(0.0, 1.0);
                    *cover = level(across(half_width, (offset - way * t).length())).max(*cover);
                }
            }
            for (x, cover) in covers.iter_mut().enumerate().take(right).skip(left) {
                mask.push(x, 1, std::mem::take(cover));
            }
        })
    }

    /// The inside of closed contours, by exact area.
    pub fn filled(contours: &[Vec<Point>], clip: Size) -> Self {
        let bounds = Rect::bounding(contours.iter().flatten().copied()).unwrap_or_default();
        let columns = touched(bounds.x, bounds.right(), clip.width);
        let rows = touched(bounds.y, bounds.bottom(), clip.height);
        // Each cell holds how much more of it is covered than of the cell to its left.
        let stride = columns.len() + 2;
        let mut cells = vec![0.0; stride * rows.len()];
        let corner = Point::new(columns.start as f32, rows.start as f32);
        for contour in contours {
            for (&a, &b) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                let (a, b, sign) = if a.y < b.y {
                    (a - corner, b - corner, 1.0)
                } else {
                    (b - corner, a - corner, -1.0)
                };
                let x_at = |y: f32| {
                    (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).max(0.0).min(columns.len() as f32)
                };
                for y in touched(a.y, b.y, rows.len() as u32).filter(|_| a.y < b.y) {
                    let (y0, y1) = (a.y.max(y as f32), b.y.min(y as f32 + 1.0));
                    add_edge(
                        &mut cells[y * stride..][..stride],
                        x_at(y0),
                        x_at(y1),
                        sign * (y1 - y0),
                    );
                }
            }
        }
        Self::by_rows(rows.clone(), |mask, y| {
            let mut coverage = 0.0_f32;
            for (x, step) in columns.clone().zip(&cells[(y - rows.start) * stride..]) {
                coverage += step;
                mask.push(x, 1, level(coverage.abs()));
            }
        })
    }
}

/// Shares the height of an edge within one row among the cells that it crosses.
fn add_edge(cells: &mut [f32], x0: f32, x1: f32, height: f32) {
    let (left, right) = (x0.min(x1), x0.max(x1));
    for cell in left as i32..right as i32 + 1 {
        let (from, to) = (left.max(cell as f32), right.min(cell as f32 + 1.0));
        let share = if left < right { height * (to - from) / (right - left) } else { height };
        let outside = (from + to) / 2.0 - cell as f32;
        cells[cell as usize] += share * (1.0 - outside);
        cells[cell as usize + 1] += share * outside;
    }
}

fn straight_pieces(line: &[Point], dash: Option<[f32; 2]>, mut piece: impl FnMut(Point, Point)) {
    const MOST_DASHES: f32 = 1e5;
    let mut phase = 0.0;
    for (&a, &b) in line.iter().zip(line.iter().skip(1)) {
        let length = (b - a).length();
        let Some([on, off]) = dash.filter(|[on, off]| length < (on + off) * MOST_DASHES) else {
            piece(a, b);
            continue;
        };
        let mut start = -phase;
        while start < length {
            if start + on >= 0.0 {
                let at = |distance: f32| a + (b - a).unit() * distance.clamp(0.0, length);
                piece(at(start), at(start + on));
            }
            start += on + off;
        }
        phase = (phase + length) % (on + off);
    }
}

/// A path as straight lines that stray from it by less than a twentieth of a pixel.
pub fn flatten(segments: &[Segment]) -> Vec<Vec<Point>> {
    let mut contours: Vec<Vec<Point>> = Vec::new();
    for &segment in segments {
        if let Segment::Move(to) = segment {
            contours.push(vec![to]);
        }
        let Some(points) = contours.last_mut() else { continue };
        let from = points[points.len() - 1];
        let bend = |a: Point, b: Point, c: Point| (a + c - b * 2.0).length();
        let steps = |bend: f32| {
            let count = ((5.0 * bend).sqrt() as u32).min(255) + 1;
            (1..=count).map(move |step| step as f32 / count as f32)
        };
        let quad = |a: Point, b: Point, c: Point, t| a.toward(b, t).toward(b.toward(c, t), t);
        match segment {
            Segment::Move(_) => {}
            Segment::Line(to) => points.push(to),
            Segment::Quad(a, to) => {
                points.extend(steps(bend(from, a, to)).map(|t| quad(from, a, to, t)))
            }
            Segment::Cubic(a, b, to) => {
                let steps = steps(3.0 * bend(from, a, b).max(bend(a, b, to)));
                points.extend(steps.map(|t| quad(from, a, b, t).toward(quad(a, b, to, t), t)));
            }
            Segment::Close => points.push(points[0]),
        }
    }
    contours
}
