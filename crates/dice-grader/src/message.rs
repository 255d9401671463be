//! What the assignment has a program say after a roll.

use std::fmt;

use craps_engine::{Ending, Phase, Roll, Step};

pub(crate) const POINT_IS: &str = "The point is";

/// It prints in the assignment's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    /// The point is this, which in a wrong program can be any number.
    Point(i128),
    /// The game is over.
    End(Ending),
}

impl Message {
    /// What is due after this roll, and the phase that follows it.
    pub(crate) fn after(phase: Phase, roll: Roll) -> (Option<Self>, Phase) {
        match phase.after(roll) {
            Step::Over(ending) => (Some(Self::End(ending)), Phase::ComeOut),
            Step::Next(next) => {
                let new_point = next.point().filter(|_| next != phase);
                (new_point.map(|point| Self::Point(point.total().into())), next)
            }
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(point) => write!(f, "{POINT_IS} {point}"),
            Self::End(ending) => ending.fmt(f),
        }
    }
}
