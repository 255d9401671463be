//! Streaming a log through its roles. This is the only place where a row is skipped.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{BufRead, BufReader, Cursor, Read};

use dice_support::names::is_within_a_slip;

use crate::cell::{Cell, labelled_rolls};
use crate::column::{Column, flags};
use crate::head::{DELIMITERS, Head};
use crate::json::JsonLog;
use crate::layout::{Purpose, has_label};
use crate::names::{Heading, summary_word};
use crate::rows::{Row, Rows, SPACE};
use crate::{Account, ColumnRole, Doubt, Error, Form, Options, Problem, Role, Skipped, roles};

const HEAD_BYTES: u64 = 1 << 17;
/// More warnings of one kind of row would add nothing.
const MAX_DOUBTS: usize = 10;
const MAX_DICE: usize = 10_000;

pub(crate) type Input<'a> = Box<dyn BufRead + 'a>;

pub(crate) enum Log<'a> {
    Json(Box<JsonLog<'a>>),
    Text(Box<Reader<'a>>),
}

pub(crate) fn open<'a>(
    mut text: impl Read + 'a,
    options: &Options,
    purpose: Purpose,
) -> Result<Log<'a>, Error> {
    let mut start = Vec::new();
    text.by_ref().take(HEAD_BYTES).read_to_end(&mut start)?;
    if start.contains(&0) {
        return Err(Error::NotText);
    }
    let is_json = start.trim_ascii_start().starts_with(b"{");
    let head = (!is_json).then(|| Head::of(&start, start.len() as u64 == HEAD_BYTES));
    let input: Input = Box::new(BufReader::with_capacity(1 << 16, Cursor::new(start).chain(text)));
    match head {
        Some(head) => Ok(Log::Text(Box::new(Reader::new(head, input, options, purpose)?))),
        None if !options.by.is_empty() || options.faces.is_some() => Err(Error::NoColumns),
        None => Ok(Log::Json(Box::new(JsonLog::new(input)?))),
    }
}

pub(crate) struct Reader<'a> {
    pub(crate) head: Head,
    pub(crate) rows: Rows<Input<'a>>,
    pub(crate) account: Account,
    pub(crate) options: Options,
    /// The places of the columns of rolls or counts, of a tally's faces, and of the labels.
    pub(crate) read: Vec<usize>,
    pub(crate) faces: Option<usize>,
    by: Vec<usize>,
    /// Each label that `by` has given, with its number.
    pub(crate) labels: HashMap<String, usize>,
    /// Columns that may turn out to have repeated labels.
    watched: Vec<Watched>,
    /// The sum and the number of the rolls in the first read column, since the last footer.
    pub(crate) running: (i128, i128),
    /// A footer that no rolls have followed yet.
    footer: Option<Doubt>,
    /// Rows with a label such as `Max` that were read, unless it is surely a name.
    summaries_read: BTreeMap<&'static str, Option<Doubt>>,
}

struct Watched {
    place: usize,
    seen: HashSet<String>,
    has_repeat: bool,
}

impl<'a> Reader<'a> {
    fn new(
        head: Head,
        input: Input<'a>,
        options: &Options,
        purpose: Purpose,
    ) -> Result<Self, Error> {
        let mut account = Account::default();
        account.form = head.form(options, purpose, &mut account.doubts)?;
        let (roles, read) = match account.form {
            Form::Table => roles::assign(&head, options, purpose, &mut account.doubts)?,
            _ if options.list && !options.by.is_empty() => (vec![Role::Labels], Vec::new()),
            _ => Default::default(),
        };
        let places = |role: Role| {
            (0..roles.len()).filter(|&place| roles[place] == role).collect::<Vec<usize>>()
        };
        let (faces, by) = (places(Role::Faces).pop(), places(Role::Labels));
        let may_have_labels = |column: &&Column| match roles.get(column.place) {
            Some(Role::NotChosen) => column.heading == Heading::WhichDie,
            Some(
                Role::Text
                | Role::Empty
                | Role::NotWhole
                | Role::Bookkeeping
                | Role::Pattern
                | Role::RowNumbers,
            ) => {
                let is_figure = column.is_mostly(|cell| cell == Cell::OtherNumber);
                column.heading != Heading::Aside && !is_figure && !column.numbers_the_rows()
            }
            role => {
                role.is_none()
                    && column.place == 0
                    && !column.holds_rolls()
                    && !head.is_transcript
                    && !options.list
            }
        };
        let may_pool = purpose != Purpose::Replay && !options.pool && options.by.is_empty();
        let watch = |column: &Column| Watched {
            place: column.place,
            seen: HashSet::new(),
            has_repeat: false,
        };
        let watched = head
            .columns
            .iter()
            .filter(|_| may_pool)
            .filter(may_have_labels)
            .take(20)
            .map(watch)
            .collect();
        let column_role =
            |(column, &role): (&Column, &Role)| ColumnRole { name: column.name.clone(), role };
        account.columns = head.columns.iter().zip(&roles).map(column_role).collect();
        account.doubts.extend(head.doubtful_title().filter(|_| account.form != Form::Transcript));
        let (rows, options) = (Rows::new(input, head.delimiter), options.clone());
        let (labels, running, footer, summaries_read) = Default::default();
        Ok(Self {
            head,
            rows,
            account,
            options,
            read,
            faces,
            by,
            labels,
            watched,
            running,
            footer,
            summaries_read,
        })
    }

