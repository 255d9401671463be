//! The odds of a plan, found by carrying chances through its graph of positions.
//!
//! Each of the three answers has a module: `session`, `long_run` and `bankroll`. The last two assume
//! unlimited cash, and see the `chain` through `unlimited`.

mod bankroll;
mod chain;
mod chances;
mod distribution;
mod long_run;
mod meter;
mod session;
mod unlikely;
mod unlimited;

use dice_core::{Fraction, Workers};

pub use self::distribution::Distribution;
pub use self::long_run::LongRun;
use self::meter::{BANKROLL_STEPS, LONG_RUN_STEPS, Meter, SESSION_STEPS};
pub use self::session::SessionOdds;
use self::unlimited::UnlimitedPlay;
use super::edge_with;
use crate::table::bet::Bet;
use crate::table::house::House;
use crate::table::record::Limits;
use crate::table::session::Finish;
use crate::table::strategy::Plan;
use crate::{Error, Odds};

type Result<T, E = Unsolved> = std::result::Result<T, E>;

/// What a [`Plan`] does to the money, with nothing rolled.
///
/// Each answer has a budget of some seconds' work and under a gigabyte, which is counted in steps, so
/// that the same questions are in reach on every machine. It runs on one thread, and reports its
/// progress in thousandths. It also draws on any budget that the [`Workers`] share, and stops when
/// they are asked to.
///
/// ```
/// use craps_engine::Odds;
/// use craps_engine::table::{House, Limits, Plan, StrategyOdds};
/// use dice_core::{Die, Workers};
///
/// let (dice, house) = (Odds::new(&Die::default(), &Die::default())?, House::default());
/// let plan = Plan::from_toml("[[bet]]\non = 'pass'\namount = 10", &house)?;
/// let odds = StrategyOdds::new(&plan, &dice, &house);
/// assert_eq!(odds.session(Limits::default(), Workers::default())?.expected_profit.round(), -848.0);
/// let needed = odds.bankroll_needed(Limits::default(), Workers::default())?;
/// assert_eq!(needed.percentile(99.0), Some(21_000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct StrategyOdds<'a> {
    plan: &'a Plan,
    odds: &'a Odds,
    house: &'a House,
}

/// Why [`StrategyOdds`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The question is about unlimited cash, and the plan's bets depend on its cash.
    #[error("its bets depend on the money that is left")]
    ReadsMoney,
    /// The question is about a session's full length, and the plan may leave before that.
    #[error("a rule can stop the session")]
    Stops,
    /// The question is about a session's full length, and it has none.
    #[error("the session has no limit of rolls or shooters")]
    NoLength,
    /// The averages of endless play would depend on the limit of $1,000,000,000 on a bet.
    #[error("the stakes grow without end, unless the house has a `maximum`")]
    Unbounded,
    /// This answer's own limit of work or memory was reached.
    #[error("it is past the budget of work and memory")]
    #[non_exhaustive]
    OverBudget {
        /// How many rolls had been followed by then.
        rolls: u64,
        /// Whether amounts that are not whole dollars had come up, which multiply the work.
        has_cents: bool,
    },
    /// The [`Budget`](dice_core::Budget) that this answer shares with others ran out first.
    #[error("the budget of work and memory for all the answers is spent")]
    BudgetSpent,
    /// A limit is out of range, play has more than a negligible chance of failing, or the work was
    /// [asked to stop](Workers::stop_when).
    #[error(transparent)]
    Failed(#[from] Error),
}

impl From<dice_core::Error> for Unsolved {
    fn from(error: dice_core::Error) -> Self {
        match error {
            dice_core::Error::BudgetSpent => Self::BudgetSpent,
            other => Self::Failed(other.into()),
        }
    }
}

impl<'a> StrategyOdds<'a> {
    /// Nothing is worked out until it is asked for.
    pub fn new(plan: &'a Plan, odds: &'a Odds, house: &'a House) -> Self {
        Self { plan, odds, house }
    }

    /// Endless play with unlimited cash.
    pub fn long_run(&self, workers: Workers) -> Result<LongRun, Unsolved> {
        let meter = Meter::new(LONG_RUN_STEPS, workers);
        self.check_ignores_cash()?;
        long_run::solve(&mut UnlimitedPlay::new(self, &meter)?, &meter)
    }

    /// The least bankroll with which no bet for any roll of a session is refused or trimmed for
    /// cash. Of the limits, only the rolls and the shooters matter.
    pub fn bankroll_needed(
        &self,
        limits: Limits,
        workers: Workers,
    ) -> Result<Distribution, Unsolved> {
        let (meter, finish) = (Meter::new(BANKROLL_STEPS, workers), Finish::new(limits)?);
        self.check_ignores_cash()?;
        if finish.is_open_ended && !finish.counts_shooters() {
            return Err(Unsolved::NoLength);
        }
        bankroll::solve(&mut UnlimitedPlay::new(self, &meter)?, finish, &meter)
    }

    /// A whole session.
    pub fn session(&self, limits: Limits, workers: Workers) -> Result<SessionOdds, Unsolved> {
        let finish = Finish::new(limits)?;
        session::solve(self, finish, session::FIRST_CUTOFF, &Meter::new(SESSION_STEPS, workers))
    }

    /// Whether play with no limit and no goal is certain to end, since the money drains away.
    pub fn is_ruin_certain(&self, workers: Workers) -> Result<bool, Error> {
        let mut all_lose = true;
        let points = self.house.variant().points();
        for bet in self.plan.bets() {
            let edge = |bet: Bet| edge_with(bet, self.odds, self.house, workers);
            let loses =
                |edge: Fraction| !edge.is_negative() && (bet.is_odds() || edge.value() > 0.0);
            all_lose &= edge(bet)?.is_some_and(loses);
            for odds in points.clone().filter_map(|point| bet.odds_on(point)) {
                all_lose &= !edge(odds)?.is_some_and(|edge| edge.is_negative());
            }
        }
        Ok(all_lose
            || self
                .long_run(workers)
                .is_ok_and(|run| run.profit_per_roll < -1e-9 * run.mean_on_table))
    }

    fn check_ignores_cash(&self) -> Result<(), Unsolved> {
        if self.plan.reads_money() {
            Err(Unsolved::ReadsMoney)
        } else if self.plan.can_stop() {
            Err(Unsolved::Stops)
        } else {
            Ok(())
        }
    }
}
