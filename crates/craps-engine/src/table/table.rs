//! One player at a table: making and removing bets, and settling rolls.

use std::sync::Arc;

use super::money::MAX_AMOUNT;
use super::settle::Progress;
use super::wager::Ledger;
use super::{Bet, Cents, Event, House, Refusal, Spot, Wager};
use crate::{Ending, Error, Phase, Roll};

/// Past this, JSON readers would round a worth.
const MAX_WORTH: Cents = 1 << 53;

/// One player's bets and money at a craps table.
#[derive(Clone, Debug)]
pub struct Table {
    house: Arc<House>,
    phase: Phase,
    new_shooter: bool,
    just_after_seven: bool,
    wagers: Vec<Wager>,
    pub(super) ledger: Ledger,
    /// Whether the events are those of a settled roll, to be dropped at the next.
    events_are_old: bool,
    pub(super) made: u64,
    pub(super) refused: u64,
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
            new_shooter: true,
            just_after_seven: false,
            wagers: Vec::new(),
            ledger: Ledger { cash: bankroll, worth: bankroll, ..Ledger::default() },
            events_are_old: false,
            made: 0,
            refused: 0,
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
        match bet {
            Bet::Pass | Bet::DontPass => self.phase == Phase::ComeOut,
            Bet::Come | Bet::DontCome | Bet::Put(_) => self.phase != Phase::ComeOut,
            Bet::Odds(_) | Bet::DontOdds(_) => self.find(bet.into()).is_some(),
            Bet::Fire => self.new_shooter,
            Bet::Small | Bet::Tall | Bet::All => self.new_shooter || self.just_after_seven,
            _ => bet.exists(),
        }
    }

    /// Makes a bet, or resizes it to `stake` if it is already up. Odds go behind the oldest flat
    /// bet on their number.
    pub fn make(&mut self, bet: Bet, stake: Cents) -> Result<(), Refusal> {
        if bet.is_odds() {
            return self.make_odds(bet, stake);
        }
        let standing = self.find(bet.into());
        self.try_flat(bet, stake, standing).inspect_err(|&reason| self.refuse(bet, stake, reason))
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
        let wager = self.wagers.remove(place);
        self.ledger.cash += wager.stake + wager.vig + wager.odds;
        for part in wager.odds_part().into_iter().chain([wager.flat_part()]) {
            self.record(Event::BetRemoved(part));
        }
        Ok(())
    }

    /// Says whether a bet works on the come-out; for a line, come or put bet, whether its odds do.
    pub fn set_working(&mut self, spot: impl Into<Spot>, working: bool) -> Result<(), Refusal> {
        let place = self.find(spot.into()).ok_or(Refusal::NotOnTable)?;
        self.wagers[place].working = Some(working);
        Ok(())
    }

    /// Settles a roll. Returns all that has happened since the last one, ending with
    /// [`Event::RollSettled`].
    pub fn roll(&mut self, roll: Roll) -> Result<&[Event], Error> {
        self.check_worth()?;
        if roll.faces().is_none()
            && let Some(wager) = self.wagers.iter().find(|wager| wager.bet.needs_faces())
        {
            return Err(Error::NeedsFaces(wager.bet));
        }
        self.record(Event::Roll { roll });
        self.wagers
            .retain_mut(|wager| wager.settle(self.phase, roll, &self.house, &mut self.ledger));
        let step = self.phase.after(roll);
        self.phase = step.next_phase();
        self.new_shooter = step.ending() == Some(Ending::SevenOut);
        self.just_after_seven = roll.total() == 7;
        self.record(Event::RollSettled {
            worth_cents: self.worth(),
            cash_cents: self.cash(),
            point: self.phase.point(),
            ending: step.ending(),
        });
        self.events_are_old = true;
        self.check_worth()?;
        Ok(&self.ledger.events)
    }

    /// What has happened since the last roll was settled.
    pub(super) fn pending_events(&self) -> &[Event] {
        if self.events_are_old { &[] } else { &self.ledger.events }
    }

    #[inline]
    pub(super) fn house(&self) -> &House {
        &self.house
    }

    #[inline]
    pub(super) fn find(&self, spot: Spot) -> Option<usize> {
        self.wagers.iter().position(|wager| spot.holds(wager))
    }

    #[cold]
    pub(super) fn refuse(&mut self, bet: Bet, stake_cents: Cents, reason: Refusal) {
        self.refused += 1;
        self.record(Event::BetRefused { bet, stake_cents, reason });
    }

    fn check_worth(&self) -> Result<(), Error> {
        if self.worth() > MAX_WORTH { Err(Error::WorthTooLarge) } else { Ok(()) }
    }

    #[inline]
    fn record(&mut self, event: Event) {
        if std::mem::take(&mut self.events_are_old) {
            self.ledger.events.clear();
        }
        self.ledger.events.push(event);
    }

    fn try_flat(&mut self, bet: Bet, stake: Cents, standing: Option<usize>) -> Result<(), Refusal> {
        let old = standing.map(|place| self.wagers[place]);
        if !bet.exists() {
            return Err(Refusal::NoSuchBet);
        } else if old.is_some_and(|old| old.is_locked()) {
            return Err(Refusal::Locked);
        } else if !self.is_open(bet) {
            return Err(Refusal::Timing);
        } else if stake <= 0 || (stake < self.house.minimum && bet.has_minimum()) {
            return Err(Refusal::Minimum);
        } else if stake > self.house.maximum {
            return Err(Refusal::Maximum);
        }
        let vig = if self.house.vig_up_front { self.house.vig(bet, stake) } else { 0 };
        self.pay(stake + vig - old.map_or(0, |old| old.stake + old.vig))?;
        let number = bet.number().filter(|_| matches!(bet, Bet::Put(_)));
        let progress = Progress { number, ..Progress::default() };
        let wager =
            Wager { bet, progress, stake, vig, odds: 0, working: old.and_then(|old| old.working) };
        match standing {
            Some(place) => {
                self.record(Event::BetRemoved(self.wagers[place].flat_part()));
                self.wagers[place] = wager;
            }
            None => self.wagers.push(wager),
        }
        self.made += 1;
        self.record(Event::BetMade(wager.flat_part()));
        Ok(())
    }

    pub(super) fn try_odds(&mut self, place: usize, stake: Cents) -> Result<(), Refusal> {
        let old = self.wagers[place];
        let (odds, number) = old.odds_bet().zip(old.number()).ok_or(Refusal::Timing)?;
        if stake < 0 {
            return Err(Refusal::Minimum);
        } else if stake > self.house.odds_cap(odds, number, old.stake) {
            return Err(Refusal::OddsLimit);
        }
        self.pay(stake - old.odds)?;
        self.wagers[place].odds = stake;
        if let Some(part) = old.odds_part() {
            self.record(Event::BetRemoved(part));
        }
        if let Some(part) = self.wagers[place].odds_part() {
            self.record(Event::BetMade(part));
        }
        Ok(())
    }

    fn pay(&mut self, cost: Cents) -> Result<(), Refusal> {
        if cost > self.ledger.cash {
            return Err(Refusal::Cash);
        }
        self.ledger.cash -= cost;
        Ok(())
    }
}
