//! JSON values as slices of their file, so that nothing is copied and each knows its line.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::map::{excerpt, line_at};
use crate::{Error, Result};

/// The whole text. Every `raw` value is a slice of it.
#[derive(Debug, Clone, Copy)]
pub struct Source<'a>(pub &'a str);

/// The keys and raw values of an object.
#[derive(Debug, Default)]
pub struct Object<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Object<'a> {
    /// The value of a key, unless it is null.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().rfind(|it| it.0 == key).map(|it| it.1).filter(|&raw| raw != "null")
    }

    /// The value of the first of these keys that is there.
    #[inline]
    pub fn any(&self, keys: &[&str]) -> Option<&'a str> {
        keys.iter().find_map(|key| self.get(key))
    }
}

impl<'a> Source<'a> {
    pub fn offset(self, raw: &str) -> usize {
        raw.as_ptr().addr().saturating_sub(self.0.as_ptr().addr())
    }

    pub fn locate(self, error: Error, raw: &str) -> Error {
        error.at_line(line_at(self.0, self.offset(raw)))
    }

    fn fault(self, error: &serde_json::Error, raw: &str) -> Error {
        let message = error.to_string();
        let what = message.rsplit_once(" at line ").map_or(&*message, |it| it.0);
        let line = line_at(self.0, self.offset(raw)) + (error.line() as u64).saturating_sub(1);
        let error = match error.is_data() {
            true => Error::new(what).with_hint(super::node_link::SHAPE),
            false => Error::new(format!("broken JSON at column {}: {what}", error.column()))
                .with_hint("JSON needs double quotes, and allows no comment, NaN or final comma"),
        };
        error.at_line(line)
    }

    pub fn parse<T: Deserialize<'a>>(self, raw: &'a str) -> Result<T> {
        serde_json::from_str(raw).map_err(|error| self.fault(&error, raw))
    }

    pub fn list(self, raw: &'a str) -> Result<Vec<&'a str>> {
        Ok(self.parse::<Vec<&RawValue>>(raw)?.into_iter().map(RawValue::get).collect())
    }

    pub fn object(self, raw: &'a str) -> Result<Object<'a>> {
        let mut object = Object::default();
        let mut json = serde_json::Deserializer::from_str(raw);
        let read = Fill(&mut object).deserialize(&mut json).and_then(|()| json.end());
        read.map(|()| object).map_err(|error| self.fault(&error, raw))
    }

    /// Visits the objects of a list, one in memory at a time.
    pub fn each(self, raw: &'a str, visit: impl FnMut(&Object<'a>) -> Result<()>) -> Result<()> {
        let mut each = Each { visit, object: Object::default(), failure: None };
        let read = serde_json::Deserializer::from_str(raw).deserialize_seq(&mut each);
        read.map_err(|error| match each.failure {
            Some(failure) => self.locate(failure, each.object.0.first().map_or(raw, |it| it.1)),
            None => self.fault(&error, raw),
        })
    }

    /// A string's content; any other value as it is written, and null as nothing.
    #[inline]
    pub fn text(self, raw: &'a str) -> Result<Cow<'a, str>> {
        Ok(match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(content) if content.contains('\\') => Cow::Owned(self.parse(raw)?),
            Some(content) => Cow::Borrowed(content),
            None => Cow::Borrowed(if raw == "null" { "" } else { raw }),
        })
    }

    /// The name that an id stands for: `7` is "7", and `[3, 4]` is "3,4".
    #[inline]
    pub fn name(self, raw: &'a str) -> Result<Cow<'a, str>> {
        match raw.as_bytes().first() {
            Some(b'[') => {
                let parts = self.list(raw)?.into_iter().map(|part| self.text(part));
                Ok(Cow::Owned(parts.collect::<Result<Vec<_>>>()?.join(",")))
            }
            Some(b'{') => {
                let error = Error::new(format!("{} cannot name a landmark", excerpt(raw)));
                Err(self.locate(error.with_hint("use a string, a number or [x, y]"), raw))
            }
            _ => self.text(raw),
        }
    }

    /// The raw names of the goals: a list under `goals`, or one under `goal`.
    pub fn goals(self, problem: &Object<'a>) -> Result<Vec<&'a str>> {
        let is_one = |parts: &[&str]| parts.iter().all(|it| it.parse::<f64>().is_ok());
        match (problem.get("goals"), problem.get("goal")) {
            (Some(list), _) => self.list(list),
            (None, Some(goal)) if goal.starts_with('[') => {
                let parts = self.list(goal)?;
                Ok(if parts.len() == 2 && is_one(&parts) { vec![goal] } else { parts })
            }
            (None, goal) => Ok(goal.into_iter().collect()),
        }
    }
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// Reads an object into a buffer that is used again.
struct Fill<'b, 'a>(&'b mut Object<'a>);

impl<'a> DeserializeSeed<'a> for Fill<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_map(self)
    }
}

impl<'a> Visitor<'a> for Fill<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        self.0.0.clear();
        while let Some((Key(key), value)) = entries.next_entry::<Key, &RawValue>()? {
            self.0.0.push((key, value.get()));
        }
        Ok(())
    }
}

struct Each<'a, F> {
    visit: F,
    object: Object<'a>,
    failure: Option<Error>,
}

impl<'a, F: FnMut(&Object<'a>) -> Result<()>> Visitor<'a> for &mut Each<'a, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of objects")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Fill(&mut self.object))?.is_some() {
            if let Err(failure) = (self.visit)(&self.object) {
                self.failure = Some(failure);
                return Err(A::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
