//! Reads a binary trace: one thread unpacks chunks while another builds the run.

use std::io::Read;
use std::sync::mpsc::sync_channel;
use std::thread;

use super::chunk::{ChunkReader, HEADER, STEPS};
use super::header;
use super::record::Records;
use super::steps::{FATE, FATES, POP, RECORD, RIVAL, Unpacked, VERDICT, VERDICTS, operations};
use super::wire::{Input, malformed};
use crate::event::{Event, NodeId, Pop, Ruling, Sink};
use crate::format::read::{ReadOptions, Reading};
use crate::run::{Pattern, PlainStep, RunBuilder};
use crate::{Error, Result};

pub fn read(input: impl Read, options: &ReadOptions) -> Result<Reading> {
    let (mut chunks, mut header) = read_header(input)?;
    options.override_rules(&mut header.rules);
    let mut decoder = Decoder { builder: RunBuilder::new(header)?, judged: true };
    let fault = thread::scope(|scope| {
        let (sender, batches) = sync_channel::<Result<Unpacked>>(2);
        let decoder = &mut decoder;
        let building = scope.spawn(move || batches.iter().try_for_each(|it| decoder.batch(&it?)));
        while let Some(chunk) = chunks.next().transpose() {
            let batch = chunk.and_then(|chunk| match chunk.kind {
                STEPS => Unpacked::new(chunk.streams()),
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

/// The pattern of a phrase that is one ordinary step, and whether it has a rival.
fn pattern(phrase: u64) -> Option<(Pattern, bool)> {
    let operations: Vec<_> = operations(phrase).collect();
    let [POP, ref middle @ .., verdict @ VERDICT..RIVAL] = operations[..] else { return None };
    let fates = middle.strip_suffix(&[RIVAL]).unwrap_or(middle);
    let fate = |operation: &u8| FATES.get(usize::from(operation.checked_sub(FATE)?)).copied();
    let fates = fates.iter().map(fate).collect::<Option<Vec<_>>>()?;
    let pattern = Pattern::new(&fates, VERDICTS[usize::from(verdict - VERDICT)])?;
    Some((pattern, fates.len() < middle.len()))
}

impl Decoder {
    fn batch(&mut self, batch: &Unpacked) -> Result<()> {
        let patterns: Vec<_> = batch.table.iter().copied().map(pattern).collect();
        let mut operands = Operands {
            pops: &batch.pops,
            rivals: &batch.rivals,
            records: Records::default(),
            input: Input(&batch.records),
            rival: None,
        };
        let mut plain = Vec::new();
        for span in batch.phrases.split_inclusive(|&it| patterns[it as usize].is_none()) {
            let (mut pops, mut rivals) = (operands.pops.iter(), operands.rivals.iter());
            plain.clear();
            plain.extend(span.iter().take_while(|_| operands.rival.is_none()).map_while(|&it| {
                let (pattern, has_rival) = patterns[it as usize].as_ref()?;
                let rival = if *has_rival { Some(NodeId(*rivals.next()?)) } else { None };
                Some(PlainStep { node: NodeId(*pops.next()?), pattern, rival })
            }));
            let taken = &plain[..self.builder.plain_steps(&plain)];
            operands.pops = &operands.pops[taken.len()..];
            operands.rivals =
                &operands.rivals[taken.iter().filter(|it| it.rival.is_some()).count()..];
            for &phrase in &span[taken.len()..] {
                self.phrase(batch.table[phrase as usize], &mut operands)?;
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
