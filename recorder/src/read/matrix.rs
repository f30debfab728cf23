//! Adjacency matrices, with names above, beside, both or neither.

use searchreel_traces::map::draft::{Draft, Strangers, Value};
use searchreel_traces::map::{excerpt, list_names};
use searchreel_traces::{Error, LandmarkId, Result};

use super::Options;
use super::lines::setting;
use super::numbers::is_number;
use super::table::{Row, Table};
use super::{direction, typed};

/// Whether a cell says outright that there is no connection.
fn is_no_way(cell: &str) -> bool {
    const MARKS: [&str; 12] =
        ["-", "–", "-1", "-1.0", "x", "∞", "inf", "infinity", "nan", "na", "null", "none"];
    MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

fn is_entry(cell: &str) -> bool {
    cell.is_empty() || is_number(cell) || is_no_way(cell)
}

/// Where the names are.
#[derive(Debug)]
pub struct Layout {
    /// The names above the columns; empty if there are none.
    headings: Vec<String>,
    /// Whether each row starts with its name.
    labelled: bool,
    /// Where the first row of entries starts.
    offset: usize,
}

impl Layout {
    /// The layout that the table has if it is a matrix.
    pub fn of(table: &Table) -> Option<Self> {
        let mut rows = table.sample().skip_while(|row| row.width() == 1);
        let (first, second) = (rows.next()?, rows.next()?);
        let has_corner = first.cell(0).is_empty() && first.cell(1) == second.cell(0);
        if !has_corner && first.cells().skip(1).all(is_entry) {
            let labelled = !is_entry(first.cell(0));
            return Some(Self { headings: Vec::new(), labelled, offset: first.offset });
        }
        let labelled = has_corner || !is_entry(second.cell(0));
        let corner = usize::from(labelled && first.cell(0) != second.cell(0));
        let headings = first.cells().skip(corner).map(str::to_owned).collect();
        Some(Self { headings, labelled, offset: second.offset })
    }

    /// Whether the table cannot sensibly be anything else.
    pub fn is_certain(&self, table: &Table) -> bool {
        let skip = usize::from(self.labelled);
        let rows: Vec<&Row> = table.sample().filter(|row| row.offset >= self.offset).collect();
        if self.labelled && !self.headings.is_empty() {
            let heads_row =
                |name: &&String| rows.iter().any(|it| it.cell(0).eq_ignore_ascii_case(name));
            let is_numeric = |row: &&Row| row.cells().skip(1).take(2).all(is_entry);
            return self.headings.iter().filter(heads_row).nth(1).is_some()
                && rows.iter().any(is_numeric);
        }
        if rows.len() < 2 || !rows.iter().take(2).all(|row| row.cells().skip(skip).all(is_entry)) {
            return false;
        }
        let entry = |row: usize, column: usize| rows[row].cell(column + skip);
        let is_nothing =
            |cell: &str| !is_number(cell) || is_no_way(cell) || cell.parse() == Ok(0.0);
        let widest = rows.iter().map(|row| row.width().saturating_sub(skip)).max().unwrap_or(0);
        let size = widest.max(self.headings.len());
        // So few columns could be an edge list, but hardly a symmetric one.
        let is_symmetric = || (0..rows.len()).all(|a| (0..a).all(|b| entry(a, b) == entry(b, a)));
        (0..rows.len()).all(|index| is_nothing(entry(index, index)))
            && (size + skip > 3 || size == rows.len() && is_symmetric())
            && rows.len() >= size.min(4)
    }
}

pub fn read<'a>(table: &Table<'a>, layout: &Layout, options: &Options) -> Result<Draft<'a>> {
    let mut draft = Draft::new(table.text);
    for heading in &layout.headings {
        draft.declare(heading)?;
    }
    let skip = usize::from(layout.labelled);
    let (mut entries, mut settings) = (Vec::new(), Vec::new());
    let (mut seen, mut widest, mut has_marks) = (vec![false; layout.headings.len()], 0, false);
    let (mut rows, mut blank_sides) = (0, [true; 2]);
    table.each(|row| {
        if let Some((key, value)) = setting(row.raw) {
            settings.push((key, value, row.offset));
        } else if row.offset >= layout.offset {
            let from = owner(&mut draft, layout, (rows, row), &mut seen)?;
            rows += 1;
            widest = widest.max(row.width() - skip);
            if table.separator.is_none() && row.width() - skip < layout.headings.len() {
                let hint = "write 0 or - where there is no connection";
                return Err(Error::new("this row has too few entries").with_hint(hint));
            }
            for (to, cell) in (0..).map(LandmarkId).zip(row.cells().skip(skip)) {
                blank_sides[usize::from(to > from)] &= cell.is_empty() || to == from;
                has_marks |= is_no_way(cell) && to != from;
                match table.value(cell)? {
                    _ if cell.is_empty() || is_no_way(cell) => {}
                    Value::Number(0.0) if to == from => {}
                    Value::Number(cost) => {
                        entries.push(Entry { from, to, cost, offset: row.offset })
                    }
                    Value::Text(text) => {
                        let hint = "an entry is a cost, or 0, - or nothing for no connection";
                        return Err(
                            Error::new(format!("{} is no cost", excerpt(text))).with_hint(hint)
                        );
                    }
                }
            }
        }
        Ok(())
    })?;
    let columns = widest.max(layout.headings.len());
    if rows < columns || rows > columns && table.separator.is_none() {
        let message = format!("the matrix has {rows} rows and {columns} columns");
        return Err(
            Error::new(message).with_hint("make it square; for an edge list, add --as edges")
        );
    }
    // Where something else stands for no connection, 0 is a cost.
    entries.retain(|it| has_marks || it.cost != 0.0);
    let directed = options.choices.directed.or(direction::declared(table));
    let directed = directed.or(blank_sides.contains(&true).then_some(false));
    connect(&mut draft, entries, directed);
    typed::apply_all(&mut draft, table, settings)?;
    Ok(draft)
}

