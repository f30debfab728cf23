//! Measuring and shaping text.

mod font;
mod outline;

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

pub(crate) use self::font::Font;
pub(crate) use self::outline::Segment;
use crate::geometry::Point;
use crate::scene::Weight;

/// How many shaped lines of each weight a thread remembers.
const REMEMBERED: usize = 2048;

/// The width of a line of text whose em is `size`.
pub fn width(string: &str, size: f32, weight: Weight) -> f32 {
    shape(string, weight).width * size
}

/// Whether some font has each character of a text, so that none is drawn as a box.
pub fn is_showable(string: &str, weight: Weight) -> bool {
    shape(string, weight).glyphs.iter().all(|placed| placed.glyph.id != 0)
}

/// One outline of one font.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Glyph {
    /// The font.
    pub font: Font,
    /// The glyph's number in it.
    pub id: u16,
}

/// A glyph in its place on a line.
#[derive(Debug, Clone)]
pub(crate) struct Placed {
    /// The glyph.
    pub glyph: Glyph,
    /// Its origin, in ems from the left end of the baseline.
    pub at: Point,
    /// The bytes of [`Line::string`] that it stands for; none if an earlier glyph has them.
    pub source: Range<usize>,
}

/// A shaped line.
#[derive(Debug, Default)]
pub(crate) struct Line {
    /// The characters, made [`printable`].
    pub string: String,
    /// The glyphs from left to right.
    pub glyphs: Vec<Placed>,
    /// The width in ems.
    pub width: f32,
}

/// The text with a stand-in for each character that would break a line, a terminal or XML.
pub(crate) fn printable(string: &str) -> Cow<'_, str> {
    let unfit =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    let fit = |c: char| match (unfit(c), c.is_whitespace()) {
        (false, _) => c,
        (true, true) => ' ',
        (true, false) => char::REPLACEMENT_CHARACTER,
    };
    if string.contains(unfit) { string.chars().map(fit).collect() } else { string.into() }
}

/// Chooses and places the glyphs of a line.
pub(crate) fn shape(string: &str, weight: Weight) -> Rc<Line> {
    thread_local!(static SHAPER: RefCell<Shaper> = RefCell::default());
    SHAPER.with_borrow_mut(|shaper| {
        if let Some(line) = shaper.lines[weight as usize].get(string) {
            return Rc::clone(line);
        }
        let line = Rc::new(shaper.shape(&printable(string), weight));
        let lines = &mut shaper.lines[weight as usize];
        if lines.len() == REMEMBERED {
            lines.clear();
        }
        lines.insert(string.into(), Rc::clone(&line));
        line
    })
}

#[derive(Default)]
struct Shaper {
    lines: [FxHashMap<Box<str>, Rc<Line>>; 2],
    plans: FxHashMap<(Font, Direction, Option<Script>), ShapePlan>,
    buffer: Buffer,
}

impl Shaper {
    fn shape(&mut self, string: &str, weight: Weight) -> Line {
        let mut line = Line { string: string.to_owned(), ..Line::default() };
        for (range, direction) in directional_runs(string) {
            let mut runs = font_runs(string, range, weight);
            if direction == Direction::RightToLeft {
                runs.reverse();
            }
            for (range, font) in runs {
                self.append(&mut line, range, font, direction);
            }
        }
        line
    }

    fn append(&mut self, line: &mut Line, range: Range<usize>, font: Font, direction: Direction) {
        // Without ligatures, a name can be searched for in a PDF just as it was typed.
        let features = [Feature::new(Tag::new(b"liga"), 0, ..)];
        let (face, buffer) = (font.face(), &mut self.buffer);
        buffer.clear();
        buffer.push_str(&line.string[range.clone()]);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let plan = self
            .plans
            .entry((font, direction, script))
            .or_insert_with(|| ShapePlan::new(&face.shaping, direction, script, None, &features));
        let options = ShapeOptions::new().plan(Some(plan)).features(&features);
        if harfrust::shape(&ShaperFont::new(&face.shaping), buffer, options).is_err() {
            return;
        }
        let mut starts: Vec<usize> =
            buffer.glyph_infos().iter().map(|it| it.cluster as usize).collect();
        starts.sort_unstable();
        let mut previous = None;
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let start = info.cluster as usize;
            let next = starts.get(starts.partition_point(|&other| other <= start));
            let end = if previous == Some(start) { start } else { *next.unwrap_or(&range.len()) };
            previous = Some(start);
            let ems = |units: i32| units as f32 / face.units_per_em;
            line.glyphs.push(Placed {
                glyph: Glyph { font, id: info.glyph_id as u16 },
                at: Point::new(line.width + ems(position.x_offset), -ems(position.y_offset)),
                source: range.start + start..range.start + end,
            });
            line.width += ems(position.x_advance);
        }
    }
}

