//! What can be wrong with a program's output.

use std::fmt;

use craps_engine::{Message, Roll};
use dice_core::Generator;
use dice_support::advice::{Advice, words};
use dice_support::text::quoted;
use serde::Serialize;

use crate::causes::Explanation;

/// Enough of a message or a line to tell it from another.
const GIST_LETTERS: usize = 120;

/// Something that is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1. Where the output stops short, it is the last line that has anything on it.
    pub line: u64,
    /// What is wrong there.
    pub problem: Problem,
}

/// The things that are judged apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    /// The faces, the sums, the point, who wins and when.
    Rules,
    /// Whether the faces are those of the seed.
    Rolls,
    /// Whether the lines are the assignment's.
    Words,
}

/// It prints as what was expected, and what came instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error("the output is empty")]
    Empty,
    #[error("the output is not text")]
    NotText,
    #[error("{0}")]
    Seed(dice_core::Error),
    #[error("expected the seed {expected}, found {found}")]
    OtherSeed { expected: i128, found: i128 },

    #[error("the output goes on past the limit of 1 MiB")]
    Endless { is_in_game: bool },
    #[error("expected {expected}, found {}", quoted(found))]
    Unexpected { expected: Due, found: String },
    #[error("expected {0} next, but the output stops here")]
    CutOff(Due),
    #[error("expected faces from 1 to {sides}, found {}", quoted(found))]
    Face { sides: i128, found: String },
    #[error("expected \"{}\", found {}", Message::Roll(*expected), quoted(found))]
    Sum { expected: Roll, found: String },
    #[error("expected {expected} sides on a die that is made {made}, found {found}")]
    Sides { expected: i128, found: i128, made: &'static str },

    #[error("{}", .0.advice())]
    Rolls(Box<OtherRolls>),

    #[error("expected {expected}, found {}", quoted(found))]
    Misworded { expected: Due, found: String },
    #[error("expected no such line, found {}", quoted(.0))]
    Stray(String),
    #[error("expected \"{0}\" before this line")]
    Missing(Message),
}

impl Problem {
    /// The message, with any field that it names kept apart from its words.
    pub fn advice(&self) -> Advice {
        if let Self::Rolls(other) = self { other.advice() } else { words(self) }
    }

    /// It has none if it keeps something from being judged.
    pub fn aspect(&self) -> Option<Aspect> {
        match self {
            Self::Empty | Self::NotText | Self::Seed(_) | Self::OtherSeed { .. } => None,
            Self::Endless { is_in_game } => is_in_game.then_some(Aspect::Rules),
            Self::Unexpected { .. }
            | Self::CutOff(_)
            | Self::Face { .. }
            | Self::Sum { .. }
            | Self::Sides { .. } => Some(Aspect::Rules),
            Self::Rolls(_) => Some(Aspect::Rolls),
            Self::Misworded { .. } | Self::Stray(_) | Self::Missing(_) => Some(Aspect::Words),
        }
    }

    /// What all showings of one mistake have in common. They differ only in their numbers.
    pub fn gist(&self) -> String {
        let is_of_a_number = |letter: char| letter.is_ascii_digit() || letter == '-';
        let without_numbers = |text: &str| -> String {
            text.chars().filter(|&letter| !is_of_a_number(letter)).take(GIST_LETTERS).collect()
        };
        match self {
            Self::Rolls(other) => other.explanation.map(|it| it.cause.gist()).unwrap_or_default(),
            // The message may cut these short, at a place that depends on their numbers.
            Self::Stray(found) => without_numbers(found),
            Self::Misworded { expected, found } => {
                without_numbers(&expected.to_string()) + &without_numbers(found)
            }
            _ => without_numbers(&self.to_string()),
        }
    }
}

/// What must come next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Due {
    Prompt,
    /// Any roll.
    Roll,
    /// The game goes on, with this point.
    RollFor(u8),
    Message(Message),
    /// Any of the four.
    Ending,
    Line(String),
    Nothing,
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FORM: &str = "\"Roll: A + B = SUM\"";
        match self {
            Self::Prompt => write!(f, "\"{}\"", Message::PROMPT),
            Self::Roll => f.write_str(FORM),
            Self::RollFor(point) => write!(f, "{FORM} (the game goes on until {point} or 7)"),
            Self::Message(message) => write!(f, "\"{message}\""),
            Self::Ending => f.write_str("one of the assignment's four endings"),
            Self::Line(line) => write!(f, "\"{line}\""),
            Self::Nothing => f.write_str("nothing more (the game is over)"),
        }
    }
}

/// A roll that the seed does not give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherRolls {
    /// The right roll under each generator that is right until then.
    pub(crate) expected: Vec<(Generator, String)>,
    pub(crate) found: String,
    /// What would give all the rolls that were printed.
    pub(crate) explanation: Option<Explanation>,
}

impl OtherRolls {
    fn advice(&self) -> Advice {
        let each = self.expected.iter().map(|(generator, roll)| format!("{roll} ({generator})"));
        let expected = each.collect::<Vec<_>>().join(" or ");
        let unexplained = || words("no usual slip gives these rolls");
        words(format!("expected {expected}, found {}; ", self.found))
            + self.explanation.map_or_else(unexplained, Explanation::advice)
    }
}
