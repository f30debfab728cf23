//! Replays searchreel traces as pictures.

mod canvas;
pub mod export;
pub mod geometry;
pub mod layout;
mod marks;
mod names;
mod panels;
mod pixels;
pub mod scene;
mod stage;
pub mod text;
mod theme;
mod timeline;
mod view;

pub use panels::tree::{TreeDetail, TreeOptions};
pub use stage::{Fault, Layout, Options, Panel, Stage};
pub use theme::Theme;
pub use timeline::{Pace, Sampling, Selection, Span};
