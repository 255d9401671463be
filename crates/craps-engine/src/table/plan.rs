//! Playing a strategy file: making the table match it before each roll.

use std::sync::Arc;

use super::plan_entry::{Entry, Line, OddsRule};
use super::plan_layout::{Layout, LineSet};
use super::{Bet, Cents, Event, Refusal, Strategy, Table, Wager};
use crate::Ending;

/// A [`Strategy`] read from a file, with its place in each progression.
#[derive(Clone, Debug)]
pub struct Plan {
    layout: Arc<Layout>,
    /// For each line of the layout.
    lines: Vec<LineState>,
    /// Bets lost under the current shooter, for each entry.
    losses: Vec<u64>,
    /// Whether the table was given every bet that was wanted. After an idle roll it still has them.
    is_matched: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct LineState {
    step: usize,
    /// The result of the current roll.
    net: Cents,
}

impl Strategy for Plan {
    #[inline]
    fn bet(&mut self, table: &mut Table) {
        if !(self.is_matched && table.was_idle) {
            self.is_matched = self.match_table(table);
        }
    }

    fn as_plan(&self) -> Option<&Plan> {
        Some(self)
    }

    #[inline]
    fn settled(&mut self, events: &[Event]) {
        if self.has_memory() {
            self.remember(events);
        }
    }
}

impl Plan {
    pub(super) fn new(entries: Vec<Entry>, lines: Vec<Line>) -> Self {
        Self {
            lines: vec![LineState::default(); lines.len()],
            losses: vec![0; entries.len()],
            is_matched: false,
            layout: Arc::new(Layout::new(entries, lines)),
        }
    }

    /// Whether it has any use for the events of a roll.
    #[inline]
    pub(super) fn has_memory(&self) -> bool {
        self.layout.has_memory
    }

    /// All that it remembers of earlier rolls.
    pub(super) fn memory(&self) -> Vec<u64> {
        let limits = self.layout.entries.iter().map(|entry| entry.per_shooter.unwrap_or(0));
        let losses = self.losses.iter().zip(limits).map(|(&lost, limit)| lost.min(limit));
        self.lines.iter().map(|line| line.step as u64).chain(losses).collect()
    }

    /// Returns whether the table now has every bet that is wanted.
    fn match_table(&self, table: &mut Table) -> bool {
        let (layout, refused) = (&*self.layout, table.ledger.refused);
        let (mut wanted, mut up, mut is_bare) = (layout.timely[table.phase().index()], 0, false);
        for wager in table.wagers() {
            let (number, is_come) =
                (wager.number(), matches!(wager.bet, Bet::Come | Bet::DontCome));
            // A come bet that has moved leaves its place free for the next.
            up |= if is_come && number.is_some() {
                0
            } else {
                layout.naming[usize::from(wager.index)]
            };
            is_bare |= number.is_some() && wager.odds == 0;
            if let (Bet::Pass | Bet::Come, Some(number)) = (wager.bet, number) {
                wanted &= !layout.skipped_if_covered[number as usize];
            }
        }
        if (layout.has_steps || up & !wanted != 0) && self.resize(table, wanted, false) {
            self.resize(table, wanted, true);
        }
        let mut missing = wanted & !up & layout.open[table.stage as usize];
        while let Some(line) = layout.first_of(missing) {
            missing &= missing - 1;
            is_bare |= self.add_flat_bet(line, table) && matches!(line.bet, Bet::Put(_));
        }
        let may_lack_odds = layout.has_odds && (is_bare || !self.is_matched || layout.names_odds);
        (!may_lack_odds || self.add_odds(table, wanted)) && table.ledger.refused == refused
    }

    #[inline]
    fn amount(&self, line: &Line) -> Cents {
        line.steps[self.lines[line.leader].step]
    }

    /// The stake that the line of this bet calls for, which is 0 if it is not among the `wanted`.
    fn stake_for(&self, bet: Bet, wanted: LineSet) -> Cents {
        self.layout
            .first_of(self.layout.naming[bet.index()] & wanted)
            .map_or(0, |line| self.amount(line))
    }

    /// Whether an entry's `max` and `per_shooter` allow it another bet.
    #[inline(always)]
    fn has_room(&self, entry: usize, table: &Table) -> bool {
        let Layout { entries, naming, of_entry, names_odds, .. } = &*self.layout;
        let is_own = |index: usize| u64::from(naming[index] & of_entry[entry] != 0);
        let own_odds = |wager: &Wager| wager.odds_part().map_or(0, |odds| is_own(odds.bet.index()));
        let up = || {
            table
                .wagers()
                .iter()
                .map(|wager| {
                    is_own(wager.index.into()) + if *names_odds { own_odds(wager) } else { 0 }
                })
                .sum::<u64>()
        };
        entries[entry].per_shooter.is_none_or(|most| self.losses[entry] < most)
            && entries[entry].max.is_none_or(|most| up() < most)
    }

