//! What the shapes and colours mean.

use searchreel_traces::explain::count;
use searchreel_traces::map::Grid;
use searchreel_traces::{Algorithm, Node, Run, Verdict};

use super::is_two_sided;
use crate::canvas::{Align, Canvas, Part, Place};
use crate::geometry::{Point, Rect};
use crate::marks::{Line, Look, Ring, Spot, draw_start};
use crate::pixels::{Ink, SHADES};
use crate::scene::{Paint, Stroke};
use crate::theme::{Font, Theme};

const ROW_HEIGHT: f32 = 38.0;
const GAP: f32 = 34.0;

/// What an entry shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Swatch {
    Mark(Look),
    Ring(Ring),
    Line(Line),
    /// A run's curve in a chart.
    Curve(usize),
    Pixels(Ink),
    /// The outline of the start on a board.
    Start,
    /// The shades of extension, from the first to the last.
    Ramp,
}

impl Swatch {
    fn width(self) -> f32 {
        match self {
            Self::Mark(_) | Self::Ring(_) => 34.0,
            Self::Line(_) | Self::Curve(_) => 46.0,
            Self::Pixels(_) | Self::Start => 22.0,
            Self::Ramp => f32::from(SHADES) * 6.0,
        }
    }

    fn draw(self, canvas: &mut Canvas<'_>, left: Point) {
        let (theme, centre) = (canvas.theme, left + Point::new(self.width() / 2.0, 0.0));
        let spot = Spot { centre, radius: 12.5 };
        let dash = [-18.0, 18.0].map(|x| centre + Point::new(x, 0.0));
        match self {
            Self::Mark(Look::Active) => {
                spot.ring(canvas, Ring::Active);
                spot.mark(canvas, Look::Active, "");
            }
            Self::Mark(look) => spot.mark(canvas, look, ""),
            Self::Ring(ring) => spot.ring(canvas, ring),
            Self::Line(line) => canvas.line(dash, line.stroke(theme, 21.0)),
            Self::Curve(run) => canvas.line(dash, Stroke::solid(theme.runs[run], 5.0)),
            Self::Pixels(ink) => {
                canvas.rect(Rect::around(centre, 22.0, 22.0), 3.0, Paint::fill(ink.colour(theme)))
            }
            Self::Start => draw_start(canvas, centre, 22.0),
            Self::Ramp => (0..u32::from(SHADES)).for_each(|shade| {
                // Each strip runs on under the next, so that no seam shows.
                let start = shade as f32 * 6.0;
                let strip =
                    Rect::new(left.x + start, left.y - 11.0, (self.width() - start).min(9.0), 22.0);
                canvas.rect(
                    strip,
                    0.0,
                    Paint::fill(Ink::shade(shade + 1, SHADES.into()).colour(theme)),
                );
            }),
        }
    }
}

/// What the panels of a frame draw, as far as the legend cares.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Shown {
    /// A map with a mark on each landmark, or shaded by order of extension.
    pub map_marks: bool,
    pub map_shades: bool,
    /// A grid with a mark on each cell.
    pub board: bool,
    /// A tree of marks, or of pixels.
    pub tree_marks: bool,
    pub tree_shades: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Legend(pub Vec<(Swatch, String)>);

