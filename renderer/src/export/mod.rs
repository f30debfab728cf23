//! Writes a film in each output format.