/// The landmark that a row, numbered from 0, leads from.
fn owner(
    draft: &mut Draft,
    layout: &Layout,
    (number, row): (usize, &Row),
    seen: &mut Vec<bool>,
) -> Result<LandmarkId> {
    let at = match (layout.headings.len(), layout.labelled) {
        (0, true) => draft.declare(row.cell(0))?,
        (0, false) => draft.declare(&number.to_string())?,
        (_, true) => draft.find(row.cell(0))?,
        (_, false) => LandmarkId(number as u32),
    };
    seen.resize(draft.landmarks().len(), false);
    match seen.get_mut(at.index()) {
        Some(seen @ false) => *seen = true,
        _ => return Err(Error::new("this row is one too many").with_hint("give each landmark one")),
    }
    Ok(at)
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    from: LandmarkId,
    to: LandmarkId,
    cost: f64,
    offset: usize,
}

/// Joins equal entries on both sides of the diagonal. Neighbours keep the order of the columns.
fn connect(draft: &mut Draft, mut entries: Vec<Entry>, directed: Option<bool>) {
    let pair = |it: &Entry| (it.from.min(it.to), it.from.max(it.to));
    entries.sort_by_key(pair);
    draft.strangers = Strangers::Take;
    let column = draft.column("the entries");
    let mut lopsided = Vec::new();
    let is_mirror = |a: &Entry, b: &Entry| pair(a) == pair(b) && a.cost == b.cost;
    for group in entries.chunk_by(|a, b| directed != Some(true) && is_mirror(a, b)) {
        let Entry { from, to, cost, offset } = group[0];
        let one_way = directed.unwrap_or(group.len() == 1 && from != to);
        lopsided.extend((one_way && directed.is_none()).then_some([from, to]));
        draft.connect((from, to), one_way, offset);
        draft.set(column, Value::Number(cost));
    }
    if !lopsided.is_empty() {
        let name = |at: LandmarkId| &draft.landmarks()[at.index()].name;
        let ways =
            list_names(lopsided.iter().map(|it| format!("{} to {}", name(it[0]), name(it[1]))));
        draft.warnings.push(format!(
            "the matrix is not symmetric, so these lead one way: {ways}; \
             say what is meant with --directed or --undirected"
        ));
    }
}
