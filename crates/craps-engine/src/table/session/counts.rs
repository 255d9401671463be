//! What a batch of steps counts, packed in one number so that a step adds all of it at once.

use std::ops::Add;

use super::dice::BATCH;
use crate::table::play::{Betting, Settlement};

/// The bits that one step may use of each field, from the lowest. Above each is room for a batch.
const STAKED: u32 = 22;
const MADE: u32 = 5;
const REFUSED: u32 = 4;
const ROOM: u32 = BATCH.ilog2();

const MADE_AT: u32 = STAKED + ROOM;
const REFUSED_AT: u32 = MADE_AT + MADE + ROOM;
const SEVEN_OUTS_AT: u32 = REFUSED_AT + REFUSED + ROOM;
const _: () = assert!(SEVEN_OUTS_AT + ROOM < u64::BITS);

/// Counts with more seven-outs are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Counts(u64);

impl Counts {
    pub(super) const NONE: Self = Self(0);

    /// Those of one step, if they fit.
    pub(super) fn of(settlement: &Settlement, betting: &Betting) -> Option<Self> {
        let field = |count: u64, bits: u32, at: u32| (count < 1 << bits).then_some(count << at);
        Some(Self(
            field(settlement.staked as u64, STAKED, 0)?
                | field(betting.made.into(), MADE, MADE_AT)?
                | field(betting.refused.into(), REFUSED, REFUSED_AT)?
                | u64::from(settlement.is_seven_out) << SEVEN_OUTS_AT,
        ))
    }

    /// The least with this many seven-outs, or with more than a batch can have.
    #[inline]
    pub(super) fn with_seven_outs(seven_outs: u64) -> Self {
        Self(seven_outs.min(BATCH as u64 + 1) << SEVEN_OUTS_AT)
    }

    pub(super) fn staked(self) -> u64 {
        self.0 % (1 << MADE_AT)
    }

    pub(super) fn made(self) -> u64 {
        (self.0 % (1 << REFUSED_AT)) >> MADE_AT
    }

    pub(super) fn refused(self) -> u64 {
        (self.0 % (1 << SEVEN_OUTS_AT)) >> REFUSED_AT
    }

    pub(super) fn seven_outs(self) -> u64 {
        self.0 >> SEVEN_OUTS_AT
    }
}

impl Add for Counts {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_of_the_largest_steps_keeps_its_fields_apart() {
        let settlement = Settlement { profit: 0, staked: (1 << 22) - 1, is_seven_out: true };
        let betting = Betting { made: 31, refused: 15, ..Betting::default() };
        let step = Counts::of(&settlement, &betting).unwrap();
        let all = (0..BATCH).fold(Counts::NONE, |sum, _| sum + step);
        let counted = [all.staked(), all.made(), all.refused(), all.seven_outs()];
        assert_eq!(counted, [(1 << 22) - 1, 31, 15, 1].map(|count| count * BATCH as u64));
        assert!(all >= Counts::with_seven_outs(256) && all < Counts::with_seven_outs(u64::MAX));

        assert_eq!(Counts::of(&Settlement { staked: 1 << 22, ..settlement }, &betting), None);
        assert_eq!(Counts::of(&settlement, &Betting { made: 32, ..betting }), None);
        assert_eq!(Counts::of(&settlement, &Betting { refused: 16, ..betting }), None);
    }
}
