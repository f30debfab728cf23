//! Text as rows of cells, whatever separates them.

use std::cell::OnceCell;
use std::io::{Cursor, SeekFrom};

use csv::StringRecord;
use searchreel_traces::map::draft::Value;
use searchreel_traces::map::{excerpt, line_at};
use searchreel_traces::{Error, Result};

use super::lines::{self, setting};
use super::numbers::{Decimal, Readings, is_number};
use super::typed;

/// How many rows are looked at to tell a table's layout.
const HEAD: usize = 60;

#[derive(Debug, Clone, Default)]
pub struct Row<'a> {
    record: StringRecord,
    /// As it is written, without a comment at its end.
    pub raw: &'a str,
    pub offset: usize,
    /// Whether the whole row is a comment. It may still be the header.
    pub is_comment: bool,
}

impl Row<'_> {
    /// The number of cells, up to the last that is not empty.
    #[inline]
    pub fn width(&self) -> usize {
        (0..self.record.len()).rfind(|&index| !self.cell(index).is_empty()).map_or(0, |it| it + 1)
    }

    /// A cell; empty past the end of the row.
    #[inline]
    pub fn cell(&self, index: usize) -> &str {
        // A quote after a space is no quote to CSV, but is meant as one.
        unquoted(self.record.get(index).unwrap_or(""))
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.width()).map(|index| self.cell(index))
    }

    /// Drops the empty cells, which are left where tabs line columns up.
    pub fn close_up(&mut self) {
        if self.cells().any(str::is_empty) {
            self.record = self.cells().filter(|cell| !cell.is_empty()).collect();
        }
    }
}

/// Text without the spaces and quotes around it.
#[inline]
pub fn unquoted(text: &str) -> &str {
    if let [b'#'..=b'~', .., b'!'..=b'~'] | [b'#'..=b'~'] = text.as_bytes() {
        return text;
    }
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('“', '”')].into_iter().find_map(inside).map_or(text, str::trim)
}

#[derive(Debug)]
pub struct Table<'a> {
    pub text: &'a str,
    /// None for runs of spaces.
    pub separator: Option<u8>,
    /// The first rows, comments included.
    pub head: Vec<Row<'a>>,
    decimal: OnceCell<Option<Decimal>>,
}

impl<'a> Table<'a> {
    /// Finds the separator under which most rows have `names` cells and then a number.
    pub fn new(text: &'a str, names: usize, decimal: Option<Decimal>) -> Self {
        let is_data = |line: &&str| !is_comment(line) && setting(line).is_none();
        let sample: Vec<&str> =
            lines::filled(text).map(|line| line.text).filter(is_data).take(HEAD).collect();
        let score = |&separator: &Option<u8>| -> usize {
            sample.iter().map(|line| fit(line, separator, names)).sum()
        };
        // The last of equals wins.
        let candidates = [None, Some(b'|'), Some(b','), Some(b';'), Some(b'\t')];
        let separator = candidates.into_iter().max_by_key(score).flatten();
        let separator = separator.filter(|_| score(&separator) > 0);
        let decimal = decimal.map_or_else(OnceCell::new, |given| OnceCell::from(Some(given)));
        let mut table = Self { text, separator, head: Vec::new(), decimal };
        let (mut rows, mut row, mut count) = (table.rows(), Row::default(), 0);
        // A fault is reported when its row is read in earnest.
        while count < HEAD && rows.next(&mut row).unwrap_or(false) {
            count += usize::from(!row.is_comment && setting(row.raw).is_none());
            table.head.push(row.clone());
        }
        table
    }

