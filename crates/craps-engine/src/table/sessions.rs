//! Seeded runs of many sessions.

use dice_core::{Rollable, Seed, Workers};
use dice_core::{Rolls, check_count};
use dice_support::pool::Pool;

use super::session::empty_table;
use super::shortcut::Shortcut;
use super::{House, Limits, Session, Spread, Strategy, Summary, Table};
use crate::game::shooter;
use crate::{Error, Roll};

/// About how many rolls a thread takes on at a time.
const ROLLS_PER_BLOCK: u64 = 100_000;
/// A chart needs less precision than a report, and has many spreads to keep.
const CHART_DIGITS: u32 = 3;

/// Many sessions under the same conditions. Session i has the same rolls for every strategy.
#[derive(Clone, Debug)]
pub struct Sessions {
    rolls: Rolls<2>,
    count: u64,
    table: Table,
    limits: Limits,
}

impl Sessions {
    /// `count` times the roll limit must be from 1 to 10^15.
    pub fn new(
        die1: &impl Rollable,
        die2: &impl Rollable,
        count: u64,
        seed: Seed,
        house: &House,
        limits: Limits,
    ) -> Result<Self, Error> {
        check_count(count.saturating_mul(limits.max_rolls)).map_err(|_| Error::SessionRolls)?;
        Ok(Self {
            rolls: shooter(die1, die2, seed)?,
            count,
            table: empty_table(house, limits)?,
            limits,
        })
    }

    /// The endless rolls of a session, counted from 0, to feed to a [`Session`].
    pub fn rolls(&self, session: u64) -> impl Iterator<Item = Roll> + use<> {
        let mut rolls = self.rolls.clone();
        rolls.start_set(session);
        std::iter::repeat_with(move || Roll::thrown(rolls.roll()))
    }

    /// Plays every session with a fresh clone of `strategy`, in bounded memory.
    pub fn play<S: Strategy + Clone + Sync>(
        &self,
        strategy: &S,
        workers: Workers,
    ) -> Result<Summary, Error> {
        Ok(self.play_with_checkpoints(strategy, &[], workers)?.0)
    }

    /// Also gives the spread of profit after each of these ascending numbers of rolls. A session
    /// that is over by then counts with its final profit.
    #[doc(hidden)]
    pub fn play_with_checkpoints<S: Strategy + Clone + Sync>(
        &self,
        strategy: &S,
        checkpoints: &[u64],
        workers: Workers,
    ) -> Result<(Summary, Vec<Spread>), Error> {
        let Some(plan) = strategy.as_plan() else {
            return self.run(&self.table, strategy, checkpoints, workers, || RealTable);
        };
        let mut table = self.table.clone();
        table.ledger.is_quiet = !plan.has_memory();
        self.run(&table, plan, checkpoints, workers, || Shortcut::new(&table, plan))
    }

    fn run<S: Strategy + Clone + Sync, D: Dealer<S> + Send>(
        &self,
        table: &Table,
        strategy: &S,
        checkpoints: &[u64],
        workers: Workers,
        dealer: impl Fn() -> D + Sync,
    ) -> Result<(Summary, Vec<Spread>), Error> {
        let nothing = || (Summary::default(), vec![Spread::new(CHART_DIGITS); checkpoints.len()]);
        let block = ROLLS_PER_BLOCK.div_ceil(self.limits.max_rolls);
        let states = Pool { count: self.count, block, threads: workers.thread_count() }.run(
            || ((self.rolls.clone(), dealer()), nothing(), Ok(())),
            |((rolls, dealer), (summary, spreads), result), mut sessions| {
                let size = sessions.end - sessions.start;
                *result = sessions.try_for_each(|number| {
                    rolls.start_set(number);
                    let mut session = Session::at(table.clone(), strategy.clone(), self.limits);
                    for (&checkpoint, spread) in checkpoints.iter().zip(spreads.iter_mut()) {
                        dealer.play_until(checkpoint, &mut session, rolls)?;
                        spread.record(session.profit());
                    }
                    dealer.play_until(u64::MAX, &mut session, rolls)?;
                    summary.record(&session);
                    Ok::<(), Error>(())
                });
                workers.report_progress(size);
                if result.is_ok() {
                    std::ops::ControlFlow::Continue(())
                } else {
                    std::ops::ControlFlow::Break(())
                }
            },
        );
        let (mut summary, mut spreads) = nothing();
        for (_, (more, more_spreads), result) in states {
            result?;
            summary.merge(&more);
            spreads.iter_mut().zip(&more_spreads).for_each(|(spread, more)| spread.merge(more));
        }
        Ok((summary, spreads))
    }
}

/// A way to take sessions, one after the other, through their rolls.
pub(super) trait Dealer<S> {
    /// Plays until the session ends or has had `last_roll` rolls.
    fn play_until(
        &mut self,
        last_roll: u64,
        session: &mut Session<S>,
        rolls: &mut Rolls<2>,
    ) -> Result<(), Error>;
}

pub(super) struct RealTable;

impl<S: Strategy> Dealer<S> for RealTable {
    fn play_until(
        &mut self,
        last_roll: u64,
        session: &mut Session<S>,
        rolls: &mut Rolls<2>,
    ) -> Result<(), Error> {
        while session.ended().is_none() && session.rolls < last_roll {
            session.roll(Roll::thrown(rolls.roll()), |_| {})?;
        }
        Ok(())
    }
}
