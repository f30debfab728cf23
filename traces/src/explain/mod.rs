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

pub use column::Column;
pub(crate) use column::Quantity;
use escape::latex_text;
pub use escape::{csv_line, markdown_text, shell_word, visible};
pub(crate) use judging::own_reason;
pub use layer::ends_layer;
pub use notation::Notation;
pub use number::{apart, count, counted, number};
pub use profile::Profile;
pub use prose::{labelled_lines, path_text};
pub use range::StepRange;
pub use sentence::{Emphasis, Sentence, Span};
pub use summary::Summary;
pub use table::{Table, TableFormat};
pub(crate) use title::short_title;
pub use title::{flags, title};
pub use voice::Voice;
