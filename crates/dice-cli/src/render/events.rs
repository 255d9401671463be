//! The events of `craps`, `duel` and `roll`, each written as it happens.

use std::io::{self, Write};

use dice_core::{AnyDie, Seed};
use serde::Serialize;

use super::json;
use crate::output::{Format, Output};

/// As a line of JSON, or in the assignment's words.
pub(crate) fn craps(event: craps_engine::Event, out: &mut Output) -> io::Result<()> {
    use craps_engine::Event;
    match (out.format, &event) {
        (Format::Jsonl, _) => json::line(&event, out),
        (Format::Text, Event::Roll { roll, .. }) => writeln!(out, "Roll: {roll}"),
        (Format::Text, Event::Point { point, .. }) => writeln!(out, "The point is {point}"),
        (Format::Text, Event::End { ending, .. }) => writeln!(out, "{ending}"),
        (Format::Text, Event::Unfinished { point, .. }) => {
            writeln!(out, "The rolls ran out: this game is unfinished, with the point at {point}.")
        }
        _ => Ok(()),
    }
}

/// Rounds are written directly, as serde would write them, because that is several times as fast.
pub(crate) fn duel(event: duel_engine::Event, out: &mut Output) -> io::Result<()> {
    let duel_engine::Event::Round { p1, p2, round, winner, .. } = event else {
        return json::line(&event, out);
    };
    field(br#"{"event":"round","p1":"#, &p1, out)?;
    field(br#","p2":"#, &p2, out)?;
    field(br#","round":"#, &round, out)?;
    field(br#","winner":"#, &winner, out)?;
    out.write_all(b"}\n")
}

#[inline]
fn field(up_to_key: &[u8], value: &impl Serialize, out: &mut Output) -> io::Result<()> {
    out.write_all(up_to_key)?;
    Ok(serde_json::to_writer(out, value)?)
}

#[derive(Serialize)]
pub(crate) struct RollStart<'a> {
    #[serde(flatten)]
    pub(crate) seed: Seed,
    pub(crate) die: &'a AnyDie,
    pub(crate) count: u64,
}

/// A face a line, bare or as an event.
pub(crate) fn rolls(
    start: RollStart,
    faces: impl Iterator<Item = i32>,
    out: &mut Output,
) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(tag = "event", rename = "roll")]
    struct Rolled {
        face: i32,
    }
    if out.format == Format::Text {
        return out.stream(faces, |face, out| json::line(&face, out));
    }
    json::start("roll", start, out)?;
    out.stream(faces, |face, out| json::line(&Rolled { face }, out))
}
