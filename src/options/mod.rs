//! Groups of flags that several commands share.

pub mod export;
pub mod map;
pub mod trace;
