//! Counting the faces of a die that may not be known yet.

use std::collections::BTreeMap;

use dice_core::MAX_COUNT;
use dice_stats::SerialPairs;

/// Faces up to here are counted in place, and others only if they come up. So the memory is in
/// proportion to the log, whatever its numbers.
const SMALL_FACES: usize = 128;

#[derive(Default)]
pub(super) struct Counter {
    small: Vec<u64>,
    others: BTreeMap<i64, u64>,
    pub(super) rolls: u64,
    /// Missing for a tally.
    pub(super) order: Option<SerialPairs>,
}

impl Counter {
    /// Adds a roll in its order, or `count` of them from a tally.
    #[inline]
    pub(super) fn add(&mut self, face: i64, count: Option<u64>) -> Result<(), String> {
        let times = count.unwrap_or(1);
        if times > MAX_COUNT - self.rolls {
            return Err("the counts pass the limit of 10^15".into());
        }
        self.rolls += times;
        match usize::try_from(face) {
            Ok(place @ ..SMALL_FACES) => {
                if self.small.len() <= place {
                    self.small.resize(place + 1, 0);
                }
                self.small[place] += times;
            }
            _ => *self.others.entry(face).or_default() += times,
        }
        if count.is_none() {
            self.order.get_or_insert_default().push(face as i32);
        }
        Ok(())
    }

    pub(super) fn count(&self, face: i64) -> u64 {
        let small = usize::try_from(face).ok().and_then(|place| self.small.get(place));
        small.or_else(|| self.others.get(&face)).copied().unwrap_or(0)
    }

    /// The faces that came up, ascending.
    pub(super) fn faces(&self) -> Vec<i64> {
        let listed = (0..self.small.len() as i64).chain(self.others.keys().copied());
        let mut faces: Vec<i64> = listed.filter(|&face| self.count(face) > 0).collect();
        faces.sort_unstable();
        faces
    }

    /// The highest face that came up, or that a tally lists.
    pub(super) fn highest(&self) -> i64 {
        self.others.keys().copied().chain([self.small.len() as i64 - 1]).max().unwrap_or(0)
    }
}
