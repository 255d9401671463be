//! Recorded craps rolls, for `craps --rolls` and `table --rolls`.

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::Path;

use craps_engine::Roll;

use super::cell::{Cell, craps_roll, is_joined, labelled_roll, pieces, roll_of};
use super::columns::{Column, check_no_rival, listed};
use super::names::TOTAL;
use super::records::{Record, SPACE};
use super::sample::Sample;
use super::{Log, Source, open};
use crate::failure::{Failure, Outcome};
use crate::text::shortened;

pub(crate) struct CrapsLog {
    /// The names of the columns that are read, if the log has columns.
    pub(crate) columns: Vec<String>,
    source: Source,
    log: Log,
    layout: Layout,
    line: u64,
    /// The rolls of the current line that have not been handed out.
    waiting: VecDeque<Roll>,
}

enum Layout {
    /// A roll on each line, or several such as `3-4 2-2`.
    Lines,
    /// The same, among the sentences of our own text.
    Transcript,
    /// Every number is a total.
    Totals,
    /// One column of rolls or one of each die's faces, and then perhaps one of totals.
    Columns(Vec<Column>),
}

impl CrapsLog {
    /// Opens a log that holds at least one roll.
    pub(crate) fn open(path: &Path, wanted: &[String]) -> Outcome<Self> {
        let (source, log) = open(path)?;
        let layout = match &log {
            Log::Json(_) => Layout::Lines,
            Log::Text(sample, _) => {
                Layout::of(sample, wanted).map_err(|problem| source.error(problem))?
            }
        };
        let columns = match &layout {
            Layout::Columns(columns) => columns.iter().map(|column| column.name.clone()).collect(),
            _ => Vec::new(),
        };
        let mut log = Self { columns, source, log, layout, line: 0, waiting: VecDeque::new() };
        let first = log.next_roll()?.ok_or_else(|| log.no_rolls())?;
        log.waiting.push_front(first);
        Ok(log)
    }

    pub(crate) fn next_roll(&mut self) -> Outcome<Option<Roll>> {
        while self.waiting.is_empty() && self.read_line()? {}
        Ok(self.waiting.pop_front())
    }

    /// A failure at the line of the latest roll.
    pub(crate) fn error(&self, problem: impl Display) -> Failure {
        self.source.error_at(self.line, problem)
    }

    fn no_rolls(&self) -> Failure {
        self.source.no_rolls(if let Log::Text(sample, _) = &self.log {
            sample.preamble.first()
        } else {
            None
        })
    }

    /// False at the end of the log.
    fn read_line(&mut self) -> Outcome<bool> {
        let read = match &mut self.log {
            Log::Json(log) => {
                let Some(object) = log.next_object()? else { return Ok(false) };
                self.line = log.line;
                let numbers: Vec<i64> =
                    object.faces.iter().flatten().copied().chain(object.total).collect();
                let roll = object.is_roll().then(|| {
                    roll_of(&numbers).ok_or_else(|| craps_engine::Error::Roll.to_string())
                });
                roll.transpose().map(|roll| self.waiting.extend(roll))
            }
            Log::Text(sample, records) => {
                if !records.advance()? {
                    return Ok(false);
                }
                self.line = records.record.line;
                self.layout.read(&records.record, sample, &mut self.waiting)
            }
        };
        read.map(|()| true).map_err(|problem| self.error(problem))
    }
}

impl Layout {
    fn of(sample: &Sample, wanted: &[String]) -> Result<Self, String> {
        if wanted.is_empty() && sample.is_transcript {
            return Ok(Self::Transcript);
        }
        let numeric = sample.numeric_columns();
        let is_numbered = numeric.len() > 1
            && (sample.numbers_the_rows(&numeric[0]) || sample.line_label().is_some());
        let is_bare = |row: &Record| is_one_spaced_roll(row) || row.cells().all(is_joined_roll);
        let has_header = sample.names.is_some()
            && sample.width() > 1
            && !(sample.delimiter == SPACE && sample.rows.iter().any(is_bare));
        let columns = if !wanted.is_empty() {
            sample.chosen(wanted)?
        } else if has_header || sample.has_text_column() {
            one_rolls_columns(sample, sample.roll_columns()?)?
        } else if is_numbered {
            one_rolls_columns(sample, numeric[1..].to_vec())?
        } else {
            return Self::of_bare_lines(sample);
        };
        match columns.len() {
            1..=3 => Ok(Self::Columns(columns)),
            _ => Err(which_columns(&columns)),
        }
    }

