//! The layout: what a passer-by can see on the felt.

use super::{Spot, Wager};
use crate::Phase;
use crate::table::bet::{Bet, Stage};
use crate::table::house::Offer;
use crate::table::money::Cents;

/// The state of the game and the bets that are up: all of a table but the player's cash.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(super) phase: Phase,
    pub(super) stage: Stage,
    /// Oldest first.
    pub(crate) wagers: Vec<Wager>,
}

impl Layout {
    /// A derived `clone_from` would allocate anew.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.phase, self.stage) = (other.phase, other.stage);
        self.wagers.clone_from(&other.wagers);
    }

    /// The money that is up, with its prepaid vig.
    pub(crate) fn outlay(&self) -> Cents {
        self.wagers.iter().map(Wager::outlay).sum()
    }

    /// The money on the bets that are committed, with their odds.
    pub(crate) fn committed(&self) -> Cents {
        self.wagers.iter().filter(|wager| wager.is_committed()).map(Wager::outlay).sum()
    }

    /// Puts the bets whose age does not matter in a fixed order, behind the others.
    pub(crate) fn forget_ages(&mut self, mut matters: impl FnMut(&Wager) -> bool) {
        let place = |wager: &Wager| (wager.place, wager.number());
        self.wagers.sort_by_cached_key(|wager| (!matters(wager)).then(|| place(wager)));
    }

    /// Makes every come-out alike, whatever led to it.
    pub(crate) fn forget_kind_of_come_out(&mut self) {
        if self.phase == Phase::ComeOut {
            self.stage = Stage::ComeOut;
        }
    }

    #[inline]
    pub(super) fn find(&self, spot: Spot) -> Option<usize> {
        self.wagers.iter().position(|wager| spot.holds(wager))
    }

    /// The same for a flat bet that has no number of its own, by its place in the house.
    #[inline]
    pub(super) fn find_flat(&self, offer: &Offer) -> Option<usize> {
        let moves_on = matches!(offer.bet, Bet::Come | Bet::DontCome);
        self.wagers
            .iter()
            .position(|wager| wager.place == offer.place && !(moves_on && wager.number().is_some()))
    }
}
