//! An appraiser's answers, remembered, since the same few bets come up again and again.

use std::ops::AddAssign;
use std::sync::Arc;

use foldhash::HashMap;

use super::wager::WagerNumbers;
use super::{Appraiser, Layout, Wager};
use crate::Phase;
use crate::table::money::Nanocents;

/// Past this many for one phase, all are forgotten.
const MOST_KNOWN: usize = 3_000;

/// What the bets on a table are really worth, less their stakes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Premium {
    pub(crate) now: Nanocents,
    /// On average after the next roll, with that roll's profit.
    pub(crate) after_roll: Nanocents,
}

impl AddAssign for Premium {
    fn add_assign(&mut self, other: Self) {
        self.now += other.now;
        self.after_roll += other.after_roll;
    }
}

#[derive(Debug)]
pub(crate) struct Appraisals {
    appraiser: Arc<Appraiser>,
    /// For each phase.
    known: [HashMap<WagerNumbers, Premium>; Phase::INDEXES],
    /// The bets at the start of this turn.
    before: Vec<Wager>,
}

/// A clone shares the appraiser and remembers nothing, so that a session is cheap to clone.
impl Clone for Appraisals {
    fn clone(&self) -> Self {
        Self { appraiser: self.appraiser.clone(), known: Default::default(), before: Vec::new() }
    }
}

impl Appraisals {
    pub(crate) fn new(appraiser: Appraiser) -> Self {
        Self { appraiser: Arc::new(appraiser), known: Default::default(), before: Vec::new() }
    }

    pub(crate) fn of(&mut self, layout: &Layout) -> Premium {
        let mut sum = Premium::default();
        for wager in &layout.wagers {
            sum += self.of_one(wager, layout.phase);
        }
        sum
    }

    /// Notes the bets that are up as a turn of betting starts.
    #[inline]
    pub(crate) fn open_turn(&mut self, layout: &Layout) {
        self.before.clone_from(&layout.wagers);
    }

    /// The premium of these bets after the next roll, less that of the bets before the turn. Most bets
    /// have not changed, and many of those need no appraisal.
    pub(crate) fn close_turn(&mut self, layout: &Layout) -> Nanocents {
        let (before, mut change) = (std::mem::take(&mut self.before), 0);
        let mut earlier = before.iter().filter(|wager| wager.is_committed()).peekable();
        for wager in &layout.wagers {
            let has_stood = wager.is_committed()
                && earlier.next_if(|earlier| earlier.has_flat_of(wager)).is_some();
            if !has_stood || wager.odds > 0 {
                let premium = self.of_one(wager, layout.phase);
                change += premium.after_roll - if has_stood { premium.now } else { 0 };
            }
        }
        change -= earlier.map(|gone| self.of_one(gone, layout.phase).now).sum::<Nanocents>();
        self.before = before;
        change
    }

    #[inline]
    fn of_one(&mut self, wager: &Wager, phase: Phase) -> Premium {
        let known = self.known[phase.index()].get(&wager.as_numbers()).copied();
        known.unwrap_or_else(|| self.learn(wager, phase))
    }

    #[cold]
    fn learn(&mut self, wager: &Wager, phase: Phase) -> Premium {
        let known = &mut self.known[phase.index()];
        if known.len() > MOST_KNOWN {
            known.clear();
        }
        let now = self.appraiser.premium_of(wager, phase);
        let premium = Premium { now, after_roll: now + self.appraiser.change_of(wager, phase) };
        known.insert(wager.as_numbers(), premium);
        premium
    }
}