    /// Moves to the next row that has rolls. False at the end.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        while self.rows.advance()? {
            let skipped = match self.account.form {
                Form::Transcript => is_sentence(&self.rows.row).then_some(Skipped::Sentence),
                _ => self.reason_to_skip(),
            };
            if let Some(reason) = skipped {
                self.account.skip(reason, 1);
                continue;
            }
            if let Some(footer) = self.footer.take() {
                self.doubt(footer);
            }
            if self.account.form == Form::Table {
                self.check_row().map_err(|problem| problem.at(self.rows.row.line))?;
            }
            self.watch_labels();
            return Ok(true);
        }
        Ok(false)
    }

    fn doubt(&mut self, doubt: Doubt) {
        if self.account.doubts.len() < MAX_DOUBTS {
            self.account.doubts.push(doubt);
        }
    }

    fn reason_to_skip(&mut self) -> Option<Skipped> {
        let (row, head) = (&self.rows.row, &self.head);
        let repeats = |other: &Row| other.cells().eq(row.cells());
        let is_above_data = head.titles.last().is_some_and(|last| row.line <= last.line);
        let is_blank = |&place: &usize| Cell::of(row.cell(place)) == Cell::Blank;
        let has_no_roll =
            !self.read.is_empty() && self.read.iter().all(is_blank) && self.check_row().is_ok();
        if head.header.as_ref().is_some_and(|header| {
            repeats(header) && (is_above_data || row.count(|cell| cell == Cell::Word) > 0)
        }) {
            Some(Skipped::Header)
        } else if is_above_data
            || head.titles.iter().any(|title| {
                repeats(title) && row.count(|cell| matches!(cell, Cell::Word | Cell::Date)) > 0
            })
        {
            Some(Skipped::Title)
        } else if has_no_roll {
            // `Ann;4` among commas.
            if row.len() == 1
                && row.cell(0).contains(DELIMITERS)
                && row.cell(0).ends_with(char::is_numeric)
            {
                self.doubt(Doubt::SkippedRow { line: row.line, text: row.cell(0).into() });
            }
            Some(Skipped::NoRoll)
        } else {
            self.is_footer().then_some(Skipped::Footer)
        }
    }

    /// A row labelled `Total` or `Max` is a footer only if it cannot be more rolls.
    fn is_footer(&mut self) -> bool {
        let row = &self.rows.row;
        let (place, label) =
            row.cells().enumerate().find(|(_, cell)| !cell.is_empty()).unwrap_or_default();
        let Some(word) = summary_word(label) else {
            // Max and Min are people, once someone else has rolled after them.
            for name in ["max", "min"] {
                self.summaries_read.entry(name).and_modify(|doubt| *doubt = None);
            }
            return false;
        };
        let among_names = self.head.columns.get(place).is_none_or(|column| {
            !self.read.contains(&place)
                && (column.filled() == 0 || column.is_mostly(|cell| cell == Cell::Word))
        });
        let figure = Cell::of(row.cell(self.read.first().copied().unwrap_or(place + 1)));
        let sums_up = match (word, figure) {
            ("count", Cell::Whole(count)) => self.running.1 == count.into() && count > 6,
            ("total" | "totals" | "subtotal" | "grandtotal" | "sum", Cell::Whole(sum)) => {
                self.running.0 == sum.into() && self.running.1 > 2
            }
            _ => figure == Cell::OtherNumber,
        };
        let lacks_face = self.faces.is_some_and(|faces| !Cell::of(row.cell(faces)).holds_rolls());
        let is_misshapen = self.account.form == Form::Table && self.check_row().is_err();
        let (line, text) = (row.line, row.joined(0).to_owned());
        let is_known_name = matches!(self.summaries_read.get(word), Some(None));
        if !among_names
            || lacks_face
            || is_misshapen
            || (!is_known_name && (sums_up || self.footer.is_some()))
        {
            self.footer.get_or_insert(Doubt::SkippedRow { line, text });
            self.running = (0, 0);
            return true;
        }
        let doubt = self.summaries_read.entry(word).or_insert(Some(Doubt::ReadRow { line, text }));
        if matches!(doubt, Some(Doubt::ReadRow { line: first, .. }) if *first != line && ["max", "min"].contains(&word))
        {
            *doubt = None;
        }
        false
    }

    /// Refuses a row whose cells may have slipped out of their columns.
    fn check_row(&self) -> Result<(), Problem> {
        let (row, columns) = (&self.rows.row, &self.account.columns);
        let is_stray = |&(place, cell): &(usize, &str)| match columns.get(place) {
            Some(column) => column.role == Role::Empty && self.head.columns[place].heading != Heading::Aside && self.options.columns.is_empty(),
            None => true,
        } && Cell::of(cell).holds_rolls();
        let is_numbered = self.head.columns[0].holds_rolls() && !columns[0].role.is_read();
        if row.is_part {
            Err(Problem::TooLong)
        } else if let Some((_, cell)) = row.cells().enumerate().find(is_stray) {
            Err(Problem::StrayNumber(cell.into()))
        } else if is_numbered
            && Cell::of(row.cell(0)) == Cell::Word
            && self.read.iter().any(|&place| !row.cell(place).is_empty())
        {
            Err(Problem::NotARowNumber(row.cell(0).into()))
        } else if self.head.delimiter == SPACE && self.read.iter().any(|&place| place >= row.len())
        {
            Err(Problem::MissingCell)
        } else {
            Ok(())
        }
    }

    fn watch_labels(&mut self) {
        for watched in &mut self.watched {
            let label = self.rows.row.cell(watched.place);
            let is_settled = watched.seen.len() > if watched.has_repeat { 1 } else { MAX_DICE };
            if !is_settled && (label.is_empty() || watched.seen.contains(label)) {
                watched.has_repeat = true;
            } else if !is_settled
                && (self.account.form == Form::Table || Cell::of(label) == Cell::Word)
            {
                watched.seen.insert(label.into());
            }
        }
    }

    /// The number of the current row's label, counted from 0 in order of appearance.
    pub(crate) fn label(&mut self) -> Result<usize, Problem> {
        let cell = |&place: &usize| {
            Some(self.rows.row.cell(place)).filter(|cell| !cell.is_empty()).unwrap_or("(blank)")
        };
        if self.by.is_empty() {
            return Ok(0);
        }
        let (label, next) =
            (self.by.iter().map(cell).collect::<Vec<_>>().join(" / "), self.labels.len());
        let number = *self.labels.entry(label).or_insert(next);
        if (number + 1) * self.read.len().max(1) > MAX_DICE {
            Err(Problem::TooManyDice)
        } else {
            Ok(number)
        }
    }

    /// The labels, by their numbers.
    pub(crate) fn label_names(&self) -> Vec<String> {
        let by_number: BTreeMap<usize, &String> =
            self.labels.iter().map(|(label, &number)| (number, label)).collect();
        by_number.into_values().cloned().collect()
    }

    /// Where the rolls start in the current line of a list.
    pub(crate) fn skip_line_label(&mut self) -> usize {
        let has_words = self.options.list
            || self.head.columns.first().is_some_and(|first| !first.holds_rolls());
        let labels = usize::from(!self.by.is_empty() || has_label(&self.rows.row, has_words));
        self.account.skip(Skipped::LineLabel, if self.by.is_empty() { labels as u64 } else { 0 });
        labels
    }

    /// Whether a line that is only a number can be read without a look at anything else.
    pub(crate) fn takes_bare_numbers(&self) -> bool {
        self.footer.is_none() && self.options.skip.is_empty() && self.by.is_empty()
    }

    pub(crate) fn no_rolls(&self) -> Error {
        Error::NoRolls(self.head.titles.first().map(|row| (row.line, row.joined(0).into())))
    }

    /// The account of the rows so far.
    pub(crate) fn account(&self) -> Result<Account, Doubt> {
        let mut account = self.account.clone();
        account.skip(Skipped::Comment, self.rows.comments);
        account.doubts.extend(self.summaries_read.values().flatten().cloned());
        let is_list = account.form == Form::List;
        for watched in self
            .watched
            .iter()
            .filter(|watched| watched.seen.len() > 1 && (watched.has_repeat || is_list))
        {
            let column = &self.head.columns[watched.place];
            let flag = if is_list { "--list --by 1".into() } else { flags("--by", [column]) };
            let doubt = Doubt::Labels { name: column.name.clone(), flag };
            match column.heading {
                Heading::WhichDie if self.options.columns.is_empty() => return Err(doubt),
                _ if self.read.len() <= 1 => account.doubts.push(doubt),
                _ => {}
            }
        }
        let names =
            account.columns.iter().map(|column| column.name.clone()).chain(self.label_names());
        let garbled = names.into_iter().find(|name| name.contains(char::REPLACEMENT_CHARACTER));
        account.doubts.extend(garbled.map(Doubt::Encoding));
        Ok(account)
    }
}

/// Whether a line of a transcript has no roll in it, not even a damaged one.
fn is_sentence(row: &Row) -> bool {
    let line = row.joined(0);
    let has_words = row.cells().any(|cell| cell.chars().filter(|c| c.is_alphabetic()).count() > 1);
    let first_word = row.cell(0).split(':').next().unwrap_or_default();
    let starts_as_a_roll = is_within_a_slip(first_word, "roll")
        && !first_word.ends_with('s')
        && line.contains(char::is_numeric);
    let ends_as_a_table = line
        .rsplit_once(DELIMITERS)
        .is_some_and(|(before, last)| last.parse::<u8>().is_ok() && !before.contains('$'));
    has_words
        && labelled_rolls(line).next().is_none()
        && !starts_as_a_roll
        && !ends_as_a_table
        && !row.cells().any(|cell| cell == "+")
}
