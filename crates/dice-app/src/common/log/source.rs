//! The text of a log, which is the host's first input or a sheet of it.

use std::io::{self, Cursor, ErrorKind, Read};

use dice_core::Workers;
use dice_log::{Error, Offer};
use dice_sheets::Sheet;
use dice_support::text::quoted_apart;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Refusal;
use crate::prelude::*;

pub const MAX_LOG_BYTES: u64 = 1 << 30;
/// More than the reader looks at to learn a layout.
const SAMPLE_BYTES: usize = 160 << 10;
/// The most sheets that a message lists.
const MAX_LISTED: usize = 12;

pub(super) type LogText<'a> = Box<dyn Read + 'a>;

/// The start of a text, or of each sheet, kept so that it can be read again in another way.
#[derive(Default)]
pub(super) struct Samples {
    sheets: Vec<Sheet>,
    is_workbook: bool,
}

/// As UTF-8 without a byte-order mark.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

impl Samples {
    /// Opens the request's log, and keeps its start.
    pub(super) fn open<'a>(
        &mut self,
        sheet: Option<&str>,
        context: &Context<'a>,
    ) -> Result<LogText<'a>, Refusal> {
        let mut bytes = Metered { bytes: context.host.open(0)?, read: 0, workers: context.workers };
        let mut start = start_of(&mut bytes, dice_sheets::SIGNATURE.len())?;
        self.is_workbook = start == dice_sheets::SIGNATURE;
        if !self.is_workbook {
            let mut text = decoded(Cursor::new(start).chain(bytes));
            let start = start_of(&mut text, SAMPLE_BYTES)?;
            self.keep("", &start);
            self.place_of(sheet)?;
            return Ok(Box::new(Cursor::new(start).chain(text)));
        }
        bytes.read_to_end(&mut start)?;
        let sheets =
            dice_sheets::sheets(&start, MAX_LOG_BYTES, &|| context.workers.go_on().is_ok());
        context.workers.go_on().map_err(crate::Problem::from)?;
        let mut sheets = sheets.map_err(unusable)?;
        sheets.iter().for_each(|sheet| self.keep(&sheet.name, &sheet.text));
        let text = Cursor::new(sheets.swap_remove(self.place_of(sheet)?).text);
        Ok(Box::new(Metered { bytes: Box::new(text), read: 0, workers: context.workers }))
    }

    fn keep(&mut self, name: &str, text: &[u8]) {
        let is_cut = text.len() >= SAMPLE_BYTES;
        let start = &text[..text.len().min(SAMPLE_BYTES)];
        let last_of = |ends: &[u8]| start.iter().rposition(|byte| ends.contains(byte));
        let end = last_of(b"\r\n").or_else(|| last_of(b" ,;\t")).filter(|_| is_cut);
        self.sheets
            .push(Sheet { name: name.into(), text: start[..end.unwrap_or(start.len())].into() });
    }

    pub(super) fn text(&self, sheet: Option<&str>) -> Result<&[u8], Error> {
        Ok(&self.sheets[self.place_of(sheet)?].text)
    }

    fn place_of(&self, sheet: Option<&str>) -> Result<usize, Error> {
        let names = || self.sheets.iter().map(|sheet| &sheet.name);
        let is_called =
            |name: &String| sheet.is_some_and(|it| it.to_lowercase() == name.to_lowercase());
        let problem = match (sheet, self.sheets.len()) {
            (_, 0) => return Err(Error::NoRolls(None)),
            (None, 1) => return Ok(0),
            (Some(_), _) if !self.is_workbook => {
                return Err(
                    Offer::new(words("it is no workbook, so leave out ") + field("sheet")).into()
                );
            }
            (Some(sheet), _) => match names().position(is_called) {
                Some(place) => return Ok(place),
                None => format!("it has no sheet {} with numbers in it", quoted(sheet)),
            },
            (None, sheets) => format!("it has numbers on {sheets} sheets"),
        };
        let listed = || names().take(MAX_LISTED);
        let ways = listed().map(|name| field("sheet").exactly(name));
        let all = words("give ") + field("sheet") + " one of " + quoted_apart(listed()).join(", ");
        Err(ways.fold(Offer::new(problem), Offer::or).otherwise(all).into())
    }
}

fn start_of(input: impl Read, bytes: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    input.take(bytes as u64).read_to_end(&mut start)?;
    Ok(start)
}

fn unusable(error: dice_sheets::Error) -> Error {
    let problem = match error {
        dice_sheets::Error::TooLarge => "once unpacked, it passes a log's limit of 1 GiB".into(),
        dice_sheets::Error::Unreadable(_) => shortened(&error.to_string(), 200),
    };
    Offer::new(problem).otherwise("save the sheet of rolls as CSV").into()
}

/// Ends the reading at the limit, or when the work is stopped.
struct Metered<'a> {
    bytes: Box<dyn Read + 'a>,
    read: u64,
    workers: Workers<'a>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.workers.go_on().map_err(io::Error::other)?;
        let length = self.bytes.read(buffer)?;
        self.read += length as u64;
        if self.read > MAX_LOG_BYTES { Err(ErrorKind::FileTooLarge.into()) } else { Ok(length) }
    }
}
