//! Edge lists: a connection in each row.

use rustc_hash::FxHashMap;
use searchreel_traces::map::draft::{
    ColumnId, Draft, Fact, Reading, Strangers, Value, is_cost_name, is_id_name, plain_key,
};
use searchreel_traces::map::{Graph, Terrain, excerpt};
use searchreel_traces::{Error, Result};

use super::lines::setting;
use super::numbers::is_number;
use super::summary::counted;
use super::table::{Row, Table, unquoted};
use super::{Options, Shape, typed};

const FROM: [&str; 6] = ["source", "from", "src", "origin", "fromnode", "sourcenode"];
const TO: [&str; 8] = ["target", "to", "dst", "dest", "destination", "tonode", "targetnode", "tgt"];
/// Headings that could as well be landmarks, and so count only in the first row.
const PAIRS: [(&str, &str); 5] =
    [("node1", "node2"), ("city1", "city2"), ("tail", "head"), ("start", "end"), ("u", "v")];

/// Which column holds what.
#[derive(Debug, Default)]
struct Layout {
    /// Where the header or the last title is. The connections come after it.
    top: Option<usize>,
    /// Empty if there is no header.
    headings: Vec<String>,
    ends: [usize; 2],
    /// Whether the header is taken for one only because it has no numbers.
    presumed: bool,
}

fn has_number(row: &Row) -> bool {
    row.cells().any(is_number)
}

/// The columns of the two ends, if this row is a header with the usual names.
fn named_ends(row: &Row) -> Option<[usize; 2]> {
    let keys: Vec<String> = row.cells().map(plain_key).collect();
    let is_any = |key: &str, names: &[&str]| names.contains(&key.strip_suffix("id").unwrap_or(key));
    let column = |names: &[&str]| keys.iter().position(|key| is_any(key, names));
    let is_prose = row.is_comment && column(&FROM) != Some(0);
    Some([column(&FROM)?, column(&TO)?]).filter(|_| !has_number(row) && !is_prose)
}

impl Layout {
    fn with_header(row: &Row, ends: [usize; 2]) -> Self {
        let headings = row.cells().map(str::to_owned).collect();
        Self { top: Some(row.offset), headings, ends, presumed: false }
    }

    fn find(table: &Table) -> Result<Self> {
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
        if has_number(first) || !matches!(typed::arrow(first.raw), Ok(None)) {
            return Ok(bare);
        }
        let keys: Vec<String> = first.cells().map(plain_key).collect();
        let column = |name| keys.iter().position(|key| key == name);
        let numeric = |index| body.clone().next().is_some_and(|row| is_number(row.cell(index)));
        let all_numeric =
            |index| numeric(index) && body.clone().all(|it| is_number(it.cell(index)));
        let heads_numbers = (2..keys.len()).any(numeric) || all_numeric(0) && all_numeric(1);
        let pairs = &PAIRS[..if heads_numbers { PAIRS.len() } else { 2 }];
        if let Some(ends) = pairs.iter().find_map(|&(a, b)| Some([column(a)?, column(b)?])) {
            return Ok(Self::with_header(first, ends));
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

pub fn read<'a>(table: &Table<'a>, options: &Options) -> Result<Draft<'a>> {
    let layout = Layout::find(table)?;
    let is_body = |row: &Row| Some(row.offset) > layout.top;
    let body = table.sample().filter(|row| is_body(row));
    let is_estimate = |row: &Row| !is_number(row.cell(0)) && is_number(row.cell(1));
    if options.shape != Some(Shape::Edges)
        && table.head.iter().all(|row| named_ends(row).is_none())
        && body.clone().count() > 2
        && body.clone().all(is_estimate)
        && body.clone().all(|row| matches!(typed::arrow(row.raw), Ok(None)))
    {
        return Err(Error::new("each row has a name and then a number, not two names").with_hint(
            "give a table of landmarks to --heuristic or --nodes; for connections, add --as edges",
        ));
    }
    let filled = |row: &Row| row.cells().filter(|cell| !cell.is_empty()).count();
    let mut reader = Reader {
        table,
        layout: &layout,
        draft: Draft::new(table.text),
        columns: Vec::new(),
        narrowest: body.map(filled).min().unwrap_or(2),
        direction: layout
            .headings
            .iter()
            .position(|heading| matches!(&*plain_key(heading), "type" | "directed" | "oneway")),
        directed: options.choices.directed.unwrap_or(false),
    };
    reader.draft.strangers = Strangers::Take;
    let (mut settings, mut titles) = (Vec::new(), 0);
    table.each(|row| {
        match setting(row.raw) {
            Some((key, value)) => settings.push((key, value, row.offset)),
            None if is_body(row) => reader.row(row)?,
            None => {
                titles += usize::from(Some(row.offset) < layout.top || layout.headings.is_empty())
            }
        }
        Ok(())
    })?;
    let mut draft = reader.draft;
    if layout.presumed && layout.ends.iter().any(|&it| draft.lookup(&layout.headings[it]).is_some())
    {
        let error = Error::new("this row names a landmark, but has no number as its cost")
            .with_hint("give it one; or, if it is the header, write: from, to, cost");
        return Err(draft.locate(error, layout.top.unwrap_or(0)));
    }
    if titles > 0 {
        draft.notes.push(format!("{} of title left out", counted(titles, "line")));
    }
    // Positions may bring landmarks that have no connection, so they go first.
    settings.sort_by_key(|it| it.0 != "at");
    for (key, value, offset) in settings {
        typed::apply(&mut draft, key, value, offset)
            .map_err(|error| draft.locate(error, offset))?;
    }
    Ok(draft)
}

struct Reader<'r, 'a> {
    table: &'r Table<'a>,
    layout: &'r Layout,
    draft: Draft<'a>,
    columns: Vec<ColumnId>,
    /// The fewest cells that any of the first rows has.
    narrowest: usize,
    /// The column that may say which connections are one-way.
    direction: Option<usize>,
    directed: bool,
}

impl Reader<'_, '_> {
    fn row(&mut self, row: &mut Row) -> Result<()> {
        let (spaced, bare) = (self.table.separator.is_none(), self.layout.headings.is_empty());
        if bare && self.table.separator == Some(b'\t') {
            row.close_up();
        }
        let width = row.width();
        if (spaced || width == 1 || width == 2 && is_number(row.cell(1)))
            && let Some(arrow) = typed::arrow(row.raw)?
        {
            self.connect([arrow.from, arrow.to], arrow.one_way, row)?;
            return self.set(2, arrow.cost);
        }
        let one_way = match self.direction.map(|index| row.cell(index).to_lowercase()).as_deref() {
            Some("directed" | "true" | "yes") => true,
            Some("undirected") => false,
            Some("1") => !self.layout.headings.iter().any(|it| it.eq_ignore_ascii_case("type")),
            _ => self.directed,
        };
        self.connect(self.layout.ends.map(|index| row.cell(index)), one_way, row)?;
        if spaced && row.cell(2).starts_with('{') {
            return self.dictionary(row.raw);
        }
        let too_wide = match bare {
            true => width > self.narrowest && !row.cells().skip(2).all(is_number),
            false => width > self.layout.headings.len(),
        };
        if too_wide {
            let message = format!("{} has more cells than other rows", excerpt(row.raw));
            return Err(Error::new(message).with_hint(match spaced {
                true => "put a name that has spaces in quotes, and start a title with #",
                false => "put a name or number that holds the separator in quotes",
            }));
        }
        let ends = self.layout.ends;
        let mut others = (0..width).filter(|index| !ends.contains(index));
        others.try_for_each(|index| self.set(index, row.cell(index)))
    }

