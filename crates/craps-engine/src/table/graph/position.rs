//! Positions: everything but the money that decides what happens next.

use super::Seat;
use crate::table::money::Cents;
use crate::table::play::{Layout, Wager};
use crate::table::strategy::{Memory, Plan};

/// The bets that are up and the plan's memory, less what the plan never reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    layout: Layout,
    memory: Memory,
}

impl Position {
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// About how many bytes it takes.
    pub(super) fn size(&self) -> usize {
        size_of::<Self>() + size_of_val::<[Wager]>(self.layout.wagers()) + self.memory.heap_size()
    }
}

impl Seat<Plan> {
    pub(crate) fn position(&mut self) -> Position {
        let layout = self.strategy.layout_as_read(&mut self.table);
        Position { layout, memory: self.strategy.memory().clone() }
    }

    /// Takes up a position of the same plan, at this worth.
    pub(crate) fn take_up(&mut self, position: &Position, worth: Cents) {
        self.table.set_up(&position.layout, worth);
        self.strategy.recall(&position.memory);
    }
}
