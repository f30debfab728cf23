//! Measuring and shaping text.
