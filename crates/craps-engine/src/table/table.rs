//! One player at a table: making and removing bets, and settling rolls.

use std::sync::Arc;

use super::ledger::Ledger;
use super::money::MAX_AMOUNT;

use super::stage::Stage;
use super::{Bet, Cents, Event, House, Refusal, Spot, Wager};
use crate::{Error, Phase, Roll, Step};

/// Past this, JSON readers would round a worth.
pub(super) const MAX_WORTH: Cents = 1 << 53;

/// One player's bets and money at a craps table.
#[derive(Clone, Debug)]
pub struct Table {
    house: Arc<House>,
    phase: Phase,
    pub(super) stage: Stage,
    wagers: Vec<Wager>,
    pub(super) ledger: Ledger,
    /// Whether the phase and every bet are as they were before the last roll.
    pub(super) was_idle: bool,
}

impl Table {
    /// An empty table with a new shooter, and a bankroll of up to $1,000,000,000.
    pub fn new(house: &House, bankroll: Cents) -> Result<Self, Error> {
        if !(0..=MAX_AMOUNT).contains(&bankroll) {
            return Err(Error::Amount);
        }
        Ok(Self {
            house: Arc::new(house.clone()),
            phase: Phase::ComeOut,
            stage: Stage::NewShooter,
            wagers: Vec::new(),
            ledger: Ledger { cash: bankroll, worth: bankroll, ..Ledger::default() },
            was_idle: false,
        })
    }

    /// Where the shooter's game stands.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The money that is free to bet.
    #[inline]
    pub fn cash(&self) -> Cents {
        self.ledger.cash
    }

    /// Cash, plus stakes on the table, plus the vig prepaid on them.
    #[inline]
    pub fn worth(&self) -> Cents {
        self.ledger.worth
    }

    /// The bets that are up, oldest first.
    #[inline]
    pub fn wagers(&self) -> &[Wager] {
        &self.wagers
    }

    /// Whether the stage of the game allows making this bet.
    #[inline]
    pub fn is_open(&self, bet: Bet) -> bool {
        if bet.is_odds() {
            self.find(bet.into()).is_some()
        } else {
            bet.exists() && self.stage.allows(bet)
        }
    }

    /// Makes a bet, or resizes it to `stake` if it is already up. Odds go behind the oldest flat
    /// bet on their number.
    pub fn make(&mut self, bet: Bet, stake: Cents) -> Result<(), Refusal> {
        if bet.is_odds() {
            return self.make_odds(bet, stake);
        }
        let standing = self.find(bet.into());
        let allowed = if !bet.exists() {
            Err(Refusal::NoSuchBet)
        } else if standing.is_some_and(|place| self.wagers[place].is_locked()) {
            Err(Refusal::Locked)
        } else if !self.stage.allows(bet) {
            Err(Refusal::Timing)
        } else {
            Ok(())
        };
        allowed
            .and_then(|()| self.try_flat(bet, stake, standing))
            .inspect_err(|&reason| self.refuse(bet, stake, reason))
    }

    /// Sets the odds behind a line, come or put bet that has a number. 0 takes them down.
    pub fn make_odds(&mut self, behind: impl Into<Spot>, stake: Cents) -> Result<(), Refusal> {
        let spot = behind.into();
        let place = self.find(spot);
        let odds = place.and_then(|place| self.wagers[place].odds_bet());
        let result = place.ok_or(Refusal::NotOnTable).and_then(|place| self.try_odds(place, stake));
        result.inspect_err(|&reason| self.refuse(odds.unwrap_or(spot.bet), stake, reason))
    }

    /// Takes a bet down, with its odds, and refunds any prepaid vig.
    pub fn remove(&mut self, spot: impl Into<Spot>) -> Result<(), Refusal> {
        let spot = spot.into();
        let place = self.find(spot).ok_or(Refusal::NotOnTable)?;
        if spot.bet.is_odds() {
            return self.try_odds(place, 0);
        }
        if self.wagers[place].is_locked() {
            return Err(Refusal::Locked);
        }
        self.take_down(place);
        Ok(())
    }

    pub(super) fn take_down(&mut self, place: usize) {
        let wager = self.wagers.remove(place);
        self.ledger.cash += wager.stake + wager.vig + wager.odds;
        self.was_idle = false;
        if let Some(odds) = wager.odds_part() {
            self.ledger.record(|| Event::BetRemoved(odds));
        }
        self.ledger.record(|| Event::BetRemoved(wager.flat_part()));
    }

    /// Says whether a bet works on the come-out; for a line, come or put bet, whether its odds do.
    pub fn set_working(&mut self, spot: impl Into<Spot>, working: bool) -> Result<(), Refusal> {
        let place = self.find(spot.into()).ok_or(Refusal::NotOnTable)?;
        self.wagers[place].working = Some(working);
        Ok(())
    }

