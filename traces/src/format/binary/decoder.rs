//! Reads a binary trace: one thread unpacks chunks while another builds the run.

use std::io::Read;
use std::sync::mpsc::sync_channel;
use std::thread;

use rayon::prelude::*;

use super::chunk::{Chunk, ChunkReader, HEADER, STEPS};
use super::header;
use super::record::Records;
use super::steps::{
    FATE, FATES, POP, Phrases, RECORD, RIVAL, Unpacked, VERDICT, VERDICTS, operations,
};
use super::wire::{Input, malformed};
use crate::event::{Event, Fate, NodeId, Pop, Ruling, Sink, Verdict};
use crate::format::read::{ReadOptions, Reading};
use crate::run::{PlainStep, RunBuilder};
use crate::{Error, Result};

pub fn read(input: impl Read, options: &ReadOptions) -> Result<Reading> {
    let (mut reader, first) = read_first(input)?;
    // Packed chunks are a fortieth of the size of their run, and tell how large that will be.
    let mut chunks = Vec::new();
    let unread = loop {
        match reader.next() {
            Ok(Some(chunk)) if chunk.kind == STEPS => chunks.push(chunk),
            Ok(Some(_)) => break Some(malformed("an unknown kind of chunk")),
            other => break other.err(),
        }
    };
    let (header, census) =
        rayon::join(|| first.streams().and_then(header::unpack), || census(&chunks));
    let mut header = header.map_err(lost)?;
    options.override_rules(&mut header.rules);
    let mut decoder = Decoder { builder: RunBuilder::new(header)?, judged: true };
    RunBuilder::check_events(census.iter().sum::<usize>() - census[usize::from(RIVAL)])?;
    let [pops, children, records] = [POP, FATE, RECORD].map(|it| census[usize::from(it)]);
    decoder.builder.reserve(pops, children + records)?;
    let fault = thread::scope(|scope| {
        let (sender, batches) = sync_channel(2);
        let unpack = |chunk: Chunk| Unpacked::new(chunk.streams()?);
        scope.spawn(move || chunks.into_iter().all(|chunk| sender.send(unpack(chunk)).is_ok()));
        batches.into_iter().try_for_each(|batch| decoder.batch(&batch?)).err()
    });
    Ok(Reading::new(decoder.builder.finish(), decoder.judged, fault.or(unread)))
}

/// How often each operation occurs. A chunk that makes no sense is reported when its turn comes.
fn census(chunks: &[Chunk]) -> [usize; 16] {
    let census = |chunk: &Chunk| Some(Phrases::new(chunk.streams().ok()?).ok()?.census());
    let sum = |a: [usize; 16], b: [usize; 16]| std::array::from_fn(|i| a[i].saturating_add(b[i]));
    chunks.par_iter().filter_map(census).reduce(|| [0; 16], sum)
}

/// The error of a trace whose header cannot be read.
fn lost(error: Error) -> Error {
    match error.hint() {
        Some(_) => error,
        None => Error::new(format!("{}; no step can be read", error.message()))
            .with_hint("get another copy of the trace, or record it again"),
    }
}

fn read_first<R: Read>(input: R) -> Result<(ChunkReader<R>, Chunk)> {
    let cut = || lost(Error::new("the trace ends within its header"));
    let mut reader = ChunkReader::new(input).map_err(lost)?.ok_or_else(cut)?;
    match reader.next().map_err(lost)?.ok_or_else(cut)? {
        chunk if chunk.kind == HEADER => Ok((reader, chunk)),
        _ => Err(lost(malformed("no header"))),
    }
}

struct Decoder {
    builder: RunBuilder,
    /// Whether the last step has its verdict.
    judged: bool,
}

/// What is left of a chunk's streams, other than its phrases.
struct Operands<'a> {
    pops: &'a [u32],
    rivals: &'a [u32],
    records: Records,
    input: Input<'a>,
    /// The rival of the next verdict.
    rival: Option<NodeId>,
}

fn next_node(numbers: &mut &[u32]) -> Result<NodeId> {
    numbers.split_off_first().map(|&it| NodeId(it)).ok_or_else(|| malformed("too few node numbers"))
}

/// A phrase that is one ordinary step.
struct Ordinary {
    fates: Vec<Fate>,
    verdict: Verdict,
    has_rival: bool,
}

fn ordinary(phrase: u64) -> Option<Ordinary> {
    let operations: Vec<_> = operations(phrase).collect();
    let [POP, ref middle @ .., verdict @ VERDICT..RIVAL] = operations[..] else { return None };
    let fates = middle.strip_suffix(&[RIVAL]).unwrap_or(middle);
    let fate = |operation: &u8| FATES.get(usize::from(operation.checked_sub(FATE)?)).copied();
    let fates = fates.iter().map(fate).collect::<Option<Vec<_>>>()?;
    let verdict = VERDICTS[usize::from(verdict - VERDICT)];
    Some(Ordinary { has_rival: fates.len() < middle.len(), fates, verdict })
}

impl Decoder {
    fn batch(&mut self, batch: &Unpacked) -> Result<()> {
        let Phrases { table, places } = &batch.phrases;
        let kinds: Vec<_> = table.iter().copied().map(ordinary).collect();
        let steps = kinds.iter().map(|kind| kind.as_ref().map(|it| (&it.fates[..], it.verdict)));
        let patterns = self.builder.patterns(steps).into_iter().zip(&kinds);
        let patterns: Vec<_> =
            patterns.map(|(pattern, kind)| Some((pattern?, kind.as_ref()?.has_rival))).collect();
        let mut operands = Operands {
            pops: &batch.pops,
            rivals: &batch.rivals,
            records: Records::default(),
            input: Input(&batch.records),
            rival: None,
        };
        let mut plain = Vec::new();
        for span in places.split_inclusive(|&it| patterns[it as usize].is_none()) {
            let (mut pops, mut rivals) = (operands.pops.iter(), operands.rivals.iter());
            plain.clear();
            plain.extend(span.iter().take_while(|_| operands.rival.is_none()).map_while(|&it| {
                let (pattern, has_rival) = patterns[it as usize]?;
                let rival = if has_rival { Some(NodeId(*rivals.next()?)) } else { None };
                Some(PlainStep { node: NodeId(*pops.next()?), pattern, rival })
            }));
            let taken = &plain[..self.builder.plain_steps(&plain)];
            operands.pops = &operands.pops[taken.len()..];
            operands.rivals =
                &operands.rivals[taken.iter().filter(|it| it.rival.is_some()).count()..];
            for &phrase in &span[taken.len()..] {
                self.phrase(table[phrase as usize], &mut operands)?;
            }
        }
        Ok(())
    }

    fn phrase(&mut self, phrase: u64, operands: &mut Operands<'_>) -> Result<()> {
        let Operands { pops, rivals, records, input, rival } = operands;
        for operation in operations(phrase) {
            match operation {
                FATE..RECORD => self.builder.neighbour(FATES[usize::from(operation - FATE)])?,
                POP => {
                    self.builder.event(Event::Pop(Pop::new(next_node(pops)?)))?;
                    self.judged = false;
                }
                VERDICT..RIVAL => {
                    let verdict = VERDICTS[usize::from(operation - VERDICT)];
                    self.builder.event(Event::Verdict(Ruling::new(verdict, rival.take())))?;
                    self.judged = true;
                }
                RIVAL => *rival = Some(next_node(rivals)?),
                RECORD => self.record(records.read(input)?)?,
                _ => return Err(malformed("an unknown operation")),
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
