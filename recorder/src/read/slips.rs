//! An edge list declares no landmarks, so any slip of typing makes a new one. This finds them.

use searchreel_traces::map::draft::Draft;
use searchreel_traces::map::{Connection, excerpt};
use searchreel_traces::{Error, LandmarkId, Result};

use super::lines;
use super::numbers::is_number;
use super::table::{Row, Table, is_comment};

/// A landmark that was hardly meant as one: what is wrong, and the edit that puts it right.
struct Slip(LandmarkId, String, &'static str);

/// Refuses names that were meant as something else. `firsts` has the offset at which each landmark
/// is first named. Under a header, cells are data rather than `typed` syntax.
pub fn check(draft: &mut Draft, firsts: &[u32], typed: bool) -> Result<()> {
    let slip = typed.then(|| syntax(draft).or_else(|| keyword(draft))).flatten();
    let Some(Slip(at, message, edit)) = slip.or_else(|| spelling(draft)) else { return Ok(()) };
    let hint = format!("{edit}; or, to take every name as it is written, add --exact-names");
    Err(draft.locate(Error::new(message).with_hint(hint), firsts[at.index()] as usize))
}

fn name<'d>(draft: &'d Draft, at: LandmarkId) -> &'d str {
    &draft.landmarks()[at.index()].name
}

fn spelling(draft: &Draft) -> Option<Slip> {
    let pair = draft.look_alikes()?;
    let [a, b] = pair.map(|at| excerpt(name(draft, at)));
    Some(Slip(pair[1], format!("{a} and {b} could be one landmark or two"), "spell it one way"))
}

/// A mark that is no arrow of ours, a key with its colon, or several things run into one name.
fn syntax(draft: &Draft) -> Option<Slip> {
    let is_syntax = |name: &str| {
        let mut words = name.split([' ', ',']).filter(|it| !it.is_empty());
        let is_list = name.contains(' ')
            && words.next().is_some_and(|first| draft.lookup(first).is_some())
            && words.all(|word| is_number(word) || draft.lookup(word).is_some());
        is_list
            || name.ends_with(':')
            || name.chars().all(|c| "<>=-~:–—←→↔⇒⇔⟶➔".contains(c))
            || ["->", "=>", "→"].iter().any(|arrow| name.contains(arrow))
    };
    let mut names = (0..).map(LandmarkId).zip(draft.landmarks().iter().map(|it| &it.name));
    let is_plain = |name: &str| name.bytes().all(|it| it.is_ascii_alphanumeric());
    let (at, name) = names.find(|(_, name)| !is_plain(name) && is_syntax(name))?;
    let edit = "write one connection on each line, as A G 5 or A -> G 5";
    Some(Slip(at, format!("{} is no name of one landmark", excerpt(name)), edit))
}

/// `h S 7`, or `start S` with `goal G`: a setting that lacks its colon.
fn keyword(draft: &mut Draft) -> Option<Slip> {
    let (count, has_g) = (draft.landmarks().len(), draft.lookup("g").is_some());
    // How many rows start with a word, if it is found nowhere else.
    let mut rows = |words: &[&str]| {
        let at = words.iter().find_map(|word| draft.lookup(word))?;
        let all = draft.connections_mut();
        all.iter()
            .all(|it| it.to != at)
            .then(|| (at, all.iter().filter(|it| it.from == at).count()))
    };
    // Among landmarks a to h, only a row for nearly every other one is suspect.
    let estimates = rows(&["h"]).filter(|&(_, rows)| !has_g || rows + 2 >= count);
    let (at, edit) = match estimates {
        Some((at, _)) => (at, "if these are estimates, write h: S 7"),
        None => match (rows(&["start", "Start", "START"])?, rows(&["goal", "Goal", "GOAL"])?) {
            ((at, 1), (_, 1)) => (at, "if this is the problem, write start: S and goal: G"),
            _ => return None,
        },
    };
    let message = format!("{} could be a landmark, or lack its colon", excerpt(name(draft, at)));
    Some(Slip(at, message, edit))
}

/// Refuses a comment that starts with the name of a landmark, such as `#1`.
pub fn check_comments(table: &Table, draft: &Draft) -> Result<()> {
    if !draft.landmarks().iter().any(|it| it.name.starts_with(['#', '/'])) {
        return Ok(());
    }
    for line in lines::filled(table.text).filter(|line| is_comment(line.text)) {
        let ends_cell = |c: char| table.separator.map_or(c.is_whitespace(), |it| c == it.into());
        let first = line.text.split(ends_cell).next().unwrap_or("").trim();
        if draft.lookup(first).is_some() {
            let first = excerpt(first);
            let message = format!("this row could be a comment, or lead from the landmark {first}");
            let hint = format!("write the name in quotes, as {first}, or remove the row");
            return Err(line.locate(Error::new(message).with_hint(hint)));
        }
    }
    Ok(())
}

/// Warns of a first row that could be a header in unfamiliar words: just two names, which no other
/// row has.
pub fn warn_of_header(draft: &mut Draft, first: &Row) {
    let [this, others @ ..] = &*draft.connections_mut() else { return };
    let is_apart = |it: &Connection| it.from.min(it.to) > this.from.max(this.to);
    if first.width() == 2
        && !first.cells().any(is_number)
        && !others.is_empty()
        && others.iter().all(is_apart)
    {
        draft.warnings.push(format!(
            "the first row, {}, is read as a connection, though it joins no other; \
             if it is a header, start it with #",
            excerpt(first.raw)
        ));
    }
}
