//! The parts of a table that only this crate's strategy files and sessions use.

use super::{Betting, Fault, Layout, Money, Settlement, Spot, Table, Wager, Worths};
use crate::table::bet::Bet;
use crate::table::money::Cents;
use crate::table::record::{Event, Refusal, SessionEnd};

/// What strategy files need: bets that take as much as can be had, and count the rest as refused.
impl Table {
    /// Makes or resizes a flat bet, cut to the table maximum. Returns whether the table took it.
    pub(crate) fn make_up_to(&mut self, bet: Bet, asked: Cents) -> bool {
        let stake = asked.min(self.house.largest_stake());
        let refusal = self.try_flat(bet, stake).err();
        if let Some(reason) = refusal.or((stake < asked).then_some(Refusal::Maximum)) {
            self.refuse(bet, asked, reason);
        }
        refusal.is_none()
    }

    /// Sets odds, trimmed by the chip to the house's limit and to the cash. Returns whether they
    /// changed.
    #[inline]
    pub(crate) fn make_odds_up_to(&mut self, behind: Spot, asked: Cents) -> bool {
        let Some(place) = self.layout.find(behind) else { return false };
        let wager = self.layout.wagers[place];
        let Some((odds, cap)) = wager.odds_bet().zip(self.odds_cap(&wager)) else { return false };
        let allowed = self.house.trim_odds(asked, cap);
        let affordable = wager.odds + self.ledger.affordable(allowed - wager.odds);
        let stake = if affordable < allowed {
            self.house.in_chips(affordable).max(wager.odds)
        } else {
            allowed
        };
        // Odds that stand as they were trimmed have been counted already.
        if stake < asked && (stake != wager.odds || stake == 0) {
            let reason = if stake == allowed { Refusal::OddsLimit } else { Refusal::Cash };
            self.refuse(odds, asked, reason);
        }
        stake != wager.odds && self.try_odds(place, stake).is_ok()
    }

    /// The player's money, for a formula. Unlike [`Table::cash`], the ledger notes it.
    pub(crate) fn count_money(&mut self) -> Money {
        self.ledger.count()
    }

    /// Whether the cash covers this much. Unlike [`Table::cash`], the ledger notes it.
    pub(crate) fn has_cash(&mut self, cost: Cents) -> bool {
        self.ledger.covers(cost)
    }

    /// Whether nothing is up, and this turn has not asked for a bet or ended play.
    pub(crate) fn is_idle(&self) -> bool {
        let Betting { refused, end, fault, .. } = self.ledger.betting;
        self.layout.wagers.is_empty() && refused == 0 && end.is_none() && fault.is_none()
    }

    /// Stops play, since the player's instructions cannot be followed.
    pub(crate) fn fail(&mut self, fault: Fault) {
        self.ledger.betting.fault = Some(fault);
    }

    /// Whether this flat bet is up. A come bet that has moved leaves its place free for the next.
    #[inline]
    pub(crate) fn is_up(&self, bet: Bet) -> bool {
        self.house.offer(bet).is_some_and(|offer| self.layout.find_flat(offer).is_some())
    }

    /// The most odds that the house allows behind a bet, if it can have any yet.
    #[inline]
    pub(crate) fn odds_cap(&self, wager: &Wager) -> Option<Cents> {
        Some(self.house.odds_cap(wager.odds_bet()?, wager.number()?, wager.stake))
    }
}

/// What sessions need, to keep score and to return to a position.
impl Table {
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Puts these bets up, for a player of this worth.
    pub(crate) fn set_up(&mut self, layout: &Layout, worth: Cents) {
        self.layout.copy_from(layout);
        self.ledger.reopen(worth, layout.outlay());
    }

    /// Ends a turn of betting. Also gives the worths at which it would have gone the same way,
    /// provided that nobody read [`Table::cash`] or [`Table::worth`].
    #[inline]
    pub(crate) fn close_betting(&mut self) -> (Betting, Worths) {
        let is_ruined = self.layout.wagers.is_empty()
            && (self.ledger.betting.fell_short || !self.ledger.covers(1));
        let (mut betting, worths) = self.ledger.close_betting();
        betting.end = betting.end.or(is_ruined.then_some(SessionEnd::Ruin));
        (betting, worths)
    }

    /// What came of the last roll.
    #[inline]
    pub(crate) fn settlement(&self) -> Settlement {
        self.ledger.settlement
    }

    /// What has happened since the last roll was settled.
    pub(crate) fn pending_events(&self) -> &[Event] {
        self.ledger.pending_events()
    }
}
