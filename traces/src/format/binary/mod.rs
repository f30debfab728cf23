//! The binary form: checksummed, compressed chunks. `docs/trace-format.md` defines the bytes.

mod chunk;
mod decoder;
mod encoder;
mod header;
mod record;
mod steps;
mod wire;
mod worker;

pub(super) use chunk::has_signature;
pub(super) use decoder::read;
pub(super) use encoder::{Encoder, Packer};
pub(super) use worker::Worker;
