//! Replays searchreel traces as pictures.
//!
//! A [`Stage`] lays a run out once and gives the [`Scene`](scene::Scene) of any frame; the
//! functions of [`export`] translate scenes into files. [`Options`] choose the frames and their
//! look, and a stage can also hold a [race](Stage::race), a [diff](Stage::diff) or a
//! [map](Stage::map) by itself.
//!
//! ```
//! use searchreel_renderer::scene::Film;
//! use searchreel_renderer::{Options, Stage, export};
//!
//! let trace = r#"{"searchreel": 1, "algorithm": "ucs", "start": "S", "goal": "G"}
//! {"event": "push", "at": "S", "z": 0}
//! {"event": "pop", "at": "S"}
//! {"event": "push", "at": "G", "z": 7}
//! {"event": "pop", "at": "G"}
//! "#;
//! let run = searchreel_traces::format::read_from(trace.as_bytes(), &Default::default())?.run;
//! let stage = Stage::run(&run, &Options::default())?;
//! assert_eq!(stage.frame_count(), 4); // The opening, two steps and the result.
//! assert!(export::svg_string(&stage.scene(1), stage.size()).contains("Extend S"));
//! # Ok::<(), searchreel_traces::Error>(())
//! ```

mod canvas;
pub mod export;
mod gamut;
pub mod geometry;
mod layout;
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
