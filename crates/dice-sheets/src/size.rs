//! Measuring a workbook before any of it is held in memory. A small file can unpack to any size.

use std::io::{self, BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::{Error, Stoppable, unreadable};

pub(crate) const ODS_SHEETS: &str = "content.xml";
/// The memory that calamine takes for each cell of an .ods sheet, even an empty one.
const BYTES_PER_CELL: u64 = 128;

pub(crate) fn check(zip: &mut ZipArchive<Stoppable>, limit: u64) -> Result<(), Error> {
    let mut room = limit;
    for part in 0..zip.len() {
        // The size that the file states may be false.
        let mut part = zip.by_index(part).map_err(unreadable)?.take(room + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or(Error::TooLarge)?;
    }
    let Ok(sheets) = zip.by_name(ODS_SHEETS) else { return Ok(()) };
    if size_with_repeats(sheets).map_err(unreadable)? > limit {
        Err(Error::TooLarge)
    } else {
        Ok(())
    }
}

/// An .ods file is packed a second time: a cell or a row may say that it is repeated.
fn size_with_repeats(sheets: impl Read) -> quick_xml::Result<u64> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(sheets));
    let (mut size, mut sheet, mut buffer) = (0_u64, Extent::default(), Vec::new());
    loop {
        buffer.clear();
        let start = xml.buffer_position();
        match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) if tag.name().0 == "table:table-row" => {
                sheet.start_row(repeats(&tag, "table:number-rows-repeated"));
            }
            Event::Start(tag) if tag.name().0.ends_with("table-cell") => {
                let times = repeats(&tag, "table:number-columns-repeated");
                xml.read_to_end_into(tag.name(), &mut Vec::new())?;
                sheet.add_cells(times, Some(xml.buffer_position() - start));
            }
            Event::Empty(tag) if tag.name().0.ends_with("table-cell") => {
                let has_value = tag.contains("value") || tag.contains("formula");
                let bytes = has_value.then_some(tag.len() as u64);
                sheet.add_cells(repeats(&tag, "table:number-columns-repeated"), bytes);
            }
            Event::End(tag) if tag.name().0 == "table:table" => {
                size = size.saturating_add(std::mem::take(&mut sheet).size());
            }
            Event::Eof => return Ok(size.saturating_add(sheet.size())),
            _ => {}
        }
    }
}

fn repeats(tag: &BytesStart, attribute: &str) -> u64 {
    let times = tag.try_get_attribute(attribute).ok().flatten();
    times.and_then(|times| times.value.parse().ok()).unwrap_or(1)
}

/// How far the filled cells of a sheet reach. Empty ones go on to the edges of the grid.
#[derive(Default)]
struct Extent {
    rows_so_far: u64,
    row_repeats: u64,
    columns_so_far: u64,
    height: u64,
    width: u64,
    bytes: u64,
}

impl Extent {
    fn start_row(&mut self, repeats: u64) {
        self.rows_so_far = self.rows_so_far.saturating_add(repeats);
        (self.row_repeats, self.columns_so_far) = (repeats, 0);
    }

    /// Empty cells have no bytes.
    fn add_cells(&mut self, repeats: u64, bytes: Option<u64>) {
        self.columns_so_far = self.columns_so_far.saturating_add(repeats);
        if let Some(bytes) = bytes {
            (self.height, self.width) = (self.rows_so_far, self.width.max(self.columns_so_far));
            let copies = repeats.saturating_mul(self.row_repeats);
            self.bytes = self.bytes.saturating_add(bytes.saturating_mul(copies));
        }
    }

    fn size(&self) -> u64 {
        let cells = self.height.saturating_mul(self.width);
        self.bytes.saturating_add(cells.saturating_mul(BYTES_PER_CELL))
    }
}
