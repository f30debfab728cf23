//! The large tables of a search. Their rows start as zeros and take no memory until they are touched.

use std::alloc::{Layout, handle_alloc_error};

use memmap2::MmapMut;

/// Rows of `N` numbers.
pub(super) struct Table<const N: usize> {
    bytes: MmapMut,
}

impl<const N: usize> Table<N> {
    /// Running out of memory ends the program, as it does for a `Vec`.
    pub fn new(rows: usize) -> Self {
        let bytes = MmapMut::map_anon(rows * N * 4);
        let bytes = bytes.unwrap_or_else(|_| handle_alloc_error(Layout::new::<[u32; N]>()));
        // A search's front crosses thousands of small pages, which costs a third of its time. Past
        // this size, large ones could make a narrow search take far more memory than it uses.
        #[cfg(target_os = "linux")]
        if bytes.len() <= 96 << 20 {
            let _ = bytes.advise(memmap2::Advice::HugePage);
        }
        Self { bytes }
    }

    /// Makes sure that it has a row.
    #[inline(always)]
    pub fn reach(&mut self, row: usize) {
        if row * N * 4 >= self.bytes.len() {
            self.enlarge(2 * row + 1);
        }
    }

    #[cold]
    fn enlarge(&mut self, rows: usize) {
        let mut larger = Self::new(rows);
        larger.bytes[..self.bytes.len()].copy_from_slice(&self.bytes);
        *self = larger;
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> [u32; N] {
        let (words, _) = self.bytes[row * N * 4..(row + 1) * N * 4].as_chunks();
        std::array::from_fn(|i| u32::from_ne_bytes(words[i]))
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, values: [u32; N]) {
        let (words, _) = self.bytes[row * N * 4..(row + 1) * N * 4].as_chunks_mut();
        words.copy_from_slice(&values.map(u32::to_ne_bytes));
    }
}
