//! The attributes of landmarks: positions, labels and h.

use rustc_hash::FxHashMap;

use super::{Choices, Draft, Value, plain_key};
use crate::map::{Coordinates, LandmarkId, Map, Position, excerpt, list_names};
use crate::{Error, Result};

/// A longer label would not fit a drawing, so it becomes the alias and the id stays the name.
const LONGEST_NAME: usize = 40;

/// Something that a file can say about a landmark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    /// Its place rightward.
    X,
    /// Its place upward.
    Y,
    /// Its longitude.
    Longitude,
    /// Its latitude.
    Latitude,
    /// Its x and y together, as in `3,4` or `[3, 4]`.
    Position,
    /// Its estimate.
    H,
    /// The name to show. Of several, that of the lowest rank wins.
    Label(u8),
    /// A second name, which is not shown.
    Alias,
}

impl Fact {
    /// What an attribute or column of this name says, if anything.
    pub fn named(key: &str) -> Option<Self> {
        Self::plainly_named(key).or_else(|| Self::plainly_named(&plain_key(key)))
    }

    fn plainly_named(key: &str) -> Option<Self> {
        Some(match key {
            "x" | "xcoord" | "posx" | "easting" => Self::X,
            "y" | "ycoord" | "posy" | "northing" => Self::Y,
            "lon" | "lng" | "long" | "longitude" => Self::Longitude,
            "lat" | "latitude" => Self::Latitude,
            "pos" => Self::Position,
            "h" | "heuristic" | "estimate" | "sld" => Self::H,
            "label" => Self::Label(0),
            "name" => Self::Label(1),
            "code" => Self::Label(2),
            "alias" => Self::Alias,
            _ => return None,
        })
    }
}

/// A landmark's numbers, each NaN until it is given.
#[derive(Debug, Clone, Copy)]
pub(super) struct Facts {
    plane: Position,
    degrees: Position,
    pub h: f64,
}

const NOWHERE: Position = Position { x: f64::NAN, y: f64::NAN };

fn known(position: Position) -> Option<Position> {
    (!position.x.is_nan() && !position.y.is_nan()).then_some(position)
}

fn is_half(position: Position) -> bool {
    position.x.is_nan() != position.y.is_nan()
}

fn half_placed(name: &str) -> Error {
    Error::new(format!("{} has only one of its two coordinates", excerpt(name)))
        .with_hint("give both, or neither")
}

