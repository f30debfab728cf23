//! Makes random maps.
