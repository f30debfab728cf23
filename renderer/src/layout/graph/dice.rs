//! Chance that falls the same way on every run.

use crate::geometry::Point;

/// A linear congruential generator.
#[derive(Default)]
pub struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> u32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 32) as u32
    }

    /// A whole number below `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.roll()) * limit as u64) >> 32) as usize
    }

    /// A point with both coordinates between -1 and 1.
    pub fn point(&mut self) -> Point {
        let mut signed = || self.roll() as i32 as f32 / i32::MAX as f32;
        Point::new(signed(), signed())
    }
}
