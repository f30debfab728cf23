//! Changes a map.
