//! A table of how each run of a race has done.

use searchreel_traces::explain::count;
use searchreel_traces::{Measure, Outcome, Until};

use super::{Actor, Card};
use crate::canvas::{Align, Canvas, Part, Place};
use crate::geometry::{Point, Rect};
use crate::scene::{Paint, Stroke};
use crate::theme::{Font, HEADING_HEIGHT, PADDING, SMALLEST_TEXT};
use crate::view::View;

/// A run in a race.
pub(crate) struct Entrant<'r, 'a> {
    pub actor: &'r Actor<'a>,
    pub name: &'r str,
    pub view: View<'a>,
}

/// A cell's text, and the value by which the least in its column is the best.
type Cell = (String, Option<f64>);

const HEADINGS: [&str; 7] =
    ["first path", "cost", "depth", "sure to be best", "steps", "pruned", "extended"];
/// The columns in the order in which they go when room runs short.
const LEAST_NEEDED: [usize; 5] = [5, 2, 0, 3, 4];

fn cells(Entrant { actor, view, .. }: &Entrant<'_, '_>) -> [Cell; 7] {
    let (run, over) = (actor.run, view.is_closing());
    let counted = |value: u32| (count(value), over.then_some(f64::from(value)));
    let missing = match run.outcome() {
        _ if !over => "–",
        Outcome::Unreachable => "no path",
        outcome => outcome.word(),
    };
    let sure = match (
        run.end().is_some_and(|end| end.optimal) && view.best().is_some(),
        run.header().rules.measure(),
    ) {
        _ if !over => "–",
        (false, _) => "no",
        (true, Measure::Z) => "cheapest",
        (true, Measure::Depth) => "fewest moves",
    };
    let first = view.best().and(run.bests().first());
    [
        (first.map_or("–".to_owned(), |first| actor.voice.number(first.cost)), None),
        view.best().map_or((missing.to_owned(), None), |best| {
            (actor.voice.number(best.cost), Some(best.cost))
        }),
        view.best().map_or(("–".to_owned(), None), |best| counted(best.depth)),
        (sure.to_owned(), None),
        counted(view.moment.step),
        (count(view.tally().pruned()), None),
        counted(view.tally().extended()),
    ]
}

/// Draws a row for each run, the best of each column in bold, and a bar for its extensions.
pub(crate) fn draw(canvas: &mut Canvas<'_>, card: Card, entrants: &[Entrant<'_, '_>]) {
    let theme = canvas.theme;
    let all_over = entrants.iter().all(|it| it.view.is_closing());
    // Greedy and depth-first search are sure of their paths only because they do not stop there.
    let goes_on = |it: &Entrant<'_, '_>| it.actor.run.header().rules.until == Some(Until::Optimal);
    let note = match all_over {
        true if entrants.iter().all(goes_on) => {
            "each searched on after its first path; best in bold"
        }
        true => "best in bold",
        false => "so far",
    };
    card.draw(canvas, Place::Queue, "Scoreboard", note);
    let rect = card.rect.split_top(HEADING_HEIGHT - 4.0, 0.0).1.grown(-PADDING, 0.0);
    let pitch = ((rect.h - 14.0) / (entrants.len() + 1) as f32).min(80.0);
    let size = (pitch * 0.5).min(rect.w / 26.0).clamp(SMALLEST_TEXT, 28.0);
    let (plain, strong) = (Font::regular(size, theme.muted), Font::bold(size, theme.ink));
    let heading = Font::regular((size * 0.85).max(SMALLEST_TEXT), theme.muted);
    let rows: Vec<[Cell; 7]> = entrants.iter().map(cells).collect();
    // Columns are as wide as they will be at the end, so that they stay still.
    let finals: Vec<[Cell; 7]> =
        entrants.iter().map(|it| cells(&Entrant { view: it.view.at_end(), ..*it })).collect();
    let width = |column: usize| {
        let widths = finals.iter().chain(&rows).map(|row| strong.width(&row[column].0));
        widths.fold(heading.width(HEADINGS[column]), f32::max) + size * 1.1
    };
    let names =
        entrants.iter().map(|it| strong.width(it.name)).fold(0.0, f32::max).min(rect.w * 0.4)
            + size * 1.2;
    let improves = entrants.iter().any(|it| it.actor.run.bests().len() > 1);
    let mut columns: Vec<usize> = (usize::from(!improves)..HEADINGS.len()).collect();
    let needed = |columns: &[usize]| names + columns.iter().map(|&it| width(it)).sum::<f32>();
    for column in LEAST_NEEDED {
        if needed(&columns) + rect.w * 0.14 > rect.w {
            columns.retain(|&it| it != column);
        }
    }
    let y = |row: usize| rect.y + (row as f32 + 0.5) * pitch;
    canvas.figure(Part::Footer, 0);
    canvas.line(
        [Point::new(rect.x, y(0) + pitch * 0.45), Point::new(rect.right(), y(0) + pitch * 0.45)],
        Stroke::solid(theme.line, 1.5),
    );
    let mut right = rect.x + names;
    for &column in &columns {
        if right + width(column) > rect.right() {
            break;
        }
        right += width(column);
        canvas.figure(Part::Row, column as u32);
        canvas.text(Point::new(right, y(0)), Align::Right, HEADINGS[column], heading);
        let least =
            rows.iter().filter_map(|row| row[column].1).reduce(f64::min).filter(|_| all_over);
        for (row, (text, value)) in rows.iter().map(|row| &row[column]).enumerate() {
            let font = if least.is_some() && *value == least { strong } else { plain };
            canvas.text(Point::new(right, y(row + 1)), Align::Right, text, font);
        }
    }
    let extended = |view: View<'_>| view.tally().extended() as f32;
    let most = entrants.iter().map(|it| extended(it.view.at_end())).fold(1.0, f32::max);
    for (row, entrant) in entrants.iter().enumerate() {
        let (paint, y) = (Paint::fill(theme.runs[row]), y(row + 1));
        canvas.figure(Part::Pin, row as u32);
        canvas.circle(Point::new(rect.x + size * 0.35, y), size * 0.35, paint);
        let name = strong.fit(entrant.name, names - size * 1.1);
        canvas.text(Point::new(rect.x + size * 1.1, y), Align::Left, &name, strong);
        let length = (rect.right() - right - 14.0) * extended(entrant.view) / most;
        if rect.right() - right > 30.0 {
            canvas.rect(
                Rect::new(right + 14.0, y - size * 0.38, length.max(2.0), size * 0.76),
                3.0,
                paint,
            );
        }
    }
}
