//! The report of `table`.

use craps_engine::table::{Cents, ExpectedProfit, Limits, Session, SessionEnd, Summary};
use dice_stats::{Estimate, mean_interval, rate_interval};

use super::worths::Worths;
use crate::common::conditions::{Conditions, ENDINGS};
use crate::common::log::LogAccount;
use crate::common::profits::Percentiles;
use crate::prelude::*;

/// Two estimates contradict each other if they are this many half-widths of the wider one apart.
const CONTRADICTION: f64 = 3.0;

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub conditions: Conditions,
    pub strategies: Vec<StrategyReport>,
    #[serde(flatten)]
    pub log: Option<LogAccount>,
}

/// There is none for a replay, whose dice are not known.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Expected {
    #[serde(rename = "expected_profit_cents")]
    pub per_session: Option<Estimate>,
    #[serde(rename = "expected_profit_per_hour_cents")]
    pub per_hour: Option<Estimate>,
}

#[derive(Serialize)]
pub struct StrategyReport {
    pub name: String,
    pub sessions: u64,
    pub rolls: u64,
    #[serde(flatten)]
    pub expected: Expected,
    pub mean_profit_cents: Estimate,
    pub profit_percentiles_cents: Percentiles,
    pub rolls_percentiles: Percentiles,
    pub ahead: Estimate,
    pub ended: Keyed<SessionEnd, u64>,
    pub risk_of_ruin: Estimate,
    pub mean_drawdown_cents: f64,
    pub worst_drawdown_cents: Cents,
    pub total_staked_cents: i128,
    pub loss_per_dollar_staked: Option<f64>,
    pub bets_made: u64,
    pub bets_refused: u64,
    #[serde(skip)]
    pub summary: Summary,
    #[serde(skip)]
    pub(super) worths: Worths,
}

impl StrategyReport {
    /// The report of a single session.
    pub(crate) fn of_session<S>(name: &str, session: &Session<S>) -> Self {
        let mut summary = Summary::default();
        summary.record(session);
        Self::new(name, summary)
    }

    pub(crate) fn new(name: &str, summary: Summary) -> Self {
        let (sessions, staked) = (summary.sessions(), summary.total_staked);
        let mean = mean_interval(summary.mean_profit(), summary.profit_deviation(), sessions);
        let percentiles = Percentiles::new(|percent| summary.profits.percentile(percent));
        Self {
            name: name.into(),
            sessions,
            rolls: summary.rolls,
            expected: Expected::default(),
            mean_profit_cents: mean,
            profit_percentiles_cents: percentiles,
            rolls_percentiles: Percentiles::new(|percent| summary.lengths.percentile(percent)),
            ahead: rate_interval(summary.ahead, sessions),
            ended: Keyed::new(ENDINGS, |end| summary.ended(end)),
            risk_of_ruin: rate_interval(summary.ended(SessionEnd::Ruin), sessions),
            mean_drawdown_cents: summary.mean_drawdown(),
            worst_drawdown_cents: summary.worst_drawdown,
            total_staked_cents: staked,
            loss_per_dollar_staked: (staked > 0)
                .then(|| -summary.total_profit as f64 / staked as f64),
            bets_made: summary.bets_made,
            bets_refused: summary.bets_refused,
            summary,
            worths: Worths::default(),
        }
    }

    /// Adds what the dice lead one to expect.
    pub(crate) fn expect(&mut self, expected: &ExpectedProfit, conditions: &Conditions) {
        let hourly = |per_roll: f64| per_roll * conditions.rolls_per_hour.unwrap_or(0) as f64;
        let deviation = expected.per_roll_deviation().map(hourly);
        self.expected = Expected {
            per_session: Some(self.best_estimate(expected, &conditions.limits)),
            per_hour: Some(mean_interval(hourly(expected.per_roll()), deviation, self.sessions)),
        };
        // A single session is judged by what happened in it.
        if self.sessions > 1 {
            self.loss_per_dollar_staked = expected.loss_per_dollar_staked();
        }
    }

