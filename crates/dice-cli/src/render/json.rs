//! Reports and events as JSON.

use std::io::{self, Write};

use dice_core::SCHEMA_VERSION;
use serde::Serialize;

use crate::report::{Answered, Report};

/// The head of a report, or of a start event, followed by the fields of `body`.
#[derive(Serialize)]
struct Headed<'a, T> {
    schema_version: u32,
    command: &'a str,
    #[serde(flatten)]
    body: T,
}

#[derive(Serialize)]
struct Tagged<T> {
    event: &'static str,
    #[serde(flatten)]
    body: T,
}

pub(super) fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let headed = Headed { schema_version: SCHEMA_VERSION, command: report.command(), body: report };
    serde_json::to_writer_pretty(&mut *out, &headed)?;
    writeln!(out)
}

/// A command that has events of its own has written them already.
pub(super) fn write_as_events(report: &Report, out: &mut impl Write) -> io::Result<()> {
    match report {
        Report::DuelOdds(answered) => write_halves(report.command(), answered, out),
        Report::CrapsOdds(answered) => write_halves(report.command(), answered, out),
        Report::RollOdds(answered) => write_halves(report.command(), answered, out),
        Report::TableOdds(answered) => write_halves(report.command(), answered, out),
        Report::Audit(answered) => write_halves(report.command(), answered, out),
        Report::League(answered) => write_halves(report.command(), answered, out),
        Report::Check(answered) => write_halves(report.command(), answered, out),
        Report::Seeds(answered) => write_halves(report.command(), answered, out),
        Report::Games(_)
        | Report::Replay(_)
        | Report::Duel(_)
        | Report::Roll(_)
        | Report::Table(_)
        | Report::Play(_) => Ok(()),
    }
}

fn write_halves(
    command: &str,
    answered: &Answered<impl Serialize, impl Serialize>,
    out: &mut impl Write,
) -> io::Result<()> {
    start(command, &answered.question, out)?;
    line(&Tagged { event: "report", body: &answered.answer }, out)
}

/// The start event of a command that has no engine to make one.
pub(super) fn start(command: &str, inputs: impl Serialize, out: &mut impl Write) -> io::Result<()> {
    let body = Headed { schema_version: SCHEMA_VERSION, command, body: inputs };
    line(&Tagged { event: "start", body }, out)
}

/// One line of an event stream.
#[inline]
pub(super) fn line(event: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, event)?;
    out.write_all(b"\n")
}
