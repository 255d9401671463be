//! The shape of a log, learnt from its head: its delimiter, its header and where its data starts.

use super::Source;
use super::cell::{Cell, labelled_roll};
use super::names::{NOTES, is_usual_name, plain};
use super::records::{Record, Records, SPACE};

const MAX_RECORDS: usize = 1000;
/// Titles and remarks above a header are looked for within this many records.
const MAX_PREAMBLE: usize = 10;
/// Words that mark a line such as `100 rolls` as a title, and not a roll with a note.
const TITLE_WORDS: &[&str] = &["rolls", "throws", "dice", "die", "log"];
/// First cells of the summary rows under a table.
const FOOTERS: &[&str] = &[
    "total",
    "totals",
    "grand total",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "min",
    "max",
    "count",
];

pub(super) struct Sample {
    pub(super) delimiter: u8,
    /// Whether it has lines such as `Roll: 3 + 4 = 7`.
    pub(super) is_transcript: bool,
    /// The records above the data, among them any header.
    pub(super) preamble: Vec<Record>,
    /// The columns' names, if there is a header.
    pub(super) names: Option<Vec<String>>,
    pub(super) rows: Vec<Record>,
    /// The columns that mostly hold what could be rolls.
    pub(super) numeric: Vec<usize>,
}

fn count_cells(record: &Record, test: impl Fn(Cell) -> bool) -> usize {
    record.cells().filter(|cell| test(Cell::of(cell))).count()
}

fn has_value(record: &Record) -> bool {
    count_cells(record, Cell::is_value) > 0
}

fn is_title_word(cell: &str) -> bool {
    let is_year = matches!(Cell::of(cell), Cell::Whole(1900..2200));
    is_year || TITLE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

fn texts(record: &Record) -> usize {
    count_cells(record, |cell| cell == Cell::Text)
}

impl Sample {
    /// `is_cut` says that the file goes on, so the last record may be incomplete.
    pub(super) fn of(head: &[u8], is_cut: bool) -> Self {
        let read = |delimiter: u8| {
            let mut reader = Records::new(head, delimiter, Source(String::new()));
            // Errors are left for the real reading to report.
            let records =
                std::iter::from_fn(|| reader.advance().ok()?.then(|| reader.record.clone()));
            let mut records: Vec<Record> = records.take(MAX_RECORDS).collect();
            records.truncate(records.len().saturating_sub(usize::from(is_cut)));
            (delimiter, records)
        };
        let splits_most_rows = |(_, records): &(u8, Vec<Record>)| {
            let split =
                records.iter().filter(|record| record.len() > 1 && has_value(record)).count();
            let has_digit = |record: &&Record| {
                record.cells().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
            };
            // Rows may leave off their empty cells, so that only the header shows the delimiter.
            let splits_header = records
                .first()
                .is_some_and(|first| first.len() > 1 && first.cells().any(is_usual_name));
            let is_spaced = records.iter().any(|record| {
                Cell::of(record.cell(0)) == Cell::Several && record.cell(0).contains(' ')
            });
            (split > 0 && 2 * split >= records.iter().filter(has_digit).count())
                || (splits_header && !is_spaced)
        };
        let is_transcript = String::from_utf8_lossy(head).lines().take(MAX_RECORDS).any(|line| {
            labelled_roll(line)
                .is_some_and(|roll| roll.contains(['+', '-']) || line.starts_with("Roll:"))
        });
        let delimiters: &[u8] = if is_transcript { b"" } else { b"\t;,|" };
        let (delimiter, mut rows) = delimiters
            .iter()
            .map(|&delimiter| read(delimiter))
            .find(splits_most_rows)
            .unwrap_or_else(|| read(SPACE));
        // The numbers of a long title must not pass for columns.
        let mut numeric = numeric_columns(&rows);
        numeric.retain(|&place| {
            rows.len() <= 2 || rows.iter().filter(|row| row.len() > place).count() > 1
        });
        let header = evident_header(&rows, &numeric, delimiter);
        // A row of units or of dashes may lie between the header and the data.
        let is_units = |row: &&Record| {
            row.len() > 1 && !row.cells().any(|cell| cell.contains(char::is_numeric))
        };
        let start = header.map_or_else(
            || likely_start(&rows, &numeric),
            |header| header + 1 + rows[header + 1..].iter().take_while(is_units).count(),
        );
        let header = header.or_else(|| rows[..start].iter().rposition(|row| texts(row) > 0));
        let preamble: Vec<Record> = rows.drain(..start).collect();
        let numeric = numeric_columns(&rows);
        let mut sample = Self { delimiter, is_transcript, preamble, names: None, rows, numeric };
        sample.names = header.and_then(|header| sample.names_in(&sample.preamble[header]));
        sample.rows = sample.rows.iter().filter(|row| sample.is_data(row)).cloned().collect();
        sample.numeric = numeric_columns(&sample.rows);
        sample
    }

    /// False for what is above the data, a header that is repeated, and a row of totals.
    #[inline]
    pub(super) fn is_data(&self, record: &Record) -> bool {
        if self.preamble.last().is_some_and(|last| record.line <= last.line)
            || self.preamble.iter().any(|above| record.cells().eq(above.cells()))
        {
            return false;
        }
        let (place, first) =
            record.cells().enumerate().find(|(_, cell)| !cell.is_empty()).unwrap_or_default();
        let is_note = || {
            self.names
                .as_ref()
                .and_then(|names| names.get(place))
                .is_some_and(|name| NOTES.contains(&plain(name).as_str()))
        };
        first.len() < 3
            || !FOOTERS
                .iter()
                .any(|footer| footer.eq_ignore_ascii_case(first.trim_end_matches(':')))
            || is_note()
    }

    /// The mark with which every row is numbered, as in `1.`, `1)` or `1:`.
    pub(super) fn line_label(&self) -> Option<char> {
        ['.', ')', ':'].into_iter().find(|&mark| {
            !self.rows.is_empty()
                && self.rows.iter().all(|row| row.len() > 1 && row.cell(0).ends_with(mark))
        })
    }

    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(Record::len).max().unwrap_or(0)
    }

    pub(super) fn column(&self, place: usize) -> impl Iterator<Item = Cell> {
        self.rows.iter().map(move |row| Cell::of(row.cell(place)))
    }

    /// Whether most rows have text, such as a date, in the same place.
    pub(super) fn has_text_column(&self) -> bool {
        let is_text = |place: usize| {
            2 * self
                .column(place)
                .filter(|cell| matches!(cell, Cell::Text | Cell::Fractional))
                .count()
                > self.rows.len()
        };
        self.rows.len() > 1 && !self.numeric.is_empty() && (0..self.width()).any(is_text)
    }

    fn names_in(&self, header: &Record) -> Option<Vec<String>> {
        let &last = self.numeric.last()?;
        let mut names: Vec<String> = Vec::new();
        for cell in header.cells() {
            // Among spaces, `Die 1` is one name, and so is the whole line above a single column.
            let continues = self.delimiter == SPACE
                && (self.width() == 1 || Cell::of(cell).is_value() || cell.len() == 1);
            match names.last_mut().filter(|_| continues) {
                Some(name) => *name = format!("{name} {cell}"),
                None => names.push(cell.into()),
            }
        }
        let named = self
            .numeric
            .iter()
            .filter(|&&place| names.get(place).is_some_and(|name| !name.is_empty()))
            .count();
        // A title that is not a header fails to name the columns, or has words to spare.
        let fits = names.len() > last && named + 1 >= self.numeric.len() && !names[last].is_empty();
        let spare_words = self.delimiter == SPACE && names.len() > self.width() + 1;
        (fits && !spare_words).then_some(names)
    }
}

