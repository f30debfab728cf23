//! A step as one line of JSON.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Value, json};

use crate::explain::summary::json_number;
use crate::{Details, Event, Node, NodeId, Result, Run, Side, Verdict};

/// A [`json_number`], in less room.
#[derive(Clone, Serialize)]
#[serde(into = "Value")]
struct Number(f64);

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        json_number(number.0)
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    node: NodeId,
    at: Cow<'a, str>,
    z: Number,
    h: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    f: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replaces: Option<NodeId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Box<Details>>,
}

impl<'a> From<Node<'a>> for Entry<'a> {
    fn from(node: Node<'a>) -> Self {
        Self {
            node: node.id(),
            at: node.name(),
            z: Number(node.z()),
            h: node.h().map(Number),
            f: node.f().map(Number),
            side: Some(node.side()).filter(|&side| side == Side::Backward),
            replaces: node.replaces(),
            details: None,
        }
    }
}

#[derive(Serialize)]
struct Line<'a> {
    step: u32,
    #[serde(flatten)]
    active: Option<Entry<'a>>,
    parent: Option<NodeId>,
    depth: Option<u32>,
    verdict: Option<Verdict>,
    rival: Option<NodeId>,
    pushed: Vec<Entry<'a>>,
    skipped: Vec<Value>,
    /// The keys that few steps have.
    #[serde(flatten)]
    rare: Details,
    queue: Vec<Entry<'a>>,
}

pub(super) fn line(run: &Run, number: u32, bytes: &mut Vec<u8>) -> Result<()> {
    let step = run.step(number);
    let mut line = Line {
        step: number,
        active: step.node().map(Entry::from),
        parent: step.node().and_then(Node::parent).map(Node::id),
        depth: step.node().map(Node::depth),
        verdict: step.verdict(),
        rival: step.rival().map(Node::id),
        pushed: Vec::new(),
        skipped: Vec::new(),
        rare: Details::new(),
        queue: run.queue(number).into_iter().map(Entry::from).collect(),
    };
    let (mut pushed, mut previous) = (step.pushed(), None);
    for event in step.events() {
        match &event {
            Event::Push(_) => line.pushed.extend(pushed.next().map(Entry::from)),
            Event::Skip(skip) => {
                line.skipped.push(json!({"at": run.name(skip.at), "reason": skip.reason.word()}));
            }
            Event::Verdict(ruling) => {
                line.rare.extend(ruling.reason.iter().map(|it| ("reason".into(), json!(it))));
            }
            Event::Drop(node) => line.list("dropped", json!(Entry::from(run.node(*node)))),
            Event::Meet(meet) => {
                line.list("meetings", json!({"forward": meet.forward, "backward": meet.backward}));
            }
            Event::Restart(bound) => {
                line.rare.insert("restart".into(), json!({"bound": bound.map(json_number)}));
            }
            Event::Note(text) => line.list("notes", json!(text)),
            Event::Details(details) => line.attach(details, previous.as_ref()),
            Event::Pop(_) | Event::Landmark(_) | Event::End(_) => {}
        }
        previous = Some(event);
    }
    serde_json::to_writer(&mut *bytes, &line).map_err(std::io::Error::from)?;
    bytes.push(b'\n');
    Ok(())
}

impl Line<'_> {
    fn list(&mut self, key: &str, item: Value) {
        if let Value::Array(items) = self.rare.entry(key).or_insert_with(|| json!([])) {
            items.push(item);
        }
    }

    /// Gives extra keys to the child or skip that they came with, else to the active node.
    fn attach(&mut self, details: &Details, event: Option<&Event>) {
        let entry = match (event, self.skipped.last_mut()) {
            (Some(Event::Skip(_)), Some(skip)) => return skip["details"] = json!(details),
            (Some(Event::Push(_)), _) => self.pushed.last_mut(),
            _ => self.active.as_mut(),
        };
        if let Some(entry) = entry.filter(|_| !details.is_empty()) {
            entry.details.get_or_insert_default().extend(details.clone());
        }
    }
}
