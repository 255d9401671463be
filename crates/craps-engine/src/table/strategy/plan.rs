//! A strategy file in play: its script, and what it remembers.

use std::sync::Arc;

use super::script::Script;
use super::{Memory, Strategy, betting};
use crate::Ending;
use crate::table::bet::Bet;
use crate::table::money::Cents;
use crate::table::play::{Layout, Table};
use crate::table::record::Event;

/// A [`Strategy`] read from a file, with its place in each progression.
#[derive(Clone, Debug)]
pub struct Plan {
    script: Arc<Script>,
    memory: Memory,
}

impl Strategy for Plan {
    fn bet(&mut self, table: &mut Table) {
        betting::match_table(&self.script, &self.memory, table);
    }

    fn settled(&mut self, events: &[Event]) {
        let Self { script, memory } = self;
        let seven_out = matches!(
            events.last(),
            Some(Event::RollSettled { ending: Some(Ending::SevenOut), .. })
        );
        for progression in &script.progressions {
            let net = net_result(&progression.bets, events);
            memory[progression.step] = progression.after(memory[progression.step], net, seven_out);
        }
        for section in &script.sections {
            let Some(limit) = section.per_shooter else { continue };
            let lost = memory[limit.lost] + losses(&section.bets, events);
            // Losses past the limit change nothing, so they are not remembered.
            memory[limit.lost] = if seven_out { 0 } else { lost.min(limit.most) };
        }
    }

    fn as_plan(&self) -> Option<&Plan> {
        Some(self)
    }
}

fn net_result(bets: &[Bet], events: &[Event]) -> Cents {
    let result = |event: &Event| match event {
        Event::BetWon(stake) | Event::BetLost(stake) if bets.contains(&stake.bet) => {
            stake.profit_cents
        }
        _ => 0,
    };
    events.iter().map(result).sum()
}

fn losses(bets: &[Bet], events: &[Event]) -> i64 {
    let is_loss =
        |event: &&Event| matches!(event, Event::BetLost(stake) if bets.contains(&stake.bet));
    events.iter().filter(is_loss).count() as i64
}

impl Plan {
    pub(super) fn new(script: Script, memory: Memory) -> Self {
        Self { script: Arc::new(script), memory }
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Goes back to what this plan, or a clone of it, once remembered.
    pub(crate) fn recall(&mut self, memory: &Memory) {
        self.memory.clone_from(memory);
    }

    /// Whether two rolls with one total can differ to it.
    pub(crate) fn reads_faces(&self) -> bool {
        self.script.bets().iter().any(|planned| planned.bet.needs_faces())
    }

    /// Drops from a layout what cannot change how this plan plays on it, so that layouts which are
    /// alike to the plan are equal.
    pub(crate) fn forget_what_is_unread(&self, layout: &mut Layout) {
        let script = &*self.script;
        if !script.bets().iter().any(|planned| planned.bet.tells_come_outs_apart()) {
            layout.forget_kind_of_come_out();
        }
        // Older bets are the first to be raised and to get odds, while the cash or `max` lasts.
        let names_odds = script.bets().iter().any(|planned| planned.bet.is_odds());
        layout.forget_ages(|bet| {
            script.section_of(bet).is_none_or(|section| {
                section.steps.len() > 1
                    || bet.takes_odds() && (section.odds.is_some() || names_odds)
            })
        });
    }
}
