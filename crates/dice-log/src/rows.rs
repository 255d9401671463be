//! Cutting a log into rows of cells, without its comments and blank lines.
//!
//! Quoted cells go through the core of the csv crate. Its full reader would hold a whole list in
//! memory if that is on one line, and has no runs of spaces or comments after a roll.

use std::io::BufRead;
use std::ops::Range;

use csv_core::ReadRecordResult;

use crate::cell::Cell;
use crate::{Error, Problem};

/// A longer line is read in parts, so that a list of any length takes little memory.
const MAX_PART: usize = 1 << 15;
/// What follows a `#` that starts no comment.
const SPREADSHEET_ERRORS: &[&str] = &["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"];
/// Stands for any run of spaces and tabs.
pub(crate) const SPACE: u8 = b' ';

pub(crate) type Input<'a> = Box<dyn BufRead + 'a>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The line on which it starts.
    pub(crate) line: u64,
    /// Whether it is part of a line that was too long to read whole.
    pub(crate) is_part: bool,
    /// Such a row may yet prove to be a comment.
    pub(crate) starts_with_hash: bool,
    text: String,
    cells: Vec<Range<usize>>,
}

impl Row {
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// A cell, which is empty past the row's end.
    #[inline]
    pub(crate) fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", |cell| &self.text[cell.clone()])
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &self.text[cell.clone()])
    }

    pub(crate) fn count(&self, test: impl Fn(Cell) -> bool) -> usize {
        self.cells().filter(|cell| test(Cell::of(cell))).count()
    }

    /// The cells from `first` on, with spaces between.
    #[inline]
    pub(crate) fn joined(&self, first: usize) -> &str {
        self.cells.get(first).map_or("", |cell| self.text[cell.start..].trim_ascii())
    }

    /// Empties these cells, and returns how many had anything in them.
    pub(crate) fn clear(&mut self, places: &Range<usize>) -> u64 {
        let old = self.clone();
        let kept = |place: usize| if places.contains(&place) { "" } else { old.cell(place) };
        let length = (0..old.len()).rfind(|&place| !kept(place).is_empty()).map_or(0, |at| at + 1);
        (self.text, self.cells) = Default::default();
        (0..length).for_each(|place| self.push(kept(place)));
        places.clone().filter(|&place| !old.cell(place).is_empty()).count() as u64
    }

    fn push(&mut self, cell: &str) {
        self.cells.push(self.text.len()..self.text.len() + cell.len());
        self.text.push_str(cell);
        self.text.push(' ');
    }
}

