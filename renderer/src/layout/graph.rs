//! Positions for landmarks.