/// The stretches that run one way, from left to right.
fn directional_runs(string: &str) -> Vec<(Range<usize>, Direction)> {
    if string.is_ascii() {
        return vec![(0..string.len(), Direction::LeftToRight)];
    }
    // Sentences are English even when they open with a Hebrew or Arabic name.
    let base = string.chars().any(|c| bidi_class(c) == BidiClass::L).then(Level::ltr);
    let (levels, runs) = ParagraphBidiInfo::new(string, base).visual_runs(0..string.len());
    let directed = |run: Range<usize>| match levels[run.start].is_rtl() {
        true => (run, Direction::RightToLeft),
        false => (run, Direction::LeftToRight),
    };
    runs.into_iter().map(directed).collect()
}

/// The stretches that one font can show, in reading order.
fn font_runs(string: &str, range: Range<usize>, weight: Weight) -> Vec<(Range<usize>, Font)> {
    let mut runs: Vec<(Range<usize>, Font)> = Vec::new();
    for (offset, c) in string[range.clone()].char_indices() {
        let previous = runs.last().map(|&(_, font)| font);
        let invisible = || bidi_class(c) == BidiClass::BN || ('\u{fe00}'..='\u{fe0f}').contains(&c);
        let font = match previous {
            _ if c.is_ascii() => Font::main(weight),
            Some(font) if invisible() || bidi_class(c) == BidiClass::NSM && font.has(c) => font,
            _ => Font::showing(c, weight),
        };
        let start = range.start + offset;
        match runs.last_mut() {
            Some((run, _)) if previous == Some(font) => run.end = start + c.len_utf8(),
            _ => runs.push((start..start + c.len_utf8(), font)),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(string: &str) -> String {
        let line = shape(string, Weight::Regular);
        line.glyphs.iter().map(|placed| &line.string[placed.source.clone()]).collect()
    }

    #[test]
    fn width_is_kerned_and_grows_with_size_and_weight() {
        let regular = |string| width(string, 20.0, Weight::Regular);
        assert_eq!(regular(""), 0.0);
        assert!((regular("0") - 11.44).abs() < 0.01);
        assert!(regular("AV") < regular("A") + regular("V"));
        assert_eq!(width("Arad", 40.0, Weight::Regular), 2.0 * regular("Arad"));
        assert!(width("Arad", 20.0, Weight::Bold) > regular("Arad"));
    }

    #[test]
    fn the_embedded_fonts_cover_signs_and_many_scripts() {
        for weight in [Weight::Regular, Weight::Bold] {
            for placed in
                &shape("→ ≤ ≥ √2 × … − ∞ Brașov Αθήνα Київ חיפה عمان \u{7}", weight).glyphs
            {
                assert!(placed.glyph.id != 0 && placed.glyph.font.number() < 4, "{placed:?}");
            }
        }
    }

    #[test]
    fn right_to_left_names_turn_round_inside_a_sentence_that_does_not() {
        assert_eq!(reading("אבג is next"), "גבא is next");
        assert_eq!(reading("אב 12"), "12 בא");
    }

    #[test]
    fn arabic_letters_join() {
        let first = |string| shape(string, Weight::Regular).glyphs[0].glyph;
        assert_ne!(first("بب"), first("ب"));
    }

    #[test]
    fn control_characters_become_harmless() {
        assert_eq!(reading("a\nb\u{1b}c\u{2029}d\0"), "a b\u{fffd}c d\u{fffd}");
    }
}
