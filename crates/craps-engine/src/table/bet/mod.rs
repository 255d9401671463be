//! The bets: their kinds, their names and when each may be made. No money yet.

mod kind;
mod name;
mod timing;

pub(crate) use kind::BET_INDEXES;
pub use kind::Bet;
pub(crate) use name::deserialize_as_asked;
pub(crate) use timing::Stage;
