//! The one comparison of keyed scenes: what stayed from one frame to the next.

use rustc_hash::FxHashMap;

use crate::scene::{Item, Key, Shape};

/// For each item of `after`, the place in `before` of the item with its key.
pub fn counterparts(before: &[Item], after: &[Item]) -> Vec<Option<usize>> {
    let mut places: Option<FxHashMap<Key, usize>> = None;
    let mut next = 0;
    let counterpart = |item: &Item| {
        // Most items follow the same item as they did before.
        let place = match before.get(next) {
            Some(old) if old.key == item.key => next,
            _ => *places
                .get_or_insert_with(|| before.iter().map(|old| old.key).zip(0..).collect())
                .get(&item.key)?,
        };
        next = place + 1;
        Some(place)
    };
    after.iter().map(counterpart).collect()
}

/// Something made from each item of the latest frame, and made again only when the item changes.
pub struct Memo<T> {
    items: Vec<Item>,
    made: Vec<T>,
}

/// How a frame differs from the one before.
pub struct Change<T> {
    /// For each item that looks as it did, its earlier place. These rise, so that kept items
    /// still cover one another as they did.
    pub kept: Vec<Option<usize>>,
    /// What had been made from the earlier items that are not kept.
    pub gone: Vec<T>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { items: Vec::new(), made: Vec::new() }
    }
}

impl<T> Memo<T> {
    /// Moves on to a frame, which need not be the next.
    pub fn update(&mut self, items: Vec<Item>, mut make: impl FnMut(&Shape) -> T) -> Change<T> {
        let mut kept = counterparts(&self.items, &items);
        let mut old: Vec<Option<T>> = self.made.drain(..).map(Some).collect();
        let mut floor = 0;
        for (item, place) in items.iter().zip(&mut kept) {
            *place = place.filter(|&place| place >= floor && self.items[place].shape == item.shape);
            floor = place.map_or(floor, |place| place + 1);
            let reused = place.and_then(|place| old[place].take());
            self.made.push(reused.unwrap_or_else(|| make(&item.shape)));
        }
        self.items = items;
        Change { kept, gone: old.into_iter().flatten().collect() }
    }

    /// What was made from each item, back to front.
    pub fn made(&self) -> &[T] {
        &self.made
    }
}