    /// Settles a roll. Returns all that has happened since the last one, ending with
    /// [`Event::RollSettled`].
    #[inline(always)]
    pub fn roll(&mut self, roll: Roll) -> Result<&[Event], Error> {
        self.check_worth()?;
        if roll.faces().is_none()
            && let Some(wager) = self.wagers.iter().find(|wager| wager.bet.needs_faces())
        {
            return Err(Error::NeedsFaces(wager.bet));
        }
        self.ledger.record(|| Event::Roll { roll });

        let step = self.phase.after(roll);
        self.was_idle = step == Step::Next(self.phase);
        let mut kept = 0;
        for place in 0..self.wagers.len() {
            let wager = &mut self.wagers[place];
            let is_stirred = wager.stirred_by >> roll.total() & 1 == 1;
            self.was_idle &= !is_stirred;
            if !is_stirred || wager.settle(self.phase, roll, &self.house, &mut self.ledger) {
                if kept != place {
                    self.wagers[kept] = self.wagers[place];
                }
                kept += 1;
            }
        }
        self.wagers.truncate(kept);
        self.phase = step.next_phase();
        self.stage = Stage::after(roll, step);
        let (worth_cents, cash_cents) = (self.worth(), self.cash());
        self.ledger.record(|| Event::RollSettled {
            worth_cents,
            cash_cents,
            point: self.phase.point(),
            ending: step.ending(),
        });
        self.ledger.events_are_old = true;
        self.check_worth()?;
        Ok(&self.ledger.events)
    }

    /// The money that is on the table.
    pub(super) fn outlay(&self) -> Cents {
        self.worth() - self.cash()
    }

    /// Takes on another table's bets and stage of the game, at this one's worth.
    pub(super) fn take_bets_of(&mut self, other: &Self) {
        (self.phase, self.stage) = (other.phase, other.stage);
        self.wagers.clone_from(&other.wagers);
        self.ledger.cash = self.worth() - other.outlay();
    }

    /// What has happened since the last roll was settled.
    pub(super) fn pending_events(&self) -> &[Event] {
        if self.ledger.events_are_old { &[] } else { &self.ledger.events }
    }

    #[inline]
    pub(super) fn house(&self) -> &House {
        &self.house
    }

    #[inline]
    fn find(&self, spot: Spot) -> Option<usize> {
        self.wagers.iter().position(|wager| spot.holds(wager))
    }

    #[cold]
    pub(super) fn refuse(&mut self, bet: Bet, stake_cents: Cents, reason: Refusal) {
        self.ledger.refused += 1;
        self.ledger.refused_for_cash += u64::from(reason == Refusal::Cash);
        self.ledger.record(|| Event::BetRefused { bet, stake_cents, reason });
    }

    fn check_worth(&self) -> Result<(), Error> {
        if self.worth() > MAX_WORTH { Err(Error::WorthTooLarge) } else { Ok(()) }
    }

    /// Makes or resizes a bet that the stage allows, if the limits and the cash do too.
    #[inline(always)]
    pub(super) fn try_flat(
        &mut self,
        bet: Bet,
        stake: Cents,
        standing: Option<usize>,
    ) -> Result<(), Refusal> {
        if stake <= 0 || (stake < self.house.minimum && bet.has_minimum()) {
            return Err(Refusal::Minimum);
        } else if stake > self.house.maximum {
            return Err(Refusal::Maximum);
        }
        let mut wager = Wager::new(bet, stake, &self.house);
        let refund = standing.map_or(0, |place| self.wagers[place].stake + self.wagers[place].vig);
        self.pay(stake + wager.vig - refund)?;
        match standing {
            Some(place) => {
                wager.working = self.wagers[place].working;
                let old = std::mem::replace(&mut self.wagers[place], wager);
                self.ledger.record(|| Event::BetRemoved(old.flat_part()));
            }
            None => self.wagers.push(wager),
        }
        self.ledger.made += 1;
        self.ledger.record(|| Event::BetMade(wager.flat_part()));
        Ok(())
    }

    fn try_odds(&mut self, place: usize, stake: Cents) -> Result<(), Refusal> {
        let old = self.wagers[place];
        let (odds, number) = old.odds_bet().zip(old.number()).ok_or(Refusal::Timing)?;
        if stake < 0 {
            return Err(Refusal::Minimum);
        } else if stake > self.house.odds_cap(odds, number, old.stake) {
            return Err(Refusal::OddsLimit);
        }
        self.set_odds(place, stake)
    }

    /// Sets odds that are within the house's limit, if the cash allows.
    #[inline(always)]
    pub(super) fn set_odds(&mut self, place: usize, stake: Cents) -> Result<(), Refusal> {
        let old = self.wagers[place];
        self.pay(stake - old.odds)?;
        self.wagers[place].odds = stake;
        if let Some(part) = old.odds_part() {
            self.ledger.record(|| Event::BetRemoved(part));
        }
        if let Some(part) = self.wagers[place].odds_part() {
            self.ledger.record(|| Event::BetMade(part));
        }
        Ok(())
    }

    fn pay(&mut self, cost: Cents) -> Result<(), Refusal> {
        if cost > self.ledger.cash {
            return Err(Refusal::Cash);
        }
        self.ledger.cash -= cost;
        self.was_idle = false;
        Ok(())
    }
}