fn numeric_columns(records: &[Record]) -> Vec<usize> {
    let mut votes: Vec<(usize, usize)> = Vec::new();
    for record in records.iter().filter(|record| has_value(record)) {
        votes.resize(votes.len().max(record.len()), (0, 0));
        for ((values, others), cell) in votes.iter_mut().zip(record.cells().map(Cell::of)) {
            *values += usize::from(cell.is_value());
            *others += usize::from(matches!(cell, Cell::Text | Cell::Fractional));
        }
    }
    (0..votes.len()).filter(|&place| votes[place].0 >= votes[place].1.max(1)).collect()
}

/// Where the header is, if a record near the top is plainly one. Remarks such as `Year,2024` look
/// like data, but a header below them shows that they are not.
fn evident_header(records: &[Record], numeric: &[usize], delimiter: u8) -> Option<usize> {
    let is_one_column =
        2 * records.iter().filter(|record| record.len() == 1).count() > records.len();
    let numeric = if is_one_column { &[0] } else { numeric };
    let top = records.iter().take(MAX_PREAMBLE).take_while(|record| texts(record) > 0).enumerate();
    let candidates: Vec<(usize, &Record)> = top
        .filter(|(_, record)| {
            !has_value(record) && (delimiter != SPACE || (is_one_column && record.len() == 1))
        })
        .collect();
    let names_every_column = |record: &Record| {
        !numeric.is_empty()
            && numeric.iter().all(|&place| Cell::of(record.cell(place)) == Cell::Text)
    };
    let has_usual_name =
        |record: &Record| names_every_column(record) && record.cells().any(is_usual_name);
    let usual = candidates.iter().rfind(|(_, record)| has_usual_name(record));
    usual
        .or_else(|| {
            candidates.iter().rfind(|(_, record)| record.len() > 1 && names_every_column(record))
        })
        .map(|&(place, _)| place)
}

/// Where the data starts when no header shows it. A doubtful record counts as data, so that it is
/// refused with its line and not dropped.
fn likely_start(records: &[Record], numeric: &[usize]) -> usize {
    let in_numeric = |record: &Record| {
        numeric
            .iter()
            .map(|&place| Cell::of(record.cell(place)))
            .filter(|&cell| cell != Cell::Blank)
            .collect::<Vec<_>>()
    };
    let usual_texts = records.iter().rfind(|record| has_value(record)).map_or(0, texts);
    let is_data = |record: &Record| {
        let cells = in_numeric(record);
        let words = cells.iter().filter(|&&cell| cell == Cell::Text).count();
        let reads_as_title = texts(record) > usual_texts && record.cells().any(is_title_word);
        match cells.first() {
            None => count_cells(record, |cell| cell == Cell::Fractional) > 0,
            Some(Cell::Text) => 2 * words < cells.len() && !reads_as_title,
            Some(_) => !reads_as_title,
        }
    };
    records.iter().position(is_data).unwrap_or(records.len())
}