    /// Adding up what each roll was expected to bring is usually far steadier than the mean of
    /// what happened. It is not where sessions differ much in length and little in how they end.
    fn best_estimate(&mut self, expected: &ExpectedProfit, limits: &Limits) -> Estimate {
        let by_expectation = mean_interval(expected.mean(), expected.deviation(), self.sessions);
        let (Some(own), Some(plain)) = (expected.deviation(), self.summary.profit_deviation())
        else {
            return by_expectation;
        };
        let mean = self.summary.mean_profit() + expected.mean_premium();
        let by_outcome = mean_interval(mean, Some(plain), self.sessions);
        let gap = (by_outcome.value - by_expectation.value).abs();
        let agree = gap <= CONTRADICTION * half_width(by_expectation).max(half_width(by_outcome));
        if agree && own <= plain {
            return by_expectation;
        }
        if agree && self.unseen_loss(limits) <= half_width(by_outcome) {
            return by_outcome;
        }
        // The sessions may have missed a rare result, such as a martingale's ruin, so their mean is less sure
        // than their spread suggests.
        let mean = &mut self.mean_profit_cents;
        mean.low = mean.low.zip(by_expectation.low).map(|(one, other)| one.min(other));
        mean.high = mean.high.zip(by_expectation.high).map(|(one, other)| one.max(other));
        // A rare win that was missed would have paid for a long session, whose cost is missing too.
        Estimate { low: by_expectation.low.map(|low| low.min(by_outcome.value)), ..by_expectation }
    }

    /// If no session lost all that it could, what such a loss may still take from the mean.
    fn unseen_loss(&self, limits: &Limits) -> f64 {
        let losses =
            self.summary.ended(SessionEnd::Ruin) + self.summary.ended(SessionEnd::StopLoss);
        let most = limits.stop_loss_cents.unwrap_or(Cents::MAX).min(limits.bankroll_cents);
        if losses > 0 { 0.0 } else { self.risk_of_ruin.high.unwrap_or(1.0) * most as f64 }
    }

    pub(super) fn row(&self) -> Row {
        let (expected, mean) = (self.expected.per_session, self.mean_profit_cents);
        let (profits, ended) = (self.profit_percentiles_cents, |end| self.summary.ended(end));
        row! {
            "name" => &*self.name,
            "sessions" => self.sessions,
            "rolls" => self.rolls,
            "expected_profit_cents" => expected.map(|expected| expected.value),
            "expected_profit_low_cents" => expected.and_then(|expected| expected.low),
            "expected_profit_high_cents" => expected.and_then(|expected| expected.high),
            "expected_profit_per_hour_cents" => self.expected.per_hour.map(|hourly| hourly.value),
            "mean_profit_cents" => mean.value,
            "mean_profit_low_cents" => mean.low,
            "mean_profit_high_cents" => mean.high,
            "profit_p5_cents" => profits.p5,
            "profit_p25_cents" => profits.p25,
            "profit_p50_cents" => profits.p50,
            "profit_p75_cents" => profits.p75,
            "profit_p95_cents" => profits.p95,
            "ahead" => self.ahead.value,
            "risk_of_ruin" => self.risk_of_ruin.value,
            "ended_ruin" => ended(SessionEnd::Ruin),
            "ended_stop_loss" => ended(SessionEnd::StopLoss),
            "ended_win_goal" => ended(SessionEnd::WinGoal),
            "ended_max_rolls" => ended(SessionEnd::MaxRolls),
            "ended_end_of_log" => ended(SessionEnd::EndOfLog),
            "ended_shooters" => ended(SessionEnd::Shooters),
            "ended_stopped" => ended(SessionEnd::Stopped),
            "mean_drawdown_cents" => self.mean_drawdown_cents,
            "worst_drawdown_cents" => self.worst_drawdown_cents,
            "total_staked_cents" => self.total_staked_cents,
            "loss_per_dollar_staked" => self.loss_per_dollar_staked,
            "bets_made" => self.bets_made,
            "bets_refused" => self.bets_refused,
            "rolls_p5" => self.rolls_percentiles.p5,
            "rolls_p25" => self.rolls_percentiles.p25,
            "rolls_p50" => self.rolls_percentiles.p50,
            "rolls_p75" => self.rolls_percentiles.p75,
            "rolls_p95" => self.rolls_percentiles.p95,
        }
    }
}

fn half_width(estimate: Estimate) -> f64 {
    estimate.high.map_or(0.0, |high| high - estimate.value)
}
