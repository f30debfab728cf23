//! Tables about landmarks, given beside a map: coordinates and h.

use searchreel_traces::map::draft::{Draft, Fact, Value, fill_table};
use searchreel_traces::map::{excerpt, list_names};
use searchreel_traces::{Error, LandmarkId, Map, Result};

use super::numbers::{Decimal, is_number};
use super::table::{Row, Table};

/// Which column holds what.
struct Layout {
    /// Where the header or the last title is.
    top: Option<usize>,
    /// The column of names; none if a name is all that comes before the numbers.
    name: Option<usize>,
    facts: Vec<(usize, Fact)>,
}

impl Layout {
    /// `plain` is what the numbers are if no header says.
    fn find(table: &Table, plain: &[Fact], is_known: impl Fn(&str) -> bool) -> Result<Self> {
        let facts = |row: &Row| -> Vec<(usize, Fact)> {
            row.cells().enumerate().filter_map(|(at, key)| Some((at, Fact::named(key)?))).collect()
        };
        let is_wanted = |&(_, fact): &(usize, Fact)| match plain {
            [only] => fact == *only,
            _ => !matches!(fact, Fact::Label(_) | Fact::Alias),
        };
        let is_header = |row: &&Row| {
            let is_prose = row.is_comment && table.sample().all(|it| it.width() != row.width());
            !is_prose && !row.cells().any(is_number) && facts(row).iter().any(is_wanted)
        };
        if let Some(header) = table.head.iter().find(is_header) {
            let facts = facts(header);
            let hits =
                |&column: &usize| table.sample().filter(|it| is_known(it.cell(column))).count();
            let is_measure = |column| {
                facts.iter().any(|&(at, fact)| at == column && !matches!(fact, Fact::Label(_)))
            };
            let name = (0..header.width()).rev().filter(|&it| !is_measure(it)).max_by_key(hits);
            return Ok(Self { top: Some(header.offset), name, facts });
        }
        let titles = table.sample().take_while(|row| !row.cells().skip(1).any(is_number));
        let last = titles.last();
        if let Some(header) = last.filter(|row| plain.len() > 1 && row.width() > plain.len()) {
            let error = Error::new("the header names no coordinates")
                .with_hint("head the columns x and y, or lat and lon");
            return Err(table.locate(error, header));
        }
        let facts = plain.iter().copied().enumerate().collect();
        Ok(Self { top: last.map(|row| row.offset), name: None, facts })
    }

    /// Visits each row's name, and its facts with their cells.
    fn each(
        &self,
        table: &Table,
        mut visit: impl FnMut(&str, &mut dyn Iterator<Item = (Fact, &str)>) -> Result<()>,
    ) -> Result<()> {
        table.each(|row| {
            if Some(row.offset) <= self.top {
                return Ok(());
            }
            if let Some(name) = self.name {
                let mut facts = self.facts.iter().map(|&(at, fact)| (fact, row.cell(at)));
                return visit(row.cell(name), &mut facts);
            }
            row.close_up();
            let words = row.width().saturating_sub(self.facts.len());
            let is_spaced_name = || table.separator.is_none() && !is_number(row.cell(words - 1));
            if words == 0 || words > 1 && !is_spaced_name() {
                let numbers = if self.facts.len() == 1 { "a number" } else { "two numbers" };
                let message = format!("{} is not a name and {numbers}", excerpt(row.raw));
                let hint = "if there are other columns, add a header such as: name, x, y, h";
                return Err(Error::new(message).with_hint(hint));
            }
            let name = row.cells().take(words).collect::<Vec<_>>().join(" ");
            let mut facts = self.facts.iter().map(|&(at, fact)| (fact, row.cell(words + at)));
            visit(name.trim_end_matches([':', '=', ' ']), &mut facts)
        })
    }
}

pub fn listed_twice(name: &str) -> Error {
    Error::new(format!("{} is listed twice", excerpt(name))).with_hint("keep one of its rows")
}

