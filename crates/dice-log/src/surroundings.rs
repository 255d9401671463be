//! What shares a sheet with the rolls: other tables above or below them, and a summary at their side.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use crate::Doubt;
use crate::cell::Cell;
use crate::column::{Column, columns_of};
use crate::rows::Row;
use crate::vocabulary::{Heading, has_usual_name, summary_word};

/// A summary has a row for each face of a d100, and a few more.
const MAX_SUMMARY_ROWS: usize = 110;
const LONG_LOG_ROWS: usize = 900;
/// Fewer rows of figures above a header are remarks, which are titles.
const MIN_TABLE_ROWS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Surroundings {
    /// The lines of the table that is read.
    pub(crate) lines: RangeInclusive<u64>,
    /// The columns of a summary beside it, down to its last line.
    summary: Range<usize>,
    summary_ends: u64,
    pub(crate) doubt: Option<Doubt>,
}

impl Surroundings {
    pub(crate) const NONE: Self =
        Self { lines: 0..=u64::MAX, summary: 0..0, summary_ends: 0, doubt: None };

    /// Takes the longest table for the rolls, if the others only sum up or describe.
    pub(crate) fn likeliest(rows: &[Row], is_cut: bool) -> Self {
        let tables = tables_in(rows);
        let last = tables.len() - 1;
        let length = |&table: &usize| (is_cut && table == last, tables[table].len());
        let main = (0..tables.len()).max_by_key(length).unwrap_or(last);
        let others = || {
            let others = tables.iter().enumerate().filter(|&(table, _)| table != main);
            others.map(|(_, table)| &rows[table.clone()])
        };
        if !others().all(is_summary) {
            return Self::of_table(rows, 0..rows.len());
        }
        let doubt = others()
            .find(|table| may_hold_rolls(table))
            .map(|table| Doubt::OtherTable { lines: table[0].line..=table[table.len() - 1].line });
        Self { doubt, ..Self::of_table(rows, tables[main].clone()) }
    }

    /// Each table by itself, for a user who names its columns.
    pub(crate) fn of_each_table(rows: &[Row]) -> impl Iterator<Item = Self> {
        tables_in(rows).into_iter().map(|table| Self::of_table(rows, table))
    }

    fn of_table(rows: &[Row], table: Range<usize>) -> Self {
        let first = if table.start == 0 { 0 } else { rows[table.start].line };
        let last = rows.get(table.end).map_or(u64::MAX, |next| next.line - 1);
        let rows = &rows[table];
        let summary = summary_beside(rows).unwrap_or_default();
        let is_in_it = |row: &&Row| summary.clone().any(|place| !row.cell(place).is_empty());
        let summary_ends = rows.iter().rfind(is_in_it).map_or(0, |row| row.line);
        Self { lines: first..=last, summary, summary_ends, doubt: None }
    }

    /// Takes the summary out of a row, and returns how many cells it had there.
    #[inline]
    pub(crate) fn clear_summary(&self, row: &mut Row) -> u64 {
        if row.line > self.summary_ends { 0 } else { row.clear(&self.summary) }
    }

    /// The rows of the table that is read, without the summary.
    pub(crate) fn cleared(&self, rows: &[Row]) -> Vec<Row> {
        let mut rows: Vec<Row> =
            rows.iter().filter(|row| self.lines.contains(&row.line)).cloned().collect();
        rows.retain_mut(|row| self.clear_summary(row) == 0 || row.len() > 0);
        rows
    }
}

fn has_figures(row: &Row) -> bool {
    row.count(Cell::is_figure) > 0
}

