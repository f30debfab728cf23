//! Turns Posthoc's events into a run.

use std::collections::BTreeSet;
use std::io::Read;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::document::{Document, Entry, Kind};
use crate::event::{End, Event, Meet, NodeId, Outcome, Reason, Ruling, Side, Skip};
use crate::format::fields::{Fields, string};
use crate::format::names::{Names, cell_name, flipped};
use crate::format::read::{ReadOptions, Reading};
use crate::format::resolver::{Child, Resolver, Values};
use crate::format::{Form, settings};
use crate::header::Header;
use crate::map::{Landmark, LandmarkId, Map, list_names};
use crate::rules::Algorithm;
use crate::{Error, Result};

/// What an id stands for.
#[derive(Clone, Copy)]
struct Known {
    at: LandmarkId,
    /// Its latest node.
    node: Option<NodeId>,
}

pub fn read(input: impl Read, form: Form, options: &ReadOptions) -> Result<Reading> {
    let document = Document::read(input, form)?;
    let numbered = |index: usize| {
        move |error: Error| {
            let hint = error.hint().unwrap_or("correct it, or keep the steps before it with `searchreel convert --salvage IN OUT`");
            Error::new(format!("event {}: {}", index + 1, error.message())).with_hint(hint)
        }
    };
    // Parsing twice is cheaper than holding every event.
    let entries = || document.events.iter().map(|json| Entry::parse(json)).enumerate();
    let mut survey = Survey::default();
    entries().map_while(|(_, entry)| entry.ok()).for_each(|entry| survey.add(&entry));

    let rules = document.searchreel_rules.clone().map(|it| Value::Object(it).to_string());
    let declared = settings::read(Fields::parse(rules.as_deref().unwrap_or("{}"))?)?;
    let mut header = Header { map: options.map.clone(), unit: None, ..declared };
    let algorithm = document.algorithm.as_ref().and_then(|it| it.as_str());
    header.rules.algorithm = header.rules.algorithm.or(algorithm.and_then(Algorithm::recognise));
    options.override_rules(&mut header.rules);
    let ids = survey.place(&mut header);
    options.override_problem(&mut header)?;

    let (resolver, is_ours) = (Resolver::loose(header)?, rules.is_some());
    let (expands, end) = (survey.expands || is_ours, End::new(Outcome::Found, false));
    let mut reader = Reader { resolver, ids, expands, is_ours, replaced: None, ended: None, end };
    let read =
        entries().try_for_each(|(i, it)| it.and_then(|it| reader.entry(it)).map_err(numbered(i)));
    let Reader { mut resolver, ended, end, .. } = reader;
    let run = resolver.run();
    let is_over = run.queue_len(run.step_count()) == 0 || !run.bests().is_empty();
    if read.is_ok() && (ended.is_some() || !is_ours && (is_over || resolver.stops_at_goal())) {
        resolver.end(ended.flatten(), end)?;
    }
    let mut reading = resolver.finish(read.err())?;
    if !survey.other_types.is_empty() {
        let types = list_names(&survey.other_types);
        reading.warnings.push(format!("events of type {types} are kept only as notes"));
    }
    Ok(reading)
}

/// The ids of a trace, in order of appearance.
#[derive(Default)]
struct Survey {
    places: FxHashMap<String, usize>,
    ids: Vec<Id>,
    source: Option<usize>,
    destinations: Vec<usize>,
    other_types: BTreeSet<String>,
    expands: bool,
}

struct Id {
    id: String,
    at: Option<String>,
    xy: Option<(f64, f64)>,
}

impl Survey {
    fn add(&mut self, entry: &Entry<'_>) {
        if entry.kind == Kind::Other {
            self.other_types.insert(entry.word.to_string());
            return;
        }
        let Some(id) = entry.id.as_deref().filter(|_| entry.kind != Kind::Restarting) else {
            return;
        };
        let place = self.places.get(id).copied().unwrap_or_else(|| {
            self.places.insert(id.to_owned(), self.ids.len());
            self.ids.push(Id {
                id: id.to_owned(),
                at: entry.at.as_deref().map(Into::into),
                xy: None,
            });
            self.ids.len() - 1
        });
        self.ids[place].xy = self.ids[place].xy.or(entry.xy);
        match entry.kind {
            Kind::Source => self.source = self.source.or(Some(place)),
            Kind::Destination => self.destinations.push(place),
            Kind::Expanding => self.expands = true,
            _ => {}
        }
    }

