//! One player at a table: making and removing bets, and settling rolls.

use std::sync::Arc;

use super::ledger::Ledger;
use super::{Layout, Settlement, Spot, Wager};
use crate::table::bet::{Bet, Stage};
use crate::table::house::{House, SideBetStanding};
use crate::table::money::{Cents, check_amount, check_worth};
use crate::table::record::{Event, Refusal, SessionEnd};
use crate::{Ending, Error, Phase, Roll};

/// One player's bets and money at a craps table.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) house: Arc<House>,
    pub(super) layout: Layout,
    pub(super) ledger: Ledger,
}

impl Table {
    /// An empty table with a new shooter, and a bankroll of up to $1,000,000,000.
    pub fn new(house: &House, bankroll: Cents) -> Result<Self, Error> {
        let ledger = Ledger::new(check_amount(bankroll)?);
        Ok(Self { house: Arc::new(house.clone()), layout: Layout::default(), ledger })
    }

    /// Its rules.
    #[inline]
    pub fn house(&self) -> &House {
        &self.house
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
            self.house.opening(bet).is_some_and(|opening| opening.includes(self.layout.stage))
        }
    }

    /// Makes a bet, or resizes it to `stake` if it is already up. Odds go behind the oldest flat
    /// bet on their number. Don't pass on a point can only be [reduced](Table::reduce).
    pub fn make(&mut self, bet: Bet, stake: Cents) -> Result<(), Refusal> {
        if bet.is_odds() && self.house.offers(bet) {
            return self.make_odds(bet, stake);
        } else if bet == Bet::DontPass && self.layout.stage == Stage::PointOn && self.is_up(bet) {
            return self.reduce(bet, stake);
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

    /// Lowers a bet that is not locked to `stake`. A don't bet that has its number keeps it, and
    /// its odds must still be within the limit.
    pub fn reduce(&mut self, spot: impl Into<Spot>, stake: Cents) -> Result<(), Refusal> {
        let spot = spot.into();
        self.try_reduce(spot, stake).inspect_err(|&reason| self.refuse(spot.bet, stake, reason))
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

    /// Calls a bet off for every roll, or back on; for a line, come or put bet, its odds.
    pub fn set_off(&mut self, spot: impl Into<Spot>, is_off: bool) -> Result<(), Refusal> {
        let place = self.layout.find(spot.into()).ok_or(Refusal::NotOnTable)?;
        let wager = &mut self.layout.wagers[place];
        if wager.is_locked() && !wager.bet.takes_odds() {
            return Err(Refusal::Locked);
        }
        wager.is_off = is_off;
        Ok(())
    }

    /// Whether the next roll counts for one of this table's bets; for a line, come or put bet,
    /// whether it does for the odds.
    pub fn is_working(&self, wager: &Wager) -> bool {
        wager.is_working(self.layout.phase, &self.house)
    }

    /// How far one of this table's bets has come, if it is a side bet.
    pub fn standing(&self, wager: &Wager) -> Option<SideBetStanding> {
        self.house.offer(wager.bet)?.side_bet.as_ref()?.standing(wager.progress.state)
    }

    /// The reason given to [`Table::leave`] in this turn of betting, if any was.
    pub fn leaving(&self) -> Option<SessionEnd> {
        self.ledger.betting.end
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
        if let Some(fault) = ledger.betting.fault {
            return Err(fault.after(None));
        }
        if roll.faces().is_none()
            && let Some(wager) =
                layout.wagers.iter().find(|wager| house.offer_at(wager.place).needs_faces(house))
        {
            return Err(Error::NeedsFaces(wager.bet));
        }
        ledger.record(Event::Roll { roll });
        let (phase, step) = (layout.phase, house.variant().step(layout.phase, roll));
        let is_seven_out = step.ending() == Some(Ending::SevenOut);
        ledger.settlement = Settlement { is_seven_out, ..Settlement::default() };
        layout.wagers.retain_mut(|wager| {
            !wager.deciding.include(roll) || wager.settle(phase, roll, house, ledger)
        });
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

impl Table {
    #[cold]
    pub(super) fn refuse(&mut self, bet: Bet, stake_cents: Cents, reason: Refusal) {
        let betting = &mut self.ledger.betting;
        betting.refused = betting.refused.saturating_add(1);
        betting.fell_short |=
            reason == Refusal::Cash || (reason == Refusal::Minimum && stake_cents > 0);
        self.ledger.record(Event::BetRefused { bet, stake_cents, reason });
    }

    #[inline]
    pub(super) fn try_flat(&mut self, bet: Bet, stake: Cents) -> Result<(), Refusal> {
        let Self { house, layout, ledger } = self;
        let offer = house.offer(bet).ok_or(Refusal::NoSuchBet)?;
        let standing = layout.find_flat(offer);
        if standing.is_some_and(|place| layout.wagers[place].is_locked()) {
            return Err(Refusal::Locked);
        } else if !offer.terms.opening.includes(layout.stage) {
            return Err(Refusal::Timing);
        }
        house.check_stake(bet, stake)?;
        let mut wager = Wager::new(offer, stake, house);
        ledger.pay(wager.outlay() - standing.map_or(0, |place| layout.wagers[place].outlay()))?;
        match standing {
            Some(place) => {
                let old = layout.wagers[place];
                (wager.working, wager.is_off) = (old.working, old.is_off);
                layout.wagers[place] = wager;
                ledger.record(Event::BetRemoved(old.flat_part()));
            }
            None => layout.wagers.push(wager),
        }
        ledger.book_made(wager.flat_part());
        Ok(())
    }

    fn try_reduce(&mut self, spot: Spot, stake: Cents) -> Result<(), Refusal> {
        let place = self.layout.find(spot).ok_or(Refusal::NotOnTable)?;
        let old = self.layout.wagers[place];
        if spot.bet.is_odds() {
            let is_lower = stake < old.odds;
            return if is_lower { self.try_odds(place, stake) } else { Err(Refusal::Timing) };
        } else if old.is_locked() {
            return Err(Refusal::Locked);
        } else if stake >= old.stake {
            return Err(Refusal::Timing);
        } else if old.number().is_none() {
            return self.try_flat(old.bet, stake);
        }
        self.house.check_stake(old.bet, stake)?;
        let mut reduced = old;
        reduced.stake = stake;
        if self.odds_cap(&reduced).is_some_and(|cap| old.odds > cap) {
            return Err(Refusal::OddsLimit);
        }
        self.layout.wagers[place] = reduced;
        self.ledger.refund(old.stake - stake);
        self.ledger.record(Event::BetRemoved(old.flat_part()));
        self.ledger.book_made(reduced.flat_part());
        Ok(())
    }

    #[inline]
    pub(super) fn try_odds(&mut self, place: usize, stake: Cents) -> Result<(), Refusal> {
        let old = self.layout.wagers[place];
        let cap = self.odds_cap(&old).ok_or(Refusal::Timing)?;
        if stake < 0 {
            return Err(Refusal::Minimum);
        } else if stake > cap {
            return Err(Refusal::OddsLimit);
        }
        self.ledger.pay(stake - old.odds)?;
        self.layout.wagers[place].odds = stake;
        // The call was for the odds, so it goes when they do.
        self.layout.wagers[place].is_off &= stake > 0;
        if let Some(part) = old.odds_part() {
            self.ledger.record(Event::BetRemoved(part));
        }
        if let Some(part) = self.layout.wagers[place].odds_part() {
            self.ledger.record(Event::BetMade(part));
        }
        Ok(())
    }
}
