//! The house's commission on buy and lay bets.

use num_traits::Zero;

use crate::table::money::{Cents, Ratio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vig {
    pub(super) rate: Ratio,
    pub(super) paid: Paid,
    pub(super) minimum: Cents,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Paid {
    UpFront,
    OnWin,
}

/// The table asks these in cents, and the exact edges in shares of a stake.
impl Vig {
    /// How much of a bet's `vig` goes up with the stake.
    #[inline]
    pub(crate) fn prepaid<T: Zero>(self, vig: T) -> T {
        match self.paid {
            Paid::UpFront => vig,
            Paid::OnWin => T::zero(),
        }
    }

    /// How much of it the house keeps when the bet resolves with this `gain`.
    #[inline]
    pub(crate) fn kept<T: Zero + Ord>(self, vig: T, gain: T) -> T {
        match self.paid {
            Paid::UpFront => vig,
            Paid::OnWin => vig.min(gain.max(T::zero())),
        }
    }
}