    /// Gives every id its landmark, and the header its start and goals.
    fn place(&self, header: &mut Header) -> FxHashMap<String, Known> {
        let mut cells = FxHashSet::default();
        let cells_are_unique =
            self.ids.iter().all(|it| it.xy.is_some_and(|xy| cells.insert(cell_name(xy))));
        let on_grid = header.map.as_deref().and_then(Map::grid).is_some();
        let mut names = Names::of(header);
        let landmark = |Id { id, at, xy }: &Id| {
            let on_map = header.map.as_ref().is_some_and(|map| map.lookup(id).is_some());
            let cell = xy.filter(|_| on_grid || cells_are_unique && !on_map).map(cell_name);
            let name = at.clone().or(cell).unwrap_or_else(|| id.clone());
            names.find(&name).unwrap_or_else(|| {
                let landmark = Landmark { position: xy.map(flipped), ..Landmark::named(name) };
                let at = names.add(&landmark);
                header.landmarks.push(landmark);
                at
            })
        };
        let landmarks: Vec<LandmarkId> = self.ids.iter().map(landmark).collect();
        header.start = self.source.map(|place| landmarks[place]);
        header.goals = self.destinations.iter().map(|&place| landmarks[place]).collect();
        header.goals.dedup();
        self.ids
            .iter()
            .zip(landmarks)
            .map(|(it, at)| (it.id.clone(), Known { at, node: None }))
            .collect()
    }
}

struct Reader {
    resolver: Resolver,
    ids: FxHashMap<String, Known>,
    /// Whether the trace has expanding events. If not, closing is what takes a node out.
    expands: bool,
    /// Whether we wrote the trace, so that our own keys mean what we take them to.
    is_ours: bool,
    /// The node that the next push replaces.
    replaced: Option<NodeId>,
    /// Whether there was an end event, and the outcome if it gave one.
    ended: Option<Option<Outcome>>,
    /// The answer that the end event states.
    end: End,
}

impl Reader {
    fn entry(&mut self, mut entry: Entry<'_>) -> Result<()> {
        let known = entry.id.as_deref().and_then(|id| self.ids.get(id)).copied();
        let queued = known.and_then(|it| it.node).filter(|&node| self.is_queued(node));
        match (entry.kind, known) {
            (Kind::Source | Kind::Destination, _) => return Ok(()),
            (Kind::End, _) => {
                self.ended = Some(entry.rest.word("outcome").unwrap_or_default());
                if self.is_ours {
                    return self.answer(&mut entry.rest);
                }
                let goals = &self.resolver.run().header().goals;
                let goal = goals
                    .first()
                    .map(|&at| Known { at, node: self.resolver.holder(at, Side::Forward) });
                return known.or(goal).map_or(Ok(()), |known| self.end(&entry, known));
            }
            (Kind::Queueing, Some(known)) => {
                let replaces = self.replaced.take().or(queued);
                self.push(&entry, known.at, replaces)?;
            }
            (Kind::Expanding, Some(known)) => {
                let node = queued.map_or_else(|| self.push(&entry, known.at, None), Ok)?;
                self.resolver.pop(node, entry.values)?;
            }
            (Kind::Closing, Some(known)) => return self.close(&mut entry, known, queued),
            (Kind::Skipping, Some(known)) => {
                let reason = Reason::from_word(&entry.rest.text("reason")?.unwrap_or_default());
                self.resolver.skip(Skip { at: known.at, reason, rival: None })?;
            }
            (Kind::Meeting, Some(known)) => {
                let backward = entry.rest.text("backward")?.and_then(|id| self.ids.get(&*id)?.node);
                let (forward, backward) = (known.node.zip(backward))
                    .ok_or_else(|| Error::new("a meeting needs two nodes that have been queued"))?;
                return self.resolver.pass(Event::Meet(Meet { forward, backward }));
            }
            (Kind::Restarting, _) => self.resolver.restart(entry.rest.number("bound")?)?,
            _ => {
                let at = entry.xy.map(cell_name).or(entry.id.map(Into::into));
                let at = at.map(|at| format!(" at {at}")).unwrap_or_default();
                let text = entry.rest.value_if("message", |it| it.starts_with('"'));
                let text = text.and_then(string);
                self.resolver.pass(Event::Note(
                    text.unwrap_or(format!("{}{at}", entry.word).into()).into(),
                ))?;
            }
        }
        if self.is_ours {
            entry.rest.0.retain(|(key, _)| !matches!(&**key, "side" | "px" | "py"));
        }
        self.resolver.details(entry.rest.into_details()?)
    }

