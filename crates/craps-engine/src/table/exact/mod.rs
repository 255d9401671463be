//! What bets cost, worked out from the rules without rolling.

mod edge;

pub use edge::edge;
