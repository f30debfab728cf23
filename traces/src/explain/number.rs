//! Numbers as people read them.

/// Values outside this range are written with an exponent.
const PLAIN: std::ops::Range<f64> = 1e-12..1e18;

/// A value for prose: three decimals at most, or four digits if it is below 1.
pub fn number(value: f64) -> String {
    fixed(value, decimals_for(value, 4).max(3))
}

/// Two values as [`number`] gives them, or with the digits it takes to tell them apart.
pub fn apart(a: f64, b: f64) -> (String, String) {
    let least = decimals_for(a, 4).max(decimals_for(b, 4)).max(3);
    let mut tries = (least..least + 14).map(|decimals| (fixed(a, decimals), fixed(b, decimals)));
    tries.find(|(x, y)| a == b || x != y).unwrap_or_else(|| (format!("{a:?}"), format!("{b:?}")))
}

/// A count with its thousands marked: `12,345`.
pub fn count(count: impl TryInto<u64>) -> String {
    let mut digits = count.try_into().unwrap_or(u64::MAX).to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// A count with a noun whose plural ends in `s`: `1 step`, `2 steps`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = count(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The decimals that show this many digits of a value.
pub(super) fn decimals_for(value: f64, digits: i32) -> usize {
    match value.is_normal() {
        true => (digits - 1 - value.abs().log10().floor() as i32).max(0) as usize,
        false => 0,
    }
}

/// A value rounded to some decimals, with no trailing zeros.
pub(super) fn fixed(value: f64, decimals: usize) -> String {
    by_scaling(value, decimals).unwrap_or_else(|| by_digits(value, decimals))
}

/// The quick way, for a value of few digits that lies clear of a half.
fn by_scaling(value: f64, decimals: usize) -> Option<String> {
    let scale = (decimals <= 12).then(|| 10u64.pow(decimals as u32))?;
    let scaled = value.abs() * scale as f64;
    let units = (scaled + 0.5) as u64;
    (scaled < 1e12 && (scaled - units as f64).abs() < 0.499).then(|| {
        let mut text = String::with_capacity(16);
        text.extend((value < 0.0 && units > 0).then_some('-'));
        text += itoa::Buffer::new().format(units / scale);
        if !units.is_multiple_of(scale) {
            text.push('.');
            text += itoa::Buffer::new().format(scale + units % scale)[1..].trim_end_matches('0');
        }
        text
    })
}

fn by_digits(value: f64, decimals: usize) -> String {
    // The shortest form is exact where it fits, and shows none of a huge value's binary noise.
    let mut text = value.to_string();
    if text.split_once('.').is_some_and(|(_, fraction)| fraction.len() > decimals) {
        text = format!("{value:.decimals$}");
    }
    let rounded = text.parse().unwrap_or(value);
    if rounded != 0.0 && !PLAIN.contains(&rounded.abs()) {
        return format!("{:e}", format!("{rounded:.14e}").parse().unwrap_or(rounded));
    }
    if text.contains('.') {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    if text == "-0" { "0".into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_at_any_scale() {
        let values = [141.0, 2f64.sqrt(), 0.1 + 0.2, 0.00001, 1e12, 1e300, 2.5e-20, -0.0];
        let printed = ["141", "1.414", "0.3", "0.00001", "1000000000000", "1e300", "2.5e-20", "0"];
        assert_eq!(values.map(number), printed);
    }

    #[test]
    fn the_quick_way_to_round_gives_the_same_digits() {
        for (i, decimals) in (-3000..3000).zip((0..14).cycle()) {
            let i = f64::from(i);
            for value in [i / 8.0, i / 2000.0, i.sin(), i * 1e-13, (i / 99.0).exp(), i * 1e8 + 0.5]
            {
                assert_eq!(
                    fixed(value, decimals),
                    by_digits(value, decimals),
                    "{value} {decimals}"
                );
            }
        }
    }

    #[test]
    fn different_values_never_print_alike() {
        assert_eq!(apart(5.65685, 5.65691), ("5.65685".into(), "5.65691".into()));
        let (a, b) = apart(0.1 + 0.2, 0.3);
        assert_ne!(a, b);
    }

    #[test]
    fn counts_mark_their_thousands() {
        assert_eq!([0, 999, 1000, 1234567].map(count), ["0", "999", "1,000", "1,234,567"]);
    }
}
