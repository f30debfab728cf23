//! Gathers events into batches. This is the only part of writing that the search waits for.

use std::io::Write;

use super::chunk::{ChunkWriter, HEADER, STEPS};
use super::header;
use super::record::Records;
use super::steps::{Batch, FATE, FATES, POP, RECORD, RIVAL, VERDICT, VERDICTS};
use super::wire::code;
use crate::Result;
use crate::event::{Event, Fate, Pop, Ruling, Sink};
use crate::header::Header;

/// Chunks start small, so that even a short or slow run that is killed leaves some, and double.
const FIRST_PHRASES: usize = 1 << 8;
const MOST_PHRASES: usize = 1 << 17;
const MOST_RECORD_BYTES: usize = 1 << 20;

/// Where batches go.
pub trait Batches {
    fn send(&mut self, batch: Batch) -> Result<()>;
}

/// Compresses batches and writes them.
pub struct Packer<W>(ChunkWriter<W>);

impl<W: Write> Packer<W> {
    pub fn new(out: W, header: &Header) -> Result<Self> {
        let mut chunks = ChunkWriter::new(out)?;
        chunks.write(HEADER, &header::pack(header).each_ref().map(Vec::as_slice))?;
        Ok(Self(chunks))
    }

    pub fn into_inner(self) -> W {
        self.0.out
    }
}

impl<W: Write> Batches for Packer<W> {
    fn send(&mut self, batch: Batch) -> Result<()> {
        self.0.write(STEPS, &batch.pack().each_ref().map(Vec::as_slice))
    }
}

/// A [`Sink`] that writes events as they come, shorthand as shorthand.
pub struct Encoder<B> {
    phrase: u64,
    batch: Batch,
    /// The number of phrases at which the next step begins a new batch.
    limit: usize,
    records: Records,
    pub batches: B,
}

impl<B: Batches> Encoder<B> {
    pub fn new(batches: B) -> Self {
        let (batch, records) = Default::default();
        Self { phrase: 0, batch, limit: FIRST_PHRASES, records, batches }
    }

    /// Sends what has been gathered.
    #[cold]
    pub fn flush(&mut self) -> Result<()> {
        self.end_phrase();
        if self.batch.phrases.is_empty() {
            return Ok(());
        }
        self.limit = (self.limit * 2).min(MOST_PHRASES);
        self.records = Records::default();
        let (phrases, pops) = (Vec::with_capacity(self.limit), Vec::with_capacity(self.limit));
        let next = Batch { phrases, pops, ..Batch::default() };
        self.batches.send(std::mem::replace(&mut self.batch, next))
    }

    #[inline(always)]
    fn end_phrase(&mut self) {
        if self.phrase != 0 {
            self.batch.phrases.push(std::mem::take(&mut self.phrase));
        }
    }

    #[inline(always)]
    fn operation(&mut self, operation: u8) {
        if self.phrase >> 60 != 0 {
            self.end_phrase();
        }
        self.phrase = self.phrase << 4 | u64::from(operation);
    }

    #[inline(always)]
    fn begin_step(&mut self) -> Result<()> {
        self.end_phrase();
        if self.batch.phrases.len() >= self.limit || self.batch.records.len() >= MOST_RECORD_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    #[inline(never)]
    fn record(&mut self, event: Event) -> Result<()> {
        if matches!(event, Event::Pop(_)) {
            self.begin_step()?;
        }
        self.records.write(&event, &mut self.batch.records);
        self.operation(RECORD);
        Ok(())
    }
}

impl<B: Batches> Sink for Encoder<B> {
    #[inline(always)]
    fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Pop(Pop { node, z: None, f: None }) => {
                self.begin_step()?;
                self.batch.pops.push(node.0);
                self.phrase = POP.into();
            }
            Event::Verdict(Ruling { verdict, rival, reason: None }) => {
                if let Some(rival) = rival {
                    self.batch.rivals.push(rival.0);
                    self.operation(RIVAL);
                }
                self.operation(VERDICT + code(&VERDICTS, verdict));
            }
            event => return self.record(event),
        }
        Ok(())
    }

    #[inline(always)]
    fn neighbour(&mut self, fate: Fate) -> Result<()> {
        // A match, unlike a search of the list, compiles to an addition.
        let place = match fate {
            Fate::Queued => 0,
            Fate::OnPath => 1,
            Fate::Detour => 2,
            Fate::Visited => 3,
        };
        debug_assert_eq!(place, code(&FATES, fate));
        self.operation(FATE + place);
        Ok(())
    }
}