    fn of_bare_lines(sample: &Sample) -> Result<Self, String> {
        let numbers = |row: &Record| -> Vec<i64> {
            row.cells().flat_map(pieces).filter_map(|piece| piece.parse().ok()).collect()
        };
        if sample.rows.iter().all(|row| numbers(row).len() <= 3) {
            return Ok(Self::Lines);
        }
        if sample.rows.iter().flat_map(numbers).any(|number| number > 6) {
            return Ok(Self::Totals);
        }
        Err("its numbers could be totals or single faces; put one roll on each line, or join faces as in 3-4".into())
    }

    fn read(
        &self,
        record: &Record,
        sample: &Sample,
        rolls: &mut VecDeque<Roll>,
    ) -> Result<(), String> {
        let has_words =
            || record.cells().any(|cell| cell.chars().filter(|c| c.is_alphabetic()).count() > 1);
        match self {
            Self::Transcript => match labelled_roll(&record.joined()) {
                Some(roll) => rolls.push_back(one_roll([roll].into_iter())?),
                None if has_words() && !record.cells().any(|cell| cell == "+") => {}
                None => rolls.push_back(one_roll(record.cells())?),
            },
            _ if !sample.is_data(record) => {}
            Self::Columns(columns) => {
                sample.check_row(record, columns)?;
                let cells = columns.iter().map(|column| record.cell(column.place));
                let is_filled = |cell: &&str| Cell::of(cell) != Cell::Blank;
                // A column of totals only checks the faces before it.
                let has_faces = columns.len() == 1
                    || is_joined_roll(record.cell(columns[0].place))
                    || cells.clone().take(2).all(|cell| is_filled(&cell));
                match cells.filter(is_filled) {
                    filled if filled.clone().next().is_none() => {}
                    filled if has_faces => rolls.push_back(one_roll(filled)?),
                    _ => return Err("one die's face is missing".into()),
                }
            }
            Self::Totals => rolls.extend(each_a_roll(record)?),
            Self::Lines if record.cells().flat_map(pieces).all(is_joined) => {
                rolls.extend(each_a_roll(record)?)
            }
            Self::Lines
                if record.len() == 2
                    && sample.numeric.len() == 2
                    && record.cells().any(str::is_empty) =>
            {
                return Err("one die's face is missing".into());
            }
            Self::Lines => rolls.push_back(one_roll(record.cells())?),
        }
        Ok(())
    }
}

/// Puts the columns that make up a roll in order, with any total last.
fn one_rolls_columns(sample: &Sample, mut columns: Vec<Column>) -> Result<Vec<Column>, String> {
    columns.sort_by_key(|column| column.is_named(TOTAL));
    let has_total = columns.last().is_some_and(|last| last.is_named(TOTAL));
    let holds_pairs =
        |column: &Column| sample.column(column.place).any(|cell| cell == Cell::Several);
    let adds_up = || {
        sample
            .rows
            .iter()
            .all(|row| craps_roll(columns.iter().map(|column| row.cell(column.place))).is_some())
    };
    match &columns[..] {
        [first, _] if has_total && !holds_pairs(first) => Err(which_columns(&columns)),
        [_, _] if has_total => Ok(columns),
        [_] | [_, _] => check_no_rival(&columns).map(|()| columns),
        [_, _, _] if has_total || adds_up() => Ok(columns),
        _ => Err(which_columns(&columns)),
    }
}

fn which_columns(columns: &[Column]) -> String {
    format!(
        "a roll is one column, or one for each die; give --column for those of {}",
        listed(columns)
    )
}

fn is_joined_roll(cell: &str) -> bool {
    Cell::of(cell) == Cell::Several
}

/// `3 + 4`, whose three words can line up with those of a title.
fn is_one_spaced_roll(row: &Record) -> bool {
    row.len() >= 3 && ["+", "-"].contains(&row.cell(1)) && craps_roll(row.cells()).is_some()
}

fn each_a_roll(record: &Record) -> Result<Vec<Roll>, String> {
    record.cells().flat_map(pieces).map(|piece| one_roll([piece].into_iter())).collect()
}

fn one_roll<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Result<Roll, String> {
    craps_roll(cells.clone()).ok_or_else(|| {
        let text = shortened(&cells.collect::<Vec<_>>().join(" "), 30);
        format!("\"{text}\" is not a roll: {}", craps_engine::Error::Roll)
    })
}
