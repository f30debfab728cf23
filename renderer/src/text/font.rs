//! The fonts: Noto Sans, DejaVu Sans for what it lacks, then those of the system.

use std::sync::{LazyLock, OnceLock};

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::scene::Weight;

/// The number of fonts in the binary: two families in two weights.
const EMBEDDED: usize = 4;

/// A font, by a number that does not depend on the order in which fonts were first needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Font(u32);

/// An opened font.
pub(crate) struct Face {
    pub data: &'static [u8],
    /// Which font of a collection.
    pub index: u32,
    pub tables: FontRef<'static>,
    pub shaping: harfrust::Font,
    pub units_per_em: f32,
}

impl Face {
    fn open(data: &'static [u8], index: u32) -> Option<Self> {
        let tables = FontRef::from_index(data, index).ok()?;
        let units = tables.metrics(Size::unscaled(), LocationRef::default()).units_per_em;
        let shaping = harfrust::Font::new(data, index)?;
        Some(Self { data, index, tables, shaping, units_per_em: f32::from(units.max(1)) })
    }
}

impl Font {
    pub(super) fn main(weight: Weight) -> Self {
        Self(weight as u32)
    }

    /// The first font that has the character; failing that the main one, which shows a box.
    pub(super) fn showing(c: char, weight: Weight) -> Self {
        let embedded = [Self::main(weight), Self(2 + weight as u32)];
        let found = embedded.into_iter().find(|font| font.has(c));
        found.or_else(|| SYSTEM.showing(c, weight)).unwrap_or(Self::main(weight))
    }

    pub(super) fn has(self, c: char) -> bool {
        self.face().tables.charmap().map(c).is_some()
    }

    /// Its number, for naming it in a file.
    pub fn number(self) -> u32 {
        self.0
    }

    pub(crate) fn face(self) -> &'static Face {
        static FACES: [OnceLock<Face>; EMBEDDED] = [const { OnceLock::new() }; EMBEDDED];
        let number = self.0 as usize;
        let Some(face) = FACES.get(number) else {
            return SYSTEM
                .face(number - EMBEDDED)
                .expect("a font is only named once it has opened");
        };
        let (regular, bold) = (dejavu::sans::regular(), dejavu::sans::bold());
        let data = [notosans::REGULAR_TTF, notosans::BOLD_TTF, regular, bold][number];
        face.get_or_init(|| Face::open(data, 0).expect("the embedded fonts are sound"))
    }
}

static SYSTEM: LazyLock<System> = LazyLock::new(System::list);

struct System {
    database: fontdb::Database,
    /// Upright sans-serif fonts first.
    fonts: Vec<Installed>,
}

struct Installed {
    id: fontdb::ID,
    bold: bool,
    /// The characters that it has outlines for, in order.
    characters: OnceLock<Vec<u32>>,
    face: OnceLock<Option<Face>>,
}

impl System {
    fn list() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_key(|&face| {
            let (name, weight) = (&face.post_script_name, face.weight.0);
            let oddness = weight.abs_diff(400).min(weight.abs_diff(700));
            (
                face.style != fontdb::Style::Normal,
                face.monospaced,
                !name.contains("Sans"),
                oddness,
                name,
            )
        });
        let installed = |face: &fontdb::FaceInfo| Installed {
            id: face.id,
            bold: face.weight.0 >= 600,
            characters: OnceLock::new(),
            face: OnceLock::new(),
        };
        let fonts = faces.into_iter().map(installed).collect();
        Self { database, fonts }
    }

    fn showing(&self, c: char, weight: Weight) -> Option<Font> {
        let of_weight = |bold| (0..self.fonts.len()).filter(move |&n| self.fonts[n].bold == bold);
        let bold = weight == Weight::Bold;
        let shows = |&n: &usize| {
            self.characters(n).binary_search(&c.into()).is_ok() && self.face(n).is_some()
        };
        of_weight(bold).chain(of_weight(!bold)).find(shows).map(|n| Font((EMBEDDED + n) as u32))
    }

    fn characters(&self, n: usize) -> &[u32] {
        let list = |data: &[u8], index| {
            let tables = FontRef::from_index(data, index).ok()?;
            // Colour fonts keep their pictures elsewhere than in outlines.
            tables
                .outline_glyphs()
                .format()
                .filter(|_| tables.table_data(skrifa::Tag::new(b"COLR")).is_none())?;
            let mut characters: Vec<u32> = tables.charmap().mappings().map(|(c, _)| c).collect();
            characters.sort_unstable();
            Some(characters)
        };
        let font = &self.fonts[n];
        font.characters.get_or_init(|| {
            self.database.with_face_data(font.id, list).flatten().unwrap_or_default()
        })
    }

    fn face(&self, n: usize) -> Option<&Face> {
        let open = |data: &[u8], index| Face::open(data.to_vec().leak(), index);
        let font = &self.fonts[n];
        font.face.get_or_init(|| self.database.with_face_data(font.id, open).flatten()).as_ref()
    }
}
