//! The shortest-path files of the 9th DIMACS Challenge: `.gr` arcs and `.co` coordinates.

use searchreel_traces::map::draft::{Draft, Strangers, Value};
use searchreel_traces::map::{Coordinates, Position, excerpt};
use searchreel_traces::{Error, LandmarkId, Result};

use super::facts::listed_twice;
use super::lines::{self, Line};

/// How many more landmarks than bytes a file may declare.
const MAX_UNMENTIONED: usize = 1 << 20;

fn statements(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines::filled(text)
        .filter(|line| !matches!(line.text.as_bytes(), [b'c'] | [b'c', b' ' | b'\t', ..]))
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

/// Whether a line is this letter and three whole numbers.
fn is_item(line: &str, letter: &str) -> bool {
    words::<4>(line).is_some_and(|[first, numbers @ ..]| {
        first == letter && numbers.iter().all(|it| it.parse::<i64>().is_ok())
    })
}

/// Whether a text starts as a `.gr` file does, even with a damaged first line.
pub fn is_graph(text: &str) -> bool {
    let mut lines = statements(text).map(|line| line.text);
    let first = lines.next().unwrap_or("");
    sizes(first).is_some()
        || first.starts_with("p ") && lines.next().is_some_and(|it| is_item(it, "a"))
}

/// Whether a text starts as a `.co` file does, even with a damaged first line or none.
pub fn is_coordinates(text: &str) -> bool {
    let first = statements(text).next().map_or("", |line| line.text);
    first.split_ascii_whitespace().take(3).eq(["p", "aux", "sp"])
        || statements(text).skip(1).take(3).filter(|it| is_item(it.text, "v")).count() == 3
}

/// The problem line, as `read` takes it, and the statements after it.
fn problem<'t, T>(
    text: &'t str,
    shape: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<(T, impl Iterator<Item = Line<'t>>)> {
    let mut lines = statements(text);
    let first = lines.next().ok_or_else(|| {
        Error::new(format!("there is no line {shape}")).with_hint("check that the file is whole")
    })?;
    Ok((read(first.text).ok_or_else(|| malformed(first, shape))?, lines))
}

fn check_count(declared: usize, found: usize, things: &str) -> Result<()> {
    if declared == found {
        return Ok(());
    }
    Err(Error::new(format!("the file declares {declared} {things}, but has {found}"))
        .with_hint("check that it is whole, or correct the line that starts with p"))
}

fn malformed(line: Line, shape: &str) -> Error {
    let error = Error::new(format!("cannot read {}", excerpt(line.text)));
    line.locate(error.with_hint(format!("expected: {shape}")))
}

pub fn graph(text: &str) -> Result<Draft<'_>> {
    let ((count, arcs), lines) = problem(text, "p sp LANDMARKS ARCS", sizes)?;
    if count > text.len() + MAX_UNMENTIONED {
        let message = format!("the file declares {count} landmarks, far more than it can connect");
        return Err(Error::new(message).with_hint("correct the line that starts with p"));
    }
    let mut draft = Draft::new(text);
    draft.strangers = Strangers::Take;
    for number in 1..=count {
        draft.landmark(itoa::Buffer::new().format(number));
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
    check_count(arcs, draft.connections_mut().len(), "arcs")?;
    Ok(draft)
}

/// Adds positions. Those of the challenge's road maps are millionths of a degree.
pub fn coordinates(text: &str, draft: &mut Draft, given: Option<Coordinates>) -> Result<()> {
    let (count, lines) = problem(text, "p aux sp co LANDMARKS", |line| match words(line)? {
        ["p", "aux", "sp", "co", count] => count.parse::<usize>().ok(),
        _ => None,
    })?;
    let known = draft.landmarks().len();
    if count != known {
        let message = format!("the file is for {count} landmarks, but the map has {known}");
        return Err(Error::new(message).with_hint("name the map's own .co file with --nodes"));
    }
    let mut points = vec![None; count];
    for line in lines {
        let point = match words(line.text) {
            Some(["v", id, x, y]) => match (draft.lookup(id), Value::of(x), Value::of(y)) {
                (Some(at), Value::Number(x), Value::Number(y))
                    if x.is_finite() && y.is_finite() =>
                {
                    Some((at, Position { x, y }))
                }
                _ => None,
            },
            _ => None,
        };
        let (at, point) = point
            .ok_or_else(|| malformed(line, &format!("v ID X Y, with an id from 1 to {count}")))?;
        if points[at.index()].replace(point).is_some() {
            return Err(line.locate(listed_twice(&draft.landmarks()[at.index()].name)));
        }
    }
    check_count(count, points.iter().flatten().count(), "landmarks")?;
    let points = points.iter().flatten().copied();
    // Metres in a projection stay below ten million.
    let is_on_earth =
        |Position { x, y }| x.abs() <= 180e6 && y.abs() <= 90e6 && x.abs().max(y.abs()) >= 1e7;
    let degrees = given.map_or(points.clone().all(is_on_earth), |it| it == Coordinates::Degrees);
    let scale = if degrees { 1e6 } else { 1.0 };
    draft.forget_positions();
    draft.coordinates = degrees.then_some(Coordinates::Degrees);
    let mut places = (0..).map(LandmarkId).zip(points);
    places.try_for_each(|(at, it)| draft.place(at, Position { x: it.x / scale, y: it.y / scale }))
}
