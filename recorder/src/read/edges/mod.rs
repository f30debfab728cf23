//! Edge lists: a connection in each row.

mod layout;
mod rows;

use rustc_hash::FxHashMap;
use searchreel_traces::explain::counted;
use searchreel_traces::map::draft::{Draft, Reading};
use searchreel_traces::map::{Graph, Terrain, excerpt};
use searchreel_traces::{Error, Result};

use self::layout::{Layout, named_ends};
use self::rows::Reader;
use super::lines::setting;
use super::numbers::is_number;
use super::table::{Row, Table};
use super::{Options, Shape, slips, typed};

pub fn read<'a>(table: &Table<'a>, options: &Options) -> Result<Draft<'a>> {
    let layout = Layout::find(table, options)?;
    let bare = layout.headings.is_empty();
    let is_body = |row: &Row| Some(row.offset) > layout.top;
    let body: Vec<&Row> = table.sample().filter(|row| is_body(row)).collect();
    let is_estimate = |row: &&Row| !is_number(row.cell(0)) && is_number(row.cell(1));
    if options.shape != Some(Shape::Edges)
        && table.head.iter().all(|row| named_ends(row).is_none())
        && body.len() > 2
        && body.iter().all(is_estimate)
        && body.iter().all(|row| matches!(typed::arrow(row.raw), Ok(None)))
        && body.iter().any(|row| typed::dashed(row.cell(0)).is_none())
    {
        return Err(Error::new("each row has a name and then a number, not two names").with_hint(
            "give a table of landmarks to --heuristic or --nodes; for connections, add --as edges",
        ));
    }
    if bare && options.choices.cost.is_none() {
        refuse_split_costs(table, &body)?;
    }
    let mut reader = Reader::new(table, &layout, &body, options);
    let (mut settings, mut titles) = (Vec::new(), 0);
    table.each(|row| {
        match setting(row.raw) {
            Some((key, value)) => settings.push((key, value, row.offset)),
            None if is_body(row) => reader.row(row)?,
            None => titles += usize::from(Some(row.offset) < layout.top || bare),
        }
        Ok(())
    })?;
    let Reader { mut draft, firsts, .. } = reader;
    if layout.presumed && layout.ends.iter().any(|&it| draft.lookup(&layout.headings[it]).is_some())
    {
        let error = match layout.headings.len() {
            2 => Error::new("this row could be the header, but it names a landmark")
                .with_hint("if it is a connection, put a header above it: from, to"),
            _ => Error::new("this row names a landmark, but has no number as its cost")
                .with_hint("give it one; or, if it is the header, write: from, to, cost"),
        };
        return Err(draft.locate(error, layout.top.unwrap_or(0)));
    }
    if bare && let Some(first) = body.first() {
        slips::warn_of_header(&mut draft, first);
    }
    if titles > 0 {
        draft.notes.push(format!("{} of title left out", counted(titles, "line")));
    }
    slips::check_comments(table, &draft)?;
    if !options.exact_names {
        slips::check(&mut draft, &firsts, bare)?;
    }
    typed::apply_all(&mut draft, table, settings)?;
    Ok(draft)
}

/// Refuses rows such as `S,A,3,5`, where a decimal comma may have been taken for a separator.
fn refuse_split_costs(table: &Table, body: &[&Row]) -> Result<()> {
    let is_digits = |cell: &str| cell.bytes().all(|it| it.is_ascii_digit());
    let fits = |row: &&Row| row.width() <= 4 && row.cells().skip(2).all(is_digits);
    let split = body.iter().find(|row| row.width() == 4 && !row.cell(2).is_empty());
    match split.filter(|_| table.separator == Some(b',') && body.iter().all(fits)) {
        Some(row) => {
            let (whole, part) = (row.cell(2), row.cell(3));
            let both = excerpt(&format!("{whole},{part}"));
            let error = Error::new(format!("{both} could be one cost or two columns"))
                .with_hint("write a decimal point, or choose with --cost 3 or --cost 4");
            Err(table.locate(error, row))
        }
        None => Ok(()),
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
