//! What the bets on a table are really worth with given dice.
//!
//! A player's worth counts each bet at its stake. Real worth counts a committed bet at what it is
//! expected to return.

use std::sync::OnceLock;

use super::prospects::{Chances, Prospect, Prospects, prospects};
use super::{Layout, Wager};
use crate::table::bet::{BET_INDEXES, Bet};
use crate::table::house::House;
use crate::table::money::{Cents, Nanocents, Ratio, nanocents};
use crate::{Odds, Phase, Roll};

/// Each bet's prospects are worked out when they are first needed.
#[derive(Debug)]
pub(crate) struct Appraiser {
    house: House,
    rolls: Chances<Roll>,
    /// By the bet's index, what the player has said of the come-out, and whether it is off.
    prospects: Vec<[[OnceLock<Prospects>; 2]; 3]>,
}

impl Appraiser {
    pub(crate) fn new(odds: &Odds, house: &House) -> Self {
        let with_chance = |roll: Roll| (roll, odds.of_roll(|other| other.is_like(roll)));
        Self {
            house: house.clone(),
            rolls: Roll::distinct().map(with_chance).collect(),
            prospects: (0..BET_INDEXES).map(|_| Default::default()).collect(),
        }
    }

    /// The real worth less the worth.
    pub(crate) fn premium(&self, layout: &Layout) -> Nanocents {
        let premium = |wager: &Wager| {
            self.mean(wager.bet, wager.stake, &self.prospect(wager, layout.phase).now)
        };
        layout.wagers.iter().filter(|wager| wager.is_committed()).map(premium).sum()
    }

    /// The mean of the real worth after the next roll, less the worth now.
    pub(crate) fn outlook(&self, layout: &Layout) -> Nanocents {
        let outlook = |wager: &Wager| {
            let prospect = self.prospect(wager, layout.phase);
            let odds =
                wager.odds_part().map_or(0, |odds| self.mean(odds.bet, wager.odds, &prospect.odds));
            self.mean(wager.bet, wager.stake, &prospect.next) + odds
        };
        layout.wagers.iter().map(outlook).sum()
    }

    fn prospect(&self, wager: &Wager, phase: Phase) -> &Prospect {
        let working = wager.working.map_or(2, usize::from);
        let of_bet = self.prospects[wager.bet.index()][working][usize::from(wager.is_off)]
            .get_or_init(|| {
                let mut fresh = Wager::new(wager.bet, 0, &self.house);
                (fresh.working, fresh.is_off) = (wager.working, wager.is_off);
                prospects(fresh, &self.rolls, &self.house)
            });
        &of_bet[&(wager.progress, phase)]
    }

    /// Each bet is rounded apart, so that their order on the layout cannot matter.
    fn mean(&self, bet: Bet, stake: Cents, results: &Chances<Ratio>) -> Nanocents {
        let weighted = |&(result, chance): &(Ratio, f64)| {
            chance * self.house.pay(bet, stake, result).profit as f64
        };
        nanocents(results.iter().map(weighted).sum())
    }
}
