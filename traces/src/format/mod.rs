//! The trace file formats.
