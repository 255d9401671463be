//! The dice.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigInt;
use rand::distr::Distribution;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::stream::Sampler;
use crate::weights::Weights;
use crate::{Error, Fraction};

const MAX_LISTED: usize = 10_000;
/// The craps assignment's smallest die.
const ASSIGNMENT_MIN_SIDES: u32 = 6;

mod sealed {
    #[allow(unreachable_pub, reason = "being out of reach is what seals the trait")]
    pub trait Sealed {}
}

/// What every die can tell about itself. Only this crate's dice implement it.
pub trait Rollable: AsRef<AnyDie> + sealed::Sealed {
    /// The number of sides, counting repeated faces and those of weight 0.
    fn sides(&self) -> u32 {
        self.as_ref().0.sides
    }

    /// Whether the die is fair, loaded or custom.
    fn kind(&self) -> DieKind {
        self.as_ref().0.kind
    }

    /// Each distinct face with its weight, ascending. The weights share no divisor.
    fn weights(&self) -> impl ExactSizeIterator<Item = (i32, u64)> + Clone {
        self.as_ref().0.weights.iter()
    }

    /// The sum of the weights.
    fn total_weight(&self) -> u64 {
        self.as_ref().0.sampler.range()
    }

    /// From the lowest to the highest face that can come up.
    fn face_range(&self) -> RangeInclusive<i32> {
        self.as_ref().0.face_range.clone()
    }

    /// The exact average roll.
    fn mean(&self) -> Fraction {
        let moments = self.weights().map(|(face, weight)| i128::from(face) * i128::from(weight));
        Fraction::of(moments.sum::<i128>(), self.total_weight())
    }

    /// The exact variance of a roll.
    fn variance(&self) -> Fraction {
        let (mut sum, mut sum_of_squares) = (0_i128, 0_i128);
        for (face, weight) in self.weights() {
            let moment = i128::from(face) * i128::from(weight);
            sum += moment;
            sum_of_squares += moment * i128::from(face);
        }
        let total = BigInt::from(self.total_weight());
        Fraction::of(&total * sum_of_squares - BigInt::from(sum).pow(2), total.pow(2))
    }
}

/// How a die was described.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DieKind {
    /// Faces 1 to N, equally likely.
    Fair,
    /// Faces 1 to N with weights.
    Loaded,
    /// Equally likely sides with any numbers on them.
    Custom,
}

impl fmt::Display for DieKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fair => "fair",
            Self::Loaded => "loaded",
            Self::Custom => "custom",
        })
    }
}

/// A die whose sides are equally likely.
///
/// ```
/// use dice_core::{Die, Rollable};
///
/// assert_eq!(Die::new(4)?.sides(), 4);
/// assert_eq!(Die::at_least_six(4)?.sides(), 6);
/// assert!(Die::new(0).is_err());
/// # Ok::<(), dice_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Die(AnyDie);

impl Die {
    /// The most sides of any die.
    pub const MAX_SIDES: u32 = 1_000_000;

    /// A fair die with faces 1 to `sides`, which may be 1 to 1,000,000.
    pub fn new(sides: u32) -> Result<Self, Error> {
        if !(1..=Die::MAX_SIDES).contains(&sides) {
            return Err(Error::Sides);
        }
        Ok(Self(AnyDie::new(DieKind::Fair, sides, Weights::Even(sides))))
    }

    /// Like [`Die::new`], but fewer than six sides become six, as the craps assignment asks.
    pub fn at_least_six(sides: i32) -> Result<Self, Error> {
        Self::new(u32::try_from(sides).unwrap_or(0).max(ASSIGNMENT_MIN_SIDES))
    }

    /// A die with these numbers on its 1 to 10,000 sides. Numbers may repeat.
    pub fn with_faces(faces: &[i32]) -> Result<Self, Error> {
        let sides = listed_sides(faces.len())?;
        let mut sorted = faces.to_vec();
        sorted.sort_unstable();
        let alike = sorted.chunk_by(i32::eq);
        let weights = Weights::listed(alike.map(|run| (run[0], run.len() as u64)).collect())?;
        Ok(Self(AnyDie::new(DieKind::Custom, sides, weights)))
    }
}

