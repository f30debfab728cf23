//! Writes the full text form.

use std::io::Write;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::json;

use super::header;
use crate::Result;
use crate::event::{Event, NodeId, Side};
use crate::format::QueueLines;
use crate::format::names::Names;
use crate::map::LandmarkId;
use crate::run::{Node, Run};

/// By default, the steps that get a queue line, and the nodes in one.
const FIRST: u32 = 1000;

/// The bytes that gather before whole steps are handed on.
const BUFFER: usize = 1 << 16;

/// Prints events, given a run that has at least reached them.
pub struct Printer {
    text: Vec<u8>,
    queue_lines: QueueLines,
    step: u32,
    next_node: NodeId,
    names: Names,
    /// Landmarks whose name belongs to an earlier one.
    nameless: FxHashSet<LandmarkId>,
}

impl Printer {
    /// Writes the header.
    pub fn start(run: &Run, queue_lines: QueueLines, out: &mut dyn Write) -> Result<Self> {
        let names = Names::of(run.header());
        let first = run.map().map_or(0, |map| map.landmark_count() as u32);
        let own = (first..).map(LandmarkId).zip(&run.header().landmarks);
        let nameless = own.filter(|(at, it)| names.find(&it.name) != Some(*at)).map(|it| it.0);
        let nameless: FxHashSet<_> = nameless.collect();
        let place = |at: LandmarkId| match nameless.contains(&at) {
            true => json!({ "landmark": at.0 }),
            false => json!(run.name(at)),
        };
        header::write(run.header(), place, out)?;
        Ok(Self { text: Vec::new(), queue_lines, step: 0, next_node: NodeId(0), names, nameless })
    }

    /// Writes what is left.
    pub fn finish(mut self, run: &Run, out: &mut dyn Write) -> Result<()> {
        if run.end().is_none() {
            self.queue(run);
        }
        Ok(out.write_all(&self.text)?)
    }

    pub fn event(&mut self, run: &Run, event: &Event, out: &mut dyn Write) -> Result<()> {
        match event {
            Event::Landmark(landmark) => {
                let at = self.names.add(landmark);
                if self.names.find(&landmark.name) != Some(at) {
                    self.nameless.insert(at);
                }
                self.begin("landmark");
                header::landmark_keys(landmark).for_each(|(key, value)| self.key(key, value));
            }
            Event::Push(push) => {
                let node = run.node(self.next_node);
                self.next_node.0 += 1;
                self.begin("push");
                self.key("node", node.id());
                self.key("parent", push.parent);
                self.node(run, node);
                self.optional("replaces", push.replaces);
            }
            Event::Pop(pop) => {
                self.queue(run);
                if self.text.len() >= BUFFER {
                    out.write_all(&self.text)?;
                    self.text.clear();
                }
                self.step += 1;
                self.begin("pop");
                self.key("step", self.step);
                self.key("node", pop.node);
                self.at(run, run.node(pop.node).at());
                self.number("z", pop.z);
                self.number("f", pop.f);
            }
            Event::Skip(skip) => {
                self.begin("skip");
                self.at(run, skip.at);
                self.key("reason", skip.reason.word());
                self.optional("rival", skip.rival);
            }
            Event::Verdict(ruling) => {
                self.begin("verdict");
                self.key("verdict", ruling.verdict);
                self.optional("rival", ruling.rival);
                self.optional("reason", ruling.reason.as_ref());
            }
            Event::Drop(node) => {
                self.begin("drop");
                self.key("node", node);
                self.at(run, run.node(*node).at());
            }
            Event::Meet(meet) => {
                self.begin("meet");
                self.key("forward", meet.forward);
                self.key("backward", meet.backward);
            }
            Event::Restart(bound) => {
                self.begin("restart");
                self.number("bound", *bound);
            }
            Event::Note(text) => {
                self.begin("note");
                self.key("text", text);
            }
            Event::Details(keys) => {
                self.begin("details");
                self.key("keys", keys);
            }
            Event::End(end) => {
                self.queue(run);
                self.begin("end");
                self.key("outcome", end.outcome);
                if let Some(path) = &end.path {
                    self.list("path", path, |printer, &at| printer.place(run, at));
                }
                self.number("cost", end.cost);
                self.key("optimal", end.optimal);
            }
        }
        self.put("}\n");
        Ok(())
    }

    /// The queue after the step that has just been printed.
    fn queue(&mut self, run: &Run) {
        let count = match self.queue_lines {
            QueueLines::All => usize::MAX,
            QueueLines::First if self.step <= FIRST => FIRST as usize,
            QueueLines::First | QueueLines::None => return,
        };
        self.begin("queue");
        self.key("length", run.queue_len(self.step));
        self.list("nodes", run.queue_head(self.step, count, |_| true), |printer, node| {
            printer.put("{\"node\":");
            printer.value(node.id());
            printer.node(run, node);
            printer.put("}");
        });
        self.put("}\n");
    }

    fn node(&mut self, run: &Run, node: Node<'_>) {
        self.at(run, node.at());
        self.optional("side", Some(node.side()).filter(|&side| side != Side::Forward));
        self.number("z", Some(node.z()));
        self.number("h", node.h());
        self.number("f", node.f());
    }

    fn put(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    fn value(&mut self, value: impl Serialize) {
        serde_json::to_writer(&mut self.text, &value).expect("plain values fit in a Vec");
    }

    fn begin(&mut self, kind: &str) {
        ["{\"event\":\"", kind, "\""].into_iter().for_each(|text| self.put(text));
    }

    fn label(&mut self, key: &str) {
        [",\"", key, "\":"].into_iter().for_each(|text| self.put(text));
    }

    fn key(&mut self, key: &str, value: impl Serialize) {
        self.label(key);
        self.value(value);
    }

    fn optional(&mut self, key: &str, value: Option<impl Serialize>) {
        value.into_iter().for_each(|value| self.key(key, value));
    }

    /// Whole numbers go without their `.0`.
    fn number(&mut self, key: &str, value: Option<f64>) {
        match value {
            Some(it) if (it as i64 as f64).to_bits() == it.to_bits() => self.key(key, it as i64),
            other => self.optional(key, other),
        }
    }

    fn place(&mut self, run: &Run, at: LandmarkId) {
        match self.nameless.contains(&at) {
            true => self.value(json!({ "landmark": at.0 })),
            false => self.value(run.name(at)),
        }
    }

    fn at(&mut self, run: &Run, at: LandmarkId) {
        self.label("at");
        self.place(run, at);
    }

    fn list<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        item: impl Fn(&mut Self, T),
    ) {
        self.label(key);
        self.put("[");
        for (index, value) in items.into_iter().enumerate() {
            self.put(if index == 0 { "" } else { "," });
            item(self, value);
        }
        self.put("]");
    }
}
