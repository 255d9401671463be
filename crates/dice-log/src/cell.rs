//! What a cell of a log holds. Dice and craps throws are read from the same cells.

use std::ops::Range;

use dice_support::decimal::{Decimal, without_digit_grouping};

use crate::Problem;

/// How people and programs write "no value".
const BLANKS: &[&str] = &["na", "n/a", "#n/a", "nan", "null", "none", "\\n"];
/// Word processors turn a hyphen into the others.
const DASHES: [char; 4] = ['-', '–', '−', '—'];

/// These number the lines of a list, as in `1)`, or single out a roll. A `+` or a `?` would change it.
const MARKS: [char; 7] = ['.', ':', ')', '*', '!', '\'', '`'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Blank,
    Whole(i64),
    /// Two faces, such as `3-4`, `3, 4` or `3 + 4 = 7`.
    Pair(u8, u8),
    /// A longer run of rolls.
    Several,
    /// A date or a time, in digits.
    Date,
    /// Any other digits, such as `2.5` or `17%`.
    OtherNumber,
    Word,
}

impl Cell {
    #[inline]
    pub(crate) fn of(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::of_unusual(text), Self::Whole)
    }

    fn of_unusual(text: &str) -> Self {
        if let Some(pair) = plain_pair(text) {
            return pair;
        }
        let is_blank = |blank: &&str| blank.eq_ignore_ascii_case(text);
        if text.trim_matches(DASHES).is_empty() || BLANKS.iter().any(is_blank) {
            return Self::Blank;
        }
        let is_roll = |piece: &str| whole(piece).is_some() || pair(piece).is_some();
        let is_date = || text.contains(':') || text.matches(['-', '/', '.']).count() >= 2;
        match whole(text).map(Self::Whole).or_else(|| pair(text)) {
            Some(cell) => cell,
            None if !text.contains(char::is_numeric) => Self::Word,
            None if !has_decimal_comma(text) && pieces(text).all(is_roll) => Self::Several,
            None if text.starts_with(char::is_numeric) && text.len() > 4 && is_date() => Self::Date,
            None if text.contains(char::is_alphabetic) || text.starts_with('#') => Self::Word,
            None => Self::OtherNumber,
        }
    }

    pub(crate) fn holds_rolls(self) -> bool {
        matches!(self, Self::Whole(_) | Self::Pair(..) | Self::Several)
    }

    pub(crate) fn is_figure(self) -> bool {
        self.holds_rolls() || self == Self::OtherNumber
    }

    pub(crate) fn whole(self) -> Option<i64> {
        if let Self::Whole(number) = self { Some(number) } else { None }
    }
}

fn whole(text: &str) -> Option<i64> {
    let number = text.trim_end_matches(MARKS).replacen('−', "-", 1);
    let number = match number.rsplit_once([',', '.']) {
        // A thousand in some countries, and one in others.
        Some((_, decimals)) if decimals.len() == 3 && number.contains('.') => return None,
        Some((whole, "0" | "00")) => whole,
        _ => &number,
    };
    Decimal::parse(&without_digit_grouping(number))?.scaled(0)
}

/// A shortcut for long logs of throws such as `3-4`.
#[inline]
fn plain_pair(text: &str) -> Option<Cell> {
    let &[first @ b'1'..=b'9', b'-', second @ b'1'..=b'9'] = text.as_bytes() else { return None };
    Some(Cell::Pair(first - b'0', second - b'0'))
}

fn pair(text: &str) -> Option<Cell> {
    let text = text.trim_end_matches(MARKS);
    let face =
        |part: &str| part.parse::<u8>().ok().filter(|_| !part.starts_with('0') && part.len() < 3);
    let mut parts =
        pieces(text).flat_map(|piece| piece.split(is_joiner)).filter(|part| !part.is_empty());
    let (first, second) = (face(parts.next()?)?, face(parts.next()?)?);
    let has_total = text.contains('=') && parts.next()?.parse() == Ok(first + second);
    // In `-1 2` and `1 -2` a dash is a sign.
    let is_signed =
        pieces(text).filter_map(|piece| piece.strip_prefix(DASHES)).any(|rest| !rest.is_empty());
    let is_fraction = has_decimal_comma(text) && first.max(second) > 6;
    let is_pair = has_total == text.contains('=') && parts.next().is_none();
    (is_pair && !is_signed && !is_fraction).then_some(Cell::Pair(first, second))
}

fn has_decimal_comma(text: &str) -> bool {
    text.matches(',').count() == 1 && !text.contains([' ', '('])
}

fn is_joiner(character: char) -> bool {
    DASHES.contains(&character) || matches!(character, '+' | '=')
}

/// Whether it is plainly one throw, as `3-4` and `(3, 4)` are and `3 4` is not.
pub(crate) fn is_joined_pair(text: &str) -> bool {
    plain_pair(text).is_some()
        || (text.contains(|c| is_joiner(c) || c == '(' || c == '[') && pair(text).is_some())
}

/// The items of a list, whatever separates them.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '(' | ')' | '[' | ']'))
        .filter(|piece| !piece.is_empty())
}

/// What follows each `Roll:` or `Roll 12:` in a line, up to the next word.
pub(crate) fn labelled_rolls(line: &str) -> impl Iterator<Item = &str> {
    places_of_rolls(line).map(|place| &line[place])
}

/// Where the [`labelled_rolls`] are.
pub(crate) fn places_of_rolls(line: &str) -> impl Iterator<Item = Range<usize>> {
    line.match_indices(':').filter_map(|(colon, _)| {
        let label =
            line[..colon].trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '#');
        let label = label.rsplit(|c: char| !c.is_alphabetic()).next()?;
        let start = line.len() - line[colon + 1..].trim_start().len();
        let rest = line[start..].trim_end();
        let starts_word =
            |&(place, _): &(usize, &str)| rest[place + 1..].starts_with(char::is_alphabetic);
        let end = rest.match_indices(' ').find(starts_word).map_or(rest.len(), |(place, _)| place);
        label.eq_ignore_ascii_case("roll").then_some(start..start + end)
    })
}

/// The count in a tally's cell, unless it is blank.
pub(crate) fn count_in(cell: &str) -> Result<Option<u64>, Problem> {
    match Cell::of(cell) {
        Cell::Blank => Ok(None),
        Cell::Whole(count) => count.try_into().map(Some).or(Err(Problem::NegativeCount(count))),
        _ => Err(Problem::NotACount(cell.into())),
    }
}
