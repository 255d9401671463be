//! How the sessions of a run stand part of the way through.

use super::Histogram;
use super::score::Score;
use crate::table::record::SessionEnd;

/// A chart needs less precision than a report, and has many histograms to keep.
const DIGITS: u32 = 3;

/// The sessions of a run, after some number of rolls.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Checkpoint {
    /// Their profits, to three significant digits. One that is over counts with its final profit.
    pub profits: Histogram,
    ended: [u64; SessionEnd::ALL.len()],
}

impl Checkpoint {
    pub(super) fn add(&mut self, score: &Score) {
        self.profits.record(score.profit(), DIGITS);
        if let Some(end) = score.ended {
            self.ended[end as usize] += 1;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.profits.merge(&other.profits);
        self.ended.iter_mut().zip(other.ended).for_each(|(count, more)| *count += more);
    }

    /// Those that have ended this way so far.
    pub fn ended(&self, end: SessionEnd) -> u64 {
        self.ended[end as usize]
    }
}
