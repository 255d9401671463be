//! Streaming a log through its roles. This is the only place where a row is skipped.

use std::io::{BufReader, Cursor, Read};

use crate::bot::bot_rolls;
use crate::cell::Cell;
use crate::column::{Column, arguments};
use crate::error::MAX_DOUBTS;
use crate::footers::Footers;
use crate::form::Purpose;
use crate::head::{DELIMITERS, Head};
use crate::header::MAX_TITLES;
use crate::json::JsonLog;
use crate::labels::{Labels, Watched, is_garbled, spellings_under};
use crate::rows::{Input, Row, Rows, SPACE};
use crate::transcript::{Commentary, ends_with_prompt, is_sentence, starts_with_prompt};
use crate::vocabulary::{Heading, summary_word};
use crate::{
    Account, BadCells, ColumnRole, Doubt, Error, Form, Options, Problem, Role, Skipped, roles,
};

const HEAD_BYTES: u64 = 1 << 17;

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
    let head = (!is_json).then(|| Head::of(&start, start.len() as u64 == HEAD_BYTES, options));
    let input: Input = Box::new(BufReader::with_capacity(1 << 16, Cursor::new(start).chain(text)));
    match head {
        Some(head) => Ok(Log::Text(Box::new(Reader::new(head, input, options, purpose)?))),
        None if !options.by.is_empty() || options.faces.is_some() => Err(Error::NoColumns),
        None => Ok(Log::Json(Box::new(JsonLog::new(input)?))),
    }
}

