//! Rolls that are alike to a plan.

use crate::Roll;

/// Numbers the rolls that a plan can tell apart: the 11 totals, or the 21 pairs of faces.
#[derive(Clone, Copy)]
pub(crate) struct RollKinds {
    count: usize,
    /// By the first face and the second, in three bits each.
    of_faces: [u8; 64],
}

impl RollKinds {
    pub(super) fn new(by_faces: bool) -> Self {
        let mut kinds = Self { count: if by_faces { 21 } else { 11 }, of_faces: [0; 64] };
        for (first, second) in (1..=6).flat_map(|first| (1..=6).map(move |second| (first, second)))
        {
            let (low, high) = (u8::min(first, second), u8::max(first, second));
            kinds.of_faces[place(first, second)] =
                if by_faces { high * (high - 1) / 2 + low - 1 } else { low + high - 2 };
        }
        kinds
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The roll must have its faces, as all that are thrown do.
    #[inline]
    pub(crate) fn of(&self, roll: Roll) -> usize {
        let [first, second] = roll.faces().expect("a thrown roll has faces");
        self.of_faces(first, second)
    }

    #[inline]
    pub(crate) fn of_faces(&self, first: u8, second: u8) -> usize {
        self.of_faces[place(first, second)].into()
    }
}

#[inline]
fn place(first: u8, second: u8) -> usize {
    usize::from(first << 3 | second) % 64
}
