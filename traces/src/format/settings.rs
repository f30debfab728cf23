//! The header keys that both forms write as JSON: the rules, the unit and the details.

use serde_json::{Value, json};

use super::fields::Fields;
use crate::Result;
use crate::cost::Unit;
use crate::event::Details;
use crate::header::Header;
use crate::rules::{GoalTest, Rules};

/// The keys whose values are not the default.
pub fn write(header: &Header) -> Details {
    let Rules {
        algorithm,
        other_algorithm,
        prune,
        until,
        tie_break,
        keep_ties,
        goal_test,
        weight,
        width,
        bidirectional,
        max_steps,
        preset,
    } = &header.rules;
    let (algorithm, other_algorithm) = match (algorithm, other_algorithm) {
        (None, Some(name)) if header.rules.clone().named(name).algorithm.is_none() => {
            (json!(name), None)
        }
        _ => (json!(algorithm), other_algorithm.as_ref()),
    };
    let keys = [
        ("algorithm", algorithm),
        ("other_algorithm", json!(other_algorithm)),
        ("prune", json!(prune)),
        ("until", json!(until)),
        ("tie_break", json!(tie_break)),
        ("keep_ties", json!(keep_ties)),
        ("goal_test", json!(Some(goal_test).filter(|&&test| test != GoalTest::default()))),
        ("weight", json!(weight)),
        ("width", json!(width)),
        ("bidirectional", json!(bidirectional)),
        ("max_steps", json!(max_steps)),
        ("preset", json!(preset)),
        ("decimals", json!(header.unit.map(Unit::decimals))),
        ("z_inferred", json!(header.z_inferred)),
        ("details", json!(Some(&header.details).filter(|details| !details.is_empty()))),
    ];
    let set = keys.into_iter().filter(|(_, it)| !matches!(it, Value::Null | Value::Bool(false)));
    set.map(|(key, value)| (key.to_owned(), value)).collect()
}

/// A header with these keys. Those that it does not know become details.
pub fn read(mut fields: Fields<'_>) -> Result<Header> {
    let (name, other_name) = (fields.text("algorithm")?, fields.text("other_algorithm")?);
    let factor = |json: &str| json.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    let mut rules = Rules {
        algorithm: None,
        other_algorithm: None,
        prune: fields.word("prune")?,
        until: fields.word("until")?,
        tie_break: fields.word("tie_break")?,
        keep_ties: fields.flag("keep_ties")?,
        goal_test: fields.word("goal_test")?.unwrap_or_default(),
        weight: fields.take("weight", "the factor on h, 0 or more", factor)?,
        width: fields.count("width")?,
        bidirectional: fields.flag("bidirectional")?,
        max_steps: fields.count("max_steps")?,
        preset: fields.text("preset")?.map(Into::into),
    };
    if let Some(name) = name {
        rules = rules.named(&name);
    }
    rules.other_algorithm = other_name.map(Into::into).or(rules.other_algorithm);
    let z_inferred = fields.flag("z_inferred")?;
    let decimals = |json: &str| json.parse().ok().filter(|&it| it <= Unit::MAX_DECIMALS);
    let unit = fields.take("decimals", "0 to 22", decimals)?.map(Unit::new);
    let mut details = fields.object("details")?.unwrap_or_default().into_details()?;
    details.extend(fields.into_details()?);
    Ok(Header { rules, unit, z_inferred, details, ..Header::default() })
}
