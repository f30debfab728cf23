//! Events that no operation stands for, written out whole.

use bincode::{BorrowDecode, Encode};

use super::steps::VERDICTS;
use super::wire::{Input, code, coded, malformed, put, put_list};
use crate::Result;
use crate::event::{End, Event, Meet, NodeId, Outcome, Pop, Push, Reason, Ruling, Side, Skip};
use crate::format::fields::Fields;
use crate::map::{Landmark, LandmarkId, Position};

const LANDMARK: u8 = 0;
const PUSH: u8 = 1;
const POP: u8 = 2;
const SKIP: u8 = 3;
const VERDICT: u8 = 4;
const DROP: u8 = 5;
const MEET: u8 = 6;
const RESTART: u8 = 7;
const NOTE: u8 = 8;
const DETAILS: u8 = 9;
const END: u8 = 10;

const SIDES: [Side; 2] = [Side::Forward, Side::Backward];
const OUTCOMES: [Outcome; 4] =
    [Outcome::Found, Outcome::Unreachable, Outcome::Stopped, Outcome::Incomplete];

#[derive(Encode, BorrowDecode)]
pub struct WireLandmark<'a> {
    name: &'a str,
    alias: Option<&'a str>,
    position: Option<(f64, f64)>,
}

impl<'a> WireLandmark<'a> {
    pub fn of(landmark: &'a Landmark) -> Self {
        let position = landmark.position.map(|it| (it.x, it.y));
        Self { name: &landmark.name, alias: landmark.alias.as_deref(), position }
    }

    pub fn read(input: &mut Input<'a>) -> Result<Landmark> {
        let wire: Self = input.take()?;
        let position = wire.position.map(position).transpose()?;
        Ok(Landmark { name: wire.name.into(), alias: wire.alias.map(Into::into), position })
    }
}

pub fn position((x, y): (f64, f64)) -> Result<Position> {
    match x.is_finite() && y.is_finite() {
        true => Ok(Position { x, y }),
        false => Err(malformed("a position that is not finite")),
    }
}

#[derive(Encode, BorrowDecode)]
struct WirePush {
    parent: Option<i32>,
    at: i32,
    side: u8,
    z: f64,
    h: Option<f64>,
    f: Option<f64>,
    replaces: Option<u32>,
}

/// What the pushes and skips of a chunk count from, so that they repeat and compress.
#[derive(Default)]
pub struct Records {
    parent: u32,
    at: u32,
}

fn difference(last: &mut u32, next: u32) -> i32 {
    next.wrapping_sub(std::mem::replace(last, next)) as i32
}

fn advance(last: &mut u32, difference: i32) -> u32 {
    *last = last.wrapping_add_signed(difference);
    *last
}

impl Records {
    pub fn write(&mut self, event: &Event, out: &mut Vec<u8>) {
        let number = |node: Option<NodeId>| node.map(|node| node.0);
        match event {
            Event::Landmark(landmark) => put(out, (LANDMARK, WireLandmark::of(landmark))),
            &Event::Push(Push { parent, at, side, z, h, f, replaces }) => {
                let parent = parent.map(|parent| difference(&mut self.parent, parent.0));
                let (at, side) = (difference(&mut self.at, at.0), code(&SIDES, side));
                let replaces = number(replaces);
                put(out, (PUSH, WirePush { parent, at, side, z, h, f, replaces }));
            }
            Event::Pop(pop) => put(out, (POP, pop.node.0, pop.z, pop.f)),
            Event::Skip(Skip { at, reason, rival }) => {
                put(out, (SKIP, difference(&mut self.at, at.0), reason.word(), number(*rival)));
            }
            Event::Verdict(Ruling { verdict, rival, reason }) => {
                put(out, (VERDICT, code(&VERDICTS, *verdict), number(*rival), reason.as_deref()));
            }
            Event::Drop(node) => put(out, (DROP, node.0)),
            Event::Meet(meet) => put(out, (MEET, meet.forward.0, meet.backward.0)),
            Event::Restart(bound) => put(out, (RESTART, bound)),
            Event::Note(text) => put(out, (NOTE, &**text)),
            Event::Details(keys) => {
                put(out, (DETAILS, serde_json::Value::Object((**keys).clone()).to_string()));
            }
            Event::End(End { outcome, path, cost, optimal }) => {
                put(out, (END, code(&OUTCOMES, *outcome), optimal, cost, path.is_some()));
                path.iter().for_each(|path| put_list(out, path.iter().map(|at| at.0)));
            }
        }
    }

    pub fn read(&mut self, input: &mut Input<'_>) -> Result<Event> {
        let node = |number: Option<u32>| number.map(NodeId);
        Ok(match input.take()? {
            LANDMARK => Event::Landmark(Box::new(WireLandmark::read(input)?)),
            PUSH => {
                let WirePush { parent, at, side, z, h, f, replaces } = input.take()?;
                let parent = node(parent.map(|it| advance(&mut self.parent, it)));
                let (at, side) = (LandmarkId(advance(&mut self.at, at)), coded(&SIDES, side)?);
                Event::Push(Push { parent, at, side, z, h, f, replaces: node(replaces) })
            }
            POP => {
                let (number, z, f) = input.take()?;
                Event::Pop(Pop { node: NodeId(number), z, f })
            }
            SKIP => {
                let (at, reason, rival) = input.take()?;
                let at = LandmarkId(advance(&mut self.at, at));
                Event::Skip(Skip { at, reason: Reason::from_word(reason), rival: node(rival) })
            }
            VERDICT => {
                let (verdict, rival, reason): (_, _, Option<&str>) = input.take()?;
                let (verdict, reason) = (coded(&VERDICTS, verdict)?, reason.map(Into::into));
                Event::Verdict(Ruling { verdict, rival: node(rival), reason })
            }
            DROP => Event::Drop(NodeId(input.take()?)),
            MEET => {
                let (forward, backward) = input.take()?;
                Event::Meet(Meet { forward: NodeId(forward), backward: NodeId(backward) })
            }
            RESTART => Event::Restart(input.take()?),
            NOTE => Event::Note(input.take::<&str>()?.into()),
            DETAILS => Event::Details(Box::new(Fields::parse(input.take()?)?.into_details()?)),
            END => {
                let (outcome, optimal, cost, has_path): (_, _, _, bool) = input.take()?;
                let path = has_path.then(|| input.list(|it| it.take().map(LandmarkId)));
                let path = path.transpose()?.map(Into::into);
                Event::End(End { outcome: coded(&OUTCOMES, outcome)?, path, cost, optimal })
            }
            _ => return Err(malformed("an unknown record")),
        })
    }
}
