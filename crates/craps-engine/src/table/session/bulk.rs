//! Seeded runs of many sessions.

use std::ops::{ControlFlow, Deref};

use dice_core::{Seed, Workers, check_count};
use dice_support::blocks::Blocks;
use dice_support::crew::Crew;
use serde::{Deserialize, Serialize};

use super::dice::{Dice, SessionRolls};
use super::in_parts::InParts;
use super::player::{AtTable, Player};
use super::score::Score;
use super::summary::WholeSummary;
use super::{Checkpoint, ExpectedProfit, Session, Summary};
use crate::game::{Pair, Shooter};
use crate::table::graph::Seat;
use crate::table::house::House;
use crate::table::play::{Appraisals, Appraiser, Table};
use crate::table::record::Limits;
use crate::table::strategy::{Plan, Strategy};
use crate::{CrapsDie, Error, Odds};

/// About how many rolls a thread takes on at a time.
const ROLLS_PER_BLOCK: u64 = 100_000;
/// The most steps of work, of about a nanosecond, in an ordinary roll and between two reports.
const STEPS_PER_ROLL: u64 = 4_000;
const STEPS_BETWEEN_REPORTS: u64 = 40_000_000;
/// The memory that all threads together may fill with a plan's moves.
const GRAPH_BYTES: usize = 96 << 20;
/// Fewer rolls are not worth starting a crew for. Sessions with a higher limit mostly end before it.
const LONG_RUN_ROLLS: u64 = 10_000_000;
const LIKELY_LENGTH: u64 = 1_000;

/// Many sessions under the same conditions. Session i has the same rolls for every strategy.
#[derive(Clone, Debug)]
pub struct Sessions {
    shooter: Shooter,
    odds: Odds,
    count: u64,
    /// How each session starts.
    table: Table,
    score: Score,
    checkpoints: Vec<u64>,
}

impl Sessions {
    /// `count` times the roll limit must be from 1 to 10^15. Set dice need the default generator.
    pub fn new(
        die1: impl Into<CrapsDie>,
        die2: impl Into<CrapsDie>,
        count: u64,
        seed: Seed,
        house: &House,
        limits: Limits,
    ) -> Result<Self, Error> {
        let dice = Pair::new(die1, die2)?;
        let (shooter, odds) = (Shooter::new(&dice, seed)?, Odds::of(&dice));
        check_count(count.saturating_mul(limits.max_rolls)).map_err(|_| Error::SessionRolls)?;
        let (score, table) = (Score::new(limits)?, Table::new(house, limits.bankroll_cents)?);
        Ok(Self { shooter, odds, count, table, score, checkpoints: Vec::new() })
    }

    /// Also notes how the sessions stand after each of these ascending numbers of rolls.
    #[must_use]
    pub fn with_checkpoints(self, rolls: &[u64]) -> Self {
        Self { checkpoints: rolls.into(), ..self }
    }

    /// The endless rolls of a session, counted from 0, to feed to a [`Session`].
    pub fn rolls(&self, session: u64) -> SessionRolls {
        let mut shooter = self.shooter.clone();
        shooter.start_set(session);
        SessionRolls(shooter)
    }

    /// Plays every session with a fresh clone of `strategy`, in bounded memory. Only a plan with
    /// [very long formulas](Plan::extra_steps) draws on the workers' budget.
    ///
    /// Progress is counted in rolls, where a session that ends early counts as if it had them all.
    ///
    /// ```
    /// use craps_engine::table::{House, Limits, Plan, Sessions};
    /// use dice_core::{Die, Seed, Workers};
    ///
    /// let (die, house) = (Die::default(), House::default());
    /// let plan = Plan::from_toml("[[bet]]\non = 'pass'\namount = 10", &house)?;
    /// let sessions = Sessions::new(&die, &die, 1_000, Seed::new(6), &house, Limits::default())?;
    /// let cents = sessions.play(&plan, Workers::default())?.expected_profit.mean();
    /// assert!((-860.0..-840.0).contains(&cents));
    /// # Ok::<(), craps_engine::Error>(())
    /// ```
    pub fn play<S: Strategy + Clone + Sync>(
        &self,
        strategy: &S,
        workers: Workers,
    ) -> Result<Study, Error> {
        let extra_steps = strategy.as_plan().map_or(0, Plan::extra_steps);
        let rolls_between_reports = STEPS_BETWEEN_REPORTS.div_ceil(STEPS_PER_ROLL + extra_steps);
        BulkRun { sessions: self, workers, extra_steps, rolls_between_reports }.play(strategy)
    }
}

/// What [`Sessions::play`] finds. The fields and methods of its [`Summary`] can be used on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Study {
    /// What happened.
    pub summary: Summary,
    /// What the sessions were expected to come to.
    pub expected_profit: ExpectedProfit,
    /// One for each number of rolls that was asked for.
    pub checkpoints: Vec<Checkpoint>,
}

impl Deref for Study {
    type Target = Summary;

    fn deref(&self) -> &Summary {
        &self.summary
    }
}

struct BulkRun<'a> {
    sessions: &'a Sessions,
    workers: Workers<'a>,
    /// What each turn that is worked out takes from the budget.
    extra_steps: u64,
    rolls_between_reports: u64,
}

/// One thread's share of a run.
struct Share<P> {
    player: P,
    dice: Dice,
    totals: Study,
    /// Rolls that count as done, and have not been reported.
    unreported: u64,
    /// The session that failed, and why.
    failure: Option<(u64, Error)>,
}

