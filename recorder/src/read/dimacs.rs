//! The shortest-path files of the 9th DIMACS Challenge: `.gr` arcs and `.co` coordinates.

use searchreel_traces::map::draft::{Draft, Fact, Strangers, Value};
use searchreel_traces::map::{Coordinates, excerpt};
use searchreel_traces::{Error, LandmarkId, Result};

use super::lines::{self, Line};

/// How many more landmarks than bytes a file may declare.
const MAX_UNMENTIONED: usize = 1 << 20;

fn statements(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines::filled(text).filter(|line| line.text.split_ascii_whitespace().next() != Some("c"))
}

/// The words of a line that has exactly `N`.
fn words<const N: usize>(line: &str) -> Option<[&str; N]> {
    let mut words = line.split_ascii_whitespace();
    let found = [(); N].map(|()| words.next().unwrap_or(""));
    (!found[N - 1].is_empty() && words.next().is_none()).then_some(found)
}

fn sizes(line: &str) -> Option<(usize, usize)> {
    let ["p", "sp", landmarks, arcs] = words(line)? else { return None };
    Some((landmarks.parse().ok()?, arcs.parse().ok()?))
}

pub fn is_graph(text: &str) -> bool {
    statements(text).next().is_some_and(|line| sizes(line.text).is_some())
}

pub fn is_coordinates(text: &str) -> bool {
    let first = statements(text).next().map_or("", |line| line.text);
    matches!(words(first), Some(["p", "aux", "sp", "co", _]))
}

fn malformed(line: Line, shape: &str) -> Error {
    let error = Error::new(format!("cannot read {}", excerpt(line.text)));
    line.locate(error.with_hint(format!("expected: {shape}")))
}

pub fn graph(text: &str) -> Result<Draft<'_>> {
    let mut lines = statements(text);
    let (count, arcs) = lines.next().and_then(|line| sizes(line.text)).unwrap_or((0, 0));
    if count > text.len() + MAX_UNMENTIONED {
        let message = format!("the file declares {count} landmarks, far more than it can connect");
        return Err(Error::new(message).with_hint("correct the line that starts with p"));
    }
    let mut draft = Draft::new(text);
    draft.strangers = Strangers::Take;
    for number in 1..=count {
        draft.landmark(&number.to_string());
    }
    let length = draft.column("the arcs");
    let landmark = |word: &str| {
        word.parse::<u32>().ok()?.checked_sub(1).map(LandmarkId).filter(|at| at.index() < count)
    };
    for line in lines {
        let arc = match words(line.text) {
            Some(["a", from, to, cost]) => landmark(from).zip(landmark(to)).zip(Some(cost)),
            _ => None,
        };
        let Some((ends, cost)) = arc else {
            return Err(malformed(line, &format!("a FROM TO COST, with ends from 1 to {count}")));
        };
        draft.connect(ends, true, line.offset);
        draft.set(length, Value::of(cost));
    }
    match draft.connections_mut().len() {
        found if found == arcs => Ok(draft),
        found => Err(Error::new(format!("the file declares {arcs} arcs, but has {found}"))
            .with_hint("check that it is whole, or correct the line that starts with p")),
    }
}

/// Adds positions. Those of the challenge's road maps are millionths of a degree.
pub fn coordinates(text: &str, draft: &mut Draft, given: Option<Coordinates>) -> Result<()> {
    let mut points = Vec::new();
    for line in statements(text).skip(1) {
        let point = match words(line.text) {
            Some(["v", id, x, y]) => x.parse::<f64>().ok().zip(y.parse::<f64>().ok()).zip(Some(id)),
            _ => None,
        };
        let ((x, y), id) = point.ok_or_else(|| malformed(line, "v ID X Y"))?;
        points.push((draft.find(id).map_err(|error| line.locate(error))?, x, y));
    }
    // Metres in a projection stay below ten million.
    let is_on_earth = |&(_, x, y): &(LandmarkId, f64, f64)| {
        x.abs() <= 180e6 && y.abs() <= 90e6 && x.abs().max(y.abs()) >= 1e7
    };
    let degrees = given.map_or(points.iter().all(is_on_earth), |it| it == Coordinates::Degrees);
    let scale = if degrees { 1e6 } else { 1.0 };
    draft.forget_positions();
    draft.coordinates = degrees.then_some(Coordinates::Degrees);
    for (at, x, y) in points {
        draft.measure(at, Fact::X, Value::Number(x / scale))?;
        draft.measure(at, Fact::Y, Value::Number(y / scale))?;
    }
    Ok(())
}
