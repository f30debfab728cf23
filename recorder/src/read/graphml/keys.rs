//! The attributes that a GraphML file declares, and their values on each element.

use rustc_hash::FxHashMap;
use searchreel_traces::Result;
use searchreel_traces::map::draft::{ColumnId, Fact};

use super::xml::Element;
use crate::read::allowance::Allowance;

/// The kinds of element that have attributes.
const OWNERS: [&str; 3] = ["graph", "node", "edge"];

/// All that goes by one name. networkx declares a key for each type of value that a name has.
#[derive(Debug)]
pub struct Attribute {
    pub name: String,
    /// What it says about a node.
    pub fact: Option<Fact>,
    /// Where its values on edges go, once one has.
    pub column: Option<ColumnId>,
    /// The offset of the latest element that gave it a value.
    given_at: Option<usize>,
}

#[derive(Debug)]
pub struct Keys {
    attributes: Vec<Attribute>,
    by_name: FxHashMap<String, usize>,
    by_id: FxHashMap<String, usize>,
    /// For each of the [`OWNERS`], attributes and their defaults.
    defaults: [Vec<(usize, String)>; 3],
    allowance: Allowance,
}

impl Keys {
    pub fn new(text: &str) -> Self {
        let (attributes, by_name, by_id, defaults) = Default::default();
        Self { attributes, by_name, by_id, defaults, allowance: Allowance::of(text) }
    }

    /// Takes in a `<key>`.
    pub fn declare(&mut self, key: Element) {
        let id = key.attribute("id").unwrap_or("");
        let index = self.bind(id, key.attribute("attr.name").unwrap_or(id));
        let owner = key.attribute("for").unwrap_or("all");
        if let Some(value) = key.children("default").map(Element::text).find(|it| !it.is_empty()) {
            for (_, defaults) in
                OWNERS.iter().zip(&mut self.defaults).filter(|it| [it.0, "all"].contains(&owner))
            {
                defaults.push((index, value.to_owned()));
            }
        }
    }

    /// Makes it fit for another draft.
    pub fn forget_columns(&mut self) {
        self.attributes.iter_mut().for_each(|it| it.column = None);
    }

    fn bind(&mut self, id: &str, name: &str) -> usize {
        let index = *self.by_name.entry(name.to_owned()).or_insert(self.attributes.len());
        if index == self.attributes.len() {
            let (name, fact) = (name.to_owned(), Fact::named(name));
            self.attributes.push(Attribute { name, fact, column: None, given_at: None });
        }
        self.by_id.insert(id.to_owned(), index);
        index
    }

    /// Visits an element's attributes with their values: its own, and then the defaults.
    pub fn each(
        &mut self,
        element: Element,
        mut visit: impl FnMut(&mut Attribute, &str) -> Result<()>,
    ) -> Result<()> {
        // pandas writes nan for no value.
        let mut visit = |attribute: &mut Attribute, value: &str| match value {
            "nan" => Ok(()),
            _ => visit(attribute, value),
        };
        let here = Some(element.offset());
        for data in element.children("data") {
            let Some(id) = data.attribute("key") else { continue };
            let index = self.by_id.get(id).copied().unwrap_or_else(|| self.bind(id, id));
            self.attributes[index].given_at = here;
            visit(&mut self.attributes[index], data.text())?;
        }
        let defaults = OWNERS.iter().zip(&self.defaults).find(|it| *it.0 == element.name());
        for (index, value) in defaults.into_iter().flat_map(|it| it.1) {
            let attribute = &mut self.attributes[*index];
            let applies = attribute.given_at != here;
            self.allowance.spend_on(if applies { value } else { "" })?;
            if applies {
                visit(attribute, value)?;
            }
        }
        Ok(())
    }
}
