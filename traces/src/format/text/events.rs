//! The event lines of a text trace.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::value::RawValue;

use crate::event::{End, Event, Meet, NodeId, Outcome, Reason, Ruling, Side, Skip};
use crate::format::fields::{Fields, string, unexpected};
use crate::format::names::{cell_name, name_of};
use crate::format::resolver::{Child, Resolver, Values};
use crate::map::shortened;
use crate::map::{Landmark, LandmarkId, Map, Position};
use crate::{Error, Result};

pub const PLACE: &str = "a name, a number or [x, y]";

const KINDS: &str = "push, pop, update, skip, prune, goal, note, end, drop, meet, restart, \
                     verdict, landmark, details and queue";

/// The name that the value of `at` stands for. On a grid, a number counts cells row by row.
#[inline]
pub fn place_name<'a>(json: &'a str, map: Option<&Map>) -> Option<Cow<'a, str>> {
    let cell = || {
        let (map, at) = (map.filter(|map| map.grid().is_some())?, LandmarkId(json.parse().ok()?));
        map.contains(at).then(|| Cow::Owned(map.name(at).into_owned()))
    };
    cell().or_else(|| name_of(json))
}

/// `{"landmark": 7}`, which the full form writes where a name is taken.
pub fn by_number(json: &str) -> Option<LandmarkId> {
    let mut fields = json.starts_with('{').then(|| Fields::parse(json).ok())??;
    fields.count("landmark").ok()?.map(LandmarkId)
}

pub fn described_landmark(fields: &mut Fields<'_>) -> Result<Landmark> {
    let name = fields.take("at", PLACE, name_of)?.ok_or_else(|| missing("at"))?.into_owned();
    let position = fields.number("x")?.zip(fields.number("y")?).map(|(x, y)| Position { x, y });
    Ok(Landmark { name, alias: fields.text("alias")?.map(Into::into), position })
}

fn missing(key: &str) -> Error {
    let error = Error::new(format!("the event has no \"{key}\""));
    match key {
        "at" => error.with_hint(format!("give its landmark as \"at\": {PLACE}")),
        _ => error,
    }
}

/// The numbers that a trace gives its nodes, which may be any.
#[derive(Default)]
struct Numbers {
    /// Up to here they are the same as ours, and need no table.
    same: u64,
    others: FxHashMap<u64, NodeId>,
}

impl Numbers {
    fn are_used(&self) -> bool {
        self.same > 0 || !self.others.is_empty()
    }

    fn set(&mut self, number: u64, node: NodeId) {
        match (number, u64::from(node.0)) == (self.same, self.same) && self.others.is_empty() {
            true => self.same += 1,
            false => drop(self.others.insert(number, node)),
        }
    }

    /// A trace that numbers no push counts as we do.
    fn get(&self, number: u64, node_count: u32) -> Option<NodeId> {
        let same = if self.are_used() { self.same } else { node_count.into() };
        self.others.get(&number).copied().or((number < same).then_some(NodeId(number as u32)))
    }
}

/// Reads event lines into a resolver.
pub struct Events {
    pub resolver: Resolver,
    numbers: Numbers,
    /// Landmarks queued at infinity, as by a Dijkstra that begins by queueing them all. Such an
    /// entry stands for no path, so it is no node.
    at_infinity: FxHashSet<LandmarkId>,
    /// Whether the last pop took such an entry, so that there is nothing to judge or extend.
    idle: bool,
}

impl Events {
    pub fn new(resolver: Resolver) -> Self {
        Self {
            resolver,
            numbers: Numbers::default(),
            at_infinity: FxHashSet::default(),
            idle: false,
        }
    }

    pub fn read(&mut self, kind: &str, mut fields: Fields<'_>) -> Result<()> {
        let rest = &mut fields;
        match kind {
            "skip" | "prune" | "goal" | "verdict" if self.idle => return Ok(()),
            "push" => self.push(rest, false)?,
            "update" => self.push(rest, true)?,
            "pop" => self.pop(rest)?,
            "skip" => {
                let (at, rival) = (self.required_place(rest)?, self.node(rest, "rival")?);
                let reason = Reason::from_word(&any_text(rest, "reason").unwrap_or_default());
                self.resolver.skip(Skip { at, reason, rival })?;
            }
            "verdict" => {
                let verdict = rest.word("verdict")?.ok_or_else(|| missing("verdict"))?;
                let reason = any_text(rest, "reason").map(Into::into);
                self.resolver.judge(Ruling {
                    verdict,
                    rival: self.node(rest, "rival")?,
                    reason,
                })?;
            }
            "prune" => self.prune(rest)?,
            "goal" => {
                let at = self.place(rest)?;
                self.resolver.goal(at)?;
            }
            "drop" => {
                let (number, at, side) = (number(rest), self.place(rest)?, rest.word("side")?);
                let z = values(rest)?.z;
                let by_place = || self.resolver.queued(at?, side, z);
                let node = number.and_then(|it| self.numbered(it)).or_else(by_place);
                self.resolver
                    .drop_node(node.ok_or_else(|| Error::new("no such node is queued"))?)?;
            }
            "meet" => self.meet(rest)?,
            "restart" => self.resolver.restart(rest.number("bound")?)?,
            "note" => {
                let text = any_text(rest, "text").unwrap_or_default();
                // A program may well remark on its result, but nothing can follow the end.
                if self.resolver.run().end().is_some() {
                    return Ok(());
                }
                self.resolver.pass(Event::Note(text.into()))?;
            }
            "landmark" => {
                let landmark = described_landmark(rest)?;
                if self.resolver.is_full() || self.resolver.find(&landmark.name).is_none() {
                    self.resolver.add(landmark)?;
                }
            }
            "details" => {
                let keys = rest.object("keys")?.ok_or_else(|| missing("keys"))?.into_details()?;
                self.resolver.pass(Event::Details(Box::new(keys)))?;
            }
            "queue" => return Ok(()),
            "end" => return self.end(fields),
            _ => {
                let plain = kind.trim().to_ascii_lowercase();
                if plain != kind {
                    return self.read(&plain, fields);
                }
                let error = Error::new(format!("there is no event {:?}", shortened(kind)));
                return Err(error.with_hint(format!("the events are {KINDS}")));
            }
        }
        if fields.is_empty() { Ok(()) } else { self.resolver.details(fields.into_details()?) }
    }

