//! Numbers as spreadsheets write them, with either decimal mark.

/// The mark between the whole part of a number and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// What a cell is worth under each decimal mark.
#[derive(Debug, Clone, Copy)]
pub struct Readings {
    pub point: Option<f64>,
    pub comma: Option<f64>,
}

impl Readings {
    pub fn of(cell: &str) -> Self {
        Self { point: read(cell, '.', ','), comma: read(cell, ',', '.') }
    }

    pub fn is_number(self) -> bool {
        self.point.or(self.comma).is_some()
    }

    /// The mark that the cell must have been written with, if only one makes it a number.
    pub fn proves(self) -> Option<Decimal> {
        match (self.point, self.comma) {
            (Some(_), None) => Some(Decimal::Point),
            (None, Some(_)) => Some(Decimal::Comma),
            _ => None,
        }
    }
}

/// Whether a cell is a number under either mark.
pub fn is_number(cell: &str) -> bool {
    Readings::of(cell).is_number()
}

fn read(cell: &str, mark: char, other: char) -> Option<f64> {
    let (sign, unsigned) = cell.strip_prefix(['-', '−']).map_or((1.0, cell), |rest| (-1.0, rest));
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == mark || c == '+') {
        return None;
    }
    let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
    let mut groups = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'']);
    let mut digits = groups.next()?.to_owned();
    let may_group = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
    for group in groups {
        if !may_group || group.len() != 3 || !group.bytes().all(|it| it.is_ascii_digit()) {
            return None;
        }
        digits += group;
    }
    if !fraction.is_empty() {
        digits = format!("{digits}.{fraction}");
    }
    digits.parse::<f64>().ok().map(|number| sign * number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_three_digits_after_a_mark_can_mean_two_things() {
        let both = |cell| (Readings::of(cell).point, Readings::of(cell).comma);
        assert_eq!(both("1,5"), (None, Some(1.5)));
        assert_eq!(both("-0.125"), (Some(-0.125), None));
        assert_eq!(both("1.234,5"), (None, Some(1234.5)));
        assert_eq!(both("1 234"), (Some(1234.0), Some(1234.0)));
        assert_eq!(both("1,234"), (Some(1234.0), Some(1.234)));
        assert_eq!(both("5 km"), (None, None));
    }
}