impl Legend {
    /// The entries for whatever these runs ever show.
    pub fn of(runs: &[&Run], shown: Shown) -> Self {
        let any = |test: &dyn Fn(&Run) -> bool| runs.iter().any(|run| test(run));
        let gives = |verdict: Verdict| any(&|run| run.tally(run.step_count()).of(verdict) > 0);
        let two_sided = any(&is_two_sided);
        let restarts = any(&|run| run.rounds().len() > 1);
        let is_dropped = |node: Node<'_>| node.left().is_some() && node.taken().is_none();
        let marks = shown.map_marks || shown.tree_marks;
        let shades = shown.map_shades || shown.tree_shades;
        let drops = marks
            && any(&|run| run.rounds().is_empty() && run.nodes().take(10_000).any(is_dropped));
        let replaces = any(&|run| run.nodes().take(10_000).any(|node| node.replaces().is_some()));
        let has_rivals =
            shown.tree_marks && any(&|run| run.steps().take(10_000).any(|it| it.rival().is_some()));
        let ramp = match runs {
            [run] => format!("extended, step 1 to {}", count(run.step_count())),
            _ => "extended, first to last".to_owned(),
        };
        let frontier = shades && !shown.map_marks || shown.tree_shades;
        let extended = if shades { "" } else { "extended" };
        let jumps = (shown.map_marks || shown.map_shades)
            && any(&|run| run.header().rules.algorithm == Some(Algorithm::Jps));
        let entries = [
            (true, Swatch::Mark(Look::Active), "active"),
            (marks, Swatch::Mark(Look::Queued), if frontier { "" } else { "in the queue" }),
            (frontier, Swatch::Pixels(Ink::FRONTIER), "in the queue"),
            (marks, Swatch::Mark(Look::Extended), extended),
            (shades, Swatch::Ramp, &ramp),
            (marks && two_sided, Swatch::Mark(Look::QueuedBackward), ""),
            (two_sided, Swatch::Mark(Look::Backward), "from the goal"),
            (two_sided, Swatch::Ring(Ring::Meeting), "meeting"),
            (shown.tree_marks && restarts, Swatch::Mark(Look::Unreached), "not reached this round"),
            (gives(Verdict::Detour), Swatch::Mark(Look::Detour), "detour"),
            (gives(Verdict::NonOptimal), Swatch::Mark(Look::NonOptimal), "non-optimal"),
            (gives(Verdict::OverBound), Swatch::Mark(Look::Cut), "past the bound"),
            (gives(Verdict::Pruned), Swatch::Mark(Look::Cut), "pruned"),
            (drops, Swatch::Mark(Look::Dropped), if replaces { "replaced" } else { "dropped" }),
            (has_rivals, Swatch::Ring(Ring::Rival), "rival"),
            (shown.board, Swatch::Start, "start"),
            (true, Swatch::Mark(Look::Goal), "goal"),
            (jumps, Swatch::Line(Line::Scan), "scan to a jump point"),
            (true, Swatch::Line(Line::Active), "active path"),
            (any(&|run| !run.bests().is_empty()), Swatch::Line(Line::Best), "best path so far"),
        ];
        let wanted = entries.into_iter().filter(|(wanted, ..)| *wanted);
        let mut legend = Self(wanted.map(|(_, swatch, text)| (swatch, text.to_owned())).collect());
        let grid = runs.first().and_then(|run| run.map()?.grid());
        if let Some(grid) = grid.filter(|_| shown.map_marks || shown.map_shades) {
            legend.add_ground(grid);
        }
        legend
    }

    /// Adds the cheapest and the dearest of a grid's rough ground.
    fn add_ground(&mut self, grid: &Grid) {
        let cells = if grid.is_weighted() { grid.cells() } else { &[] };
        let present = cells.iter().fold(0_u16, |bits, cell| bits | 1 << cell.factor());
        let mut rough = (2..=9).filter(|factor| present >> factor & 1 == 1);
        for factor in rough.next().into_iter().chain(rough.next_back()) {
            self.add(Swatch::Pixels(Ink::ground(factor)), format!("cost ×{factor}"));
        }
    }

    pub fn add(&mut self, swatch: Swatch, text: impl Into<String>) {
        self.0.push((swatch, text.into()));
    }

    /// The largest font that takes the fewest rows, and each entry's row and left edge.
    fn flow(&self, width: f32, theme: &Theme) -> (Font, Vec<(usize, f32)>) {
        let flow = |size: f32| {
            let font = Font::regular(size, theme.muted);
            let (mut row, mut x) = (0, 0.0);
            let place = |(swatch, text): &(Swatch, String)| {
                let own = swatch.width() + 10.0 + font.width(text);
                if x > 0.0 && x + own > width {
                    (row, x) = (row + 1, 0.0);
                }
                let left = x;
                // An entry with no text shares the next one's.
                x += own + if text.is_empty() { -6.0 } else { GAP * (size / 22.0).powi(2) };
                (row, left)
            };
            (font, self.0.iter().map(place).collect::<Vec<_>>())
        };
        let rows = |flow: &(Font, Vec<(usize, f32)>)| flow.1.last().map(|(row, _)| *row);
        [20.0, 18.0]
            .into_iter()
            .map(flow)
            .fold(flow(22.0), |best, next| if rows(&next) < rows(&best) { next } else { best })
    }

    pub fn height(&self, width: f32, theme: &Theme) -> f32 {
        self.flow(width, theme).1.last().map_or(0.0, |(row, _)| (row + 1) as f32 * ROW_HEIGHT)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, rect: Rect) {
        canvas.place(Place::Legend);
        let (font, places) = self.flow(rect.w, canvas.theme);
        for (index, ((swatch, text), (row, x))) in self.0.iter().zip(places).enumerate() {
            let left = Point::new(rect.x + x, rect.y + (row as f32 + 0.5) * ROW_HEIGHT);
            canvas.figure(Part::Row, index as u32);
            swatch.draw(canvas, left);
            let at = left + Point::new(swatch.width() + 10.0, 0.0);
            canvas.text(at, Align::Left, &font.fit(text, rect.right() - at.x + 0.1), font);
        }
    }
}
