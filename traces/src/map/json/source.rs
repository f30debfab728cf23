//! JSON values as slices of their file, so that nothing is copied and each knows its line.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::raw::{self, Field, Fill, Key};
use crate::map::{excerpt, line_at};
use crate::{Error, Result};

/// The whole text. Every `raw` value is a slice of it.
#[derive(Debug, Clone, Copy)]
pub struct Source<'a>(pub &'a str);

/// The keys and raw values of an object.
#[derive(Debug, Default)]
pub struct Object<'a>(pub Vec<Field<'a>>);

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
        let what = raw::complaint(error);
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
        let read = Fill(&mut object.0).deserialize(&mut json).and_then(|()| json.end());
        read.map(|()| object).map_err(|error| self.fault(&error, raw))
    }

    /// The outermost object. The lists that `lists` wants are handed over as they are met, which
    /// saves a pass over them, and are empty in the result.
    pub fn top(self, lists: &mut impl Lists<'a>) -> Result<Object<'a>> {
        let mut failure = None;
        let mut json = serde_json::Deserializer::from_str(self.0);
        let top = json.deserialize_map(Top { source: self, lists, failure: &mut failure });
        top.and_then(|top| json.end().map(|()| top))
            .map_err(|error| failure.unwrap_or_else(|| self.fault(&error, self.0)))
    }

    /// Visits the objects of a list, one in memory at a time.
    pub fn each(self, raw: &'a str, visit: impl FnMut(&Object<'a>) -> Result<()>) -> Result<()> {
        let mut failure = None;
        Each { source: self, visit, failure: &mut failure }
            .deserialize(&mut serde_json::Deserializer::from_str(raw))
            .map(drop)
            .map_err(|error| failure.unwrap_or_else(|| self.fault(&error, raw)))
    }

    /// A string's content; any other value as it is written, and null as nothing.
    #[inline]
    pub fn text(self, raw: &'a str) -> Result<Cow<'a, str>> {
        match raw.starts_with('"') {
            true => raw::string(raw).map_or_else(|| self.parse(raw).map(Cow::Owned), Ok),
            false => Ok(Cow::Borrowed(if raw == "null" { "" } else { raw })),
        }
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

/// Takes lists of objects out of the outermost object.
pub trait Lists<'a> {
    /// Whether to take the list under this key, which comes after the fields `before`.
    fn wants(&mut self, key: &str, before: &Object<'a>) -> bool;

    /// Takes an object of the list that was wanted last.
    fn take(&mut self, item: &Object<'a>) -> Result<()>;
}

struct Top<'a, 'b, L> {
    source: Source<'a>,
    lists: &'b mut L,
    failure: &'b mut Option<Error>,
}

impl<'a, L: Lists<'a>> Visitor<'a> for Top<'a, '_, L> {
    type Value = Object<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Object<'a>, A::Error> {
        let Self { source, lists, failure } = self;
        let mut top = Object::default();
        while let Some(Key(key)) = entries.next_key()? {
            let raw = if lists.wants(&key, &top) {
                let visit = |item: &Object<'a>| lists.take(item);
                entries.next_value_seed(Each { source, visit, failure })?
            } else {
                entries.next_value::<&RawValue>()?.get()
            };
            top.0.push((key, raw));
        }
        Ok(top)
    }
}

/// Visits the objects of a list, and gives what is left of it: `[]`, or `null` if it was that.
struct Each<'a, 'b, F> {
    source: Source<'a>,
    visit: F,
    /// What stopped the visits, which serde's own errors cannot carry.
    failure: &'b mut Option<Error>,
}

impl<'a, F: FnMut(&Object<'a>) -> Result<()>> DeserializeSeed<'a> for Each<'a, '_, F> {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'a, F: FnMut(&Object<'a>) -> Result<()>> Visitor<'a> for Each<'a, '_, F> {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of objects")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok("null")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut object = Object::default();
        while items.next_element_seed(Fill(&mut object.0))?.is_some() {
            if let Err(failure) = (self.visit)(&object) {
                // An empty object has no place of its own, so serde's error must give the line.
                let stop = A::Error::custom(failure.message());
                *self.failure = object.0.first().map(|it| self.source.locate(failure, it.1));
                return Err(stop);
            }
        }
        Ok("[]")
    }
}
