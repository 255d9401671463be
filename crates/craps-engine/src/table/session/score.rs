//! The running figures of a session, and the rule for when it ends.

use dice_core::check_count;

use crate::Error;
use crate::table::money::{Cents, check_amount, check_worth};
use crate::table::play::{Betting, Settlement};
use crate::table::record::{Limits, SessionEnd};

/// It hears of each half of each step, and does not care whether that was played or looked up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    bankroll: Cents,
    max_rolls: u64,
    /// The worths at which the stop-loss and the win goal are reached.
    floor: Cents,
    ceiling: Cents,
    pub(super) worth: Cents,
    peak: Cents,
    pub(super) drawdown: Cents,
    pub(super) rolls: u64,
    pub(super) staked: i128,
    pub(super) made: u64,
    pub(super) refused: u64,
    /// Bets count once their roll comes, which it may not.
    waiting: Betting,
    pub(super) ended: Option<SessionEnd>,
}

impl Score {
    /// Checks the limits.
    pub(super) fn new(limits: Limits) -> Result<Self, Error> {
        let max_rolls = check_count(limits.max_rolls)?;
        let bankroll = check_amount(limits.bankroll_cents)?;
        let stop_loss = limits.stop_loss_cents.map(check_amount).transpose()?;
        let win_goal = limits.win_goal_cents.map(check_amount).transpose()?;
        Ok(Self {
            bankroll,
            max_rolls,
            floor: stop_loss.map_or(Cents::MIN, |loss| bankroll - loss),
            ceiling: win_goal.map_or(Cents::MAX, |goal| bankroll + goal),
            worth: bankroll,
            peak: bankroll,
            drawdown: 0,
            rolls: 0,
            staked: 0,
            made: 0,
            refused: 0,
            waiting: Betting::default(),
            ended: None,
        })
    }

    #[inline]
    pub(super) fn after_roll(&mut self, settlement: Settlement) -> Result<(), Error> {
        self.worth += settlement.profit;
        check_worth(self.worth)?;
        self.rolls += 1;
        self.staked += i128::from(settlement.staked);
        self.made += u64::from(self.waiting.made);
        self.refused += u64::from(self.waiting.refused);
        self.peak = self.peak.max(self.worth);
        self.drawdown = self.drawdown.max(self.peak - self.worth);
        if self.worth >= self.ceiling {
            self.ended = Some(SessionEnd::WinGoal);
        } else if self.worth <= self.floor {
            self.ended = Some(SessionEnd::StopLoss);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn after_betting(&mut self, betting: Betting) {
        self.waiting = betting;
        if let Some(end) = betting.end {
            self.ended = Some(end);
            // The refusals are the cause of ruin, so they count although no roll follows.
            self.refused += if end == SessionEnd::Ruin { betting.refused.into() } else { 0 };
        } else if self.rolls >= self.max_rolls {
            self.ended = Some(SessionEnd::MaxRolls);
        }
    }

    /// Whether the session goes on, and has had fewer rolls than this.
    #[inline]
    pub(super) fn is_before(&self, rolls: u64) -> bool {
        self.ended.is_none() && self.rolls < rolls
    }

    #[inline]
    pub(super) fn profit(&self) -> Cents {
        self.worth - self.bankroll
    }

    /// A session that could go on counts as having run out of rolls.
    pub(super) fn end(&self) -> SessionEnd {
        self.ended.unwrap_or(SessionEnd::EndOfLog)
    }
}
