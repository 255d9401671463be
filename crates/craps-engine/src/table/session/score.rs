//! The running figures of a session.

use super::counts::Counts;
use super::dice::BATCH;
use super::{Finish, STALLED_ROLLS};
use crate::Error;
use crate::table::money::{Cents, Nanocents, check_worth};
use crate::table::play::{Betting, Premium, Settlement};
use crate::table::record::{Limits, SessionEnd};

/// A session with no roll limit is endless if this many looks at it find it no nearer to its end.
const STALLED_LOOKS: u8 = 8;
const ROLLS_BETWEEN_LOOKS: u64 = STALLED_ROLLS / STALLED_LOOKS as u64;

/// It hears of each half of each step, and does not care whether that was played or looked up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub(super) finish: Finish,
    /// The next roll after which the session ends, or is checked for being endless.
    next_look: u64,
    /// The worth and the shooters at the last look, and how many looks have found them so.
    seen: (Option<Cents>, Option<u64>),
    looks: u8,
    shooters: u64,
    pub(super) worth: Cents,
    peak: Cents,
    pub(super) drawdown: Cents,
    pub(super) rolls: u64,
    pub(super) staked: i128,
    made: u64,
    refused: u64,
    expected: Nanocents,
    /// The latest betting, while its roll has not come. If it never does, the bets do not count.
    waiting: Betting,
    pub(super) ended: Option<SessionEnd>,
}

impl Score {
    /// Checks the limits.
    pub(super) fn new(limits: Limits) -> Result<Self, Error> {
        let finish @ Finish { bankroll, max_rolls, .. } = Finish::new(limits)?;
        let next_look =
            if limits.open_ended { max_rolls.min(ROLLS_BETWEEN_LOOKS) } else { max_rolls };
        Ok(Self { finish, next_look, worth: bankroll, peak: bankroll, ..Self::default() })
    }

    #[inline]
    pub(super) fn after_roll(&mut self, settlement: Settlement) -> Result<(), Error> {
        self.worth += settlement.profit;
        check_worth(self.worth)?;
        self.rolls += 1;
        self.shooters += u64::from(settlement.is_seven_out);
        self.staked += i128::from(settlement.staked);
        self.waiting = Betting::default();
        self.peak = self.peak.max(self.worth);
        self.drawdown = self.drawdown.max(self.peak - self.worth);
        self.ended = self.finish.after_roll(self.worth);
        Ok(())
    }

    #[inline]
    pub(super) fn after_betting(&mut self, betting: Betting) -> Result<(), Error> {
        if let Some(fault) = betting.fault {
            return Err(fault.after(Some(self.rolls)));
        }
        self.waiting = betting;
        self.made += u64::from(betting.made);
        self.refused += u64::from(betting.refused);
        self.expected += betting.expected;
        self.ended = self.finish.after_betting(&betting, self.rolls, self.shooters);
        if self.rolls >= self.next_look && self.ended.is_none() {
            self.check_can_end()
        } else {
            Ok(())
        }
    }

    /// For a second turn of betting before the same roll.
    pub(super) fn after_more_betting(&mut self, betting: Betting) -> Result<(), Error> {
        let Betting { made, refused, expected, .. } = self.waiting;
        self.after_betting(betting)?;
        self.waiting.made = self.waiting.made.saturating_add(made);
        self.waiting.refused = self.waiting.refused.saturating_add(refused);
        self.waiting.expected += expected;
        Ok(())
    }

    #[cold]
    fn check_can_end(&mut self) -> Result<(), Error> {
        self.next_look = self.finish.max_rolls.min(self.rolls + ROLLS_BETWEEN_LOOKS);
        let waits_for_shooters = self.finish.waits_for_shooters();
        let worth = (!waits_for_shooters).then_some(self.worth);
        let seen = (worth, self.finish.counts_shooters().then_some(self.shooters));
        self.looks = if seen == self.seen { self.looks + 1 } else { 1 };
        self.seen = seen;
        if self.looks < STALLED_LOOKS { Ok(()) } else { Err(Error::Endless { waits_for_shooters }) }
    }

