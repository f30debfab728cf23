//! SVG that looks the same everywhere: glyphs as outlines, plain attributes and no CSS.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::{FxHashMap, FxHashSet};

use super::change::Memo;
use super::path::{self, hex, push_number, push_numbers};
use super::{MAKER, png};
use crate::scene::{Paint, Scene, Shape, Size, Text};
use crate::text::{self, Glyph, Segment};

/// The size of an em in the glyphs' definitions. In Noto Sans and DejaVu Sans it is their own
/// unit, so the numbers are whole.
pub const EM: f32 = 2048.0;

struct Definition {
    id: String,
    markup: String,
}

/// An item's element, and the glyphs that it uses.
struct Element {
    markup: String,
    glyphs: Vec<Rc<Definition>>,
}

/// Turns one scene after another into SVG files.
pub struct Encoder {
    size: Size,
    elements: Memo<Element>,
    /// None for a glyph that draws nothing.
    glyphs: FxHashMap<Glyph, Option<Rc<Definition>>>,
}

impl Encoder {
    pub fn new(size: Size) -> Self {
        Self { size, elements: Memo::default(), glyphs: FxHashMap::default() }
    }

    pub fn encode(&mut self, scene: Scene) -> String {
        self.elements.update(scene.items, |shape| match shape {
            Shape::Text(text) => text_element(text, &mut self.glyphs),
            _ => Element { markup: shape_markup(shape), glyphs: Vec::new() },
        });
        let (Size { width, height }, elements) = (self.size, self.elements.made());
        let mut out = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
             <!-- {MAKER} -->\n<title>{}</title>\n<defs>\n",
            escape(&scene.caption)
        );
        out.reserve(elements.iter().map(|element| element.markup.len()).sum::<usize>() + 50_000);
        let mut defined = FxHashSet::default();
        for glyph in elements.iter().flat_map(|element| &element.glyphs) {
            if defined.insert(Rc::as_ptr(glyph)) {
                out += &glyph.markup;
            }
        }
        out += &format!(
            "</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n\
             <g stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
            hex(scene.background)
        );
        out.extend(elements.iter().map(|element| element.markup.as_str()));
        out + "</g>\n</svg>\n"
    }
}

/// Text as it must be written in XML or HTML, between tags or in an attribute.
pub fn escape(string: &str) -> String {
    let mut out = String::with_capacity(string.len());
    for c in text::printable(string).chars() {
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            _ => out.push(c),
        }
    }
    out
}

fn attributes(out: &mut String, attributes: &[(&str, f32)]) {
    for &(name, value) in attributes {
        out.extend([" ", name, "=\""]);
        push_number(out, value);
        out.push('"');
    }
}

fn shape_markup(shape: &Shape) -> String {
    let mut out = String::with_capacity(128);
    match shape {
        Shape::Rect(rect, radius, paint) => {
            out += "<rect";
            let (width, height) = (rect.w.max(0.0), rect.h.max(0.0));
            attributes(
                &mut out,
                &[("x", rect.x), ("y", rect.y), ("width", width), ("height", height)],
            );
            if *radius > 0.0 {
                attributes(&mut out, &[("rx", path::fitting(*radius, *rect))]);
            }
            push_paint(&mut out, paint);
        }
        // A dashed circle is a path, so that its dashes fall where they do in the other formats.
        Shape::Circle(centre, radius, paint) if paint.stroke.is_none_or(|it| it.dash.is_none()) => {
            out += "<circle";
            attributes(&mut out, &[("cx", centre.x), ("cy", centre.y), ("r", radius.max(0.0))]);
            push_paint(&mut out, paint);
        }
        Shape::Image { at, plane, time } => {
            out += "<image";
            let (width, height) = (plane.0.width as f32, plane.0.height as f32);
            attributes(&mut out, &[("x", at.x), ("y", at.y), ("width", width), ("height", height)]);
            out += " image-rendering=\"optimizeSpeed\" xlink:href=\"data:image/png;base64,";
            BASE64_STANDARD.encode_string(png::of_plane(&plane.0, *time), &mut out);
            out.push('"');
        }
        _ => {
            let Some((segments, paint)) = path::of(shape).filter(|(path, _)| !path.is_empty())
            else {
                return out;
            };
            out.extend(["<path d=\"", &path::data(&segments), "\""]);
            push_paint(&mut out, &paint);
        }
    }
    out + "/>\n"
}

fn push_paint(out: &mut String, paint: &Paint) {
    out.extend([" fill=\"", paint.fill.map(hex).as_deref().unwrap_or("none"), "\""]);
    if let Some(stroke) = paint.stroke {
        out.extend([" stroke=\"", &hex(stroke.colour), "\""]);
        attributes(out, &[("stroke-width", stroke.width)]);
        if let Some(dash) = stroke.dash {
            *out += " stroke-dasharray=\"";
            push_numbers(out, &dash);
            out.push('"');
        }
    }
}

fn text_element(text: &Text, known: &mut FxHashMap<Glyph, Option<Rc<Definition>>>) -> Element {
    let (line, at) = (text::shape(&text.string, text.weight), path::origin(text));
    let mut out = String::with_capacity(128 + 48 * line.glyphs.len());
    out.extend(["<g aria-label=\"", &escape(&line.string), "\" fill=\"", &hex(text.colour)]);
    out += "\" transform=\"translate(";
    push_numbers(&mut out, &[at.x, at.y]);
    out += &format!(") scale({})\">", (text.size / EM * 1e6).round() / 1e6);
    let mut glyphs = Vec::new();
    for placed in &line.glyphs {
        let Some(glyph) = known.entry(placed.glyph).or_insert_with(|| define(placed.glyph)) else {
            continue;
        };
        out.extend(["<use xlink:href=\"#", &glyph.id, "\""]);
        for (name, ems) in [("x", placed.at.x), ("y", placed.at.y)] {
            if ems != 0.0 {
                attributes(&mut out, &[(name, (ems * EM).round())]);
            }
        }
        out += "/>";
        glyphs.push(Rc::clone(glyph));
    }
    Element { markup: out + "</g>\n", glyphs }
}

/// A name for a glyph that is the same in every file, so that frames inlined in one page agree.
pub fn glyph_id(glyph: Glyph) -> String {
    format!("g{}-{}", glyph.font.number(), glyph.id)
}

fn define(glyph: Glyph) -> Option<Rc<Definition>> {
    let (id, outline): (_, Vec<Segment>) = (glyph_id(glyph), glyph.outline(EM));
    let markup = format!("<path id=\"{id}\" d=\"{}\"/>\n", path::data(&outline));
    (!outline.is_empty()).then(|| Rc::new(Definition { id, markup }))
}
