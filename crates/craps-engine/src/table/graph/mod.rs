//! Play as a graph: positions, the step from one to the next, and a memory of its answers.
//!
//! Sessions and exact analysis both walk it, so neither has a rule of play of its own.

mod kinds;
mod moves;
mod position;
mod step;

pub(crate) use kinds::RollKinds;
pub(crate) use moves::{BetMove, Graph, PositionId, RollMove};
use position::Position;
pub(crate) use step::Seat;
