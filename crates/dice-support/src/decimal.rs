//! Numbers as people type them: read without rounding, and grouped in thousands.

use std::borrow::Cow;

/// A number such as `12`, `-0.15` or `1e6`, held exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    /// Has no trailing zeros, so that `exponent` tells how many decimals matter.
    digits: i128,
    exponent: i64,
}

impl Decimal {
    /// `None` for anything but a number of at most 38 significant digits.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = number.strip_prefix(['+', '-']).unwrap_or(number);
        let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let all = [whole, decimals].concat();
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let exponent = i64::from(exponent.parse::<i32>().ok()?);
        let significant = all.trim_end_matches('0');
        if significant.is_empty() {
            return Some(Self { digits: 0, exponent: 0 });
        }
        let magnitude: i128 = significant.parse().ok()?;
        Some(Self {
            digits: if number.starts_with('-') { -magnitude } else { magnitude },
            exponent: exponent + whole.len() as i64 - significant.len() as i64,
        })
    }

    /// Whether it is below zero.
    pub fn is_negative(self) -> bool {
        self.digits < 0
    }

    /// The fewest decimal places that show it whole.
    pub fn places(self) -> i64 {
        (-self.exponent).max(0)
    }

    /// The number times 10^`places`, if that is whole and fits.
    pub fn scaled<T: TryFrom<i128>>(self, places: i64) -> Option<T> {
        let shift = if self.digits == 0 { 0 } else { self.exponent + places };
        let scale = 10_i128.checked_pow(u32::try_from(shift).ok()?)?;
        T::try_from(self.digits.checked_mul(scale)?).ok()
    }
}

/// Removes underscores, and commas if they mark thousands. Other commas stay and fail to parse,
/// since `1,5` may mean one and a half.
pub fn without_digit_grouping(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if !text.contains([',', '_']) {
        return text.into();
    }
    let mut groups = text.split_once('.').map_or(text, |(whole, _)| whole).split(',');
    let first = groups.next().unwrap_or_default().trim_start_matches(['+', '-']);
    let thousands = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3)
        && text.rfind(',') < text.find('.').or(Some(text.len()));
    text.replace(|c| c == '_' || (c == ',' && thousands), "").into()
}

/// Puts commas into the whole part of a printed number.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let (first, end) = (usize::from(text.starts_with('-')), text.find('.').unwrap_or(text.len()));
    for place in (first + 1..end).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, places: i64) -> Option<i64> {
        Decimal::parse(&without_digit_grouping(text))?.scaled(places)
    }

    #[test]
    fn reads_numbers_as_people_type_them() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", " 0.1e7 ", "+1,000,000.0"]
        {
            assert_eq!(read(text, 0), Some(1_000_000), "{text}");
        }
        assert_eq!(read("-5.83", 2), Some(-583));
        assert_eq!(read(".5", 2), Some(50));
        assert_eq!(read("0e-999", 0), Some(0));
    }

    #[test]
    fn refuses_what_it_would_have_to_round_or_guess() {
        for text in
            ["", ".", "1.5", "1,5", "0,500", "1000,000", "1.0,0", "1e", "NaN", "--1", "1e99"]
        {
            assert_eq!(read(text, 0), None, "{text}");
        }
    }
}
