//! Grading the craps assignment by what a program printed. **This crate is internal**, and may change in
//! any release.

mod commentary;
mod die_test;
mod grade;
mod message;
mod problem;
mod rules;
mod seeds;
mod slips;
mod statements;

pub use commentary::Commentary;
pub use die_test::die_test;
pub use grade::{Grade, Known, MAX_BYTES, grade};
pub use message::Message;
pub use problem::{Mistake, Problem};
pub use seeds::{Branch, covering_seeds};
pub use slips::Slip;
pub use statements::{ends_with_prompt, starts_with_prompt};
