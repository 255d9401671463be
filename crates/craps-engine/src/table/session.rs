//! One visit to the table, from the bankroll to its end.

use serde::{Deserialize, Serialize};

use super::money::MAX_AMOUNT;
use super::{Cents, Event, House, Plan, Table};
use crate::{Error, Roll};

/// A way of betting.
///
/// ```
/// use craps_engine::table::{Bet, Strategy, Table};
///
/// /// A tenth of the cash on the field, every roll.
/// #[derive(Clone)]
/// struct Tithe;
///
/// impl Strategy for Tithe {
///     fn bet(&mut self, table: &mut Table) {
///         // The table counts refusals, so they can be ignored here.
///         let _ = table.make(Bet::Field, (table.cash() / 10).max(100));
///     }
/// }
/// ```
pub trait Strategy {
    /// Makes, changes and removes bets before a roll.
    fn bet(&mut self, table: &mut Table);

    /// Hears what [`Table::roll`] returned.
    fn settled(&mut self, events: &[Event]) {
        let _ = events;
    }

    /// Lets bulk runs take the shortcuts that only a plan allows.
    #[doc(hidden)]
    fn as_plan(&self) -> Option<&Plan> {
        None
    }
}

/// The bankroll, and when a session ends. The default is $1,000 and 200 rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The money to start with.
    pub bankroll_cents: Cents,
    /// Stop after this many rolls.
    pub max_rolls: u64,
    /// Stop once the worth is down by this much.
    pub stop_loss_cents: Option<Cents>,
    /// Stop once the worth is up by this much.
    pub win_goal_cents: Option<Cents>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            bankroll_cents: 100_000,
            max_rolls: 200,
            stop_loss_cents: None,
            win_goal_cents: None,
        }
    }
}

/// Why a session ended. After each roll they are checked in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SessionEnd {
    /// The win goal was reached.
    WinGoal,
    /// The stop-loss was reached.
    StopLoss,
    /// Nothing is on the table, and the cash cannot cover a bet that the strategy wants.
    Ruin,
    /// The roll limit was reached.
    MaxRolls,
    /// The recorded rolls ran out.
    EndOfLog,
}

/// A strategy at a table, fed one roll at a time.
#[derive(Clone, Debug)]
pub struct Session<S> {
    pub(super) strategy: S,
    pub(super) table: Table,
    limits: Limits,
    peak: Cents,
    pub(super) drawdown: Cents,
    pub(super) rolls: u64,
    /// The table's counts as of the last roll, without bets prepared for a roll that never came.
    pub(super) made: u64,
    pub(super) refused: u64,
    ended: Option<SessionEnd>,
}

impl<S: Strategy> Session<S> {
    /// Sits down and makes the first bets. If the bankroll covers none, that is ruin at once.
    pub fn new(strategy: S, house: &House, limits: Limits) -> Result<Self, Error> {
        Ok(Self::at(empty_table(house, limits)?, strategy, limits))
    }

    pub(super) fn at(table: Table, strategy: S, limits: Limits) -> Self {
        let mut session = Self {
            strategy,
            peak: table.worth(),
            table,
            limits,
            drawdown: 0,
            rolls: 0,
            made: 0,
            refused: 0,
            ended: None,
        };
        session.ended = session.prepare_next_roll();
        session
    }

    /// Plays a roll, unless the session has ended, and shows its events to `watch`.
    #[inline]
    pub fn roll(&mut self, roll: Roll, watch: impl FnOnce(&[Event])) -> Result<(), Error> {
        if self.ended.is_some() {
            return Ok(());
        }
        let events = self.table.roll(roll)?;
        self.strategy.settled(events);
        watch(events);
        (self.made, self.refused) = (self.table.ledger.made, self.table.ledger.refused);
        self.count_roll();
        let (lowest, highest) = self.worths_that_go_on();
        self.ended = if self.table.worth() > highest {
            Some(SessionEnd::WinGoal)
        } else if self.table.worth() < lowest {
            Some(SessionEnd::StopLoss)
        } else {
            self.prepare_next_roll()
        };
        Ok(())
    }

    #[inline]
    fn prepare_next_roll(&mut self) -> Option<SessionEnd> {
        let shortfalls = self.table.ledger.refused_for_cash;
        self.strategy.bet(&mut self.table);

        if self.table.ledger.refused_for_cash > shortfalls && self.table.wagers().is_empty() {
            self.refused = self.table.ledger.refused;
            return Some(SessionEnd::Ruin);
        }
        (self.rolls >= self.limits.max_rolls).then_some(SessionEnd::MaxRolls)
    }
}

impl<S> Session<S> {
    /// Why the session ended, once it has.
    #[inline]
    pub fn ended(&self) -> Option<SessionEnd> {
        self.ended
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The worth less the bankroll.
    #[inline]
    pub fn profit(&self) -> Cents {
        self.table.worth() - self.limits.bankroll_cents
    }

    /// The last events: any refusals that meant ruin, then [`Event::SessionEnd`]. A session that
    /// could go on counts as having run out of rolls.
    pub fn closing_events(&self) -> Vec<Event> {
        let pending =
            if self.ended == Some(SessionEnd::Ruin) { self.table.pending_events() } else { &[] };
        let end =
            Event::SessionEnd { ended: self.end(), rolls: self.rolls, profit_cents: self.profit() };
        pending.iter().cloned().chain([end]).collect()
    }

    /// The lowest and the highest worth that reach neither the stop-loss nor the win goal.
    #[inline]
    pub(super) fn worths_that_go_on(&self) -> (Cents, Cents) {
        let Limits { bankroll_cents, stop_loss_cents, win_goal_cents, .. } = self.limits;
        (
            stop_loss_cents.map_or(0, |loss| bankroll_cents - loss + 1),
            win_goal_cents.map_or(Cents::MAX, |goal| bankroll_cents + goal - 1),
        )
    }

    #[inline]
    pub(super) fn is_last_roll(&self) -> bool {
        self.rolls + 1 >= self.limits.max_rolls
    }

    #[inline]
    pub(super) fn count_roll(&mut self) {
        self.rolls += 1;
        self.peak = self.peak.max(self.table.worth());
        self.drawdown = self.drawdown.max(self.peak - self.table.worth());
    }

    pub(super) fn end(&self) -> SessionEnd {
        self.ended.unwrap_or(SessionEnd::EndOfLog)
    }
}

/// Checks the limits, and sets up the table that a session starts from.
pub(super) fn empty_table(house: &House, limits: Limits) -> Result<Table, Error> {
    dice_core::check_count(limits.max_rolls)?;
    if [limits.stop_loss_cents, limits.win_goal_cents]
        .into_iter()
        .flatten()
        .any(|cents| !(0..=MAX_AMOUNT).contains(&cents))
    {
        return Err(Error::Amount);
    }
    Table::new(house, limits.bankroll_cents)
}
