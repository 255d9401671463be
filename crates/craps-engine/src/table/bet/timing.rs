//! When each bet may be made, and when it may no longer be taken down.

use super::Bet;
use crate::{Ending, Roll, Step};

/// As much of the game as decides which bets are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// Before a shooter's first roll.
    #[default]
    NewShooter,
    /// On the come-out, just after a winning 7.
    AfterSeven,
    ComeOut,
    PointOn,
}

impl Stage {
    /// The stage after `roll` made the game take this step.
    #[inline]
    pub(crate) fn after(roll: Roll, step: Step) -> Self {
        match step {
            Step::Next(_) => Self::PointOn,
            Step::Over(Ending::SevenOut) => Self::NewShooter,
            Step::Over(_) if roll.total() == 7 => Self::AfterSeven,
            Step::Over(_) => Self::ComeOut,
        }
    }

    /// Whether this flat bet may be made.
    #[inline]
    pub(crate) fn allows(self, bet: Bet) -> bool {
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

impl Bet {
    /// Whether it is open at some come-outs and not at others.
    pub(crate) fn tells_come_outs_apart(self) -> bool {
        [Stage::NewShooter, Stage::AfterSeven]
            .into_iter()
            .any(|stage| stage.allows(self) != Stage::ComeOut.allows(self))
    }

    /// Whether it must stay up until it resolves.
    #[inline]
    pub(crate) fn is_locked(self, has_number: bool) -> bool {
        match self {
            Self::Pass | Self::Come => has_number,
            Self::Put(_) | Self::Fire | Self::Small | Self::Tall | Self::All => true,
            _ => false,
        }
    }
}
