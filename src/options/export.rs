//! Flags that say how frames are written.
