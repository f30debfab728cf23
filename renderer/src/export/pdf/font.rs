//! Text in a PDF, and the fonts behind it: each embedded once, with only the glyphs in use.

use std::collections::BTreeMap;

use searchreel_traces::{Error, Result};
use skrifa::instance::{LocationRef, Size};
use skrifa::string::StringId;
use skrifa::{GlyphId, MetadataProvider};
use subsetter::GlyphRemapper;

use super::file::{File, Object, utf16};
use crate::export::path::{self, push_number, push_numbers};
use crate::export::png::zlib;
use crate::scene::Text;
use crate::text::{self, Font, Glyph};

/// PDF measures glyphs in thousandths of an em.
const EM: f32 = 1000.0;

/// The glyphs of one font that are in use, numbered afresh.
#[derive(Default)]
struct Subset {
    codes: GlyphRemapper,
    /// The width of each code, and the characters that it stands for.
    glyphs: BTreeMap<u16, (f32, String)>,
}

#[derive(Default)]
pub struct Fonts(BTreeMap<Font, Subset>);

impl Fonts {
    /// Appends the operators that show a text, on a page whose y grows downward.
    pub fn show(&mut self, text: &Text, out: &mut String) {
        let line = text::shape(&text.string, text.weight);
        *out += "BT";
        for run in line.glyphs.chunk_by(|a, b| a.glyph.font == b.glyph.font && a.at.y == b.at.y) {
            let (start, mut pen) = (path::origin(text) + run[0].at * text.size, run[0].at.x * EM);
            *out += &format!("/F{} ", run[0].glyph.font.number());
            push_number(out, text.size);
            *out += " Tf 1 0 0 -1 ";
            push_numbers(out, &[start.x, start.y]);
            *out += " Tm[";
            for placed in run {
                let back = (pen - placed.at.x * EM).round();
                if back != 0.0 {
                    push_number(out, back);
                }
                let (code, width) = self.code(placed.glyph, &line.string[placed.source.clone()]);
                *out += &format!("<{code:04X}>");
                pen += width - back;
            }
            *out += "]TJ";
        }
        *out += " ET\n";
    }

    fn code(&mut self, glyph: Glyph, source: &str) -> (u16, f32) {
        let subset = self.0.entry(glyph.font).or_default();
        let code = subset.codes.remap(glyph.id);
        // Glyph 0 is the box for every character that no font has, so it stands for none of them.
        let source = if glyph.id == 0 { "\u{fffd}" } else { source };
        let (width, _) = subset.glyphs.entry(code).or_insert_with(|| {
            let metrics =
                glyph.font.face().tables.glyph_metrics(Size::new(EM), LocationRef::default());
            (
                metrics.advance_width(GlyphId::from(glyph.id)).unwrap_or(0.0).round(),
                source.to_owned(),
            )
        });
        (code, *width)
    }

    /// Writes the fonts, and the `dictionary` that names them.
    pub fn embed(&self, file: &mut File, dictionary: Object) -> Result<()> {
        let mut entries = String::new();
        for (&font, subset) in &self.0 {
            entries += &format!("/F{} {}", font.number(), subset.embed(font, file)?);
        }
        file.fill(dictionary, &entries)?;
        Ok(())
    }
}

impl Subset {
    fn embed(&self, font: Font, file: &mut File) -> Result<Object> {
        let face = font.face();
        let names = face.tables.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
        let fit = |c: &char| c.is_ascii_alphanumeric() || *c == '-';
        let name: String = names.iter().flat_map(|name| name.chars()).filter(fit).collect();
        let program = subsetter::subset(face.data, face.index, &self.codes).map_err(|error| {
            Error::new(format!("the font {name} cannot be put in a PDF: {error}"))
                .with_hint("write SVG frames, which need no font")
        })?;
        // Six letters tell this subset from others, when several PDFs go into one talk.
        let hash = crc32fast::hash(&program);
        let tag: String =
            (0..6).map(|i| char::from(b'A' + (hash / 26_u32.pow(i) % 26) as u8)).collect();
        let name = format!("{tag}+{name}");
        let (kind, program) = match skrifa::FontRef::new(&program)
            .ok()
            .and_then(|it| it.table_data(skrifa::Tag::new(b"CFF ")))
        {
            Some(table) => {
                let stream = file.stream("/Subtype/CIDFontType0C", &zlib(table.as_bytes()))?;
                ("CIDFontType0", format!("FontFile3 {stream}"))
            }
            None => {
                let stream =
                    file.stream(&format!("/Length1 {}", program.len()), &zlib(&program))?;
                ("CIDFontType2/CIDToGIDMap/Identity", format!("FontFile2 {stream}"))
            }
        };
        let metrics = face.tables.metrics(Size::new(EM), LocationRef::default());
        let (bounds, ascent, descent) =
            (metrics.bounds.unwrap_or_default(), metrics.ascent, metrics.descent);
        let descriptor = file.dictionary(&format!(
            "/Type/FontDescriptor/FontName/{name}/Flags 4/FontBBox[{:.0} {:.0} {:.0} {:.0}]/ItalicAngle 0\
             /Ascent {ascent:.0}/Descent {descent:.0}/CapHeight {:.0}/StemV 80/{program}",
            bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max, metrics.cap_height.unwrap_or(ascent),
        ))?;
        let widths: String =
            self.glyphs.iter().map(|(code, (width, _))| format!("{code}[{width}]")).collect();
        let glyphs = file.dictionary(&format!(
            "/Type/Font/Subtype/{kind}/BaseFont/{name}/FontDescriptor {descriptor}/W[{widths}]\
             /CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
        ))?;
        let characters = file.stream("", &zlib(self.character_map().as_bytes()))?;
        Ok(file.dictionary(&format!(
            "/Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H\
             /DescendantFonts[{glyphs}]/ToUnicode {characters}"
        ))?)
    }

    /// The table that lets a reader select and search the text.
    fn character_map(&self) -> String {
        let known = self.glyphs.iter().filter(|(_, (_, source))| !source.is_empty());
        let lines: Vec<String> = known
            .map(|(code, (_, source))| format!("<{code:04X}> <{}>\n", utf16(source)))
            .collect();
        let block = |lines: &[String]| {
            format!("{} beginbfchar\n{}endbfchar\n", lines.len(), lines.concat())
        };
        format!(
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n\
             /CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n\
             /CMapName/Adobe-Identity-UCS def/CMapType 2 def\n\
             1 begincodespacerange <0000> <FFFF> endcodespacerange\n\
             {}endcmap CMapName currentdict /CMap defineresource pop end end\n",
            lines.chunks(100).map(block).collect::<String>()
        )
    }
}