impl Draft<'_> {
    /// Records a fact about a landmark, given as text.
    pub fn describe(&mut self, at: LandmarkId, fact: Fact, text: &str) -> Result<()> {
        match fact {
            Fact::Alias => self.landmarks[at.index()].alias = Some(text.to_owned()),
            Fact::Label(rank) => {
                let label = text.split_whitespace().collect::<Vec<_>>().join(" ");
                if !label.is_empty() && self.labels.get(&at).is_none_or(|old| rank <= old.0) {
                    self.labels.insert(at, (rank, label));
                }
            }
            Fact::Position => {
                let parts = text.split(|c: char| c.is_whitespace() || ",!()[]".contains(c));
                let mut parts = parts.filter(|it| !it.is_empty()).map(Value::of);
                // Other things go by this name too, such as a part of speech.
                if let (Some(Value::Number(x)), Some(Value::Number(y))) =
                    (parts.next(), parts.next())
                {
                    self.place(at, Position { x, y })?;
                }
            }
            _ => self.measure(at, fact, Value::of(text))?,
        }
        Ok(())
    }

    /// Records both coordinates of a landmark.
    pub fn place(&mut self, at: LandmarkId, Position { x, y }: Position) -> Result<()> {
        self.measure(at, Fact::X, Value::Number(x))?;
        self.measure(at, Fact::Y, Value::Number(y))
    }

    /// Records a coordinate or the h of a landmark.
    pub fn measure(&mut self, at: LandmarkId, fact: Fact, value: Value) -> Result<()> {
        if self.facts.len() <= at.index() {
            let blank = Facts { plane: NOWHERE, degrees: NOWHERE, h: f64::NAN };
            self.facts.resize(at.index() + 1, blank);
        }
        const ANY: f64 = 1e100;
        let facts = &mut self.facts[at.index()];
        let (what, slot, range) = match fact {
            Fact::X => ("x", &mut facts.plane.x, -ANY..=ANY),
            Fact::Y => ("y", &mut facts.plane.y, -ANY..=ANY),
            Fact::Longitude => ("longitude", &mut facts.degrees.x, -360.0..=360.0),
            Fact::Latitude => ("latitude", &mut facts.degrees.y, -90.0..=90.0),
            Fact::H => ("h", &mut facts.h, 0.0..=ANY),
            Fact::Position | Fact::Label(_) | Fact::Alias => return Ok(()),
        };
        let shown = match value {
            Value::Text("") => return Ok(()),
            Value::Number(number) if range.contains(&number) => {
                *slot = number;
                return Ok(());
            }
            Value::Number(number) => format!("{number:?}"),
            Value::Text(text) => excerpt(text),
        };
        let name = excerpt(&self.landmarks[at.index()].name);
        let hint = match fact {
            Fact::X | Fact::Y => "it must be a finite number".to_owned(),
            Fact::H => "it must be a finite number, 0 or more".to_owned(),
            _ => format!("it must be a number from {} to {}", range.start(), range.end()),
        };
        Err(Error::new(format!("the {what} of {name} is {shown}")).with_hint(hint))
    }

    /// The x and y of a landmark, if both have been given.
    pub fn position(&self, at: LandmarkId) -> Option<Position> {
        known(self.facts.get(at.index())?.plane)
    }

    /// Fails if all that is known of a landmark's place is one of two coordinates.
    pub fn check_place(&self, at: LandmarkId) -> Result<()> {
        let Some(facts) = self.facts.get(at.index()) else { return Ok(()) };
        let both = [facts.plane, facts.degrees];
        match both.into_iter().any(is_half) && both.into_iter().all(|it| known(it).is_none()) {
            true => Err(half_placed(&self.landmarks[at.index()].name)),
            false => Ok(()),
        }
    }

    /// Forgets all positions, so that another file can give them.
    pub fn forget_positions(&mut self) {
        self.facts.iter_mut().for_each(|it| (it.plane, it.degrees) = (NOWHERE, NOWHERE));
        self.connections.iter_mut().for_each(|it| it.bends = Box::default());
        self.coordinates = None;
    }

    /// The landmarks by their labels.
    pub fn labelled(&self) -> FxHashMap<String, LandmarkId> {
        self.unique_labels().into_iter().map(|(label, at)| (label.to_owned(), at)).collect()
    }

    fn unique_labels(&self) -> Vec<(&str, LandmarkId)> {
        let mut owners = FxHashMap::<&str, Option<LandmarkId>>::default();
        for (&at, (_, label)) in &self.labels {
            owners.entry(label).and_modify(|owner| *owner = None).or_insert(Some(at));
        }
        owners.into_iter().filter_map(|(label, owner)| Some((label, owner?))).collect()
    }

    pub(super) fn settle_positions(&mut self, choices: &Choices) -> Result<Coordinates> {
        let by_latitude = self.facts.iter().all(|it| known(it.plane).is_none())
            && self.facts.iter().any(|it| known(it.degrees).is_some());
        let declared = if by_latitude { Some(Coordinates::Degrees) } else { self.coordinates };
        let coordinates = choices.coordinates.or(declared).unwrap_or_default();
        for (landmark, facts) in self.landmarks.iter_mut().zip(&self.facts) {
            let position = if by_latitude { facts.degrees } else { facts.plane };

            if is_half(position) {
                return Err(half_placed(&landmark.name));
            }
            if coordinates == Coordinates::Degrees && position.y.abs() > 90.0 {
                let message =
                    format!("the latitude of {} is {}", excerpt(&landmark.name), position.y);
                let hint = "if these are not degrees, add --coordinates plane";
                return Err(Error::new(message).with_hint(hint));
            }
            landmark.position = known(position);
        }
        Ok(coordinates)
    }

    /// Shows each label that tells its landmark apart, and keeps the id as its alias.
    pub(super) fn settle_names(&mut self) {
        let labels = self.labelled();
        if labels.iter().any(|(label, &at)| self.lookup(label).is_some_and(|other| other != at)) {
            self.notes.push("named by ids, since some labels are other landmarks' ids".to_owned());
            return;
        }
        for (label, at) in labels {
            let landmark = &mut self.landmarks[at.index()];
            if label != landmark.name {
                landmark.alias = Some(match label.chars().count() <= LONGEST_NAME {
                    true => std::mem::replace(&mut landmark.name, label),
                    false => label,
                });
            }
        }
    }
}

/// Completes a table of h in which NaN stands for no value. Only goals may lack one: theirs is 0.
///
/// `unmatched` are the table's names that the map lacks; they usually explain what is missing.
pub fn fill_table(mut table: Vec<f64>, map: &Map, unmatched: &[String]) -> Result<Vec<f64>> {
    table.resize(map.landmark_count(), f64::NAN);
    let walls = map.grid().into_iter().flat_map(|grid| grid.cells().iter().enumerate());
    let walls = walls.filter(|(_, cell)| cell.factor() == 0).map(|(index, _)| index);
    for index in map.goals.iter().map(|goal| goal.index()).chain(walls) {
        if table[index].is_nan() {
            table[index] = 0.0;
        }
    }
    if !table.iter().any(|h| h.is_nan()) {
        return Ok(table);
    }
    let lacking = (0..).map(LandmarkId).zip(&table).filter(|(_, h)| h.is_nan());
    let message = format!("there is no h for {}", list_names(lacking.map(|it| map.name(it.0))));
    Err(match unmatched {
        [] => Error::new(message)
            .with_hint("give every landmark an h, or do without: --heuristic euclidean or zero"),
        _ => Error::new(format!("{message}, and the map has no {}", list_names(unmatched)))
            .with_hint("spell each name the same way in the map and in the table"),
    })
}