    fn landmark(&mut self, key: &str, json: &str) -> Result<LandmarkId> {
        let run = self.resolver.run();
        if let Some(at) = self.resolver.is_full().then(|| by_number(json)).flatten() {
            let known = (at.index() < run.landmark_count()).then_some(at);
            return known.ok_or_else(|| unexpected(key, json, "a known landmark"));
        }
        let name = place_name(json, run.map()).ok_or_else(|| unexpected(key, json, PLACE))?;
        self.resolver.landmark(&name)
    }

    /// The landmark in `at`, or else in `x` and `y`.
    fn place(&mut self, fields: &mut Fields<'_>) -> Result<Option<LandmarkId>> {
        if let Some(json) = fields.value("at") {
            return self.landmark("at", json).map(Some);
        }
        let cell = fields.number("x")?.zip(fields.number("y")?);
        cell.map(|cell| self.resolver.landmark(&cell_name(cell))).transpose()
    }

    fn required_place(&mut self, fields: &mut Fields<'_>) -> Result<LandmarkId> {
        self.place(fields)?.ok_or_else(|| missing("at"))
    }

    fn numbered(&self, number: u64) -> Option<NodeId> {
        self.numbers.get(number, self.resolver.run().node_count())
    }

    /// The node that a value names: by its number, or else by its landmark.
    fn named(&self, key: &str, json: &str, side: Side) -> Result<NodeId> {
        let by_number = || self.numbered(json.parse().ok()?);
        let by_place = || {
            let at = self.resolver.find(&place_name(json, self.resolver.run().map())?)?;
            match key {
                "parent" => self.resolver.parent_at(at, side),
                "replaces" => self.resolver.queued(at, Some(side), None),
                _ => self.resolver.holder(at, side),
            }
        };
        match self.numbers.are_used() && json.starts_with(|c: char| c.is_ascii_digit()) {
            true => by_number(),
            false => by_place().or_else(by_number),
        }
        .ok_or_else(|| unexpected(key, json, "a node that has been queued"))
    }

    fn node(&self, fields: &mut Fields<'_>, key: &str) -> Result<Option<NodeId>> {
        fields.value(key).map(|json| self.named(key, json, self.resolver.side())).transpose()
    }

    #[inline]
    fn is_unreached(&self, values: Values) -> bool {
        values.z == Some(f64::INFINITY) && !self.resolver.is_full()
    }

    fn push(&mut self, fields: &mut Fields<'_>, is_update: bool) -> Result<()> {
        let number = number(fields);
        let parent = fields.raw("parent");
        let (at, values) = (self.required_place(fields)?, values(fields)?);
        if self.is_unreached(values) {
            self.at_infinity.insert(at);
            *fields = Fields::default();
            return Ok(());
        }
        let side = fields.word("side")?;
        let own_side = side.unwrap_or_else(|| self.resolver.side());
        let parent = match parent {
            None => None,
            Some("null") => Some(None),
            // Roots are often their own parent, or have -1 for one.
            Some(_) if self.resolver.run().node_count() == 0 => Some(None),
            Some(json) => Some(Some(self.named("parent", json, own_side)?)),
        };
        let replaced = || is_update.then(|| self.resolver.queued(at, Some(own_side), None))?;
        let replaces = self.node(fields, "replaces")?.or_else(replaced);
        let node = self.resolver.push(at, Child { parent, side, values, replaces })?;
        number.into_iter().for_each(|number| self.numbers.set(number, node));
        Ok(())
    }

