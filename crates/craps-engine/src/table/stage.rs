//! When each bet may be made.

use super::Bet;
use crate::{Ending, Roll, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    /// Before a shooter's first roll.
    NewShooter,
    /// On the come-out, just after a winning 7.
    AfterSeven,
    ComeOut,
    PointOn,
}

impl Stage {
    pub(super) const ALL: [Self; 4] =
        [Self::NewShooter, Self::AfterSeven, Self::ComeOut, Self::PointOn];

    /// The stage after `roll` made the game take this step.
    #[inline]
    pub(super) fn after(roll: Roll, step: Step) -> Self {
        match step {
            Step::Next(_) => Self::PointOn,
            Step::Over(Ending::SevenOut) => Self::NewShooter,
            Step::Over(_) if roll.total() == 7 => Self::AfterSeven,
            Step::Over(_) => Self::ComeOut,
        }
    }

    /// Whether this flat bet may be made.
    #[inline]
    pub(super) fn allows(self, bet: Bet) -> bool {
        match bet {
            Bet::Pass | Bet::DontPass => self != Self::PointOn,
            Bet::Come | Bet::DontCome | Bet::Put(_) => self == Self::PointOn,
            Bet::Fire => self == Self::NewShooter,
            Bet::Small | Bet::Tall | Bet::All => {
                matches!(self, Self::NewShooter | Self::AfterSeven)
            }
            _ => !bet.is_odds(),
        }
    }
}
