//! The bit stream of deflate and of GIF.

/// Some bits and their number, which is at most 48.
pub type Field = (u64, u32);

/// Bits, least significant first.
pub struct Bits<'a> {
    /// Has spare bytes after the first `length`.
    out: &'a mut Vec<u8>,
    length: usize,
    waiting: u64,
    count: u32,
}

impl<'a> Bits<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { length: out.len(), out, waiting: 0, count: 0 }
    }

    /// Appends a field.
    pub fn push(&mut self, field: Field) {
        self.push_all(&[field], |&field| field);
    }

    /// Appends a field for each item. Every write is a whole word, so that there is no branch.
    #[inline]
    pub fn push_all<T>(&mut self, items: &[T], field: impl Fn(&T) -> Field) {
        let (mut at, mut waiting, mut count) = (self.length, self.waiting, self.count);
        if self.out.len() < at + 8 * items.len() {
            self.out.resize(at + 8 * items.len() + 1024, 0);
        }
        let out = &mut self.out[..];
        for (bits, length) in items.iter().map(field) {
            (waiting, count) = (waiting | bits << count, count + length);
            out[at..at + 8].copy_from_slice(&waiting.to_le_bytes());
            (at, waiting, count) = (at + count as usize / 8, waiting >> (count & !7), count % 8);
        }
        (self.length, self.waiting, self.count) = (at, waiting, count);
    }

    /// Fills up the last byte with zeros.
    pub fn finish(self) {
        self.out.truncate(self.length + self.count.div_ceil(8) as usize);
    }
}
