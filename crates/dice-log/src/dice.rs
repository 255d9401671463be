//! A log as the faces of single dice, for `audit`.

use std::collections::HashMap;
use std::io::Read;

use dice_core::Expression;

use crate::bot::{self, bot_rolls};
use crate::cell::{Cell, count_in, is_joined_pair, labelled_rolls, pieces};
use crate::form::Purpose;
use crate::json::JsonLog;
use crate::labels::MAX_DICE;
use crate::naming::Names;
use crate::reader::{Log, Reader, open};
use crate::{Account, BadCells, Error, Form, OpenClass, Options, Problem, Skipped};

/// A roll, or a line of a tally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Which die, by its place among those that [`DiceLog::read`] returns.
    pub die: usize,
    /// The number that came up.
    pub face: i64,
    /// How often, in a tally. A single roll, in its order, has none.
    pub count: Option<u64>,
    /// Its line.
    pub line: u64,
}

/// A die of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoggedDie {
    /// As much of its label, its column and its place in a pair as tells it apart.
    pub name: String,
    /// The word of its heading or label that looks like a die's spelling, such as `d20`.
    pub spelling: Option<String>,
}

/// What is known of a log once its entries have been handed out.
pub struct DiceRead {
    /// Some may have had no entries.
    pub dice: Vec<LoggedDie>,
    /// What was read, and what was not. A doubt that rules out any reading takes its place.
    pub account: Result<Account, Error>,
    /// The caller may add to them, and must then [refuse](BadCells::refuse) them.
    pub bad: BadCells,
    /// How the log writes 0, which may be `00`.
    pub zero: Option<String>,
}

/// A log of single dice, whose head has been examined.
pub struct DiceLog<'a> {
    log: Log<'a>,
    pools: bool,
}

/// Hands entries on, numbering their dice.
struct Sink<Fit, Take> {
    fit: Fit,
    take: Take,
    pools: bool,
    open_classes: Vec<OpenClass>,
    /// Each column has room for the two dice of a pair, and each label for every column.
    dice_per_label: usize,
    label: usize,
    line: u64,
    /// For each column, whether its cells are pairs, once that is known.
    has_pairs: Vec<Option<bool>>,
    zero: Option<String>,
    is_empty: bool,
}

impl<'a> DiceLog<'a> {
    /// `text` must be UTF-8, without a byte-order mark.
    pub fn open(text: impl Read + 'a, options: &Options) -> Result<Self, Error> {
        Ok(Self { log: open(text, options, Purpose::Dice)?, pools: options.pool || options.list })
    }

    /// The die that the log says it is of.
    pub fn die(&self) -> Option<Expression> {
        if let Log::Json(log) = &self.log { log.die() } else { None }
    }

    /// The classes at the ends of a tally that are open. Each is read as its [face](OpenClass::face).
    pub fn open_classes(&self) -> Vec<OpenClass> {
        let Log::Text(reader) = &self.log else { return Vec::new() };
        let in_column = |place: usize| reader.head.rows.iter().map(move |row| row.cell(place));
        let headings = reader.headed_faces.iter().map(String::as_str);
        let faces = reader.faces.into_iter().flat_map(in_column).chain(headings);
        let classes: Vec<OpenClass> =
            faces.filter(|face| !reader.options.skips(face)).filter_map(OpenClass::of).collect();
        let top = classes.iter().find(|class| matches!(class, OpenClass::AtLeast(_)));
        let bottom = classes.iter().find(|class| matches!(class, OpenClass::AtMost(_)));
        top.into_iter().chain(bottom).copied().collect()
    }

    /// Hands every entry to `take`, with the face that `fit` makes of its number. Either may refuse
    /// it with a reason, and change nothing.
    pub fn read(
        self,
        fit: impl FnMut(i64) -> Result<i64, Problem>,
        take: impl FnMut(Entry) -> Result<(), Problem>,
    ) -> Result<DiceRead, Error> {
        let columns = if let Log::Text(reader) = &self.log { reader.dice_in_a_row() } else { 1 };
        let mut sink = Sink {
            fit,
            take,
            pools: self.pools,
            open_classes: self.open_classes(),
            dice_per_label: if self.pools { 1 } else { 2 * columns },
            label: 0,
            line: 0,
            has_pairs: vec![None; columns],
            zero: None,
            is_empty: true,
        };
        let (dice, account, bad) = match self.log {
            Log::Json(log) => {
                sink.read_json(*log)?;
                let account = Account { form: Form::Json, ..Account::default() };
                (sink.dice(&Names::default()), Ok(account), BadCells::default())
            }
            Log::Text(mut reader) => {
                let dice = if reader.account.form == Form::Bot {
                    sink.read_bot(&mut reader)?
                } else {
                    sink.read_text(&mut reader)?
                };
                if sink.is_empty && reader.bad.is_empty() {
                    return Err(reader.no_rolls());
                }
                (dice, reader.account().map_err(Error::from), reader.bad)
            }
        };
        Ok(DiceRead { dice, account, bad, zero: sink.zero })
    }
}

