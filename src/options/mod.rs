//! Groups of flags that several commands share.

pub mod algorithm;
pub mod choice;
pub mod export;
pub mod frames;
pub mod look;
pub mod map;
pub mod node;
pub mod trace;