/// Gives a draft the coordinates, and any labels and h, in a table of landmarks.
pub fn nodes(text: &str, draft: &mut Draft, decimal: Option<Decimal>) -> Result<()> {
    let table = Table::new(text, 1, decimal);
    let labelled = draft.labelled();
    let lookup = |draft: &Draft, name: &str| draft.lookup(name).or(labelled.get(name).copied());
    let layout = Layout::find(&table, &[Fact::X, Fact::Y], |name| lookup(draft, name).is_some())?;
    if layout
        .facts
        .iter()
        .any(|(_, fact)| matches!(fact, Fact::X | Fact::Latitude | Fact::Position))
    {
        draft.forget_positions();
    }
    let known = draft.landmarks().len();
    let mut seen = vec![false; known];
    layout.each(&table, |name, facts| {
        let at = lookup(draft, name).unwrap_or_else(|| draft.landmark(name));
        seen.resize(draft.landmarks().len(), false);
        if std::mem::replace(&mut seen[at.index()], true) {
            return Err(listed_twice(name));
        }
        for (fact, cell) in facts {
            match fact {
                Fact::Label(_) | Fact::Alias | Fact::Position => draft.describe(at, fact, cell)?,
                _ => draft.measure(at, fact, table.value(cell)?)?,
            }
        }
        draft.check_place(at)
    })?;
    if !seen.contains(&true) {
        return Err(Error::new("the table has no rows").with_hint("write lines such as: S 0 4"));
    }
    let (old, new) = draft.landmarks().split_at(known);
    let lacking = list_names(old.iter().zip(seen).filter(|it| !it.1).map(|it| &it.0.name));
    let extra = list_names(new.iter().map(|it| &it.name));
    match (&*lacking, &*extra) {
        ("", "") => {}
        ("", _) => draft.warnings.push(format!("no connection leads to or from {extra}")),
        (_, "") => draft.warnings.push(format!("the table of landmarks lacks {lacking}")),
        _ => {
            let message = format!("there is no row for {lacking}, and the map has no {extra}");
            let hint = "spell each name the same way in the map and in the table";
            return Err(Error::new(message).with_hint(hint));
        }
    }
    Ok(())
}

/// Makes a table of names and values, or a JSON object of them, the map's h. Returns any warning.
pub fn heuristic(text: &str, map: &mut Map, decimal: Option<Decimal>) -> Result<Option<String>> {
    let (mut values, mut unmatched) = (vec![f64::NAN; map.landmark_count()], Vec::new());
    let mut note = |name: &str, at: Option<LandmarkId>, value: Value| {
        let h = match value {
            Value::Number(h) if h >= 0.0 && h.is_finite() => h,
            _ => {
                let message = format!("the h of {} is not a number, 0 or more", excerpt(name));
                return Err(Error::new(message).with_hint("write a plain, finite number"));
            }
        };
        match at.map(|at| std::mem::replace(&mut values[at.index()], h)) {
            Some(old) if !old.is_nan() && old != h => return Err(listed_twice(name)),
            Some(_) => {}
            None => unmatched.push(name.to_owned()),
        }
        Ok(())
    };
    if text.trim_start().starts_with('{') {
        let object: serde_json::Map<_, _> = serde_json::from_str(text).map_err(|error| {
            Error::new(format!("broken JSON: {error}")).with_hint(r#"write {"S": 7, "A": 4}"#)
        })?;
        for (name, h) in &object {
            note(name, map.lookup(name), h.as_f64().map_or(Value::Text(""), Value::Number))?;
        }
    } else {
        let table = Table::new(text, 1, decimal);
        let layout = Layout::find(&table, &[Fact::H], |name| map.lookup(name).is_some())?;
        layout.each(&table, |name, facts| {
            let cell = facts.filter(|it| it.0 == Fact::H).last().map_or("", |it| it.1);
            note(name, map.lookup(name), table.value(cell)?)
        })?;
    }
    map.table = Some(fill_table(values, map, &unmatched)?);
    let warning = || format!("the table of h has {}, which the map lacks", list_names(&unmatched));
    Ok((!unmatched.is_empty()).then(warning))
}
