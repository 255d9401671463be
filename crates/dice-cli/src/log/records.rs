//! Cutting a log into records of cells, without its comments and blank lines.

use std::io::BufRead;

use csv_core::ReadRecordResult;

use super::Source;
use super::cell::Cell;
use crate::failure::Outcome;

/// A longer line is read in parts, so that a list of any length takes little memory.
const MAX_PART: usize = 1 << 15;
/// What follows a `#` that starts no comment.
const SPREADSHEET_ERRORS: &[&str] = &["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!"];
/// Stands for any run of spaces and tabs.
pub(super) const SPACE: u8 = b' ';

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// The line on which it starts.
    pub(super) line: u64,
    /// Whether it is part of a line that was too long to read whole.
    pub(super) is_part: bool,
    text: String,
    ends: Vec<usize>,
}

impl Record {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// A cell, which is empty past the record's end.
    #[inline]
    pub(super) fn cell(&self, place: usize) -> &str {
        let start = place.checked_sub(1).and_then(|before| self.ends.get(before)).unwrap_or(&0);
        self.ends.get(place).map_or("", |&end| &self.text[*start..end])
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|place| self.cell(place))
    }

    pub(super) fn joined(&self) -> String {
        self.cells().collect::<Vec<_>>().join(" ")
    }

    fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
    }
}

pub(super) struct Records<R> {
    input: R,
    source: Source,
    delimiter: u8,
    splitter: csv_core::Reader,
    /// The current line or part of one, and whether more of its line follows.
    part: Vec<u8>,
    is_cut: bool,
    line: u64,
    after_return: bool,
    seen_value: bool,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
    pub(super) record: Record,
}

impl<R: BufRead> Records<R> {
    pub(super) fn new(input: R, delimiter: u8, source: Source) -> Self {
        Self {
            input,
            source,
            delimiter,
            splitter: csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
            part: Vec::new(),
            is_cut: false,
            line: 0,
            after_return: false,
            seen_value: false,
            unquoted: vec![0; 4 * MAX_PART],
            ends: vec![0; 4 * MAX_PART],
            record: Record::default(),
        }
    }

    /// Moves to the next record that has anything in it. False at the end.
    pub(super) fn advance(&mut self) -> Outcome<bool> {
        loop {
            let continues = self.is_cut;
            if !self.read_part()? {
                return Ok(false);
            }
            (self.record.line, self.record.is_part) = (self.line, continues || self.is_cut);
            self.record.text.clear();
            self.record.ends.clear();
            let commented = match *self.part.trim_ascii_start() {
                // Above the data, `#` before a delimiter heads a column of row numbers.
                [b'#', next, ..] if next == self.delimiter && next != SPACE && !self.seen_value => {
                    self.split()?
                }
                [b'#', ref rest @ ..]
                    if !SPREADSHEET_ERRORS
                        .iter()
                        .any(|error| rest.starts_with(error.as_bytes())) =>
                {
                    true
                }
                [] => false,
                _ => self.split()?,
            };
            while commented && self.is_cut && self.read_part()? {}
            if !self.record.text.is_empty() {
                self.seen_value =
                    self.seen_value || self.record.cells().any(|cell| Cell::of(cell).is_value());
                return Ok(true);
            }
        }
    }

    /// Reads to the end of the line, whether that is LF, CRLF or CR; or of a long line's part.
    fn read_part(&mut self) -> Outcome<bool> {
        self.part.clear();
        self.line += u64::from(!std::mem::take(&mut self.is_cut));
        loop {
            let buffer = self.input.fill_buf().map_err(|error| self.source.unreadable(&error))?;
            let Some(&first) = buffer.first() else { return Ok(!self.part.is_empty()) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let room = MAX_PART.saturating_sub(self.part.len());
            let ends_part = |(place, byte): (usize, &u8)| {
                matches!(byte, b'\n' | b'\r') || (place >= room && b" \t,;".contains(byte))
            };
            let end = buffer.iter().enumerate().position(ends_part);
            let length = end.unwrap_or(buffer.len());
            self.part.extend_from_slice(&buffer[..length]);
            if self.part.len() > 2 * MAX_PART {
                return Err(self
                    .source
                    .error_at(self.line, "it runs on for 32 KiB with no separator"));
            }
            let Some(end) = end else {
                self.input.consume(length);
                continue;
            };
            (self.after_return, self.is_cut) =
                (buffer[end] == b'\r', !matches!(buffer[end], b'\n' | b'\r'));
            self.input.consume(end + 1);
            return Ok(true);
        }
    }

    /// A stray quote, such as a ditto mark, would otherwise swallow rows as part of a note.
    fn part_looks_like_data(&self) -> bool {
        let text = String::from_utf8_lossy(&self.part);
        let mut cells =
            text.split(char::from(self.delimiter)).take_while(|cell| !cell.contains('"'));
        cells.any(|cell| Cell::of(cell.trim()).is_value())
    }

    /// Fills the record from the current part, and from more lines if a quoted cell spans them.
    /// Returns whether it ended in a comment.
    fn split(&mut self) -> Outcome<bool> {
        let (mut written, mut cells) = (0, 0);
        loop {
            if self.delimiter == SPACE {
                self.part.iter_mut().filter(|byte| **byte == b'\t').for_each(|byte| *byte = SPACE);
            }
            self.part.push(b'\n');
            let (result, _, bytes, ends) = self.splitter.read_record(
                &self.part,
                &mut self.unquoted[written..],
                &mut self.ends[cells..],
            );
            (written, cells) = (written + bytes, cells + ends);
            match result {
                ReadRecordResult::Record => break,
                ReadRecordResult::InputEmpty
                    if self.read_part()? && !self.part_looks_like_data() => {}
                _ => {
                    return Err(self
                        .source
                        .error_at(self.record.line, "a quote is not closed before the next row"));
                }
            }
        }
        let mut start = 0;
        for &end in &self.ends[..cells] {
            let cell =
                String::from_utf8_lossy(&self.unquoted[std::mem::replace(&mut start, end)..end]);
            // Between delimiters, a `#` may also belong to a note or a column's name.
            let comment = cell.split_once('#').filter(|&(before, after)| match before.trim() {
                "" if SPREADSHEET_ERRORS.contains(&after.trim()) => false,
                // `Roll #1`.
                "" if after.starts_with(|c: char| c.is_ascii_digit())
                    && self.record.text.ends_with(char::is_alphabetic) =>
                {
                    false
                }
                "" => self.delimiter == SPACE || after.starts_with(' '),
                before => Cell::of(before).is_value(),
            });
            let content = comment.map_or(&*cell, |(before, _)| before).trim();
            if self.delimiter != SPACE || !content.is_empty() {
                self.record.push(content);
            }
            if comment.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
