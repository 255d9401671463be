//! A bet that is on the table, and how it is paid.

use std::hash::{Hash, Hasher};

use super::ledger::Ledger;
use crate::table::bet::{Bet, Lock};
use crate::table::house::{DecidingTotals, House, Offer, Progress, Verdict, judge};
use crate::table::money::{Cents, Ratio};
use crate::table::record::{Event, Stake};
use crate::{Phase, Point, Roll};

/// Names a bet on the table. A [`Bet`] converts to one; only a come or don't come bet that has
/// moved needs its number too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub(super) bet: Bet,
    number: Option<Point>,
}

impl Spot {
    /// The line, come or put bet that is on `number`.
    pub fn on(bet: Bet, number: Point) -> Self {
        Self { bet, number: Some(number) }
    }

    #[inline]
    pub(super) fn holds(self, wager: &Wager) -> bool {
        match self.bet {
            Bet::Odds(_) | Bet::DontOdds(_) => wager.odds_bet() == Some(self.bet),
            bet if bet != wager.bet => false,
            Bet::Come | Bet::DontCome => self.number == wager.number(),
            _ => self.number.is_none() || self.number == wager.number(),
        }
    }
}

impl From<Bet> for Spot {
    fn from(bet: Bet) -> Self {
        Self { bet, number: None }
    }
}

/// A flat bet on the table, with any odds behind it.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Wager {
    pub(super) bet: Bet,
    /// The bet's place in the house, which is quicker to compare and to look up.
    pub(crate) place: u8,
    lock: Lock,
    pub(super) progress: Progress,
    pub(super) deciding: DecidingTotals,
    pub(super) stake: Cents,
    /// The vig that was paid up front.
    vig: Cents,
    pub(super) odds: Cents,
    /// The player's word on the come-out, which goes before the house's.
    pub(super) working: Option<bool>,
    /// Whether the player has called it off for every roll.
    pub(super) is_off: bool,
}

pub(super) type WagerNumbers = (u64, Cents, Cents, Cents);

impl PartialEq for Wager {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.as_numbers() == other.as_numbers()
    }
}

impl Hash for Wager {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.as_numbers().hash(hasher);
    }
}

impl Wager {
    /// All of it in a form that compares and hashes with no branch on the kind of bet.
    #[inline]
    pub(super) fn as_numbers(&self) -> WagerNumbers {
        let Self {
            place,
            progress,
            stake,
            vig,
            odds,
            working,
            is_off,
            bet: _,
            lock: _,
            deciding: _,
        } = *self;
        let state = u64::from(place)
            | progress.number.map_or(0, |point| point as u64) << 8
            | u64::from(progress.state) << 16
            | working.map_or(2, u64::from) << 32
            | u64::from(is_off) << 40;
        (state, stake, vig, odds)
    }

    /// Whether the two differ in nothing but their odds.
    #[inline]
    pub(super) fn has_flat_of(&self, other: &Self) -> bool {
        Self { odds: other.odds, ..*self } == *other
    }

    #[inline(always)]
    pub(super) fn new(offer: &Offer, stake: Cents, house: &House) -> Self {
        let (bet, progress) = (offer.bet, offer.first_progress());
        Self {
            bet,
            place: offer.place,
            lock: offer.terms.lock,
            progress,
            deciding: offer.deciding(progress.number, house),
            stake,
            vig: house.prepaid_vig(bet, stake),
            odds: 0,
            working: None,
            is_off: false,
        }
    }

    /// The bet.
    pub fn bet(&self) -> Bet {
        self.bet
    }

    /// The number that a line, come or put bet is on.
    #[inline]
    pub fn number(&self) -> Option<Point> {
        self.progress.number
    }

    /// The flat stake.
    pub fn stake(&self) -> Cents {
        self.stake
    }

    /// The odds behind it.
    pub fn odds(&self) -> Cents {
        self.odds
    }

    /// Its name for the methods of [`Table`](super::Table).
    pub fn spot(&self) -> Spot {
        Spot { bet: self.bet, number: self.number() }
    }

    #[inline]
    pub(crate) fn odds_bet(&self) -> Option<Bet> {
        self.bet.odds_on(self.number()?)
    }

    #[inline]
    pub(crate) fn is_locked(&self) -> bool {
        self.lock == Lock::Always || (self.lock == Lock::OnItsNumber && self.number().is_some())
    }

    /// Whether it can be worth more or less than its stake: it cannot come down, or it is a don't bet
    /// that has survived the come-out.
    #[inline]
    pub(super) fn is_committed(&self) -> bool {
        self.number().is_some() || self.is_locked()
    }

    /// The stake, the odds and the prepaid vig.
    #[inline]
    pub(super) fn outlay(&self) -> Cents {
        self.stake + self.odds + self.vig
    }

    #[inline]
    pub(super) fn flat_part(&self) -> Stake {
        Stake {
            bet: self.bet,
            number: self.number(),
            stake_cents: self.stake,
            vig_cents: self.vig,
            profit_cents: 0,
        }
    }

    #[inline]
    pub(super) fn odds_part(&self) -> Option<Stake> {
        let bet = self.odds_bet().filter(|_| self.odds > 0)?;
        Some(Stake { bet, number: None, stake_cents: self.odds, vig_cents: 0, profit_cents: 0 })
    }

    /// Whether the next roll counts for it. A line, come or put bet always works, so for one of
    /// those this is asked of its odds.
    #[inline]
    pub(super) fn is_working(&self, phase: Phase, house: &House) -> bool {
        let by_the_house = || house.works_on_come_out(self.odds_bet().unwrap_or(self.bet));
        !self.is_off && (phase != Phase::ComeOut || self.working.unwrap_or_else(by_the_house))
    }

    /// What a roll does to the flat bet.
    #[inline(always)]
    pub(super) fn verdict(&self, phase: Phase, roll: Roll, house: &House) -> Verdict {
        if self.bet.takes_odds() || self.is_working(phase, house) {
            judge(house.offer_at(self.place), self.progress, phase, roll, house)
        } else {
            Verdict::Stands(self.progress)
        }
    }

    /// What becomes of its `odds` on a roll that resolves the flat bet.
    #[inline(always)]
    pub(super) fn result_of_odds(
        &self,
        odds: Bet,
        phase: Phase,
        roll: Roll,
        house: &House,
    ) -> Ratio {
        match judge(house.offered(odds), Progress::default(), phase, roll, house) {
            Verdict::Resolves(result) if self.is_working(phase, house) => result,
            _ => Ratio::PUSH,
        }
    }

    /// Settles a roll into `ledger`, and returns whether the bet is still up. Inlined, its setup
    /// would be hoisted into every idle roll.
    #[inline(never)]
    pub(super) fn settle(
        &mut self,
        phase: Phase,
        roll: Roll,
        house: &House,
        ledger: &mut Ledger,
    ) -> bool {
        let result = match self.verdict(phase, roll, house) {
            Verdict::Resolves(result) => result,
            Verdict::Stands(progress) => {
                if std::mem::replace(&mut self.progress, progress).number != progress.number {
                    self.deciding = house.offer_at(self.place).deciding(progress.number, house);
                    ledger.record(Event::BetMoved(self.flat_part()));
                }
                return true;
            }
        };
        ledger.resolve(self.flat_part(), result, house);
        if let Some(odds) = self.odds_part() {
            ledger.resolve(odds, self.result_of_odds(odds.bet, phase, roll, house), house);
        }
        let stays = result.top > 0 && house.offer_at(self.place).terms.stays_up;
        if !stays {
            ledger.refund(self.outlay());
        }
        stays
    }
}
