//! PNG. Each band of rows is a chunk of its own, which is kept until the band changes.

mod deflate;
mod huffman;
mod tile;

use std::cell::RefCell;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use zlib_rs::adler32::{adler32, adler32_combine};

use self::deflate::Deflater;
use super::raster::Painter;
use super::{MAKER, plane};
use crate::scene::{Colour, Plane, Scene, Size};

#[derive(Clone, Default)]
struct Packed {
    deflater: Deflater,
    chunk: Vec<u8>,
    /// The Adler-32 and the number of the bytes that it unpacks to.
    checksum: u32,
    length: u64,
}

/// Turns one scene after another into PNG files.
pub struct Encoder {
    size: Size,
    painter: Painter,
    bands: Vec<Packed>,
}

impl Encoder {
    pub fn new(size: Size) -> Self {
        let painter = Painter::new(size);
        let bands = vec![Packed::default(); painter.band_count()];
        Self { size, painter, bands }
    }

    pub fn encode(&mut self, scene: Scene) -> Vec<u8> {
        self.painter.show(scene).into_iter().for_each(|number| self.pack(number));
        self.file()
    }

    /// Encodes a scene that no other follows. Keeping every band would take a third of its time.
    pub fn encode_last(mut self, scene: Scene) -> Vec<u8> {
        for number in self.painter.show(scene) {
            self.pack(number);
            self.painter.release(number);
            self.bands[number].deflater = Deflater::default();
        }
        self.file()
    }

    fn pack(&mut self, number: usize) {
        let (band, packed) = (self.painter.paint(number), &mut self.bands[number]);
        if packed.deflater.update(band) {
            (packed.checksum, packed.length) = (adler32(1, &band.bytes), band.bytes.len() as u64);
            packed.chunk.clear();
            chunk(&mut packed.chunk, b"IDAT", |out| packed.deflater.compress(band, out));
        }
    }

    fn file(&self) -> Vec<u8> {
        let mut file = start(self.size, &self.painter.colours());
        file.reserve(self.bands.iter().map(|band| band.chunk.len()).sum::<usize>() + 128);

        chunk(&mut file, b"IDAT", |out| out.extend([0x78, 0x01]));
        let mut checksum = 1;
        for band in &self.bands {
            file.extend_from_slice(&band.chunk);
            checksum = adler32_combine(checksum, band.checksum, band.length);
        }
        let last_block = [0x03, 0x00];
        chunk(&mut file, b"IDAT", |out| {
            out.extend(last_block.into_iter().chain(checksum.to_be_bytes()))
        });
        chunk(&mut file, b"IEND", |_| {});
        file
    }
}

/// A plane at a time, as a file.
pub fn of_plane(plane: &Plane, time: u32) -> Vec<u8> {
    let width = plane.width as usize;
    let mut rows = vec![0; (1 + width) * plane.height as usize];
    for (number, row) in rows.chunks_exact_mut(1 + width).enumerate() {
        plane::inks(plane, time, number * width, &mut row[1..]);
    }
    let mut file = start(Size { width: plane.width, height: plane.height }, &plane.palette);
    chunk(&mut file, b"IDAT", |out| out.extend(zlib(&rows)));
    chunk(&mut file, b"IEND", |_| {});
    file
}

/// Bytes as a zlib stream.
pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    thread_local! {
        // A new one each time would scatter the heap, which then grows with the number of frames.
        static ENCODER: RefCell<ZlibEncoder<Vec<u8>>> =
            RefCell::new(ZlibEncoder::new(Vec::new(), Compression::new(2)));
    }
    ENCODER
        .with_borrow_mut(|encoder| {
            encoder.write_all(bytes).and_then(|()| encoder.reset(Vec::new()))
        })
        .expect("writing to memory succeeds")
}

/// All that comes before the pixels.
fn start(size: Size, palette: &[Colour]) -> Vec<u8> {
    const INDEXED: u8 = 3;
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    chunk(&mut file, b"IHDR", |out| {
        out.extend([size.width, size.height].map(u32::to_be_bytes).as_flattened());
        out.extend([8, INDEXED, 0, 0, 0]);
    });
    chunk(&mut file, b"tEXt", |out| out.extend(format!("Software\0{MAKER}").bytes()));
    chunk(&mut file, b"PLTE", |out| out.extend(plane::palette_bytes(palette)));
    file
}

fn chunk(out: &mut Vec<u8>, kind: &[u8; 4], fill: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    out.extend([[0; 4], *kind].as_flattened());
    fill(out);
    let length = (out.len() - start - 8) as u32;
    out[start..start + 4].copy_from_slice(&length.to_be_bytes());
    out.extend(crc32fast::hash(&out[start + 4..]).to_be_bytes());
}
