//! A priority queue that takes constant time where keys rise by a few distinct amounts.
//!
//! In uniform-cost search, and in A* with a consistent h, keys leave in rising order. So children
//! whose keys exceed their parents' by the same amount arrive already sorted, and a plain FIFO
//! *lane* holds them. A grid needs two lanes for z and six for z + h. Whatever fits no lane goes
//! into a binary heap, so the order is exact on any input.

use std::cmp::Ordering;

use super::tree::Entry;

const LANES: usize = 8;
const BATCH: usize = 16;
const NO_LANE: u8 = u8::MAX;
const EMPTY: u128 = u128::MAX;

/// A FIFO that, unlike a `VecDeque`, never has to wrap an index.
#[derive(Default)]
struct Lane {
    entries: Vec<Entry>,
    taken: usize,
}

impl Lane {
    #[inline(always)]
    fn push(&mut self, entry: Entry) {
        if self.entries.len() == self.entries.capacity() {
            self.make_room();
        }
        self.entries.push(entry);
    }

    #[cold]
    fn make_room(&mut self) {
        self.entries.drain(..std::mem::take(&mut self.taken));
        self.entries.reserve(self.entries.len() + 64);
    }

    #[inline(always)]
    fn front(&self) -> Option<&Entry> {
        self.entries.get(self.taken)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        let entry = *self.front()?;
        self.taken += 1;
        Some(entry)
    }
}

/// Gives out the least key first.
pub(super) struct Heap {
    lanes: [Lane; LANES],
    /// The [`standing`] of each lane's first entry, and the key of its last.
    heads: [u128; LANES],
    tails: [u64; LANES],
    /// The lane for each hash of a rise.
    lane_of: [u8; 256],
    open: usize,
    allowed: usize,
    /// The key of the entry that left last, and where it had waited.
    last_key: u64,
    last_lane: usize,
    rest: Vec<Entry>,
}

/// Orders by key and then by age, and tells where the entry waits.
#[inline]
fn standing(entry: &Entry, lane: usize) -> u128 {
    u128::from(entry.key) << 64 | u128::from(u64::from(entry.node.0) << 8 | lane as u64)
}

impl Heap {
    /// Lanes may be used only if ties go oldest first.
    pub fn new(lanes: bool) -> Self {
        Self {
            lanes: Default::default(),
            heads: [EMPTY; LANES],
            tails: [0; LANES],
            lane_of: [NO_LANE; 256],
            open: 0,
            allowed: if lanes { LANES } else { 0 },
            last_key: u64::MAX,
            last_lane: LANES,
            rest: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry, order: impl Fn(&Entry, &Entry) -> Ordering) {
        if let Some(rise) = entry.key.checked_sub(self.last_key) {
            let hash = (rise.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize;
            if self.lane_of[hash] == NO_LANE && self.open < self.allowed {
                self.lane_of[hash] = self.open as u8;
                self.open += 1;
            }
            let lane = usize::from(self.lane_of[hash]);
            if lane < LANES && entry.key >= self.tails[lane] {
                self.tails[lane] = entry.key;
                self.heads[lane] = self.heads[lane].min(standing(&entry, lane));
                return self.lanes[lane].push(entry);
            }
        }
        self.rest.push(entry);
        self.rise(self.rest.len() - 1, entry, order);
    }

    #[inline(always)]
    pub fn pop(&mut self, order: impl Fn(&Entry, &Entry) -> Ordering) -> Option<Entry> {
        let top = self.rest.first().map_or(EMPTY, |entry| standing(entry, LANES));
        let least = self.heads[..self.open].iter().fold(top, |least, &head| least.min(head));
        let lane = usize::from(least as u8);
        let entry = match self.lanes.get_mut(lane) {
            Some(queue) => {
                let entry = queue.pop()?;
                self.heads[lane] = queue.front().map_or(EMPTY, |next| standing(next, lane));
                entry
            }
            None => self.pop_rest(order)?,
        };
        (self.last_key, self.last_lane) = (entry.key, lane);
        Some(entry)
    }

    /// After some pops, a batch of entries that will leave soon; otherwise none.
    #[inline(always)]
    pub fn upcoming(&self) -> &[Entry] {
        let lane = self.lanes.get(self.last_lane).filter(|it| it.taken.is_multiple_of(BATCH));
        lane.and_then(|it| it.entries.get(it.taken..it.taken + BATCH)).unwrap_or_default()
    }

    /// Moves the gap at the top down to a leaf, which takes one comparison a level, and fills it
    /// with the last entry.
    fn pop_rest(&mut self, order: impl Fn(&Entry, &Entry) -> Ordering) -> Option<Entry> {
        let last = self.rest.pop()?;
        let Some(&top) = self.rest.first() else { return Some(last) };
        let mut gap = 0;
        while let Some([left, right]) = self.rest.get(2 * gap + 1..2 * gap + 3) {
            let child = 2 * gap + 1 + usize::from(order(right, left).is_lt());
            self.rest[gap] = self.rest[child];
            gap = child;
        }
        if let Some(&only) = self.rest.get(2 * gap + 1) {
            self.rest[gap] = only;
            gap = 2 * gap + 1;
        }
        self.rise(gap, last, order);
        Some(top)
    }

    fn rise(&mut self, mut gap: usize, entry: Entry, order: impl Fn(&Entry, &Entry) -> Ordering) {
        while gap > 0 && order(&entry, &self.rest[(gap - 1) / 2]).is_lt() {
            self.rest[gap] = self.rest[(gap - 1) / 2];
            gap = (gap - 1) / 2;
        }
        self.rest[gap] = entry;
    }
}
