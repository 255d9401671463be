//! The sheets of an .xlsx or .ods workbook, as the text that a spreadsheet would save.
//!
//! **This crate is internal**, and may change in any release.

mod size;
mod text;

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use calamine::{Data, DataRef, Ods, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use crate::text::SheetText;

/// How a workbook starts, as any zip file does.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";
/// So few packed bytes are soon dealt with, however much they unpack to.
const BYTES_PER_ASKING: usize = 2048;

/// A sheet that has numbers in it. A lone note with a date in it is not enough.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// The name on its tab.
    pub name: String,
    /// A line for each row, with tabs between the cells.
    pub text: Vec<u8>,
}

/// Why a workbook could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It passes the limit once it is unpacked.
    #[error("it is too large once it is unpacked")]
    TooLarge,
    /// It is some other zip file, or it is damaged, or the reading was stopped.
    #[error("it cannot be read as .xlsx or .ods ({0})")]
    Unreadable(String),
}

fn unreadable(error: impl ToString) -> Error {
    Error::Unreadable(error.to_string())
}

/// The sheets that have numbers. The workbook may unpack to `limit` bytes, and so may their text.
/// The reading fails soon after `goes_on` is false.
pub fn sheets(
    workbook: &[u8],
    limit: u64,
    goes_on: &dyn Fn() -> bool,
) -> Result<Vec<Sheet>, Error> {
    let file = || Stoppable { bytes: Cursor::new(workbook), goes_on };
    let mut zip = ZipArchive::new(file()).map_err(unreadable)?;
    size::check(&mut zip, limit)?;
    let is_ods = zip.index_for_name(size::ODS_SHEETS).is_some();
    if is_ods { of_ods(file(), limit) } else { of_xlsx(file(), limit) }
}

fn of_xlsx(file: Stoppable, mut room: u64) -> Result<Vec<Sheet>, Error> {
    let mut workbook = Xlsx::new(file).map_err(unreadable)?;
    let mut listed = workbook.sheets_metadata().to_vec();
    listed.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut sheets = Vec::new();
    for calamine::Sheet { name, .. } in listed {
        let mut text = SheetText::new(&mut room);
        // A whole range would take memory for each empty cell too.
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            let value = match cell.value {
                // A script may leave a formula for a spreadsheet to work out. Were these all alike, they
                // would pass for a heading that is repeated.
                DataRef::Empty if cell.formula.is_some() => Data::String(format!(
                    "formula {} has no saved value",
                    u64::from(cell.pos.0) + 1
                )),
                value => value.into(),
            };
            text.add(cell.pos.0.into(), cell.pos.1.into(), &value)?;
        }
        sheets.extend(text.finish(name)?);
    }
    Ok(sheets)
}

fn of_ods(file: Stoppable, mut room: u64) -> Result<Vec<Sheet>, Error> {
    let mut workbook = Ods::new(file).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut text = SheetText::new(&mut room);
        let range = workbook.worksheet_range(&name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, cell) in range.used_cells() {
            text.add(u64::from(top) + row as u64, u64::from(left) + column as u64, cell)?;
        }
        sheets.extend(text.finish(name)?);
    }
    Ok(sheets)
}

/// The libraries can be stopped only by a read that fails.
struct Stoppable<'a> {
    bytes: Cursor<&'a [u8]>,
    goes_on: &'a dyn Fn() -> bool,
}

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !(self.goes_on)() {
            return Err(io::Error::other("stopped"));
        }
        let length = buffer.len().min(BYTES_PER_ASKING);
        self.bytes.read(&mut buffer[..length])
    }
}

impl Seek for Stoppable<'_> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(place)
    }
}
