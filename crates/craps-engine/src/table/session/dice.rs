//! The rolls of one session after another, thrown in batches.

use crate::Roll;
use crate::game::Shooter;
use crate::table::graph::RollKinds;

/// A row of the roll stream, which costs little more than its first roll.
pub(super) const BATCH: usize = 256;
/// A C generator pays for each roll, and those left over when a session ends are wasted.
const SEQUENTIAL_BATCH: usize = 16;

/// The endless rolls of one session.
#[derive(Clone, Debug)]
pub struct SessionRolls(pub(super) Shooter);

impl SessionRolls {
    /// The next roll.
    #[inline]
    pub fn throw(&mut self) -> Roll {
        self.0.throw()
    }
}

impl Iterator for SessionRolls {
    type Item = Roll;

    #[inline]
    fn next(&mut self) -> Option<Roll> {
        Some(self.throw())
    }
}

pub(super) struct Dice {
    shooter: Shooter,
    session: u64,
    faces: [[u8; BATCH]; 2],
    /// The kind of each roll, once that has been asked for.
    kinds: [u8; BATCH],
    knows_kinds: bool,
    batch: usize,
    taken: usize,
}

impl Dice {
    pub(super) fn new(shooter: Shooter) -> Self {
        let batch = if shooter.is_sequential() { SEQUENTIAL_BATCH } else { BATCH };
        let (faces, kinds) = ([[0; BATCH]; 2], [0; BATCH]);
        Self { shooter, session: 0, faces, kinds, knows_kinds: false, batch, taken: batch }
    }

    pub(super) fn start_session(&mut self, number: u64) {
        self.session = number;
        self.start_again();
    }

    /// Goes back to the session's first roll.
    pub(super) fn start_again(&mut self) {
        self.shooter.start_set(self.session);
        self.taken = self.batch;
    }

    /// Each die's next faces: at least one, and none of them taken yet.
    #[inline]
    fn coming(&mut self) -> [&[u8]; 2] {
        if self.taken == self.batch {
            self.shooter.throw_many(self.faces.each_mut().map(|faces| &mut faces[..self.batch]));
            (self.taken, self.knows_kinds) = (0, false);
        }
        self.faces.each_ref().map(|faces| &faces[self.taken..self.batch])
    }

    /// The kinds of the next rolls, which must be told apart alike at every call.
    #[inline]
    pub(super) fn coming_kinds(&mut self, kinds: RollKinds) -> &[u8] {
        self.coming();
        if !std::mem::replace(&mut self.knows_kinds, true) {
            let [first, second] = &self.faces;
            kinds.of_each([first, second], &mut self.kinds[..self.batch]);
        }
        &self.kinds[self.taken..self.batch]
    }

    /// Takes this many of the coming rolls.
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
