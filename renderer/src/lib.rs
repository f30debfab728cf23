//! Replays searchreel traces as pictures.

pub mod export;
pub mod geometry;
pub mod layout;
pub mod scene;
pub mod text;