    fn rows(&self) -> Rows<'a> {
        Rows::new(self.text, self.separator)
    }

    /// The first rows that are neither comments nor settings.
    pub fn sample(&self) -> impl Iterator<Item = &Row<'a>> + Clone {
        self.head.iter().filter(|row| !row.is_comment && setting(row.raw).is_none())
    }

    /// Visits each row that is not a comment. Errors get the row's line.
    pub fn each(&self, mut visit: impl FnMut(&mut Row<'a>) -> Result<()>) -> Result<()> {
        let (mut rows, mut row) = (self.rows(), Row::default());
        while rows.next(&mut row).map_err(|error| self.locate(error, &row))? {
            if !row.is_comment {
                visit(&mut row).map_err(|error| self.locate(error, &row))?;
            }
        }
        Ok(())
    }

    pub fn locate(&self, error: Error, row: &Row) -> Error {
        error.at_line(line_at(self.text, row.offset))
    }

    /// A cell as a number, if it is one. Fails on `1,234` unless the table shows what it means.
    #[inline]
    pub fn value<'c>(&self, cell: &'c str) -> Result<Value<'c>> {
        let plain = Value::of(cell);
        let may_be_grouped = cell.len() > 4 && cell.as_bytes()[cell.len() - 4] == b'.';
        if matches!(plain, Value::Number(_))
            && (!may_be_grouped || self.decimal.get() == Some(&Some(Decimal::Point)))
        {
            return Ok(plain);
        }
        match Readings::of(cell) {
            Readings { point: Some(point), comma: Some(comma) } if point != comma => {
                match self.decimal.get_or_init(|| self.find_decimal()) {
                    Some(Decimal::Point) => Ok(Value::Number(point)),
                    Some(Decimal::Comma) => Ok(Value::Number(comma)),
                    None => Err(Error::new(format!("{} is {point} or {comma}", excerpt(cell)))
                        .with_hint("name the decimal mark: --decimal point or --decimal comma")),
                }
            }
            Readings { point, comma } => Ok(point.or(comma).map_or(plain, Value::Number)),
        }
    }

    fn find_decimal(&self) -> Option<Decimal> {
        let hides_commas = if self.separator == Some(b',') { '"' } else { ',' };
        if self.separator != Some(b';') && !self.text.contains(hides_commas) {
            return Some(Decimal::Point);
        }
        let (mut rows, mut row, mut has_comma) = (self.rows(), Row::default(), false);
        while rows.next(&mut row).unwrap_or(false) {
            for cell in row.cells().filter(|_| !row.is_comment && setting(row.raw).is_none()) {
                let readings = Readings::of(cell);
                if let Some(mark) = readings.proves() {
                    return Some(mark);
                }
                has_comma |= readings.is_number() && cell.contains(',');
            }
        }
        (self.separator != Some(b';') && !has_comma).then_some(Decimal::Point)
    }
}

/// How well a separator suits a line.
fn fit(line: &str, separator: Option<u8>, names: usize) -> usize {
    let mut row = Row::default();
    if !Rows::new(line, separator).next(&mut row).unwrap_or(false) {
        return 0;
    }
    let has_number = match separator {
        Some(_) => row.cells().skip(names).any(is_number),
        // The commas of a dictionary, or of cells that an arrow joins, separate no columns.
        None if row.cell(names).starts_with('{') => true,
        None if line.contains('>') && matches!(typed::arrow(line), Ok(Some(_))) => true,
        None if row.cells().take(row.width() - 1).any(|it| it.ends_with([',', ';', '|'])) => {
            return 0;
        }
        None => is_number(typed::attribute(row.cell(names)).1),
    };
    if row.record.len() < 2 { 0 } else { 2 + usize::from(has_number) }
}

pub fn is_comment(line: &str) -> bool {
    match line.as_bytes() {
        // A column of serial numbers is often headed "#".
        [b'#', b',' | b';', ..] => false,
        [b'#', ..] | [b'/', b'/', ..] | [b'%', b' ' | b'%', ..] | [b'%'] => true,
        _ => line == "END OF INPUT",
    }
}