    fn pop(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        fields.raw("step");
        let (number, at, values) = (number(fields), self.place(fields)?, values(fields)?);
        let (side, full) = (fields.word("side")?, self.resolver.is_full());
        let only_at_infinity = |at| {
            self.at_infinity.contains(&at)
                && self.resolver.run().node_count() > 0
                && self.resolver.queued(at, side, None).is_none()
        };
        self.idle =
            self.is_unreached(values) || values.z.is_none() && at.is_some_and(only_at_infinity);
        if self.idle {
            *fields = Fields::default();
            return Ok(());
        }
        let known = number.and_then(|it| self.numbered(it)).map(|it| self.resolver.run().node(it));
        // Some programs number landmarks rather than nodes, so the landmark has the last word.
        let fits = known
            .filter(|node| at.is_none_or(|at| at == node.at() && (full || node.left().is_none())));
        let node = match (fits, at) {
            (Some(node), _) => node.id(),
            (None, Some(at)) if !full => {
                let count = self.resolver.run().node_count();
                let node = self.resolver.next_at(at, side, values)?;
                number
                    .filter(|_| node.0 == count)
                    .into_iter()
                    .for_each(|it| self.numbers.set(it, node));
                node
            }
            (None, _) if number.is_some() => {
                return Err(Error::new("no such node has been queued"));
            }
            (None, _) => return Err(missing(if full { "node" } else { "at" })),
        };
        self.resolver.pop(node, values)
    }

    fn prune(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        let (at, rival) = (self.place(fields)?, self.node(fields, "rival")?);
        let reason = any_text(fields, "reason");
        match at.filter(|&at| self.resolver.active().is_some_and(|node| node.at() != at)) {
            Some(at) => {
                let reason = Reason::from_word(&reason.unwrap_or_default());
                self.resolver.skip(Skip { at, reason, rival })
            }
            None => self.resolver.prune(reason.as_deref(), rival),
        }
    }

    fn meet(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        let at = self.place(fields)?.or(self.resolver.active().map(|node| node.at()));
        let mut half = |side: Side| match fields.value(side.word()) {
            Some(json) => self.named(side.word(), json, side),
            None => at.and_then(|at| self.resolver.holder(at, side)).ok_or_else(|| {
                let hint = "give the pushes of the second search \"side\": \"backward\"";
                Error::new(format!("the {side} side has not reached this landmark")).with_hint(hint)
            }),
        };
        let meet = Meet { forward: half(Side::Forward)?, backward: half(Side::Backward)? };
        self.resolver.pass(Event::Meet(meet))
    }

    fn end(&mut self, mut fields: Fields<'_>) -> Result<()> {
        let (full, mut outcome) = (self.resolver.is_full(), fields.word("outcome")?);
        let mut end = End::new(Outcome::Found, fields.flag("optimal")? && full);
        let cost = distance(&mut fields, "cost")?;
        end.cost = cost.filter(|cost| cost.is_finite());
        if cost != end.cost && fields.peek("path").is_none() {
            outcome = outcome.or(Some(Outcome::Unreachable));
        }
        if let Some(json) = fields.raw("path") {
            let places: Option<Vec<&RawValue>> = serde_json::from_str(json)
                .map_err(|_| unexpected("path", json, "a list, or null"))?;
            match places.filter(|places| full || !places.is_empty()) {
                None => outcome = outcome.or(Some(Outcome::Unreachable)),
                Some(places) => {
                    let path = places.into_iter().map(|it| self.landmark("path", it.get()));
                    end.path = Some(path.collect::<Result<_>>()?);
                }
            }
        }
        // Nothing can follow the end, so its other keys go before it.
        if !fields.is_empty() {
            let keys = serde_json::Value::Object(fields.into_details()?);
            self.resolver.pass(Event::Note(format!("at the end: {keys}").into()))?;
        }
        self.resolver.end(outcome, end)
    }
}

/// A `node` that is no whole number stays among the details.
fn number(fields: &mut Fields<'_>) -> Option<u64> {
    fields.value_if("node", |json| json.bytes().all(|it| it.is_ascii_digit()))?.parse().ok()
}

/// Takes a finite number, or infinity for no way at all.
#[inline]
fn distance(fields: &mut Fields<'_>, key: &str) -> Result<Option<f64>> {
    fields.take(key, "a finite number", read_distance)
}

#[inline]
fn read_distance(json: &str) -> Option<f64> {
    json.trim_matches('"').parse().ok().filter(|&it| it > f64::NEG_INFINITY)
}

fn values(fields: &mut Fields<'_>) -> Result<Values> {
    let z = distance(fields, "z")?.map_or_else(|| distance(fields, "g"), |z| Ok(Some(z)))?;
    if z.or_else(|| read_distance(fields.peek("f")?)) == Some(f64::INFINITY) {
        return Ok(Values { z: Some(f64::INFINITY), ..Values::default() });
    }
    Ok(Values { z, h: fields.number("h")?, f: fields.number("f")? })
}

/// A string's text, or any other value as it is written.
fn any_text<'a>(fields: &mut Fields<'a>, key: &str) -> Option<Cow<'a, str>> {
    fields.value(key).map(|json| string(json).unwrap_or(json.into()))
}
