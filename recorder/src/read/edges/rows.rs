//! One row of an edge list: its ends, its direction and its attributes.

use rustc_hash::FxHashMap;
use searchreel_traces::map::draft::{ColumnId, Draft, Strangers, Value};
use searchreel_traces::map::excerpt;
use searchreel_traces::{Error, Result};

use super::layout::Layout;
use crate::read::direction::{self, Question, Way};
use crate::read::numbers::is_number;
use crate::read::table::{Row, Table, unquoted};
use crate::read::{Options, typed};

pub struct Reader<'r, 'a> {
    pub draft: Draft<'a>,
    /// For each landmark, the offset of the row that first names it.
    pub firsts: Vec<u32>,
    table: &'r Table<'a>,
    layout: &'r Layout,
    options: &'r Options,
    columns: Vec<ColumnId>,
    /// The attributes that rows have named, and what each asks about direction.
    keys: FxHashMap<String, (ColumnId, Option<Question>)>,
    /// The fewest cells that any of the first rows has.
    narrowest: usize,
    /// For each heading, what it asks about direction.
    questions: Vec<Option<Question>>,
    /// The way of a connection whose row does not say.
    usual: Way,
    /// The way that the current row has given so far.
    way: Option<Way>,
    /// Whether `S-A 3` is known to join two landmarks.
    dashed: bool,
}

/// Whether all rows are like `S-A 3`, and some name stands on both sides of a dash, as no part of
/// a hyphenated name would.
fn is_dashed(rows: &[&Row]) -> bool {
    let ends = rows.iter().map(|row| typed::dashed(row.cell(0)).filter(|_| is_pair(row)));
    (ends.collect::<Option<Vec<_>>>())
        .is_some_and(|all| all.iter().any(|a| all.iter().any(|b| a[1] == b[0])))
}

/// Whether a row is one word and a number.
fn is_pair(row: &Row) -> bool {
    row.width() == 2 && is_number(row.cell(1)) && !is_number(row.cell(0))
}

/// Whether a row with no cell for a cost lists neighbours, as `S A 3, B 1` and `S: A, B` do.
fn is_several(row: &Row) -> bool {
    let ends_in_cost = |cell: &str, least_words: usize| {
        let mut words = cell.rsplit([' ', ':', '=', '(', ')']).filter(|it| !it.is_empty());
        words.next().is_some_and(is_number) && words.count() >= least_words
    };
    let first = row.cell(0);
    first.contains([' ', ':'])
        && !row.raw.starts_with(['"', '“'])
        && !row.cells().skip(2).any(is_attribute)
        && (first.split(' ').next().is_some_and(|word| word.ends_with(':'))
            || ends_in_cost(first, 2) && ends_in_cost(row.cell(1), 1))
}

fn is_attribute(cell: &str) -> bool {
    let (key, value) = typed::attribute(cell);
    key.is_some() || is_number(value)
}

impl<'r, 'a> Reader<'r, 'a> {
    /// `sample` holds the first connections.
    pub fn new(
        table: &'r Table<'a>,
        layout: &'r Layout,
        sample: &[&Row],
        options: &'r Options,
    ) -> Self {
        let filled = |row: &&Row| row.cells().filter(|cell| !cell.is_empty()).count();
        let directed = options.choices.directed.or(direction::declared(table)) == Some(true);
        let mut draft = Draft::new(table.text);
        draft.strangers = Strangers::Take;
        Self {
            draft,
            firsts: Vec::new(),
            table,
            layout,
            options,
            columns: Vec::new(),
            keys: FxHashMap::default(),
            narrowest: sample.iter().map(filled).min().unwrap_or(2),
            questions: layout.headings.iter().map(|it| Question::of(it)).collect(),
            usual: if directed { Way::Forward } else { Way::Both },
            way: None,
            dashed: is_dashed(sample),
        }
    }

    pub fn row(&mut self, row: &mut Row) -> Result<()> {
        if self.layout.headings.is_empty() && self.table.separator == Some(b'\t') {
            row.close_up();
        }
        self.way = None;
        self.cells(row)?;
        let way = self.way.unwrap_or(self.usual);
        if let Some(it) = self.draft.connections_mut().last_mut() {
            it.one_way = way != Way::Both;
            if way == Way::Backward {
                (it.from, it.to) = (it.to, it.from);
            }
        }
        Ok(())
    }

    fn cells(&mut self, row: &Row) -> Result<()> {
        let (spaced, bare) = (self.table.separator.is_none(), self.layout.headings.is_empty());
        let width = row.width();
        if (spaced || width == 1 || width == 2 && is_number(row.cell(1)))
            && let Some(arrow) = typed::arrow(row.raw)?
        {
            self.connect([arrow.from, arrow.to], row)?;
            self.way = arrow.way;
            return self.unheaded(2, arrow.cost, false).map(drop);
        }
        if bare
            && width == 2
            && let Some(ends) = self.joined(row)?
        {
            self.connect(ends, row)?;
            return self.unheaded(2, row.cell(1), false).map(drop);
        }
        if bare && !spaced && !self.options.exact_names && is_several(row) {
            let message = format!("{} could be several connections", excerpt(row.raw));
            return Err(Error::new(message).with_hint(
                "write one on each line, as S A 3; if these are two names, add --exact-names",
            ));
        }
        let ends = self.layout.ends;
        self.connect(ends.map(|index| row.cell(index)), row)?;
        if spaced && row.cell(2).starts_with('{') {
            return self.dictionary(row.raw);
        }
        let too_wide = match bare {
            true => width > self.narrowest && !row.cells().skip(2).all(is_attribute),
            false => width > self.layout.headings.len(),
        };
        if too_wide {
            let message = format!("{} has more cells than other rows", excerpt(row.raw));
            return Err(Error::new(message).with_hint(match spaced {
                true => "put a name that has spaces in quotes, and start a title with #",
                false => "put a name or number that holds the separator in quotes",
            }));
        }
        let mut has_number = false;
        for index in (0..width.max(self.questions.len())).filter(|index| !ends.contains(index)) {
            let cell = row.cell(index);
            match self.questions.get(index) {
                Some(&Some(question)) => self.ask(question, &self.layout.headings[index], cell)?,
                Some(None) => self.set(index, self.table.value(cell)?),
                None => has_number |= self.unheaded(index, cell, has_number)?,
            }
        }
        Ok(())
    }

