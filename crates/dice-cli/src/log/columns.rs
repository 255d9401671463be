//! What each column of a log is for.

use std::collections::BTreeSet;

use super::cell::Cell;
use super::names::{BESIDE_THE_ROLLS, NOTES, ROLL, TOTAL, WHICH_DIE, is_name_of_a_die, plain};
use super::records::{Record, SPACE};
use super::sample::Sample;
use crate::text::shortened;

const MAX_COLUMNS: usize = 100;
/// No d6 could count up for this many rows, and a larger die hardly would.
const SURELY_COUNTING: usize = 7;

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) place: usize,
    pub(super) name: String,
}

impl Column {
    pub(super) fn is_named(&self, names: &[&str]) -> bool {
        names.contains(&plain(&self.name).as_str())
    }

    fn is_named_as_a_die(&self) -> bool {
        is_name_of_a_die(&self.name)
    }
}

/// `"Die 1", "Die 2"`.
pub(super) fn listed(columns: &[Column]) -> String {
    let names =
        columns.iter().take(12).map(|column| format!("\"{}\"", shortened(&column.name, 30)));
    names.chain((columns.len() > 12).then(|| "and more".into())).collect::<Vec<_>>().join(", ")
}

/// Refuses a column called `Roll` beside others, once it is known not to number the rows in order.
pub(super) fn check_no_rival(columns: &[Column]) -> Result<(), String> {
    match columns.iter().find(|column| columns.len() > 1 && column.is_named(ROLL)) {
        Some(column) => Err(format!(
            "column {:?} could be the rolls or their row numbers; give --column for each to read of {}",
            column.name,
            listed(columns)
        )),
        None => Ok(()),
    }
}

impl Sample {
    pub(super) fn column_at(&self, place: usize) -> Column {
        let name = self.names.as_ref().map(|names| names.get(place).cloned().unwrap_or_default());
        Column { place, name: name.unwrap_or_else(|| format!("column {}", place + 1)) }
    }

    pub(super) fn numeric_columns(&self) -> Vec<Column> {
        self.numeric.iter().map(|&place| self.column_at(place)).collect()
    }

    pub(super) fn all_columns(&self) -> Vec<Column> {
        (0..self.width().max(self.names.as_ref().map_or(0, Vec::len)))
            .map(|place| self.column_at(place))
            .collect()
    }

    /// The columns that `--column` names.
    pub(super) fn chosen(&self, wanted: &[String]) -> Result<Vec<Column>, String> {
        let all = self.all_columns();
        let find = |wanted: &String| {
            let matching = |alike: &dyn Fn(&str) -> bool| {
                all.iter().filter(|column| alike(&column.name)).collect::<Vec<_>>()
            };
            let exact = matching(&|name| name == wanted);
            let named = if exact.is_empty() {
                matching(&|name| plain(name) == plain(wanted))
            } else {
                exact
            };
            let by_position =
                wanted.parse::<usize>().ok().and_then(|position| all.get(position.checked_sub(1)?));
            match (&named[..], by_position) {
                (&[column], _) | ([], Some(column)) => Ok(column.clone()),
                ([], None) => {
                    Err(format!("--column {wanted:?} is not among its columns: {}", listed(&all)))
                }
                _ => Err(format!(
                    "several columns are called {wanted:?}; give --column a position, counted from 1"
                )),
            }
        };
        wanted.iter().map(find).collect()
    }

    pub(super) fn wholes(&self, column: &Column) -> Vec<i64> {
        self.column(column.place)
            .filter_map(|cell| if let Cell::Whole(number) = cell { Some(number) } else { None })
            .collect()
    }

    pub(super) fn is_distinct(&self, column: &Column) -> bool {
        let numbers = self.wholes(column);
        BTreeSet::from_iter(&numbers).len() == numbers.len()
    }

    /// Whether each number is one more than the last.
    pub(super) fn counts_up(&self, column: &Column) -> bool {
        let numbers = self.wholes(column);
        !numbers.is_empty()
            && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    }

