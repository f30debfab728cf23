//! Where things go.

pub mod graph;
pub(crate) mod labels;
pub(crate) mod tidy;
