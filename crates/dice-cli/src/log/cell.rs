//! What a cell of a log holds.

use craps_engine::Roll;
use dice_support::decimal::{Decimal, without_digit_grouping};

/// How people and programs write "no value".
const BLANKS: &[&str] = &["na", "n/a", "#n/a", "nan", "null", "none", "\\n"];
/// Word processors turn a hyphen into the others.
const JOINERS: [char; 6] = ['-', '+', '=', '–', '−', '—'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Blank,
    Whole(i64),
    /// Small numbers together, such as `3-4` or `3, 4`.
    Several,
    /// A number that can be no roll, such as `2.5`, or one in other digits.
    Fractional,
    Text,
}

impl Cell {
    #[inline]
    pub(super) fn of(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::of_unusual(text), Self::Whole)
    }

    fn of_unusual(text: &str) -> Self {
        if text.chars().all(|c| c == '-' || c == '–' || c == '—')
            || BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text))
        {
            return Self::Blank;
        }
        // `1.`, `1:` and `1)` number the lines of a list.
        let number = text.strip_suffix(['.', ':', ')']).unwrap_or(text).replacen('−', "-", 1);
        let number = match number.rsplit_once([',', '.']) {
            // A thousand in some countries, and one in others.
            Some((_, decimals)) if decimals.len() == 3 && number.contains('.') => {
                return Self::Fractional;
            }
            Some((whole, "0" | "00")) => whole,
            _ => &number,
        };
        match Decimal::parse(&without_digit_grouping(number)) {
            Some(number) => number.scaled(0).map_or(Self::Fractional, Self::Whole),
            None if pieces(text).all(|piece| {
                piece
                    .split(JOINERS)
                    .all(|part| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit()))
                    && piece.matches('-').count() < 2
            }) =>
            {
                Self::Several
            }
            None if text.chars().all(char::is_numeric) => Self::Fractional,
            None => Self::Text,
        }
    }

    /// Whether it could hold rolls.
    pub(super) fn is_value(self) -> bool {
        matches!(self, Self::Whole(_) | Self::Several)
    }
}

/// The items of a list, whatever separates them.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '(' | ')' | '[' | ']'))
        .filter(|piece| !piece.is_empty())
}

/// Whether it is a whole roll by itself, such as `3-4`.
pub(super) fn is_joined(piece: &str) -> bool {
    piece.trim_matches(JOINERS).contains(JOINERS)
}

/// What follows `Roll:` or `Roll 12:`, anywhere in a line.
pub(super) fn labelled_roll(line: &str) -> Option<&str> {
    let (before, roll) = line.rsplit_once(':')?;
    let label = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '#');
    let is_label = label.get(label.len().checked_sub(4)?..)?.eq_ignore_ascii_case("roll");
    Some(roll.trim()).filter(|roll| is_label && roll.starts_with(|c: char| c.is_ascii_digit()))
}

/// One craps roll: a total, two faces, or two faces and their total.
pub(super) fn craps_roll<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Roll> {
    let mut numbers = [0; 3];
    let mut count = 0;
    for piece in cells.flat_map(pieces) {
        if count == 0 && piece.starts_with(JOINERS) {
            return None;
        }
        for part in piece.split(JOINERS).filter(|part| !part.is_empty()) {
            let Cell::Whole(number) = Cell::of(part) else { return None };
            *numbers.get_mut(count)? = number;
            count += 1;
        }
    }
    roll_of(&numbers[..count])
}

pub(super) fn roll_of(numbers: &[i64]) -> Option<Roll> {
    let small = |number: i64| u8::try_from(number).ok();
    match *numbers {
        [total] => Roll::from_total(small(total)?).ok(),
        [first, second] => Roll::new(small(first)?, small(second)?).ok(),
        [first, second, total] => {
            roll_of(&[first, second]).filter(|roll| Some(roll.total()) == small(total))
        }
        _ => None,
    }
}
