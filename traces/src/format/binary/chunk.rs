//! The container: a signature, a version, then chunks of compressed streams.

use std::io::{self, Read, Write};

use super::wire::{Input, malformed, put};
use crate::format::{MAX_BYTES, VERSION, check_version, too_large};
use crate::{Error, Result};

const SIGNATURE: [u8; 8] = *b"\x89REEL\r\n\x1a";

/// The streams of a chunk that are looked at.
const MOST_STREAMS: usize = 16;
/// A trace may unpack to this many bytes, and to so many more for each that it stores.
const ALLOWANCE: usize = 1 << 30;
const MOST_RATIO: usize = 1000;

/// The kind of the first chunk.
pub const HEADER: u8 = b'H';
/// The kind of a chunk of steps.
pub const STEPS: u8 = b'S';

/// Whether a file starts as a binary trace does. One wrong byte is damage, not another format.
pub fn has_signature(start: &[u8]) -> bool {
    let wrong = start.iter().zip(SIGNATURE).filter(|(a, b)| **a != *b).count();
    !start.is_empty() && wrong <= usize::from(start.len() >= SIGNATURE.len())
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|i| bytes[at + i]))
}

/// Writes the container.
pub struct ChunkWriter<W> {
    pub out: W,
    compressor: zstd::bulk::Compressor<'static>,
    count: u32,
}

impl<W: Write> ChunkWriter<W> {
    pub fn new(mut out: W) -> Result<Self> {
        out.write_all(&sealed([&SIGNATURE[..], &VERSION.to_le_bytes()].concat()))?;
        Ok(Self { out, compressor: zstd::bulk::Compressor::new(1)?, count: 0 })
    }

    /// Writes a chunk and flushes it, so that it outlives the process.
    pub fn write(&mut self, kind: u8, streams: &[&[u8]]) -> Result<()> {
        if streams.iter().map(|stream| stream.len()).sum::<usize>() > MAX_BYTES {
            return Err(too_large("the map, or one step,"));
        }
        let mut body = Vec::new();
        for stream in streams {
            let packed = self.compressor.compress(stream)?;
            let stored = if packed.len() < stream.len() { &packed[..] } else { stream };
            put(&mut body, (stream.len() as u32, stored));
        }
        let mut head = vec![kind];
        let words = [self.count, body.len() as u32, crc32fast::hash(&body)];
        head.extend(words.into_iter().flat_map(u32::to_le_bytes));
        self.out.write_all(&sealed(head))?;
        self.out.write_all(&body)?;
        self.count += 1;
        Ok(self.out.flush()?)
    }
}

/// A chunk as it is stored.
pub struct Chunk {
    pub kind: u8,
    body: Vec<u8>,
}

impl Chunk {
    /// The unpacked length and the stored bytes of each stream.
    fn stored(&self) -> impl Iterator<Item = Result<(usize, &[u8])>> {
        let mut input = Input(&self.body);
        let next = move || (!input.0.is_empty()).then(|| input.take::<(u32, &[u8])>());
        std::iter::from_fn(next)
            .take(MOST_STREAMS)
            .map(|it| it.map(|(n, bytes)| (n as usize, bytes)))
    }

    /// The first `N` streams. Missing ones are empty, and later ones are left to later versions.
    pub fn streams<const N: usize>(&self) -> Result<[Vec<u8>; N]> {
        let mut decompressor = zstd::bulk::Decompressor::new()?;
        let mut streams = [const { Vec::new() }; N];
        for (stream, stored) in streams.iter_mut().zip(self.stored()) {
            let (length, stored) = stored?;
            let unpacked = match stored.len() == length {
                true => Some(stored.to_vec()),
                false => decompressor.decompress(stored, length).ok(),
            };
            let unpacked = unpacked.filter(|bytes| bytes.len() == length);
            *stream = unpacked.ok_or_else(|| malformed("a stream that does not decompress"))?;
        }
        Ok(streams)
    }
}

/// Reads the container.
pub struct ChunkReader<R> {
    input: R,
    count: u32,
    /// How many more bytes the chunks may unpack to.
    allowance: usize,
}

impl<R: Read> ChunkReader<R> {
    /// None if the file ends within its first few bytes.
    pub fn new(input: R) -> Result<Option<Self>> {
        let mut reader = Self { input, count: 0, allowance: ALLOWANCE };
        let Some(start) = reader.sealed(SIGNATURE.len() + 4)? else { return Ok(None) };
        check_version(word(&start, SIGNATURE.len()).into())?;
        Ok(Some(reader))
    }

    /// None if the file ends first. Memory grows with what is there, not with what is claimed.
    fn bytes(&mut self, length: usize) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::with_capacity(length.min(1 << 20));
        self.input.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        Ok((bytes.len() == length).then_some(bytes))
    }

    fn sealed(&mut self, length: usize) -> Result<Option<Vec<u8>>> {
        let Some(bytes) = self.bytes(length + 4)? else { return Ok(None) };
        verify(&bytes[..length], word(&bytes, length))?;
        Ok(Some(bytes))
    }

    /// The next whole chunk that is not optional.
    pub fn next(&mut self) -> Result<Option<Chunk>> {
        loop {
            let Some(head) = self.sealed(13)? else { return Ok(None) };
            if word(&head, 1) != self.count {
                return Err(Error::new("the file is damaged: a chunk is missing or out of place"));
            }
            let length = word(&head, 5) as usize;
            if length > MAX_BYTES + 1024 {
                return Err(too_large("a chunk"));
            }
            let Some(body) = self.bytes(length)? else { return Ok(None) };
            verify(&body, word(&head, 9))?;
            self.count += 1;
            if !head[0].is_ascii_lowercase() {
                return self.admit(Chunk { kind: head[0], body }).map(Some);
            }
        }
    }

    /// Refuses a chunk that would unpack to too much, before any of it is unpacked.
    fn admit(&mut self, chunk: Chunk) -> Result<Chunk> {
        let unpacked =
            chunk.stored().try_fold(0, |sum: usize, it| it.map(|it| sum.saturating_add(it.0)))?;
        if unpacked > MAX_BYTES {
            return Err(too_large("a chunk"));
        }
        let allowance = self.allowance.saturating_add(chunk.body.len().saturating_mul(MOST_RATIO));
        self.allowance = allowance.checked_sub(unpacked).ok_or_else(|| {
            Error::new(format!(
                "the trace unpacks to over 1 GiB, and over {MOST_RATIO} times its size"
            ))
            .with_hint("no search gives such a trace; get another copy, or record it again")
        })?;
        Ok(chunk)
    }
}

fn verify(bytes: &[u8], checksum: u32) -> Result<()> {
    match crc32fast::hash(bytes) == checksum {
        true => Ok(()),
        false => Err(Error::new("the file is damaged: a checksum does not match")),
    }
}
