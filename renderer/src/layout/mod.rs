//! Where things go.

pub mod graph;
