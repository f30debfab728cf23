//! What the cells of a table say, whatever its format.

use std::io::Write;
use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::Table;
use super::cell::Cell;
use super::stream::stream;
use crate::explain::number::count;
use crate::explain::prose::joined;
use crate::explain::{Column, Quantity, Sentence, Voice, flags, visible};
use crate::{Algorithm, Node, NodeId, Prune, Result, Side, Step, Verdict};

/// The most characters in which a step is explained.
const WHY_LENGTH: usize = 400;

/// The most names of a path.
const PATH_NAMES: usize = 12;

/// The rows that set the widths of the columns.
const SAMPLE: usize = 200;

/// What a column holds.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Field {
    Step,
    Active,
    Value(Column),
    Verdict,
    Why,
    /// One side's, or the only one.
    Queue(Option<Side>),
    Closed,
    Visited,
}

impl Field {
    pub fn heading(&self) -> &str {
        match self {
            Self::Step => "Step",
            Self::Active => "Active",
            Self::Value(column) => &column.heading,
            Self::Verdict => "Verdict",
            Self::Why => "Why",
            Self::Queue(None) => "Queue",
            Self::Queue(Some(Side::Forward)) => "Forward queue",
            Self::Queue(Some(Side::Backward)) => "Backward queue",
            Self::Closed => "Closed",
            Self::Visited => "Visited",
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Step | Self::Value(_))
    }

    /// Its share of the width that the other columns leave; 0 for a column that is never wrapped.
    pub fn share(&self) -> usize {
        match self {
            Self::Step | Self::Value(_) | Self::Verdict => 0,
            Self::Active => 2,
            Self::Closed | Self::Visited => 3,
            Self::Queue(_) => 5,
            Self::Why => 6,
        }
    }
}

/// The entries of the queue that have been put into words. Most of a row's are in the next too.
type Memo = FxHashMap<NodeId, String>;

/// The rows of one table.
pub(super) struct Rows<'a> {
    pub voice: &'a Voice<'a>,
    pub fields: Vec<Field>,
    pub steps: RangeInclusive<u32>,
    pub blank: bool,
    entries: usize,
    /// The value beside each entry of the queue.
    key: Column,
    /// The steps that extend a node, if there is a closed list.
    closing: Vec<u32>,
}

impl<'a> Rows<'a> {
    pub fn new(voice: &'a Voice<'a>, table: &Table, steps: RangeInclusive<u32>) -> Self {
        let columns = voice.columns();
        let mut fields = vec![Field::Step, Field::Active];
        fields.extend(columns.iter().cloned().map(Field::Value));
        fields.extend([Field::Verdict, Field::Why]);
        match voice.rules().bidirectional {
            true => fields.extend(Side::ALL.iter().map(|&side| Field::Queue(Some(side)))),
            false => fields.push(Field::Queue(None)),
        }
        fields.extend(match voice.rules().prune {
            Some(Prune::Extended) => Some(Field::Closed),
            Some(Prune::Visited) => Some(Field::Visited),
            _ => None,
        });
        // A path shows its own depth, so that is never the value to add.
        let telling = |it: &&Column| match it.quantity {
            Quantity::Depth => 0,
            _ if it.ranks => 4,
            Quantity::WeightedSum if voice.is(Algorithm::Idastar) => 3,
            Quantity::Priority => 2,
            quantity => usize::from(quantity == Quantity::Z),
        };
        let key = columns.iter().max_by_key(telling).expect("z is always a column").clone();
        let last = if fields.contains(&Field::Closed) { *steps.end() } else { 0 };
        let extends = |&step: &u32| voice.run.step(step).verdict().is_some_and(Verdict::extends);
        let closing = (1..=last).filter(extends).collect();
        Self { voice, fields, steps, blank: table.blank, entries: table.entries, key, closing }
    }

    /// The steps without the opening.
    pub fn real_steps(&self) -> RangeInclusive<u32> {
        *self.steps.start().max(&1)..=*self.steps.end()
    }

    /// Writes these steps' rows, each as `make` spells its cells.
    pub fn write(
        &self,
        steps: RangeInclusive<u32>,
        out: &mut impl Write,
        make: impl Fn(u32, Vec<Cell>, &mut Vec<u8>) -> Result<()> + Sync,
    ) -> Result<()> {
        let entries = |step| self.entries.min(self.voice.run.step(step).node_count() as usize);
        stream(steps, entries, out, |step, memo, bytes| {
            let cells = self.fields.iter().map(|field| match self.hides(field, step) {
                true => Cell::default(),
                false => self.cell(field, step, memo),
            });
            make(step, cells.collect(), bytes)
        })
    }

    /// The title and what follows it.
    pub fn heading(&self) -> Sentence {
        let subtitle = Sentence::default().plain(self.voice.subtitle());
        Sentence::default().strong(self.voice.title()).then(subtitle)
    }

    /// The rules, and how to read the queue.
    pub fn guide(&self) -> [String; 2] {
        let flags = flags(self.voice.rules()).join(" ");
        let rules = if flags.is_empty() { "none declared" } else { &flags };
        let entry = if self.has_letters() { "path" } else { "landmark" };
        let value = self.voice.label(self.key.quantity);
        let queue =
            format!("The queue is shown after each step, next out first, as {entry} ({value}).");
        [format!("Rules: {}", visible(rules)), queue]
    }

