//! What people call the columns and the summary rows of a log.

use dice_support::names::plain;

use crate::rows::Row;

/// What a column's name says of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Heading {
    /// Rolls in some logs, and row numbers in others.
    Roll,
    /// Rolls in some logs, and the faces of a tally in others.
    Value,
    Face,
    /// `Die 1`, `d20`.
    Die,
    /// Says which die was rolled, unless it is all there is.
    WhichDie,
    Count,
    Total,
    Index,
    /// Who rolled, when, or for what.
    Occasion,
    /// Notes, and figures worked out from the rolls.
    Aside,
    #[default]
    Unknown,
}

const OCCASIONS: &str = "round turn game match session set table player user shooter date time \
    datetime timestamp year month day week hour";
const HEADINGS: [(Heading, &str); 9] = [
    (Heading::Roll, "roll rolls throw throws toss number num"),
    (Heading::Value, "value result outcome"),
    (Heading::Face, "face faces side facevalue pips"),
    (Heading::WhichDie, "die dice diename dietype dicetype type sides colour color"),
    (
        Heading::Count,
        "count counts frequency freq tally times timesrolled occurrences qty quantity hits observed \
        ofthrows ofrolls oftimes numberofthrows numberofrolls numberoftimes",
    ),
    (Heading::Total, "total sum"),
    (Heading::Index, "id index idx row line no nr n seq unnamed0 trial attempt"),
    (Heading::Occasion, OCCASIONS),
    (
        Heading::Aside,
        "note notes comment comments remark remarks point bet expected percent percentage pct share \
        chance probability cumulative cumulativefrequency cumulativecount cumfreq runningtotal \
        relativefrequency proportion",
    ),
];
const SUMMARIES: &str = "total totals grandtotal subtotal sum mean average avg median mode min max \
    minimum maximum count stdev sd";
/// Words that mark a line such as `100 rolls` as a title, and not a roll with a note.
const TITLE_WORDS: &str = "rolls throws dice die log";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

impl Heading {
    pub(crate) fn of(name: &str) -> Self {
        let word = plain(name);
        if let Some(&(heading, _)) = HEADINGS.iter().find(|(_, words)| is_among(words, &word)) {
            return heading;
        }
        let unnumbered = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let identified =
            ["id", "no", "nr", "num", "number"].iter().find_map(|end| word.strip_suffix(end));
        // Not `David`, who may have a column of his own.
        let ends_in_id =
            ["Id", "ID", "_id", " id", "-id", ".id"].iter().any(|end| name.ends_with(end))
                && name.chars().rev().nth(2).is_some_and(|before| !before.is_uppercase());
        match identified {
            _ if word.is_empty() => Self::Index,
            _ if unnumbered != word && is_among("d die dice roll", unnumbered) => Self::Die,
            Some("roll" | "throw" | "row") => Self::Index,
            Some("die" | "dice") => Self::WhichDie,
            Some(what) if ends_in_id || is_among(OCCASIONS, what) => Self::Occasion,
            _ => Self::Unknown,
        }
    }

    pub(crate) fn names_rolls(self) -> bool {
        matches!(self, Self::Roll | Self::Value | Self::Face | Self::Die)
    }

    pub(crate) fn is_bookkeeping(self) -> bool {
        matches!(self, Self::Index | Self::Occasion | Self::Aside)
    }

    /// Whether a row that has it is very likely a header.
    pub(crate) fn is_usual(self) -> bool {
        self.names_rolls() || matches!(self, Self::WhichDie | Self::Count | Self::Total)
    }
}

pub(crate) fn has_usual_name(row: &Row) -> bool {
    row.cells().any(|cell| Heading::of(cell).is_usual())
}

/// The word of a cell such as `Total:` or `Max`, which may label a summary row.
#[inline]
pub(crate) fn summary_word(cell: &str) -> Option<&'static str> {
    let first = cell.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let word = (cell.len() <= 12 && b"acgmst".contains(&first)).then(|| plain(cell))?;
    SUMMARIES.split(' ').find(|&listed| listed == word)
}

pub(crate) fn is_title_word(cell: &str) -> bool {
    is_among(TITLE_WORDS, &cell.to_lowercase()) || matches!(cell.parse(), Ok(1900..2200))
}
