//! The traces of the Posthoc visualiser, in JSON and YAML.

mod document;
mod events;
mod export;

pub(super) use events::read;
pub(super) use export::write;
