//! The objects of a PDF file, written as they come so that no page stays in memory.

use std::fmt;
use std::io::{self, Write};

/// The number of an object. It prints as a reference.
#[derive(Debug, Clone, Copy)]
pub struct Object(pub usize);

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} 0 R", self.0)
    }
}

pub struct File<'a> {
    out: &'a mut dyn Write,
    length: usize,
    /// Where each object starts.
    offsets: Vec<usize>,
}

impl<'a> File<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        let mut file = Self { out, length: 0, offsets: Vec::new() };
        file.append(&[b"%PDF-1.5\n%\x80\x80\x80\x80\n"])?;
        Ok(file)
    }

    fn append(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        self.length += parts.iter().map(|part| part.len()).sum::<usize>();
        parts.iter().try_for_each(|part| self.out.write_all(part))
    }

    /// A number for an object that will be written later.
    pub fn reserve(&mut self) -> Object {
        self.offsets.push(0);
        Object(self.offsets.len())
    }

    /// Writes a reserved object as a dictionary.
    pub fn fill(&mut self, object: Object, entries: &str) -> io::Result<Object> {
        self.offsets[object.0 - 1] = self.length;
        self.append(&[format!("{} 0 obj\n<<{entries}>>\nendobj\n", object.0).as_bytes()])?;
        Ok(object)
    }

    pub fn dictionary(&mut self, entries: &str) -> io::Result<Object> {
        let object = self.reserve();
        self.fill(object, entries)
    }

    /// Writes a stream whose bytes are in the zlib format.
    pub fn stream(&mut self, entries: &str, packed: &[u8]) -> io::Result<Object> {
        self.offsets.push(self.length);
        let (number, length) = (self.offsets.len(), packed.len());
        let head =
            format!("{number} 0 obj\n<<{entries}/Filter/FlateDecode/Length {length}>>\nstream\n");
        self.append(&[head.as_bytes(), packed, b"\nendstream\nendobj\n"])?;
        Ok(Object(number))
    }

    pub fn finish(self, catalogue: Object, info: Object) -> io::Result<()> {
        let (size, start) = (self.offsets.len() + 1, self.length);
        writeln!(self.out, "xref\n0 {size}\n0000000000 65535 f ")?;
        self.offsets.iter().try_for_each(|offset| writeln!(self.out, "{offset:010} 00000 n "))?;
        writeln!(
            self.out,
            "trailer\n<</Size {size}/Root {catalogue}/Info {info}>>\nstartxref\n{start}\n%%EOF"
        )
    }
}

/// Text as the hex digits of its UTF-16, in which no character needs escaping.
pub fn utf16(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}
