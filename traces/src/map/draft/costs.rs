//! The attributes of connections, and which of them is the cost.

use super::{Choices, Draft, Value, plain_key};
use crate::explain::shell_word;
use crate::map::{Connection, Coordinates, Costs, excerpt, list_names};
use crate::{Error, Result};

/// Names of things that people minimise.
#[rustfmt::skip]
const COST_NAMES: [&str; 18] = [
    "weight", "cost", "length", "len", "distance", "dist", "w", "km", "miles", "time",
    "traveltime", "duration", "minutes", "hours", "seconds", "price", "fare", "toll",
];
/// Names of attributes that may be numbers without measuring anything.
const ID_NAMES: &[&str] = &["id", "key", "index", "edgeid", "osmid", "no", "nr", "unnamed0", ""];

/// Whether an attribute's name suggests a cost.
pub fn is_cost_name(name: &str) -> bool {
    if COST_NAMES.contains(&name) {
        return true;
    }
    let key = plain_key(name);
    let unitless = ["km", "m", "mi", "min", "s"].iter().filter_map(|unit| key.strip_suffix(unit));
    unitless.chain([&*key]).any(|stem| COST_NAMES.contains(&stem))
}

/// Whether an attribute's name suggests a serial number.
pub fn is_id_name(name: &str) -> bool {
    ID_NAMES.contains(&&*plain_key(name))
}

/// What to make of numeric attributes with unfamiliar names, when no other looks like the cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Strangers {
    /// Ask the user.
    #[default]
    Ask,
    /// Take it if there is just one, as in a table.
    Take,
}

/// An attribute of connections. Later ones compare greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColumnId(usize);

#[derive(Debug, Default)]
pub(super) struct Column {
    name: String,
    /// By connection. Sparse, since each connection may bring attributes of its own.
    numbers: Vec<(u32, f64)>,
    /// The first value that is not a number, and its connection.
    text: Option<(u32, String)>,
}

impl Column {
    /// Whether it holds numbers, or something like `5 km` that is meant as one.
    fn has_numbers(&self) -> bool {
        let is_amount = |text: &str| {
            text.trim_start_matches(['(', '$', '€', '£', '~', ' '])
                .starts_with(|c: char| c.is_ascii_digit())
        };
        !self.numbers.is_empty() || self.text.as_ref().is_some_and(|(_, text)| is_amount(text))
    }
}

