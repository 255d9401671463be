//! Logs of rolls, as people keep them. **This crate is internal**, and may change in any release.
//!
//! It has one rule: every cell that holds a number is either read, or passed over for a reason that
//! the [`Account`] states. Where the reason is in doubt, it refuses or warns with a [`Doubt`].

mod account;
mod bad_cells;
mod bot;
mod cell;
mod classes;
mod column;
mod comments;
mod dice;
mod error;
mod footers;
mod form;
mod head;
mod header;
mod json;
mod labels;
mod naming;
mod offer;
mod reader;
mod roles;
mod rows;
mod spellings;
mod surroundings;
mod throws;
mod transcript;
mod vocabulary;

pub use account::{Account, ColumnRole, Form, Role, Skipped};
pub use bad_cells::BadCells;
pub use classes::OpenClass;
pub use dice::{DiceLog, DiceRead, Entry, LoggedDie};
pub use error::{Doubt, Error, Problem};
pub use offer::Offer;
pub use throws::{Throw, ThrowLog};

/// What the user says outright of a log. Columns go by name, or by position from 1.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The columns of rolls, or of a tally's counts.
    pub columns: Vec<String>,
    /// The columns whose labels tell dice apart.
    pub by: Vec<String>,
    /// A tally's column of faces.
    pub faces: Option<String>,
    /// Cells that stand for no roll.
    pub skip: Vec<String>,
    /// So does any cell that cannot be read.
    pub skip_bad: bool,
    /// It is a tally.
    pub tally: bool,
    /// Every number is a roll of one die.
    pub list: bool,
    /// All the dice that are read count as one.
    pub pool: bool,
}

impl Options {
    /// Whatever the case of its letters, or the way that its number is written.
    #[inline]
    fn skips(&self, cell: &str) -> bool {
        let is_same_number = |skipped: &str| {
            skipped.parse().is_ok_and(|number| cell::Cell::of(cell) == cell::Cell::Whole(number))
        };
        self.skip.iter().any(|skip| skip.eq_ignore_ascii_case(cell) || is_same_number(skip))
    }

    /// The columns that the user named, for any purpose.
    fn named_columns(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().chain(&self.by).chain(&self.faces)
    }
}
