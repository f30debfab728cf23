//! The attributes of a DOT file. Each value is kept once, however many nodes or edges have it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use searchreel_traces::Result;
use searchreel_traces::map::draft::{ColumnId, Fact, is_cost_name};

use crate::read::allowance::Allowance;

/// The attributes that matter though they are neither a fact nor a cost.
const STRUCTURE: [&str; 6] = ["dir", "style", "key", "shape", "start", "goal"];

/// The name of an attribute, and what it means.
#[derive(Debug)]
pub struct Name<'a> {
    pub text: Cow<'a, str>,
    /// What it says about a node.
    pub fact: Option<Fact>,
    pub may_be_cost: bool,
    /// Where its values on edges go, once one has.
    pub column: OnceCell<ColumnId>,
}

/// The places of a name and of its value in the [`Store`].
#[derive(Debug, Clone, Copy)]
struct Pair {
    name: u32,
    value: u32,
}

/// The attributes of a node, an edge or a graph: a stretch of the [`Store`] that never changes, so
/// that others can share it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Attributes {
    start: usize,
    end: usize,
}

impl Attributes {
    fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Debug)]
pub struct Store<'a> {
    /// The attribute that the user has named as the cost.
    cost: Option<String>,
    /// None for a name that does not matter.
    places: FxHashMap<Cow<'a, str>, Option<u32>>,
    names: Vec<Name<'a>>,
    values: Vec<Cow<'a, str>>,
    pairs: Vec<Pair>,
    pub allowance: Allowance,
}

impl<'a> Store<'a> {
    pub fn new(text: &str, cost: Option<&str>) -> Self {
        let (places, names, values, pairs) = Default::default();
        let (cost, allowance) = (cost.map(str::to_owned), Allowance::of(text));
        Self { cost, places, names, values, pairs, allowance }
    }

    pub fn iter(&self, list: Attributes) -> impl Iterator<Item = (&Name<'a>, &str)> {
        let pairs = self.pairs[list.range()].iter();
        pairs.map(|it| (&self.names[it.name as usize], &*self.values[it.value as usize]))
    }

    /// Empty if it is not set.
    #[inline]
    pub fn get(&self, list: Attributes, name: &str) -> &str {
        self.iter(list).find(|it| it.0.text == name).map_or("", |it| it.1)
    }

    /// Gives a list an attribute, if its name matters.
    pub fn set(
        &mut self,
        list: &mut Attributes,
        name: Cow<'a, str>,
        value: Cow<'a, str>,
    ) -> Result<()> {
        let Some(name) = self.place(name) else { return Ok(()) };
        self.values.push(value);
        self.put(list, Pair { name, value: self.values.len() as u32 - 1 })
    }

    /// Gives a list all the attributes of another.
    pub fn update(&mut self, list: &mut Attributes, others: Attributes) -> Result<()> {
        if list.range().is_empty() {
            *list = others;
            return Ok(());
        }
        others.range().try_for_each(|index| self.put(list, self.pairs[index]))
    }

    /// Counts a list's values as they are given to one more node or edge, whose id has this length.
    pub fn spend_on(&mut self, list: Attributes, id_length: usize) -> Result<()> {
        self.pairs[list.range()].iter().try_for_each(|pair| {
            let value = &self.values[pair.value as usize];
            self.allowance.spend_on(value)?;
            // In a label, each escape may stand for the id.
            let escapes = value.bytes().filter(|&byte| byte == b'\\').count();
            self.allowance.spend(escapes.saturating_mul(id_length))
        })
    }

    fn put(&mut self, list: &mut Attributes, pair: Pair) -> Result<()> {
        let old = &self.pairs[list.range()];
        self.allowance.spend(old.len())?;
        // A list at the end of the store can grow in place, since its sharers know their own end.
        if list.end != self.pairs.len() || old.iter().any(|it| it.name == pair.name) {
            self.allowance.spend(size_of_val(old))?;
            let start = self.pairs.len();
            for index in list.range() {
                let kept = Some(self.pairs[index]).filter(|it| it.name != pair.name);
                self.pairs.extend(kept);
            }
            list.start = start;
        }
        self.pairs.push(pair);
        list.end = self.pairs.len();
        Ok(())
    }

    fn place(&mut self, text: Cow<'a, str>) -> Option<u32> {
        if let Some(&place) = self.places.get(&text) {
            return place;
        }
        let fact = Fact::named(&text);
        let may_be_cost = matches!(&*text, "label" | "xlabel")
            || self.cost.as_ref().is_some_and(|cost| cost.eq_ignore_ascii_case(&text))
            || is_cost_name(&text);
        let place = (fact.is_some() || may_be_cost || STRUCTURE.contains(&&*text)).then(|| {
            let (text, column) = (text.clone(), OnceCell::new());
            self.names.push(Name { text, fact, may_be_cost, column });
            self.names.len() as u32 - 1
        });
        self.places.insert(text, place);
        place
    }
}
