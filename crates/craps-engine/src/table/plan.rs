//! Playing a strategy file: making the table match it before each roll.

use std::sync::Arc;

use super::bet::BET_INDEXES;
use super::plan_entry::{Entry, Line, OddsRule, Skip, When};
use super::{Bet, Cents, Event, Refusal, Strategy, Table, Wager};
use crate::{Ending, Phase, Point};

/// A [`Strategy`] read from a file, with its place in each progression.
#[derive(Clone, Debug)]
pub struct Plan {
    layout: Arc<Layout>,
    /// For each line of the layout.
    lines: Vec<LineState>,
    /// Bets lost under the current shooter, for each entry.
    losses: Vec<u64>,
    /// The phase that the table was last matched for, while nothing has changed since. Most rolls
    /// change nothing, and matching again would be most of their cost.
    matched_for: Option<Phase>,
}

#[derive(Debug)]
struct Layout {
    entries: Vec<Entry>,
    lines: Vec<Line>,
    /// The line that names each bet, by bet index.
    line_of: [Option<u8>; BET_INDEXES],
}

#[derive(Clone, Copy, Debug, Default)]
struct LineState {
    step: usize,
    /// The result of the current roll.
    net: Cents,
}

impl Layout {
    #[inline]
    fn line_of(&self, bet: Bet) -> Option<usize> {
        self.line_of[bet.index()].map(usize::from)
    }

    #[inline]
    fn entry_of(&self, bet: Bet) -> Option<usize> {
        self.line_of(bet).map(|line| self.lines[line].entry)
    }
}

impl Plan {
    /// No two lines may name the same bet.
    pub(super) fn new(entries: Vec<Entry>, lines: Vec<Line>) -> Self {
        let mut line_of = [None; BET_INDEXES];
        for (place, line) in (0..).zip(&lines) {
            line_of[line.bet.index()] = Some(place);
        }
        Self {
            lines: vec![LineState::default(); lines.len()],
            losses: vec![0; entries.len()],
            matched_for: None,
            layout: Arc::new(Layout { entries, lines, line_of }),
        }
    }

    /// The stake that a line calls for now, which is 0 if it should not be up.
    #[inline]
    fn wanted(&self, line: &Line, table: &Table) -> Cents {
        let (entry, point) = (&self.layout.entries[line.entry], table.phase().point());
        let is_time = match entry.when {
            When::Always => true,
            When::Point => point.is_some(),
            When::ComeOut => point.is_none(),
        };
        let covers = |wager: &Wager, number: Point| {
            matches!(wager.bet, Bet::Pass | Bet::Come) && wager.number() == Some(number)
        };
        let skipped = entry.skip.is_some_and(|skip| {
            line.bet.number().is_some_and(|number| match skip {
                Skip::Point => point == Some(number),
                Skip::Covered => table.wagers().iter().any(|wager| covers(wager, number)),
            })
        });
        if is_time && !skipped { line.steps[self.lines[line.leader].step] } else { 0 }
    }

    /// Whether an entry's `max` and `per_shooter` allow it another bet.
    #[inline]
    fn has_room(&self, entry: usize, table: &Table) -> bool {
        let Entry { max, per_shooter, .. } = self.layout.entries[entry];
        let bets = table
            .wagers()
            .iter()
            .flat_map(|wager| [Some(wager.bet), wager.odds_part().map(|odds| odds.bet)]);
        let up = || {
            bets.flatten().filter(|&bet| self.layout.entry_of(bet) == Some(entry)).count() as u64
        };
        per_shooter.is_none_or(|most| self.losses[entry] < most)
            && max.is_none_or(|most| up() < most)
    }

    /// Takes down and shrinks bets, or else raises them. Returns whether any wants raising.
    fn resize(&self, table: &mut Table, raising: bool) -> bool {
        let (mut place, mut any_short) = (0, false);
        while let Some(&wager) = table.wagers().get(place) {
            place += 1;
            let Some(line) = self
                .layout
                .line_of(wager.bet)
                .filter(|_| wager.number().is_none() && !wager.is_locked())
            else {
                continue;
            };
            let wanted = self.wanted(&self.layout.lines[line], table);
            let stake = wanted.min(table.house().maximum);
            any_short |= stake > wager.stake;
            if stake == 0 {
                place -= usize::from(table.remove(wager.bet).is_ok());
            } else if stake != wager.stake && (stake > wager.stake) == raising {
                make_within_maximum(table, wager.bet, wanted);
            }
        }
        any_short
    }

