//! What bets and strategies cost, worked out from the rules without rolling.

mod edge;
mod rounding;
mod strategy;

pub use edge::{edge, payouts};
pub use rounding::{Rounding, rounding};
pub use strategy::{Distribution, LongRun, SessionOdds, StrategyOdds, Unsolved};
