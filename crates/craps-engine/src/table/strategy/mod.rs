//! Ways of betting: the trait, and the strategy file with its plain interpreter. A strategy bets
//! only through the methods of [`Table`].

mod best_play;
mod betting;
mod built_in;
mod figures;
mod file;
mod formula;
mod memory;
mod parts;
mod plan;
mod rules;
mod script;
mod wanted;

pub(crate) use memory::Memory;
pub use plan::Plan;

use super::play::Table;
use super::record::Event;

/// A way of betting.
///
/// A session counts as **ruin** when, after [`Strategy::bet`], nothing is on the table, and the
/// player has no money or the table has refused a bet for want of cash or as under its minimum. A
/// strategy that checks its cash first is never refused, so it must say that it is ruined, with
/// [`Table::leave`]. Otherwise it sits out the rest of the session.
///
/// ```
/// use craps_engine::table::{Bet, SessionEnd, Strategy, Table};
///
/// /// A tenth of the cash on the field, every roll, while that is a dollar or more.
/// #[derive(Clone)]
/// struct Tithe;
///
/// impl Strategy for Tithe {
///     fn bet(&mut self, table: &mut Table) {
///         let stake = table.cash() / 10;
///         if stake < 100 {
///             return table.leave(SessionEnd::Ruin);
///         }
///         // The table counts refusals, so they can be ignored here.
///         let _ = table.make(Bet::Field, stake);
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

    /// The plan that plays exactly as this strategy does, if there is one.
    ///
    /// [`Sessions`](crate::table::Sessions) then plays that plan in its place, several times as
    /// fast, since it can remember a plan's moves. A type that only wraps a plan may pass it on;
    /// one that changes how it bets must not.
    fn as_plan(&self) -> Option<&Plan> {
        None
    }
}

impl<S: Strategy + ?Sized> Strategy for Box<S> {
    fn bet(&mut self, table: &mut Table) {
        (**self).bet(table);
    }

    fn settled(&mut self, events: &[Event]) {
        (**self).settled(events);
    }

    fn as_plan(&self) -> Option<&Plan> {
        (**self).as_plan()
    }
}
