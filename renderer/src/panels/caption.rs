//! A sentence, wrapped and sized to its place.

use searchreel_traces::explain::{Emphasis, Sentence};

use crate::canvas::{Align, Canvas, Part, Place};
use crate::geometry::{Point, Rect};
use crate::marks::{Look, Ring, Spot};
use crate::names::pieces;
use crate::theme::{Font, SMALLEST_TEXT, Theme};

const LEADING: f32 = 1.28;
/// No caption has room for more words than this.
const MOST_WORDS: usize = 300;

/// Pieces of text in one font each.
type Row = Vec<(String, Font)>;

/// The mark that stands before a caption.
pub(crate) struct Emblem<'a> {
    pub look: Look,
    pub ring: Option<Ring>,
    pub tag: &'a str,
}

/// Draws the frame's caption.
pub(crate) fn draw(
    canvas: &mut Canvas<'_>,
    rect: Rect,
    emblem: Option<Emblem<'_>>,
    sentence: &Sentence,
) {
    canvas.place(Place::Caption);
    let indent = emblem.map_or(0.0, |Emblem { look, ring, tag }| {
        let spot = Spot { centre: Point::new(rect.x + 29.0, rect.centre().y), radius: 23.5 };
        ring.into_iter().for_each(|ring| spot.ring(canvas, ring));
        spot.mark(canvas, look, tag);
        78.0
    });
    let rect = rect.split_left(indent, 0.0).1;
    let one_line = [31.0, 28.0, 26.0]
        .into_iter()
        .find(|&size| wrap(sentence, size, rect.w, canvas.theme).len() == 1);
    write(canvas, rect, sentence, one_line.unwrap_or(28.0));
}

/// Writes a sentence at the largest size up to `size` at which it fits, and failing that its start.
pub(crate) fn write(canvas: &mut Canvas<'_>, rect: Rect, sentence: &Sentence, mut size: f32) {
    let most_rows = |size: f32| ((rect.h / (size * LEADING)) as usize).max(1);
    let mut rows = wrap(sentence, size, rect.w, canvas.theme);
    while rows.len() > most_rows(size) && size > SMALLEST_TEXT {
        size = (size - 2.0).max(SMALLEST_TEXT);
        rows = wrap(sentence, size, rect.w, canvas.theme);
    }
    if rows.len() > most_rows(size) {
        rows.truncate(most_rows(size));
        if let Some((text, font)) = rows.last_mut().and_then(|row| row.last_mut()) {
            *text = font.fit(&format!("{text}……"), font.width(text));
        }
    }
    let top = rect.centre().y - (rows.len() as f32 - 1.0) * size * LEADING / 2.0;
    canvas.figure(Part::Label, 0);
    for (index, row) in rows.iter().enumerate() {
        let mut at = Point::new(rect.x, top + index as f32 * size * LEADING);
        for (text, font) in row {
            at.x += canvas.text(at, Align::Left, text, *font);
        }
    }
}

fn wrap(sentence: &Sentence, size: f32, width: f32, theme: &Theme) -> Vec<Row> {
    // Widths of words only nearly add up to the width of their line.
    let width = width - 6.0;
    let mut rows: Vec<Row> = vec![Row::new()];
    let mut used = 0.0;
    let words = sentence.spans.iter().flat_map(|span| {
        let font = match span.emphasis {
            Emphasis::Plain => Font::regular(size, theme.ink),
            Emphasis::Strong => Font::bold(size, theme.ink),
            Emphasis::Quiet => Font::regular(size, theme.muted),
        };
        unbroken(&span.text).map(move |word| (word, font))
    });
    for (word, font) in words.take(MOST_WORDS) {
        let word = font.fit(word, width);
        if used > 0.0 && used + font.width(word.trim_end()) > width {
            rows.push(Row::new());
            used = 0.0;
        }
        used += font.width(&word);
        let Some(row) = rows.last_mut() else { break };
        match row.last_mut() {
            Some((text, last)) if *last == font => text.push_str(&word),
            _ => row.push((word, font)),
        }
    }
    for (text, _) in rows.iter_mut().filter_map(|row| row.last_mut()) {
        text.truncate(text.trim_end().len());
    }
    rows
}

/// The pieces between which a line may break: words, but a sum or a comparison as one.
fn unbroken(text: &str) -> impl Iterator<Item = &str> {
    const SIGNS: [char; 8] = ['=', '+', '×', '<', '>', '≤', '≥', '−'];
    let spaces = text.match_indices(' ').map(|(at, _)| at);
    let breaks =
        spaces.filter(|&at| !text[..at].ends_with(SIGNS) && !text[at + 1..].starts_with(SIGNS));
    pieces(text, breaks.map(|at| at + 1))
}
