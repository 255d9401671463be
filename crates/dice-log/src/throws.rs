//! A log as throws of two dice, for the replays and `audit --craps`.

use std::collections::VecDeque;
use std::io::Read;

use craps_engine::Roll;

use crate::bot;
use crate::cell::{Cell, count_in, is_joined_pair, labelled_rolls, pieces, places_of_rolls};
use crate::column::{Column, arguments};
use crate::form::Purpose;
use crate::reader::{Log, Reader, open};
use crate::rows::Row;
use crate::{Account, Doubt, Error, Form, Offer, Options, Problem, Role, Skipped};

/// A throw, or a line of a tally of throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    /// What the dice showed.
    pub roll: Roll,
    /// How often, in a tally. A single throw, in its order, has none.
    pub count: Option<u64>,
    /// Whose it is, by the place of its label in [`ThrowLog::labels`].
    pub label: usize,
}

/// A log of craps rolls that has at least one.
pub struct ThrowLog<'a> {
    log: Log<'a>,
    style: Style,
    /// Those of the current line that have not been handed out.
    waiting: VecDeque<Throw>,
    handed_out: u64,
}

/// How a log's bare numbers make throws.
#[derive(Clone, Copy, Default)]
struct Style {
    /// Each number of a list is a throw by itself.
    is_a_throw_a_number: bool,
    /// `44` is 4-4.
    has_two_digits: bool,
}

impl<'a> ThrowLog<'a> {
    /// Opens throws to be played in their order. `text` must be UTF-8, without a byte-order mark.
    pub fn to_replay(text: impl Read + 'a, options: &Options) -> Result<Self, Error> {
        Self::new(open(text, options, Purpose::Replay)?)
    }

    /// Opens throws to be counted, which may be a tally.
    pub fn to_count(text: impl Read + 'a, options: &Options) -> Result<Self, Error> {
        Self::new(open(text, options, Purpose::Throws)?)
    }

    fn new(log: Log<'a>) -> Result<Self, Error> {
        let mut throws =
            Self { log, style: Style::default(), waiting: VecDeque::new(), handed_out: 0 };
        if let Log::Text(reader) = &mut throws.log {
            add_totals(reader)?;
            throws.style = style_of(reader)?;
        }
        match (throws.next_throw()?, &throws.log) {
            (Some(first), _) => throws.waiting.push_front(first),
            (None, Log::Text(reader)) => return Err(reader.no_rolls()),
            (None, Log::Json(_)) => return Err(Error::NoRolls(None)),
        }
        Ok(throws)
    }

    /// The next throw, until the log ends. At a bad cell, the rest is read for any others.
    pub fn next_throw(&mut self) -> Result<Option<Throw>, Error> {
        loop {
            let throw = self.read_on()?;
            self.handed_out +=
                throw.map_or(0, |throw| throw.count.unwrap_or(1).min(u32::MAX.into()));
            match &self.log {
                Log::Text(reader) if !reader.bad.is_empty() && throw.is_none() => {
                    reader.bad.clone().refuse(self.handed_out, Offer::default())?;
                }
                Log::Text(reader) if !reader.bad.is_empty() => {}
                _ => return Ok(throw),
            }
        }
    }

    fn read_on(&mut self) -> Result<Option<Throw>, Error> {
        while self.waiting.is_empty() {
            match &mut self.log {
                Log::Json(log) => {
                    let Some(object) = log.next_rolls()? else { break };
                    let numbers: Vec<i64> =
                        object.faces.into_iter().flatten().chain(object.total).collect();
                    let roll = roll_of(&numbers).filter(|_| object.counts.is_none());
                    let refusal =
                        || Problem::refused(craps_engine::Error::Roll.to_string()).at(log.line);
                    let keep = |roll| self.waiting.push_back(Throw { roll, count: None, label: 0 });
                    roll.map(keep).ok_or_else(refusal)?;
                }
                Log::Text(reader) => {
                    if !reader.advance()? {
                        break;
                    }
                    read_row(reader, self.style, &mut self.waiting)
                        .or_else(|problem| reader.reject_row(problem))?;
                }
            }
        }
        Ok(self.waiting.pop_front())
    }

    /// The line of the latest throw.
    pub fn line(&self) -> u64 {
        match &self.log {
            Log::Json(log) => log.line,
            Log::Text(reader) => reader.rows.row.line,
        }
    }