    /// The ends of a row such as `S-A 3`.
    fn joined<'c>(&self, row: &'c Row) -> Result<Option<[&'c str; 2]>> {
        let word = row.cell(0);
        if self.options.exact_names || !word.contains(['-', '–', '>', '<']) || !is_pair(row) {
            return Ok(None);
        }
        typed::dashed(word).filter(|_| self.dashed).map(Some).ok_or_else(|| {
            Error::new(format!("{} could be one landmark or two", excerpt(word)))
                .with_hint("for two, write A - G 5 or A -> G 5; for one, add --exact-names")
        })
    }

    fn connect(&mut self, [from, to]: [&str; 2], row: &Row) -> Result<()> {
        if from.is_empty() || to.is_empty() {
            let message = format!("{} does not name two landmarks", excerpt(row.raw));
            let hint = "write a connection as two names and a cost; start a remark with #";
            return Err(Error::new(message).with_hint(hint));
        }
        let ends = (self.draft.landmark(from), self.draft.landmark(to));
        self.firsts.resize(self.draft.landmarks().len(), row.offset as u32);
        self.draft.connect(ends, false, row.offset);
        Ok(())
    }

    /// Reads a cell that has no heading to say what it is. Returns whether it holds a number.
    fn unheaded(&mut self, index: usize, cell: &str, follows_number: bool) -> Result<bool> {
        let mut value = self.table.value(cell)?;
        if let Value::Text(_) = value {
            let (key, inside) = typed::attribute(cell);
            value = self.table.value(inside)?;
            if let Some(key) = key {
                self.attribute(key, inside, value)?;
                return Ok(matches!(value, Value::Number(_)));
            }
        }
        match value {
            Value::Number(_) | Value::Text("") => self.set(index, value),
            Value::Text(word) if Way::named(word).is_some() => {
                self.ask(Question::Kind, "", word)?
            }
            Value::Text(_) if follows_number || self.options.choices.cost.is_some() => {
                self.set(index, value)
            }
            Value::Text(_) => {
                let message = format!("{} follows two names, but is no cost", excerpt(cell));
                return Err(Error::new(message).with_hint(
                    "write two names and a plain number on each line, with quotes around a name \
                     that has spaces; or choose with --cost COLUMN or --cost none",
                ));
            }
        }
        Ok(matches!(value, Value::Number(_)))
    }

    fn ask(&mut self, question: Question, heading: &str, cell: &str) -> Result<()> {
        // The user's word settles what the file leaves in doubt.
        let is_settled = self.options.choices.directed.is_some();
        match (question.answer(heading, cell), self.way) {
            (Err(error), _) if !is_settled => return Err(error),
            (Ok(Some(new)), Some(old))
                if (new == Way::Both) != (old == Way::Both) && !is_settled =>
            {
                return Err(Error::new("this row says both one-way and two-way")
                    .with_hint("keep one of them, or set all with --directed or --undirected"));
            }
            (Ok(Some(new)), old) if old != Some(Way::Backward) => self.way = Some(new),
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, index: usize, value: Value) {
        for next in self.columns.len()..=index {
            let number = (next + 1).to_string();
            let heading = self.layout.headings.get(next).unwrap_or(&number);
            let mut column = self.draft.column(heading);
            // Two columns under one heading stay two.
            if self.columns.last().is_some_and(|&last| column <= last) {
                column = self.draft.column(&format!("{heading} ({number})"));
            }
            self.columns.push(column);
        }
        self.draft.set(self.columns[index], value);
    }

    /// An attribute that the row itself names.
    fn attribute(&mut self, key: &str, text: &str, value: Value) -> Result<()> {
        let (column, question) = self.keys.get(key).copied().unwrap_or_else(|| {
            let meaning = (self.draft.column(key), Question::of(key));
            self.keys.insert(key.to_owned(), meaning);
            meaning
        });
        match question {
            Some(question) => self.ask(question, key, text)?,
            None => self.draft.set(column, value),
        }
        Ok(())
    }

    /// The attributes that networkx writes after the two names: `{'weight': 3}`.
    fn dictionary(&mut self, line: &str) -> Result<()> {
        let inside = line.split_once('{').and_then(|it| it.1.strip_suffix('}'));
        let inside = inside.ok_or_else(|| Error::new("a { is never closed").with_hint("add }"))?;
        for (key, value) in inside.split(',').filter_map(|entry| entry.split_once(':')) {
            self.attribute(unquoted(key).trim_matches('\''), unquoted(value), Value::of(value))?;
        }
        Ok(())
    }
}
