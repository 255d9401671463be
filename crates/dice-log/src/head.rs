//! The head of a log: its delimiter, its header and the first rows of its data.

use crate::bot::{are_a_bots, bot_rolls};
use crate::cell::{Cell, labelled_rolls};
use crate::classes::FaceHeadings;
use crate::column::{Column, columns_of, find};
use crate::comments::Comments;
use crate::form::numbers_its_lines;
use crate::header::{face_headings, may_be_summary, names_in, start_of_data};
use crate::rows::{Row, Rows, SPACE};
use crate::surroundings::{Surroundings, are_in_parts};
use crate::vocabulary::{has_usual_name, is_title_word};
use crate::{Doubt, Form, Options};

const MAX_ROWS: usize = 1000;
pub(crate) const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

pub(crate) struct Head {
    pub(crate) delimiter: u8,
    /// A transcript's form or a bot's, which show in the lines before they are split.
    pub(crate) talk: Option<Form>,
    pub(crate) comments: Comments,
    pub(crate) surroundings: Surroundings,
    /// The rows above the data.
    pub(crate) titles: Vec<Row>,
    /// The one of them that names the columns, and the faces in it if it is a row of those.
    pub(crate) header: Option<Row>,
    pub(crate) face_headings: Option<FaceHeadings>,
    /// The first rows of data, without any that might be a footer.
    pub(crate) rows: Vec<Row>,
    pub(crate) columns: Vec<Column>,
    pub(crate) numbers_its_lines: bool,
    /// Nearly all its rows are one cell.
    pub(crate) has_a_roll_a_line: bool,
}

impl Head {
    /// `is_cut` says that the log goes on, so the last row may be incomplete.
    pub(crate) fn of(bytes: &[u8], is_cut: bool, options: &Options) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let lines = text.split(['\n', '\r']);
        let of_bot = are_a_bots(lines.clone()).then(|| Self::of_bot(bytes, is_cut, options));
        if let Some(head) = of_bot.flatten() {
            return head;
        }
        let is_transcript = lines.into_iter().any(tells_of_a_roll);
        let split = |delimiter: u8| {
            let mut rows = first_rows(bytes, delimiter, is_cut);
            let comments = if is_transcript {
                Comments::default()
            } else {
                Comments::among(&rows, &options.by)
            };
            rows.retain(|row| !comments.include(row));
            rows.truncate(MAX_ROWS);
            (delimiter, comments, rows)
        };
        let mut delimited =
            DELIMITERS.into_iter().filter(|_| !is_transcript).map(|mark| split(mark as u8));
        let (delimiter, comments, rows) =
            delimited.find(|(.., rows)| is_well_split(rows)).unwrap_or_else(|| split(SPACE));

