//! Gzipped input, unpacked no further than its size warrants.

use std::io::{self, ErrorKind, Read, Take};

use flate2::read::MultiGzDecoder;

use crate::map::Grid;

/// How many bytes any file may unpack to.
const FLOOR: u64 = 16 << 20;
/// How many more each packed byte earns. Real maps and traces need up to about 30.
const RATIO: u64 = 100;

/// Whether a file starts as gzip does.
pub fn has_signature(start: &[u8]) -> bool {
    start.starts_with(&[0x1f, 0x8b])
}

/// Unpacks gzip, and fails with [`ErrorKind::FileTooLarge`] as soon as it has given more than
/// 16 MiB plus 100 times what it has read.
///
/// The cells of a grid, up to [`Grid::MAX_CELLS`] of them, are not counted. Open ground packs a
/// thousand to one, and takes little memory.
#[derive(Debug)]
pub struct Gunzip<R> {
    /// Its input counts down from `u64::MAX`.
    decoder: MultiGzDecoder<Take<R>>,
    unpacked: u64,
    cells: u64,
    may_be_cut: bool,
}

impl<R: Read> Gunzip<R> {
    /// A reader to which a file that is cut short is an error.
    pub fn new(input: R) -> Self {
        let decoder = MultiGzDecoder::new(input.take(u64::MAX));
        Self { decoder, unpacked: 0, cells: 0, may_be_cut: false }
    }

    /// A reader that ends quietly where the file is cut, as that of a plain file would.
    pub(crate) fn up_to_any_cut(input: R) -> Self {
        Self { may_be_cut: true, ..Self::new(input) }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked - self.cells.min(Grid::MAX_CELLS as u64) > FLOOR + RATIO * packed {
            let message = format!(
                "this gzip unpacks to more than {} MiB plus {RATIO} times its size; \
                 if you trust it, unpack it first with gunzip",
                FLOOR >> 20
            );
            return Err(io::Error::new(ErrorKind::FileTooLarge, message));
        }
        // Small reads, so that the limit is not overrun by much.
        let room = buffer.len().min(1 << 20);
        let length = match self.decoder.read(&mut buffer[..room]) {
            Err(error) if self.may_be_cut && error.kind() == ErrorKind::UnexpectedEof => 0,
            read => read?,
        };
        self.unpacked += length as u64;
        self.cells += buffer[..length].chunks(128).map(|it| u64::from(cells(it))).sum::<u64>();
        Ok(length)
    }
}

/// How many of some bytes could be cells. Counting in a byte lets it vectorise.
fn cells(bytes: &[u8]) -> u8 {
    let is_cell =
        |byte: u8| b".#@%OTW".iter().fold(byte.is_ascii_digit(), |is, &it| is | (byte == it));
    bytes.iter().map(|&byte| u8::from(is_cell(byte))).sum()
}
