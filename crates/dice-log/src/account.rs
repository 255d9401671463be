//! The account of a log: what was read, and why the rest was not.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Doubt;

/// How a log was read.
#[derive(Clone, Debug, Default)]
pub struct Account {
    /// Its shape.
    pub form: Form,
    /// Every column of a table.
    pub columns: Vec<ColumnRole>,
    /// How many rows, or cells, were skipped for each reason.
    pub skipped: BTreeMap<Skipped, u64>,
    /// How many rows had a blank label, and took the one above.
    pub filled_down: u64,
    /// What the user should be warned of.
    pub doubts: Vec<Doubt>,
}

/// The shape of a log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// Rolls one after the other, on any number of lines.
    #[default]
    List,
    /// Rows whose columns each have a [`Role`].
    Table,
    /// Lines such as `Roll: 3 + 4 = 7`, among sentences.
    Transcript,
    /// Lines such as `3d6 (4, 1, 6)`, among other chat.
    Bot,
    /// The JSON that `dice-cli` writes.
    Json,
}

/// A column, with what was made of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ColumnRole {
    /// Its heading, or else its position in words.
    pub name: String,
    /// What it holds.
    pub role: Role,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Rolls, which are read.
    Rolls,
    /// The faces of a tally, which are read.
    Faces,
    /// How often each face came up, which is read.
    Counts,
    /// Labels that tell dice apart, which are read.
    Labels,
    /// Totals of the rolls. Those of a craps throw are checked against its faces.
    Totals,
    /// Numbers that count the rows.
    RowNumbers,
    /// Numbers whose heading says that they are something else, such as `Game` or `user_id`.
    Bookkeeping,
    /// Numbers that only rise, or go round in a cycle, as rolls do not.
    Pattern,
    /// Dates, fractions and the like.
    NotWhole,
    /// Words.
    Text,
    /// Nothing.
    Empty,
    /// Numbers that the user did not ask for.
    NotChosen,
}

/// Why a row, or a cell of a row, was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Skipped {
    /// A row above the rolls, other than the header.
    Title,
    /// The row of headings, or a repeat of it.
    Header,
    /// A line that starts with `#`.
    Comment,
    /// A line of a transcript that tells of no roll.
    Sentence,
    /// A row that has nothing where the rolls are.
    NoRoll,
    /// A row such as `Total` that cannot be more rolls.
    Footer,
    /// The first cell of a list's line, such as `12.` or `red:`.
    LineLabel,
    /// A row of a table above or below that of the rolls.
    OtherTable,
    /// A cell of a summary beside the rolls.
    Summary,
    /// A cell that the user asked to skip.
    OnRequest,
    /// A cell or a row that could not be read, if the user asked to skip those.
    Bad,
}

impl Role {
    /// Whether the rolls come from it.
    pub fn is_read(self) -> bool {
        matches!(self, Self::Rolls | Self::Faces | Self::Counts | Self::Labels)
    }
}

impl Account {
    /// Counts so many more that were skipped.
    #[inline]
    pub fn skip(&mut self, reason: Skipped, count: u64) {
        if count > 0 {
            *self.skipped.entry(reason).or_default() += count;
        }
    }
}
