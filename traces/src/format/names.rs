//! Landmarks by name: the map's, and those that a trace brings.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::fields::string;
use crate::header::Header;
use crate::map::{Landmark, LandmarkId, Map, Position};

/// The names of a run's landmarks so far.
pub struct Names {
    map: Option<Arc<Map>>,
    own: FxHashMap<String, LandmarkId>,
    count: u32,
}

impl Names {
    pub fn of(header: &Header) -> Self {
        let count = header.map.as_ref().map_or(0, |map| map.landmark_count() as u32);
        let mut names = Self { map: header.map.clone(), own: FxHashMap::default(), count };
        for landmark in &header.landmarks {
            names.add(landmark);
        }
        names
    }

    /// The landmark that answers to a name. `(3, 4)` also finds `3,4`.
    #[inline]
    pub fn find(&self, name: &str) -> Option<LandmarkId> {
        let own = |name: &str| self.own.get(name).copied();
        (self.map.as_ref().and_then(|map| map.lookup(name)))
            .or_else(|| own(name))
            .or_else(|| own(&cell_name(cell(name)?)))
    }

    /// Gives a landmark the next number. If its name is taken, the name stays with the first.
    pub fn add(&mut self, landmark: &Landmark) -> LandmarkId {
        let at = LandmarkId(self.count);
        self.own.entry(landmark.name.clone()).or_insert(at);
        self.count += 1;
        at
    }

    /// The landmark for a name that none has yet. A cell's name tells its position.
    pub fn new_landmark(&self, name: &str) -> Landmark {
        match cell(name).filter(|_| self.map.as_ref().is_none_or(|map| map.grid().is_some())) {
            Some(xy) => Landmark { position: Some(flipped(xy)), ..Landmark::named(cell_name(xy)) },
            None => Landmark::named(name),
        }
    }

    /// The landmark for a name in a header, which gains it if need be.
    pub fn declare(&mut self, name: &str, header: &mut Header) -> LandmarkId {
        self.find(name).unwrap_or_else(|| {
            let landmark = self.new_landmark(name);
            let at = self.add(&landmark);
            header.landmarks.push(landmark);
            at
        })
    }
}

/// The position of a point whose y grows downward.
pub fn flipped((x, y): (f64, f64)) -> Position {
    Position { x, y: 0.0 - y }
}

/// `3,4`.
pub fn cell_name((x, y): (f64, f64)) -> String {
    format!("{},{}", x + 0.0, y + 0.0)
}

/// The numbers of `3,4`, `(3, 4)` or `[3, 4]`. Digits that would not print the same again, as in
/// `007,1`, are a name and no cell.
fn cell(name: &str) -> Option<(f64, f64)> {
    let (x, y) = name.trim_matches(['(', ')', '[', ']']).split_once(',')?;
    let number = |text: &str| {
        let text = text.trim();
        let number: f64 = text.parse().ok().filter(|it: &f64| it.is_finite())?;
        (number.to_string() == text.strip_suffix(".0").unwrap_or(text)).then_some(number)
    };
    Some((number(x)?, number(y)?))
}

/// The name that a JSON value stands for: `7` is "7", `[3, 4]` and `{"x": 3, "y": 4}` are "3,4",
/// and any other state is its own JSON.
#[inline]
pub fn name_of(json: &str) -> Option<Cow<'_, str>> {
    let is_plain =
        |text: &str| text.bytes().all(|it| matches!(it, b'0'..=b'9' | b'-' | b',' | b' '));
    match json.as_bytes().first()? {
        b'"' => string(json),
        b't' | b'f' | b'n' => None,
        _ if is_plain(json) => Some(json.into()),
        b'[' if is_plain(&json[1..json.len() - 1]) => {
            Some(json.chars().filter(|c| !matches!(c, '[' | ']' | ' ')).collect())
        }
        _ => Some(name_of_value(&serde_json::from_str(json).ok()?).into()),
    }
}

fn name_of_value(value: &Value) -> String {
    let part = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Number(n) if n.is_f64() => n.as_f64().map_or(0.0, |n| n + 0.0).to_string(),
        other => other.to_string(),
    };
    match value {
        Value::Array(parts) => parts.iter().map(part).collect::<Vec<_>>().join(","),
        Value::Object(keys) if keys.len() == 2 && keys.keys().all(|it| it == "x" || it == "y") => {
            format!("{},{}", part(&keys["x"]), part(&keys["y"]))
        }
        other => part(other),
    }
}
