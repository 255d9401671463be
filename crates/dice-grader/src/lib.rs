//! Grading the craps assignment by what a program printed. **This crate is internal**, and may change in
//! any release.

mod causes;
mod constants;
mod die_test;
mod game;
mod grade;
mod misworded;
mod problem;
mod rolls;
mod rules;
mod said;
mod seeds;
mod slips;
mod statements;
mod verdict;

pub use die_test::die_test;
pub use grade::{Known, MAX_BYTES, grade};
pub use problem::{Aspect, Mistake, Problem};
pub use rolls::{explain_alike, explain_together};
pub use seeds::{Branch, covering_seeds, untested};
pub use verdict::{Grade, Marks, Part};
