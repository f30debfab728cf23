//! The letters that stand for a node's values.

use crate::words::words;

words! {
    /// What the distance traversed, the estimate and their sum are called.
    #[derive(Default)]
    Notation {
        /// z, h and a*.
        #[default]
        Z = "z",
        /// g, h and f.
        G = "g",
    }
}

impl Notation {
    /// The distance traversed.
    pub const fn z(self) -> &'static str {
        self.word()
    }

    /// The estimate.
    pub const fn h(self) -> &'static str {
        "h"
    }

    /// Their sum, as the heading of a column.
    pub const fn sum(self) -> &'static str {
        match self {
            Self::Z => "a*",
            Self::G => "f",
        }
    }
}