/// A line up to a `#` that follows a space outside quotes. `Gate #3` is a name where names may
/// hold spaces.
fn without_comment(line: &str, names_hold_spaces: bool) -> &str {
    let mut start = 0;
    let mut quotes = 0;
    for at in memchr::memchr_iter(b'#', line.as_bytes()) {
        quotes += line[start..at].matches('"').count();
        start = at;
        let (before, after) = (&line[..at], &line[at + 1..]);
        if quotes.is_multiple_of(2)
            && before.ends_with([' ', '\t'])
            && (!names_hold_spaces || after.starts_with(' '))
        {
            return before.trim_end();
        }
    }
    line
}

struct Rows<'a> {
    text: &'a str,
    separator: Option<u8>,
    offset: usize,
    /// For the rows that have quotes.
    csv: Option<csv::Reader<Cursor<&'a str>>>,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, separator: Option<u8>) -> Self {
        Self { text, separator, offset: 0, csv: None }
    }

    /// Reads the next row that is not empty into `row`.
    fn next(&mut self, row: &mut Row<'a>) -> Result<bool> {
        while self.offset < self.text.len() {
            let rest = &self.text[self.offset..];
            let mut length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
            let line = &rest[..length];
            row.offset = self.offset;
            row.is_comment = is_comment(line.trim());
            let line = match row.is_comment {
                true => line.trim_start_matches(['#', '/', '%', ' ']),
                false => without_comment(line, self.separator.is_some()),
            };
            row.raw = line.trim();
            row.record.clear();
            match self.separator {
                None if row.is_comment => row.record.extend(line.split_whitespace()),
                None => words(line, &mut row.record)?,
                Some(separator) if !row.is_comment && line.contains('"') => {
                    let has_comment = line.len() < length;
                    length = self.quoted(separator, &mut row.record)?;
                    if has_comment {
                        let cut = row.record.iter().position(|cell| cell.contains(" # "));
                        let cells = row.record.iter().take(cut.map_or(usize::MAX, |it| it + 1));
                        row.record = cells.map(|cell| without_comment(cell, true)).collect();
                    }
                }
                Some(separator) => {
                    let mut start = 0;
                    for (end, _) in line.bytes().enumerate().filter(|it| it.1 == separator) {
                        row.record.push_field(&line[std::mem::replace(&mut start, end + 1)..end]);
                    }
                    row.record.push_field(&line[start..]);
                }
            }
            self.offset += length + 1;
            if row.width() > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads a row whose quoted cells may hold separators and line breaks. Returns its length.
    fn quoted(&mut self, separator: u8, record: &mut StringRecord) -> Result<usize> {
        let csv = self.csv.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator).terminator(csv::Terminator::Any(b'\n'));
            builder.has_headers(false).flexible(true).buffer_capacity(256);
            builder.from_reader(Cursor::new(self.text))
        });
        (csv.seek_raw(SeekFrom::Start(self.offset as u64), csv::Position::new()))
            .and_then(|()| csv.read_record(record))
            .map_err(|error| Error::new(error.to_string()))?;
        let whole = &self.text[self.offset..][..csv.position().byte() as usize];
        let whole = whole.strip_suffix('\n').unwrap_or(whole);
        match whole.contains('\n') && !whole.matches('"').count().is_multiple_of(2) {
            true => Err(unclosed()),
            false => Ok(whole.len()),
        }
    }
}

fn unclosed() -> Error {
    Error::new("a quote is opened and never closed").with_hint("close it, or remove it")
}

/// Splits a line at spaces, except between quotes.
fn words(line: &str, record: &mut StringRecord) -> Result<()> {
    let mut rest = line.trim();
    while !rest.is_empty() {
        let end = match rest.chars().next() {
            Some('"') => rest[1..].find('"').ok_or_else(unclosed)? + 2,
            Some('“') => rest.find('”').ok_or_else(unclosed)? + '”'.len_utf8(),
            _ => rest.find(char::is_whitespace).unwrap_or(rest.len()),
        };
        record.push_field(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    Ok(())
}
