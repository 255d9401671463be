//! The rolls of a right program, and of one that makes a usual slip.

use craps_engine::{Event, Game, Roll};
use dice_core::{Die, Generator, Rolls, Seed};

use crate::said::Faces;

pub(crate) const A_D6_SUITS_ALL: &str = "every generator can roll a d6";

/// A way in which a program that knows the rules comes to other rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slip {
    /// The calls of `rand()` that are not shown: before the first roll, before the second, and before
    /// each later one.
    unseen: [usize; 3],
    is_swapped: bool,
    lowest_face: i128,
    pub(crate) words: &'static str,
}

/// Each die is rolled when it is made.
const NONE: Slip = Slip { unseen: [2, 0, 0], is_swapped: false, lowest_face: 1, words: "none" };

/// The likeliest first.
#[rustfmt::skip]
pub(crate) const USUAL: [Slip; 11] = [
    Slip { unseen: [0, 0, 0], words: "the dice are not rolled when made, or are made before srand", ..NONE },
    Slip { unseen: [4, 0, 0], words: "an extra roll of both dice before the first", ..NONE },
    Slip { is_swapped: true, words: "the two dice are in the other order", ..NONE },
    Slip { unseen: [3, 0, 0], words: "an extra roll of one die before the first", ..NONE },
    Slip { unseen: [1, 0, 0], words: "one die is not rolled when made", ..NONE },
    Slip { unseen: [2, 2, 0], words: "an extra roll after the point is set", ..NONE },
    Slip { unseen: [2, 2, 2], words: "an extra roll between each two, as when the dice are made anew", ..NONE },
    Slip { unseen: [4, 2, 2], words: "an extra roll before each one", ..NONE },
    Slip { unseen: [0, 0, 0], is_swapped: true, words: "the dice are not rolled when made, and are in the other order", ..NONE },
    Slip { unseen: [4, 0, 0], is_swapped: true, words: "an extra roll first, and the dice in the other order", ..NONE },
    Slip { lowest_face: 0, words: "1 is not added to rand() % 6", ..NONE },
];

impl Slip {
    /// The endless rolls, under a C generator.
    pub(crate) fn faces(self, seed: Seed) -> impl Iterator<Item = Faces> {
        let mut die = Rolls::new([Die::default().as_ref()], seed).expect(A_D6_SUITS_ALL);
        (0..).map(move |number: usize| {
            for _ in 0..self.unseen[number.min(2)] {
                die.roll();
            }
            let ([first], [second]) = (die.roll(), die.roll());
            let faces = if self.is_swapped { [second, first] } else { [first, second] };
            faces.map(|face| i128::from(face) - 1 + self.lowest_face)
        })
    }
}

/// The rolls of the game that `dice-cli craps` plays, and endless more.
pub(crate) fn right_rolls(seed: Seed) -> impl Iterator<Item = Roll> {
    // Under the default generator a game takes only some of the stream, so the engine is asked.
    let d6 = Die::default();
    let game = Game::new(&d6, &d6, dice_core::MAX_COUNT, seed).expect(A_D6_SUITS_ALL);
    game.events().filter_map(|event| match event {
        Event::Roll { roll, .. } => Some(roll),
        _ => None,
    })
}

pub(crate) fn gives(source: impl Iterator<Item = Faces>, rolls: &[Faces]) -> bool {
    source.zip(rolls).all(|(given, &shown)| given == shown)
}

pub(crate) fn is_c(generator: Generator) -> bool {
    generator != Generator::ChaCha8
}

pub(crate) fn faces_of(roll: Roll) -> Faces {
    roll.faces().expect("a thrown roll has faces").map(i128::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_slip_gives_the_right_rolls_and_each_other_one_gives_its_own() {
        let seed = Seed::with_generator(Generator::Glibc, 12).unwrap();
        let rolls = |slip: Slip| slip.faces(seed).take(20).collect::<Vec<_>>();
        assert!(right_rolls(seed).take(20).map(faces_of).eq(rolls(NONE)));
        let all = USUAL.into_iter().chain([NONE]).map(rolls);
        assert_eq!(all.collect::<std::collections::HashSet<_>>().len(), USUAL.len() + 1);
    }
}