    /// The house file that the log of a table records.
    pub fn house(&self) -> Option<&str> {
        if let Log::Json(log) = &self.log { log.house.as_deref() } else { None }
    }

    /// The names of the columns that the throws are read from, with that of their totals.
    pub fn columns(&self) -> Vec<String> {
        let Log::Text(reader) = &self.log else { return Vec::new() };
        reader.read.iter().map(|&place| reader.head.columns[place].name.clone()).collect()
    }

    /// The labels that have come so far, if any were asked for.
    pub fn labels(&self) -> Vec<String> {
        if let Log::Text(reader) = &self.log { reader.labels.names() } else { Vec::new() }
    }

    /// The account of the log so far.
    pub fn account(&self) -> Result<Account, Error> {
        match &self.log {
            Log::Json(_) => Ok(Account { form: Form::Json, ..Account::default() }),
            Log::Text(reader) => Ok(reader.account()?),
        }
    }
}

/// Checks that the columns make one throw, and reads its total as well if that has a column.
fn add_totals(reader: &mut Reader) -> Result<(), Doubt> {
    if !reader.headed_faces.is_empty() {
        return Ok(());
    }
    let columns = &reader.head.columns;
    let most = match reader.faces {
        Some(_) => 1,
        None if reader.options.columns.is_empty() => 2,
        None => 3,
    };
    let read = || reader.read.iter().map(|&place| &columns[place]);
    if reader.read.len() > most {
        return Err(Doubt::WhichThrow(arguments(read())));
    }
    let has_faces = reader.read.len() == 2 || read().next().is_some_and(Column::holds_pairs);
    match reader.account.columns.iter().position(|column| column.role == Role::Totals) {
        totals if has_faces && reader.faces.is_none() => reader.read.extend(totals),
        // The other column may be one die's faces, and not the throws.
        Some(totals) => return Err(Doubt::WhichThrow(arguments(read().chain([&columns[totals]])))),
        None => {}
    }
    Ok(())
}

fn style_of(reader: &Reader) -> Result<Style, Doubt> {
    let lines = numbers_by_line(reader);
    let numbers = || lines.iter().flatten().copied();
    let is_face = |digit: i64| (1..=6).contains(&digit);
    let with_two_digits =
        || numbers().filter(|number| is_face(number / 10) && is_face(number % 10));
    // The others are slips, which are refused with their lines.
    let has_two_digits = 4 * with_two_digits().count() >= 3 * numbers().count()
        && with_two_digits().any(|number| number > 12);
    let has_long_line =
        reader.account.form == Form::List && lines.iter().any(|line| line.len() > 3);
    if has_long_line && numbers().all(|number| number <= 6) {
        return Err(Doubt::TotalsOrFaces);
    }
    Ok(Style { is_a_throw_a_number: has_long_line || has_two_digits, has_two_digits })
}

/// The bare numbers where the throws should be, in each line of the head.
fn numbers_by_line(reader: &Reader) -> Vec<Vec<i64>> {
    let numbers = |row: &Row| {
        let texts: Vec<&str> = match (reader.account.form, reader.faces) {
            (Form::Bot, _) => Vec::new(),
            (Form::Table, Some(faces)) => vec![row.cell(faces)],
            (Form::Table, None) if !reader.headed_faces.is_empty() => Vec::new(),
            (Form::Table, None) => reader.read.iter().map(|&place| row.cell(place)).collect(),
            (Form::Transcript, _) => labelled_rolls(row.joined(0)).collect(),
            _ => pieces(row.joined(usize::from(reader.head.has_label(row, false)))).collect(),
        };
        let is_read = |text: &&str| !reader.options.skips(text);
        texts.into_iter().filter(is_read).filter_map(|text| Cell::of(text).whole()).collect()
    };
    reader.head.rows.iter().map(numbers).collect()
}

