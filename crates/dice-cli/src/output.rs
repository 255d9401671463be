//! Standard output.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Jsonl,
    Csv,
}

pub(crate) struct Output {
    pub(crate) format: Format,
    writer: BufWriter<Pipe>,
}

struct Pipe {
    stdout: StdoutLock<'static>,
    /// Whether the run goes on when the pipe is closed, and whether it has been.
    outlives_reader: bool,
    is_closed: bool,
}

impl Output {
    pub(crate) fn new(format: Format) -> Self {
        let pipe = Pipe { stdout: io::stdout().lock(), outlives_reader: false, is_closed: false };
        Self { format, writer: BufWriter::with_capacity(1 << 16, pipe) }
    }

    /// Whether a replay or a single session is told roll by roll.
    pub(crate) fn tells_events(&self, wants_summary: bool) -> bool {
        self.format == Format::Jsonl || (self.format == Format::Text && !wants_summary)
    }

    /// A closed pipe ends a run, unless the run still has a file to write.
    pub(crate) fn outlive_reader(&mut self) {
        self.writer.get_mut().outlives_reader = true;
    }

    /// Writes each item, for as long as anyone is reading.
    pub(crate) fn stream<T, E>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(T, &mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        for item in items {
            if self.writer.get_ref().is_closed {
                break;
            }
            write(item, self)?;
        }
        Ok(())
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Pipe {
    fn unless_closed<T>(&mut self, result: io::Result<T>, as_if_done: T) -> io::Result<T> {
        match result {
            Err(error) if self.outlives_reader && error.kind() == ErrorKind::BrokenPipe => {
                self.is_closed = true;
                Ok(as_if_done)
            }
            result => result,
        }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.stdout.write(bytes);
        self.unless_closed(result, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.stdout.flush();
        self.unless_closed(result, ())
    }
}
