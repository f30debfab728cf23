//! JSON objects whose values are left as slices of their text, for maps and traces alike.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// A key, and the JSON text of its value.
pub type Field<'a> = (Cow<'a, str>, &'a str);

/// A key that is copied only if it has an escape.
#[derive(Deserialize)]
pub struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Reads an object's fields into a list, in place of those that it had.
pub struct Fill<'b, 'a>(pub &'b mut Vec<Field<'a>>);

impl<'a> DeserializeSeed<'a> for Fill<'_, 'a> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_map(self)
    }
}

impl<'a> Visitor<'a> for Fill<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        self.0.clear();
        while let Some((Key(key), value)) = entries.next_entry::<Key, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(())
    }
}

/// The text that a JSON string stands for; none for any other value.
#[inline]
pub fn string(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    match inside.bytes().any(|byte| byte == b'\\') {
        false => Some(Cow::Borrowed(inside)),
        true => serde_json::from_str(json).ok().map(Cow::Owned),
    }
}

/// What serde says is wrong, without its position, which counts from the start of a fragment.
pub fn complaint(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(&*text, |(what, _)| what).to_owned()
}
