//! Values as bincode's standard configuration writes them.

use bincode::config::standard;
use bincode::{BorrowDecode, Encode};

use crate::{Error, Result};

/// Appends a value.
pub fn put(out: &mut Vec<u8>, value: impl Encode) {
    bincode::encode_into_std_write(value, out, standard()).expect("a Vec takes any bytes");
}

/// Appends a count and that many values.
pub fn put_list(out: &mut Vec<u8>, values: impl ExactSizeIterator<Item = impl Encode>) {
    put(out, values.len() as u64);
    values.for_each(|value| put(out, value));
}

/// The code of a value: its place in a list that the format freezes.
pub fn code<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().position(|it| *it == value).expect("every value has a code") as u8
}

/// The value of a [`code`].
pub fn coded<T: Copy>(list: &[T], code: u8) -> Result<T> {
    list.get(usize::from(code)).copied().ok_or_else(|| malformed("an unknown code"))
}

/// Bytes that pass their checksum and still make no sense.
#[cold]
pub fn malformed(what: &str) -> Error {
    Error::new(format!("the trace holds {what}"))
}

/// The bytes still to be read.
pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    /// The next value. `T` must borrow its strings and hold no list, or a false length could
    /// claim any amount of memory.
    #[inline]
    pub fn take<T: BorrowDecode<'a, ()>>(&mut self) -> Result<T> {
        let (value, length) = bincode::borrow_decode_from_slice(self.0, standard())
            .map_err(|_| malformed("a value that cannot be read"))?;
        self.0 = &self.0[length..];
        Ok(value)
    }

    /// A count, then that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count: u32 = self.take()?;
        (0..count).map(|_| item(self)).collect()
    }
}
