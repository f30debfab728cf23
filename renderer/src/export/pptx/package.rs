//! The container of an Office document: a zip of parts, their types and the links between them.

use std::io::{self, Write};

use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{CompressionMethod, DateTime, ZipWriter};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
pub const SCHEMAS: &str = "http://schemas.openxmlformats.org";

/// A link to another part: its kind, and the part's name. The first is `rId1`, and so on.
pub type Link<'a> = (&'a str, &'a str);

pub struct Package<W: Write> {
    zip: ZipWriter<StreamWriter<W>>,
    types: String,
}

impl<W: Write> Package<W> {
    pub fn new(out: W) -> Self {
        let default = |(extension, kind)| {
            format!("<Default Extension=\"{extension}\" ContentType=\"{kind}\"/>")
        };
        let links = ("rels", "application/vnd.openxmlformats-package.relationships+xml");
        let defaults =
            [links, ("xml", "application/xml"), ("png", "image/png"), ("svg", "image/svg+xml")];
        Self { zip: ZipWriter::new_stream(out), types: defaults.map(default).concat() }
    }

    /// Adds a part whose extension says its type.
    pub fn file(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        // LibreOffice refuses a streamed entry that is not deflated, so PNG files are, lightly.
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(2))
            .last_modified_time(DateTime::default());
        self.zip.start_file(name, options)?;
        self.zip.write_all(bytes)
    }

    /// Adds an XML part of a type such as `officedocument.theme`.
    pub fn part(&mut self, name: &str, kind: &str, xml: &str, links: &[Link]) -> io::Result<()> {
        self.types += &format!(
            "<Override PartName=\"/{name}\" ContentType=\"application/vnd.openxmlformats-{kind}+xml\"/>"
        );
        self.file(name, [DECLARATION, xml].concat().as_bytes())?;
        match name.rsplit_once('/').filter(|_| !links.is_empty()) {
            Some((folder, file)) => self.links(&format!("{folder}/_rels/{file}.rels"), links),
            None => Ok(()),
        }
    }

    fn links(&mut self, name: &str, links: &[Link]) -> io::Result<()> {
        let mut xml =
            format!("{DECLARATION}<Relationships xmlns=\"{SCHEMAS}/package/2006/relationships\">");
        for (&(kind, target), id) in links.iter().zip(1..) {
            let family = if kind.starts_with("metadata/") { "package" } else { "officeDocument" };
            xml += &format!(
                "<Relationship Id=\"rId{id}\" Type=\"{SCHEMAS}/{family}/2006/relationships/{kind}\" Target=\"{target}\"/>"
            );
        }
        self.file(name, (xml + "</Relationships>").as_bytes())
    }

    /// Ends the document, whose outermost parts are those that `links` name.
    pub fn finish(mut self, links: &[Link]) -> io::Result<()> {
        self.links("_rels/.rels", links)?;
        let types = format!(
            "{DECLARATION}<Types xmlns=\"{SCHEMAS}/package/2006/content-types\">{}</Types>",
            self.types
        );
        self.file("[Content_Types].xml", types.as_bytes())?;
        self.zip.finish()?;
        Ok(())
    }
}
