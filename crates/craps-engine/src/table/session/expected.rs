//! The expected profit of sessions, estimated without most of the noise in their profits.

use dice_core::Fraction;
use num_bigint::BigInt;

use super::score::Score;
use super::sum::Sum;
use crate::table::money::{Cents, NANOCENTS_PER_CENT};
use crate::table::play::{Appraisals, Layout, Premium};

/// The mean profit of a session with every live bet at what it is really worth, in cents.
///
/// A bet that is locked, or a don't bet on a number, counts at what it is expected to return, and
/// any other at its stake. Each session adds up the change that each of its rolls was *expected* to
/// make to that. Whatever the strategy, this has the same mean as the changes that happened, and it
/// usually varies far less.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ExpectedProfit {
    sessions: u64,
    /// Sums over the sessions, in whole numbers so that their order does not matter.
    profit: Sum,
    profit_squared: Sum,
    rolls: u64,
    rolls_squared: u128,
    profit_by_rolls: Sum,
    /// What the bets still up were really worth, less their stakes: after the last roll, and after
    /// the betting that followed it.
    premium: Sum,
    premium_after_betting: Sum,
    /// The money on the bets that resolved, and on those that were left committed.
    staked: i128,
}

/// What is on the table when a session ends.
pub(super) struct LeftUp {
    committed: Cents,
    premium: Premium,
}

impl LeftUp {
    /// The layouts together are the table.
    pub(super) fn of<'a>(
        layouts: impl IntoIterator<Item = &'a Layout>,
        mut appraisals: Option<&mut Appraisals>,
    ) -> Self {
        let mut left_up = Self { committed: 0, premium: Premium::default() };
        for layout in layouts {
            left_up.committed += layout.committed();
            left_up.premium +=
                appraisals.as_mut().map(|known| known.of(layout)).unwrap_or_default();
        }
        left_up
    }
}

impl ExpectedProfit {
    pub(super) fn add(&mut self, score: &Score, left_up: LeftUp) {
        let profit = score.expected();
        self.sessions += 1;
        self.rolls += score.rolls;
        self.rolls_squared += u128::from(score.rolls).pow(2);
        self.profit.add_product(profit, 1);
        self.profit_squared.add_product(profit, profit);
        self.profit_by_rolls.add_product(profit, score.rolls.into());
        self.premium.add_product(score.premium_after_last_roll(left_up.premium), 1);
        self.premium_after_betting.add_product(left_up.premium.now, 1);
        self.staked += score.staked + i128::from(left_up.committed);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.sessions += other.sessions;
        self.rolls += other.rolls;
        self.rolls_squared += other.rolls_squared;
        self.profit.merge(&other.profit);
        self.profit_squared.merge(&other.profit_squared);
        self.profit_by_rolls.merge(&other.profit_by_rolls);
        self.premium.merge(&other.premium);
        self.premium_after_betting.merge(&other.premium_after_betting);
        self.staked += other.staked;
    }

    /// The estimate for a session.
    pub fn mean(&self) -> f64 {
        ratio(self.profit.total(), self.sessions.max(1).into()) / NANOCENTS_PER_CENT
    }

    /// What the bets still up at the end of a session were really worth on average, less their
    /// stakes. The mean profit plus this is a second estimate of the [mean](Self::mean).
    pub fn mean_premium(&self) -> f64 {
        ratio(self.premium.total(), self.sessions.max(1).into()) / NANOCENTS_PER_CENT
    }

    /// The expected loss over the money staked, if any was. Both cover the same bets: those that
    /// resolved, and those that were left locked or on a number, with their odds.
    pub fn loss_per_dollar_staked(&self) -> Option<f64> {
        let profit =
            self.profit.total() - self.premium.total() + self.premium_after_betting.total();
        (self.staked > 0).then(|| ratio(-profit, self.staked.into()) / NANOCENTS_PER_CENT)
    }

    /// The sample standard deviation of the sessions' sums, given two sessions or more. Over the
    /// root of their number, it is the standard error of the [mean](Self::mean).
    pub fn deviation(&self) -> Option<f64> {
        let scatter = self.profit_squared.total() * self.sessions - self.profit.total().pow(2);
        self.deviation_from(scatter, self.sessions.into())
    }

    /// The estimate for a roll: that of all the sessions, over all their rolls.
    pub fn per_roll(&self) -> f64 {
        ratio(self.profit.total(), self.rolls.max(1).into()) / NANOCENTS_PER_CENT
    }

    /// What [`Self::deviation`] is to the mean, for the estimate [for a roll](Self::per_roll).
    pub fn per_roll_deviation(&self) -> Option<f64> {
        // The delta method: how far each session is from its rolls times the estimate, over the mean
        // rolls. Both are multiplied through by the sums, to stay whole.
        let rolls = BigInt::from(self.rolls.max(1));
        let scatter = self.profit_squared.total() * rolls.pow(2)
            - 2 * self.profit_by_rolls.total() * self.profit.total() * &rolls
            + self.profit.total().pow(2) * self.rolls_squared;
        self.deviation_from(scatter * BigInt::from(self.sessions).pow(2), rolls.pow(4))
    }

    /// From the sum of squared distances, as a fraction.
    fn deviation_from(&self, top: BigInt, bottom: BigInt) -> Option<f64> {
        (self.sessions > 1)
            .then(|| ratio(top, bottom * (self.sessions - 1)).sqrt() / NANOCENTS_PER_CENT)
    }
}

pub(super) fn ratio(top: BigInt, bottom: BigInt) -> f64 {
    Fraction::new(top, bottom).map_or(f64::NAN, |ratio| ratio.value())
}
