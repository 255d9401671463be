//! Standard output, in each format.

use std::io::{self, BufWriter, StdoutLock, Write};

use clap::ValueEnum;
use dice_core::SCHEMA_VERSION;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Jsonl,
}

pub(crate) struct Output {
    pub(crate) format: Format,
    writer: BufWriter<StdoutLock<'static>>,
}

/// The head of a report, or a start event, followed by the fields of `body`.
#[derive(Serialize)]
struct Headed<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'a str>,
    schema_version: u32,
    command: &'a str,
    #[serde(flatten)]
    body: T,
}

/// The fields of two objects as one.
#[derive(Serialize)]
pub(crate) struct Joined<A, B> {
    #[serde(flatten)]
    pub(crate) first: A,
    #[serde(flatten)]
    pub(crate) second: B,
}

impl Output {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, writer: BufWriter::with_capacity(1 << 16, io::stdout().lock()) }
    }

    /// One line of an event stream.
    pub(crate) fn event(&mut self, event: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.writer, event)?;
        self.writer.write_all(b"\n")
    }

    /// Part of a line that is put together by hand: JSON that ends in a key, then its value.
    #[inline]
    pub(crate) fn field(&mut self, up_to_key: &[u8], value: &impl Serialize) -> io::Result<()> {
        self.writer.write_all(up_to_key)?;
        Ok(serde_json::to_writer(&mut self.writer, value)?)
    }

    /// The start event of a command that has no engine to make one.
    pub(crate) fn start(&mut self, command: &str, inputs: impl Serialize) -> io::Result<()> {
        self.event(&Headed {
            event: Some("start"),
            schema_version: SCHEMA_VERSION,
            command,
            body: inputs,
        })
    }

    /// One JSON object; or, for a command with no events of its own, a start and a report event.
    pub(crate) fn report(
        &mut self,
        command: &str,
        inputs: impl Serialize,
        results: impl Serialize,
    ) -> io::Result<()> {
        if self.format == Format::Jsonl {
            self.start(command, inputs)?;
            return self.event(&Joined {
                first: serde_json::json!({ "event": "report" }),
                second: results,
            });
        }
        let body = Joined { first: inputs, second: results };
        serde_json::to_writer_pretty(
            &mut self.writer,
            &Headed { event: None, schema_version: SCHEMA_VERSION, command, body },
        )?;
        self.writer.write_all(b"\n")
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