pub(crate) struct Reader<'a> {
    pub(crate) head: Head,
    pub(crate) rows: Rows<'a>,
    pub(crate) account: Account,
    pub(crate) options: Options,
    /// The places of the columns of rolls or counts, and of a tally's faces.
    pub(crate) read: Vec<usize>,
    pub(crate) faces: Option<usize>,
    /// The face of each column that is read, where the headings are a tally's faces.
    pub(crate) headed_faces: Vec<String>,
    pub(crate) bad: BadCells,
    pub(crate) labels: Labels,
    pub(crate) footers: Footers,
    /// For a transcript that is replayed.
    pub(crate) commentary: Option<Commentary>,
    /// Whether a transcript has just asked for its seed.
    was_prompted: bool,
    watched: Vec<Watched>,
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
            Form::Table | Form::Bot => roles::assign(&head, options, purpose, &mut account.doubts)?,
            Form::List if !options.by.is_empty() => (vec![Role::Labels], Vec::new()),
            _ => Default::default(),
        };
        let column_role =
            |(column, &role): (&Column, &Role)| ColumnRole { name: column.name.clone(), role };
        account.columns = head.columns.iter().zip(&roles).map(column_role).collect();
        // A bot's rolls run over its columns, so only those of its labels mean anything.
        account.columns.retain(|column| account.form != Form::Bot || column.role == Role::Labels);
        let is_talk = matches!(account.form, Form::Transcript | Form::Bot);
        account.doubts.extend(head.doubtful_title().filter(|_| !is_talk));
        account.doubts.extend(head.surroundings.doubt.clone());
        let heads_counts = roles.contains(&Role::Counts) && !roles.contains(&Role::Faces);
        let headings = head.face_headings.as_ref().filter(|_| heads_counts);

        let is_told = options.pool || options.list || !options.by.is_empty();
        let may_pool = !is_told && purpose != Purpose::Replay && !is_talk;
        let may_label =
            |column: &&Column| may_pool && may_hold_labels(column, roles.get(column.place));
        let labelled = head.columns.iter().filter(may_label);
        let with_role = |role: Role| {
            let all = head.columns.iter().zip(&roles);
            all.filter_map(move |(column, &its)| (its == role).then_some(column))
        };
        let labels = Labels::new(with_role(Role::Labels), &head.rows);
        let mut rows = Rows::new(input, head.delimiter);
        rows.labels = labels.places().collect();
        Ok(Self {
            watched: labelled.take(MAX_DOUBTS).map(|column| Watched::new(column.place)).collect(),
            rows,
            options: options.clone(),
            faces: with_role(Role::Faces).next().map(|faces| faces.place),
            headed_faces: headings.map(|headings| headings.faces.clone()).unwrap_or_default(),
            bad: BadCells::new(options.skip_bad),
            labels,
            footers: Footers::default(),
            commentary: (purpose == Purpose::Replay && account.form == Form::Transcript)
                .then(Commentary::default),
            was_prompted: false,
            head,
            account,
            read,
        })
    }

    /// Moves to the next row that has rolls. False at the end.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        while !self.bad.is_full() && self.rows.advance()? {
            let (row, surroundings) = (&mut self.rows.row, &self.head.surroundings);
            let is_in_table = surroundings.lines.contains(&row.line);
            if is_in_table {
                self.account.skip(Skipped::Summary, surroundings.clear_summary(row));
            }
            let reason = match self.account.form {
                _ if row.len() == 0 => continue,
                _ if self.head.comments.include(row) => Some(Skipped::Comment),
                _ if !is_in_table => Some(Skipped::OtherTable),
                Form::Bot => bot_rolls(row.joined(0)).next().is_none().then_some(Skipped::Sentence),
                Form::Transcript => self.is_talk()?.then_some(Skipped::Sentence),
                _ => self.reason_to_skip(),
            };
            if let Some(reason) = reason {
                self.account.skip(reason, 1);
                self.note_skipped_row(reason);
                continue;
            }
            if let Some(footer) = self.footers.latest.take() {
                self.doubt(footer);
            }
            if let Err(problem) = self.check_row() {
                self.reject_row(problem)?;
                continue;
            }
            let row = &self.rows.row;
            if self.account.form == Form::Table || Cell::of(row.cell(0)) == Cell::Word {
                self.watched.iter_mut().for_each(|watched| watched.see(row.cell(watched.place)));
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Notes what is wrong with the current row, or fails if the reading cannot go on.
    pub(crate) fn reject_row(&mut self, problem: Problem) -> Result<(), Error> {
        let line = self.rows.row.line;
        self.bad.add(problem, None, line).map_err(|problem| problem.at(line))
    }

    /// How many dice a row has, before pairs are counted as two.
    pub(crate) fn dice_in_a_row(&self) -> usize {
        if self.headed_faces.is_empty() { self.read.len().max(1) } else { 1 }
    }

    /// A row with no roll may still tell of the game, or have the label of the rows below it.
    fn note_skipped_row(&mut self, reason: Skipped) {
        let row = &self.rows.row;
        let is_below_header =
            self.head.header.as_ref().is_some_and(|header| header.line < row.line);
        let has_no_roll = || self.read.iter().all(|&place| row.cell(place).is_empty());
        if let (Skipped::Sentence, Some(commentary)) = (reason, &mut self.commentary) {
            commentary.text(row.joined(0), row.line);
        } else if reason == Skipped::NoRoll
            || (reason == Skipped::Title && is_below_header && has_no_roll())
        {
            self.labels.see(row);
            let labelled =
                self.watched.iter_mut().filter(|watched| !row.cell(watched.place).is_empty());
            labelled.for_each(|watched| watched.see(row.cell(watched.place)));
        }
    }

    fn doubt(&mut self, doubt: Doubt) {
        if self.account.doubts.len() < MAX_DOUBTS {
            self.account.doubts.push(doubt);
        }
    }

    /// Whether a transcript's row is a sentence, or a seed that is echoed next to the prompt.
    fn is_talk(&mut self) -> Result<bool, Error> {
        let line = self.rows.row.joined(0);
        let follows_prompt = std::mem::replace(&mut self.was_prompted, ends_with_prompt(line));
        if line.parse::<i128>().is_err() {
            return Ok(is_sentence(&self.rows.row));
        }
        Ok(follows_prompt
            || self.rows.peek()?.is_some_and(|next| starts_with_prompt(next.joined(0))))
    }

    fn reason_to_skip(&mut self) -> Option<Skipped> {
        let (row, head) = (&self.rows.row, &self.head);
        let is_above_data = head.titles.last().is_some_and(|last| row.line <= last.line);
        let has_text = || row.count(|cell| matches!(cell, Cell::Word | Cell::Date)) > 0;
        let line = row.joined(0);
        let repeats = |title: &Row| title.joined(0) == line && (is_above_data || has_text());
        if head.header.as_ref().is_some_and(repeats) {
            return Some(Skipped::Header);
        } else if is_above_data || head.titles.iter().rev().take(MAX_TITLES).any(repeats) {
            return Some(Skipped::Title);
        }
        let is_blank = |&place: &usize| Cell::of(row.cell(place)) == Cell::Blank;
        if self.read.is_empty() || !self.read.iter().all(is_blank) || self.check_row().is_err() {
            return self.is_footer().then_some(Skipped::Footer);
        }
        // `Ann;4` among commas.
        if row.len() == 1
            && row.cell(0).contains(DELIMITERS)
            && row.cell(0).ends_with(char::is_numeric)
        {
            self.doubt(Doubt::SkippedRow { line: row.line, text: row.cell(0).into() });
        }
        Some(Skipped::NoRoll)
    }

    fn is_footer(&mut self) -> bool {
        let row = &self.rows.row;
        let (place, label) =
            row.cells().enumerate().find(|(_, cell)| !cell.is_empty()).unwrap_or_default();
        let is_under_faces = !self.headed_faces.is_empty();
        if is_under_faces && Heading::of(label) == Heading::Aside {
            return true;
        }
        let Some(word) = summary_word(label) else {
            self.footers.note_ordinary_row();
            return false;
        };
        let has_names = |column: &Column| column.filled() == 0 || column.holds_words();
        let fits = !self.read.contains(&place)
            && self.head.columns.get(place).is_none_or(has_names)
            && self.faces.is_none_or(|faces| Cell::of(row.cell(faces)).holds_rolls())
            && self.check_row().is_ok();
        let figure = Cell::of(row.cell(self.read.first().copied().unwrap_or(place + 1)));
        if is_under_faces {
            return self.footers.is_below_counts(row, word, figure);
        }
        self.footers.is_footer(row, word, figure, fits)
    }

    /// Refuses a row of a table whose cells may have slipped out of their columns.
    #[inline]
    fn check_row(&self) -> Result<(), Problem> {
        let (row, columns) = (&self.rows.row, &self.account.columns);
        if self.account.form != Form::Table {
            return Ok(());
        }
        let has_no_role = |place: usize| {
            let is_unexplained = || {
                self.head.columns[place].heading != Heading::Aside
                    && self.options.columns.is_empty()
            };
            columns.get(place).is_none_or(|column| column.role == Role::Empty && is_unexplained())
        };
        let is_stray =
            |&place: &usize| has_no_role(place) && Cell::of(row.cell(place)).holds_rolls();
        let is_numbered = self.head.columns[0].holds_rolls() && !columns[0].role.is_read();
        let has_rolls = || self.read.iter().any(|&place| !row.cell(place).is_empty());
        if row.is_part {
            Err(Problem::TooLong)
        } else if let Some(place) = (0..row.len()).find(is_stray) {
            let read = arguments(self.read.iter().map(|&place| &self.head.columns[place]));
            Err(Problem::StrayNumber(row.cell(place).into(), read))
        } else if is_numbered && Cell::of(row.cell(0)) == Cell::Word && has_rolls() {
            Err(Problem::NotARowNumber(row.cell(0).into()))
        } else if self.head.delimiter == SPACE
            && self.read.iter().copied().chain(self.labels.places()).any(|place| place >= row.len())
        {
            Err(Problem::MissingCell)
        } else {
            Ok(())
        }
    }

    /// The number of the current row's label, and the place where its rolls start if it is a list's.
    #[inline]
    pub(crate) fn label_and_start(&mut self) -> Result<(usize, usize), Problem> {
        let label = self.labels.number(&self.rows.row, self.dice_in_a_row())?;
        if self.account.form != Form::List || self.labels.are_wanted() {
            return Ok((label, usize::from(self.account.form == Form::List)));
        }
        let has_words =
            self.options.list || self.head.columns.first().is_some_and(Column::holds_words);
        let labels = usize::from(self.head.has_label(&self.rows.row, has_words));
        self.account.skip(Skipped::LineLabel, labels as u64);
        Ok((label, labels))
    }

    /// The die that a column such as `Die` spells, if it has the same label in every row.
    pub(crate) fn spelling_beside_rolls(&self) -> Option<String> {
        self.watched.iter().filter(|watched| !watched.has_several()).find_map(|watched| {
            let column = &self.head.columns[watched.place];
            let names_die = column.heading == Heading::WhichDie || self.head.header.is_none();
            let spelling = spellings_under(&column.name, [&*watched.first].into_iter()).pop()?;
            spelling.filter(|_| names_die)
        })
    }

    pub(crate) fn no_rolls(&self) -> Error {
        Error::NoRolls(self.head.titles.first().map(|row| (row.line, row.joined(0).into())))
    }

    /// The account of the rows so far.
    pub(crate) fn account(&self) -> Result<Account, Doubt> {
        let mut account = self.account.clone();
        account.skip(Skipped::Comment, self.rows.comments);
        account.skip(Skipped::Bad, self.bad.skipped);
        account.filled_down = self.labels.filled_down;
        account.doubts.extend(self.footers.warnings());
        let disagreement = self.commentary.as_ref().and_then(Commentary::first_disagreement);
        account.doubts.extend(disagreement.map(|line| Doubt::Messages { line }));
        let is_list = account.form == Form::List;
        let several = self.watched.iter().filter(|watched| watched.has_several());
        let is_a_die_a_row = is_list || !self.headed_faces.is_empty();
        for watched in several.filter(|watched| watched.has_repeat || is_a_die_a_row) {
            let column = &self.head.columns[watched.place];
            let by = if is_list { "1".into() } else { column.argument.clone() };
            let doubt = Doubt::Labels { name: column.name.clone(), by, is_list };
            match column.heading {
                Heading::WhichDie if self.options.columns.is_empty() => return Err(doubt),
                _ if self.dice_in_a_row() == 1 => account.doubts.push(doubt),
                _ => {}
            }
        }
        let headings = self.account.columns.iter().map(|column| &column.name);
        // Several labels that are garbled alike would pass for one.
        let lone =
            self.watched.iter().filter(|watched| !watched.has_several() && watched.has_repeat);
        let garbled =
            headings.chain(lone.map(|watched| &watched.first)).find(|name| is_garbled(name));
        account.doubts.extend(garbled.cloned().map(Doubt::Encoding));
        Ok(account)
    }
}

/// A list's columns have no roles, but its lines may start with labels.
fn may_hold_labels(column: &Column, role: Option<&Role>) -> bool {
    let are_figures =
        || column.is_mostly(|cell| cell == Cell::OtherNumber) || column.numbers_the_rows();
    match role {
        None => column.place == 0 && column.holds_words(),
        Some(Role::NotChosen) => column.heading == Heading::WhichDie,
        Some(role) => {
            !role.is_read()
                && *role != Role::Totals
                && column.heading != Heading::Aside
                && !are_figures()
        }
    }
}