pub(crate) struct Rows<'a> {
    input: Input<'a>,
    delimiter: u8,
    splitter: csv_core::Reader,
    /// The current line or part of one, and whether more of its line follows.
    part: Vec<u8>,
    is_cut: bool,
    line: u64,
    after_return: bool,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
    pub(crate) row: Row,
    /// The row after it, if that has been read already.
    ahead: Option<Row>,
    pub(crate) comments: u64,
    /// The places of labels, which may start with `#`.
    pub(crate) labels: Vec<usize>,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(input: Input<'a>, delimiter: u8) -> Self {
        Self {
            input,
            delimiter,
            splitter: csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
            part: Vec::new(),
            is_cut: false,
            line: 0,
            after_return: false,
            unquoted: vec![0; 4 * MAX_PART],
            ends: vec![0; 4 * MAX_PART],
            row: Row::default(),
            ahead: None,
            comments: 0,
            labels: Vec::new(),
        }
    }

    /// Moves to the next row that has anything in it. False at the end.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        if let Some(next) = self.ahead.take() {
            self.row = next;
            return Ok(true);
        }
        loop {
            let continues = self.is_cut;
            if !self.read_part()? {
                return Ok(false);
            }
            (self.row.line, self.row.is_part) = (self.line, continues || self.is_cut);
            self.row.text.clear();
            self.row.cells.clear();
            self.row.starts_with_hash = self.starts_with_hash();
            let is_comment = self.row.starts_with_hash && !self.may_be_labelled_row();
            let ends_in_comment = is_comment || (!self.part.is_empty() && self.split()?);
            self.comments += u64::from(ends_in_comment);
            while ends_in_comment && self.is_cut && self.read_part()? {}
            if self.row.cells.iter().any(|cell| !cell.is_empty()) {
                return Ok(true);
            }
        }
    }

    /// The row that [`Self::advance`] will move to.
    pub(crate) fn peek(&mut self) -> Result<Option<&Row>, Error> {
        let current = std::mem::take(&mut self.row);
        let goes_on = self.advance()?;
        let next = std::mem::replace(&mut self.row, current);
        self.ahead = goes_on.then_some(next);
        Ok(self.ahead.as_ref())
    }

    /// A shortcut for the longest logs: takes lines that are one short number and nothing else, for
    /// as long as `take` accepts the number and its line, and leaves the next line to [`Self::advance`].
    #[inline]
    pub(crate) fn take_bare_numbers(
        &mut self,
        mut take: impl FnMut(i64, u64) -> bool,
    ) -> Result<(), Error> {
        if self.is_cut || self.ahead.is_some() {
            return Ok(());
        }
        let (mut used, mut number, mut digits) = (0, 0, 0);
        for (place, &byte) in self.input.fill_buf()?.iter().enumerate() {
            match byte {
                b'0'..=b'9' if digits < 9 => {
                    (number, digits) = (10 * number + i64::from(byte - b'0'), digits + 1)
                }
                b'\n' if digits == 0 && self.after_return => {
                    (used, self.after_return) = (place + 1, false)
                }
                b'\n' | b'\r' if digits > 0 && take(number, self.line + 1) => {
                    (used, number, digits, self.after_return) = (place + 1, 0, 0, byte == b'\r');
                    self.line += 1;
                }
                _ => break,
            }
        }
        self.input.consume(used);
        Ok(())
    }

    fn starts_with_hash(&self) -> bool {
        let Some(rest) = self.part.trim_ascii_start().strip_prefix(b"#") else { return false };
        // Before a delimiter, `#` heads a column of row numbers.
        let is_heading = self.delimiter != SPACE
            && (rest.first() == Some(&self.delimiter)
                || (self.line == 1 && means_number_of(rest) && rest.contains(&self.delimiter)));
        !is_heading && !SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error.as_bytes()))
    }

    /// Whether a line that starts with `#` could be a label and more cells, as `#1,4` and `#ff0000 4` are.
    fn may_be_labelled_row(&self) -> bool {
        let line = String::from_utf8_lossy(self.part.trim_ascii());
        let is_delimiter =
            |c: char| c == self.delimiter.into() || (self.delimiter == SPACE && c == '\t');
        let Some((label, _)) = line[1..].split_once(is_delimiter) else { return false };
        // An open quote in a comment must not swallow the lines below.
        let is_whole = !self.row.is_part && line.matches('"').count().is_multiple_of(2);
        is_label(label) && is_whole
    }

    /// Reads to the end of the line, whether that is LF, CRLF or CR; or of a long line's part.
    fn read_part(&mut self) -> Result<bool, Error> {
        self.part.clear();
        self.line += u64::from(!std::mem::take(&mut self.is_cut));
        loop {
            let buffer = self.input.fill_buf()?;
            let Some(&first) = buffer.first() else { return Ok(!self.part.is_empty()) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let room = MAX_PART.saturating_sub(self.part.len());
            let ends_part = |(place, byte): (usize, &u8)| {
                matches!(byte, b'\n' | b'\r') || (place >= room && b" \t,;".contains(byte))
            };
            let length = buffer.iter().enumerate().position(ends_part).unwrap_or(buffer.len());
            self.part.extend_from_slice(&buffer[..length]);
            let end = buffer.get(length).copied();
            self.input.consume(length + usize::from(end.is_some()));
            if self.part.len() > 2 * MAX_PART {
                return Err(Problem::TooLong.at(self.line));
            } else if let Some(end) = end {
                (self.after_return, self.is_cut) = (end == b'\r', !matches!(end, b'\n' | b'\r'));
                return Ok(true);
            }
        }
    }

    /// Fills the row from the current part, and from more lines if a quoted cell spans them.
    /// Returns whether it ended in a comment.
    fn split(&mut self) -> Result<bool, Error> {
        if self.split_plainly() {
            return Ok(false);
        }
        let (mut written, mut cells) = (0, 0);
        loop {
            if self.delimiter == SPACE {
                self.part.iter_mut().filter(|byte| **byte == b'\t').for_each(|byte| *byte = SPACE);
            }
            self.part.push(b'\n');
            let (unquoted, ends) = (&mut self.unquoted[written..], &mut self.ends[cells..]);
            let (result, _, bytes, ends) = self.splitter.read_record(&self.part, unquoted, ends);
            (written, cells) = (written + bytes, cells + ends);
            match result {
                ReadRecordResult::Record => break,
                ReadRecordResult::InputEmpty if self.read_part()? && !self.part_has_a_roll() => {}
                _ => return Err(Problem::OpenQuote.at(self.row.line)),
            }
        }
        let mut start = 0;
        for &end in &self.ends[..cells] {
            let cell =
                String::from_utf8_lossy(&self.unquoted[std::mem::replace(&mut start, end)..end]);
            let comment =
                cell.split_once('#').filter(|&(before, after)| self.starts_comment(before, after));
            let content = comment.map_or(&*cell, |(before, _)| before).trim();
            // The number of a list's line, as in `2. 6, 3, 1`, has no delimiter after it.
            let is_line_number = |label: &str| {
                label.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok())
            };
            let opens_row = self.row.len() == 0 && cells > 1;
            match content.split_once(' ').filter(|(label, _)| opens_row && is_line_number(label)) {
                Some((label, roll)) if Cell::of(roll.trim()).holds_rolls() => {
                    [label, roll.trim()].into_iter().for_each(|cell| self.row.push(cell))
                }
                _ if self.delimiter == SPACE && content.is_empty() => {}
                _ => self.row.push(content),
            }
            if comment.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A shortcut for a line with no quote, comment or space. Returns whether it was one.
    #[inline]
    fn split_plainly(&mut self) -> bool {
        let Ok(line) = str::from_utf8(&self.part) else { return false };
        let mut start = 0;
        for (place, byte) in line.bytes().enumerate() {
            if byte == self.delimiter && byte != SPACE {
                self.row.cells.push(std::mem::replace(&mut start, place + 1)..place);
            } else if !byte.is_ascii_graphic() || matches!(byte, b'"' | b'#') {
                self.row.cells.clear();
                return false;
            }
        }
        self.row.cells.push(start..line.len());
        self.row.text.extend(
            line.bytes().map(|byte| char::from(if byte == self.delimiter { SPACE } else { byte })),
        );
        true
    }

    /// A stray quote, such as a ditto mark, would otherwise swallow rows as part of a note.
    fn part_has_a_roll(&self) -> bool {
        let text = String::from_utf8_lossy(&self.part);
        let mut cells =
            text.split(char::from(self.delimiter)).take_while(|cell| !cell.contains('"'));
        cells.any(|cell| Cell::of(cell.trim()).holds_rolls())
    }

    /// Within a row, a `#` may also belong to a note, to a heading or to `Roll #1`.
    fn starts_comment(&self, before: &str, after: &str) -> bool {
        let follows_word = self.row.text.trim_end().ends_with(char::is_alphabetic);
        match before.trim() {
            "" if SPREADSHEET_ERRORS.contains(&after.trim()) => false,
            _ if self.row.len() == 0 && self.row.starts_with_hash => false,
            "" if self.row.len() == 0 && self.line == 1 && means_number_of(after.as_bytes()) => {
                false
            }
            "" if self.labels.contains(&self.row.len()) && is_label(after) => false,
            "" if self.delimiter != SPACE && follows_word && means_number_of(after.as_bytes()) => {
                false
            }
            "" if follows_word && after.starts_with(|c: char| c.is_ascii_digit()) => false,
            "" => self.delimiter == SPACE || after.starts_with(' '),
            before => Cell::of(before).holds_rolls(),
        }
    }
}

/// As in the heading `# of throws`.
fn means_number_of(after_hash: &[u8]) -> bool {
    after_hash.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b" of "))
}

/// Whether this, after a `#`, could be the rest of a label. A comment starts with a space and words.
fn is_label(after_hash: &str) -> bool {
    after_hash.starts_with(char::is_alphanumeric) || after_hash.trim().parse::<u32>().is_ok()
}