fn read_row(
    reader: &mut Reader,
    style: Style,
    throws: &mut VecDeque<Throw>,
) -> Result<(), Problem> {
    let Style { is_a_throw_a_number, has_two_digits } = style;
    let (label, start) = reader.label_and_start()?;
    let Reader { rows, account, options, read, faces, footers, head, commentary, .. } = reader;
    let (bad, headed_faces) = (&mut reader.bad, &reader.headed_faces);
    let (row, line, form) = (&rows.row, rows.row.joined(start), account.form);
    let mut add = |cells: &[&str], count: Option<u64>| {
        let is_skipped = !options.skip.is_empty()
            && (cells.iter().any(|cell| options.skips(cell)) || options.skips(&cells.join(" ")));
        if is_skipped {
            account.skip(Skipped::OnRequest, 1);
            return Ok(None);
        }
        let Some(roll) = throw_in(cells, has_two_digits) else {
            let text = cells.join(" ");
            return bad.add(Problem::NotAThrow(text.clone()), Some(&text), row.line).map(|()| None);
        };
        footers.add_roll(cells[0].parse().unwrap_or(0));
        throws.push_back(Throw { roll, count, label });
        Ok(Some(roll))
    };
    if form == Form::Transcript && labelled_rolls(line).next().is_some() {
        let mut heard = 0;
        for place in places_of_rolls(line) {
            let roll = add(&[&line[place.clone()]], None)?;
            let Some(commentary) = commentary else { continue };
            commentary.text(line.get(heard..place.start).unwrap_or_default(), row.line);
            roll.into_iter().for_each(|roll| commentary.roll(roll, row.line));
            heard = place.end;
        }
        commentary.iter_mut().for_each(|commentary| commentary.text(&line[heard..], row.line));
        return Ok(());
    }
    let mut add = |cells: &[&str], count: Option<u64>| add(cells, count).map(drop);
    let is_blank = |cell: &str| Cell::of(cell) == Cell::Blank;
    match (form, *faces) {
        (Form::Bot, _) => bot::throws_in(line).iter().try_for_each(|throw| add(&[throw], None)),
        (Form::Table, None) if !headed_faces.is_empty() => {
            read.iter().zip(headed_faces).try_for_each(|(&place, total)| {
                count_in(row.cell(place))?.map_or(Ok(()), |count| add(&[total], Some(count)))
            })
        }
        (Form::Table, Some(faces)) => count_in(row.cell(read[0]))?
            .map_or(Ok(()), |count| add(&[row.cell(faces)], Some(count))),
        (Form::Table, None) => {
            let cells: Vec<&str> = read.iter().map(|&place| row.cell(place)).collect();
            let lacks_face = cells.len() > 1
                && !matches!(Cell::of(cells[0]), Cell::Pair(..))
                && cells[..2].iter().any(|cell| is_blank(cell));
            if lacks_face { Err(Problem::MissingFace) } else { add(&cells, None) }
        }
        _ if is_a_throw_a_number || (!is_joined_pair(line) && pieces(line).any(is_joined_pair)) => {
            pieces(line).filter(|piece| !is_blank(piece)).try_for_each(|piece| add(&[piece], None))
        }
        _ if is_blank(line) => Ok(()),
        _ if head.columns.get(start + 1).is_some_and(|second| second.holds_rolls())
            && row.len() > start + 1
            && row.cells().skip(start).take(2).any(is_blank)
            && !is_joined_pair(line) =>
        {
            Err(Problem::MissingFace)
        }
        _ => add(&[line], None),
    }
}

/// One throw: a total, two faces, or two faces and their total.
fn throw_in(cells: &[&str], has_two_digits: bool) -> Option<Roll> {
    let mut numbers: Vec<i64> = Vec::new();
    for text in cells {
        match Cell::of(text) {
            Cell::Blank => {}
            Cell::Whole(digits) if has_two_digits => numbers.extend([digits / 10, digits % 10]),
            Cell::Whole(number) => numbers.push(number),
            Cell::Pair(first, second) => numbers.extend([first, second].map(i64::from)),
            Cell::Several => numbers.extend(pieces(text).map(|piece| piece.parse().unwrap_or(0))),
            _ => return None,
        }
    }
    roll_of(&numbers)
}

fn roll_of(numbers: &[i64]) -> Option<Roll> {
    let small = |number: i64| u8::try_from(number).ok();
    match *numbers {
        [total] => Roll::from_total(small(total)?).ok(),
        [first, second] => Roll::new(small(first)?, small(second)?).ok(),
        [first, second, total] => {
            roll_of(&[first, second]).filter(|roll| Some(roll.total()) == small(total))
        }
        _ => None,
    }
}
