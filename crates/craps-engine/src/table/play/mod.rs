//! One player's bets and money at a table. It knows nothing of strategies.

mod appraisals;
mod appraiser;
mod internal;
mod layout;
mod ledger;
mod prospects;
mod table;
mod wager;

pub(crate) use appraisals::{Appraisals, Premium};
pub(crate) use appraiser::Appraiser;
pub(crate) use layout::Layout;
pub(crate) use ledger::{Betting, Fault, Money, Settlement, Worths};
pub use table::Table;
pub use wager::{Spot, Wager};
