//! Why a log was refused, or is in doubt. Each reason gives an [`Offer`].

use std::io;
use std::ops::RangeInclusive;

use dice_support::advice::{Advice, field, words};
use dice_support::text::{quoted, quoted_apart};

use crate::Offer;
use crate::cell::Cell;

/// More warnings than this would add nothing.
pub(crate) const MAX_DOUBTS: usize = 10;
/// The most columns that a message lists.
const MAX_LISTED: usize = 12;
const LAY_OUT_PLAINLY: &str = "put each die's rolls in a column of their own, under a heading";

/// Why a log could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.offer())]
#[allow(missing_docs, reason = "the offer says it")]
pub enum Error {
    Io(#[from] io::Error),
    NotText,
    Json(serde_json::Error),
    /// With the number and text of its first line, if it has one.
    NoRolls(Option<(u64, String)>),
    NoSuchColumn {
        field: &'static str,
        name: String,
        columns: Vec<String>,
    },
    SameName {
        field: &'static str,
        name: String,
    },
    GivenTwice(String),
    NoColumns,
    HalfATally,
    TallyHasNoOrder,
    TooManyColumns,
    Doubt(#[from] Doubt),
    /// The caller's objection to the log as a whole.
    Other(Box<Offer>),
    /// For what it has on this line, and perhaps on later ones.
    Refused {
        line: u64,
        offer: Box<Offer>,
        is_of_slips: bool,
    },
}

/// What is wrong with one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the offer says it")]
pub enum Problem {
    OpenQuote,
    TooLong,
    /// With the columns that are read.
    StrayNumber(String, Vec<String>),
    NotARowNumber(String),
    MissingCell,
    NotAFace(String),
    NotAThrow(String),
    NotAPair(String),
    NotEachFace(String),
    NotAClass(String),
    MissingFace,
    NotACount(String),
    CountWithoutFace,
    NegativeCount(i64),
    TooManyDice,
    /// With the name of the column.
    BlankLabel(String),
    GarbledLabel(String),
    LongLabel(String),
    /// The caller's objection to one number.
    Misfit(Advice),
    /// The caller's objection to reading on.
    Refused(Box<Offer>),
}

/// Two ways to read a log. It is an error where neither is likelier, and otherwise a warning.
///
/// Columns are given as a user would type them: by a simple name, or else by position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.offer())]
#[allow(missing_docs, reason = "the offer says it")]
pub enum Doubt {
    WhichColumns(Vec<String>),
    WhichThrow(Vec<String>),
    BareColumns(Vec<String>),
    Grid(Vec<String>),
    TallyOrRolls { faces: String, rolls: Vec<String> },
    WhichFaces(Vec<String>),
    RepeatedFaces { faces: String, labels: Option<String> },
    FacesAboveCounts,
    TotalsOrFaces,
    Labels { name: String, by: String, is_list: bool },
    PassedOver { name: String, rolls: Vec<String> },
    OtherTable { lines: RangeInclusive<u64> },
    SkippedRow { line: u64, text: String },
    ReadRow { line: u64, text: String },
    Encoding(String),
    Messages { line: u64 },
}

impl From<Offer> for Error {
    fn from(offer: Offer) -> Self {
        Self::Other(offer.into())
    }
}

impl Error {
    /// The first line that is at fault.
    pub fn line(&self) -> Option<u64> {
        if let Self::Refused { line, .. } = self { Some(*line) } else { None }
    }

    /// Whether the layout was understood, and only a few cells were not.
    pub fn is_of_slips(&self) -> bool {
        matches!(self, Self::Refused { is_of_slips: true, .. })
    }

    /// What is wrong, and what to do.
    pub fn offer(&self) -> Offer {
        Offer::new(match self {
            Self::Doubt(doubt) => return doubt.offer(),
            Self::Other(offer) | Self::Refused { offer, .. } => return (**offer).clone(),
            Self::Io(error) => words(error),
            Self::NotText => words("this is not a text file; save it as CSV in UTF-8, or as .xlsx"),
            Self::Json(error) => words(format!("not the JSON that dice-cli writes: {error}")),
            Self::NoRolls(None) => words("no rolls were found in it"),
            Self::NoRolls(Some((line, text))) => {
                words(format!("no rolls were found in it; line {line} reads {}", quoted(text)))
            }
            Self::NoSuchColumn { field: which, name, columns } => {
                let columns = quoted_apart(columns.iter().take(MAX_LISTED)).join(", ");
                field(which).to(quoted(name)) + " is not among its columns: " + columns
            }
            Self::SameName { field: which, name } => {
                let clash = format!("several columns are called {}; give ", quoted(name));
                words(clash) + field(which) + " a position, counted from 1"
            }
            Self::GivenTwice(name) => words(format!("column {} is given twice", quoted(name))),
            Self::NoColumns => {
                let fields = field("by") + ", " + field("faces") + " or " + field("tally");
                words("it has no columns for ") + fields + " to name"
            }
            Self::HalfATally => {
                let need =
                    "a tally needs a column of faces and a column of counts; name them with ";
                words(need) + field("faces") + " and " + field("column")
            }
            Self::TallyHasNoOrder => {
                let problem = words("it is a tally, which has no order to play; ");
                problem + "`audit " + field("craps") + "` can test it"
            }
            Self::TooManyColumns => {
                words("it has more than the limit of 100 columns of rolls; give ") + field("column")
            }
        })
    }
}

impl Problem {
    /// An objection to reading on, with no way past it.
    pub fn refused(reason: impl Into<Advice>) -> Self {
        Self::Refused(Offer::new(reason).into())
    }

    /// The error of having this problem on a line.
    pub fn at(self, line: u64) -> Error {
        let offer = self.offer().after(format!("line {line}: ")).into();
        Error::Refused { line, offer, is_of_slips: false }
    }

    /// Whether it is the fault of the whole log, and not a slip in one place.
    pub(crate) fn ends_the_reading(&self) -> bool {
        use Problem::{GarbledLabel, LongLabel, OpenQuote, Refused, TooLong, TooManyDice};
        matches!(self, OpenQuote | TooLong | TooManyDice | GarbledLabel(_) | LongLabel(_))
            || matches!(self, Self::StrayNumber(..) | Refused(_))
    }

    /// To pass over a count would be to say that its face never came up.
    pub(crate) fn is_of_a_count(&self) -> bool {
        matches!(self, Self::NotACount(_) | Self::CountWithoutFace | Self::NegativeCount(_))
            || matches!(self, Self::NotAClass(_))
    }

    pub(crate) fn offer(&self) -> Offer {
        let about = |cell: &str, problem: &str| words(quoted(cell)) + " " + problem;
        Offer::new(match self {
            Self::Refused(offer) => return (**offer).clone(),
            Self::StrayNumber(cell, read) => {
                let stray =
                    about(cell, "is in a column that has no heading and no earlier numbers");
                let way = each("column", read) + " to read only that";
                return Offer::new(stray).or(way).otherwise("give that column a heading");
            }
            Self::OpenQuote => words("a quote is not closed before the next row"),
            Self::TooLong => {
                words("it runs on for 32 KiB, which only a list of rolls with separators may")
            }
            Self::NotARowNumber(cell) => about(cell, "stands where the other rows have a number"),
            Self::MissingCell => words("a cell is missing, and spaces do not show which"),
            Self::NotAFace(cell) | Self::NotACount(cell) => {
                about(cell, "is not one plain whole number") + of_dates(cell)
            }
            Self::NotAThrow(cell) => {
                about(cell, "is not a roll of two faces from 1 to 6, or their total")
                    + of_dates(cell)
            }
            Self::NotAPair(cell) => about(cell, "is not a pair of faces, as the other rolls are"),
            Self::NotEachFace(roll) => about(roll, "does not show a face for each of its dice"),
            Self::NotAClass(cell) => about(cell, "is not one face, or an open class such as 4+"),
            Self::MissingFace => words("one die's face is missing"),
            Self::CountWithoutFace => words("this count has no face"),
            Self::NegativeCount(count) => {
                words(format!("a count cannot be negative, as {count} is"))
            }
            Self::TooManyDice => words("it passes the limit of 10,000 dice"),
            Self::BlankLabel(column) => {
                words("column ") + about(column, "is blank, so this roll is of no known die")
            }
            Self::GarbledLabel(label) => {
                about(label, "has letters that cannot be read, so two labels could be taken for ")
                    + "one; save the file as CSV in UTF-8"
            }
            Self::LongLabel(label) => about(label, "is past the limit of 1,000 bytes for a label"),
            Self::Misfit(advice) => advice.clone(),
        })
    }
}

fn of_dates(cell: &str) -> &'static str {
    const MONTHS: [&str; 6] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"];
    let is_date = Cell::of(cell) == Cell::Date
        || (cell.contains('/') && cell.starts_with(char::is_numeric))
        || cell.split('-').any(|part| MONTHS.contains(&part));
    if is_date { " (if a spreadsheet made a date of a pair, give each die a column)" } else { "" }
}

impl Doubt {
    /// What is in doubt, and what would settle it.
    pub fn offer(&self) -> Offer {
        let one_of = |problem: &str, name: &'static str, columns: &[String]| Offer {
            ways: columns
                .iter()
                .take(MAX_LISTED)
                .map(|it| field(name).exactly(it).into())
                .collect(),
            ..Offer::new(problem)
        };
        let as_dice = |columns: &[String]| each("column", columns) + " for a die each";
        let as_list = field("list") + " for one die's rolls";
        let offer = match self {
            Self::WhichColumns(columns) => {
                let mut offer =
                    one_of("it is not clear which columns hold rolls", "column", columns);
                offer
                    .ways
                    .extend((2..=MAX_LISTED).contains(&columns.len()).then(|| as_dice(columns)));
                offer
            }
            Self::WhichThrow(columns) => {
                let problem = "a throw is one column, or one for each die";
                let pairs = columns.windows(2).take(MAX_LISTED).map(|pair| each("column", pair));
                pairs.fold(one_of(problem, "column", columns), Offer::or)
            }
            Self::BareColumns(columns) => {
                let offer = Offer::new("with no header, it is not clear what its columns are");
                offer.or(as_dice(columns)).or(as_list).or(field("tally") + " for a tally")
            }
            Self::Grid(columns) => Offer::new("its rows were read as one die's rolls")
                .or(field("list") + " if they are")
                .or(as_dice(columns)),
            Self::TallyOrRolls { faces, rolls } => Offer::new("it could be a tally, or rolls")
                .or(field("tally") + " " + field("faces").exactly(faces) + " for a tally")
                .or(each("column", rolls) + " for rolls"),
            Self::WhichFaces(columns) => one_of(
                "it is a tally, but more than one column could be its faces",
                "faces",
                columns,
            ),
            Self::RepeatedFaces { faces, labels } => {
                let apart = |labels| field("by").exactly(labels) + " for a tally of each";
                let problem = Offer::new("it has counts, but lists a face more than once");
                (labels.iter().map(apart).fold(problem, Offer::or))
                    .or(field("tally") + " to add them up")
                    .or(field("column").exactly(faces) + " for rolls")
            }
            Self::FacesAboveCounts => Offer::new("its first row could be faces above their counts")
                .or(field("tally") + " if it is")
                .or(as_list),
            Self::Labels { name, by, is_list } => {
                let list = if *is_list { field("list") + " " } else { Advice::default() };
                let labels = " has several labels, which may be several dice";
                Offer::new(words("column ") + quoted(name) + labels)
                    .or(list + field("by").exactly(by) + " to test each apart")
                    .or(field("pool") + " to test them as one")
            }
            Self::PassedOver { name, rolls } => {
                Offer::new(words("column ") + quoted(name) + " was passed over, but may hold rolls")
                    .or(each("column", rolls) + " to read it")
            }
            Self::TotalsOrFaces => Offer::new("its numbers could be totals or single faces")
                .otherwise("put one roll on each line, or join faces as in 3-4"),
            Self::OtherTable { lines } => {
                let lines = format!("lines {} to {}", lines.start(), lines.end());
                Offer::new(format!("the table on {lines} was passed over, but may hold rolls"))
                    .otherwise("if it does, put it in a file of its own")
            }
            Self::SkippedRow { line, text } => {
                let row = format!("line {line}, {}", quoted(text));
                Offer::new(row + ", was skipped, but may hold a roll")
                    .otherwise("correct it, or put # before it")
            }
            Self::ReadRow { line, text } => {
                Offer::new(format!("line {line}, {}, was read as rolls", quoted(text)))
                    .otherwise("if it sums up the others, put # before it")
            }
            Self::Encoding(text) => Offer::new(quoted(text) + " has letters that cannot be shown")
                .otherwise("save the file as CSV in UTF-8"),
            Self::Messages { line } => {
                let clash = format!("from line {line}, its own messages disagree with its rolls");
                Offer::new(clash + ", and only the rolls were played")
                    .otherwise("`dice-cli check` says what is wrong with a game")
            }
        };
        if offer.ways.is_empty() { offer } else { offer.otherwise(LAY_OUT_PLAINLY) }
    }
}

/// The field, once for each of these columns.
fn each(name: &'static str, columns: &[String]) -> Advice {
    let fields = columns.iter().take(MAX_LISTED).map(|column| field(name).exactly(column));
    let listed = Advice::joined(fields, " ");
    if columns.len() > MAX_LISTED { listed + " and so on" } else { listed }
}