    fn connect(&mut self, [from, to]: [&str; 2], one_way: bool, row: &Row) -> Result<()> {
        if from.is_empty() || to.is_empty() {
            let message = format!("{} does not name two landmarks", excerpt(row.raw));
            let hint = "write a connection as two names and a cost; start a remark with #";
            return Err(Error::new(message).with_hint(hint));
        }
        let ends = (self.draft.landmark(from), self.draft.landmark(to));
        self.draft.connect(ends, one_way, row.offset);
        Ok(())
    }

    fn set(&mut self, index: usize, cell: &str) -> Result<()> {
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
        if Some(index) != self.direction {
            self.draft.set(self.columns[index], self.table.value(cell)?);
        }
        Ok(())
    }

    /// The attributes that networkx writes after the two names: `{'weight': 3}`.
    fn dictionary(&mut self, line: &str) -> Result<()> {
        let inside = line.split_once('{').and_then(|it| it.1.strip_suffix('}'));
        let inside = inside.ok_or_else(|| Error::new("a { is never closed").with_hint("add }"))?;
        for (key, value) in inside.split(',').filter_map(|entry| entry.split_once(':')) {
            let column = self.draft.column(unquoted(key).trim_matches('\''));
            self.draft.set(column, Value::of(value));
        }
        Ok(())
    }
}

/// An edge list declares no landmarks, so a name typed in two ways makes two.
pub fn warn_of_slips(reading: &mut Reading) {
    const LARGEST_TYPED: usize = 50_000;
    let graph = reading.map.graph().filter(|it| it.landmarks().len() <= LARGEST_TYPED);
    if let Some([a, b]) = graph.and_then(Graph::look_alikes).map(|it| it.map(excerpt)) {
        reading
            .warnings
            .push(format!("{a} and {b} are two landmarks; if they are one, spell it one way"));
    }
}

/// Makes one connection of each two-way one that is listed from both of its ends.
pub fn merge_mirrors(mut reading: Reading) -> Result<Reading> {
    let graph = match reading.map.terrain {
        Terrain::Graph(graph) if graph.has_parallel_connections() => graph,
        _ => return Ok(reading),
    };
    let mut parts = graph.into_parts();
    let listed = parts.connections.len();
    let mut unpaired = FxHashMap::<_, u32>::default();
    parts.connections.retain(|it| {
        if it.one_way || it.from == it.to {
            return true;
        }
        match unpaired.get_mut(&(it.to, it.from, it.cost.to_bits())) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => {
                *unpaired.entry((it.from, it.to, it.cost.to_bits())).or_default() += 1;
                true
            }
        }
    });
    if listed > parts.connections.len() {
        let merged = listed - parts.connections.len();
        reading.notes.push(format!("{merged} listed from both ends and counted once"));
    }
    let two_way = || parts.connections.iter().filter(|it| !it.one_way && it.from != it.to);
    let costs: FxHashMap<_, _> = two_way().map(|it| ((it.from, it.to), it.cost)).collect();
    if let Some(it) =
        two_way().find(|it| costs.get(&(it.to, it.from)).is_some_and(|&c| c != it.cost))
    {
        let [from, to] = [it.from, it.to].map(|at| &parts.landmarks[at.index()].name);
        reading.warnings.push(format!(
            "{from} to {to} and {to} to {from} differ in cost, yet each leads both ways; \
             if each leads one way, add --directed"
        ));
    }
    reading.map.terrain = Terrain::Graph(Graph::new(parts)?);
    Ok(reading)
}
