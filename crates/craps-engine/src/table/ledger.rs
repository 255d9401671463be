//! The player's money, and the record of what happened to it.

use super::money::Ratio;
use super::{Cents, Event, House, Stake};

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    pub(super) cash: Cents,
    pub(super) worth: Cents,
    /// The money put up on bets that have resolved.
    pub(super) staked: i128,
    pub(super) made: u64,
    pub(super) refused: u64,
    pub(super) refused_for_cash: u64,
    /// Set when nobody will read the events, which are a large part of a roll's cost.
    pub(super) is_quiet: bool,
    pub(super) events: Vec<Event>,
    /// Whether the events are those of a settled roll, to be dropped at the next.
    pub(super) events_are_old: bool,
}

impl Ledger {
    #[inline(always)]
    pub(super) fn record(&mut self, event: impl FnOnce() -> Event) {
        if !self.is_quiet {
            if std::mem::take(&mut self.events_are_old) {
                self.events.clear();
            }
            self.events.push(event());
        }
    }

    /// Books a result. The stake and prepaid vig return to the cash when the bet comes down.
    #[inline(always)]
    pub(super) fn resolve(&mut self, mut stake: Stake, result: Ratio, house: &House) {
        self.staked += i128::from(stake.stake_cents + stake.vig_cents);
        let mut gain = result.of(stake.stake_cents);
        if result.top > 0 {
            gain = house.in_chips(gain);
            if !house.vig_up_front {
                stake.vig_cents = house.vig(stake.bet, stake.stake_cents).min(gain);
            }
        }
        stake.profit_cents = gain - stake.vig_cents;
        self.cash += stake.profit_cents;
        self.worth += stake.profit_cents;
        self.record(|| match result.top {
            1.. => Event::BetWon(stake),
            0 => Event::BetPushed(stake),
            _ => Event::BetLost(stake),
        });
    }
}