/// A table starts with words below figures, if they are set apart and head the figures below them.
fn tables_in(rows: &[Row]) -> Vec<Range<usize>> {
    let gap = |place: usize| rows[place].line - rows[place - 1].line;
    let usual_gap = (1..rows.len()).map(gap).min().unwrap_or(1);
    let mut starts = vec![0];
    let (mut figure_rows, mut words_from) = (0, None);
    for (place, row) in rows.iter().enumerate() {
        if !has_figures(row) {
            words_from.get_or_insert(place);
            continue;
        }
        if let Some(start) = words_from.take() {
            let header = &rows[place.saturating_sub(1)];
            let is_table = figure_rows >= MIN_TABLE_ROWS
                || (figure_rows == 2
                    && rows[start - 1].count(Cell::is_figure) > 1
                    && gap(start) > usual_gap
                    && has_usual_name(header));
            let is_repeat =
                |earlier: &Row| earlier.joined(0).eq_ignore_ascii_case(header.joined(0));
            let is_apart = || gap(start) > usual_gap || has_usual_name(header);
            if is_table && is_apart() && heads(header, row) && !rows[..start].iter().any(is_repeat)
            {
                starts.push(start);
                figure_rows = 0;
            }
        }
        figure_rows += 1;
    }
    let ends = starts.iter().skip(1).copied().chain([rows.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// The first column may have no heading, as that of row numbers often has not.
fn heads(header: &Row, row: &Row) -> bool {
    let mut figures = (1..row.len()).filter(|&place| Cell::of(row.cell(place)).is_figure());
    figures.all(|place| Cell::of(header.cell(place)) == Cell::Word)
}

/// The columns of a table's figures, named by the words above them.
fn named_columns(table: &[Row]) -> Vec<Column> {
    let start = table.iter().position(has_figures).unwrap_or(0);
    let mut columns = columns_of(&table[start..]);
    if let Some(header) = table[..start].last() {
        Column::give_names(&mut columns, &header.cells().map(String::from).collect::<Vec<_>>());
    }
    columns.retain(|column| column.filled() > 0);
    columns
}

/// It is short, each row has a name or a face of its own, and no column is headed as rolls.
fn is_summary(table: &[Row]) -> bool {
    let columns = named_columns(table);
    let [key, rest @ ..] = &columns[..] else { return false };
    let keys = table.iter().filter(|row| has_figures(row)).map(|row| row.cell(key.place));
    let is_of_rolls = |column: &Column| {
        column.heading.names_rolls() && column.holds_rolls() && !column.name.ends_with('s')
    };
    table.len() <= MAX_SUMMARY_ROWS
        && !rest.is_empty()
        && are_distinct(keys)
        && (key.holds_words() || (key.is_a_range() && !rest.iter().any(is_of_rolls)))
}

/// Numbered rows of whole numbers could be another die's, unless a heading says what they are.
fn may_hold_rolls(table: &[Row]) -> bool {
    let columns = named_columns(table);
    let is_unexplained = |column: &Column| {
        column.holds_rolls() && !matches!(column.heading, Heading::Count | Heading::Aside)
    };
    columns[0].heading != Heading::Face && columns[1..].iter().any(is_unexplained)
}

fn are_distinct<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    cells.all(|cell| seen.insert(cell))
}

/// Whether the rows are more than one table, or have a summary beside them.
pub(crate) fn are_in_parts(rows: &[Row]) -> bool {
    summary_beside(rows).is_some() || tables_in(rows).len() > 1
}

/// Short columns beside the rolls, which label their figures.
fn summary_beside(rows: &[Row]) -> Option<Range<usize>> {
    let columns = columns_of(rows);
    let longest = columns.iter().filter(|column| column.holds_rolls()).map(Column::filled).max()?;
    let is_short = |column: &Column| column.filled() <= (2 * longest / 3).min(MAX_SUMMARY_ROWS);
    let opens_summary = |pair: &[Column]| {
        pair.iter().all(|column| is_short(column) && column.filled() > 0)
            && (labels_figures(rows, &columns, &pair[0], &pair[1])
                || heads_one_figure(rows, &pair[0]))
    };
    let start = columns.windows(2).position(opens_summary)?;
    Some(start..start + columns[start..].iter().take_while(|column| is_short(column)).count())
}

/// As `Mean` does, where a summary runs across the page. Max and Min may be people.
fn heads_one_figure(rows: &[Row], column: &Column) -> bool {
    let heading = rows.iter().map(|row| row.cell(column.place)).find(|cell| !cell.is_empty());
    let word = heading.and_then(summary_word).filter(|word| !["max", "min"].contains(word));
    word.is_some() && column.filled() == 2
}

fn labels_figures(rows: &[Row], columns: &[Column], labels: &Column, figures: &Column) -> bool {
    let with_figures = rows.iter().filter(|row| Cell::of(row.cell(figures.place)).is_figure());
    let texts: Vec<&str> = with_figures.map(|row| row.cell(labels.place)).collect();
    let words = texts.iter().filter(|text| Cell::of(text) == Cell::Word).count();
    let is_set_apart = labels.place > 0 && columns[labels.place - 1].filled() == 0;
    let are_names = words >= MIN_TABLE_ROWS - usize::from(is_set_apart)
        || texts.iter().any(|text| summary_word(text).is_some());
    let are_faces = labels.wholes.len() > MIN_TABLE_ROWS
        && labels.counts_up()
        && are_counts(rows, columns, labels, figures);
    (are_names || are_faces) && are_distinct(texts.into_iter())
}

/// Beside numbers that count up, they could also be the rolls of another die.
fn are_counts(rows: &[Row], columns: &[Column], labels: &Column, figures: &Column) -> bool {
    let is_headed = |column: &Column, headings: &[Heading]| {
        let mut cells = rows.iter().map(|row| row.cell(column.place));
        cells.any(|cell| Cell::of(cell) == Cell::Word && headings.contains(&Heading::of(cell)))
    };
    let sum: i128 = figures.wholes.iter().map(|&count| i128::from(count)).sum();
    // They may count the rolls of several columns together.
    let is_of = |column: &Column| {
        column.filled() > figures.filled()
            && sum.checked_rem(column.wholes.len() as i128) == Some(0)
    };
    // The rolls that they count may go on below these rows.
    let is_long = rows.len() > LONG_LOG_ROWS;
    !figures.holds_rolls()
        || is_headed(labels, &[Heading::Face, Heading::Value])
        || is_headed(figures, &[Heading::Count, Heading::Total, Heading::Aside])
        || (!is_headed(labels, &[Heading::Index]) && (is_long || columns.iter().any(is_of)))
}
