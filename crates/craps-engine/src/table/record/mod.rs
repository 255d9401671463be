//! What is written down of a table: its events, and the settings that repeat a run. It is plain
//! data whose JSON is frozen, and it has no behaviour.

mod event;
mod limits;
mod start;

pub use event::{Event, Refusal, Stake};
pub use limits::{Limits, SessionEnd};
pub use start::{Start, StrategyFile};
