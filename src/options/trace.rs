//! Flags that supply what a trace leaves out.
