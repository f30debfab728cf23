//! A Posthoc file as a list of events. Its `views` hold JavaScript, and are never looked at.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::event::Details;
use crate::format::fields::{Fields, complaint};
use crate::format::names::name_of;
use crate::format::resolver::Values;
use crate::format::{Form, MAX_BYTES, too_large};
use crate::{Error, Result};

/// The events, each as JSON.
#[derive(Deserialize)]
pub struct Document<E = Box<RawValue>> {
    /// Our own addition.
    pub algorithm: Option<serde_json::Value>,
    /// Our own addition. A trace that has it spells out its end.
    pub searchreel_rules: Option<Details>,
    #[serde(alias = "eventList")]
    pub events: Vec<E>,
}

/// A YAML event, turned to JSON at once so that it takes little memory.
struct Converted(Box<RawValue>);

impl<'de> Deserialize<'de> for Converted {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        yaml.deserialize_map(Converter)
    }
}

struct Converter;

impl<'de> Visitor<'de> for Converter {
    type Value = Converted;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an event")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Converted, A::Error> {
        let mut keys = Details::new();
        while let Some(key) = map.next_key::<String>()? {
            let value = match &*key {
                // The id for "none" is too large for any number.
                "id" | "pId" => map.next_value::<Option<String>>()?.into(),
                _ => map.next_value()?,
            };
            keys.insert(key, value);
        }
        to_raw_value(&keys).map(Converted).map_err(serde::de::Error::custom)
    }
}

impl Document {
    pub fn read(input: impl Read, form: Form) -> Result<Self> {
        let mut text = String::new();
        if input.take(MAX_BYTES as u64 + 1).read_to_string(&mut text)? > MAX_BYTES {
            return Err(too_large("the Posthoc trace"));
        }
        let unreadable = |why: String| {
            let hint = "Posthoc's format is one whole document, with a list of \"events\"";
            Error::new(format!("this Posthoc trace cannot be read: {why}")).with_hint(hint)
        };
        if form == Form::PosthocJson {
            return serde_json::from_str(&text)
                .map_err(|error| unreadable(complaint(&error)).at_line(error.line() as u64));
        }
        // Aliases may not make the document much larger than its text.
        let room = text.len() * 4 + (1 << 16);
        let options = serde_saphyr::options! {
            strict_booleans: true,
            with_snippet: false,
            budget: serde_saphyr::budget! { max_events: room, max_nodes: room, max_total_scalar_bytes: room },
        };
        let Document::<Converted> { algorithm, searchreel_rules, events } =
            serde_saphyr::from_str_with_options(&text, options)
                .map_err(|error| unreadable(error.to_string()))?;
        let events = events.into_iter().map(|event| event.0).collect();
        Ok(Self { algorithm, searchreel_rules, events })
    }
}

/// The type of an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Source,
    Destination,
    /// Generating or updating: all events with one id are one node, so there is no difference.
    Queueing,
    Expanding,
    Closing,
    End,
    /// Our own addition, like the next two.
    Skipping,
    Meeting,
    Restarting,
    Other,
}

/// One event.
pub struct Entry<'a> {
    pub kind: Kind,
    /// The type as it is spelled.
    pub word: Cow<'a, str>,
    pub id: Option<Cow<'a, str>>,
    pub parent: Option<Cow<'a, str>>,
    /// The landmark's name: our own addition.
    pub at: Option<Cow<'a, str>>,
    /// With y downward.
    pub xy: Option<(f64, f64)>,
    pub values: Values,
    pub rest: Fields<'a>,
}

impl<'a> Entry<'a> {
    pub fn parse(json: &'a RawValue) -> Result<Self> {
        let mut rest = Fields::parse(json.get())?;
        let word = rest.text("type")?.unwrap_or_default();
        let kind = match &*word.trim().to_ascii_lowercase() {
            "source" | "start" => Kind::Source,
            "destination" | "goal" => Kind::Destination,
            "generating" | "generate" | "open" | "opening" => Kind::Queueing,
            "updating" | "update" | "relax" => Kind::Queueing,
            "expanding" | "expand" => Kind::Expanding,
            "closing" | "close" => Kind::Closing,
            "end" | "finish" | "solution" => Kind::End,
            "skipping" => Kind::Skipping,
            "sides-meeting" => Kind::Meeting,
            "round-starting" => Kind::Restarting,
            _ => Kind::Other,
        };
        let point = |it: &mut Fields<'_>| Ok::<_, Error>(it.number("x")?.zip(it.number("y")?));
        let variables = rest.value_if("variables", |json| json.starts_with('{'));
        let xy = match (point(&mut rest)?, variables) {
            (None, Some(json)) => point(&mut Fields::parse(json)?)?,
            (xy, _) => xy,
        };
        let values = Values { z: rest.number("g")?, h: rest.number("h")?, f: rest.number("f")? };
        let mut name = |key| rest.value(key).and_then(name_of);
        Ok(Self {
            kind,
            word,
            id: name("id"),
            parent: name("pId"),
            at: name("at"),
            xy,
            values,
            rest,
        })
    }
}
