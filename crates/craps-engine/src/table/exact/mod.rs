//! What bets cost, worked out from the rules without rolling.

mod edge;
mod rounding;

pub use edge::{edge, payouts};
pub use rounding::{Rounding, rounding};
