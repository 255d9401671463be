//! Dice thrown together, under any generator.

use crate::c_rand::{CRand, check_covers};
use crate::stream::{Face, check_fits_byte, derived_seed};
use crate::{AnyDie, Error, RollStream, Seed};

/// The endless rolls of `N` dice thrown together, under any generator: what a game is built on.
///
/// A seed holds many numbered sets of rolls, one for each block of craps games or table session.
/// `docs/dice.md` specifies them.
///
/// ```
/// use dice_core::{AnyDie, Generator, Rolls, Seed};
///
/// let d6: AnyDie = "d6".parse()?;
/// let mut rolls = Rolls::for_game([&d6, &d6], Seed::with_generator(Generator::Msvc, 6)?)?;
/// assert_eq!(rolls.roll(), [6, 2]);
/// # Ok::<(), dice_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rolls<const N: usize> {
    dice: [AnyDie; N],
    seed: Seed,
    rolled_when_made: bool,
    source: Source<N>,
}

#[derive(Clone, Debug)]
enum Source<const N: usize> {
    StreamEach(Box<[RollStream; N]>),
    InTurn(CRand),
}

impl<const N: usize> Rolls<N> {
    /// Set 0, from the generator's first draw.
    pub fn new(dice: [&AnyDie; N], seed: Seed) -> Result<Self, Error> {
        for die in dice {
            check_covers(seed.generator(), die)?;
        }
        let source = match CRand::new(seed.generator(), seed.number() as u32) {
            Some(c) => Source::InTurn(c),
            None => Source::StreamEach(Box::new(std::array::from_fn(|index| {
                RollStream::new(dice[index], seed.number() as u64, index as u64)
            }))),
        };
        Ok(Self { dice: dice.map(AnyDie::clone), seed, rolled_when_made: false, source })
    }

    /// Set 0 for a game: under a C generator each die spends a draw when it is made, as the
    /// assignment's dice do.
    pub fn for_game(dice: [&AnyDie; N], seed: Seed) -> Result<Self, Error> {
        let mut rolls = Self::new(dice, seed)?;
        rolls.rolled_when_made = true;
        rolls.start_set(0);
        Ok(rolls)
    }

    /// The dice.
    pub fn dice(&self) -> &[AnyDie; N] {
        &self.dice
    }

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Whether the rolls of a set can only be had in order, as under a C generator.
    pub fn is_sequential(&self) -> bool {
        matches!(self.source, Source::InTurn(_))
    }

    /// Goes to the first roll of a set.
    pub fn start_set(&mut self, set: u64) {
        let seed = self.seed.number();
        match &mut self.source {
            Source::StreamEach(streams) => {
                for (die, stream) in (0..).zip(streams.iter_mut()) {
                    stream.restart(set.wrapping_mul(N as u64).wrapping_add(die));
                }
            }
            Source::InTurn(c) => {
                // Neighbouring seeds give these generators related rolls, so later sets hash theirs.
                let seed = if set == 0 { seed as u32 } else { derived_seed(seed as u32, set) };
                if let Some(restarted) = CRand::new(self.seed.generator(), seed) {
                    *c = restarted;
                }
                if self.rolled_when_made {
                    self.roll();
                }
            }
        }
    }

    /// Goes to a roll of the current set, counted from 0. Sequential rolls cannot jump, and stay
    /// where they are.
    pub fn seek(&mut self, position: u64) {
        if let Source::StreamEach(streams) = &mut self.source {
            streams.iter_mut().for_each(|stream| stream.seek(position));
        }
    }

    /// Throws each die once.
    #[inline]
    pub fn roll(&mut self) -> [i32; N] {
        match &mut self.source {
            Source::StreamEach(streams) => std::array::from_fn(|index| streams[index].roll()),
            Source::InTurn(c) => std::array::from_fn(|index| c.roll(&self.dice[index])),
        }
    }

    /// Throws the dice as often as the shortest slice is long, and writes each die's faces in its
    /// slice.
    pub fn fill(&mut self, faces: [&mut [i32]; N]) {
        self.fill_as(faces);
    }

    /// Like [`Rolls::fill`] but faster, for dice whose faces lie within 0 to 255.
    pub fn fill_u8(&mut self, faces: [&mut [u8]; N]) -> Result<(), Error> {
        self.dice.iter().try_for_each(check_fits_byte)?;
        self.fill_as(faces);
        Ok(())
    }

    fn fill_as<F: Face>(&mut self, mut faces: [&mut [F]; N]) {
        let throws = faces.iter().map(|faces| faces.len()).min().unwrap_or(0);
        if let Source::StreamEach(streams) = &mut self.source {
            for (stream, faces) in streams.iter_mut().zip(faces) {
                stream.fill_as(&mut faces[..throws]);
            }
            return;
        }
        for throw in 0..throws {
            for (faces, face) in faces.iter_mut().zip(self.roll()) {
                faces[throw] = F::narrow(face);
            }
        }
    }
}
