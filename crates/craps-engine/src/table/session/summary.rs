use std::collections::BTreeMap;

use num_bigint::BigInt;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::expected::ratio;
use super::score::Score;
use super::sum::Sum;
use super::{Histogram, Session};
use crate::table::money::Cents;
use crate::table::record::SessionEnd;

const PROFIT_DIGITS: u32 = 4;
const LENGTH_DIGITS: u32 = 5;

/// The totals of many sessions. They are kept in whole numbers, so their order does not matter.
///
/// It serializes with a field for each figure below, under the same name, with `_cents` after
/// money. `profits_cents` and `lengths` list pairs of a figure and its number of sessions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Sessions that ended with a profit above 0.
    pub ahead: u64,
    /// Rolls in all sessions.
    pub rolls: u64,
    /// Rolls in the longest session.
    pub longest: u64,
    /// Flat bets made or resized.
    pub bets_made: u64,
    /// Bets refused or trimmed.
    pub bets_refused: u64,
    /// Cents put up on bets that resolved, counted at each result.
    pub total_staked: i128,
    /// The profit of all sessions together, in cents.
    pub total_profit: i128,
    /// The largest fall from a peak of worth in any session.
    pub worst_drawdown: Cents,
    /// Every session's profit, rounded to four significant digits.
    pub profits: Histogram,
    /// Every session's number of rolls, rounded to five.
    pub lengths: Histogram,
    ended: [u64; SessionEnd::ALL.len()],
    profit_squared: Sum,
    drawdown: i128,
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
        self.bets_made += score.made();
        self.bets_refused += score.refused();
        self.total_staked += score.staked;
        self.total_profit += i128::from(profit);
        self.profit_squared.add_product(profit.into(), profit.into());
        self.drawdown += i128::from(score.drawdown);
        self.worst_drawdown = self.worst_drawdown.max(score.drawdown);
        self.profits.record(profit, PROFIT_DIGITS);
        self.lengths.record(score.rolls as i64, LENGTH_DIGITS);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.ended.iter_mut().zip(other.ended).for_each(|(count, more)| *count += more);
        self.rolls += other.rolls;
        self.longest = self.longest.max(other.longest);
        self.ahead += other.ahead;
        self.bets_made += other.bets_made;
        self.bets_refused += other.bets_refused;
        self.total_staked += other.total_staked;
        self.total_profit += other.total_profit;
        self.profit_squared.merge(&other.profit_squared);
        self.drawdown += other.drawdown;
        self.worst_drawdown = self.worst_drawdown.max(other.worst_drawdown);
        self.profits.merge(&other.profits);
        self.lengths.merge(&other.lengths);
    }

    /// Sessions counted.
    pub fn sessions(&self) -> u64 {
        self.ended.iter().sum()
    }

    /// Sessions that ended this way.
    pub fn ended(&self, end: SessionEnd) -> u64 {
        self.ended[end as usize]
    }

    /// The mean profit of a session, in cents.
    pub fn mean_profit(&self) -> f64 {
        self.total_profit as f64 / self.sessions().max(1) as f64
    }

    /// The sample standard deviation of profit, in cents, given two sessions or more.
    pub fn profit_deviation(&self) -> Option<f64> {
        let sessions = BigInt::from(Some(self.sessions()).filter(|&sessions| sessions > 1)?);
        let scatter =
            self.profit_squared.total() * &sessions - BigInt::from(self.total_profit).pow(2);
        Some(ratio(scatter, (&sessions - 1) * sessions).sqrt())
    }

    /// The mean of each session's largest fall from a peak of worth, in cents.
    pub fn mean_drawdown(&self) -> f64 {
        self.drawdown as f64 / self.sessions().max(1) as f64
    }
}

/// Every field as it is, to pass between workers. A report has other figures.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Summary")]
pub(super) struct WholeSummary {
    ahead: u64,
    rolls: u64,
    longest: u64,
    bets_made: u64,
    bets_refused: u64,
    total_staked: i128,
    total_profit: i128,
    worst_drawdown: Cents,
    profits: Histogram,
    lengths: Histogram,
    ended: [u64; SessionEnd::ALL.len()],
    profit_squared: Sum,
    drawdown: i128,
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ended = BTreeMap::from(SessionEnd::ALL.map(|end| (end, self.ended(end))));
        let mut fields = serializer.serialize_struct("Summary", 15)?;
        fields.serialize_field("sessions", &self.sessions())?;
        fields.serialize_field("ended", &ended)?;
        fields.serialize_field("ahead", &self.ahead)?;
        fields.serialize_field("rolls", &self.rolls)?;
        fields.serialize_field("longest", &self.longest)?;
        fields.serialize_field("bets_made", &self.bets_made)?;
        fields.serialize_field("bets_refused", &self.bets_refused)?;
        fields.serialize_field("total_staked_cents", &self.total_staked)?;
        fields.serialize_field("total_profit_cents", &self.total_profit)?;
        fields.serialize_field("mean_profit_cents", &self.mean_profit())?;
        fields.serialize_field("profit_deviation_cents", &self.profit_deviation())?;
        fields.serialize_field("mean_drawdown_cents", &self.mean_drawdown())?;
        fields.serialize_field("worst_drawdown_cents", &self.worst_drawdown)?;
        fields.serialize_field("profits_cents", &self.profits.counts().collect::<Vec<_>>())?;
        fields.serialize_field("lengths", &self.lengths.counts().collect::<Vec<_>>())?;
        fields.end()
    }
}
