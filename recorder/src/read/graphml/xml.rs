//! XML as a stream of small trees, so that a large file is never all in memory as one.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesRef, Event};
use searchreel_traces::map::{excerpt, line_at};
use searchreel_traces::{Error, Result};

/// The elements that are open or kept, in the order in which they start.
#[derive(Debug, Default)]
struct Tree<'a> {
    entries: Vec<Entry<'a>>,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

#[derive(Debug)]
struct Entry<'a> {
    name: &'a str,
    offset: usize,
    attributes: Range<usize>,
    text: Cow<'a, str>,
    parent: Option<usize>,
    /// The entry after its last descendant, once it is closed.
    end: usize,
}

/// An element. Only one that is closed has children.
#[derive(Debug, Clone, Copy)]
pub struct Element<'t> {
    tree: &'t Tree<'t>,
    index: usize,
}

impl<'t> Element<'t> {
    fn entry(self) -> &'t Entry<'t> {
        &self.tree.entries[self.index]
    }

    /// Its name, without the prefix of a namespace.
    pub fn name(self) -> &'t str {
        self.entry().name
    }

    pub fn offset(self) -> usize {
        self.entry().offset
    }

    /// The text before its first child, without the spaces around it.
    pub fn text(self) -> &'t str {
        self.entry().text.trim()
    }

    pub fn attribute(self, name: &str) -> Option<&'t str> {
        let all = &self.tree.attributes[self.entry().attributes.clone()];
        all.iter().find(|it| it.0 == name).map(|it| &*it.1)
    }

    pub fn root(self) -> Self {
        Self { index: 0, ..self }
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self { index: self.entry().parent?, ..self })
    }

    pub fn children(self, name: &str) -> impl Iterator<Item = Self> {
        self.walk(self.index + 1, |_| false).filter(move |it| it.name() == name)
    }

    /// Itself and its descendants, except for what is inside an element that `enters` rejects.
    pub fn family(self, enters: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        self.walk(self.index, enters)
    }

    fn walk(self, mut index: usize, enters: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let next = (index < self.entry().end).then_some(Self { index, ..self })?;
            index = if enters(next) { index + 1 } else { next.entry().end };
            Some(next)
        })
    }
}

/// What becomes of an element once it has been visited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Then {
    /// It stays among its parent's children.
    Keep,
    Drop,
}

/// Visits the root, its children and its grandchildren, each as it closes and with its depth.
pub fn stream(text: &str, mut visit: impl FnMut(Element, usize) -> Result<Then>) -> Result<()> {
    let (mut reader, mut tree) = (quick_xml::Reader::from_str(text), Tree::default());
    let (mut open, mut has_root) = (Vec::<usize>::new(), false);
    loop {
        let offset = reader.buffer_position() as usize;
        let locate = |error: Error| error.at_line(line_at(text, offset));
        let event = reader.read_event().map_err(|error| locate(malformed(error)))?;
        let closes = matches!(event, Event::End(_) | Event::Empty(_));
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                // The same text as `tag`, but it outlives the event.
                let content = text.get(offset + 1..offset + 1 + tag.len()).unwrap_or_default();
                let parent = open.last().copied();
                if std::mem::replace(&mut has_root, true) && parent.is_none() {
                    let error = Error::new("a second XML document starts here");
                    return Err(locate(error.with_hint("save each graph in a file of its own")));
                }
                open.push(tree.entries.len());
                tree.open(content, tag.name().0.len(), offset, parent).map_err(locate)?;
            }
            Event::Text(piece) => tree.append(&open, piece.into_inner()),
            Event::CData(piece) => tree.append(&open, piece.into_inner()),
            Event::GeneralRef(name) => tree.append(&open, entity(&name).map_err(locate)?),
            Event::DocType(rules) if rules.contains("<!ENTITY") => {
                let error = Error::new("the file declares XML entities of its own");
                return Err(locate(error.with_hint("write out their text instead")));
            }
            Event::Eof => {
                let Some(&index) = open.last() else { return Ok(()) };
                let Entry { name, offset, .. } = tree.entries[index];
                let error = broken(format!("{} is never closed", excerpt(name)));
                return Err(error.at_line(line_at(text, offset)));
            }
            _ => {}
        }
        if closes && let Some(index) = open.pop() {
            tree.entries[index].end = tree.entries.len();
            let element = Element { tree: &tree, index };
            if open.len() <= 2 && visit(element, open.len())? == Then::Drop {
                tree.attributes.truncate(tree.entries[index].attributes.start);
                tree.entries.truncate(index);
            }
        }
    }
}

impl<'a> Tree<'a> {
    fn open(
        &mut self,
        content: &'a str,
        name_length: usize,
        offset: usize,
        parent: Option<usize>,
    ) -> Result<()> {
        let first = self.attributes.len();
        for attribute in Attributes::new(content, name_length) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            self.attributes.push((attribute.key.0, value));
        }
        let name = quick_xml::name::QName(content.get(..name_length).unwrap_or_default());
        let (name, attributes) = (name.local_name().into_inner(), first..self.attributes.len());
        self.entries.push(Entry { name, offset, attributes, text: "".into(), parent, end: 0 });
        Ok(())
    }

    /// Adds to the text of the innermost open element, unless that has a child.
    fn append(&mut self, open: &[usize], piece: Cow<'a, str>) {
        if let Some([entry]) = open.last().map(|&index| &mut self.entries[index..]) {
            // White space between children that were dropped would pile up.
            if !entry.text.is_empty() || !piece.trim_ascii_start().is_empty() {
                entry.text += piece;
            }
        }
    }
}

/// What `&amp;` or `&#233;` stands for.
fn entity(name: &BytesRef) -> Result<Cow<'static, str>> {
    match name.resolve_char_ref().map_err(malformed)? {
        Some(character) => Ok(character.to_string().into()),
        None => resolve_xml_entity(name).map(Cow::Borrowed).ok_or_else(|| {
            Error::new(format!("broken XML: there is no entity {}", excerpt(name)))
                .with_hint("write the character itself, and & as &amp;")
        }),
    }
}

/// The parser says only the kind of a fault, and leaves the particulars to its source.
#[cold]
fn malformed(error: impl std::error::Error) -> Error {
    broken(error.source().unwrap_or(&error))
}

#[cold]
fn broken(what: impl Display) -> Error {
    Error::new(format!("broken XML: {what}"))
        .with_hint("check that the file is whole, and that text has &amp; for & and &lt; for <")
}
