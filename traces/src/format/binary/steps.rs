//! The streams of a chunk of steps.
//!
//! Each event is one or two four-bit operations, and a step's operations make a *phrase*. Searches
//! repeat a few hundred phrases, so a step is mostly one byte for its phrase and one for its node.

use rustc_hash::FxHashMap;

use super::wire::{Input, malformed, put};
use crate::Result;
use crate::event::{Fate, Verdict};

pub const POP: u8 = 1;
/// The first of the operations for [`FATES`].
pub const FATE: u8 = 2;
pub const RECORD: u8 = 6;
/// The first of the operations for [`VERDICTS`].
pub const VERDICT: u8 = 7;
/// Gives the next verdict a rival.
pub const RIVAL: u8 = 14;

pub const FATES: [Fate; 4] = [Fate::Queued, Fate::OnPath, Fate::Detour, Fate::Visited];
pub const VERDICTS: [Verdict; 7] = [
    Verdict::Goal,
    Verdict::NonOptimal,
    Verdict::Detour,
    Verdict::DeadEnd,
    Verdict::Extended,
    Verdict::OverBound,
    Verdict::Pruned,
];

/// The index byte that says that the index is in the next stream.
const RARE: u8 = 255;

/// The events of one chunk.
#[derive(Default)]
pub struct Batch {
    /// Up to 16 operations each, the first in the highest digit that is not 0.
    pub phrases: Vec<u64>,
    pub pops: Vec<u32>,
    pub rivals: Vec<u32>,
    pub records: Vec<u8>,
}

impl Batch {
    /// The streams, in their order in the chunk.
    pub fn pack(self) -> [Vec<u8>; 8] {
        let mut places = FxHashMap::default();
        let mut counts: Vec<(u64, u32)> = Vec::new();
        let count = |&phrase: &u64| {
            let place = *places.entry(phrase).or_insert(counts.len() as u32);
            if place as usize == counts.len() {
                counts.push((phrase, 0));
            }
            counts[place as usize].1 += 1;
            place
        };
        let used: Vec<u32> = self.phrases.iter().map(count).collect();
        let mut order: Vec<usize> = (0..counts.len()).collect();
        order.sort_unstable_by_key(|&place| (!counts[place].1, counts[place].0));
        let (mut table, mut ranks) = (Vec::new(), vec![0u32; counts.len()]);
        for (rank, place) in (0..).zip(order) {
            put(&mut table, counts[place].0);
            ranks[place] = rank;
        }
        let mut rare = Vec::new();
        let index = |place: u32| match ranks[place as usize].checked_sub(RARE.into()) {
            None => ranks[place as usize] as u8,
            Some(beyond) => {
                put(&mut rare, beyond);
                RARE
            }
        };
        let indices = used.into_iter().map(index).collect();
        let ([pops, pop_jumps], [rivals, rival_jumps]) = (hops(&self.pops), hops(&self.rivals));
        [table, indices, rare, pops, pop_jumps, rivals, rival_jumps, self.records]
    }
}

/// The phrases of a chunk.
pub struct Phrases {
    /// The distinct ones.
    pub table: Vec<u64>,
    /// The place in the table of each in turn.
    pub places: Vec<u32>,
}

impl Phrases {
    pub fn new([table, indices, rare]: [Vec<u8>; 3]) -> Result<Self> {
        check_length(table.len().max(indices.len()))?;
        let (mut input, mut table, mut rare) = (Input(&table), Vec::new(), Input(&rare));
        while !input.0.is_empty() {
            table.push(input.take::<u64>()?);
        }
        let mut places: Vec<u32> = indices.iter().copied().map(u32::from).collect();
        for at in memchr::memchr_iter(RARE, &indices) {
            places[at] = rare.take::<u32>()?.saturating_add(RARE.into());
        }
        match places.iter().copied().max().is_some_and(|last| last as usize >= table.len()) {
            true => Err(malformed("an unknown phrase")),
            false => Ok(Self { table, places }),
        }
    }

    /// How often each operation occurs.
    pub fn census(&self) -> [usize; 16] {
        let (mut uses, mut census) = (vec![0; self.table.len()], [0; 16]);
        self.places.iter().for_each(|&place| uses[place as usize] += 1);
        for (&phrase, uses) in self.table.iter().zip(uses) {
            operations(phrase).for_each(|operation| census[usize::from(operation)] += uses);
        }
        census
    }
}

fn check_length(length: usize) -> Result<()> {
    match length <= 1 << 24 {
        true => Ok(()),
        false => Err(malformed("a chunk of more than 16 million steps")),
    }
}

/// A [`Batch`] as it is read back.
pub struct Unpacked {
    pub phrases: Phrases,
    pub pops: Vec<u32>,
    pub rivals: Vec<u32>,
    pub records: Vec<u8>,
}

impl Unpacked {
    /// The inverse of [`Batch::pack`].
    pub fn new(streams: [Vec<u8>; 8]) -> Result<Self> {
        let [table, indices, rare, pops, pop_jumps, rivals, rival_jumps, records] = streams;
        check_length(pops.len().max(rivals.len()))?;
        let (pops, rivals) = (nodes(&pops, &pop_jumps)?, nodes(&rivals, &rival_jumps)?);
        Ok(Self { phrases: Phrases::new([table, indices, rare])?, pops, rivals, records })
    }
}

/// The operations of a phrase, in order.
#[inline]
pub fn operations(phrase: u64) -> impl Iterator<Item = u8> {
    let mut rest = phrase << (phrase.leading_zeros() & 60);
    std::iter::from_fn(move || {
        let operation = (rest != 0).then_some((rest >> 60) as u8);
        rest <<= 4;
        operation
    })
}

/// The hop that says that the node is a jump away from the one before.
const JUMP: u8 = 31;

/// Codes node numbers as short hops from one of eight cursors.
///
/// Children that cost the same leave the queue in the order they joined it, so the nodes taken out
/// of a grid's queue are a few rising sequences woven together. Each gets a cursor to follow it.
fn hops(nodes: &[u32]) -> [Vec<u8>; 2] {
    let (mut cursors, mut last_used) = ([0u32; 8], [0u32; 8]);
    let (mut previous, mut jumps) = (0u32, Vec::new());
    let code = |(time, &node): (u32, &u32)| {
        let keyed = |i: usize| u64::from(node.wrapping_sub(cursors[i])) << 3 | i as u64;
        let nearest = (1..8).fold(keyed(0), |least, i| least.min(keyed(i)));
        let (cursor, hop) = if nearest >> 3 < JUMP.into() {
            (nearest as usize & 7, (nearest >> 3) as u8)
        } else {
            put(&mut jumps, node.wrapping_sub(previous) as i32);
            ((0..8).min_by_key(|&i| last_used[i]).unwrap_or(0), JUMP)
        };
        (cursors[cursor], last_used[cursor], previous) = (node, time, node);
        (cursor as u8) << 5 | hop
    };
    let codes = (1..).zip(nodes).map(code).collect();
    [codes, jumps]
}

/// The inverse of [`hops`].
fn nodes(codes: &[u8], jumps: &[u8]) -> Result<Vec<u32>> {
    let (mut cursors, mut node, mut jumps) = ([0u32; 8], 0u32, Input(jumps));
    let mut nodes = Vec::with_capacity(codes.len());
    for code in codes {
        let cursor = &mut cursors[usize::from(code >> 5)];
        node = match code & JUMP {
            JUMP => node.wrapping_add_signed(jumps.take()?),
            hop => cursor.wrapping_add(hop.into()),
        };
        *cursor = node;
        nodes.push(node);
    }
    Ok(nodes)
}