        let head = if is_transcript || options.list {
            Self::within(Surroundings::NONE, &rows, delimiter, options)
        } else {
            Self::of_sheet(&rows, delimiter, is_cut || rows.len() == MAX_ROWS, options)
        };
        Self { talk: is_transcript.then_some(Form::Transcript), comments, ..head }
    }

    /// Of the parts of a sheet, the likeliest that has the columns that the user named.
    fn of_sheet(rows: &[Row], delimiter: u8, is_cut: bool, options: &Options) -> Self {
        let within =
            |surroundings: Surroundings| Self::within(surroundings, rows, delimiter, options);
        let likeliest = within(Surroundings::likeliest(rows, is_cut));
        let has_named_columns = |head: &Self| {
            let is_there = |name: &String| {
                find(&head.columns, "", name).is_ok_and(|column| column.filled() > 0)
            };
            options.named_columns().all(is_there)
        };
        if has_named_columns(&likeliest) {
            return likeliest;
        }
        let others = Surroundings::of_each_table(rows).chain([Surroundings::NONE]);
        others.map(within).find(has_named_columns).unwrap_or(likeliest)
    }

    fn within(surroundings: Surroundings, rows: &[Row], delimiter: u8, options: &Options) -> Self {
        let mut rows = surroundings.cleared(rows);
        let (above_counts, face_headings) = face_headings(&rows, options).unzip();
        let start = above_counts.unwrap_or_else(|| start_of_data(&rows, delimiter));
        let titles: Vec<Row> = rows.drain(..start).collect();
        rows.retain(|row| !titles.iter().any(|title| title.cells().eq(row.cells())));
        if !rows.iter().all(may_be_summary) && (face_headings.is_none() || rows.len() > 2) {
            rows.retain(|row| !may_be_summary(row));
        }
        let mut columns = columns_of(&rows);
        // Of several rows that could be the header, such as names and their units, prefer usual names.
        let named =
            titles.iter().filter_map(|row| Some((row, names_in(row, &columns, delimiter)?)));
        let header = match face_headings {
            Some(_) => titles.last().map(|row| (row, row.cells().map(String::from).collect())),
            None => named.max_by_key(|(row, _)| delimiter != SPACE && has_usual_name(row)),
        };
        if let Some((_, names)) = &header {
            Column::give_names(&mut columns, names);
        }
        let (header, comments) = (header.map(|(row, _)| row.clone()), Comments::default());
        Self {
            delimiter,
            talk: None,
            comments,
            surroundings,
            titles,
            header,
            face_headings,
            numbers_its_lines: numbers_its_lines(&rows),
            has_a_roll_a_line: 4 * rows.iter().filter(|row| row.len() == 1).count()
                > 3 * rows.len(),
            rows,
            columns,
        }
    }

    /// A bot's lines have columns only for the user to name. None if those are not the bot's rolls.
    fn of_bot(bytes: &[u8], is_cut: bool, options: &Options) -> Option<Self> {
        let has_roll = |row: &Row, start: usize| bot_rolls(row.joined(start)).next().is_some();
        let split = |delimiter: u8| (delimiter, first_rows(bytes, delimiter, is_cut));
        let splits_outside_brackets = |(_, rows): &(u8, Vec<Row>)| {
            let is_split = |row: &Row| row.len() > 1 && !row.cell(0).contains(['(', '[']);
            !rows.is_empty() && rows.iter().filter(|row| has_roll(row, 0)).all(is_split)
        };
        let mut delimited = DELIMITERS.into_iter().map(|mark| split(mark as u8));
        let (delimiter, mut rows) =
            delimited.find(splits_outside_brackets).unwrap_or_else(|| split(SPACE));
        let has_header = rows.first().is_some_and(|row| !has_roll(row, 0));
        let header = has_header.then(|| rows.remove(0));
        let mut columns = columns_of(&rows);
        let names: Vec<String> = header.iter().flat_map(Row::cells).map(String::from).collect();
        Column::give_names(&mut columns, &names);
        let holds_them = |name: &String| {
            let opens_one = |row: &Row, place: usize| {
                bot_rolls(row.joined(place)).count() > bot_rolls(row.joined(place + 1)).count()
            };
            find(&columns, "", name).is_ok_and(|it| rows.iter().any(|row| opens_one(row, it.place)))
        };
        options.columns.iter().all(holds_them).then(|| Self {
            delimiter,
            talk: Some(Form::Bot),
            comments: Comments::default(),
            surroundings: Surroundings::NONE,
            titles: Vec::new(),
            header,
            face_headings: None,
            numbers_its_lines: false,
            has_a_roll_a_line: false,
            rows,
            columns,
        })
    }

    /// A title with a digit may be a damaged roll, unless something in it or below it says not.
    pub(crate) fn doubtful_title(&self) -> Option<Doubt> {
        let last = self.titles.last().filter(|last| !has_usual_name(last))?;
        let is_short = last.len() <= self.columns.len() + 1;
        let has_stray_digit = |cell: &str| {
            Cell::of(cell) != Cell::Date && cell.len() <= 3 && cell.contains(char::is_numeric)
        };
        let is_doubtful =
            is_short && last.cells().any(has_stray_digit) && !last.cells().any(is_title_word);
        let names_columns = self.header.is_some() && self.columns.len() > 1;
        (is_doubtful && !names_columns)
            .then(|| Doubt::SkippedRow { line: last.line, text: last.joined(0).into() })
    }
}

fn tells_of_a_roll(line: &str) -> bool {
    let before_colon = line.split(':').next().unwrap_or_default();
    !before_colon.contains(DELIMITERS)
        && !line.trim_start().starts_with('#')
        && labelled_rolls(line).any(|roll| Cell::of(roll).holds_rolls())
}

fn first_rows(bytes: &[u8], delimiter: u8, is_cut: bool) -> Vec<Row> {
    let mut reader = Rows::new(Box::new(bytes), delimiter);
    // Errors are left for the real reading to report.
    let rows = std::iter::from_fn(|| reader.advance().ok()?.then(|| reader.row.clone()));
    // A run of comments must not use up the rows.
    let mut plain = 0;
    let has_room = |row: &Row| {
        plain += usize::from(!row.starts_with_hash);
        plain <= MAX_ROWS
    };
    let mut rows: Vec<Row> = rows.take_while(has_room).collect();
    rows.truncate(rows.len().saturating_sub(usize::from(is_cut)));
    rows
}

fn is_well_split(rows: &[Row]) -> bool {
    let has_digit = |row: &&Row| {
        row.joined(0).ends_with(char::is_numeric)
            || row.cells().any(|cell| cell.starts_with(char::is_numeric))
    };
    let split = rows.iter().filter(|row| row.len() > 1 && row.count(Cell::holds_rolls) > 0).count();
    // Rows may leave off their empty cells, so that only the header shows the delimiter.
    let splits_header = rows.first().is_some_and(|first| first.len() > 1 && has_usual_name(first));
    let is_spaced = |row: &Row| Cell::of(row.cell(0)).holds_rolls() && row.cell(0).contains(' ');
    (split > 0 && 2 * split >= rows.iter().filter(has_digit).count())
        || (splits_header && !rows.iter().any(|row| row.len() == 1 && is_spaced(row)))
        || (split > 0 && are_in_parts(rows))
}
