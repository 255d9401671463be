//! The evidence on one column: its heading, and its cells in the head of the log.

use std::collections::HashSet;

use dice_support::names::plain;

use crate::Error;
use crate::cell::Cell;
use crate::rows::Row;
use crate::vocabulary::Heading;

/// No d6 could count up for this many rows, and a larger die hardly would.
const SURELY_COUNTING: usize = 7;
/// Rolls hardly ever keep to a pattern for this many rows.
const SURELY_A_PATTERN: usize = 12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub(crate) place: usize,
    pub(crate) name: String,
    pub(crate) heading: Heading,
    /// How a user would type it.
    pub(crate) argument: String,
    /// Those that are not blank.
    cells: Vec<Cell>,
    pub(crate) wholes: Vec<i64>,
    /// How many of the cells are rolls, and how many words. They are asked for on every row.
    rolls: usize,
    words: usize,
}

/// Columns are only ever compared within one table.
impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

pub(crate) fn columns_of(rows: &[Row]) -> Vec<Column> {
    let mut columns: Vec<Column> =
        (0..rows.iter().map(Row::len).max().unwrap_or(0)).map(Column::at).collect();
    for row in rows {
        for (column, cell) in columns.iter_mut().zip(row.cells().map(Cell::of)) {
            column.cells.extend((cell != Cell::Blank).then_some(cell));
            column.rolls += usize::from(cell.holds_rolls());
            column.words += usize::from(cell == Cell::Word);
            if let Cell::Whole(number) = cell {
                column.wholes.push(number);
            }
        }
    }
    columns
}

/// The column that this field of the options names.
pub(crate) fn find<'a>(
    columns: &'a [Column],
    field: &'static str,
    name: &str,
) -> Result<&'a Column, Error> {
    let matching = |alike: &dyn Fn(&str) -> bool| -> Vec<&Column> {
        columns.iter().filter(|column| alike(&column.name)).collect()
    };
    let exact = matching(&|other| other == name);
    let named =
        if exact.is_empty() { matching(&|other| plain(other) == plain(name)) } else { exact };
    let by_position =
        name.parse::<usize>().ok().and_then(|position| columns.get(position.checked_sub(1)?));
    match (&named[..], by_position) {
        (&[column], _) | ([], Some(column)) => Ok(column),
        ([], None) => {
            let columns = columns.iter().map(|column| column.name.clone()).collect();
            Err(Error::NoSuchColumn { field, name: name.into(), columns })
        }
        _ => Err(Error::SameName { field, name: name.into() }),
    }
}

/// How a user would type each of these columns.
pub(crate) fn arguments<'a>(columns: impl IntoIterator<Item = &'a Column>) -> Vec<String> {
    columns.into_iter().map(|column| column.argument.clone()).collect()
}

impl Column {
    fn at(place: usize) -> Self {
        let (name, argument) = (format!("column {}", place + 1), (place + 1).to_string());
        Self { place, name, argument, ..Self::default() }
    }

    pub(crate) fn give_names(columns: &mut Vec<Self>, names: &[String]) {
        columns.extend((columns.len()..names.len()).map(Self::at));
        let mut seen = HashSet::new();
        let repeated: HashSet<&String> = names.iter().filter(|&name| !seen.insert(name)).collect();
        for (column, name) in columns.iter_mut().zip(names) {
            column.heading = Heading::of(name);
            if !name.is_empty() {
                column.name.clone_from(name);
            }
            // Any other name goes by its position, which is easier to type.
            let is_simple = name.starts_with(char::is_alphabetic)
                && name.len() <= 30
                && name.chars().all(|c| c.is_ascii_alphanumeric() || " _-".contains(c));
            if is_simple && !repeated.contains(name) {
                column.argument.clone_from(name);
            }
        }
    }

    pub(crate) fn filled(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn count(&self, test: impl Fn(Cell) -> bool) -> usize {
        self.cells.iter().filter(|&&cell| test(cell)).count()
    }

    /// Whether it has any such cells, and at least as many as others.
    pub(crate) fn is_mostly(&self, test: impl Fn(Cell) -> bool) -> bool {
        2 * self.count(test) >= self.filled().max(1)
    }

    pub(crate) fn holds_rolls(&self) -> bool {
        2 * self.rolls >= self.filled().max(1)
    }

    pub(crate) fn holds_words(&self) -> bool {
        2 * self.words >= self.filled().max(1)
    }

    pub(crate) fn holds_pairs(&self) -> bool {
        self.is_mostly(|cell| matches!(cell, Cell::Pair(..)))
    }

    pub(crate) fn is_distinct(&self) -> bool {
        self.wholes.iter().collect::<HashSet<_>>().len() == self.wholes.len()
    }

    pub(crate) fn highest(&self) -> i64 {
        self.wholes.iter().copied().max().unwrap_or(0)
    }

    fn span(&self) -> u64 {
        self.wholes.iter().min().map_or(0, |lowest| self.highest().abs_diff(*lowest))
    }

    /// Whether it has each number of a range once, in any order, as the faces of a tally do.
    pub(crate) fn is_a_range(&self) -> bool {
        self.is_distinct() && self.span().checked_add(1) == Some(self.wholes.len() as u64)
    }

    fn steps_of(&self, step: i64) -> usize {
        self.wholes.windows(2).filter(|pair| pair[0].checked_add(step) == Some(pair[1])).count()
    }

    pub(crate) fn counts_up(&self) -> bool {
        self.steps_of(1) + 1 == self.wholes.len()
    }

    /// Whether the numbers could only be those of the rows, perhaps with gaps or restarts, newest
    /// first or shuffled.
    pub(crate) fn numbers_the_rows(&self) -> bool {
        let rows = self.wholes.len();
        let is_shuffle = rows > 20 && self.is_distinct() && self.span() < 2 * rows as u64;
        rows >= SURELY_COUNTING
            && (5 * self.steps_of(1).max(self.steps_of(-1)) >= 4 * (rows - 1) || is_shuffle)
    }

    /// Whether the numbers never fall, or repeat in a cycle, as those of games and players do.
    pub(crate) fn keeps_to_a_pattern(&self) -> bool {
        let numbers = &self.wholes;
        let repeats_after = |period: usize| numbers[period..] == numbers[..numbers.len() - period];
        numbers.len() >= SURELY_A_PATTERN
            && (numbers.is_sorted() || (2..=numbers.len() / 3).any(repeats_after))
    }
}
