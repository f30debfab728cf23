//! What is said about a run. Each sentence is written once, for captions, tables and speaker notes.

mod aftermath;
mod caption;
mod column;
mod escape;
mod judging;
mod layer;
mod notation;
mod number;
pub(crate) mod precision;
pub(crate) mod profile;
pub(crate) mod prose;
mod queueing;
mod range;
mod sentence;
pub(crate) mod summary;
mod table;
mod taking;
mod title;
mod voice;

pub use column::{Column, Quantity};
pub use escape::{csv_line, csv_text, latex_text, markdown_text, shell_word, visible};
pub use layer::ends_layer;
pub use notation::Notation;
pub use number::{apart, count, counted, number};
pub use profile::Profile;
pub use prose::{labelled_lines, path_text};
pub use range::StepRange;
pub use sentence::{Emphasis, Sentence, Span};
pub use summary::Summary;
pub use table::{Table, TableFormat};
pub use title::{flags, short_title, title};
pub use voice::Voice;
