//! Reads maps from the files that people have.
