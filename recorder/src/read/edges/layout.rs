//! Where an edge list starts, and which of its columns are the two ends.

use searchreel_traces::map::draft::{Fact, is_cost_name, is_id_name, plain_key};
use searchreel_traces::{Error, Result};

use crate::read::numbers::is_number;
use crate::read::table::{Row, Table};
use crate::read::{Options, Shape, lines, typed};

const FROM: [&str; 6] = ["source", "from", "src", "origin", "fromnode", "sourcenode"];
const TO: [&str; 8] = ["target", "to", "dst", "dest", "destination", "tonode", "targetnode", "tgt"];
/// Headings that count only in the first row.
#[rustfmt::skip]
const PAIRS: [(&str, &str); 10] = [
    ("node1", "node2"), ("city1", "city2"), ("vertex1", "vertex2"), ("nodea", "nodeb"),
    ("parent", "child"), ("von", "nach"), ("van", "naar"), ("origen", "destino"),
    ("origem", "destino"), ("origine", "destination"),
];
/// Headings that could as well be landmarks, and so count only there and above numbers.
const DOUBTFUL_PAIRS: [(&str, &str); 3] = [("tail", "head"), ("start", "end"), ("u", "v")];

/// Which column holds what.
#[derive(Debug, Default)]
pub struct Layout {
    /// Where the header or the last title is. The connections come after it.
    pub top: Option<usize>,
    /// Empty if there is no header.
    pub headings: Vec<String>,
    pub ends: [usize; 2],
    /// Whether the header could be a connection, if its headings turn out to be landmarks.
    pub presumed: bool,
}

fn has_number(row: &Row) -> bool {
    row.cells().any(is_number)
}

/// The columns of the two ends, if this row is a header with the usual names.
pub fn named_ends(row: &Row) -> Option<[usize; 2]> {
    let keys: Vec<String> = row.cells().map(plain_key).collect();
    let is_any = |key: &str, names: &[&str]| names.contains(&key.strip_suffix("id").unwrap_or(key));
    let column = |names: &[&str]| keys.iter().position(|key| is_any(key, names));
    let is_prose = row.is_comment && column(&FROM) != Some(0);
    Some([column(&FROM)?, column(&TO)?]).filter(|_| !has_number(row) && !is_prose)
}

/// Whether a row is `N M`, and M rows follow whose ends are numbers up to N.
fn are_counts(table: &Table, row: &Row) -> bool {
    let [Ok(landmarks), Ok(connections)] = [0, 1].map(|it| row.cell(it).parse::<usize>()) else {
        return false;
    };
    let below = table.sample().filter(|it| it.offset > row.offset);
    let is_end = |cell: &str| cell.parse().is_ok_and(|number: usize| number <= landmarks);
    let rest = || lines::filled(&table.text[row.offset..]).skip(1);
    row.width() == 2
        && (below.clone().count().max(1)..table.text.len()).contains(&connections)
        && below.flat_map(|it| it.cells().take(2)).all(is_end)
        && rest().filter(|it| it.text.as_bytes()[0].is_ascii_digit()).count() == connections
}

impl Layout {
    fn with_header(row: &Row, ends: [usize; 2]) -> Self {
        let headings = row.cells().map(str::to_owned).collect();
        Self { top: Some(row.offset), headings, ends, presumed: false }
    }

    pub fn find(table: &Table, options: &Options) -> Result<Self> {
        let rows = table.sample();
        if let Some((header, ends)) = rows.clone().find_map(|row| Some((row, named_ends(row)?))) {
            let width = header.width();
            let is_data = |row: &&Row| row.width() == width && (width == 2 || has_number(row));
            if let Some(row) = rows.take_while(|row| row.offset < header.offset).find(is_data) {
                let error = Error::new("this row looks like a connection, but is above the header");
                return Err(table.locate(error.with_hint("move it, or start it with #"), row));
            }
            return Ok(Self::with_header(header, ends));
        }
        let is_title = |row: &&Row| row.width() == 1 && matches!(typed::arrow(row.raw), Ok(None));
        let top = rows.clone().take_while(is_title).last().map(|row| row.offset);
        let mut body = rows.skip_while(is_title);
        let bare = Self { top, ends: [0, 1], ..Self::default() };
        let Some(first) = body.next() else { return Ok(Self { top: None, ..bare }) };
        let above = table.head.iter().take_while(|row| row.offset < first.offset).last();
        if let Some(comment) = above.filter(|row| row.width() == first.width())
            && let Some(ends) = named_ends(comment)
        {
            return Ok(Self::with_header(comment, ends));
        }
        if are_counts(table, first) {
            if body.all(|row| row.width() > 2) {
                return Ok(Self { top: Some(first.offset), ..bare });
            }
            if options.shape != Some(Shape::Edges) {
                let message = "this row could count the landmarks and connections, or be one";
                let hint = "if it counts them, start it with #; else add --as edges";
                return Err(table.locate(Error::new(message).with_hint(hint), first));
            }
        }
        if has_number(first) || !matches!(typed::arrow(first.raw), Ok(None)) {
            return Ok(bare);
        }
        let keys: Vec<String> = first.cells().map(plain_key).collect();
        let column = |name| keys.iter().position(|key| key == name);
        let numeric = |index| body.clone().next().is_some_and(|row| is_number(row.cell(index)));
        let all_numeric =
            |index| numeric(index) && body.clone().all(|it| is_number(it.cell(index)));
        let heads_numbers = (2..keys.len()).any(numeric) || all_numeric(0) && all_numeric(1);
        let mut pairs = PAIRS.iter().chain(DOUBTFUL_PAIRS.iter().filter(|_| heads_numbers));
        if let Some(ends) = pairs.find_map(|&(a, b)| Some([column(a)?, column(b)?])) {
            return Ok(Self { presumed: !heads_numbers, ..Self::with_header(first, ends) });
        }
        let is_coordinate =
            |key: &String| matches!(Fact::named(key), Some(Fact::Y | Fact::Latitude));
        if heads_numbers && keys.iter().skip(1).any(is_coordinate) && all_numeric(1) {
            let error = Error::new("this is a table of landmarks, not of connections")
                .with_hint("name the edge list, and give this file to --nodes");
            return Err(table.locate(error, first));
        }
        let may_be_end = |&index: &usize| !is_id_name(&keys[index]) && !is_cost_name(&keys[index]);
        let mut ends = (0..keys.len()).filter(may_be_end);
        Ok(match (ends.next(), ends.next()) {
            (Some(from), Some(to)) if heads_numbers => Self {
                presumed: !keys.iter().any(|key| is_cost_name(key)),
                ..Self::with_header(first, [from, to])
            },
            _ => bare,
        })
    }
}
