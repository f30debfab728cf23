//! Infinity as Python and C print it, which JSON does not allow.

/// The text with each bare `Infinity` or `inf` value in quotes; none if it has no such value.
pub fn quoted(text: &str) -> Option<String> {
    let (mut out, mut copied) = (String::new(), 0);
    let (mut in_string, mut escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate() {
        match (std::mem::take(&mut escaped), in_string, byte) {
            (true, ..) => {}
            (_, true, b'\\') => escaped = true,
            (_, _, b'"') => in_string = !in_string,
            (_, false, b':') => {
                let value = text[at + 1..].trim_ascii_start();
                if let Some(rest) = ["Infinity", "inf"].iter().find_map(|it| value.strip_prefix(it))
                {
                    out.extend([&text[copied..=at], "\"Infinity\""]);
                    copied = text.len() - rest.len();
                }
            }
            _ => {}
        }
    }
    (copied > 0).then(|| out + &text[copied..])
}
