//! Finding the constant that a program gave to `srand`.
//!
//! Some constant fits any short game, so the shorter the game, the fewer are tried.

use std::sync::OnceLock;

use dice_core::{Die, Generator, Rolls, Seed};

use crate::said::Faces;
use crate::slips::{A_D6_SUITS_ALL, faces_of, gives, right_rolls};

/// `rand()` starts as if it had been given this seed.
pub(crate) const UNSEEDED: i128 = 1;
const LAST_SMALL: i128 = 100;
const LAST: i128 = 100_000;
/// The larger numbers that people pick. 240 is the number of the course.
const FAVOURITES: [i128; 24] = [
    101,
    111,
    123,
    200,
    240,
    321,
    420,
    500,
    555,
    666,
    777,
    999,
    1000,
    1111,
    1234,
    1337,
    2024,
    2025,
    2026,
    9999,
    12345,
    54321,
    123_456,
    123_456_789,
];
/// How many constants are tried for a game of 1, 2, 3, 4 and more rolls.
const TRIED: [usize; 5] = [1, 125, 2_500, 20_000, usize::MAX];
/// A fit is in doubt if luck would give one so early in the list more often than this.
const LUCK: f64 = 0.01;
const THROWS: f64 = 36.0;
/// The faces by which the constants are sifted.
const SIFTED_FACES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Constant {
    pub(crate) seed: Seed,
    pub(crate) may_be_chance: bool,
}

/// The likeliest constant from which a right program has these rolls, under one of these C generators.
pub(crate) fn giving(rolls: &[Faces], generators: &[Generator]) -> Option<Constant> {
    let length = rolls.len().min(TRIED.len()).checked_sub(1)?;
    let shown = rolls.as_flattened();
    let search = |&generator: &Generator| {
        let openings = openings(generator, length).iter().enumerate();
        let starts_alike =
            |faces: &[u8]| faces.iter().zip(shown).all(|(&a, &b)| i128::from(a) == b);
        (openings.filter(|(_, opening)| starts_alike(&opening.faces)))
            .flat_map(|(rank, opening)| {
                Some((rank, Seed::with_generator(generator, opening.constant.into()).ok()?))
            })
            .find(|&(_, seed)| gives(right_rolls(seed).map(faces_of), rolls))
    };
    let (rank, seed) = generators.iter().filter_map(search).min_by_key(|&(rank, _)| rank)?;
    let luck = ((rank + 1) * generators.len()) as f64 / THROWS.powf(rolls.len() as f64);
    Some(Constant { seed, may_be_chance: luck > LUCK })
}

/// How the game of a constant starts.
struct Opening {
    constant: u32,
    faces: [u8; SIFTED_FACES],
}

/// Those to try for one of the lengths of game, the likeliest first. Seeding is slow, so it is done once for
/// a whole class.
fn openings(generator: Generator, length: usize) -> &'static [Opening] {
    type ByLength = [OnceLock<Vec<Opening>>; TRIED.len()];
    static KNOWN: [ByLength; Generator::ALL.len()] =
        [const { [const { OnceLock::new() }; TRIED.len()] }; Generator::ALL.len()];
    KNOWN[generator as usize][length].get_or_init(|| {
        let small = (0..=LAST_SMALL).filter(|&number| number != UNSEEDED);
        let constants =
            [UNSEEDED].into_iter().chain(small).chain(FAVOURITES).chain(LAST_SMALL + 1..=LAST);
        let d6 = Die::default();
        let opening = |seed: Seed| {
            let mut dice = Rolls::new([d6.as_ref(); 2], seed).expect(A_D6_SUITS_ALL);
            let [_when_made, [a, b], [c, d]] = [dice.roll(), dice.roll(), dice.roll()];
            Opening { constant: seed.number() as u32, faces: [a, b, c, d].map(|face| face as u8) }
        };
        let seeds = constants.flat_map(|number| Seed::with_generator(generator, number));
        seeds.take(TRIED[length]).map(opening).collect()
    })
}