/// The six-sided die.
impl Default for Die {
    fn default() -> Self {
        let sides = ASSIGNMENT_MIN_SIDES;
        Self(AnyDie::new(DieKind::Fair, sides, Weights::Even(sides)))
    }
}

/// A die with faces 1 to N, of which some are likelier than others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoadedDie(AnyDie);

impl LoadedDie {
    /// The default loading of 2 to 1,000,000 sides. Face k has weight k, so the mean is
    /// (2N+1)/3 against a fair die's (N+1)/2.
    pub fn new(sides: u32) -> Result<Self, Error> {
        if !(2..=Die::MAX_SIDES).contains(&sides) {
            return Err(Error::LoadedSides);
        }
        Ok(Self(AnyDie::new(DieKind::Loaded, sides, Weights::Rising(sides))))
    }

    /// Faces 1 to N with these 1 to 10,000 weights, whose sum must be from 1 to 2^63 - 1.
    pub fn with_weights(weights: &[u64]) -> Result<Self, Error> {
        let sides = listed_sides(weights.len())?;
        let weights = Weights::listed((1..).zip(weights.iter().copied()).collect())?;
        Ok(Self(AnyDie::new(DieKind::Loaded, sides, weights)))
    }
}

fn listed_sides(length: usize) -> Result<u32, Error> {
    match length {
        1..=MAX_LISTED => Ok(length as u32),
        _ => Err(Error::ListLength),
    }
}

/// A [`Die`] or a [`LoadedDie`], chosen at run time. Cloning one is cheap.
///
/// It parses from, prints as and serializes as one of four spellings: `d6` (or `6`), `loaded:8`,
/// `weights:1,1,1,1,1,2` and `faces:0,0,4,4,4,4`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct AnyDie(Arc<Parts>);

#[derive(PartialEq, Eq)]
struct Parts {
    kind: DieKind,
    sides: u32,
    weights: Weights,
    face_range: RangeInclusive<i32>,
    sampler: Sampler,
}

/// The other parts follow from these.
impl Hash for Parts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.sides, &self.weights).hash(state);
    }
}

impl AnyDie {
    fn new(kind: DieKind, sides: u32, weights: Weights) -> Self {
        let sampler = Sampler::new(&weights);
        let face_range = sampler.face(0)..=sampler.face(sampler.range() - 1);
        Self(Arc::new(Parts { kind, sides, weights, face_range, sampler }))
    }

    /// This fair die with the default loading of [`LoadedDie::new`].
    pub fn loaded(&self) -> Result<LoadedDie, Error> {
        match self.kind() {
            DieKind::Fair => LoadedDie::new(self.sides()),
            _ => Err(Error::NotFair),
        }
    }

    pub(crate) fn stored_weights(&self) -> &Weights {
        &self.0.weights
    }

    pub(crate) fn sampler(&self) -> &Sampler {
        &self.0.sampler
    }
}

impl AsRef<AnyDie> for AnyDie {
    fn as_ref(&self) -> &AnyDie {
        self
    }
}

impl sealed::Sealed for AnyDie {}
impl Rollable for AnyDie {}

/// Rolls with any generator. Unlike those of a [`RollStream`](crate::RollStream), these rolls
/// may change when `rand` does.
impl Distribution<i32> for AnyDie {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> i32 {
        // `random_range` is faster, but slightly biased.
        let draws = rand::distr::Uniform::new(0, self.total_weight());
        self.sampler().face(draws.map_or(0, |draws| rng.sample(draws)))
    }
}

macro_rules! behave_as_any_die {
    ($die:ty) => {
        impl AsRef<AnyDie> for $die {
            fn as_ref(&self) -> &AnyDie {
                &self.0
            }
        }

        impl sealed::Sealed for $die {}
        impl Rollable for $die {}

        impl From<$die> for AnyDie {
            fn from(die: $die) -> Self {
                die.0
            }
        }

        impl Distribution<i32> for $die {
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> i32 {
                self.0.sample(rng)
            }
        }

        impl fmt::Display for $die {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

behave_as_any_die!(Die);
behave_as_any_die!(LoadedDie);
