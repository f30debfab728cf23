//! What the cells of a table say, whatever its format.

use std::ops::RangeInclusive;

use super::Table;
use crate::explain::number::count;
use crate::explain::prose::joined;
use crate::explain::{Column, Quantity, Sentence, Voice, flags, visible};
use crate::{Algorithm, Node, NodeId, Prune, Side, Step, Verdict};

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

/// The pieces of a cell, between which a line may break. Each stands for itself and a space.
pub(super) type Cell = Vec<String>;

/// The rows of one table.
pub(super) struct Rows<'a> {
    pub voice: &'a Voice<'a>,
    pub fields: Vec<Field>,
    pub steps: RangeInclusive<u32>,
    pub blank: bool,
    entries: usize,
    /// The value beside each entry of the queue.
    key: Column,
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
        Self { voice, fields, steps, blank: table.blank, entries: table.entries, key }
    }

    /// The steps without the opening.
    pub fn real_steps(&self) -> RangeInclusive<u32> {
        *self.steps.start().max(&1)..=*self.steps.end()
    }

    /// Some steps spread over the table, the last among them.
    pub fn sample(&self) -> impl Iterator<Item = u32> {
        self.steps.clone().rev().step_by(self.steps.clone().count().div_ceil(SAMPLE))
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

    /// A cell, empty if it is hidden.
    pub fn shown(&self, field: &Field, step: u32) -> Cell {
        if self.hides(field, step) { Vec::new() } else { self.cell(field, step) }
    }

    /// The text of each cell of a row.
    pub fn texts(&self, step: u32) -> impl Iterator<Item = String> {
        self.fields.iter().map(move |field| self.shown(field, step).join(" "))
    }

    /// A cell of the answer.
    pub fn cell(&self, field: &Field, step: u32) -> Cell {
        let (voice, step) = (self.voice, self.voice.run.step(step));
        match (field, step.node().zip(step.verdict())) {
            (Field::Step, _) => vec![step.number().to_string()],
            (Field::Queue(side), _) => self.queue(step, *side),
            (Field::Closed, _) => self.closed(step),
            (Field::Visited, _) => self.visited(step),
            (Field::Why, None) => words(&joined(&["start.", &voice.aftermath(step, 1)])),
            (_, None) => Vec::new(),
            (Field::Active, Some((node, _))) => self.active(node),
            (Field::Value(column), Some((node, _))) => vec![voice.cell(column, node)],
            (Field::Verdict, _) if voice.is_tie(step) => vec!["detour (tie)".into()],
            (Field::Verdict, Some((_, verdict))) => vec![verdict.word().into()],
            (Field::Why, _) => {
                let spans = voice.told(step, WHY_LENGTH).spans.into_iter().skip(1);
                words(
                    spans.map(|span| span.text).collect::<String>().trim_start_matches([':', '.']),
                )
            }
        }
    }

    /// Whether the names are short enough to spell whole paths.
    fn has_letters(&self) -> bool {
        self.voice.separator == " "
    }

    fn active(&self, node: Node<'_>) -> Cell {
        let mut cell = match (self.has_letters(), node.parent()) {
            (true, _) => words(&self.voice.path(node, PATH_NAMES)),
            (false, None) => vec![name(node)],
            (false, Some(parent)) => vec![name(node), format!("via {}", name(parent))],
        };
        cell.extend((node.side() == Side::Backward).then(|| "(backward)".into()));
        cell
    }

    fn queue(&self, step: Step<'_>, side: Option<Side>) -> Cell {
        let (run, step) = (self.voice.run, step.number());
        let keep = |node: Node<'_>| side.is_none_or(|side| node.side() == side);
        let length = match side {
            Some(_) => run.queued(step).filter(|&node| keep(node)).count(),
            None => run.queue_len(step) as usize,
        };
        let entry = |node| {
            let path =
                if self.has_letters() { self.voice.path(node, PATH_NAMES) } else { name(node) };
            format!("{path} ({})", self.voice.cell(&self.key, node))
        };
        let mut entries: Cell =
            run.queue_head(step, self.entries, keep).into_iter().map(entry).collect();
        match length - entries.len() {
            0 if length == 0 => entries.push("empty".into()),
            0 => {}
            more => entries.push(format!("… {} more", count(more))),
        }
        self.separated(entries)
    }

    /// The step and the node with which a step's lists began: a restart empties them.
    fn origin(&self, step: Step<'_>) -> (u32, u32) {
        let last = step.node_count().checked_sub(1);
        let round = last.and_then(|node| self.voice.run.round_of(NodeId(node)));
        round.map_or((0, 0), |round| (round.step, round.first_node.0))
    }

    fn closed(&self, step: Step<'_>) -> Cell {
        let (run, (first, _)) = (self.voice.run, self.origin(step));
        let length = run.tally(step.number()).extended() - run.tally(first).extended();
        let steps = (first + 1..=step.number()).rev().map(|number| run.step(number));
        let extended = steps.filter(|step| step.verdict().is_some_and(Verdict::extends));
        self.latest(extended.filter_map(Step::node), length)
    }

    fn visited(&self, step: Step<'_>) -> Cell {
        let nodes = self.origin(step).1..step.node_count();
        self.latest(
            nodes.clone().rev().map(|id| self.voice.run.node(NodeId(id))),
            nodes.len() as u32,
        )
    }

    /// The end of a list, from its nodes in reverse.
    fn latest<'n>(&self, newest_first: impl Iterator<Item = Node<'n>>, length: u32) -> Cell {
        let entry = |node: Node<'_>| match node.side() {
            Side::Forward => name(node),
            Side::Backward => format!("{} (backward)", name(node)),
        };
        let mut entries: Cell = newest_first.take(self.entries).map(entry).collect();
        if length as usize > entries.len() {
            entries.push(format!("… {} earlier", count(length as usize - entries.len())));
        }
        entries.reverse();
        self.separated(entries)
    }

    fn separated(&self, mut entries: Cell) -> Cell {
        let mark = if self.voice.separator == "; " { ';' } else { ',' };
        entries.iter_mut().rev().skip(1).for_each(|entry| entry.push(mark));
        entries
    }
}

fn name(node: Node<'_>) -> String {
    visible(&node.name()).into_owned()
}

/// The words of a text, with each equation kept in one piece.
fn words(text: &str) -> Cell {
    let is_sign = |word: &str| matches!(word, "+" | "=" | "×");
    let (mut pieces, mut open): (Cell, bool) = (Vec::new(), false);
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match pieces.last_mut().filter(|_| open || is_sign(word)) {
            Some(piece) => piece.extend([" ", word]),
            None => pieces.push(word.into()),
        }
        open = is_sign(word);
    }
    pieces
}
