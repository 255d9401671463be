//! A strategy that looks on, and says what it would do.

use craps_engine::Roll;
use craps_engine::table::{Event, Plan, Strategy, Table};

use crate::commands::strategies::Loaded;
use crate::failure::{Failure, Outcome};

pub(super) struct Coach {
    pub(super) name: String,
    plan: Plan,
}

pub(super) struct Advice {
    /// The table as the coach would have it, and the betting that gets it there.
    pub(super) table: Table,
    pub(super) betting: Vec<Event>,
    pub(super) calls_bets_on: bool,
}

impl Coach {
    pub(super) fn new(Loaded { file, plan }: Loaded) -> Self {
        Self { name: file.name, plan }
    }

    /// Call it once before each roll.
    pub(super) fn advise(&mut self, real: &Table) -> Outcome<Advice> {
        let mut table = real.clone();
        // A strategy never calls its bets off. Those that cannot be off refuse, and are on.
        real.wagers().iter().for_each(|wager| table.set_off(wager.spot(), false).unwrap_or(()));
        let calls_bets_on = table.wagers() != real.wagers();
        self.plan.bet(&mut table);
        // A table gives its events only with a roll, so a copy takes one.
        let mut copy = table.clone();
        let events = Roll::new(1, 2)
            .and_then(|any| copy.roll(any))
            .map_err(|error| Failure::usage(&self.name, error))?;
        let betting = events
            .iter()
            .take_while(|event| !matches!(event, Event::Roll { .. }))
            .cloned()
            .collect();
        Ok(Advice { table, betting, calls_bets_on })
    }

    /// It hears the results of the user's own bets.
    pub(super) fn hear(&mut self, events: &[Event]) {
        self.plan.settled(events);
    }
}
