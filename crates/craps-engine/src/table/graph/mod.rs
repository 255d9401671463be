//! Play as a graph: positions, the step from one to the next, and a memory of its answers.
//!
//! Sessions and exact analysis both walk it, so neither has a rule of play of its own.

mod moves;
mod position;
mod step;

pub(crate) use moves::{Graph, PositionId};
pub(crate) use position::Position;
pub(crate) use step::Seat;
