//! The events of `table`, in words or as lines of JSON.

use std::io::{self, Write};

use craps_engine::Roll;
use craps_engine::table::{Bet, Dollars, Event, Stake, Start};
use dice_support::text::shortened;
use serde::Serialize;

use super::json;
use super::text::sessions::{ending_in_words, write_conditions};
use crate::output::{Format, Output};
use crate::report::table::Conditions;

/// An event in a log of many sessions and strategies, each counted from 0.
#[derive(Serialize)]
struct Logged<'a> {
    #[serde(flatten)]
    event: &'a Event,
    strategy: usize,
    session: u64,
}

/// Shows every setting of the run, defaults included, before it starts.
pub(crate) fn start(conditions: &Conditions, start: &Start, out: &mut Output) -> io::Result<()> {
    match out.format {
        Format::Text => write_conditions(conditions, out).and_then(|()| out.flush()),
        Format::Jsonl => json::line(&Event::Start(Box::new(start.clone())), out),
        Format::Json | Format::Csv => Ok(()),
    }
}

/// Writes each strategy's events of one roll, or with no roll those that close the session.
pub(crate) fn turn(
    start: &Start,
    session: u64,
    roll: Option<Roll>,
    happened: &[Vec<Event>],
    out: &mut Output,
) -> io::Result<()> {
    let mut events = (0..).zip(happened).flat_map(|(strategy, events)| {
        events.iter().map(move |event| Logged { event, strategy, session })
    });
    match out.format {
        Format::Json | Format::Csv => return Ok(()),
        Format::Jsonl => return events.try_for_each(|logged| json::line(&logged, out)),
        Format::Text => writeln!(out)?,
    }
    let is_before_roll = |logged: &Logged| {
        matches!(logged.event, Event::BetMade(_) | Event::BetRemoved(_) | Event::BetRefused { .. })
    };
    let (before, after): (Vec<Logged>, Vec<Logged>) = events.partition(is_before_roll);
    write_lines(start, &before, out)?;
    if let Some(roll) = roll {
        writeln!(out, "Roll: {roll}")?;
    }
    write_lines(start, &after, out)
}

/// The events of a run that has one session of one strategy, as lines of JSON.
pub(crate) fn write_lone_session(events: &[Event], out: &mut impl Write) -> io::Result<()> {
    events.iter().try_for_each(|event| match event {
        Event::Start(_) => json::line(event, out),
        _ => json::line(&Logged { event, strategy: 0, session: 0 }, out),
    })
}

fn write_lines(start: &Start, events: &[Logged], out: &mut Output) -> io::Result<()> {
    for logged in events {
        let Some(line) = in_words(logged.event) else { continue };
        match &start.strategies[..] {
            [_] => writeln!(out, "  {line}")?,
            several => {
                writeln!(out, "  {}: {line}", shortened(&several[logged.strategy].name, 18))?
            }
        }
    }
    Ok(())
}

pub(crate) fn in_words(event: &Event) -> Option<String> {
    let name = |stake: &Stake| match stake.number.filter(|_| !matches!(stake.bet, Bet::Put(_))) {
        Some(number) => format!("{} on {number}", stake.bet),
        None => stake.bet.to_string(),
    };
    let vig = |stake: &Stake| {
        if stake.vig_cents == 0 {
            String::new()
        } else {
            format!(" (vig {})", Dollars(stake.vig_cents))
        }
    };
    Some(match event {
        Event::BetMade(stake) => {
            format!("bet {} on {}{}", Dollars(stake.stake_cents), stake.bet, vig(stake))
        }
        Event::BetRemoved(stake) => {
            format!("take down {} from {}", Dollars(stake.stake_cents), name(stake))
        }
        Event::BetMoved(stake) => format!("{} moves to {}", stake.bet, stake.number?),
        Event::BetWon(stake) => format!("{} wins {}", name(stake), Dollars(stake.profit_cents)),
        Event::BetLost(stake) => format!("{} loses {}", name(stake), Dollars(-stake.profit_cents)),
        Event::BetPushed(stake) => format!("{} is handed back", name(stake)),
        Event::BetRefused { bet, stake_cents, reason, .. } => {
            format!("cannot bet {} on {bet}: {reason}", Dollars(*stake_cents))
        }
        Event::RollSettled { worth_cents, point: Some(point), .. } => {
            format!("worth {}, point {point}", Dollars(*worth_cents))
        }
        Event::RollSettled { worth_cents, .. } => {
            format!("worth {}, no point", Dollars(*worth_cents))
        }
        Event::SessionEnd { ended, .. } => {
            format!("the session ended {}", ending_in_words(*ended))
        }
        _ => return None,
    })
}
