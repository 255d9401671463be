//! Whether a log is a list, a table or a transcript.

use crate::cell::{Cell, is_joined_pair};
use crate::column::{Column, arguments};
use crate::head::Head;
use crate::rows::{Row, SPACE};
use crate::{Doubt, Error, Form, Options};

/// Rows of up to this many rolls may be so many dice; longer ones are a list that was wrapped.
const MAX_DICE_IN_A_ROW: usize = 4;

/// What a log is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Each die's faces.
    Dice,
    /// Throws of two dice, which may be tallied.
    Throws,
    /// Throws of two dice, in their order.
    Replay,
}

/// Whether a line starts with what may be a label, such as `12.` or `Rolls:`.
fn starts_marked(row: &Row) -> bool {
    let first = row.cell(0);
    row.len() > 1 && (first.ends_with(['.', ':']) || (first.ends_with(')') && !first.contains('(')))
}

/// Whether `12.` at the start of a line numbers it, and is not a roll with a mark after it.
pub(crate) fn numbers_its_lines(rows: &[Row]) -> bool {
    let marked = rows.iter().filter(|row| starts_marked(row));
    let numbers: Vec<i64> = marked.filter_map(|row| Cell::of(row.cell(0)).whole()).collect();
    let rises = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
    let is_alone = |row: &Row| numbers == [1] && !row.cell(1).ends_with('.');
    match rows {
        [row] => is_alone(row),
        _ => 2 * numbers.len() > rows.len() && 4 * rises >= 3 * (numbers.len() - 1),
    }
}

impl Head {
    /// Whether a list's line starts with a label. A bare word counts only where `words` allows.
    pub(crate) fn has_label(&self, row: &Row, words: bool) -> bool {
        let first = row.cell(0);
        if starts_marked(row) {
            return !first.ends_with('.')
                || !Cell::of(first).holds_rolls()
                || self.numbers_its_lines;
        }
        row.len() > 1 && words && Cell::of(first) == Cell::Word && !first.contains(':')
    }

    pub(crate) fn form(
        &self,
        options: &Options,
        purpose: Purpose,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Form, Error> {
        let names_columns = options.named_columns().next().is_some() || options.tally;
        let is_long_line = self.rows.first().is_some_and(|row| row.is_part);
        let is_one_column = self.columns.len() == 1;
        Ok(if self.talk == Some(Form::Bot) {
            Form::Bot
        } else if self.talk == Some(Form::Transcript) && !names_columns {
            Form::Transcript
        } else if options.list || self.rows.is_empty() || (is_long_line && !names_columns) {
            Form::List
        } else if names_columns || self.face_headings.is_some() {
            Form::Table
        } else if self.has_bare_throws() {
            Form::List
        } else if self.header.is_some() {
            let has_runs = self.columns[0].count(|cell| cell == Cell::Several) > 0;
            let is_list = is_one_column && (purpose != Purpose::Dice || has_runs);
            if is_list { Form::List } else { Form::Table }
        } else {
            self.form_with_no_header(purpose, doubts)?
        })
    }

    /// `3 + 4` and `3-4 2-2`, whose words could line up with those of a title.
    fn has_bare_throws(&self) -> bool {
        let is_throw = |row: &&Row| {
            let has_operator =
                row.cells().any(|cell| cell.starts_with(['+', '(']) || cell == "–" || cell == "-");
            has_operator && is_joined_pair(row.joined(usize::from(self.has_label(row, false))))
                || (self.delimiter == SPACE && row.len() > 1 && row.cells().all(is_joined_pair))
        };
        2 * self.rows.iter().filter(is_throw).count() > self.rows.len()
    }

    fn form_with_no_header(
        &self,
        purpose: Purpose,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Form, Doubt> {
        let numeric: Vec<&Column> =
            self.columns.iter().filter(|column| column.holds_rolls()).collect();
        let rows = self.rows.len();
        // `1: 17` may be a line of a tally.
        let may_be_a_count = |row: &Row| row.len() == 2 && row.cell(0).ends_with(':') && rows > 1;
        if self.rows.iter().all(|row| self.has_label(row, false) && !may_be_a_count(row)) {
            return Ok(Form::List);
        }
        let is_other =
            |column: &Column| !column.holds_rolls() && 2 * column.filled() > rows && rows > 1;
        let is_numbered = numeric.len() > 1 && numeric[0].numbers_the_rows();
        if !numeric.is_empty() && (is_numbered || self.columns.iter().any(is_other)) {
            return Ok(Form::Table);
        }
        if purpose != Purpose::Dice || numeric.len() < 2 || numeric[0].holds_pairs() {
            return Ok(Form::List);
        }
        let filled = |row: &Row| row.count(Cell::holds_rolls);
        let has_holes = numeric[0].place == 0
            && self.rows.iter().any(|row| row.cells().take(filled(row)).any(str::is_empty));
        let is_grid = rows > 2
            && 2 * self.rows.iter().filter(|row| filled(row) == numeric.len()).count() > rows;
        let is_short_tally = numeric.len() == 2 && rows > 1 && numeric[0].counts_up();
        if is_short_tally
            || (has_holes && rows > 2)
            || (is_grid && numeric.len() <= MAX_DICE_IN_A_ROW)
        {
            return Ok(Form::Table);
        }
        if is_grid && rows >= numeric.len() {
            doubts.push(Doubt::Grid(arguments(numeric)));
        }
        Ok(Form::List)
    }
}