    /// Whether the numbers could only be those of the rows, perhaps with gaps, restarts, or from
    /// the newest down or shuffled.
    pub(super) fn numbers_the_rows(&self, column: &Column) -> bool {
        let numbers = self.wholes(column);
        let steps = |step: i64| {
            numbers.windows(2).filter(|pair| pair[0].checked_add(step) == Some(pair[1])).count()
        };
        let span = numbers
            .iter()
            .max()
            .zip(numbers.iter().min())
            .map_or(0, |(high, low)| high.abs_diff(*low));
        let is_shuffle =
            numbers.len() > 20 && self.is_distinct(column) && span < 2 * numbers.len() as u64;
        numbers.len() >= SURELY_COUNTING
            && !column.is_named_as_a_die()
            && (5 * steps(1).max(steps(-1)) >= 4 * (numbers.len() - 1) || is_shuffle)
    }

    /// The columns that could hold rolls, a column of totals among them, or why that cannot be told.
    pub(super) fn roll_columns(&self) -> Result<Vec<Column>, String> {
        let (all, numeric) = (self.all_columns(), self.numeric_columns());
        if all.len() == 1 {
            return Ok(all);
        }
        let is_row_number = |column: &Column| {
            let opens_a_short_log = numeric.len() > 1
                && column.place == numeric[0].place
                && self.counts_up(column)
                && self.wholes(column)[0] <= 1;
            self.numbers_the_rows(column)
                || (opens_a_short_log && (column.is_named(ROLL) || column.is_named(&["count"])))
        };
        // A die's column is read even if it starts late, so that nothing is lost unseen.
        let is_late_die = |column: &Column| {
            column.is_named_as_a_die()
                && !column.is_named(WHICH_DIE)
                && self.column(column.place).all(|cell| cell != Cell::Text)
        };
        let is_beside = |column: &Column| {
            column.is_named(BESIDE_THE_ROLLS) || column.is_named(NOTES) || is_row_number(column)
        };
        let holds_rolls = |column: &&Column| {
            (self.numeric.contains(&column.place) || is_late_die(column)) && !is_beside(column)
        };
        let columns: Vec<Column> = all.iter().filter(holds_rolls).cloned().collect();
        let names_dice = |column: &&Column| {
            let names: BTreeSet<String> = self
                .rows
                .iter()
                .map(|row| plain(row.cell(column.place)))
                .filter(|name| !name.is_empty())
                .collect();
            let is_beside_rolls =
                columns.iter().any(|other| other.place != column.place && !other.is_named(TOTAL));
            column.is_named(WHICH_DIE)
                && is_beside_rolls
                && names.len() > 1
                && self.column(column.place).all(|cell| cell != Cell::Several)
        };
        if let Some(column) = all.iter().find(names_dice) {
            return Err(format!(
                "column {:?} seems to name several dice; give each a column of its own, or say with --column which to read",
                column.name
            ));
        }
        match &columns[..] {
            [] => Err(format!(
                "none of its columns looks like rolls; give --column with one of {}",
                listed(&all)
            )),
            [only] if numeric.len() == 1 && self.rows.len() > 2 && self.counts_up(only) => {
                Err(format!(
                    "its only column of whole numbers just counts up; give --column with one of {}",
                    listed(&all)
                ))
            }
            _ if columns.len() > MAX_COLUMNS => Err(format!(
                "it has more than the limit of {MAX_COLUMNS} columns of rolls; give --column"
            )),
            _ => Ok(columns),
        }
    }

    /// Refuses a row whose cells may have slipped out of their columns.
    #[inline]
    pub(super) fn check_row(&self, row: &Record, columns: &[Column]) -> Result<(), &'static str> {
        let beyond_header = self.names.as_ref().is_some_and(|names| {
            row.cells().skip(names.len()).any(|cell| Cell::of(cell).is_value())
        });
        if row.is_part {
            Err("a row of a table is limited to 32 KiB")
        } else if beyond_header {
            Err("there are more numbers than the header has columns")
        } else if self.numeric.first().is_some_and(|&first| {
            columns.iter().all(|column| first < column.place)
                && Cell::of(row.cell(first)) == Cell::Text
        }) {
            Err("there is text where the other rows start with a number; start a note with #")
        } else if self.delimiter == SPACE && columns.iter().any(|column| column.place >= row.len())
        {
            Err(
                "a cell is missing, and spaces do not show which; separate the columns with commas or tabs",
            )
        } else {
            Ok(())
        }
    }
}
