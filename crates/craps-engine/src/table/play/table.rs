//! One player at a table: making and removing bets, and settling rolls.

use std::sync::Arc;

use super::ledger::Ledger;
use super::{Betting, Layout, Settlement, Spot, Wager, Worths};
use crate::table::bet::{Bet, Stage};
use crate::table::house::House;
use crate::table::money::{Cents, check_amount, check_worth};
use crate::table::record::{Event, Refusal, SessionEnd};
use crate::{Error, Phase, Roll};

/// One player's bets and money at a craps table.
#[derive(Clone, Debug)]
pub struct Table {
    house: Arc<House>,
    layout: Layout,
    ledger: Ledger,
}

impl Table {
    /// An empty table with a new shooter, and a bankroll of up to $1,000,000,000.
    pub fn new(house: &House, bankroll: Cents) -> Result<Self, Error> {
        let ledger = Ledger::new(check_amount(bankroll)?);
        Ok(Self { house: Arc::new(house.clone()), layout: Layout::default(), ledger })
    }

    /// Where the shooter's game stands.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.layout.phase
    }

    /// The money that is free to bet.
    #[inline]
    pub fn cash(&self) -> Cents {
        self.ledger.cash()
    }

    /// Cash, plus stakes on the table, plus the vig prepaid on them.
    #[inline]
    pub fn worth(&self) -> Cents {
        self.ledger.worth()
    }

    /// The bets that are up, oldest first.
    #[inline]
    pub fn wagers(&self) -> &[Wager] {
        &self.layout.wagers
    }

    /// Whether the stage of the game allows making this bet.
    #[inline]
    pub fn is_open(&self, bet: Bet) -> bool {
        if bet.is_odds() {
            self.layout.find(bet.into()).is_some()
        } else {
            bet.exists() && self.layout.stage.allows(bet)
        }
    }

    /// Makes a bet, or resizes it to `stake` if it is already up. Odds go behind the oldest flat
    /// bet on their number.
    pub fn make(&mut self, bet: Bet, stake: Cents) -> Result<(), Refusal> {
        if bet.is_odds() {
            return self.make_odds(bet, stake);
        }
        self.try_flat(bet, stake).inspect_err(|&reason| self.refuse(bet, stake, reason))
    }

    /// Sets the odds behind a line, come or put bet that has a number. 0 takes them down.
    pub fn make_odds(&mut self, behind: impl Into<Spot>, stake: Cents) -> Result<(), Refusal> {
        let spot = behind.into();
        let place = self.layout.find(spot);
        let odds = place.and_then(|place| self.layout.wagers[place].odds_bet());
        let result = place.ok_or(Refusal::NotOnTable).and_then(|place| self.try_odds(place, stake));
        result.inspect_err(|&reason| self.refuse(odds.unwrap_or(spot.bet), stake, reason))
    }

    /// Takes a bet down, with its odds, and refunds any prepaid vig.
    pub fn remove(&mut self, spot: impl Into<Spot>) -> Result<(), Refusal> {
        let spot = spot.into();
        let place = self.layout.find(spot).ok_or(Refusal::NotOnTable)?;
        if spot.bet.is_odds() {
            return self.try_odds(place, 0);
        }
        if self.layout.wagers[place].is_locked() {
            return Err(Refusal::Locked);
        }
        let wager = self.layout.wagers.remove(place);
        self.ledger.refund(wager.outlay());
        if let Some(odds) = wager.odds_part() {
            self.ledger.record(Event::BetRemoved(odds));
        }
        self.ledger.record(Event::BetRemoved(wager.flat_part()));
        Ok(())
    }

    /// Says whether a bet works on the come-out; for a line, come or put bet, whether its odds do.
    pub fn set_working(&mut self, spot: impl Into<Spot>, working: bool) -> Result<(), Refusal> {
        let place = self.layout.find(spot.into()).ok_or(Refusal::NotOnTable)?;
        self.layout.wagers[place].working = Some(working);
        Ok(())
    }

    /// Ends the [`Session`](crate::table::Session) after this turn of betting, for this reason:
    /// usually [`SessionEnd::Ruin`] or [`SessionEnd::Stopped`]. Bets that are up count at their
    /// stake. Outside a session it does nothing.
    pub fn leave(&mut self, reason: SessionEnd) {
        self.ledger.betting.end = Some(reason);
    }

    /// Settles a roll. Returns all that has happened since the last one, ending with
    /// [`Event::RollSettled`].
    #[inline]
    pub fn roll(&mut self, roll: Roll) -> Result<&[Event], Error> {
        let Self { house, layout, ledger } = self;
        check_worth(ledger.worth())?;
        if roll.faces().is_none()
            && let Some(wager) = layout.wagers.iter().find(|wager| wager.bet.needs_faces())
        {
            return Err(Error::NeedsFaces(wager.bet));
        }
        ledger.record(Event::Roll { roll });
        ledger.settlement = Settlement::default();
        let phase = layout.phase;
        layout.wagers.retain_mut(|wager| {
            !wager.deciding.include(roll) || wager.settle(phase, roll, house, ledger)
        });
        let step = phase.after(roll);
        (layout.phase, layout.stage) = (step.next_phase(), Stage::after(roll, step));
        ledger.record(Event::RollSettled {
            worth_cents: ledger.worth(),
            cash_cents: ledger.cash(),
            point: layout.phase.point(),
            ending: step.ending(),
        });
        check_worth(ledger.worth())?;
        Ok(ledger.close_roll())
    }
}

