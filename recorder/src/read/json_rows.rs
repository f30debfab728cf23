//! JSON lists of rows, which are read as the table or grid that they spell.

use searchreel_traces::{Error, Result};
use serde_json::value::RawValue;

/// A JSON list of rows as CSV, each row on its own line of the file where it has one.
pub fn to_csv(text: &str) -> Result<String> {
    let fault = |error: serde_json::Error| {
        Error::new(format!("cannot read this JSON list: {error}"))
            .with_hint("it must hold rows, such as [[0, 1], [0, 0]] or [\"S.\", \"#G\"]")
    };
    let (mut csv, mut read) = (String::with_capacity(text.len()), 0);
    for row in serde_json::from_str::<Vec<&RawValue>>(text).map_err(fault)? {
        let start = row.get().as_ptr().addr() - text.as_ptr().addr();
        let breaks = text[std::mem::replace(&mut read, start)..start].matches('\n').count();
        csv += &"\n".repeat(breaks.max(usize::from(!csv.is_empty())));
        if row.get().starts_with('"') {
            csv += &serde_json::from_str::<String>(row.get()).map_err(fault)?;
            continue;
        }
        for cell in serde_json::from_str::<Vec<&RawValue>>(row.get()).map_err(fault)? {
            match cell.get() {
                quoted if quoted.starts_with('"') => {
                    let content: String = serde_json::from_str(quoted).map_err(fault)?;
                    csv += &format!("\"{}\"", content.replace('"', "\"\""));
                }
                pair if pair.starts_with('[') => {
                    csv += &format!(
                        "\"{}\"",
                        pair.replace(|c: char| c.is_whitespace() || "[]\"".contains(c), "")
                    );
                }
                plain => csv += plain,
            }
            csv.push(',');
        }
    }
    Ok(csv)
}