/// What is kept of a [`Share`].
#[derive(Serialize, Deserialize)]
struct Finished {
    #[serde(with = "WholeStudy")]
    totals: Study,
    #[serde(skip)]
    failure: Option<(u64, Error)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Study")]
struct WholeStudy {
    #[serde(with = "WholeSummary")]
    summary: Summary,
    expected_profit: ExpectedProfit,
    checkpoints: Vec<Checkpoint>,
}

impl BulkRun<'_> {
    fn play<S: Strategy + Clone + Sync>(&self, strategy: &S) -> Result<Study, Error> {
        let (count, max_rolls) = (self.sessions.count, self.sessions.score.finish.max_rolls);
        let block = ROLLS_PER_BLOCK.div_ceil(max_rolls);
        let threads = count.div_ceil(block).min(self.workers.thread_count() as u64) as usize;
        let blocks = Blocks { count, block, threads };
        match strategy.as_plan() {
            Some(plan) => {
                let fresh = self.fresh_session(plan);
                let players = threads * self.crew().map_or(1, |crew| crew.size.max(1) as usize);
                self.share_out(blocks, || InParts::new(&fresh, GRAPH_BYTES / players))
            }
            None => {
                let fresh = self.fresh_session(strategy);
                self.share_out(blocks, || AtTable::new(&fresh))
            }
        }
    }

    /// Long formulas draw on the budget, which a crew cannot share.
    fn crew(&self) -> Option<&Crew> {
        let likely_rolls =
            self.sessions.count * self.sessions.score.finish.max_rolls.min(LIKELY_LENGTH);
        self.workers.crew().filter(|_| likely_rolls >= LONG_RUN_ROLLS && self.extra_steps == 0)
    }

    fn fresh_session<S: Clone>(&self, strategy: &S) -> Session<S> {
        let table = self.sessions.table.clone();
        let appraisals = Some(Appraisals::new(Appraiser::new(&self.sessions.odds, table.house())));
        let seat = Seat { table, strategy: strategy.clone(), appraisals };
        Session { seat, score: self.sessions.score }
    }

    fn share_out<P: Player>(
        &self,
        blocks: Blocks,
        player: impl Fn() -> P + Sync,
    ) -> Result<Study, Error> {
        let start = || Share {
            player: player(),
            dice: Dice::new(self.sessions.shooter.clone()),
            totals: self.no_totals(),
            unreported: 0,
            failure: None,
        };
        let work = |share: &mut Share<P>, block: std::ops::Range<u64>| {
            for number in block.clone() {
                let mut played = self.play_session(number, share);
                if number + 1 == block.end {
                    played = played.and_then(|()| self.report(share));
                }
                if let Err(error) = played {
                    share.failure = Some((number, error.in_session(number)));
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        };
        let keep = |Share { totals, failure, .. }| Finished { totals, failure };
        let shares = Crew::run(self.crew(), blocks, start, work, keep);
        self.workers.go_on()?;
        let mut totals = self.no_totals();
        shares.iter().for_each(|share| totals.merge(&share.totals));
        // The earliest failure is the same whatever the threads.
        let failures = shares.into_iter().filter_map(|share| share.failure);
        failures.min_by_key(|&(number, _)| number).map_or(Ok(totals), |(_, error)| Err(error))
    }

    fn play_session(&self, number: u64, share: &mut Share<impl Player>) -> Result<(), Error> {
        share.dice.start_session(number);
        share.player.sit_down()?;
        for (place, &checkpoint) in self.sessions.checkpoints.iter().enumerate() {
            self.play_until(checkpoint, share)?;
            share.totals.checkpoints[place].add(share.player.score());
        }
        self.play_until(u64::MAX, share)?;
        let (left_up, score) = (share.player.left_up(), share.player.score());
        share.totals.summary.add(score);
        share.totals.expected_profit.add(score, left_up);
        self.count_as_done(score.finish.max_rolls - score.rolls, share)
    }

    fn play_until(&self, last_roll: u64, share: &mut Share<impl Player>) -> Result<(), Error> {
        while share.player.score().is_before(last_roll) {
            let before = share.player.score().rolls;
            let next_report = before + self.rolls_between_reports;
            share.player.play_until(last_roll.min(next_report), &mut share.dice)?;
            self.count_as_done(share.player.score().rolls - before, share)?;
        }
        Ok(())
    }

    #[inline]
    fn count_as_done(&self, rolls: u64, share: &mut Share<impl Player>) -> Result<(), Error> {
        share.unreported += rolls;
        if share.unreported < self.rolls_between_reports { Ok(()) } else { self.report(share) }
    }

    /// Tells of the progress, and pays for any long formulas. It fails if the run is to stop.
    fn report(&self, share: &mut Share<impl Player>) -> Result<(), Error> {
        self.workers.report_progress(std::mem::take(&mut share.unreported));
        Ok(self.workers.spend(self.extra_steps * share.player.take_turns())?)
    }

    fn no_totals(&self) -> Study {
        let checkpoints = vec![Checkpoint::default(); self.sessions.checkpoints.len()];
        Study { checkpoints, ..Study::default() }
    }
}

impl Study {
    fn merge(&mut self, other: &Self) {
        self.summary.merge(&other.summary);
        self.expected_profit.merge(&other.expected_profit);
        for (checkpoint, more) in self.checkpoints.iter_mut().zip(&other.checkpoints) {
            checkpoint.merge(more);
        }
    }
}