impl Draft<'_> {
    /// The attribute of connections that has this name.
    pub fn column(&mut self, name: &str) -> ColumnId {
        if let Some(&id) = self.column_ids.get(name) {
            return id;
        }
        let id = ColumnId(self.columns.len());
        self.columns.push(Column { name: name.to_owned(), ..Column::default() });
        self.column_ids.insert(name.to_owned(), id);
        id
    }

    /// Gives the latest connection a value.
    #[inline]
    pub fn set(&mut self, column: ColumnId, value: Value) {
        let Some(row) = (self.connections.len() as u32).checked_sub(1) else { return };
        let column = &mut self.columns[column.0];
        match value {
            Value::Number(number) => column.numbers.push((row, number)),
            Value::Text("") => {}
            Value::Text(text) => _ = column.text.get_or_insert_with(|| (row, text.to_owned())),
        }
    }

    /// The number that the latest connection has under this name.
    pub(crate) fn latest(&self, name: &str) -> Option<f64> {
        let &(row, number) = self.columns[self.column_ids.get(name)?.0].numbers.last()?;
        (row as usize + 1 == self.connections.len()).then_some(number)
    }

    pub(super) fn settle_costs(&mut self, choices: &Choices, space: Coordinates) -> Result<Costs> {
        let chosen = match &choices.cost {
            Some(name) => self.named_column(name)?,
            None => self.likely_column()?,
        };
        if let Some(column) = chosen {
            return self.take_costs(column, choices);
        }
        let ones = choices.cost.as_deref().map_or(self.costs == Some(Costs::One), |it| it == "one");
        if self.connections.is_empty() {
            return Ok(self.costs.unwrap_or_default());
        }
        let length = |it: &Connection| {
            let [from, to] = [it.from, it.to].map(|at| self.landmarks[at.index()].position);
            Some(space.distance(from?, to?))
        };
        let measurable = !ones && self.connections.iter().all(|it| length(it).is_some());
        for connection in &mut self.connections {
            connection.cost = length(connection).filter(|_| measurable).unwrap_or(1.0);
        }
        Ok(if measurable { Costs::Length } else { Costs::One })
    }

    fn named_column(&self, name: &str) -> Result<Option<usize>> {
        let position =
            |same: &dyn Fn(&str) -> bool| self.columns.iter().position(|it| same(&it.name));
        let found = position(&|it| it == name)
            .or_else(|| position(&|it| it.eq_ignore_ascii_case(name.trim())))
            .or_else(|| position(&|it| plain_key(it) == plain_key(name)));
        if found.is_some() || matches!(name, "none" | "one") {
            return Ok(found);
        }
        let numeric = self.columns.iter().filter(|it| it.has_numbers());
        let hint = match list_names(numeric.map(|it| &it.name)) {
            names if names.is_empty() => "they have no numbers at all; leave out --cost".to_owned(),
            names => format!("their numbers are in {names}"),
        };
        Err(Error::new(format!("the connections have no {}", excerpt(name))).with_hint(hint))
    }

    fn likely_column(&self) -> Result<Option<usize>> {
        let matching = |test: &dyn Fn(&Column) -> bool| -> Vec<usize> {
            (0..self.columns.len()).filter(|&index| test(&self.columns[index])).collect()
        };
        let is_used = |it: &Column| !it.numbers.is_empty() || it.text.is_some();
        let standard = matching(&|it| Some(&*it.name) == self.standard_cost && is_used(it));
        if let Some(&column) = standard.first() {
            return Ok(Some(column));
        }
        let mut likely = matching(&|it| match &*plain_key(&it.name) {
            "label" | "xlabel" => it.has_numbers(),
            _ => is_cost_name(&it.name) && is_used(it),
        });
        // A clock time beside a distance is no rival to it.
        if likely.iter().any(|&index| !self.columns[index].numbers.is_empty()) {
            likely.retain(|&index| !self.columns[index].numbers.is_empty());
        }
        let familiar = !likely.is_empty();
        if !familiar {
            likely = matching(&|it| it.has_numbers() && !is_id_name(&it.name));
        }
        // A table's heading may be in any language, so only "cost" or "weight" rules others out.
        if let [only] = likely[..]
            && familiar
            && self.strangers == Strangers::Take
            && !matches!(&*plain_key(&self.columns[only].name), "cost" | "weight")
        {
            let is_measure = |it: &Column| !it.numbers.is_empty() && it.text.is_none();
            let is_serial = |name: &str| is_id_name(name) || name.to_lowercase().ends_with("_id");
            let rivals = matching(&|it| is_measure(it) && !is_serial(&it.name));
            likely.extend(rivals.into_iter().filter(|&index| index != only));
        }
        likely.dedup_by(|a, b| self.columns[*a].numbers == self.columns[*b].numbers);
        let names = || list_names(likely.iter().map(|&index| &self.columns[index].name));
        let message = match likely[..] {
            [] => return Ok(None),
            [only] if familiar || self.strangers == Strangers::Take => return Ok(Some(only)),
            [_] => format!("{} may or may not be the cost", names()),
            _ => format!("the cost could be any of {}", names()),
        };
        let flags = likely.iter().take(4).map(|&index| shell_word(&self.columns[index].name));
        let flags = flags.map(|name| format!("--cost {name}")).collect::<Vec<_>>().join(" or ");
        Err(Error::new(message).with_hint(format!("choose with {flags}, or --cost none")))
    }

    fn take_costs(&mut self, column: usize, choices: &Choices) -> Result<Costs> {
        let Column { name, numbers, text } = std::mem::take(&mut self.columns[column]);
        let source = match name.parse::<u32>() {
            Ok(number) => format!("column {number}"),
            Err(_) if name.starts_with("the ") => name,
            Err(_) => excerpt(&name),
        };
        if let Some((row, text)) = text {
            let fault = format!("has {} in {source}, which is not a number", excerpt(&text));
            let hint = "write a plain number, name another column with --cost, or add --cost none";
            return Err(self.faulty(row as usize, &fault, hint));
        }
        for &(row, cost) in &numbers {
            if !(cost >= 0.0 && cost.is_finite()) {
                let hint = "costs must be finite, and 0 or more";
                return Err(self.faulty(row as usize, &format!("costs {cost}"), hint));
            }
            self.connections[row as usize].cost = cost;
        }
        self.notes.insert(0, format!("costs from {source}"));
        if let Some(row) = self.connections.iter().position(|it| it.cost.is_nan()) {
            let Some(cost) = choices.missing_cost else {
                let (some, all) = (numbers.len(), self.connections.len());
                let fault = format!("has no cost, though {some} of {all} have one in {source}");
                let hint = "give it one, or add --missing-cost 1, or ignore them all: --cost none";
                return Err(self.faulty(row, &fault, hint));
            };
            self.connections.iter_mut().filter(|it| it.cost.is_nan()).for_each(|it| it.cost = cost);
            self.notes[0] += &format!(" ({cost} where there is none)");
        }
        Ok(match self.costs {
            Some(Costs::One) if self.connections.iter().any(|it| it.cost != 1.0) => Costs::Given,
            declared => declared.unwrap_or_default(),
        })
    }

    fn faulty(&self, row: usize, fault: &str, hint: &str) -> Error {
        let Connection { from, to, .. } = self.connections[row];
        let [from, to] = [from, to].map(|at| &self.landmarks[at.index()].name);
        let error = Error::new(format!("the connection from {from} to {to} {fault}"));
        self.locate(error.with_hint(hint), self.offsets[row] as usize)
    }
}