/// What strategy files need: bets that take as much as can be had, and count the rest as refused.
impl Table {
    /// Makes or resizes a flat bet, cut to the table maximum. Returns whether the table took it.
    pub(crate) fn make_up_to(&mut self, bet: Bet, asked: Cents) -> bool {
        let stake = asked.min(self.house.maximum());
        let refusal = self.try_flat(bet, stake).err();
        if let Some(reason) = refusal.or((stake < asked).then_some(Refusal::Maximum)) {
            self.refuse(bet, asked, reason);
        }
        refusal.is_none()
    }

    /// Sets odds, trimmed to the house's limit and to the cash. Returns whether they changed.
    #[inline]
    pub(crate) fn make_odds_up_to(&mut self, behind: Spot, asked: Cents) -> bool {
        let Some(place) = self.layout.find(behind) else { return false };
        let wager = self.layout.wagers[place];
        let Some((odds, cap)) = wager.odds_bet().zip(self.odds_cap(&wager)) else { return false };
        let stake = wager.odds + self.ledger.affordable(asked.min(cap) - wager.odds);
        // Odds that stand as they were trimmed have been counted already.
        if stake < asked && (stake != wager.odds || stake == 0) {
            self.refuse(odds, asked, if stake == cap { Refusal::OddsLimit } else { Refusal::Cash });
        }
        stake != wager.odds && self.try_odds(place, stake).is_ok()
    }

    /// Whether this flat bet is up. A come bet that has moved leaves its place free for the next.
    #[inline]
    pub(crate) fn is_up(&self, bet: Bet) -> bool {
        self.layout.find(bet.into()).is_some()
    }

    /// The most odds that the house allows behind a bet, if it can have any yet.
    #[inline]
    pub(crate) fn odds_cap(&self, wager: &Wager) -> Option<Cents> {
        Some(self.house.odds_cap(wager.odds_bet()?, wager.number()?, wager.stake))
    }
}

/// What sessions need, to keep score and to return to a position.
impl Table {
    #[inline]
    pub(crate) fn house(&self) -> &House {
        &self.house
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Puts these bets up, for a player of this worth.
    pub(crate) fn set_up(&mut self, layout: &Layout, worth: Cents) {
        (self.layout.phase, self.layout.stage) = (layout.phase, layout.stage);
        self.layout.wagers.clone_from(&layout.wagers);
        self.ledger.reopen(worth, layout.outlay());
    }

    /// Ends a turn of betting. Also gives the worths at which it would have gone the same way,
    /// provided that nobody read [`Table::cash`] or [`Table::worth`].
    #[inline]
    pub(crate) fn close_betting(&mut self) -> (Betting, Worths) {
        let (mut betting, worths) = self.ledger.close_betting();
        let is_ruined = betting.was_short_of_cash && self.layout.wagers.is_empty();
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

impl Table {
    #[cold]
    fn refuse(&mut self, bet: Bet, stake_cents: Cents, reason: Refusal) {
        let betting = &mut self.ledger.betting;
        betting.refused = betting.refused.saturating_add(1);
        betting.was_short_of_cash |= reason == Refusal::Cash;
        self.ledger.record(Event::BetRefused { bet, stake_cents, reason });
    }

    #[inline]
    fn try_flat(&mut self, bet: Bet, stake: Cents) -> Result<(), Refusal> {
        let Self { house, layout, ledger } = self;
        let standing = layout.find(bet.into());
        if !bet.exists() {
            return Err(Refusal::NoSuchBet);
        } else if standing.is_some_and(|place| layout.wagers[place].is_locked()) {
            return Err(Refusal::Locked);
        } else if !layout.stage.allows(bet) {
            return Err(Refusal::Timing);
        }
        house.check_stake(bet, stake)?;
        let mut wager = Wager::new(bet, stake, house);
        ledger.pay(wager.outlay() - standing.map_or(0, |place| layout.wagers[place].outlay()))?;
        match standing {
            Some(place) => {
                wager.working = layout.wagers[place].working;
                let old = std::mem::replace(&mut layout.wagers[place], wager);
                ledger.record(Event::BetRemoved(old.flat_part()));
            }
            None => layout.wagers.push(wager),
        }
        ledger.betting.made = ledger.betting.made.saturating_add(1);
        ledger.record(Event::BetMade(wager.flat_part()));
        Ok(())
    }

    #[inline]
    fn try_odds(&mut self, place: usize, stake: Cents) -> Result<(), Refusal> {
        let old = self.layout.wagers[place];
        let cap = self.odds_cap(&old).ok_or(Refusal::Timing)?;
        if stake < 0 {
            return Err(Refusal::Minimum);
        } else if stake > cap {
            return Err(Refusal::OddsLimit);
        }
        self.ledger.pay(stake - old.odds)?;
        self.layout.wagers[place].odds = stake;
        if let Some(part) = old.odds_part() {
            self.ledger.record(Event::BetRemoved(part));
        }
        if let Some(part) = self.layout.wagers[place].odds_part() {
            self.ledger.record(Event::BetMade(part));
        }
        Ok(())
    }
}