    /// Takes down and shrinks bets, or else raises them. Returns whether any wants raising.
    fn resize(&self, table: &mut Table, wanted: LineSet, raising: bool) -> bool {
        let mut any_short = false;
        let mut place = 0;
        while let Some(&wager) = table.wagers().get(place) {
            place += 1;
            if self.layout.naming[usize::from(wager.index)] == 0
                || wager.number().is_some()
                || wager.is_locked()
            {
                continue;
            }
            let asked = self.stake_for(wager.bet, wanted);
            let stake = asked.min(table.house().maximum);
            any_short |= stake > wager.stake;
            if stake == 0 {
                place -= 1;
                table.take_down(place);
            } else if stake != wager.stake && (stake > wager.stake) == raising {
                make_within_maximum(table, wager.bet, asked, Some(place - 1));
            }
        }
        any_short
    }

    /// Returns whether it was made.
    #[inline]
    fn add_flat_bet(&self, line: &Line, table: &mut Table) -> bool {
        let asked = self.amount(line);
        let made = asked > 0
            && self.has_room(line.entry, table)
            && make_within_maximum(table, line.bet, asked, None);
        if made && let Some(working) = self.layout.entries[line.entry].working {
            // It was just made, so it is on the table.
            let _ = table.set_working(line.bet, working);
        }
        made
    }

    /// Returns whether all the odds that the house allows are up.
    fn add_odds(&self, table: &mut Table, wanted: LineSet) -> bool {
        let mut complete = true;
        let all_stand = self.is_matched && !self.layout.names_odds;
        for place in 0..table.wagers().len() {
            let wager = &table.wagers()[place];
            if all_stand && wager.odds > 0 {
                continue;
            }
            let Some((odds, number)) = wager.odds_bet().zip(wager.number()) else { continue };
            let (spot, standing, cap) =
                (wager.spot(), wager.odds, table.house().odds_cap(odds, number, wager.stake));
            let Some((asked, working)) = self.asked_odds(wager, odds, cap, wanted, table) else {
                continue;
            };
            let stake = asked.min(cap).min(standing + table.cash());
            complete &= stake == asked.min(cap);
            // Odds that stand as they were trimmed have been counted already.
            if stake < asked && (stake != standing || stake == 0) {
                table.refuse(
                    odds,
                    asked,
                    if stake == cap { Refusal::OddsLimit } else { Refusal::Cash },
                );
            }
            if stake != standing
                && table.set_odds(place, stake).is_ok()
                && let Some(working) = working
            {
                let _ = table.set_working(spot, working);
            }
        }
        complete
    }

    /// By the flat bet's own entry if that speaks of odds, or else by a line such as `odds 6`.
    #[inline]
    fn asked_odds(
        &self,
        wager: &Wager,
        odds: Bet,
        cap: Cents,
        wanted: LineSet,
        table: &Table,
    ) -> Option<(Cents, Option<bool>)> {
        let entries = &self.layout.entries;
        let asked = match self
            .layout
            .first_of(self.layout.naming[usize::from(wager.index)])
            .and_then(|line| entries[line.entry].odds)
        {
            Some(OddsRule::Max) => cap,
            Some(OddsRule::Stake(multiple)) => multiple.of(wager.stake),
            Some(OddsRule::ToWin(multiple)) => {
                multiple.times(table.house().payout(odds).inverse()).of(wager.stake)
            }
            None => {
                let entry = self.layout.line_of(odds)?.entry;
                let allowed = wager.odds > 0 || self.has_room(entry, table);
                return allowed.then(|| (self.stake_for(odds, wanted), entries[entry].working));
            }
        };
        Some((asked, None))
    }

    /// Counts losses and moves each progression.
    fn remember(&mut self, events: &[Event]) {
        let (layout, mut seven_out) = (&*self.layout, false);
        for event in events {
            match event {
                Event::BetWon(stake) | Event::BetLost(stake) => {
                    if let Some(line) = layout.line_of(stake.bet) {
                        self.lines[line.leader].net += stake.profit_cents;
                        self.losses[line.entry] += u64::from(matches!(event, Event::BetLost(_)));
                    }
                }
                Event::RollSettled { ending, .. } => seven_out = *ending == Some(Ending::SevenOut),
                _ => {}
            }
        }
        if seven_out {
            self.losses.fill(0);
        }
        for (state, line) in self.lines.iter_mut().zip(&layout.lines) {
            let (entry, net) = (&layout.entries[line.entry], std::mem::take(&mut state.net));
            if line.steps.len() > 1 {
                state.step = entry.next_step(state.step, line.steps.len(), net, seven_out);
            }
        }
    }
}

/// Makes or resizes a bet, cut to the table maximum. Returns whether the table took it.
#[inline(always)]
fn make_within_maximum(table: &mut Table, bet: Bet, asked: Cents, standing: Option<usize>) -> bool {
    let stake = asked.min(table.house().maximum);
    let refusal = table.try_flat(bet, stake, standing).err();
    if let Some(reason) = refusal.or((stake < asked).then_some(Refusal::Maximum)) {
        table.refuse(bet, asked, reason);
    }
    refusal.is_none()
}
