//! Reads a binary trace: one thread unpacks chunks while another builds the run.

use std::io::Read;
use std::sync::mpsc::sync_channel;
use std::thread;

use super::chunk::{ChunkReader, HEADER, STEPS};
use super::header;
use super::record::Records;
use super::steps::{Batch, FATE, FATES, POP, RECORD, RIVAL, VERDICT, VERDICTS};
use super::wire::{Input, malformed};
use crate::event::{Event, NodeId, Pop, Ruling, Sink};
use crate::format::read::{ReadOptions, Reading};
use crate::run::RunBuilder;
use crate::{Error, Result};

pub fn read(input: impl Read, options: &ReadOptions) -> Result<Reading> {
    let (mut chunks, mut header) = read_header(input)?;
    options.override_rules(&mut header.rules);
    let mut decoder = Decoder { builder: RunBuilder::new(header)?, judged: true };
    let fault = thread::scope(|scope| {
        let (sender, batches) = sync_channel::<Result<Batch>>(2);
        let decoder = &mut decoder;
        let building = scope.spawn(move || batches.iter().try_for_each(|it| decoder.batch(&it?)));
        while let Some(chunk) = chunks.next().transpose() {
            let batch = chunk.and_then(|chunk| match chunk.kind {
                STEPS => Batch::unpack(chunk.streams()),
                _ => Err(malformed("an unknown kind of chunk")),
            });
            let last = batch.is_err();
            if sender.send(batch).is_err() || last {
                break;
            }
        }
        drop(sender);
        building.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).err()
    });
    Ok(Reading::new(decoder.builder.finish(), decoder.judged, fault))
}

fn read_header<R: Read>(input: R) -> Result<(ChunkReader<R>, crate::Header)> {
    let lost = |error: Error| match error.hint() {
        Some(_) => error,
        None => Error::new(format!("{}; no step can be read", error.message()))
            .with_hint("get another copy of the trace, or record it again"),
    };
    let cut = || lost(Error::new("the trace ends within its header"));
    let mut chunks = ChunkReader::new(input).map_err(lost)?.ok_or_else(cut)?;
    let chunk = chunks.next().map_err(lost)?.ok_or_else(cut)?;
    match chunk.kind {
        HEADER => Ok((chunks, header::unpack(chunk.streams()).map_err(lost)?)),
        _ => Err(lost(malformed("no header"))),
    }
}

struct Decoder {
    builder: RunBuilder,
    /// Whether the last step has its verdict.
    judged: bool,
}

impl Decoder {
    fn batch(&mut self, batch: &Batch) -> Result<()> {
        let (mut pops, mut rivals) = (batch.pops.iter(), batch.rivals.iter());
        let node = |number: Option<&u32>| {
            number.copied().map(NodeId).ok_or_else(|| malformed("too few node numbers"))
        };
        let (mut records, mut input) = (Records::default(), Input(&batch.records));
        let mut rival = None;
        for &phrase in &batch.phrases {
            let mut rest = phrase << (phrase.leading_zeros() & 60);
            while rest != 0 {
                let operation = (rest >> 60) as u8;
                rest <<= 4;
                match operation {
                    FATE..RECORD => self.builder.neighbour(FATES[usize::from(operation - FATE)])?,
                    POP => {
                        self.builder.event(Event::Pop(Pop::new(node(pops.next())?)))?;
                        self.judged = false;
                    }
                    VERDICT..RIVAL => {
                        let verdict = VERDICTS[usize::from(operation - VERDICT)];
                        self.builder.event(Event::Verdict(Ruling::new(verdict, rival.take())))?;
                        self.judged = true;
                    }
                    RIVAL => rival = Some(node(rivals.next())?),
                    RECORD => self.record(records.read(&mut input)?)?,
                    _ => return Err(malformed("an unknown operation")),
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn record(&mut self, event: Event) -> Result<()> {
        let judged = match event {
            Event::Pop(_) => false,
            Event::Verdict(_) | Event::End(_) => true,
            _ => self.judged,
        };
        self.builder.event(event)?;
        self.judged = judged;
        Ok(())
    }
}
