//! The one voice: every sentence and table that describes a run.
