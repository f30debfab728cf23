//! The first object of a text trace.

use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::events::{PLACE, by_number, described_landmark, place_name};
use crate::cost::Ticks;
use crate::format::fields::{Fields, unexpected};
use crate::format::names::Names;
use crate::format::read::ReadOptions;
use crate::format::resolver::Resolver;
use crate::format::{VERSION, check_version, settings};
use crate::header::{Estimate, Header, Heuristic, Metric};
use crate::map::{self, Landmark, LandmarkId, Map};
use crate::rules::Algorithm;
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
struct JsonHeuristic {
    name: String,
    forward: JsonEstimate,
    #[serde(skip_serializing_if = "Option::is_none")]
    backward: Option<JsonEstimate>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum JsonEstimate {
    Table(Vec<Ticks>),
    Moves(Ticks, Ticks),
    Straight(Ticks),
}

impl From<&Estimate> for JsonEstimate {
    fn from(estimate: &Estimate) -> Self {
        match *estimate {
            Estimate::Table(ref table) => Self::Table(table.clone()),
            Estimate::Cells(Metric::Moves { major, minor }) => Self::Moves(major, minor),
            Estimate::Cells(Metric::Straight(ticks)) => Self::Straight(ticks),
        }
    }
}

impl From<JsonEstimate> for Estimate {
    fn from(estimate: JsonEstimate) -> Self {
        match estimate {
            JsonEstimate::Table(table) => Self::Table(table),
            JsonEstimate::Moves(major, minor) => Self::Cells(Metric::Moves { major, minor }),
            JsonEstimate::Straight(ticks) => Self::Cells(Metric::Straight(ticks)),
        }
    }
}

/// The keys that describe a landmark.
pub fn landmark_keys(landmark: &Landmark) -> impl Iterator<Item = (&'static str, Value)> {
    let xy = landmark.position.iter().flat_map(|it| [("x", json!(it.x)), ("y", json!(it.y))]);
    let alias = landmark.alias.iter().map(|alias| ("alias", json!(alias)));
    [("at", json!(landmark.name))].into_iter().chain(alias).chain(xy)
}

/// Writes the header line. The long keys come last, so that the line's start tells the story.
pub fn write(
    header: &Header,
    place: impl Fn(LandmarkId) -> Value,
    mut out: &mut dyn Write,
) -> Result<()> {
    let mut keys = settings::write(header);
    keys.extend(header.start.map(|at| ("start".into(), place(at))));
    match &header.goals[..] {
        [] => None,
        [goal] => keys.insert("goal".into(), place(*goal)),
        goals => keys.insert("goals".into(), goals.iter().map(|&at| place(at)).collect()),
    };
    if !header.landmarks.is_empty() {
        let object = |it| landmark_keys(it).collect::<Value>();
        keys.insert("landmarks".into(), header.landmarks.iter().map(object).collect());
    }
    write!(out, r#"{{"searchreel":{VERSION},"form":"full""#)?;
    keys.iter().try_for_each(|(key, value)| write!(out, ",\"{key}\":{value}"))?;
    if let Some(Heuristic { name, forward, backward }) = &header.heuristic {
        let (forward, backward) = (forward.into(), backward.as_ref().map(Into::into));
        out.write_all(br#","heuristic":"#)?;
        serde_json::to_writer(&mut out, &JsonHeuristic { name: name.clone(), forward, backward })
            .map_err(std::io::Error::from)?;
    }
    if let Some(map) = &header.map {
        out.write_all(br#","map":"#)?;
        map::json::write(map, &mut out)?;
    }
    Ok(out.write_all(b"}\n")?)
}

/// A header that has been read.
pub struct Opening {
    header: Header,
    full: bool,
    /// Whether only an end event makes the trace complete.
    pub promises_end: bool,
}

impl Opening {
    pub fn read(mut fields: Fields<'_>, options: &ReadOptions) -> Result<Self> {
        let version = fields.number("searchreel")?;
        check_version(version.map_or(VERSION.into(), |version| version.ceil() as u64))?;
        let full =
            fields.take("form", "\"full\"", |json| (json == "\"full\"").then_some(()))?.is_some();
        let promises_end = fields.flag("promises_end")? || full;
        // The name of a map or a heuristic is no more than a detail.
        let map = fields.value_if("map", |json| !json.starts_with('"'));
        let heuristic = fields.value_if("heuristic", |_| full);
        let landmarks =
            fields.take("landmarks", "a list of objects", |it| serde_json::from_str(it).ok())?;
        let (start, goals) = (fields.value("start"), goal_list(&mut fields)?);

        let mut header = settings::read(fields)?;
        if !full {
            header.unit = None;
            if header.rules.algorithm != Some(Algorithm::Beam) {
                header
                    .details
                    .extend(header.rules.width.take().map(|it| ("width".into(), it.into())));
            }
        }
        options.override_rules(&mut header.rules);
        // The values of a full trace rest on its own map, so another takes its place only afterwards.
        header.map = match options.map.clone().filter(|_| !full) {
            Some(map) => Some(map),
            None => map
                .map(read_map)
                .transpose()?
                .filter(|it| full || it.landmark_count() > 0)
                .map(Arc::new),
        };
        if let Some(json) = heuristic {
            let JsonHeuristic { name, forward, backward } = serde_json::from_str(json)
                .map_err(|_| unexpected("heuristic", json, "a name and its estimates"))?;
            let (forward, backward) = (forward.into(), backward.map(Into::into));
            header.heuristic = Some(Heuristic { name, forward, backward });
        }
        let landmarks: Vec<Fields<'_>> = landmarks.unwrap_or_default();
        header.landmarks = landmarks
            .into_iter()
            .map(|mut it| described_landmark(&mut it))
            .collect::<Result<_>>()?;

        let mut names = Names::of(&header);
        let mut place = |key, json| match by_number(json).filter(|_| full) {
            Some(at) => Ok(at),
            None => place_name(json, header.map.as_deref())
                .map(|name| names.declare(&name, &mut header))
                .ok_or_else(|| unexpected(key, json, PLACE)),
        };
        let start = start.map(|json| place("start", json)).transpose()?;
        header.goals = goals.into_iter().map(|json| place("goal", json)).collect::<Result<_>>()?;
        header.start = start;
        if !full {
            options.override_problem(&mut header)?;
        }
        Ok(Self { header, full, promises_end })
    }

    /// The resolver for the events that follow, given the `at` of the first.
    pub fn resolver(self, first: Option<&str>) -> Result<Resolver> {
        let Self { mut header, full, .. } = self;
        if full {
            return Resolver::full(header);
        }
        // A map's goals were chosen for its own start.
        if let Some(map) = header.map.as_deref().filter(|_| header.goals.is_empty()) {
            let start = header.start.or_else(|| map.lookup(&place_name(first?, Some(map))?));
            if start.zip(map.start).is_none_or(|(start, own)| start == own) {
                header.goals.clone_from(&map.goals);
            }
        }
        Resolver::loose(header)
    }
}

fn read_map(json: &str) -> Result<Map> {
    map::json::parse(json).map_err(|error| {
        // Its line would count from the start of the map.
        let named = Error::new(format!("in \"map\": {}", error.message()));
        named.with_hint(error.hint().unwrap_or("correct the map, or name another with --map"))
    })
}

/// `goal` may be a list too, unless that is one of numbers: a cell or a state.
fn goal_list<'a>(fields: &mut Fields<'a>) -> Result<Vec<&'a str>> {
    let list = |json: &'a str| {
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        Some(items.into_iter().map(RawValue::get).collect::<Vec<_>>())
    };
    let mut goals = fields.take("goals", "a list", list)?.unwrap_or_default();
    if let Some(goal) = fields.value("goal") {
        let is_one = |item: &&str| {
            item.starts_with('"') || item.starts_with('[') && item.split(',').count() == 2
        };
        goals.extend(list(goal).filter(|items| items.iter().all(is_one)).unwrap_or(vec![goal]));
    }
    Ok(goals)
}
