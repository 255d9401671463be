//! The rolls of one session after another, thrown in batches.

use crate::Roll;
use crate::game::Shooter;

/// A row of the roll stream, which costs little more than its first roll.
pub(super) const BATCH: usize = 256;
/// A C generator pays for each roll, and those left over when a session ends are wasted.
const SEQUENTIAL_BATCH: usize = 16;

pub(super) struct Dice {
    shooter: Shooter,
    faces: [[u8; BATCH]; 2],
    batch: usize,
    taken: usize,
}

impl Dice {
    pub(super) fn new(shooter: Shooter) -> Self {
        let batch = if shooter.is_sequential() { SEQUENTIAL_BATCH } else { BATCH };
        Self { shooter, faces: [[0; BATCH]; 2], batch, taken: batch }
    }

    pub(super) fn start_session(&mut self, number: u64) {
        self.shooter.start_set(number);
        self.taken = self.batch;
    }

    /// Each die's next faces: at least one, and none of them taken yet.
    #[inline]
    pub(super) fn coming(&mut self) -> [&[u8]; 2] {
        if self.taken == self.batch {
            self.shooter.throw_many(self.faces.each_mut().map(|faces| &mut faces[..self.batch]));
            self.taken = 0;
        }
        self.faces.each_ref().map(|faces| &faces[self.taken..self.batch])
    }

    /// Takes this many of the [`Self::coming`] rolls.
    #[inline]
    pub(super) fn skip(&mut self, rolls: usize) {
        self.taken += rolls;
    }

    #[inline]
    pub(super) fn roll(&mut self) -> Roll {
        let faces = self.coming().map(|faces| faces[0].into());
        self.skip(1);
        Roll::thrown(faces)
    }
}
