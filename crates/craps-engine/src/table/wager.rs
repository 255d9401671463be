//! A bet that is on the table, and how it is paid.

use super::ledger::Ledger;
use super::money::Ratio;
use super::settle::{Progress, Verdict, judge, stirring_totals};
use super::{Bet, Cents, Event, House, Stake};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wager {
    pub(super) bet: Bet,
    /// The index of `bet`.
    pub(super) index: u8,
    pub(super) progress: Progress,
    /// The totals that can decide or move it, as bits.
    pub(super) stirred_by: u16,
    pub(super) stake: Cents,
    /// The vig that was paid up front.
    pub(super) vig: Cents,
    pub(super) odds: Cents,
    /// The player's word on the come-out, which goes before the house's.
    pub(super) working: Option<bool>,
}

impl Wager {
    #[inline(always)]
    pub(super) fn new(bet: Bet, stake: Cents, house: &House) -> Self {
        let number = bet.number().filter(|_| matches!(bet, Bet::Put(_)));
        Self {
            bet,
            index: bet.index() as u8,
            progress: Progress { number, collected: 0 },
            stirred_by: stirring_totals(bet, number),
            stake,
            vig: if house.vig_up_front { house.vig(bet, stake) } else { 0 },
            odds: 0,
            working: None,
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
    pub(super) fn odds_bet(&self) -> Option<Bet> {
        self.bet.odds_on(self.number()?)
    }

    #[inline]
    pub(super) fn is_locked(&self) -> bool {
        match self.bet {
            Bet::Pass | Bet::Come => self.number().is_some(),
            Bet::Put(_) | Bet::Fire | Bet::Small | Bet::Tall | Bet::All => true,
            _ => false,
        }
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
        let works = |bet: Bet| {
            phase != Phase::ComeOut || self.working.unwrap_or_else(|| house.works_on_come_out(bet))
        };
        // A line, come or put bet always works; only its odds can be off.
        let takes_odds = self.bet.odds_on(Point::Four).is_some();
        if !takes_odds && !works(self.bet) {
            return true;
        }
        let result = match judge(self.bet, self.progress, phase, roll, house) {
            Verdict::Resolves(result) => result,
            Verdict::Stands(progress) => {
                if std::mem::replace(&mut self.progress, progress).number != progress.number {
                    self.stirred_by = stirring_totals(self.bet, progress.number);
                    ledger.record(|| Event::BetMoved(self.flat_part()));
                }
                return true;
            }
        };
        ledger.resolve(self.flat_part(), result, house);
        if let Some(odds) = self.odds_part() {
            let result = match judge(odds.bet, Progress::default(), phase, roll, house) {
                Verdict::Resolves(result) if works(odds.bet) => result,
                _ => Ratio::PUSH,
            };
            ledger.resolve(odds, result, house);
        }
        let stays = result.top > 0 && self.bet.stays_up_after_a_win();
        if !stays {
            ledger.cash += self.stake + self.odds + self.vig;
        }
        stays
    }
}
