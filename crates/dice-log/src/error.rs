//! Why a log was refused, or is in doubt. Flags in a message are ready to be typed.

use std::io;

use dice_support::text::quoted;

/// Why a log could not be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a text file; save it as CSV, in UTF-8")]
    NotText,
    #[error("not the JSON that dice-cli writes: {0}")]
    Json(serde_json::Error),
    #[error("no rolls were found in it{}", .0.as_ref().map_or(String::new(), |(line, text)| format!("; line {line} reads {}", quoted(text))))]
    NoRolls(Option<(u64, String)>),
    #[error("{flag} {} is not among its columns: {columns}", quoted(name))]
    NoSuchColumn { flag: &'static str, name: String, columns: String },
    #[error("several columns are called {}; give {flag} a position, counted from 1", quoted(name))]
    SameName { flag: &'static str, name: String },
    #[error("column {} is given twice", quoted(.0))]
    GivenTwice(String),
    #[error("it has no columns for --by, --faces or --tally to name")]
    NoColumns,
    #[error(
        "a tally needs a column of faces and a column of counts; name them with --faces and --column"
    )]
    HalfATally,
    #[error("it is a tally, which has no order to play; `audit --craps` can test it")]
    TallyHasNoOrder,
    #[error("it has more than the limit of 100 columns of rolls; give --column")]
    TooManyColumns,
    #[error(transparent)]
    Doubt(#[from] Doubt),
    #[error("line {line}: {problem}")]
    Line { line: u64, problem: Problem },
}

/// What is wrong with one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error("a quote is not closed before the next row")]
    OpenQuote,
    #[error("it runs on for 32 KiB, which only a list of rolls with separators may")]
    TooLong,
    #[error("{} is in a column that has no heading and no earlier numbers; give --column for those to read", quoted(.0))]
    StrayNumber(String),
    #[error("{} stands where the other rows have a number; correct it, or put # before the line to leave it out", quoted(.0))]
    NotARowNumber(String),
    #[error(
        "a cell is missing, and spaces do not show which; separate the columns with commas or tabs"
    )]
    MissingCell,
    #[error("{} is not one plain whole number; {}", quoted(.0), remedy(.0))]
    NotAFace(String),
    #[error("{} is not a roll of two faces from 1 to 6, or their total; {}", quoted(.0), remedy(.0))]
    NotAThrow(String),
    #[error("{} is not a pair of faces, as the other rolls are; {}", quoted(.0), remedy(.0))]
    NotAPair(String),
    #[error("one die's face is missing")]
    MissingFace,
    #[error("this count has no face")]
    CountWithoutFace,
    #[error("a count cannot be negative, as {0} is")]
    NegativeCount(i64),
    #[error("it passes the limit of 10,000 dice")]
    TooManyDice,
    /// The caller's own objection to a roll.
    #[error("{0}")]
    Refused(String),
}

fn remedy(cell: &str) -> &'static str {
    const MONTHS: [&str; 6] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"];
    if cell.contains('/') || cell.split('-').any(|part| MONTHS.contains(&part)) {
        "if a spreadsheet made a date of a pair, keep each die in a column of its own"
    } else {
        "correct it, or pass over such cells with --skip"
    }
}

/// Two ways to read a log. It is an error where neither is likelier, and otherwise a warning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Doubt {
    #[error("it is not clear which columns hold rolls; keep those that do of {flags}")]
    WhichColumns { flags: String },
    #[error("a throw is one column, or one for each die; keep those that hold it of {flags}")]
    WhichThrow { flags: String },
    #[error(
        "with no header, its columns could be a die each ({flags}), one die's rolls (--list) or a tally (--tally); say which"
    )]
    BareColumns { flags: String },
    #[error(
        "its rows were read as one die's rolls (--list); if each column is a die, give {flags}"
    )]
    Grid { flags: String },
    #[error(
        "it could be a tally of faces and counts (--tally {faces}) or rolls ({rolls}); say which"
    )]
    TallyOrRolls { faces: String, rolls: String },
    #[error("it is a tally, but more than one column could be its faces; give one of {flags}")]
    WhichFaces { flags: String },
    #[error(
        "it has counts, but lists a face more than once; give {by}--tally to add them up, or {rolls} for rolls"
    )]
    RepeatedFaces { by: String, rolls: String },
    #[error(
        "it could be a row of faces above their counts (give those to --counts) or a list of rolls (--list)"
    )]
    FacesAboveCounts,
    #[error(
        "its numbers could be totals or single faces; put one roll on each line, or join faces as in 3-4"
    )]
    TotalsOrFaces,
    #[error(
        "column {} has several labels, which may be several dice; give {flag} to test each apart, or --pool to test them as one",
        quoted(name)
    )]
    Labels { name: String, flag: String },
    #[error(
        "column {} was passed over, but may hold rolls; to read it, give {flags}",
        quoted(name)
    )]
    PassedOver { name: String, flags: String },
    #[error(
        "line {line}, {}, was skipped, but may hold a roll; correct it, or put # before it",
        quoted(text)
    )]
    SkippedRow { line: u64, text: String },
    #[error(
        "line {line}, {}, was read as rolls; if it sums up the others, put # before it",
        quoted(text)
    )]
    ReadRow { line: u64, text: String },
    #[error("{} has letters that cannot be shown; save the file as CSV in UTF-8", quoted(.0))]
    Encoding(String),
    #[error(
        "from line {line}, its own messages disagree with its rolls, and only the rolls were played; `dice-cli check` says what is wrong with a game"
    )]
    Messages { line: u64 },
}

impl Problem {
    pub(crate) fn at(self, line: u64) -> Error {
        Error::Line { line, problem: self }
    }
}