    fn add_flat_bets(&self, table: &mut Table) {
        for line in &self.layout.lines {
            if line.bet.is_odds()
                || !table.is_open(line.bet)
                || table.find(line.bet.into()).is_some()
            {
                continue;
            }
            let wanted = self.wanted(line, table);
            if wanted > 0
                && self.has_room(line.entry, table)
                && make_within_maximum(table, line.bet, wanted)
                && let Some(working) = self.layout.entries[line.entry].working
            {
                // It was just made, so it is on the table.
                let _ = table.set_working(line.bet, working);
            }
        }
    }

    /// Returns whether all the odds that the house allows are up.
    fn add_odds(&self, table: &mut Table) -> bool {
        let mut complete = true;
        for place in 0..table.wagers().len() {
            let wager = table.wagers()[place];
            let Some((odds, number)) = wager.odds_bet().zip(wager.number()) else { continue };
            let cap = table.house().odds_cap(odds, number, wager.stake);
            let Some((wanted, working)) = self.wanted_odds(&wager, odds, cap, table) else {
                continue;
            };
            let affordable = wager.odds + table.cash();
            let stake = wanted.min(cap).min(affordable);
            complete &= stake == wanted.min(cap);
            // Odds that stand as they were trimmed have been counted already.
            if stake < wanted && (stake != wager.odds || stake == 0) {
                complete &= stake > 0;
                table.refuse(
                    odds,
                    wanted,
                    if stake == cap { Refusal::OddsLimit } else { Refusal::Cash },
                );
            }
            if stake != wager.odds
                && table.try_odds(place, stake).is_ok()
                && let Some(working) = working
            {
                let _ = table.set_working(wager.spot(), working);
            }
        }
        complete
    }

    /// By the flat bet's own entry if that speaks of odds, or else by a line such as `odds 6`.
    #[inline]
    fn wanted_odds(
        &self,
        wager: &Wager,
        odds: Bet,
        cap: Cents,
        table: &Table,
    ) -> Option<(Cents, Option<bool>)> {
        let entries = &self.layout.entries;
        let wanted = match self.layout.entry_of(wager.bet).and_then(|entry| entries[entry].odds) {
            Some(OddsRule::Max) => cap,
            Some(OddsRule::Stake(multiple)) => multiple.of(wager.stake),
            Some(OddsRule::ToWin(multiple)) => {
                multiple.times(table.house().payout(odds).inverse()).of(wager.stake)
            }
            None => {
                let line = &self.layout.lines[self.layout.line_of(odds)?];
                let allowed = wager.odds > 0 || self.has_room(line.entry, table);
                return allowed.then(|| (self.wanted(line, table), entries[line.entry].working));
            }
        };
        Some((wanted, None))
    }
}

/// Makes or resizes a bet, cut to the table maximum. Returns whether the table took it.
fn make_within_maximum(table: &mut Table, bet: Bet, wanted: Cents) -> bool {
    let stake = wanted.min(table.house().maximum);
    let made = table.make(bet, stake).is_ok();
    if made && stake < wanted {
        table.refuse(bet, wanted, Refusal::Maximum);
    }
    made
}

impl Strategy for Plan {
    fn bet(&mut self, table: &mut Table) {
        if self.matched_for == Some(table.phase()) {
            return;
        }
        let refused = table.refused;
        if self.resize(table, false) {
            self.resize(table, true);
        }
        self.add_flat_bets(table);
        let complete = self.add_odds(table) && table.refused == refused;
        self.matched_for = complete.then_some(table.phase());
    }

    fn settled(&mut self, events: &[Event]) {
        let (layout, mut seven_out) = (&*self.layout, false);
        for event in events {
            match event {
                Event::BetWon(stake) | Event::BetLost(stake) | Event::BetPushed(stake) => {
                    self.matched_for = None;
                    if let Some(line) = layout.line_of(stake.bet).map(|line| &layout.lines[line]) {
                        self.lines[line.leader].net += stake.profit_cents;
                        self.losses[line.entry] += u64::from(matches!(event, Event::BetLost(_)));
                    }
                }
                Event::BetMoved(_) => self.matched_for = None,
                Event::RollSettled { ending: Some(ending), .. } => {
                    self.matched_for = None;
                    seven_out = *ending == Ending::SevenOut;
                }
                _ => {}
            }
        }
        if self.matched_for.is_some() {
            return;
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
