//! Generators and their seeds.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::decimal::{Decimal, without_digit_grouping};

/// Where rolls come from.
///
/// The C generators match C programs that roll with `rand() % sides + 1`, defects included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Generator {
    /// The [`RollStream`](crate::RollStream).
    #[default]
    ChaCha8,
    /// `rand()` of Microsoft's C library.
    Msvc,
    /// `rand()` of macOS.
    Macos,
    /// `rand()` of the GNU C library.
    Glibc,
}

impl Generator {
    /// Every generator.
    pub const ALL: &[Self] = &[Self::ChaCha8, Self::Msvc, Self::Macos, Self::Glibc];

    /// The name that it parses from and prints as.
    pub fn name(self) -> &'static str {
        match self {
            Self::ChaCha8 => "chacha8",
            Self::Msvc => "msvc",
            Self::Macos => "macos",
            Self::Glibc => "glibc",
        }
    }

    pub(crate) fn seeds(self) -> RangeInclusive<i128> {
        match self {
            Self::ChaCha8 => 0..=u64::MAX.into(),
            _ => i32::MIN.into()..=u32::MAX.into(),
        }
    }

    /// How many different values a draw can have, up to the most that a die can need.
    pub(crate) fn span(self) -> u64 {
        match self {
            Self::ChaCha8 => u64::MAX,
            Self::Msvc => 1 << 15,
            Self::Macos => (1 << 31) - 2,
            Self::Glibc => 1 << 31,
        }
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Generator {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |generator: &Self| generator.name().eq_ignore_ascii_case(text);
        Self::ALL.iter().copied().find(named).ok_or(Error::GeneratorName)
    }
}

/// A generator and the number that starts it.
///
/// It serializes as `{"rng": "chacha8", "seed": "6"}`. The number is a string because JavaScript
/// rounds large integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Fields", try_from = "Fields")]
pub struct Seed {
    generator: Generator,
    number: i128,
}

impl Seed {
    /// A seed for the default generator.
    pub fn new(number: u64) -> Self {
        Self { generator: Generator::ChaCha8, number: number.into() }
    }

    /// A seed for any generator. The C generators take any 32-bit value, signed or unsigned.
    pub fn with_generator(generator: Generator, number: i128) -> Result<Self, Error> {
        let valid = generator.seeds().contains(&number);
        valid.then_some(Self { generator, number }).ok_or(Error::Seed(generator))
    }

    /// Like [`Seed::with_generator`], from typed text.
    pub fn parse(generator: Generator, text: &str) -> Result<Self, Error> {
        let number = Decimal::parse(&without_digit_grouping(text)).and_then(|n| n.scaled(0));
        Self::with_generator(generator, number.ok_or(Error::Seed(generator))?)
    }

    /// The generator.
    pub fn generator(self) -> Generator {
        self.generator
    }

    /// The number, as it was given.
    pub fn number(self) -> i128 {
        self.number
    }
}

#[derive(Serialize, Deserialize)]
struct Fields {
    rng: Generator,
    seed: String,
}

impl From<Seed> for Fields {
    fn from(seed: Seed) -> Self {
        Self { rng: seed.generator, seed: seed.number.to_string() }
    }
}

impl TryFrom<Fields> for Seed {
    type Error = Error;

    fn try_from(fields: Fields) -> Result<Self, Error> {
        Self::parse(fields.rng, &fields.seed)
    }
}
