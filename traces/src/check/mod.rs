//! Audits a run against its map and its declared rules.
