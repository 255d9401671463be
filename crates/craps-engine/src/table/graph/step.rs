//! The step, which is the definition of play: a roll is settled, and then the player bets.
//!
//! It comes in two halves because a session may end between them, and because only the second
//! depends on the player's worth.

use crate::table::play::{Appraisals, Betting, Premium, Settlement, Table, Worths};
use crate::table::record::Event;
use crate::table::strategy::Strategy;
use crate::{Error, Roll};

/// A player at a table.
#[derive(Clone, Debug)]
pub(crate) struct Seat<S> {
    pub(crate) table: Table,
    pub(crate) strategy: S,
    /// Only where the dice are known and the expected profit is wanted.
    pub(crate) appraisals: Option<Appraisals>,
}

impl<S: Strategy> Seat<S> {
    /// Settles a roll, and shows its events to the strategy and to `watch`.
    #[inline]
    pub(crate) fn roll(
        &mut self,
        roll: Roll,
        watch: impl FnOnce(&[Event]),
    ) -> Result<Settlement, Error> {
        let events = self.table.roll(roll)?;
        self.strategy.settled(events);
        watch(events);
        Ok(self.table.settlement())
    }

    /// Bets for the next roll. For a plan, the same would happen at any of the worths returned.
    #[inline]
    pub(crate) fn bet(&mut self) -> (Betting, Worths) {
        self.appraisals.iter_mut().for_each(|known| known.open_turn(self.table.layout()));
        self.strategy.bet(&mut self.table);
        let expected =
            self.appraisals.as_mut().map_or(0, |known| known.close_turn(self.table.layout()));
        let (betting, worths) = self.table.close_betting();
        (Betting { expected, ..betting }, worths)
    }
}

impl<S> Seat<S> {
    /// Changes the bets after [`Self::bet`], before the same roll.
    pub(crate) fn bet_again(&mut self, bet: impl FnOnce(&mut Table)) -> Betting {
        let before = self.premium();
        bet(&mut self.table);
        let expected = self.premium().after_roll - before.after_roll;
        Betting { expected, ..self.table.close_betting().0 }
    }

    #[inline]
    fn premium(&mut self) -> Premium {
        self.appraisals.as_mut().map(|known| known.of(self.table.layout())).unwrap_or_default()
    }
}