    /// Takes the path and the cost that the run stated, right or wrong.
    fn answer(&mut self, keys: &mut Fields<'_>) -> Result<()> {
        let names = |json| serde_json::from_str::<Vec<String>>(json).ok();
        let path = keys.take("path", "a list of names", names)?;
        let places = |path: Vec<String>| path.iter().map(|it| self.resolver.landmark(it)).collect();
        self.end.path = path.map(places).transpose()?;
        self.end.cost = keys.number("cost")?;
        Ok(())
    }

    fn is_queued(&self, node: NodeId) -> bool {
        self.resolver.run().node(node).left().is_none()
    }

    fn push(
        &mut self,
        entry: &Entry<'_>,
        at: LandmarkId,
        replaces: Option<NodeId>,
    ) -> Result<NodeId> {
        let parent = self.parent(entry, at)?;
        let replaces = replaces.filter(|&node| self.is_queued(node));
        let is_backward = entry.rest.peek("side") == Some("\"backward\"");
        let side = self.is_ours.then_some(if is_backward { Side::Backward } else { Side::Forward });
        let node =
            self.resolver.push(at, Child { parent, side, values: entry.values, replaces })?;
        self.set_node(entry.id.as_deref(), node);
        Ok(node)
    }

    fn set_node(&mut self, id: Option<&str>, node: NodeId) {
        if let Some(known) = id.and_then(|id| self.ids.get_mut(id)) {
            known.node = Some(node);
        }
    }

    /// The parent that `pId` names, taken out now if the trace never said so. Where `pId` names
    /// none, it is the active node, unless this is the start or has a g of 0.
    fn parent(&mut self, entry: &Entry<'_>, at: LandmarkId) -> Result<Option<Option<NodeId>>> {
        let start = self.resolver.run().header().start;
        let id = entry.parent.as_deref().filter(|&id| Some(id) != entry.id.as_deref());
        let node = match id.and_then(|id| self.ids.get(id)).copied() {
            Some(Known { node: Some(node), .. }) => node,
            Some(Known { at, node: None }) if Some(at) == start => {
                let root =
                    self.resolver.push(at, Child { parent: Some(None), ..Child::default() })?;
                self.set_node(id, root);
                root
            }
            _ if self.is_ours => return Ok(Some(None)),
            _ => return Ok((Some(at) == start || entry.values.z == Some(0.0)).then_some(None)),
        };
        if self.is_queued(node) && !self.is_ours {
            self.resolver.pop(node, Values::default())?;
        }
        Ok(Some(Some(node)))
    }

    fn close(&mut self, entry: &mut Entry<'_>, known: Known, queued: Option<NodeId>) -> Result<()> {
        let is_active = self.resolver.active().is_some_and(|node| Some(node.id()) == known.node);
        match (queued, entry.rest.word("verdict").unwrap_or_default()) {
            (Some(_), _) if self.is_ours && entry.rest.flag("replaced")? => {
                self.replaced = queued;
                Ok(())
            }
            (Some(node), _) if self.expands => self.resolver.drop_node(node),
            (Some(node), _) => self.resolver.pop(node, entry.values),
            (None, Some(verdict)) if is_active => {
                let reason = entry.rest.value("reason").and_then(string).map(Into::into);
                self.resolver.judge(Ruling { verdict, rival: None, reason })
            }
            (None, _) => Ok(()),
        }
    }

    /// Takes out the destination, if the search stopped short of that. An end's g is often wrong.
    fn end(&mut self, entry: &Entry<'_>, known: Known) -> Result<()> {
        let (run, stated) = (self.resolver.run(), self.ended.flatten());
        let is_goal = run.header().goals.is_empty() || run.header().goals.contains(&known.at);
        if !is_goal || !run.bests().is_empty() || stated.is_some_and(|it| it != Outcome::Found) {
            return Ok(());
        }
        let node = match known.node {
            Some(node) => node,
            None if entry.parent.as_deref().is_some_and(|id| self.ids.contains_key(id)) => {
                self.push(entry, known.at, None)?
            }
            None => return Ok(()),
        };
        if self.is_queued(node) {
            self.resolver.pop(node, Values::default())?;
        }
        self.resolver.goal(Some(known.at))
    }
}