    /// A full step must come before the end, since the stretch's last bets are counted as if their roll had come.
    #[inline]
    pub(super) fn after_stretch(&mut self, stretch: Stretch) {
        (self.worth, self.drawdown) = (stretch.worth, stretch.drawdown);
        self.peak = stretch.worth + stretch.fall;
        self.rolls += stretch.rolls as u64;
        self.shooters += stretch.counts.seven_outs();
        self.staked += i128::from(stretch.counts.staked());
        self.made += stretch.counts.made();
        self.refused += stretch.counts.refused();
        self.expected += Nanocents::from(stretch.expected);
    }

    /// The rolls that can be played up to this one, short of the limit and of a look at the session.
    #[inline]
    pub(super) fn rolls_to_follow(&self, last_roll: u64) -> u64 {
        last_roll.min(self.next_look - 1) - self.rolls
    }

    pub(super) fn made(&self) -> u64 {
        self.made - u64::from(self.waiting.made)
    }

    /// The sum, over the rolls played, of the change in real worth that each was expected to bring.
    pub(super) fn expected(&self) -> Nanocents {
        self.expected - self.waiting.expected
    }

    /// What the bets were really worth, less their stakes, when the last roll had been settled.
    /// `premium` is that of the table as the session left it.
    pub(super) fn premium_after_last_roll(&self, premium: Premium) -> Nanocents {
        match self.ended {
            // The worth is checked before the betting, so there was none.
            Some(SessionEnd::WinGoal | SessionEnd::StopLoss) => premium.now,
            _ => premium.after_roll - self.waiting.expected,
        }
    }

    pub(super) fn refused(&self) -> u64 {
        // The last refusals are the cause of ruin, so they count although no roll follows.
        let is_ruined = self.ended == Some(SessionEnd::Ruin);
        self.refused - if is_ruined { 0 } else { u64::from(self.waiting.refused) }
    }

    /// Whether the session goes on, and has had fewer rolls than this.
    #[inline]
    pub(super) fn is_before(&self, rolls: u64) -> bool {
        self.ended.is_none() && self.rolls < rolls
    }

    #[inline]
    pub(super) fn profit(&self) -> Cents {
        self.worth - self.finish.bankroll
    }

    /// A session that could go on counts as having run out of rolls.
    pub(super) fn end(&self) -> SessionEnd {
        self.ended.unwrap_or(SessionEnd::EndOfLog)
    }
}

/// A short run of steps, none of which ends the session. It is small enough to stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) worth: Cents,
    pub(super) rolls: usize,
    counts: Counts,
    /// Counts that reach these end the session.
    too_many: Option<Counts>,
    /// How far the worth is below its peak.
    fall: Cents,
    drawdown: Cents,
    expected: i64,
}

impl Stretch {
    /// A step's expected profit, if a whole batch of such would not overflow.
    pub(super) fn small_enough(expected: Nanocents) -> Option<i64> {
        i64::try_from(expected).ok().filter(|small| small.checked_mul(BATCH as i64).is_some())
    }

    #[inline]
    pub(super) fn after(score: &Score) -> Self {
        let Score { worth, peak, drawdown, .. } = *score;
        let shooters_left = score.finish.max_shooters - score.shooters;
        let too_many =
            score.finish.counts_shooters().then(|| Counts::with_seven_outs(shooters_left));
        let (counts, fall) = (Counts::NONE, peak - worth);
        Self { worth, rolls: 0, counts, too_many, fall, drawdown, expected: 0 }
    }

    /// Whether a step with these counts would bring the last seven-out.
    #[inline]
    pub(super) fn is_ended_by(&self, counts: Counts) -> bool {
        self.too_many.is_some_and(|too_many| self.counts + counts >= too_many)
    }

    #[inline]
    pub(super) fn add(&mut self, profit: Cents, counts: Counts, expected: i64) {
        self.worth += profit;
        self.rolls += 1;
        self.counts = self.counts + counts;
        self.fall = (self.fall - profit).max(0);
        self.drawdown = self.drawdown.max(self.fall);
        self.expected += expected;
    }
}
