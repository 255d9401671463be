//! The sessions that have had the same number of seven-outs, or all of them if those are not counted.

use super::lone::Chances;
use super::rows::Rows;
use crate::table::exact::strategy::budget::Budget;

#[derive(Default)]
pub(super) struct Layer {
    /// With their bets made, before the roll and after it.
    pub(super) before: Rows,
    pub(super) after: Rows,
    /// Those that the roll has been settled for, and that have yet to bet.
    pub(super) settled: Rows,
    /// The same two stages of those that are in lone states.
    pub(super) lone: Chances,
    pub(super) landed: Chances,
}

impl Layer {
    pub(super) fn rows(&mut self) -> [&mut Rows; 3] {
        [&mut self.before, &mut self.after, &mut self.settled]
    }

    /// Whether any session is waiting for a roll.
    pub(super) fn is_live(&self) -> bool {
        !self.before.positions().is_empty() || self.lone.count() > 0
    }

    pub(super) fn release(self, budget: &mut Budget) {
        [self.before, self.after, self.settled].into_iter().for_each(|rows| rows.release(budget));
        [self.lone, self.landed].into_iter().for_each(|chances| chances.release(budget));
    }
}
