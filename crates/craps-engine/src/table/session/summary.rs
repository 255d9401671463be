use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::score::Score;
use super::sum::Sum;
use super::{Histogram, Session};
use crate::table::money::Cents;
use crate::table::record::SessionEnd;

const PERCENTILE_DIGITS: u32 = 4;

/// The totals of many sessions. They are kept in whole numbers, so their order does not matter.
///
/// It serializes with a field for each figure below, named as its method is, with `_cents` after
/// money. `profits_cents` lists pairs of a profit and its number of sessions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    ended: [u64; SessionEnd::ALL.len()],
    rolls: u64,
    longest: u64,
    ahead: u64,
    made: u64,
    refused: u64,
    staked: i128,
    profit: i128,
    profit_squared: Sum,
    drawdown: i128,
    worst_drawdown: Cents,
    profits: Histogram,
}

impl Default for Summary {
    fn default() -> Self {
        Self {
            ended: [0; SessionEnd::ALL.len()],
            rolls: 0,
            longest: 0,
            ahead: 0,
            made: 0,
            refused: 0,
            staked: 0,
            profit: 0,
            profit_squared: Sum::default(),
            drawdown: 0,
            worst_drawdown: 0,
            profits: Histogram::new(PERCENTILE_DIGITS),
        }
    }
}

impl Summary {
    /// Counts a session as it stands. One that could go on counts as having run out of rolls.
    pub fn record<S>(&mut self, session: &Session<S>) {
        self.add(&session.score);
    }

    pub(super) fn add(&mut self, score: &Score) {
        let profit = score.profit();
        self.ended[score.end() as usize] += 1;
        self.rolls += score.rolls;
        self.longest = self.longest.max(score.rolls);
        self.ahead += u64::from(profit > 0);
        self.made += score.made();
        self.refused += score.refused();
        self.staked += score.staked;
        self.profit += i128::from(profit);
        self.profit_squared.add_product(profit.into(), profit.into());
        self.drawdown += i128::from(score.drawdown);
        self.worst_drawdown = self.worst_drawdown.max(score.drawdown);
        self.profits.record(profit);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.ended.iter_mut().zip(other.ended).for_each(|(count, more)| *count += more);
        self.rolls += other.rolls;
        self.longest = self.longest.max(other.longest);
        self.ahead += other.ahead;
        self.made += other.made;
        self.refused += other.refused;
        self.staked += other.staked;
        self.profit += other.profit;
        self.profit_squared.merge(&other.profit_squared);
        self.drawdown += other.drawdown;
        self.worst_drawdown = self.worst_drawdown.max(other.worst_drawdown);
        self.profits.merge(&other.profits);
    }

    /// Sessions counted.
    pub fn sessions(&self) -> u64 {
        self.ended.iter().sum()
    }

    /// Sessions that ended this way.
    pub fn ended(&self, end: SessionEnd) -> u64 {
        self.ended[end as usize]
    }

    /// Sessions that ended with a profit above 0.
    pub fn ahead(&self) -> u64 {
        self.ahead
    }

    /// Rolls in all sessions.
    pub fn rolls(&self) -> u64 {
        self.rolls
    }

    /// Rolls in the longest session.
    pub fn longest(&self) -> u64 {
        self.longest
    }

    /// Flat bets made or resized.
    pub fn bets_made(&self) -> u64 {
        self.made
    }

    /// Bets refused or trimmed.
    pub fn bets_refused(&self) -> u64 {
        self.refused
    }

    /// Cents put up on bets that resolved, counted at each result.
    pub fn total_staked(&self) -> i128 {
        self.staked
    }

    /// The profit of all sessions together, in cents.
    pub fn total_profit(&self) -> i128 {
        self.profit
    }

    /// The mean profit of a session, in cents.
    pub fn mean_profit(&self) -> f64 {
        self.profit as f64 / self.sessions().max(1) as f64
    }

    /// The sample standard deviation of profit, in cents, given two sessions or more.
    pub fn profit_deviation(&self) -> Option<f64> {
        let sessions = BigInt::from(Some(self.sessions()).filter(|&sessions| sessions > 1)?);
        let scatter = self.profit_squared.total() * &sessions - BigInt::from(self.profit).pow(2);
        Some(BigRational::new(scatter, (&sessions - 1) * sessions).to_f64()?.sqrt())
    }

    /// The lowest profit that at least `percent` of the sessions did not exceed, rounded to four
    /// significant digits. `None` with no sessions, or a percent above 100.
    pub fn profit_percentile(&self, percent: f64) -> Option<Cents> {
        self.profits.percentile(percent)
    }

    /// The mean of each session's largest fall from a peak of worth, in cents.
    pub fn mean_drawdown(&self) -> f64 {
        self.drawdown as f64 / self.sessions().max(1) as f64
    }

    /// The largest fall from a peak of worth in any session.
    pub fn worst_drawdown(&self) -> Cents {
        self.worst_drawdown
    }

    /// Every session's profit, rounded to four significant digits.
    pub fn profits(&self) -> &Histogram {
        &self.profits
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Ended<'a>(&'a Summary);
        impl Serialize for Ended<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(SessionEnd::ALL.map(|end| (end, self.0.ended(end))))
            }
        }
        let mut fields = serializer.serialize_struct("Summary", 14)?;
        fields.serialize_field("sessions", &self.sessions())?;
        fields.serialize_field("ended", &Ended(self))?;
        fields.serialize_field("ahead", &self.ahead)?;
        fields.serialize_field("rolls", &self.rolls)?;
        fields.serialize_field("longest", &self.longest)?;
        fields.serialize_field("bets_made", &self.made)?;
        fields.serialize_field("bets_refused", &self.refused)?;
        fields.serialize_field("total_staked_cents", &self.staked)?;
        fields.serialize_field("total_profit_cents", &self.profit)?;
        fields.serialize_field("mean_profit_cents", &self.mean_profit())?;
        fields.serialize_field("profit_deviation_cents", &self.profit_deviation())?;
        fields.serialize_field("mean_drawdown_cents", &self.mean_drawdown())?;
        fields.serialize_field("worst_drawdown_cents", &self.worst_drawdown)?;
        fields.serialize_field("profits_cents", &self.profits.counts().collect::<Vec<_>>())?;
        fields.end()
    }
}
