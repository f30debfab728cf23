//! Random maps. The same settings and seed give the same map on every machine.
//!
//! ```
//! use searchreel_recorder::generate::{self, Landmarks};
//! let map = generate::landmarks(&Landmarks { count: 15, ..Landmarks::default() }, 7)?;
//! assert_eq!(map.name(map.goals[0]), "G");
//! # Ok::<(), searchreel_traces::Error>(())
//! ```

mod grid;
mod landmarks;
mod scatter;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use searchreel_traces::{Error, Result};

pub use grid::{grid, maze};
pub use landmarks::{Landmarks, landmarks};

/// Draws from the bare stream of ChaCha8, which no version of `rand` can change.
struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(limit)) >> 32) as u32
    }

    fn chance(&mut self, percent: f64) -> bool {
        f64::from(self.0.next_u32()) < percent / 100.0 * 2f64.powi(32)
    }
}

fn check_percent(flag: &str, percent: f64) -> Result<()> {
    match (0.0..=100.0).contains(&percent) {
        true => Ok(()),
        false => Err(Error::new(format!("{flag} cannot be {percent}"))
            .with_hint("give a percentage from 0 to 100")),
    }
}

/// Sets of things that are joined to each other.
struct Islands {
    /// Each thing's parent; for the root of a set, the set's size, negated.
    parents: Vec<i32>,
}

impl Islands {
    fn new(count: usize) -> Self {
        Self { parents: vec![-1; count] }
    }

    fn root(&mut self, mut at: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.parents[at]) {
            if self.parents[parent] >= 0 {
                self.parents[at] = self.parents[parent];
            }
            at = parent;
        }
        at
    }

    /// Whether they were apart until now.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            let (large, small) = if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.parents[large] += self.parents[small];
            self.parents[small] = large as i32;
        }
        a != b
    }

    /// The members of the largest set, in order.
    fn largest(mut self) -> Vec<u32> {
        let count = self.parents.len();
        let root = (0..count).min_by_key(|&at| self.parents[at]);
        (0..count).filter(|&at| Some(self.root(at)) == root).map(|at| at as u32).collect()
    }
}
