//! Writing the cells of a sheet as lines with tabs. A line's number is that of its row.

use std::iter::repeat_n;

use calamine::Data;

use crate::{Error, Sheet, unreadable};

pub(crate) struct SheetText<'a> {
    text: Vec<u8>,
    /// The bytes that are left for all the sheets.
    room: &'a mut u64,
    /// The row and column of the latest cell.
    latest: Option<(u64, u64)>,
    last_column: u64,
    tabs: u64,
    numbers: u64,
}

impl<'a> SheetText<'a> {
    pub(crate) fn new(room: &'a mut u64) -> Self {
        Self { text: Vec::new(), room, latest: None, last_column: 0, tabs: 0, numbers: 0 }
    }

    /// Cells come row by row, from the left. Rows and columns are counted from 0.
    pub(crate) fn add(&mut self, row: u64, column: u64, cell: &Data) -> Result<(), Error> {
        let cell = written(cell);
        if cell.is_empty() {
            return Ok(());
        } else if Some((row, column)) <= self.latest {
            return Err(unreadable("its cells are out of order"));
        }
        let (lines, tabs) = match self.latest.replace((row, column)).unwrap_or_default() {
            (same_row, left) if same_row == row => (0, column - left),
            (above, _) => (row - above, column),
        };
        self.take_room(lines + tabs + cell.len() as u64)?;
        self.text.extend(repeat_n(b'\n', lines as usize).chain(repeat_n(b'\t', tabs as usize)));
        self.text.extend(cell.as_bytes());
        (self.last_column, self.tabs) = (self.last_column.max(column), self.tabs + tabs);
        self.numbers += u64::from(cell.contains(|c: char| c.is_ascii_digit()));
        Ok(())
    }

    /// Gives every row the same number of cells, which shows a reader that tabs part them.
    pub(crate) fn finish(mut self, name: String) -> Result<Option<Sheet>, Error> {
        let Some((last_row, _)) = self.latest.filter(|_| self.numbers > 1) else { return Ok(None) };
        self.take_room((last_row + 1).saturating_mul(self.last_column) - self.tabs)?;
        let mut text = Vec::new();
        for line in self.text.split(|&byte| byte == b'\n') {
            let tabs = line.iter().filter(|&&byte| byte == b'\t').count();
            text.extend(line);
            text.extend(repeat_n(b'\t', self.last_column as usize - tabs).chain([b'\n']));
        }
        Ok(Some(Sheet { name, text }))
    }

    fn take_room(&mut self, bytes: u64) -> Result<(), Error> {
        *self.room = self.room.checked_sub(bytes).ok_or(Error::TooLarge)?;
        Ok(())
    }
}

fn written(cell: &Data) -> String {
    match cell {
        // A date is stored as a count of days, which must not pass for a roll.
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        Data::String(text) => {
            let text = text.replace(char::is_control, " ");
            let needs_quotes = text.contains([',', ';', '|', '"']);
            if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
        }
        _ => cell.to_string(),
    }
}