    /// The result, if the table goes on to the end and may give it away.
    pub fn ending(&self) -> Option<Sentence> {
        (!self.blank && *self.steps.end() == self.voice.run.step_count())
            .then(|| self.voice.closing())
    }

    /// Whether a cell is left for the student to fill in.
    pub fn hides(&self, field: &Field, step: u32) -> bool {
        self.blank && step > 0 && *field != Field::Step
    }

    /// Some cells of the answer in a column, spread over the table, the last among them.
    pub fn sample(&self, field: &Field) -> impl Iterator<Item = Cell> {
        let steps = self.steps.clone().rev().step_by(self.steps.clone().count().div_ceil(SAMPLE));
        steps.map(|step| self.cell(field, step, &mut Memo::default()))
    }

    fn cell(&self, field: &Field, step: u32, memo: &mut Memo) -> Cell {
        let (voice, step) = (self.voice, self.voice.run.step(step));
        match (field, step.node().zip(step.verdict())) {
            (Field::Step, _) => step.number().to_string().into(),
            (Field::Queue(side), _) => self.queue(step.number(), *side, memo),
            (Field::Closed, _) => self.closed(step),
            (Field::Visited, _) => self.visited(step),
            (Field::Why, None) => Cell::of_words(&joined(&["start.", &voice.aftermath(step, 1)])),
            (_, None) => Cell::default(),
            (Field::Active, Some((node, _))) => self.active(node),
            (Field::Value(column), Some((node, _))) => voice.cell(column, node).into(),
            (Field::Verdict, _) if voice.is_tie(step) => "detour (tie)".to_owned().into(),
            (Field::Verdict, Some((_, verdict))) => verdict.word().to_owned().into(),
            (Field::Why, _) => {
                let spans = voice.told(step, WHY_LENGTH).spans.into_iter().skip(1);
                let text: String = spans.map(|span| span.text).collect();
                Cell::of_words(text.trim_start_matches([':', '.']))
            }
        }
    }

    /// Whether the names are short enough to spell whole paths.
    fn has_letters(&self) -> bool {
        self.voice.separator == " "
    }

    fn active(&self, node: Node<'_>) -> Cell {
        let mut cell = match self.has_letters() {
            true => Cell::of_words(&self.voice.path(node, PATH_NAMES)),
            false => name(node).into(),
        };
        if let Some(parent) = node.parent().filter(|_| !self.has_letters()) {
            cell.push(&["via ", &name(parent)]);
        }
        if node.side() == Side::Backward {
            cell.push(&["(backward)"]);
        }
        cell
    }

    fn queue(&self, step: u32, side: Option<Side>, memo: &mut Memo) -> Cell {
        let run = self.voice.run;
        let (length, head) = match side {
            Some(side) => (run.side_len(step, side), run.side_head(step, side, self.entries)),
            None => (run.queue_len(step), run.queue_head(step, self.entries, |_| true)),
        };
        let entry = |node| {
            let path =
                if self.has_letters() { self.voice.path(node, PATH_NAMES) } else { name(node) };
            [&path, " (", &self.voice.cell(&self.key, node), ")"].concat()
        };
        let mut cell = Cell::for_pieces(head.len());
        for &node in &head {
            cell.list(self.mark(), &[memo.entry(node.id()).or_insert_with(|| entry(node))]);
        }
        match length as usize - head.len() {
            0 if length == 0 => cell.push(&["empty"]),
            0 => {}
            more => cell.list(self.mark(), &["… ", &count(more), " more"]),
        }
        cell
    }

    /// The step and the node with which a step's lists began: a restart empties them.
    fn origin(&self, step: Step<'_>) -> (u32, u32) {
        let last = step.node_count().checked_sub(1);
        let round = last.and_then(|node| self.voice.run.round_of(NodeId(node)));
        round.map_or((0, 0), |round| (round.step, round.first_node.0))
    }

    fn closed(&self, step: Step<'_>) -> Cell {
        let up_to = |step: u32| self.closing.partition_point(|&it| it <= step);
        let places = up_to(self.origin(step).0)..up_to(step.number());
        self.latest(places, |place| self.voice.run.step(self.closing[place]).node())
    }

    fn visited(&self, step: Step<'_>) -> Cell {
        let ids = self.origin(step).1 as usize..step.node_count() as usize;
        self.latest(ids, |id| Some(self.voice.run.node(NodeId(id as u32))))
    }

    /// The end of a list that has a node in each of these places.
    fn latest(&self, places: Range<usize>, node: impl Fn(usize) -> Option<Node<'a>>) -> Cell {
        let earlier = places.len().saturating_sub(self.entries);
        let mut cell = Cell::for_pieces(places.len() - earlier);
        if earlier > 0 {
            cell.push(&["… ", &count(earlier), " earlier"]);
        }
        for node in places.skip(earlier).filter_map(node) {
            let side = if node.side() == Side::Backward { " (backward)" } else { "" };
            cell.list(self.mark(), &[&visible(&node.name()), side]);
        }
        cell
    }

    /// What parts the entries of a list.
    fn mark(&self) -> char {
        if self.voice.separator == "; " { ';' } else { ',' }
    }
}

fn name(node: Node<'_>) -> String {
    visible(&node.name()).into_owned()
}
