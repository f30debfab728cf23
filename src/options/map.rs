//! Flags that say how a map file is read.
