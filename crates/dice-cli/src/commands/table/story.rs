//! One session, told roll by roll, with the strategies side by side.

use std::io::{self, Write};

use craps_engine::Roll;
use craps_engine::table::{Bet, Dollars, Event, House, Plan, Session, Stake, Start, Summary};
use serde::Serialize;

use super::Played;
use crate::chart::Worths;
use crate::failure::{Failure, Outcome};
use crate::log::CrapsLog;
use crate::output::{Format, Output};
use crate::text::shortened;

/// Rolled or recorded rolls.
pub(super) trait Shooter {
    fn throw(&mut self) -> Outcome<Option<Roll>>;

    /// The failure of a strategy on the latest roll.
    fn blame(&self, strategy: &str, error: craps_engine::Error) -> Failure {
        Failure::usage(strategy, error)
    }
}

impl<I: Iterator<Item = Roll>> Shooter for I {
    fn throw(&mut self) -> Outcome<Option<Roll>> {
        Ok(self.next())
    }
}

impl Shooter for CrapsLog {
    fn throw(&mut self) -> Outcome<Option<Roll>> {
        self.next_roll()
    }

    fn blame(&self, strategy: &str, error: craps_engine::Error) -> Failure {
        self.error(format_args!("{strategy}: {error}"))
    }
}

/// An event in a log of many sessions and strategies, each counted from 0.
#[derive(Serialize)]
struct Logged<'a> {
    #[serde(flatten)]
    event: &'a Event,
    strategy: usize,
    session: u64,
}

pub(super) struct Story<'a> {
    start: &'a Start,
    /// Each strategy's session before its first roll.
    fresh: Vec<Session<Plan>>,
}

impl<'a> Story<'a> {
    pub(super) fn new(start: &'a Start, house: &House, plans: &[Plan]) -> Outcome<Self> {
        let fresh: Result<_, _> =
            plans.iter().map(|plan| Session::new(plan.clone(), house, start.limits)).collect();
        Ok(Self { start, fresh: fresh.map_err(|error| Failure::usage("--bankroll", error))? })
    }

    pub(super) fn tell(
        &self,
        number: u64,
        shooter: &mut impl Shooter,
        out: &mut Output,
    ) -> Outcome<Vec<Played>> {
        let mut sessions = self.fresh.clone();
        let mut worths = vec![Worths::default(); sessions.len()];
        let mut happened: Vec<Vec<Event>> = vec![Vec::new(); sessions.len()];
        while sessions.iter().any(|session| session.ended().is_none()) {
            let Some(roll) = shooter.throw()? else { break };
            happened.iter_mut().for_each(Vec::clear);
            for (strategy, session) in sessions.iter_mut().enumerate() {
                let settled =
                    session.roll(roll, |events| happened[strategy].extend_from_slice(events));
                settled
                    .map_err(|error| shooter.blame(&self.start.strategies[strategy].name, error))?;
                worths[strategy].follow(session.profit());
            }
            self.write(number, Some(roll), &happened, out)?;
        }
        self.write(
            number,
            None,
            &sessions.iter().map(Session::closing_events).collect::<Vec<_>>(),
            out,
        )?;
        let played = |(session, worths)| {
            let mut summary = Summary::default();
            summary.record(session);
            Played { summary, worths }
        };
        Ok(sessions.iter().zip(worths).map(played).collect())
    }

    /// Writes each strategy's events of one roll, or those that close the session.
    fn write(
        &self,
        session: u64,
        roll: Option<Roll>,
        happened: &[Vec<Event>],
        out: &mut Output,
    ) -> io::Result<()> {
        let mut events = happened
            .iter()
            .enumerate()
            .flat_map(|(strategy, events)| events.iter().map(move |event| (strategy, event)));
        match out.format {
            Format::Json => return Ok(()),
            Format::Jsonl => {
                return events.try_for_each(|(strategy, event)| {
                    out.event(&Logged { event, strategy, session })
                });
            }
            Format::Text => writeln!(out)?,
        }
        let is_before_roll = |event: &Event| {
            matches!(event, Event::BetMade(_) | Event::BetRemoved(_) | Event::BetRefused { .. })
        };
        let (before, after): (Vec<_>, Vec<_>) =
            events.partition(|(_, event)| is_before_roll(event));
        self.write_lines(&before, out)?;
        if let Some(roll) = roll {
            writeln!(out, "Roll: {roll}")?;
        }
        self.write_lines(&after, out)
    }

    fn write_lines(&self, events: &[(usize, &Event)], out: &mut Output) -> io::Result<()> {
        for (strategy, line) in
            events.iter().filter_map(|&(strategy, event)| Some((strategy, in_words(event)?)))
        {
            match &self.start.strategies[..] {
                [_] => writeln!(out, "  {line}")?,
                several => writeln!(out, "  {}: {line}", shortened(&several[strategy].name, 18))?,
            }
        }
        Ok(())
    }
}

fn in_words(event: &Event) -> Option<String> {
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
            format!("the session ended {}", super::report::ending_label(*ended))
        }
        _ => return None,
    })
}
