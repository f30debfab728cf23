//! A JSON object whose values are parsed only when they are asked for.

use std::borrow::Cow;
use std::str::FromStr;

use serde::de::{Deserialize, DeserializeSeed, Deserializer};

use crate::event::Details;
use crate::map::json::raw::Fill;
pub use crate::map::json::raw::{Field, complaint, string};
use crate::map::shortened;
use crate::{Error, Result};

/// The keys not yet taken.
#[derive(Debug, Default)]
pub struct Fields<'a>(pub Vec<Field<'a>>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = Vec::with_capacity(8);
        Fill(&mut fields).deserialize(deserializer)?;
        Ok(Self(fields))
    }
}

impl<'a> Fields<'a> {
    pub fn parse(json: &'a str) -> Result<Self> {
        serde_json::from_str(json).map_err(|error| Error::new(complaint(&error)))
    }

    /// A value's JSON text, without taking it.
    pub fn peek(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(it, _)| it == key).map(|it| it.1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes a value's JSON text, `null` included.
    #[inline]
    pub fn raw(&mut self, key: &str) -> Option<&'a str> {
        let place = self.0.iter().position(|(it, _)| it == key)?;
        Some(self.0.remove(place).1)
    }

    /// Takes a value's JSON text. Like all that follow, it counts `null` as absent.
    #[inline]
    pub fn value(&mut self, key: &str) -> Option<&'a str> {
        self.raw(key).filter(|&json| json != "null")
    }

    /// Takes a value's JSON text if it passes a test, and else leaves it for the details.
    #[inline]
    pub fn value_if(&mut self, key: &str, test: impl Fn(&str) -> bool) -> Option<&'a str> {
        let place = self.0.iter().position(|(it, json)| it == key && test(json))?;
        Some(self.0.remove(place).1).filter(|&json| json != "null")
    }

    /// Takes a value, which must be what `read` accepts and `expected` describes.
    #[inline]
    pub fn take<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>> {
        let read = |json| read(json).ok_or_else(|| unexpected(key, json, expected));
        self.value(key).map(read).transpose()
    }

    /// Takes a finite number, in quotes or not.
    #[inline]
    pub fn number(&mut self, key: &str) -> Result<Option<f64>> {
        let read = |json: &str| json.trim_matches('"').parse().ok().filter(|n: &f64| n.is_finite());
        self.take(key, "a finite number", read)
    }

    pub fn count<T: FromStr>(&mut self, key: &str) -> Result<Option<T>> {
        self.take(key, "a whole number, 0 or more", |json| json.parse().ok())
    }

    pub fn flag(&mut self, key: &str) -> Result<bool> {
        Ok(self.take(key, "true or false", |json| json.parse().ok())?.unwrap_or(false))
    }

    #[inline]
    pub fn text(&mut self, key: &str) -> Result<Option<Cow<'a, str>>> {
        self.take(key, "text", string)
    }

    /// Takes one of an enum's words.
    pub fn word<T: FromStr<Err = Error>>(&mut self, key: &str) -> Result<Option<T>> {
        let named = |error: Error| Error::new(format!("\"{key}\": {}", error.message()));
        self.text(key)?.map(|word| word.parse().map_err(named)).transpose()
    }

    pub fn object(&mut self, key: &str) -> Result<Option<Self>> {
        self.take(key, "an object", |json| Self::parse(json).ok())
    }

    /// The keys that nobody took.
    #[inline]
    pub fn into_details(self) -> Result<Details> {
        let parse = |(key, json): Field<'_>| match serde_json::from_str(json) {
            Ok(value) => Ok((key.into_owned(), value)),
            Err(error) => Err(Error::new(format!("{key:?}: {}", complaint(&error)))),
        };
        self.0.into_iter().map(parse).collect()
    }
}

#[cold]
pub fn unexpected(key: &str, json: &str, expected: &str) -> Error {
    Error::new(format!("\"{key}\" is {}; expected {expected}", shortened(json)))
}
