//! Where the data of a table starts, and which row above it names the columns.

use crate::Options;
use crate::cell::Cell;
use crate::classes::FaceHeadings;
use crate::column::{Column, columns_of};
use crate::rows::{Row, SPACE};
use crate::vocabulary::{Heading, has_usual_name, is_title_word, summary_word};

/// A header is looked for within this many rows.
pub(crate) const MAX_TITLES: usize = 10;

/// A header that lists a die's faces, with the place of the row below it.
pub(crate) fn face_headings(rows: &[Row], options: &Options) -> Option<(usize, FaceHeadings)> {
    let titles = rows.iter().take_while(|row| row.count(Cell::holds_rolls) < 2).count();
    let mut top = rows.iter().enumerate().take(MAX_TITLES.min(titles + 1));
    let (place, headings) =
        top.find_map(|(place, row)| Some((place, FaceHeadings::of(row, rows.get(place + 1))?)))?;
    let (label, below) = (rows[place].cell(0), &rows[place + 1..]);
    let faces = headings.faces.len();
    let is_told_of_rolls = options.list || (!options.columns.is_empty() && !options.tally);
    let is_beyond_a_face = |number: &i64| !(1..=faces as i64).contains(number);
    // Rolls of 1, 2, 3 and 4 in a row are rare, but they happen.
    let is_header = match (headings.are_bare, headings.start) {
        (false, _) => true,
        (true, 0) if is_told_of_rolls => false,
        (true, 0) => {
            let mut numbers = below.iter().flat_map(|row| headings.numbers_in(row));
            options.tally || below.len() == 1 || numbers.any(|number| is_beyond_a_face(&number))
        }
        (true, _) => faces >= 6 || Heading::of(label) != Heading::Unknown || !is_told_of_rolls,
    };
    let counts = below.iter().find(|row| row.count(Cell::is_figure) > 0);
    let has_numbers = counts.is_some_and(|row| 2 * headings.numbers_in(row).len() > faces);
    (is_header && has_numbers).then_some((place + 1, headings))
}

pub(crate) fn may_be_summary(row: &Row) -> bool {
    row.cells().find(|cell| !cell.is_empty()).and_then(summary_word).is_some()
}

/// A row that could be data counts as data, so that it is refused with its line and not dropped.
pub(crate) fn start_of_data(rows: &[Row], delimiter: u8) -> usize {
    let columns = columns_of(rows);
    // The numbers of a long title must not pass for columns.
    let is_of_numbers =
        |column: &&Column| column.holds_rolls() && (column.filled() > 1 || rows.len() <= 2);
    let numeric: Vec<usize> =
        columns.iter().filter(is_of_numbers).map(|column| column.place).collect();
    let words = |row: &Row| row.count(|cell| cell == Cell::Word);
    let numbers = |row: &Row| row.count(Cell::is_figure);

    let is_one_column = 2 * rows.iter().filter(|row| row.len() == 1).count() > rows.len();
    let is_header = |row: &Row| {
        let named =
            numeric.iter().filter(|&&place| Cell::of(row.cell(place)) == Cell::Word).count();
        let is_believable = has_usual_name(row) || (named > 0 && row.len() > 1);
        let fits = named + 1 >= numeric.len() && named >= numeric.len().min(1);
        // Among spaces, the words of any title would fit.
        let is_split = if is_one_column { row.len() == 1 } else { delimiter != SPACE };
        numbers(row) == 0 && is_believable && fits && is_split
    };
    // Remarks such as `Year,2024` look like data, but a usual header below them shows that they are not.
    let top = || rows.iter().take(MAX_TITLES).take_while(|row| words(row) > 0);
    let usual_header = top().position(|row| is_header(row) && has_usual_name(row));
    if let Some(header) =
        usual_header.or_else(|| top().take_while(|row| numbers(row) == 0).position(is_header))
    {
        // Units, a rule or the real header may follow. Other words are a row with a bad cell.
        let is_unit =
            |cell: &str| cell.starts_with(['(', '[']) || !cell.contains(char::is_alphanumeric);
        let is_units = |row: &Row| {
            row.len() > 1
                && !row.joined(0).contains(char::is_numeric)
                && numeric.iter().all(|&place| is_unit(row.cell(place)))
        };
        let has_a_rolls_label = |row: &Row| {
            let is_alike = |other: &Row| numbers(other) > 0 && other.cell(0) == row.cell(0);
            !row.cell(0).is_empty() && rows.iter().any(is_alike)
        };
        let is_real_header = |row: &Row| {
            is_header(row)
                && !has_a_rolls_label(row)
                && (usual_header.is_none() || has_usual_name(row))
        };
        let below =
            rows[header + 1..].iter().take_while(|row| is_units(row) || is_real_header(row));
        return header + 1 + below.count();
    }
    let usual_words =
        rows.iter().rfind(|row| numbers(row) > 0 && !may_be_summary(row)).map_or(0, words);
    let is_title = |row: &&Row| {
        let cells = numeric.iter().map(|&place| Cell::of(row.cell(place)));
        let cells: Vec<Cell> = cells.filter(|&cell| cell != Cell::Blank).collect();
        let is_mostly_words = cells.first().is_none_or(|&first| first == Cell::Word)
            && 2 * cells.iter().filter(|&&cell| cell == Cell::Word).count() >= cells.len();
        numbers(row) == 0
            || (row.len() == 2 && row.cell(1).ends_with('s') && is_title_word(row.cell(1)))
            || (words(row) > usual_words && (is_mostly_words || row.cells().any(is_title_word)))
    };
    // pandas heads its index with nothing, and unnamed columns with their numbers.
    let has_pandas_header = rows.len() > 2
        && rows[0].cell(0).is_empty()
        && columns[0].counts_up()
        && columns[0].filled() + 1 == rows.len();
    rows.iter().take_while(is_title).count().max(has_pandas_header.into())
}

/// The columns' names, if this row is their header. A mere title fails to name them, or has words
/// to spare.
pub(crate) fn names_in(row: &Row, columns: &[Column], delimiter: u8) -> Option<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for cell in row.cells() {
        // Among spaces, `Die 1` is one name, and so is the whole line above a single column.
        let continues = delimiter == SPACE
            && (columns.len() == 1
                || Cell::of(cell).holds_rolls()
                || (cell.len() == 1 && row.len() > columns.len()));
        match names.last_mut().filter(|_| continues) {
            Some(name) => *name = format!("{name} {cell}"),
            None => names.push(cell.into()),
        }
    }
    // R leaves out the heading of its row names.
    if names.len() + 1 == columns.len() && columns[0].counts_up() && columns[0].filled() > 2 {
        names.insert(0, String::new());
    }
    let is_named = |column: &&Column| {
        names.get(column.place).is_some_and(|name| Cell::of(name) != Cell::Blank)
    };
    // A stray number does not make a column.
    let longest = columns.iter().map(Column::filled).max().unwrap_or(0);
    let is_stray = |column: &Column| column.place >= names.len() && 20 * column.filled() < longest;
    let mut numeric = columns.iter().filter(|column| column.holds_rolls() && !is_stray(column));
    let unnamed = numeric.clone().filter(|column| !is_named(column)).count();
    let reaches = |last: &Column| is_named(&last) || (last.place < names.len() && last.place > 1);
    let fits = unnamed <= 1 && numeric.next_back().map_or(has_usual_name(row), reaches);
    let has_spare_words = delimiter == SPACE && names.len() > columns.len() + 1;
    let has_rolls =
        !row.cell(0).is_empty() && names.iter().any(|name| Cell::of(name).holds_rolls());
    (fits && !has_spare_words && !has_rolls).then_some(names)
}
