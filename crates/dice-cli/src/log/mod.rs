//! Logs of rolls, as people keep them.
//!
//! The head of a file is examined to learn its layout. Then the whole is streamed through that
//! layout, and anything that does not fit it is an error with its line.

mod cell;
mod columns;
mod craps;
mod dice;
mod dice_layout;
mod json;
mod names;
mod records;
mod sample;

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

pub(crate) use self::craps::CrapsLog;
pub(crate) use self::dice::{Recorded, read_dice};
pub(crate) use self::dice_layout::Hints;
use self::json::JsonLog;
use self::records::{Record, Records};
use self::sample::Sample;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::text::shortened;

const MAX_LOG_BYTES: u64 = 1 << 30;
const HEAD_BYTES: u64 = 1 << 17;

type Input = Box<dyn BufRead>;

enum Log {
    /// Our own JSON output.
    Json(JsonLog),
    Text(Sample, Box<Records<Input>>),
}

/// A file's name, for blaming its lines.
#[derive(Clone)]
struct Source(String);

impl Source {
    fn error(&self, problem: impl Display) -> Failure {
        Failure::usage(&self.0, problem)
    }

    fn error_at(&self, line: u64, problem: impl Display) -> Failure {
        self.error(format_args!("line {line}: {problem}"))
    }

    fn unreadable(&self, error: &io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::FileTooLarge => self.error("a log is limited to 1 GiB"),
            _ => Failure::reading(&self.0, error),
        }
    }

    fn no_rolls(&self, first: Option<&Record>) -> Failure {
        let start = first.map(|first| {
            format!("; line {} reads \"{}\"", first.line, shortened(&first.joined(), 30))
        });
        self.error(format_args!("no rolls were found in it{}", start.unwrap_or_default()))
    }
}

/// Fails once a pipe has given more than the limit.
struct Capped<R>(io::Take<R>);

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        if self.0.limit() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(length) }
    }
}

fn open(path: &Path) -> Outcome<(Source, Log)> {
    let source = Source(files::name_of(path));
    if path.metadata().is_ok_and(|file| file.len() > MAX_LOG_BYTES) {
        return Err(source.unreadable(&io::ErrorKind::FileTooLarge.into()));
    }
    let mut rest = Capped(files::open(path)?.take(MAX_LOG_BYTES + 1));
    let mut head = Vec::new();
    rest.by_ref()
        .take(HEAD_BYTES)
        .read_to_end(&mut head)
        .map_err(|error| source.unreadable(&error))?;
    if head.contains(&0) {
        return Err(source.error("this is not a text file; save it as CSV, in UTF-8"));
    }
    let sample = (!head.trim_ascii_start().starts_with(b"{"))
        .then(|| Sample::of(&head, head.len() as u64 == HEAD_BYTES));
    let input: Input = Box::new(BufReader::with_capacity(1 << 16, Cursor::new(head).chain(rest)));
    let log = match sample {
        Some(sample) => {
            let records = Records::new(input, sample.delimiter, source.clone());
            Log::Text(sample, Box::new(records))
        }
        None => Log::Json(JsonLog::new(input, source.clone())?),
    };
    Ok((source, log))
}