impl<Fit, Take> Sink<Fit, Take>
where
    Fit: FnMut(i64) -> Result<i64, Problem>,
    Take: FnMut(Entry) -> Result<(), Problem>,
{
    fn read_text(&mut self, reader: &mut Reader) -> Result<Vec<LoggedDie>, Error> {
        let has_bare_lines = reader.head.columns.len() == 1
            && reader.account.form != Form::Transcript
            && *reader.head.surroundings.lines.end() == u64::MAX
            && reader.options.skip.is_empty()
            && reader.options.by.is_empty();
        while reader.advance()? {
            self.line = reader.rows.row.line;
            self.read_row(reader).or_else(|problem| reader.reject_row(problem))?;
            if has_bare_lines && self.has_pairs[0] == Some(false) {
                // A face that is refused is left for the next row, and so is the first zero.
                let has_zero = self.zero.is_some();
                reader.rows.take_bare_numbers(|number, line| {
                    let take = |face| (self.take)(Entry { die: 0, face, count: None, line });
                    (number != 0 || has_zero) && (self.fit)(number).and_then(take).is_ok()
                })?;
            }
        }
        Ok(self.dice(&Names::of(reader)))
    }

    fn read_row(&mut self, reader: &mut Reader) -> Result<(), Problem> {
        let (label, start) = reader.label_and_start()?;
        self.label = label;
        let Reader {
            rows, account, options, read, faces, headed_faces, footers, bad, head, ..
        } = reader;
        let (row, form) = (&rows.row, account.form);
        if !headed_faces.is_empty() {
            footers.add_roll(Cell::of(row.cell(read[0])).whole().unwrap_or(0));
        }
        let mut add = |column: usize, text: &str, count: Option<u64>| {
            if options.skips(text) {
                account.skip(Skipped::OnRequest, 1);
                return Ok(());
            }
            let cell = if count.is_some() { self.class_in(text) } else { Cell::of(text) };
            if let (0, Cell::Whole(face), true) = (column, cell, headed_faces.is_empty()) {
                footers.add_roll(face);
            }
            self.add_cell(column, cell, text, count).or_else(|problem| {
                let is_class = count > Some(0) && text.contains(char::is_numeric);
                let problem = match problem {
                    Problem::NotAFace(text) if is_class => Problem::NotAClass(text),
                    problem => problem,
                };
                bad.add(problem, Some(text), row.line)
            })
        };
        let mut add_line = |line: &str| {
            let is_word = |piece: &str| {
                Cell::of(piece) == Cell::Word && !piece.ends_with(':') && !options.skips(piece)
            };
            // Where each line has one roll, the numbers in a note are no more rolls.
            let is_note = || head.has_a_roll_a_line && pieces(line).any(is_word);
            if is_joined_pair(line) || options.skips(line) || is_note() {
                return add(0, line, None);
            }
            let is_label = |piece: &str| {
                piece.ends_with(':')
                    || (head.numbers_its_lines && piece.ends_with('.') && !line.ends_with(piece))
            };
            pieces(line).filter(|piece| !is_label(piece)).try_for_each(|piece| add(0, piece, None))
        };
        let mut columns = read.iter().enumerate();
        match (form, *faces) {
            (Form::Transcript, _) if labelled_rolls(row.joined(0)).next().is_some() => {
                labelled_rolls(row.joined(0)).try_for_each(add_line)
            }
            (Form::Table, None) if headed_faces.is_empty() => {
                columns.try_for_each(|(column, &place)| add(column, row.cell(place), None))
            }
            (Form::Table, None) => {
                read.iter().zip(&*headed_faces).try_for_each(|(&place, face)| {
                    add(0, face, Some(count_in(row.cell(place))?.unwrap_or(0)))
                })
            }
            (Form::Table, Some(faces)) => {
                columns.try_for_each(|(column, &place)| match count_in(row.cell(place))? {
                    Some(_) if Cell::of(row.cell(faces)) == Cell::Blank => {
                        Err(Problem::CountWithoutFace)
                    }
                    Some(count) => add(column, row.cell(faces), Some(count)),
                    None => Ok(()),
                })
            }
            _ if row.len() == start + 1
                && matches!(Cell::of(row.cell(start)), Cell::Whole(_) | Cell::Pair(..)) =>
            {
                add(0, row.cell(start), None)
            }
            _ => add_line(row.joined(start)),
        }
    }

    /// What a tally's cell of faces holds.
    fn class_in(&self, text: &str) -> Cell {
        let is_known = |class: &OpenClass| self.open_classes.contains(class);
        let class = self.open_classes.first().and_then(|_| OpenClass::of(text)).filter(is_known);
        class.map_or_else(|| Cell::of(text), |class| Cell::Whole(class.face()))
    }

    /// There is a die for each label and size.
    fn read_bot(&mut self, reader: &mut Reader) -> Result<Vec<LoggedDie>, Error> {
        let has_no_order = bot::are_sorted(reader.head.rows.iter().map(|row| row.joined(0)));
        let mut numbers: HashMap<(usize, u32), usize> = HashMap::new();
        while reader.advance()? {
            self.read_bot_row(reader, &mut numbers, has_no_order.then_some(1))
                .or_else(|problem| reader.reject_row(problem))?;
        }
        let labels = reader.labels.names();
        let mut dice = Vec::from_iter(numbers);
        dice.sort_by_key(|&(_, number)| number);
        let logged = |((label, sides), _): ((usize, u32), usize)| {
            let label = labels.get(label).map_or(String::new(), |label| format!("{label}, "));
            LoggedDie { name: format!("{label}d{sides}"), spelling: Some(format!("d{sides}")) }
        };
        Ok(dice.into_iter().map(logged).collect())
    }

    fn read_bot_row(
        &mut self,
        reader: &mut Reader,
        numbers: &mut HashMap<(usize, u32), usize>,
        count: Option<u64>,
    ) -> Result<(), Problem> {
        let (label, _) = reader.label_and_start()?;
        let Reader { rows, account, options, bad, .. } = reader;
        let line = rows.row.line;
        for roll in bot_rolls(rows.row.joined(0)) {
            let can_show = |face: &i64| (1..=roll.sides.into()).contains(face);
            let Some(faces) = roll.faces.filter(|faces| faces.iter().all(can_show)) else {
                match options.skips(roll.text) {
                    true => account.skip(Skipped::OnRequest, 1),
                    false => {
                        bad.add(Problem::NotEachFace(roll.text.into()), Some(roll.text), line)?
                    }
                }
                continue;
            };
            let next = numbers.len();
            let die = *numbers.entry((label, roll.sides)).or_insert(next);
            if die == MAX_DICE {
                return Err(Problem::TooManyDice);
            }
            for number in faces {
                let face = (self.fit)(number)?;
                (self.take)(Entry { die, face, count, line })?;
                self.is_empty = false;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_cell(
        &mut self,
        column: usize,
        cell: Cell,
        text: &str,
        count: Option<u64>,
    ) -> Result<(), Problem> {
        let (first, second) = match cell {
            Cell::Blank => return Ok(()),
            Cell::Whole(face) => (face, None),
            Cell::Pair(first, second) => (first.into(), Some(second.into())),
            _ => return Err(Problem::NotAFace(text.into())),
        };
        match (*self.has_pairs[column].get_or_insert(second.is_some()), second) {
            (true, None) => return Err(Problem::NotAPair(text.into())),
            (false, Some(_)) => return Err(Problem::NotAFace(text.into())),
            _ => self.is_empty = false,
        }
        if first == 0 && self.zero.is_none() && !text.is_empty() {
            self.zero = Some(text.into());
        }
        // A tally may list a face that never came up, and that its die lacks.
        let mut fit = |number: i64| if count == Some(0) { Ok(number) } else { (self.fit)(number) };
        let (first, second) = (fit(first)?, second.map(fit).transpose()?);
        for (half, face) in [Some(first), second].into_iter().flatten().enumerate() {
            let die =
                self.label * self.dice_per_label + if self.pools { 0 } else { 2 * column + half };
            (self.take)(Entry { die, face, count, line: self.line })?;
        }
        Ok(())
    }

    fn read_json(&mut self, mut log: JsonLog) -> Result<(), Error> {
        while let Some(object) = log.next_rolls()? {
            self.line = log.line;
            let added = match (object.face, object.faces.as_deref(), &object.counts) {
                (Some(face), ..) => self.add_cell(0, Cell::Whole(face), "", None),
                (_, Some(&[first @ 1..=6, second @ 1..=6]), None) => {
                    self.add_cell(0, Cell::Pair(first as u8, second as u8), "", None)
                }
                (_, Some(faces), Some(counts)) if faces.len() == counts.len() => {
                    faces.iter().zip(counts).try_for_each(|(&face, &count)| {
                        let count = count.try_into().or(Err(Problem::NegativeCount(count)))?;
                        self.add_cell(0, Cell::Whole(face), "", Some(count))
                    })
                }
                _ => Err(Problem::MissingFace),
            };
            added.map_err(|problem| problem.at(log.line))?;
        }
        Ok(())
    }

    fn dice(&self, names: &Names) -> Vec<LoggedDie> {
        let logged = |die: usize| {
            let (label, within) = (die / self.dice_per_label, die % self.dice_per_label);
            let (column, half) = (within / 2, within % 2);
            let is_paired = self.has_pairs[column] == Some(true);
            let place = (is_paired && !self.pools).then_some(["first die", "second die"][half]);
            let column = (!self.pools || names.headings.len() == 1).then_some(column);
            LoggedDie {
                name: names.name(label, column, place),
                spelling: names.spelling(label, column, is_paired),
            }
        };
        (0..names.labels.len().max(1) * self.dice_per_label).map(logged).collect()
    }
}
