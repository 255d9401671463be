//! Sessions: one visit to the table, many of them from a seed, and what they came to.

mod bulk;
mod checkpoint;
mod counts;
mod dice;
mod expected;
mod finish;
#[cfg(test)]
mod fixtures;
mod histogram;
mod in_parts;
mod part_steps;
mod parts;
mod player;
mod score;
mod shortcuts;
mod single;
mod sum;
mod summary;

pub use bulk::{Sessions, Study};
pub use checkpoint::Checkpoint;
pub use dice::SessionRolls;
pub use expected::ExpectedProfit;
pub(crate) use finish::{Finish, STALLED_ROLLS};
pub use histogram::Histogram;
pub use single::Session;
pub use summary::Summary;
